//! Steepest-descent hill climbing: go to the successor with the least h, for as long as that is lower.

use super::Walk;
use crate::{
    Result,
    random::Random,
    search::{Guided, Node, Observer},
};

/// Of equally good successors it takes a random one, or without `random` the first.
pub(crate) fn search<P: Guided>(
    problem: &P,
    mut random: Option<Random>,
    observer: &mut impl Observer<P::State, Vec<Node<P::State>>>,
) -> Result<Walk<P::State>> {
    let mut walk = Walk::from(problem.start());
    loop {
        let node = walk.end;
        observer.taken(&mut Vec::new());
        if problem.is_goal(&node.state) {
            return Ok(walk);
        }
        let children = node.children(problem);
        let h = |node: &Node<P::State>| problem.estimate(&node.state);
        let least = children.iter().map(h).min().filter(|&least| least < h(&node));
        let best = Vec::from_iter((0..children.len()).filter(|&at| Some(h(&children[at])) == least));
        let chosen = least.map(|_| best[random.as_mut().map_or(0, |random| random.below(best.len()))]);

        walk.counters.expanded += 1;
        walk.counters.generated += children.len() as u64;
        children.iter().enumerate().for_each(|(at, child)| observer.generated(child, Some(at) == chosen));
        observer.expanded(&node, &mut Vec::from_iter(chosen.map(|at| children[at])))?;
        match chosen {
            Some(at) => walk.go_to(children[at]),
            None => return Ok(walk),
        }
    }
}
