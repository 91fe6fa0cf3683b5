//! Running a user's program: sending it boards, timing it out and cleaning up after it.

mod estimates;
mod running;
mod sending;

pub use estimates::estimates;
pub use running::{Heard, Running};
pub use sending::{Form, Sending};
