//! Measures a heuristic of your own beside Manhattan: `cargo run --example heuristic`.

use taquin::{Board, Heuristic, Sample, Solver};

/// The sum of the tiles' distances from home as the crow flies.
fn straight_line(board: &Board) -> f64 {
    let tiles = (0u8..).zip(board.tiles()).filter(|&(_, &tile)| tile != 0);
    let gap = |a: u8, b: u8| f64::from(a.abs_diff(b));
    tiles.map(|(cell, tile)| gap(cell / 3, (tile - 1) / 3).hypot(gap(cell % 3, (tile - 1) % 3))).sum()
}

fn main() -> taquin::Result<()> {
    let heuristics = [Heuristic::from_fn("straight-line", straight_line), Heuristic::Manhattan];
    println!("{}", Solver::default().evaluate(&heuristics, Sample::default())?);
    Ok(())
}
