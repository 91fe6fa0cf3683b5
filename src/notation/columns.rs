//! Tables: CSV and TSV under a header.

use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};
use serde_json::Value;

use super::{
    cells::{self, Row},
    lexer, parser,
    reader::MAX_LINE_BYTES,
    record::{Beside, Record, as_text},
};
use crate::{Goal, Size};

const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];

/// Splits records that may run over several lines.
struct Splitter {
    csv: csv_core::Reader,
    fields: Vec<String>,
    field: Vec<u8>,
    bytes: usize,
}

impl Splitter {
    fn new(delimiter: char) -> Splitter {
        let csv = ReaderBuilder::new().delimiter(delimiter as u8).build();
        Splitter { csv, fields: Vec::new(), field: Vec::new(), bytes: 0 }
    }

    /// The record's fields, once a line ends outside quotes.
    fn feed(&mut self, line: &str) -> Option<Vec<String>> {
        self.bytes += line.len() + 1;
        let mut buffer = [0; 256];
        for mut input in [line.as_bytes(), b"\n"] {
            while !input.is_empty() {
                let (result, read, written) = self.csv.read_field(input, &mut buffer);
                input = &input[read..];
                self.field.extend_from_slice(&buffer[..written]);
                if let ReadFieldResult::Field { record_end } = result {
                    self.fields.push(String::from_utf8_lossy(&self.field).into_owned());
                    self.field.clear();
                    if record_end {
                        self.bytes = 0;
                        return Some(std::mem::take(&mut self.fields));
                    }
                }
            }
        }
        None
    }
}

pub struct Columns {
    delimiter: char,
    names: Vec<String>,
    /// The `board` column, or one column for each cell.
    board: Range<usize>,
    /// Those columns in the order of the numbers in their names, counted from the first.
    cell_order: Vec<usize>,
    splitter: Splitter,
    record_line: u64,
}

impl Columns {
    /// The table that `line` is the header of, if it is one.
    pub fn from_header(line: &str, shape: Option<Size>) -> Option<Columns> {
        // pandas writes `,0,1,2...` over an index and one column a cell.
        let numbered =
            DELIMITERS.iter().any(|d| line.starts_with(*d) && line[1..].starts_with(&format!("0{d}1{d}")));
        let has_number = || line.split(DELIMITERS).any(|name| name.trim().parse::<i32>().is_ok());
        let names_board = || line.split(DELIMITERS).any(|name| clean(name).eq_ignore_ascii_case("board"));
        if !line.contains(DELIMITERS) || line.starts_with("# ") || !numbered && has_number() && !names_board()
        {
            return None;
        }
        DELIMITERS.into_iter().filter(|&delimiter| line.contains(delimiter)).find_map(|delimiter| {
            let mut splitter = Splitter::new(delimiter);
            let mut names: Vec<String> =
                splitter.feed(line)?.iter().map(|name| clean(name).to_owned()).collect();
            names.truncate(names.iter().rposition(|name| !name.is_empty())? + 1);
            let board = board_columns(&names, shape, numbered)?;
            let mut cell_order: Vec<usize> = (0..board.len()).collect();
            cell_order.sort_by_cached_key(|place| numbers_in(&names[board.start + place]));
            for (place, name) in names.iter_mut().enumerate().filter(|(_, name)| name.is_empty()) {
                *name = format!("column_{}", place + 1);
            }
            Some(Columns { delimiter, names, board, cell_order, splitter, record_line: 0 })
        })
    }

    /// Whether a quoted field is still open, so that the next line is part of it.
    pub fn is_mid_record(&self) -> bool {
        self.splitter.bytes > 0
    }

    /// Whether a line has the table's delimiters, as a comment or title does not.
    pub fn could_be_row(&self, line: &str) -> bool {
        line.matches(self.delimiter).count() + 1 >= self.names.len()
    }

    pub fn feed(&mut self, line: &str, number: u64, shape: Option<Size>) -> Option<Record> {
        if !self.is_mid_record() {
            self.record_line = number;
        }
        let Some(mut values) = self.splitter.feed(line) else {
            return if self.splitter.bytes > MAX_LINE_BYTES { self.finish() } else { None };
        };
        let columns = self.names.len();
        let found = values.iter().rposition(|value| !value.trim().is_empty())? + 1;
        values.resize(columns, String::new());
        let board: Vec<String> = values.drain(self.board.clone()).collect();
        let names = self.names[..self.board.start].iter().chain(&self.names[self.board.end..]);
        let fields = names.cloned().zip(values.into_iter().map(Value::String)).collect();
        Some(record(self.record_line, fields, shape, |shape| match board.as_slice() {
            _ if found > columns => Record::new(
                0,
                Err(format!(
                    "the header has {columns} columns and this row {found}; put quotes round a field that holds `{}`",
                    self.delimiter.escape_default()
                )),
            ),
            [text] => parser::read_one(text, shape),
            words => {
                let mut row = Row::default();
                self.cell_order.iter().for_each(|&place| row.push(clean(&lexer::plain(&words[place]))));
                Record::new(0, row.fault.map_or_else(|| cells::sized(&row.cells, shape), Err))
            }
        }))
    }

    pub fn finish(&mut self) -> Option<Record> {
        self.is_mid_record().then(|| {
            self.splitter = Splitter::new(self.delimiter);
            Record::new(self.record_line, Err("a quote opened here is never closed".into()))
        })
    }
}

fn clean(name: &str) -> &str {
    name.trim_matches(|c: char| c.is_whitespace() || matches!(c, '"' | '\'' | '\u{feff}'))
}

fn numbers_in(name: &str) -> Vec<u32> {
    name.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
}

fn board_columns(names: &[String], shape: Option<Size>, numbered: bool) -> Option<Range<usize>> {
    let named = |wanted: &str| names.iter().position(|name| name.eq_ignore_ascii_case(wanted));
    if let Some(place) = named("board") {
        // With no other column, `board` is only a title, and tiles may be parted by commas.
        return (names.len() > 1).then_some(place..place + 1);
    }
    let stem = |name: &String| name.replace(|c: char| c.is_ascii_digit(), "");
    let mut start = 0;
    for run in names.chunk_by(|a, b| stem(a) == stem(b) && a != b && !a.is_empty()) {
        let fits = cells::is_whole(run.len(), shape) || run.len() >= 4 && named("goal").is_some();
        if fits && (numbered || stem(&run[0]).contains(char::is_alphabetic)) {
            return Some(start..start + run.len());
        }
        start += run.len();
    }
    let all_words =
        names.iter().all(|name| name.starts_with(char::is_alphabetic) && !name.contains(char::is_numeric));
    (all_words && cells::is_whole(names.len(), shape)).then_some(0..names.len())
}

pub fn take(fields: &mut Vec<(String, Value)>, wanted: &str) -> Option<String> {
    let place = fields.iter().position(|(name, _)| name.eq_ignore_ascii_case(wanted))?;
    Some(as_text(&fields.remove(place).1)).filter(|text| !text.trim().is_empty())
}

/// Reads a row's `goal` and `notation`, then its board, whose shape the goal may fix.
pub fn record(
    line: u64,
    mut fields: Vec<(String, Value)>,
    shape: Option<Size>,
    board: impl FnOnce(Option<Size>) -> Record,
) -> Record {
    let goal = take(&mut fields, "goal").map(|text| Goal::parse(&text, shape)).transpose();
    let notation = take(&mut fields, "notation").map(|text| text.parse()).transpose();
    let (mut record, goal, notation) = match (goal, notation) {
        (Ok(goal), Ok(notation)) => (board(shape.or(goal.as_ref().and_then(Goal::size))), goal, notation),
        (Err(fault), _) | (_, Err(fault)) => (Record::new(line, Err(fault.to_string())), None, None),
    };
    record.line = line;
    record.beside = Some(Box::new(Beside { goal, notation, fields }));
    record
}
