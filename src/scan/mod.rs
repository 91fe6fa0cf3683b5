//! The one scanner, under the readers of files and of replies.
//!
//! | To find | Call |
//! |---|---|
//! | Words, numbers, blank signs, marks and line ends | [`tokens`] |
//! | What a word is as a cell: a tile or the blank | [`Cell::of`] |
//! | The boards of a known size in any text | [`boards`] |

mod boards;
mod cell;
mod token;

pub(crate) use boards::{FoundBoard, Sought, boards};
pub(crate) use cell::{Cell, Cells};
pub(crate) use token::{Kind, Token, is_among, plain, tokens};
