//! Writes each board's outcome: its answer or its error, and any note.

use rustc_hash::FxHashSet;

use super::{Case, Question};
use crate::{
    Error, Limit, Record, Result,
    cli::{
        Exit, console,
        output::{Format, Output, Row},
    },
    monitor::Control,
    report::text::counted,
};

const ADDED_FIELDS: [&str; 4] = ["goal", "lower_bound", "error", "line"];

/// The name of a record's file, found only if a message needs it.
type Origin<'a> = &'a dyn Fn() -> Option<&'a str>;

pub struct Writer<'a, Q> {
    question: &'a Q,
    pub output: Output,
    pub control: Control,
    exit: Exit,
    noted: FxHashSet<&'static str>,
    seen_unsolvable: bool,
}

impl<'a, Q: Question> Writer<'a, Q> {
    pub fn new(question: &'a Q, format: Format, control: Control) -> Writer<'a, Q> {
        let output = Output::new(if question.writes_records() { format } else { Format::Text });
        let noted = FxHashSet::default();
        Writer { question, output, control, exit: Exit::Yes, noted, seen_unsolvable: false }
    }

    pub fn exit(&self) -> Exit {
        self.exit
    }

    pub fn raise(&mut self, exit: Exit) {
        self.exit = self.exit.max(exit);
    }

    /// CSV takes its columns from the first records.
    pub fn start(&mut self, records: &[Record]) -> Result<()> {
        if self.output.format != Format::Csv || self.output.columns().is_some() || records.is_empty() {
            return Ok(());
        }
        let mut columns: Vec<String> =
            Q::FIELDS.iter().chain(&ADDED_FIELDS).map(|&name| name.into()).collect();
        let mut known: FxHashSet<String> = FxHashSet::default();
        for record in records {
            let passed = Self::passing_through(Row::default(), record);
            columns.extend(passed.names().map(str::to_owned).filter(|name| known.insert(name.clone())));
        }
        self.output.header(columns)
    }

    #[inline]
    pub fn write(
        &mut self,
        origin: Origin,
        record: &Record,
        outcome: Result<(Result<Q::Answer>, Case)>,
    ) -> Result<()> {
        if let Some(note) = record.note {
            self.note_once(note, origin, record, note)?;
        }
        let (answer, case) = match outcome {
            Ok((Ok(answer), case)) => (answer, case),
            Ok((Err(Error::Limit { limit, lower_bound }), case)) => {
                return self.unknown(origin, &case, limit, lower_bound);
            }
            Ok((Err(error), _)) | Err(error) => return self.error(origin, record, error),
        };
        if self.output.format == Format::Text {
            self.question.text(&case, &answer, &mut self.output)?;
        } else {
            for row in self.question.rows(&case, &answer) {
                self.row(origin, record, row.with_board("goal", case.solver().goal()))?;
            }
        }
        if let Some(remark) = self.question.remark(&answer) {
            self.note_once("remark", origin, record, &remark)?;
        }
        let exit = Q::exit(&answer);
        self.raise(exit);
        if exit == Exit::No && !self.seen_unsolvable { self.suggest_goal(origin, &case) } else { Ok(()) }
    }

    #[cold]
    fn suggest_goal(&mut self, origin: Origin, case: &Case) -> Result<()> {
        self.seen_unsolvable = !case.board.can_reach(case.solver().goal());
        let Some((goal, distance)) = case.board.nearest_named_goal().filter(|_| self.seen_unsolvable) else {
            return Ok(());
        };
        let how =
            distance.map_or("can reach".into(), |distance| format!("is {} from", counted(distance, "move")));
        let message =
            format!("{} cannot reach {}, but it {how} --goal {goal}", case.board, case.solver().goal());
        self.note_once("goal", origin, case.record, &message)
    }

    #[cold]
    fn unknown(&mut self, origin: Origin, case: &Case, limit: Limit, lower_bound: u32) -> Result<()> {
        if self.output.format == Format::Text {
            self.in_place_of_answer("unknown")?;
        } else {
            let unknown = |row: Row, &name: &&'static str| match name {
                "board" => row,
                "solvable" => row.with(name, true),
                _ => row.with(name, ()),
            };
            let row = Q::FIELDS.iter().fold(case.row(), unknown).with_board("goal", case.solver().goal());
            self.row(origin, case.record, row.with("lower_bound", lower_bound))?;
        }
        let remedy = match limit {
            Limit::Time => "Raise --timeout",
            Limit::Nodes => "Raise --max-nodes, pass --algorithm idastar",
        };
        let error = Error::Limit { limit, lower_bound };
        let message =
            format!("{error}. {remedy}, or settle for a longer solution with `solve --weight 3` or more");
        self.fail(origin, case.record, &message, Exit::Unfinished)
    }

    #[cold]
    fn error(&mut self, origin: Origin, record: &Record, error: Error) -> Result<()> {
        if !matches!(error, Error::Input(_) | Error::MissingTable { .. }) {
            return self.output.flush().and(Err(error));
        }
        if self.output.format == Format::Text {
            self.in_place_of_answer("error")?;
        } else {
            self.row(
                origin,
                record,
                Row::default().with("error", error.to_string()).with("line", record.line),
            )?;
        }
        self.fail(origin, record, &error.to_string(), Exit::of(&error))
    }

    fn in_place_of_answer(&mut self, word: &str) -> Result<()> {
        if self.question.writes_records() { self.output.line(&word) } else { Ok(()) }
    }

    fn fail(&mut self, origin: Origin, record: &Record, message: &str, exit: Exit) -> Result<()> {
        self.output.flush()?;
        console::error(&located(origin, record, message));
        self.raise(exit);
        Ok(())
    }

    #[cold]
    fn note_once(
        &mut self,
        kind: &'static str,
        origin: Origin,
        record: &Record,
        message: &str,
    ) -> Result<()> {
        if self.noted.insert(kind) {
            self.output.flush()?;
            self.control.monitor.note(&located(origin, record, message));
        }
        Ok(())
    }

    fn row(&mut self, origin: Origin, record: &Record, row: Row) -> Result<()> {
        let row = Self::passing_through(row, record);
        self.output.row(&row)?;
        let is_lost =
            |name: &&str| self.output.columns().is_some_and(|columns| !columns.iter().any(|c| c == name));
        let Some(lost) = row.names().find(is_lost) else { return Ok(()) };
        let message = format!("the CSV header has no column for `{lost}`; --format json keeps every field");
        self.note_once("lost", origin, record, &message)
    }

    /// Adds the record's other columns, renamed where the command has a field of that name.
    fn passing_through(mut row: Row, record: &Record) -> Row {
        let is_ours =
            |name: &str| Q::FIELDS.iter().chain(&ADDED_FIELDS).any(|ours| ours.eq_ignore_ascii_case(name));
        let mut taken = FxHashSet::default();
        for (name, value) in record.fields() {
            if Q::USES.is_some_and(|used| used.eq_ignore_ascii_case(name)) && taken.insert(name.clone()) {
                continue;
            }
            let mut name = name.clone();
            while is_ours(&name) || !taken.insert(name.clone()) {
                name.insert_str(0, "input_");
            }
            row = row.with(name, value);
        }
        match record.notation().filter(|_| !is_ours("notation")) {
            Some(notation) => row.with("notation", notation.to_string()),
            None => row,
        }
    }
}

fn located(origin: Origin, record: &Record, message: &str) -> String {
    origin().map_or_else(|| message.into(), |file| format!("{file}:{}: {message}", record.line))
}
