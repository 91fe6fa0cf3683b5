use serde_json::Value;

use super::Notation;
use crate::{Board, Error, Goal, Result};

/// A board as it was read, with a remark on how, or the reason it could not be.
pub(super) type Read = Result<(Board, Option<&'static str>), String>;

/// One board of the input, good or bad, with whatever its table row says beside it.
#[derive(Clone, Debug)]
pub struct Record {
    pub(crate) line: u64,
    pub(crate) board: Result<Board, String>,
    pub(crate) note: Option<&'static str>,
    pub(crate) beside: Option<Box<Beside>>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Beside {
    pub goal: Option<Goal>,
    pub notation: Option<Notation>,
    pub fields: Vec<(String, Value)>,
}

impl Record {
    #[inline]
    pub(super) fn new(line: u64, read: Read) -> Record {
        match read {
            Ok((board, note)) => Record { line, board: Ok(board), note, beside: None },
            Err(fault) => Record { line, board: Err(fault), note: None, beside: None },
        }
    }

    /// The line that the board starts on, or that its fault is on, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The board, or why it could not be read.
    pub fn board(&self) -> Result<&Board> {
        self.board.as_ref().map_err(|fault| Error::Input(fault.clone()))
    }

    pub(crate) fn into_board(self) -> Result<Board> {
        self.board.map_err(Error::Input)
    }

    /// The row's `goal`, if it has one.
    pub fn goal(&self) -> Option<&Goal> {
        self.beside.as_ref()?.goal.as_ref()
    }

    /// The row's `notation`, if it has one.
    pub fn notation(&self) -> Option<Notation> {
        self.beside.as_ref()?.notation
    }

    /// Another column or field as text, by its name in any letter case.
    pub fn field(&self, name: &str) -> Option<String> {
        self.fields()
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(name))
            .map(|(_, value)| as_text(value))
    }

    pub(crate) fn fields(&self) -> &[(String, Value)] {
        self.beside.as_ref().map_or(&[], |beside| &beside.fields)
    }
}

pub(crate) fn as_text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}
