//! Additive pattern databases that know which zone holds the blank.
//!
//! A move of one of a group's tiles changes the group's distance by exactly 1, so a
//! table stores one bit of it, and the distance is carried along from the start.
//! Where the goal is symmetric, the board's mirror image is looked up as well.

use std::sync::Arc;

use super::Estimate;
use crate::{
    Result,
    state::{
        Class, Packed, Slide, State,
        order::{self, Rotation},
    },
    table::{
        Entries, Spec, Table,
        format::Fault,
        layout::{self, Shapes},
        spec::Kind,
    },
};

pub struct Patterns {
    class: Class,
    groups: Vec<Group>,
    /// The board as it is and, if the goal is symmetric, mirrored.
    views: Vec<View>,
}

struct Group {
    table: Arc<Table>,
    tiles: Vec<u8>,
    shapes: Arc<Shapes>,
    /// By a tile's place before a move and after it.
    rotations: Arc<[Rotation]>,
}

#[derive(Clone, Copy)]
struct View {
    cells: [u8; 16],
    tiles: [u8; 16],
    /// By tile before mirroring: its group after, or [`NO_GROUP`].
    groups: [u8; 16],
}

const NO_GROUP: u8 = u8::MAX;
const PLACES: usize = Spec::MAX_PATTERN_TILES;

/// Where one group's tiles are: the cells that they cover, and the rank of their order there.
#[derive(Clone, Copy, Default)]
struct Part {
    covered: u16,
    rank: u16,
}

impl Patterns {
    pub fn new(class: Class, tables: Vec<Arc<Table>>) -> Patterns {
        let mut groups: Vec<Group> = Vec::new();
        for table in tables {
            let Kind::Pattern { tiles } = table.spec().kind.clone() else { continue };
            let len = tiles.len();
            let rotation = |slot: usize| Rotation::new(len, slot / PLACES % len, slot % PLACES % len);
            // Groups of one size share these, which leaves more of the cache for the tables.
            let (shapes, rotations) = match groups.iter().find(|group| group.tiles.len() == len) {
                Some(twin) => (twin.shapes.clone(), twin.rotations.clone()),
                None => (Arc::new(Shapes::new(class, len)), (0..PLACES * PLACES).map(rotation).collect()),
            };
            groups.push(Group { table, tiles, shapes, rotations });
        }
        let view = |mirrored: bool| {
            let cell = |cell: usize| if mirrored { class.transposed(cell) } else { cell };
            let tiles: [u8; 16] = std::array::from_fn(|tile| {
                if tile < class.cells() { class.tile_at(cell(class.home(tile as u8))) } else { 0 }
            });
            let group = |tile| groups.iter().position(|group| group.tiles.contains(&tile));
            View {
                cells: std::array::from_fn(|from| cell(from) as u8),
                tiles,
                groups: tiles.map(|tile| group(tile).map_or(NO_GROUP, |group| group as u8)),
            }
        };
        let views = [false, true].into_iter().take(1 + usize::from(class.is_symmetric())).map(view).collect();
        Patterns { class, groups, views }
    }

    /// The same tables without the mirror image, for groups that the user chose.
    pub fn unmirrored(mut self) -> Patterns {
        self.views.truncate(1);
        self
    }

    pub fn group_count(&self) -> usize {
        self.groups.len()
    }

    pub fn is_mirrored(&self) -> bool {
        self.views.len() == 2
    }

    /// Borrows the tables for a search, with room for `GROUPS` groups.
    pub fn lookup<const GROUPS: usize, const VIEWS: usize>(&self) -> Lookup<'_, GROUPS, VIEWS> {
        let reader = |number: usize| {
            let group = &self.groups[number % self.groups.len()];
            Reader {
                entries: group.table.entries(),
                row_bits: 8 * group.table.spec().row_bytes(),
                shapes: &group.shapes,
                rotations: group.rotations.first_chunk().expect("one for each pair of places"),
            }
        };
        Lookup {
            patterns: self,
            readers: std::array::from_fn(reader),
            views: std::array::from_fn(|view| self.views[view]),
        }
    }
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    entries: Entries<'a>,
    row_bits: usize,
    shapes: &'a Shapes,
    rotations: &'a [Rotation; PLACES * PLACES],
}

impl Reader<'_> {
    #[inline(always)]
    fn entry(&self, covered: u32, blank: usize, rank: usize) -> usize {
        self.shapes.number(covered, blank) * self.row_bits + rank
    }

    /// Bit 1 of an entry's distance.
    #[inline(always)]
    fn bit(&self, entry: usize) -> u8 {
        self.entries.byte(entry / 8) >> (entry % 8) & 1
    }

    #[inline(always)]
    fn rotate(&self, rank: usize, (from, to): (usize, usize)) -> usize {
        self.rotations[(from * PLACES + to) % (PLACES * PLACES)].apply(rank)
    }
}

pub struct Lookup<'a, const GROUPS: usize, const VIEWS: usize> {
    patterns: &'a Patterns,
    readers: [Reader<'a>; GROUPS],
    views: [View; VIEWS],
}

impl<const GROUPS: usize, const VIEWS: usize> Lookup<'_, GROUPS, VIEWS> {
    /// Finds a group's distance by walking downhill to its goal.
    fn locate(&self, number: usize, board: Packed, mut blank: usize) -> (Part, u8) {
        let (class, group, reader) =
            (self.patterns.class, &self.patterns.groups[number], &self.readers[number]);
        let (mut covered, mut order) = (0u32, 0);
        for cell in (0..class.cells()).rev() {
            if let Some(item) = group.tiles.iter().position(|&tile| tile == board.tile(cell)) {
                covered |= 1 << cell;
                order = order << 4 | item as u64;
            }
        }
        let mut rank = order::rank(order, group.tiles.len()).0;
        let start = Part { covered: covered as u16, rank: rank as u16 };

        let goal: u32 = group.tiles.iter().map(|&tile| 1 << class.home(tile)).sum();
        let colours = layout::cells_in(covered ^ goal).map(|cell| cell / class.cols + cell % class.cols);
        let mut last_bits =
            reader.bit(reader.entry(covered, blank, rank)) * 2 + colours.sum::<usize>() as u8 % 2;
        for distance in 0..u8::MAX {
            let zone = layout::zones_of(class, covered).find(|zone| zone >> blank & 1 == 1).unwrap_or(0);
            if covered == goal && rank == 0 && zone >> class.blank & 1 == 1 {
                return (start, distance);
            }
            last_bits = (last_bits + 3) % 4;
            let mut exits =
                layout::exits(class, covered, zone).map(|exit| (reader.rotate(rank, exit.places), exit));
            let Some((next, exit)) = exits.find(|(next, exit)| {
                reader.bit(reader.entry(exit.covered, exit.blank, *next)) == last_bits / 2
            }) else {
                break;
            };
            (covered, blank, rank) = (exit.covered, exit.blank, next);
        }
        group.table.condemn(Fault::Entries("its entries do not lead to the goal".into()));
        (start, 0)
    }
}

#[derive(Clone, Copy)]
pub struct Memo<const GROUPS: usize, const VIEWS: usize> {
    parts: [[Part; GROUPS]; VIEWS],
    tallies: [Tally; VIEWS],
    unread: [Unread; VIEWS],
}

#[derive(Clone, Copy)]
struct Tally {
    /// The last two bits of each group's distance.
    last_bits: u32,
    sum: u32,
}

/// The entry that the last move led to.
#[derive(Clone, Copy)]
struct Unread {
    group: u32,
    entry: u32,
}

impl Unread {
    const NOTHING: Unread = Unread { group: NO_GROUP as u32, entry: 0 };
}

impl<const GROUPS: usize, const VIEWS: usize> Estimate<Packed> for Lookup<'_, GROUPS, VIEWS> {
    type Memo = Memo<GROUPS, VIEWS>;

    const WAITS_ON_MEMORY: bool = true;

    fn start(&self, state: &Packed, blank: usize) -> Self::Memo {
        let mut memo = Memo {
            parts: [[Part::default(); GROUPS]; VIEWS],
            tallies: [Tally { last_bits: 0, sum: 0 }; VIEWS],
            unread: [Unread::NOTHING; VIEWS],
        };
        for (side, view) in self.views.iter().enumerate() {
            let tile = |cell: usize| view.tiles[usize::from(state.tile(view.cells[cell].into()))];
            let board = Packed::from_tiles((0..self.patterns.class.cells()).map(tile));
            for number in 0..self.patterns.groups.len() {
                let (part, distance) = self.locate(number, board, view.cells[blank].into());
                memo.parts[side][number] = part;
                memo.tallies[side].last_bits |= u32::from(distance % 4) << (2 * number);
                memo.tallies[side].sum += u32::from(distance);
            }
        }
        memo
    }

    #[inline(always)]
    fn step(&self, memo: &Self::Memo, _before: &Packed, _after: &Packed, slide: Slide) -> Self::Memo {
        let mut next = *memo;
        self.begin_step(&mut next, slide);
        self.finish_step(&mut next);
        Memo { unread: [Unread::NOTHING; VIEWS], ..next }
    }

    #[inline(always)]
    fn begin_step(&self, memo: &mut Self::Memo, slide: Slide) {
        // A move is sideways in one of two views, and there it keeps the tiles' order.
        let sideways = slide.from.abs_diff(slide.to) == 1;
        for turn in 0..VIEWS {
            let side = (turn + usize::from(sideways)) % VIEWS;
            let view = &self.views[side];
            let group = usize::from(view.groups[usize::from(slide.tile) % 16]);
            memo.unread[side].group = group as u32;
            let Some(reader) = self.readers.get(group) else { continue };
            let part = &mut memo.parts[side][group];
            let [from, to] = [slide.from, slide.to].map(|cell| usize::from(view.cells[cell % 16]));
            let (before, mut rank) = (u32::from(part.covered), usize::from(part.rank));
            let after = before ^ (1 << from | 1 << to);
            if turn == 0 {
                rank = reader.rotate(rank, (layout::place(before, from), layout::place(after, to)));
            }
            *part = Part { covered: after as u16, rank: rank as u16 };
            let entry = reader.entry(after, from, rank);
            reader.entries.prefetch(entry / 8);
            memo.unread[side].entry = entry as u32;
        }
    }

    #[inline(always)]
    fn finish_step(&self, memo: &mut Self::Memo) {
        for (tally, Unread { group, entry }) in memo.tallies.iter_mut().zip(memo.unread) {
            let Some(reader) = self.readers.get(group as usize) else { continue };
            let before = tally.last_bits >> (2 * group);
            let flips = (before >> 1 ^ u32::from(reader.bit(entry as usize))) & 1;
            tally.last_bits ^= (2 * flips + 1) << (2 * group);
            // Counting up flips bit 1 exactly when bit 0 was set.
            tally.sum = (tally.sum + 1).wrapping_sub(2 * ((before ^ flips) & 1)) % (1 << 16);
        }
    }

    #[inline(always)]
    fn value(&self, memo: &Self::Memo) -> u32 {
        memo.tallies.iter().map(|tally| tally.sum).max().unwrap_or(0)
    }

    fn intact(&self) -> Result<()> {
        self.patterns.groups.iter().try_for_each(|group| group.table.intact())
    }
}
