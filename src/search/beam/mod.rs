//! Short solutions of any solvable board, soon, with no promise that they are the shortest.
//!
//! A beam search runs until it reaches the goal or stops getting closer. In that case the
//! constructive method of [`placing`] finishes a line of the board, and what is left is solved in
//! the same way. The board shrinks each time, so this always ends.
//!
//! A result depends only on the board, the goal and the width: all arithmetic is in integers, and
//! no clock is read. `tools/guide` compiles the beam and the guides too, so those files use nothing
//! of the crate but [`GoalClass`].

mod floor;
mod guide;
mod layers;
#[cfg(feature = "guides")]
mod learned;
#[cfg(not(feature = "guides"))]
mod manhattan;
#[cfg_attr(not(feature = "guides"), allow(dead_code, reason = "it still sizes the beam"))]
mod neighbours;
#[cfg_attr(not(feature = "guides"), allow(dead_code, reason = "it still sizes the beam"))]
mod network;
mod placing;
mod seen;
pub(crate) mod shortening;
mod width;

use floor::{Floor, blank_of};
use guide::Guide;
use layers::{Beam, SOLVED};
pub(crate) use width::Width;

use super::Counters;
use crate::{
    Board, Move, Result, Size,
    state::{Frame, GoalClass, State, Wide},
};

/// The beam gives up after this many moves with no better score.
const PATIENCE: usize = 80;

/// Asked before each layer. Its error ends the search.
pub(crate) type Check<'a> = &'a dyn Fn() -> Result<()>;

/// Moves that take a solvable board to the goal.
pub(crate) fn solve(
    board: &Board,
    goal: &Board,
    width: Width,
    check: Check,
) -> Result<(Vec<Move>, Counters)> {
    let mut effort = Effort { width, check, counters: Counters::START };
    let mut moves: Vec<Move> = Vec::new();
    // Where two searches meet, one may undo the other's last moves.
    for step in effort.solve(board, goal, false)? {
        if moves.pop_if(|last| *last == step.opposite()).is_none() {
            moves.push(step);
        }
    }
    Ok((moves, effort.counters))
}

struct Effort<'a> {
    width: Width,
    check: Check<'a>,
    counters: Counters,
}

impl Effort<'_> {
    /// `is_stuck` says that the beam has given up on these tiles, and none has moved since.
    fn solve(&mut self, board: &Board, goal: &Board, is_stuck: bool) -> Result<Vec<Move>> {
        // In the canonical frame, the first column is a short side, and far from the blank's home.
        let frame = Frame::new(goal);
        let (class, (state, _)) = (frame.class(), frame.state::<Wide<{ Size::MAX_CELLS }>>(board));
        let mut tiles: Vec<_> = (0..class.cells()).map(|cell| class.home(state.tile(cell)) as u8).collect();
        let mut steps = if is_stuck || board == goal { Vec::new() } else { self.search(class, &tiles)? };
        let (floor, mut blank) = (Floor::new(class), blank_of(class, &tiles));
        steps.iter().for_each(|&step| _ = floor.slide(&mut tiles, &mut blank, step));

        let placed = placing::place_column(class, &mut tiles);
        steps.extend(&placed);
        if !tiles.is_sorted() {
            let goal = (0..class.cells()).map(|cell| cell as u8).collect();
            let [board, goal] = [tiles, goal].map(|tiles| without_first_column(class, &tiles));
            steps.extend(self.solve(&board, &goal, placed.is_empty())?.into_iter().map(|step| step as u8));
        }
        Ok(steps.into_iter().map(|step| frame.user_move(Move::ALL[usize::from(step)])).collect())
    }

    /// Picks the guide, and the smallest nodes that hold the board.
    #[cfg(feature = "guides")]
    fn search(&mut self, class: GoalClass, tiles: &[u8]) -> Result<Vec<u8>> {
        use learned::{correction, neighbours};
        match (class.rows, class.cols) {
            (5, 5) => self.descend::<_, 25>(&(&neighbours::<9>(class), &correction(class)), class, tiles),
            (6, 6) | (7, 7) => {
                self.descend::<_, 49>(&(&neighbours::<11>(class), &correction(class)), class, tiles)
            }
            (_, ..=7) => self.descend::<_, 49>(&neighbours::<11>(class), class, tiles),
            (_, ..=10) => self.descend::<_, 100>(&neighbours::<14>(class), class, tiles),
            _ => self.descend::<_, 256>(&neighbours::<20>(class), class, tiles),
        }
    }

    #[cfg(not(feature = "guides"))]
    fn search(&mut self, class: GoalClass, tiles: &[u8]) -> Result<Vec<u8>> {
        self.descend::<_, 256>(&manhattan::Manhattan(Size::new(class.rows, class.cols)?), class, tiles)
    }

    /// Moves to the goal, or else to the best board that the beam met.
    fn descend<G: Guide, const N: usize>(
        &mut self,
        guide: &G,
        class: GoalClass,
        tiles: &[u8],
    ) -> Result<Vec<u8>> {
        let mut beam = Beam::<G, N>::new(guide, class, tiles, self.width.get());
        let Some(mut record) = beam.best().map(|best| (best, 0)) else { return Ok(Vec::new()) };
        for depth in 0.. {
            self.counters.expanded += beam.layer().len() as u64;
            self.counters.generated += beam.candidates().len() as u64;
            self.counters.peak_frontier = self.counters.peak_frontier.max(beam.layer().len() as u64);
            match beam.best() {
                Some(best) if best.score() < record.0.score() => record = (best, depth),
                Some(_) if depth < record.1 + PATIENCE => {}
                _ => break,
            }
            if record.0.score() == SOLVED {
                break;
            }
            (self.check)()?;
            beam.advance();
        }
        Ok(beam.path(record.1, record.0))
    }
}

/// The board that is left once the first column is in place.
fn without_first_column(class: GoalClass, tiles: &[u8]) -> Board {
    let size = Size::new(class.rows, class.cols - 1).expect("a 2x2 board is placed whole");
    let home = |tile: usize| tile - tile / class.cols - 1;
    let rest = GoalClass::new(class.rows, class.cols - 1, home(class.blank));
    let tiles = tiles.chunks(class.cols).flat_map(|row| &row[1..]);
    Board::from_permutation(size, tiles.map(|&tile| rest.tile_at(home(tile.into()))).collect())
}
