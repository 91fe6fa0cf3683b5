//! A*, with its faults as settings.

use std::{cmp::Ordering, collections::BinaryHeap};

use crate::{
    estimates::Estimate,
    space::{GOAL, Node},
    ties::Ties,
    world::World,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BestFirst {
    pub estimate: Estimate,
    /// The priority is `g_weight * g + h_weight * h`.
    pub g_weight: u32,
    pub h_weight: u32,
    pub shortcut: Shortcut,
}

/// What becomes of a shorter way to a board that was seen before.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shortcut {
    Requeued,
    RequeuedUnlessClosed,
    /// An open board takes the new parent and cost, but keeps its place in the queue.
    KeepsPriority,
    Dropped,
}

#[derive(Clone, Copy, Default)]
struct Visit {
    /// The search that wrote this, which saves clearing the table between searches.
    search: u32,
    parent: u32,
    g: u32,
    closed: bool,
}

/// Compared by key alone, so that equal keys are left to the heap.
struct Queued {
    key: u64,
    node: u32,
    g: u32,
}

impl Ord for Queued {
    fn cmp(&self, other: &Queued) -> Ordering {
        other.key.cmp(&self.key)
    }
}

impl PartialOrd for Queued {
    fn partial_cmp(&self, other: &Queued) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Queued {
    fn eq(&self, other: &Queued) -> bool {
        self.key == other.key
    }
}

impl Eq for Queued {}

#[derive(Default)]
pub struct Memory {
    search: u32,
    visits: Vec<Visit>,
    queue: BinaryHeap<Queued>,
}

impl BestFirst {
    pub fn length(&self, world: &World, ties: &Ties, start: Node) -> Option<u32> {
        let estimates = world.estimates.table(self.estimate);
        let Memory { search, visits, queue } = &mut *world.best_first.borrow_mut();
        *search += 1;
        visits.resize(world.space.len(), Visit::default());
        visits[start] = Visit { search: *search, ..Visit::default() };
        queue.clear();
        queue.push(Queued { key: 0, node: start as u32, g: 0 });

        let mut arrival = 0;
        while let Some(queued) = queue.pop() {
            let node = queued.node as Node;
            if node == GOAL {
                // Parents may have changed since the goal was queued, so its g can be out of date.
                let parent = |&node: &Node| (node != start).then(|| visits[node].parent as Node);
                return Some(std::iter::successors(Some(GOAL), parent).count() as u32 - 1);
            }
            if queued.g != visits[node].g && self.shortcut != Shortcut::KeepsPriority {
                continue;
            }
            visits[node].closed = true;
            let g = visits[node].g + 1;
            for (step, next) in world.space.successors(node, ties.order) {
                let visit = &mut visits[next];
                let is_new = visit.search != *search;
                if !(is_new || g < visit.g && self.shortcut.is_taken(visit.closed)) {
                    continue;
                }
                *visit = Visit { search: *search, parent: queued.node, g, closed: false };
                if is_new || self.shortcut != Shortcut::KeepsPriority {
                    arrival += 1;
                    let h = estimates[next];
                    let priority = self.g_weight * g + self.h_weight * u32::from(h);
                    let key = u64::from(priority) << 40 | ties.key(&world.keys, next, h, step, arrival);
                    queue.push(Queued { key, node: next as u32, g });
                }
            }
        }
        None
    }
}

impl Shortcut {
    fn is_taken(self, closed: bool) -> bool {
        match self {
            Shortcut::Requeued => true,
            Shortcut::RequeuedUnlessClosed | Shortcut::KeepsPriority => !closed,
            Shortcut::Dropped => false,
        }
    }
}
