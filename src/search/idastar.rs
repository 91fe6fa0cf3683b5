//! Iterative-deepening A*: depth-first searches with a rising bound on f.
//!
//! The depth-first search keeps a stack of its own, so that depth has no limit and so that the
//! [`scheduler`](super::scheduler) can share its subtrees out.

use std::ops::ControlFlow;

use super::{Counters, Node, Observer, Waiting, Weight};
use crate::{
    Result,
    heuristic::Estimate,
    state::{Arrival, Grid, State},
};

/// A node whose state is a board and the heuristic's memo for it.
pub(crate) type Estimated<S, H> = Node<(S, <H as Estimate<S>>::Memo)>;

/// An observer of depth-first searches.
pub(crate) trait DepthObserver<T>: for<'a> Observer<T, Subtree<'a, T>> {}

impl<T, O: for<'a> Observer<T, Subtree<'a, T>>> DepthObserver<T> for O {}

/// Raises the bound until `search_within` breaks. Until then it gives the least f that it cut off.
pub(crate) fn deepen(
    first_bound: u32,
    mut search_within: impl FnMut(u32) -> Result<ControlFlow<(), u32>>,
) -> Result<()> {
    let mut bound = first_bound;
    while let ControlFlow::Continue(least_cut_off) = search_within(bound)? {
        bound = least_cut_off;
    }
    Ok(())
}

/// One iteration, or a part of one.
///
/// If `DELAYED`, a child's estimate is only asked for when it is generated, and is read when its
/// turn comes. By then a lookup that missed the processor's caches has been answered.
pub(super) struct Iteration<'a, S, H, const DELAYED: bool> {
    pub grid: &'a Grid,
    pub heuristic: &'a H,
    pub goal: S,
    pub bound: Bound,
    pub counters: Counters,
}

/// What became of a node.
pub(super) enum Visit<'a> {
    CutOff,
    /// With the moves into each board from the start to the goal.
    Goal(&'a [Arrival]),
    Expanded,
}

impl<S: State, H: Estimate<S>, const DELAYED: bool> Iteration<'_, S, H, DELAYED> {
    /// One step of the depth-first search of a subtree, which must have a node waiting.
    #[inline(always)]
    pub fn visit<'s>(
        &mut self,
        subtree: &'s mut Subtree<(S, H::Memo)>,
        observer: &mut impl DepthObserver<(S, H::Memo)>,
    ) -> Result<Visit<'s>> {
        let mut node = subtree.pop();
        if DELAYED && !self.finish_and_test(&mut node) {
            return Ok(Visit::CutOff);
        }
        subtree.path[node.cost as usize] = node.arrival;
        if node.state.0 == self.goal {
            return Ok(Visit::Goal(&subtree.path[1..=node.cost as usize]));
        }
        self.counters.expanded += 1;
        let mut waiting = subtree.waiting;
        for arrival in self.grid.exits(node.arrival) {
            // Every child is written, and kept only if within the bound: no branch to guess.
            let child = &mut subtree.stack[waiting];
            let kept = self.generate_and_test(&node, arrival, child);
            waiting += usize::from(kept);
            self.counters.generated += 1;
            observer.generated(child, kept);
        }
        subtree.waiting = waiting;
        self.counters.peak_frontier = self.counters.peak_frontier.max(waiting as u64);
        observer.expanded(&node, subtree).map(|()| Visit::Expanded)
    }

    /// Makes a child, and says whether it may be within the bound.
    #[inline(always)]
    fn generate_and_test(
        &mut self,
        parent: &Estimated<S, H>,
        arrival: Arrival,
        child: &mut Estimated<S, H>,
    ) -> bool {
        let (before, memo) = &parent.state;
        let (after, slide) = before.slide(arrival.blank(), parent.arrival.blank());
        *child = Node { state: (after, *memo), cost: parent.cost + 1, arrival };
        if DELAYED {
            self.heuristic.begin_step(&mut child.state.1, slide);
            return true;
        }
        child.state.1 = self.heuristic.step(memo, before, &after, slide);
        self.bound.admits(child.cost, self.heuristic.value(&child.state.1))
    }

    #[inline(always)]
    fn finish_and_test(&mut self, node: &mut Estimated<S, H>) -> bool {
        self.heuristic.finish_step(&mut node.state.1);
        self.bound.admits(node.cost, self.heuristic.value(&node.state.1))
    }
}

/// The greatest f that an iteration allows, and the least that it has cut off.
#[derive(Clone, Copy)]
pub(super) struct Bound {
    pub f: u32,
    weight: Weight,
    /// Kept less one, so that an f within the bound wraps round and is never the least.
    least_excess: u32,
}

impl Bound {
    pub fn new(f: u32, weight: Weight) -> Bound {
        Bound { f, weight, least_excess: u32::MAX }
    }

    #[inline(always)]
    fn admits(&mut self, cost: u32, estimate: u32) -> bool {
        let f = cost + self.weight.times(estimate);
        self.least_excess = self.least_excess.min(f.wrapping_sub(self.f + 1));
        f <= self.f
    }

    /// Takes in what another part of the iteration cut off.
    pub fn merge(&mut self, other: Bound) {
        self.least_excess = self.least_excess.min(other.least_excess);
    }

    pub fn least_cut_off(self) -> u32 {
        (self.f + 1).saturating_add(self.least_excess)
    }
}

/// Where a depth-first search begins: a node, and the moves into its ancestors.
#[derive(Clone, Copy)]
pub(super) struct Top<'a, T> {
    pub node: Node<T>,
    pub ancestors: &'a [Arrival],
}

/// The memory of some depth-first searches under one top.
pub(super) struct Stacks<T> {
    nodes: Vec<Node<T>>,
    paths: Vec<Arrival>,
    count: usize,
}

impl<T: Copy> Stacks<T> {
    pub fn new(top: Top<T>, bound: Bound, count: usize) -> Stacks<T> {
        let mut paths = vec![top.node.arrival; count * (bound.f as usize + 1)];
        paths[..top.ancestors.len()].copy_from_slice(top.ancestors);
        // Each level leaves at most two siblings waiting, and the root three.
        Stacks { nodes: vec![top.node; count * (2 * (bound.f - top.node.cost) as usize + 8)], paths, count }
    }

    /// The first has the top waiting, and the others nothing.
    #[inline(always)]
    pub fn subtrees(&mut self) -> impl Iterator<Item = Subtree<'_, T>> {
        let (stack_len, path_len) = (self.nodes.len() / self.count, self.paths.len() / self.count);
        let rooms = self.nodes.chunks_mut(stack_len).zip(self.paths.chunks_mut(path_len)).enumerate();
        rooms.map(|(number, (stack, path))| Subtree { stack, waiting: usize::from(number == 0), path })
    }
}

/// The part of the search tree that one depth-first search has still to visit.
pub(crate) struct Subtree<'a, T> {
    /// Only the first `waiting` are in use.
    stack: &'a mut [Node<T>],
    pub(super) waiting: usize,
    /// By cost: the move into each ancestor of the waiting nodes.
    path: &'a mut [Arrival],
}

impl<T: Copy> Subtree<'_, T> {
    /// The node that is next in turn.
    pub(super) fn next(&self) -> Option<Top<'_, T>> {
        self.stack[..self.waiting]
            .last()
            .map(|&node| Top { node, ancestors: &self.path[..node.cost as usize] })
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Node<T> {
        self.waiting -= 1;
        self.stack[self.waiting]
    }

    /// Gives its shallowest node to a search that has none left.
    #[inline(always)]
    pub(super) fn share_with(&mut self, idle: &mut Subtree<T>) {
        idle.path.copy_from_slice(self.path);
        (idle.stack[0], idle.waiting) = (self.stack[0], 1);
        self.stack.copy_within(1..self.waiting, 0);
        self.waiting -= 1;
    }
}

impl<T: Copy> Waiting<T> for Subtree<'_, T> {
    fn peek(&mut self, count: usize) -> (usize, Vec<Node<T>>) {
        (self.waiting, self.stack[..self.waiting].iter().rev().take(count).copied().collect())
    }
}
