//! The front door: picks the table or the search for a goal.

mod bracket;
mod by_table;
mod distances;
mod fast;
mod front;
mod jobs;
mod loops;
mod oracle;
mod paths;
mod plain;
mod rule_book;
mod searcher;
mod setup;
mod shelf;
mod shorten;
mod solution;
mod stand_in;
mod trace;
mod tracer;

pub use front::Solver;
pub use searcher::Searcher;
pub use solution::{Counts, Solution};
pub use trace::Trace;
pub use tracer::{Node, Step};
pub(crate) use {
    oracle::{Levels, Oracle},
    solution::branching_factor,
    tracer::PlainNumber,
};
