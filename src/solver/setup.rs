//! The parts of one kind of search, chosen and made ready for many boards.

use std::{
    sync::{Arc, OnceLock},
    time::Duration,
};

use super::{Solution, paths::LazyPaths, rule_book::RuleBook, shelf::Shelf};
use crate::{
    Algorithm, Board, GoalTest, Heuristic, Result, Search, Ties,
    heuristic::{Adapted, Estimate, Job, Prepared, TOLERANCE, partition},
    monitor::Control,
    search::{Boards, Counters, Limits, Path, Reached, Weight, closed::BoardSet, tuned_idastar::Moves},
    state::{Arrival, Frame, Packed, Ranking, State, cells_of},
};

/// `None` if the board is unsolvable, if the search was stopped, or if its solutions were given out one by one.
pub(super) type Solved = Result<Option<(Path, Counters)>>;

pub(super) struct Setup {
    pub goal: Board,
    pub frame: Frame,
    pub moves: Moves,
    pub ranking: Option<Ranking>,
    /// What was asked for. The fields below it have what was chosen.
    pub search: Search,
    pub algorithm: Algorithm,
    pub heuristic: Heuristic,
    pub prepared: Prepared,
    pub weight: Weight,
    /// Whether it guarantees that no solution is shorter than its own.
    pub is_optimal: bool,
    /// Whether it runs on the plain problem, and not on a tuned one.
    pub is_plain: bool,
    pub book: Arc<RuleBook>,
    adapted: OnceLock<Adapted>,
    pub paths: LazyPaths,
    pub control: Control,
    pub timeout: Option<Duration>,
}

impl Setup {
    pub fn new(
        shelf: &Shelf,
        control: &Control,
        timeout: Option<Duration>,
        search: &Search,
    ) -> Result<Setup> {
        search.validate()?;
        let (frame, class) = (&shelf.frame, shelf.frame.class());
        let (algorithm, heuristic) = choose(shelf, control, search)?;
        let weight = if algorithm.takes_weight() { Weight::new(search.weight) } else { Weight::ONE };
        let (book, rules) = (shelf.book.clone(), &shelf.book.rules);
        let tests_early = search.goal_test == GoalTest::Generation && algorithm.is_best_first();
        let is_tuned = rules.are_usual()
            && algorithm.is_tuned()
            && !(tests_early || search.counts || !search.closed_set && algorithm.is_best_first());
        let is_plain = !is_tuned && algorithm != Algorithm::Beam;
        rules.validate()?;
        if is_plain {
            book.variant()?;
        }

        let mut order = search.order.unwrap_or_default().0;
        if algorithm.is_depth_first() {
            order.reverse();
        }
        let prepared = match algorithm {
            Algorithm::Beam => Prepared::blind(class),
            _ if !rules.are_usual() => book.check(&heuristic).map(|()| Prepared::blind(class))?,
            Algorithm::BreadthFirst | Algorithm::DepthFirst | Algorithm::IterativeDeepening => {
                Prepared::blind(class)
            }
            _ => Prepared::new(&heuristic, frame, || shelf.exact(control).cloned(), &shelf.tables, control)?,
        };
        // The user's function is called on the user's thread.
        let threads = if heuristic.is_built_in() { control.threads } else { std::num::NonZero::new(1) };
        Ok(Setup {
            goal: shelf.goal.clone(),
            frame: frame.clone(),
            moves: Moves::new(frame, order),
            ranking: Ranking::new(class),
            search: search.clone(),
            algorithm,
            prepared,
            is_optimal: weight == Weight::ONE
                && heuristic.is_admissible()
                && algorithm.is_optimal(rules.has_even_steps(), tests_early),
            is_plain,
            book,
            adapted: OnceLock::new(),
            paths: LazyPaths::default(),
            heuristic,
            weight,
            control: Control { threads, ..control.clone() },
            timeout,
        })
    }

    /// The problem of solving a board, or `None` if it is unsolvable.
    #[inline(always)]
    pub fn problem<'a, S: State, H: Estimate<S> + ?Sized>(
        &'a self,
        user_board: &Board,
        heuristic: &'a H,
    ) -> Option<Boards<'a, S, H>> {
        let (board, blank) = self.frame.state::<S>(user_board);
        let is_solvable = match self.ranking.zip(board.packed()) {
            Some((ranking, packed)) => ranking.locate(packed, blank).1,
            None => user_board.can_reach(&self.goal),
        };
        is_solvable.then(|| {
            let start =
                Reached { board, memo: heuristic.start(&board, blank), arrival: Arrival::start(blank) };
            Boards { heuristic, moves: self.moves.plain(), start, goal: self.frame.goal() }
        })
    }

    #[inline]
    pub fn ties(&self) -> Ties {
        self.search.ties.unwrap_or_default()
    }

    /// Only A* with a weight or the user's own heuristic can find a shorter way to a closed board.
    #[inline]
    pub fn board_set<S: State>(&self) -> BoardSet<S> {
        BoardSet::new(self.ranking, self.algorithm == Algorithm::AStar && !self.is_optimal)
    }

    /// What this search orders its nodes by.
    pub fn priority(&self, cost: u32, estimate: f64) -> f64 {
        match self.algorithm {
            algorithm if algorithm.goes_by_h() => estimate,
            Algorithm::AStar if self.weight == Weight::ONE => f64::from(cost) + estimate,
            _ => f64::from(cost) + f64::from(self.weight.times(estimate.ceil() as u32)),
        }
    }

    /// Starts the clock.
    #[inline]
    pub fn limits(&self, start_estimate: u32) -> Limits<'_> {
        let mut limits = Limits::start(&self.control, self.timeout, self.search.max_nodes);
        let rules = &self.book.rules;
        (limits.max_expanded, limits.unit) = (self.search.max_expanded, rules.scale.unit);
        match &self.prepared {
            _ if self.is_optimal || self.algorithm.limits_depth() && rules.has_even_steps() => limits,
            // The user's values prove nothing.
            Prepared::Recorded(_) => limits.proving_only(0),
            _ if !self.heuristic.is_admissible() => limits.proving_only(0).checked_at_every_step(),
            _ if !self.algorithm.is_informed() => limits.proving_only(0),
            _ => limits.proving_only(start_estimate),
        }
    }

    #[inline]
    pub fn solution(&self, board: &Board, (Path { moves, cost }, counters): (Path, Counters)) -> Solution {
        let (optimal, lower_bound) = (self.is_optimal, self.is_optimal.then_some(cost));
        Solution {
            start: board.clone(),
            moves,
            optimal,
            lower_bound,
            is_first_try: false,
            counters,
            details: None,
        }
    }

    pub fn tests_early(&self) -> bool {
        self.search.goal_test == GoalTest::Generation && self.algorithm.is_best_first()
    }

    /// Under other rules, a built-in heuristic.
    pub fn adapted(&self) -> Result<Option<&Adapted>> {
        if self.book.rules.are_usual() || !self.heuristic.is_built_in() {
            return Ok(None);
        } else if self.adapted.get().is_none() {
            let _ = self.adapted.set(self.book.heuristic(&self.heuristic, &self.control)?);
        }
        Ok(self.adapted.get())
    }

    /// The heuristic's value for each solvable board, as a cost.
    pub fn estimates(&self, boards: &[Board]) -> Result<Vec<f64>> {
        let (Setup { prepared, frame, .. }, unit) = (self, f64::from(self.book.rules.scale.unit));
        match (self.adapted()?, &self.heuristic) {
            (Some(adapted), _) => Ok(boards.iter().map(|board| adapted(&cells_of(board)) / unit).collect()),
            (_, Heuristic::Custom { source, .. }) if !self.book.rules.are_usual() => source.estimates(boards),
            _ => prepared.run(frame, Estimates { frame, boards }),
        }
    }

    /// One board's value as a search takes it, in the units of the cost.
    pub fn whole_estimate(&self, board: &Board) -> Result<f64> {
        /// Sums of estimates and costs must fit in 32 bits.
        const MOST: f64 = 1e9;
        let value = self.estimates(std::slice::from_ref(board))?[0] * f64::from(self.book.rules.scale.unit);
        Ok(if self.heuristic.is_built_in() {
            value
        } else {
            (value - TOLERANCE).ceil().clamp(0.0, MOST) + 0.0
        })
    }
}

/// The algorithm and the heuristic, where the caller has left them open.
fn choose(shelf: &Shelf, control: &Control, search: &Search) -> Result<(Algorithm, Heuristic)> {
    let (class, rules) = (shelf.frame.class(), &shelf.book.rules);
    let algorithm = search.algorithm.or(search.depth_limit.map(|_| Algorithm::DepthLimited));
    let has_patterns = || match rules.are_usual() {
        true => class.cells() <= Packed::MAX_CELLS || shelf.has_pattern_tables(),
        false => shelf.book.has_patterns(),
    };
    let heuristic = match (algorithm, &search.heuristic) {
        (Some(algorithm), _) if !algorithm.is_informed() => Heuristic::Zero,
        // These take too long to build unasked.
        (_, Some(Heuristic::Pattern))
            if rules.are_usual() && partition::several(class).is_some() && !has_patterns() =>
        {
            return Err(shelf.missing_table());
        }
        (_, Some(chosen)) => chosen.clone(),
        (Some(algorithm), None) if algorithm.goes_by_h() => Heuristic::Manhattan,
        _ if shelf.has_table(control)? => Heuristic::Table,
        _ if has_patterns() => Heuristic::Pattern,
        _ => Heuristic::LinearConflict,
    };
    // Equal tiles and several blanks make so many ways to each board that a search must remember them.
    let keeps_boards = class.cells() <= 10
        || matches!(heuristic, Heuristic::Table)
        || search.weight > 1.0
        || search.batch.is_some()
        || !rules.goal.filled().is_usual();
    Ok((algorithm.unwrap_or(if keeps_boards { Algorithm::AStar } else { Algorithm::IdaStar }), heuristic))
}

struct Estimates<'a> {
    frame: &'a Frame,
    boards: &'a [Board],
}

impl Job for Estimates<'_> {
    type Output = Result<Vec<f64>>;

    fn run<S: State, H: Estimate<S> + ?Sized>(self, heuristic: &H) -> Result<Vec<f64>> {
        let value = |board: &Board| {
            let (state, blank) = self.frame.state::<S>(board);
            heuristic.unrounded(&heuristic.start(&state, blank))
        };
        let values = self.boards.iter().map(value).collect();
        heuristic.intact().map(|()| values)
    }
}
