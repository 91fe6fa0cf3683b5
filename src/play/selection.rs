//! Choosing boards from an exact table.

use std::ops::RangeInclusive;

use crate::{random::Random, solver::Levels};

/// The indices whose distance lies in a range, without a list of them.
pub struct Selection<'a> {
    levels: Levels<'a>,
    distances: RangeInclusive<u32>,
    /// How many are selected up to the end of each block.
    totals: Vec<usize>,
}

/// A block's count fits in a byte.
const BLOCK: usize = 255;

fn totals<T: Copy + Ord>(levels: &[T], [low, high]: [T; 2]) -> Vec<usize> {
    let count = |block: &[T]| block.iter().map(|&level| u8::from(low <= level && level <= high)).sum::<u8>();
    let add = |total: &mut usize, block| {
        *total += usize::from(count(block));
        Some(*total)
    };
    levels.chunks(BLOCK).scan(0, add).collect()
}

impl<'a> Selection<'a> {
    pub fn new(levels: Levels<'a>, distances: &RangeInclusive<u32>) -> Selection<'a> {
        let ends = [*distances.start(), *distances.end()];
        let totals = match levels {
            Levels::Bytes(levels) => totals(levels, ends.map(|end| end.try_into().unwrap_or(u8::MAX))),
            Levels::Words(levels) => totals(levels, ends),
        };
        Selection { levels, distances: distances.clone(), totals }
    }

    pub fn len(&self) -> usize {
        self.totals.last().copied().unwrap_or(0)
    }

    /// The selected indices, in uniformly random order.
    pub fn shuffled(self, random: Random) -> impl Iterator<Item = usize> {
        random.shuffled(self.len()).filter_map(move |nth| {
            let block = self.totals.partition_point(|&total| total <= nth);
            let before = block.checked_sub(1).map_or(0, |earlier| self.totals[earlier]);
            (block * BLOCK..)
                .filter(|&index| self.distances.contains(&self.levels.at(index)))
                .nth(nth - before)
        })
    }
}

/// The indices at one distance, in random order. Each distance has its own random stream.
pub fn at_distance(levels: Levels, distance: u32, seed: u64) -> impl Iterator<Item = usize> {
    Selection::new(levels, &(distance..=distance)).shuffled(Random::new(seed, u64::from(distance) + 1))
}
