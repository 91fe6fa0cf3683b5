//! The greatest sum of several partitions, which share groups and so share most of their lookups.
//!
//! A move changes each sum by 1, so only a sum that was the greatest can cut a board off. The one entry that changes
//! such a sum is asked for first, and about half of all boards need no other.

use std::{hint::select_unpredictable, sync::Arc};

use super::group::{Asked, Group, Placement, Reader, View};
use crate::{
    Result,
    heuristic::{Estimate, Prefetch},
    state::{GoalClass, Slide, State},
    table::{Spec, Table, layout::AnyShapes},
};

/// The most groups, partitions and groups of one tile, each counted once for every view.
const MAX_TERMS: usize = 24;
const MAX_SUMS: usize = 16;
const MAX_TERMS_OF_TILE: usize = 8;

pub struct Partitions {
    groups: Vec<Group<AnyShapes>>,
    views: Vec<View>,
    /// By view, then group.
    terms: Vec<Term>,
}

/// One group in one view.
struct Term {
    view: usize,
    group: usize,
    /// All ones for each sum that it is part of.
    sums: [u8; MAX_SUMS],
}

impl Partitions {
    /// `tables` has each group of the partitions once.
    pub fn new(class: GoalClass, partitions: &[Vec<Spec>], tables: Vec<Arc<Table>>) -> Partitions {
        let (groups, views) = (Group::all(tables), Vec::from_iter(View::all(class)));
        let term = |view: usize, group: usize| {
            let mut sums = [0; MAX_SUMS];
            for (number, specs) in partitions.iter().enumerate() {
                sums[view * partitions.len() + number] =
                    if specs.contains(groups[group].table.spec()) { u8::MAX } else { 0 };
            }
            Term { view, group, sums }
        };
        let terms =
            (0..views.len() * groups.len()).map(|at| term(at / groups.len(), at % groups.len())).collect();
        Partitions { groups, views, terms }
    }

    /// Borrows the tables for a search.
    pub fn lookup(&self) -> Lookup<'_> {
        let changes = |tile: usize| {
            let change = |(number, term): (usize, &'_ Term)| {
                let (group, view) = (&self.groups[term.group], &self.views[term.view]);
                let is_changed = group.tiles.contains(&view.tiles[tile]);
                is_changed.then(|| Change {
                    term: number,
                    is_mirrored: term.view == 1,
                    reader: group.reader(),
                    sums: term.sums,
                })
            };
            let all = || self.terms.iter().enumerate().filter_map(change);
            assert!(all().count() <= MAX_TERMS_OF_TILE);
            let of_sum = |sum: usize| all().position(|change| change.sums[sum] != 0).unwrap_or(0) as u8;
            Changes { twice: all().chain(all()).collect(), of_sum: std::array::from_fn(of_sum) }
        };
        Lookup {
            partitions: self,
            changes: std::array::from_fn(changes),
            mirrored_cells: self.views[self.views.len() - 1].cells,
        }
    }
}

pub struct Lookup<'a> {
    partitions: &'a Partitions,
    /// By tile.
    changes: [Changes<'a>; 32],
    mirrored_cells: [u8; 32],
}

/// The terms that a tile's move changes.
struct Changes<'a> {
    /// Listed twice over, so that all but any one are a slice.
    twice: Vec<Change<'a>>,
    /// By sum: the place of the one that is part of it.
    of_sum: [u8; MAX_SUMS],
}

impl<'a> Changes<'a> {
    #[inline(always)]
    fn first(&self, sum: u8) -> &Change<'a> {
        &self.twice[usize::from(self.of_sum[usize::from(sum) % MAX_SUMS])]
    }

    #[inline(always)]
    fn others(&self, sum: u8) -> &[Change<'a>] {
        let first = usize::from(self.of_sum[usize::from(sum) % MAX_SUMS]);
        &self.twice[first + 1..first + self.twice.len() / 2]
    }
}

struct Change<'a> {
    term: usize,
    is_mirrored: bool,
    reader: Reader<'a, AnyShapes>,
    sums: [u8; MAX_SUMS],
}

#[derive(Clone, Copy)]
pub struct Memo {
    terms: [Placement; MAX_TERMS],
    sums: [u8; MAX_SUMS],
}

#[derive(Clone, Copy, Default)]
pub struct Pending<'a> {
    tile: u8,
    /// The cells that it slides from and to, in each view.
    cells: [[u8; 2]; 2],
    /// The sum that was the greatest, and whether only its entry has been asked for.
    greatest: u8,
    is_first: bool,
    asked: [Asked<'a>; MAX_TERMS_OF_TILE],
}

#[inline(always)]
fn add(sums: [u8; MAX_SUMS], amount: u8, to: &[u8; MAX_SUMS]) -> [u8; MAX_SUMS] {
    std::array::from_fn(|sum| sums[sum].wrapping_add(amount & to[sum]))
}

impl<S: State> Estimate<S> for Lookup<'_> {
    type Memo = Memo;

    fn start(&self, state: &S, blank: usize) -> Memo {
        let Partitions { groups, views, terms } = self.partitions;
        let mut memo = Memo { terms: Default::default(), sums: [0; MAX_SUMS] };
        for (number, term) in terms.iter().enumerate() {
            memo.terms[number] = views[term.view].locate(&groups[term.group], state, blank);
            memo.sums = add(memo.sums, memo.terms[number].distance, &term.sums);
        }
        memo
    }

    #[inline(always)]
    fn step(&self, memo: &Memo, _before: &S, _after: &S, slide: Slide) -> Memo {
        Prefetch::<S>::whole_step(self, memo, slide)
    }

    #[inline(always)]
    fn value(&self, memo: &Memo) -> u32 {
        memo.sums.into_iter().fold(0, u8::max).into()
    }

    fn intact(&self) -> Result<()> {
        self.partitions.groups.iter().try_for_each(|group| group.table.intact())
    }
}

impl<'a> Change<'a> {
    #[inline(always)]
    fn ask(&self, before: Placement, next: &mut Memo, cells: &[[u8; 2]; 2]) -> Asked<'a> {
        let [from, to] = select_unpredictable(self.is_mirrored, cells[1], cells[0]).map(usize::from);
        let covered = before.covered ^ (1 << from | 1 << to);
        let rank = self.reader.reorder(before.rank.into(), [before.covered, covered], [from, to]);
        next.terms[self.term] = Placement { covered, rank: rank as u16, ..before };
        self.reader.ask(covered, from, rank, before.distance)
    }

    /// Takes the entry into its term, and gives the new sums.
    #[inline(always)]
    fn read(
        &self,
        asked: &Asked,
        terms: &mut [Placement; MAX_TERMS],
        sums: [u8; MAX_SUMS],
    ) -> [u8; MAX_SUMS] {
        let (distance, change) = (&mut terms[self.term].distance, asked.change());
        *distance = distance.wrapping_add(change);
        add(sums, change, &self.sums)
    }
}

#[inline(always)]
fn greatest(sums: &[u8; MAX_SUMS]) -> u8 {
    let keys: [u16; MAX_SUMS] = std::array::from_fn(|sum| u16::from(sums[sum]) << 8 | !(sum as u8) as u16);
    !(keys.into_iter().fold(0, u16::max) as u8)
}

impl<'a, S: State> Prefetch<S> for Lookup<'a> {
    type Pending = Pending<'a>;

    const ASKS_TWICE: bool = true;

    #[inline(always)]
    fn ask(&self, memo: &Memo, Slide { tile, from, to }: Slide, next: &mut Memo, pending: &mut Pending<'a>) {
        let cells = [[from as u8, to as u8], [from, to].map(|cell| self.mirrored_cells[cell % 32])];
        let sum = greatest(&memo.sums);
        let change = self.changes[usize::from(tile) % 32].first(sum);
        pending.asked[0] = change.ask(memo.terms[change.term], next, &cells);
        (pending.tile, pending.cells, pending.greatest, pending.is_first) = (tile, cells, sum, true);
    }

    #[inline(always)]
    fn ask_again(&self, next: &mut Memo, pending: &mut Pending<'a>) {
        let changes = self.changes[usize::from(pending.tile) % 32].others(pending.greatest);
        for (change, asked) in changes.iter().zip(&mut pending.asked) {
            *asked = change.ask(next.terms[change.term], next, &pending.cells);
        }
        pending.is_first = false;
    }

    #[inline(always)]
    fn read(&self, pending: &Pending<'a>, next: &mut Memo) -> u32 {
        let (changes, mut sums) = (&self.changes[usize::from(pending.tile) % 32], next.sums);
        if pending.is_first {
            next.sums = changes.first(pending.greatest).read(&pending.asked[0], &mut next.terms, sums);
            return next.sums[usize::from(pending.greatest) % MAX_SUMS].into();
        }
        for (change, asked) in changes.others(pending.greatest).iter().zip(&pending.asked) {
            sums = change.read(asked, &mut next.terms, sums);
        }
        next.sums = sums;
        sums.into_iter().fold(0, u8::max).into()
    }
}
