//! IDA*, with its faults as settings.

use smallvec::SmallVec;

use crate::{
    estimates::Estimate,
    space::{GOAL, Node},
    ties::Ties,
    world::World,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Deepening {
    pub estimate: Estimate,
    pub excluded: Excluded,
    pub raise: Raise,
}

/// The boards that an iteration does not enter again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Excluded {
    CurrentPath,
    Expanded,
    /// Even those that the bound cut off.
    Reached,
}

/// How the bound grows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Raise {
    ToLeastCutOff,
    By(u32),
    ByPercent(u32),
}

#[derive(Default)]
pub struct Memory {
    iteration: u32,
    /// For each board, the iteration in which it is excluded.
    marks: Vec<u32>,
}

struct Iteration<'a> {
    world: &'a World,
    ties: &'a Ties,
    estimates: &'a [u8],
    excluded: Excluded,
    memory: &'a mut Memory,
    bound: u32,
    least_cut_off: Option<u32>,
}

impl Deepening {
    pub fn length(&self, world: &World, ties: &Ties, start: Node) -> Option<u32> {
        let estimates = world.estimates.table(self.estimate);
        let memory = &mut *world.deepening.borrow_mut();
        memory.marks.resize(world.space.len(), 0);
        let mut bound = u32::from(estimates[start]);
        loop {
            memory.iteration += 1;
            let excluded = self.excluded;
            let mut iteration =
                Iteration { world, ties, estimates, excluded, memory, bound, least_cut_off: None };
            if let Some(length) = iteration.descend(start, 0) {
                return Some(length);
            }
            bound = match self.raise {
                Raise::ToLeastCutOff => iteration.least_cut_off?,
                Raise::By(step) => bound + step,
                Raise::ByPercent(percent) => bound + (bound * percent).div_ceil(100),
            };
        }
    }
}

impl Iteration<'_> {
    fn descend(&mut self, node: Node, g: u32) -> Option<u32> {
        if node == GOAL {
            return Some(g);
        }
        self.memory.marks[node] = self.memory.iteration;
        let mut children = SmallVec::<[(u64, Node); 4]>::new();
        for ((step, next), arrival) in self.world.space.successors(node, self.ties.order).zip(0..) {
            children.push((self.ties.key(&self.world.keys, next, self.estimates[next], step, arrival), next));
        }
        children.sort_by_key(|&(key, _)| key);
        for (_, next) in children {
            if self.memory.marks[next] == self.memory.iteration {
                continue;
            }
            let f = g + 1 + u32::from(self.estimates[next]);
            if f > self.bound {
                self.least_cut_off = Some(self.least_cut_off.map_or(f, |least| least.min(f)));
                if self.excluded == Excluded::Reached {
                    self.memory.marks[next] = self.memory.iteration;
                }
            } else if let Some(length) = self.descend(next, g + 1) {
                return Some(length);
            }
        }
        if self.excluded == Excluded::CurrentPath {
            self.memory.marks[node] = 0;
        }
        None
    }
}
