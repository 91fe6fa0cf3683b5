//! Running a user's program: sending it boards, timing it out and cleaning up after it.

mod estimates;
mod running;
mod sending;

pub(crate) use estimates::estimates;
pub(crate) use running::{Heard, Running};
pub(crate) use sending::{Form, Sending};
