//! Every 3x3 solution at once, for long batches. A* with the table always takes the same step from a board, so a
//! board's solution is that step and then its neighbour's solution.

use std::sync::{
    OnceLock,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use crate::{
    Move,
    heuristic::{Estimate, ExactLookup},
    search::{Counters, Path},
    state::{Arrival, GoalClass, MoveTable},
};

/// Searching this many boards takes as long as working out every path.
const BOARDS_BEFORE: usize = 8_000;
const BOARDS: usize = 181_440;

/// It is made once a searcher has had enough boards for that to pay.
#[derive(Default)]
pub(super) struct LazyPaths {
    asked: AtomicUsize,
    paths: OnceLock<Option<Paths>>,
}

impl LazyPaths {
    #[inline]
    pub fn get(&self, make: impl FnOnce() -> Option<Paths>) -> Option<&Paths> {
        match self.paths.get() {
            Some(paths) => paths.as_ref(),
            None if self.asked.fetch_add(1, Relaxed) < BOARDS_BEFORE => None,
            None => self.paths.get_or_init(make).as_ref(),
        }
    }
}

/// By a board's index.
pub(super) struct Paths {
    /// Two bits a move, the first lowest, and then a 1. The 31 moves of the hardest boards just fit.
    moves: Vec<u64>,
    /// How many successors A* would make on the way.
    generated: Vec<u8>,
}

impl Paths {
    /// `None` for another size, or if the entries do not lead to the goal.
    pub fn new(class: GoalClass, table: &ExactLookup, grid: &MoveTable) -> Option<Paths> {
        if (class.rows, class.cols) != (3, 3) {
            return None;
        }
        let (mut moves, mut generated) = (vec![0u64; BOARDS], vec![0u8; BOARDS]);
        let mut queue = vec![(table.goal, class.blank)];
        moves[table.goal as usize / 2] = 1;
        let mut next = 0;
        while let Some(&(position, blank)) = queue.get(next) {
            let (index, distance) = (position as usize / 2, table.value(&position));
            let (mut nearer, mut exits) = (None, 0);
            for exit in grid.exits(Arrival::start(blank)).iter() {
                let after = table.positions.slide(position, exit.blank(), blank);
                exits += 1;
                if table.value(&after) + 1 == distance {
                    nearer = Some((exit.step(), after as usize / 2));
                } else if std::mem::replace(&mut moves[after as usize / 2], 1) == 0 {
                    queue.push((after, exit.blank()));
                }
            }
            if next > 0 {
                let (step, after) = nearer?;
                moves[index] = moves[after] << 2 | step as u64;
                // The move that undoes the last is not made again.
                generated[index] = exits + generated[after].saturating_sub(1);
            }
            (moves[index].checked_ilog2()? == 2 * distance).then_some(())?;
            next += 1;
        }
        (next == BOARDS && table.intact().is_ok()).then_some(Paths { moves, generated })
    }

    /// What A* would find and count.
    #[inline]
    pub fn at(&self, index: usize) -> (Path, Counters) {
        let (bits, generated) = (self.moves[index], u64::from(self.generated[index]));
        let cost = bits.ilog2() / 2;
        let all = bits.to_le_bytes().map(|byte| FOUR_MOVES[usize::from(byte)]);
        let mut moves = all.as_flattened().to_vec();
        moves.truncate(cost as usize);
        let expanded = u64::from(cost);
        (Path { moves, cost }, Counters { expanded, generated, peak_frontier: generated + 1 - expanded })
    }
}

static FOUR_MOVES: [[Move; 4]; 256] = {
    let (mut moves, mut at) = ([[Move::Up; 4]; 256], 0);
    while at < 4 * 256 {
        moves[at / 4][at % 4] = Move::ALL[(at / 4) >> (2 * (at % 4)) & 3];
        at += 1;
    }
    moves
};
