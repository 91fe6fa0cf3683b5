//! Linear conflict with prices: the tiles that stay in their line are the rising sequence that would be dearest to
//! move, and each of the others pays to step out and back. Only a tile with one home counts.

use crate::{
    Move,
    state::{Cells, Variant},
};

/// A row or a column.
struct Line {
    cells: Vec<usize>,
    /// That of the moves that leave it.
    axis: usize,
    /// By tile, if its home is in this line: that cell, and the price of stepping out and back.
    tiles: [Option<(usize, u32)>; Variant::MOST_CELLS],
}

impl Line {
    fn new(variant: &Variant, cells: Vec<usize>, axis: usize) -> Line {
        let out = [Move::Up, Move::Left][axis];
        let tiles = std::array::from_fn(|tile| {
            let tile = tile as u8;
            let detour = variant.price(tile, out) + variant.price(tile, out.opposite());
            match Vec::from_iter(variant.homes(tile))[..] {
                [home] if tile != 0 && cells.contains(&home) => Some((home, detour)),
                _ => None,
            }
        });
        Line { cells, axis, tiles }
    }

    fn penalty(&self, board: &Cells) -> u32 {
        // For each tile so far: its home, and the dearest rising sequence that ends with it.
        let (mut chains, mut count, mut all, mut staying) = ([(0, 0); 16], 0, 0, 0);
        for (home, detour) in self.cells.iter().filter_map(|&cell| self.tiles[usize::from(board[cell])]) {
            let before = chains[..count].iter().filter(|chain| chain.0 < home).map(|chain| chain.1).max();
            chains[count] = (home, before.unwrap_or(0) + detour);
            (all, staying, count) = (all + detour, staying.max(chains[count].1), count + 1);
        }
        all - staying
    }
}

/// What the conflicts add to the moves up or down, and to those sideways.
pub fn detours(variant: &Variant) -> impl Fn(&Cells) -> [u32; 2] + use<> {
    let (rows, cols) = (variant.size.rows(), variant.size.cols());
    let across = (0..rows).map(|row| Line::new(variant, (row * cols..).take(cols).collect(), 0));
    let down = (0..cols).map(|col| Line::new(variant, (col..).step_by(cols).take(rows).collect(), 1));
    let lines = Vec::from_iter(across.chain(down));
    move |board| {
        let mut sums = [0; 2];
        lines.iter().for_each(|line| sums[line.axis] += line.penalty(board));
        sums
    }
}
