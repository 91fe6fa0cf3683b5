//! Depth-first branch and bound: a depth-first search that cuts off every node whose f is above a bound. Each
//! solution lowers the bound to just under its own cost, so the last one is the cheapest.
//!
//! With no bound at all it would follow a cycle for ever. So it starts with one, and raises that until some
//! solution is within it.

use super::{Counters, Guided, Limits, Node, Observer, Outcome, Path, frontier::Branch};

/// How the first bound of each round is chosen.
#[derive(Clone, Copy)]
pub(crate) enum Rise {
    /// Twice the start's f, and then twice the least f that was cut off.
    Doubling,
    /// By steps that make each round a few times as large as the last. This is IDA* for costs that differ, where
    /// rising only to the next f would take hundreds of rounds.
    Measured { first_step: u32 },
}

pub(crate) fn search<P: Guided>(
    problem: &P,
    rise: Rise,
    limits: &Limits,
    observer: &mut impl Observer<P::State, Branch<P::State>>,
) -> Outcome<P> {
    let start = Node::root(problem.start());
    // No solution costs less than `least`.
    let (mut least, mut counters) = (problem.estimate(&start.state), Counters::START);
    let (mut step, mut last_size) = (0, 0);
    loop {
        let mut bound = least.saturating_add(if let Rise::Doubling = rise { least } else { step });
        let (mut branch, mut best, mut least_cut_off) = (Branch::new(start), None, u32::MAX);
        let before = counters.expanded;
        while let Some(node) = branch.pop() {
            observer.taken(&mut branch);
            if node.cost + problem.estimate(&node.state) > bound {
                continue;
            } else if problem.is_goal(&node.state) {
                best = Some(Path { moves: branch.moves(), cost: node.cost });
                if node.cost <= least {
                    break;
                }
                bound = node.cost - 1;
                continue;
            }
            counters.expanded += 1;
            if limits.are_due(counters.expanded) {
                problem.intact()?;
                limits.check_and_report(least, counters.expanded)?;
            }
            for (state, step_cost) in problem.successors(&node.state) {
                let child = Node { state, cost: node.cost + step_cost };
                let f = child.cost + problem.estimate(&state);
                least_cut_off = least_cut_off.min(if f > bound { f } else { u32::MAX });
                branch.push_if(f <= bound, child);
                counters.generated += 1;
                observer.generated(&child, f <= bound);
            }
            counters.peak_frontier = counters.peak_frontier.max(branch.len() as u64);
            observer.bounded(Some(bound));
            observer.expanded(&node, &mut branch)?;
        }
        if best.is_some() || least_cut_off == u32::MAX {
            return problem.intact().map(|()| best.map(|path| (path, counters)));
        }
        let size = counters.expanded - before;
        if let Rise::Measured { first_step } = rise {
            step = match size / last_size.max(1) {
                ..3 => step + first_step,
                3..6 => step,
                _ => step / 2,
            };
        }
        (least, last_size) = (least_cut_off, size);
    }
}
