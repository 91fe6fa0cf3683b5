//! Says what a line without brackets is.

use super::{
    cells::{self, Row},
    lexer::{self, Cell, Token},
    record::Read,
};
use crate::Size;

pub enum Line {
    Empty,
    Rule,
    Title,
    Size(Result<Size, String>),
    Row { row: Row, drawn: bool },
    Board(Read),
}

#[derive(Clone, Copy)]
pub struct Context {
    pub number: u64,
    pub shape: Option<Size>,
    /// The width of the grid that is being read, once it has a row.
    pub grid_width: Option<usize>,
}

pub fn classify(text: &str, tokens: &[Token], context: Context) -> Line {
    if !text.contains(|c: char| c.is_alphanumeric() || c.is_control() && c != '\t' || c == '\u{fffd}') {
        let is_empty = tokens.iter().all(|token| matches!(token, Token::Comma | Token::Word("")));
        return if is_empty { Line::Empty } else { Line::Rule };
    }
    if is_title(text, tokens, context.grid_width) {
        return Line::Title;
    }
    let words = || tokens.iter().filter_map(Token::word);
    if let (Some(word), None) = (words().next(), words().nth(1))
        && (word.len() > 2 || context.grid_width != Some(2) && !tokens.contains(&Token::Bar))
    {
        return single_word(word, context);
    }
    let parts =
        tokens.split(|&token| token == Token::Slash).filter(|part| part.iter().any(|t| t.word().is_some()));
    let rows: Vec<Row> = if parts.clone().nth(1).is_some() {
        let is_compact = |part: &[Token]| matches!(part, [Token::Word(word)] if word.len() > 1);
        if parts.clone().any(is_compact)
            && parts.clone().any(|part| part.iter().filter_map(Token::word).count() > 1)
        {
            return Line::Board(Err("some rows have their tiles separated, and some do not".into()));
        }
        parts.take(Size::MAX_SIDE + 1).map(|part| row(part, context.number)).collect()
    } else if are_compact_rows(words(), context.shape) {
        words().map(|word| row(&[Token::Word(word)], context.number)).collect()
    } else {
        return separated(row(tokens, context.number), tokens.contains(&Token::Bar), context);
    };
    Line::Board(cells::from_rows(&rows, context.shape).1)
}

/// A title has a word that is no tile, and at most two numbers, each under four
/// digits. No board with one slip in it looks like that.
pub fn is_title(text: &str, tokens: &[Token], grid_width: Option<usize>) -> bool {
    let numbers = || text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    if numbers().take(3).enumerate().any(|(place, digits)| place == 2 || digits.len() >= 4) {
        return false;
    }
    let words = || tokens.iter().filter_map(Token::word);
    let (tiles, others) = (
        words().filter(|word| lexer::cell(word).is_some()),
        words().filter(|word| lexer::cell(word).is_none()),
    );
    let has_letter = text.contains(char::is_alphabetic) && !text.contains('\0');
    match (numbers().count(), tiles.count(), others.collect::<Vec<_>>().as_slice()) {
        (0, ..) => has_letter,
        (_, _, []) => false,
        // `3x4`, or a row such as `8x7`.
        (_, 0, [word])
            if word.parse::<Size>().is_ok()
                || word.len() <= 5 && word.contains(['x', 'X'])
                || word.len() == 3 && grid_width == Some(3) =>
        {
            false
        }
        // A row with one slip, such as `4 q 6`.
        (_, tiles, [word])
            if tiles > 0 && (word.len() == 1 || tiles > 1 && grid_width == Some(tiles + 1)) =>
        {
            false
        }
        _ => has_letter,
    }
}

pub fn single_word(word: &str, context: Context) -> Line {
    let is_size = word.len() <= 2
        || word.len() <= 5
            && context.grid_width.is_none()
            && word.contains(['x', 'X'])
            && (word.len() > 3 || word.parse::<Size>().is_ok())
            && word.split(['x', 'X']).all(|side| (1..=2).contains(&side.len()))
            && (word.parse::<Size>().is_ok() || word.len() == 5);
    if is_size {
        return Line::Size(word.parse().map_err(|fault: crate::Error| fault.to_string()));
    }
    match lexer::compact(word) {
        Some(cells) if cells.len() == 3 || context.shape.is_some_and(|size| size.cols() == cells.len()) => {
            Line::Row { row: Row { line: context.number, cells, fault: None }, drawn: false }
        }
        Some(cells) => Line::Board(cells::sized(&cells, context.shape)),
        None => Line::Board(Err(unreadable_word(word))),
    }
}

#[cold]
fn unreadable_word(word: &str) -> String {
    let stray =
        word.char_indices().map(|(at, c)| &word[at..at + c.len_utf8()]).find(|c| lexer::cell(c).is_none());
    match stray {
        None => format!("{} characters are too many for one tile each; separate the tiles", word.len()),
        Some(_) if word.contains(['.', '\0']) => cells::not_a_tile(word),
        Some(stray) => format!("in `{}`, {}", crate::error::excerpt(word), cells::not_a_tile(stray)),
    }
}

/// `867 254 301`: as many words as rows, each as long as a row.
fn are_compact_rows<'a>(mut words: impl Iterator<Item = &'a str> + Clone, shape: Option<Size>) -> bool {
    let count = words.clone().count();
    let cols = shape.filter(|size| size.rows() == count).map_or(count, Size::cols);
    cols >= 3 && count * cols <= 16 && words.all(|word| word.len() == cols && lexer::compact(word).is_some())
}

/// The cells of one row. A row has at least two, so a lone word is one character a tile.
fn row(tokens: &[Token], line: u64) -> Row {
    let mut row = Row { line, ..Row::default() };
    let inside = match tokens {
        [Token::Word(word)] if word.len() > 1 => match lexer::compact(word) {
            Some(cells) => return Row { cells, ..row },
            None => tokens,
        },
        [Token::Bar, inside @ .., Token::Bar] => inside,
        _ => tokens,
    };
    for field in inside.split(|token| matches!(token, Token::Comma | Token::Bar)) {
        let before = row.cells.len();
        field.iter().filter_map(Token::word).for_each(|word| row.push(word));
        if row.cells.len() == before {
            row.cells.push(Cell::Empty);
        }
    }
    row
}

/// Separated tiles are a whole board if there are enough of them, and else a row.
pub fn separated(row: Row, drawn: bool, context: Context) -> Line {
    let (width, shape) = (row.width(), context.shape);
    let fits = |shape| cells::is_whole(width, shape) || row.has_gap() && cells::is_whole(width + 1, shape);
    let could_be_row = shape.is_some_and(|size| size.cols() == width || size.cols() == width + 1);
    if width > Size::MAX_SIDE || !could_be_row && (fits(shape) || fits(None)) {
        Line::Board(cells::whole(row, shape))
    } else {
        Line::Row { row, drawn }
    }
}
