//! The frontier of A* with exact distances and steps that each cost 1, which needs to keep only one node.
//!
//! Every expansion has a successor with the start's f, and none can have less. The newest such node
//! is always the next to leave, and the goal comes before the turn of any other.

use std::hint::select_unpredictable;

use super::Frontier;
use crate::{
    Move, Result,
    search::{
        Moved, Node,
        tree::{History, NodeId},
    },
};

pub(crate) struct Descent<T, P> {
    priority: P,
    f: u32,
    best: Node<T>,
    pushed: usize,
    /// By cost: the move into each node that has left. No table has a distance above 255.
    moves: [Move; 256],
}

impl<T: Copy, P: Fn(&Node<T>) -> u32> Descent<T, P> {
    /// `start` must be the first to be pushed.
    #[inline(always)]
    pub fn new(priority: P, start: &Node<T>) -> Self {
        Descent { f: priority(start), priority, best: *start, pushed: 0, moves: [Move::Up; 256] }
    }
}

impl<T: Moved<Step = Move>, P: Fn(&Node<T>) -> u32> Frontier<T> for Descent<T, P> {
    #[inline(always)]
    fn push(&mut self, node: Node<T>, _parent: NodeId) {
        // The first successor needs no lookup: unless a later one is best, it must be.
        if node.cost != self.best.cost {
            self.best = node;
        } else {
            let is_best = (self.priority)(&node) == self.f;
            self.best.state = select_unpredictable(is_best, node.state, self.best.state);
        }
        self.pushed += 1;
    }

    /// A node is known by its cost.
    #[inline(always)]
    fn pop(&mut self) -> Result<Option<(NodeId, Node<T>)>> {
        self.moves[self.best.cost as usize % 256] = self.best.state.last_move();
        Ok(Some((self.best.cost, self.best)))
    }

    #[inline(always)]
    fn history(&mut self) -> &mut impl History<Move> {
        self
    }
}

impl<T, P> History<Move> for Descent<T, P> {
    #[inline(always)]
    fn len(&self) -> usize {
        self.pushed
    }

    #[inline(always)]
    fn moves_to(&self, id: NodeId) -> Vec<Move> {
        self.moves[1..=id as usize % 256].to_vec()
    }

    fn reserve(&mut self, _more: usize) -> bool {
        true
    }
}
