//! Boards as tables and searches hold them: packed, ranked, and turned to a canonical goal.

pub mod class;
mod frame;
mod grid;
mod halves;
pub mod order;
mod packed;
mod positions;
mod pruning;
mod ranking;

pub(crate) use class::Class;
pub(crate) use frame::Frame;
pub(crate) use grid::{Arrival, Grid};
pub(crate) use packed::{Packed, Slide, State, Wide};
pub(crate) use positions::Positions;
pub(crate) use ranking::Ranking;
