use std::fmt;

use serde::{Serialize, Serializer};
use smallvec::SmallVec;

use super::{Move, Size, TileMove};
use crate::{Result, error::bad_input};

/// Tiles row by row, with no allocation up to 4x4.
pub(crate) type Tiles = SmallVec<[u8; 16]>;

/// A sliding-puzzle position of any [`Size`], with 0 for the blank. It has each tile once, unless it is
/// [a loose goal](Board::loose_goal) or [a board for one](Board::for_goal).
///
/// It displays as `8 6 7/2 5 4/3 0 1`, and serializes as a list of rows. It parses from that, from
/// `867254301` and from a list of numbers or of rows. The `text` feature adds every form of the file reader.
///
/// ```
/// use taquin::{Board, Move};
///
/// let board: Board = "123456708".parse()?;
/// assert_eq!(board.moved(Move::Right).unwrap().to_string(), "1 2 3/4 5 6/7 8 0");
/// assert_eq!(board.moved(Move::Down), None);
/// # Ok::<(), taquin::Error>(())
/// ```
#[derive(PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Board {
    size: Size,
    tiles: Tiles,
    /// Whether it has each tile once.
    is_usual: bool,
}

impl Clone for Board {
    // SmallVec's own clone copies one tile at a time.
    #[inline]
    fn clone(&self) -> Board {
        Board { tiles: Tiles::from_slice(&self.tiles), ..*self }
    }
}

impl Board {
    /// In a goal, an open cell: any tile that the goal does not name, or the blank if it names none. It is
    /// written `?`. On 16x16 this number is a tile like the others.
    pub const ANY: u8 = u8::MAX;

    /// Makes a board from its tiles, row by row. Fails unless each tile appears once.
    pub fn new(size: Size, tiles: &[u8]) -> Result<Board> {
        Board::checked(size, Tiles::from_slice(tiles))
    }

    pub(crate) fn checked(size: Size, tiles: Tiles) -> Result<Board> {
        let cells = size.cells();
        if tiles.len() != cells {
            return Err(bad_input!("a {size} board has {cells} tiles, found {}", tiles.len()));
        }
        match first_missing(&tiles) {
            None => Ok(Board::from_permutation(size, tiles)),
            Some(missing) => Err(bad_input!("{}", describe_fault(size, &tiles, missing))),
        }
    }

    /// For one tile a cell, where nobody will ask what is wrong with them.
    #[inline]
    pub(crate) fn if_permutation(size: Size, tiles: Tiles) -> Option<Board> {
        first_missing(&tiles).is_none().then(|| Board::from_permutation(size, tiles))
    }

    /// For tiles that are a permutation by construction.
    pub(crate) fn from_permutation(size: Size, tiles: Tiles) -> Board {
        debug_assert_eq!(tiles.len(), size.cells());
        Board { size, tiles, is_usual: true }
    }

    /// For one tile a cell, of which some may be the same.
    pub(crate) fn of_any_tiles(size: Size, tiles: Tiles) -> Board {
        Board { is_usual: first_missing(&tiles).is_none(), size, tiles }
    }

    /// Whether it has each tile once.
    #[inline]
    pub fn is_usual(&self) -> bool {
        self.is_usual
    }

    /// Whether one of its tiles stands for an open cell.
    #[inline]
    pub(crate) fn is_open(&self, tile: u8) -> bool {
        tile == Board::ANY && !self.is_usual
    }

    /// A tile as it is written.
    pub(crate) fn name_of(&self, tile: u8) -> String {
        if self.is_open(tile) { "?".into() } else { tile.to_string() }
    }

    /// Its rows and columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Its tiles row by row, with 0 for the blank.
    pub fn tiles(&self) -> &[u8] {
        &self.tiles
    }

    /// Its rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.tiles.chunks(self.size.cols())
    }

    /// The index of the blank in [`tiles`](Board::tiles), or of the first if there are several.
    pub fn blank(&self) -> usize {
        self.blanks().next().unwrap_or_else(|| self.filled_blank())
    }

    #[cold]
    fn filled_blank(&self) -> usize {
        self.tiles
            .iter()
            .rposition(|&tile| self.is_open(tile))
            .expect("a goal with no blank has an open cell")
    }

    fn blanks(&self) -> impl Iterator<Item = usize> {
        (0..self.tiles.len()).filter(|&cell| self.tiles[cell] == 0)
    }

    pub(crate) fn has_several_blanks(&self) -> bool {
        !self.is_usual && self.blanks().nth(1).is_some()
    }

    pub(crate) fn cell_of(&self, tile: u8) -> usize {
        self.tiles.iter().position(|&t| t == tile).expect("a board holds every tile")
    }

    /// The board after a move, or `None` if it cannot be made.
    pub fn moved(&self, step: impl Into<TileMove>) -> Option<Board> {
        let mut next = self.clone();
        next.slide(step).map(|_| next)
    }

    /// The cells of a legal move's blank and tile.
    #[inline]
    pub(super) fn cells_of(&self, TileMove { direction, tile }: TileMove) -> Option<(usize, usize)> {
        let fits = |&cell: &usize| self.tiles[cell] != 0 && (tile == 0 || tile == self.tiles[cell]);
        self.blanks().find_map(|blank| Some((blank, self.size.step(blank, direction).filter(fits)?)))
    }

    /// Makes a move in place if it is legal, and returns it with its tile.
    #[inline]
    pub(crate) fn slide(&mut self, step: impl Into<TileMove>) -> Option<TileMove> {
        let step = step.into();
        let (blank, cell) = self.cells_of(step)?;
        self.tiles.swap(blank, cell);
        Some(TileMove { tile: self.tiles[blank], ..step })
    }

    /// Each legal move, blank by blank, in the order of [`Move::ALL`].
    pub fn legal_moves(&self) -> impl Iterator<Item = TileMove> + '_ {
        let of = move |blank, direction| {
            Some(TileMove { direction, tile: self.tiles[self.size.step(blank, direction)?] })
        };
        let moves =
            self.blanks().flat_map(move |blank| Move::ALL.into_iter().filter_map(move |way| of(blank, way)));
        moves.filter(|step| step.tile != 0)
    }

    /// Each legal move's direction with the board it leaves, in the order of [`Move::ALL`].
    pub fn neighbours(&self) -> impl Iterator<Item = (Move, Board)> + '_ {
        self.legal_moves().filter_map(|step| Some((step.direction, self.moved(step)?)))
    }

    /// The board after a legal move and, if it `goes_on`, after each further tile of that line follows.
    pub(crate) fn pushed(&self, first: TileMove, goes_on: bool) -> impl Iterator<Item = Board> + use<> {
        let slid = move |(board, blank): &(Board, usize)| {
            let cell = board.size.step(*blank, first.direction).filter(|&cell| board.tiles[cell] != 0)?;
            let mut next = board.clone();
            next.tiles.swap(*blank, cell);
            Some((next, cell))
        };
        let start = self.cells_of(first).and_then(|(blank, _)| slid(&(self.clone(), blank)));
        std::iter::successors(start, move |last| slid(last).filter(|_| goes_on)).map(|(board, _)| board)
    }

    /// The move that leads to `next`, if one does.
    pub(crate) fn move_to(&self, next: &Board) -> Option<TileMove> {
        self.legal_moves().find(|&step| self.moved(step).as_ref() == Some(next))
    }

    /// The tile that takes a blank's place in a board that is one step away.
    pub(crate) fn tile_moved_for(&self, next: &Board) -> u8 {
        self.blanks().map(|blank| next.tiles[blank]).fold(0, u8::max)
    }

    /// This board, then the board after each move, as far as the moves are legal.
    pub(crate) fn path<'a, M: Copy + Into<TileMove>>(
        &self,
        moves: &'a [M],
    ) -> impl Iterator<Item = Board> + use<'a, M> {
        let mut moves = moves.iter();
        std::iter::successors(Some(self.clone()), move |board| board.moved(*moves.next()?))
    }

    /// Moves with their tiles, as far as they are legal.
    pub(crate) fn with_tiles<M: Copy + Into<TileMove>>(&self, moves: &[M]) -> Vec<TileMove> {
        let mut board = self.clone();
        moves.iter().map_while(|&step| board.slide(step)).collect()
    }

    /// A move is one swap and takes the blank one step, so the sum of the two parities never changes.
    pub(super) fn parity(&self) -> usize {
        // `larger` gets a bit for each earlier tile that is larger. XOR keeps the parity of their count.
        let (mut seen, mut larger) = ([0u64; Size::MAX_CELLS / 64], 0);
        for &tile in self.tiles() {
            let (word, bit) = (usize::from(tile / 64), tile % 64);
            larger ^= seen[word + 1..].iter().fold(seen[word] >> bit, |all, word| all ^ word);
            seen[word] |= 1 << bit;
        }
        (larger.count_ones() as usize + self.size.steps_between(0, self.blank())) % 2
    }

    /// The board with tiles 1 and 2 swapped, which is solvable exactly if this one is not.
    pub(crate) fn twin(&self) -> Board {
        self.swapped(1, 2)
    }

    pub(crate) fn swapped(&self, tile: u8, other: u8) -> Board {
        let mut swapped = self.clone();
        swapped.tiles.swap(self.cell_of(tile), self.cell_of(other));
        swapped
    }
}

#[inline]
fn first_missing(tiles: &[u8]) -> Option<usize> {
    let mut seen = [false; Size::MAX_CELLS];
    tiles.iter().for_each(|&tile| seen[usize::from(tile)] = true);
    seen[..tiles.len()].iter().position(|&seen| !seen)
}

/// Says why `tiles`, which lacks `missing`, is no board.
fn describe_fault(size: Size, tiles: &[u8], missing: usize) -> String {
    let name = |tile: usize| if tile == 0 { "the blank".into() } else { format!("tile {tile}") };
    let count = |tile: u8| tiles.iter().filter(|&&t| t == tile).count();
    let culprit = tiles.iter().copied().find(|&t| usize::from(t) >= size.cells() || count(t) > 1);
    let culprit = culprit.expect("a missing tile leaves room for a wrong one");
    let fault = match count(culprit) {
        _ if usize::from(culprit) >= size.cells() => format!("is too large for {size}"),
        2 => "appears twice".into(),
        times => format!("appears {times} times"),
    };
    format!("{} {fault} and {} is missing", name(culprit.into()), name(missing))
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if !self.is_usual {
            let row = |tiles: &[u8]| Vec::from_iter(tiles.iter().map(|&tile| self.name_of(tile))).join(" ");
            return f.write_str(&Vec::from_iter(self.rows().map(row)).join("/"));
        }
        // Formatting each tile by itself would take several times as long.
        let mut text = SmallVec::<[u8; 64]>::new();
        for row in self.rows() {
            for &tile in row {
                let digits = [tile / 100, tile / 10 % 10, tile % 10];
                let zeros = usize::from(tile < 100) + usize::from(tile < 10);
                digits[zeros..].iter().for_each(|digit| text.push(b'0' + digit));
                text.push(b' ');
            }
            text.pop();
            text.push(b'/');
        }
        text.pop();
        f.write_str(str::from_utf8(&text).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Board({self})")
    }
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(untagged)]
        enum Written {
            Tile(u8),
            Open(char),
        }
        if self.is_usual {
            return serializer.collect_seq(self.rows());
        }
        let cell = |&tile: &u8| if self.is_open(tile) { Written::Open('?') } else { Written::Tile(tile) };
        serializer.collect_seq(self.rows().map(|row| Vec::from_iter(row.iter().map(cell))))
    }
}
