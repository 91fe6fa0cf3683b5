//! Reads a solver's answers in the one way that was settled for the audit.

use std::fmt;

use rustc_hash::FxHashSet;

use super::{Answer, extract};
use crate::{
    Board, Notation,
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
    #[cfg_attr(not(feature = "cli"), expect(unused_variables, reason = "only patterns have matches"))]
    pub fn narrow<'a>(&self, output: &'a str, every_match: bool) -> Option<std::borrow::Cow<'a, str>> {
        #[cfg(feature = "cli")]
        if let Some(pattern) = &self.pattern {
            let captured = pattern
                .captures_iter(output)
                .filter_map(|found| Some(found.get(1).or(found.get(0))?.as_str()));
            return match every_match {
                true => Some(captured.collect::<Vec<_>>().join("\n\n").into()),
                false => captured.last().map(Into::into),
            };
        }
        Some(output.into())
    }
}

#[derive(Clone, Debug)]
pub struct Reading {
    pub form: Form,
    pub notation: Notation,
    /// The words that mark the answer's lines, or `None` if it is the whole text.
    pub label: Option<String>,
    /// Whether the answer is spread over all matches of the user's pattern, and not just the last.
    pub every_match: bool,
    /// Lines that are printed for solvable boards too, and so claim nothing.
    pub banner: Vec<String>,
    /// Where the length is, for when the printed boards turn out to be a search and not a path.
    pub length: Option<Box<Reading>>,
}

impl Reading {
    pub fn new(form: Form, notation: Notation, label: Option<String>) -> Reading {
        Reading { form, notation, label, every_match: form == Form::Boards, banner: Vec::new(), length: None }
    }

    pub fn extract(&self, hints: &Hints, output: &str, board: &Board, goal: &Board) -> Option<Attempt> {
        let text = hints.narrow(output, self.every_match)?;
        let numbers = self.notation == Notation::Number;
        match (self.form, &self.label) {
            (Form::Boards, _) => match extract::boards(&text, board.size())? {
                boards if hints.form.is_none() && is_trace(&boards, board, goal) => {
                    self.length.as_ref()?.extract(hints, output, board, goal)
                }
                path => from_path(path, board, goal),
            },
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
    let banner = reading.map_or(&[][..], |reading| &reading.banner);
    let claimed = claims_no_solution(output)
        && (banner.is_empty()
            || output
                .lines()
                .any(|line| claims_no_solution(line) && !banner.iter().any(|known| known == line)))
        || hints
            .narrow(output, false)
            .is_some_and(|part| part.len() < output.len() && claims_no_solution(&part));
    // How code prints the lack of a result.
    let is_nothing = || {
        ["none", "null", "nil", "false", "inf"].iter().any(|word| output.trim().eq_ignore_ascii_case(word))
    };
    match (found, board.can_reach(goal)) {
        (_, false) if claimed || is_nothing() => Attempt::NoSolution,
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

/// Whether printed boards are those that a search expanded: they jump about, but each
/// is a move from one that came earlier.
fn is_trace(boards: &[Board], start: &Board, goal: &Board) -> bool {
    let is_broken = matches!(from_path(boards.to_vec(), start, goal), Some(Attempt::Moves { legal, length }) if legal.len() < length);
    let mut seen = FxHashSet::from_iter([start.clone()]);
    let is_reached = |board: &Board| {
        let reached = board == start || board.neighbours().any(|(_, next)| seen.contains(&next));
        seen.insert(board.clone());
        reached
    };
    is_broken && boards.iter().filter(|&board| board != goal).all(is_reached)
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
