//! Writes each board's outcome: its answer or its error, and any note.

use std::mem::{Discriminant, discriminant};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Case, Question};
use crate::{
    Board, Error, Record, Result, Search,
    cli::{
        Exit, advice, console,
        input::{note_in_file, with_flag},
        other_goal::{self, Sample},
        output::{COST_RULE, Format, Output, OutputRow},
        setup::PuzzleSetup,
    },
    monitor::Control,
    reader::Note,
    report::text::grouped,
};

const ADDED_FIELDS: [&str; 5] = ["goal", "lower_bound", "error", "line", "upper_bound"];
/// Of bad boards, and of boards that reach a limit, this many get a message each.
const SHOWN_ERRORS: u64 = 10;

/// Each kind of note shows once a run.
#[derive(PartialEq, Eq, Hash)]
enum Topic {
    Reading(Discriminant<Note>),
    Remark,
    Unsolvable,
    LostColumn,
}

/// The name of a record's file, found only if a message needs it.
type Origin<'a> = &'a dyn Fn() -> Option<&'a str>;

/// It keeps what it needs of its [`Question`], so that it is compiled once and not for each command.
pub struct Writer<'a> {
    fields: &'static [&'static str],
    used_column: Option<&'static str>,
    writes_records: bool,
    search: Option<&'a Search>,
    pub output: Output,
    pub control: Control,
    exit: Exit,
    has_goal_flag: bool,
    has_cost_flag: bool,
    sample: Sample,
    noted: FxHashSet<Topic>,
    bad_boards: u64,
    unfinished: u64,
    answered: u64,
    /// How many boards cannot reach a goal that nobody stated, and the first of them.
    unsolvable: Option<(u64, Board)>,
}

impl<'a> Writer<'a> {
    pub fn new<Q: Question>(
        question: &'a Q,
        format: Format,
        control: Control,
        puzzle: &PuzzleSetup,
    ) -> Writer<'a> {
        Writer {
            fields: Q::FIELDS,
            used_column: Q::USED_COLUMN,
            writes_records: question.writes_records(),
            search: question.search(),
            output: Output::new(if question.writes_records() { format } else { Format::Text }),
            control,
            exit: Exit::Yes,
            has_goal_flag: puzzle.goal.is_some(),
            has_cost_flag: puzzle.cost.is_some(),
            sample: Sample::default(),
            noted: FxHashSet::default(),
            bad_boards: 0,
            unfinished: 0,
            answered: 0,
            unsolvable: None,
        }
    }

    pub fn exit(&self) -> Exit {
        self.exit
    }

    pub fn raise(&mut self, exit: Exit) {
        self.exit = self.exit.max(exit);
    }

    /// Sees records before they are answered. CSV takes its columns from the first.
    pub fn start(&mut self, records: &[Record], searches: bool) -> Result<()> {
        if !self.has_goal_flag {
            self.sample.add(records);
        }
        // A search for the wrong goal may never end.
        if searches {
            self.offer_other_goal();
        }
        if !self.output.needs_header() || records.is_empty() {
            return Ok(());
        }
        let mut columns: Vec<String> =
            self.fields.iter().chain(&ADDED_FIELDS).map(|&name| name.into()).collect();
        let has_costs = self.has_cost_flag || records.iter().any(|record| record.cost().is_some());
        columns.extend(has_costs.then(|| COST_RULE.into()));
        for record in records {
            columns.extend(self.passing_through(OutputRow::default(), record).names().map(str::to_owned));
        }
        self.output.header(columns)
    }

    /// Sums up what was not said board by board.
    pub fn finish(&mut self) {
        self.offer_other_goal();
        let unsolvable =
            self.unsolvable.as_ref().filter(|(count, _)| *count == self.answered && !self.sample.is_spent);
        if let Some(note) = unsolvable.and_then(|(count, first)| other_goal::all_unsolvable(*count, first)) {
            self.control.monitor.note(&note);
        }
        for (count, what) in
            [(self.bad_boards, "could not be read"), (self.unfinished, "could not be finished")]
        {
            if count > SHOWN_ERRORS {
                let (more, all) = (grouped(count - SHOWN_ERRORS), grouped(count));
                console::error(&format!(
                    "{more} more {what}, {all} in all; --format json has a record for each"
                ));
            }
        }
    }

    fn offer_other_goal(&mut self) {
        if let Some(note) = self.sample.note() {
            self.control.monitor.note(&note);
        }
    }

    pub fn note_on_file(&mut self, file: &str, line: Option<u64>, note: Note) {
        if self.noted.insert(Topic::Reading(discriminant(&note))) {
            self.control.monitor.note(&note_in_file(file, line, note));
        }
    }

    #[inline]
    pub fn write<Q: Question>(
        &mut self,
        question: &Q,
        origin: Origin,
        record: &Record,
        outcome: Result<(Result<Q::Answer>, Case)>,
    ) -> Result<()> {
        if let Some(note) = record.note {
            self.note_once(Topic::Reading(discriminant(&note)), origin, record, || {
                with_flag(&note, note.setting())
            })?;
        }
        let (answer, case) = match outcome {
            Ok((Ok(answer), case)) => (answer, case),
            Ok((Err(limit @ Error::Limit { .. }), case)) => return self.unknown(origin, &case, &limit),
            Ok((Err(error), _)) | Err(error) => return self.error(origin, record, error),
        };
        let exit = Q::exit(&answer);
        self.raise(exit);
        self.answered += 1;
        if self.output.format == Format::Text {
            question.text(&case, &answer, &mut self.output)?;
        } else {
            for row in question.rows(&case, &answer) {
                self.row(origin, record, row.with_rules(case.solver().rules()))?;
            }
        }
        if let Some(remark) = question.remark(&case, &answer) {
            self.sample.is_spent |= remark.contains("--goal");
            self.note_once(Topic::Remark, origin, record, || remark)?;
        }
        if exit == Exit::No && !case.board.can_reach(case.solver().goal()) {
            self.explain(origin, &case)
        } else {
            Ok(())
        }
    }

    fn explain(&mut self, origin: Origin, case: &Case) -> Result<()> {
        let is_stated = self.has_goal_flag || case.record.goal().is_some();
        if !is_stated {
            self.unsolvable.get_or_insert_with(|| (0, case.board.clone())).0 += 1;
        }
        if self.noted.contains(&Topic::Unsolvable) {
            return Ok(());
        }
        let goal = case.solver().goal();
        let other = case.board.plausible_goal(goal).filter(|_| !is_stated && !self.sample.is_spent);
        self.sample.is_spent |= other.is_some();
        self.note_once(Topic::Unsolvable, origin, case.record, || {
            other_goal::why_unsolvable(case.board, goal, other)
        })
    }

    #[cold]
    fn unknown(&mut self, origin: Origin, case: &Case, error: &Error) -> Result<()> {
        let &Error::Limit { limit, lower_bound, upper_bound, ref stuck, .. } = error else { return Ok(()) };
        self.raise(Exit::Unfinished);
        self.answered += 1;
        if self.output.format == Format::Text {
            self.in_place_of_answer(if stuck.is_some() { "stuck" } else { "unknown" })?;
        } else {
            let unknown = |row: OutputRow, &name: &&'static str| match name {
                "board" => row,
                "solvable" => row.with(name, true),
                _ => row.with(name, ()),
            };
            let row = self.fields.iter().fold(case.row(), unknown).with_rules(case.solver().rules());
            let row = if stuck.is_some() && self.output.format == Format::Json {
                row.with("stuck", stuck)
            } else {
                row
            };
            self.row(
                origin,
                case.record,
                row.with("lower_bound", lower_bound).with("upper_bound", upper_bound),
            )?;
        }
        let advice = advice::at_limit(limit, case.solver(), self.search);
        let message = format!("{error}. {advice}");
        self.fail(origin, case.record, &message, Exit::Unfinished)
    }

    #[cold]
    fn error(&mut self, origin: Origin, record: &Record, error: Error) -> Result<()> {
        if !matches!(error, Error::Input(_) | Error::MissingTable { .. }) {
            // The error matters more than a pipe that has closed.
            let _ = self.output.flush();
            return Err(error);
        }
        self.raise(Exit::of(&error));
        if self.output.format == Format::Text {
            self.in_place_of_answer("error")?;
        } else {
            self.row(
                origin,
                record,
                OutputRow::default().with("error", error.to_string()).with("line", record.line),
            )?;
        }
        self.fail(origin, record, &error.to_string(), Exit::of(&error))
    }

    fn in_place_of_answer(&mut self, word: &str) -> Result<()> {
        if self.writes_records { self.output.line(&word) } else { Ok(()) }
    }

    fn fail(&mut self, origin: Origin, record: &Record, message: &str, exit: Exit) -> Result<()> {
        let count = if exit == Exit::BadInput { &mut self.bad_boards } else { &mut self.unfinished };
        *count += 1;
        if *count <= SHOWN_ERRORS {
            self.output.flush()?;
            console::error(&located(origin, record, message));
        }
        Ok(())
    }

    fn note_once(
        &mut self,
        topic: Topic,
        origin: Origin,
        record: &Record,
        message: impl FnOnce() -> String,
    ) -> Result<()> {
        if self.noted.insert(topic) {
            self.output.flush()?;
            self.control.monitor.note(&located(origin, record, &message()));
        }
        Ok(())
    }

    fn row(&mut self, origin: Origin, record: &Record, row: OutputRow) -> Result<()> {
        let row = self.passing_through(row, record);
        self.output.row(&row)?;
        let Some(lost) = row.names().find(|name| self.output.lacks_column(name)) else { return Ok(()) };
        let message =
            || format!("the CSV header has no column for `{lost}`; --format json keeps every field");
        self.note_once(Topic::LostColumn, origin, record, message)
    }

    /// Adds the record's other columns, renamed where the command has a field of that name.
    fn passing_through(&self, mut row: OutputRow, record: &Record) -> OutputRow {
        let is_ours =
            |name: &str| self.fields.iter().chain(&ADDED_FIELDS).any(|ours| ours.eq_ignore_ascii_case(name));
        let (mut taken, mut repeats) = (FxHashSet::default(), FxHashMap::default());
        for (name, value) in record.fields() {
            if self.used_column.is_some_and(|used| used.eq_ignore_ascii_case(name))
                && taken.insert(name.clone())
            {
                continue;
            }
            let mut free = name.clone();
            while is_ours(&free) || !taken.insert(free.clone()) {
                // A name that comes many times is numbered, or each would be longer than the last.
                let tries = repeats.entry(name).and_modify(|tries| *tries += 1).or_insert(1);
                free = if *tries <= 3 { format!("input_{free}") } else { format!("{name}_{tries}") };
            }
            row = row.with_input(free, value);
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
