//! What a reply says, before any move is tried; or why that is in doubt.

use crate::{Board, Move, Notation};

/// `R999999999` is no answer.
pub const MAX_MOVES: usize = 1 << 20;

/// The puzzle that an answer is for.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub board: &'a Board,
    pub goal: &'a Board,
    /// What a direction means where the answer does not say.
    pub notation: Notation,
}

/// One written move: a direction, a tile, or both.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Step {
    pub direction: Option<Move>,
    /// Whose direction it is, if the text says. Beside a tile that is swapped, it may be either's.
    pub mover: Option<Notation>,
    pub tile: Option<u32>,
    /// The second tile of a swap that leaves the blank out, which no move can do.
    pub other_tile: Option<u32>,
    pub times: Option<u32>,
}

impl Step {
    /// Whether the two could be one move, said twice.
    pub fn restates(&self, other: &Step) -> bool {
        match (self.tile, other.tile) {
            (Some(tile), Some(other)) => tile == other,
            (None, None) => self.direction == other.direction,
            _ => true,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Said {
    Moves(Vec<Step>),
    /// The boards after the start.
    Path(Vec<Board>),
    NoSolution,
}

impl Said {
    /// Whether the two could be one answer, said twice.
    pub fn agrees_with(&self, other: &Said) -> bool {
        self == other || self.each_step_with(other, Step::restates)
    }

    /// Whether it has the other's directions, and says whose they are where the other does not.
    pub fn spells_out(&self, other: &Said) -> bool {
        self.each_step_with(other, |own, other| {
            own.direction == other.direction && own.mover.is_some() && other.mover.is_none()
        })
    }

    fn each_step_with(&self, other: &Said, holds: fn(&Step, &Step) -> bool) -> bool {
        let (Said::Moves(own), Said::Moves(other)) = (self, other) else { return false };
        own.len() == other.len() && own.iter().zip(other).all(|(own, other)| holds(own, other))
    }
}

/// The answer in a reply.
pub(crate) struct FinalAnswer {
    /// The part of the reply that gives it.
    pub text: String,
    pub said: Said,
}

/// Why a reply is unreadable.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Doubt {
    #[error("found neither moves nor a claim that there is no solution")]
    NoAnswer,
    #[error("the reply ends before its thinking does")]
    OnlyThinking,
    #[error("there are several answers")]
    Several,
    #[error("the answer is taken back")]
    TakenBack,
    #[error("step {0} is not one move that can be read")]
    UnclearStep(u32),
    #[error("other moves are named beside the answer, so it may be only a part")]
    Partial,
    #[error("a number may count moves; a tile is written `[2]` or `tile 2`")]
    Count,
    #[error("the numbers may be rows and columns, and not tiles")]
    Cells,
    #[error("the numbers may be tiles or counts; write `tile 2 right`, `R2` or `2. right`")]
    TilesOrCounts,
    #[error("the moves are directions, but the notation is tile numbers")]
    NotNumbers,
    #[error("a step fits several moves; name its tile and the way that it slides, as in `5U`")]
    WhichMove,
    #[error("the answer has over 1,048,576 moves, which is the limit")]
    TooLong,
    #[error("no answer is marked by tags, a box, a JSON field or `Answer:`")]
    Unmarked,
    #[error("the marked answer is not just moves or a claim")]
    Impure,
}
