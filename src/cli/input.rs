//! Where boards come from: arguments, files and standard input.

use std::{
    ffi::{OsStr, OsString},
    fs::File,
    io::{self, IsTerminal, Read},
    path::{Path, PathBuf},
};

use clap::CommandFactory;

use super::options::Puzzle;
use crate::{
    Board, Error, Reader, Record, Result, Size,
    error::bad_input,
    notation::{is_tile, read_one},
};

pub enum Source {
    Argument(Record),
    /// `-` is standard input.
    File(PathBuf),
}

impl Source {
    /// A board if it reads as one, or if it looks like one and names no file.
    pub fn of(argument: &OsStr, shape: Option<Size>) -> Source {
        let text = argument.to_string_lossy();
        let record = read_one(&text, shape);
        if record.board.is_ok() || looks_like_board(&text) && !Path::new(argument).exists() {
            Source::Argument(record)
        } else {
            Source::File(argument.into())
        }
    }

    /// With no arguments, standard input; on a terminal that is more likely a call for help.
    pub fn all(command: &str, arguments: &[OsString], shape: Option<Size>) -> Result<Vec<Source>> {
        if arguments.is_empty() {
            if io::stdin().is_terminal() {
                let mut program = super::Cli::command();
                program.build();
                let help = program.find_subcommand_mut(command).map(|command| command.render_help());
                return Err(bad_input!("give a board or a file\n\n{}", help.unwrap_or_default()));
            }
            return Ok(vec![Source::File("-".into())]);
        }
        let each: Vec<Source> = arguments.iter().map(|argument| Source::of(argument, shape)).collect();
        let is_board = |source: &Source| matches!(source, Source::Argument(record) if record.board.is_ok());
        if each.len() > 1 && !each.iter().any(is_board) {
            // A shell has split one board at its spaces.
            let words: Vec<_> = arguments.iter().map(|argument| argument.to_string_lossy()).collect();
            let joined = read_one(&words.join(" "), shape);
            if joined.board.is_ok() || words.iter().all(|word| word.len() < 3 && is_tile(word)) {
                return Ok(vec![Source::Argument(joined)]);
            }
        }
        Ok(each)
    }
}

fn looks_like_board(text: &str) -> bool {
    let count = |is_kind: fn(char) -> bool| text.chars().filter(|&c| is_kind(c)).count();
    let extension = Path::new(text).extension().and_then(OsStr::to_str).unwrap_or("");
    let has_extension = extension.len() > 1 && extension.chars().all(char::is_alphabetic);
    !has_extension && count(char::is_numeric) >= count(char::is_alphabetic).max(3)
}

/// An open file of boards.
pub struct Stream {
    pub name: String,
    /// Whether reading may wait for another program.
    pub may_wait: bool,
    reader: Reader<Box<dyn Read>>,
    has_boards: bool,
}

impl Stream {
    pub fn open(path: &Path, shape: Option<Size>) -> Result<Stream> {
        let (name, input): (String, Box<dyn Read>) = if path == Path::new("-") {
            ("standard input".into(), Box::new(io::stdin()))
        } else {
            let name = path.display().to_string();
            match File::open(path) {
                Ok(_) if path.is_dir() => {
                    return Err(bad_input!("{name} is a directory; name the files in it"));
                }
                Ok(file) => (name, Box::new(file)),
                Err(error) if error.kind() == io::ErrorKind::NotFound => {
                    return Err(bad_input!("`{name}` is not a board, and no file has that name"));
                }
                Err(error) => return Err(bad_input!("cannot open {name}: {error}")),
            }
        };
        let may_wait = path == Path::new("-") || !path.is_file();
        Ok(Stream { name, may_wait, reader: Reader::with_shape(input, shape), has_boards: false })
    }

    /// Reads once, and adds the records that this completes. Returns false at the end.
    pub fn read_into(&mut self, records: &mut Vec<Record>) -> Result<bool> {
        match self.reader.next_batch().map_err(Error::io(format_args!("cannot read {}", self.name)))? {
            Some(batch) => {
                self.has_boards |= !batch.is_empty();
                if records.is_empty() {
                    std::mem::swap(records, batch)
                } else {
                    records.append(batch)
                }
                Ok(true)
            }
            None if self.has_boards => Ok(false),
            None => Err(bad_input!("{} holds no board", self.name)),
        }
    }
}

/// Reads a file whose boards must all be sound and share one goal, which it returns.
pub fn read_whole(
    path: &Path,
    puzzle: &Puzzle,
    mut each: impl FnMut(&Board, &Record) -> Result<()>,
) -> Result<Board> {
    let (mut stream, mut records, mut shared) = (Stream::open(path, puzzle.size)?, Vec::new(), None);
    while stream.read_into(&mut records)? {
        for record in records.drain(..) {
            let taken = record.board().and_then(|board| {
                let goal = puzzle.goal_for(board.size(), record.goal())?;
                match shared.get_or_insert_with(|| goal.clone()) {
                    first if *first == goal => each(board, &record),
                    first => Err(bad_input!("this board's goal is {goal}, but the first board's is {first}")),
                }
            });
            taken.map_err(|fault| bad_input!("{}:{}: {fault}", stream.name, record.line))?;
        }
    }
    Ok(shared.expect("a stream with no board is an error"))
}
