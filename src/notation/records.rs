//! The records that have been read, held back for as long as their goal may still come.
//!
//! A goal belongs to the boards between it and the goal before. If the input starts with a goal, each
//! belongs to the boards after it instead. Boards after the last goal share it.

use super::{
    fault::{Fault, Note, fault},
    names::Role,
    record::Record,
    tally::Tally,
};
use crate::Goal;

/// This many boards may wait for a goal below them.
const MAX_WAITING: usize = 1000;

struct Stated {
    line: u64,
    goal: Result<Goal, Fault>,
    is_used: bool,
}

#[derive(Default)]
pub struct Records {
    /// Boards come as start, then goal.
    pairs: bool,
    list: Vec<Record>,
    /// How many of those have their goal. The others wait.
    settled: usize,
    /// What a title or label has said of the next board.
    role: Option<Role>,
    has_start: bool,
    goal: Option<Stated>,
    goal_comes_first: bool,
    /// Boards have been handed over without waiting for the next goal.
    is_too_late: bool,
    pub tally: Tally,
    /// Remarks on the input as a whole, each with its line if it has one.
    pub notes: Vec<(Option<u64>, Note)>,
}

impl Records {
    pub fn new(pairs: bool) -> Records {
        Records { pairs, ..Records::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.tally.is_empty() && self.list.is_empty()
    }

    pub fn wants_pairs(&self) -> bool {
        self.pairs
    }

    /// Says what the next board is for.
    pub fn name_next(&mut self, role: Option<Role>) {
        self.role = match role {
            Some(Role::End) => self.has_start.then_some(Role::Goal),
            Some(Role::Board) => None,
            role => role,
        };
    }

    #[inline]
    pub fn push(&mut self, record: Record) {
        if self.role.is_none() && self.goal.is_none() && !self.pairs {
            self.list.push(record);
        } else {
            self.place(record);
        }
    }

    fn place(&mut self, record: Record) {
        let role = self.role.take();
        self.has_start |= role == Some(Role::Start);
        let is_second = role.is_none() && self.pairs && self.settled < self.list.len();
        if role == Some(Role::Goal) || is_second {
            return self.state_goal(record.line, record.board.map(Goal::Board));
        }
        let has_goal = record.goal().is_some();
        self.list.push(record);
        if self.goal_comes_first || has_goal {
            self.settle();
        }
    }

    pub fn state_goal(&mut self, line: u64, goal: Result<Goal, Fault>) {
        self.goal_comes_first |= self.goal.is_none() && self.is_empty();
        // The same goal may close a solution that began under it.
        let is_used =
            matches!((&self.goal, &goal), (Some(Stated { goal: Ok(old), .. }), Ok(new)) if old == new);
        self.refuse_unused_goal();
        self.goal = Some(Stated { line, goal, is_used });
        self.settle();
        if std::mem::take(&mut self.is_too_late) && !is_used {
            self.refuse(line, fault!("boards above this goal were answered without it; put the goal first"));
        }
    }

    /// Gives the last goal to the boards that wait.
    fn settle(&mut self) {
        if let Some(stated) = &mut self.goal {
            for record in self.list[self.settled..].iter_mut().filter(|record| record.goal().is_none()) {
                stated.is_used = true;
                match &stated.goal {
                    Ok(goal) => record.beside.get_or_insert_default().goal = Some(goal.clone()),
                    Err(fault) => (record.line, record.board) = (stated.line, Err(fault.clone().in_goal())),
                }
            }
        }
        self.settled = self.list.len();
    }

    /// Adds an error that is no board's, and so is no start or goal.
    pub fn refuse(&mut self, line: u64, fault: Fault) {
        self.list.insert(self.settled, Record::new(line, Err(fault)));
        self.settled += 1;
    }

    fn refuse_unused_goal(&mut self) {
        if let Some(stated) = self.goal.take_if(|stated| !stated.is_used) {
            self.refuse(stated.line, fault!("this goal has no board of its own"));
        }
    }

    /// Hands over what need not wait. Input that pauses `mid_line` is not waiting for an answer.
    pub fn take(&mut self, mid_line: bool, into: &mut Vec<Record>) {
        let waiting = self.list.len() - self.settled;
        let is_in_doubt =
            self.has_start || self.role.is_some() || mid_line || self.tally.has_count() && waiting == 1;
        let expects_more = self.pairs || self.goal.is_some() || self.tally.is_empty() && is_in_doubt;
        if waiting > 0 && (!expects_more || waiting > MAX_WAITING) {
            self.is_too_late = true;
            self.settle();
        }
        self.tally.add(&self.list[..self.settled]);
        if into.is_empty() && self.settled == self.list.len() {
            std::mem::swap(into, &mut self.list);
        } else {
            into.extend(self.list.drain(..self.settled));
        }
        self.settled = 0;
    }

    /// Hands over the rest, at the end of the input.
    pub fn finish(&mut self, into: &mut Vec<Record>) {
        if self.is_empty()
            && let Some(Stated { line, goal, .. }) = self.goal.take()
        {
            // With nothing else in the input, a goal is a board like any other.
            match goal {
                Ok(Goal::Board(board)) => self.list.push(Record::new(line, Ok((board, None)))),
                Ok(_) => {}
                Err(fault) => self.refuse(line, fault),
            }
        } else if self.pairs
            && let Some(odd) = self.list[self.settled..].last_mut().filter(|odd| odd.board.is_ok())
        {
            odd.board = Err(fault!("this board has no goal after it"));
        }
        self.settle();
        self.tally.is_list |= self.pairs || self.goal.is_some();
        self.refuse_unused_goal();
        let before = into.len();
        self.take(false, into);
        self.notes.extend(self.tally.check(&mut into[before..]));
    }
}
