//! The searches, over any state and heuristic.
//!
//! [`best_first`] is one loop, which its [`frontier`] makes breadth-first, depth-first,
//! uniform-cost, greedy or A*. [`idastar`] is IDA* and iterative deepening, and its [`scheduler`]
//! shares out the work. An [`Observer`] hears each step of either. [`beam`] gives up the
//! shortest solution to answer any board quickly.
//!
//! A board is *expanded* when its successors are made, and each successor is *generated*.
//! The goal is not expanded, and the move that undoes the last one is never generated.

pub mod beam;
pub mod best_first;
pub mod closed;
pub mod frontier;
pub mod idastar;
mod limits;
mod observer;
mod options;
pub mod scheduler;
mod space;
mod tree;
mod weight;

pub(crate) use limits::Limits;
pub(crate) use observer::{Observer, Silent, Waiting};
pub use options::{Algorithm, Order, Search, Ties};
pub(crate) use space::{Boards, Space};
pub(crate) use tree::Tree;
pub(crate) use weight::Weight;

use crate::state::Arrival;

/// A board as a search holds it.
#[derive(Clone, Copy)]
pub(crate) struct Node<T> {
    pub state: T,
    /// The textbook's g: how many moves led here.
    pub cost: u32,
    pub arrival: Arrival,
}

impl<T> Node<T> {
    pub fn root(state: T, blank: usize) -> Node<T> {
        Node { state, cost: 0, arrival: Arrival::start(blank) }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Counters {
    pub expanded: u64,
    pub generated: u64,
    pub peak_frontier: u64,
}

impl Counters {
    /// Only the start is waiting.
    pub const START: Counters = Counters { expanded: 0, generated: 0, peak_frontier: 1 };

    /// The counts of this work followed by more.
    fn and(self, more: Counters) -> Counters {
        Counters {
            expanded: self.expanded + more.expanded,
            generated: self.generated + more.generated,
            peak_frontier: self.peak_frontier.max(more.peak_frontier),
        }
    }
}

/// Marks a branch as seldom taken, so that the usual path does not wait for its result.
#[cold]
#[inline(always)]
fn rarely() {}
