//! Random boards of a known difficulty.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use super::{
    selection::{Selection, at_distance},
    walks::Walks,
};
use crate::{Board, Result, Size, Solver, Split, error::bad_input, random::Random};

/// Boards are kept in memory, to keep them distinct.
const MAX_TILES: usize = 200_000_000;

/// Which boards [`Solver::scramble`] should draw. The default is one solvable board, with seed 0.
#[derive(Clone, Debug)]
pub struct Scramble {
    count: usize,
    per_distance: bool,
    distances: Option<RangeInclusive<u32>>,
    unsolvable: bool,
    pub(crate) split: Split,
    pub(crate) seed: u64,
}

impl Default for Scramble {
    fn default() -> Scramble {
        Scramble {
            count: 1,
            per_distance: false,
            distances: None,
            unsolvable: false,
            split: Split::All,
            seed: 0,
        }
    }
}

impl Scramble {
    /// Exactly this many boards. A larger count extends the same sequence.
    pub fn count(self, count: usize) -> Scramble {
        Scramble { count, per_distance: false, ..self }
    }

    /// Up to this many boards at each distance, shallowest first.
    pub fn per_distance(self, count: usize) -> Scramble {
        Scramble { count, per_distance: true, ..self }
    }

    /// Only boards at these distances.
    pub fn distance(self, distances: RangeInclusive<u32>) -> Scramble {
        Scramble { distances: Some(distances), ..self }
    }

    /// Only boards that cannot be solved.
    pub fn unsolvable(self) -> Scramble {
        Scramble { unsolvable: true, ..self }
    }

    /// Only boards of this split.
    pub fn split(self, split: Split) -> Scramble {
        Scramble { split, ..self }
    }

    /// The same seed gives the same boards.
    pub fn seed(self, seed: u64) -> Scramble {
        Scramble { seed, ..self }
    }

    fn check_available(&self, available: usize) -> Result<()> {
        if available >= self.count {
            return Ok(());
        }
        let which = match &self.distances {
            Some(range) if range.start() == range.end() => format!("at distance {}", range.start()),
            Some(range) => format!("at distances {} to {}", range.start(), range.end()),
            None => if self.unsolvable { "unsolvable" } else { "solvable" }.into(),
        };
        Err(bad_input!(
            "{} asked for, but only {available} {} are {which}",
            self.count,
            self.split.of_boards()
        ))
    }

    /// The first of some boards that are in the split, up to the count.
    fn first_of(&self, boards: impl Iterator<Item = Board>) -> Vec<Board> {
        boards.filter(|board| self.split.has(board)).take(self.count).collect()
    }

    /// Likewise, but they must be enough. If even all `total` are too few, they need not be drawn.
    fn enough_of(&self, boards: impl Iterator<Item = Board>, total: usize) -> Result<Vec<Board>> {
        if self.split == Split::All {
            self.check_available(total)?;
        }
        let boards = self.first_of(boards);
        self.check_available(boards.len()).map(|()| boards)
    }
}

impl Solver {
    /// Distinct boards, uniform over all that qualify. Past 12 cells, boards at a
    /// distance that holds too many to list come from random walks, and are not uniform.
    ///
    /// ```
    /// use taquin::{Scramble, Solver};
    ///
    /// let solver = Solver::default();
    /// let boards = solver.scramble(&Scramble::default().count(5).distance(20..=20).seed(1))?;
    /// assert_eq!((boards.len(), solver.distance(&boards[4])?), (5, Some(20)));
    /// # Ok::<(), taquin::Error>(())
    /// ```
    pub fn scramble(&self, wanted: &Scramble) -> Result<Vec<Board>> {
        let by_distance = wanted.per_distance || wanted.distances.is_some();
        if wanted.unsolvable && by_distance {
            return Err(bad_input!("unsolvable boards have no distance"));
        } else if wanted.distances.as_ref().is_some_and(RangeInclusive::is_empty) {
            return Err(bad_input!("a range of distances goes from low to high"));
        }
        self.rules().validate()?;
        if wanted.unsolvable && !self.goal().splits_by_parity() {
            return Err(bad_input!("every board can reach the goal {}", self.goal()));
        }
        check_count(wanted.count, self.goal().size())?;
        match (by_distance, by_distance && self.numbering().is_some()) {
            (true, true) => self.scramble_from_table(wanted),
            (true, false) if !self.rules().are_usual() => Err(bad_input!(
                "with other rules, boards at a distance come from an exact table, and these are too many for one"
            )),
            (true, false) => self.scramble_by_walks(wanted),
            (false, _) => self.scramble_anywhere(wanted),
        }
    }

    fn scramble_from_table(&self, wanted: &Scramble) -> Result<Vec<Board>> {
        let oracle = self.oracle()?;
        let entries = oracle.levels;
        let distances = wanted.distances.clone().unwrap_or(0..=u32::MAX);
        let board = |index| oracle.boards.board(index);
        if wanted.per_distance {
            let held =
                (0..).zip(entries.histogram()).filter(|(at, count)| *count > 0 && distances.contains(at));
            let layers = held.map(|(distance, _)| at_distance(entries, distance, wanted.seed));
            return Ok(layers.flat_map(|layer| wanted.first_of(layer.map(board))).collect());
        }
        let selection = Selection::new(entries, &distances);
        let total = selection.len();
        wanted.enough_of(selection.shuffled(Random::new(wanted.seed, 0)).map(board), total)
    }

    fn scramble_by_walks(&self, wanted: &Scramble) -> Result<Vec<Board>> {
        let distances = wanted.distances.clone().ok_or_else(|| {
            bad_input!(
                "{} has no table of all distances; give a range of them, such as 10 to 40",
                self.goal().size()
            )
        })?;
        let walks = Walks::new(self, &distances, wanted.split)?;
        if !wanted.per_distance {
            wanted.check_available(walks.available(&distances))?;
            return walks.draw(&distances, wanted.count, Random::new(wanted.seed, 0));
        }
        let draw = |distance: u32| {
            walks.draw(
                &(distance..=distance),
                wanted.count,
                Random::new(wanted.seed, u64::from(distance) + 1),
            )
        };
        Ok(distances.map(draw).collect::<Result<Vec<_>>>()?.concat())
    }

    fn scramble_anywhere(&self, wanted: &Scramble) -> Result<Vec<Board>> {
        let mut random = Random::new(wanted.seed, 0);
        let as_wanted = |board: Board| if wanted.unsolvable { board.twin() } else { board };
        if let Some(boards) = self.numbering() {
            let all = random.shuffled(boards.len()).map(|index| as_wanted(boards.board(index)));
            return wanted.enough_of(all, boards.len());
        }
        // Equal tiles can leave fewer boards than the count.
        const MOST_REPEATS: usize = 1000;
        let (mut seen, mut repeats) = (FxHashSet::default(), 0);
        let drawn = std::iter::repeat_with(|| as_wanted(shuffled_board(self.goal(), &mut random)));
        let fresh = drawn.map_while(|board| {
            repeats = if seen.insert(board.clone()) { 0 } else { repeats + 1 };
            (repeats < MOST_REPEATS).then(|| (repeats == 0).then_some(board))
        });
        wanted.enough_of(fresh.flatten(), usize::MAX)
    }
}

pub fn check_count(count: usize, size: Size) -> Result<()> {
    if size.cells() > 10 && count > MAX_TILES / size.cells() {
        return Err(bad_input!(
            "at this size, at most {} boards can be drawn at once",
            MAX_TILES / size.cells()
        ));
    }
    Ok(())
}

/// Uniform over the boards that can reach the goal.
pub fn shuffled_board(goal: &Board, random: &mut Random) -> Board {
    let mut tiles = crate::puzzle::Tiles::from_slice(goal.filled().tiles());
    (1..tiles.len()).for_each(|last| tiles.swap(last, random.below(last + 1)));
    let board = Board::of_any_tiles(goal.size(), tiles);
    if board.can_reach(goal) { board } else { board.twin() }
}
