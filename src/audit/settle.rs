//! Settles once how a solver's output is to be read.
//!
//! Every way that could apply is tried on the first answers, and the one that makes most
//! sense of them wins. If none does they are unreadable: a solver is never accused on a
//! guess about its output.

use super::{
    extract,
    reading::{Form, Hints, Reading},
};
use crate::{
    Board, Goal, Notation, Solver,
    analysis::Attempt,
    notation::{Written, claims_no_solution},
};

/// A solvable board other than the goal, its distance, and what the solver printed.
pub type Probe<'a> = (&'a Board, u32, &'a str);

/// How many probes a reading makes sense of. The fields are in order of weight.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Score {
    /// Most are moves or paths. A right length beside them must not hide wrong moves.
    replayable: bool,
    right: usize,
    /// Right, or wrong in a way that a solver would be.
    sensible: usize,
    readable: usize,
}

pub fn settle(solver: &Solver, hints: &Hints, probes: &[Probe]) -> Option<Reading> {
    let size = solver.goal().size();
    let named =
        Goal::NAMED.into_iter().filter(|_| size.cells() <= 9).filter_map(|goal| goal.board(size).ok());
    let scorer = Scorer { goal: solver.goal(), others: named.map(Solver::new).collect(), hints, probes };
    // The earliest of equals wins.
    let scored: Vec<(Score, Reading)> = candidates(hints, probes)
        .into_iter()
        .rev()
        .filter_map(|reading| Some((scorer.score(&reading)?, reading)))
        .collect();
    let (_, best) = scored.iter().max_by_key(|(score, _)| score)?;

    let length =
        scored.iter().rfind(|(score, reading)| reading.form == Form::Length && score.right == probes.len());
    let is_everywhere =
        |line: &&str| probes.iter().all(|(.., output)| output.lines().any(|other| other == *line));
    let claims =
        probes.iter().take(1).flat_map(|(.., output)| output.lines()).filter(|line| claims_no_solution(line));
    Some(Reading {
        length: length.map(|(_, reading)| Box::new(reading.clone())),
        banner: claims.take(MAX_LABELS).filter(is_everywhere).map(String::from).collect(),
        ..best.clone()
    })
}

struct Scorer<'a> {
    goal: &'a Board,
    /// For the named goals.
    others: Vec<Solver>,
    hints: &'a Hints,
    probes: &'a [Probe<'a>],
}

impl Scorer<'_> {
    /// `None` if the reading is not to be believed.
    fn score(&self, reading: &Reading) -> Option<Score> {
        let Scorer { goal, hints, probes, .. } = *self;
        let (mut score, mut explained, mut ends) = (Score::default(), 0, Vec::new());
        for probe @ &(board, distance, output) in probes {
            let Some(attempt) = reading.extract(hints, output, board, goal) else { continue };
            score.readable += usize::from(attempt.length() != Some(0));
            score.right += usize::from(
                attempt == Attempt::Length(distance) || attempt.end(board).as_ref() == Some(goal),
            );
            explained += usize::from(self.explains(reading, &attempt, probe));
            ends.extend(attempt.end(board));
        }
        // Moves that all end on one board are a solver for another goal.
        let agreeing = ends.iter().map(|end| ends.iter().filter(|&other| other == end).count()).max();
        score.sensible = score.right.max(explained).max(agreeing.filter(|&most| most > 1).unwrap_or(0));
        let makes_sense = 2 * score.sensible > probes.len();
        score.replayable = makes_sense && reading.form != Form::Length;

        let is_asked_for = hints.form.is_some() || hints.notation.is_some();
        let is_plain = reading.label.is_none()
            && (reading.form != Form::Boards && reading.notation != Notation::Number || is_asked_for);
        (makes_sense || is_plain && 2 * score.readable >= probes.len()).then_some(score)
    }

    /// Whether an answer is what a solver with a common slip would give.
    fn explains(&self, reading: &Reading, attempt: &Attempt, &(board, distance, output): &Probe) -> bool {
        if let Attempt::Length(length) = *attempt {
            let fits = |other: &Solver| other.distance(board).is_ok_and(|found| found == Some(length));
            return length == distance + 1 || self.others.iter().any(fits);
        } else if reading.form != Form::Moves || reading.notation == Notation::Number {
            return false;
        }
        // Directions are the answer if there are as many as it needs, or only the last is missing.
        let is_one_short = |end: Board| end.neighbours().any(|(_, next)| next == *self.goal);
        let is_about_right = attempt.length() == Some(distance)
            || attempt.length() == Some(distance - 1)
                && distance > 1
                && attempt.end(board).is_some_and(is_one_short);
        // The wrong notation, given by the user, is a fault to explain and not a failure to read.
        let flipped = Reading { notation: reading.notation.other(), ..reading.clone() };
        let solves_flipped = || {
            flipped.extract(self.hints, output, board, self.goal)?.end(board).filter(|end| end == self.goal)
        };
        is_about_right || self.hints.notation.is_some() && solves_flipped().is_some()
    }
}

const MAX_LABELS: usize = 20;

fn candidates(hints: &Hints, probes: &[Probe]) -> Vec<Reading> {
    let texts: Vec<_> =
        probes.iter().rev().take(3).filter_map(|(.., output)| hints.narrow(output, false)).collect();
    let labels = |of_line: &dyn Fn(&str) -> Vec<String>| {
        let mut labels = vec![None];
        for label in texts.iter().flat_map(|text| text.lines()).flat_map(of_line).map(Some) {
            if !labels.contains(&label) && labels.len() < MAX_LABELS {
                labels.push(label);
            }
        }
        labels
    };
    let mut readings = Vec::new();
    for notation in
        hints.notation.map_or(vec![Notation::Blank, Notation::Tile, Notation::Number], |given| vec![given])
    {
        let of_line = |line: &str| {
            let (label, moves) = extract::labelled_moves(line, notation == Notation::Number);
            Vec::from_iter(Written::read(moves).is_some_and(|written| written.len() > 0).then_some(label))
        };
        readings.extend(labels(&of_line).into_iter().map(|label| Reading::new(Form::Moves, notation, label)));
        readings.push(Reading { every_match: true, ..Reading::new(Form::Moves, notation, None) });
    }
    let notation = hints.notation.unwrap_or_default();
    readings.push(Reading::new(Form::Boards, notation, None));
    let mut lengths = labels(&|line| {
        let labels = extract::labelled_numbers(line).into_iter().map(|(label, _)| label);
        labels.filter(|label| extract::length_rank(label).is_some()).collect()
    });
    lengths.sort_by_key(|label| label.as_deref().and_then(extract::length_rank));
    readings.extend(lengths.into_iter().map(|label| Reading::new(Form::Length, notation, label)));
    readings.retain(|reading| hints.form.is_none_or(|form| form == reading.form));
    readings
}
