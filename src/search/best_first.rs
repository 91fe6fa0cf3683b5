//! Best-first search. The frontier decides which node is best, and so which algorithm this is: with the least
//! g + h first, it is A*.

use super::{
    Counters, Guided, Limits, Node, Observer, Outcome, Path, StepOf,
    closed::Closed,
    frontier::Frontier,
    tree::{Entry, History, MOST_CHILDREN, NONE},
};
use crate::{Limit, Result, cpu::rarely};

/// A way from the start to the goal, or `None` if there is none.
#[inline(always)]
pub(crate) fn search<P: Guided, F: Frontier<P::State>>(
    problem: &P,
    mut frontier: F,
    mut closed: impl Closed<P>,
    limits: &Limits,
    observer: &mut impl Observer<P::State, F>,
) -> Outcome<P> {
    let (start, max_nodes) = (Node::root(problem.start()), max_nodes::<P>(limits));
    let (mut counters, mut taken) = (Counters::START, 0);
    closed.may_queue(problem, &start);
    frontier.push(start, NONE);

    while let Some((id, node)) = frontier.pop()? {
        taken += 1;
        observer.taken(&mut frontier);
        if problem.is_goal(&node.state) {
            problem.intact()?;
            return Ok(Some((Path { moves: frontier.history().moves_to(id), cost: node.cost }, counters)));
        }
        if !closed.may_expand(problem, &node) {
            continue;
        }
        counters.expanded += 1;
        if limits.are_due(counters.expanded) || frontier.history().len() > max_nodes {
            rarely();
            let f = node.cost.saturating_add(problem.estimate(&node.state));
            problem.intact()?;
            check_limits(limits, f, counters.expanded, frontier.history(), &mut closed)?;
        }

        for (state, step_cost) in problem.successors(&node.state) {
            // Only a search that does not go by cost gets deep enough to wrap round.
            let child = Node { state, cost: node.cost.wrapping_add(step_cost) };
            let queued = closed.may_queue(problem, &child);
            frontier.push_if(queued, child, id);
            counters.generated += 1;
            observer.generated(&child, queued);
        }
        counters.peak_frontier = counters.peak_frontier.max(frontier.history().len() as u64 - taken);
        observer.expanded(&node, &mut frontier)?;
    }
    problem.intact().map(|()| None)
}

/// The caller's limit, or else as many nodes as fit in 2 GB.
#[inline]
pub(super) fn max_nodes<P: Guided>(limits: &Limits) -> usize {
    // A growing hash map briefly holds over three slots for each entry.
    let node_bytes = size_of::<Entry<P::State>>() + 3 * size_of::<(P::Key, u32)>();
    limits.max_nodes.unwrap_or(1_800_000_000 / node_bytes).min(NONE as usize - MOST_CHILDREN)
}

/// Also reserves room up to the next check, so that a lack of memory is a limit and not a crash.
#[inline(always)]
fn check_limits<P: Guided>(
    limits: &Limits,
    f: u32,
    expanded: u64,
    history: &mut impl History<StepOf<P>>,
    closed: &mut impl Closed<P>,
) -> Result<()> {
    let more = 4 * Limits::INTERVAL as usize;
    limits.check_and_report(f, expanded)?;
    let has_room = history.len() <= max_nodes::<P>(limits) && history.reserve(more) && closed.reserve(more);
    if has_room { Ok(()) } else { Err(limits.reached(Limit::Nodes, f)) }
}
