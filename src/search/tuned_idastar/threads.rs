//! Cuts a large iteration into the subtrees at one depth, and shares those among threads.
//!
//! Results are taken in the subtrees' order, and work past the first solution is not counted.
//! So the answer is the one that a single thread gives.

use std::{
    ops::ControlFlow,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use crate::{
    Error, Move, Result, parallel,
    search::{
        Counters, Guided, Limits, Moved, Node, Path, Silent,
        frontier::Branch,
        idastar::{Check, Found, Iteration, visit},
    },
};

/// Searches all that lies under a node.
pub(super) type Below<'a, T> = &'a (dyn Fn(Node<T>, Iteration, Check, Found) -> Result<Iteration> + Sync);

/// How many subtrees to cut an iteration into, if the last one was large enough for threads to pay.
pub(super) fn task_count(last_size: u64) -> Option<usize> {
    (last_size >= 50_000).then(|| (last_size / 2000).clamp(64, 50_000) as usize)
}

/// An iteration, searched down to one depth.
struct Cut<T> {
    /// The node at the top of each subtree.
    tops: Vec<Node<T>>,
    tasks: Vec<Task>,
    above: Iteration,
}

/// Where a subtree stands in the search that one thread would make.
struct Task {
    /// From the start to its top.
    moves: Vec<Move>,
    /// The work above the subtrees that comes before this one.
    above: Counters,
    /// How many nodes would be waiting under it on the stack.
    waiting: u64,
}

fn cut<P: Guided<State: Moved<Step = Move>>>(
    problem: &P,
    mut above: Iteration,
    at_depth: u32,
) -> Cut<P::State> {
    let (mut branch, mut tops, mut tasks) =
        (Branch::new(Node::root(problem.start())), Vec::new(), Vec::new());
    while let Some((node, depth)) = branch.next() {
        if depth == at_depth || problem.is_goal(&node.state) {
            tops.extend(branch.pop());
            tasks.push(Task { moves: branch.moves(), above: above.counters, waiting: branch.len() as u64 });
        } else {
            // Only an observer can make a visit fail.
            let _ = visit(problem, &mut branch, &mut above, &mut Silent);
        }
    }
    Cut { tops, tasks, above }
}

pub(super) struct Team<'a> {
    pub threads: usize,
    pub limits: &'a Limits<'a>,
    pub wants_all: bool,
}

/// Searches the subtree with this number.
type SearchTask<'a> = &'a (dyn Fn(usize, Check, Found) -> Result<Iteration> + Sync);
type Solutions = Vec<(Path, Counters)>;

impl Team<'_> {
    pub fn search<P: Guided<State: Sync + Moved<Step = Move>>>(
        &self,
        problem: &P,
        iteration: Iteration,
        task_count: usize,
        below: Below<P::State>,
        found: Found,
    ) -> Result<Iteration> {
        let mut cuts = (4..).step_by(2).map(|depth| (depth, cut(problem, iteration, depth)));
        let enough =
            cuts.find(|(depth, cut)| cut.tasks.len() >= task_count || 2 * depth >= iteration.bound.f);
        let (_, Cut { tops, tasks, above }) = enough.expect("the depths have no end");
        let fresh = Iteration { counters: Counters::START, ..iteration };
        self.run(&tasks, above, &|number, check, found| below(tops[number], fresh, check, found), found)
    }

    /// This part knows nothing of states, and so is compiled only once.
    fn run(
        &self,
        tasks: &[Task],
        mut whole: Iteration,
        search: SearchTask,
        found: Found,
    ) -> Result<Iteration> {
        let (needed, f, mut below) = (AtomicUsize::new(tasks.len()), whole.bound.f, Counters::START);
        let mut take = |(number, part, solutions): (usize, Iteration, Solutions)| {
            let task = &tasks[number];
            let on_one_stack =
                |own: Counters| Counters { peak_frontier: own.peak_frontier + task.waiting, ..own };
            whole.bound.merge(part.bound);
            whole.is_last |= part.is_last;
            let before = task.above.and(below);
            let flow = solutions.into_iter().try_for_each(|(rest, own)| {
                let path = Path { moves: [&task.moves[..], &rest.moves].concat(), ..rest };
                found(path, before.and(on_one_stack(own)))
            });
            below = below.and(on_one_stack(part.counters));
            if flow.is_continue() {
                self.limits.check_and_report(f, task.above.expanded + below.expanded)?;
            }
            Ok(flow.is_continue())
        };
        let (share, work) = (Share::new(), |number| self.work(number, search, f, &needed));
        let stopped = parallel::in_order(share.of(self.threads), 0..tasks.len(), work, |result| match result
            .and_then(&mut take)
        {
            Ok(true) => ControlFlow::Continue(()),
            ended => {
                needed.store(0, Relaxed);
                ControlFlow::Break(ended)
            }
        });
        stopped.break_value().transpose().map(|_| Iteration { counters: whole.counters.and(below), ..whole })
    }

    /// Searches one subtree, unless only those before number `needed` can still matter.
    fn work(
        &self,
        number: usize,
        search: SearchTask,
        f: u32,
        needed: &AtomicUsize,
    ) -> Result<(usize, Iteration, Solutions)> {
        let check =
            &mut |_| if number < needed.load(Relaxed) { self.limits.check(f) } else { Err(Error::Cancelled) };
        check(0)?;
        let mut solutions = Vec::new();
        let part = search(number, check, &mut |path, counters| {
            let is_past_bound = path.cost > f;
            solutions.push((path, counters));
            if self.wants_all || is_past_bound {
                return ControlFlow::Continue(());
            }
            needed.fetch_min(number + 1, Relaxed);
            ControlFlow::Break(())
        })?;
        Ok((number, part, solutions))
    }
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
