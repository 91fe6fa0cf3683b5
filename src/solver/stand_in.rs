//! A board of a loose goal as a usual puzzle, which the beam can solve.
//!
//! Equal tiles get names of their own, and so does every blank but one. A move of such a blank is then no move.

use crate::{Board, Move, TileMove, puzzle::Tiles};

/// A usual board and goal, whose solutions solve `board`, which must be solvable.
pub(super) fn usual_puzzle(board: &Board, goal: &Board) -> (Board, Board) {
    if goal.is_usual() {
        return (board.clone(), goal.clone());
    }
    let (size, cells) = (board.size(), 0..board.size().cells());
    let is_named = |tile: u8| goal.tiles().contains(&tile);
    let may_end_in = |cell: usize, home: usize| {
        let (tile, wanted) = (board.tiles()[cell], goal.tiles()[home]);
        if is_named(tile) { tile == wanted } else { goal.is_open(wanted) }
    };
    // Each tile takes the nearest home that is left.
    let mut homes = Vec::new();
    for cell in cells.clone() {
        let free = cells.clone().filter(|home| may_end_in(cell, *home) && !homes.contains(home));
        homes.push(free.min_by_key(|&home| size.steps_between(cell, home)).expect("it has the goal's tiles"));
    }
    // Tiles are named after their cells at the start, and the first blank stays the blank.
    let name = |cell: usize| ((cell + cells.len() - board.blank()) % cells.len()) as u8;
    let start = Board::from_permutation(size, cells.clone().map(name).collect());
    let with_homes = |homes: &[usize]| {
        let mut tiles = Tiles::from_elem(0, cells.len());
        homes.iter().enumerate().for_each(|(cell, &home)| tiles[home] = name(cell));
        Board::from_permutation(size, tiles)
    };
    // If that cannot be reached, some two tiles can trade homes.
    let pairs = cells.clone().flat_map(|a| (0..=a).rev().map(move |b| (a, b)));
    let mut goals = pairs.filter(|&(a, b)| may_end_in(a, homes[b])).map(|(a, b)| {
        let mut traded = homes.clone();
        traded.swap(a, b);
        with_homes(&traded)
    });
    let end = goals.find(|end| start.can_reach(end)).expect("the board is solvable");
    (start, end)
}

/// The moves on `board` that stand for those of its usual puzzle.
pub(super) fn real_moves(board: &Board, moves: &[Move]) -> Vec<TileMove> {
    let (mut tiles, mut blank, mut real) = (board.tiles().to_vec(), board.blank(), Vec::new());
    for &direction in moves {
        let cell = board.size().step(blank, direction).expect("the moves are legal");
        real.extend((tiles[cell] != 0).then_some(TileMove { direction, tile: tiles[cell] }));
        tiles.swap(blank, cell);
        blank = cell;
    }
    real
}
