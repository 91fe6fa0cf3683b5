//! The 8-puzzle for pathfinding, given what taquin has: a packed board, an incremental
//! Manhattan distance, and no allocation for successors.

use std::sync::LazyLock;

use taquin::Board;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Node {
    tiles: u64,
    blank: u8,
    estimate: u8,
}

struct Geometry {
    /// By tile and cell.
    costs: [[u8; 9]; 16],
    beside: [Vec<u8>; 9],
}

static GEOMETRY: LazyLock<Geometry> = LazyLock::new(|| {
    let steps = |a: usize, b: usize| ((a / 3).abs_diff(b / 3) + (a % 3).abs_diff(b % 3)) as u8;
    Geometry {
        costs: std::array::from_fn(|tile| {
            std::array::from_fn(|cell| if tile == 0 { 0 } else { steps(tile - 1, cell) })
        }),
        beside: std::array::from_fn(|cell| (0..9).filter(|&other| steps(cell, other.into()) == 1).collect()),
    }
});

impl Geometry {
    fn start(&self, board: &Board) -> Node {
        let cells = || board.tiles().iter().enumerate();
        Node {
            tiles: cells().map(|(cell, &tile)| u64::from(tile) << (4 * cell)).sum(),
            blank: board.blank() as u8,
            estimate: cells().map(|(cell, &tile)| self.costs[usize::from(tile)][cell]).sum(),
        }
    }

    fn successors(&self, Node { tiles, blank, estimate }: Node) -> impl Iterator<Item = (Node, u32)> {
        self.beside[usize::from(blank)].iter().map(move |&cell| {
            let tile = tiles >> (4 * cell) & 15;
            let costs = &self.costs[tile as usize];
            let estimate = estimate + costs[usize::from(blank)] - costs[usize::from(cell)];
            (Node { tiles: tiles ^ tile << (4 * cell) ^ tile << (4 * blank), blank: cell, estimate }, 1)
        })
    }
}

/// Runs one of pathfinding's searches, and returns the solution's length.
macro_rules! length_by {
    ($search:ident) => {
        pub fn $search(board: &Board) -> usize {
            let geometry = &*GEOMETRY;
            let found = pathfinding::prelude::$search(
                &geometry.start(board),
                |&node| geometry.successors(node),
                |node| node.estimate.into(),
                |node| node.estimate == 0,
            );
            found.expect("the board is solvable").0.len() - 1
        }
    };
}
length_by!(astar);
length_by!(idastar);

/// With no estimate to keep, a node is the packed board and its blank.
pub fn bfs(board: &Board) -> usize {
    const GOAL: u64 = 0x0_8765_4321;
    let (geometry, start) = (&*GEOMETRY, GEOMETRY.start(board));
    let successors = |&(tiles, blank): &(u64, u8)| {
        geometry.beside[usize::from(blank)].iter().map(move |&cell| {
            let tile = tiles >> (4 * cell) & 15;
            (tiles ^ tile << (4 * cell) ^ tile << (4 * blank), cell)
        })
    };
    let found =
        pathfinding::prelude::bfs(&(start.tiles, start.blank), successors, |&(tiles, _)| tiles == GOAL);
    found.expect("the board is solvable").len() - 1
}
