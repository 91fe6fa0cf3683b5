//! The distances of many boards at once.

use super::Solver;
use crate::{Board, Error, Result, error::bad_input, parallel};

impl Solver {
    /// The distances of boards laid end to end in `tiles`, each row by row.
    /// Boards that need a search share the threads.
    ///
    /// `at_limit` is given the [`Error::Limit`] of a search that reaches one. It returns the value to stand in for
    /// that distance, or an error that ends the batch, as `Err` itself does.
    ///
    /// ```
    /// let tiles = [1, 2, 3, 4, 5, 6, 7, 0, 8, /* and */ 2, 1, 3, 4, 5, 6, 7, 8, 0];
    /// assert_eq!(taquin::Solver::default().distances(&tiles, Err)?, [Some(1), None]);
    /// # Ok::<(), taquin::Error>(())
    /// ```
    pub fn distances(
        &self,
        tiles: &[u8],
        at_limit: impl Fn(Error) -> Result<u32> + Sync,
    ) -> Result<Vec<Option<u32>>> {
        let size = self.goal().size();
        let distance = |(number, tiles): (usize, &[u8])| match self.distance(
            &Board::for_goal(self.goal(), tiles).map_err(|fault| bad_input!("board {number}: {fault}"))?,
        ) {
            Err(limit @ Error::Limit { .. }) => at_limit(limit).map(Some),
            distance => distance,
        };
        let boards = tiles.len().div_ceil(size.cells());
        let step = if self.has_table()? { 1 << 14 } else { 1 };
        let batch = |range: std::ops::Range<usize>| -> Result<Vec<_>> {
            range
                .clone()
                .zip(tiles[range.start * size.cells()..].chunks(size.cells()))
                .map(distance)
                .collect()
        };
        let mut distances = Vec::with_capacity(boards);
        parallel::try_in_order(self.control.threads(), parallel::ranges(boards, step), batch, |batch| {
            distances.extend(batch?);
            self.control.advance("finding distances", distances.len(), boards)
        })?;
        Ok(distances)
    }
}
