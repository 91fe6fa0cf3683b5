//! The usual puzzle as a [`Problem`], made fast: tiles are packed, moves come from a table, and the heuristic is
//! updated move by move. Each move costs 1, and the one that undoes the last is never made.

use super::{Guided, Moved, closed::Ranked};
use crate::{
    Move, Problem, Result,
    heuristic::{Estimate, ExactLookup},
    state::{Arrival, MoveTable, Ranking, State},
};

/// A board, the heuristic's memo for it, and how its blank came to its cell.
#[derive(Clone, Copy)]
pub(crate) struct Reached<S, M> {
    pub board: S,
    pub memo: M,
    pub arrival: Arrival,
}

impl<S: Copy, M: Copy> Moved for Reached<S, M> {
    type Step = Move;

    #[inline]
    fn last_move(&self) -> Move {
        self.arrival.step()
    }
}

pub(crate) struct Boards<'a, S: State, H: Estimate<S> + ?Sized> {
    pub heuristic: &'a H,
    pub moves: &'a MoveTable,
    pub start: Reached<S, H::Memo>,
    pub goal: S,
}

impl<S: State, H: Estimate<S> + ?Sized> Problem for Boards<'_, S, H> {
    type State = Reached<S, H::Memo>;

    #[inline]
    fn start(&self) -> Self::State {
        self.start
    }

    #[inline]
    fn is_goal(&self, state: &Self::State) -> bool {
        state.board == self.goal
    }

    #[inline(always)]
    fn successors(&self, from: &Self::State) -> impl Iterator<Item = (Self::State, u32)> {
        Successors { heuristic: self.heuristic, from, arrivals: self.moves.exits(from.arrival).iter() }
    }
}

/// A type of its own, since the compiler leaves `map` out of line when the heuristic is large.
struct Successors<'h, 'f, S: State, H: Estimate<S> + ?Sized, A> {
    heuristic: &'h H,
    from: &'f Reached<S, H::Memo>,
    arrivals: A,
}

impl<S: State, H: Estimate<S> + ?Sized, A: Iterator<Item = Arrival>> Iterator
    for Successors<'_, '_, S, H, A>
{
    type Item = (Reached<S, H::Memo>, u32);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let (from, arrival) = (self.from, self.arrivals.next()?);
        let (board, slide) = from.board.slide(arrival.blank(), from.arrival.blank());
        let memo = self.heuristic.step(&from.memo, &from.board, &board, slide);
        Some((Reached { board, memo, arrival }, 1))
    }
}

impl<S: State, H: Estimate<S> + ?Sized> Guided for Boards<'_, S, H> {
    type Key = S;

    #[inline]
    fn key(&self, state: &Self::State) -> S {
        state.board
    }

    #[inline]
    fn estimate(&self, state: &Self::State) -> u32 {
        self.heuristic.value(&state.memo)
    }

    #[inline]
    fn intact(&self) -> Result<()> {
        self.heuristic.intact()
    }
}

impl<S: State, M> Ranked for Reached<S, M> {
    #[inline(always)]
    fn rank(&self, ranking: Ranking) -> usize {
        ranking.index(self.board.packed().expect("ranked boards are packed"), self.arrival.blank())
    }
}

/// The same with the exact table as the heuristic. A position in it names its board, so no tiles are moved at all.
pub(crate) struct InTable<'a> {
    pub table: &'a ExactLookup<'a>,
    pub moves: &'a MoveTable,
    pub start: Reached<(), u32>,
}

impl Problem for InTable<'_> {
    type State = Reached<(), u32>;

    #[inline]
    fn start(&self) -> Self::State {
        self.start
    }

    #[inline]
    fn is_goal(&self, state: &Self::State) -> bool {
        state.memo == self.table.goal
    }

    #[inline]
    fn successors(&self, from: &Self::State) -> impl Iterator<Item = (Self::State, u32)> {
        self.moves.exits(from.arrival).iter().map(|arrival| {
            let memo = self.table.positions.slide(from.memo, arrival.blank(), from.arrival.blank());
            (Reached { board: (), memo, arrival }, 1)
        })
    }
}

impl Guided for InTable<'_> {
    type Key = u32;

    fn key(&self, state: &Self::State) -> u32 {
        state.memo
    }

    #[inline]
    fn estimate(&self, state: &Self::State) -> u32 {
        self.table.value(&state.memo)
    }

    #[inline]
    fn intact(&self) -> Result<()> {
        self.table.intact()
    }
}
