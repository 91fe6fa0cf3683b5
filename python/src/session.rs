//! Solvers that are kept between calls, Ctrl-C, and errors as exceptions.

use std::{
    cell::RefCell,
    collections::VecDeque,
    env,
    sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError},
    thread::{self, ThreadId},
    time::{Duration, Instant},
};

use numpy::PyArray1;
use pyo3::{
    exceptions::{PyOSError, PyValueError},
    import_exception,
    prelude::*,
};
use taquin::{
    Board, Cost, Error, Goal, Heuristic, Monitor, Record, Result, Setting, Size, Solver, Tables, parts,
};

use crate::shutdown::call_python;

import_exception!(taquin._errors, LimitError);
import_exception!(taquin._errors, TableError);

const KEPT_SESSIONS: usize = 16;
pub const POLL_INTERVAL: Duration = Duration::from_millis(50);

pub fn exception(error: Error) -> PyErr {
    match error {
        Error::Limit { lower_bound, upper_bound, .. } => {
            LimitError::new_err((error.to_string(), lower_bound, upper_bound))
        }
        Error::DamagedTable { .. } | Error::MissingTable { .. } => TableError::new_err(error.to_string()),
        Error::Io { .. } => PyOSError::new_err(error.to_string()),
        _ => PyValueError::new_err(error.to_string()),
    }
}

pub fn parse<T: std::str::FromStr<Err = Error>>(text: &str) -> PyResult<T> {
    text.parse().map_err(exception)
}

/// The `goal`, `size`, `timeout` and `cost` arguments.
#[derive(FromPyObject)]
pub struct Settings(String, Option<String>, Option<f64>, String);

impl Settings {
    /// The goal, and the size if either argument fixes it.
    fn puzzle(&self) -> PyResult<(Goal, Option<Size>)> {
        let size: Option<Size> = self.1.as_deref().map(parse).transpose()?;
        let goal = Goal::parse(&self.0, size).or_else(|_| parse(&self.0))?;
        let size = size.or(goal.size());
        Ok((goal, size))
    }

    pub fn size(&self) -> PyResult<Option<Size>> {
        Ok(self.puzzle()?.1)
    }

    /// A board, and the session for its size.
    pub fn read(&self, text: &str) -> PyResult<(Board, Arc<Session>)> {
        let (goal, size) = self.puzzle()?;
        let record = Record::parse_for(text, size, &goal);
        let board = record.board().cloned().map_err(|error| match record.setting() {
            Some(Setting::Size) => PyValueError::new_err(format!("{error}; pass size=, or a list of rows")),
            Some(Setting::Blank) => {
                PyValueError::new_err(format!("{error}; if it is the blank, write it as 0"))
            }
            Some(Setting::Pairs) => PyValueError::new_err(format!("{error}; pass the second as goal=")),
            _ => exception(error),
        })?;
        let session = self.open(&goal, board.size())?;
        Ok((board, session))
    }

    pub fn session(&self) -> PyResult<Arc<Session>> {
        let (goal, size) = self.puzzle()?;
        self.open(&goal, size.unwrap_or_default())
    }

    fn open(&self, goal: &Goal, size: Size) -> PyResult<Arc<Session>> {
        thread_local! {
            /// One set a thread, so that an exception in one stops no other's work.
            static SESSIONS: RefCell<VecDeque<Arc<Session>>> = RefCell::default();
        }
        let goal = goal.board(size).map_err(exception)?;
        let cost: Cost = if self.3 == "move" { Cost::Move } else { parse(&self.3)? };
        let timeout = self.2.filter(|&seconds| seconds != 0.0).map(Duration::try_from_secs_f64).transpose();
        let timeout =
            timeout.map_err(|_| PyValueError::new_err("timeout is a number of seconds, or None"))?;
        Ok(SESSIONS.with_borrow_mut(|sessions| {
            let kept = sessions.iter().find(|kept| {
                *kept.solver.goal() == goal && *kept.solver.cost() == cost && kept.timeout == timeout
            });
            kept.cloned().unwrap_or_else(|| {
                sessions.truncate(KEPT_SESSIONS - 1);
                sessions.push_front(Arc::new(Session::new(goal, cost, timeout)));
                sessions[0].clone()
            })
        }))
    }
}

pub struct Session {
    pub solver: Solver,
    pub watcher: Arc<Watcher>,
    timeout: Option<Duration>,
}

impl Session {
    fn new(goal: Board, cost: Cost, timeout: Option<Duration>) -> Session {
        static TABLES: LazyLock<Tables> = LazyLock::new(|| {
            env::var_os("TAQUIN_TABLES")
                .filter(|name| !name.is_empty())
                .map_or_else(Tables::in_cache, Tables::in_dir)
        });
        let watcher = Arc::new(Watcher {
            caller: thread::current().id(),
            state: Mutex::new(Watched { polled: Instant::now(), raised: None }),
        });
        let mut solver =
            Solver::new(goal).with_cost(cost).with_tables(TABLES.clone()).with_monitor(watcher.clone());
        if let Some(timeout) = timeout {
            solver = solver.with_timeout(timeout);
        }
        Session { solver, watcher, timeout }
    }

    /// A result as JSON, with its costs as plain numbers.
    pub fn json(&self, mut result: serde_json::Value) -> String {
        parts::in_costs("", &mut result, self.solver.unit());
        result.to_string()
    }

    /// Distances as an array: of 16-bit numbers with the usual cost, and else of wider ones or of fractions.
    pub fn array<'py>(&self, py: Python<'py>, distances: impl Iterator<Item = i32>) -> Bound<'py, PyAny> {
        let plain =
            |units: i32| f64::from(units) / if units < 0 { 1.0 } else { f64::from(self.solver.unit()) };
        match (self.solver.cost(), self.solver.unit()) {
            (Cost::Move, _) => PyArray1::from_iter(py, distances.map(|moves| moves as i16)).into_any(),
            (_, 1) => PyArray1::from_iter(py, distances).into_any(),
            _ => PyArray1::from_iter(py, distances.map(plain)).into_any(),
        }
    }

    /// `function` takes boards end to end, and returns their values.
    pub fn heuristic(&self, name: &str, function: Py<PyAny>) -> Heuristic {
        let watcher = self.watcher.clone();
        Heuristic::from_batch(name, move |boards| {
            let tiles: Vec<u8> = boards.iter().flat_map(Board::tiles).copied().collect();
            watcher.call(|py| call_python(function.bind(py), (tiles,))?.extract())
        })
    }

    /// Works without the GIL. An exception that stopped the work is raised in its place.
    pub fn run<T: Send>(&self, py: Python, work: impl FnOnce(&Solver) -> Result<T> + Send) -> PyResult<T> {
        let outcome = py.detach(|| work(&self.solver));
        let raised = self.watcher.state().raised.take();
        raised.map_or_else(|| outcome.map_err(exception), Err)
    }
}

/// Cancels the work once Python raises an exception, at Ctrl-C or in the user's function.
pub struct Watcher {
    caller: ThreadId,
    state: Mutex<Watched>,
}

struct Watched {
    polled: Instant,
    raised: Option<PyErr>,
}

impl Watcher {
    fn state(&self) -> MutexGuard<'_, Watched> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs Python code in the middle of the work, unless the interpreter is ending.
    pub fn call<T>(&self, python: impl FnOnce(Python) -> PyResult<T>) -> Result<T> {
        Python::try_attach(python).ok_or(Error::Cancelled)?.map_err(|raised| {
            self.state().raised.get_or_insert(raised);
            Error::Cancelled
        })
    }
}

impl Monitor for Watcher {
    fn note(&self, message: &str) {
        // A failure is kept, and cancels the work at the next poll.
        let _ = self
            .call(|py| call_python(&py.import("taquin._functions")?.getattr("note")?, (message,)).map(drop));
    }

    fn cancelled(&self) -> bool {
        // Taking the GIL may mean waiting for another thread, so it is done seldom.
        if thread::current().id() == self.caller && self.state().polled.elapsed() >= POLL_INTERVAL {
            let _ = self.call(|py| py.check_signals());
            self.state().polled = Instant::now();
        }
        self.state().raised.is_some()
    }
}
