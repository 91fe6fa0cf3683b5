//! Shortens a path by searching again: the whole of it from each end, and then stretch by stretch.
//!
//! The guides misjudge other boards from the other end, so two beams that face each other do better than one of twice
//! the width. A beam errs more the further it goes, so on a long path it can also better its own stretches.

use super::{Check, Width};
use crate::{Board, Move, Result};

/// How many boards one pass over the whole path may expand, and one over all its stretches.
const WHOLE_WORK: usize = 2_500_000;
const STRETCH_WORK: usize = 200_000;
/// A stretch has this many moves for each cell, and overlaps the last by half.
const STRETCH_PER_CELL: usize = 2;
/// A short path gains nothing from a wider beam.
const WIDEST: usize = 40_000;

/// Moves from a board to the goal. They are legal after each change, so the work may end at any time.
pub(crate) struct Shortening<'a> {
    pub start: &'a Board,
    pub moves: Vec<Move>,
    /// What a path from the start costs.
    pub cost: &'a dyn Fn(&[Move]) -> u64,
    pub check: Check<'a>,
}

impl Shortening<'_> {
    pub fn run(&mut self) -> Result<()> {
        let stretch = STRETCH_PER_CELL * self.start.size().cells();
        for is_backward in [false, true] {
            self.search_again(0, self.moves.len(), WHOLE_WORK, is_backward)?;
        }
        for is_backward in [false, true] {
            let mut first = 0;
            while first + stretch / 2 < self.moves.len() {
                self.search_again(first, self.moves.len().min(first + stretch), STRETCH_WORK, is_backward)?;
                first += stretch / 2;
            }
        }
        Ok(())
    }

    /// A stretch that is no worse is taken too, since it gives the next search other boards to join.
    fn search_again(&mut self, first: usize, end: usize, work: usize, is_backward: bool) -> Result<()> {
        let after = |made: usize| self.start.path(&self.moves[..made]).last().expect("a path has its start");
        let (from, to) = if is_backward { (after(end), after(first)) } else { (after(first), after(end)) };
        let width = Width::new((work / self.moves.len().max(1)).clamp(1, WIDEST), from.size())?;
        let (mut found, _) = super::solve(&from, &to, width, self.check)?;
        if is_backward {
            found = found.into_iter().rev().map(Move::opposite).collect();
        }
        let moves = [&self.moves[..first], &found, &self.moves[end..]].concat();
        if (self.cost)(&moves) <= (self.cost)(&self.moves) {
            self.moves = moves;
        }
        Ok(())
    }
}
