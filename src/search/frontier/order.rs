//! What makes one best-first search differ from another.

use crate::{
    Result,
    search::{
        Moved, Node,
        tree::{History, NodeId},
    },
};

pub(crate) trait Frontier<T: Moved> {
    fn push(&mut self, node: Node<T>, parent: NodeId);

    /// A frontier may have a way to do this without a branch.
    #[inline(always)]
    fn push_if(&mut self, wanted: bool, node: Node<T>, parent: NodeId) {
        if wanted {
            self.push(node, parent);
        }
    }

    /// The best node, if any is left. The user's heuristic may fail to say which that is.
    fn pop(&mut self) -> Result<Option<(NodeId, Node<T>)>>;

    fn history(&mut self) -> &mut impl History<T::Step>;
}
