//! Iterative-deepening A*: depth-first searches with a rising bound on f = g + h.
//!
//! [`search`] is the whole algorithm. [`tuned_idastar`](super::tuned_idastar) puts the same three parts together
//! to go faster: [`deepen`] raises the bound, [`depth_first`] is one iteration, and [`visit`] is one step of that.

use std::ops::ControlFlow;

use super::{Counters, Guided, Limits, Node, Observer, Path, StepOf, Weight, frontier::Branch};
use crate::{Move, Result};

/// Hears a solution and the counts so far, and breaks if it wants no more.
pub(crate) type Found<'a, M = Move> = &'a mut dyn FnMut(Path<M>, Counters) -> ControlFlow<()>;

/// Hears the count of expansions now and then, and fails if the search should end.
pub(super) type Check<'a> = &'a mut dyn FnMut(u64) -> Result<()>;

/// Gives `found` each solution within the first bound that has any.
pub(crate) fn search<P: Guided>(
    problem: &P,
    weight: Weight,
    limits: &Limits,
    observer: &mut impl Observer<P::State, Branch<P::State>>,
    found: Found<StepOf<P>>,
) -> Result<()> {
    deepen(problem, weight, |iteration| {
        observer.bounded(Some(iteration.bound.f));
        let mut branch = Branch::new(Node::root(problem.start()));
        let step = |iteration: &mut Iteration| visit(problem, &mut branch, iteration, observer);
        let check = &mut |expanded| limits.check_and_report(iteration.bound.f, expanded);
        depth_first(problem, iteration, step, limits, check, found)
    })
}

/// The first bound is the start's f, and each later one the least f that the iteration before cut off.
pub(super) fn deepen<P: Guided>(
    problem: &P,
    weight: Weight,
    mut iterate: impl FnMut(Iteration) -> Result<Iteration>,
) -> Result<()> {
    let (mut f, mut counters) = (weight.times(problem.estimate(&problem.start())), Counters::START);
    loop {
        problem.intact()?;
        let done = iterate(Iteration { bound: Bound::new(f, weight), counters, is_last: false })?;
        match done.bound.least_cut_off() {
            Some(next) if !done.is_last => (f, counters) = (next, done.counters),
            _ => return problem.intact(),
        }
    }
}

/// Takes steps until no node within the bound is left, or `found` wants no more.
#[inline(always)]
pub(super) fn depth_first<P: Guided>(
    problem: &P,
    iteration: Iteration,
    mut step: impl FnMut(&mut Iteration) -> Result<Visit<StepOf<P>>>,
    limits: &Limits,
    check: Check,
    found: Found<StepOf<P>>,
) -> Result<Iteration> {
    // A copy of its own lets the compiler keep the fields in registers.
    let mut iteration = Iteration { ..iteration };
    loop {
        let before = iteration.counters.expanded;
        match step(&mut iteration)? {
            Visit::Expanded if limits.came_due(before, iteration.counters.expanded) => {
                problem.intact()?;
                check(iteration.counters.expanded)?;
            }
            Visit::Expanded => {}
            Visit::Goal(path) => {
                problem.intact()?;
                iteration.is_last |= path.cost <= iteration.bound.f;
                if found(path, iteration.counters).is_break() {
                    return Ok(iteration);
                }
            }
            Visit::NoneLeft => return Ok(iteration),
        }
    }
}

/// Takes the newest node and, unless it is the goal, puts its children that are within the bound in its place.
#[inline(always)]
pub(super) fn visit<P: Guided>(
    problem: &P,
    branch: &mut Branch<P::State>,
    Iteration { bound, counters, .. }: &mut Iteration,
    observer: &mut impl Observer<P::State, Branch<P::State>>,
) -> Result<Visit<StepOf<P>>> {
    let Some(node) = branch.pop() else { return Ok(Visit::NoneLeft) };
    observer.taken(branch);
    if problem.is_goal(&node.state) {
        return Ok(Visit::Goal(Path { moves: branch.moves(), cost: node.cost }));
    }
    counters.expanded += 1;
    for (state, step_cost) in problem.successors(&node.state) {
        let child = Node { state, cost: node.cost + step_cost };
        let is_within = bound.admits(child.cost, problem.estimate(&state));
        branch.push_if(is_within, child);
        counters.generated += 1;
        observer.generated(&child, is_within);
    }
    counters.peak_frontier = counters.peak_frontier.max(branch.len() as u64);
    observer.expanded(&node, branch).map(|()| Visit::Expanded)
}

/// What one step came to.
pub(super) enum Visit<M = Move> {
    Expanded,
    Goal(Path<M>),
    NoneLeft,
}

/// One iteration, or a part of one, as far as it has come.
#[derive(Clone, Copy)]
pub(super) struct Iteration {
    pub bound: Bound,
    pub counters: Counters,
    /// Whether the search ends with it, as it does once there is a solution within the bound.
    pub is_last: bool,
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

    #[inline]
    pub fn admits(&mut self, cost: u32, estimate: u32) -> bool {
        let f = cost + self.weight.times(estimate);
        self.least_excess = self.least_excess.min(f.wrapping_sub(self.f + 1));
        f <= self.f
    }

    /// Takes in what another part of the iteration cut off.
    pub fn merge(&mut self, other: Bound) {
        self.least_excess = self.least_excess.min(other.least_excess);
    }

    pub fn least_cut_off(self) -> Option<u32> {
        (self.f + 1).checked_add(self.least_excess)
    }
}
