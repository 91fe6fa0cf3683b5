//! How the beam avoids boards that it has met before.

use super::floor::Slide;

/// Hashes of recent boards. A new one overwrites an old one, so a few repeats get through.
pub struct Seen(Vec<u32>);

impl Seen {
    /// For each unit of the beam's width.
    const SLOTS: usize = 6;
    pub const BYTES: usize = Seen::SLOTS * size_of::<u32>();

    pub fn new(width: usize) -> Seen {
        Seen(vec![0; Seen::SLOTS * width.max(256)])
    }

    /// Whether the board is new.
    #[inline(always)]
    pub fn insert(&mut self, hash: u64) -> bool {
        let slot = ((hash >> 32) * self.0.len() as u64) >> 32;
        std::mem::replace(&mut self.0[slot as usize], hash as u32) != hash as u32
    }
}

/// A random number for each cell, then for each tile, by SplitMix64.
static KEYS: [u64; 512] = {
    let (mut keys, mut index) = ([0; 512], 0);
    while index < keys.len() {
        let mut key = (index as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        key = (key ^ key >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        key = (key ^ key >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        keys[index] = key ^ key >> 31;
        index += 1;
    }
    keys
};

/// A board's hash is the sum, over its tiles, of the tile's key times its cell's key, less the start's.
#[inline(always)]
pub fn hash_after(hash: u64, Slide { tile, from, to, .. }: Slide) -> u64 {
    hash.wrapping_add((KEYS[256 + tile] | 1).wrapping_mul(KEYS[to].wrapping_sub(KEYS[from])))
}
