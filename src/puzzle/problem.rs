//! What every search walks.

use super::{Board, Cost, Rules};

/// A start, a goal test, and successors with their costs.
///
/// taquin's own searches take one, and so can yours. This A* uses taquin's boards and its linear conflict:
///
/// ```
/// use std::{cmp::Reverse, collections::{BinaryHeap, HashSet}};
/// use taquin::{Heuristic, Problem, Puzzle, Search, Solver};
///
/// let solver = Solver::default();
/// let puzzle = Puzzle::new("813402765".parse()?, solver.goal().clone());
/// let heuristic = solver.searcher(&Search::default().heuristic(Heuristic::LinearConflict))?;
///
/// let (mut open, mut closed) = (BinaryHeap::from([Reverse((0, 0, puzzle.start()))]), HashSet::new());
/// let distance = loop {
///     let Reverse((_, g, board)) = open.pop().unwrap();
///     if puzzle.is_goal(&board) {
///         break g;
///     }
///     if closed.insert(board.clone()) {
///         for (next, cost) in puzzle.successors(&board) {
///             let h = heuristic.estimate(&next)?.unwrap() as u32;
///             open.push(Reverse((g + cost + h, g + cost, next)));
///         }
///     }
/// };
/// assert_eq!(distance, 14);
/// # Ok::<(), taquin::Error>(())
/// ```
pub trait Problem {
    /// Where a search can be.
    type State;

    /// Where it begins.
    fn start(&self) -> Self::State;

    /// Whether it may end here.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Each state that one step leads to, with the cost of that step.
    fn successors(&self, state: &Self::State) -> impl Iterator<Item = (Self::State, u32)>;
}

/// The sliding puzzle as a [`Problem`]: its states are boards, and each move costs 1 unless you set a cost.
#[derive(Clone, Debug)]
pub struct Puzzle {
    start: Board,
    rules: Rules,
}

impl Puzzle {
    /// The problem of taking one board to another.
    pub fn new(start: Board, goal: Board) -> Puzzle {
        Puzzle { start, rules: Rules::new(goal, Cost::Move) }
    }

    /// The same with another cost, in the units of [`Solver::unit`](crate::Solver::unit).
    pub fn with_cost(self, cost: Cost) -> Puzzle {
        Puzzle { rules: Rules::new(self.rules.goal, cost), ..self }
    }
}

impl Problem for Puzzle {
    type State = Board;

    fn start(&self) -> Board {
        self.start.clone()
    }

    fn is_goal(&self, board: &Board) -> bool {
        board.solves(&self.rules.goal)
    }

    fn successors(&self, board: &Board) -> impl Iterator<Item = (Board, u32)> {
        self.rules.steps(board).map(|(next, first)| (next, self.rules.price(first.tile, first.direction)))
    }
}
