//! Every node that a best-first search has queued, each with its parent.

use super::{Moved, Node};

/// A node's place in the tree, which is also the order in which it was queued.
pub type NodeId = u32;
/// The root's parent, and the end of a chain.
pub const NONE: NodeId = NodeId::MAX;

/// The most successors that a state may have, where a frontier makes room for them beforehand.
pub const MOST_CHILDREN: usize = 32;

/// What a frontier remembers of the nodes that were ever pushed.
pub trait History<M> {
    /// How many there were.
    fn len(&self) -> usize;

    /// The moves from the root to one that has left the frontier.
    fn moves_to(&self, id: NodeId) -> Vec<M>;

    /// Makes room for more, or says that memory has run out.
    fn reserve(&mut self, more: usize) -> bool;
}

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
        // Enough for most searches of the 8-puzzle, and too little for an allocator to ask the system.
        Tree { entries: Vec::with_capacity((96 << 10) / size_of::<Entry<T>>()) }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, node: Node<T>, parent: NodeId, next: NodeId) -> NodeId {
        let id = self.entries.len() as NodeId;
        self.entries.push(Entry { node, parent, next });
        id
    }

    /// Makes room for the children of one node.
    #[inline(always)]
    pub(super) fn make_room(&mut self) {
        self.entries.reserve(MOST_CHILDREN);
    }

    /// [`add`](Tree::add) with no call to grow the tree, around which registers would have to be saved.
    #[inline(always)]
    pub(super) fn add_in_room(&mut self, node: Node<T>, parent: NodeId, next: NodeId) -> NodeId {
        assert!(self.entries.len() != self.entries.capacity());
        self.add(node, parent, next)
    }

    #[inline(always)]
    pub(super) fn get(&self, id: NodeId) -> Entry<T> {
        self.entries[id as usize]
    }
}

impl<T: Moved> History<T::Step> for Tree<T> {
    #[inline(always)]
    fn len(&self) -> usize {
        self.entries.len()
    }

    fn moves_to(&self, mut id: NodeId) -> Vec<T::Step> {
        let mut moves = Vec::with_capacity(32);
        while let Entry { node, parent, .. } = &self.entries[id as usize]
            && *parent != NONE
        {
            moves.push(node.state.last_move());
            id = *parent;
        }
        moves.reverse();
        moves
    }

    fn reserve(&mut self, more: usize) -> bool {
        self.entries.try_reserve(more).is_ok()
    }
}
