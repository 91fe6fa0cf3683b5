//! Iterative-deepening A*, on stacks of its own so that depth has no limit.
//!
//! A heuristic that waits on memory has several depth-first *lanes*, which take turns
//! on one thread, each in its own subtrees. A child's lookup begins when it is generated,
//! and the bound is tested when its turn comes, by which time the memory has answered.
//! Such lookups are dear enough to be worth skipping [`Repeats`] too.

use std::ops::ControlFlow;

use super::{Counters, Problem, Watch, repeats::Repeats};
use crate::{
    Result,
    heuristic::Estimate,
    state::{Arrival, State},
};

/// A search this short keeps to one lane, and so to the textbook's order.
const SOLO_EXPANSIONS: u64 = 256;

#[derive(Clone, Copy)]
struct Node<S, M> {
    state: S,
    memo: M,
    cost: u32,
    arrival: Arrival,
}

struct Lane<'a, N> {
    stack: &'a mut [N],
    waiting: usize,
    /// By cost: the move into each ancestor of the waiting nodes.
    path: &'a mut [Arrival],
}

/// Gives `found` each solution within the first bound that has any, until it
/// breaks. The start must be solvable.
#[inline(always)]
pub(crate) fn search<S: State, H: Estimate<S>>(
    problem: &Problem<S>,
    heuristic: &H,
    watch: &mut Watch,
    found: &mut dyn FnMut(&[Arrival], Counters) -> ControlFlow<()>,
) -> Result<()> {
    if H::WAITS_ON_MEMORY {
        search_in_lanes::<S, H, 8>(problem, heuristic, watch, found)
    } else {
        search_in_lanes::<S, H, 1>(problem, heuristic, watch, found)
    }
}

#[inline(never)]
fn search_in_lanes<S: State, H: Estimate<S>, const LANES: usize>(
    problem: &Problem<S>,
    heuristic: &H,
    watch: &mut Watch,
    found: &mut dyn FnMut(&[Arrival], Counters) -> ControlFlow<()>,
) -> Result<()> {
    let Problem { grid, start, blank, goal, weight, .. } = *problem;
    let memo = heuristic.start(&start, blank);
    let root = Node { state: start, memo, cost: 0, arrival: Arrival::start(blank) };
    let start_estimate = heuristic.value(&memo);
    let mut bound = weight.times(start_estimate);
    let (mut expanded, mut generated) = (0, 0);
    let (mut stacks, mut paths) = ([const { Vec::new() }; LANES], [const { Vec::new() }; LANES]);

    loop {
        heuristic.intact()?;
        let mut rooms = stacks.iter_mut().zip(&mut paths);
        let mut lanes: [Lane<_>; LANES] = std::array::from_fn(|number| {
            let (stack, path) = rooms.next().expect("one for each lane");
            // Each level leaves at most two siblings waiting, and the root three.
            stack.resize(2 * bound as usize + 8, root);
            path.resize(bound as usize + 1, root.arrival);
            stack[0] = root;
            Lane { stack, waiting: usize::from(number == 0), path }
        });
        let mut repeats = (H::WAITS_ON_MEMORY && !problem.wants_all).then(|| Repeats::after(expanded));
        // Kept less one, so that an f within the bound wraps round and is never the least.
        let (mut least_excess, mut solved) = (u32::MAX, false);
        let mut is_within_bound = |cost: u32, memo: &H::Memo| {
            let f = cost + weight.times(heuristic.value(memo));
            least_excess = least_excess.min(f.wrapping_sub(bound + 1));
            f <= bound
        };

        for turn in (0..LANES).cycle() {
            if lanes[turn].waiting == 0 {
                if lanes.iter().all(|lane| lane.waiting == 0) {
                    break;
                } else if expanded < SOLO_EXPANSIONS || !take_over(&mut lanes, turn) {
                    continue;
                }
            }
            let lane = &mut lanes[turn];
            lane.waiting -= 1;
            let mut node = lane.stack[lane.waiting];
            if H::WAITS_ON_MEMORY {
                heuristic.finish_step(&mut node.memo);
                if !is_within_bound(node.cost, &node.memo) {
                    continue;
                }
            }
            let Node { state, cost, arrival, .. } = node;
            lane.path[cost as usize] = arrival;
            if state == goal {
                heuristic.intact()?;
                solved = true;
                match found(&lane.path[1..=cost as usize], Counters { expanded, generated }) {
                    ControlFlow::Continue(()) => continue,
                    ControlFlow::Break(()) => break,
                }
            }
            if let (Some(repeats), Some(packed)) = (&mut repeats, state.packed())
                && repeats.is_repeat(packed, bound - cost)
            {
                continue;
            }
            expanded += 1;
            if expanded % Watch::INTERVAL == 0 {
                heuristic.intact()?;
                watch.poll(weight.lower_bound(bound, start_estimate), expanded)?;
            }
            let mut waiting = lane.waiting;
            for onward in grid.exits(arrival) {
                let (next, slide) = state.slide(onward.blank(), arrival.blank());
                let child = &mut lane.stack[waiting];
                *child = Node { state: next, memo: node.memo, cost: cost + 1, arrival: onward };
                if H::WAITS_ON_MEMORY {
                    heuristic.begin_step(&mut child.memo, slide);
                    waiting += 1;
                } else {
                    child.memo = heuristic.step(&node.memo, &state, &next, slide);
                    // Every child is written, and kept only if within the bound: no branch to guess.
                    waiting += usize::from(is_within_bound(cost + 1, &child.memo));
                }
                generated += 1;
            }
            lane.waiting = waiting;
        }
        if solved {
            return heuristic.intact();
        }
        bound += least_excess + 1;
    }
}

/// Moves to the `idle` lane the shallowest node of a lane that can spare one.
#[inline(always)]
fn take_over<N: Copy>(lanes: &mut [Lane<N>], idle: usize) -> bool {
    let Some(busy) = lanes.iter().position(|lane| lane.waiting > 1) else { return false };
    let [idle, busy] = lanes.get_disjoint_mut([idle, busy]).expect("an idle lane is not busy");
    idle.path.copy_from_slice(busy.path);
    (idle.stack[0], idle.waiting) = (busy.stack[0], 1);
    busy.stack.copy_within(1..busy.waiting, 0);
    busy.waiting -= 1;
    true
}
