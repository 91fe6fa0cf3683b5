//! A*. The open list is a bucket for each f, and within a bucket the last in is first out.

use std::hint::select_unpredictable;

use super::{Counters, Problem, Space, Watch, closed::Closed, rarely};
use crate::{Error, Limit, Move, Result, puzzle::Arrival};

const NONE: u32 = u32::MAX;
const DEFAULT_BYTES: usize = 1_800_000_000;

#[derive(Clone, Copy)]
struct Node<T> {
    spot: T,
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
pub(crate) fn search<S, P: Space>(
    problem: &Problem<S>,
    space: &P,
    start: P::Spot,
    watch: &mut Watch,
    translate: impl Fn(u8) -> Move,
) -> Result<(Vec<Move>, Counters)> {
    let Problem { grid, blank, weight, .. } = *problem;
    // A growing hash map briefly holds over three slots for each entry.
    let node_bytes = size_of::<Node<P::Spot>>() + 3 * size_of::<(P::Key, u16)>();
    let max_nodes = problem.max_nodes.unwrap_or(DEFAULT_BYTES / node_bytes).min(NONE as usize - 4);

    let start_estimate = space.estimate(&start);
    let mut f = weight.times(start_estimate) as usize;
    let mut nodes = Vec::with_capacity(64);
    nodes.push(Node { spot: start, parent: NONE, below: NONE, cost: 0, arrival: Arrival::start(blank) });
    let mut buckets = vec![NONE; f + 32];
    // The first node of bucket `f`, whose own slot is stale. A register is ready long before memory is.
    let mut top = 0;
    let mut closed = Closed::new(problem.ranking, problem.reopens);
    let mut expanded = 0;

    loop {
        while top == NONE {
            buckets[f] = NONE;
            f += 1;
            top = buckets[f];
        }
        let current = top;
        let Node { spot, below, cost, arrival, .. } = nodes[current as usize];
        top = below;

        if space.is_goal(&spot) {
            let (mut moves, mut on_path) = (vec![Move::Up; cost.into()], current);
            for step in moves.iter_mut().rev() {
                let node = &nodes[on_path as usize];
                (*step, on_path) = (translate(node.arrival.step()), node.parent);
            }
            return space
                .intact()
                .map(|()| (moves, Counters { expanded, generated: nodes.len() as u64 - 1 }));
        }
        let blank = arrival.blank();
        if !closed.close(space, &spot, blank, cost) {
            continue;
        }
        expanded += 1;
        let full = nodes.len() > max_nodes || cost == u16::MAX - 1;
        if full || expanded % Watch::INTERVAL == 0 {
            let lower_bound = weight.lower_bound(f as u32, start_estimate);
            space.intact()?;
            watch.poll(lower_bound, expanded)?;
            let more = 4 * Watch::INTERVAL as usize;
            if full || nodes.try_reserve(more).is_err() || !closed.try_reserve(more) {
                return Err(Error::Limit { limit: Limit::Nodes, lower_bound });
            }
        }

        for arrival in grid.exits(arrival) {
            let (spot, cost) = (space.step(&spot, arrival.blank(), blank), cost + 1);
            let bucket = usize::from(cost) + weight.times(space.estimate(&spot)) as usize;
            if bucket >= buckets.len() {
                space.intact()?;
                buckets.resize(2 * bucket, NONE);
            }
            // Only a weight or an inconsistent heuristic can make f fall.
            if bucket < f {
                rarely();
                buckets[f] = top;
                (f, top) = (bucket, NONE);
            }
            let child = nodes.len() as u32;
            let below =
                select_unpredictable(bucket == f, top, std::mem::replace(&mut buckets[bucket], child));
            top = select_unpredictable(bucket == f, child, top);
            nodes.push(Node { spot, parent: current, below, cost, arrival });
        }
    }
}
