//! Several depth-first searches that take turns on one thread, each in its own subtrees.
//! While one *lane* waits for a lookup in a large table, the others work.

use super::{Found, Outcome};
use crate::{
    Result,
    heuristic::Estimate,
    search::{
        Limits, Observer,
        idastar::{Iteration, Subtree, Visit},
    },
    state::State,
};

/// A search this short keeps to one lane, since more would only lengthen it.
const SOLO_EXPANSIONS: u64 = 256;

/// Searches a subtree until it is exhausted or `found` breaks. `check` hears the count of expansions.
#[inline(never)]
pub(super) fn search<S: State, H: Estimate<S>, const LANES: usize, const DELAYED: bool>(
    iteration: Iteration<S, H, DELAYED>,
    subtree: Subtree<(S, H::Memo)>,
    limits: &Limits,
    check: &mut dyn FnMut(u64) -> Result<()>,
    observer: &mut impl Observer<(S, H::Memo), Subtree<(S, H::Memo)>>,
    found: Found,
) -> Result<Outcome> {
    // A copy of its own lets the compiler keep the fields in registers.
    let mut iteration = Iteration { ..iteration };
    let is_whole_tree = subtree.next().is_some_and(|(top, _)| top.cost == 0);
    let solo_until = if is_whole_tree { SOLO_EXPANSIONS } else { 0 };
    let mut copies = std::iter::repeat_n(subtree, LANES);
    let mut lanes: [_; LANES] = std::array::from_fn(|_| copies.next().expect("one for each lane"));
    lanes[1..].iter_mut().for_each(|lane| lane.waiting = 0);

    let mut solved = false;
    for turn in (0..LANES).cycle() {
        if lanes[turn].waiting == 0 {
            if lanes.iter().all(|lane| lane.waiting == 0) {
                break;
            } else if iteration.counters.expanded < solo_until || !find_work(&mut lanes, turn) {
                continue;
            }
        }
        match iteration.visit(&mut lanes[turn], observer)? {
            Visit::Expanded if limits.are_due(iteration.counters.expanded) => {
                iteration.heuristic.intact()?;
                check(iteration.counters.expanded)?;
            }
            Visit::Expanded | Visit::CutOff => {}
            Visit::Goal => {
                iteration.heuristic.intact()?;
                solved = true;
                if found(lanes[turn].solution(), iteration.counters).is_break() {
                    break;
                }
            }
        }
    }
    Ok(Outcome { bound: iteration.bound, counters: iteration.counters, solved })
}

/// Gives the `idle` lane a node from one that can spare it.
#[inline(always)]
fn find_work<T: Copy>(lanes: &mut [Subtree<T>], idle: usize) -> bool {
    let Some(busy) = lanes.iter().position(|lane| lane.waiting > 1) else { return false };
    let [idle, busy] = lanes.get_disjoint_mut([idle, busy]).expect("an idle lane is not busy");
    busy.share_with(idle);
    true
}
