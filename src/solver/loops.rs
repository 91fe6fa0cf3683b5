//! Each search, put together from a problem, a frontier and a closed set.

use std::ops::ControlFlow;

use super::{
    setup::{Setup, Solved},
    tracer::{self, StepSink, Tracer},
};
use crate::{
    Algorithm, Board, Problem, cpu,
    heuristic::{Estimate, Job, Prefetch, UserFunction, Zero},
    search::{
        Boards, Guided, Limits, Node, Reached, Silent, Tree, Weight, best_first,
        closed::{RankedSet, WhenExpanded, WhenQueued},
        frontier::{Batched, Buckets, Heap, Queue, Stack},
        idastar::{self, Found},
        tuned_idastar::{Enough, Tuned},
    },
    state::State,
};

/// One search of one board.
pub(super) struct Run<'a> {
    pub setup: &'a Setup,
    pub board: &'a Board,
    pub wanted: Wanted<'a>,
}

pub(super) enum Wanted<'a> {
    First,
    /// The first solution, and the steps on the way to it.
    Steps(StepSink<'a>),
    All(Found<'a>),
    /// The first solution by IDA*, unless it is stopped between iterations.
    FirstUnless(Enough<'a>),
}

impl<'a> Run<'a> {
    /// `None` if the board is unsolvable.
    #[inline]
    fn begin<'h, S: State, H: Estimate<S> + ?Sized>(
        &self,
        heuristic: &'h H,
    ) -> Option<(Boards<'h, S, H>, Limits<'a>)>
    where
        'a: 'h,
    {
        let problem = self.setup.problem(self.board, heuristic)?;
        let limits = self.setup.limits(problem.estimate(&problem.start));
        Some((problem, limits))
    }

    fn tracer<'h, S: State, H: Estimate<S> + ?Sized>(
        &mut self,
        heuristic: &'h H,
    ) -> Tracer<'a, 'h, Reached<S, H::Memo>>
    where
        'a: 'h,
    {
        let sink = match std::mem::replace(&mut self.wanted, Wanted::First) {
            Wanted::Steps(sink) => Some(sink),
            other => {
                self.wanted = other;
                None
            }
        };
        let setup = self.setup;
        let describe = move |Node { state, cost: g }: &Node<Reached<S, H::Memo>>, queued| {
            let (board, g, h) = (setup.frame.board(&state.board), *g, heuristic.unrounded(&state.memo));
            let last_move = (g > 0).then(|| state.arrival.step());
            tracer::Node { board, last_move, g, depth: g, h, f: setup.priority(g, h), queued }
        };
        Tracer::new(setup, Box::new(describe), sink)
    }

    fn tuned<'l>(&self, limits: &'l Limits) -> Tuned<'l>
    where
        'a: 'l,
    {
        let Setup { weight, control, .. } = self.setup;
        let looks_ahead = matches!(self.wanted, Wanted::First) && *weight == Weight::ONE;
        Tuned {
            weight: *weight,
            wants_all: matches!(self.wanted, Wanted::All(_)),
            looks_ahead,
            limits,
            control,
        }
    }

    /// Has an IDA* give its solutions to whoever wants them.
    fn deepen(self, search: &mut dyn FnMut(Enough, Found) -> crate::Result<()>) -> Solved {
        let mut first = None;
        let keep = &mut |path, counters| {
            first = Some((path, counters));
            ControlFlow::Break(())
        };
        match self.wanted {
            Wanted::All(each) => search(&mut |_, _| Ok(false), each),
            Wanted::FirstUnless(enough) => search(enough, keep),
            Wanted::First | Wanted::Steps(_) => search(&mut |_, _| Ok(false), keep),
        }?;
        Ok(first)
    }
}

/// Breadth-first search with no trace.
pub(super) fn breadth_first<S: State>(run: Run) -> Solved {
    let Some((problem, limits)) = run.begin::<S, _>(&Zero) else { return Ok(None) };
    let closed = WhenQueued(run.setup.board_set());
    best_first::search(&problem, Queue::new(&mut Tree::new()), closed, &limits, &mut Silent)
}

/// Breadth-first and depth-first search.
pub(super) fn in_order<S: State>(mut run: Run) -> Solved {
    let Some((problem, limits)) = run.begin::<S, _>(&Zero) else { return Ok(None) };
    let (tree, closed) = (&mut Tree::new(), WhenQueued(run.setup.board_set()));
    let tracer = &mut run.tracer::<S, _>(&Zero);
    match run.setup.algorithm {
        Algorithm::DepthFirst => best_first::search(&problem, Stack::new(tree), closed, &limits, tracer),
        _ => best_first::search(&problem, Queue::new(tree), closed, &limits, tracer),
    }
}

/// A*, uniform-cost and greedy search, with any priority and any rule for ties.
pub(super) struct ByHeap<'a>(pub Run<'a>);

impl Job for ByHeap<'_> {
    type Output = Solved;

    fn run<S: State, H: Estimate<S> + ?Sized>(self, heuristic: &H) -> Solved {
        let (setup, ByHeap(mut run)) = (self.0.setup, self);
        let Some((problem, limits)) = run.begin(heuristic) else { return Ok(None) };
        let f = |node: &Node<Reached<S, H::Memo>>| {
            setup.priority(node.cost, heuristic.unrounded(&node.state.memo))
        };
        let (tree, closed) = (&mut Tree::new(), WhenExpanded(setup.board_set()));
        best_first::search(
            &problem,
            Heap::new(tree, f, setup.ties()),
            closed,
            &limits,
            &mut run.tracer(heuristic),
        )
    }
}

/// The usual A*: whole priorities, ties to the newest node, and no trace.
pub(super) struct ByBuckets<'a>(pub Run<'a>);

impl Job for ByBuckets<'_> {
    type Output = Solved;

    fn run<S: State, H: Estimate<S> + ?Sized>(self, heuristic: &H) -> Solved {
        let (setup, ByBuckets(run)) = (self.0.setup, self);
        let Some((problem, limits)) = run.begin::<S, H>(heuristic) else { return Ok(None) };
        let (start, weight) = (Node::root(problem.start), setup.weight);
        // An optimal search of a small board has no choice left to make inside its loop.
        if S::IS_PACKED
            && setup.is_optimal
            && let Some(set) = RankedSet::new(setup.ranking)
        {
            return cpu::tuned(
                #[inline(always)]
                move || {
                    let (problem, tree) = (Boards { ..problem }, &mut Tree::new());
                    let f =
                        move |node: &Node<Reached<S, H::Memo>>| node.cost + heuristic.value(&node.state.memo);
                    let frontier = Buckets::<_, _, false>::new(tree, f, &start);
                    best_first::search(&problem, frontier, WhenExpanded(set), &limits, &mut Silent)
                },
            );
        }
        let f = move |node: &Node<Reached<S, H::Memo>>| {
            node.cost + weight.times(heuristic.value(&node.state.memo))
        };
        let (tree, closed) = (&mut Tree::new(), WhenExpanded(setup.board_set()));
        best_first::search(
            &problem,
            Buckets::<_, _, true>::new(tree, f, &start),
            closed,
            &limits,
            &mut Silent,
        )
    }
}

/// A* that asks the user's heuristic about many boards at a time.
pub(super) fn in_batches<S: State>(run: Run, function: &UserFunction, size: usize) -> Solved {
    let setup = run.setup;
    let Some((problem, limits)) = run.begin::<S, _>(&Zero) else { return Ok(None) };
    let priorities = |nodes: &[Node<Reached<S, ()>>]| {
        let boards = Vec::from_iter(nodes.iter().map(|node| setup.frame.board(&node.state.board)));
        let f = |(node, h): (&Node<_>, f64)| f64::from(node.cost) + setup.search.weight * h.max(0.0);
        Ok(nodes.iter().zip(function.estimates(&boards)?).map(f).collect())
    };
    let (tree, is_goal) = (&mut Tree::new(), |state: &_| problem.is_goal(state));
    let frontier = Batched::new(tree, &priorities, &is_goal, (size, setup.ties()));
    // Estimates are dear, so a board is queued again only by a shorter way.
    best_first::search(&problem, frontier, WhenQueued(setup.board_set()), &limits, &mut Silent)
}

/// IDA* and iterative deepening, as fast as can be.
pub(super) struct Deepening<'a>(pub Run<'a>);

impl Job for Deepening<'_> {
    type Output = Solved;

    fn run<S: State, H: Estimate<S> + ?Sized>(self, heuristic: &H) -> Solved {
        let Some((problem, limits)) = self.0.begin::<S, H>(heuristic) else { return Ok(None) };
        let tuned = self.0.tuned(&limits);
        self.0.deepen(&mut |enough, found| tuned.search(&problem, enough, found))
    }

    fn run_prefetching<S: State, H: Prefetch<S>>(self, heuristic: &H) -> Solved {
        let Some((problem, limits)) = self.0.begin::<S, H>(heuristic) else { return Ok(None) };
        let (tuned, moves) = (self.0.tuned(&limits), &self.0.setup.moves);
        self.0.deepen(&mut |enough, found| tuned.search_in_waves(&problem, moves, enough, found))
    }
}

/// The same as the textbook has it, for a trace or the user's order of moves.
pub(super) struct PlainDeepening<'a>(pub Run<'a>);

impl Job for PlainDeepening<'_> {
    type Output = Solved;

    fn run<S: State, H: Estimate<S> + ?Sized>(self, heuristic: &H) -> Solved {
        let (weight, PlainDeepening(mut run)) = (self.0.setup.weight, self);
        let Some((problem, limits)) = run.begin::<S, H>(heuristic) else { return Ok(None) };
        let tracer = &mut run.tracer(heuristic);
        run.deepen(&mut |_, found| idastar::search(&problem, weight, &limits, tracer, found))
    }
}
