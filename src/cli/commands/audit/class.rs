//! `audit --class`.

use std::path::Path;

use super::{Flags, path::row};
use crate::{
    Audit, Result, Solver, Verdict,
    class::{Assessment, Roster, Standing},
    cli::{
        Exit,
        output::{Format, Output, OutputRow},
    },
    report::class::{one_line, text},
};

impl Flags {
    pub(super) fn audit_class(
        &self,
        solver: &Solver,
        audit: &Audit,
        folder: &Path,
    ) -> Result<Vec<Assessment>> {
        let submission = |path: &Path| self.submission(path, solver.goal());
        // A mistake in the flags is no student's.
        submission(folder)?;
        let roster = Roster::read(folder, |path| self.grading.is_output(path))?;
        Ok(solver.audit_class(audit, &roster, submission))
    }
}

pub fn print(format: Format, class: &[Assessment]) -> Result<()> {
    Output::print(
        format,
        &text(class),
        class.iter().map(if format == Format::Csv { flat_record } else { record }),
    )
}

pub fn exit(assessment: &Assessment) -> Exit {
    match assessment.standing() {
        _ if assessment.interrupted => Exit::Interrupted,
        Standing::Passed => Exit::Yes,
        Standing::Failed => Exit::No,
        _ => Exit::Unfinished,
    }
}

fn marks(one: &Assessment) -> OutputRow {
    let seconds = one.time.as_millis() as f64 / 1000.0;
    OutputRow::default()
        .with("score", one.score())
        .with("result", one.standing().name())
        .with("seconds", seconds)
}

fn record(one: &Assessment) -> OutputRow {
    OutputRow::default().with("name", &one.name).and(marks(one)).and(row(&one.audit))
}

/// The same columns for every submission, each with one plain value on one line.
fn flat_record(one: &Assessment) -> OutputRow {
    let report = one.report();
    let wrong = report.and_then(|report| report.counterexample.as_ref());
    let mut row = OutputRow::default()
        .with("name", &one.name)
        .with("connected", one.audit.connected)
        .with("passed", one.standing() == Standing::Passed)
        .and(marks(one))
        .with("finding", one.finding())
        .with("diagnosis", one.causes().join(" "))
        .with("boards", report.map(|report| report.boards))
        .with("planned", report.map(|report| report.planned));
    // An audit knows every distance, so it has no use for that verdict.
    for (verdict, name) in Verdict::ALL.into_iter().filter(|&(verdict, _)| verdict != Verdict::Solved) {
        row = row.with(name, report.and_then(|report| report.verdicts.get(&verdict)));
    }
    row.with("counterexample", wrong.map(|wrong| wrong.board.to_string()))
        .with("verdict", wrong.map(|wrong| wrong.verdict))
        .with("distance", wrong.and_then(|wrong| wrong.distance))
        .with("length", wrong.and_then(|wrong| wrong.length))
        .with("answer", wrong.map(|wrong| one_line(&wrong.answer)))
        .with("optimal_moves", wrong.and_then(|wrong| wrong.optimal_moves.as_ref()))
        .with("goal", report.map(|report| report.rules.to_string()))
        .with("judged", one.judged())
}
