use std::ops::ControlFlow;

use crate::{Board, Move, Result, Solver};

/// What each legal move leaves.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hint {
    /// The board's own distance.
    pub distance: u32,
    /// How many optimal solutions it has. The goal has one, the empty one.
    pub solutions: u64,
    /// Its legal moves, in the order of [`Move::ALL`].
    pub moves: Vec<HintMove>,
}

/// One legal move.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct HintMove {
    /// The blank's direction.
    pub direction: Move,
    /// The tile that slides.
    pub tile: u8,
    /// The distance afterwards.
    pub distance: u32,
    /// Whether an optimal solution starts with it.
    pub optimal: bool,
}

impl Solver {
    /// Rates each legal move, or returns `None` if the board is unsolvable.
    ///
    /// ```
    /// use taquin::{Move, Solver};
    ///
    /// let hint = Solver::default().hint(&"123406758".parse()?)?.unwrap();
    /// let best = hint.moves.iter().find(|choice| choice.optimal).unwrap();
    /// assert_eq!((hint.distance, best.direction, best.tile), (2, Move::Down, 5));
    /// # Ok::<(), taquin::Error>(())
    /// ```
    pub fn hint(&self, board: &Board) -> Result<Option<Hint>> {
        if !self.is_solvable(board)? {
            return Ok(None);
        }
        let (mut distance, mut solutions, mut opens) = (0, 0, [false; 4]);
        self.fastest()?.solve_all(board, |solution| {
            distance = solution.moves().len() as u32;
            solutions += 1;
            solution.moves().first().inspect(|&&first| opens[first as usize] = true);
            ControlFlow::Continue(())
        })?;
        // Every move changes the distance by exactly 1, so one search rates them all.
        let rate = |(direction, next): (Move, Board)| {
            let optimal = opens[direction as usize];
            let distance = if optimal { distance - 1 } else { distance + 1 };
            HintMove { direction, tile: next.tiles()[board.blank()], distance, optimal }
        };
        Ok(Some(Hint { distance, solutions, moves: board.neighbours().map(rate).collect() }))
    }
}
