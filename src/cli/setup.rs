use std::fmt::Display;

use super::console::Console;
use crate::{Cost, Goal, Record, Result, Size, error::bad_input, puzzle::Rules, reader::Options};

/// What the flags say about the puzzle, and about how its boards are written.
pub struct PuzzleSetup {
    pub goal: Option<Goal>,
    pub cost: Option<Cost>,
    pub reading: Options,
    /// Whether the command has `--blank`, so that an error may advise it.
    pub has_blank_flag: bool,
    /// Where notes on the reading go.
    pub console: Console,
}

impl PuzzleSetup {
    /// The rules for a board of `size`, whose record may state some too.
    pub fn rules_for(&self, size: Size, (goal, cost): Stated) -> Result<Rules> {
        let board = |goal: Option<&Goal>| goal.map(|goal| goal.board(size)).transpose();
        let goal = agreed("goal", board(self.goal.as_ref())?, board(goal)?)?;
        let cost = agreed("cost", self.cost.as_ref(), cost)?.cloned().unwrap_or_default();
        let rules = Rules::new(goal.map_or_else(|| Goal::default().board(size), Ok)?, cost);
        rules.validate().map(|()| rules)
    }
}

/// The goal and the cost that a record states.
pub type Stated<'a> = (Option<&'a Goal>, Option<&'a Cost>);

#[inline]
pub fn stated_by(record: &Record) -> Stated<'_> {
    (record.goal(), record.cost())
}

fn agreed<T: PartialEq + Display>(name: &str, flag: Option<T>, stated: Option<T>) -> Result<Option<T>> {
    match (flag, stated) {
        (Some(flag), Some(stated)) if flag != stated => {
            Err(bad_input!("this board's {name} is {stated}, but --{name} is {flag}"))
        }
        (flag, stated) => Ok(flag.or(stated)),
    }
}
