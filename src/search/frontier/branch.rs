//! The stack of IDA*, which forgets each node that leaves but for the moves down to the latest.
//!
//! It is a stack of our own, and not the program's, so that depth has no limit and subtrees can be shared out.

use crate::search::{Moved, Node, Waiting};

/// Enough for most searches. It doubles as it must.
const FIRST_ROOM: usize = 64;

pub(crate) struct Branch<T: Moved> {
    /// Each node with its depth. Only the first `waiting` are in use.
    stack: Box<[(Node<T>, u32)]>,
    waiting: usize,
    /// That of the node that left last.
    depth: u32,
    /// By depth: the move into that node, and into each of its ancestors.
    moves: Box<[T::Step]>,
}

impl<T: Moved> Branch<T> {
    #[inline]
    pub fn new(top: Node<T>) -> Branch<T> {
        let (stack, moves) =
            (vec![(top, 0); FIRST_ROOM].into(), vec![top.state.last_move(); FIRST_ROOM].into());
        Branch { stack, waiting: 1, depth: 0, moves }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.waiting
    }

    /// The node that is next in turn, and its depth.
    pub fn next(&self) -> Option<(Node<T>, u32)> {
        self.stack[..self.waiting].last().copied()
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Node<T>> {
        let (node, depth) = *self.stack.get(self.waiting.wrapping_sub(1))?;
        (self.waiting, self.depth) = (self.waiting - 1, depth);
        put(&mut self.moves, depth as usize, node.state.last_move());
        Some(node)
    }

    /// Takes a child of the node that left last. Every one is written, so there is no branch to guess.
    #[inline(always)]
    pub fn push_if(&mut self, wanted: bool, child: Node<T>) {
        put(&mut self.stack, self.waiting, (child, self.depth + 1));
        self.waiting += usize::from(wanted);
    }

    /// From the top to the node that left last.
    #[inline]
    pub fn moves(&self) -> Vec<T::Step> {
        self.moves[1..=self.depth as usize].to_vec()
    }
}

/// The list is moved out and back: lending it to a call would keep all of its owner out of registers.
#[inline(always)]
fn put<T: Copy>(list: &mut Box<[T]>, place: usize, item: T) {
    #[cold]
    #[inline(never)]
    #[expect(clippy::boxed_local, reason = "a borrow would keep the list out of registers")]
    fn doubled<T: Copy>(list: Box<[T]>) -> Box<[T]> {
        list.repeat(2).into()
    }
    loop {
        match list.get_mut(place) {
            Some(slot) => return *slot = item,
            None => *list = doubled(std::mem::take(list)),
        }
    }
}

impl<T: Moved> Waiting<T> for Branch<T> {
    fn peek(&mut self, count: usize) -> (usize, Vec<Node<T>>) {
        (self.waiting, self.stack[..self.waiting].iter().rev().take(count).map(|&(node, _)| node).collect())
    }
}
