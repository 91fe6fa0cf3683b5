//! Runs a search on the plain [`UnderRules`] problem. That serves other rules, and the rarer searches and options.

use std::{cell::OnceCell, ops::ControlFlow};

use super::{
    Counts, Solution,
    setup::Setup,
    tracer::{self, StepSink, Tracer},
};
use crate::{
    Algorithm::*,
    Board, Limit, Notation, Result, Stuck, Ties,
    random::Random,
    search::{
        Counters, Guided, Limits, Node, Observer, Outcome, Path, Position, Tree, UnderRules, Waiting,
        best_first, bidirectional,
        closed::{Chosen, Costs},
        dfbnb::{self, Rise},
        dls,
        frontier::{GoalFirst, Heap},
        idastar,
        local::{Walk, annealing, hill_climbing, local_beam},
        rbfs,
    },
    state::{Cells, Stroke, cells_of},
};

const USUAL_LOCAL_WIDTH: usize = 10;

/// One search of one solvable board.
struct Plain<'a> {
    setup: &'a Setup,
    board: &'a Board,
    problem: UnderRules<'a>,
    limits: Limits<'a>,
}

/// The first solution, or with `all` each optimal one in turn. `None` if the board is unsolvable.
pub(super) fn solve(
    setup: &Setup,
    board: &Board,
    sink: Option<StepSink>,
    all: Option<&mut dyn FnMut(Solution) -> ControlFlow<()>>,
) -> Result<Option<Solution>> {
    if !board.can_reach(&setup.goal) {
        return Ok(None);
    }
    let (variant, algorithm) = (setup.book.variant()?, setup.algorithm);
    let adapted = setup.adapted()?;
    let heuristic = |cells: &Cells| match adapted {
        Some(adapted) => Ok(adapted(cells)),
        None if algorithm.is_informed() => setup.whole_estimate(&variant.board(cells)),
        None => Ok(0.0),
    };
    let problem = UnderRules {
        variant,
        start: cells_of(board),
        heuristic: &heuristic,
        order: setup.search.order.unwrap_or_default().0,
        reverses: algorithm.is_depth_first() || all.is_some(),
        stops_at_goal: setup.tests_early(),
        counts_steps: algorithm.limits_depth() && all.is_none(),
        fault: OnceCell::new(),
    };
    let limits = setup.limits(heuristic(&problem.start)?.ceil() as u32);
    let plain = Plain { setup, board, problem, limits };
    let is_traced = sink.is_some();
    let describe = Box::new(|node: &Node<Position>, queued| plain.describe(node, queued));
    let counting = &mut Counting { tracer: Tracer::new(setup, describe, sink), counts: Counts::default() };
    let Some(each) = all else {
        let found = plain.run(counting, is_traced)?;
        return Ok(found.map(|found| plain.solution(found, counting.counts)));
    };
    let each = &mut |path, counters| each(plain.solution((path, counters), Counts::default()));
    idastar::search(&plain.problem, setup.weight, &plain.limits, counting, each).map(|()| None)
}

impl<'a> Plain<'a> {
    fn run(&self, observer: &mut Counting, is_traced: bool) -> Outcome<UnderRules<'a>> {
        let Plain { setup: setup @ Setup { search, .. }, problem, limits, .. } = self;
        let random = search.seed.map(|seed| Random::new(seed, 0));
        let is_free = setup.is_optimal && !is_traced && !search.counts && search.order.is_none();
        match setup.algorithm {
            IdaStar if is_free && !setup.book.rules.has_even_steps() => dfbnb::search(
                problem,
                Rise::Measured { first_step: self.mean_price().ceil() as u32 / 2 },
                limits,
                observer,
            ),
            IdaStar | IterativeDeepening => {
                let mut first = None;
                idastar::search(problem, setup.weight, limits, observer, &mut |path, counters| {
                    first = Some((path, counters));
                    ControlFlow::Break(())
                })?;
                Ok(first)
            }
            DepthLimited => dls::search(problem, search.depth_limit.unwrap_or(0), limits, observer),
            Bidirectional => bidirectional::search(problem, limits, observer),
            RecursiveBestFirst => rbfs::search(problem, limits, observer),
            BranchAndBound => dfbnb::search(problem, Rise::Doubling, limits, observer),
            HillClimbing => self.unless_stuck(hill_climbing::search(problem, random, observer)?),
            Annealing => {
                let random = random.unwrap_or_else(|| Random::new(0, 0));
                self.unless_stuck(annealing::search(problem, self.mean_price(), random, limits, observer)?)
            }
            LocalBeam => {
                let width = search.width.unwrap_or(USUAL_LOCAL_WIDTH);
                self.unless_stuck(local_beam::search(problem, width, random, limits, observer)?)
            }
            AStar | BreadthFirst | DepthFirst | UniformCost | Greedy | Beam => self.best_first(observer),
        }
    }

    fn best_first(&self, observer: &mut Counting) -> Outcome<UnderRules<'a>> {
        let Plain { setup, problem, limits, .. } = self;
        // A queue and a stack are heaps in which all nodes tie.
        let (ties, closed): (_, fn(_) -> _) = match setup.algorithm {
            BreadthFirst => (Some(Ties::First), Chosen::WhenQueued),
            DepthFirst => (Some(Ties::Last), Chosen::WhenQueued),
            _ => (None, Chosen::WhenExpanded),
        };
        let closed = if setup.search.closed_set {
            closed(Costs::new(setup.algorithm == AStar))
        } else {
            Chosen::Never
        };
        let priority = |node: &Node<Position>| match ties {
            Some(_) => 0.0,
            None => setup.priority(node.cost, node.state.h.0),
        };
        let is_goal = |state: &Position| problem.stops_at_goal && problem.variant.is_goal(&state.cells);
        let tree = &mut Tree::new();
        let frontier = GoalFirst::new(Heap::new(tree, priority, ties.unwrap_or(setup.ties())), &is_goal);
        best_first::search(problem, frontier, closed, limits, observer)
    }

    fn mean_price(&self) -> f64 {
        let variant = self.problem.variant;
        let prices = variant
            .solved
            .iter()
            .filter(|&&tile| tile != 0)
            .map(|&tile| f64::from(variant.least_price(tile)));
        (prices.clone().sum::<f64>() / prices.count() as f64).max(1.0)
    }

    fn unless_stuck(&self, Walk { moves, end, counters }: Walk<Position>) -> Outcome<UnderRules<'a>> {
        let UnderRules { variant, start, .. } = self.problem;
        self.problem.intact()?;
        if variant.is_goal(&end.state.cells) {
            return Ok(Some((Path { moves, cost: end.cost }, counters)));
        }
        let moves = variant.tile_moves(start, &moves);
        let stuck = Stuck {
            board: variant.board(&end.state.cells).to_string(),
            estimate: end.state.h.0 / f64::from(variant.rules.scale.unit),
            moves: Notation::Blank.write(self.board, &moves),
            length: moves.len(),
            expanded: counters.expanded,
        };
        Err(self.limits.reached(Limit::Stuck, 0).stuck_at(stuck))
    }

    fn solution(&self, (path, counters): (Path<Stroke>, Counters), counts: Counts) -> Solution {
        let moves = self.problem.variant.tile_moves(self.problem.start, &path.moves);
        let solution = Solution::under(&self.setup.book.rules, self.board, &moves, counters);
        solution.with_counts(counts, path.moves.len()).proving(self.setup.is_optimal.then_some(u32::MAX))
    }

    #[cold]
    fn describe(&self, Node { state, cost }: &Node<Position>, queued: bool) -> tracer::Node {
        let (variant, h) = (self.problem.variant, state.h.0);
        let unit = variant.rules.scale.unit;
        let g = if self.problem.counts_steps { cost * unit } else { *cost };
        let (h, f) = (h / f64::from(unit), self.setup.priority(g, h) / f64::from(unit));
        let last_move = (state.last.count > 0).then_some(state.last.direction);
        tracer::Node { board: variant.board(&state.cells), last_move, g, depth: state.depth, h, f, queued }
    }
}

/// Keeps the counts that only the plain searches give, and passes all that it hears to a tracer.
struct Counting<'a, 'd> {
    tracer: Tracer<'a, 'd, Position>,
    counts: Counts,
}

impl<F: Waiting<Position>> Observer<Position, F> for Counting<'_, '_> {
    fn bounded(&mut self, bound: Option<u32>) {
        Observer::<_, F>::bounded(&mut self.tracer, bound);
    }

    fn turned(&mut self, is_backward: bool) {
        Observer::<_, F>::turned(&mut self.tracer, is_backward);
    }

    #[inline]
    fn taken(&mut self, frontier: &mut F) {
        self.counts.taken += 1;
        self.counts.final_frontier = frontier.peek(0).0 as u64;
    }

    #[inline]
    fn generated(&mut self, child: &Node<Position>, queued: bool) {
        self.counts.max_depth = self.counts.max_depth.max(child.state.depth * u32::from(queued));
        Observer::<_, F>::generated(&mut self.tracer, child, queued);
    }

    #[inline]
    fn expanded(&mut self, node: &Node<Position>, frontier: &mut F) -> Result<()> {
        self.counts.final_frontier = frontier.peek(0).0 as u64;
        self.tracer.expanded(node, frontier)
    }
}
