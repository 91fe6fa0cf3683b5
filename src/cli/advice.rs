//! What to try when a search reaches a limit.

use crate::{Algorithm, Heuristic, Limit, Search, Solver};

pub const LONG_SEARCH: &str = "this search may take long. `solve --fast` and `hint --fast` answer at once, \
    though perhaps not in the fewest moves; `taquin table build` makes optimal searches faster on 4x4 \
    (with --large) and 5x5; --timeout sets how long to wait";

/// The remedies that fit, the best first. `search` is the one that the command was told to use, if it takes one.
pub fn at_limit(limit: Limit, solver: &Solver, search: Option<&Search>) -> String {
    let size = solver.goal().size();
    let heuristic = search.and_then(|search| search.heuristic.as_ref());
    let mut remedies: Vec<String> = Vec::new();

    let algorithm = search.and_then(|search| search.algorithm);
    let is_textbook =
        algorithm.is_some_and(|chosen| !matches!(chosen, Algorithm::AStar | Algorithm::IdaStar));
    let is_weak =
        |chosen: &Heuristic| !matches!(chosen, Heuristic::Table | Heuristic::Pattern) && size.cells() <= 16;
    if is_textbook {
        remedies.push("leave out --algorithm to get the fastest".into());
    } else if heuristic.is_some_and(is_weak) {
        remedies.push("leave out --heuristic to get the strongest".into());
    } else if let Some(command) = solver.command_for_stronger_tables() {
        remedies.push(format!("build stronger tables once with `{command}`"));
    }
    match (limit, search) {
        (Limit::Time, _) => remedies.push("raise --timeout".into()),
        (Limit::Nodes, None) => {
            remedies.push("use `solve --algorithm idastar`, which needs almost no memory".into())
        }
        (Limit::Nodes, Some(_)) => {
            if !is_textbook && algorithm != Some(Algorithm::IdaStar) {
                remedies.push("pass --algorithm idastar, which needs almost no memory".into());
            }
            remedies.push("raise --max-nodes".into());
        }
    }
    if size.cells() > 9 {
        let command = if search.is_some() { "" } else { "solve " };
        remedies.push(format!("settle for a solution that may be longer with `{command}--fast`"));
    }
    match remedies.split_last() {
        Some((last, others @ [_, ..])) => format!("You can {}, or {last}", others.join(", ")),
        _ => format!("You can {}", remedies.concat()),
    }
}
