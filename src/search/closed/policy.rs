//! When a state counts as met.

use crate::search::{Guided, Node};

pub(crate) trait Closed<P: Guided> {
    /// Asked of each node that is generated.
    #[inline(always)]
    fn may_queue(&mut self, _problem: &P, _node: &Node<P::State>) -> bool {
        true
    }

    /// Asked of each node that leaves the frontier.
    #[inline(always)]
    fn may_expand(&mut self, _problem: &P, _node: &Node<P::State>) -> bool {
        true
    }

    /// Makes room for more states, or says that memory has run out.
    fn reserve(&mut self, more: usize) -> bool;
}

/// The states that have been met.
pub(crate) trait Set<P: Guided> {
    /// Adds a node's state, and says whether it is new.
    fn insert(&mut self, problem: &P, node: &Node<P::State>) -> bool;

    fn reserve(&mut self, more: usize) -> bool;
}

/// A state is queued only once, as in breadth-first and depth-first search.
pub(crate) struct WhenQueued<T>(pub T);

impl<P: Guided, T: Set<P>> Closed<P> for WhenQueued<T> {
    #[inline(always)]
    fn may_queue(&mut self, problem: &P, node: &Node<P::State>) -> bool {
        self.0.insert(problem, node)
    }

    #[inline]
    fn reserve(&mut self, more: usize) -> bool {
        self.0.reserve(more)
    }
}

/// A state is queued as often as it is generated, since a later way to it may be shorter.
/// It is looked up only when it leaves the frontier, which most states never do.
pub(crate) struct WhenExpanded<T>(pub T);

impl<P: Guided, T: Set<P>> Closed<P> for WhenExpanded<T> {
    #[inline(always)]
    fn may_expand(&mut self, problem: &P, node: &Node<P::State>) -> bool {
        self.0.insert(problem, node)
    }

    #[inline]
    fn reserve(&mut self, more: usize) -> bool {
        self.0.reserve(more)
    }
}

/// A* with the exact distances goes straight to the goal, and meets no board twice.
pub(crate) struct Never;

impl<P: Guided> Closed<P> for Never {
    fn reserve(&mut self, _more: usize) -> bool {
        true
    }
}

/// Any of those, chosen as the search starts. With `Never` it is a tree search.
pub(crate) enum Chosen<T> {
    WhenQueued(T),
    WhenExpanded(T),
    Never,
}

impl<P: Guided, T: Set<P>> Closed<P> for Chosen<T> {
    fn may_queue(&mut self, problem: &P, node: &Node<P::State>) -> bool {
        if let Chosen::WhenQueued(set) = self { set.insert(problem, node) } else { true }
    }

    fn may_expand(&mut self, problem: &P, node: &Node<P::State>) -> bool {
        if let Chosen::WhenExpanded(set) = self { set.insert(problem, node) } else { true }
    }

    fn reserve(&mut self, more: usize) -> bool {
        if let Chosen::WhenQueued(set) | Chosen::WhenExpanded(set) = self { set.reserve(more) } else { true }
    }
}
