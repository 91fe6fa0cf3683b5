//! What an audit found.

use std::{collections::BTreeMap, time::Duration};

use serde::Serialize;

use crate::{Board, Notation, Verdict, puzzle::Rules};

/// The outcome of [`Solver::audit`](crate::Solver::audit). It displays as a report for a person.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct AuditReport {
    /// Whether every planned board was answered correctly.
    pub passed: bool,
    /// Whether it passed on every solvable board there is.
    pub proven: bool,
    /// How many boards were tried.
    pub boards: u64,
    /// How many would have been, had the audit not stopped early. An unsolvable board counts here, and in
    /// `boards`, only if it was answered or [had to be](crate::Audit::require_unsolvable).
    pub planned: u64,
    /// How many boards got each verdict.
    pub verdicts: BTreeMap<Verdict, u64>,
    /// The shallowest wrong answer found, or else the shallowest missing one.
    pub counterexample: Option<Counterexample>,
    /// Likely causes.
    pub diagnosis: Vec<Diagnosis>,
    /// How printed answers were read.
    pub reading: Option<String>,
    /// Why the audit stopped early.
    pub stopped: Option<String>,
    /// What is worth knowing about the solver, and changed no verdict.
    pub remarks: Vec<Diagnosis>,
    /// The function that was seen to search.
    #[serde(skip)]
    #[cfg_attr(not(feature = "programs"), expect(dead_code, reason = "only a path has several solvers"))]
    pub(crate) search: Option<String>,
    /// Whether the audit was cancelled, as by Ctrl-C.
    #[serde(skip)]
    pub(crate) interrupted: bool,
    /// One for each planned distance, shallow to deep, and then the unsolvable boards.
    #[serde(skip)]
    #[cfg_attr(not(feature = "programs"), expect(dead_code, reason = "only reports on programs have bands"))]
    pub(crate) by_distance: Vec<Tally>,
    #[serde(skip)]
    pub(crate) rules: Rules,
    /// The notation of the counterexample's optimal moves: the solver's own.
    #[serde(skip)]
    pub(crate) notation: Notation,
}

/// How the boards at one distance went.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "programs"), expect(dead_code, reason = "only reports on programs have bands"))]
pub(crate) struct Tally {
    /// As a whole cost, or `None` for the unsolvable boards.
    pub distance: Option<u32>,
    pub planned: u64,
    /// How many of the boards that were tried got each verdict. Those that none got are left out.
    pub verdicts: BTreeMap<Verdict, u64>,
    /// The solver's time on them together.
    pub time: Duration,
}

/// A board that the solver did not get right.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Counterexample {
    /// The board.
    pub board: Board,
    /// What went wrong.
    pub verdict: Verdict,
    /// Its distance, if it is solvable.
    pub distance: Option<u32>,
    /// The length of the solver's answer.
    pub length: Option<u32>,
    /// What that answer costs.
    pub cost: Option<u64>,
    /// The solver's answer, or what happened instead.
    pub answer: String,
    /// An optimal solution, in the solver's own notation.
    pub optimal_moves: Option<String>,
    /// The first of the solver's moves, counted from 1, that is illegal or on no optimal path.
    pub first_mistake: Option<u32>,
    /// For a program: a shell command that repeats the run.
    pub command: Option<String>,
}

/// A likely cause of a failure, or a remark.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Diagnosis {
    /// A stable name, such as `other_goal`. `docs/audit.md` lists them.
    pub code: String,
    /// The evidence and what to do.
    pub message: String,
    /// A setting that would suit the solver: the goal for `other_goal`, the cost for `other_cost`, the notation for
    /// `other_notation`, and the greatest distance for `too_slow`.
    pub suggestion: Option<String>,
    /// The file with the fault, if looking inside the solver showed it.
    pub file: Option<String>,
    /// The fault's line in that file, counted from 1.
    pub line: Option<u32>,
    /// The function that the line is in.
    pub function: Option<String>,
    /// The text of the line.
    pub source: Option<String>,
}

impl AuditReport {
    /// Whether an answer was wrong, and not just missing.
    pub(crate) fn found_fault(&self) -> bool {
        self.verdicts.iter().any(|(verdict, &count)| verdict.is_fault() && count > 0)
    }
}

impl Diagnosis {
    pub(super) fn new(code: &str, message: impl Into<String>) -> Diagnosis {
        let (code, message) = (code.into(), message.into());
        Diagnosis { code, message, suggestion: None, file: None, line: None, function: None, source: None }
    }

    pub(super) fn suggesting(self, setting: impl ToString) -> Diagnosis {
        Diagnosis { suggestion: Some(setting.to_string()), ..self }
    }
}
