//! Looks for a heuristic's faults where they are likely, since a sample may hold none.
//!
//! A board that is `g` moves out from the goal is at most `g` moves from it, so an estimate above `g`
//! is an overestimate, and showing that takes no search. The hunt tries every board near the goal, and
//! then walks on outward from those with the highest estimates.

use rustc_hash::FxHashSet;

use super::{Inconsistency, Overestimate, Quality, domain::Domain};
use crate::{
    Board, Result, Solver,
    error::unless_limited,
    heuristic::{TOLERANCE, UserFunction},
    random::Random,
};

/// The heuristic is asked about this many boards at a time, or a few more.
const ROUND: usize = 4000;
/// The walk goes on from this many.
const WIDTH: usize = 400;
/// The shallowest-looking faults of each kind whose true distances are found.
const CHECKED: usize = 10;

struct Reached {
    board: Board,
    moves: u32,
    parent: usize,
    estimate: f64,
}

/// Adds to `quality` what it finds within `depth` moves, on boards outside the domain.
pub fn hunt(
    solver: &Solver,
    source: &UserFunction,
    domain: &Domain,
    depth: u32,
    seed: u64,
    quality: &mut Quality,
) -> Result<()> {
    let reached = walk(solver, source, depth, seed)?;
    let is_new = |found: &&Reached| domain.place(&found.board).is_none_or(|place| place >= domain.measured());
    let hunted = || reached.iter().filter(is_new);
    let pairs = || {
        hunted()
            .map(|found| (found, &reached[found.parent]))
            .filter(|(found, parent)| found.moves > 0 && is_new(parent))
    };
    let over = Vec::from_iter(hunted().filter(|found| found.estimate > f64::from(found.moves) + TOLERANCE));
    let jumps = Vec::from_iter(pairs().filter(|(a, b)| (a.estimate - b.estimate).abs() > 1.0 + TOLERANCE));
    quality.hunted = hunted().count() as u64;
    quality.pairs += pairs().count() as u64;
    quality.overestimates += over.len() as u64;
    quality.inconsistent_edges += jumps.len() as u64;

    let distance = |found: &Reached| unless_limited(solver.distance(&found.board)).map(Option::flatten);
    for found in over.into_iter().take(CHECKED) {
        let Some(distance) = distance(found)? else { continue };
        quality.offer_overestimate(Overestimate {
            board: found.board.clone(),
            distance,
            estimate: found.estimate,
        });
    }
    for (a, b) in jumps.into_iter().take(CHECKED) {
        let (high, low) = if a.estimate > b.estimate { (a, b) } else { (b, a) };
        let Some(distance) = distance(high)? else { continue };
        let (board, neighbour) = (high.board.clone(), low.board.clone());
        quality.offer_inconsistency(Inconsistency {
            board,
            distance,
            estimate: high.estimate,
            neighbour,
            neighbour_estimate: low.estimate,
        });
    }
    Ok(())
}

/// Every board that the walk asks about, nearest first.
fn walk(solver: &Solver, source: &UserFunction, depth: u32, seed: u64) -> Result<Vec<Reached>> {
    let mut reached = vec![Reached { board: solver.goal().clone(), moves: 0, parent: 0, estimate: 0.0 }];
    let (mut seen, mut layer, mut asked) = (FxHashSet::from_iter([solver.goal().clone()]), vec![0], 0);
    for moves in 1..=depth {
        let first = reached.len();
        for &parent in &layer {
            let onward = Vec::from_iter(
                reached[parent].board.neighbours().filter(|(_, next)| seen.insert(next.clone())),
            );
            reached.extend(onward.into_iter().map(|(_, board)| Reached {
                board,
                moves,
                parent,
                estimate: 0.0,
            }));
        }
        layer = (first..reached.len()).collect();
        if reached.len() - asked < ROUND && moves < depth {
            continue;
        }
        let boards = Vec::from_iter(reached[asked..].iter().map(|found| found.board.clone()));
        reached[asked..]
            .iter_mut()
            .zip(source.estimates(&boards)?)
            .for_each(|(found, value)| found.estimate = value);
        asked = reached.len();
        solver.control.advance("hunting for overestimates", moves as usize, depth as usize)?;
        // Shuffled first, so that ties do not keep only one family of boards.
        layer = Random::new(seed, moves.into()).shuffled(layer.len()).map(|place| first + place).collect();
        layer.sort_by(|&a, &b| reached[b].estimate.total_cmp(&reached[a].estimate));
        layer.truncate(WIDTH);
    }
    Ok(reached)
}
