//! Boards with their exact distances, from shallow to deep: data to train on, and samples to measure on.

use std::ops::{ControlFlow, RangeInclusive};

use rustc_hash::FxHashSet;

use crate::{
    Board, Error, Result, Solver, Split,
    error::bad_input,
    parallel,
    play::{at_distance, check_count, shuffled_board, walk_to},
    random::Random,
};

/// Where uniformly random boards are too hard to solve by the thousand, starts are this far out.
const USUAL_REACH: u32 = 50;
/// Random boards are seldom very deep. So every 64th start is the deepest-looking of 64 random boards.
const DEEP_STARTS: u64 = 64;
/// Drawing gives up after this many starts in a row with nothing new.
const PATIENCE: usize = 200;

/// How boards are taken from the optimal paths of random starts.
pub(super) struct Drawing {
    pub count: usize,
    pub distances: RangeInclusive<u32>,
    pub seed: u64,
    pub split: Split,
    /// Boards of one path are alike, but every further one comes free.
    pub per_path: usize,
    /// See [`DEEP_STARTS`].
    pub has_deep_starts: bool,
}

impl Solver {
    /// `count` distinct boards with their distances, spread as evenly as may be over a range of those.
    ///
    /// With an exact table they are uniform at each distance. Otherwise they lie on the optimal
    /// paths of random boards, and come path by path. A start whose search reaches a limit is passed over.
    ///
    /// ```
    /// let solver = taquin::Solver::default();
    /// let boards = solver.sample_boards(100, 10..=19, 1)?;
    /// assert_eq!(boards.iter().filter(|(_, distance)| *distance == 19).count(), 10);
    /// # Ok::<(), taquin::Error>(())
    /// ```
    pub fn sample_boards(
        &self,
        count: usize,
        distances: RangeInclusive<u32>,
        seed: u64,
    ) -> Result<Vec<(Board, u32)>> {
        self.sample_split(Split::All, count, distances, seed)
    }

    /// Draws as [`sample_boards`](Solver::sample_boards) does, from one split.
    pub fn sample_split(
        &self,
        split: Split,
        count: usize,
        distances: RangeInclusive<u32>,
        seed: u64,
    ) -> Result<Vec<(Board, u32)>> {
        if distances.is_empty() {
            return Err(bad_input!("a range of distances goes from low to high"));
        }
        check_count(count, self.goal().size())?;
        let boards = match self.has_table()? {
            true => self.sample_from_table(split, count, &distances, seed)?,
            false => {
                let per_path = count.isqrt().div_ceil(8);
                self.sample_from_paths(&Drawing {
                    count,
                    distances,
                    seed,
                    split,
                    per_path,
                    has_deep_starts: true,
                })?
            }
        };
        if boards.len() < count {
            return Err(bad_input!(
                "{count} asked for, but only {} {} were found at those distances",
                boards.len(),
                split.of_boards()
            ));
        }
        Ok(boards)
    }

    fn sample_from_table(
        &self,
        split: Split,
        count: usize,
        distances: &RangeInclusive<u32>,
        seed: u64,
    ) -> Result<Vec<(Board, u32)>> {
        let (oracle, histogram) = (self.oracle()?, self.stats()?.histogram);
        let mut layers: Vec<(u64, u32)> = histogram
            .into_iter()
            .zip(0..)
            .filter(|(count, at)| *count > 0 && distances.contains(at))
            .collect();
        // Small layers go first, and pass on the share that they cannot fill.
        layers.sort_unstable();
        let mut boards = Vec::new();
        for (done, &(_, distance)) in layers.iter().enumerate() {
            let share = (count - boards.len()) / (layers.len() - done);
            let layer = at_distance(oracle.levels, distance, seed)
                .map(|at| (oracle.boards.board(at), oracle.distance(at)));
            boards.extend(layer.filter(|(board, _)| split.has(board)).take(share));
        }
        Ok(Random::new(seed, 0).shuffled(boards.len()).map(|place| boards[place].clone()).collect())
    }

    /// From each path it takes the boards at the distances that have fewest so far. It may find too few.
    pub(super) fn sample_from_paths(&self, drawing: &Drawing) -> Result<Vec<(Board, u32)>> {
        let Drawing { count, ref distances, per_path, .. } = *drawing;
        if !self.rules().are_usual() {
            return Err(bad_input!(
                "with other rules, samples come from an exact table, and these boards are too many for one"
            ));
        }
        let size = self.goal().size();
        let is_easy = size.cells() <= 12 || (size.rows(), size.cols()) == (4, 4);
        // The distance that starts are walked out to, or `None` for uniformly random starts.
        let reach = match *distances.end() {
            u32::MAX => (!is_easy).then(|| USUAL_REACH.max(*distances.start())),
            end => (!is_easy || end < 2 * size.cells() as u32).then_some(end),
        };
        let solve = |number: u64| {
            let random = &mut Random::new(drawing.seed, number);
            let start = match reach {
                Some(distance) => walk_to(self, distance, random)?,
                None if drawing.has_deep_starts && number % DEEP_STARTS == DEEP_STARTS - 1 => {
                    self.deep_start(random)
                }
                None => shuffled_board(self.goal(), random),
            };
            self.solve(&start)
        };

        let (mut boards, mut seen, mut taken) = (Vec::new(), FxHashSet::default(), Vec::new());
        let (mut fruitless, mut passed_over) = (0, 0);
        let mut take = |solved: Result<Option<crate::Solution>>| {
            let path: Vec<Board> = match solved {
                Err(limit @ Error::Limit { .. }) if passed_over >= 3 + boards.len() => return Err(limit),
                Err(Error::Limit { .. }) => {
                    passed_over += 1;
                    Vec::new()
                }
                solved => solved?.iter().flat_map(|solution| solution.path()).collect(),
            };
            taken.resize(taken.len().max(path.len()), 0);
            let labelled = path.into_iter().rev().zip(0u32..);
            let mut fresh = Vec::from_iter(labelled.filter(|(board, at)| {
                distances.contains(at) && drawing.split.has(board) && !seen.contains(board)
            }));
            fresh.sort_by_key(|&(_, distance)| (taken[distance as usize], u32::MAX - distance));
            fresh.truncate(per_path.min(count - boards.len()));
            fruitless = if fresh.is_empty() { fruitless + 1 } else { 0 };
            for (board, distance) in fresh {
                taken[distance as usize] += 1usize;
                seen.insert(board.clone());
                boards.push((board, distance));
            }
            self.control.advance("labelling boards", boards.len(), count)?;
            Ok(boards.len() == count || fruitless == PATIENCE)
        };
        // Built here, the tables are not built by every thread at once.
        self.fastest()?;
        let ended = parallel::in_order(self.control.threads(), 0.., solve, |solved| match take(solved) {
            Ok(false) => ControlFlow::Continue(()),
            ended => ControlFlow::Break(ended),
        });
        ended.break_value().transpose()?;
        if passed_over > 0 {
            self.control.monitor.note(&format!(
                "{passed_over} random starts reached the search's limit, and were passed over"
            ));
        }
        Ok(boards)
    }

    fn deep_start(&self, random: &mut Random) -> Board {
        let (goal, size) = (self.goal(), self.goal().size());
        // Unlike Manhattan distance, this counts the blank too.
        let steps_home = |board: &Board| -> usize {
            (0..).zip(board.tiles()).map(|(cell, &tile)| size.steps_between(cell, goal.cell_of(tile))).sum()
        };
        (0..DEEP_STARTS).map(|_| shuffled_board(goal, random)).max_by_key(steps_home).expect("there are some")
    }
}
