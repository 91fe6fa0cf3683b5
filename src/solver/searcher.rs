//! A search made ready for many boards.

use std::{ops::ControlFlow, time::Duration};

use super::{
    Solution,
    bracket::solve_from_both_sides,
    by_table,
    fast::{Fast, after_limit, brief_search, with_bounds},
    jobs,
    loops::{Run, Wanted},
    plain,
    setup::Setup,
    shelf::Shelf,
};
use crate::{
    Algorithm, Board, Error, Heuristic, Result, Search, TileMove,
    error::bad_input,
    heuristic::Prepared,
    monitor::Control,
    puzzle::Rules,
    search::{Counters, Limits},
};

/// One algorithm and heuristic, ready to solve boards. Made by [`Solver::searcher`](crate::Solver::searcher).
///
/// ```
/// use taquin::{Heuristic, Search, Solver};
///
/// let manhattan = Solver::default().searcher(&Search::default().heuristic(Heuristic::Manhattan))?;
/// let solution = manhattan.solve(&"867254301".parse()?)?.unwrap();
/// assert_eq!(solution.moves().len(), 31);
/// assert!(solution.expanded() > 31);
/// # Ok::<(), taquin::Error>(())
/// ```
pub struct Searcher {
    pub(super) setup: Setup,
    pub(super) fast: Option<Fast>,
    /// A brief optimal search that goes first: before a beam, or before pattern databases that are slow to make.
    first_try: Option<Box<Searcher>>,
}

impl Searcher {
    pub(super) fn new(
        shelf: &Shelf,
        control: &Control,
        timeout: Option<Duration>,
        search: &Search,
    ) -> Result<Searcher> {
        let setup = Setup::new(shelf, control, timeout, search)?;
        let is_fast = setup.algorithm == Algorithm::Beam;
        let fast = is_fast.then(|| Fast::new(shelf.goal.size(), timeout, search.width)).transpose()?;
        let has_priced_patterns =
            !shelf.book.rules.are_usual() && matches!(setup.heuristic, Heuristic::Pattern);
        let first_try = match is_fast || has_priced_patterns && search.is_left_to_us() {
            true => brief_search(shelf, control, search.width.is_none())?,
            false => None,
        };
        let first_try = first_try.map(|setup| Box::new(Searcher { setup, fast: None, first_try: None }));
        Ok(Searcher { setup, fast, first_try })
    }

    /// The algorithm that was asked for or chosen.
    pub fn algorithm(&self) -> Algorithm {
        self.setup.algorithm
    }

    /// The heuristic that was asked for or chosen. An algorithm that uses none has [`Heuristic::Zero`].
    pub fn heuristic(&self) -> &Heuristic {
        &self.setup.heuristic
    }

    /// The options that were set and mean nothing to this algorithm, by their names in [`Search`].
    pub fn ignored_options(&self) -> Vec<&'static str> {
        self.setup.search.ignored_by(self.setup.algorithm)
    }

    /// A solution, or `None` if the board is unsolvable, which takes no search.
    pub fn solve(&self, board: &Board) -> Result<Option<Solution>> {
        self.solve_knowing(board, None)
    }

    /// A `known` solution stands in for the beam's.
    #[inline]
    pub(crate) fn solve_knowing(
        &self,
        board: &Board,
        known: Option<&[TileMove]>,
    ) -> Result<Option<Solution>> {
        let mut lower_bound = 0;
        match self.first_try.as_ref().map(|brief| brief.solve_exactly(board)) {
            Some(Err(Error::Limit { lower_bound: proved, .. })) => lower_bound = proved,
            Some(solved) => return Ok(solved?.map(|solution| Solution { is_first_try: true, ..solution })),
            None => {}
        }
        match (&self.fast, known) {
            (Some(_), Some(moves)) => Ok(Some(
                Solution::under(self.rules(), board, moves, Counters::START).proving(Some(lower_bound)),
            )),
            (Some(beam), None) => beam.solve(&self.setup, board, lower_bound),
            (None, _) => self.solve_exactly(board).or_else(|error| {
                let (error, proved) = after_limit(&self.setup, board, error);
                proved.filter(|_| self.setup.search.is_left_to_us()).map(Some).ok_or(error)
            }),
        }
    }

    /// What [`solve`](Searcher::solve) gives for each board, in order and on this thread.
    ///
    /// ```
    /// use taquin::{Search, Solver};
    ///
    /// let searcher = Solver::default().searcher(&Search::default())?;
    /// let boards = ["867254301".parse()?, "123456708".parse()?];
    /// for (solution, length) in searcher.solve_each(&boards).zip([31, 1]) {
    ///     assert_eq!(solution?.unwrap().moves().len(), length);
    /// }
    /// # Ok::<(), taquin::Error>(())
    /// ```
    pub fn solve_each(&self, boards: &[Board]) -> impl Iterator<Item = Result<Option<Solution>>> {
        boards.iter().map(|board| self.solve(board))
    }

    #[inline]
    fn solve_exactly(&self, board: &Board) -> Result<Option<Solution>> {
        let setup @ Setup { search, prepared, .. } = &self.setup;
        board.check_against(&setup.goal)?;
        if setup.is_plain {
            return plain::solve(setup, board, None, None);
        }
        let is_free = || setup.is_optimal && search.order.is_none() && search.max_expanded.is_none();
        let found = match by_table::follow(setup, board)? {
            Some(found) if by_table::is_the_answer(setup) => Some(found),
            _ if matches!(prepared, Prepared::Partitions(_)) && setup.algorithm.deepens() && is_free() => {
                solve_from_both_sides(setup, board)?
            }
            _ => jobs::start(Run { setup, board, wanted: Wanted::First })?,
        };
        Ok(found.map(|found| setup.solution(board, found)))
    }

    /// Gives `each` every optimal solution, until it breaks. An unsolvable board has none.
    ///
    /// This is always IDA*, and needs a built-in heuristic and no weight.
    pub fn solve_all(&self, board: &Board, mut each: impl FnMut(Solution) -> ControlFlow<()>) -> Result<()> {
        let setup = &self.setup;
        board.check_against(&setup.goal)?;
        if !setup.is_optimal {
            return Err(bad_input!(
                "listing every optimal solution needs an optimal algorithm, an admissible built-in heuristic and no weight"
            ));
        }
        if setup.is_plain {
            let searched = plain::solve(setup, board, None, Some(&mut each));
            return searched.map(drop).map_err(|error| with_bounds(setup, board, error));
        }
        by_table::follow(setup, board)?;
        let each = &mut |path, counters| each(setup.solution(board, (path, counters)));
        let searched = jobs::start(Run { setup, board, wanted: Wanted::All(each) });
        searched.map(drop).map_err(|error| with_bounds(setup, board, error))
    }

    /// The heuristic's value for a board, or `None` if it is unsolvable. With this a search of your own can use it:
    /// see [`Problem`](crate::Problem).
    pub fn estimate(&self, board: &Board) -> Result<Option<f64>> {
        board.check_against(self.goal())?;
        let boards =
            if board.can_reach(self.goal()) { std::slice::from_ref(board) } else { return Ok(None) };
        Ok(self.estimates(boards)?.pop())
    }

    /// Whether a solvable board needs fewer moves than this. IDA* can tell sooner than it finds the distance.
    pub(super) fn is_nearer_than(&self, board: &Board, moves: u32) -> Result<bool> {
        let wanted = Wanted::FirstUnless(&mut |bound, _| Ok(bound >= moves));
        Ok(jobs::start(Run { setup: &self.setup, board, wanted })?.is_some())
    }

    /// The heuristic's value for each board, which must be solvable and of the goal's size.
    pub(crate) fn estimates(&self, boards: &[Board]) -> Result<Vec<f64>> {
        self.setup.estimates(boards)
    }

    /// Looks estimates up in `values`, which go by the [`Oracle`](super::Oracle)'s numbers.
    pub(crate) fn use_values(&mut self, values: Vec<u16>) {
        let ranking = self.setup.ranking.expect("an oracle numbers only ranked boards");
        self.setup.prepared = Prepared::recorded(self.setup.frame.class(), ranking, values);
    }

    /// The search that found one of this searcher's solutions.
    pub(crate) fn source_of(&self, solution: &Solution) -> &Searcher {
        self.first_try.as_deref().filter(|_| solution.is_first_try).unwrap_or(self)
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.setup.book.rules
    }

    /// The same for two boards that the rules do not tell apart.
    pub(crate) fn key(&self, board: &Board) -> Board {
        match (!self.goal().is_usual()).then(|| self.setup.book.variant()) {
            Some(Ok(variant)) => variant.board(&variant.key(&crate::state::cells_of(board))),
            _ => board.clone(),
        }
    }

    /// Whether its counts are not the textbook's, because it takes shortcuts.
    pub(crate) fn takes_shortcuts(&self) -> bool {
        let Setup { algorithm, prepared, search, is_plain, is_optimal, .. } = &self.setup;
        let has_patterns = matches!(prepared, Prepared::Patterns(_) | Prepared::Partitions(_));
        let skips_bounds = *is_optimal && !search.counts && !self.rules().has_even_steps();
        *algorithm == Algorithm::IdaStar
            && search.order.is_none()
            && if *is_plain { skips_bounds } else { has_patterns }
    }

    /// Whether it is the plain A* that [`Solver::expansion_bounds`](crate::Solver::expansion_bounds) is about.
    pub(crate) fn has_expansion_bounds(&self) -> bool {
        self.algorithm() == Algorithm::AStar
            && self.is_optimal()
            && self.is_consistent()
            && self.setup.search.closed_set
    }

    /// Whether no move lowers its heuristic by more than the move costs.
    pub(crate) fn is_consistent(&self) -> bool {
        let is_priced = matches!(self.heuristic(), Heuristic::Pattern) && !self.rules().are_usual();
        self.heuristic().is_admissible() && !is_priced
    }

    pub(crate) fn goal(&self) -> &Board {
        &self.setup.goal
    }

    /// Whether it guarantees that no solution is shorter than its own.
    pub(crate) fn is_optimal(&self) -> bool {
        self.setup.is_optimal
    }

    /// Starts the clock.
    pub(crate) fn limits(&self) -> Limits<'_> {
        self.setup.limits(0)
    }
}
