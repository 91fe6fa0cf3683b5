//! All solvable 3x3 boards of one goal as a numbered graph, so that a model's move is one look-up.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHasher};
use taquin::{Board, Move, Result, Solver};

pub type Tiles = [u8; 9];
/// A board's number. Boards are numbered from shallow to deep.
pub type Node = usize;

pub const GOAL: Node = 0;
const OFF_THE_BOARD: u32 = u32::MAX;

pub struct Space {
    pub solver: Solver,
    pub tiles: Vec<Tiles>,
    pub distances: Vec<u32>,
    nodes: FxHashMap<Tiles, u32>,
    neighbours: Vec<[u32; 4]>,
}

impl Space {
    pub fn new(goal: Board) -> Result<Space> {
        let solver = Solver::new(goal).with_threads(1);
        let mut boards: Vec<(Board, u32)> = solver.boards(..)?.collect();
        boards.sort_unstable_by_key(|(board, distance)| (*distance, tiles_of(board)));
        let tiles: Vec<Tiles> = boards.iter().map(|(board, _)| tiles_of(board)).collect();
        let nodes: FxHashMap<Tiles, u32> = tiles.iter().copied().zip(0..).collect();
        let beside = |board: &Board| {
            Move::ALL.map(|step| board.moved(step).map_or(OFF_THE_BOARD, |next| nodes[&tiles_of(&next)]))
        };
        let neighbours = boards.iter().map(|(board, _)| beside(board)).collect();
        let distances = boards.iter().map(|&(_, distance)| distance).collect();
        Ok(Space { solver, tiles, distances, nodes, neighbours })
    }

    pub fn len(&self) -> usize {
        self.tiles.len()
    }

    /// `None` if the board is unsolvable.
    pub fn node(&self, board: &Board) -> Option<Node> {
        self.nodes.get(&tiles_of(board)).map(|&node| node as Node)
    }

    pub fn successors(&self, node: Node, order: [Move; 4]) -> impl Iterator<Item = (Move, Node)> + use<> {
        let beside = self.neighbours[node];
        let legal = order.into_iter().filter(move |&step| beside[step as usize] != OFF_THE_BOARD);
        legal.map(move |step| (step, beside[step as usize] as Node))
    }
}

pub fn tiles_of(board: &Board) -> Tiles {
    board.tiles().try_into().expect("every board here is 3x3")
}

pub fn cell_of(tiles: &Tiles, tile: u8) -> usize {
    tiles.iter().position(|&found| found == tile).expect("a board has every tile")
}

/// A file's board as the audit presents it for the other common goal of that file: the spiral
/// if the blank ends in the centre, and otherwise the goal half a turn away, such as blank-first.
pub fn sibling_view(goal: &Tiles, tiles: &Tiles) -> Tiles {
    const SPIRAL: Tiles = [1, 2, 3, 8, 0, 4, 7, 6, 5];
    if goal[4] == 0 {
        tiles.map(|tile| SPIRAL[cell_of(goal, tile)])
    } else {
        std::array::from_fn(|cell| (9 - tiles[8 - cell]) % 9)
    }
}

/// A repeatable random number for each `key`.
pub fn noise(key: impl Hash) -> u32 {
    let mut hasher = FxHasher::default();
    key.hash(&mut hasher);
    // Fx alone leaves neighbouring keys in step with each other.
    let hash = hasher.finish();
    ((hash ^ hash >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32
}
