//! Turns cells into a board: finds the blank and numbers the tiles, or says why they are no board.

use super::{
    fault::{Fault, Note, Setting, fault},
    options::Given,
    record::Parsed,
};
use crate::{
    Board, Size,
    puzzle::Tiles,
    scan::{self, Cell},
};

/// Cells in reading order, as a board of the given size or else a square one.
#[inline]
pub fn board(cells: &[Cell], given: Given) -> Parsed {
    given.size_of(cells.len()).map_or_else(|| Err(wrong_count(cells, given)), |size| fill(cells, size, given))
}

#[inline]
fn fill(cells: &[Cell], size: Size, given @ Given { blank, .. }: Given) -> Parsed {
    let mut tiles = Tiles::from_elem(0, cells.len());
    for (tile, &cell) in tiles.iter_mut().zip(cells) {
        match cell {
            Cell::Number(number) if blank.is_none() && usize::from(number) < cells.len() => {
                *tile = number as u8
            }
            _ => return renumbered(cells, size, given),
        }
    }
    Ok((checked(size, tiles, given)?, None))
}

#[inline]
fn checked(size: Size, tiles: Tiles, given: Given) -> crate::Result<Board> {
    let is_loose =
        given.repeats && tiles.contains(&0) && tiles.iter().all(|&tile| usize::from(tile) < size.cells());
    if is_loose { Ok(Board::of_any_tiles(size, tiles)) } else { Board::checked(size, tiles) }
}

/// A board that is written in any other way than with numbers and 0 for the blank.
fn renumbered(cells: &[Cell], size: Size, given @ Given { blank, .. }: Given) -> Parsed {
    let count = cells.len();
    let highest = Cell::Number(Size::MAX_CELLS as u16);
    if count < Size::MAX_CELLS && cells.contains(&highest) && blank != Some(highest) {
        return Err(fault!("`256` is not a tile of a {size} board"));
    }
    let letters = cells.iter().filter(|cell| matches!(cell, Cell::Letter(_))).count();
    let is_lettered = letters + 1 >= count;
    let is_marked = |&cell: &Cell| cell == Cell::Blank || cell == highest || Some(cell) == blank;
    let has_blank = cells.iter().any(|cell| is_marked(cell) || *cell == Cell::Number(0));
    // A number for each tile, and none for the blank.
    let number = |cell: &Cell| match *cell {
        _ if is_marked(cell) => None,
        Cell::Letter(b'x') if !(is_lettered && count > 24) => None,
        Cell::Letter(b'b' | b'e') if letters == 1 && (count <= 10 || !has_blank) => None,
        Cell::Letter(letter) if is_lettered => Some(letter - b'a' + 1),
        Cell::Letter(letter) => Some(letter - b'a' + 10),
        Cell::Number(number) => Some(number as u8),
        Cell::Blank => None,
    };
    let numbers = || cells.iter().map(number);
    let board =
        |tile: &dyn Fn(u8) -> u8| checked(size, numbers().map(|n| n.map_or(0, tile)).collect(), given);

    let other_way = match (numbers().any(|n| n.is_none()), numbers().any(|n| n == Some(0))) {
        (true, true) if !given.repeats => Some((board(&|n| n.saturating_add(1)), Note::FromZero)),
        (false, false) => {
            Some((board(&|n| if usize::from(n) == count { 0 } else { n }), Note::HighBlank(size)))
        }
        _ => None,
    };
    if let Some((Ok(board), note)) = other_way {
        return Ok((board, Some(note).filter(|_| !blank.is_some_and(|blank| cells.contains(&blank)))));
    }
    board(&|n| n).map(|board| (board, None)).map_err(|error| {
        let stray = cells.iter().find(|cell| number(cell).is_some_and(|n| usize::from(n) >= count));
        let fault = match stray {
            Some(&Cell::Letter(letter)) => fault!("`{}` is not a tile of a {size} board", char::from(letter)),
            _ => error.into(),
        };
        if stray.is_some() && !has_blank { fault.settled_by(Setting::Blank) } else { fault }
    })
}

/// Whether this many tiles make a square board that no row is taken for.
pub fn is_square(count: usize) -> bool {
    Given::default().is_whole(count)
}

/// Whether a word could be a single tile of a numbered board.
pub fn is_tile(word: &str) -> bool {
    let cell = Cell::of(scan::plain(word).trim_end_matches([',', ';']));
    matches!(cell, Some(Cell::Number(_) | Cell::Blank | Cell::Letter(b'a'..=b'f' | b'x')))
}

#[cold]
fn wrong_count(cells: &[Cell], given: Given) -> Fault {
    let count = cells.len();
    let fits = |count| given.size.or(Size::square(count)).filter(|size| size.cells() == count && count > 4);
    let is_board = |cells, size| fill(cells, size, given).is_ok();
    let has_zero = cells.contains(&Cell::Number(0));
    let rows = (2..count.isqrt() + 1).rev().find(|&rows| count.is_multiple_of(rows));
    let oblong = rows.and_then(|rows| Size::new(rows, count / rows).ok()).filter(|_| given.size.is_none());
    let short_of = fits(count + 1);

    if count > Size::MAX_CELLS {
        return fault!("over {} tiles; the largest board is 16x16", Size::MAX_CELLS);
    } else if let Some(size) =
        oblong.filter(|&size| (has_zero || short_of.is_none()) && is_board(cells, size))
    {
        let or = short_of.map_or(String::new(), |size| format!("one tile short of {size}, or "));
        let (rows, cols) = (size.rows(), size.cols());
        return fault!("{or}{count} tiles make {rows}x{cols} or {cols}x{rows}").settled_by(Setting::Size);
    }
    match (short_of, fits(count.wrapping_sub(1)), given.size, Size::square(count)) {
        (Some(size), ..) if !has_zero => {
            fault!("one tile short of {size}; a spreadsheet may have dropped a leading 0")
        }
        (Some(size), ..) => fault!("one tile short of {size}"),
        (_, Some(size), ..) => fault!("one tile too many for {size}"),
        (.., Some(wanted), Some(found)) => other_size(found, wanted),
        (.., Some(wanted), None) => fault!("a {wanted} board has {} tiles, found {count}", wanted.cells()),
        _ if oblong.is_some() => fault!("these {count} tiles make no board").unlike_board(),
        _ => fault!("no board has {count} tile{}", if count == 1 { "" } else { "s" }).unlike_board(),
    }
}

pub fn other_size(found: Size, wanted: Size) -> Fault {
    fault!("the board is {found}, but the size or goal that was given is {wanted}")
}
