//! What a command asks about each board.

use super::solvers::{GoalSolver, Solvers};
use crate::{
    Board, Notation, Record, Result, Search, Searcher, Solver,
    cli::{
        Exit, input,
        output::{Output, OutputRow},
        setup::stated_by,
    },
    error::bad_input,
};

/// A valid board, with what is needed to answer for it.
pub struct Case<'a> {
    pub board: &'a Board,
    pub record: &'a Record,
    goal_solver: &'a GoalSolver,
    pub notation: Notation,
}

impl Case<'_> {
    #[inline]
    pub fn solver(&self) -> &Solver {
        &self.goal_solver.solver
    }

    pub fn searcher(&self, search: &Search) -> Result<&Searcher> {
        self.goal_solver.searcher(search)
    }

    #[inline]
    pub fn ready_searcher(&self) -> Option<&Searcher> {
        self.goal_solver.searcher.get()
    }

    pub fn row(&self) -> OutputRow {
        OutputRow::default().with_board("board", self.board)
    }
}

/// What a command does for each board.
pub trait Question: Sync {
    type Answer: Send;
    /// The fields of its rows, in order. `goal`, `lower_bound`, `error`, `line` and `upper_bound` are added.
    const FIELDS: &[&str];
    /// An input column that it uses, and so does not pass through.
    const USED_COLUMN: Option<&str> = None;

    fn answer(&self, case: &Case) -> Result<Self::Answer>;

    fn exit(answer: &Self::Answer) -> Exit;

    fn text(&self, case: &Case, answer: &Self::Answer, output: &mut Output) -> Result<()>;

    fn rows(&self, case: &Case, answer: &Self::Answer) -> Vec<OutputRow>;

    /// Sees each answer, in order, and may return a note. Each kind of note shows once a run.
    fn remark(&self, _case: &Case, _answer: &Self::Answer) -> Option<String> {
        None
    }

    /// Whether it searches even where there is an exact table.
    fn always_searches(&self) -> bool {
        false
    }

    /// The search that it was told to use, so that advice at a limit can fit it.
    fn search(&self) -> Option<&Search> {
        None
    }

    /// If not, nothing is printed for a board, and [`text`](Question::text) only sees each answer.
    fn writes_records(&self) -> bool {
        true
    }

    /// Whether `answer` writes output itself, so that boards must be answered one at a time.
    fn writes_while_answering(&self) -> bool {
        false
    }

    fn notation_flag(&self) -> Option<Notation> {
        None
    }
}

#[inline]
pub fn case<'a, Q: Question>(question: &Q, solvers: &'a Solvers, record: &'a Record) -> Result<Case<'a>> {
    let board = record.board.as_ref().map_err(input::input_error)?;
    let notation = match (question.notation_flag(), record.notation()) {
        (Some(flag), Some(stated)) if flag != stated => {
            return Err(bad_input!("this record's notation is {stated}, but --notation is {flag}"));
        }
        (flag, stated) => flag.or(stated).unwrap_or_default(),
    };
    Ok(Case { board, record, goal_solver: solvers.get(board.size(), stated_by(record))?, notation })
}
