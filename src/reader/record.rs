//! What the reader gives for each board.

use std::borrow::Cow;

use serde::Serialize;
use serde_json::{Value, value::RawValue};

use super::fault::{Fault, Note, Setting};
use crate::{Board, Cost, Error, Goal, Notation, Result};

/// A board as it was read, with a remark on how, or the reason it could not be.
pub(super) type Parsed = Result<(Board, Option<Note>), Fault>;

/// A table's row, or a JSON object.
pub(crate) type Fields = Vec<(String, FieldValue)>;

/// One board of the input, good or bad, with its goal and whatever its table row says beside it.
#[derive(Clone, Debug)]
pub struct Record {
    pub(crate) line: u64,
    pub(crate) board: Result<Board, Fault>,
    pub(crate) note: Option<Note>,
    pub(crate) extras: Option<Box<Extras>>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Extras {
    pub goal: Option<Goal>,
    pub notation: Option<Notation>,
    pub cost: Option<Cost>,
    pub fields: Fields,
}

/// JSON is kept as written, so that no number changes on its way through.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub(crate) enum FieldValue {
    Text(String),
    Json(Box<RawValue>),
}

impl From<String> for FieldValue {
    fn from(text: String) -> FieldValue {
        FieldValue::Text(text)
    }
}

impl FieldValue {
    pub fn text(&self) -> Cow<'_, str> {
        match self {
            FieldValue::Text(text) => text.into(),
            FieldValue::Json(json) => match json.get() {
                "null" => "".into(),
                // Python writes an arrow as `\u2192`.
                json if json.contains("\\u") => {
                    serde_json::from_str::<Value>(json).map_or(json.into(), |value| value.to_string().into())
                }
                json => json.into(),
            },
        }
    }
}

impl Record {
    #[inline]
    pub(super) fn new(line: u64, read: Parsed) -> Record {
        match read {
            Ok((board, note)) => Record { line, board: Ok(board), note, extras: None },
            Err(fault) => Record { line, board: Err(fault), note: None, extras: None },
        }
    }

    pub(super) fn with_goal(mut self, goal: Option<Goal>) -> Record {
        self.extras.get_or_insert_default().goal = goal;
        self
    }

    /// A setting that cannot be read makes the record a fault.
    pub(super) fn setting_from<T: std::str::FromStr<Err = Error>>(&mut self, text: &str) -> Option<T> {
        text.parse().map_err(|error: Error| self.board = Err(error.into())).ok()
    }

    /// The line that the board starts on, or that its fault is on, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The board, or why it could not be read.
    pub fn board(&self) -> Result<&Board> {
        self.board.as_ref().map_err(|fault| fault.clone().into())
    }

    /// How the board was read, where it could have been meant in another way.
    pub fn note(&self) -> Option<String> {
        self.note.map(|note| note.to_string())
    }

    /// The setting that would settle its fault or its note, if there is one.
    pub fn setting(&self) -> Option<Setting> {
        self.board.as_ref().map_or_else(|fault| fault.setting, |_| self.note?.setting())
    }

    /// The goal that the input names for this board.
    pub fn goal(&self) -> Option<&Goal> {
        self.extras.as_ref()?.goal.as_ref()
    }

    /// The row's `notation`, if it has one.
    pub fn notation(&self) -> Option<Notation> {
        self.extras.as_ref()?.notation
    }

    /// The row's `cost_rule`, if it has one.
    pub fn cost(&self) -> Option<&Cost> {
        self.extras.as_ref()?.cost.as_ref()
    }

    /// Another column or field as text, by its name in any letter case.
    pub fn field(&self, name: &str) -> Option<String> {
        self.fields()
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(name))
            .map(|(_, value)| value.text().into_owned())
    }

    pub(crate) fn fields(&self) -> &[(String, FieldValue)] {
        self.extras.as_ref().map_or(&[], |extras| &extras.fields)
    }
}
