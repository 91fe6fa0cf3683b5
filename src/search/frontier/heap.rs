//! The textbook's priority queue: any priority, and any rule for ties.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::Frontier;
use crate::{
    Result,
    search::{
        Moved, Node, Ties, Tree, Waiting,
        tree::{History, NONE, NodeId},
    },
};

pub(crate) struct Heap<'a, T, P> {
    tree: &'a mut Tree<T>,
    priority: P,
    waiting: ByPriority,
}

impl<'a, T, P: Fn(&Node<T>) -> f64> Heap<'a, T, P> {
    /// The node with the least `priority` leaves first.
    pub fn new(tree: &'a mut Tree<T>, priority: P, ties: Ties) -> Self {
        Heap { tree, priority, waiting: ByPriority::new(ties) }
    }
}

impl<T: Moved, P: Fn(&Node<T>) -> f64> Frontier<T> for Heap<'_, T, P> {
    fn push(&mut self, node: Node<T>, parent: NodeId) {
        self.waiting.push((self.priority)(&node), node.cost, self.tree.add(node, parent, NONE));
    }

    fn pop(&mut self) -> Result<Option<(NodeId, Node<T>)>> {
        Ok(self.waiting.pop().map(|id| (id, self.tree.get(id).node)))
    }

    fn history(&mut self) -> &mut impl History<T::Step> {
        self.tree
    }
}

impl<T: Copy, P> Waiting<T> for Heap<'_, T, P> {
    fn peek(&mut self, count: usize) -> (usize, Vec<Node<T>>) {
        let heap = &mut self.waiting.heap;
        let first: Vec<_> = std::iter::from_fn(|| heap.pop()).take(count).collect();
        heap.extend(&first);
        (heap.len(), first.iter().map(|&Reverse((_, _, id))| self.tree.get(id).node).collect())
    }
}

pub(super) struct ByPriority {
    ties: Ties,
    /// The priority, what settles a tie, and the node.
    heap: BinaryHeap<Reverse<(u64, [u32; 2], NodeId)>>,
}

impl ByPriority {
    pub fn new(ties: Ties) -> ByPriority {
        ByPriority { ties, heap: BinaryHeap::new() }
    }

    /// No priority may be negative: numbers from 0 up are in the order of their bits.
    pub fn push(&mut self, priority: f64, cost: u32, id: NodeId) {
        let tie = match self.ties {
            Ties::First => [0, id],
            Ties::Last => [0, u32::MAX - id],
            Ties::Deepest => [u32::MAX - cost, u32::MAX - id],
        };
        self.heap.push(Reverse((priority.to_bits(), tie, id)));
    }

    pub fn best(&self) -> Option<NodeId> {
        self.heap.peek().map(|&Reverse((_, _, id))| id)
    }

    pub fn pop(&mut self) -> Option<NodeId> {
        self.heap.pop().map(|Reverse((_, _, id))| id)
    }
}
