//! Runs modelled solvers on the boards of one goal, and looks for their failures.

use std::cell::RefCell;

use rustc_hash::FxHashSet;
use taquin::{Board, Move, Result};

use crate::{
    best_first::{self, BestFirst, Shortcut},
    deepening,
    estimates::Estimates,
    faults::{Model, Variant},
    space::{GOAL, Node, Space, noise},
    ties::BoardKeys,
};

/// A search of every board takes up to a minute for each variant, so [`Scan::Quick`] tries only these.
pub const SUSPECTS: usize = 3000;
pub const SHALLOW_DISTANCE: u32 = 18;
pub const DEEP_BOARDS: usize = 1000;

#[derive(Clone, Copy, PartialEq)]
pub enum Scan {
    Quick,
    AllBoards,
}

pub struct World {
    pub space: Space,
    pub estimates: Estimates,
    pub keys: BoardKeys,
    pub best_first: RefCell<best_first::Memory>,
    pub deepening: RefCell<deepening::Memory>,
    /// Every board, shuffled, but with the shallow ones first.
    shuffled: Vec<Node>,
    shallow_boards: usize,
}

impl World {
    pub fn new(goal: Board) -> Result<World> {
        let space = Space::new(goal)?;
        let shallow_boards = space.distances.partition_point(|&distance| distance <= SHALLOW_DISTANCE);
        let mut shuffled: Vec<Node> = (0..space.len()).collect();
        shuffled.sort_by_cached_key(|&node| (node >= shallow_boards, noise(("scan", node))));
        Ok(World {
            estimates: Estimates::new(&space),
            keys: BoardKeys::new(&space),
            best_first: RefCell::default(),
            deepening: RefCell::default(),
            space,
            shuffled,
            shallow_boards,
        })
    }

    /// The length of the variant's solution, or `None` if it says that there is none.
    pub fn length(&self, variant: &Variant, node: Node) -> Option<u32> {
        let (tiles, distance) = (&self.space.tiles, self.space.distances[node]);
        match variant.model {
            Model::BestFirst(model) => model.length(self, &variant.ties, node),
            Model::Deepening(model) => model.length(self, &variant.ties, node),
            Model::DepthCap(cap) => (distance <= cap).then_some(distance),
            Model::Parity(rule) => rule.accepts(&tiles[node], &tiles[GOAL]).then_some(distance),
        }
    }

    pub fn fails(&self, variant: &Variant, node: Node) -> bool {
        self.length(variant, node) != Some(self.space.distances[node])
    }

    /// The boards that the variant gets wrong, found lazily and with the likeliest places first.
    pub fn failures(&self, variant: &Variant, scan: Scan) -> impl Iterator<Item = Node> {
        let (suspects, others) = match scan {
            Scan::Quick => (SUSPECTS, self.shallow_boards + DEEP_BOARDS),
            Scan::AllBoards => (usize::MAX, usize::MAX),
        };
        let (is_suspect, suspects) = match variant.model {
            Model::BestFirst(
                model @ BestFirst { shortcut: Shortcut::Requeued | Shortcut::RequeuedUnlessClosed, .. },
            ) => (self.suspects(&model), suspects),
            _ => (vec![true; self.space.len()], 0),
        };
        let shuffled = || self.shuffled.iter().copied();
        let mut boards: Vec<Node> = shuffled().filter(|&node| is_suspect[node]).take(suspects).collect();
        let tried: FxHashSet<Node> = boards.iter().copied().collect();
        boards.extend(shuffled().take(others).filter(|node| is_suspect[*node] && !tried.contains(node)));
        boards.into_iter().filter(move |&node| self.fails(variant, node))
    }

    /// A fixed sample of the boards past [`SHALLOW_DISTANCE`].
    pub fn deep_boards(&self) -> impl Iterator<Item = Node> {
        self.shuffled[self.shallow_boards..][..DEEP_BOARDS].iter().copied()
    }

    /// Marks the boards on which an A* that requeues can go wrong, whatever its ties.
    ///
    /// A detour costs at least two moves. So a board is only reached by one, for good, if a board
    /// before it on each optimal path waits in the queue with a priority higher by two moves' worth.
    /// With reopening, only the goal and the board before it are reached for good.
    fn suspects(&self, model: &BestFirst) -> Vec<bool> {
        let (estimates, distances) = (self.estimates.table(model.estimate), &self.space.distances);
        // A board's priority on an optimal path, less the goal's.
        let excess = |node: Node| {
            i64::from(model.h_weight * u32::from(estimates[node]))
                - i64::from(model.g_weight * distances[node])
        };
        let detour = i64::from(2 * model.g_weight);
        let last_step = self.space.successors(GOAL, Move::ALL).map(|(_, node)| excess(node)).min();
        // For each board with a safe path: the least excess that matters on it, on the best such path.
        let mut floors: Vec<Option<i64>> = vec![last_step.max(Some(0))];
        for node in GOAL + 1..self.space.len() {
            // Lower numbers are closer to the goal.
            let onward = self.space.successors(node, Move::ALL).filter(|&(_, next)| next < node);
            let safe = onward
                .filter_map(|(_, next)| floors[next])
                .max()
                .filter(|floor| excess(node) < floor + detour);
            let reopens = model.shortcut == Shortcut::Requeued;
            floors.push(safe.map(|floor| if reopens { floor } else { floor.min(excess(node)) }));
        }
        floors.iter().map(Option::is_none).collect()
    }
}
