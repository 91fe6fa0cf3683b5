//! What a game needs: hints and scrambles.

mod hint;
mod scramble;
mod selection;
mod split;
mod walks;

pub use hint::{Hint, HintMove};
pub use scramble::Scramble;
pub(crate) use scramble::{check_count, shuffled_board};
pub(crate) use selection::at_distance;
pub use split::Split;
pub(crate) use walks::{walk_to, wander};
