//! Grading answers, and applying moves.

use pyo3::{exceptions::PyValueError, prelude::*};
use serde_json::json;
use taquin::{GradeSummary, Solver};

use crate::{
    boards::tiles,
    session::{Settings, exception, parse},
};

/// The result as JSON, and as text.
#[pyfunction]
pub fn grade(
    py: Python,
    board: &str,
    settings: Settings,
    moves: &str,
    notation: &str,
    strict: bool,
) -> PyResult<(String, String)> {
    let ((board, session), notation) = (settings.read(board)?, parse(notation)?);
    let judge = if strict { Solver::grade_strictly } else { Solver::grade };
    let grade = session.run(py, |solver| judge(solver, &board, moves, notation))?;
    let mut fields = json!(grade);
    fields["other_notation"] = json!(grade.other_notation.map(|other| other.to_string()));
    Ok((session.json(fields), grade.to_string()))
}

/// The board after the moves.
#[pyfunction]
pub fn apply(board: &str, settings: Settings, moves: &str, notation: &str) -> PyResult<(Vec<u8>, usize)> {
    let (board, _) = settings.read(board)?;
    board.apply(moves, parse(notation)?).map(|reached| tiles(&reached)).map_err(exception)
}

/// Of grades in JSON, each with its group: the shares as JSON, and as text.
#[pyfunction]
pub fn summarize(grades: Vec<(Option<String>, String)>) -> PyResult<(String, String)> {
    let mut summary = GradeSummary::default();
    for (group, grade) in grades {
        let grade = serde_json::from_str(&grade).map_err(|error| PyValueError::new_err(error.to_string()))?;
        summary.add(group.as_deref(), &grade);
    }
    Ok((json!(summary.shares()).to_string(), summary.to_string()))
}
