//! Running a user's program: sending it boards, timing it out and cleaning up after it.

mod estimates;
mod program;
mod running;
mod sending;
mod subject;

pub(crate) use estimates::estimates;
pub use program::Program;
#[allow(unused_imports)]
pub(crate) use program::{BoardFile, Transcript};
pub(crate) use running::{Heard, Running};
pub(crate) use sending::{Form, Sending};
#[allow(unused_imports)]
pub(crate) use subject::Audited;
