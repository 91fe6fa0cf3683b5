//! Arguments, the solver that is kept between calls, progress, and errors.

use std::{cell::RefCell, rc::Rc, sync::Arc, time::Duration};

use js_sys::Function;
use serde::Deserialize;
use serde_json::{Value, json};
use taquin::{Board, Cost, Error, Goal, Monitor, Notation, Record, Result, Setting, Size, Solver};
use wasm_bindgen::prelude::*;

/// JSON either way.
pub type Reply = Result<String, String>;

/// The arguments of every function. Each reads those that it needs.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Request {
    pub board: String,
    pub goal: Option<String>,
    pub size: Option<String>,
    pub cost: Option<String>,
    pub notation: Option<String>,
    /// In seconds, for each search.
    pub timeout: Option<f64>,
    pub fast: Option<bool>,
    pub plan: String,
    pub answer: String,
    pub strict: bool,
    pub distance: Option<u32>,
    pub seed: u64,
    pub algorithm: Option<String>,
    pub heuristic: Option<String>,
    pub order: Option<String>,
    pub ties: Option<String>,
    pub weight: Option<f64>,
    #[serde(rename = "depthLimit")]
    pub depth_limit: Option<u32>,
    #[serde(rename = "goalTest")]
    pub goal_test: Option<String>,
    #[serde(rename = "closedSet")]
    pub closed_set: Option<bool>,
}

pub fn reply(request: &str, answer: impl FnOnce(&Request) -> Result<Value>) -> Reply {
    Request::parse(request)
        .and_then(|request| answer(&request))
        .map(|value| value.to_string())
        .map_err(failure)
}

/// A cost in the solver's units, as a plain number.
pub fn plain(solver: &Solver, units: impl Into<u64>) -> f64 {
    units.into() as f64 / f64::from(solver.unit())
}

pub fn failure(error: Error) -> String {
    let message = error.to_string();
    let fields = match error {
        Error::Limit { lower_bound, upper_bound, .. } => {
            json!({ "code": "limit", "message": message, "lowerBound": lower_bound, "upperBound": upper_bound })
        }
        // The library's remedy is a command, which is no help here.
        Error::MissingTable { .. } => {
            json!({ "code": "input", "message": "the exact table of this size is too large for a browser" })
        }
        _ => json!({ "code": "input", "message": message }),
    };
    fields.to_string()
}

/// A record's board, or its fault with the remedy.
pub fn board_of(record: &Record) -> Result<&Board> {
    let remedy = match record.setting() {
        Some(Setting::Size) => "; give the size, or part the rows with /",
        Some(Setting::Blank) => "; if it is the blank, write it as 0",
        Some(Setting::Column) => "; name the boards' column `board`",
        _ => "",
    };
    record.board().map_err(|fault| Error::Input(format!("{fault}{remedy}")))
}

impl Request {
    pub fn parse(json: &str) -> Result<Request> {
        serde_json::from_str(json).map_err(|error| Error::Input(error.to_string()))
    }

    /// The goal, and the size if either argument fixes it.
    pub fn goal_and_size(&self) -> Result<(Goal, Option<Size>)> {
        let size: Option<Size> = self.size.as_deref().map(str::parse).transpose()?;
        let Some(text) = &self.goal else { return Ok((Goal::default(), size)) };
        let goal = Goal::parse(text, size).or_else(|_| text.parse())?;
        let size = size.or(goal.size());
        Ok((goal, size))
    }

    /// The board, and the solver for its goal.
    pub fn puzzle(&self) -> Result<(Board, Rc<Solver>)> {
        let (goal, size) = self.goal_and_size()?;
        let record = Record::parse_for(&self.board, size, &goal);
        let board = board_of(&record)?;
        let goal = record.goal().filter(|_| self.goal.is_none()).unwrap_or(&goal);
        Ok((board.clone(), self.solver_for(goal.board(board.size())?, record.cost())?))
    }

    /// For jobs that take no board.
    pub fn solver(&self) -> Result<Rc<Solver>> {
        let (goal, size) = self.goal_and_size()?;
        self.solver_for(goal.board(size.unwrap_or_default())?, None)
    }

    pub fn notation(&self) -> Result<Notation> {
        self.notation.as_deref().map_or(Ok(Notation::Blank), str::parse)
    }

    fn solver_for(&self, goal: Board, stated: Option<&Cost>) -> Result<Rc<Solver>> {
        thread_local! {
            /// Tables outlive it, so only the last solver is worth keeping.
            static LAST: RefCell<Option<(Rc<Solver>, Option<Duration>)>> = RefCell::default();
        }
        let timeout = self.timeout.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let cost = self.cost.as_deref().map(str::parse).transpose()?.or(stated.cloned()).unwrap_or_default();
        LAST.with_borrow_mut(|last| {
            last.take_if(|(solver, limit)| (solver.goal(), solver.cost(), *limit) != (&goal, &cost, timeout));
            let new = || {
                let solver =
                    Solver::new(goal).with_cost(cost).with_threads(1).with_monitor(Arc::new(Progress));
                (Rc::new(timeout.into_iter().fold(solver, Solver::with_timeout)), timeout)
            };
            Ok(last.get_or_insert_with(new).0.clone())
        })
    }
}

thread_local! {
    static LISTENER: RefCell<Option<Function>> = RefCell::default();
}

/// `listener` hears of long work, as JSON.
#[wasm_bindgen]
pub fn listen(listener: Function) {
    LISTENER.set(Some(listener));
}

pub struct Progress;

impl Progress {
    pub fn tell(news: impl FnOnce() -> Value) {
        // A listener that throws is no reason to stop the work.
        LISTENER.with_borrow(|listener| {
            listener.as_ref().map(|listener| listener.call1(&JsValue::NULL, &news().to_string().into()))
        });
    }
}

impl Monitor for Progress {
    fn progress(&self, task: &str, done: u64, total: u64) {
        Progress::tell(|| json!({ "task": task, "done": done, "total": total }));
    }

    fn searching(&self, lower_bound: u32, expanded: u64) {
        Progress::tell(|| json!({ "lowerBound": lower_bound, "expanded": expanded }));
    }
}
