//! JSON objects with a `board` field: one a line, or in an array as programs save them.

use serde_json::{Map, Value};

use super::{columns, parser, reader::MAX_LINE_BYTES, record::Record};
use crate::Size;

type Object = Map<String, Value>;

/// Whether text starts as `"name":` does.
pub fn starts_with_key(text: &str) -> bool {
    let after_key = text.trim_start().strip_prefix('"').and_then(|rest| rest.split_once('"'));
    after_key.is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
}

/// Whether a line starts an object, or an array of them. `{{1,2},{3,0}}` and `{"1","2"}` do not.
pub fn starts_objects(line: &str) -> bool {
    let line = line.trim_start();
    line.strip_prefix('[').unwrap_or(line).trim_start().strip_prefix('{').is_some_and(starts_with_key)
}

/// Adds a record for each object in the text.
pub fn read(text: &str, line: u64, shape: Option<Size>, records: &mut Vec<Record>) {
    let text = text.trim().trim_end_matches(',');
    let objects = match text.starts_with('[') {
        true => serde_json::from_str(text),
        false => serde_json::from_str(text).map(|object| vec![object]),
    };
    match objects {
        Ok(objects) => records.extend(objects.into_iter().map(|object| record(object, line, shape))),
        Err(fault) => records.push(Record::new(
            line + fault.line().saturating_sub(1) as u64,
            Err(format!("the JSON breaks at column {}; write one whole object a line", fault.column())),
        )),
    }
}

fn record(object: Object, line: u64, shape: Option<Size>) -> Record {
    let mut fields: Vec<_> = object.into_iter().collect();
    let board = columns::take(&mut fields, "board");
    columns::record(line, fields, shape, |shape| match board {
        Some(text) => parser::read_one(&text, shape),
        None => Record::new(0, Err("this object has no `board` field".into())),
    })
}

/// An object that is indented over many lines.
pub struct Indented {
    text: String,
    first_line: u64,
    key_indent: usize,
}

impl Indented {
    /// From the line of its first key.
    pub fn new(line: &str, number: u64) -> Indented {
        Indented { text: format!("{{{line}"), first_line: number, key_indent: indent(line).max(1) }
    }

    /// Returns whether the object ends here.
    pub fn feed(&mut self, line: &str) -> bool {
        self.text.extend(["\n", line]);
        line.trim_start().starts_with('}') && indent(line) < self.key_indent
            || self.text.len() > MAX_LINE_BYTES
    }

    pub fn finish(self, shape: Option<Size>, records: &mut Vec<Record>) {
        read(&self.text, self.first_line, shape, records);
    }
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}
