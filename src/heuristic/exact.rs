//! The perfect heuristic: the distance itself.
//!
//! A search carries each board's *position*: its index before halving, which is
//! `blank's cell x (cells - 1)! + rank`. A move changes that by one small lookup.

use super::Estimate;
use crate::{
    Error, Result,
    puzzle::{Packed, Slide, order::Rotation},
    table::{Entries, Exact, format::Fault},
};

pub struct Distances {
    exact: Exact,
    /// By the cells that a tile slides from and to, four bits each.
    slides: Box<[Rotation; 256]>,
    goal: u32,
}

impl Distances {
    pub fn new(exact: Exact) -> Distances {
        let class = exact.table.spec().class;
        let mut slides = Box::new([Rotation::NONE; 256]);
        for (from, to) in (0..class.cells()).flat_map(|from| class.beside(from).map(move |to| (from, to))) {
            // The order leaves out the blank, so the later of the two cells is one place earlier.
            let rotation =
                Rotation::new(class.cells() - 1, from - usize::from(to < from), to - usize::from(from < to));
            slides[from * 16 + to] = rotation.plus((from as i32 - to as i32) * exact.ranking.orders() as i32);
        }
        // The goal's tiles are in order, which is rank 0.
        Distances { goal: (class.blank * exact.ranking.orders()) as u32, exact, slides }
    }

    #[cold]
    pub fn condemn(&self) -> Error {
        self.exact.table.condemn(Fault::Entries("its entries do not lead to the goal".into()))
    }

    #[inline]
    pub fn places(&self) -> Places<'_> {
        Places {
            exact: &self.exact,
            entries: self.exact.table.entries(),
            slides: &self.slides,
            goal: self.goal,
        }
    }
}

pub struct Places<'a> {
    exact: &'a Exact,
    entries: Entries<'a>,
    slides: &'a [Rotation; 256],
    pub goal: u32,
}

impl Places<'_> {
    #[inline(always)]
    pub fn slide(&self, position: u32, from: usize, to: usize) -> u32 {
        self.slides[(from * 16 + to) % 256].apply(position as usize) as u32
    }
}

impl Estimate<Packed> for Places<'_> {
    type Memo = u32;

    #[inline(always)]
    fn start(&self, state: &Packed, blank: usize) -> u32 {
        self.exact.ranking.position(*state, blank).0 as u32
    }

    #[inline(always)]
    fn step(&self, position: &u32, _before: &Packed, _after: &Packed, slide: Slide) -> u32 {
        self.slide(*position, slide.from, slide.to)
    }

    #[inline(always)]
    fn value(&self, position: &u32) -> u32 {
        self.entries.byte(*position as usize / 2).into()
    }

    fn intact(&self) -> Result<()> {
        self.exact.table.intact()
    }
}
