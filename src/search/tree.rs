//! Every node that a best-first search has queued, each with its parent.

use super::Node;
use crate::Move;

/// A node's place in the tree, which is also the order in which it was queued.
pub type NodeId = u32;
/// The root's parent, and the end of a chain.
pub const NONE: NodeId = NodeId::MAX;

#[derive(Clone, Copy)]
pub struct Entry<T> {
    pub node: Node<T>,
    pub parent: NodeId,
    /// For a frontier that chains its nodes together: the one that leaves after this.
    pub next: NodeId,
}

pub struct Tree<T> {
    pub(super) entries: Vec<Entry<T>>,
}

impl<T: Copy> Tree<T> {
    #[inline(always)]
    pub fn new() -> Tree<T> {
        // Allocators hand out blocks of up to a kilobyte fastest.
        Tree { entries: Vec::with_capacity(1024 / size_of::<Entry<T>>()) }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    #[inline(always)]
    pub(super) fn add(&mut self, node: Node<T>, parent: NodeId, next: NodeId) -> NodeId {
        let id = self.entries.len() as NodeId;
        self.entries.push(Entry { node, parent, next });
        id
    }

    #[inline(always)]
    pub(super) fn get(&self, id: NodeId) -> Entry<T> {
        self.entries[id as usize]
    }

    /// The moves from the root to a node.
    #[inline(always)]
    pub(super) fn moves_to(&self, mut id: NodeId) -> Vec<Move> {
        let mut moves = vec![Move::Up; self.get(id).node.cost as usize];
        for step in moves.iter_mut().rev() {
            let Entry { node, parent, .. } = &self.entries[id as usize];
            (*step, id) = (node.arrival.step(), *parent);
        }
        moves
    }
}
