//! Boards and goals from strings.
//!
//! A plain line goes to [`plain`](crate::puzzle::plain) in every build, so it has one meaning. The `text`
//! feature adds the forms that are otherwise refused.

use std::str::FromStr;

use crate::{Board, Error, Goal, Result, Size};

impl Board {
    /// Reads one board of a known size, so that `1 2 3 4 5 0` needs no row marks.
    pub fn parse_sized(text: &str, size: Size) -> Result<Board> {
        forms::board(text, Some(size))
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Board> {
        forms::board(text, None)
    }
}

impl Goal {
    /// Reads a goal's name, or a board or [loose goal](Board::loose_goal) of `size` if that is known.
    pub fn parse(text: &str, size: Option<Size>) -> Result<Goal> {
        forms::goal(text, size)
    }
}

impl FromStr for Goal {
    type Err = Error;

    /// Reads `blank-last`, `blank-first`, `spiral` (or `snail`), a board, or a [loose goal](Board::loose_goal).
    fn from_str(text: &str) -> Result<Goal> {
        forms::goal(text, None)
    }
}

#[cfg(feature = "text")]
mod forms {
    use crate::{Board, Goal, Record, Result, Size};

    pub fn board(text: &str, size: Option<Size>) -> Result<Board> {
        Ok(Record::parse(text, size).board?)
    }

    pub fn goal(text: &str, size: Option<Size>) -> Result<Goal> {
        Ok(crate::reader::Options::default().read_any_goal(text, size)?)
    }
}

#[cfg(not(feature = "text"))]
mod forms {
    use crate::{
        Board, Goal, Result, Size,
        error::{bad_input, excerpt},
        puzzle::plain,
    };

    pub fn board(text: &str, size: Option<Size>) -> Result<Board> {
        let (size, tiles) = plain::tiles(text.trim(), size).ok_or_else(|| {
            let wanted = size.map_or("a board".into(), |size| format!("a {size} board"));
            bad_input!(
                "`{}` is not {wanted} in plain rows, such as 8 6 7/2 5 4/3 0 1; other forms need taquin's `text` feature",
                excerpt(text)
            )
        })?;
        Board::checked(size, tiles)
    }

    pub fn goal(text: &str, size: Option<Size>) -> Result<Goal> {
        Goal::named(text)
            .map(Ok)
            .or_else(|| Goal::loose(text, size))
            .unwrap_or_else(|| board(text, size).map(Goal::Board))
    }
}
