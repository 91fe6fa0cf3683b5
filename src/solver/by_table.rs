//! A* with the exact table as its heuristic. It goes straight to the goal, or else the entries
//! are wrong and could keep any search busy for ever.

use std::ops::ControlFlow::{Break, Continue};

use super::setup::{Setup, Solved};
use crate::{
    Algorithm, Board, Error, Limit, Ties,
    heuristic::{Estimate, ExactLookup, Prepared},
    search::{
        Counters, InTable, Limits, Node, Path, Reached, Silent,
        best_first::{self, BestFirst},
        closed::Never,
        frontier::Descent,
    },
    state::Packed,
};

/// More than a straight path through any table can queue.
const MOST_NODES: usize = 1024;

/// How many searches take turns. Each step waits for an entry, and this many can wait at once.
pub(super) const TOGETHER: usize = 6;

type Position = Node<Reached<(), u32>>;

/// Whether that search is the very one that was asked for, with the same moves and counts.
#[inline]
pub(super) fn is_the_answer(setup: &Setup) -> bool {
    setup.algorithm == Algorithm::AStar && setup.ties() == Ties::Last && !setup.is_plain
}

/// `None` unless the table is the heuristic and the board is solvable.
#[inline(always)]
pub(super) fn follow(setup: &Setup, board: &Board) -> Solved {
    let Prepared::Table(distances) = &setup.prepared else { return Ok(None) };
    let table = &distances.lookup();
    let Some(problem) = problem(setup, board, table) else { return Ok(None) };
    let (start, limits) = (Node::root(problem.start), limits(setup));
    match best_first::search(
        &problem,
        Descent::new(|node| f(table, node), &start),
        Never,
        &limits,
        &mut Silent,
    ) {
        Ok(Some(found)) if is_straight(&found, f(table, &start)) => Ok(Some(found)),
        Ok(_) => Err(distances.condemn()),
        Err(Error::Limit { limit: Limit::Nodes, .. }) if limits.max_nodes == Some(MOST_NODES) => {
            Err(distances.condemn())
        }
        Err(error) => Err(error),
    }
}

/// The same for a few boards at once. It leaves `None` for any that is in any way out of the ordinary.
pub(super) fn follow_together(setup: &Setup, boards: &[Board]) -> [Option<(Path, Counters)>; TOGETHER] {
    let mut results = [const { None }; TOGETHER];
    let (Prepared::Table(distances), true) = (&setup.prepared, is_the_answer(setup)) else { return results };
    let (table, limits) = (&distances.lookup(), &limits(setup));
    let (mut searches, mut any_problem) = ([const { None }; TOGETHER], None);
    for (board, search) in boards.iter().zip(&mut searches) {
        if board.check_against(&setup.goal).is_ok()
            && let Some(problem) = problem(setup, board, table)
        {
            let start = Node::root(problem.start);
            let frontier = Descent::new(|node| f(table, node), &start);
            *search = Some((BestFirst::new(&problem, frontier, Never, limits), f(table, &start)));
            any_problem = Some(problem);
        }
    }
    // Their problems differ only in the start, which each has taken by now.
    let Some(problem) = any_problem else { return results };
    let problem = &InTable { table, moves: setup.moves.plain(), ..problem };
    let mut running = searches.iter().flatten().count();
    while running > 0 {
        for (slot, result) in searches.iter_mut().zip(&mut results) {
            let Some((search, distance)) = slot else { continue };
            let path = match search.step(problem, limits, &mut Silent) {
                Ok(Continue(())) => continue,
                Ok(Break(path)) => path,
                Err(_) => None,
            };
            *result = path.map(|path| (path, search.counters)).filter(|found| is_straight(found, *distance));
            (*slot, running) = (None, running - 1);
        }
    }
    results
}

/// `None` if the board is unsolvable.
#[inline(always)]
fn problem<'a>(setup: &'a Setup, board: &Board, table: &'a ExactLookup) -> Option<InTable<'a>> {
    let Reached { memo, arrival, .. } = setup.problem::<Packed, _>(board, table)?.start;
    Some(InTable { table, moves: setup.moves.plain(), start: Reached { board: (), memo, arrival } })
}

#[inline]
fn limits(setup: &Setup) -> Limits<'_> {
    let max_nodes = setup.search.max_nodes.filter(|&most| most < MOST_NODES && !setup.algorithm.deepens());
    Limits::start(&setup.control, None, max_nodes.or(Some(MOST_NODES)))
}

#[inline]
fn f(table: &ExactLookup, node: &Position) -> u32 {
    node.cost + table.value(&node.state.memo)
}

#[inline]
fn is_straight((path, counters): &(Path, Counters), distance: u32) -> bool {
    path.cost == distance && counters.expanded == u64::from(distance)
}
