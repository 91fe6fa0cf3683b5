//! What the caller knows about the input.

use std::borrow::Cow;

use super::names::ANSWER_FIELDS;
use crate::{Goal, Size, scan::Cell};

#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub size: Option<Size>,
    pub blank: Option<String>,
    pub column: Option<String>,
    pub moves_column: Option<String>,
    pub pairs: bool,
    /// The caller has a goal for the boards.
    pub has_goal: bool,
    /// That goal repeats a tile or the blank, so its boards do too.
    pub repeats: bool,
}

/// What is known of a board before its cells are read.
#[derive(Clone, Copy, Default)]
pub struct Given {
    pub size: Option<Size>,
    /// The size of a board that has this many cells, and does not show its rows.
    pub likely: Option<Size>,
    pub blank: Option<Cell>,
    /// Whether a tile may come twice. Whoever has the goal then checks the board against it.
    pub repeats: bool,
}

impl Given {
    pub fn with(self, size: Option<Size>) -> Given {
        Given { size, ..self }
    }

    /// The size of a board that is written as this many cells in a row.
    #[inline]
    pub fn size_of(self, cells: usize) -> Option<Size> {
        let likely = || self.likely.filter(|size| size.cells() == cells);
        self.size.or_else(likely).or_else(|| Size::square(cells)).filter(|size| size.cells() == cells)
    }

    /// Whether this many tiles on one line are a whole board rather than a row.
    pub fn is_whole(self, cells: usize) -> bool {
        (cells > 4 || self.size.is_some()) && self.size_of(cells).is_some()
    }
}

impl Options {
    /// The same for the boards of this goal.
    pub fn for_goal(&self, goal: Option<&Goal>) -> Cow<'_, Options> {
        match goal {
            Some(Goal::Board(goal)) if !goal.is_usual() && !goal.filled().is_usual() => {
                Cow::Owned(Options { repeats: true, ..self.clone() })
            }
            _ => Cow::Borrowed(self),
        }
    }

    pub fn given(&self) -> Given {
        // `#` would start a comment.
        let blank = self.blank.as_deref().filter(|blank| !blank.contains('#'));
        Given {
            size: self.size,
            likely: None,
            blank: blank.and_then(|blank| Cell::of(blank.trim())),
            repeats: self.repeats,
        }
    }

    /// The name of the column or field that holds the board.
    pub fn board_column(&self) -> &str {
        self.column.as_deref().unwrap_or("board").trim()
    }

    /// Whether a field holds an answer, which has no say in the puzzle.
    pub fn is_answer(&self, field: &str) -> bool {
        let usual = ANSWER_FIELDS.into_iter().chain(["moves"]);
        usual.chain(self.moves_column.as_deref()).any(|name| name.eq_ignore_ascii_case(field))
    }

    /// Rewrites a blank that is no cell, such as `gap` or `#`.
    pub fn with_usual_blank<'a>(&self, text: &'a str) -> Cow<'a, str> {
        match &self.blank {
            Some(blank) if self.given().blank.is_none() && !blank.trim().is_empty() => {
                text.replace(blank.trim(), "_").into()
            }
            _ => text.into(),
        }
    }
}
