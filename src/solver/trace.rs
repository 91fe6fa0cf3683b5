//! A search, step by step.

use super::{
    Node, Searcher, Solution, Step, by_table,
    fast::with_bounds,
    jobs,
    loops::{Run, Wanted},
    plain,
    tracer::StepSink,
};
use crate::{Algorithm, Board, Error, Limit, Order, Result, Stuck, Ties, puzzle::Scale};

/// The first steps of a search, and how it ended. It displays as a worked exercise, and
/// [`to_svg`](Trace::to_svg) draws the search tree.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trace {
    /// The steps that were kept.
    pub steps: Vec<Step>,
    /// The solution, unless the search reached a limit.
    pub solution: Option<Solution>,
    /// The limit that it reached, and the lower bound that it had proved.
    pub limit: Option<(Limit, u32)>,
    /// Where a local search stuck.
    pub stuck: Option<Stuck>,
    pub(crate) scale: Scale,
    pub(crate) tests_early: bool,
    pub(crate) has_closed_set: bool,
    pub(crate) weight: f64,
    pub(crate) start: Board,
    pub(crate) algorithm: Algorithm,
    pub(crate) method: String,
    pub(crate) order: Order,
    pub(crate) ties: Ties,
}

impl Searcher {
    /// Solves a board and keeps the first `max_steps` expansions, or returns `None` if it is unsolvable.
    ///
    /// ```
    /// use taquin::{Heuristic, Search, Solver};
    ///
    /// let manhattan = Solver::default().searcher(&Search::default().heuristic(Heuristic::Manhattan))?;
    /// let trace = manhattan.trace(&"123406758".parse()?, 100)?.unwrap();
    /// assert_eq!((trace.steps.len(), trace.steps[0].node.h, trace.steps[0].successors.len()), (2, 2.0, 4));
    /// assert!(trace.to_svg().starts_with("<svg"));
    /// # Ok::<(), taquin::Error>(())
    /// ```
    pub fn trace(&self, board: &Board, max_steps: usize) -> Result<Option<Trace>> {
        let mut steps = Vec::new();
        let each = &mut |step| {
            steps.push(step);
            Ok(())
        };
        let (solution, limit, stuck) = match self
            .observe(board, StepSink { each, most: max_steps as u64, ends_with_all: false })
        {
            Ok(None) => return Ok(None),
            Err(Error::Limit { limit, lower_bound, stuck, .. }) => (None, Some((limit, lower_bound)), stuck),
            solved => (solved?, None, None),
        };
        let (algorithm, order) = (self.setup.algorithm, self.setup.search.order.unwrap_or_default());
        Ok(Some(Trace {
            steps,
            solution,
            limit,
            stuck: stuck.map(|stuck| *stuck),
            scale: self.rules().scale,
            tests_early: self.setup.tests_early(),
            has_closed_set: algorithm.is_best_first() && self.setup.search.closed_set,
            weight: self.weight(),
            start: board.clone(),
            algorithm,
            method: self.method(),
            order,
            ties: self.setup.ties(),
        }))
    }

    /// As [`solve`](Searcher::solve), and gives `each` every step as it is made. An error from it ends the search.
    pub fn solve_stepwise(
        &self,
        board: &Board,
        mut each: impl FnMut(Step) -> Result<()>,
    ) -> Result<Option<Solution>> {
        self.observe(board, StepSink { each: &mut each, most: u64::MAX, ends_with_all: false })
    }

    /// Every node that waits after a step, the next to leave first. It searches again as far as that step.
    pub fn open_list(&self, board: &Board, step: u64) -> Result<Vec<Node>> {
        let mut open = None;
        let each = &mut |made: Step| {
            open = (made.step == step).then_some(made.open);
            if open.is_some() { Err(Error::Cancelled) } else { Ok(()) }
        };
        let ended = self.observe(board, StepSink { each, most: step, ends_with_all: true });
        open.map_or_else(|| ended.map(|_| Vec::new()), Ok)
    }

    /// What its heuristic is multiplied by.
    pub(crate) fn weight(&self) -> f64 {
        if self.setup.algorithm.takes_weight() { self.setup.search.weight } else { 1.0 }
    }

    /// Such as `bfs`, or `astar with manhattan`.
    pub(crate) fn method(&self) -> String {
        match self.setup.algorithm.is_informed() {
            true => format!("{} with {}", self.setup.algorithm, self.setup.heuristic),
            false => self.setup.algorithm.to_string(),
        }
    }

    fn observe(&self, board: &Board, sink: StepSink) -> Result<Option<Solution>> {
        board.check_against(&self.setup.goal)?;
        if self.fast.is_some() {
            return Err(crate::error::bad_input!(
                "a beam search has no single steps to show; choose another algorithm"
            ));
        }
        if self.setup.is_plain {
            return plain::solve(&self.setup, board, Some(sink), None)
                .map_err(|it| with_bounds(&self.setup, board, it));
        }
        by_table::follow(&self.setup, board)?;
        let wanted =
            Wanted::Steps(StepSink { each: sink.each, most: sink.most, ends_with_all: sink.ends_with_all });
        let found = jobs::start(Run { setup: &self.setup, board, wanted })?;
        Ok(found.map(|found| self.setup.solution(board, found)))
    }
}
