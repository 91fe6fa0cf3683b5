//! Where in a solver's output its answer may be.

use std::{borrow::Cow, fmt};

use super::{
    printed::{ProgramOutput, solutions},
    walks::{Walk, walks},
};
use crate::{
    Board, Notation, Verdict,
    answer::{Attempt, Task, WrittenMoves},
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

/// Of a longer output only the two ends are read, so that no solver holds up its audit.
pub const MAX_READ_BYTES: usize = 2 << 20;
/// An output with more labels than this is a log, and the rest are not worth trying.
pub const MAX_LABELS: usize = 40;

/// What the user has said about the output.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hints {
    pub form: Option<Form>,
    pub notation: Option<Notation>,
    #[cfg(feature = "programs")]
    pub pattern: Option<regex_lite::Regex>,
}

/// The part of an output that the user pointed at: all of it, or what their pattern captures.
pub struct Output<'a> {
    /// With a pattern, its last match.
    pub last: ProgramOutput<'a>,
    /// With a pattern, all its matches.
    every: Option<ProgramOutput<'a>>,
}

impl Hints {
    pub(super) fn select<'a>(&self, output: &'a str, like: &Board) -> Option<Output<'a>> {
        #[cfg(feature = "programs")]
        if let Some(pattern) = &self.pattern {
            let captured = pattern.captures_iter(output).filter_map(|found| found.get(1).or(found.get(0)));
            let captured: Vec<&str> = captured.map(|part| part.as_str()).collect();
            let last = ProgramOutput::new(Cow::Borrowed(captured.last()?), like);
            return Some(Output {
                last,
                every: Some(ProgramOutput::new(captured.join("\n\n").into(), like)),
            });
        }
        Some(Output { last: ProgramOutput::new(abridged(output), like), every: None })
    }
}

fn abridged(output: &str) -> Cow<'_, str> {
    if output.len() <= MAX_READ_BYTES {
        return output.into();
    }
    let line_after =
        |at: usize| memchr::memchr(b'\n', &output.as_bytes()[at..]).map_or(output.len(), |end| at + end + 1);
    let (head, tail) = (line_after(MAX_READ_BYTES / 32), line_after(output.len() - MAX_READ_BYTES / 8));
    [&output[..if head < tail { head } else { 0 }], &output[tail..]].concat().into()
}

impl<'a> Output<'a> {
    pub fn every(&self) -> &ProgramOutput<'a> {
        self.every.as_ref().unwrap_or(&self.last)
    }

    /// The paths in its boards, past those that it shows as `examples`.
    pub fn walks(&self, examples: &[Board], task: Task) -> Vec<Walk> {
        let boards = self.every().boards();
        walks(task, boards.strip_prefix(examples).unwrap_or(boards))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Location {
    Whole,
    /// In all matches of the user's pattern.
    EveryMatch,
    /// After this label. A label may have several numbers, and this counts back from the last.
    Label(String, usize),
    /// Wherever a language model's reply would have it.
    FinalAnswer,
}

/// One form of answer, in one place.
#[derive(Clone, Debug, PartialEq)]
pub struct AnswerSource {
    pub form: Form,
    pub notation: Notation,
    pub location: Location,
}

impl AnswerSource {
    pub fn label(&self) -> Option<&str> {
        if let Location::Label(label, _) = &self.location { Some(label) } else { None }
    }

    /// The answers that it finds. Boards are for [`Output::walks`].
    pub fn read(&self, output: &Output, board: &Board, goal: &Board) -> Vec<Attempt> {
        let task = Task { board, goal, notation: self.notation };
        let as_tiles = self.notation == Notation::Number;
        let printed = if self.location == Location::EveryMatch { output.every() } else { &output.last };
        let length = |number: i64| match number {
            -1 => Some(Attempt::NoSolution),
            _ => number.try_into().ok().map(Attempt::Length),
        };
        let mut attempts = match (self.form, &self.location) {
            (Form::Boards, _) => Vec::new(),
            (Form::Length, Location::Label(label, from_end)) => {
                let mut numbers = printed.numbers().iter().filter(|(found, _)| found == label);
                Vec::from_iter(numbers.nth_back(*from_end).and_then(|&(_, number)| length(number)))
            }
            (Form::Length, _) => Vec::from_iter(printed.text.trim().parse().ok().and_then(length)),
            (Form::Moves, Location::Label(label, _)) => {
                let lines = printed.moves(as_tiles).iter().filter(|(found, _)| found == label);
                solutions(task, &lines.map(|(_, moves)| moves.as_str()).collect::<Vec<_>>())
            }
            (Form::Moves, Location::FinalAnswer) => {
                Vec::from_iter(task.final_answer(&printed.text).and_then(|found| task.play(&found.said)))
            }
            (Form::Moves, _) => {
                let fits = |moves: &WrittenMoves| moves.are_in(self.notation);
                Vec::from_iter(
                    WrittenMoves::read(&printed.text, board.size(), self.notation.for_reading(board))
                        .filter(fits)
                        .map(|moves| task.play_written(&moves)),
                )
            }
        };
        attempts.retain(|attempt| *attempt != Attempt::Unreadable);
        attempts
    }
}

/// What a solver prints whatever the board.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Habits {
    /// The labels of lines that sound like a refusal but come with every board, as in a banner.
    pub constant_refusals: Vec<String>,
    /// The boards that it shows first.
    pub examples: Vec<Board>,
    /// Whether its boards are those that its search looks at.
    pub prints_search: bool,
    /// How its runs end even when it has answered.
    pub fault: Option<Verdict>,
}

/// How a solver's outputs are read, and its habits that bear on that.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    /// One, or several of one form where it compares searches, in the order in which they are printed.
    pub sources: Vec<AnswerSource>,
    /// Where the length is, if it prints one beside moves or boards.
    pub length: Option<AnswerSource>,
    pub habits: Habits,
}

impl Reading {
    pub fn source(&self) -> &AnswerSource {
        &self.sources[0]
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match (self.source().form, self.source().notation) {
            (Form::Moves, Notation::Blank) => "moves of the blank",
            (Form::Moves, Notation::Tile) => "moves of the tile",
            (Form::Moves, Notation::Number) => "tile numbers",
            (Form::Boards, _) => "the boards of a path",
            (Form::Length, _) => "a length",
        })?;
        let mut labels: Vec<&str> = self.sources.iter().filter_map(AnswerSource::label).collect();
        labels.dedup();
        match labels[..] {
            [] => Ok(()),
            [""] => write!(f, ", on lines of their own"),
            _ => write!(f, ", at \"{}\"", labels.join("\" and \"")),
        }
    }
}
