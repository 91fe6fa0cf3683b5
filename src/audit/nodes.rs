//! Compares the node counts that a solver prints with those of a correct A*.

use std::ops::RangeInclusive;

use super::printed::ProgramOutput;
use super::{
    Diagnosis,
    judge::{Judge, Trial},
};
use crate::{Heuristic, Verdict};

/// Shallower boards fit any heuristic, and deeper ones take long to bound.
const DISTANCES: RangeInclusive<u32> = 8..=16;
const BOARDS: usize = 6;

/// The count of expanded nodes in an output, if it has just one.
fn expanded(trial: &Trial) -> Option<u64> {
    let printed = ProgramOutput::new(trial.reply.as_text()?.output.into(), &trial.board);
    let is_count = |(label, _): &&(String, i64)| {
        label.contains("expand") || label.contains("expansion") || label.contains("explored")
    };
    match printed.numbers().iter().filter(is_count).collect::<Vec<_>>()[..] {
        [&(_, count)] => count.try_into().ok(),
        _ => None,
    }
}

pub fn node_counts(judge: &Judge) -> Option<Diagnosis> {
    let is_fit = |trial: &&Trial| {
        trial.verdict == Verdict::Correct
            && trial.distance.is_some_and(|distance| DISTANCES.contains(&distance))
    };
    let trials = judge.trials.iter().rev().filter(is_fit).take(BOARDS);
    let counts: Vec<(&Trial, u64)> =
        trials.map(|trial| Some((trial, expanded(trial)?))).collect::<Option<_>>()?;
    let &(deepest, count) = counts
        .first()
        .filter(|_| judge.solver.goal().size().cells() <= 9 && judge.solver.rules().are_usual())?;
    let bounds =
        |trial: &Trial, heuristic| judge.solver.expansion_bounds(&trial.board, heuristic).ok().flatten();
    let heuristics = [Heuristic::LinearConflict, Heuristic::Manhattan, Heuristic::Misplaced, Heuristic::Zero];
    // Many solvers count the goal too.
    let fits = |heuristic| {
        counts.iter().all(|&(trial, count)| {
            bounds(trial, heuristic).is_some_and(|it| (*it.start()..=it.end() + 1).contains(&count))
        })
    };
    let fitting: Vec<String> =
        heuristics.iter().filter(|&heuristic| fits(heuristic)).map(Heuristic::to_string).collect();
    if !fitting.is_empty() {
        let message = format!(
            "Its counts of expanded nodes, where they were checked, are those of a correct A* with the heuristic {}.",
            fitting.join(" or ")
        );
        return Some(Diagnosis::new("node_counts_fit", message));
    }
    let range = |heuristic| {
        bounds(deepest, heuristic).map(|it| format!("{} to {} with {heuristic}", it.start(), it.end()))
    };
    let message = format!(
        "Its counts of expanded nodes do not all fit A* with a usual heuristic. For {} it gives {count}, and A* expands {}. It may use another search or heuristic, expand boards twice, or count something else.",
        deepest.board,
        heuristics.iter().filter_map(range).collect::<Vec<_>>().join(", ")
    );
    Some(Diagnosis::new("node_counts_differ", message))
}
