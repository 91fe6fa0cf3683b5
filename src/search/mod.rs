//! A* and IDA*, over any state and heuristic.
//!
//! A board is *expanded* when its successors are made, and each successor is
//! *generated*. The goal is not expanded, and the move that undoes the last one is
//! never generated.

pub mod astar;
mod closed;
pub mod idastar;
mod open;
mod options;
mod repeats;
mod space;
mod watch;

pub use options::{Algorithm, Search};
pub(crate) use space::{Boards, Space};
pub(crate) use watch::Watch;

use crate::state::{Grid, Ranking};

/// One search, in canonical terms.
pub(crate) struct Problem<'a, S> {
    pub grid: &'a Grid,
    pub ranking: Option<&'a Ranking>,
    pub start: S,
    pub blank: usize,
    pub goal: S,
    pub weight: Weight,
    /// Whether A* may find a shorter way to a board that it has closed.
    pub reopens: bool,
    /// Whether IDA* must find every way to the goal, and so skip no board.
    pub wants_all: bool,
    pub max_nodes: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Counters {
    pub expanded: u64,
    pub generated: u64,
}

/// The W of `f = g + floor(W x h)`, in fixed point.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Weight(u64);

impl Weight {
    pub const ONE: Weight = Weight(1 << 32);

    /// Rounds up, so that 1.1 x 10 is 11.
    pub fn new(weight: f64) -> Weight {
        Weight((weight * Weight::ONE.0 as f64).ceil() as u64)
    }

    #[inline(always)]
    fn times(self, estimate: u32) -> u32 {
        if self == Weight::ONE {
            return estimate;
        }
        rarely();
        ((u64::from(estimate) * self.0) >> 32) as u32
    }

    /// What a search that has ruled out every `f` below this one has proven.
    fn lower_bound(self, f: u32, start_estimate: u32) -> u32 {
        if self == Weight::ONE { f } else { start_estimate }
    }
}

/// Marks a branch as seldom taken, so that the usual path does not wait for its result.
#[cold]
#[inline(always)]
fn rarely() {}
