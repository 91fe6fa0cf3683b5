//! A priority queue for whole numbers: for each f a bucket, which is a chain of nodes, the newest first.
//!
//! Only the lowest bucket is kept up to date. Other nodes are filed when f changes, so that an
//! expansion never waits to learn where its children go.

use std::hint::select_unpredictable;

use super::Frontier;
use crate::{
    Result,
    cpu::rarely,
    search::{
        Moved, Node, Tree,
        tree::{Entry, History, NONE, NodeId},
    },
};

/// Too many for glibc's cache of small blocks, which can hand a thread a block
/// in the same cache line as data that other threads read.
const FIRST_BUCKETS: usize = 272;

/// Only a weight or an inconsistent heuristic can make f fall from a node to its child.
pub(crate) struct Buckets<'a, T, P, const F_MAY_FALL: bool> {
    tree: &'a mut Tree<T>,
    priority: P,
    /// The lowest bucket and its first node, which the processor keeps in registers.
    f: u32,
    top: NodeId,
    others: Filed,
}

#[derive(Default)]
struct Filed {
    /// By f: the first node.
    tops: Vec<NodeId>,
    /// How many of the tree's nodes have been filed.
    nodes: usize,
}

impl<'a, T: Copy, P: Fn(&Node<T>) -> u32 + Copy, const F_MAY_FALL: bool> Buckets<'a, T, P, F_MAY_FALL> {
    /// The node with the least `priority` leaves first. `start` must be the first to be pushed.
    #[inline(always)]
    pub fn new(tree: &'a mut Tree<T>, priority: P, start: &Node<T>) -> Self {
        tree.make_room();
        Buckets { tree, priority, f: priority(start), top: NONE, others: Filed::default() }
    }

    #[inline(always)]
    fn file_all(&mut self) {
        // Moved out and back: lending any part of `self` to a call would keep all of it in memory.
        self.others = std::mem::take(&mut self.others).with(self.tree, self.priority, self.f, self.top);
    }
}

impl<T: Moved, P: Fn(&Node<T>) -> u32 + Copy, const F_MAY_FALL: bool> Frontier<T>
    for Buckets<'_, T, P, F_MAY_FALL>
{
    #[inline(always)]
    fn push(&mut self, node: Node<T>, parent: NodeId) {
        let f = (self.priority)(&node);
        if F_MAY_FALL && f < self.f {
            rarely();
            self.file_all();
            (self.f, self.top) = (f, NONE);
        }
        let id = self.tree.add_in_room(node, parent, self.top);
        self.top = select_unpredictable(f == self.f, id, self.top);
    }

    #[inline(always)]
    fn pop(&mut self) -> Result<Option<(NodeId, Node<T>)>> {
        if self.top == NONE {
            rarely();
            self.file_all();
            let mut buckets = (self.f..).zip(self.others.tops[self.f as usize..].iter().copied());
            let Some(lowest) = buckets.find(|&(_, top)| top != NONE) else { return Ok(None) };
            (self.f, self.top) = lowest;
        }
        self.tree.make_room();
        let Entry { node, next, .. } = self.tree.get(self.top);
        Ok(Some((std::mem::replace(&mut self.top, next), node)))
    }

    #[inline(always)]
    fn history(&mut self) -> &mut impl History<T::Step> {
        self.tree
    }
}

impl Filed {
    /// Takes back bucket `f`, and files the nodes of other buckets that were made while it was in use.
    #[inline(never)]
    fn with<T>(
        mut self,
        tree: &mut Tree<T>,
        priority: impl Fn(&Node<T>) -> u32,
        f: u32,
        top: NodeId,
    ) -> Filed {
        for (id, entry) in (self.nodes..).zip(&mut tree.entries[self.nodes..]) {
            let bucket = priority(&entry.node);
            let next = std::mem::replace(self.top(bucket), id as NodeId);
            entry.next = select_unpredictable(bucket == f, entry.next, next);
        }
        self.nodes = tree.entries.len();
        *self.top(f) = top;
        self
    }

    #[inline(always)]
    fn top(&mut self, f: u32) -> &mut NodeId {
        let f = f as usize;
        if f >= self.tops.len() {
            rarely();
            self.tops.resize((2 * f + 1).max(FIRST_BUCKETS), NONE);
        }
        &mut self.tops[f]
    }
}
