//! A*'s closed set: a bit for each board where boards are few, else a hash map.

use std::{cell::Cell, hash::Hash};

use bitvec::BitArr;
use rustc_hash::FxHashMap;

use super::Space;
use crate::state::Ranking;

/// Past this many boards, the bits and costs would dwarf most searches.
const MAX_RANKED: usize = 1 << 21;
const LISTED: usize = 256;

pub struct Closed<'a, K> {
    ranked: Option<(&'a Ranking, Box<Marks>)>,
    reopens: bool,
    /// How many times a bit has been set.
    count: usize,
    hashed: FxHashMap<K, u16>,
}

struct Marks {
    bits: BitArr!(for MAX_RANKED),
    /// By index: the g at which a board was closed. Read only where its bit is set.
    costs: Vec<u16>,
    /// The last bits that were set, so that a short search has little to clear.
    set: [u32; LISTED],
}

thread_local! {
    /// Cleared marks, kept between searches: making them costs more than a short search.
    static SPARE: Cell<Option<Box<Marks>>> = const { Cell::new(None) };
}

impl Marks {
    #[cold]
    fn new() -> Box<Marks> {
        Box::new(Marks { bits: Default::default(), costs: Vec::new(), set: [0; LISTED] })
    }
}

impl<'a, K: Eq + Hash> Closed<'a, K> {
    #[inline(always)]
    pub fn new(ranking: Option<&'a Ranking>, reopens: bool) -> Self {
        let ranked = ranking.filter(|ranking| ranking.boards() <= MAX_RANKED).map(|ranking| {
            let mut marks = SPARE.take().unwrap_or_else(Marks::new);
            if reopens && marks.costs.len() < ranking.boards() {
                marks.costs = vec![0; ranking.boards()];
            }
            (ranking, marks)
        });
        Closed { ranked, reopens, count: 0, hashed: FxHashMap::default() }
    }

    /// `None` if a board is closed with a cost that is no higher. Else what to give [`Closed::close`].
    #[inline(always)]
    pub(super) fn admit<P: Space<Key = K>>(
        &mut self,
        space: &P,
        spot: &P::Spot,
        blank: usize,
        cost: u16,
    ) -> Option<usize> {
        let Some((ranking, marks)) = &self.ranked else {
            return close_hashed(&mut self.hashed, space.key(spot), cost).then_some(0);
        };
        let index = space.index(spot, blank, ranking) % MAX_RANKED;
        (!marks.bits[index] || self.reopens && cost < marks.costs[index]).then_some(index)
    }

    /// Closes the board just admitted. Loads may have to wait for this store, so it comes after them.
    #[inline(always)]
    pub fn close(&mut self, index: usize, cost: u16) {
        let Some((_, marks)) = &mut self.ranked else { return };
        marks.bits.set(index % MAX_RANKED, true);
        marks.set[self.count % LISTED] = index as u32;
        self.count += 1;
        if self.reopens {
            marks.costs[index] = cost;
        }
    }

    /// Makes room for more boards, or says that memory has run out.
    pub fn try_reserve(&mut self, more: usize) -> bool {
        self.ranked.is_some() || self.hashed.try_reserve(more).is_ok()
    }
}

#[inline(never)]
fn close_hashed<K: Eq + Hash>(costs: &mut FxHashMap<K, u16>, key: K, cost: u16) -> bool {
    let known = costs.entry(key).or_insert(u16::MAX);
    let shorter = cost < *known;
    *known = cost.min(*known);
    shorter
}

impl<K> Drop for Closed<'_, K> {
    #[inline(always)]
    fn drop(&mut self) {
        let Some((ranking, mut marks)) = self.ranked.take() else { return };
        let words = marks.bits.as_raw_mut_slice();
        match marks.set.get(..self.count) {
            Some(set) => set.iter().for_each(|index| words[(index / usize::BITS) as usize] = 0),
            None => words[..ranking.boards().div_ceil(usize::BITS as usize)].fill(0),
        }
        SPARE.set(Some(marks));
    }
}
