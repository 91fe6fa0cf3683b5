//! The nodes that wait to be expanded, which textbooks also call the open list.
//!
//! | Frontier | Takes out | Makes the search |
//! |---|---|---|
//! | [`Queue`] | The oldest node | Breadth-first |
//! | [`Stack`] | The newest node | Depth-first |
//! | [`Heap`] | The least g, h or g + h | Uniform-cost, greedy or A* |
//! | [`Buckets`] | The same, faster, for whole numbers and ties to the newest | Uniform-cost or A* |
//! | [`Descent`] | The same, when h is exact | A* with the table |
//! | [`Batched`] | The few with the least g + h, in turn | A* in batches |
//! | [`GoalFirst`] | The goal as soon as it comes, and else what another would | Test for the goal at generation |
//! | [`Branch`] | The newest node, and keeps no others | IDA* and iterative deepening |

mod batched;
mod branch;
mod buckets;
mod descent;
mod goal_first;
mod heap;
mod order;
mod queue;
mod stack;

pub(crate) use batched::Batched;
pub(crate) use branch::Branch;
pub(crate) use buckets::Buckets;
pub(crate) use descent::Descent;
pub(crate) use goal_first::GoalFirst;
pub(crate) use heap::Heap;
pub(crate) use order::Frontier;
pub(crate) use queue::Queue;
pub(crate) use stack::Stack;
