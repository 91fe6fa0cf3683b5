use std::fmt;

use super::{Board, Move, Size, Tiles};
use crate::{Result, error::bad_input};

/// What counts as solved: one of the usual conventions at any size, or one board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// `1 2 3/4 5 6/7 8 0`
    #[default]
    BlankLast,
    /// `0 1 2/3 4 5/6 7 8`
    BlankFirst,
    /// `1 2 3/8 0 4/7 6 5`
    Spiral,
    /// Any board, or a [loose goal](Board::loose_goal).
    Board(Board),
}

impl Goal {
    pub(crate) const NAMED: [Goal; 3] = [Goal::BlankLast, Goal::BlankFirst, Goal::Spiral];

    /// The solved board at `size`. Fails if the goal is a board of another size.
    pub fn board(&self, size: Size) -> Result<Board> {
        let cells = size.cells();
        let tiles = match self {
            Goal::BlankLast => (1..=cells).map(|tile| (tile % cells) as u8).collect(),
            Goal::BlankFirst => (0..cells).map(|tile| tile as u8).collect(),
            Goal::Spiral => spiral(size),
            Goal::Board(goal) if goal.size() == size => return Ok(goal.clone()),
            Goal::Board(goal) => {
                return Err(bad_input!("the board is {size} but the goal is {}", goal.size()));
            }
        };
        Ok(Board::from_permutation(size, tiles))
    }

    /// The size, if the goal is a board.
    pub fn size(&self) -> Option<Size> {
        match self {
            Goal::Board(goal) => Some(goal.size()),
            _ => None,
        }
    }

    /// The convention that has this name.
    pub(crate) fn named(name: &str) -> Option<Goal> {
        match name.trim().trim_matches(['"', '\'']).to_lowercase().replace(['_', ' '], "-").as_str() {
            "blank-last" => Some(Goal::BlankLast),
            "blank-first" => Some(Goal::BlankFirst),
            "spiral" | "snail" => Some(Goal::Spiral),
            _ => None,
        }
    }

    /// A loose goal in plain text, or why it is none. Any other text gives `None`.
    pub(crate) fn loose(text: &str, size: Option<Size>) -> Option<Result<Goal>> {
        let (size, tiles) = super::plain::loose_tiles(text, size)?;
        let is_loose = (tiles.contains(&0) || text.contains('?')) && Board::new(size, &tiles).is_err();
        is_loose.then(|| Board::loose_goal(size, &tiles).map(Goal::Board))
    }

    /// The convention that `board` is the goal of, or else the board itself.
    pub(crate) fn naming(board: &Board) -> Goal {
        let fits = |goal: &Goal| goal.board(board.size()).is_ok_and(|goal| goal == *board);
        Goal::NAMED.into_iter().find(fits).unwrap_or_else(|| Goal::Board(board.clone()))
    }

    /// The goal as one word of a shell command.
    pub(crate) fn argument(&self) -> String {
        match self {
            Goal::Board(goal) => format!("'{goal}'"),
            named => named.to_string(),
        }
    }
}

/// Clockwise from the top left; the cell left over is the blank.
fn spiral(size: Size) -> Tiles {
    let mut tiles = Tiles::from_elem(0, size.cells());
    let mut cell = 0;
    let mut turns = [Move::Right, Move::Down, Move::Left, Move::Up].into_iter().cycle().peekable();
    for tile in 1..size.cells() {
        tiles[cell] = tile as u8;
        cell = loop {
            let ahead = turns.peek().and_then(|&heading| size.step(cell, heading));
            match ahead.filter(|&ahead| tiles[ahead] == 0) {
                Some(free) => break free,
                None => turns.next(),
            };
        };
    }
    tiles
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Goal::BlankLast => f.write_str("blank-last"),
            Goal::BlankFirst => f.write_str("blank-first"),
            Goal::Spiral => f.write_str("spiral"),
            Goal::Board(goal) => goal.fmt(f),
        }
    }
}
