//! What a best-first search does about a state that it has met before.

mod costs;
mod policy;
mod ranked;

pub(crate) use costs::{BoardSet, Costs};
pub(crate) use policy::{Chosen, Closed, Never, WhenExpanded, WhenQueued};
pub(crate) use ranked::{Ranked, RankedSet};
