//! Iterative-deepening A*, on a stack of its own so that depth has no limit.

use std::ops::ControlFlow;

use super::{Counters, Problem, Watch};
use crate::{
    Result,
    heuristic::Estimate,
    puzzle::{Grid, State},
};

#[derive(Clone, Copy)]
struct Node<S, M> {
    state: S,
    memo: M,
    cost: u32,
    blank: u8,
    last_move: u8,
}

/// Gives `found` each solution within the first bound that has any, until it
/// breaks. The start must be solvable.
#[inline(always)]
pub(crate) fn search<S: State, H: Estimate<S>>(
    problem: &Problem<S>,
    heuristic: &H,
    watch: &mut Watch,
    found: &mut dyn FnMut(&[u8], Counters) -> ControlFlow<()>,
) -> Result<Counters> {
    let Problem { grid, start, blank, goal, weight, .. } = *problem;
    let memo = heuristic.start(&start, blank.into());
    let root = Node { state: start, memo, cost: 0, blank, last_move: Grid::NO_MOVE };
    let start_estimate = heuristic.value(&memo);
    let mut bound = weight.times(start_estimate);
    let mut counters = Counters::default();
    let (mut stack, mut path) = (Vec::new(), Vec::new());

    loop {
        heuristic.intact()?;
        // Each level leaves at most two siblings waiting, and the root three.
        stack.resize(2 * bound as usize + 8, root);
        path.resize(bound as usize + 1, 0);
        stack[0] = root;
        // Kept less one, so that an f within the bound wraps round and is never the least.
        let (mut waiting, mut least_excess, mut solved) = (1, u32::MAX, false);

        while waiting > 0 {
            waiting -= 1;
            let node = stack[waiting];
            path[node.cost as usize] = node.last_move;
            if node.state == goal {
                heuristic.intact()?;
                solved = true;
                if found(&path[1..=node.cost as usize], counters).is_break() {
                    break;
                }
                continue;
            }
            counters.expanded += 1;
            if counters.expanded % Watch::INTERVAL == 0 {
                heuristic.intact()?;
                watch.poll(weight.lower_bound(bound, start_estimate), counters.expanded)?;
            }
            let exits = grid.exits(node.blank, node.last_move);
            counters.generated += exits.len() as u64;
            for &(cell, step) in exits {
                let (state, slide) = node.state.slide(cell.into(), node.blank.into());
                let memo = heuristic.step(&node.memo, &node.state, &state, slide);
                let f = node.cost + 1 + weight.times(heuristic.value(&memo));
                // Every child is written, and kept only if within the bound. With no branch
                // to guess, the processor overlaps the children's table lookups.
                stack[waiting] = Node { state, memo, cost: node.cost + 1, blank: cell, last_move: step };
                waiting += usize::from(f <= bound);
                least_excess = least_excess.min(f.wrapping_sub(bound + 1));
            }
        }
        if solved {
            return heuristic.intact().map(|()| counters);
        }
        bound += least_excess + 1;
    }
}
