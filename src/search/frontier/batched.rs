//! A priority queue that asks for many priorities at once, as a neural network wants them.
//!
//! It gives out the best few nodes in turn, and rates all their successors together when those are gone.

use std::collections::VecDeque;

use super::{Frontier, heap::ByPriority};
use crate::{
    Result,
    search::{
        Moved, Node, Ties, Tree,
        tree::{History, NONE, NodeId},
    },
};

type Priorities<'a, T> = &'a dyn Fn(&[Node<T>]) -> Result<Vec<f64>>;

pub(crate) struct Batched<'a, T> {
    tree: &'a mut Tree<T>,
    priorities: Priorities<'a, T>,
    is_goal: &'a dyn Fn(&T) -> bool,
    size: usize,
    /// How many of the tree's nodes have been rated.
    rated: usize,
    waiting: ByPriority,
    batch: VecDeque<NodeId>,
}

impl<'a, T: Copy> Batched<'a, T> {
    pub fn new(
        tree: &'a mut Tree<T>,
        priorities: Priorities<'a, T>,
        is_goal: &'a dyn Fn(&T) -> bool,
        (size, ties): (usize, Ties),
    ) -> Self {
        Batched {
            tree,
            priorities,
            is_goal,
            size,
            rated: 0,
            waiting: ByPriority::new(ties),
            batch: VecDeque::new(),
        }
    }

    fn fill_batch(&mut self) -> Result<()> {
        let fresh = Vec::from_iter(self.tree.entries[self.rated..].iter().map(|entry| entry.node));
        if !fresh.is_empty() {
            for ((id, node), priority) in (self.rated..).zip(&fresh).zip((self.priorities)(&fresh)?) {
                self.waiting.push(priority, node.cost, id as NodeId);
            }
            self.rated += fresh.len();
        }
        // The goal waits until it is the very best, so that batches make no solution longer.
        while let Some(id) = self.waiting.best()
            && self.batch.len() < self.size
            && (self.batch.is_empty() || !(self.is_goal)(&self.tree.get(id).node.state))
        {
            self.batch.extend(self.waiting.pop());
        }
        Ok(())
    }
}

impl<T: Moved> Frontier<T> for Batched<'_, T> {
    fn push(&mut self, node: Node<T>, parent: NodeId) {
        self.tree.add(node, parent, NONE);
    }

    fn pop(&mut self) -> Result<Option<(NodeId, Node<T>)>> {
        if self.batch.is_empty() {
            self.fill_batch()?;
        }
        Ok(self.batch.pop_front().map(|id| (id, self.tree.get(id).node)))
    }

    fn history(&mut self) -> &mut impl History<T::Step> {
        self.tree
    }
}
