//! Best-first search. The frontier decides which node is best, and so which algorithm this is.

use super::{
    Counters, Limits, Node, Observer, Space, Tree,
    closed::Closed,
    frontier::Frontier,
    tree::{Entry, NONE},
};
use crate::{Limit, Move, Result, state::Grid};

/// The moves from the start, which must be solvable, to the goal.
#[inline(always)]
pub(crate) fn search<P: Space, F: Frontier<P::State>>(
    (space, grid): (&P, &Grid),
    start: Node<P::State>,
    mut frontier: F,
    mut closed: impl Closed<P>,
    limits: &Limits,
    observer: &mut impl Observer<P::State, F>,
) -> Result<(Vec<Move>, Counters)> {
    let (mut counters, max_nodes) = (Counters::START, max_nodes::<P>(limits));
    closed.may_queue(space, &start);
    frontier.push(start, NONE);

    for taken in 1.. {
        let (id, node) = frontier.pop()?;
        if space.is_goal(&node.state) {
            return space.intact().map(|()| (frontier.tree().moves_to(id), counters));
        }
        if !closed.may_expand(space, &node) {
            continue;
        }
        counters.expanded += 1;
        if limits.are_due(counters.expanded) || frontier.tree().len() > max_nodes {
            let f = node.cost + space.estimate(&node.state);
            space.intact()?;
            check_limits(limits, f, counters.expanded, frontier.tree(), &mut closed)?;
        }

        for arrival in grid.exits(node.arrival) {
            let state = space.step(&node.state, arrival.blank(), node.arrival.blank());
            let child = Node { state, cost: node.cost + 1, arrival };
            let queued = closed.may_queue(space, &child);
            frontier.push_if(queued, child, id);
            counters.generated += 1;
            observer.generated(&child, queued);
        }
        counters.peak_frontier = counters.peak_frontier.max(frontier.tree().len() as u64 - taken);
        observer.expanded(&node, &mut frontier)?;
    }
    unreachable!("the goal or a limit comes first")
}

/// The caller's limit, or else as many nodes as fit in 2 GB.
#[inline(always)]
fn max_nodes<P: Space>(limits: &Limits) -> usize {
    // A growing hash map briefly holds over three slots for each entry.
    let node_bytes = size_of::<Entry<P::State>>() + 3 * size_of::<(P::Key, u32)>();
    limits.max_nodes.unwrap_or(1_800_000_000 / node_bytes).min(NONE as usize - 4)
}

/// Also reserves room up to the next check, so that a lack of memory is a limit and not a crash.
#[cold]
fn check_limits<P: Space>(
    limits: &Limits,
    f: u32,
    expanded: u64,
    tree: &mut Tree<P::State>,
    closed: &mut impl Closed<P>,
) -> Result<()> {
    let more = 4 * Limits::INTERVAL as usize;
    limits.check_and_report(f, expanded)?;
    let has_room = tree.len() <= max_nodes::<P>(limits)
        && tree.entries.try_reserve(more).is_ok()
        && closed.reserve(more);
    if has_room { Ok(()) } else { Err(limits.reached(Limit::Nodes, f)) }
}
