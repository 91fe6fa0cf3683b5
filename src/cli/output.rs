//! Standard output: text, JSON Lines or CSV.

use std::{
    borrow::Cow,
    fmt::Display,
    io::{self, BufWriter, Stdout, Write},
};

use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};
use serde_json::Value;

use super::{console, spreadsheet::without_formulas};
use crate::{Board, Error, Result, puzzle::Rules, reader::FieldValue, report::in_costs};

/// The field that names any other cost than the usual.
pub const COST_RULE: &str = "cost_rule";

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Text,
    #[value(alias = "jsonl")]
    Json,
    Csv,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Field {
    Board(Board),
    Value(Value),
    Input(FieldValue),
}

impl Field {
    fn text(&self) -> String {
        match self {
            Field::Board(board) => board.to_string(),
            Field::Value(Value::String(text)) => text.clone(),
            Field::Value(Value::Null) => String::new(),
            Field::Value(value) => value.to_string(),
            Field::Input(value) => value.text().into_owned(),
        }
    }
}

/// One record of JSON or CSV.
#[derive(Default)]
pub struct OutputRow(Vec<(Cow<'static, str>, Field)>);

impl OutputRow {
    /// Every field of a library result.
    pub fn of(result: &impl Serialize) -> OutputRow {
        match to_value(result) {
            Value::Object(fields) => OutputRow(
                fields.into_iter().map(|(name, value)| (name.into(), Field::Value(value))).collect(),
            ),
            _ => unreachable!("results are structs"),
        }
    }

    pub fn with(mut self, name: impl Into<Cow<'static, str>>, value: impl Serialize) -> OutputRow {
        self.0.push((name.into(), Field::Value(to_value(&value))));
        self
    }

    /// A board is a list of rows in JSON, and one line in CSV. It replaces a field of its name.
    pub fn with_board(mut self, name: &'static str, board: &Board) -> OutputRow {
        self.0.retain(|(known, _)| known != name);
        self.0.push((name.into(), Field::Board(board.clone())));
        self
    }

    /// Adds the rules, and turns the costs so far from their units into plain numbers.
    pub fn with_rules(self, rules: &Rules) -> OutputRow {
        let row = self.in_costs(rules.scale.unit).with_board("goal", &rules.goal);
        if rules.scale.counts_moves { row } else { row.with(COST_RULE, rules.cost.to_string()) }
    }

    pub fn in_costs(mut self, unit: u32) -> OutputRow {
        for (name, field) in self.0.iter_mut().filter(|_| unit > 1) {
            if let Field::Value(value) = field {
                in_costs(name, value, unit);
            }
        }
        self
    }

    /// A field of the input, as it was written.
    pub fn with_input(mut self, name: String, value: &FieldValue) -> OutputRow {
        self.0.push((name.into(), Field::Input(value.clone())));
        self
    }

    pub fn and(mut self, more: OutputRow) -> OutputRow {
        self.0.extend(more.0);
        self
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_ref())
    }
}

fn to_value(value: &impl Serialize) -> Value {
    serde_json::to_value(value).unwrap_or_default()
}

impl Serialize for OutputRow {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, field)| (name, field)))
    }
}

pub struct Output {
    pub format: Format,
    plain: BufWriter<Stdout>,
    /// With the place of each column, once the header is written.
    csv: Option<(csv::Writer<Stdout>, FxHashMap<String, usize>)>,
}

#[cold]
fn failed(source: io::Error) -> Error {
    Error::io("cannot write the output")(source)
}

/// Whether the program that read our output has gone, as `head` does. That is no fault of ours.
pub fn is_closed(error: &Error) -> bool {
    matches!(error, Error::Io { source, .. } if source.kind() == io::ErrorKind::BrokenPipe)
}

impl Output {
    pub fn new(format: Format) -> Output {
        Output { format, plain: BufWriter::with_capacity(1 << 16, io::stdout()), csv: None }
    }

    /// Prints a command's whole result: `text`, or else the rows. The result is known, so its exit code
    /// stands whether or not anyone reads to the end.
    pub fn print(
        format: Format,
        text: &dyn Display,
        rows: impl IntoIterator<Item = OutputRow>,
    ) -> Result<()> {
        let mut output = Output::new(format);
        let written = match format {
            Format::Text => output.line(text),
            _ => rows.into_iter().try_for_each(|row| output.row(&row)),
        };
        written
            .and_then(|()| output.flush())
            .or_else(|error| if is_closed(&error) { Ok(()) } else { Err(error) })
    }

    pub fn line(&mut self, text: &dyn Display) -> Result<()> {
        writeln!(self.plain, "{text}").map_err(failed)
    }

    #[inline]
    pub fn bytes(&mut self, bytes: &[u8]) -> Result<()> {
        self.plain.write_all(bytes).map_err(failed)
    }

    pub fn needs_header(&self) -> bool {
        self.format == Format::Csv && self.csv.is_none()
    }

    /// Whether the CSV header has been written without this column.
    pub fn lacks_column(&self, name: &str) -> bool {
        self.csv.as_ref().is_some_and(|(_, places)| !places.contains_key(name))
    }

    /// Starts CSV with these columns. Otherwise the first row sets them.
    pub fn header(&mut self, columns: Vec<String>) -> Result<()> {
        if self.needs_header() {
            let (mut writer, mut places) = (csv::Writer::from_writer(io::stdout()), FxHashMap::default());
            let is_new = |name: &String| {
                let place = places.len();
                *places.entry(name.clone()).or_insert(place) == place
            };
            write_cells(&mut writer, columns.into_iter().filter(is_new))?;
            self.csv = Some((writer, places));
        }
        Ok(())
    }

    /// The same, and then the columns for these rules.
    pub fn header_with_rules(&mut self, columns: &[&str], rules: &Rules) -> Result<()> {
        let row = OutputRow::default().with_rules(rules);
        self.header(columns.iter().copied().chain(row.names()).map(String::from).collect())
    }

    pub fn row(&mut self, row: &OutputRow) -> Result<()> {
        if self.needs_header() {
            self.header(row.names().map(str::to_owned).collect())?;
        }
        match &mut self.csv {
            Some((writer, places)) => {
                let mut cells = vec![String::new(); places.len()];
                for (name, field) in row.0.iter().rev() {
                    if let Some(&place) = places.get(name.as_ref()) {
                        cells[place] = field.text();
                    }
                }
                write_cells(writer, cells.into_iter())
            }
            None => {
                serde_json::to_writer(&mut self.plain, row).map_err(|error| failed(error.into()))?;
                self.bytes(b"\n")
            }
        }
    }

    pub fn flush(&mut self) -> Result<()> {
        console::clear_bar();
        self.csv.as_mut().map_or_else(|| self.plain.flush(), |(writer, _)| writer.flush()).map_err(failed)
    }
}

fn write_cells(writer: &mut csv::Writer<Stdout>, cells: impl Iterator<Item = String>) -> Result<()> {
    // Only the inner error keeps its kind, which tells a closed pipe from a full disk.
    writer.write_record(cells.map(without_formulas)).map_err(|error| match error.into_kind() {
        csv::ErrorKind::Io(source) => failed(source),
        other => unreachable!("every row has the header's columns: {other:?}"),
    })
}
