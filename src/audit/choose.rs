//! Chooses how a solver's output is to be read.
//!
//! Every source that could apply is tried on a sample of its outputs, and the one that makes most
//! sense of them wins. If none does they are unreadable: a solver is never accused on a guess
//! about its output.

use super::{
    habits::{Probe, observe},
    lengths::{is_another_length, is_length, length_sources},
    reading::{AnswerSource, Form, Habits, Hints, Location, MAX_LABELS, Reading},
    reply_text::ReplyText,
    walks::Walk,
};
use crate::{
    Board, Goal, Notation, Solver,
    answer::{Attempt, Task},
};

/// A language model's reply is shorter than this.
const MAX_REPLY_BYTES: usize = 1 << 16;

/// How many probes a source makes sense of. The fields are in order of weight.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Score {
    right: usize,
    /// Right, or wrong in a way that a solver would be.
    sensible: usize,
    readable: usize,
}

pub fn choose_reading(
    solver: &Solver,
    hints: &Hints,
    replies: &[(&Board, u32, ReplyText)],
) -> Option<Reading> {
    let goal = solver.goal();
    let (habits, probes) = observe(hints, solver, replies);
    let named = Goal::NAMED.into_iter().filter(|_| goal.size().cells() <= 9 && solver.rules().are_usual());
    let others: Vec<Solver> =
        named.filter_map(|named| named.board(goal.size()).ok()).map(Solver::new).collect();
    let scorer = Scorer { goal, hints, habits: &habits, probes: &probes };
    let is_wanted = |source: &AnswerSource| hints.form.is_none_or(|form| form == source.form);
    let mut lengths = length_sources(hints, &probes);
    lengths.retain(|source| is_length(source, &probes, solver, &others));
    // The earliest of equals wins.
    let length = lengths.iter().rev().max_by_key(|source| scorer.tally(source).0.right).cloned();

    // A right length must not hide wrong moves, so it is judged only where there are none.
    let mut replayable = replayable_sources(hints, &probes);
    replayable.retain(|source| {
        is_wanted(source) && !(source.form == Form::Boards && habits.prints_search && length.is_some())
    });
    let scored: Vec<(Score, &AnswerSource)> =
        replayable.iter().filter_map(|source| Some((scorer.score(source)?, source))).collect();
    let is_preferred = |&&(score, source): &&(Score, &AnswerSource)| {
        (source.location != Location::FinalAnswer && score.sensible > 0, score)
    };
    let best = scored
        .iter()
        .rev()
        .max_by_key(is_preferred)
        .filter(|(score, _)| score.sensible > 0 || length.is_none());
    let (sources, length) = match best {
        Some(&(score, best)) => {
            let is_another = |&&(other, source): &&(Score, &AnswerSource)| {
                let is_alike = source.notation == best.notation && source.label().and(best.label()).is_some();
                source == best || is_alike && other.right > 1 && 4 * other.right >= 3 * score.right
            };
            (scored.iter().filter(is_another).map(|&(_, source)| source.clone()).collect(), length)
        }
        None => {
            let best = length.filter(is_wanted)?;
            lengths.retain(|source| *source == best || is_another_length(source, &best, &probes, solver));
            (lengths, None)
        }
    };
    Some(Reading { sources, length, habits })
}

fn replayable_sources(hints: &Hints, probes: &[Probe]) -> Vec<AnswerSource> {
    let mut sources = Vec::new();
    let notations =
        hints.notation.map_or(vec![Notation::Blank, Notation::Tile, Notation::Number], |given| vec![given]);
    let is_reply = probes.iter().all(|probe| probe.output.last.text.len() < MAX_REPLY_BYTES);
    for notation in notations {
        let mut locations = vec![Location::Whole];
        for probe in probes.iter().rev().filter(|probe| !probe.is_refusal).take(3) {
            for (label, _) in probe.output.last.moves(notation == Notation::Number) {
                let location = Location::Label(label.clone(), 0);
                if locations.len() < MAX_LABELS && !locations.contains(&location) {
                    locations.push(location);
                }
            }
        }
        locations.push(Location::EveryMatch);
        locations.extend(is_reply.then_some(Location::FinalAnswer));
        sources.extend(locations.into_iter().map(|location| AnswerSource {
            form: Form::Moves,
            notation,
            location,
        }));
    }
    sources.push(AnswerSource {
        form: Form::Boards,
        notation: hints.notation.unwrap_or_default(),
        location: Location::Whole,
    });
    sources
}

struct Scorer<'a> {
    goal: &'a Board,
    hints: &'a Hints,
    habits: &'a Habits,
    probes: &'a [Probe<'a>],
}

impl Scorer<'_> {
    /// `None` if a source of moves or boards is not to be believed.
    fn score(&self, source: &AnswerSource) -> Option<Score> {
        let (score, is_search_log) = self.tally(source);
        let answered = self.probes.iter().filter(|probe| !probe.is_refusal).count().max(1);
        let is_asked_for = self.hints.form.is_some() || self.hints.notation.is_some();
        let is_believed = match source.location {
            Location::FinalAnswer => 2 * score.right > answered && !self.habits.prints_search,
            // Moves that a search logs as it tries them are right on easy boards too.
            Location::Label(..) if is_search_log => false,
            // Three solutions are no accident, however many of the others are broken.
            _ => 2 * score.sensible > answered || score.right >= 3,
        };
        let is_plain = matches!(source.location, Location::Whole | Location::EveryMatch)
            && (source.form == Form::Moves && source.notation != Notation::Number || is_asked_for);
        match is_believed {
            true => Some(score),
            false => (is_plain && 2 * score.readable >= answered).then_some(Score {
                right: 0,
                sensible: 0,
                ..score
            }),
        }
    }

    /// A source's score, and whether it reads a search's log: far more moves than a board needs, and not legal.
    fn tally(&self, source: &AnswerSource) -> (Score, bool) {
        let (mut score, mut is_search_log, mut ends) = (Score::default(), false, Vec::new());
        for probe in self.probes {
            let task = Task { board: probe.board, goal: self.goal, notation: source.notation };
            let attempts = match source.form {
                Form::Boards => {
                    let path = |walk: Walk| match self.habits.prints_search {
                        true => walk.closing_path(self.goal),
                        false => Some(walk.attempt),
                    };
                    probe.output.walks(&self.habits.examples, task).into_iter().filter_map(path).collect()
                }
                _ => source.read(&probe.output, probe.board, self.goal),
            };
            let Some(attempt) =
                attempts.iter().find(|attempt| task.is_solved_by(attempt)).or(attempts.first())
            else {
                continue;
            };
            let is_right = *attempt == Attempt::Length(probe.distance) || task.is_solved_by(attempt);
            score.readable += usize::from(attempt.length() != Some(0));
            score.right += usize::from(is_right);
            score.sensible += usize::from(is_right || self.explains(source, attempt, probe));
            is_search_log |= attempts
                .iter()
                .any(|attempt| probe.is_far_too_long(attempt) && attempt.end(probe.board).is_none())
                && probe.output.last.moves(source.notation == Notation::Number).len() > probe.moves as usize;
            ends.extend(attempt.end(probe.board));
        }
        // Moves that all end on one board are a solver for another goal.
        let agreeing = ends.iter().map(|end| ends.iter().filter(|&other| other == end).count()).max();
        score.sensible = score.sensible.max(agreeing.filter(|&most| most > 1).unwrap_or(0));
        (score, is_search_log)
    }

    /// Whether wrong moves or boards are what a solver with a common mistake would give.
    fn explains(&self, source: &AnswerSource, attempt: &Attempt, probe: &Probe) -> bool {
        let (Attempt::Moves { legal, length }, Probe { board, moves: distance, .. }) = (attempt, probe)
        else {
            return false;
        };
        let (length, distance) = (*length as u32, *distance);
        if source.form == Form::Boards {
            // Boards that set out from the start, or are about as many as it needs, are meant as its path.
            return legal.len() > 1 || (distance / 2..=distance + 2).contains(&length);
        } else if source.notation == Notation::Number {
            return false;
        }
        // Directions are the answer if there are as many as it needs, or only the last is missing.
        let is_one_short = |end: Board| end.neighbours().any(|(_, next)| next.solves(self.goal));
        let is_about_right = length == distance
            || length + 1 == distance && length > 0 && attempt.end(board).is_some_and(is_one_short);
        // The wrong notation, given by the user, is a fault to explain and not a failure to read.
        let flipped = AnswerSource { notation: source.notation.other(), ..source.clone() };
        let solves = |attempt: &Attempt| attempt.end(board).is_some_and(|end| end.solves(self.goal));
        is_about_right
            || self.hints.notation.is_some()
                && flipped.read(&probe.output, board, self.goal).iter().any(solves)
    }
}
