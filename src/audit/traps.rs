//! The 3x3 boards that expose known faults, from `data/audit-*.tsv`.

use crate::{Board, Solver};

pub struct Trap {
    pub board: Board,
    /// For each fault: its code, and one bit for each modelled solver with it that fails here.
    pub catches: Vec<(&'static str, u64)>,
}

/// In the solver's own goal, the most useful first. Other sizes have none.
pub fn for_solver(solver: &Solver) -> Vec<Trap> {
    let file = match solver.canonical_goal().tiles() {
        [1, 2, 3, 4, 5, 6, 7, 8, 0] => include_str!("../../data/audit-blank8.tsv"),
        [1, 2, 3, 4, 5, 6, 7, 0, 8] => include_str!("../../data/audit-blank7.tsv"),
        [1, 2, 3, 4, 0, 5, 6, 7, 8] => include_str!("../../data/audit-blank4.tsv"),
        _ => return Vec::new(),
    };
    let trap = |record: crate::Record| {
        let catches = |&(code, _): &(&'static str, &str)| {
            Some((code, u64::from_str_radix(&record.field(code)?, 16).ok()?))
        };
        Some(Trap {
            board: solver.equivalent_of(record.board().ok()?),
            catches: FAULTS.iter().filter_map(catches).collect(),
        })
    };
    crate::Reader::new(file.as_bytes()).flatten().filter_map(trap).collect()
}

/// The modelled faults, and what each means.
pub const FAULTS: [(&str, &str); 9] = [
    ("counts_blank", "the heuristic counts the blank as a tile; leave it out"),
    (
        "pair_conflicts",
        "linear conflict adds 2 for each reversed pair; add 2 for each tile that must leave its line",
    ),
    (
        "visited_when_queued",
        "a board counts as visited when first queued, so a shorter way to it is thrown away; close a board when it is expanded",
    ),
    ("no_update", "a queued board keeps its old priority when a shorter way to it is found; queue it again"),
    ("no_reopening", "the heuristic is inconsistent and closed boards are never reopened"),
    ("ignores_g", "the queue is ordered by h alone; order it by g + h"),
    ("weighted", "the heuristic is scaled up, or overestimates widely"),
    ("shared_visited", "IDA* shares one visited set between branches; exclude only the current path"),
    ("loose_bound", "IDA* raises its bound too far; raise it to the least f that was cut off"),
];
