//! A search made ready for many boards.

use std::{ops::ControlFlow, time::Duration};

use super::{Solution, Solver, check_size};
use crate::{
    Algorithm, Board, Heuristic, Move, Result, Search,
    error::bad_input,
    heuristic::{Estimate, Job, Prepared},
    monitor::Control,
    search::{Boards, Counters, Problem, Space, Watch, Weight, astar, idastar},
    state::{Arrival, Frame, Grid, Packed, Ranking, State},
};

/// One algorithm and heuristic, ready to solve boards. Made by [`Solver::searcher`].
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
    goal: Board,
    packed_goal: Option<Packed>,
    frame: Frame,
    grid: Grid,
    ranking: Option<Ranking>,
    algorithm: Algorithm,
    heuristic: Heuristic,
    pub(crate) prepared: Prepared,
    weight: Weight,
    max_nodes: Option<usize>,
    control: Control,
    timeout: Option<Duration>,
}

impl Searcher {
    pub(super) fn new(solver: &Solver, search: &Search) -> Result<Searcher> {
        search.validate()?;
        let class = solver.frame.class();
        let heuristic = match &search.heuristic {
            Some(chosen) => chosen.clone(),
            None if solver.exact_if_built()?.is_some() => Heuristic::Table,
            None if class.cells() <= Packed::MAX_CELLS => Heuristic::Pattern,
            None => Heuristic::LinearConflict,
        };
        let weight = Weight::new(search.weight);
        let fits_in_memory =
            class.cells() <= 10 || matches!(heuristic, Heuristic::Table) || weight != Weight::ONE;
        let algorithm =
            search.algorithm.unwrap_or(if fits_in_memory { Algorithm::AStar } else { Algorithm::IdaStar });
        let exact = || solver.exact().cloned();
        Ok(Searcher {
            goal: solver.goal.clone(),
            packed_goal: (class.cells() <= Packed::MAX_CELLS).then(|| Packed::from_tiles(class.tiles())),
            frame: solver.frame.clone(),
            grid: Grid::new(class),
            ranking: Ranking::new(class),
            algorithm,
            prepared: Prepared::new(&heuristic, &solver.frame, exact, &solver.tables, &solver.control)?,
            heuristic,
            weight,
            max_nodes: search.max_nodes.filter(|_| algorithm == Algorithm::AStar),
            control: solver.control.clone(),
            timeout: solver.timeout,
        })
    }

    /// The algorithm that was asked for or chosen.
    pub fn algorithm(&self) -> Algorithm {
        self.algorithm
    }

    /// The heuristic that was asked for or chosen.
    pub fn heuristic(&self) -> &Heuristic {
        &self.heuristic
    }

    /// A solution, or `None` if the board is unsolvable, which takes no search.
    pub fn solve(&self, board: &Board) -> Result<Option<Solution>> {
        check_size(board, &self.goal)?;
        let found = match (self.follow_table(board)?, self.algorithm) {
            (Some(found), Algorithm::AStar) => Some(found),
            _ => self.prepared.run(&self.frame, Solve { searcher: self, board })?,
        };
        Ok(found.map(|(moves, counters)| self.solution(board, moves, counters)))
    }

    /// Gives `each` every optimal solution, until it breaks. An unsolvable board has none.
    ///
    /// This is always IDA*, and needs a built-in heuristic and no weight.
    pub fn solve_all(&self, board: &Board, mut each: impl FnMut(Solution) -> ControlFlow<()>) -> Result<()> {
        check_size(board, &self.goal)?;
        if !self.is_optimal() {
            return Err(bad_input!(
                "listing every optimal solution needs a built-in heuristic and no weight"
            ));
        }
        self.follow_table(board)?;
        let each = &mut |moves, counters| each(self.solution(board, moves, counters));
        self.prepared.run(&self.frame, SolveAll { searcher: self, board, each })
    }

    /// A* with the table, if that is the heuristic and the board is solvable. It goes straight
    /// to the goal, or else the entries are wrong and could keep IDA* busy for ever.
    #[inline(always)]
    fn follow_table(&self, board: &Board) -> Result<Option<(Vec<Move>, Counters)>> {
        let Prepared::Table(distances) = &self.prepared else { return Ok(None) };
        let Some(problem) = self.problem(board) else { return Ok(None) };
        let places = distances.places();
        let start = places.start(&problem.start, problem.blank);
        let (moves, counters) = self.explore(&problem, &places, start)?;
        if [moves.len() as u64, counters.expanded] != [u64::from(places.value(&start)); 2] {
            return Err(distances.condemn());
        }
        Ok(Some((moves, counters)))
    }

    fn is_optimal(&self) -> bool {
        self.weight == Weight::ONE && self.heuristic.is_built_in()
    }

    fn solution(&self, board: &Board, moves: Vec<Move>, counters: Counters) -> Solution {
        Solution { start: board.clone(), moves, optimal: self.is_optimal(), counters }
    }

    /// `None` if the board is unsolvable.
    #[inline]
    fn problem<S: State>(&self, board: &Board) -> Option<Problem<'_, S>> {
        let (start, blank) = self.frame.state::<S>(board);
        let solvable = match self.ranking.zip(start.packed()) {
            Some((ranking, packed)) => ranking.locate(packed, blank).1,
            None => board.can_reach(&self.goal),
        };
        solvable.then(|| Problem {
            grid: &self.grid,
            ranking: self.ranking.as_ref(),
            start,
            blank,
            goal: S::from_packed(self.packed_goal)
                .unwrap_or_else(|| S::from_tiles(self.frame.class().tiles())),
            weight: self.weight,
            reopens: self.weight != Weight::ONE || !self.prepared.is_consistent(),
            wants_all: false,
            max_nodes: self.max_nodes,
        })
    }

    #[inline]
    fn explore<S, P: Space>(
        &self,
        problem: &Problem<S>,
        space: &P,
        start: P::Spot,
    ) -> Result<(Vec<Move>, Counters)> {
        let watch = &mut Watch::new(&self.control, self.timeout);
        astar::search(problem, space, start, watch, |step| self.frame.user_move(step))
    }

    fn deepen<S: State, H: Estimate<S>>(
        &self,
        problem: &Problem<S>,
        heuristic: &H,
        each: &mut dyn FnMut(Vec<Move>, Counters) -> ControlFlow<()>,
    ) -> Result<()> {
        let found = &mut |path: &[Arrival], counters| {
            each(path.iter().map(|arrival| self.frame.user_move(arrival.step())).collect(), counters)
        };
        idastar::search(problem, heuristic, &mut Watch::new(&self.control, self.timeout), found)
    }
}

struct Solve<'a> {
    searcher: &'a Searcher,
    board: &'a Board,
}

impl Job for Solve<'_> {
    type Output = Result<Option<(Vec<Move>, Counters)>>;

    fn run<S: State, H: Estimate<S>>(self, heuristic: &H) -> Self::Output {
        let Solve { searcher, board } = self;
        let Some(problem) = searcher.problem::<S>(board) else { return Ok(None) };
        match searcher.algorithm {
            Algorithm::AStar => {
                let start = (problem.start, heuristic.start(&problem.start, problem.blank));
                searcher.explore(&problem, &Boards { heuristic, goal: problem.goal }, start).map(Some)
            }
            Algorithm::IdaStar => {
                let mut first = None;
                let keep = &mut |moves, counters| {
                    first = Some((moves, counters));
                    ControlFlow::Break(())
                };
                searcher.deepen(&problem, heuristic, keep).map(|()| first)
            }
        }
    }
}

struct SolveAll<'a> {
    searcher: &'a Searcher,
    board: &'a Board,
    each: &'a mut dyn FnMut(Vec<Move>, Counters) -> ControlFlow<()>,
}

impl Job for SolveAll<'_> {
    type Output = Result<()>;

    fn run<S: State, H: Estimate<S>>(self, heuristic: &H) -> Result<()> {
        match self.searcher.problem::<S>(self.board) {
            Some(problem) => {
                self.searcher.deepen(&Problem { wants_all: true, ..problem }, heuristic, self.each)
            }
            None => Ok(()),
        }
    }
}
