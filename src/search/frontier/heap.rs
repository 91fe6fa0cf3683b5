//! The textbook's priority queue: any priority, and any rule for ties.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::Frontier;
use crate::search::{
    Node, Ties, Tree, Waiting,
    tree::{NONE, NodeId},
};

pub(crate) struct Heap<'a, T, P> {
    tree: &'a mut Tree<T>,
    priority: P,
    ties: Ties,
    /// The priority, what settles a tie, and the node.
    heap: BinaryHeap<Reverse<(u64, [u32; 2], NodeId)>>,
}

impl<'a, T, P: Fn(&Node<T>) -> f64> Heap<'a, T, P> {
    /// The node with the least `priority` leaves first. None may be negative.
    pub fn new(tree: &'a mut Tree<T>, priority: P, ties: Ties) -> Self {
        Heap { tree, priority, ties, heap: BinaryHeap::new() }
    }
}

impl<T: Copy, P: Fn(&Node<T>) -> f64> Frontier<T> for Heap<'_, T, P> {
    fn push(&mut self, node: Node<T>, parent: NodeId) {
        let id = self.tree.add(node, parent, NONE);
        let tie = match self.ties {
            Ties::First => [0, id],
            Ties::Last => [0, u32::MAX - id],
            Ties::Deepest => [u32::MAX - node.cost, u32::MAX - id],
        };
        // Numbers from 0 up are in the order of their bits.
        self.heap.push(Reverse(((self.priority)(&node).to_bits(), tie, id)));
    }

    fn pop(&mut self) -> (NodeId, Node<T>) {
        let Reverse((_, _, id)) = self.heap.pop().expect("the goal can be reached");
        (id, self.tree.get(id).node)
    }

    fn tree(&mut self) -> &mut Tree<T> {
        self.tree
    }
}

impl<T: Copy, P> Waiting<T> for Heap<'_, T, P> {
    fn peek(&mut self, count: usize) -> (usize, Vec<Node<T>>) {
        let first: Vec<_> = std::iter::from_fn(|| self.heap.pop()).take(count).collect();
        self.heap.extend(&first);
        (self.heap.len(), first.iter().map(|&Reverse((_, _, id))| self.tree.get(id).node).collect())
    }
}
