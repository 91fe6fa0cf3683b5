//! [`Search::fast`]: a brief try for an optimal solution, and then the beam.

use std::time::Duration;

use super::{Solution, setup::Setup, shelf::Shelf, stand_in};
use crate::{
    Algorithm, Board, Error, Heuristic, Result, Search, Size,
    monitor::Control,
    puzzle::Rules,
    search::{
        Limits,
        beam::{self, Check, Width},
    },
    state::{Packed, Variant},
};

/// Expansions for the optimal search: with pattern databases about the beam's time, as they
/// nearly always finish, and otherwise a small part of it.
const PATTERN_EXPANSIONS: u64 = 1 << 21;
const PLAIN_EXPANSIONS: u64 = 1 << 15;
/// Exact tables up to this size are made in a moment, so every machine has them.
const MOST_CELLS_OF_SMALL_TABLE: usize = 10;

pub(super) struct Fast {
    width: Width,
    /// Only a beam that is wider than usual has one, so that any other gives the same result each time.
    timeout: Option<Duration>,
}

impl Fast {
    pub fn new(size: Size, timeout: Option<Duration>, width: Option<usize>) -> Result<Fast> {
        let width = width.map_or(Ok(Width::usual(size)), |width| Width::new(width, size))?;
        Ok(Fast { width, timeout: timeout.filter(|_| width.get() > Width::usual(size).get()) })
    }

    /// Every solvable board gets a solution, so the usual beam stands in for one that runs out of time.
    pub fn solve(
        &self,
        Setup { book, control, .. }: &Setup,
        board: &Board,
        lower_bound: u32,
    ) -> Result<Option<Solution>> {
        let (limits, rules) = (Limits::start(control, self.timeout, None), &book.rules);
        board.check_against(&rules.goal)?;
        if !board.can_reach(&rules.goal) {
            return Ok(None);
        }
        match by_beam(board, rules, self.width, lower_bound, &|| limits.check(lower_bound)) {
            Err(Error::Limit { .. }) => {
                let (wide, usual) = (self.width.get(), Width::usual(board.size()));
                let note =
                    format!("a width of {wide} reached the time limit, so one of {} answered", usual.get());
                control.monitor.note(&note);
                by_beam(board, rules, usual, lower_bound, &|| control.check_cancelled()).map(Some)
            }
            solved => solved.map(Some),
        }
    }
}

/// The optimal search that is worth a brief try, if these rules have one at this size. Without `may_use_files` its
/// result is the same anywhere, since it cannot depend on what has been built.
pub(super) fn brief_search(shelf: &Shelf, control: &Control, may_use_files: bool) -> Result<Option<Setup>> {
    let (cells, are_usual) = (shelf.goal.size().cells(), shelf.book.rules.are_usual());
    let may_use_files = may_use_files && cells <= Packed::MAX_CELLS;
    let briefly = |heuristic, expansions| Search {
        max_expanded: Some(expansions),
        ..Search::default().algorithm(Algorithm::IdaStar).heuristic(heuristic)
    };
    let search = if !are_usual && cells > Variant::MOST_CELLS {
        return Ok(None);
    } else if (cells <= MOST_CELLS_OF_SMALL_TABLE || may_use_files || !are_usual)
        && shelf.has_table(control)?
    {
        Search::default()
    } else if may_use_files && are_usual && shelf.has_pattern_tables() {
        briefly(Heuristic::Pattern, PATTERN_EXPANSIONS)
    } else {
        briefly(Heuristic::LinearConflict, PLAIN_EXPANSIONS)
    };
    let one_thread = Control { threads: std::num::NonZero::new(1), ..control.clone() };
    Setup::new(shelf, &one_thread, None, &search).map(Some)
}

/// Makes the bound of a search that reached a limit a whole cost. For an optimal search it adds that of a fast one.
pub(super) fn with_bounds(setup: &Setup, board: &Board, error: Error) -> Error {
    after_limit(setup, board, error).0
}

/// The same, and the fast solution if the bound proves it optimal.
#[cold]
pub(super) fn after_limit(setup: &Setup, board: &Board, error: Error) -> (Error, Option<Solution>) {
    let Error::Limit { limit, lower_bound, stuck, sought, .. } = error else { return (error, None) };
    let (rules, size) = (&setup.book.rules, board.size());
    let is_hurried = setup.timeout.is_some_and(|timeout| timeout < Duration::from_secs(1));
    let width = if is_hurried { Width::quick(size) } else { Width::usual(size) };
    let fast = || by_beam(board, rules, width, lower_bound, &|| setup.control.check_cancelled());
    match setup.is_optimal.then(fast).transpose() {
        Ok(fast) => {
            let upper_bound = fast.as_ref().map(|fast| fast.cost().div_ceil(rules.scale.unit.into()) as u32);
            let lower_bound = rules.scale.level(lower_bound);
            (
                Error::Limit { limit, lower_bound, upper_bound, stuck, sought },
                fast.filter(Solution::is_optimal),
            )
        }
        Err(cancelled) => (cancelled, None),
    }
}

/// The beam goes by the number of moves, whatever they cost.
pub(super) fn by_beam(
    board: &Board,
    rules: &Rules,
    width: Width,
    lower_bound: u32,
    check: Check,
) -> Result<Solution> {
    let (start, goal) = stand_in::usual_puzzle(board, &rules.goal);
    let (moves, counters) = beam::solve(&start, &goal, width, check)?;
    let mut moves = stand_in::real_moves(board, &moves);
    // A loose goal may be met before every tile is where the beam was told to take it.
    let needed = board.path(&moves).position(|board| board.solves(&rules.goal));
    moves.truncate(needed.unwrap_or(moves.len()));
    Ok(Solution::under(rules, board, &moves, counters).proving(Some(lower_bound)))
}
