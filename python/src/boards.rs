//! Questions about one board.

use pyo3::{prelude::*, types::PyType};
use serde_json::json;
use taquin::{Board, Notation, Search, Solution};

use crate::session::{Settings, parse};

/// Tiles as bytes, and the number of columns.
pub type Tiles = (Vec<u8>, usize);

pub fn tiles(board: &Board) -> Tiles {
    (board.tiles().to_vec(), board.size().cols())
}

#[pyfunction]
pub fn is_solvable(board: &str, settings: Settings) -> PyResult<bool> {
    let (board, session) = settings.read(board)?;
    Ok(board.can_reach(session.solver.goal()))
}

#[pyfunction]
pub fn distance(py: Python, board: &str, settings: Settings) -> PyResult<Option<u32>> {
    let (board, session) = settings.read(board)?;
    session.run(py, |solver| solver.distance(&board))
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
        let class = py.import("taquin._results")?.getattr("Drawn")?.cast_into()?;
        Ok((class, (self.path(), self.text(), self.html())))
    }
}

/// The start, the moves and their number, whether they are optimal, and the nodes expanded and generated.
type Found = (Tiles, String, usize, bool, u64, u64, Pictures);

#[pyfunction]
pub fn solve(
    py: Python,
    board: &str,
    settings: Settings,
    notation: &str,
    algorithm: Option<&str>,
    heuristic: Option<&str>,
    weight: f64,
) -> PyResult<Option<Found>> {
    let ((board, session), notation) = (settings.read(board)?, parse::<Notation>(notation)?);
    let mut search = Search::default().weight(weight);
    if let Some(name) = algorithm {
        search = search.algorithm(parse(name)?);
    }
    if let Some(name) = heuristic {
        search = search.heuristic(parse(name)?);
    }
    let solution = session.run(py, |solver| match (algorithm, heuristic, weight) {
        (None, None, 1.0) => solver.solve(&board),
        _ => solver.searcher(&search)?.solve(&board),
    })?;
    Ok(solution.map(|found| {
        let (moves, length) = (notation.write(&board, found.moves()), found.moves().len());
        (
            tiles(&board),
            moves,
            length,
            found.is_optimal(),
            found.expanded(),
            found.generated(),
            Pictures(found),
        )
    }))
}

/// The result as JSON, and as text.
#[pyfunction]
pub fn hint(py: Python, board: &str, settings: Settings) -> PyResult<Option<(String, String)>> {
    let (board, session) = settings.read(board)?;
    Ok(session.run(py, |solver| solver.hint(&board))?.map(|hint| {
        let rated = hint.moves.iter().map(|choice| {
            let letter = Notation::Blank.write(&board, &[choice.direction]);
            json!({ "move": letter, "tile": choice.tile, "distance": choice.distance, "optimal": choice.optimal })
        });
        let fields = json!({ "distance": hint.distance, "solutions": hint.solutions, "moves": Vec::from_iter(rated) });
        (fields.to_string(), hint.to_string())
    }))
}
