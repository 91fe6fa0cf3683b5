//! The boards that IDA* expanded lately, so that it skips most second ways to them.

use crate::state::Packed;

/// More slots than this cost more in cache misses than they save.
const MAX_SLOTS: u64 = 1 << 14;

/// Each slot has a board, and how many moves the bound still allowed from it.
pub struct Repeats(Vec<(Packed, u32)>);

impl Repeats {
    /// Sized for a search that has come this far.
    pub fn after(expanded: u64) -> Repeats {
        let slots = (8 * expanded).clamp(64, MAX_SLOTS).next_power_of_two();
        Repeats(vec![(Packed(0), 0); slots as usize])
    }

    /// Records a visit, unless an earlier one had as many moves left.
    #[inline(always)]
    pub fn is_repeat(&mut self, state: Packed, moves_left: u32) -> bool {
        let hash = (state.0.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48) as usize;
        let last = self.0.len() - 1;
        let slot = &mut self.0[hash & last];
        let repeat = slot.0 == state && slot.1 >= moves_left;
        if !repeat {
            *slot = (state, moves_left);
        }
        repeat
    }
}
