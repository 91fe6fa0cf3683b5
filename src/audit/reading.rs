//! Settles once how a solver's output is to be read, then reads each answer that way.
//!
//! Every way that could apply is tried on the first answers, and the one under which
//! most are right wins. If none makes sense of them they are unreadable: a solver is
//! never accused on a guess about its output.

use std::fmt;

use super::{Answer, extract};
use crate::{
    Board, Goal, Notation, Solver,
    analysis::Attempt,
    notation::{Written, claims_no_solution},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Form {
    /// Directions or tile numbers
    Moves,
    /// Each board of the path
    Boards,
    /// The number of moves
    Length,
}

/// What the user has said about the output.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hints {
    pub form: Option<Form>,
    pub notation: Option<Notation>,
    #[cfg(feature = "cli")]
    pub pattern: Option<regex_lite::Regex>,
}

impl Hints {
    /// The part of the output that the user pointed at: all of it, or what their pattern captures.
    #[cfg_attr(not(feature = "cli"), expect(unused_variables, reason = "only patterns depend on the form"))]
    fn narrow<'a>(&self, output: &'a str, form: Form) -> Option<std::borrow::Cow<'a, str>> {
        #[cfg(feature = "cli")]
        if let Some(pattern) = &self.pattern {
            let captured = pattern
                .captures_iter(output)
                .filter_map(|found| Some(found.get(1).or(found.get(0))?.as_str()));
            return match form {
                Form::Boards => Some(captured.collect::<Vec<_>>().join("\n\n").into()),
                _ => captured.last().map(Into::into),
            };
        }
        Some(output.into())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    form: Form,
    pub notation: Notation,
    /// The words that mark the answer's lines, or `None` if it is the whole text.
    label: Option<String>,
}

impl Reading {
    /// `probes` are solvable boards other than the goal, with what the solver printed.
    pub fn settle(solver: &Solver, hints: &Hints, probes: &[(&Board, u32, &str)]) -> Option<Reading> {
        let size = solver.goal().size();
        let other_goals =
            Goal::NAMED.into_iter().filter(|_| size.cells() <= 9).filter_map(|goal| goal.board(size).ok());
        let others: Vec<Solver> = other_goals.map(Solver::new).collect();
        let score = |reading: &Reading| {
            let (mut right, mut explained, mut readable) = (0, 0, 0);
            let mut ends = Vec::new();
            for &(board, distance, output) in probes {
                let Some(attempt) = reading.extract(hints, output, board, solver.goal()) else { continue };
                readable += 1;
                if let Attempt::Length(length) = attempt {
                    let elsewhere = others
                        .iter()
                        .any(|other| other.distance(board).is_ok_and(|found| found == Some(length)));
                    right += usize::from(length == distance);
                    explained += usize::from(length == distance + 1 || elsewhere);
                }
                ends.extend(attempt.end(board));
                // The wrong notation, given by the user, is a fault to explain and not a failure to read.
                let flipped = Reading { notation: reading.notation.other(), ..reading.clone() };
                let flipped = flipped
                    .extract(hints, output, board, solver.goal())
                    .and_then(|attempt| attempt.end(board));
                explained += usize::from(hints.notation.is_some() && flipped.as_ref() == Some(solver.goal()));
            }
            right += ends.iter().filter(|&end| end == solver.goal()).count();
            // Moves that all end on one board are a solver for another goal.
            let agreeing = ends
                .iter()
                .map(|end| ends.iter().filter(|&other| other == end).count())
                .max()
                .filter(|&most| most > 1);
            let sensible = right.max(explained).max(agreeing.unwrap_or(0));
            let is_plain = reading.label.is_none()
                && (reading.form != Form::Boards && reading.notation != Notation::Number
                    || hints.form.is_some()
                    || hints.notation.is_some());
            (2 * sensible > probes.len() || is_plain && 2 * readable >= probes.len())
                .then_some((right, sensible, readable))
        };
        // The earliest of equals wins, and moves come first because they can be replayed.
        let scored = candidates(hints, probes)
            .into_iter()
            .rev()
            .filter_map(|reading| Some((score(&reading)?, reading)));
        scored.max_by_key(|(score, _)| *score).map(|(_, reading)| reading)
    }

    fn extract(&self, hints: &Hints, output: &str, board: &Board, goal: &Board) -> Option<Attempt> {
        let text = hints.narrow(output, self.form)?;
        let numbers = self.notation == Notation::Number;
        match (self.form, &self.label) {
            (Form::Boards, _) => from_path(extract::boards(&text, board.size())?, board, goal),
            (Form::Length, label) => {
                let number = match label {
                    None => text.trim().parse().ok(),
                    Some(label) => text
                        .lines()
                        .rev()
                        .flat_map(extract::labelled_numbers)
                        .find(|(found, _)| found == label)
                        .map(|(_, number)| number),
                };
                number.and_then(|number: i64| {
                    if number == -1 {
                        Some(Attempt::NoSolution)
                    } else {
                        number.try_into().ok().map(Attempt::Length)
                    }
                })
            }
            (Form::Moves, label) => {
                let written = match label {
                    None => Written::read(&text)?,
                    Some(label) => {
                        let lines = text.lines().map(|line| extract::labelled_moves(line, numbers));
                        let moves: Vec<&str> =
                            lines.filter(|(found, _)| found == label).map(|(_, moves)| moves).collect();
                        Written::read(&moves.join(" ")).filter(|written| written.len() > 0)?
                    }
                };
                let fits = written.len() == 0 || numbers == matches!(written, Written::Tiles(_));
                fits.then(|| Attempt::play(&written, board, self.notation))
            }
        }
    }
}

/// What an answer says, under the settled `reading` if it is text.
pub fn interpret(
    answer: &Answer,
    reading: Option<&Reading>,
    hints: &Hints,
    board: &Board,
    goal: &Board,
) -> Attempt {
    let output = match answer {
        Answer::Moves(moves) => {
            return Attempt::play(&Written::Directions(moves.clone()), board, Notation::Blank);
        }
        Answer::Length(length) => return Attempt::Length(*length),
        Answer::Unsolvable => return Attempt::NoSolution,
        Answer::Path(path) if path.is_empty() => return Attempt::Moves { legal: Vec::new(), length: 0 },
        Answer::Path(path) => {
            return from_path(path.clone(), board, goal)
                .unwrap_or(Attempt::Moves { legal: Vec::new(), length: 0 });
        }
        Answer::Text(output) => output,
    };
    let found = reading.and_then(|reading| reading.extract(hints, output, board, goal));
    let says_something = found.as_ref().is_some_and(|attempt| attempt.length() != Some(0));
    let claimed = claims_no_solution(output)
        || hints.narrow(output, Form::Moves).is_some_and(|part| claims_no_solution(&part));
    match (found, board.can_reach(goal)) {
        (_, false) if claimed => Attempt::NoSolution,
        // Without a claim, no moves for an unsolvable board may be this solver's way of saying so.
        (_, false) if !says_something => Attempt::Unreadable,
        (Some(attempt), _) if says_something || board == goal => attempt,
        // In a long output that is otherwise not understood, the words may mean something else.
        _ if claimed && (reading.is_some() || output.lines().count() <= 3) => Attempt::NoSolution,
        // Solvers have many ways to say that there is nothing to do.
        (None, _) if board == goal && reading.is_some() => Attempt::Length(0),
        (found, _) => found.unwrap_or(Attempt::Unreadable),
    }
}

/// The moves along printed boards. `None` if there is no board but the start.
fn from_path(mut path: Vec<Board>, start: &Board, goal: &Board) -> Option<Attempt> {
    path.dedup();
    if path.first() == Some(goal) && path.last() == Some(start) {
        path.reverse();
    }
    // The start and the goal are often shown once before the path itself.
    let is_step =
        |from: &Board, to: &Board| from.neighbours().find(|(_, next)| next == to).map(|(step, _)| step);
    let shown_first = path
        .iter()
        .take_while(|&board| board == start || board == goal)
        .count()
        .min(path.len().saturating_sub(1));
    let mut boards = path[shown_first..].to_vec();
    boards.insert(0, start.clone());
    boards.dedup();
    if let Some(arrival) = boards.iter().position(|board| board == goal) {
        let ends_there = boards[arrival..].iter().all(|board| board == start || board == goal);
        boards.truncate(if ends_there { arrival + 1 } else { boards.len() });
    }
    let legal = boards.windows(2).map_while(|pair| is_step(&pair[0], &pair[1])).collect();
    (boards.len() > 1).then(|| Attempt::Moves { legal, length: boards.len() - 1 })
}

fn candidates(hints: &Hints, probes: &[(&Board, u32, &str)]) -> Vec<Reading> {
    const MAX_LABELS: usize = 20;
    let texts: Vec<_> =
        probes.iter().rev().take(3).filter_map(|(_, _, output)| hints.narrow(output, Form::Moves)).collect();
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
        readings.extend(labels(&of_line).into_iter().map(|label| Reading {
            form: Form::Moves,
            notation,
            label,
        }));
    }
    let notation = hints.notation.unwrap_or_default();
    readings.push(Reading { form: Form::Boards, notation, label: None });
    let mut lengths = labels(&|line| {
        extract::labelled_numbers(line)
            .into_iter()
            .map(|(label, _)| label)
            .filter(|label| extract::length_rank(label).is_some())
            .collect()
    });
    lengths.sort_by_key(|label| label.as_deref().and_then(extract::length_rank));
    readings.extend(lengths.into_iter().map(|label| Reading { form: Form::Length, notation, label }));
    readings.retain(|reading| hints.form.is_none_or(|form| form == reading.form));
    readings
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match (self.form, self.notation) {
            (Form::Moves, Notation::Blank) => "moves of the blank",
            (Form::Moves, Notation::Tile) => "moves of the tile",
            (Form::Moves, Notation::Number) => "tile numbers",
            (Form::Boards, _) => "the boards of a path",
            (Form::Length, _) => "a length",
        })?;
        match self.label.as_deref() {
            None => Ok(()),
            Some("") => write!(f, ", on lines of their own"),
            Some(label) => write!(f, ", at \"{label}\""),
        }
    }
}
