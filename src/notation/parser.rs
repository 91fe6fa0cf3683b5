//! Takes lines one at a time, and gives a record as soon as each board is complete.

use super::{
    cells,
    columns::Columns,
    grid::Grid,
    json::{self, Indented},
    lexer::{self, Token, Tokens},
    line::{self, Context, Line},
    nest::{Found, Nest},
    record::{Read, Record},
};
use crate::{Size, error::excerpt};

const OPENING_LINES: u64 = 20;
const MAYBE_HEADER: &str = "the first line, 0,1,2..., is read as a board; if it is a header, remove it";

pub struct Parser {
    shape: Option<Size>,
    /// The text is one board: an argument or a field, not a file.
    alone: bool,
    pub lines: u64,
    grid: Grid,
    nest: Nest,
    columns: Option<Box<Columns>>,
    object: Option<Indented>,
    /// The bare index that the next line would have, once a line has had one.
    next_index: Option<u64>,
    /// The cells of the last board, if it stood on one line.
    list_cells: Option<usize>,
    /// Set once the input has been refused as a whole.
    pub stopped: bool,
    pub records: Vec<Record>,
}

/// Reads text that should hold exactly one board.
pub fn read_one(text: &str, shape: Option<Size>) -> Record {
    let mut parser = Parser { alone: true, grid: Grid::new(shape, true), ..Parser::new(shape) };
    text.split(['\n', '\r']).filter(|line| !line.is_empty()).for_each(|line| parser.feed(line));
    parser.finish();
    let records = &mut parser.records;
    match (records.iter().position(|record| record.board.is_err()), records.len()) {
        (Some(bad), _) => records.swap_remove(bad),
        (None, 1) => records.swap_remove(0),
        (None, 0) if text.trim().is_empty() => Record::new(1, Err("the board is missing".into())),
        (None, 0) => Record::new(1, Err(format!("`{}` is not a board", excerpt(text)))),
        (None, count) => Record::new(1, Err(format!("expected one board, found {count}"))),
    }
}

impl Parser {
    pub fn new(shape: Option<Size>) -> Parser {
        Parser {
            shape,
            alone: false,
            lines: 0,
            grid: Grid::new(shape, false),
            nest: Nest::default(),
            columns: None,
            object: None,
            next_index: None,
            list_cells: None,
            stopped: false,
            records: Vec::new(),
        }
    }

    pub fn feed(&mut self, raw: &str) {
        self.lines += 1;
        // Nine digits can be no header, title, index or row, so the tests for those are skipped.
        if raw.len() == 9
            && self.columns.is_none()
            && self.object.is_none()
            && !self.grid.is_open()
            && !self.nest.is_open()
            && raw.bytes().all(|byte| byte.is_ascii_digit())
        {
            let context = Context { number: self.lines, shape: self.shape, grid_width: None };
            return self.accept(line::single_word(raw, context));
        }
        // A binary file would otherwise give an error for each of its countless lines.
        let strays = || raw.matches(['\0', char::REPLACEMENT_CHARACTER]).count();
        if self.lines <= OPENING_LINES && self.columns.is_none() && raw.contains('\0') && strays() > 1 {
            return self.stop(self.lines, cells::NOT_TEXT);
        }
        if self.alone || !self.feed_json(raw) && !self.feed_table(raw) {
            let plain = lexer::plain(raw);
            self.feed_text(plain.split('#').next().unwrap_or_default().trim_matches(' '));
        }
    }

    pub fn finish(&mut self) {
        if let Some(unclosed) = self.object.take() {
            unclosed.finish(self.shape, &mut self.records);
        }
        self.end_board();
        self.records.extend(self.columns.as_mut().and_then(|columns| columns.finish()));
    }

    pub fn stop(&mut self, line: u64, reason: &str) {
        self.finish();
        self.records.push(Record::new(line, Err(reason.into())));
        self.stopped = true;
    }

    fn end_board(&mut self) {
        if let Some(unclosed) = self.nest.abandon() {
            self.accept_found(unclosed);
        }
        self.grid.close(&mut self.records);
    }

    /// Returns whether the line belongs to a JSON object, or is a comment in that style.
    fn feed_json(&mut self, raw: &str) -> bool {
        let text = raw.trim_start_matches('\u{feff}');
        if let Some(mut object) = self.object.take() {
            if object.feed(text) {
                object.finish(self.shape, &mut self.records)
            } else {
                self.object = Some(object)
            }
        } else if self.columns.as_ref().is_some_and(|columns| columns.is_mid_record()) {
            return false;
        } else if json::starts_objects(text) {
            if !self.nest.is_just_opened() {
                self.end_board();
            }
            json::read(text, self.lines, self.shape, &mut self.records);
        } else if json::starts_with_key(text) && self.nest.is_just_opened() {
            self.nest.forget_last_bracket();
            self.object = Some(Indented::new(text, self.lines));
        } else {
            return self.columns.is_none() && text.starts_with("// ");
        }
        true
    }

    /// Returns whether the line belongs to a table.
    fn feed_table(&mut self, raw: &str) -> bool {
        let text = raw.trim_start_matches([' ', '\u{feff}']);
        if !self.columns.as_ref().is_some_and(|columns| columns.is_mid_record()) {
            // Inside a table, only a line with no digit or a repeat of its cell names can be a header.
            let may_be_header = self.columns.is_none()
                || !text.split([',', ';', '\t', '|']).any(|field| {
                    field.trim_start_matches([' ', '"', '[']).starts_with(|c: char| c.is_ascii_digit())
                });
            if may_be_header
                && !self.nest.is_open()
                && let Some(columns) = Columns::from_header(text, self.shape)
            {
                self.end_board();
                self.columns = Some(Box::new(columns));
                return true;
            }
        }
        let Some(columns) = &mut self.columns else { return false };
        let is_aside = !columns.is_mid_record()
            && (!text.contains(char::is_alphanumeric)
                || !columns.could_be_row(text)
                    && (text.starts_with('#')
                        || !text.contains(char::is_numeric) && !text.contains([',', ';', '\t'])));
        if !is_aside {
            self.records.extend(columns.feed(raw, self.lines, self.shape));
        }
        true
    }

    fn feed_text(&mut self, text: &str) {
        let unlabelled = if self.nest.is_open() { text } else { without_label(text) };
        let mut tokens = Tokens::new();
        lexer::lex(unlabelled, &mut tokens);
        if self.nest.is_open() && !self.nest.continues_with(&tokens) {
            self.end_board();
        }
        let context = Context { number: self.lines, shape: self.grid.shape(), grid_width: self.grid.width() };
        let depth = |token: &Token| if *token == Token::Close { -1 } else { i32::from(token.is_bracket()) };
        let has_brackets = tokens.iter().any(Token::is_bracket);
        if has_brackets
            && !self.nest.is_open()
            && tokens.iter().map(depth).sum::<i32>() == 0
            && line::is_title(unlabelled, &tokens, None)
        {
            self.accept(Line::Title);
        } else if has_brackets || self.nest.is_open() {
            for found in self.nest.feed(&tokens, self.lines, context.shape) {
                self.accept_found(found);
            }
        } else if unlabelled.is_empty() && !text.is_empty() {
            self.accept(Line::Title);
        } else {
            let line = match line::classify(unlabelled, &tokens, context) {
                // A line that is a board as it stands has no index.
                board @ Line::Board(Ok(_)) => board,
                other => self.without_index(text, context).unwrap_or(other),
            };
            self.accept(line);
            if self.lines == 1
                && !self.alone
                && text.starts_with("0,1,2,")
                && let [record] = &mut self.records[..]
            {
                let counts_up = |board: &crate::Board| board.tiles().is_sorted();
                record.note = record.board.as_ref().is_ok_and(counts_up).then_some(MAYBE_HEADER);
            }
        }
    }

    /// The board after a bare index, if the line has one.
    fn without_index(&mut self, text: &str, context: Context) -> Option<Line> {
        let (first, rest) = text.trim_start().split_once([' ', '\t'])?;
        let index: u64 = first.parse().ok().filter(|_| !self.alone && !self.grid.is_open())?;
        let is_next = self.next_index == Some(index);
        if !is_next && index > 1 {
            return None;
        }
        let mut tokens = Tokens::new();
        lexer::lex(rest, &mut tokens);
        let line = match line::classify(rest, &tokens, context) {
            // `0 1 2 ... 9` is a row of ten, not an index and a board with 9 for the blank.
            Line::Board(Ok((_, Some(_)))) if !is_next && index == 0 && rest.starts_with("1 2 3") => {
                return None;
            }
            line @ Line::Board(Ok(_)) => line,
            line @ Line::Board(Err(_)) if is_next => line,
            Line::Board(Err(fault))
                if cells::is_whole(rest.split_whitespace().count(), context.shape)
                    && !rest.contains('/')
                    && !fault.contains("too large") =>
            {
                Line::Board(Err(fault))
            }
            Line::Row { row, .. } if is_next && row.width() >= 7 => {
                Line::Board(cells::whole(row, context.shape))
            }
            _ => return None,
        };
        self.next_index = Some(index + 1);
        Some(line)
    }

    fn accept_found(&mut self, found: Found) {
        match found {
            Found::Board(line, read) => self.accept_board(line, read),
            Found::Tiles(row) => {
                let context =
                    Context { number: row.line, shape: self.grid.shape(), grid_width: self.grid.width() };
                self.accept(line::separated(row, false, context));
            }
        }
    }

    #[inline]
    fn accept(&mut self, line: Line) {
        let out = &mut self.records;
        match line {
            Line::Board(read) => self.accept_board(self.lines, read),
            Line::Empty => self.grid.empty_line(out),
            Line::Rule => self.grid.rule_line(out),
            Line::Title => self.grid.title_line(out),
            Line::Size(Ok(size)) => self.grid.state_size(self.lines, size, out),
            Line::Size(Err(fault)) => self.accept_board(self.lines, Err(fault)),
            // In a list of one-line boards, a line that is nearly one is a bad board, and need not wait.
            Line::Row { row, .. }
                if !self.grid.is_open()
                    && self
                        .list_cells
                        .is_some_and(|cells| cells >= 9 && cells.abs_diff(row.width()) <= 2) =>
            {
                self.accept_board(row.line, cells::whole(row, self.shape));
            }
            Line::Row { row, drawn } => {
                self.list_cells = None;
                self.grid.push(row, drawn, out);
            }
        }
    }

    #[inline]
    fn accept_board(&mut self, line: u64, read: Read) {
        if self.grid.is_open() {
            self.grid.whole_board(&mut self.records);
        }
        if let Ok((board, _)) = &read {
            self.list_cells = Some(board.size().cells());
        }
        self.records.push(Record::new(line, read));
    }
}

/// Drops `17.`, `17:`, `17)` or `start =` from the front of a line.
fn without_label(text: &str) -> &str {
    let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let after_name = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_').trim_start();
    let is_number = (1..8).contains(&(text.len() - after_digits.len()));
    let rest = match after_digits.as_bytes() {
        [b':' | b')', ..] if is_number => &after_digits[1..],
        // `8. 6. 7.` is how NumPy prints tiles.
        [b'.'] | [b'.', b' ' | b'\t', ..] if is_number && !after_digits[1..].contains('.') => {
            &after_digits[1..]
        }
        _ if text.starts_with(char::is_alphabetic)
            && after_name.starts_with('=')
            && after_name.contains(['[', '(', '{']) =>
        {
            &after_name[1..]
        }
        _ => text,
    };
    if rest.len() < text.len() { rest.trim_start() } else { text }
}
