//! A board as one line of plain text. Large files use these forms, so the file reader tries them first.

use super::{Board, Size, Tiles};

/// Reads `867254301`, `8,6,7,2,5,4,3,0,1`, `8 6 7/2 5 4/3 0 1`, `[8, 6, 7, 2, 5, 4, 3, 0, 1]` or
/// `[[8, 6, 7], [2, 5, 4], [3, 0, 1]]`, if it is a board, and of the `given` size.
#[inline]
pub fn board(text: &str, given: Option<Size>) -> Option<Board> {
    let (size, tiles) = tiles(text, given)?;
    Board::if_permutation(size, tiles)
}

/// A goal as one line, in which a tile may repeat and a cell may be `?`. It is a [`Board::loose_goal`]'s size and
/// tiles, or no such text.
pub fn loose_tiles(text: &str, given: Option<Size>) -> Option<(Size, Tiles)> {
    let text = text.trim().replace(['"', '\''], "").replace("\r\n", "/").replace('\n', "/");
    let row = |row: &str| match row.trim().contains([' ', ',', '\t']) || row.trim().len() > Size::MAX_SIDE {
        true => Vec::from_iter(row.split_whitespace()).join(" "),
        false => Vec::from_iter(row.trim().matches(|_| true)).join(" "),
    };
    let text = if text.starts_with('[') { text } else { Vec::from_iter(text.split('/').map(row)).join("/") };
    separated(text.replace('?', &Board::ANY.to_string()).as_bytes()).and_then(|found| sized(found, given))
}

/// As many numbers as their size has cells. With no rows marked and no size given, they make a square.
#[inline]
pub fn tiles(text: &str, given: Option<Size>) -> Option<(Size, Tiles)> {
    let (tiles, cols) = match text.as_bytes() {
        digits if digits.len() <= 10 && digits.iter().all(u8::is_ascii_digit) => {
            let mut tiles = Tiles::from_slice(digits);
            tiles.iter_mut().for_each(|digit| *digit -= b'0');
            (tiles, None)
        }
        text => text.try_into().ok().and_then(nine_digits).or_else(|| separated(text))?,
    };
    sized((tiles, cols), given)
}

/// The 8-puzzle's tiles have a digit each, so theirs are at fixed places.
#[inline]
fn nine_digits(text: &[u8; 17]) -> Option<(Tiles, Option<usize>)> {
    let (gap, row_end) = (text[1], text[5]);
    let partings: [u8; 8] = std::array::from_fn(|cell| text[2 * cell + 1]);
    let tiles: [u8; 16] =
        std::array::from_fn(|cell| if cell < 9 { text[2 * cell].wrapping_sub(b'0') } else { 0 });
    let is_plain = matches!(gap, b' ' | b',')
        && (row_end == gap || row_end == b'/')
        && partings == [gap, gap, row_end, gap, gap, row_end, gap, gap]
        && tiles.iter().fold(0, |most, &tile| tile.max(most)) < 10;
    is_plain.then(|| (Tiles::from_buf_and_len(tiles, 9), (row_end == b'/').then_some(3)))
}

#[inline]
fn sized((tiles, cols): (Tiles, Option<usize>), given: Option<Size>) -> Option<(Size, Tiles)> {
    let size = match cols {
        Some(cols) => Size::new(tiles.len() / cols, cols).ok()?,
        None => given.or_else(|| Size::square(tiles.len()))?,
    };
    (size.cells() == tiles.len() && given.is_none_or(|given| given == size)).then_some((size, tiles))
}

/// Numbers with either spaces or commas between them, and the length of each row if rows are marked.
fn separated(text: &[u8]) -> Option<(Tiles, Option<usize>)> {
    let (mut rest, is_nested) = match text {
        [b'[', b'[', inside @ .., b']', b']'] => (inside, true),
        [b'[', inside @ .., b']'] | [b'(', inside @ .., b')'] | inside => (inside, false),
    };
    let has_commas = *rest.iter().find(|&&byte| byte == b' ' || byte == b',')? == b',';
    let (mut tiles, mut cols, mut row_start) = (Tiles::new(), None, 0);
    while tiles.len() < Size::MAX_CELLS {
        let (tile, after) = number(rest)?;
        tiles.push(tile);
        let (width, ends_row) =
            (tiles.len() - row_start, after.starts_with(if is_nested { b"]" } else { b"/" }));
        rest = match after {
            [] => return cols.is_none_or(|cols| cols == width).then_some((tiles, cols)),
            [b' ', next @ ..] if !has_commas => next,
            [b',', b' ', next @ ..] | [b',', next @ ..] if has_commas => next,
            [b'/', next @ ..] if ends_row => next,
            [b']', b',', b' ', b'[', next @ ..] | [b']', b',', b'[', next @ ..] if ends_row => next,
            _ => return None,
        };
        if ends_row {
            if *cols.get_or_insert(width) != width {
                return None;
            }
            row_start = tiles.len();
        }
    }
    None
}

/// The number at the start, which has no leading zero, and the text after it.
#[inline]
fn number(text: &[u8]) -> Option<(u8, &[u8])> {
    let [first @ b'0'..=b'9', rest @ ..] = text else { return None };
    let (mut number, mut rest) = (first - b'0', rest);
    while let [digit @ b'0'..=b'9', after @ ..] = rest
        && number > 0
    {
        (number, rest) = (number.checked_mul(10)?.checked_add(digit - b'0')?, after);
    }
    Some((number, rest))
}
