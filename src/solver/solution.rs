use crate::{Board, Move, search::Counters};

/// Moves from a start to the goal, and what it cost to find them.
#[derive(Clone, Debug)]
pub struct Solution {
    pub(super) start: Board,
    pub(super) moves: Vec<Move>,
    pub(super) optimal: bool,
    pub(super) lower_bound: Option<u32>,
    pub(super) is_by_beam: bool,
    pub(super) counters: Counters,
}

impl Solution {
    /// The board that it solves.
    pub fn start(&self) -> &Board {
        &self.start
    }

    /// The blank's moves.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Every board from the start to the goal, both included.
    pub fn path(&self) -> impl Iterator<Item = Board> + '_ {
        self.start.path(&self.moves)
    }

    /// Whether the search guarantees that no solution is shorter.
    pub fn is_optimal(&self) -> bool {
        self.optimal
    }

    /// No solution is shorter than this. An optimal or a [`fast`](crate::Search::fast) search proves one.
    pub fn lower_bound(&self) -> Option<u32> {
        self.lower_bound
    }

    /// How many boards had their successors made. The goal is not one of them.
    pub fn expanded(&self) -> u64 {
        self.counters.expanded
    }

    /// How many successors were made, not counting moves that undo the last.
    pub fn generated(&self) -> u64 {
        self.counters.generated
    }

    /// The most nodes that waited to be expanded at one time.
    pub fn peak_frontier(&self) -> u64 {
        self.counters.peak_frontier
    }
}
