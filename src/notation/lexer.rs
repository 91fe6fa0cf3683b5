//! Cuts a line into tokens, and reads a word as tiles.

use std::borrow::Cow;

use smallvec::SmallVec;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    /// Empty for a pair of quotes with nothing in them.
    Word(&'a str),
    /// A comma, semicolon or tab. Two in a row leave an empty field.
    Comma,
    Bar,
    Slash,
    Open,
    /// The opening of `array(` or `np.int64(`.
    Call,
    Close,
}

impl<'a> Token<'a> {
    pub fn word(&self) -> Option<&'a str> {
        match self {
            Token::Word(word) if !word.is_empty() => Some(word),
            _ => None,
        }
    }

    pub fn is_bracket(&self) -> bool {
        matches!(self, Token::Open | Token::Call | Token::Close)
    }
}

pub type Tokens<'a> = SmallVec<[Token<'a>; 32]>;

/// Replaces the characters that word processors and drawings use with their ASCII twins.
pub fn plain(line: &str) -> Cow<'_, str> {
    let twin = |c: char| match c {
        '\u{ff01}'..='\u{ff5e}' => char::from((c as u32 - 0xfee0) as u8),
        '│' | '┃' | '║' => '|',
        '\u{2500}'..='\u{257f}' | '−' | '–' | '—' => '-',
        '、' => ',',
        '×' => 'x',
        '·' => '_',
        '‘' | '’' | '“' | '”' => '"',
        '\u{feff}' | '\u{200b}' => ' ',
        c if !c.is_ascii() && c.is_whitespace() => ' ',
        c => c,
    };
    if line.is_ascii() { line.into() } else { line.chars().map(twin).collect() }
}

const fn is_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b'"' | b'\'' | b'`' | b',' | b';' | b'\t' | b'|' | b'/')
        || matches!(byte, b'[' | b'(' | b'{' | b']' | b')' | b'}')
}

pub fn lex<'a>(line: &'a str, tokens: &mut Tokens<'a>) {
    let bytes = line.as_bytes();
    let mut at = 0;
    while let Some(&byte) = bytes.get(at) {
        let start = at;
        at += 1;
        tokens.push(match byte {
            b' ' => continue,
            b'"' | b'\'' | b'`' => {
                let opens = start == 0 || matches!(bytes[start - 1], b' ' | b',' | b'[' | b'(' | b'{');
                let inside = usize::from(bytes.get(at) == Some(&b' '));
                if !opens || bytes.get(at + inside) != Some(&byte) {
                    continue;
                }
                at += inside + 1;
                Token::Word("")
            }
            b',' | b';' | b'\t' => Token::Comma,
            b'|' => Token::Bar,
            b'/' => Token::Slash,
            b'[' | b'(' | b'{' => Token::Open,
            b']' | b')' | b'}' => Token::Close,
            _ => {
                at += bytes[at..].iter().take_while(|&&byte| !is_separator(byte)).count();
                let word = &line[start..at];
                if bytes.get(at) == Some(&b'(')
                    && byte.is_ascii_alphabetic()
                    && word.len() > 1
                    && !word.contains('=')
                {
                    at += 1;
                    Token::Call
                } else {
                    Token::Word(word)
                }
            }
        });
    }
}

/// One cell as written, before the board's size says what it means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell {
    /// 0 for any spelling of the blank.
    Tile(u8),
    /// `a` to `f`: a hexadecimal tile, or for `b` and `e` on a small board, the blank.
    Letter(u8),
    /// An empty field: the blank, unless the board has another.
    Empty,
}

pub type Cells = SmallVec<[Cell; 16]>;

#[inline]
fn character(byte: u8) -> Option<Cell> {
    match byte {
        b'0'..=b'9' => Some(Cell::Tile(byte - b'0')),
        b'x' | b'X' | b'_' => Some(Cell::Tile(0)),
        b'a'..=b'f' | b'A'..=b'F' => Some(Cell::Letter(byte.to_ascii_lowercase() - b'a' + 10)),
        _ => None,
    }
}

/// A word as one tile: `8`, `08`, `8.`, `8.000e+00`, or a spelling of the blank.
pub fn cell(word: &str) -> Option<Cell> {
    match word.as_bytes() {
        [] => Some(Cell::Empty),
        &[byte] => character(byte),
        _ if word.eq_ignore_ascii_case("none") || word.eq_ignore_ascii_case("null") => Some(Cell::Tile(0)),
        bytes if bytes.len() <= 3 && bytes.iter().all(u8::is_ascii_digit) => {
            word.parse().ok().map(Cell::Tile)
        }
        _ if word == "-1" || word.contains('.') || word.contains("e+") || word.contains("E+") => {
            match word.parse::<f64>().ok()? {
                -1.0 => Some(Cell::Tile(0)),
                number => (f64::from(number as u8) == number).then_some(Cell::Tile(number as u8)),
            }
        }
        _ => None,
    }
}

/// Whether a word could be a single tile.
pub fn is_tile(word: &str) -> bool {
    let word = plain(word);
    matches!(cell(word.trim_end_matches([',', ';'])), Some(Cell::Tile(_) | Cell::Letter(_)))
}

/// A word as one character a tile.
#[inline]
pub fn compact(word: &str) -> Option<Cells> {
    let digits = match word.as_bytes() {
        [b'0', b'x' | b'X', digits @ ..] if digits.len() > 14 => digits,
        digits => digits,
    };
    if digits.len() > 32 {
        return None;
    }
    let mut cells = Cells::from_elem(Cell::Empty, digits.len());
    for (cell, &byte) in cells.iter_mut().zip(digits) {
        *cell = character(byte)?;
    }
    Some(cells)
}
