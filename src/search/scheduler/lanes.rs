//! Several depth-first searches that take turns on one thread, each in its own subtrees.
//! While one *lane* waits for a lookup in a large table, the others work.

use super::{Check, Found, Outcome};
use crate::{
    Result,
    heuristic::Estimate,
    search::{
        Limits,
        idastar::{DepthObserver, Iteration, Stacks, Subtree, Top, Visit},
    },
    state::State,
};

/// A search this short keeps to one lane, since more would only lengthen it.
const SOLO_EXPANSIONS: u64 = 256;

/// Searches all that lies under `top`, or until `found` breaks.
#[inline(never)]
pub(super) fn search<S: State, H: Estimate<S>, const LANES: usize, const DELAYED: bool>(
    iteration: Iteration<S, H, DELAYED>,
    top: Top<(S, H::Memo)>,
    limits: &Limits,
    check: Check,
    observer: &mut impl DepthObserver<(S, H::Memo)>,
    found: Found,
) -> Result<Outcome> {
    // A copy of its own lets the compiler keep the fields in registers.
    let mut iteration = Iteration { ..iteration };
    let solo_until = if top.ancestors.is_empty() { SOLO_EXPANSIONS } else { 0 };
    let mut stacks = Stacks::new(top, iteration.bound, LANES);
    let mut subtrees = stacks.subtrees();
    let mut lanes: [_; LANES] = std::array::from_fn(|_| subtrees.next().expect("one for each lane"));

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
            Visit::Goal(path) => {
                iteration.heuristic.intact()?;
                solved = true;
                if found(path.iter().map(|arrival| arrival.step()).collect(), iteration.counters).is_break() {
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
