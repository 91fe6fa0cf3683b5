//! What came of auditing a path.

use std::fmt;

use serde::Serialize;

use super::{Judged, Recipe, tried::Hindrance};
use crate::{AuditReport, Confinement, Verdict};

/// The outcome of [`Solver::audit_path`](crate::Solver::audit_path). It displays as a report for a person.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PathAudit {
    /// Whether a way to talk to the solver was found. If not, that says nothing against it.
    pub connected: bool,
    /// How it was kept from your files. `None` if it ran with your rights.
    pub confinement: Option<Confinement>,
    /// Which solver of the submission that is.
    pub judged: Option<Judged>,
    /// The way to talk to it.
    pub recipe: Option<Recipe>,
    /// The audit that followed.
    pub report: Option<AuditReport>,
    /// How many runs of the solver went to finding the recipe.
    pub runs: u32,
    /// Why none was found.
    pub problem: Option<String>,
    /// If none was found: each way in which it was given a board, and what came of that.
    pub tried: Vec<String>,
    #[serde(skip)]
    pub(crate) hindrance: Option<Hindrance>,
}

impl PathAudit {
    pub(crate) fn of(report: AuditReport) -> PathAudit {
        PathAudit {
            connected: true,
            report: Some(report),
            problem: None,
            ..PathAudit::unconnected(String::new())
        }
    }

    pub(crate) fn unconnected(problem: String) -> PathAudit {
        PathAudit {
            connected: false,
            confinement: None,
            judged: None,
            hindrance: None,
            recipe: None,
            report: None,
            runs: 0,
            problem: Some(problem),
            tried: Vec::new(),
        }
    }
}

/// How deep a slow solver got before a board went unanswered.
fn right_up_to(report: &AuditReport) -> Option<u32> {
    let right = report
        .by_distance
        .iter()
        .take_while(|tally| tally.verdicts.get(&Verdict::Correct) == Some(&tally.planned));
    right.filter_map(|tally| tally.distance).last()
}

impl fmt::Display for PathAudit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let (Some(recipe), Some(report)) = (&self.recipe, &self.report) {
            write!(f, "{report}")?;
            if let Some(distance) = right_up_to(report).filter(|_| !report.passed && !report.found_fault()) {
                write!(f, "\n\nIt was right on every board tried up to distance {distance}.")?;
            }
            f.write_str("\n\n")?;
            self.judged.iter().try_for_each(|judged| writeln!(f, "{}", judged.sentences()))?;
            writeln!(f, "Each board went {}. Its goal is {}.", recipe.channel(), report.rules)?;
            if self.confinement.is_none() {
                writeln!(f, "It was not confined: it ran with your rights.")?;
            }
            return write!(f, "Recipe: {recipe}");
        }
        write!(f, "COULD NOT CONNECT: {}.", self.problem.as_deref().unwrap_or_default())?;
        f.write_str("\nThat says nothing against the solver.")?;
        if !self.tried.is_empty() {
            f.write_str("\n\nThis was tried:")?;
        }
        self.tried.iter().try_for_each(|line| write!(f, "\n  {line}"))
    }
}
