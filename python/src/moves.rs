//! One move on each of many boards.

use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::{exceptions::PyValueError, prelude::*};
use taquin::{Board, Cost, Move};

use crate::{datasets::Array, session::Settings};

/// The boards end to end after a move each, and what that cost. An illegal one changes nothing, and costs 0.
/// A move is a place in [`Move::ALL`].
#[pyfunction]
pub fn moved<'py>(
    py: Python<'py>,
    tiles: PyReadonlyArray1<u8>,
    moves: PyReadonlyArray1<u8>,
    settings: Settings,
) -> PyResult<(Array<'py, u8>, Array<'py, f64>)> {
    let (session, tiles, moves) = (settings.session()?, tiles.as_slice()?, moves.as_slice()?);
    let (solver, goal) = (&session.solver, session.solver.goal());
    if *solver.cost() == Cost::MultiTile || goal.tiles().iter().filter(|&&tile| tile == 0).count() > 1 {
        return Err(PyValueError::new_err(
            "an action is one move of one blank, so cost= may not be multi-tile, nor goal= have several blanks",
        ));
    }
    let (mut after, mut costs) = (Vec::with_capacity(tiles.len()), Vec::with_capacity(moves.len()));
    py.detach(|| {
        for (place, (tiles, &step)) in tiles.chunks(goal.size().cells()).zip(moves).enumerate() {
            let board = Board::for_goal(goal, tiles)
                .map_err(|error| PyValueError::new_err(format!("board {place}: {error}")))?;
            let step = Move::ALL[usize::from(step) % 4];
            after.extend_from_slice(board.moved(step).as_ref().map_or(tiles, Board::tiles));
            costs.push(solver.cost_of(&board, &[step]) as f64 / f64::from(solver.unit()));
        }
        PyResult::Ok(())
    })?;
    Ok((PyArray1::from_vec(py, after), PyArray1::from_vec(py, costs)))
}

/// What the cheapest move costs.
#[pyfunction]
pub fn least_price(settings: Settings) -> PyResult<f64> {
    let solver = &settings.session()?.solver;
    Ok(f64::from(solver.least_price()) / f64::from(solver.unit()))
}
