//! Searches that keep only one board or a few, go by h alone, and so can get stuck.

pub mod annealing;
pub mod hill_climbing;
pub mod local_beam;
mod walk;

pub(crate) use walk::Walk;
