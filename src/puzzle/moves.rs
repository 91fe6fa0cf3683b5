/// The direction in which the blank moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Move {
    /// The blank swaps with the tile above it.
    Up,
    /// The blank swaps with the tile below it.
    Down,
    /// The blank swaps with the tile to its left.
    Left,
    /// The blank swaps with the tile to its right.
    Right,
}

impl Move {
    /// Up, down, left, right.
    pub const ALL: [Move; 4] = [Move::Up, Move::Down, Move::Left, Move::Right];

    pub(crate) fn letter(self) -> char {
        ['U', 'D', 'L', 'R'][self as usize]
    }

    /// The move that undoes this one, which is also the way the tile slides.
    pub fn opposite(self) -> Move {
        Move::ALL[self as usize ^ 1]
    }
}

/// A move with its tile, which tells it apart where a board has several blanks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TileMove {
    /// The way that the blank goes.
    pub direction: Move,
    /// The tile that slides, or 0 for whichever can.
    pub tile: u8,
}

impl From<Move> for TileMove {
    fn from(direction: Move) -> TileMove {
        TileMove { direction, tile: 0 }
    }
}

impl TileMove {
    pub(crate) fn opposite(self) -> TileMove {
        TileMove { direction: self.direction.opposite(), ..self }
    }
}
