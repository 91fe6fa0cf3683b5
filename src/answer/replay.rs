//! Plays what was said on a board.

use super::{
    moves::{WrittenMoves, length},
    said::{Doubt, Said, Step, Task},
};
use crate::{
    Board, Goal, Move, Notation, Result, TileMove,
    error::{bad_input, excerpt},
};

/// An answer, with its meaning settled.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Attempt {
    /// `length` moves, of which the first are `legal`.
    Moves {
        legal: Vec<TileMove>,
        length: usize,
    },
    Length(u32),
    NoSolution,
    Unreadable,
}

impl Attempt {
    pub const NO_MOVES: Attempt = Attempt::Moves { legal: Vec::new(), length: 0 };

    /// The blank's moves, from a board.
    pub fn replay<M: Copy + Into<TileMove>>(board: &Board, moves: &[M]) -> Attempt {
        Attempt::Moves { legal: board.with_tiles(moves), length: moves.len() }
    }

    /// The moves from a board through others, as far as each is one move from the last.
    pub fn through(start: &Board, boards: &[Board]) -> Attempt {
        let pairs = std::iter::once(start).chain(boards).zip(boards);
        let step = |(from, to): (&Board, &Board)| from.move_to(to);
        Attempt::Moves { legal: pairs.map_while(step).collect(), length: boards.len() }
    }

    pub fn length(&self) -> Option<u32> {
        match self {
            Attempt::Moves { length, .. } => Some(*length as u32),
            Attempt::Length(length) => Some(*length),
            _ => None,
        }
    }

    /// The board that it ends on, if it is moves and all are legal.
    pub fn end(&self, board: &Board) -> Option<Board> {
        match self {
            Attempt::Moves { legal, length } if legal.len() == *length => board.path(legal).last(),
            _ => None,
        }
    }
}

impl Task<'_> {
    pub fn is_solved_by(&self, attempt: &Attempt) -> bool {
        attempt.end(self.board).is_some_and(|end| end.solves(self.goal))
    }

    pub fn play(&self, said: &Said) -> Result<Attempt, Doubt> {
        match said {
            Said::Moves(steps) => self.play_steps(steps),
            Said::Path(boards) => Ok(Attempt::through(self.board, boards)),
            Said::NoSolution => Ok(Attempt::NoSolution),
        }
    }

    /// Plays the likeliest reading of moves, whatever the doubt about it.
    pub fn play_written(&self, moves: &WrittenMoves) -> Attempt {
        let steps = Some(&moves.steps).filter(|_| moves.doubt != Some(Doubt::TooLong));
        steps.and_then(|steps| self.play_steps(steps).ok()).unwrap_or(Attempt::Unreadable)
    }

    fn play_steps(&self, steps: &[Step]) -> Result<Attempt, Doubt> {
        if self.notation == Notation::Number
            && steps.iter().any(|step| step.mover.is_none() && step.tile.is_none())
        {
            return Err(Doubt::NotNumbers);
        }
        let (mut board, mut legal) = (self.board.clone(), Vec::new());
        for step in each_move(steps) {
            let Some(made) = self.move_meant(step, &board)? else { break };
            legal.extend(board.slide(made));
        }
        Ok(Attempt::Moves { legal, length: length(steps) })
    }

    /// The one legal move that fits a step, if any does.
    fn move_meant(&self, step: &Step, board: &Board) -> Result<Option<TileMove>, Doubt> {
        let only_one = |movers: &[Notation]| {
            let fits = |made: &TileMove| {
                let names =
                    |mover| if mover == Notation::Tile { made.direction.opposite() } else { made.direction };
                let is_named = |direction: Move| movers.iter().any(|&mover| names(mover) == direction);
                step.tile.is_none_or(|tile| tile == u32::from(made.tile))
                    && step.direction.is_none_or(is_named)
            };
            let mut fitting = board.legal_moves().filter(fits).filter(|_| step.other_tile.is_none());
            let first = fitting.next();
            if board.is_usual() || fitting.next().is_none() { Ok(first) } else { Err(Doubt::WhichMove) }
        };
        match (step.mover, step.tile) {
            // Beside a tile a direction may be either's, though the tile's is likelier.
            (None, Some(_)) => only_one(&[Notation::Tile])?
                .map_or_else(|| only_one(&[Notation::Blank]), |made| Ok(Some(made))),
            (mover, _) => only_one(&[mover.unwrap_or(self.notation)]),
        }
    }

    /// Names the illegal move of an attempt that was played from `said`, if it has one.
    pub fn illegal_move(&self, said: &Said, attempt: &Attempt) -> Option<String> {
        let Attempt::Moves { legal, length } = attempt else { return None };
        let named = match said {
            Said::Moves(steps) => describe(each_move(steps).nth(legal.len())?),
            Said::Path(boards) => format!("to {}", boards.get(legal.len())?),
            Said::NoSolution => return None,
        };
        let (number, board) = (legal.len() + 1, self.board.path(legal).last()?);
        Some(format!("move {number} of {length} is illegal: {named}, on the board {board}"))
    }
}

fn each_move(steps: &[Step]) -> impl Iterator<Item = &Step> {
    steps.iter().flat_map(|step| std::iter::repeat_n(step, step.times.unwrap_or(1) as usize))
}

fn describe(step: &Step) -> String {
    let words = [
        step.tile.map(|tile| format!("tile {tile}")),
        step.other_tile.map(|tile| format!("swapped with tile {tile}")),
        step.direction.map(|direction| format!("{direction:?}").to_lowercase()),
    ];
    Vec::from_iter(words.into_iter().flatten()).join(" ")
}

impl Board {
    /// The board after written moves, in any form that `Solver::grade` reads.
    /// Fails if there are none to read, or if one cannot be made.
    ///
    /// ```
    /// use taquin::{Board, Notation};
    ///
    /// let board: Board = "123406758".parse()?;
    /// assert_eq!(board.apply("down, left", Notation::Blank)?.to_string(), "1 2 3/4 5 6/0 7 8");
    /// assert!(board.apply("DD", Notation::Blank).is_err());
    /// # Ok::<(), taquin::Error>(())
    /// ```
    pub fn apply(&self, moves: &str, notation: Notation) -> Result<Board> {
        Ok(self.path(&self.read_moves(moves, notation)?).last().expect("a path has its start"))
    }

    /// The moves that [`apply`](Board::apply) would make.
    pub fn read_moves(&self, moves: &str, notation: Notation) -> Result<Vec<TileMove>> {
        // Nobody applies a count, so one number is a tile.
        let notation = if moves.trim().parse::<u8>().is_ok() { Notation::Number } else { notation };
        let task = Task { board: self, goal: &Goal::default().board(self.size())?, notation };
        let no_moves = || format!("found no moves in `{}`", excerpt(moves));
        let unreadable = |doubt| match doubt {
            Doubt::NoAnswer => bad_input!("{}", no_moves()),
            doubt => bad_input!("cannot read `{}`: {doubt}", excerpt(moves)),
        };
        let said = task.final_answer(moves).map_err(unreadable)?.said;
        let attempt = task.play(&said).map_err(unreadable)?;
        match attempt {
            Attempt::Moves { legal, length } if legal.len() == length => Ok(legal),
            _ => Err(bad_input!("{}", task.illegal_move(&said, &attempt).unwrap_or_else(no_moves))),
        }
    }
}
