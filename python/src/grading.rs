//! Grading answers.

use pyo3::prelude::*;
use serde_json::json;

use crate::session::{Settings, parse};

/// The result as JSON, and as text.
#[pyfunction]
pub fn grade(
    py: Python,
    board: &str,
    settings: Settings,
    moves: &str,
    notation: &str,
) -> PyResult<(String, String)> {
    let ((board, session), notation) = (settings.read(board)?, parse(notation)?);
    let grade = session.run(py, |solver| solver.grade(&board, moves, notation))?;
    let mut fields = json!(grade);
    fields["other_notation"] = json!(grade.other_notation.map(|other| other.to_string()));
    Ok((fields.to_string(), grade.to_string()))
}
