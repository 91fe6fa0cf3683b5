//! Commands that answer a question about each board: one record a board, in order, as input arrives.

mod answers;
mod question;
mod solvers;
mod writer;

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

pub use answers::{AnswerFlags, column};
use question::case;
pub use question::{Case, Question};
use solvers::Solvers;
use writer::Writer;

use super::{
    Exit, console,
    destination::Destinations,
    input::{BoardInput, Stream},
    options::{EngineFlags, FormatFlag, PuzzleFlags, ReadFlags, TimeoutFlag},
    output,
    setup::PuzzleSetup,
};
use crate::{Record, Result, parallel, reader::Options};

/// Files are gathered up to this many boards, so that threads can share many small files.
const GATHERED_BOARDS: usize = 1000;
const FLUSH_INTERVAL: Duration = Duration::from_millis(5);

#[derive(clap::Args)]
pub struct BatchFlags {
    /// Boards, or files of boards; with none or `-`, standard input
    #[arg(value_name = "BOARD|FILE", allow_negative_numbers = true)]
    pub boards: Vec<OsString>,
    #[command(flatten)]
    pub format: FormatFlag,
    #[command(flatten)]
    puzzle: PuzzleFlags,
    #[command(flatten)]
    read: ReadFlags,
    #[command(flatten)]
    pub timeout: TimeoutFlag,
    #[command(flatten)]
    pub engine: EngineFlags,
}

impl BatchFlags {
    pub fn puzzle(&self) -> Result<PuzzleSetup> {
        self.puzzle.with_reading(&self.read, &self.engine)
    }

    /// Where a command may write, given what these flags have it read.
    pub fn destinations(&self) -> Destinations {
        Destinations::sparing(self.boards.iter().map(PathBuf::from).chain(self.puzzle.goal_file()))
    }

    pub fn sources(&self) -> Result<Vec<BoardInput>> {
        BoardInput::all(&self.boards, &self.puzzle()?.reading)
    }

    pub fn run<Q: Question>(&self, question: &Q, sources: Vec<BoardInput>) -> Result<Exit> {
        self.run_on(self.puzzle()?, question, sources)
    }

    fn run_on<Q: Question>(
        &self,
        puzzle: PuzzleSetup,
        question: &Q,
        sources: Vec<BoardInput>,
    ) -> Result<Exit> {
        let mut batch = Batch {
            question,
            reading: puzzle.reading.clone(),
            writer: Writer::new(question, self.format.format, self.engine.control(), &puzzle),
            solvers: Solvers::new(puzzle, &self.engine, self.timeout.limit(), question.search()),
            records: Vec::new(),
            origins: Vec::new(),
        };
        match batch.run(sources) {
            // What was found before the pipe closed still decides the exit code.
            Err(error) if !output::is_closed(&error) => Err(error),
            _ => Ok(batch.writer.exit()),
        }
    }
}

struct Batch<'a, Q> {
    question: &'a Q,
    reading: Options,
    solvers: Solvers<'a>,
    writer: Writer<'a>,
    /// Read and not yet answered.
    records: Vec<Record>,
    /// Where each run of those ends, and the file that it came from, if any.
    origins: Vec<(usize, Option<String>)>,
}

impl<Q: Question> Batch<'_, Q> {
    fn run(&mut self, sources: Vec<BoardInput>) -> Result<()> {
        for source in sources {
            match source {
                BoardInput::Argument(record) => self.add(None, |records| records.push(record)),
                BoardInput::File(path) => {
                    if let Err(error) = self.read(&path)? {
                        self.writer.raise(Exit::of(&error));
                        self.answer()?;
                        console::error(&error);
                    }
                }
            }
        }
        self.answer().map(|()| self.writer.finish())
    }

    fn add<T>(&mut self, origin: Option<String>, fill: impl FnOnce(&mut Vec<Record>) -> T) -> T {
        let filled = fill(&mut self.records);
        self.origins.push((self.records.len(), origin));
        filled
    }

    /// The inner error is this file's alone, and the other files go on.
    fn read(&mut self, path: &Path) -> Result<Result<()>> {
        let mut stream = match Stream::open(path, &self.reading) {
            Ok(stream) => stream,
            Err(error) => return Ok(Err(error)),
        };
        loop {
            if stream.may_wait || self.records.len() >= GATHERED_BOARDS {
                self.answer()?;
            }
            let is_open = match self.add(Some(stream.name.clone()), |records| stream.read_into(records)) {
                Ok(is_open) => is_open,
                Err(error) => return Ok(Err(error)),
            };
            for (line, note) in stream.notes() {
                self.answer()?;
                self.writer.note_on_file(&stream.name, line, note);
            }
            if !is_open {
                return Ok(Ok(()));
            }
        }
    }

    fn answer(&mut self) -> Result<()> {
        let Batch { question, solvers, writer, records, origins, .. } = self;
        let mut first = 0;
        while first < records.len() {
            let (count, is_large) = solvers.prepare(&records[first..])?;
            let (solvers, searches) = (&*solvers, is_large || question.always_searches());
            let mut flushed = Instant::now();
            if first == 0 {
                writer.start(records, searches)?;
            }
            let answer = |place: usize| {
                (place, case(*question, solvers, &records[place]).map(|case| (question.answer(&case), case)))
            };
            let shares = searches && count > 1 && !question.writes_while_answering();
            let threads = if shares { writer.control.threads() } else { 1 };
            parallel::try_in_order(threads, first..first + count, answer, |(place, outcome)| {
                let origin = || origins[origins.partition_point(|(end, _)| *end <= place)].1.as_deref();
                writer.write(*question, &origin, &records[place], outcome)?;
                // The next search of a large board may take hours. Small ones take less than a write would.
                if is_large
                    || question.writes_while_answering()
                    || searches && flushed.elapsed() > FLUSH_INTERVAL
                {
                    flushed = Instant::now();
                    writer.output.flush()?;
                }
                Ok::<_, crate::Error>(())
            })?;
            first += count;
        }
        records.clear();
        origins.clear();
        writer.output.flush()
    }
}
