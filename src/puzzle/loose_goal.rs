//! Goals that are not one board with each tile once: they have equal tiles, several blanks, or open cells (`?`).

use super::{Board, Size, Tiles};
use crate::{Result, error::bad_input};

impl Board {
    /// Makes a goal, which may repeat a tile, have several blanks, and have [`Board::ANY`] in some cells.
    ///
    /// ```
    /// use taquin::{Board, Size, Solver};
    ///
    /// let goal = Board::loose_goal(Size::new(2, 3)?, &[1, 1, 1, 2, 2, 0])?;
    /// let board = Board::for_goal(&goal, &[2, 2, 0, 1, 1, 1])?;
    /// assert_eq!(Solver::new(goal).distance(&board)?, Some(9));
    /// # Ok::<(), taquin::Error>(())
    /// ```
    pub fn loose_goal(size: Size, tiles: &[u8]) -> Result<Board> {
        let (cells, count) = (size.cells(), |tile: u8| tiles.iter().filter(|&&other| other == tile).count());
        let is_tile = |&tile: &u8| usize::from(tile) < cells || tile == Board::ANY;
        if cells == Size::MAX_CELLS
            || tiles.len() != cells
            || !tiles.iter().all(is_tile)
            || count(0) + count(Board::ANY) == 0
        {
            return Board::new(size, tiles);
        } else if count(0) + count(Board::ANY) == cells {
            return Err(bad_input!("it names no tile"));
        } else if count(0) > 1 && (1..cells).any(|tile| count(tile as u8) > 1) {
            return Err(bad_input!(
                "it has both equal tiles and several blanks, so a tile and a direction would not name one move"
            ));
        }
        let goal = Board::of_any_tiles(size, Tiles::from_slice(tiles));
        Ok(if count(Board::ANY) == 1 { goal.filled() } else { goal })
    }

    /// Makes a board from its tiles, row by row. Fails unless they are the goal's.
    pub fn for_goal(goal: &Board, tiles: &[u8]) -> Result<Board> {
        if goal.is_usual() || tiles.len() != goal.size().cells() {
            return Board::new(goal.size(), tiles);
        }
        let board = Board::of_any_tiles(goal.size(), Tiles::from_slice(tiles));
        board.check_against(goal).map(|()| board)
    }

    /// Whether it has the goal's tile in each cell that is not open.
    #[inline]
    pub fn solves(&self, goal: &Board) -> bool {
        let fits = |(&tile, &wanted): (&u8, &u8)| tile == wanted || goal.is_open(wanted);
        self == goal
            || !goal.is_usual()
                && self.size() == goal.size()
                && self.tiles().iter().zip(goal.tiles()).all(fits)
    }

    /// A board that solves this goal. Its open cells get the lowest tiles that the goal does not name.
    pub fn filled(&self) -> Board {
        let mut spare = self.spare_tiles().into_iter();
        let tile = |&tile: &u8| if self.is_open(tile) { spare.next().unwrap_or(0) } else { tile };
        Board::of_any_tiles(self.size(), self.tiles().iter().map(tile).collect())
    }

    /// The tiles for the open cells, in order, with the blank last if it is one of them.
    fn spare_tiles(&self) -> Vec<u8> {
        let open = self.tiles().iter().filter(|&&tile| self.is_open(tile)).count();
        let blank = (!self.tiles().contains(&0)).then_some(0);
        let unnamed = (1..Board::ANY).filter(|tile| !self.tiles().contains(tile));
        unnamed.take(open.saturating_sub(blank.iter().len())).chain(blank).collect()
    }

    /// Fails unless it has the goal's size and tiles.
    #[inline]
    pub(crate) fn check_against(&self, goal: &Board) -> Result<()> {
        if self.size() == goal.size() && self.is_usual() && goal.is_usual() {
            return Ok(());
        }
        self.compare_tiles(goal)
    }

    fn compare_tiles(&self, goal: &Board) -> Result<()> {
        if self.size() != goal.size() {
            return Err(bad_input!("the board is {} but the goal is {}", self.size(), goal.size()));
        }
        let (solved, mut surplus) = (goal.filled(), [0i16; 256]);
        for (&own, &wanted) in self.tiles().iter().zip(solved.tiles()) {
            surplus[usize::from(own)] += 1;
            surplus[usize::from(wanted)] -= 1;
        }
        let Some(tile) = surplus.iter().position(|&more| more > 0) else { return Ok(()) };
        let times =
            |board: &Board| match board.tiles().iter().filter(|&&other| usize::from(other) == tile).count() {
                0 => "nowhere".into(),
                1 => "once".into(),
                2 => "twice".into(),
                times => format!("{times} times"),
            };
        let name = match tile as u8 {
            0 => "the blank".into(),
            open if self.is_open(open) => "`?`".into(),
            _ => format!("tile {tile}"),
        };
        Err(bad_input!("the board has {name} {}, but the goal {goal} has it {}", times(self), times(&solved)))
    }

    /// Whether any moves lead from this board to `goal`. Decided by parity, with no search.
    #[inline]
    pub fn can_reach(&self, goal: &Board) -> bool {
        if self.is_usual() && goal.is_usual() {
            return self.size() == goal.size() && self.parity() == goal.parity();
        }
        self.check_against(goal).is_ok()
            && (!goal.splits_by_parity() || self.parity() == goal.filled().parity())
    }

    /// Whether half of this goal's boards are unsolvable. None is if swapping some two tiles of a solved board
    /// changes its parity, and leaves it solved.
    pub(crate) fn splits_by_parity(&self) -> bool {
        let solved = self.filled();
        solved.is_usual()
            && match self.spare_tiles()[..] {
                [] | [_] => true,
                [tile, other] => solved.swapped(tile, other).parity() == solved.parity(),
                _ => false,
            }
    }
}
