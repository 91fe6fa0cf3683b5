//! How a local search ended.

use crate::search::{Counters, Moved, Node};

/// The moves to the goal, or else to where it stuck.
pub(crate) struct Walk<T: Moved> {
    pub moves: Vec<T::Step>,
    pub end: Node<T>,
    pub counters: Counters,
}

impl<T: Moved> Walk<T> {
    pub(super) fn from(start: T) -> Walk<T> {
        Walk { moves: Vec::new(), end: Node::root(start), counters: Counters::START }
    }

    pub(super) fn go_to(&mut self, node: Node<T>) {
        self.moves.push(node.state.last_move());
        self.end = node;
    }
}
