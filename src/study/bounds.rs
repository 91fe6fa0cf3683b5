//! How many boards any A* must and may expand, whatever it does about ties.

use std::{collections::BTreeMap, ops::RangeInclusive};

use rustc_hash::FxHashSet;

use crate::{
    Algorithm, Board, Heuristic, Limit, Problem, Puzzle, Result, Search, Searcher, Solver, error::bad_input,
    heuristic::TOLERANCE,
};

/// Counting stops with a limit when it has met more boards than this.
const MAX_BOARDS: usize = 10_000_000;

impl Solver {
    /// The least and the most boards that a correct A* expands with this built-in heuristic, or
    /// `None` if the board is unsolvable.
    ///
    /// With g as the least cost from `board`, A* must expand every board whose g + h is below the
    /// distance. Unless it expands a board twice, it can expand only those whose g + h is no more than
    /// the distance. The goal is not counted.
    ///
    /// ```
    /// use taquin::{Heuristic, Solver};
    ///
    /// let bounds = Solver::default().expansion_bounds(&"813402765".parse()?, &Heuristic::Manhattan)?;
    /// assert_eq!(bounds, Some(20..=76));
    /// # Ok::<(), taquin::Error>(())
    /// ```
    pub fn expansion_bounds(
        &self,
        board: &Board,
        heuristic: &Heuristic,
    ) -> Result<Option<RangeInclusive<u64>>> {
        let searcher =
            self.searcher(&Search::default().algorithm(Algorithm::AStar).heuristic(heuristic.clone()))?;
        if !searcher.is_consistent() {
            return Err(bad_input!("these bounds hold only for a consistent heuristic that is built in"));
        }
        self.distance(board)?.map(|distance| count_within(&searcher, board, distance)).transpose()
    }
}

/// Counts cost by cost, and so shares no code with the A* that it bounds. With a consistent heuristic
/// g + h never falls along a path, so the count stops at any board whose g + h is above the distance.
pub(super) fn count_within(searcher: &Searcher, start: &Board, distance: u32) -> Result<RangeInclusive<u64>> {
    let limits = searcher.limits();
    let (mut least, mut most) = (0, 0);
    let (rules, unit) = (searcher.rules(), f64::from(searcher.rules().scale.unit));
    let puzzle = Puzzle::new(start.clone(), rules.goal.clone()).with_cost(rules.cost.clone());
    let (mut met, mut layers) = (FxHashSet::default(), BTreeMap::from([(0, vec![start.clone()])]));
    // Where g is the distance, the goal is not counted. Any other board there has an h of 0, so A* may expand it.
    while let Some((g, mut layer)) = layers.pop_first().filter(|(g, _)| *g <= distance) {
        layer.retain(|board| !puzzle.is_goal(board) && met.insert(searcher.key(board)));
        for boards in layer.chunks(1 << 12) {
            limits.check(distance)?;
            if met.len() > MAX_BOARDS {
                return Err(limits.reached(Limit::Nodes, distance));
            }
            let (left, estimates) = (f64::from(distance - g), searcher.estimates(boards)?);
            for (board, h) in boards.iter().zip(estimates).filter(|&(_, h)| h * unit <= left + TOLERANCE) {
                least += u64::from(h * unit < left - TOLERANCE);
                most += 1;
                puzzle
                    .successors(board)
                    .for_each(|(next, cost)| layers.entry(g + cost).or_default().push(next));
            }
        }
    }
    Ok(least..=most)
}
