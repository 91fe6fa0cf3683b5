//! Comparing searches, measuring heuristics and grading answers, as methods of [`Solver`](crate::Solver).

mod bounds;
mod compare;
mod convention;
mod estimate;
mod evaluate;
mod grade;
mod intervals;
mod labelled;
mod sample;
mod stats;
mod tasks;
mod verify;

pub use compare::{Comparison, SearchMean, SearchRun};
pub use estimate::Estimates;
pub(crate) use evaluate::Origin;
pub use evaluate::{AtDistance, Difference, Evaluation, Inconsistency, Intervals, Overestimate, Quality};
pub use grade::{Grade, GradeSummary, Share, Verdict};
pub(crate) use sample::Count;
pub use sample::{Population, Sample};
pub use stats::Stats;
pub use tasks::Task;
pub use verify::{Failure, Verification};
