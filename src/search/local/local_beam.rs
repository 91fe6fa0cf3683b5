//! Local beam search: expand all of a few boards, and keep as many of their successors, those with the least h.
//! A board that was kept once is not kept again.

use rustc_hash::FxHashSet;

use super::Walk;
use crate::{
    Limit, Result,
    random::Random,
    search::{
        Counters, Guided, Limits, Node, Observer, Tree,
        best_first::max_nodes,
        tree::{History, NONE},
    },
};

/// It is stuck after this many rounds with no lower h.
const PATIENCE: u32 = 100;

/// Of equally good successors it keeps random ones, or without `random` the first.
pub(crate) fn search<P: Guided>(
    problem: &P,
    width: usize,
    mut random: Option<Random>,
    limits: &Limits,
    observer: &mut impl Observer<P::State, Vec<Node<P::State>>>,
) -> Result<Walk<P::State>> {
    let (start, mut tree, mut counters) = (Node::root(problem.start()), Tree::new(), Counters::START);
    let mut beam = vec![(tree.add(start, NONE, NONE), start)];
    let mut kept = FxHashSet::from_iter([problem.key(&start.state)]);
    // The goal is better than any other board, whatever the heuristic says.
    let rating = |node: &Node<P::State>| (!problem.is_goal(&node.state), problem.estimate(&node.state));
    let (mut best, mut idle) = (beam[0], 0);
    while !problem.is_goal(&best.1.state) && !beam.is_empty() && idle < PATIENCE {
        let families = Vec::from_iter(beam.iter().map(|(_, node)| node.children(problem)));
        let mut ranked = Vec::new();
        for (parent, family) in families.iter().enumerate() {
            let mut lot = || random.as_mut().map_or(0, |random| random.below(1 << 30));
            ranked.extend(
                family.iter().enumerate().map(|(place, child)| (rating(child), lot(), parent, place)),
            );
        }
        ranked.sort_unstable();
        let places = ranked.into_iter().map(|(_, _, parent, place)| (parent, place));
        let is_new =
            |&(parent, place): &(usize, usize)| kept.insert(problem.key(&families[parent][place].state));
        let chosen = Vec::from_iter(places.filter(is_new).take(width));

        let mut next = Vec::from_iter(chosen.iter().map(|&(parent, place)| families[parent][place]));
        let is_chosen = FxHashSet::from_iter(&chosen);
        for (parent, ((_, node), family)) in beam.iter().zip(&families).enumerate() {
            counters.expanded += 1;
            counters.generated += family.len() as u64;
            limits.check_if_due(0, counters.expanded)?;
            observer.taken(&mut next);
            (0..)
                .zip(family)
                .for_each(|(place, child)| observer.generated(child, is_chosen.contains(&(parent, place))));
            observer.expanded(node, &mut next)?;
        }
        counters.peak_frontier = counters.peak_frontier.max(next.len() as u64);
        beam = chosen
            .iter()
            .zip(next)
            .map(|(&(parent, _), node)| (tree.add(node, beam[parent].0, NONE), node))
            .collect();
        match beam.first().filter(|(_, first)| rating(first) < rating(&best.1)) {
            Some(&better) => (best, idle) = (better, 0),
            None => idle += 1,
        }
        if tree.len() > max_nodes::<P>(limits) {
            return Err(limits.reached(Limit::Nodes, 0));
        }
    }
    Ok(Walk { moves: tree.moves_to(best.0), end: best.1, counters })
}
