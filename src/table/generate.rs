//! The generator of exact tables, as the textbook has it. [`bit_parallel`](super::bit_parallel) is its tuning for
//! the usual puzzle, and the tests hold that to this.

use std::{
    collections::{BTreeMap, HashMap},
    hash::Hash,
};

use crate::Problem;

/// The least cost from a problem's start to each state that it can reach.
///
/// This is Dijkstra's algorithm, with the states of one cost kept together as a layer. Where each step costs 1,
/// that is breadth-first search. A move can be taken back, so from the goal it gives every board's distance:
///
/// ```
/// use taquin::{Board, Puzzle, least_costs};
///
/// let goal: Board = "1 2 3/4 5 0".parse()?;
/// let distances = least_costs(&Puzzle::new(goal.clone(), goal));
/// assert_eq!((distances.len(), distances.values().max()), (360, Some(&21)));
/// # Ok::<(), taquin::Error>(())
/// ```
pub fn least_costs<P: Problem<State: Eq + Hash>>(problem: &P) -> HashMap<P::State, u32> {
    let mut table = HashMap::new();
    settle(problem, vec![problem.start()], &mut table);
    table
}

/// The same from several starts, into any kind of table.
#[inline(always)]
pub(super) fn settle<P: Problem>(problem: &P, starts: Vec<P::State>, table: &mut impl Settled<P::State>) {
    let mut layers = BTreeMap::from([(0, starts)]);
    while let Some((cost, layer)) = layers.pop_first() {
        for state in layer {
            if table.has(&state) {
                continue;
            }
            for (next, step_cost) in problem.successors(&state) {
                if !table.has(&next) {
                    layers.entry(cost + step_cost).or_default().push(next);
                }
            }
            table.set(state, cost);
        }
    }
}

/// The states whose least cost is known.
pub(super) trait Settled<S> {
    fn has(&self, state: &S) -> bool;

    fn set(&mut self, state: S, cost: u32);
}

impl<S: Eq + Hash> Settled<S> for HashMap<S, u32> {
    fn has(&self, state: &S) -> bool {
        self.contains_key(state)
    }

    fn set(&mut self, state: S, cost: u32) {
        self.insert(state, cost);
    }
}
