//! Boards, moves and goals, and the packed forms that searches use.

mod board;
pub mod class;
mod frame;
mod goal;
mod grid;
mod halves;
mod moves;
pub mod order;
mod positions;
mod ranking;
mod size;
mod state;

pub use board::Board;
pub(crate) use board::Tiles;
pub(crate) use class::Class;
pub(crate) use frame::Frame;
pub use goal::Goal;
pub(crate) use grid::{Arrival, Grid};
pub use moves::Move;
pub(crate) use positions::Positions;
pub(crate) use ranking::Ranking;
pub use size::Size;
pub(crate) use state::{Packed, Slide, State, Wide};
