//! Which of the numbers that a solver prints is the length of its solution.

use super::{
    habits::Probe,
    reading::{AnswerSource, Form, Hints, Location, MAX_LABELS},
};
use crate::{Board, Solver};

/// Words for a length, the surest first.
const NAMES: [&str; 9] =
    ["move", "length", "cost", "step", "distance", "depth", "movimiento", "paso", "transicion"];
/// Words for a solver's other figures.
const OTHER_FIGURES: &str = "node nodo expan generat explor visit max time manhattan misplaced hamming heuristic estimat \
    search initial inversion tried iteration limit memory queue frontier fringe";
/// A solver that compares searches prints at most this many lengths under one label.
const MAX_SOLUTIONS: usize = 6;

fn rank(label: &str) -> usize {
    NAMES.iter().position(|name| label.contains(name)).unwrap_or(NAMES.len())
}

/// Where a length could be, the likeliest first.
pub fn length_sources(hints: &Hints, probes: &[Probe]) -> Vec<AnswerSource> {
    let answers = || probes.iter().filter(|probe| !probe.is_refusal).map(|probe| probe.output.last.numbers());
    let mut labels: Vec<&str> = Vec::new();
    for (label, _) in answers().rev().take(3).flatten() {
        let is_other = OTHER_FIGURES.split(' ').any(|word| label.replace("goal node", "goal").contains(word));
        let has_room =
            labels.len() < MAX_LABELS || labels.len() < 2 * MAX_LABELS && rank(label) < NAMES.len();
        if has_room && !labels.contains(&label.as_str()) && !is_other && label != "h" {
            labels.push(label);
        }
    }
    labels.sort_by_key(|label| rank(label));
    let locations = labels.into_iter().flat_map(|label| {
        let counts: Vec<usize> =
            answers().map(|numbers| numbers.iter().filter(|(found, _)| found == label).count()).collect();
        // A label whose count varies from board to board numbers the steps, so only its last can be the length.
        let is_fixed =
            counts.len() > 2 && counts[0] <= MAX_SOLUTIONS && counts.iter().all(|&count| count == counts[0]);
        (0..if is_fixed { counts[0] } else { 1 })
            .rev()
            .map(|from_end| Location::Label(label.into(), from_end))
    });
    let notation = hints.notation.unwrap_or_default();
    [Location::Whole]
        .into_iter()
        .chain(locations)
        .map(|location| AnswerSource { form: Form::Length, notation, location })
        .collect()
}

/// Each probe that has a number there, and how far that is above its distance.
fn excesses<'a>(source: &AnswerSource, probes: &'a [Probe], goal: &Board) -> Vec<(&'a Probe<'a>, i64)> {
    let excess = |probe: &'a Probe| {
        let length = source.read(&probe.output, probe.board, goal).first()?.length()?;
        Some((probe, i64::from(length) - i64::from(probe.distance)))
    };
    probes.iter().filter(|probe| !probe.is_refusal).filter_map(excess).collect()
}

/// Every solution is longer than the shortest by an even number of moves, or by none. Other figures seldom keep
/// to that on every board. Other rules have no such pattern, so there a number must mostly be right.
fn could_be_solutions(excesses: &[(&Probe, i64)], solver: &Solver) -> bool {
    let is_mostly_right = || 2 * excesses.iter().filter(|(_, excess)| *excess == 0).count() > excesses.len();
    excesses.iter().all(|(_, excess)| *excess >= 0)
        && if solver.rules().are_usual() {
            excesses.iter().all(|(_, excess)| excess % 2 == 0)
        } else {
            is_mostly_right()
        }
}

/// Whether the numbers there are lengths, right or wrong. `others` are solvers for other goals.
pub fn is_length(source: &AnswerSource, probes: &[Probe], solver: &Solver, others: &[Solver]) -> bool {
    let goal = solver.goal();
    let excesses = excesses(source, probes, goal);
    let answered = probes.iter().filter(|probe| !probe.is_refusal).count();
    let count = |holds: &dyn Fn(&Probe, i64) -> bool| {
        excesses.iter().filter(|(probe, excess)| holds(probe, *excess)).count()
    };
    let right = count(&|_, excess| excess == 0);
    let (Some(label), Some(&(first, first_excess))) = (source.label(), excesses.first()) else {
        return !excesses.is_empty() && 2 * excesses.len() >= answered;
    };
    let distances_differ = excesses.iter().any(|(probe, _)| probe.distance != first.distance);
    let is_alone = label.is_empty()
        && excesses.iter().all(|(probe, _)| {
            probe.output.last.numbers().iter().filter(|(label, _)| label.is_empty()).count() == 1
        });
    let number = |probe: &Probe, excess: i64| i64::from(probe.distance) + excess;
    if distances_differ
        && count(&|probe, excess| number(probe, excess) == number(first, first_excess)) == excesses.len()
    {
        // It is the same for every board.
        return false;
    } else if rank(label) == NAMES.len() && !is_alone {
        return excesses.len() == answered
            && could_be_solutions(&excesses, solver)
            && right > 1
            && distances_differ;
    }
    let is_for = |other: &Solver| {
        let fits = |probe: &Probe, excess| {
            other.distance(probe.board).is_ok_and(|found| found.map(i64::from) == Some(number(probe, excess)))
        };
        2 * count(&fits) > answered
    };
    let is_for_goal = |other: &Solver| other.goal() != goal && is_for(other);
    let is_shifted = count(&|_, excess| excess == first_excess) == excesses.len()
        && (distances_differ || first_excess == 1);
    // A count of nodes is the length too on the easiest boards, and then outgrows it.
    let outgrows = count(&|_, excess| excess > 2 && excess % 2 == 1) > 1;
    2 * excesses.len() > answered
        && (is_shifted
            || excesses.len() > 3 && could_be_solutions(&excesses, solver) && distances_differ
            || 2 * count(&|_, excess| excess == 0 || excess == 1) > answered && !outgrows
            || others.iter().any(is_for_goal)
            || label.contains("cost") && solver.other_costs().any(is_for))
}

/// Whether a source has the length of a second solution: `BFS moves: 4`, and then `DFS moves: 30`.
pub fn is_another_length(
    source: &AnswerSource,
    first: &AnswerSource,
    probes: &[Probe],
    solver: &Solver,
) -> bool {
    let Some((label, first)) = source.label().zip(first.label()) else { return false };
    let words = |label: &str| label.split(' ').count();
    let is_alike = rank(label) < NAMES.len() && rank(label) == rank(first) && words(label) == words(first);
    let excesses = excesses(source, probes, solver.goal());
    is_alike && excesses.len() > 3 && could_be_solutions(&excesses, solver)
}
