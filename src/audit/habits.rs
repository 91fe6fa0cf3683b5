//! What a solver prints whatever the board, and so must not be taken for its answer.

use super::{
    interpret::{Said, may_refuse},
    reading::{Form, Hints, Output},
};
use crate::{
    Board, Notation, Verdict,
    answer::{Attempt, Task, Walk, label},
};

/// What a solver does whatever the board.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Habits {
    /// The labels of lines that sound like a refusal, and so are none.
    pub banner: Vec<String>,
    /// The boards that it shows first.
    pub examples: Vec<Board>,
    /// Whether its boards are those that its search looks at.
    pub prints_search: bool,
    /// How its runs end even when it has answered.
    pub fault: Option<Verdict>,
}

/// A solvable board other than the goal, and what the solver printed.
pub struct Probe<'a> {
    pub board: &'a Board,
    pub distance: u32,
    pub output: Output<'a>,
    /// Whether it calls the board unsolvable, so that it need hold no answer.
    pub is_refusal: bool,
}

impl Probe<'_> {
    /// Whether so many steps that are no solution must be a search's.
    pub fn is_overrun_by(&self, attempt: &Attempt) -> bool {
        attempt.length() > Some(2 * self.distance + 2)
    }
}

/// A solver's habits, and those of its outputs that show how it answers.
pub fn observe<'a>(
    hints: &Hints,
    goal: &Board,
    heard: &[(&'a Board, u32, Said<'a>)],
) -> (Habits, Vec<Probe<'a>>) {
    let mut habits = Habits { banner: banner(heard), ..Habits::default() };
    // Runs that ended well say the most. If there are none, this is how the solver always ends.
    let answers = heard.iter().filter(|(.., said)| !said.claims(&habits));
    habits.fault = answers.min_by_key(|(.., said)| said.fault.is_some()).and_then(|(.., said)| said.fault);
    let probe = |&(board, distance, said)| {
        let Said { output, fault, .. } = said;
        let output = hints.narrow(output, goal.size()).filter(|_| fault == habits.fault)?;
        Some(Probe { board, distance, output, is_refusal: said.claims(&habits) })
    };
    let probes: Vec<Probe> = heard.iter().filter_map(probe).collect();
    habits.examples = examples(&probes, goal);
    let is_search = |probe: &Probe| {
        let walks = probe
            .output
            .walks(&habits.examples, Task { board: probe.board, goal, notation: Notation::Blank });
        let is_search =
            |walk: &Walk| walk.is_search() || !walk.is_legal() && probe.is_overrun_by(&walk.attempt);
        walks.iter().any(is_search)
    };
    habits.prints_search = hints.form != Some(Form::Boards) && probes.iter().any(is_search);
    (habits, probes)
}

fn banner(heard: &[(&Board, u32, Said)]) -> Vec<String> {
    let labels = |(.., said): &(&Board, u32, Said)| -> Vec<String> {
        let lines = [said.output, said.aside].into_iter().flat_map(Said::outer_lines);
        lines.filter(|line| may_refuse(line)).map(label).collect()
    };
    let common = |kept: Vec<String>, more: Vec<String>| {
        kept.into_iter().filter(|label| more.contains(label)).collect()
    };
    heard.iter().map(labels).reduce(common).unwrap_or_default()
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
