//! The searches, over any [`Problem`](crate::Problem).
//!
//! [`best_first`] is one loop, which its [`frontier`] makes breadth-first, depth-first, uniform-cost, greedy or A*.
//! [`idastar`] is IDA* and iterative deepening, and [`tuned_idastar`] shares out its work. An [`Observer`] hears
//! each step of either. [`boards`] is the usual puzzle as the problem that they walk fastest, and [`under_rules`]
//! is any puzzle. The rarer searches have a file each. [`beam`] gives up the shortest solution to answer any board quickly.
//!
//! A state is *expanded* when its successors are made, and each successor is *generated*. The goal is not expanded.

mod algorithm;
pub mod beam;
pub mod best_first;
pub mod bidirectional;
mod boards;
pub mod closed;
pub mod dfbnb;
pub mod dls;
pub mod frontier;
pub mod idastar;
mod limits;
pub mod local;
mod node;
mod observer;
mod options;
pub mod rbfs;
mod tree;
pub mod tuned_idastar;
mod under_rules;
mod weight;

pub(crate) use boards::{Boards, InTable, Reached};
pub(crate) use limits::Limits;
pub(crate) use node::{Counters, Guided, Moved, Node, Outcome, Path, Reversible, StepOf};
pub(crate) use observer::{Observer, Silent, Waiting};
pub(crate) use tree::Tree;
pub(crate) use under_rules::{Position, UnderRules};
pub(crate) use weight::Weight;
pub use {
    algorithm::Algorithm,
    options::{GoalTest, Order, Search, Ties},
};
