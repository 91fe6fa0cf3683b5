//! The puzzle under any rules as a [`Problem`]. It is plain, and every search can walk it.

use std::cell::OnceCell;

use super::{Guided, Moved, Reversible};
use crate::{
    Error, Move, Problem, Result,
    heuristic::TOLERANCE,
    state::{Cells, Stroke, Variant},
};

/// A board, how it was reached, and its estimate.
#[derive(Clone, Copy)]
pub(crate) struct Position {
    pub cells: Cells,
    pub last: Stroke,
    pub depth: u32,
    /// As the heuristic gave it, and rounded up.
    pub h: (f64, u32),
}

impl Moved for Position {
    type Step = Stroke;

    fn last_move(&self) -> Stroke {
        self.last
    }
}

pub(crate) struct UnderRules<'a> {
    pub variant: &'a Variant,
    pub start: Cells,
    pub heuristic: &'a dyn Fn(&Cells) -> Result<f64>,
    pub order: [Move; 4],
    /// Whether successors are handed over last first, as a stack wants them.
    pub reverses: bool,
    /// Whether no successor is made after one that is the goal.
    pub stops_at_goal: bool,
    /// Whether each step counts 1 whatever it costs, and each board but the goal is estimated at one step. A bound
    /// on f is then a limit on depth.
    pub counts_steps: bool,
    /// The heuristic's first failure.
    pub fault: OnceCell<Error>,
}

impl UnderRules<'_> {
    #[inline(always)]
    fn position(&self, cells: Cells, last: Stroke, depth: u32) -> Position {
        let asked = if self.fault.get().is_none() { (self.heuristic)(&cells) } else { Ok(0.0) };
        let h = asked.unwrap_or_else(|fault| (self.fault.set(fault), 0.0).1);
        let whole = (h + (1.0 - TOLERANCE)) as u32;
        let estimate = if self.counts_steps { (!self.variant.is_goal(&cells)).into() } else { whole };
        Position { cells, last, depth, h: (h, estimate) }
    }

    #[inline(always)]
    fn steps(&self, from: &Position, is_backward: bool) -> impl Iterator<Item = (Position, u32)> {
        let (variant, mut strokes) = (self.variant, self.variant.strokes(&from.cells, from.last, self.order));
        let solves = |&stroke: &Stroke| variant.is_goal(&variant.after(&from.cells, stroke).0);
        if self.stops_at_goal
            && let Some(last) = strokes.iter().position(solves)
        {
            strokes.truncate(last + 1);
        }
        if self.reverses {
            strokes.reverse();
        }
        strokes.into_iter().map(move |stroke| {
            let (cells, tile) = variant.after(&from.cells, stroke);
            let paid = if is_backward { stroke.direction.opposite() } else { stroke.direction };
            (
                self.position(cells, stroke, from.depth + 1),
                if self.counts_steps { 1 } else { variant.price(tile, paid) },
            )
        })
    }
}

impl Problem for UnderRules<'_> {
    type State = Position;

    fn start(&self) -> Position {
        self.position(self.start, Stroke::NONE, 0)
    }

    #[inline]
    fn is_goal(&self, state: &Position) -> bool {
        self.variant.is_goal(&state.cells)
    }

    #[inline]
    fn successors(&self, from: &Position) -> impl Iterator<Item = (Position, u32)> {
        self.steps(from, false)
    }
}

impl Guided for UnderRules<'_> {
    type Key = Cells;

    fn key(&self, state: &Position) -> Cells {
        self.variant.key(&state.cells)
    }

    fn estimate(&self, state: &Position) -> u32 {
        state.h.1
    }

    fn intact(&self) -> Result<()> {
        match self.fault.get() {
            Some(Error::Cancelled) => Err(Error::Cancelled),
            Some(fault) => Err(Error::Heuristic(fault.to_string())),
            None => Ok(()),
        }
    }
}

impl Reversible for UnderRules<'_> {
    fn ends(&self) -> impl Iterator<Item = Position> {
        self.variant.ends().map(|cells| self.position(cells, Stroke::NONE, 0))
    }

    fn predecessors(&self, state: &Position) -> impl Iterator<Item = (Position, u32)> {
        self.steps(state, true)
    }

    fn undone(step: Stroke) -> Stroke {
        step.undone()
    }

    fn afresh(state: &Position) -> Position {
        Position { last: Stroke::NONE, ..*state }
    }
}
