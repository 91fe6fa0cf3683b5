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
