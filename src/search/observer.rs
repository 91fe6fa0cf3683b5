//! How a search shows its work.

use super::Node;
use crate::Result;

/// Hears each step of a search whose frontier is an `F`.
pub(crate) trait Observer<T, F> {
    /// IDA* starts again from the root.
    fn deepened(&mut self, _bound: u32) {}

    /// A successor was made, and was put on the frontier or not.
    fn generated(&mut self, _child: &Node<T>, _queued: bool) {}

    /// All of a node's successors have been made. An error ends the search.
    fn expanded(&mut self, _node: &Node<T>, _frontier: &mut F) -> Result<()> {
        Ok(())
    }
}

/// The usual observer, which compiles to nothing.
pub(crate) struct Silent;

impl<T, F> Observer<T, F> for Silent {}

/// A frontier that an observer can look into.
pub(crate) trait Waiting<T> {
    /// How many nodes wait, and the first `count` in the order that they would leave.
    fn peek(&mut self, count: usize) -> (usize, Vec<Node<T>>);
}
