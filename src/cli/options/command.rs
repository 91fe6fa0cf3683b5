//! `-- COMMAND`, which guides the search by the user's own heuristic.

use std::num::NonZero;

use super::send::sending;
use crate::{
    Algorithm, Heuristic, Result, Search, Solver,
    cli::console,
    error::bad_input,
    process::{Estimator, Form},
};

#[derive(clap::Args)]
pub struct CommandFlags {
    /// Your own heuristic: a command that reads a board a line, and prints and flushes a number a line
    #[arg(last = true)]
    pub command: Vec<String>,
    /// How a board is written for the command [default: spaces]
    #[arg(long, value_name = "FORM", value_enum, ignore_case = true, requires = "command")]
    send: Option<Form>,
    /// How the blank is written for the command
    #[arg(
        long,
        value_name = "TEXT",
        default_value = "0",
        allow_negative_numbers = true,
        requires = "command"
    )]
    send_blank: String,
    /// Expand this many nodes at a time, and send the command all their successors
    #[arg(id = "batch_size", long = "batch", value_name = "N", requires = "command")]
    batch: Option<NonZero<usize>>,
}

impl CommandFlags {
    pub fn are_given(&self) -> bool {
        !self.command.is_empty()
    }

    /// Checks the search, and readies it for the command.
    pub fn prepare(&self, search: &mut Search) -> Result<()> {
        if !self.are_given() {
            return Ok(());
        } else if search.heuristic.is_some() {
            return Err(bad_input!("give a command or --heuristic, not both"));
        }
        // Each estimate is slow, and A* asks for the fewest.
        search.algorithm.get_or_insert(Algorithm::AStar);
        search.batch = self.batch();
        Ok(())
    }

    pub fn batch(&self) -> Option<usize> {
        self.batch.map(NonZero::get)
    }

    /// The command as a heuristic, if there is one. It starts only if it is used.
    pub fn heuristic(&self, solver: &Solver) -> Result<Option<Heuristic>> {
        if !self.are_given() {
            return Ok(None);
        }
        console::cancel_on_interrupt();
        let (goal, control) = (solver.goal(), solver.control.clone());
        let sending = sending(self.send.unwrap_or(Form::Spaces), &self.send_blank, goal.size())?;
        Ok(Some(Estimator::new(&self.command, goal, sending, solver.timeout, control).for_searches()))
    }
}
