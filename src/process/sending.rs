//! How a board is written for a user's program.

use std::fmt::Write;

use serde::{Deserialize, Serialize};

use crate::Board;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Form {
    /// 8 6 7 2 5 4 3 0 1
    Spaces,
    /// 867254301, in hexadecimal past 10 cells
    Digits,
    /// 8,6,7,2,5,4,3,0,1
    Commas,
    /// A list of rows
    Json,
    /// One tile a line
    Lines,
    /// One row a line
    Grid,
    /// The size, then one row a line
    SizedGrid,
    /// One row a line, as 8,6,7
    CommaGrid,
    /// One row a line, as 867
    DigitGrid,
    /// [8,6,7,2,5,4,3,0,1]
    List,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sending {
    pub form: Form,
    pub blank: String,
}

impl Default for Sending {
    fn default() -> Sending {
        Sending { form: Form::Spaces, blank: "0".into() }
    }
}

impl Form {
    /// Whether nothing parts the tiles, so that each must be one character.
    pub fn is_packed(self) -> bool {
        matches!(self, Form::Digits | Form::DigitGrid)
    }
}

impl Sending {
    pub fn text(&self, board: &Board) -> String {
        let mut out = String::with_capacity(3 * board.tiles().len());
        let (rows, cols) = (board.size().rows(), board.size().cols());
        let (open, between_tiles, between_rows, close) = match self.form {
            Form::Spaces => ("", " ", " ", ""),
            Form::Digits => ("", "", "", ""),
            Form::Commas => ("", ",", ",", ""),
            Form::Json => ("[[", ",", "],[", "]]"),
            Form::Lines => ("", "\n", "\n", ""),
            Form::Grid | Form::SizedGrid => ("", " ", "\n", ""),
            Form::CommaGrid => ("", ",", "\n", ""),
            Form::DigitGrid => ("", "", "\n", ""),
            Form::List => ("[", ",", ",", "]"),
        };
        if self.form == Form::SizedGrid {
            let _ = if rows == cols { writeln!(out, "{rows}") } else { writeln!(out, "{rows} {cols}") };
        }
        for (number, row) in board.rows().enumerate() {
            for (col, &tile) in row.iter().enumerate() {
                out.push_str(match (number, col) {
                    (0, 0) => open,
                    (_, 0) => between_rows,
                    _ => between_tiles,
                });
                match char::from_digit(tile.into(), if self.form.is_packed() { 36 } else { 10 }) {
                    _ if board.is_open(tile) => out.push('?'),
                    Some('0') => out.push_str(&self.blank),
                    Some(digit) => out.push(digit),
                    None => out.push_str(&tile.to_string()),
                }
            }
        }
        out + close
    }
}
