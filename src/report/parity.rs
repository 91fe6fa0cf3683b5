//! Why a board cannot reach its goal, by the count that a student can check.

use super::text::counted;
use crate::Board;

/// The end of a sentence that says that it cannot.
pub fn parity_reason(board: &Board, goal: &Board) -> String {
    let goal = &goal.filled();
    let counts = format!(
        "it has {} and the goal has {}",
        counted(board.inversions() as u32, "inversion"),
        goal.inversions()
    );
    let cols = board.size().cols();
    if !cols.is_multiple_of(2) {
        return format!("{counts}, and no move changes whether that count is odd or even");
    }
    let [row, goal_row] = [board, goal].map(|board| board.blank() / cols + 1);
    format!(
        "{counts}, with the blanks in rows {row} and {goal_row}, and no move changes whether inversions plus row is odd or even"
    )
}
