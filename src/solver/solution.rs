use serde::Serialize;

use crate::{
    Board, Move, Notation, TileMove,
    puzzle::{Rules, Scale},
    search::Counters,
};

/// Moves from a start to the goal, and what it cost to find them.
#[derive(Clone, Debug)]
pub struct Solution {
    pub(super) start: Board,
    pub(super) moves: Vec<Move>,
    pub(super) optimal: bool,
    pub(super) lower_bound: Option<u32>,
    /// Whether a brief search found it, before the one that was asked for.
    pub(super) is_first_try: bool,
    pub(super) counters: Counters,
    /// The tuned searches of the usual puzzle have none.
    pub(super) details: Option<Box<Details>>,
}

#[derive(Clone, Debug)]
pub(super) struct Details {
    moves: Vec<TileMove>,
    cost: u64,
    scale: Scale,
    counts: Option<Counts>,
}

/// The further counts that [`Search::counts`](crate::Search::counts) asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Counts {
    /// The greatest depth of any node that was queued.
    pub max_depth: u32,
    /// How many nodes left the frontier, the goal and repeats included.
    pub taken: u64,
    /// How many still waited at the end.
    pub final_frontier: u64,
    /// The `b` for which `b + b^2 + ... + b^depth` is the number generated, unless the solution has no step.
    pub branching_factor: Option<f64>,
}

impl Solution {
    /// Legal moves that solve a board, with no promise about their cost.
    pub(super) fn under(rules: &Rules, start: &Board, moves: &[TileMove], counters: Counters) -> Solution {
        let details = Details {
            moves: moves.into(),
            cost: rules.cost_of(start, moves),
            scale: rules.scale,
            counts: None,
        };
        Solution {
            start: start.clone(),
            moves: moves.iter().map(|step| step.direction).collect(),
            optimal: false,
            lower_bound: None,
            is_first_try: false,
            counters,
            details: Some(Box::new(details)),
        }
    }

    /// With a bound that the search has proved, of which no more than its own cost counts.
    pub(super) fn proving(self, lower_bound: Option<u32>) -> Solution {
        let lower_bound = lower_bound.map(|least| self.cost().min(least.into()) as u32);
        Solution { optimal: lower_bound.map(u64::from) == Some(self.cost()), lower_bound, ..self }
    }

    pub(super) fn with_counts(mut self, counts: Counts, depth: usize) -> Solution {
        let branching_factor = branching_factor(self.generated() as f64, depth as u32);
        self.details
            .iter_mut()
            .for_each(|details| details.counts = Some(Counts { branching_factor, ..counts }));
        self
    }

    /// The board that it solves.
    pub fn start(&self) -> &Board {
        &self.start
    }

    /// The blank's moves, one for each tile that moves.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The same with their tiles, which a board with several blanks needs.
    pub fn tile_moves(&self) -> Vec<TileMove> {
        self.details
            .as_ref()
            .map_or_else(|| self.start.with_tiles(&self.moves), |details| details.moves.clone())
    }

    /// The moves as text.
    pub fn written(&self, notation: Notation) -> String {
        match &self.details {
            Some(details) => notation.write(&self.start, &details.moves),
            None => notation.write(&self.start, &self.moves),
        }
    }

    /// What the moves cost, in the units of [`Solver::unit`](crate::Solver::unit). Usually that is their number.
    pub fn cost(&self) -> u64 {
        self.details.as_ref().map_or(self.moves.len() as u64, |details| details.cost)
    }

    pub(crate) fn scale(&self) -> Scale {
        self.details.as_ref().map(|details| details.scale).unwrap_or_default()
    }

    /// Every board from the start to the goal, both included.
    pub fn path(&self) -> impl Iterator<Item = Board> + '_ {
        let mut moves = self.tile_moves().into_iter();
        std::iter::successors(Some(self.start.clone()), move |board| board.moved(moves.next()?))
    }

    /// Whether the search guarantees that no solution costs less.
    pub fn is_optimal(&self) -> bool {
        self.optimal
    }

    /// No solution costs less than this. An optimal or a [`fast`](crate::Search::fast) search proves one.
    pub fn lower_bound(&self) -> Option<u32> {
        self.lower_bound
    }

    /// How many boards had their successors made. The goal is not one of them.
    pub fn expanded(&self) -> u64 {
        self.counters.expanded
    }

    /// How many successors were made, not counting moves that undo the last.
    pub fn generated(&self) -> u64 {
        self.counters.generated
    }

    /// The most nodes that waited to be expanded at one time.
    pub fn peak_frontier(&self) -> u64 {
        self.counters.peak_frontier
    }

    /// The further counts. They are there at least if [`Search::counts`](crate::Search::counts) asked for them.
    pub fn counts(&self) -> Option<Counts> {
        self.details.as_ref()?.counts
    }
}

/// The `b` for which `b + b^2 + ... + b^depth` is `generated`, found by bisection.
pub(crate) fn branching_factor(generated: f64, depth: u32) -> Option<f64> {
    let (mut low, mut high) = (1.0, generated.max(1.0));
    for _ in 0..60 {
        let middle = (low + high) / 2.0;
        if middle * (middle.powi(depth as i32) - 1.0) > generated * (middle - 1.0) {
            high = middle
        } else {
            low = middle
        }
    }
    (depth > 0).then_some(low)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_branching_factor_matches_the_textbook_example() {
        assert_eq!(format!("{:.2}", super::branching_factor(52.0, 5).unwrap()), "1.92");
    }
}
