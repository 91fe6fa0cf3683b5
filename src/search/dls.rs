//! Depth-limited search, which is one iteration of iterative deepening.

use std::ops::ControlFlow;

use super::{
    Counters, Guided, Limits, Node, Observer, Outcome, Weight,
    frontier::Branch,
    idastar::{Bound, Iteration, depth_first, visit},
};
use crate::Limit;

/// The first solution whose f is within the bound. The problem must count steps, so that f is depth.
pub(crate) fn search<P: Guided>(
    problem: &P,
    depth_limit: u32,
    limits: &Limits,
    observer: &mut impl Observer<P::State, Branch<P::State>>,
) -> Outcome<P> {
    let (start, mut first) = (Node::root(problem.start()), None);
    if problem.estimate(&start.state) <= depth_limit {
        let mut branch = Branch::new(start);
        let iteration = Iteration {
            bound: Bound::new(depth_limit, Weight::ONE),
            counters: Counters::START,
            is_last: false,
        };
        observer.bounded(Some(depth_limit));
        let step = |iteration: &mut Iteration| visit(problem, &mut branch, iteration, observer);
        let check = &mut |expanded| limits.check_and_report(0, expanded);
        depth_first(problem, iteration, step, limits, check, &mut |path, counters| {
            first = Some((path, counters));
            ControlFlow::Break(())
        })?;
    }
    first.map(Some).ok_or_else(|| limits.reached(Limit::Depth, depth_limit + 1))
}
