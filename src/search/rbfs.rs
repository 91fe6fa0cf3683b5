//! Korf's recursive best-first search. It follows the best child for as long as no alternative higher up is better,
//! and then forgets that subtree but for its least f.
//!
//! The recursion is a list of frames, so that depth has no limit.

use super::{Counters, Guided, Limits, Moved, Node, Observer, Outcome, Path, Waiting};

const ENDLESS: u32 = u32::MAX;

/// The children of one node on the current path.
pub(crate) struct Frame<T> {
    /// Each with its backed-up f.
    children: Vec<(u32, Node<T>)>,
    /// The one that is being followed.
    chosen: usize,
    /// The f of the best alternative higher up.
    limit: u32,
}

impl<T> Frame<T> {
    /// Chooses the child with the least f, the first of equals. Gives that f, and the limit for what is under it.
    fn choose(&mut self) -> (u32, u32) {
        let fs = || self.children.iter().map(|(f, _)| *f).zip(0..);
        let (f, best) = fs().min().unwrap_or((ENDLESS, 0));
        let limit = fs().filter(|&(_, place)| place != best).fold(self.limit, |least, (f, _)| least.min(f));
        self.chosen = best;
        (f, limit)
    }
}

pub(crate) fn search<P: Guided>(
    problem: &P,
    limits: &Limits,
    observer: &mut impl Observer<P::State, Vec<Frame<P::State>>>,
) -> Outcome<P> {
    let (start, mut counters) = (Node::root(problem.start()), Counters::START);
    let mut path =
        vec![Frame { children: vec![(problem.estimate(&start.state), start)], chosen: 0, limit: ENDLESS }];
    while let Some(frame) = path.last_mut() {
        let (f, limit) = frame.choose();
        if f > frame.limit || f == ENDLESS {
            path.pop();
            path.last_mut().into_iter().for_each(|parent| parent.children[parent.chosen].0 = f);
            continue;
        }
        let node = frame.children[frame.chosen].1;
        observer.taken(&mut path);
        if problem.is_goal(&node.state) {
            let moves =
                path[1..].iter().map(|frame| frame.children[frame.chosen].1.state.last_move()).collect();
            return problem.intact().map(|()| Some((Path { moves, cost: node.cost }, counters)));
        }
        counters.expanded += 1;
        problem.intact()?;
        limits.check_if_due(f, counters.expanded)?;

        let mut children = Vec::new();
        for (state, step_cost) in problem.successors(&node.state) {
            let child = Node { state, cost: node.cost + step_cost };
            // A subtree that was searched before has no less than the f that was backed up from it.
            children.push((f.max(child.cost + problem.estimate(&state)), child));
            counters.generated += 1;
            observer.generated(&child, true);
        }
        path.push(Frame { children, chosen: usize::MAX, limit });
        counters.peak_frontier = counters.peak_frontier.max(path.peek(0).0 as u64);
        observer.bounded(Some(limit).filter(|&limit| limit != ENDLESS));
        observer.expanded(&node, &mut path)?;
    }
    Ok(None)
}

impl<T: Copy> Waiting<T> for Vec<Frame<T>> {
    fn peek(&mut self, count: usize) -> (usize, Vec<Node<T>>) {
        let others = |frame: &Frame<T>| frame.children.len() - usize::from(frame.chosen != usize::MAX);
        let mut waiting = Vec::new();
        for Frame { children, chosen, .. } in self.iter().rev().filter(|_| count > 0) {
            waiting.extend(
                children.iter().zip(0..).filter(|(_, place)| place != chosen).map(|(&child, _)| child),
            );
        }
        waiting.sort_by_key(|&(f, _)| f);
        (self.iter().map(others).sum(), waiting.into_iter().take(count).map(|(_, node)| node).collect())
    }
}
