//! The sentences, rows and charts of reports, for the page in `web/` to lay out in its own way.
//! They change with that page, so they are no part of the public API.

use serde_json::{Value, json};

use super::{charts, comparison, evaluation::SUMMARY_KEY, parity_reason, text::Panel};
pub use super::{
    fields::in_costs,
    steps::{ending, step, tree},
};
use crate::{Board, Comparison, Evaluation, Goal};

/// Why a board cannot reach the goal, the goal that it may be meant for, and a board like it that can.
pub fn unsolvable(board: &Board, goal: &Board) -> Value {
    let likely_goal = board.plausible_goal(goal).map(|other| Goal::naming(&other).to_string());
    json!({ "reason": parity_reason(board, goal), "likelyGoal": likely_goal, "twin": board.twin() })
}

/// The table of a comparison on one board, and its key.
pub fn comparison(comparison: &Comparison) -> Value {
    let means = comparison.by_distance();
    let section = comparison::Section { title: String::new(), means: &means };
    json!({ "rows": section.rows(), "bars": section.bars().into_string(), "key": comparison::BOUNDS_KEY })
}

/// An evaluation, with the verdict and the counterexamples of its first heuristic.
pub fn evaluation(evaluation: &Evaluation) -> Value {
    let first = &evaluation.heuristics[0];
    let panel =
        |Panel { caption, board, marked }| json!({ "caption": caption, "board": board, "marked": marked });
    let counterexamples = first.counterexamples().into_iter().map(|(sentence, panels)| {
        json!({ "sentence": sentence, "panels": Vec::from_iter(panels.into_iter().map(panel)) })
    });
    let heat_maps = evaluation.heuristics.iter().map(|quality| {
        json!({ "name": quality.name, "svg": charts::heat_map(quality, evaluation.stats.last_level()) })
    });
    json!({
        "name": first.name,
        "verdict": first.verdict(),
        "isAdmissible": first.overestimates == 0,
        "counterexamples": Vec::from_iter(counterexamples),
        "rows": evaluation.summary_rows(),
        "key": SUMMARY_KEY,
        "dominance": Vec::from_iter(evaluation.dominance()),
        "heatMaps": Vec::from_iter(heat_maps),
        "costChart": charts::expansions(&evaluation.search_costs()),
        "costRows": evaluation.cost_rows(),
        "searched": evaluation.searched_boards(),
    })
}
