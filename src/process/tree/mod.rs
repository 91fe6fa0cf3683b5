//! A child process together with all that it starts, so that they can be ended as one.
//!
//! Each platform's `Tree` has `spawn`, `id`, `has_exited` and `end`.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::process::{ChildStderr, ChildStdin, ChildStdout};

#[cfg(unix)]
pub use unix::{Tree, kill_all, take_charge, while_stopped};
#[cfg(windows)]
pub use windows::Tree;

pub type Pipes = (Option<ChildStdin>, Option<ChildStdout>, Option<ChildStderr>);
