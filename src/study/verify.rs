//! Checks a search against the table, board by board.

use serde::Serialize;

use super::{Sample, Verdict};
use crate::{Board, Heuristic, Result, Search, Solution, Solver, answer::Attempt, parallel, random::Random};

/// The outcome of [`Solver::verify`].
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Verification {
    /// How many boards were searched.
    pub boards: u64,
    /// Whether those were only a sample.
    pub sampled: bool,
    /// How many solutions were not optimal, or did not reach the goal.
    pub failures: u64,
    /// The shallowest of those.
    pub first_failure: Option<Failure>,
    /// The greatest ratio of a solution's cost to the distance.
    pub worst_ratio: f64,
    /// Boards expanded by all the searches.
    pub expanded: u64,
}

/// A board that a search got wrong.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Failure {
    /// The board.
    pub board: Board,
    /// Its distance.
    pub distance: u32,
    /// The length of the solution that was found.
    pub length: u32,
    /// What it costs.
    pub cost: u64,
}

impl Verification {
    fn add(&mut self, other: Verification) {
        self.boards += other.boards;
        self.failures += other.failures;
        self.expanded += other.expanded;
        self.worst_ratio = self.worst_ratio.max(other.worst_ratio);
        if let Some(failure) = other.first_failure
            && self
                .first_failure
                .as_ref()
                .is_none_or(|first| (failure.distance, &failure.board) < (first.distance, &first.board))
        {
            self.first_failure = Some(failure);
        }
    }
}

impl Solver {
    /// Proves the exact table from its own entries. Then searches boards, replays each
    /// solution and compares its length with the table.
    ///
    /// The search's heuristic is Manhattan unless it names one. The usual sample is
    /// every board up to 9 cells, 1,000 boards at 10 cells, and 20 at 12.
    pub fn verify(&self, search: &Search, sample: Sample) -> Result<Verification> {
        let oracle = self.oracle()?;
        let heuristic = search.heuristic.clone().unwrap_or(Heuristic::Manhattan);
        let searcher = self.searcher(&search.clone().heuristic(heuristic))?;
        oracle.prove()?;
        let all = oracle.boards.len();

        let count = all.min(sample.or(match all {
            ..=400_000 => usize::MAX,
            400_001..=6_000_000 => 1000,
            _ => 20,
        }));
        let sampled = count < all;
        let chosen: Option<Vec<usize>> =
            sampled.then(|| Random::new(sample.seed, 0).shuffled(all).take(count).collect());
        let check = |board: &Board, distance: u32, solution: Solution| {
            let length = solution.moves().len();
            let replay = Attempt::replay(board, &solution.tile_moves());
            let failed = Verdict::of(&replay, board, Some(distance), self.rules()) != Verdict::Correct;
            Verification {
                boards: 1,
                sampled,
                failures: failed.into(),
                first_failure: failed.then(|| Failure {
                    board: board.clone(),
                    distance,
                    length: length as u32,
                    cost: solution.cost(),
                }),
                worst_ratio: solution.cost().max(1) as f64 / f64::from(distance.max(1)),
                expanded: solution.expanded(),
            }
        };
        let batch = |places: std::ops::Range<usize>| -> Result<Verification> {
            let indices = places.map(|place| chosen.as_ref().map_or(place, |chosen| chosen[place]));
            let boards = Vec::from_iter(indices.clone().map(|index| oracle.boards.board(index)));
            let mut sum = Verification::default();
            for ((index, board), solution) in indices.zip(&boards).zip(searcher.solve_each(&boards)) {
                let solution = solution?.expect("the table lists solvable boards");
                sum.add(check(board, oracle.distance(index), solution));
            }
            Ok(sum)
        };
        let mut total = Verification { sampled, ..Verification::default() };
        let batches = parallel::ranges(count, (count / 500).clamp(1, 512));
        parallel::try_in_order(self.control.threads(), batches, batch, |batch| {
            total.add(batch?);
            self.control.advance("searching", total.boards as usize, count)
        })?;
        Ok(total)
    }
}
