//! Why a board cannot reach its goal, and which goal it may have been meant for.

use crate::{Board, Goal, Size, Solver};

/// Boards are much nearer to a goal if chance would put them this many standard deviations further away.
const DEVIATIONS: f64 = 2.5;
/// More boards than this do not lower the bar, or a slight lean in a large set would pass.
const MOST_COUNTED: usize = 16;

impl Board {
    /// How many pairs of tiles are out of order, read row by row without the blank.
    pub(crate) fn inversions(&self) -> usize {
        let tiles = self.tiles();
        let smaller_after =
            |(cell, tile)| tiles[cell..].iter().filter(|&later| *later != 0 && later < tile).count();
        tiles.iter().enumerate().map(smaller_after).sum()
    }

    /// The usual goals that it can reach.
    pub(crate) fn reachable_conventions(&self) -> impl Iterator<Item = Board> + '_ {
        conventions(self.size()).filter(|goal| self.can_reach(goal))
    }

    /// A usual goal that it is much nearer to than to `goal`.
    pub(crate) fn plausible_goal(&self, goal: &Board) -> Option<Board> {
        Board::likely_goal(std::slice::from_ref(self), goal)
    }

    /// A usual goal that boards of one size can reach, and are much nearer to than to `goal` and than chance
    /// would put them. Every board can reach some, so reaching one is no evidence.
    pub(crate) fn likely_goal(boards: &[Board], goal: &Board) -> Option<Board> {
        if !goal.is_usual() {
            return None;
        }
        let (by_chance, deviation) = remoteness_by_chance(goal.size());
        let margin = DEVIATIONS * deviation / (boards.len().min(MOST_COUNTED) as f64).sqrt();
        let others = conventions(goal.size()).filter(|other| other != goal);
        let near = others.filter_map(|other| {
            let reaching = Vec::from_iter(boards.iter().filter(|board| board.can_reach(&other)));
            let mean = (4 * reaching.len() >= 3 * boards.len()).then(|| remoteness(&reaching, &other))??;
            // Boards that cannot reach `goal` need only be nearer.
            let lead = if reaching.iter().any(|board| board.can_reach(goal)) { margin } else { 0.0 };
            let beats_goal = || remoteness(&reaching, goal).is_none_or(|own| mean + lead < own);
            (mean + margin <= by_chance && beats_goal()).then_some((mean, other))
        });
        near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, other)| other)
    }
}

/// The named goals, then blank-last listed by columns.
fn conventions(size: Size) -> impl Iterator<Item = Board> {
    let by_column = (0..size.cells()).map(|cell| {
        let (row, col) = (cell / size.cols(), cell % size.cols());
        ((col * size.rows() + row + 1) % size.cells()) as u8
    });
    let by_column = Board::from_permutation(size, by_column.collect());
    Goal::NAMED.into_iter().filter_map(move |goal| goal.board(size).ok()).chain([by_column])
}

/// The boards' mean distance: the true one at 3x3, where it is a lookup, and else Manhattan's.
fn remoteness(boards: &[&Board], goal: &Board) -> Option<f64> {
    let size = goal.size();
    let exact = (size == Size::default()).then(|| Solver::new(goal.clone()));
    let distance = |board: &&Board| match &exact {
        Some(solver) => Some(solver.distance(board).ok()?? as usize),
        None => {
            let tiles = board.tiles().iter().enumerate().filter(|(_, tile)| **tile != 0);
            Some(tiles.map(|(cell, &tile)| size.steps_between(cell, goal.cell_of(tile))).sum())
        }
    };
    Some(boards.iter().map(distance).sum::<Option<usize>>()? as f64 / boards.len() as f64)
}

/// The mean and standard deviation of a random board's [`remoteness`].
fn remoteness_by_chance(size: Size) -> (f64, f64) {
    if size == Size::default() {
        return (22.0, 3.4);
    }
    // The gap between two random cells of a row or column.
    let mean = |side: f64| (side * side - 1.0) / (3.0 * side);
    let variance = |side: f64| side * side / 18.0;
    let (rows, cols, tiles) = (size.rows() as f64, size.cols() as f64, (size.cells() - 1) as f64);
    (tiles * (mean(rows) + mean(cols)), (tiles * (variance(rows) + variance(cols))).sqrt())
}
