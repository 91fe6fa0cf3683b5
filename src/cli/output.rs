//! Standard output: text, JSON Lines or CSV.

use std::{
    borrow::Cow,
    fmt::Display,
    io::{self, BufWriter, Stdout, Write},
    path::Path,
};

use serde::{Serialize, Serializer};
use serde_json::Value;

use super::console;
use crate::{Board, Error, Result, notation::as_text};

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
}

/// One record of JSON or CSV.
#[derive(Default)]
pub struct Row(Vec<(Cow<'static, str>, Field)>);

impl Row {
    /// Every field of a library result.
    pub fn of(result: &impl Serialize) -> Row {
        match to_value(result) {
            Value::Object(fields) => {
                Row(fields.into_iter().map(|(name, value)| (name.into(), Field::Value(value))).collect())
            }
            _ => unreachable!("results are structs"),
        }
    }

    pub fn with(mut self, name: impl Into<Cow<'static, str>>, value: impl Serialize) -> Row {
        self.0.push((name.into(), Field::Value(to_value(&value))));
        self
    }

    /// A board is a list of rows in JSON, and one line in CSV. It replaces a field of its name.
    pub fn with_board(mut self, name: &'static str, board: &Board) -> Row {
        self.0.retain(|(known, _)| known != name);
        self.0.push((name.into(), Field::Board(board.clone())));
        self
    }

    pub fn and(mut self, more: Row) -> Row {
        self.0.extend(more.0);
        self
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_ref())
    }

    fn cell(&self, column: &str) -> String {
        match self.0.iter().find(|(name, _)| name == column) {
            Some((_, Field::Board(board))) => board.to_string(),
            Some((_, Field::Value(value))) => as_text(value),
            None => String::new(),
        }
    }
}

fn to_value(value: &impl Serialize) -> Value {
    serde_json::to_value(value).unwrap_or_default()
}

impl Serialize for Row {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, field)| (name, field)))
    }
}

pub struct Output {
    pub format: Format,
    plain: BufWriter<Stdout>,
    /// With the names of its columns, once the header is written.
    csv: Option<(csv::Writer<Stdout>, Vec<String>)>,
}

#[cold]
fn failed(source: io::Error) -> Error {
    Error::io("cannot write the output")(source)
}

impl Output {
    pub fn new(format: Format) -> Output {
        Output { format, plain: BufWriter::with_capacity(1 << 16, io::stdout()), csv: None }
    }

    /// Prints a command's whole result: `text`, or else the rows.
    pub fn print(format: Format, text: &dyn Display, rows: impl IntoIterator<Item = Row>) -> Result<()> {
        let mut output = Output::new(format);
        match format {
            Format::Text => output.line(text)?,
            _ => rows.into_iter().try_for_each(|row| output.row(&row))?,
        }
        output.flush()
    }

    pub fn line(&mut self, text: &dyn Display) -> Result<()> {
        writeln!(self.plain, "{text}").map_err(failed)
    }

    #[inline]
    pub fn bytes(&mut self, bytes: &[u8]) -> Result<()> {
        self.plain.write_all(bytes).map_err(failed)
    }

    /// The CSV columns, unless the header is still to come.
    pub fn columns(&self) -> Option<&[String]> {
        self.csv.as_ref().map(|(_, columns)| columns.as_slice())
    }

    /// Starts CSV with these columns. Otherwise the first row sets them.
    pub fn header(&mut self, columns: Vec<String>) -> Result<()> {
        if self.format == Format::Csv && self.csv.is_none() {
            let mut writer = csv::Writer::from_writer(io::stdout());
            write_cells(&mut writer, columns.iter().cloned())?;
            self.csv = Some((writer, columns));
        }
        Ok(())
    }

    pub fn row(&mut self, row: &Row) -> Result<()> {
        if self.format == Format::Csv && self.csv.is_none() {
            self.header(row.names().map(str::to_owned).collect())?;
        }
        match &mut self.csv {
            Some((writer, columns)) => write_cells(writer, columns.iter().map(|column| row.cell(column))),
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
    writer.write_record(cells.map(inert)).map_err(|error| match error.into_kind() {
        csv::ErrorKind::Io(source) => failed(source),
        other => unreachable!("every row has the header's columns: {other:?}"),
    })
}

/// A spreadsheet shows a cell that starts with `'` as text, and never runs it as a formula.
fn inert(cell: String) -> String {
    let is_formula = cell.starts_with(['\t', '\r']) || cell.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula && !cell.parse().is_ok_and(f64::is_finite) { format!("'{cell}") } else { cell }
}

/// Writes a report file.
pub fn save(path: &Path, text: &str) -> Result<()> {
    std::fs::write(path, text).map_err(Error::io(format!("cannot write {}", path.display())))
}
