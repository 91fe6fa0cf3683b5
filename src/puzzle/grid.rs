//! The moves of each cell, worked out once so that searches only look them up.

use super::{Class, Move, Size};

/// Where the blank can go from one cell.
#[derive(Clone, Copy, Default)]
pub struct Exits {
    count: u8,
    steps: [(u8, u8); 4],
}

/// For each cell of the blank and each last move, the moves that do not undo it.
pub struct Grid(Box<[Exits]>);

impl Grid {
    /// Stands for the last move at the start, where there is none.
    pub const NO_MOVE: u8 = 4;

    pub fn new(class: Class) -> Grid {
        let size = Size::new(class.rows, class.cols).expect("a class has a board's size");
        let exits = |cell: usize, last: u8| {
            let mut exits = Exits::default();
            for step in Move::ALL.into_iter().filter(|step| step.opposite() as u8 != last) {
                if let Some(next) = size.step(cell, step) {
                    exits.steps[usize::from(exits.count)] = (next as u8, step as u8);
                    exits.count += 1;
                }
            }
            exits
        };
        Grid((0..class.cells() * 5).map(|slot| exits(slot / 5, (slot % 5) as u8)).collect())
    }

    /// The blank's next cells, each with its move as an index into [`Move::ALL`].
    #[inline(always)]
    pub fn exits(&self, blank: u8, last: u8) -> &[(u8, u8)] {
        let exits = &self.0[usize::from(blank) * 5 + usize::from(last)];
        &exits.steps[..usize::from(exits.count).min(4)]
    }
}
