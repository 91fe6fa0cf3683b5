//! A search, step by step.

use serde::Serialize;

use super::{
    Searcher, Solution, check_size,
    jobs::{Run, Wanted},
};
use crate::{
    Algorithm, Board, Error, Limit, Move, Order, Result, Ties,
    heuristic::Estimate,
    search::{self, Observer, Waiting},
    state::State,
};

/// A step lists this many of the nodes that wait.
const OPEN_SHOWN: usize = 8;

/// A board as a search sees it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Node {
    /// The board.
    pub board: Board,
    /// The blank's move that led here. The start has none.
    #[serde(rename = "move", serialize_with = "as_letter")]
    pub last_move: Option<Move>,
    /// How many moves led here.
    pub g: u32,
    /// The heuristic's value, or 0 if the algorithm uses none.
    #[serde(serialize_with = "as_plain_number")]
    pub h: f64,
    /// What the search goes by: g + h, or h alone if it is greedy.
    #[serde(serialize_with = "as_plain_number")]
    pub f: f64,
    /// Whether it went on the frontier. It did not if it was past the bound, or if the search
    /// queues each board once and had met it before.
    pub queued: bool,
}

fn as_letter<S: serde::Serializer>(step: &Option<Move>, serializer: S) -> Result<S::Ok, S::Error> {
    step.map(Move::letter).serialize(serializer)
}

fn as_plain_number<S: serde::Serializer>(value: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    PlainNumber(*value).serialize(serializer)
}

/// Serializes 3.0 as 3, since most heuristics have only whole values.
pub(crate) struct PlainNumber(pub f64);

impl Serialize for PlainNumber {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.fract() == 0.0 {
            serializer.serialize_i64(self.0 as i64)
        } else {
            serializer.serialize_f64(self.0)
        }
    }
}

/// One expansion.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// Counted from 1.
    pub step: u64,
    /// The node that was expanded.
    #[serde(flatten)]
    pub node: Node,
    /// In an algorithm that deepens: the bound on f, or on depth.
    pub bound: Option<u32>,
    /// In the order of the moves. The board that it came from is not one.
    pub successors: Vec<Node>,
    /// How many nodes wait afterwards.
    pub frontier: u64,
    /// The first eight of those, the next to leave first.
    #[serde(skip)]
    pub open: Vec<Node>,
}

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
        let (solution, limit) = match self.observe(board, StepSink { each, most: max_steps as u64 }) {
            Ok(None) => return Ok(None),
            Err(Error::Limit { limit, lower_bound, .. }) => (None, Some((limit, lower_bound))),
            solved => (solved?, None),
        };
        let (algorithm, order) = (self.algorithm, self.search.order.unwrap_or_default());
        Ok(Some(Trace {
            steps,
            solution,
            limit,
            start: board.clone(),
            algorithm,
            method: self.method(),
            order,
            ties: self.ties(),
        }))
    }

    /// As [`solve`](Searcher::solve), and gives `each` every step as it is made. An error from it ends the search.
    pub fn solve_stepwise(
        &self,
        board: &Board,
        mut each: impl FnMut(Step) -> Result<()>,
    ) -> Result<Option<Solution>> {
        self.observe(board, StepSink { each: &mut each, most: u64::MAX })
    }

    /// Such as `bfs`, or `astar with manhattan`.
    pub(crate) fn method(&self) -> String {
        match self.algorithm.is_informed() {
            true => format!("{} with {}", self.algorithm, self.heuristic),
            false => self.algorithm.to_string(),
        }
    }

    fn observe(&self, board: &Board, sink: StepSink) -> Result<Option<Solution>> {
        check_size(board, &self.goal)?;
        if self.fast.is_some() {
            return Err(crate::error::bad_input!(
                "a beam search has no single steps to show; choose another algorithm"
            ));
        }
        self.follow_table(board)?;
        let wanted = Wanted::Steps(StepSink { each: sink.each, most: sink.most });
        let found = Run { searcher: self, board, wanted }.start()?;
        Ok(found.map(|(moves, counters)| self.solution(board, moves, counters)))
    }
}

/// Where the first `most` steps go.
pub(super) struct StepSink<'a> {
    each: &'a mut dyn FnMut(Step) -> Result<()>,
    most: u64,
}

/// The observer that turns a search's nodes into the user's boards.
pub(super) struct Tracer<'a, 'h, H> {
    searcher: &'a Searcher,
    heuristic: &'h H,
    /// `None` once no more steps are wanted.
    sink: Option<StepSink<'a>>,
    steps: u64,
    bound: Option<u32>,
    successors: Vec<Node>,
}

impl<'a, 'h, H> Tracer<'a, 'h, H> {
    pub fn new(searcher: &'a Searcher, heuristic: &'h H, sink: Option<StepSink<'a>>) -> Self {
        let sink = sink.filter(|sink| sink.most > 0);
        Tracer { searcher, heuristic, sink, steps: 0, bound: None, successors: Vec::new() }
    }

    #[cold]
    #[inline(never)]
    fn describe<S: State>(&self, node: &search::Node<(S, H::Memo)>, queued: bool) -> Node
    where
        H: Estimate<S>,
    {
        let (searcher, g, (state, memo)) = (self.searcher, node.cost, &node.state);
        let h = if searcher.algorithm.is_informed() { self.heuristic.unrounded(memo) } else { 0.0 };
        let last_move = (g > 0).then(|| node.arrival.step());
        Node { board: searcher.frame.board(state), last_move, g, h, f: searcher.priority(g, h), queued }
    }

    #[cold]
    fn send(&mut self, node: Node, frontier: usize, open: Vec<Node>) -> Result<()> {
        let mut successors = std::mem::take(&mut self.successors);
        if self.searcher.algorithm.is_depth_first() {
            successors.reverse();
        }
        self.steps += 1;
        let step =
            Step { step: self.steps, node, bound: self.bound, successors, frontier: frontier as u64, open };
        self.sink.as_mut().map_or(Ok(()), |sink| (sink.each)(step))?;
        self.sink.take_if(|sink| sink.most == self.steps);
        Ok(())
    }
}

impl<S: State, H: Estimate<S>, F: Waiting<(S, H::Memo)>> Observer<(S, H::Memo), F> for Tracer<'_, '_, H> {
    fn deepened(&mut self, bound: u32) {
        self.bound = Some(bound);
    }

    #[inline]
    fn generated(&mut self, child: &search::Node<(S, H::Memo)>, queued: bool) {
        if self.sink.is_some() {
            self.successors.push(self.describe(child, queued));
        }
    }

    #[inline]
    fn expanded(&mut self, node: &search::Node<(S, H::Memo)>, frontier: &mut F) -> Result<()> {
        if self.sink.is_none() {
            return Ok(());
        }
        let (waiting, first) = frontier.peek(OPEN_SHOWN);
        let open = first.iter().map(|node| self.describe(node, true)).collect();
        self.send(self.describe(node, true), waiting, open)
    }
}
