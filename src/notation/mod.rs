//! Boards and moves, to and from text.
//!
//! One grammar reads every form. [`reader`] cuts input into lines, [`lexer`] cuts a
//! line into tokens, and [`line`] says what it is. [`parser`] gathers rows into
//! boards with [`grid`], [`nest`] (brackets), [`columns`] (CSV) and [`json`],
//! and [`cells`] turns what was written into a board or a message.

mod cells;
mod columns;
mod grid;
mod json;
mod lexer;
mod line;
mod moves;
mod nest;
mod parser;
mod reader;
mod record;

use std::str::FromStr;

pub(crate) use lexer::plain;
pub use moves::Notation;
pub use reader::Reader;
pub use record::Record;
#[cfg(feature = "cli")]
pub(crate) use {lexer::is_tile, parser::read_one, record::as_text};

use crate::{
    Board, Error, Goal, Result, Size,
    error::{bad_input, excerpt},
};

impl Board {
    /// Reads one board of a known size, so that `1 2 3 4 5 0` needs no row marks.
    pub fn parse_sized(text: &str, size: Size) -> Result<Board> {
        parser::read_one(text, Some(size)).into_board()
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Board> {
        parser::read_one(text, None).into_board()
    }
}

impl Goal {
    /// Reads a goal's name, or a board of `size` if that is known.
    pub(crate) fn parse(text: &str, size: Option<Size>) -> Result<Goal> {
        match text.trim().to_lowercase().replace(['_', ' '], "-").as_str() {
            "blank-last" => Ok(Goal::BlankLast),
            "blank-first" => Ok(Goal::BlankFirst),
            "spiral" | "snail" => Ok(Goal::Spiral),
            name if !name.contains(|c: char| c.is_numeric()) => Err(bad_input!(
                "no goal is called `{}`; there are blank-last, blank-first and spiral, or give a board",
                excerpt(text)
            )),
            _ => parser::read_one(text, size)
                .into_board()
                .map(Goal::Board)
                .map_err(|fault| bad_input!("in the goal, {fault}")),
        }
    }
}

impl FromStr for Goal {
    type Err = Error;

    /// Reads `blank-last`, `blank-first`, `spiral` (or `snail`), or a board.
    fn from_str(text: &str) -> Result<Goal> {
        Goal::parse(text, None)
    }
}
