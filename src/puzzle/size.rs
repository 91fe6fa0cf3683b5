use std::{fmt, str::FromStr};

use super::Move;
use crate::{Error, Result, error::bad_input, error::excerpt};

/// Rows and columns of a board, each from 2 to 16. Written `3x4`; the default is 3x3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Size {
    rows: u8,
    cols: u8,
}

impl Size {
    pub(crate) const MAX_SIDE: usize = 16;
    pub(crate) const MAX_CELLS: usize = Size::MAX_SIDE * Size::MAX_SIDE;

    /// Fails unless both sides are from 2 to 16.
    pub fn new(rows: usize, cols: usize) -> Result<Size> {
        let sides = 2..=Size::MAX_SIDE;
        if sides.contains(&rows) && sides.contains(&cols) {
            Ok(Size { rows: rows as u8, cols: cols as u8 })
        } else {
            Err(bad_input!("a board's sides must be from 2 to 16, not {rows}x{cols}"))
        }
    }

    /// The square size with this many cells.
    pub(crate) fn square(cells: usize) -> Option<Size> {
        let side = u8::try_from(cells.checked_sub(1)?).ok()?.isqrt() + 1;
        (side >= 2 && usize::from(side).pow(2) == cells).then_some(Size { rows: side, cols: side })
    }

    /// The number of rows.
    pub fn rows(self) -> usize {
        self.rows.into()
    }

    /// The number of columns.
    pub fn cols(self) -> usize {
        self.cols.into()
    }

    /// Rows times columns.
    pub fn cells(self) -> usize {
        self.rows() * self.cols()
    }

    /// The cell one step from `cell`, unless that is off the board.
    pub(crate) fn step(self, cell: usize, direction: Move) -> Option<usize> {
        let cols = self.cols();
        match direction {
            Move::Up => cell.checked_sub(cols),
            Move::Down => (cell + cols < self.cells()).then(|| cell + cols),
            Move::Left => (!cell.is_multiple_of(cols)).then(|| cell - 1),
            Move::Right => (!(cell + 1).is_multiple_of(cols)).then(|| cell + 1),
        }
    }

    /// How many steps part two cells.
    pub(crate) fn steps_between(self, a: usize, b: usize) -> usize {
        let cols = self.cols();
        (a / cols).abs_diff(b / cols) + (a % cols).abs_diff(b % cols)
    }
}

impl Default for Size {
    fn default() -> Size {
        Size { rows: 3, cols: 3 }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

impl FromStr for Size {
    type Err = Error;

    /// Reads `3x4`, or `3` for a square.
    fn from_str(text: &str) -> Result<Size> {
        let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (rows.trim().parse(), cols.trim().parse()) {
            (Ok(rows), Ok(cols)) => Size::new(rows, cols),
            _ => Err(bad_input!("`{}` is not a size; write rows x columns, as in 3x4", excerpt(text))),
        }
    }
}
