//! The perfect heuristic: the distance itself.

use super::Estimate;
use crate::{
    Result,
    puzzle::Packed,
    table::{Entries, Exact},
};

pub struct Perfect<'a> {
    exact: &'a Exact,
    entries: Entries<'a>,
}

impl<'a> Perfect<'a> {
    #[inline]
    pub fn new(exact: &'a Exact) -> Perfect<'a> {
        Perfect { exact, entries: exact.table.entries() }
    }
}

impl Estimate<Packed> for Perfect<'_> {
    type Memo = u8;

    #[inline(always)]
    fn start(&self, state: &Packed, blank: usize) -> u8 {
        self.entries.byte(self.exact.ranking.index(*state, blank))
    }

    fn value(&self, memo: &u8) -> u32 {
        (*memo).into()
    }

    fn intact(&self) -> Result<()> {
        self.exact.table.intact()
    }
}
