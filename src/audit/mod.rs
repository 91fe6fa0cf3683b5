//! Audits someone else's solver: chooses boards, reads its answers and explains a failure.

mod choose;
mod diagnose;
mod function;
mod habits;
mod inside;
mod interpret;
mod judge;
mod lengths;
mod nodes;
mod outcome;
mod patterns;
mod plan;
mod printed;
#[cfg(feature = "programs")]
mod program;
mod reading;
mod recheck;
mod remarks;
mod reply_text;
mod run;
#[cfg(feature = "programs")]
mod stream;
mod subject;
mod traps;
#[cfg(feature = "programs")]
mod understood;
mod walks;

pub(crate) use outcome::Tally;
pub use outcome::{AuditReport, Counterexample, Diagnosis};
pub use plan::Audit;
pub use subject::Answer;
pub(crate) use subject::Reply;
#[cfg(feature = "programs")]
pub(crate) use {inside::shows_fatal_fault, program::Audited, reading::Form, understood::Understood};
