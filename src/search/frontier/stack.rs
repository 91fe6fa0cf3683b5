//! Last in, first out.

use super::Frontier;
use crate::{
    Result,
    search::{
        Moved, Node, Tree, Waiting,
        tree::{Entry, History, NONE, NodeId},
    },
};

/// A chain through the tree's nodes, from the newest down.
pub(crate) struct Stack<'a, T> {
    tree: &'a mut Tree<T>,
    top: NodeId,
    len: usize,
}

impl<'a, T> Stack<'a, T> {
    pub fn new(tree: &'a mut Tree<T>) -> Self {
        Stack { tree, top: NONE, len: 0 }
    }
}

impl<T: Moved> Frontier<T> for Stack<'_, T> {
    #[inline(always)]
    fn push(&mut self, node: Node<T>, parent: NodeId) {
        (self.top, self.len) = (self.tree.add(node, parent, self.top), self.len + 1);
    }

    #[inline(always)]
    fn pop(&mut self) -> Result<Option<(NodeId, Node<T>)>> {
        let Some(&Entry { node, next, .. }) = self.tree.entries.get(self.top as usize) else {
            return Ok(None);
        };
        self.len -= 1;
        Ok(Some((std::mem::replace(&mut self.top, next), node)))
    }

    #[inline(always)]
    fn history(&mut self) -> &mut impl History<T::Step> {
        self.tree
    }
}

impl<T: Moved> Waiting<T> for Stack<'_, T> {
    fn peek(&mut self, count: usize) -> (usize, Vec<Node<T>>) {
        let mut rest = Stack { tree: self.tree, ..*self };
        (self.len, (0..count.min(self.len)).filter_map(|_| Some(rest.pop().ok()??.1)).collect())
    }
}
