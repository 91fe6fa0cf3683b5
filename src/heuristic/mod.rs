//! Estimates of the moves that a board still needs: one file a heuristic.

mod adapted;
#[cfg(test)]
mod admissibility;
mod blind;
mod choice;
mod custom;
mod estimate;
mod euclidean;
mod exact;
mod gaschnig;
mod linear_conflict;
mod nilsson;
mod pattern;
mod prepared;
mod tile_costs;
mod walking_distance;

pub(crate) use adapted::{Adapted, PricedPatterns, adapt};
pub(crate) use blind::Zero;
pub use choice::Heuristic;
pub(crate) use custom::{TOLERANCE, UserFunction, round_up};
pub(crate) use estimate::{Estimate, Prefetch};
pub(crate) use exact::ExactLookup;
pub(crate) use pattern::partition;
pub(crate) use prepared::{Job, Prepared};
