//! Measuring and auditing the user's functions.

use numpy::PyReadonlyArray1;
use pyo3::prelude::*;
use serde_json::json;
use taquin::{Answer, Audit, Board, Diagnosis, Goal, Heuristic, Monitor, Record, Result, Sample};

use crate::{
    boards::tiles,
    session::{Session, Settings, exception, parse},
    shutdown::call_python,
};

/// A count, with `None` for the usual and 0 for all, and a seed.
#[derive(FromPyObject)]
pub struct Sampling(Option<usize>, u64);

impl Sampling {
    fn sample(&self) -> Sample {
        let sample = match self.0 {
            None => Sample::default(),
            Some(0) => Sample::all(),
            Some(count) => Sample::of(count),
        };
        sample.seed(self.1)
    }
}

#[derive(FromPyObject)]
pub enum Estimator<'py> {
    BuiltIn(String),
    /// A name, boards end to end, and their values.
    Values(String, PyReadonlyArray1<'py, u8>, PyReadonlyArray1<'py, f64>),
    /// A name, and a function from boards end to end to their values.
    Function(String, Py<PyAny>),
}

impl Estimator<'_> {
    pub fn heuristic(self, session: &Session) -> PyResult<Heuristic> {
        match self {
            Estimator::BuiltIn(name) => parse(&name),
            Estimator::Values(name, tiles, values) => {
                let boards = boards_of(&tiles, session)?;
                Heuristic::from_values(&name, boards.into_iter().zip(values.as_slice()?.iter().copied()))
                    .map_err(exception)
            }
            Estimator::Function(name, function) => Ok(session.heuristic(&name, function)),
        }
    }
}

fn boards_of(tiles: &PyReadonlyArray1<u8>, session: &Session) -> PyResult<Vec<Board>> {
    let goal = session.solver.goal();
    tiles
        .as_slice()?
        .chunks(goal.size().cells())
        .map(|tiles| Board::for_goal(goal, tiles))
        .collect::<Result<_>>()
        .map_err(exception)
}

/// The result as JSON, as text and as a page, and whether every heuristic had the same boards.
#[pyfunction]
pub fn evaluate(
    py: Python,
    settings: Settings,
    estimators: Vec<Estimator>,
    sampling: Sampling,
    given: Option<PyReadonlyArray1<u8>>,
) -> PyResult<(String, String, String, bool)> {
    let session = settings.session()?;
    let chosen = estimators.into_iter().map(|one| one.heuristic(&session)).collect::<PyResult<Vec<_>>>()?;
    let given = given.map(|tiles| boards_of(&tiles, &session)).transpose()?;
    session.run(py, |solver| {
        let heuristics = if chosen.is_empty() { solver.standard_heuristics()? } else { chosen };
        let evaluation = match given {
            Some(boards) => solver.evaluate(&heuristics, sampling.sample().among(&boards))?,
            None => solver.evaluate(&heuristics, sampling.sample())?,
        };
        Ok((
            session.json(json!(evaluation.heuristics)),
            evaluation.to_string(),
            evaluation.to_html(),
            evaluation.same_boards,
        ))
    })
}

#[derive(FromPyObject)]
enum Reply {
    Length(u32),
    Text(String),
    Path(Vec<String>),
}

fn answer_to(goal: &Board, reply: Option<Reply>) -> Answer {
    match reply {
        None => Answer::Unsolvable,
        Some(Reply::Length(length)) => Answer::Length(length),
        Some(Reply::Text(text)) => Answer::Text(text),
        Some(Reply::Path(path)) => {
            let goal = Goal::Board(goal.clone());
            let boards: Result<_> =
                path.iter().map(|text| Record::parse_for(text, None, &goal).board().cloned()).collect();
            boards.map_or_else(|_| Answer::Text(path.join("\n")), Answer::Path)
        }
    }
}

/// The name and source of each module that looks inside a solver.
#[pyfunction]
pub fn inspector_sources() -> Vec<(&'static str, &'static str)> {
    taquin::INSPECTOR.to_vec()
}

/// The user's boards, the greatest distance, whether to skip unsolvable boards, and the notation.
#[derive(FromPyObject)]
pub struct Plan(Option<Vec<String>>, Option<u32>, bool, Option<String>);

/// The result as JSON, and as text.
#[pyfunction]
pub fn audit(
    py: Python,
    settings: Settings,
    ask: Py<PyAny>,
    inspect: Py<PyAny>,
    sampling: Sampling,
    plan: Plan,
) -> PyResult<(String, String)> {
    let Plan(given, max_distance, skip_unsolvable, notation) = plan;
    let (mut audit, mut session) = (Audit::default().sample(sampling.sample()), settings.session()?);
    if let Some(given) = given {
        let mut boards = Vec::new();
        for text in given {
            let (board, for_its_size) = settings.read(&text)?;
            boards.push(board);
            session = for_its_size;
        }
        audit = audit.boards(boards);
    }
    if let Some(distance) = max_distance {
        audit = audit.max_distance(distance);
    }
    if skip_unsolvable {
        audit = audit.skip_unsolvable();
    }
    if let Some(name) = notation {
        audit = audit.notation(parse(&name)?);
    }
    let answer = |board: &Board| {
        let reply = session.watcher.call(|py| call_python(ask.bind(py), tiles(board))?.extract())?;
        Ok(answer_to(session.solver.goal(), reply))
    };
    let inspector = |board: &Board, request: &str| {
        // After an exception the solver is not called again.
        if session.watcher.cancelled() {
            return Err(taquin::Error::Cancelled);
        }
        let (tiles, columns) = tiles(board);
        let arguments = (tiles, columns, request);
        let reply = session.watcher.call(|py| call_python(inspect.bind(py), arguments)?.extract())?;
        Ok(answer_to(session.solver.goal(), reply))
    };
    let mut report = session.run(py, |solver| solver.audit_inspected(&audit, answer, inspector))?;
    report.diagnosis.iter_mut().for_each(add_remedy);
    Ok((session.json(json!(report)), report.to_string()))
}

/// Names the argument that answers a diagnosis.
fn add_remedy(Diagnosis { code, message, suggestion, .. }: &mut Diagnosis) {
    let remedy = match (code.as_str(), suggestion) {
        ("other_goal", Some(goal)) => format!("Pass goal={goal:?}."),
        ("other_cost", Some(cost)) => format!("Pass cost={cost:?}."),
        ("other_notation", Some(notation)) => format!("Pass notation={notation:?}."),
        ("unreadable_output", _) => {
            "Return moves, a path or a length, and None for an unsolvable board.".into()
        }
        _ => return,
    };
    *message = format!("{message} {remedy}");
}
