//! Numbers the boards of a [`Variant`], solvable or not. Boards that its rules do not tell apart share a number.
//!
//! Each kind of tile in turn chooses its cells among those still free. The number has a digit for each choice.

use super::variant::{Cells, Variant};

const SIDE: usize = Variant::MOST_CELLS + 1;

/// Pascal's triangle: `CHOOSE[n][k]` is the number of ways to take k things of n.
static CHOOSE: [[u64; SIDE]; SIDE] = {
    let (mut rows, mut slot) = ([[0; SIDE]; SIDE], 0);
    while slot < SIDE * SIDE {
        let (n, k) = (slot / SIDE, slot % SIDE);
        rows[n][k] = match (n, k) {
            (_, 0) => 1,
            (0, _) => 0,
            _ => rows[n - 1][k - 1] + rows[n - 1][k],
        };
        slot += 1;
    }
    rows
};

pub struct Arrangements {
    cells: usize,
    kinds: Vec<Kind>,
}

struct Kind {
    name: u8,
    tiles: Vec<u8>,
    /// How many choices of cells it has.
    ways: u64,
}

impl Arrangements {
    pub fn new(variant: &Variant) -> Arrangements {
        let cells = variant.size.cells();
        let (mut tiles, mut free) = (variant.solved[..cells].to_vec(), cells);
        tiles.sort_by_key(|&tile| (variant.kind(tile), tile));
        let kind = |tiles: &[u8]| {
            let ways = CHOOSE[free][tiles.len()];
            free -= tiles.len();
            Kind { name: variant.kind(tiles[0]), tiles: tiles.to_vec(), ways }
        };
        Arrangements {
            cells,
            kinds: tiles.chunk_by(|&a, &b| variant.kind(a) == variant.kind(b)).map(kind).collect(),
        }
    }

    /// `u64::MAX` if there are more than that.
    pub fn count(&self) -> u64 {
        self.kinds.iter().fold(1, |product, kind| product.saturating_mul(kind.ways))
    }

    #[inline(always)]
    pub fn number(&self, variant: &Variant, cells: &Cells) -> usize {
        let mut covered = [0u64; Variant::MOST_CELLS];
        for (cell, &tile) in cells[..self.cells].iter().enumerate() {
            covered[usize::from(variant.kind(tile))] |= 1 << cell;
        }
        let (mut free, mut number) = (u64::MAX, 0);
        for kind in &self.kinds {
            let (own, mut digit) = (covered[usize::from(kind.name)], 0);
            let mut rest = own;
            let mut taken = 0;
            while rest != 0 {
                taken += 1;
                digit += CHOOSE[(free & !rest & (rest - 1)).count_ones() as usize][taken];
                rest &= rest - 1;
            }
            (free, number) = (free & !own, number * kind.ways + digit);
        }
        number as usize
    }

    /// The tiles of one kind come in their order.
    pub fn cells(&self, number: usize) -> Cells {
        let (mut cells, mut free) = ([0; Variant::MOST_CELLS], Vec::from_iter(0..self.cells));
        let (mut number, mut weight) = (number as u64, self.count());
        for kind in &self.kinds {
            weight /= kind.ways;
            let mut digit = number / weight;
            number %= weight;
            for (earlier, &tile) in kind.tiles.iter().enumerate().rev() {
                let place = (0..free.len()).rfind(|&place| CHOOSE[place][earlier + 1] <= digit).unwrap_or(0);
                digit -= CHOOSE[place][earlier + 1];
                cells[free.remove(place)] = tile;
            }
        }
        cells
    }
}
