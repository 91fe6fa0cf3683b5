//! Heuristics that add up a cost for each tile in its cell: Manhattan, misplaced, row-column and zero.

use super::Estimate;
use crate::{
    Size,
    state::{GoalClass, Slide, State},
};

pub struct TileCosts {
    cells: usize,
    /// By cell, then tile, since a search knows the cell sooner. The blank costs nothing.
    /// A byte indexes each way, so lookups need no checks.
    costs: Box<[[u8; Size::MAX_CELLS]; Size::MAX_CELLS]>,
}

impl TileCosts {
    pub fn manhattan(class: GoalClass) -> TileCosts {
        let size = class.size();
        TileCosts::new(class, |home, cell| size.steps_between(home, cell) as u8)
    }

    pub fn misplaced(class: GoalClass) -> TileCosts {
        TileCosts::new(class, |home, cell| u8::from(home != cell))
    }

    pub fn row_column(class: GoalClass) -> TileCosts {
        let cols = class.cols;
        TileCosts::new(class, |home, cell| {
            u8::from(home / cols != cell / cols) + u8::from(home % cols != cell % cols)
        })
    }

    pub fn zero(class: GoalClass) -> TileCosts {
        TileCosts::new(class, |_, _| 0)
    }

    fn new(class: GoalClass, cost: impl Fn(usize, usize) -> u8) -> TileCosts {
        let cells = class.cells();
        let mut costs = vec![[0; Size::MAX_CELLS]; Size::MAX_CELLS];
        for (tile, cell) in (1..cells).flat_map(|tile| (0..cells).map(move |cell| (tile, cell))) {
            costs[cell][tile] = cost(class.home(tile as u8), cell);
        }
        TileCosts { cells, costs: costs.try_into().expect("it has that length") }
    }

    #[inline(always)]
    fn cost(&self, tile: u8, cell: usize) -> u32 {
        self.costs[cell % Size::MAX_CELLS][usize::from(tile)].into()
    }
}

impl<S: State> Estimate<S> for TileCosts {
    type Memo = u32;

    fn start(&self, state: &S, _blank: usize) -> u32 {
        (0..self.cells).map(|cell| self.cost(state.tile(cell), cell)).sum()
    }

    #[inline(always)]
    fn step(&self, memo: &u32, _before: &S, _after: &S, Slide { tile, from, to }: Slide) -> u32 {
        memo + self.cost(tile, to) - self.cost(tile, from)
    }

    #[inline]
    fn value(&self, memo: &u32) -> u32 {
        *memo
    }
}
