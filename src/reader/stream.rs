//! Boards from a stream, and the settings for reading them.

use std::{
    collections::VecDeque,
    io::{self, Read},
};

use encoding_rs::{Decoder, UTF_8};

use super::{buffer::LineBuffer, fault::Note, options::Options, record::Record};
use crate::{Goal, Size};

const CHUNK_BYTES: usize = 1 << 14;

/// Reads boards from text in constant memory, in any form that `docs/input.md` lists:
/// digits, separated tiles, grids, arrays, CSV or JSON Lines.
///
/// Each board gives one [`Record`], even if it is mistyped.
///
/// ```
/// let text = "Depth 2\n1 2 3\n4 0 6\n7 5 8\n\n[[1,2],[3,0]]\n123456788\n";
/// let records = taquin::Reader::new(text.as_bytes()).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(records[0].board().unwrap().to_string(), "1 2 3/4 0 6/7 5 8");
/// assert_eq!(records[1].board().unwrap().to_string(), "1 2/3 0");
/// assert!(records[2].board().is_err() && records[2].line() == 7);
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Reader<R> {
    input: R,
    bytes: Vec<u8>,
    /// It follows a byte-order mark, and drops it.
    decoder: Decoder,
    buffer: LineBuffer,
    ended: bool,
    ready: VecDeque<Record>,
}

impl<R: Read> Reader<R> {
    /// Reads UTF-8, or UTF-16 with a byte-order mark.
    pub fn new(input: R) -> Reader<R> {
        Reader::with_options(input, Options::default())
    }

    /// Like [`new`](Reader::new), for boards that all have this size.
    pub fn with_size(input: R, size: Size) -> Reader<R> {
        Reader::with_options(input, Options { size: Some(size), ..Options::default() })
    }

    pub(crate) fn with_options(input: R, options: Options) -> Reader<R> {
        Reader {
            input,
            bytes: vec![0; CHUNK_BYTES],
            decoder: UTF_8.new_decoder(),
            buffer: LineBuffer::new(options),
            ended: false,
            ready: VecDeque::new(),
        }
    }

    /// Boards come as start, then goal, and each pair gives one record. Like the other settings,
    /// this is for a reader that has not started.
    ///
    /// ```
    /// let mut pairs = taquin::Reader::new("283164705\n123804765\n".as_bytes()).pairs();
    /// let record = pairs.next().unwrap()?;
    /// assert_eq!(record.goal().unwrap().to_string(), "1 2 3/8 0 4/7 6 5");
    /// assert!(pairs.next().is_none());
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn pairs(self) -> Reader<R> {
        self.with(|options| options.pairs = true)
    }

    /// The boards are in the column or field that has this name, in any letter case.
    pub fn column(self, name: &str) -> Reader<R> {
        self.with(|options| options.column = Some(name.into()))
    }

    /// The blank is written like this. If 0 is then a tile, every tile is raised by 1.
    pub fn blank(self, text: &str) -> Reader<R> {
        self.with(|options| options.blank = Some(text.into()))
    }

    /// The boards are for this goal, and so may repeat a tile if it does.
    pub fn for_goal(self, goal: &Goal) -> Reader<R> {
        self.with(|options| *options = options.for_goal(Some(goal)).into_owned())
    }

    fn with(self, change: impl FnOnce(&mut Options)) -> Reader<R> {
        let mut options = self.buffer.parser.options().clone();
        change(&mut options);
        Reader { buffer: LineBuffer::new(options), ..self }
    }

    /// Reads once, and adds the records that this completes, perhaps none. A caller that answers them
    /// before it calls again never keeps a waiting writer waiting. Returns false once there are no more.
    pub(crate) fn read_into(&mut self, records: &mut Vec<Record>) -> io::Result<bool> {
        if self.ended {
            return Ok(false);
        }
        match self.input.read(&mut self.bytes) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => {
                self.ended = true;
                return Err(error);
            }
            Ok(count) => {
                // No byte decodes to more than three, and a few may be left from the last read.
                let mut text = String::with_capacity(3 * count + 16);
                let (_, _, is_lossy) =
                    self.decoder.decode_to_string(&self.bytes[..count], &mut text, count == 0);
                self.buffer.push(&text, is_lossy);
                self.ended = self.buffer.parse(count == 0, records);
            }
        }
        Ok(true)
    }

    /// The remarks on the input as a whole, with their lines.
    pub(crate) fn notes(&mut self) -> &mut Vec<(Option<u64>, Note)> {
        &mut self.buffer.parser.out().notes
    }
}

impl Record {
    /// Every record of a text, as a [`Reader`] gives them. It needs no decoder, so a program that uses only
    /// this is smaller.
    pub fn parse_all(text: &str, size: Option<Size>) -> Vec<Record> {
        let (mut buffer, mut records) = (LineBuffer::new(Options { size, ..Options::default() }), Vec::new());
        buffer.push(text.trim_start_matches('\u{feff}'), false);
        buffer.parse(true, &mut records);
        records
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = io::Result<Record>;

    fn next(&mut self) -> Option<io::Result<Record>> {
        while self.ready.is_empty() {
            let mut records = Vec::new();
            match self.read_into(&mut records) {
                Ok(true) => self.ready = records.into(),
                Ok(false) => return None,
                Err(error) => return Some(Err(error)),
            }
        }
        self.ready.pop_front().map(Ok)
    }
}
