//! A*. The open list is a bucket for each f, and within a bucket the last in is first out.

use std::hint::select_unpredictable;

use super::{Counters, Problem, Watch, closed::Closed, rarely};
use crate::{
    Error, Limit, Move, Result,
    heuristic::Estimate,
    puzzle::{Arrival, State},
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
    arrival: Arrival,
}

/// The moves from the start, which must be solvable, each put through `translate`.
///
/// A board may be queued many times. It is checked against the closed set only when
/// it leaves the queue, which most boards never do.
#[inline(never)]
pub(crate) fn search<S: State, H: Estimate<S>>(
    problem: &Problem<S>,
    heuristic: &H,
    watch: &mut Watch,
    translate: impl Fn(u8) -> Move,
) -> Result<(Vec<Move>, Counters)> {
    let Problem { grid, start, blank, goal, weight, .. } = *problem;
    // A growing hash map briefly holds over three slots for each entry.
    let node_bytes = size_of::<Node<S, H::Memo>>() + 3 * size_of::<(S, u16)>();
    let max_nodes = problem.max_nodes.unwrap_or(DEFAULT_BYTES / node_bytes).min(NONE as usize - 4);

    let memo = heuristic.start(&start, blank);
    let start_estimate = heuristic.value(&memo);
    let mut f = weight.times(start_estimate) as usize;
    let mut nodes = Vec::with_capacity(64);
    nodes.push(Node {
        state: start,
        memo,
        parent: NONE,
        below: NONE,
        cost: 0,
        arrival: Arrival::start(blank),
    });
    let mut buckets = vec![NONE; f + 32];
    // The first node of bucket `f`. In a register, it is ready long before the bucket is.
    let mut top = 0;
    let mut closed = Closed::new(problem.ranking, problem.reopens);
    let mut expanded = 0;

    loop {
        while top == NONE {
            f += 1;
            top = buckets[f];
        }
        let current = top;
        let Node { state, memo, below, cost, arrival, .. } = nodes[current as usize];
        (top, buckets[f]) = (below, below);

        if state == goal {
            let (mut moves, mut on_path) = (vec![Move::Up; cost.into()], current);
            for step in moves.iter_mut().rev() {
                let node = &nodes[on_path as usize];
                (*step, on_path) = (translate(node.arrival.step()), node.parent);
            }
            return heuristic
                .intact()
                .map(|()| (moves, Counters { expanded, generated: nodes.len() as u64 - 1 }));
        }
        let blank = arrival.blank();
        if !closed.close(&state, blank, heuristic.index(&memo), cost) {
            continue;
        }
        expanded += 1;
        let full = nodes.len() > max_nodes || cost == u16::MAX - 1;
        if full || expanded % Watch::INTERVAL == 0 {
            let lower_bound = weight.lower_bound(f as u32, start_estimate);
            heuristic.intact()?;
            watch.poll(lower_bound, expanded)?;
            let more = 4 * Watch::INTERVAL as usize;
            if full || nodes.try_reserve(more).is_err() || !closed.try_reserve(more) {
                return Err(Error::Limit { limit: Limit::Nodes, lower_bound });
            }
        }

        for arrival in grid.exits(arrival) {
            let (next, slide) = state.slide(arrival.blank(), blank);
            let (memo, cost) = (heuristic.step(&memo, &state, &next, slide), cost + 1);
            let bucket = usize::from(cost) + weight.times(heuristic.value(&memo)) as usize;
            if bucket >= buckets.len() {
                heuristic.intact()?;
                buckets.resize(2 * bucket, NONE);
            }
            let child = nodes.len() as u32;
            let below = std::mem::replace(&mut buckets[bucket], child);
            nodes.push(Node { state: next, memo, parent: current, below, cost, arrival });
            top = select_unpredictable(bucket <= f, child, top);
            // Only a weight or an inconsistent heuristic can make f fall.
            if bucket < f {
                rarely();
                f = bucket;
            }
        }
    }
}
