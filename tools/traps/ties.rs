//! Tie-breaks and move orders, split between those that choose the boards and those held out.

use taquin::Move::{self, Down as D, Left as L, Right as R, Up as U};

use crate::space::{GOAL, Node, Space, Tiles, cell_of, noise, sibling_view};

/// Each half is closed under reversal and under a half turn of the board, so neither a last-in
/// tie-break nor the blank-first goal turns a held-out order into one that chose the boards.
#[rustfmt::skip]
pub const CHOOSING_ORDERS: [[Move; 4]; 12] = [
    [U, D, L, R], [D, U, R, L], [R, L, D, U], [L, R, U, D],
    [U, R, D, L], [D, L, U, R], [L, D, R, U], [R, U, L, D],
    [U, L, R, D], [D, R, L, U], [L, D, U, R], [R, U, D, L],
];
#[rustfmt::skip]
pub const HELD_OUT_ORDERS: [[Move; 4]; 12] = [
    [U, D, R, L], [D, U, L, R], [L, R, D, U], [R, L, U, D],
    [U, L, D, R], [D, R, U, L], [R, D, L, U], [L, U, R, D],
    [U, R, L, D], [D, L, R, U], [L, U, D, R], [R, D, U, L],
];

pub const CHOOSING_RULES: [Rule; 5] =
    [Rule::FirstIn, Rule::LastIn, Rule::ByBoard, Rule::ByBoardOfSiblingGoal, Rule::Random];
pub const HELD_OUT_RULES: [Rule; 5] =
    [Rule::HeapOrder, Rule::ByBoardDescending, Rule::ByColumns, Rule::ByLastMove, Rule::ByBlankCell];
/// The rules of [`CHOOSING_RULES`] under which a new move order makes a new solver.
pub const ARRIVAL_RULES: [Rule; 2] = [Rule::FirstIn, Rule::LastIn];

pub const DEPTHS: [Depth; 3] = [Depth::Any, Depth::Deepest, Depth::Shallowest];

/// The first tie-break between boards of equal priority.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Depth {
    Any,
    Deepest,
    Shallowest,
}

/// The second tie-break.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rule {
    FirstIn,
    LastIn,
    ByBoard,
    /// By board, as a solver sees it whose goal shares this one's file: see [`sibling_view`].
    ByBoardOfSiblingGoal,
    /// Seeded by the move order.
    Random,
    /// No rule: whatever a binary heap does.
    HeapOrder,
    ByBoardDescending,
    ByColumns,
    /// By the place in the move order of the move that led here, then first in.
    ByLastMove,
    /// Then last in.
    ByBlankCell,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ties {
    pub depth: Depth,
    pub rule: Rule,
    pub order: [Move; 4],
}

impl Ties {
    /// Forty bits; the lowest goes first. At equal f the deepest board is the one with the least `h`.
    pub fn key(&self, boards: &BoardKeys, node: Node, h: u8, step: Move, arrival: u32) -> u64 {
        let depth = match self.depth {
            Depth::Any => 0,
            Depth::Deepest => h,
            Depth::Shallowest => !h,
        };
        let place = || self.order.iter().take_while(|&&earlier| earlier != step).count() as u32;
        let rule = match self.rule {
            Rule::FirstIn => arrival,
            Rule::LastIn => !arrival,
            Rule::ByBoard => boards.rows[node],
            Rule::ByBoardOfSiblingGoal => boards.sibling_rows[node],
            Rule::Random => noise((self.order, node)),
            Rule::HeapOrder => 0,
            Rule::ByBoardDescending => !boards.rows[node],
            Rule::ByColumns => boards.columns[node],
            Rule::ByLastMove => place() << 28 | arrival,
            Rule::ByBlankCell => u32::from(boards.blanks[node]) << 28 | !arrival & 0x0fff_ffff,
        };
        u64::from(depth) << 32 | u64::from(rule)
    }
}

/// Sort keys, indexed by node.
pub struct BoardKeys {
    rows: Vec<u32>,
    sibling_rows: Vec<u32>,
    columns: Vec<u32>,
    blanks: Vec<u8>,
}

impl BoardKeys {
    pub fn new(space: &Space) -> BoardKeys {
        // The first eight tiles settle the ninth.
        let packed = |tiles: Tiles| tiles[..8].iter().fold(0, |key, &tile| key << 4 | u32::from(tile));
        let keys = |view: &dyn Fn(&Tiles) -> Tiles| space.tiles.iter().map(view).map(packed).collect();
        BoardKeys {
            rows: keys(&|tiles| *tiles),
            sibling_rows: keys(&|tiles| sibling_view(&space.tiles[GOAL], tiles)),
            columns: keys(&|tiles| std::array::from_fn(|cell| tiles[cell % 3 * 3 + cell / 3])),
            blanks: space.tiles.iter().map(|tiles| cell_of(tiles, 0) as u8).collect(),
        }
    }
}
