//! What to try when a search runs long, or reaches a limit.
//!
//! `search` is the one that the command was told to use, if it takes one.

use super::{Exit, console};
use crate::{Algorithm, Error, Heuristic, Limit, Result, Search, Solver};

const WAIT: &str = "say how long to wait with --timeout";

pub fn while_waiting(solver: &Solver, search: Option<&Search>) -> String {
    format!("this search may take long. {}", you_can(remedies(solver, search, &[WAIT])))
}

/// For a command that needs true distances, so that a longer solution is no remedy.
pub fn while_measuring(solver: &Solver) -> String {
    let remedies = faster_search(solver, None).into_iter().chain([WAIT.into()]);
    format!("this search may take long. {}", you_can(remedies.collect()))
}

pub fn at_limit(limit: Limit, solver: &Solver, search: Option<&Search>) -> String {
    let for_limit: &[&str] = match (limit, search.map(|search| search.algorithm)) {
        (Limit::Time, _) => &["raise --timeout"],
        (Limit::Depth, _) => return you_can(vec!["raise --depth-limit".into()]),
        (Limit::Stuck, _) => return you_can(vec!["try another --seed".into(), "another --algorithm".into()]),
        (Limit::Nodes, None) => &["use `solve --algorithm idastar`, which needs almost no memory"],
        (Limit::Nodes, Some(None | Some(Algorithm::AStar))) => {
            &["pass --algorithm idastar, which needs almost no memory", "raise --max-nodes"]
        }
        (Limit::Nodes, Some(_)) => &["raise --max-nodes"],
    };
    you_can(remedies(solver, search, for_limit))
}

/// Ends a command that could not draw its boards. A limit's bounds are left out: they are of a board that nobody saw.
pub fn drawing_failed(error: Error) -> Result<Exit> {
    let Error::Limit { limit, .. } = error else { return Err(error) };
    let longer = if limit == Limit::Time { ", or raise --timeout" } else { "" };
    console::error(&format!(
        "the search for such boards reached its {limit}. You can lower --distance{longer}"
    ));
    Ok(Exit::Unfinished)
}

/// The remedies that fit, the best first.
fn remedies(solver: &Solver, search: Option<&Search>, for_limit: &[&str]) -> Vec<String> {
    let mut remedies = Vec::from_iter(faster_search(solver, search));
    remedies.extend(for_limit.iter().map(ToString::to_string));
    if solver.goal().size().cells() > 9 {
        let flag = if search.is_some() { "--fast" } else { "`solve --fast` or `hint --fast`" };
        remedies.push(format!("settle for a solution that may be longer with {flag}"));
    }
    remedies
}

fn you_can(remedies: Vec<String>) -> String {
    match remedies.split_last() {
        Some((last, others @ [_, ..])) => format!("You can {}, or {last}", others.join(", ")),
        _ => format!("You can {}", remedies.concat()),
    }
}

/// How to get an optimal solution sooner, if there is a way.
fn faster_search(solver: &Solver, search: Option<&Search>) -> Option<String> {
    let is_slow = |chosen| !matches!(chosen, Algorithm::AStar | Algorithm::IdaStar);
    let is_weak = |chosen: &Heuristic| {
        !matches!(chosen, Heuristic::Table | Heuristic::Pattern) && solver.goal().size().cells() <= 16
    };
    if search.and_then(|search| search.algorithm).is_some_and(is_slow) {
        Some("leave out --algorithm to get the fastest".into())
    } else if search.and_then(|search| search.heuristic.as_ref()).is_some_and(is_weak) {
        Some("leave out --heuristic to get the strongest".into())
    } else {
        solver
            .command_for_stronger_tables()
            .map(|command| format!("build stronger tables once with `{command}`"))
    }
}
