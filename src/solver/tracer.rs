//! Turns each step of a search into the user's boards.

use serde::Serialize;

use super::setup::Setup;
use crate::{
    Algorithm, Board, Move, Result,
    search::{self, Observer, Waiting},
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
    /// What the moves that led here cost.
    pub g: u32,
    /// How many steps those were.
    pub depth: u32,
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
    /// In an algorithm that has one: the bound on f, or on depth.
    pub bound: Option<u32>,
    /// Whether it is a step of a bidirectional search that goes backward from the goal.
    pub backward: bool,
    /// In the order of the moves. The board that it came from is not one.
    pub successors: Vec<Node>,
    /// How many nodes wait afterwards.
    pub frontier: u64,
    /// The first eight of those, the next to leave first.
    #[serde(skip)]
    pub open: Vec<Node>,
}

/// Where the first `most` steps go.
pub(super) struct StepSink<'a> {
    pub each: &'a mut dyn FnMut(Step) -> Result<()>,
    pub most: u64,
    /// Whether the last of them lists every node that waits.
    pub ends_with_all: bool,
}

/// Gives a search's node in the user's terms, and is told whether it was queued.
pub(super) type Describe<'d, T> = Box<dyn Fn(&search::Node<T>, bool) -> Node + 'd>;

/// The observer that turns a search's nodes into the user's boards.
pub(super) struct Tracer<'a, 'd, T> {
    describe: Describe<'d, T>,
    algorithm: Algorithm,
    /// What a bound is multiplied by to be in the units of the cost.
    bound_unit: u32,
    /// `None` once no more steps are wanted.
    sink: Option<StepSink<'a>>,
    steps: u64,
    bound: Option<u32>,
    is_backward: bool,
    successors: Vec<Node>,
}

impl<'a, 'd, T> Tracer<'a, 'd, T> {
    pub fn new(setup: &Setup, describe: Describe<'d, T>, sink: Option<StepSink<'a>>) -> Self {
        Tracer {
            describe,
            algorithm: setup.algorithm,
            bound_unit: if setup.algorithm.limits_depth() { setup.book.rules.scale.unit } else { 1 },
            sink: sink.filter(|sink| sink.most > 0),
            steps: 0,
            bound: None,
            is_backward: false,
            successors: Vec::new(),
        }
    }

    #[cold]
    fn send(&mut self, node: Node, frontier: usize, open: Vec<Node>) -> Result<()> {
        let mut successors = std::mem::take(&mut self.successors);
        if self.algorithm.is_depth_first() {
            successors.reverse();
        }
        self.steps += 1;
        let step = Step {
            step: self.steps,
            node,
            bound: self.bound,
            backward: self.is_backward,
            successors,
            frontier: frontier as u64,
            open,
        };
        self.sink.as_mut().map_or(Ok(()), |sink| (sink.each)(step))?;
        self.sink.take_if(|sink| sink.most == self.steps);
        Ok(())
    }
}

impl<T, F: Waiting<T>> Observer<T, F> for Tracer<'_, '_, T> {
    fn bounded(&mut self, bound: Option<u32>) {
        self.bound = bound.map(|bound| bound.saturating_mul(self.bound_unit));
    }

    fn turned(&mut self, is_backward: bool) {
        self.is_backward = is_backward;
    }

    #[inline]
    fn generated(&mut self, child: &search::Node<T>, queued: bool) {
        if self.sink.is_some() {
            self.successors.push((self.describe)(child, queued));
        }
    }

    #[inline]
    fn expanded(&mut self, node: &search::Node<T>, frontier: &mut F) -> Result<()> {
        let Some(sink) = &self.sink else { return Ok(()) };
        let lists_all = sink.ends_with_all && sink.most == self.steps + 1;
        let (waiting, first) = frontier.peek(if lists_all { usize::MAX } else { OPEN_SHOWN });
        let open = first.iter().map(|node| (self.describe)(node, true)).collect();
        self.send((self.describe)(node, true), waiting, open)
    }
}
