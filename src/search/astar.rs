//! A*. The open list is a bucket for each f, and within a bucket the last in is first out.

use super::{Counters, Problem, Watch, closed::Closed};
use crate::{
    Error, Limit, Result,
    heuristic::Estimate,
    puzzle::{Grid, State},
};

const NONE: u32 = u32::MAX;
const DEFAULT_BYTES: usize = 1_800_000_000;

#[derive(Clone, Copy)]
struct Node<S, M> {
    state: S,
    memo: M,
    parent: u32,
    /// The next node in this one's bucket.
    below: u32,
    cost: u16,
    blank: u8,
    last_move: u8,
}

/// Gives `found` the moves from the goal back to the start, which must be solvable.
///
/// A board may be queued many times. It is checked against the closed set only when
/// it leaves the queue, which most boards never do.
pub(crate) fn search<S: State, H: Estimate<S>>(
    problem: &Problem<S>,
    heuristic: &H,
    watch: &mut Watch,
    mut found: impl FnMut(u8),
) -> Result<Counters> {
    let Problem { grid, start, blank, goal, weight, .. } = *problem;
    // A growing hash map briefly holds over three slots for each entry.
    let node_bytes = size_of::<Node<S, H::Memo>>() + 3 * size_of::<(S, u16)>();
    let max_nodes = problem.max_nodes.unwrap_or(DEFAULT_BYTES / node_bytes).min(NONE as usize - 4);

    let memo = heuristic.start(&start, blank.into());
    let start_estimate = heuristic.value(&memo);
    let mut f = weight.times(start_estimate) as usize;
    let mut nodes = Vec::with_capacity(42);
    nodes.push(Node {
        state: start,
        memo,
        parent: NONE,
        below: NONE,
        cost: 0,
        blank,
        last_move: Grid::NO_MOVE,
    });
    let mut buckets = vec![NONE; f + 32];
    buckets[f] = 0;
    let mut closed = Closed::new(problem.ranking, problem.reopens);
    let mut expanded = 0;

    loop {
        let limit =
            |limit, f| Error::Limit { limit, lower_bound: weight.lower_bound(f as u32, start_estimate) };
        while buckets[f] == NONE {
            f += 1;
        }
        let current = buckets[f];
        let node = nodes[current as usize];
        buckets[f] = node.below;

        if node.state == goal {
            let mut on_path = &node;
            while on_path.parent != NONE {
                found(on_path.last_move);
                on_path = &nodes[on_path.parent as usize];
            }
            return heuristic.intact().map(|()| Counters { expanded, generated: nodes.len() as u64 - 1 });
        }
        if !closed.close(&node.state, node.blank.into(), node.cost) {
            continue;
        }
        expanded += 1;
        if expanded % Watch::INTERVAL == 0 {
            heuristic.intact()?;
            watch.poll(weight.lower_bound(f as u32, start_estimate), expanded)?;
            let more = 4 * Watch::INTERVAL as usize;
            if nodes.try_reserve(more).is_err() || !closed.try_reserve(more) {
                return Err(limit(Limit::Nodes, f));
            }
        }
        if nodes.len() > max_nodes || node.cost == u16::MAX - 1 {
            return heuristic.intact().and(Err(limit(Limit::Nodes, f)));
        }

        for &(cell, step) in grid.exits(node.blank, node.last_move) {
            let (state, slide) = node.state.slide(cell.into(), node.blank.into());
            let memo = heuristic.step(&node.memo, &node.state, &state, slide);
            let cost = node.cost + 1;
            let bucket = usize::from(cost) + weight.times(heuristic.value(&memo)) as usize;
            if bucket >= buckets.len() {
                heuristic.intact()?;
                buckets.resize(2 * bucket, NONE);
            }
            let below = std::mem::replace(&mut buckets[bucket], nodes.len() as u32);
            nodes.push(Node { state, memo, parent: current, below, cost, blank: cell, last_move: step });
            // Only a weight or an inconsistent heuristic can make f fall.
            if bucket < f {
                f = bucket;
            }
        }
    }
}
