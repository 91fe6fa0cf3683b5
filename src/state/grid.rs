//! The moves of each cell, worked out once so that searches only look them up.

use super::Class;
use crate::{Move, Size};

/// The blank's cell, and the move that brought it there as an index into [`Move::ALL`].
#[derive(Clone, Copy)]
pub struct Arrival(u16);

impl Arrival {
    const NO_MOVE: u16 = 4;

    pub fn start(blank: usize) -> Arrival {
        Arrival::new(blank, Arrival::NO_MOVE)
    }

    /// The move is kept plus one, so that no arrival is 0.
    fn new(blank: usize, step: u16) -> Arrival {
        Arrival(blank as u16 | (step + 1) << 8)
    }

    #[inline(always)]
    pub fn blank(self) -> usize {
        usize::from(self.0 as u8)
    }

    #[inline(always)]
    pub fn step(self) -> u8 {
        (self.0 >> 8) as u8 - 1
    }
}

/// Up to four arrivals in one word.
#[derive(Clone, Copy)]
pub struct Exits(u64);

impl Iterator for Exits {
    type Item = Arrival;

    #[inline(always)]
    fn next(&mut self) -> Option<Arrival> {
        let exits = self.0;
        self.0 >>= 16;
        (exits != 0).then_some(Arrival(exits as u16))
    }
}

/// For each arrival, the moves that do not undo it.
pub struct Grid(Box<[Exits]>);

impl Grid {
    pub fn new(class: Class) -> Grid {
        let size = Size::new(class.rows, class.cols).expect("a class has a board's size");
        let mut grid = vec![Exits(0); (usize::from(Arrival::NO_MOVE) + 2) << 8];
        for (cell, last) in
            (0..class.cells()).flat_map(|cell| (0..=Arrival::NO_MOVE).map(move |last| (cell, last)))
        {
            let onward = Move::ALL.into_iter().filter(|step| step.opposite() as u16 != last);
            let arrivals = onward.filter_map(|step| Some(Arrival::new(size.step(cell, step)?, step as u16)));
            let word = arrivals.rev().fold(0, |word, arrival| word << 16 | u64::from(arrival.0));
            grid[usize::from(Arrival::new(cell, last).0)] = Exits(word);
        }
        Grid(grid.into())
    }

    #[inline(always)]
    pub fn exits(&self, arrival: Arrival) -> Exits {
        self.0[usize::from(arrival.0)]
    }
}
