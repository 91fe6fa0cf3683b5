//! How the caller wants a board solved.

use std::{fmt, str::FromStr};

use crate::{
    Error, Heuristic, Result,
    error::{bad_input, excerpt},
};

/// A search algorithm. Parses from and displays as `astar` or `idastar`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// A*, which keeps every board that it meets.
    AStar,
    /// Iterative-deepening A*, which needs almost no memory.
    IdaStar,
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Algorithm::AStar => "astar",
            Algorithm::IdaStar => "idastar",
        })
    }
}

impl FromStr for Algorithm {
    type Err = Error;

    fn from_str(text: &str) -> Result<Algorithm> {
        match text.to_lowercase().as_str() {
            "astar" | "a*" => Ok(Algorithm::AStar),
            "idastar" | "ida*" => Ok(Algorithm::IdaStar),
            _ => Err(bad_input!("no algorithm is called `{}`; there are astar and idastar", excerpt(text))),
        }
    }
}

/// Options for [`Solver::searcher`](crate::Solver::searcher). The default is the fastest optimal way.
#[derive(Clone, Debug)]
pub struct Search {
    pub(crate) algorithm: Option<Algorithm>,
    pub(crate) heuristic: Option<Heuristic>,
    pub(crate) weight: f64,
    pub(crate) max_nodes: Option<usize>,
}

impl Default for Search {
    fn default() -> Search {
        Search { algorithm: None, heuristic: None, weight: 1.0, max_nodes: None }
    }
}

impl Search {
    /// The default is A* for sizes with an exact table and for weighted searches, else IDA*.
    pub fn algorithm(self, algorithm: Algorithm) -> Search {
        Search { algorithm: Some(algorithm), ..self }
    }

    /// The default is the strongest at hand: the table, pattern databases, or linear conflict.
    pub fn heuristic(self, heuristic: Heuristic) -> Search {
        Search { heuristic: Some(heuristic), ..self }
    }

    /// Multiplies the heuristic by 1 to 100. Solutions come sooner, and are at most this many times optimal.
    pub fn weight(self, weight: f64) -> Search {
        Search { weight, ..self }
    }

    /// The most nodes that A* may hold. The default keeps one search under 2 GB.
    pub fn max_nodes(self, max_nodes: usize) -> Search {
        Search { max_nodes: Some(max_nodes), ..self }
    }

    pub(crate) fn validate(&self) -> Result<()> {
        if (1.0..=100.0).contains(&self.weight) {
            return Ok(());
        }
        Err(bad_input!("the weight must be from 1 to 100, not {}", self.weight))
    }
}
