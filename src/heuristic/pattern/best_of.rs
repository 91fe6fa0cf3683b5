//! The greatest sum of several partitions, which share groups and so share most of their lookups.

use std::sync::Arc;

use super::group::{Group, Placement, Reader, View};
use crate::{
    Result,
    heuristic::Estimate,
    state::{Class, Slide, State},
    table::{
        Spec, Table,
        layout::{self, AnyShapes},
    },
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
    pub fn new(class: Class, partitions: &[Vec<Spec>], tables: Vec<Arc<Table>>) -> Partitions {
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
            let changes: Vec<_> = self.terms.iter().enumerate().filter_map(change).collect();
            assert!(changes.len() <= MAX_TERMS_OF_TILE);
            changes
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
    /// By tile: the terms that its move changes, those of the plain view first.
    changes: [Vec<Change<'a>>; 32],
    mirrored_cells: [u8; 32],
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
    /// The tile whose move has been begun and not finished, or 0, and the entries that it led to.
    moved: u8,
    unread: [u32; MAX_TERMS_OF_TILE],
}

impl Memo {
    #[inline(always)]
    fn add(&mut self, amount: u8, to: &[u8; MAX_SUMS]) {
        self.sums = std::array::from_fn(|sum| self.sums[sum].wrapping_add(amount & to[sum]));
    }
}

impl<S: State> Estimate<S> for Lookup<'_> {
    type Memo = Memo;

    const WAITS_ON_MEMORY: bool = true;

    fn start(&self, state: &S, blank: usize) -> Memo {
        let Partitions { groups, views, terms } = self.partitions;
        let mut memo =
            Memo { terms: Default::default(), sums: [0; MAX_SUMS], moved: 0, unread: Default::default() };
        for (number, term) in terms.iter().enumerate() {
            memo.terms[number] = views[term.view].locate(&groups[term.group], state, blank);
            memo.add(memo.terms[number].distance, &term.sums);
        }
        memo
    }

    #[inline(always)]
    fn step(&self, memo: &Memo, _before: &S, _after: &S, slide: Slide) -> Memo {
        let mut next = *memo;
        Estimate::<S>::begin_step(self, &mut next, slide);
        Estimate::<S>::finish_step(self, &mut next);
        Memo { moved: 0, ..next }
    }

    #[inline(always)]
    fn begin_step(&self, memo: &mut Memo, Slide { tile, from, to }: Slide) {
        memo.moved = tile;
        let views = [[from, to], [from, to].map(|cell| usize::from(self.mirrored_cells[cell % 32]))];
        for (Change { term, is_mirrored, reader, .. }, unread) in
            self.changes[usize::from(tile) % 32].iter().zip(&mut memo.unread)
        {
            let ([from, to], placement) = (views[usize::from(*is_mirrored)], &mut memo.terms[*term]);
            let (before, after) = (placement.covered, placement.covered ^ (1 << from | 1 << to));
            let rank =
                reader.rotate(placement.rank.into(), (layout::place(before, from), layout::place(after, to)));
            (placement.covered, placement.rank) = (after, rank as u16);
            let entry = reader.entry(after, from, rank);
            reader.entries.prefetch(entry / 8);
            *unread = entry as u32;
        }
    }

    #[inline(always)]
    fn finish_step(&self, memo: &mut Memo) {
        for (Change { term, reader, sums, .. }, entry) in
            self.changes[usize::from(memo.moved) % 32].iter().zip(memo.unread)
        {
            let distance = &mut memo.terms[*term].distance;
            // The distance went up if that gives the stored bit, and otherwise down.
            let is_down = (distance.wrapping_add(1) >> 1 ^ reader.bit(entry as usize)) & 1;
            let change = 1u8.wrapping_sub(2 * is_down);
            *distance = distance.wrapping_add(change);
            memo.add(change, sums);
        }
    }

    #[inline(always)]
    fn value(&self, memo: &Memo) -> u32 {
        memo.sums.into_iter().fold(0, u8::max).into()
    }

    fn intact(&self) -> Result<()> {
        self.partitions.groups.iter().try_for_each(|group| group.table.intact())
    }
}
