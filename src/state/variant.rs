//! The puzzle under any rules: which moves a board has, and what each costs.
//!
//! Costs depend on tiles and directions, so these boards are the user's own, and are turned to no canonical goal.

use smallvec::SmallVec;

use crate::{
    Board, Cost, Move, Result, Size,
    error::bad_input,
    puzzle::{Rules, TileMove, Tiles},
};

const MOST_CELLS: usize = 36;

/// Tiles row by row, and then zeros.
pub type Cells = [u8; MOST_CELLS];

/// One step of a search: a blank goes past `count` tiles in a line. That is one, unless the cost is multi-tile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    pub from: u8,
    pub to: u8,
    pub direction: Move,
    pub count: u8,
}

impl Stroke {
    /// What led to the start.
    pub const NONE: Stroke = Stroke { from: u8::MAX, to: u8::MAX, direction: Move::Up, count: 0 };

    pub fn undone(self) -> Stroke {
        Stroke { from: self.to, to: self.from, direction: self.direction.opposite(), ..self }
    }
}

pub struct Variant {
    pub rules: Rules,
    pub size: Size,
    /// The goal's tiles, and all ones in each cell that has one.
    named: (Cells, Cells),
    /// By tile: the lowest that neither the goal nor the cost tells apart from it.
    kinds: Cells,
    /// By tile, then the blank's direction.
    prices: [[u32; 4]; MOST_CELLS],
    /// By cell, then direction.
    beside: [[Option<u8>; 4]; MOST_CELLS],
    pub is_multi_tile: bool,
    pub has_one_blank: bool,
    /// A board that solves the goal.
    pub solved: Cells,
}

impl Variant {
    pub const MOST_CELLS: usize = MOST_CELLS;

    pub fn new(rules: &Rules) -> Result<Variant> {
        let (goal, size) = (&rules.goal, rules.goal.size());
        rules.validate()?;
        if size.cells() > MOST_CELLS {
            return Err(bad_input!(
                "past {MOST_CELLS} cells, only a fast search takes other rules, and only the usual searches run"
            ));
        }
        let prices = std::array::from_fn(|tile| Move::ALL.map(|way| rules.price(tile as u8, way)));
        let is_spare = |tile: usize| tile != 0 && !goal.tiles().contains(&(tile as u8));
        let kind = |tile: usize| {
            let is_alike =
                |&other: &usize| is_spare(tile) && is_spare(other) && prices[tile] == prices[other];
            (0..tile).find(is_alike).unwrap_or(tile) as u8
        };
        let mask = cells_of(goal).map(|tile| if goal.is_open(tile) { 0 } else { u8::MAX });
        Ok(Variant {
            rules: rules.clone(),
            size,
            named: (std::array::from_fn(|cell| cells_of(goal)[cell] & mask[cell]), mask),
            kinds: std::array::from_fn(kind),
            prices,
            beside: std::array::from_fn(|cell| {
                Move::ALL.map(|way| size.step(cell, way).map(|next| next as u8))
            }),
            is_multi_tile: rules.cost == Cost::MultiTile,
            has_one_blank: !goal.has_several_blanks(),
            solved: cells_of(&goal.filled()),
        })
    }

    pub fn board(&self, cells: &Cells) -> Board {
        Board::of_any_tiles(self.size, Tiles::from_slice(&cells[..self.size.cells()]))
    }

    #[inline]
    pub fn is_goal(&self, cells: &Cells) -> bool {
        let (tiles, mask) = &self.named;
        std::array::from_fn(|cell| cells[cell] & mask[cell]) == *tiles
    }

    #[inline]
    pub fn kind(&self, tile: u8) -> u8 {
        self.kinds[usize::from(tile)]
    }

    /// The same for two boards that the rules do not tell apart.
    #[inline]
    pub fn key(&self, cells: &Cells) -> Cells {
        if self.rules.goal.is_usual() { *cells } else { cells.map(|tile| self.kind(tile)) }
    }

    #[inline]
    pub fn price(&self, tile: u8, direction: Move) -> u32 {
        self.prices[usize::from(tile)][direction as usize]
    }

    /// The least that a tile's move can cost.
    pub fn least_price(&self, tile: u8) -> u32 {
        self.prices[usize::from(tile)].into_iter().fold(u32::MAX, u32::min)
    }

    /// The cells where the goal has this tile.
    pub fn homes(&self, tile: u8) -> impl Iterator<Item = usize> + Clone {
        (0..self.size.cells()).filter(move |&cell| self.rules.goal.tiles()[cell] == tile)
    }

    /// Blank by blank, and in this order. It leaves out any that would undo or lengthen the `last`.
    #[inline]
    pub fn strokes(&self, cells: &Cells, last: Stroke, order: [Move; 4]) -> SmallVec<[Stroke; 16]> {
        let mut strokes = SmallVec::new();
        let is_known = self.has_one_blank && last.count > 0;
        let blanks = if is_known { last.to..last.to + 1 } else { 0..self.size.cells() as u8 };
        for from in blanks.filter(|&cell| is_known || cells[usize::from(cell)] == 0) {
            for direction in order {
                let is_in_line = direction == last.direction.opposite()
                    || direction == last.direction && self.is_multi_tile;
                let mut stroke = Stroke { from, to: from, direction, count: 0 };
                while !(from == last.to && is_in_line)
                    && (stroke.count == 0 || self.is_multi_tile)
                    && let Some(to) = self.beside[usize::from(stroke.to)][direction as usize]
                    && cells[usize::from(to)] != 0
                {
                    stroke = Stroke { to, count: stroke.count + 1, ..stroke };
                    strokes.push(stroke);
                }
            }
        }
        strokes
    }

    /// The board after a stroke, and the last tile that it moves.
    #[inline]
    pub fn after(&self, cells: &Cells, stroke: Stroke) -> (Cells, u8) {
        let (mut after, mut blank) = (*cells, usize::from(stroke.from));
        while blank != usize::from(stroke.to) {
            let next = self.beside[blank][stroke.direction as usize].map_or(blank, usize::from);
            (after[blank], blank) = (cells[next], next);
        }
        after[blank] = 0;
        (after, cells[blank])
    }

    /// Strokes as one move for each tile.
    pub fn tile_moves(&self, mut cells: Cells, strokes: &[Stroke]) -> Vec<TileMove> {
        let mut moves = Vec::new();
        for &stroke @ Stroke { from, direction, count, .. } in strokes {
            let passed =
                std::iter::successors(Some(from), |&cell| self.beside[usize::from(cell)][direction as usize]);
            let tiles = passed.skip(1).take(count.into()).map(|cell| cells[usize::from(cell)]);
            moves.extend(tiles.map(|tile| TileMove { direction, tile }));
            cells = self.after(&cells, stroke).0;
        }
        moves
    }

    /// Every board that solves the goal, as far as the rules tell them apart.
    pub fn ends(&self) -> impl Iterator<Item = Cells> {
        let open = Vec::from_iter((0..self.size.cells()).filter(|&cell| self.named.1[cell] == 0));
        let mut spare = Vec::from_iter(open.iter().map(|&cell| self.solved[cell]));
        spare.sort_by_key(|&tile| self.kind(tile));
        std::iter::successors(Some(spare), |spare| self.next_order(spare.clone())).map(move |spare| {
            let mut cells = self.solved;
            open.iter().zip(spare).for_each(|(&cell, tile)| cells[cell] = tile);
            cells
        })
    }

    /// The next permutation in the order of a dictionary, going by the tiles' kinds.
    fn next_order(&self, mut tiles: Vec<u8>) -> Option<Vec<u8>> {
        let pivot = tiles.windows(2).rposition(|pair| self.kind(pair[0]) < self.kind(pair[1]))?;
        let larger = tiles.iter().rposition(|&tile| self.kind(tile) > self.kind(tiles[pivot]))?;
        tiles.swap(pivot, larger);
        tiles[pivot + 1..].reverse();
        Some(tiles)
    }
}

/// For a board of up to [`Variant::MOST_CELLS`].
pub fn cells_of(board: &Board) -> Cells {
    let mut cells = [0; MOST_CELLS];
    cells[..board.tiles().len()].copy_from_slice(board.tiles());
    cells
}
