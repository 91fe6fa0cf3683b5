//! Judges one answer against the exact distance.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::{
    Board, Error, Move, Notation, Result, Solver,
    notation::{Written, claims_no_solution},
};

/// What an answer is worth. Displays and serializes in snake case, as `too_short`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Verdict {
    /// Optimal, or rightly called unsolvable.
    Correct,
    /// A solution, but not a shortest one.
    Longer,
    /// A length below the distance.
    TooShort,
    /// A move that cannot be made.
    Illegal,
    /// Legal moves that do not end at the goal.
    Unfinished,
    /// A solvable board called unsolvable, or the reverse.
    WrongSolvability,
    /// No answer could be found in the text.
    Unreadable,
    /// The program did not answer in time.
    Timeout,
    /// The program failed.
    Crash,
}

impl Verdict {
    pub(crate) const ALL: [(Verdict, &str); 9] = [
        (Verdict::Correct, "correct"),
        (Verdict::Longer, "longer"),
        (Verdict::TooShort, "too_short"),
        (Verdict::Illegal, "illegal"),
        (Verdict::Unfinished, "unfinished"),
        (Verdict::WrongSolvability, "wrong_solvability"),
        (Verdict::Unreadable, "unreadable"),
        (Verdict::Timeout, "timeout"),
        (Verdict::Crash, "crash"),
    ];

    /// Whether it shows a fault in the solver, and not just a missing answer.
    pub(crate) fn is_fault(self) -> bool {
        !matches!(self, Verdict::Correct | Verdict::Unreadable | Verdict::Timeout)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(Verdict::ALL[*self as usize].1)
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// An answer's verdict, and where it went wrong.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Grade {
    /// What the answer is worth.
    pub verdict: Verdict,
    /// How many moves it has, if it is moves.
    pub length: Option<u32>,
    /// The board's distance, if it is solvable.
    pub distance: Option<u32>,
    /// The distance after its legal moves, unless the search for that reached a limit.
    pub remaining: Option<u32>,
    /// The first move, counted from 1, that is illegal or on no optimal path.
    pub first_mistake: Option<u32>,
    /// Set if the moves fail as given, but solve the board in this notation.
    #[serde(skip)]
    pub other_notation: Option<Notation>,
}

/// An answer, with its meaning settled.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Attempt {
    /// The legal moves at the start of `length` moves.
    Moves {
        legal: Vec<Move>,
        length: usize,
    },
    Length(u32),
    NoSolution,
    Unreadable,
}

impl Attempt {
    pub fn play(written: &Written, board: &Board, notation: Notation) -> Attempt {
        written
            .play(board, notation)
            .map_or(Attempt::Unreadable, |legal| Attempt::Moves { legal, length: written.len() })
    }

    pub fn length(&self) -> Option<u32> {
        match self {
            Attempt::Moves { length, .. } => Some(*length as u32),
            Attempt::Length(length) => Some(*length),
            _ => None,
        }
    }

    /// The board that it ends on, if it is moves and all are legal.
    pub fn end(&self, board: &Board) -> Option<Board> {
        match self {
            Attempt::Moves { legal, length } if legal.len() == *length => board.path(legal).last(),
            _ => None,
        }
    }

    pub fn verdict(&self, board: &Board, distance: Option<u32>, goal: &Board) -> Verdict {
        let distance = match (self, distance) {
            (Attempt::Unreadable, _) => return Verdict::Unreadable,
            (Attempt::NoSolution, None) => return Verdict::Correct,
            (Attempt::NoSolution, _) | (_, None) => return Verdict::WrongSolvability,
            (_, Some(distance)) => distance,
        };
        match (self, self.end(board)) {
            (Attempt::Moves { .. }, None) => Verdict::Illegal,
            (_, Some(end)) if end != *goal => Verdict::Unfinished,
            _ if self.length() > Some(distance) => Verdict::Longer,
            _ if self.length() < Some(distance) => Verdict::TooShort,
            _ => Verdict::Correct,
        }
    }
}

impl Solver {
    /// Grades written moves, such as `DR`, `Down, Right`, `R2D`, arrows or tile
    /// numbers, or a claim such as `unsolvable`.
    ///
    /// ```
    /// use taquin::{Notation, Solver, Verdict};
    ///
    /// let grade = Solver::default().grade(&"123406758".parse()?, "down left right right", Notation::Blank)?;
    /// assert_eq!((grade.verdict, grade.first_mistake), (Verdict::Longer, Some(2)));
    /// # Ok::<(), taquin::Error>(())
    /// ```
    pub fn grade(&self, board: &Board, answer: &str, notation: Notation) -> Result<Grade> {
        let distance = self.distance(board)?;
        let written = Written::read(answer);
        let attempt = match &written {
            _ if claims_no_solution(answer) => Attempt::NoSolution,
            Some(written) => Attempt::play(written, board, notation),
            None => Attempt::Unreadable,
        };
        let mut grade = self.grade_attempt(board, distance, &attempt)?;
        if let Some(written) =
            written.filter(|_| !matches!(grade.verdict, Verdict::Correct | Verdict::Longer))
        {
            let solves = |&other: &Notation| {
                Attempt::play(&written, board, other).end(board).as_ref() == Some(self.goal())
            };
            grade.other_notation =
                [Notation::Blank, Notation::Tile].into_iter().filter(|&other| other != notation).find(solves);
        }
        Ok(grade)
    }

    pub(crate) fn grade_attempt(
        &self,
        board: &Board,
        distance: Option<u32>,
        attempt: &Attempt,
    ) -> Result<Grade> {
        let verdict = attempt.verdict(board, distance, self.goal());
        let mut grade = Grade {
            verdict,
            length: attempt.length(),
            distance,
            remaining: None,
            first_mistake: None,
            other_notation: None,
        };
        let Attempt::Moves { legal, length } = attempt else { return Ok(grade) };
        let mut on_course = legal.len();
        if let Some(distance) = distance {
            let after = |moves: usize| {
                self.distance(&board.path(&legal[..moves]).last().expect("a path has its start"))
            };
            grade.remaining = match after(legal.len()) {
                Err(Error::Limit { .. }) => None,
                known => known?,
            };
            // A path that has left every optimal one never rejoins, so bisect for the place.
            let mut astray = legal.len().min(distance as usize) + 1;
            on_course = if verdict == Verdict::Correct { legal.len() } else { 0 };
            while on_course + 1 < astray {
                let middle = (on_course + astray) / 2;
                if after(middle)? == Some(distance - middle as u32) {
                    on_course = middle
                } else {
                    astray = middle
                }
            }
        }
        grade.first_mistake = (on_course < *length).then_some(on_course as u32 + 1);
        Ok(grade)
    }
}
