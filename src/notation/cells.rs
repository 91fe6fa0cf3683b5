//! Turns cells into a board, or says why they are not one.

use super::{
    lexer::{Cell, Cells},
    record::Read,
};
use crate::{Board, Size, error::excerpt, puzzle::Tiles};

pub const NOT_TEXT: &str = "this is not text; save it as UTF-8, or as UTF-16 with a byte-order mark";
const HIGH_BLANK: &str = "there is no 0, so the highest number is read as the blank";

/// One row of a grid, or a whole board's cells.
#[derive(Clone, Debug, Default)]
pub struct Row {
    pub line: u64,
    pub cells: Cells,
    /// Why one of its words is no tile.
    pub fault: Option<String>,
}

impl Row {
    pub fn push(&mut self, word: &str) {
        let cell = super::lexer::cell(word);
        if cell.is_none() && self.fault.is_none() {
            self.fault = Some(not_a_tile(word));
        }
        self.cells.push(cell.unwrap_or(Cell::Letter(u8::MAX)));
    }

    /// The cells that have something in them.
    pub fn filled(&self) -> impl Iterator<Item = Cell> + '_ {
        self.cells.iter().copied().filter(|&cell| cell != Cell::Empty)
    }

    pub fn width(&self) -> usize {
        self.filled().count()
    }

    pub fn has_blank(&self) -> bool {
        self.cells.contains(&Cell::Tile(0))
    }

    /// Whether an empty field has to be the blank.
    pub fn has_gap(&self) -> bool {
        self.cells.contains(&Cell::Empty) && !self.has_blank()
    }

    /// Whether most of its tiles are in `others` already, so that it cannot be a row
    /// of their board. One repeat is more likely a slip of the hand.
    pub fn repeats(&self, others: &[Row]) -> bool {
        let repeated = self.filled().filter(|cell| others.iter().any(|other| other.cells.contains(cell)));
        2 * repeated.count() > self.width()
    }
}

pub fn not_a_tile(word: &str) -> String {
    let shown = excerpt(word);
    if word.contains(|c: char| c.is_control() || c == char::REPLACEMENT_CHARACTER) {
        NOT_TEXT.into()
    } else if word.len() >= 4 && word.bytes().all(|byte| byte.is_ascii_digit()) {
        format!(
            "`{shown}` is not a tile; if it is a board beside other columns, add a header that names it `board`"
        )
    } else if word.to_lowercase().contains("e+") {
        format!("`{shown}` is not a tile; a spreadsheet may have turned the board into a number")
    } else {
        format!("`{shown}` is not a tile")
    }
}

/// Whether this many tiles on one line are a whole board rather than a row.
pub fn is_whole(count: usize, shape: Option<Size>) -> bool {
    match shape {
        Some(size) => count == size.cells(),
        None => count >= 9 && Size::square(count).is_some(),
    }
}

/// A board written on one line, with nothing to show its rows.
pub fn whole(row: Row, shape: Option<Size>) -> Read {
    if let Some(fault) = row.fault {
        return Err(fault);
    }
    let width = row.width();
    if !row.has_gap() || is_whole(width, shape) {
        return sized(&row.filled().collect::<Cells>(), shape);
    }
    // Empty fields at the ends may be a spreadsheet's padding.
    let is_filled = |cell: &Cell| *cell != Cell::Empty;
    let first = row.cells.iter().position(is_filled).unwrap_or(0);
    let last = row.cells.iter().rposition(is_filled).unwrap_or(0);
    match (last + 1 - first > width, first > 0, last + 1 < row.cells.len()) {
        (true, ..) => sized(&row.cells[first..=last], shape),
        (_, true, true) => Err("there are empty fields at both ends; write the blank as 0".into()),
        (_, true, false) => sized(&row.cells[first - 1..], shape),
        (_, false, _) => sized(&row.cells[..=last + 1], shape),
    }
}

/// Cells in reading order, as a board of `shape` or else a square one.
#[inline]
pub fn sized(cells: &[Cell], shape: Option<Size>) -> Read {
    match shape.or_else(|| Size::square(cells.len())) {
        Some(size) if size.cells() == cells.len() => fill(cells, size),
        _ => Err(wrong_count(cells, shape)),
    }
}

#[cold]
fn wrong_count(cells: &[Cell], shape: Option<Size>) -> String {
    let count = cells.len();
    let fits = |count: usize| shape.or(Size::square(count)).filter(|size| size.cells() == count && count > 4);
    let sides = (2..=Size::MAX_SIDE)
        .rev()
        .find(|&rows| rows * rows < count && count.is_multiple_of(rows) && count / rows <= Size::MAX_SIDE);
    let oblong = sides.and_then(|rows| Size::new(rows, count / rows).ok());
    let could_be = oblong.map(|size| {
        let (rows, cols) = (size.rows(), size.cols());
        format!("{count} tiles make {rows}x{cols} or {cols}x{rows}: pass --size, or part the rows with /")
    });
    let has_blank = cells.contains(&Cell::Tile(0));
    let is_oblong = shape.is_none() && has_blank && oblong.is_some_and(|size| fill(cells, size).is_ok());
    let mut message = match (fits(count + 1), fits(count.wrapping_sub(1)), shape, Size::square(count)) {
        _ if count > Size::MAX_CELLS => {
            return format!("over {} tiles; the largest board is 16x16", Size::MAX_CELLS);
        }
        (Some(size), ..) if !has_blank => {
            return format!("one tile short of {size}; a spreadsheet may have dropped a leading 0");
        }
        (Some(size), ..) => format!("one tile short of {size}"),
        (_, Some(size), ..) if !is_oblong => {
            return format!(
                "one tile too many for {size}; an extra column needs a header, unless it counts up from 0 or 1"
            );
        }
        (.., Some(wanted), Some(found)) => return other_size(found, wanted),
        (.., Some(wanted), None) => {
            return format!("a {wanted} board has {} tiles, found {count}", wanted.cells());
        }
        _ => {
            return could_be.unwrap_or_else(|| {
                format!("no board has {count} tile{}", if count == 1 { "" } else { "s" })
            });
        }
    };
    if let Some(could_be) = could_be.filter(|_| is_oblong) {
        message = format!("{message}, or {could_be}");
    }
    message
}

pub fn other_size(found: Size, wanted: Size) -> String {
    format!("the board is {found}, but a size line, --size or the goal says {wanted}")
}

/// A board from its rows. An error comes with the line to blame.
pub fn from_rows(rows: &[Row], shape: Option<Size>) -> (u64, Read) {
    let line = rows.first().map_or(0, |row| row.line);
    if let Some((line, fault)) = rows.iter().find_map(|row| Some((row.line, row.fault.clone()?))) {
        return (line, Err(fault));
    }
    let has_blank = rows.iter().any(Row::has_blank);
    let widths: Vec<usize> = rows.iter().map(Row::width).collect();
    let count = |width: &usize| widths.iter().filter(|&other| other == width).count();
    let usual = widths.iter().copied().max_by_key(|width| (count(width), *width)).unwrap_or(0);
    let cols = shape.map(Size::cols).filter(|cols| widths.contains(cols)).unwrap_or(usual);
    // Full rows show how many empty fields pad the left edge.
    let full = rows.iter().find(|row| row.width() == cols);
    let padding = full.map_or(0, |row| row.cells.iter().take_while(|&&cell| cell == Cell::Empty).count());

    let mut cells = Cells::new();
    for (number, (row, &width)) in rows.iter().zip(&widths).enumerate() {
        let span = row.cells.get(padding..padding + cols).unwrap_or_default();
        if width == cols {
            cells.extend(row.filled());
        } else if !has_blank && width + 1 == cols && span.iter().filter(|&&c| c == Cell::Empty).count() == 1 {
            cells.extend_from_slice(span);
        } else {
            return (row.line, Err(format!("row {} should have {cols} tiles, found {width}", number + 1)));
        }
    }
    let read = match (Size::new(rows.len(), cols), shape) {
        (_, Some(wanted)) if wanted.cols() == cols && wanted.rows() != rows.len() => {
            Err(format!("a {wanted} board has {} rows, found {}", wanted.rows(), rows.len()))
        }
        (Ok(found), Some(wanted)) if found != wanted => Err(other_size(found, wanted)),
        (Ok(size), _) => fill(&cells, size),
        (Err(fault), _) => Err(fault.to_string()),
    };
    (line, read)
}

#[inline]
fn fill(cells: &[Cell], size: Size) -> Read {
    let count = size.cells();
    let mut tiles = Tiles::from_elem(0, count);
    for (tile, &cell) in tiles.iter_mut().zip(cells) {
        *tile = match cell {
            Cell::Tile(tile) => tile,
            Cell::Empty => 0,
            Cell::Letter(0xb | 0xe) if count <= 10 => 0,
            Cell::Letter(tile) if usize::from(tile) < count && count <= 16 => tile,
            Cell::Letter(tile) => return Err(format!("`{tile:x}` is not a tile of a {size} board")),
        };
    }
    let fault = match Board::checked(size, tiles) {
        Ok(board) => return Ok((board, None)),
        Err(fault) => fault.to_string(),
    };
    let high = Cell::Tile(count as u8);
    if matches!(count, 9 | 16) && cells.contains(&high) {
        let cells: Cells =
            cells.iter().map(|&cell| if cell == high { Cell::Tile(0) } else { cell }).collect();
        return fill(&cells, size).map(|(board, _)| (board, Some(HIGH_BLANK))).map_err(|_| fault);
    }
    Err(fault)
}
