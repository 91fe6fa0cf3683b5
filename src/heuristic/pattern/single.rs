//! The sum of one partition, on a board of up to 16 cells.

use std::sync::Arc;

use super::group::{Group, Reader, View};
use crate::{
    Result,
    heuristic::Estimate,
    state::{Class, Packed, Slide},
    table::{
        Table,
        layout::{self, SmallShapes},
    },
};

pub struct Patterns {
    groups: Vec<Group<SmallShapes>>,
    views: Vec<View>,
}

const NO_GROUP: u8 = u8::MAX;

/// A [`Placement`](super::group::Placement) in half the room. Its distance is in the [`Tally`].
#[derive(Clone, Copy, Default)]
struct Part {
    covered: u16,
    rank: u16,
}

impl Patterns {
    pub fn new(class: Class, tables: Vec<Arc<Table>>) -> Patterns {
        Patterns { groups: Group::all(tables), views: View::all(class).collect() }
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
        let group_of = |tile: u8| self.groups.iter().position(|group| group.tiles.contains(&tile));
        let groups = |view: usize| {
            std::array::from_fn(|tile| {
                group_of(self.views[view].tiles[tile]).map_or(NO_GROUP, |group| group as u8)
            })
        };
        Lookup {
            patterns: self,
            readers: std::array::from_fn(|number| self.groups[number % self.groups.len()].reader()),
            views: std::array::from_fn(|view| self.views[view]),
            groups: std::array::from_fn(groups),
        }
    }
}

pub struct Lookup<'a, const GROUPS: usize, const VIEWS: usize> {
    patterns: &'a Patterns,
    readers: [Reader<'a, SmallShapes>; GROUPS],
    views: [View; VIEWS],
    /// By view and tile: the group that it counts in, or [`NO_GROUP`].
    groups: [[u8; 16]; VIEWS],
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
            for (number, group) in self.patterns.groups.iter().enumerate() {
                let found = view.locate(group, state, blank);
                memo.parts[side][number] = Part { covered: found.covered as u16, rank: found.rank };
                memo.tallies[side].last_bits |= u32::from(found.distance % 4) << (2 * number);
                memo.tallies[side].sum += u32::from(found.distance);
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
            let group = usize::from(self.groups[side][usize::from(slide.tile) % 16]);
            memo.unread[side].group = group as u32;
            let Some(reader) = self.readers.get(group) else { continue };
            let part = &mut memo.parts[side][group];
            let [from, to] = [slide.from, slide.to].map(|cell| usize::from(view.cells[cell % 16]));
            let (before, mut rank) = (u32::from(part.covered), usize::from(part.rank));
            let after = before ^ (1 << from | 1 << to);
            if turn == 0 {
                rank =
                    reader.rotate(rank, (layout::small_place(before, from), layout::small_place(after, to)));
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
