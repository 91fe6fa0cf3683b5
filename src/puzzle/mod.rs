//! Boards, sizes, moves, goals and costs, and how they are written.

mod board;
mod cost;
mod goal;
mod loose_goal;
mod moves;
mod notation;
pub(crate) mod plain;
mod problem;
mod rules;
mod size;

pub use board::Board;
pub(crate) use board::Tiles;
pub use cost::Cost;
pub use goal::Goal;
pub use moves::{Move, TileMove};
pub use notation::Notation;
pub use problem::{Problem, Puzzle};
pub(crate) use rules::{Rules, Scale};
pub use size::Size;
