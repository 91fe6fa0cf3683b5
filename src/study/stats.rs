//! The whole table at once: its histogram, and every board in it.

use std::ops::{Bound, RangeBounds};

use serde::Serialize;

use crate::{Board, Result, Solver, puzzle::Scale, solver::Levels};

/// How the distances of all solvable boards are spread.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Stats {
    /// How many boards are solvable.
    pub boards: u64,
    /// The greatest distance.
    pub diameter: u32,
    /// The mean distance.
    pub mean: f64,
    /// How many boards there are at distance 0, 1, 2... Fractions are rounded down.
    pub histogram: Vec<u64>,
    /// The boards at the greatest distance, smallest first.
    pub hardest: Vec<Board>,
    #[serde(skip)]
    pub(crate) scale: Scale,
}

impl Stats {
    /// `farthest` has at least the hardest boards, and `total` is the sum of all distances.
    fn new(histogram: Vec<u64>, total: u64, farthest: Vec<(Board, u32)>, scale: Scale) -> Stats {
        let (boards, diameter) =
            (histogram.iter().sum(), farthest.iter().map(|(_, at)| *at).max().unwrap_or(0));
        let mut hardest =
            Vec::from_iter(farthest.into_iter().filter(|(_, at)| *at == diameter).map(|(board, _)| board));
        hardest.sort();
        Stats { boards, diameter, mean: scale.value(total) / boards as f64, histogram, hardest, scale }
    }

    /// Of some boards with their distances, at least one.
    pub(super) fn of(boards: Vec<(Board, u32)>, scale: Scale) -> Stats {
        let levels = Vec::from_iter(boards.iter().map(|&(_, distance)| scale.level(distance)));
        let total = boards.iter().map(|&(_, distance)| u64::from(distance)).sum();
        Stats::new(Levels::Words(&levels).histogram(), total, boards, scale)
    }

    /// The diameter as a whole cost.
    pub(crate) fn last_level(&self) -> u32 {
        self.histogram.len() as u32 - 1
    }
}

impl Solver {
    /// Counts the boards at each distance. Needs the exact table.
    pub fn stats(&self) -> Result<Stats> {
        let (oracle, scale) = (self.oracle()?, self.rules().scale);
        let histogram = oracle.levels.histogram();
        let total = match scale.unit {
            1 => (0..).zip(&histogram).map(|(distance, count)| distance * count).sum(),
            _ => (0..oracle.boards.len()).map(|number| u64::from(oracle.distance(number))).sum(),
        };
        let farthest = self.boards(histogram.len() as u32 - 1..)?.collect();
        Ok(Stats::new(histogram, total, farthest, scale))
    }

    /// Every solvable board whose distance is in a range, with that distance, in
    /// the table's order. Needs the exact table.
    ///
    /// ```
    /// let solver = taquin::Solver::default();
    /// assert_eq!(solver.boards(..)?.count(), 181_440);
    /// assert_eq!(solver.boards(31..)?.count(), 2);
    /// # Ok::<(), taquin::Error>(())
    /// ```
    pub fn boards<R: RangeBounds<u32>>(
        &self,
        distances: R,
    ) -> Result<impl Iterator<Item = (Board, u32)> + use<'_, R>> {
        let oracle = self.oracle()?;
        let distances: (Bound<u32>, Bound<u32>) =
            (distances.start_bound().cloned(), distances.end_bound().cloned());
        let chosen =
            (0..oracle.boards.len()).filter(move |&number| distances.contains(&oracle.levels.at(number)));
        Ok(chosen.map(move |number| (oracle.boards.board(number), oracle.distance(number))))
    }
}
