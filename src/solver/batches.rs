//! A* that asks the user's heuristic about many boards at a time.

use super::{Searcher, jobs::Solved};
use crate::{
    Board,
    heuristic::{Estimate, Job, Source, Zero, at_any_size},
    search::{Boards, Node, Silent, Tree, best_first, closed::WhenQueued, frontier::Batched},
    state::State,
};

struct InBatches<'a> {
    searcher: &'a Searcher,
    source: &'a Source,
    size: usize,
    board: &'a Board,
}

impl Searcher {
    pub(super) fn solve_in_batches(&self, board: &Board, source: &Source, size: usize) -> Solved {
        at_any_size(self.frame.class(), &Zero, InBatches { searcher: self, source, size, board })
    }
}

impl Job for InBatches<'_> {
    type Output = Solved;

    fn run<S: State, H: Estimate<S>>(self, zero: &H) -> Solved {
        let InBatches { searcher, source, size, board } = self;
        let Some(start) = searcher.root(board, zero) else { return Ok(None) };
        let (space, tree) = (Boards { heuristic: zero, goal: searcher.frame.goal::<S>() }, &mut Tree::new());
        let priorities = |nodes: &[Node<(S, H::Memo)>]| {
            let boards = Vec::from_iter(nodes.iter().map(|node| searcher.frame.board(&node.state.0)));
            let f = |(node, h): (&Node<_>, f64)| f64::from(node.cost) + searcher.search.weight * h.max(0.0);
            Ok(nodes.iter().zip(source.estimates(&boards)?).map(f).collect())
        };
        let is_goal = |(state, _): &(S, H::Memo)| *state == space.goal;
        let frontier = Batched::new(tree, &priorities, &is_goal, (size, searcher.ties()));
        // Estimates are dear, so a board is queued again only by a shorter way.
        let (closed, limits) = (WhenQueued(searcher.board_set()), searcher.limits(|| 0));
        best_first::search((&space, searcher.moves.plain()), start, frontier, closed, &limits, &mut Silent)
            .map(Some)
    }
}
