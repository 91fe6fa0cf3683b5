//! What an answer is worth.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Board, answer::Attempt, puzzle::Rules};

/// What an answer is worth. Displays and serializes in snake case, as `too_short`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// Optimal, or rightly called unsolvable.
    Correct,
    /// A solution, but not a cheapest one.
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
    /// A solution of a board whose distance is not known, so it may or may not be a shortest one.
    Solved,
}

impl Verdict {
    pub(crate) const ALL: [(Verdict, &str); 10] = [
        (Verdict::Correct, "correct"),
        (Verdict::Longer, "longer"),
        (Verdict::TooShort, "too_short"),
        (Verdict::Illegal, "illegal"),
        (Verdict::Unfinished, "unfinished"),
        (Verdict::WrongSolvability, "wrong_solvability"),
        (Verdict::Unreadable, "unreadable"),
        (Verdict::Timeout, "timeout"),
        (Verdict::Crash, "crash"),
        (Verdict::Solved, "solved"),
    ];

    /// The verdict as far as no distance is needed. Any length, and any moves that reach the goal, are `Solved`.
    pub(super) fn by_replay(attempt: &Attempt, board: &Board, goal: &Board) -> Verdict {
        match (attempt, attempt.end(board)) {
            (Attempt::Unreadable, _) => Verdict::Unreadable,
            (_, Some(end)) if end.solves(goal) => Verdict::Solved,
            (Attempt::NoSolution, _) if !board.can_reach(goal) => Verdict::Correct,
            _ if *attempt == Attempt::NoSolution || !board.can_reach(goal) => Verdict::WrongSolvability,
            (Attempt::Length(_), _) => Verdict::Solved,
            (_, Some(_)) => Verdict::Unfinished,
            (_, None) => Verdict::Illegal,
        }
    }

    /// The verdict on a board whose distance is known, or that is unsolvable.
    pub(crate) fn of(attempt: &Attempt, board: &Board, distance: Option<u32>, rules: &Rules) -> Verdict {
        let (cost, distance) = (attempt.cost(board, rules), distance.map(u64::from));
        match Verdict::by_replay(attempt, board, &rules.goal) {
            Verdict::Solved if cost > distance => Verdict::Longer,
            Verdict::Solved if cost < distance => Verdict::TooShort,
            Verdict::Solved => Verdict::Correct,
            verdict => verdict,
        }
    }

    /// Whether it shows a fault in the solver, and not just a missing answer.
    pub(crate) fn is_fault(self) -> bool {
        !matches!(self, Verdict::Correct | Verdict::Unreadable | Verdict::Timeout | Verdict::Solved)
    }
}

impl Attempt {
    /// What its legal moves cost, or the number that it gives.
    pub(crate) fn cost(&self, board: &Board, rules: &Rules) -> Option<u64> {
        match self {
            Attempt::Moves { legal, .. } if rules.scale.counts_moves => Some(legal.len() as u64),
            Attempt::Moves { legal, .. } => Some(rules.cost_of(board, legal)),
            _ => self.length().map(|length| u64::from(length) * u64::from(rules.scale.unit)),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(Verdict::ALL[*self as usize].1)
    }
}
