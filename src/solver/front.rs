//! A goal and its settings, from which every job starts.

use std::{
    num::NonZero,
    sync::{Arc, OnceLock},
    time::Duration,
};

use super::{Searcher, Solution, fast::by_beam, shelf::Shelf};
use crate::{
    Board, Cost, Error, Goal, Heuristic, Monitor, Move, Result, Search, Size, TableInfo, Tables, TileMove,
    monitor::Control,
    puzzle::Rules,
    search::beam::Width,
    state::{State, Wide, cells_of},
};

/// Answers questions about the boards of one goal. It can be shared between threads.
///
/// ```
/// use taquin::{Goal, Size, Solver};
///
/// let solver = Solver::new(Goal::Spiral.board(Size::new(3, 3)?)?);
/// assert_eq!(solver.distance(&"283104765".parse()?)?, Some(4));
/// assert_eq!(solver.distance(&"123456780".parse()?)?, None); // unsolvable
/// # Ok::<(), taquin::Error>(())
/// ```
pub struct Solver {
    pub(super) shelf: Shelf,
    pub(crate) control: Control,
    pub(crate) timeout: Option<Duration>,
    fastest: OnceLock<Searcher>,
    built_in: OnceLock<Vec<Searcher>>,
    other_costs: OnceLock<Vec<Solver>>,
}

impl Default for Solver {
    /// The 8-puzzle with the goal `1 2 3/4 5 6/7 8 0`.
    fn default() -> Solver {
        Solver::new(Goal::BlankLast.board(Size::default()).expect("a named goal has every size"))
    }
}

impl Solver {
    /// A solver for boards of the goal's size. It opens or builds tables when it first needs them.
    pub fn new(goal: Board) -> Solver {
        Solver {
            shelf: Shelf::new(Rules::new(goal, Cost::Move), Tables::default()),
            control: Control::default(),
            timeout: None,
            fastest: OnceLock::new(),
            built_in: OnceLock::new(),
            other_costs: OnceLock::new(),
        }
    }

    /// Keeps tables there instead of in memory.
    pub fn with_tables(self, tables: Tables) -> Solver {
        Solver { shelf: Shelf::with_book(self.shelf.book.clone(), tables), ..self.unprepared() }
    }

    /// Moves have this cost, and a distance is the least cost of a solution.
    ///
    /// ```
    /// use taquin::{Cost, Solver};
    ///
    /// let board = "123406758".parse()?;
    /// assert_eq!(Solver::default().with_cost(Cost::Tile).distance(&board)?, Some(5 + 8));
    ///
    /// let solver = Solver::default().with_cost(Cost::Inverse);
    /// assert_eq!((solver.distance(&board)?, solver.unit()), (Some(840 / 5 + 840 / 8), 840));
    /// # Ok::<(), taquin::Error>(())
    /// ```
    pub fn with_cost(self, cost: Cost) -> Solver {
        self.for_rules(Rules::new(self.goal().clone(), cost))
    }

    /// What a move costs.
    pub fn cost(&self) -> &Cost {
        &self.rules().cost
    }

    /// What the cheapest move costs.
    pub fn least_price(&self) -> u32 {
        let (rules, solved) = (self.rules(), self.goal().filled());
        let tiles = solved.tiles().iter().filter(|&&tile| tile != 0);
        tiles.flat_map(|&tile| Move::ALL.map(|way| rules.price(tile, way))).fold(u32::MAX, u32::min)
    }

    /// What these moves cost from a board, as far as they are legal.
    pub fn cost_of<M: Copy + Into<TileMove>>(&self, board: &Board, moves: &[M]) -> u64 {
        self.rules().cost_of(board, moves)
    }

    /// Distances and costs are whole numbers, and this many make 1. It is 1 unless prices have fractions.
    /// Wherever boards are chosen or grouped by distance, that is a whole cost, rounded down.
    pub fn unit(&self) -> u32 {
        self.rules().scale.unit
    }

    #[inline]
    pub(crate) fn rules(&self) -> &Rules {
        &self.shelf.book.rules
    }

    /// Reports progress to `monitor`, and lets it cancel.
    pub fn with_monitor(self, monitor: Arc<dyn Monitor>) -> Solver {
        Solver { control: Control { monitor, threads: self.control.threads }, ..self.unprepared() }
    }

    /// Uses this many threads, or every core for 0, which is the default.
    pub fn with_threads(mut self, threads: usize) -> Solver {
        self.control.threads = NonZero::new(threads);
        self.unprepared()
    }

    /// Ends each search after this long with [`Error::Limit`]. The default is no limit.
    pub fn with_timeout(self, timeout: Duration) -> Solver {
        Solver { timeout: Some(timeout), ..self.unprepared() }
    }

    fn unprepared(self) -> Solver {
        Solver { fastest: OnceLock::new(), built_in: OnceLock::new(), ..self }
    }

    /// A solver with the same settings for another goal, of any size.
    pub fn for_goal(&self, goal: Board) -> Solver {
        self.for_rules(Rules::new(goal, self.cost().clone()))
    }

    /// A solver for each other named cost, where its table is quick to make.
    pub(crate) fn other_costs(&self) -> impl Iterator<Item = &Solver> {
        let others = || {
            let costs =
                Cost::NAMED.into_iter().filter(|cost| cost != self.cost() && self.goal().size().cells() <= 9);
            costs.map(|cost| self.for_rules(Rules::new(self.goal().clone(), cost))).collect()
        };
        self.other_costs.get_or_init(others).iter()
    }

    pub(crate) fn for_rules(&self, rules: Rules) -> Solver {
        let (book, tables) = (&self.shelf.book, self.shelf.tables.clone());
        let shelf = if rules == book.rules {
            Shelf::with_book(book.clone(), tables)
        } else {
            Shelf::new(rules, tables)
        };
        let control = self.control.clone();
        Solver {
            shelf,
            control,
            timeout: self.timeout,
            fastest: OnceLock::new(),
            built_in: OnceLock::new(),
            other_costs: OnceLock::new(),
        }
    }

    /// The solved board.
    #[inline]
    pub fn goal(&self) -> &Board {
        &self.shelf.goal
    }

    /// The fewest moves that solve the board, or else [their least cost](Solver::with_cost), or `None` if it is unsolvable.
    #[inline]
    pub fn distance(&self, board: &Board) -> Result<Option<u32>> {
        board.check_against(self.goal())?;
        match self.shelf.exact_if_built(&self.control)? {
            Some(exact) => {
                let (state, blank) = self.shelf.frame.state(board);
                exact.distance(state, blank)
            }
            None => match self.shelf.book.table_if_any() {
                Some(table) => Ok(table.cost(&cells_of(board))),
                None => Ok(self.solve(board)?.map(|solution| solution.cost() as u32)),
            },
        }
    }

    /// An optimal solution, found the fastest way, or `None` if the board is unsolvable.
    #[inline]
    pub fn solve(&self, board: &Board) -> Result<Option<Solution>> {
        // An unsolvable board should not wait for a table to be built.
        if self.fastest.get().is_none() && !self.is_solvable(board)? {
            return Ok(None);
        }
        self.fastest()?.solve(board)
    }

    /// Prepares a search with a chosen algorithm, heuristic or weight.
    pub fn searcher(&self, search: &Search) -> Result<Searcher> {
        Searcher::new(&self.shelf, &self.control, self.timeout, search)
    }

    /// Builds this goal's tables now, whatever their size: the exact table up to 12
    /// cells, and pattern databases up to 16 and for 5x5. `large` chooses the stronger 4x4 set.
    /// Solvers made afterwards use them. Returns the files.
    pub fn build_tables(&self, large: bool) -> Result<Vec<TableInfo>> {
        self.shelf.build(large, &self.control)
    }

    /// The command that builds stronger pattern tables than those at hand, if there are any.
    pub(crate) fn command_for_stronger_tables(&self) -> Option<String> {
        self.shelf.command_for_stronger_tables()
    }

    /// Some solution of a solvable board, in about 10 ms up to 10x10, and 60 on 16x16.
    pub(crate) fn quick_solution(&self, board: &Board) -> Result<Solution> {
        by_beam(board, self.rules(), Width::quick(board.size()), 0, &|| self.control.check_cancelled())
    }

    /// The goal that tables and data files are made for. This solver's is a mirrored, renamed copy of it.
    pub(crate) fn canonical_goal(&self) -> Board {
        self.shelf.frame.canonical_goal()
    }

    /// The board that is to this solver's goal what `board` is to the canonical goal.
    pub(crate) fn equivalent_of(&self, board: &Board) -> Board {
        self.shelf.frame.board(&Wide::<{ Size::MAX_CELLS }>::from_tiles(board.tiles().iter().copied()))
    }

    /// Whether a solvable board needs fewer moves than this. It can stop sooner than a search for its distance.
    pub(crate) fn is_nearer_than(&self, board: &Board, moves: u32) -> Result<bool> {
        self.fastest()?.is_nearer_than(board, moves)
    }

    /// Whether the board can reach the goal. Fails if it has other tiles, or if the cost does not fit the goal.
    pub fn is_solvable(&self, board: &Board) -> Result<bool> {
        self.rules().validate()?;
        board.check_against(self.goal()).map(|()| board.can_reach(self.goal()))
    }

    #[inline]
    pub(crate) fn fastest(&self) -> Result<&Searcher> {
        if let Some(searcher) = self.fastest.get() {
            return Ok(searcher);
        }
        let searcher = self.searcher(&Search::default())?;
        Ok(self.fastest.get_or_init(|| searcher))
    }

    /// One for each built-in heuristic that covers this size with the tables at hand.
    pub(crate) fn built_in_searchers(&self) -> Result<&[Searcher]> {
        if let Some(searchers) = self.built_in.get() {
            return Ok(searchers);
        }
        let searchers =
            Heuristic::built_in().map(|heuristic| self.searcher(&Search::default().heuristic(heuristic)));
        let fitting =
            searchers.filter(|made| !matches!(made, Err(Error::Input(_) | Error::MissingTable { .. })));
        let searchers = fitting.collect::<Result<_>>()?;
        Ok(self.built_in.get_or_init(|| searchers))
    }

    /// Whether distances need no search.
    pub(crate) fn has_table(&self) -> Result<bool> {
        self.shelf.has_table(&self.control)
    }
}
