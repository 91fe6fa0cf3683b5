//! Cuts a large iteration into the subtrees at one depth, and shares those among threads.
//!
//! Results are taken in the subtrees' order, and work past the first solution is not counted.
//! So the answer is the one that a single thread gives.

use std::{
    ops::ControlFlow,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use super::{Deepening, Found, Outcome};
use crate::{
    Error, Result,
    heuristic::Estimate,
    parallel,
    search::{
        Counters, Silent,
        idastar::{Bound, Estimated, Subtree},
    },
    state::{Arrival, Grid, State},
};

/// How many subtrees to cut an iteration into, if the last one was large enough for threads to pay.
pub(super) fn task_count(last_size: u64) -> Option<usize> {
    (last_size >= 50_000).then(|| (last_size / 2000).clamp(64, 50_000) as usize)
}

struct Task<S: State, H: Estimate<S>> {
    top: Estimated<S, H>,
    ancestors: Vec<Arrival>,
    /// The work above the subtrees that comes before this one.
    above: Counters,
    /// How many nodes would be waiting under it on a single stack.
    waiting: u64,
}

pub(super) fn search<S: State, H: Estimate<S>>(
    deepening: &Deepening<S, H>,
    grid: &Grid,
    bound: Bound,
    before: Counters,
    task_count: usize,
    found: Found,
) -> Result<Outcome> {
    let mut cuts = (4..).step_by(2).map(|depth| (depth, cut(deepening, grid, bound, before, depth)));
    let enough = cuts.find(|(depth, (tasks, _))| tasks.len() >= task_count || 2 * depth >= bound.f);
    let (_, (tasks, mut whole)) = enough.expect("the depths have no end");

    // Tasks from this number on are not needed.
    let needed = AtomicUsize::new(tasks.len());
    let work = |(number, task): (usize, Task<S, H>)| {
        let check = &mut |_| match number < needed.load(Relaxed) {
            true => deepening.limits.check(bound.f),
            false => Err(Error::Cancelled),
        };
        check(0)?;
        let mut solutions = Vec::new();
        let keep = &mut |moves, counters| {
            solutions.push((moves, counters));
            if deepening.wants_all {
                return ControlFlow::Continue(());
            }
            needed.fetch_min(number + 1, Relaxed);
            ControlFlow::Break(())
        };
        let subtree = Subtree::new(task.top, &task.ancestors, bound);
        let outcome = deepening.search(grid, subtree, bound, Counters::START, check, keep)?;
        Ok((task, outcome, solutions))
    };

    let mut below = Counters::START;
    let mut take = |result: Result<(Task<S, H>, Outcome, Vec<_>)>| {
        let (task, outcome, solutions) = result?;
        let on_one_stack =
            |own: Counters| Counters { peak_frontier: own.peak_frontier + task.waiting, ..own };
        whole.bound.merge(outcome.bound);
        whole.solved |= outcome.solved;
        let flow = solutions
            .into_iter()
            .try_for_each(|(moves, own)| found(moves, task.above.and(below).and(on_one_stack(own))));
        below = below.and(on_one_stack(outcome.counters));
        if flow.is_continue() {
            deepening.limits.check_and_report(bound.f, task.above.expanded + below.expanded)?;
        }
        Ok(flow.is_continue())
    };
    let share = Share::new();
    let threads = share.of(deepening.control.threads());
    let stopped =
        parallel::in_order(threads, tasks.into_iter().enumerate(), work, |result| match take(result) {
            Ok(true) => ControlFlow::Continue(()),
            ended => {
                needed.store(0, Relaxed);
                ControlFlow::Break(ended)
            }
        });
    stopped.break_value().transpose().map(|_| Outcome { counters: whole.counters.and(below), ..whole })
}

/// Searches down to `depth`, and leaves what lies under each node there as a task.
fn cut<S: State, H: Estimate<S>>(
    deepening: &Deepening<S, H>,
    grid: &Grid,
    bound: Bound,
    before: Counters,
    depth: u32,
) -> (Vec<Task<S, H>>, Outcome) {
    let (mut iteration, mut subtree) =
        (deepening.iteration::<false>(grid, bound, before), deepening.root(bound));
    let mut tasks = Vec::new();
    while let Some((node, ancestors)) = subtree.next() {
        if node.cost == depth || node.state.0 == deepening.goal {
            let (ancestors, above, top) = (ancestors.to_vec(), iteration.counters, subtree.pop());
            tasks.push(Task { top, ancestors, above, waiting: subtree.waiting as u64 });
        } else {
            // Only an observer can make a visit fail.
            let _ = iteration.visit(&mut subtree, &mut Silent);
        }
    }
    (tasks, Outcome { bound: iteration.bound, counters: iteration.counters, solved: false })
}

/// A claim on the cores. Boards that are searched at the same time divide them.
struct Share;

static SHARES: AtomicUsize = AtomicUsize::new(0);

impl Share {
    fn new() -> Share {
        SHARES.fetch_add(1, Relaxed);
        Share
    }

    fn of(&self, threads: usize) -> usize {
        (threads / SHARES.load(Relaxed)).max(1)
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        SHARES.fetch_sub(1, Relaxed);
    }
}
