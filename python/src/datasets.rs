//! Many boards at once.

use std::{
    sync::{
        OnceLock,
        mpsc::{self, RecvTimeoutError},
    },
    thread,
};

use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use taquin::{Monitor, Scramble, Split};

use crate::{
    boards::{Tiles, tiles},
    session::{POLL_INTERVAL, Settings, exception, parse},
};

pub type Array<'py, T> = Bound<'py, PyArray1<T>>;

/// The rows and columns, if the goal or the size fixes them.
#[pyfunction]
pub fn shape(settings: Settings) -> PyResult<Option<(usize, usize)>> {
    Ok(settings.size()?.map(|size| (size.rows(), size.cols())))
}

/// With -2 for each board whose search reached a limit, and the error of one of those.
#[pyfunction]
pub fn distances<'py>(
    py: Python<'py>,
    tiles: PyReadonlyArray1<u8>,
    settings: Settings,
) -> PyResult<(Bound<'py, PyAny>, Option<PyErr>)> {
    let limit = OnceLock::new();
    let at_limit = |error| {
        limit.get_or_init(|| error);
        Ok(-2i32 as u32)
    };
    let (session, tiles) = (settings.session()?, tiles.as_slice()?);
    // Only this thread can see Ctrl-C, so it must not be stuck waiting for a long search.
    let distances = session.run(py, |solver| {
        let (alive, ended) = mpsc::channel::<()>();
        thread::scope(|scope| {
            let work = move || (solver.distances(tiles, at_limit), drop(alive)).0;
            let Ok(worker) = thread::Builder::new().spawn_scoped(scope, work) else {
                return solver.distances(tiles, at_limit);
            };
            while ended.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                session.watcher.cancelled();
            }
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    })?;
    let distances =
        session.array(py, distances.iter().map(|distance| distance.map_or(-1, |units| units as i32)));
    Ok((distances, limit.into_inner().map(exception)))
}

#[pyfunction]
pub fn all_boards(
    py: Python<'_>,
    settings: Settings,
    low: u32,
    high: u32,
    split: String,
) -> PyResult<(Array<'_, u8>, Bound<'_, PyAny>)> {
    let (session, split) = (settings.session()?, parse::<Split>(&split)?);
    let (tiles, distances) = session.run(py, |solver| {
        let (mut tiles, mut distances) = (Vec::new(), Vec::new());
        for (board, distance) in solver.boards(low..=high)?.filter(|(board, _)| split.has(board)) {
            tiles.extend_from_slice(board.tiles());
            distances.push(distance as i32);
            if distances.len() % (1 << 16) == 0 && session.watcher.cancelled() {
                break;
            }
        }
        Ok((tiles, distances))
    })?;
    Ok((PyArray1::from_vec(py, tiles), session.array(py, distances.into_iter())))
}

#[pyfunction]
pub fn sample_boards(
    py: Python<'_>,
    settings: Settings,
    count: usize,
    distances: (u32, u32),
    seed: u64,
    split: String,
) -> PyResult<(Array<'_, u8>, Bound<'_, PyAny>)> {
    let (session, split) = (settings.session()?, parse(&split)?);
    let boards =
        session.run(py, |solver| solver.sample_split(split, count, distances.0..=distances.1, seed))?;
    let tiles = boards.iter().flat_map(|(board, _)| board.tiles()).copied();
    Ok((
        PyArray1::from_iter(py, tiles),
        session.array(py, boards.iter().map(|&(_, distance)| distance as i32)),
    ))
}

/// The count, whether it is for each distance, the distances, the seed and the split.
#[derive(FromPyObject)]
pub struct Wanted(usize, bool, Option<(u32, u32)>, u64, String);

impl Wanted {
    fn scramble(self) -> PyResult<Scramble> {
        let Wanted(count, per_distance, distances, seed, split) = self;
        let wanted = Scramble::default().seed(seed).split(parse(&split)?);
        let wanted = if per_distance { wanted.per_distance(count) } else { wanted.count(count) };
        Ok(if let Some((low, high)) = distances { wanted.distance(low..=high) } else { wanted })
    }
}

#[pyfunction]
pub fn scramble(py: Python, settings: Settings, wanted: Wanted, unsolvable: bool) -> PyResult<Vec<Tiles>> {
    let wanted = if unsolvable { wanted.scramble()?.unsolvable() } else { wanted.scramble()? };
    settings.session()?.run(py, |solver| Ok(solver.scramble(&wanted)?.iter().map(tiles).collect()))
}

/// As JSON.
#[pyfunction]
pub fn tasks(py: Python, settings: Settings, wanted: Wanted, unsolvable: f64) -> PyResult<String> {
    let (session, wanted) = (settings.session()?, wanted.scramble()?);
    let tasks = session.run(py, |solver| solver.tasks(&wanted, unsolvable))?;
    Ok(session.json(serde_json::json!(tasks)))
}
