//! Questions about one board.

use pyo3::{prelude::*, types::PyType};
use serde_json::json;
use taquin::{Board, Notation, Solution};

use crate::{
    searches::{Options, searcher},
    session::{Settings, exception, parse},
};

/// Tiles as bytes, and the number of columns.
pub type Tiles = (Vec<u8>, usize);

pub fn tiles(board: &Board) -> Tiles {
    (board.tiles().to_vec(), board.size().cols())
}

/// The rows and columns.
#[pyfunction]
pub fn board_shape(board: &str, settings: Settings) -> PyResult<(usize, usize)> {
    let size = settings.read(board)?.0.size();
    Ok((size.rows(), size.cols()))
}

#[pyfunction]
pub fn is_solvable(board: &str, settings: Settings) -> PyResult<bool> {
    let (board, session) = settings.read(board)?;
    let goal = session.solver.goal();
    Board::for_goal(goal, board.tiles()).map(|board| board.can_reach(goal)).map_err(exception)
}

/// In units, with how many of those make 1.
#[pyfunction]
pub fn distance(py: Python, board: &str, settings: Settings) -> PyResult<(Option<u32>, u32)> {
    let (board, session) = settings.read(board)?;
    session.run(py, |solver| Ok((solver.distance(&board)?, solver.unit())))
}

/// The views of a solution that cost more than finding it, made when asked for.
#[pyclass(frozen, module = "taquin._core")]
pub struct Pictures(Solution);

type Drawn = (Vec<Tiles>, String, String);

#[pymethods]
impl Pictures {
    #[getter]
    fn path(&self) -> Vec<Tiles> {
        self.0.path().map(|board| tiles(&board)).collect()
    }

    #[getter]
    fn text(&self) -> String {
        self.0.to_string()
    }

    #[getter]
    fn html(&self) -> String {
        self.0.to_html()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, Drawn)> {
        let class = py.import("taquin._pickled")?.getattr("Drawn")?.cast_into()?;
        Ok((class, (self.path(), self.text(), self.html())))
    }
}

/// The start, the moves and their number, whether they are optimal, the nodes expanded and
/// generated, the pictures, the peak of the frontier, the lower bound, the cost, the unit of those two, and any
/// further counts as JSON.
pub type SolutionParts =
    (Tiles, String, usize, bool, u64, u64, Pictures, u64, Option<u32>, u64, u32, Option<String>);

pub fn found(solution: Solution, notation: Notation, unit: u32) -> SolutionParts {
    let (start, moves, cost) = (solution.start(), solution.moves(), solution.cost());
    let counts = solution.counts().map(|counts| json!(counts).to_string());
    let (expanded, generated, peak) = (solution.expanded(), solution.generated(), solution.peak_frontier());
    let lower_bound = solution.lower_bound();
    (
        tiles(start),
        solution.written(notation),
        moves.len(),
        solution.is_optimal(),
        expanded,
        generated,
        Pictures(solution),
        peak,
        lower_bound,
        cost,
        unit,
        counts,
    )
}

/// With no options it takes the solver's own search, which is ready.
#[pyfunction]
pub fn solve(
    py: Python,
    board: &str,
    settings: Settings,
    notation: &str,
    options: Option<Options>,
) -> PyResult<Option<SolutionParts>> {
    let ((board, session), notation) = (settings.read(board)?, parse::<Notation>(notation)?);
    let search = options.map(|options| options.search(&session)).transpose()?;
    let solution = session.run(py, |solver| match &search {
        None => solver.solve(&board),
        Some(search) => searcher(&session, search)?.solve(&board),
    })?;
    Ok(solution.map(|solution| found(solution, notation, session.solver.unit())))
}

#[pyfunction]
pub fn shorten(
    py: Python,
    board: &str,
    settings: Settings,
    moves: &str,
    notation: &str,
) -> PyResult<SolutionParts> {
    let ((board, session), notation) = (settings.read(board)?, parse::<Notation>(notation)?);
    let solution = session.run(py, |solver| solver.shorten(&board, &board.read_moves(moves, notation)?))?;
    Ok(found(solution, notation, session.solver.unit()))
}

/// The result as JSON, and as text.
#[pyfunction]
pub fn hint(
    py: Python,
    board: &str,
    settings: Settings,
    options: Option<Options>,
    plan: &str,
) -> PyResult<Option<(String, String)>> {
    let (board, session) = settings.read(board)?;
    let search = options.map(|options| options.search(&session)).transpose()?;
    let hint = session.run(py, |solver| match &search {
        None => solver.hint(&board),
        Some(search) => {
            solver.searcher(search)?.hint(&board, &Notation::Blank.read_solution(plan, solver.goal())?)
        }
    })?;
    Ok(hint.map(|hint| {
        let rated = hint.moves.iter().map(|choice| {
            let letter = hint.written(choice, Notation::Blank);
            json!({ "move": letter, "tile": choice.tile, "distance": choice.distance, "optimal": choice.optimal })
        });
        let fields = json!({
            "distance": hint.distance,
            "solutions": hint.solutions,
            "moves": Vec::from_iter(rated),
            "exact": hint.exact,
            "lower_bound": hint.lower_bound,
            "plan": hint.written_plan(Notation::Blank),
        });
        (session.json(fields), hint.to_string())
    }))
}
