//! Pattern databases that carry costs, for up to 16 cells and one blank. They are made in memory.
//!
//! A group's table has the least cost of taking its tiles home, where the other tiles are all alike.
//!
//! - Where each move has one tile, those others move for nothing, and so the groups' costs add up. An entry is the
//!   least over every cell of the blank. That keeps the table small, and makes it inconsistent.
//! - A multi-tile step can serve several groups at once. So every step counts, the blank is one of each group,
//!   and each group is a partition by itself.

use std::collections::BTreeMap;

use crate::{
    Move, Result,
    error::bad_input,
    monitor::Control,
    parallel,
    state::{Cells, Variant},
};

/// A placement has the cell of each of a group's tiles, four bits each. That is its place in the table.
type Placement = u32;

const MOST_IN_GROUP: usize = 6;
/// Entries are rounded down to multiples of a grain, so that they fit in 16 bits. None needs this many moves.
const MOST_MOVES: u32 = 128;

pub(crate) struct PricedPatterns {
    cells: usize,
    /// The value is the greatest of their sums.
    partitions: Vec<Vec<Group>>,
}

struct Group {
    tiles: Vec<u8>,
    grain: u32,
    entries: Vec<u16>,
}

impl PricedPatterns {
    pub fn check_fit(variant: &Variant) -> Result<()> {
        let has_equal_tiles =
            (1..variant.size.cells()).any(|tile| variant.homes(tile as u8).nth(1).is_some());
        if variant.size.cells() > 16 || !variant.has_one_blank || has_equal_tiles {
            return Err(bad_input!(
                "with other rules, pattern databases cover up to 16 cells, one blank and no equal tiles; try linear-conflict"
            ));
        }
        Ok(())
    }

    pub fn new(variant: &Variant, control: &Control) -> Result<PricedPatterns> {
        let (partitions, mut groups) = (choose_partitions(variant), Vec::new());
        let chosen = partitions.concat();
        let build = |tiles: &Vec<u8>| Group::new(variant, tiles.clone());
        parallel::try_in_order(control.threads(), chosen.iter(), build, |group| {
            groups.push(group);
            control.advance("building pattern databases", groups.len(), chosen.len())
        })?;
        let partitions = partitions.iter().map(|own| groups.drain(..own.len()).collect()).collect();
        Ok(PricedPatterns { cells: variant.size.cells(), partitions })
    }

    #[inline]
    pub fn value(&self, board: &Cells) -> u32 {
        let mut cell_of = [0; 16];
        (0..).zip(&board[..self.cells]).for_each(|(cell, &tile)| cell_of[usize::from(tile % 16)] = cell);
        let cost = |group: &Group| {
            let placement = placement(group.tiles.iter().map(|&tile| cell_of[usize::from(tile % 16)]));
            u32::from(group.entries[placement as usize]) * group.grain
        };
        self.partitions.iter().map(|groups| groups.iter().map(cost).sum()).fold(0, u32::max)
    }
}

#[inline]
fn placement(cells: impl DoubleEndedIterator<Item = u32>) -> Placement {
    cells.rev().fold(0, |later, cell| later << 4 | cell)
}

/// Tiles of one group should be neighbours, since those get in each other's way. The dearest tiles go first, and so
/// have the full groups.
fn choose_partitions(variant: &Variant) -> Vec<Vec<Vec<u8>>> {
    let (goal, size) = (&variant.rules.goal, variant.size);
    let named = Vec::from_iter((1..size.cells() as u8).filter(|tile| goal.tiles().contains(tile)));
    let most = if size.cells() <= 10 { 4 } else { MOST_IN_GROUP };
    let place = |tile: &u8| [goal.cell_of(*tile) / size.cols(), goal.cell_of(*tile) % size.cols()];
    let sorted = |key: &dyn Fn([usize; 2]) -> [usize; 3]| {
        let mut tiles = named.clone();
        tiles.sort_by_key(|tile| key(place(tile)));
        tiles
    };
    if variant.is_multi_tile {
        // Groups may overlap, so it takes the tiles by rows and again by columns.
        let orders = [sorted(&|[row, col]| [row, col, 0]), sorted(&|[row, col]| [col, row, 0])];
        return orders
            .iter()
            .flat_map(|tiles| tiles.chunks(most - 1))
            .map(|tiles| vec![[&[0], tiles].concat()])
            .collect();
    }
    // Strips of two columns, from the end of the board that has the dearer tiles.
    let price_in =
        |row| named.iter().filter(|tile| place(tile)[0] == row).map(|&it| variant.least_price(it)).max();
    let is_top_dearer = price_in(0) > price_in(size.rows() - 1);
    let depth = |row: usize| if is_top_dearer { row } else { size.rows() - 1 - row };
    let tiles = sorted(&|[row, col]| [if depth(row) < 3 { col / 2 } else { size.cols() }, depth(row), col]);
    let strip = |tile: &u8| (depth(place(tile)[0]) < 3).then(|| place(tile)[1] / 2);
    let strips = tiles.chunk_by(|a, b| strip(a) == strip(b)).flat_map(|strip| strip.chunks(most));
    // A second partition goes row by row from that end, and so sees other conflicts.
    let by_rows = sorted(&|[row, col]| [depth(row), if is_top_dearer { col } else { size.cols() - col }, 0]);
    vec![strips.map(Vec::from).collect(), by_rows.chunks(most).map(Vec::from).collect()]
}

/// The cells of a board as bits.
struct Floor {
    all: u32,
    cols: usize,
    /// By cell, then direction.
    beside: [[Option<u32>; 4]; 16],
    /// Those that have a cell to their left, and to their right.
    inner: [u32; 2],
}

impl Floor {
    fn new(variant: &Variant) -> Floor {
        let size = variant.size;
        let with_step = |way| {
            (0..size.cells()).filter(|&cell| size.step(cell, way).is_some()).map(|cell| 1 << cell).sum()
        };
        Floor {
            all: (1 << size.cells()) - 1,
            cols: size.cols(),
            beside: std::array::from_fn(|cell| {
                Move::ALL.map(|way| size.step(cell, way).map(|next| next as u32))
            }),
            inner: [Move::Left, Move::Right].map(with_step),
        }
    }

    /// The free cells that the blank can reach.
    fn zone(&self, blank: u32, free: u32) -> u32 {
        let (mut zone, mut last) = (1 << blank, 0);
        while zone != last {
            last = zone;
            let sideways = (zone & self.inner[0]) >> 1 | (zone & self.inner[1]) << 1;
            zone |= (sideways | zone << self.cols | zone >> self.cols) & free;
        }
        zone
    }
}

impl Group {
    fn new(variant: &Variant, tiles: Vec<u8>) -> Group {
        let dearest =
            tiles.iter().flat_map(|&tile| Move::ALL.map(|way| variant.price(tile, way))).fold(1, u32::max);
        let entries = vec![u16::MAX; 1 << (4 * tiles.len())];
        let mut group = Group { grain: (dearest * MOST_MOVES).div_ceil(u16::MAX.into()), tiles, entries };
        let (goal, floor) = (&variant.rules.goal, Floor::new(variant));
        let is_blanks = |cell: &u32| !goal.tiles().contains(&0) && goal.is_open(goal.tiles()[*cell as usize]);
        let blanks = (0..variant.size.cells() as u32)
            .filter(|cell| goal.tiles()[*cell as usize] == 0 || is_blanks(cell));
        let home = |blank: u32| {
            placement(
                group.tiles.iter().map(|&tile| if tile == 0 { blank } else { goal.cell_of(tile) as u32 }),
            )
        };
        let ends = Vec::from_iter(blanks.map(|blank| (home(blank), blank)));
        if variant.is_multi_tile {
            group.fill_by_steps(&floor, ends.into_iter().map(|(placement, _)| placement).collect());
        } else {
            group.fill_by_prices(variant, &floor, ends);
        }
        group
    }

    /// Dijkstra's algorithm from the goal, in which a state is a placement with a zone for the blank.
    fn fill_by_prices(&mut self, variant: &Variant, floor: &Floor, ends: Vec<(Placement, u32)>) {
        // By placement: the blank's cells that are settled.
        let mut settled = vec![0u16; self.entries.len()];
        let mut layers = BTreeMap::from([(0, ends)]);
        let mut by_slide = vec![Vec::new(); 4 * self.tiles.len()];
        while let Some((cost, mut layer)) = layers.pop_first() {
            // In order, its lookups stay in the processor's caches.
            layer.sort_unstable_by_key(|&(placement, _)| placement >> 8);
            for (placement, blank) in layer {
                let known = u32::from(settled[placement as usize]);
                if known >> blank & 1 == 1 {
                    continue;
                } else if known == 0 {
                    self.entries[placement as usize] = (cost / self.grain).min(u16::MAX.into()) as u16;
                }
                let cells = || (0..self.tiles.len()).map(|item| placement >> (4 * item) & 15);
                let zone = floor.zone(blank, cells().fold(floor.all, |free, cell| free & !(1 << cell)));
                settled[placement as usize] |= zone as u16;
                for (item, cell) in cells().enumerate() {
                    for (way, to) in floor.beside[cell as usize].into_iter().enumerate() {
                        let Some(to) = to.filter(|to| zone >> to & 1 == 1) else { continue };
                        let before = placement ^ (cell ^ to) << (4 * item);
                        if settled[before as usize] >> cell & 1 == 0 {
                            by_slide[4 * item + way].push((before, cell));
                        }
                    }
                }
            }
            for (slide, states) in by_slide.iter_mut().enumerate().filter(|(_, states)| !states.is_empty()) {
                // The tile comes back the other way, so the blank then goes this way.
                let price = variant.price(self.tiles[slide / 4], Move::ALL[slide % 4]);
                layers.entry(cost + price).or_default().append(states);
            }
        }
    }

    /// Breadth-first search from the goal, for a group whose first tile is the blank.
    fn fill_by_steps(&mut self, floor: &Floor, mut layer: Vec<Placement>) {
        layer.iter().for_each(|&end| self.entries[end as usize] = 0);
        for steps in 1.. {
            let mut next = Vec::new();
            for placement in layer {
                let mut item_in = [0; 16];
                (1..self.tiles.len())
                    .for_each(|item| item_in[(placement >> (4 * item) & 15) as usize] = item);
                for way in 0..4 {
                    let mut slid = placement;
                    while let Some(cell) = floor.beside[(slid & 15) as usize][way] {
                        let (change, item) = (cell ^ slid & 15, item_in[cell as usize]);
                        slid ^= change | change << (4 * item);
                        if self.entries[slid as usize] == u16::MAX {
                            self.entries[slid as usize] = steps;
                            next.push(slid);
                        }
                    }
                }
            }
            if next.is_empty() {
                break;
            }
            layer = next;
        }
    }
}
