//! First in, first out.

use super::Frontier;
use crate::{
    Result,
    search::{
        Moved, Node, Tree, Waiting,
        tree::{History, NONE, NodeId},
    },
};

/// The tree holds its nodes in the order that they came, so the queue is the end of it.
pub(crate) struct Queue<'a, T> {
    tree: &'a mut Tree<T>,
    front: NodeId,
}

impl<'a, T> Queue<'a, T> {
    pub fn new(tree: &'a mut Tree<T>) -> Self {
        Queue { tree, front: 0 }
    }
}

impl<T: Moved> Frontier<T> for Queue<'_, T> {
    #[inline(always)]
    fn push(&mut self, node: Node<T>, parent: NodeId) {
        self.tree.add(node, parent, NONE);
    }

    #[inline(always)]
    fn push_if(&mut self, wanted: bool, node: Node<T>, parent: NodeId) {
        let id = self.tree.add(node, parent, NONE);
        self.tree.entries.truncate(id as usize + usize::from(wanted));
    }

    #[inline(always)]
    fn pop(&mut self) -> Result<Option<(NodeId, Node<T>)>> {
        let id = self.front;
        self.front += 1;
        Ok(self.tree.entries.get(id as usize).map(|entry| (id, entry.node)))
    }

    #[inline(always)]
    fn history(&mut self) -> &mut impl History<T::Step> {
        self.tree
    }
}

impl<T: Copy> Waiting<T> for Queue<'_, T> {
    fn peek(&mut self, count: usize) -> (usize, Vec<Node<T>>) {
        let waiting = &self.tree.entries[self.front as usize..];
        (waiting.len(), waiting.iter().take(count).map(|entry| entry.node).collect())
    }
}
