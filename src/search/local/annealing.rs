//! Simulated annealing: try a random move, and keep one that raises h by d with the chance `exp(-d / T)`. The
//! temperature T falls with each try.

use super::Walk;
use crate::{
    Result,
    random::Random,
    search::{Limits, Node, Observer, Reversible},
};

/// In multiples of a move's mean price.
const FIRST_TEMPERATURE: f64 = 1.0;
const COOLING: f64 = 0.9999;
/// By now the temperature is a twentieth of the first.
const TRIES: u64 = 30_000;

pub(crate) fn search<P: Reversible>(
    problem: &P,
    mean_price: f64,
    mut random: Random,
    limits: &Limits,
    observer: &mut impl Observer<P::State, Vec<Node<P::State>>>,
) -> Result<Walk<P::State>> {
    let (mut walk, mut temperature) = (Walk::from(problem.start()), FIRST_TEMPERATURE * mean_price);
    observer.taken(&mut Vec::new());
    while !problem.is_goal(&walk.end.state) && walk.counters.expanded < TRIES {
        // It may undo its last move.
        let (node, children) =
            (walk.end, Node { state: P::afresh(&walk.end.state), ..walk.end }.children(problem));
        let tried = children[random.below(children.len())];
        let rise = f64::from(problem.estimate(&tried.state)) - f64::from(problem.estimate(&node.state));
        let is_kept = rise <= 0.0 || random.fraction() < (-rise / temperature).exp();
        if is_kept {
            walk.go_to(tried);
        }
        temperature *= COOLING;

        walk.counters.expanded += 1;
        walk.counters.generated += 1;
        limits.check_if_due(0, walk.counters.expanded)?;
        observer.generated(&tried, is_kept);
        observer.expanded(&node, &mut vec![walk.end])?;
        observer.taken(&mut Vec::new());
    }
    Ok(walk)
}
