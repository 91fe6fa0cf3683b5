//! What every search holds, counts and finds.

use std::hash::Hash;

use crate::{Move, Problem, Result};

/// A [`Problem`] with a heuristic, whose states are cheap to copy.
pub(crate) trait Guided: Problem<State: Moved> {
    /// What is the same for two states that differ only in how they were reached.
    type Key: Eq + Hash;

    fn key(&self, state: &Self::State) -> Self::Key;

    /// The textbook's h, rounded up.
    fn estimate(&self, state: &Self::State) -> u32;

    /// Fails if any estimate so far cannot be trusted.
    fn intact(&self) -> Result<()>;
}

/// A state that knows the move that led to it.
pub(crate) trait Moved: Copy {
    type Step: Copy + Send + Sync;

    /// It means nothing at the start.
    fn last_move(&self) -> Self::Step;
}

/// A problem whose steps can be taken back.
pub(crate) trait Reversible: Guided {
    /// Every state that is a goal.
    fn ends(&self) -> impl Iterator<Item = Self::State>;

    /// Each state that leads to this one in a step, with the cost of that step.
    fn predecessors(&self, state: &Self::State) -> impl Iterator<Item = (Self::State, u32)>;

    fn undone(step: StepOf<Self>) -> StepOf<Self>;

    /// The state as if it were the start, whose successors include the one that it came from.
    fn afresh(state: &Self::State) -> Self::State;
}

pub(crate) type StepOf<P> = <<P as Problem>::State as Moved>::Step;

/// A way to the goal and the counts, or `None` if there is no way.
pub(crate) type Outcome<P> = Result<Option<(Path<StepOf<P>>, Counters)>>;

#[derive(Clone, Copy)]
pub(crate) struct Node<T> {
    pub state: T,
    /// The textbook's g: what the steps that led here cost.
    pub cost: u32,
}

impl<T> Node<T> {
    #[inline]
    pub fn root(state: T) -> Node<T> {
        Node { state, cost: 0 }
    }

    pub fn children(&self, problem: &impl Problem<State = T>) -> Vec<Node<T>> {
        let child = |(state, step_cost)| Node { state, cost: self.cost.wrapping_add(step_cost) };
        problem.successors(&self.state).map(child).collect()
    }
}

/// A way to the goal.
#[derive(Debug)]
pub(crate) struct Path<M = Move> {
    pub moves: Vec<M>,
    pub cost: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Counters {
    pub expanded: u64,
    pub generated: u64,
    pub peak_frontier: u64,
}

impl Counters {
    /// Only the start is waiting.
    pub const START: Counters = Counters { expanded: 0, generated: 0, peak_frontier: 1 };

    /// The counts of this work followed by more.
    pub fn and(self, more: Counters) -> Counters {
        Counters {
            expanded: self.expanded + more.expanded,
            generated: self.generated + more.generated,
            peak_frontier: self.peak_frontier.max(more.peak_frontier),
        }
    }
}
