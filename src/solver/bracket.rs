//! Optimal 5x5 solutions from both sides: IDA* raises the lower bound, and a beam lowers the upper one.
//!
//! IDA*'s last iteration is its largest. If the beam has a solution as short as that bound, it is
//! optimal, and the iteration is not needed.

use super::{
    jobs,
    loops::{Run, Wanted},
    setup::{Setup, Solved},
};
use crate::{
    Board, Move,
    search::{
        Counters, Limits, Path,
        beam::{self, Width},
    },
};

/// The beam keeps one board for this many expansions so far, and so takes about a fifth as
/// long as the iteration that it may save.
const EXPANSIONS_PER_WIDTH: u64 = 80;
/// A narrower beam is seldom optimal, and a wider one takes too much memory.
const LEAST_WIDTH: u64 = 1_000;
const MOST_WIDTH: u64 = 64_000;

pub(super) fn solve_from_both_sides(setup: &Setup, board: &Board) -> Solved {
    let (mut known, mut last_width, mut spent) = (None::<Vec<Move>>, 0, Counters::START);
    let limits = Limits::start(&setup.control, setup.timeout, None);
    let enough = &mut |bound: u32, counters: Counters| {
        let is_optimal =
            |known: &Option<Vec<Move>>| known.as_ref().is_some_and(|moves| moves.len() <= bound as usize);
        let width = (counters.expanded / EXPANSIONS_PER_WIDTH).min(MOST_WIDTH);
        if !is_optimal(&known) && width >= LEAST_WIDTH.max(2 * last_width) {
            let (moves, _) =
                beam::solve(board, &setup.goal, Width::new(width as usize, board.size())?, &|| {
                    limits.check(bound)
                })?;
            known = known.take().into_iter().chain([moves]).min_by_key(Vec::len);
            last_width = width;
        }
        spent = counters;
        Ok(is_optimal(&known))
    };
    let found = jobs::start(Run { setup, board, wanted: Wanted::FirstUnless(enough) })?;
    Ok(found.or(known.map(|moves| (Path { cost: moves.len() as u32, moves }, spent))))
}
