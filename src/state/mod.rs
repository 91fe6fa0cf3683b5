//! Boards as tables and searches hold them: packed, ranked, and turned to a canonical goal.

mod arrangements;
mod frame;
pub mod goal_class;
mod halves;
mod move_table;
pub mod order;
mod packed;
mod positions;
mod pruning;
mod ranking;
mod variant;

pub(crate) use arrangements::Arrangements;
pub(crate) use frame::Frame;
pub(crate) use goal_class::GoalClass;
pub(crate) use move_table::{Arrival, MoveTable};
pub(crate) use packed::{Packed, Slide, State, Wide};
pub(crate) use positions::Positions;
pub(crate) use ranking::Ranking;
pub(crate) use variant::{Cells, Stroke, Variant, cells_of};
