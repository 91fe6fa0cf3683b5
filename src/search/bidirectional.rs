//! Bidirectional search: uniform-cost search forward from the start and backward from the goal, until they meet.
//!
//! The side whose next node is cheaper takes the step, and the forward one on a tie. It ends when those two nodes
//! together cost as much as the best meeting so far, since no later meeting can be cheaper.

use std::{cmp::Reverse, collections::BinaryHeap};

use rustc_hash::FxHashMap;

use super::{
    Counters, Limits, Moved, Node, Observer, Outcome, Path, Reversible, Tree, Waiting,
    best_first::max_nodes,
    tree::{History, NONE, NodeId},
};
use crate::Limit;

const FORWARD: usize = 0;
const BACKWARD: usize = 1;

pub(crate) struct Side<P: Reversible> {
    tree: Tree<P::State>,
    /// The cheapest first, and of those the oldest.
    waiting: BinaryHeap<Reverse<(u32, NodeId)>>,
    /// The cheapest node of each state that it has reached.
    reached: FxHashMap<P::Key, NodeId>,
}

impl<P: Reversible> Side<P> {
    /// Queues a node, unless its state was reached as cheaply before.
    fn offer(&mut self, problem: &P, node: Node<P::State>, parent: NodeId) -> Option<NodeId> {
        let is_better = self.known(problem, &node.state).is_none_or(|(cost, _)| node.cost < cost);
        let id = is_better.then(|| self.tree.add(node, parent, NONE))?;
        self.reached.insert(problem.key(&node.state), id);
        self.waiting.push(Reverse((node.cost, id)));
        Some(id)
    }

    fn known(&self, problem: &P, state: &P::State) -> Option<(u32, NodeId)> {
        self.reached.get(&problem.key(state)).map(|&id| (self.tree.get(id).node.cost, id))
    }

    fn next_cost(&self) -> Option<u32> {
        self.waiting.peek().map(|&Reverse((cost, _))| cost)
    }
}

pub(crate) fn search<P: Reversible>(
    problem: &P,
    limits: &Limits,
    observer: &mut impl Observer<P::State, [Side<P>; 2]>,
) -> Outcome<P> {
    let mut sides = [(); 2].map(|()| Side {
        tree: Tree::new(),
        waiting: BinaryHeap::new(),
        reached: FxHashMap::default(),
    });
    sides[FORWARD].offer(problem, Node::root(problem.start()), NONE);
    for end in problem.ends() {
        sides[BACKWARD].offer(problem, Node::root(end), NONE);
        if sides[BACKWARD].tree.len() > max_nodes::<P>(limits) {
            return Err(limits.reached(Limit::Nodes, 0));
        }
    }
    let mut counters = Counters { peak_frontier: sides.peek(0).0 as u64, ..Counters::START };
    // The cost of the best meeting, and its node on each side.
    let mut best = sides[BACKWARD].known(problem, &problem.start()).map(|(_, end)| (0, [0, end]));

    while let [Some(forward), Some(backward)] = sides.each_ref().map(Side::next_cost)
        && best.is_none_or(|(cost, _)| forward + backward < cost)
    {
        let (own, other) = if forward <= backward { (FORWARD, BACKWARD) } else { (BACKWARD, FORWARD) };
        let Some(Reverse((_, id))) = sides[own].waiting.pop() else { break };
        let node = sides[own].tree.get(id).node;
        observer.taken(&mut sides);
        if sides[own].known(problem, &node.state).is_some_and(|(_, cheapest)| cheapest != id) {
            continue;
        }
        counters.expanded += 1;
        if sides[FORWARD].tree.len() + sides[BACKWARD].tree.len() > max_nodes::<P>(limits) {
            return Err(limits.reached(Limit::Nodes, forward + backward));
        }
        limits.check_if_due(forward + backward, counters.expanded)?;

        observer.turned(own == BACKWARD);
        let steps: Vec<_> = match own {
            FORWARD => problem.successors(&node.state).collect(),
            _ => problem.predecessors(&node.state).collect(),
        };
        for (state, step_cost) in steps {
            let child = Node { state, cost: node.cost + step_cost };
            let queued = sides[own].offer(problem, child, id);
            if let Some((here, (rest, there))) = queued.zip(sides[other].known(problem, &state))
                && best.is_none_or(|(cost, _)| child.cost + rest < cost)
            {
                best = Some((child.cost + rest, if own == FORWARD { [here, there] } else { [there, here] }));
            }
            counters.generated += 1;
            observer.generated(&child, queued.is_some());
        }
        counters.peak_frontier = counters.peak_frontier.max(sides.peek(0).0 as u64);
        observer.expanded(&node, &mut sides)?;
    }
    Ok(best.map(|(cost, [from_start, from_goal])| {
        let mut moves = sides[FORWARD].tree.moves_to(from_start);
        moves.extend(sides[BACKWARD].tree.moves_to(from_goal).into_iter().rev().map(P::undone));
        (Path { moves, cost }, counters)
    }))
}

impl<P: Reversible<State: Moved>> Waiting<P::State> for [Side<P>; 2] {
    fn peek(&mut self, count: usize) -> (usize, Vec<Node<P::State>>) {
        let mut first = Vec::new();
        for side in self.iter_mut() {
            let taken = Vec::from_iter(std::iter::from_fn(|| side.waiting.pop()).take(count));
            first.extend(taken.iter().map(|&Reverse((_, id))| side.tree.get(id).node));
            side.waiting.extend(taken);
        }
        first.sort_by_key(|node| node.cost);
        first.truncate(count);
        (self.iter().map(|side| side.waiting.len()).sum(), first)
    }
}
