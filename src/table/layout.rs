//! The rows of a pattern table. Shared with the build script.
//!
//! A *shape* is the set of cells that a group's tiles cover, with the *zone*
//! (connected free cells) that holds the blank. An entry is a shape and an order
//! of the group's tiles in it. Moves of other tiles change neither.

use crate::state::class::Class;

/// Numbers the shapes of one group size: by cell set, then by each zone's lowest cell.
pub struct Shapes {
    /// By cell set: its first shape in the top 16 bits, and each cell's zone in three bits.
    zones: Box<[u64; 1 << 16]>,
    count: usize,
}

impl Shapes {
    pub fn new(class: Class, tiles: usize) -> Shapes {
        let mut zones: Box<[u64; 1 << 16]> = vec![0; 1 << 16].try_into().expect("it has that length");
        let mut count = 0;
        for covered in cell_sets(class, tiles) {
            let mut entry = (count as u64) << 48;
            for (number, zone) in zones_of(class, covered).enumerate() {
                entry |= cells_in(zone).map(|cell| (number as u64) << (3 * cell)).sum::<u64>();
                count += 1;
            }
            zones[covered as usize] = entry;
        }
        Shapes { zones, count }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    #[inline(always)]
    pub fn number(&self, covered: u32, blank: usize) -> usize {
        let entry = self.zones[usize::from(covered as u16)];
        ((entry >> 48) + (entry >> (3 * blank) & 7)) as usize
    }
}

/// Every set of `tiles` cells, as a mask, in ascending order.
pub fn cell_sets(class: Class, tiles: usize) -> impl Iterator<Item = u32> {
    // Gosper's step to the next number with as many bits set.
    let next = |&set: &u32| {
        let carried = set + (set & set.wrapping_neg());
        Some(carried | ((set ^ carried) >> 2) >> set.trailing_zeros())
    };
    std::iter::successors(Some((1 << tiles) - 1), next).take_while(move |set| set >> class.cells() == 0)
}

pub fn cells_in(set: u32) -> impl Iterator<Item = usize> {
    let sets = std::iter::successors(Some(set), |set| Some(set & set.wrapping_sub(1)));
    sets.take_while(|&set| set != 0).map(|set| set.trailing_zeros() as usize)
}

/// The connected parts of the cells that are not `covered`.
pub fn zones_of(class: Class, covered: u32) -> impl Iterator<Item = u32> {
    let all = (1u32 << class.cells()) - 1;
    let first_col = all / ((1 << class.cols) - 1);
    let mut free = all & !covered;
    std::iter::from_fn(move || {
        let mut zone = free & free.wrapping_neg();
        loop {
            let sideways = (zone << 1 & !first_col) | (zone & !first_col) >> 1;
            let grown = (zone | sideways | zone << class.cols | zone >> class.cols) & free;
            if grown == zone {
                free &= !zone;
                return (zone != 0).then_some(zone);
            }
            zone = grown;
        }
    })
}

/// How many covered cells come before `cell`: the place of its tile in the order.
#[inline(always)]
pub fn place(covered: u32, cell: usize) -> usize {
    // Not every x86-64 processor can count bits in one step, so `count_ones` takes a dozen.
    static ONES: [u8; 256] = {
        let (mut ones, mut byte) = ([0; 256], 1);
        while byte < 256 {
            ones[byte] = ones[byte / 2] + byte as u8 % 2;
            byte += 1;
        }
        ones
    };
    let [low, high] = ((covered & ((1 << cell) - 1)) as u16).to_le_bytes();
    usize::from(ONES[usize::from(low)]) + usize::from(ONES[usize::from(high)])
}

/// A move of one of the group's tiles.
pub struct Exit {
    pub covered: u32,
    pub blank: usize,
    /// The tile's place in the order, before and after.
    pub places: (usize, usize),
}

/// Every move of a group's tile into the blank's `zone`.
pub fn exits(class: Class, covered: u32, zone: u32) -> impl Iterator<Item = Exit> {
    cells_in(zone).flat_map(move |to| {
        class.beside(to).filter(move |from| covered >> from & 1 == 1).map(move |from| {
            let after = covered ^ (1 << from | 1 << to);
            Exit { covered: after, blank: from, places: (place(covered, from), place(after, to)) }
        })
    })
}
