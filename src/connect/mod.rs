//! Audits a solver as its author wrote it: finds out how to start it and give it a board, and then runs the
//! one audit.
//!
//! `clues` reads the source, `candidates` lists recipes to try, `probe` tries one on shallow boards with
//! `dialogue` at its prompts, and `finder` works through the list.

mod audit_path;
mod build;
mod candidates;
mod clues;
mod compile;
mod declared;
mod dialogue;
mod finder;
mod function;
mod inspector;
mod installation;
mod judged;
mod literal;
mod menu;
mod notebook;
mod outcome;
mod probe;
mod project;
mod recipe;
mod replace;
mod source;
mod submission;
mod tokens;
mod tried;
mod virtual_env;
mod words;
mod workspace;

#[doc(hidden)]
pub use inspector::INSPECTOR;
pub use judged::Judged;
pub use outcome::PathAudit;
pub(crate) use project::is_solver_file;
pub use recipe::Recipe;
pub(crate) use source::{Language, SourceFile};
pub use submission::Submission;
pub(crate) use tried::Hindrance;
pub(crate) use virtual_env::is_in_virtual_env;
