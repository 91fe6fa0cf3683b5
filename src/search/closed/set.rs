//! A set of boards: a bit for each where boards are few, else a hash map.

use std::{cell::Cell, collections::hash_map::Entry, hash::Hash};

use bitvec::BitArr;
use rustc_hash::FxHashMap;

use crate::{
    search::{Node, Space},
    state::Ranking,
};

/// Past this many boards, the bits and costs would dwarf most searches.
const MAX_RANKED: usize = 1 << 21;
const LISTED: usize = 256;

pub(crate) struct BoardSet<'a, K> {
    ranked: Option<(&'a Ranking, Box<Marks>)>,
    /// Whether a board counts as new again when it is reached by a shorter way.
    reopens: bool,
    /// How many times a bit has been set.
    count: usize,
    hashed: FxHashMap<K, u32>,
}

struct Marks {
    bits: BitArr!(for MAX_RANKED),
    /// By index: the cost at which a board was inserted. Read only where its bit is set.
    costs: Vec<u32>,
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

impl<'a, K: Eq + Hash> BoardSet<'a, K> {
    #[inline(always)]
    pub fn new(ranking: Option<&'a Ranking>, reopens: bool) -> Self {
        let ranked = ranking.filter(|ranking| ranking.boards() <= MAX_RANKED).map(|ranking| {
            let mut marks = SPARE.take().unwrap_or_else(Marks::new);
            if reopens && marks.costs.len() < ranking.boards() {
                marks.costs = vec![0; ranking.boards()];
            }
            (ranking, marks)
        });
        BoardSet { ranked, reopens, count: 0, hashed: FxHashMap::default() }
    }

    /// Adds a node's board, and says whether it is new.
    #[inline(always)]
    pub(super) fn insert<P: Space<Key = K>>(&mut self, space: &P, node: &Node<P::State>) -> bool {
        let Some((ranking, marks)) = &mut self.ranked else {
            return insert_hashed(&mut self.hashed, space.key(&node.state), node.cost, self.reopens);
        };
        let index = space.index(&node.state, node.arrival.blank(), ranking) % MAX_RANKED;
        let mut is_new = !marks.bits.replace(index, true);
        marks.set[self.count % LISTED] = index as u32;
        self.count += 1;
        if self.reopens && (is_new || node.cost < marks.costs[index]) {
            (is_new, marks.costs[index]) = (true, node.cost);
        }
        is_new
    }

    pub(super) fn reserve(&mut self, more: usize) -> bool {
        self.ranked.is_some() || self.hashed.try_reserve(more).is_ok()
    }
}

#[inline(never)]
fn insert_hashed<K: Eq + Hash>(costs: &mut FxHashMap<K, u32>, key: K, cost: u32, reopens: bool) -> bool {
    match costs.entry(key) {
        Entry::Occupied(known) if !reopens || *known.get() <= cost => false,
        entry => {
            entry.insert_entry(cost);
            true
        }
    }
}

impl<K> Drop for BoardSet<'_, K> {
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
