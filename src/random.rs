//! Seeded randomness that is the same on every platform and in every release.
//!
//! Only ChaCha's raw words come from a library, since `rand`'s ranges and shuffles
//! change between versions.

use chacha20::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};
use rustc_hash::FxHashMap;

pub struct Random(ChaCha8Rng);

impl Random {
    /// Different streams of one seed are independent.
    pub fn new(seed: u64, stream: u64) -> Random {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        key[8..16].copy_from_slice(&stream.to_le_bytes());
        Random(ChaCha8Rng::from_seed(key))
    }

    /// Uniform in `0..bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        loop {
            let word = self.0.next_u64();
            if word < u64::MAX - u64::MAX % bound {
                return (word % bound) as usize;
            }
        }
    }

    /// Uniform from 0 up to 1.
    #[allow(dead_code, reason = "the guides' trainer shares this file")]
    pub fn fraction(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// `0..len` in random order: a Fisher-Yates shuffle that pays only for what is taken.
    pub fn shuffled(mut self, len: usize) -> impl Iterator<Item = usize> + Send {
        let mut swapped = FxHashMap::default();
        (0..len).map(move |place| {
            let other = place + self.below(len - place);
            let here = swapped.remove(&place).unwrap_or(place);
            if other == place { here } else { swapped.insert(other, here).unwrap_or(other) }
        })
    }
}
