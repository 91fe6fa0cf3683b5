//! The crate's one error type.

use std::{fmt, io, path::PathBuf};

/// A result whose error is taquin's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a job could not be done. An unsolvable board is an answer, not an error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A board, goal, move or option is not valid.
    #[error("{0}")]
    Input(String),
    /// A table file cannot be trusted.
    #[error("table {}: {fault}; {remedy}", path.display())]
    #[non_exhaustive]
    DamagedTable {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        fault: String,
        /// What to do about it.
        remedy: String,
    },
    /// The job needs a table that is too large to build unasked.
    #[error("this needs a table that is not built yet; run `{command}`")]
    #[non_exhaustive]
    MissingTable {
        /// The command that builds it.
        command: String,
    },
    /// A search stopped before it had an answer.
    #[error("{}{}", ending(*limit, stuck), what_is_known(*lower_bound, *upper_bound, *sought))]
    #[non_exhaustive]
    Limit {
        /// Which limit it reached.
        limit: Limit,
        /// No solution costs less than this. Both bounds are whole costs, even where prices have fractions.
        lower_bound: u32,
        /// The cost of a solution that a fast search found, if the search that stopped was optimal.
        upper_bound: Option<u32>,
        /// Where a local search stuck.
        stuck: Option<Box<Stuck>>,
        /// The distance at which a scramble sought a board. The lower bound is then the deepest that it found.
        sought: Option<u32>,
    },
    /// The user's own heuristic gave no usable value.
    #[error("{0}")]
    Heuristic(String),
    /// Reading or writing failed.
    #[error("{action}: {source}")]
    #[non_exhaustive]
    Io {
        /// What was being done.
        action: String,
        /// The system's error.
        source: io::Error,
    },
    /// The [`Monitor`](crate::Monitor) asked to stop.
    #[error("cancelled")]
    Cancelled,
}

/// Where a local search stuck.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Stuck {
    /// The board, as text.
    pub board: String,
    /// Its estimate.
    pub estimate: f64,
    /// The blank's moves that led there.
    pub moves: String,
    /// How many those are.
    pub length: usize,
    /// How many boards the search expanded.
    pub expanded: u64,
}

impl fmt::Display for Stuck {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (Stuck { board, length, .. }, h) = (self, (self.estimate * 100.0).round() / 100.0);
        match length {
            0 => write!(f, "stuck at the start, where h is {h}"),
            1..=40 => write!(f, "stuck at {board}, where h is {h}, after {}", self.moves),
            _ => write!(f, "stuck at {board}, where h is {h}, after {length} moves"),
        }
    }
}

fn ending(limit: Limit, stuck: &Option<Box<Stuck>>) -> String {
    stuck
        .as_ref()
        .map_or_else(|| format!("the search reached its {limit}"), |stuck| format!("the search is {stuck}"))
}

fn what_is_known(least: u32, most: Option<u32>, sought: Option<u32>) -> String {
    match (most, sought) {
        (_, Some(sought)) => format!(" before it found a board at distance {sought}; it had come to {least}"),
        (Some(most), _) if most == least => format!("; the distance is {most}"),
        (Some(most), _) => format!("; the distance is at least {least} and at most {most}"),
        _ => format!("; the distance is at least {least}"),
    }
}

/// A limit on one search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// See [`Solver::with_timeout`](crate::Solver::with_timeout).
    Time,
    /// See [`Search::max_nodes`](crate::Search::max_nodes).
    Nodes,
    /// See [`Search::depth_limit`](crate::Search::depth_limit).
    Depth,
    /// A local search found no way on.
    Stuck,
}

impl Limit {
    /// The word for it in a record.
    pub fn name(self) -> &'static str {
        ["time", "nodes", "depth", "stuck"][self as usize]
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Limit::Time => "time limit",
            Limit::Nodes => "limit of nodes in memory",
            Limit::Depth => "depth limit",
            Limit::Stuck => "dead end",
        })
    }
}

impl Error {
    pub(crate) fn limit(limit: Limit, lower_bound: u32, upper_bound: Option<u32>) -> Error {
        Error::Limit { limit, lower_bound, upper_bound, stuck: None, sought: None }
    }

    pub(crate) fn stuck_at(mut self, place: Stuck) -> Error {
        if let Error::Limit { stuck, .. } = &mut self {
            *stuck = Some(Box::new(place));
        }
        self
    }

    /// For `map_err`: wraps a system error with what was being done.
    pub(crate) fn io(action: impl fmt::Display) -> impl FnOnce(io::Error) -> Error {
        move |source| Error::Io { action: action.to_string(), source }
    }
}

/// `None` if the search reached a limit, for callers that can do without its result.
pub(crate) fn unless_limited<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(Error::Limit { .. }) => Ok(None),
        other => other.map(Some),
    }
}

/// An [`Error::Input`] with a formatted message.
macro_rules! bad_input {
    ($($message:tt)*) => { $crate::Error::Input(format!($($message)*)) };
}
pub(crate) use bad_input;

/// The start of a user's text, short and safe to show on one line.
pub(crate) fn excerpt(text: &str) -> String {
    const SHOWN: usize = 40;
    let printable = |c: char| if c.is_control() { '\u{fffd}' } else { c };
    let mut shown: String = text.chars().take(SHOWN).map(printable).collect();
    if text.chars().nth(SHOWN).is_some() {
        shown.push_str("...");
    }
    shown
}
