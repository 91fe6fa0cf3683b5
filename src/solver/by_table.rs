//! A* with the exact table as its heuristic. It goes straight to the goal, or else the entries
//! are wrong and could keep any search busy for ever.

use super::{
    paths::Paths,
    setup::{Setup, Solved},
};
use crate::{
    Algorithm, Board, Error, Limit, Ties,
    heuristic::{Estimate, ExactLookup, Prepared},
    search::{
        Counters, InTable, Limits, Node, Path, Reached, Silent, best_first, closed::Never, frontier::Descent,
    },
    state::Packed,
};

/// More than a straight path through any table can queue.
const MOST_NODES: usize = 1024;

type Position = Node<Reached<(), u32>>;

/// Whether that search is the very one that was asked for, with the same moves and counts.
#[inline]
pub(super) fn is_the_answer(setup: &Setup) -> bool {
    setup.algorithm == Algorithm::AStar && setup.ties() == Ties::Last && !setup.is_plain
}

/// Every solution, once that is quicker than a search for each.
#[inline(always)]
fn paths(setup: &Setup) -> Option<&Paths> {
    let Prepared::Table(distances) = &setup.prepared else { return None };
    let limits = || setup.search.max_nodes.is_some_and(|most| most < MOST_NODES);
    setup.paths.get(|| {
        Paths::new(setup.frame.class(), &distances.lookup(), setup.moves.plain()).filter(|_| !limits())
    })
}

/// `None` unless the table is the heuristic and the board is solvable.
#[inline(always)]
pub(super) fn follow(setup: &Setup, board: &Board) -> Solved {
    let Prepared::Table(distances) = &setup.prepared else { return Ok(None) };
    if let Some((paths, ranking)) = paths(setup).zip(setup.ranking) {
        let (state, blank) = setup.frame.state(board);
        let (index, is_solvable) = ranking.locate(state, blank);
        return Ok(is_solvable.then(|| paths.at(index)));
    }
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
