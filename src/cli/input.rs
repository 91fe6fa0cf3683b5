//! Where boards come from: arguments, files and standard input.

use std::{
    ffi::{OsStr, OsString},
    fmt::Display,
    fs::File,
    io::{self, IsTerminal, Read},
    mem::discriminant,
    path::{Path, PathBuf},
};

use super::{
    other_goal::Sample,
    setup::{PuzzleSetup, stated_by},
};
use crate::{
    Board, Error, Goal, Monitor, Reader, Record, Result, Setting,
    error::bad_input,
    puzzle::Rules,
    reader::{Fault, Note, Options, RecordQueue, is_tile},
};

pub const NO_BOARDS: &str = "give a board or a file";
/// A file that opens with this many errors and no board is judged without reading on.
const MAX_OPENING_ERRORS: usize = 10_000;

/// A fault or note of the reader, with the flag that settles it.
pub fn with_flag(message: &dyn Display, setting: Option<Setting>) -> String {
    let remedy = match setting {
        Some(Setting::Size) => "; pass --size, or separate the rows with /",
        Some(Setting::Column) => "; choose one with --column NAME",
        Some(Setting::Blank) => "; if it is the blank, write it as 0 or name it with --blank",
        Some(Setting::Pairs) => "; if boards come as start, then goal, pass --pairs",
        None => "",
    };
    format!("{message}{remedy}")
}

pub fn note_in_file(file: &str, line: Option<u64>, note: Note) -> String {
    let line = line.map_or(String::new(), |line| format!(":{line}"));
    format!("{file}{line}: {}", with_flag(&note, note.setting()))
}

pub fn input_error(fault: &Fault) -> Error {
    Error::Input(with_flag(fault, fault.setting))
}

pub enum BoardInput {
    Argument(Record),
    /// `-` is standard input.
    File(PathBuf),
}

impl BoardInput {
    /// A board if it reads as one, or if it looks like one and names no file.
    pub fn of(argument: &OsStr, reading: &Options) -> BoardInput {
        let text = argument.to_string_lossy();
        let record = reading.read_one(&text, reading.size);
        let exists = || Path::new(argument).exists();
        // A path may have a board's digits in it.
        let is_path = || text.contains(char::is_alphabetic) && (looks_like_file(&text) || exists());
        if record.board.is_ok() && !is_path() || looks_like_board(&text) && !exists() {
            BoardInput::Argument(record)
        } else {
            BoardInput::File(argument.into())
        }
    }

    /// With no arguments, standard input, unless that is a terminal.
    pub fn all(arguments: &[OsString], reading: &Options) -> Result<Vec<BoardInput>> {
        if arguments.is_empty() {
            if io::stdin().is_terminal() {
                return Err(Error::Input(NO_BOARDS.into()));
            }
            return Ok(vec![BoardInput::File("-".into())]);
        }
        let each: Vec<BoardInput> =
            arguments.iter().map(|argument| BoardInput::of(argument, reading)).collect();
        let is_board =
            |source: &BoardInput| matches!(source, BoardInput::Argument(record) if record.board.is_ok());
        if each.len() > 1 && !each.iter().any(is_board) {
            // A shell has split one board at its spaces.
            let words: Vec<_> = arguments.iter().map(|argument| argument.to_string_lossy()).collect();
            let joined = reading.read_one(&words.join(" "), reading.size);
            if joined.board.is_ok() || words.iter().all(|word| word.len() < 3 && is_tile(word)) {
                return Ok(vec![BoardInput::Argument(joined)]);
            }
        }
        Ok(if reading.pairs { paired(each) } else { each })
    }
}

/// Joins each two boards among the arguments into a start and its goal. Files hold their own pairs.
fn paired(sources: Vec<BoardInput>) -> Vec<BoardInput> {
    let (mut boards, mut files, mut pairs) = (RecordQueue::new(true, false), Vec::new(), Vec::new());
    for source in sources {
        match source {
            BoardInput::Argument(record) => boards.push(record),
            file => files.push(file),
        }
    }
    boards.finish(&mut pairs);
    pairs.into_iter().map(BoardInput::Argument).chain(files).collect()
}

pub fn looks_like_file(text: &str) -> bool {
    let extension = Path::new(text).extension().and_then(OsStr::to_str).unwrap_or("");
    extension.len() > 1 && extension.chars().all(char::is_alphabetic)
}

fn looks_like_board(text: &str) -> bool {
    let count = |is_kind: fn(char) -> bool| text.chars().filter(|&c| is_kind(c)).count();
    !looks_like_file(text) && count(char::is_numeric) >= count(char::is_alphabetic).max(3)
}

fn open_file(path: &Path) -> Result<File> {
    let name = path.display().to_string();
    if path.is_dir() {
        return Err(bad_input!("{name} is a directory; name the files in it"));
    }
    File::open(path).map_err(|error| match error.kind() {
        _ if cfg!(windows) && name.contains('*') => {
            bad_input!("Windows does not expand `{name}`; in PowerShell, write (dir {name})")
        }
        io::ErrorKind::NotFound | io::ErrorKind::InvalidFilename => {
            bad_input!("`{name}` is not a board, and no file has that name")
        }
        _ => bad_input!("cannot open {name}: {error}"),
    })
}

/// An open file of boards.
pub struct Stream {
    pub name: String,
    /// Whether reading may wait for another program.
    pub may_wait: bool,
    reader: Reader<Box<dyn Read>>,
    has_records: bool,
}

impl Stream {
    pub fn open(path: &Path, reading: &Options) -> Result<Stream> {
        let (name, input): (String, Box<dyn Read>) = match path == Path::new("-") {
            true => ("standard input".into(), Box::new(io::stdin())),
            false => (path.display().to_string(), Box::new(open_file(path)?)),
        };
        let may_wait = path == Path::new("-") || !path.is_file();
        Ok(Stream {
            name,
            may_wait,
            reader: Reader::with_options(input, reading.clone()),
            has_records: false,
        })
    }

    /// Reads on, and adds the records that this completes. Returns false at the end.
    pub fn read_into(&mut self, records: &mut Vec<Record>) -> Result<bool> {
        let start = records.len();
        let is_open = self.read_once(records)?;
        if self.reader.notes().iter().any(|&(_, note)| note == Note::TwoGrids) {
            records.truncate(start);
            return Err(bad_input!(
                "in {}, {}; pass --pairs for the first, or --goal blank-last or another goal for the second",
                self.name,
                Note::TwoGrids
            ));
        }
        if !self.has_records && start < records.len() {
            self.has_records = true;
            self.check_opening(records, start)?;
        }
        if is_open || self.has_records {
            Ok(is_open)
        } else {
            Err(bad_input!("{} holds no board", self.name))
        }
    }

    fn read_once(&mut self, records: &mut Vec<Record>) -> Result<bool> {
        self.reader.read_into(records).map_err(Error::io(format_args!("cannot read {}", self.name)))
    }

    /// Refuses a file as a whole if it has no board, and most of its faults are nothing like one. A pipe
    /// is not read ahead, and a few bad lines in it each get their error, as its writer may be waiting.
    fn check_opening(&mut self, records: &mut Vec<Record>, start: usize) -> Result<()> {
        let has_board = |records: &[Record]| records[start..].iter().any(|record| record.board.is_ok());
        while !self.may_wait
            && !has_board(records)
            && records.len() - start < MAX_OPENING_ERRORS
            && self.read_once(records)?
        {}
        let (count, fewest) = (records.len() - start, if self.may_wait { 10 } else { 2 });
        let mut unlike_boards = records[start..].iter().filter_map(|record| {
            Some((record.line, record.board.as_ref().err().filter(|fault| fault.is_unlike_board)?))
        });
        if has_board(records) || count < fewest || 2 * unlike_boards.clone().count() <= count {
            return Ok(());
        }
        let first =
            unlike_boards.next().map(|(line, fault)| format!("on line {line}, {}", input_error(fault)));
        records.truncate(start);
        Err(bad_input!("{} does not read as boards: {}", self.name, first.unwrap_or_default()))
    }

    /// The reader's remarks on the file as a whole, each with its line if it has one.
    pub fn notes(&mut self) -> Vec<(Option<u64>, Note)> {
        std::mem::take(self.reader.notes())
    }
}

/// The goal that a file names, or else its only board.
pub fn read_goal(path: &Path, reading: &Options) -> Result<Goal> {
    const LONGEST_GOAL: u64 = 1 << 12;
    let is_short = path.metadata().is_ok_and(|file| file.is_file() && file.len() <= LONGEST_GOAL);
    let text = is_short.then(|| std::fs::read(path).ok()).flatten().unwrap_or_default();
    let loose = Goal::loose(&encoding_rs::UTF_8.decode(&text).0, reading.size);
    let loose_fault = match loose.filter(|_| reading.blank.is_none()).transpose() {
        Ok(Some(goal)) => return Ok(goal),
        other => other.err().map(|fault| bad_input!("{}: in the goal, {fault}", path.display())),
    };
    let (mut stream, mut records) = (Stream::open(path, reading)?, Vec::new());
    while records.len() < 2 && stream.read_into(&mut records)? {}
    let first = &records[0];
    match (&first.board, first.goal()) {
        (Err(fault), _) => Err(loose_fault
            .unwrap_or_else(|| bad_input!("{}:{}: {}", stream.name, first.line, input_error(fault)))),
        (_, Some(goal)) if records.iter().all(|record| record.goal() == Some(goal)) => Ok(goal.clone()),
        (Ok(board), _) if records.len() == 1 => Ok(Goal::Board(board.clone())),
        _ => Err(bad_input!("{} holds several boards, and --goal takes one", stream.name)),
    }
}

/// Reads a file whose boards must all be valid and share their rules, which it returns.
pub fn read_whole(
    path: &Path,
    puzzle: &PuzzleSetup,
    mut each: impl FnMut(&Board, &Record) -> Result<()>,
) -> Result<Rules> {
    let (mut stream, mut records, mut shared) = (Stream::open(path, &puzzle.reading)?, Vec::new(), None);
    let mut notes: Vec<(Option<u64>, Note)> = Vec::new();
    let mut sample = Sample::default();
    while stream.read_into(&mut records)? {
        sample.add(&records);
        for record in records.drain(..) {
            let is_new = |note: &Note| notes.iter().all(|(_, old)| discriminant(old) != discriminant(note));
            notes.extend(record.note.filter(is_new).map(|note| (Some(record.line), note)));
            let has_flag = |&setting: &Setting| setting != Setting::Blank || puzzle.has_blank_flag;
            let refuse = |fault: &Fault| Error::Input(with_flag(fault, fault.setting.filter(has_flag)));
            let taken = record.board.as_ref().map_err(refuse).and_then(|board| {
                let goal = puzzle.rules_for(board.size(), stated_by(&record))?;
                board.check_against(&goal.goal)?;
                match shared.get_or_insert_with(|| goal.clone()) {
                    first if *first == goal => each(board, &record),
                    first => Err(bad_input!("this board's goal is {goal}, but the first board's is {first}")),
                }
            });
            taken.map_err(|fault| bad_input!("{}:{}: {fault}", stream.name, record.line))?;
        }
    }
    for (line, note) in notes.into_iter().chain(stream.notes()) {
        puzzle.console.note(&note_in_file(&stream.name, line, note));
    }
    if let Some(note) = puzzle.goal.is_none().then(|| sample.note()).flatten() {
        puzzle.console.note(&note);
    }
    Ok(shared.expect("a stream with no board is an error"))
}
