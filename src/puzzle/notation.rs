//! The three notations of moves.

use std::{fmt, str::FromStr};

use super::{Board, Move, TileMove};
use crate::{
    Error, Result,
    error::{bad_input, excerpt},
};

/// What a written move names. Parses from and displays as `blank`, `tile` or `number`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// The way the blank goes: `DR`.
    #[default]
    Blank,
    /// The way the tile slides: `UL`.
    Tile,
    /// The tile that slides: `5 8`.
    Number,
}

impl Notation {
    /// Writes moves that start from `board`. Where its own way would leave a move in doubt, as with several
    /// blanks, each move is the tile and the way that it slides: `5U 8L`.
    ///
    /// ```
    /// use taquin::{Move, Notation};
    ///
    /// let (board, moves) = ("123406758".parse()?, [Move::Down, Move::Right]);
    /// assert_eq!(Notation::Blank.write(&board, &moves), "DR");
    /// assert_eq!(Notation::Tile.write(&board, &moves), "UL");
    /// assert_eq!(Notation::Number.write(&board, &moves), "5 8");
    /// # Ok::<(), taquin::Error>(())
    /// ```
    pub fn write<M: Copy + Into<TileMove>>(self, board: &Board, moves: &[M]) -> String {
        let names_both = self.names_both(board);
        if let Some(letters) = self.letters(board) {
            let text = moves.iter().map(|&step| letters[step.into().direction as usize]).collect();
            return String::from_utf8(text).expect("letters are ASCII");
        }
        let written = |TileMove { direction, tile }| match names_both {
            true => format!("{tile}{}", direction.opposite().letter()),
            false => tile.to_string(),
        };
        Vec::from_iter(board.with_tiles(moves).into_iter().map(written)).join(" ")
    }

    /// By the blank's move, if a move on this board is written as one letter.
    #[inline]
    pub(crate) fn letters(self, board: &Board) -> Option<[u8; 4]> {
        let is_letters = self != Notation::Number && !self.names_both(board);
        is_letters.then(|| Move::ALL.map(|step| self.letter(step).unwrap_or_default() as u8))
    }

    /// Whether the moves on this board must name both a tile and its direction.
    pub(crate) fn names_both(self, board: &Board) -> bool {
        board.has_several_blanks() || self == Notation::Number && !board.is_usual()
    }

    /// With several blanks a number beside a direction is its tile, and never a count.
    pub(crate) fn for_reading(self, board: &Board) -> Notation {
        if board.has_several_blanks() { Notation::Number } else { self }
    }

    /// Reads back what [`write`](Notation::write) wrote of moves that end at `goal`, such as a hint's plan.
    pub fn read_solution(self, text: &str, goal: &Board) -> Result<Vec<Move>> {
        let words: Vec<_> = match self {
            Notation::Number => text.split_whitespace().collect(),
            _ => text.matches(|letter: char| !letter.is_whitespace()).collect(),
        };
        if !goal.is_usual() && !words.is_empty() {
            return Err(bad_input!(
                "a plan is followed back from the goal, so that must have each tile once"
            ));
        }
        let (mut board, mut moves) = (goal.clone(), Vec::new());
        for word in words.into_iter().rev() {
            let is_named = |(back, before): &(Move, Board)| {
                self.write(before, &[back.opposite()]).eq_ignore_ascii_case(word)
            };
            let Some((back, before)) = board.neighbours().find(is_named) else {
                let text = excerpt(text);
                return Err(bad_input!(
                    "`{text}` is no plan for this goal in {self} notation; give an earlier hint's"
                ));
            };
            moves.push(back.opposite());
            board = before;
        }
        moves.reverse();
        Ok(moves)
    }

    /// A move's letter, unless moves are numbers.
    pub(crate) fn letter(self, step: Move) -> Option<char> {
        let named = if self == Notation::Tile { step.opposite() } else { step };
        (self != Notation::Number).then_some(named.letter())
    }

    /// The other meaning that the same letters can have.
    pub(crate) fn other(self) -> Notation {
        if self == Notation::Blank { Notation::Tile } else { Notation::Blank }
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(["blank", "tile", "number"][*self as usize])
    }
}

impl FromStr for Notation {
    type Err = Error;

    fn from_str(text: &str) -> Result<Notation> {
        let named = |notation: &Notation| notation.to_string().eq_ignore_ascii_case(text.trim());
        [Notation::Blank, Notation::Tile, Notation::Number].into_iter().find(named).ok_or_else(|| {
            bad_input!("no notation is called `{}`; there are blank, tile and number", excerpt(text))
        })
    }
}
