//! A*'s open list: for each f a bucket, which is a chain of nodes with the newest first.

use std::hint::select_unpredictable;

use super::rarely;
use crate::state::Arrival;

/// The end of a chain.
pub const NONE: u32 = u32::MAX;

/// Too many for glibc's cache of small blocks, which can hand a thread a block
/// in the same cache line as data that other threads read.
const FIRST_BUCKETS: usize = 272;

#[derive(Clone, Copy)]
pub struct Node<T> {
    pub spot: T,
    pub parent: u32,
    /// The next node in this one's bucket.
    pub below: u32,
    pub cost: u16,
    pub arrival: Arrival,
}

/// Every bucket but the one in use, which the search holds. New nodes are filed here only when
/// f changes, so that an expansion never waits to learn where its children go.
#[derive(Default)]
pub struct Buckets {
    /// By f: the first node.
    tops: Vec<u32>,
    /// How many nodes have been filed.
    filed: usize,
}

impl Buckets {
    /// Takes back bucket `f`, and files the nodes of other buckets that were made while it was in use.
    #[inline(never)]
    pub fn put_back<T>(
        &mut self,
        f: usize,
        top: u32,
        nodes: &mut [Node<T>],
        f_of: impl Fn(&T, u16) -> usize,
    ) {
        for (place, node) in (self.filed..).zip(&mut nodes[self.filed..]) {
            let bucket = f_of(&node.spot, node.cost);
            let below = std::mem::replace(self.top(bucket), place as u32);
            node.below = select_unpredictable(bucket == f, node.below, below);
        }
        self.filed = nodes.len();
        *self.top(f) = top;
    }

    /// The lowest f from this one up that has nodes, and its first node.
    pub fn lowest(&self, f: usize) -> (usize, u32) {
        let mut buckets = (f..).zip(self.tops[f..].iter().copied());
        buckets.find(|&(_, top)| top != NONE).expect("the goal can be reached")
    }

    #[inline(always)]
    fn top(&mut self, f: usize) -> &mut u32 {
        if f >= self.tops.len() {
            rarely();
            self.tops.resize((2 * f + 1).max(FIRST_BUCKETS), NONE);
        }
        &mut self.tops[f]
    }
}
