//! Nilsson's sequence score, for a 3x3 goal with its blank in the middle. It overestimates.
//!
//! It is Manhattan plus three times a score: 2 for each tile round the edge that is not followed clockwise by the
//! tile that follows it in the goal, and 1 for a tile in the middle.

use super::UserFunction;
use crate::{Board, Result, Size, error::bad_input};

const MIDDLE: usize = 4;
const CLOCKWISE: [usize; 9] = [0, 1, 2, 5, 8, 7, 6, 3, 0];

pub fn function(goal: &Board) -> Result<UserFunction> {
    if !goal.is_usual() || goal.size() != Size::default() || goal.blank() != MIDDLE {
        return Err(bad_input!("nilsson is for a 3x3 goal with its blank in the middle, such as spiral"));
    }
    let goal = goal.clone();
    Ok(UserFunction::function(std::sync::Arc::new(move |boards: &[Board]| {
        Ok(boards.iter().map(|board| value(board, &goal) as f64).collect())
    })))
}

fn value(board: &Board, goal: &Board) -> usize {
    let pairs = |board: &Board| -> [[u8; 2]; 8] {
        std::array::from_fn(|at| [at, at + 1].map(|at| board.tiles()[CLOCKWISE[at]]))
    };
    let right = pairs(goal);
    let broken = pairs(board).iter().filter(|pair| pair[0] != 0 && !right.contains(pair)).count();
    let steps = |tile: u8| board.size().steps_between(board.cell_of(tile), goal.cell_of(tile));
    (1..=8).map(steps).sum::<usize>() + 3 * (2 * broken + usize::from(board.blank() != MIDDLE))
}
