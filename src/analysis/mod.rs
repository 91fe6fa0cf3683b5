//! Questions that exact distances answer: each file adds one method to [`Solver`](crate::Solver).

mod bounds;
mod compare;
#[cfg(feature = "cli")]
mod convention;
mod cost;
mod estimate;
mod evaluate;
pub(crate) mod grade;
mod hint;
mod quality;
mod random;
mod sample;
mod scramble;
mod stats;
mod verify;
mod walks;

pub use compare::{Comparison, SearchMean, SearchRun};
pub use estimate::Estimates;
pub use evaluate::Evaluation;
pub(crate) use grade::Verdict;
pub use hint::{Hint, HintMove};
pub use quality::{AtDistance, Inconsistency, Overestimate, Quality};
pub(crate) use sample::Count;
pub use sample::Sample;
pub use scramble::Scramble;
pub use stats::Stats;
pub use verify::{Failure, Verification};
