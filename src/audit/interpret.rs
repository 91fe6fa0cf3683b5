//! What one reply says, under the reading that was chosen for the audit.

use super::{
    Answer, Reply,
    plan::Case,
    reading::{AnswerSource, Form, Habits, Hints, MAX_READ_BYTES, Output, Reading},
    reply_text::ReplyText,
    walks::walks,
};
use crate::{
    Board, Notation, Verdict,
    answer::{Attempt, Task, mentions_no_solution},
};

/// What a reply says.
#[derive(Default)]
pub struct Meaning {
    /// Each solution, with its label if it has one. There is none if the reply holds no answer.
    pub solutions: Vec<(Attempt, Option<String>)>,
    /// Whether its path lacks the goal, which its count of moves includes.
    pub omits_last_board: bool,
}

impl Meaning {
    fn of(attempts: impl IntoIterator<Item = Attempt>) -> Meaning {
        Meaning {
            solutions: attempts.into_iter().map(|attempt| (attempt, None)).collect(),
            ..Meaning::default()
        }
    }
}

pub struct Interpreter<'a> {
    pub goal: &'a Board,
    pub hints: &'a Hints,
    pub reading: Option<&'a Reading>,
}

impl Interpreter<'_> {
    pub fn meaning(&self, case @ (board, _): &Case, reply: &Reply) -> Meaning {
        let task = Task { board, goal: self.goal, notation: Notation::Blank };
        match reply {
            Reply::Answered(Answer::Moves(moves)) => Meaning::of([Attempt::replay(board, moves)]),
            Reply::Answered(Answer::Length(length)) => Meaning::of([Attempt::Length(*length)]),
            Reply::Answered(Answer::Unsolvable) => Meaning::of([Attempt::NoSolution]),
            Reply::Answered(Answer::Path(path)) => {
                Meaning::of([walks(task, path).pop().map_or(Attempt::NO_MOVES, |walk| walk.attempt)])
            }
            reply => reply.as_text().map_or_else(Meaning::default, |printed| self.of_text(case, printed)),
        }
    }

    fn of_text(&self, case @ (board, distance): &Case, printed: ReplyText) -> Meaning {
        let no_habits = Habits::default();
        let habits = self.reading.map_or(&no_habits, |reading| &reading.habits);
        let output = self.hints.select(printed.output, board);
        let mut found = self
            .reading
            .zip(output.as_ref())
            .map_or_else(Meaning::default, |(reading, output)| self.find(reading, output, case));
        // Of a run that was cut short or is too long to read, there may be only a part of the answer.
        let is_cut_short = printed.output.len() > MAX_READ_BYTES
            || printed.fault.is_some_and(|fault| fault != Verdict::Crash || habits.fault != printed.fault);
        let is_whole = |attempt: &Attempt| match attempt {
            Attempt::Length(length) => {
                habits.fault == printed.fault
                    || printed.fault == Some(Verdict::Crash) && *distance == Some(*length)
            }
            moves => moves.length() > Some(0) && moves.end(board).is_some_and(|end| end.solves(self.goal)),
        };
        found.solutions.retain(|(attempt, _)| !is_cut_short || is_whole(attempt));

        let says_something = found.solutions.iter().any(|(attempt, _)| attempt.length() != Some(0));
        let is_pointed_at_claim = || {
            output.as_ref().is_some_and(|output| {
                output.last.text.len() < printed.output.len() && mentions_no_solution(&output.last.text)
            })
        };
        let is_understood = self.reading.is_some() || printed.output.lines().count() <= 3;
        let wrote_nothing = printed.fault == Some(Verdict::Unreadable) && printed.output.is_empty();
        match distance {
            None if printed.refuses(habits) || is_pointed_at_claim() => Meaning::of([Attempt::NoSolution]),
            _ if says_something => found,
            // Without a claim, no moves for an unsolvable board may be this solver's way of saying so.
            None => Meaning::default(),
            Some(0) if !found.solutions.is_empty() => found,
            // In a long output that is otherwise not understood, the words may mean something else.
            _ if is_understood && printed.claims_unsolvable(habits) || is_pointed_at_claim() => {
                Meaning::of([Attempt::NoSolution])
            }
            // Solvers have many ways to say that there is nothing to do.
            Some(0)
                if self.reading.is_some()
                    && (printed.fault.is_none() || printed.fault == habits.fault || wrote_nothing) =>
            {
                Meaning::of([Attempt::Length(0)])
            }
            // A function that returns paths has only the empty one to give as text.
            Some(0) if printed.output.trim() == "[]" => Meaning::of([Attempt::NO_MOVES]),
            _ => found,
        }
    }

    fn find(&self, reading: &Reading, output: &Output, case @ (board, _): &Case) -> Meaning {
        let read = |source: &AnswerSource| source.read(output, board, self.goal);
        let length = || reading.length.iter().flat_map(read).next();
        let mut meaning = Meaning::default();
        if reading.source().form == Form::Boards {
            meaning = self.path(&reading.habits, output, case, length());
        }
        let labels_differ = reading.sources.iter().any(|source| source.label() != reading.source().label());
        for source in &reading.sources {
            let name = source.label().filter(|_| labels_differ);
            meaning
                .solutions
                .extend(read(source).into_iter().map(|attempt| (attempt, name.map(String::from))));
        }
        if meaning.solutions.is_empty() { Meaning::of(length()) } else { meaning }
    }

    fn path(
        &self,
        habits: &Habits,
        output: &Output,
        (board, distance): &Case,
        length: Option<Attempt>,
    ) -> Meaning {
        let walks =
            output.walks(&habits.examples, Task { board, goal: self.goal, notation: Notation::Blank });
        if habits.prints_search {
            // The last boards of a search may be its path, but if that is wrong they may be no path.
            let closing = walks.iter().filter_map(|walk| walk.closing_path(self.goal));
            return Meaning::of(closing.filter(|path| path.length() == *distance).take(1));
        }
        let counted = length.and_then(|length| length.length());
        match walks.first().and_then(|walk| walk.completed(self.goal)) {
            Some(whole) if whole.length() == counted => {
                Meaning { omits_last_board: true, ..Meaning::of([whole]) }
            }
            _ => Meaning::of(walks.into_iter().map(|walk| {
                let has_search = walk.repeats_its_start() && walk.attempt.length() != counted;
                walk.closing_path(self.goal).filter(|_| has_search).unwrap_or(walk.attempt)
            })),
        }
    }
}
