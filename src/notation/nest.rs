//! Boards in brackets, as code prints them, on one line or many.

use super::{
    cells::{self, Row},
    lexer::{self, Token},
    record::Read,
};
use crate::Size;

/// A list of boards of rows of `np.int64(...)`, inside `array(...)`, is five deep.
const MAX_DEPTH: usize = 8;

pub enum Found {
    Board(u64, Read),
    /// One outermost pair of brackets around tiles: a row, or a whole board.
    Tiles(Row),
}

#[derive(Default)]
struct Group {
    tiles: Row,
    rows: Vec<Row>,
    /// Its items are whole boards, which are passed on as they close.
    is_list: bool,
    /// It has reached `dtype=` or the like, after which nothing is a tile.
    skipping: bool,
}

#[derive(Default)]
pub struct Nest {
    open: Vec<Group>,
}

impl Nest {
    #[inline]
    pub fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    /// Whether brackets are open with nothing in them yet, as before a JSON object.
    pub fn is_just_opened(&self) -> bool {
        self.is_open() && self.open.iter().all(|group| group.tiles.cells.is_empty() && group.rows.is_empty())
    }

    pub fn forget_last_bracket(&mut self) {
        self.open.pop();
    }

    /// Whether a new line can go on with what is open. If not, a bracket was left unclosed.
    pub fn continues_with(&self, tokens: &[Token]) -> bool {
        let Some(top) = self.open.last() else { return false };
        match tokens {
            [Token::Open, Token::Open, ..] => top.rows.is_empty() && top.tiles.cells.is_empty(),
            [Token::Open, ..] => top.tiles.cells.is_empty(),
            [Token::Word(word), ..] if !word.contains('=') => {
                top.rows.is_empty() && (top.tiles.cells.is_empty() || lexer::cell(word).is_some())
            }
            _ => true,
        }
    }

    /// Gives up on what is open.
    pub fn abandon(&mut self) -> Option<Found> {
        let line = self.open.first()?.tiles.line;
        self.open.clear();
        Some(Found::Board(line, Err("a bracket opened here is never closed".into())))
    }

    pub fn feed(&mut self, tokens: &[Token], line: u64, shape: Option<Size>) -> Vec<Found> {
        let mut found = Vec::new();
        for &token in tokens {
            if let Err(fault) = self.take(token, line, shape, &mut found) {
                self.open.clear();
                // A slip in the brackets spoils the board that they seemed to close, too.
                if matches!(found.as_slice(), [_]) {
                    found.clear();
                }
                found.push(Found::Board(line, Err(fault)));
                break;
            }
        }
        found
    }

    fn take(
        &mut self,
        token: Token,
        line: u64,
        shape: Option<Size>,
        found: &mut Vec<Found>,
    ) -> Result<(), String> {
        match (token, self.open.len(), self.open.last_mut()) {
            (Token::Open | Token::Call, MAX_DEPTH.., _) => {
                return Err("the brackets are nested too deep".into());
            }
            (Token::Open | Token::Call, _, top) => {
                let skipping = top.is_some_and(|top| top.skipping);
                self.open.push(Group { tiles: Row { line, ..Row::default() }, skipping, ..Group::default() });
            }
            (Token::Close, _, None) => return Err("a bracket closes that was never opened".into()),
            (Token::Close, ..) => self.close(shape, found)?,
            (Token::Word(word), _, None) => {
                return Err(format!("`{}` stands outside the brackets", crate::error::excerpt(word)));
            }
            (Token::Word(word), _, Some(top))
                if top.skipping || word.starts_with(char::is_alphabetic) && word.contains('=') =>
            {
                top.skipping = true
            }
            (Token::Word(word), _, Some(top)) => match lexer::compact(word) {
                Some(cells) if cells.len() >= 4 && top.tiles.cells.is_empty() => {
                    found.push(Found::Board(line, cells::sized(&cells, shape)));
                }
                _ if top.tiles.cells.len() > Size::MAX_CELLS => {
                    return Err("over 256 tiles; the largest board is 16x16".into());
                }
                _ => top.tiles.push(word),
            },
            (Token::Comma | Token::Bar | Token::Slash, ..) => {}
        }
        Ok(())
    }

    fn close(&mut self, shape: Option<Size>, found: &mut Vec<Found>) -> Result<(), String> {
        let Some(Group { tiles, mut rows, .. }) = self.open.pop() else { return Ok(()) };
        let row = match (tiles.cells.len(), rows.len()) {
            (0, 0) => return Ok(()),
            (_, 0) => tiles,
            (0, 1) => rows.remove(0),
            (0, _) => {
                let (line, read) = cells::from_rows(&rows, shape);
                found.push(Found::Board(line, read));
                return Ok(());
            }
            _ => return Err(tiles.fault.unwrap_or("tiles stand beside rows in one pair of brackets".into())),
        };
        let Some(parent) = self.open.last_mut() else {
            found.push(Found::Tiles(row));
            return Ok(());
        };
        if row.cells.len() == 1 {
            parent.tiles.cells.extend(row.cells);
            parent.tiles.fault = parent.tiles.fault.take().or(row.fault);
            return Ok(());
        }
        // Rows of one board have different tiles, and whole boards have the same.
        parent.is_list |= parent.rows.len() == 1 && row.width() >= 4 && row.repeats(&parent.rows);
        parent.rows.push(row);
        if parent.is_list {
            found.extend(parent.rows.drain(..).map(|row| Found::Board(row.line, cells::whole(row, shape))));
        } else if parent.rows.len() > Size::MAX_SIDE {
            return Err("over 16 rows; the largest board is 16x16".into());
        }
        Ok(())
    }
}
