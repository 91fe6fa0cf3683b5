//! The searches by name.

use std::{fmt, str::FromStr};

use Algorithm::*;

use crate::{
    Error, Result,
    error::{bad_input, excerpt},
};

/// A search algorithm. Parses from and displays as `astar`, `idastar`, `bfs`, `dfs`, `ids`, `ucs`, `greedy`,
/// `beam`, `dls`, `bidirectional`, `rbfs`, `dfbnb`, `hill-climbing`, `annealing` or `local-beam`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// A*, which expands the least g + h first, and keeps every board that it meets.
    AStar,
    /// Iterative-deepening A*, which needs almost no memory.
    IdaStar,
    /// Breadth-first search, which expands the oldest board first.
    BreadthFirst,
    /// Depth-first search, which expands the newest board first. Its solutions can be very long.
    DepthFirst,
    /// Depth-first searches to a depth of 1, 2, 3...
    IterativeDeepening,
    /// Uniform-cost search, which expands the least g first.
    UniformCost,
    /// Greedy best-first search, which expands the least h first. It is quick, and seldom optimal.
    Greedy,
    /// Beam search, which keeps only the most promising boards of each depth. See [`Search::fast`](super::Search::fast).
    Beam,
    /// Depth-first search down to [`Search::depth_limit`](super::Search::depth_limit).
    DepthLimited,
    /// Uniform-cost search from the start and from the goal, until the two meet.
    Bidirectional,
    /// Recursive best-first search, which keeps only one path and the siblings along it.
    RecursiveBestFirst,
    /// Depth-first branch and bound, in which each solution lowers the bound on f.
    BranchAndBound,
    /// Goes to the successor with the least h, and is stuck when none is lower.
    HillClimbing,
    /// Simulated annealing, which makes random moves, and less and less often one that raises h.
    Annealing,
    /// Keeps the few successors with the least h, round after round.
    LocalBeam,
}

/// The first name of each is the one that it displays as.
const ALGORITHMS: [(Algorithm, &[&str]); 15] = [
    (AStar, &["astar", "a*", "a-star"]),
    (IdaStar, &["idastar", "ida*", "ida-star"]),
    (BreadthFirst, &["bfs", "breadth-first"]),
    (DepthFirst, &["dfs", "depth-first"]),
    (IterativeDeepening, &["ids", "iddfs", "iterative-deepening"]),
    (UniformCost, &["ucs", "uniform-cost", "dijkstra"]),
    (Greedy, &["greedy", "gbfs"]),
    (Beam, &["beam", "beam-search"]),
    (DepthLimited, &["dls", "depth-limited"]),
    (Bidirectional, &["bidirectional"]),
    (RecursiveBestFirst, &["rbfs", "recursive-best-first"]),
    (BranchAndBound, &["dfbnb", "branch-and-bound"]),
    (HillClimbing, &["hill-climbing"]),
    (Annealing, &["annealing", "simulated-annealing"]),
    (LocalBeam, &["local-beam"]),
];

impl Algorithm {
    /// Each one.
    pub fn all() -> impl Iterator<Item = Algorithm> {
        ALGORITHMS.into_iter().map(|(algorithm, _)| algorithm)
    }

    /// Whether a heuristic guides it.
    pub fn is_informed(self) -> bool {
        self.goes_by_h() || matches!(self, AStar | IdaStar | RecursiveBestFirst | BranchAndBound)
    }

    /// Whether it goes by h alone.
    pub(crate) fn goes_by_h(self) -> bool {
        self == Greedy || self.is_local()
    }

    /// Whether it keeps only a few boards, and can get stuck.
    pub(crate) fn is_local(self) -> bool {
        matches!(self, HillClimbing | Annealing | LocalBeam)
    }

    /// Whether it searches again and again to a rising bound, and keeps no boards.
    pub(crate) fn deepens(self) -> bool {
        matches!(self, IdaStar | IterativeDeepening)
    }

    /// Whether its bound is on depth.
    pub(crate) fn limits_depth(self) -> bool {
        matches!(self, IterativeDeepening | DepthLimited)
    }

    /// Whether it is the best-first loop, with a frontier and a closed set.
    pub(crate) fn is_best_first(self) -> bool {
        self.has_ties() || matches!(self, BreadthFirst | DepthFirst)
    }

    /// Whether it has a tuned loop for the usual puzzle.
    pub(crate) fn is_tuned(self) -> bool {
        self.is_best_first() || self.deepens() || self == Beam
    }

    /// Whether it keeps a priority queue, in which nodes can tie.
    pub(crate) fn has_ties(self) -> bool {
        matches!(self, AStar | UniformCost | Greedy)
    }

    pub(crate) fn takes_weight(self) -> bool {
        matches!(self, AStar | IdaStar)
    }

    /// Whether it keeps a stack, which gives back successors in reverse.
    pub(crate) fn is_depth_first(self) -> bool {
        self.deepens() || matches!(self, DepthFirst | DepthLimited | BranchAndBound)
    }

    /// Whether its solutions are the cheapest, with an admissible heuristic.
    pub(crate) fn is_optimal(self, has_even_steps: bool, tests_early: bool) -> bool {
        match self {
            BreadthFirst | IterativeDeepening => has_even_steps,
            AStar | UniformCost => !tests_early,
            _ => matches!(self, IdaStar | Bidirectional | RecursiveBestFirst | BranchAndBound),
        }
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(ALGORITHMS[*self as usize].1[0])
    }
}

impl FromStr for Algorithm {
    type Err = Error;

    fn from_str(text: &str) -> Result<Algorithm> {
        let name = text.trim().to_lowercase().replace(['_', ' '], "-");
        let named = ALGORITHMS.iter().find(|(_, names)| names.contains(&name.as_str()));
        named.map(|&(algorithm, _)| algorithm).ok_or_else(|| {
            let known = ALGORITHMS.map(|(_, names)| names[0]).join(", ");
            bad_input!("no algorithm is called `{}`; there are {known}", excerpt(text))
        })
    }
}
