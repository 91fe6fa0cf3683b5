//! An exact table together with the numbering of its boards.

use std::sync::Arc;

use super::Table;
use crate::{
    Result,
    state::{Packed, Ranking},
};

#[derive(Clone)]
pub struct Exact {
    pub table: Arc<Table>,
    pub ranking: Ranking,
}

impl Exact {
    pub fn new(table: Arc<Table>) -> Exact {
        let ranking = Ranking::new(table.spec().class).expect("exact tables have at most 12 cells");
        Exact { table, ranking }
    }

    /// `None` if the board is unsolvable.
    #[inline]
    pub fn distance(&self, state: Packed, blank: usize) -> Result<Option<u32>> {
        let (index, solvable) = self.ranking.locate(state, blank);
        let distance = solvable.then(|| self.table.entries().byte(index).into());
        self.table.intact().map(|()| distance)
    }
}
