//! Makes a given solution shorter.

use rustc_hash::FxHashMap;

use super::{Solution, Solver};
use crate::{
    Board, Move, Result, Search, TileMove,
    error::{bad_input, unless_limited},
    search::{Counters, Limits, beam::shortening::Shortening},
};

impl Solver {
    /// A solution that costs no more than these moves, which must solve the board. It is optimal wherever that is
    /// quick to prove. Otherwise it takes a second or two, or less if there is a timeout.
    ///
    /// ```
    /// use taquin::{Board, Notation, Solver};
    ///
    /// let board: Board = "123406758".parse()?;
    /// let shorter = Solver::default().shorten(&board, &board.read_moves("ULRDDR", Notation::Blank)?)?;
    /// assert_eq!((shorter.written(Notation::Blank), shorter.is_optimal()), ("DR".into(), true));
    /// # Ok::<(), taquin::Error>(())
    /// ```
    pub fn shorten<M: Copy + Into<TileMove>>(&self, board: &Board, moves: &[M]) -> Result<Solution> {
        board.check_against(self.goal())?;
        let (rules, legal) = (self.rules(), board.with_tiles(moves));
        if legal.len() < moves.len() {
            return Err(bad_input!("move {} of {} is illegal", legal.len() + 1, moves.len()));
        }
        let end = board.path(&legal).last().expect("a path has its start");
        if !end.solves(self.goal()) {
            return Err(bad_input!("the moves do not solve the board; they end at {end}"));
        }

        let limits = Limits::start(&self.control, self.timeout, None);
        let fast = self.searcher(&Search::default().fast())?.solve(board)?.expect("the moves solve it");
        let lower_bound = fast.lower_bound();
        let solution =
            |moves: &[TileMove]| Solution::under(rules, board, moves, Counters::START).proving(lower_bound);
        // Among equals the first is taken, so moves that cannot be bettered stay as they were.
        let all = [solution(&without_loops(board, &legal)), solution(&fast.tile_moves())];
        let best = all.into_iter().min_by_key(Solution::cost).expect("there are two");
        if best.is_optimal() || !board.is_usual() {
            return Ok(best);
        }

        let (cost, check) = (&|moves: &[Move]| rules.cost_of(board, moves), &|| limits.check(0));
        let mut shortening = Shortening { start: board, moves: best.moves().into(), cost, check };
        unless_limited(shortening.run())?;
        let shorter = solution(&without_loops(board, &board.with_tiles(&shortening.moves)));
        Ok(if shorter.cost() < best.cost() { shorter } else { best })
    }
}

/// The path with no board in it twice.
fn without_loops(start: &Board, moves: &[TileMove]) -> Vec<TileMove> {
    let last_visits = FxHashMap::from_iter(start.path(moves).zip(0..));
    let (mut board, mut kept) = (start.clone(), Vec::new());
    while let Some(&step) = moves.get::<usize>(last_visits[&board]) {
        kept.extend(board.slide(step));
    }
    kept
}
