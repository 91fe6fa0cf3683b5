//! Choosing a search, comparing searches, and watching one.

use pyo3::prelude::*;
use serde_json::json;
use taquin::{Algorithm, Monitor, Notation, Result, Search, Searcher};

use crate::{
    boards::{SolutionParts, found},
    checks::Estimator,
    session::{Session, Settings, exception, parse},
};

/// The arguments that choose a search, by name. All but the weight may be missing, and then keep their defaults.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Options {
    weight: f64,
    #[pyo3(default)]
    algorithm: Option<String>,
    #[pyo3(default)]
    heuristic: Option<String>,
    #[pyo3(default)]
    order: Option<String>,
    #[pyo3(default)]
    ties: Option<String>,
    #[pyo3(default)]
    max_nodes: Option<usize>,
    #[pyo3(default)]
    width: Option<usize>,
    #[pyo3(default)]
    batch: Option<usize>,
    #[pyo3(default)]
    depth_limit: Option<u32>,
    #[pyo3(default)]
    seed: Option<u64>,
    #[pyo3(default)]
    goal_test: Option<String>,
    #[pyo3(default)]
    closed_set: Option<bool>,
    #[pyo3(default)]
    counts: Option<bool>,
    /// A name, and a function from boards end to end to their values.
    #[pyo3(default)]
    function: Option<(String, Py<PyAny>)>,
}

impl Options {
    pub fn search(self, session: &Session) -> PyResult<Search> {
        fn set<T>(search: Search, value: Option<T>, setter: fn(Search, T) -> Search) -> Search {
            value.into_iter().fold(search, setter)
        }
        let mut search = Search::default().weight(self.weight);
        search = set(search, self.max_nodes, Search::max_nodes);
        search = set(search, self.width, Search::width);
        search = set(search, self.depth_limit, Search::depth_limit);
        search = set(search, self.seed, Search::seed);
        search = set(search, self.closed_set, Search::closed_set);
        search = set(search, self.counts, Search::counts);
        search = set(search, self.goal_test.as_deref().map(parse).transpose()?, Search::goal_test);
        search = set(search, self.batch, Search::batch);
        search = set(
            search,
            self.function.map(|(name, function)| session.heuristic(&name, function)),
            Search::heuristic,
        );
        search = set(search, self.algorithm.as_deref().map(parse).transpose()?, Search::algorithm);
        search = set(search, self.heuristic.as_deref().map(parse).transpose()?, Search::heuristic);
        search = set(search, self.order.as_deref().map(parse).transpose()?, Search::order);
        Ok(set(search, self.ties.as_deref().map(parse).transpose()?, Search::ties))
    }
}

/// Also warns of each argument that the search ignores.
pub fn searcher(session: &Session, search: &Search) -> Result<Searcher> {
    let searcher = session.solver.searcher(search)?;
    for option in searcher.ignored_options() {
        session.watcher.note(&format!("{option}= has no effect on {}", searcher.algorithm()));
    }
    Ok(searcher)
}

/// The steps as JSON, the solution, and the trace as text and as SVG.
type Traced = (String, Option<SolutionParts>, String, String);

#[pyfunction]
pub fn trace(
    py: Python,
    board: &str,
    settings: Settings,
    options: Options,
    steps: usize,
) -> PyResult<Option<Traced>> {
    let (board, session) = settings.read(board)?;
    let search = options.search(&session)?;
    session.run(py, |solver| {
        Ok(searcher(&session, &search)?.trace(&board, steps)?.map(|trace| {
            let (text, picture) = (trace.to_string(), trace.to_svg());
            (
                session.json(json!(trace.steps)),
                trace.solution.map(|solution| found(solution, Notation::Blank, solver.unit())),
                text,
                picture,
            )
        }))
    })
}

/// The runs and the means as JSON, and the result as text, as a page and as the textbook's table.
#[pyfunction]
pub fn compare(
    py: Python,
    boards: Vec<String>,
    settings: Settings,
    options: Options,
    algorithms: Vec<String>,
    heuristics: Vec<Estimator>,
    weights: Vec<f64>,
) -> PyResult<([String; 2], String, String, String)> {
    let algorithms =
        algorithms.iter().map(|name| name.parse()).collect::<Result<Vec<Algorithm>>>().map_err(exception)?;
    let (boards, sessions): (Vec<_>, Vec<_>) =
        boards.iter().map(|text| settings.read(text)).collect::<PyResult<_>>()?;
    let session = sessions.first().cloned().map_or_else(|| settings.session(), Ok)?;
    let heuristics =
        heuristics.into_iter().map(|one| one.heuristic(&session)).collect::<PyResult<Vec<_>>>()?;
    let searches = options.search(&session)?.for_each_of(&algorithms, &heuristics);
    let searches = Vec::from_iter(searches.into_iter().flat_map(|search| search.for_each_weight(&weights)));
    session.run(py, |solver| {
        let comparison = solver.compare(&boards, &searches)?;
        let fields = [session.json(json!(comparison.runs)), json!(comparison.by_distance()).to_string()];
        Ok((fields, comparison.to_string(), comparison.to_html(), comparison.by_depth()))
    })
}

/// The result as JSON, and as text.
#[pyfunction]
pub fn estimate(py: Python, board: &str, settings: Settings) -> PyResult<(String, String)> {
    let (board, session) = settings.read(board)?;
    let estimates = session.run(py, |solver| solver.estimate(&board))?;
    Ok((session.json(json!(estimates)), estimates.to_string()))
}
