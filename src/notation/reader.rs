//! Cuts a stream into lines for the parser.

use std::{
    collections::VecDeque,
    io::{self, Read},
};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::{parser::Parser, record::Record};
use crate::Size;

pub(super) const MAX_LINE_BYTES: usize = 1 << 20;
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
    input: DecodeReaderBytes<R, Vec<u8>>,
    /// Bytes of a line that has not ended yet.
    pending: Vec<u8>,
    after_cr: bool,
    ended: bool,
    parser: Parser,
    ready: VecDeque<Record>,
}

impl<R: Read> Reader<R> {
    /// Reads UTF-8, or UTF-16 with a byte-order mark.
    pub fn new(input: R) -> Reader<R> {
        Reader::with_shape(input, None)
    }

    /// Like [`new`](Reader::new), for boards that all have this size.
    pub fn with_size(input: R, size: Size) -> Reader<R> {
        Reader::with_shape(input, Some(size))
    }

    pub(crate) fn with_shape(input: R, shape: Option<Size>) -> Reader<R> {
        Reader {
            input: DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input),
            pending: Vec::new(),
            after_cr: false,
            ended: false,
            parser: Parser::new(shape),
            ready: VecDeque::new(),
        }
    }

    /// Reads once, and returns the records that this completes, perhaps none. A caller
    /// that answers them before it calls again never keeps a waiting writer waiting.
    pub(crate) fn next_batch(&mut self) -> io::Result<Option<&mut Vec<Record>>> {
        self.parser.records.clear();
        if self.ended || self.parser.stopped {
            return Ok(None);
        }
        let old = self.pending.len();
        self.pending.resize(old + CHUNK_BYTES, 0);
        let read = self.input.read(&mut self.pending[old..]);
        self.pending.truncate(old + *read.as_ref().unwrap_or(&0));
        match read {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => {
                self.ended = true;
                return Err(error);
            }
            Ok(0) => {
                self.parser.feed(&String::from_utf8_lossy(&self.pending));
                self.parser.finish();
                self.ended = true;
            }
            Ok(_) => self.feed_lines(old),
        }
        Ok(Some(&mut self.parser.records))
    }

    fn feed_lines(&mut self, searched: usize) {
        let first_end = memchr::memchr2(b'\n', b'\r', &self.pending[searched..]).map(|at| searched + at);
        if first_end.unwrap_or(self.pending.len()) > MAX_LINE_BYTES {
            let refusal = "this line is over the limit of 1 MiB, so reading stops here";
            return self.parser.stop(self.parser.lines + 1, refusal);
        }
        let Some(last_end) = first_end.and_then(|_| memchr::memrchr2(b'\n', b'\r', &self.pending)) else {
            return;
        };
        let whole_lines = &self.pending[..=last_end];
        // The strict check is several times faster, and nearly always passes.
        let text =
            str::from_utf8(whole_lines).map_or_else(|_| String::from_utf8_lossy(whole_lines), Into::into);
        let mut start = 0;
        for end in memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()) {
            let is_cr = text.as_bytes()[end] == b'\r';
            let ends_crlf = self.after_cr && start == end && !is_cr;
            if !ends_crlf && !self.parser.stopped {
                self.parser.feed(&text[start..end]);
            }
            (start, self.after_cr) = (end + 1, is_cr);
        }
        self.pending.drain(..=last_end);
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = io::Result<Record>;

    fn next(&mut self) -> Option<io::Result<Record>> {
        while self.ready.is_empty() {
            match self.next_batch() {
                Ok(batch) => self.ready = std::mem::take(batch?).into(),
                Err(error) => return Some(Err(error)),
            }
        }
        self.ready.pop_front().map(Ok)
    }
}
