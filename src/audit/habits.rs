//! What a solver prints whatever the board, and so must not be taken for its answer.

use super::{
    printed::label,
    reading::{Form, Habits, Hints, Output},
    reply_text::{ReplyText, may_refuse},
    walks::Walk,
};
use crate::{
    Board, Notation, Solver,
    answer::{Attempt, Task},
};

/// One of the outputs that the reading is chosen on. Its board is solvable, and is not the goal.
pub struct Probe<'a> {
    pub board: &'a Board,
    /// As a whole cost.
    pub distance: u32,
    /// How many moves an optimal solution has.
    pub moves: u32,
    pub output: Output<'a>,
    /// Whether it calls the board unsolvable, so that it need hold no answer.
    pub is_refusal: bool,
}

impl Probe<'_> {
    /// Whether an attempt has over twice the moves that this board needs, as a search's log would.
    pub fn is_far_too_long(&self, attempt: &Attempt) -> bool {
        attempt.length() > Some(2 * self.moves + 2)
    }
}

/// A solver's habits, and those of its outputs that show how it answers.
pub fn observe<'a>(
    hints: &Hints,
    solver: &Solver,
    replies: &[(&'a Board, u32, ReplyText<'a>)],
) -> (Habits, Vec<Probe<'a>>) {
    let (goal, scale) = (solver.goal(), solver.rules().scale);
    let mut habits = Habits { constant_refusals: constant_refusals(replies), ..Habits::default() };
    // Runs that ended well say the most. If there are none, this is how the solver always ends.
    let answers = replies.iter().filter(|(.., printed)| !printed.claims_unsolvable(&habits));
    habits.fault =
        answers.min_by_key(|(.., printed)| printed.fault.is_some()).and_then(|(.., printed)| printed.fault);
    let probe = |&(board, distance, printed)| {
        let ReplyText { output, fault, .. } = printed;
        let output = hints.select(output, goal).filter(|_| fault == habits.fault)?;
        let moves =
            if scale.counts_moves { distance } else { solver.solve(board).ok()??.moves().len() as u32 };
        Some(Probe {
            board,
            distance: scale.level(distance),
            moves,
            output,
            is_refusal: printed.claims_unsolvable(&habits),
        })
    };
    let probes: Vec<Probe> = replies.iter().filter_map(probe).collect();
    habits.examples = examples(&probes, goal);
    let is_search = |probe: &Probe| {
        let walks = probe
            .output
            .walks(&habits.examples, Task { board: probe.board, goal, notation: Notation::Blank });
        let is_search =
            |walk: &Walk| walk.is_search() || !walk.is_legal() && probe.is_far_too_long(&walk.attempt);
        walks.iter().any(is_search)
    };
    habits.prints_search = hints.form != Some(Form::Boards) && probes.iter().any(is_search);
    (habits, probes)
}

fn constant_refusals(replies: &[(&Board, u32, ReplyText)]) -> Vec<String> {
    let labels = |(.., printed): &(&Board, u32, ReplyText)| -> Vec<String> {
        let lines = [printed.output, printed.aside].into_iter().flat_map(ReplyText::outer_lines);
        lines.filter(|line| may_refuse(line)).map(label).collect()
    };
    let common = |kept: Vec<String>, more: Vec<String>| {
        kept.into_iter().filter(|label| more.contains(label)).collect()
    };
    replies.iter().map(labels).reduce(common).unwrap_or_default()
}

/// The boards that every output starts with, other than a path that runs back from the goal.
fn examples(probes: &[Probe], goal: &Board) -> Vec<Board> {
    let [first, others @ ..] = probes else { return Vec::new() };
    let boards = first.output.every().boards();
    let is_shared = |&(at, board): &(usize, &Board)| {
        let starts_back = board == goal
            && boards.get(at + 1).is_some_and(|next| goal.neighbours().any(|(_, near)| near == *next));
        !starts_back
            && !others.is_empty()
            && others.iter().all(|probe| probe.output.every().boards().get(at) == Some(board))
    };
    let shared = boards.iter().enumerate().take_while(is_shared).count();
    // A path that leaves out its start may be no more than the goal.
    let kept = boards[..shared].iter().rposition(|board| board != goal).map_or(0, |last| last + 1);
    boards[..kept].to_vec()
}
