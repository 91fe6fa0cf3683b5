//! A*, which expands the lowest f first, and among equals the node that was queued last.

use std::hint::select_unpredictable;

use super::{
    Counters, Problem, Space, Watch,
    closed::Closed,
    open::{Buckets, NONE, Node},
    rarely,
};
use crate::{Error, Limit, Move, Result, state::Arrival};

const DEFAULT_BYTES: usize = 1_800_000_000;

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
    let mut buckets = Buckets::default();
    let f_of = |spot: &P::Spot, cost: u16| usize::from(cost) + weight.times(space.estimate(spot)) as usize;
    // The first node of bucket `f`. A register is ready long before memory is.
    let mut top = 0;
    let mut closed = Closed::new(problem.ranking, problem.reopens);
    let mut expanded = 0;

    loop {
        if top == NONE {
            space.intact()?;
            buckets.put_back(f, top, &mut nodes, f_of);
            (f, top) = buckets.lowest(f);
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
        let Some(index) = closed.admit(space, &spot, blank, cost) else { continue };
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
            let bucket = f_of(&spot, cost);
            // Only a weight or an inconsistent heuristic can make f fall.
            if bucket < f {
                rarely();
                buckets.put_back(f, top, &mut nodes, f_of);
                (f, top) = (bucket, NONE);
            }
            let child = nodes.len() as u32;
            nodes.push(Node { spot, parent: current, below: top, cost, arrival });
            top = select_unpredictable(bucket == f, child, top);
        }
        closed.close(index, cost);
    }
}
