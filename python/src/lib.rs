//! `taquin._core`: passes text and bytes to the library, and results back.
//! The Python files beside it give these functions their friendly signatures.

mod boards;
mod checks;
mod datasets;
mod grading;
mod moves;
mod searches;
mod session;
mod shutdown;

use pyo3::prelude::*;

#[cfg(panic = "abort")]
compile_error!("a panic must not end the user's Python: build with pip or maturin, which make it unwind");

#[pymodule]
mod _core {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        boards::{Pictures, board_shape, distance, hint, is_solvable, shorten, solve},
        checks::{audit, evaluate, inspector_sources},
        datasets::{all_boards, distances, sample_boards, scramble, shape, tasks},
        grading::{apply, grade, summarize},
        moves::{least_price, moved},
        searches::{compare, estimate, trace},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the command line, and returns its exit code.
    #[pyfunction]
    fn run(py: Python, arguments: Vec<std::ffi::OsString>) -> u8 {
        py.detach(|| taquin::cli::run(arguments))
    }
}
