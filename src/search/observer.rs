//! How a search shows its work.

use super::Node;
use crate::Result;

/// Hears each step of a search whose frontier is an `F`.
pub(crate) trait Observer<T, F> {
    /// The expansions from now on have this bound on f.
    fn bounded(&mut self, _bound: Option<u32>) {}

    /// The expansions from now on go backward from the goal, or forward.
    fn turned(&mut self, _is_backward: bool) {}

    /// A node has left the frontier.
    fn taken(&mut self, _frontier: &mut F) {}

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

impl<T: Copy> Waiting<T> for Vec<Node<T>> {
    fn peek(&mut self, count: usize) -> (usize, Vec<Node<T>>) {
        (self.len(), self.iter().take(count).copied().collect())
    }
}
