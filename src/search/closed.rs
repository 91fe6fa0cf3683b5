//! A*'s closed set: a bit for each board where boards are few, else a hash map.

use std::cell::Cell;

use bitvec::vec::BitVec;
use rustc_hash::FxHashMap;

use crate::puzzle::{Ranking, State};

pub enum Closed<'a, S> {
    Ranked { ranking: &'a Ranking, marks: Marks, reopens: bool },
    Hashed(FxHashMap<S, u16>),
}

#[derive(Default)]
pub struct Marks {
    bits: BitVec,
    /// By index: the g at which a board was closed. Read only where its bit is set.
    costs: Vec<u16>,
    /// The bits that are set, so that a short search has little to clear.
    set: Vec<u32>,
}

thread_local! {
    /// Cleared marks, kept between searches: making them costs more than a short search.
    static SPARE: Cell<Marks> = Cell::default();
}

impl<'a, S: State> Closed<'a, S> {
    /// Past this many boards, the bits and costs would dwarf most searches.
    const MAX_RANKED: usize = 2_000_000;

    #[inline]
    pub fn new(ranking: Option<&'a Ranking>, reopens: bool) -> Self {
        let Some(ranking) = ranking.filter(|ranking| ranking.boards() <= Self::MAX_RANKED) else {
            return Closed::Hashed(FxHashMap::default());
        };
        let mut marks = SPARE.take();
        if marks.bits.len() < ranking.boards() {
            marks.bits = BitVec::repeat(false, ranking.boards());
            marks.costs = vec![0; ranking.boards()];
        }
        Closed::Ranked { ranking, marks, reopens }
    }

    /// Closes a board, unless it is already closed with a cost that is no higher.
    #[inline(always)]
    pub fn close(&mut self, state: &S, blank: usize, cost: u16) -> bool {
        match self {
            Closed::Ranked { ranking, marks, reopens } => {
                let index = ranking.index(state.packed().expect("ranked boards are packed"), blank);
                if !marks.bits.replace(index, true) {
                    marks.set.push(index as u32);
                } else if !*reopens || marks.costs[index] <= cost {
                    return false;
                }
                if *reopens {
                    marks.costs[index] = cost;
                }
                true
            }
            Closed::Hashed(costs) => {
                let known = costs.entry(*state).or_insert(u16::MAX);
                let shorter = cost < *known;
                *known = cost.min(*known);
                shorter
            }
        }
    }

    /// Makes room for more boards, or says that memory has run out.
    pub fn try_reserve(&mut self, more: usize) -> bool {
        match self {
            Closed::Ranked { .. } => true,
            Closed::Hashed(costs) => costs.try_reserve(more).is_ok(),
        }
    }
}

impl<S> Drop for Closed<'_, S> {
    #[inline]
    fn drop(&mut self) {
        if let Closed::Ranked { marks, .. } = self {
            let words = marks.bits.as_raw_mut_slice();
            marks.set.drain(..).for_each(|index| words[(index / usize::BITS) as usize] = 0);
            SPARE.set(std::mem::take(marks));
        }
    }
}
