//! Text that holds one board or goal: an argument, a field or a prompt.

use super::{
    fault::{Fault, Setting, fault},
    options::{Given, Options},
    queue::RecordQueue,
    record::Record,
    text::TextParser,
};
use crate::{Board, Goal, Result, Size, error::excerpt, puzzle::plain};

impl Record {
    /// Reads text that should hold exactly one board, of `size` if that is known. Unlike
    /// [`str::parse`], it keeps the [`note`](Record::note) and the [`setting`](Record::setting).
    pub fn parse(text: &str, size: Option<Size>) -> Record {
        Options::default().read_one(text, size).without_goal()
    }

    /// As [`parse`](Record::parse), for a board that may repeat a tile if its goal does.
    pub fn parse_for(text: &str, size: Option<Size>, goal: &Goal) -> Record {
        Options::default().for_goal(Some(goal)).read_one(text, size.or(goal.size())).without_goal()
    }

    fn without_goal(self) -> Record {
        let fault = || fault!("there are two boards, a start and its goal").settled_by(Setting::Pairs);
        if self.goal().is_some() { Record::new(1, Err(fault())) } else { self }
    }
}

impl Options {
    /// Reads text that should hold exactly one board, of `size` if that is known, and perhaps its goal.
    pub fn read_one(&self, text: &str, size: Option<Size>) -> Record {
        let (text, given) = (self.with_usual_blank(text), self.given().with(size));
        // The full rules read plain lines in the same way, more slowly.
        match plain::board(&text, size).filter(|_| given.blank.is_none()) {
            Some(board) => Record::new(1, Ok((board, None))),
            None => by_full_rules(&text, given),
        }
    }

    /// Reads text that is surely meant as a goal, and so may be a loose one.
    pub fn read_any_goal(&self, text: &str, size: Option<Size>) -> Result<Goal, Fault> {
        match Goal::loose(text, size).filter(|_| self.blank.is_none()) {
            Some(loose) => loose.map_err(|error| Fault::from(error).in_goal()),
            None => self.read_goal(text, size),
        }
    }

    /// Reads a goal's name, or a board of `size` if that is known.
    pub fn read_goal(&self, text: &str, size: Option<Size>) -> Result<Goal, Fault> {
        if let Some(goal) = text.contains(char::is_alphabetic).then(|| Goal::named(text)).flatten() {
            return Ok(goal);
        }
        self.read_one(text, size).without_goal().board.map(Goal::Board).map_err(|fault| {
            match text.contains(char::is_numeric) {
                true => fault.in_goal(),
                false => fault!(
                    "no goal is called `{}`; there are blank-last, blank-first and spiral, or give a board",
                    excerpt(text)
                ),
            }
        })
    }

    /// The goal that a prompt about `start` states, whatever else it holds.
    pub fn goal_in(&self, prompt: &str, start: Option<&Board>) -> Option<Result<Goal, Fault>> {
        parsed(&self.with_usual_blank(prompt), self.given()).take_goal(|board| Some(board) != start)
    }
}

fn parsed(text: &str, given: Given) -> RecordQueue {
    let mut parser = TextParser::new(given, true, RecordQueue::new(false, true));
    let lines = text.lines().flat_map(|line| line.split('\r'));
    lines.zip(1..).for_each(|(line, number)| parser.feed(line, number));
    parser.end();
    std::mem::take(parser.out())
}

fn by_full_rules(text: &str, given: Given) -> Record {
    let mut records = Vec::new();
    parsed(text, given).finish(&mut records);
    match (records.iter().position(|record| record.board.is_err()), records.len()) {
        (Some(bad), _) => records.swap_remove(bad),
        (None, 1) => records.swap_remove(0),
        (None, 0) if text.trim().is_empty() => Record::new(1, Err(fault!("the board is missing"))),
        (None, 0) => Record::new(1, Err(fault!("`{}` is not a board", excerpt(text)).unlike_board())),
        (None, count) => Record::new(1, Err(fault!("expected one board, found {count}"))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plain_lines_mean_what_the_full_rules_say() {
        let boards = [
            ("867254301", "3x3"),
            ("1230", "2x2"),
            ("123405", "2x3"),
            ("1 2 3 4 0 5", "3x2"),
            ("1 2 3/4 0 5", "2x3"),
            ("8 6 7/2 5 4/3 0 1", "3x3"),
            ("8,6,7/2,5,4/3,0,1", "3x3"),
            ("8,6,7,2,5,4,3,0,1", "3x3"),
            ("1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15", "4x4"),
            ("(8, 6, 7, 2, 5, 4, 3, 0, 1)", "3x3"),
            ("[8 6 7/2 5 4/3 0 1]", "3x3"),
            ("[[8, 6, 7], [2, 5, 4],[3,0,1]]", "3x3"),
        ];
        for (text, size) in boards {
            let size = size.parse().ok();
            assert!(plain::board(text, size).is_some(), "{text}");
            for (at, sign) in
                (0..text.len()).flat_map(|at| " /0129,x[]()".chars().map(move |sign| (at, sign)))
            {
                let changed = format!("{}{sign}{}", &text[..at], &text[at + 1..]);
                for size in [None, size] {
                    if let Some(board) = plain::board(changed.trim(), size) {
                        let full = by_full_rules(&changed, Given::default().with(size));
                        assert_eq!(full.board.ok(), Some(board), "{changed}");
                    }
                }
            }
        }
    }
}
