//! `taquin audit PATH`.

use std::{fs, path::Path};

use super::{
    flags::{ConnectFlags, Flags},
    remedies,
};
use crate::{
    AuditReport, Board, Goal, PathAudit, Recipe, Result, Submission,
    cli::output::OutputRow,
    error::bad_input,
    process::{Sending, ShellLine},
};

impl ConnectFlags {
    fn recipe(&self) -> Result<Option<Recipe>> {
        let read = |given: &String| match given.trim_start().starts_with('{') {
            true => given.parse(),
            // Windows PowerShell's `>` writes UTF-16.
            false => fs::read(given)
                .map(|bytes| encoding_rs::UTF_8.decode(&bytes).0.into_owned())
                .map_err(|error| bad_input!("cannot read {given}: {error}"))?
                .parse(),
        };
        self.recipe.as_ref().map(read).transpose()
    }
}

impl Flags {
    /// `goal` is the one that the flags, or the boards of `--input`, lead to.
    pub(super) fn submission(&self, path: &Path, goal: &Board) -> Result<Submission> {
        let budget = Some(self.connect.budget).filter(|budget| !budget.is_zero());
        let mut submission =
            self.confine.apply(Submission::new(path)).timeout(self.timeout.limit()).budget(budget);
        if self.puzzle.goal.is_some() || Goal::naming(goal) != Goal::default() {
            submission = submission.goal(goal.clone());
        }
        submission.has_cost = self.puzzle.cost.is_some();
        if let Some(recipe) = self.connect.recipe()? {
            submission = submission.recipe(recipe);
        }
        let (Sending { form, blank }, usual) = (self.send.sending(goal.size())?, Sending::default());
        submission.fixed = Recipe {
            stdin: self
                .stdin
                .iter()
                .flat_map(|typed| Vec::from_iter(typed.replace("\\n", "\n").lines().map(String::from)))
                .collect(),
            send: Some(form).filter(|&form| form != usual.form),
            blank: Some(blank).filter(|blank| *blank != usual.blank),
            answer_file: self.answer_file.as_ref().map(|name| name.display().to_string()),
            ..Recipe::default()
        };
        submission.fixed.check_paths()?;
        Ok(submission)
    }

    /// Gives the counterexample a command that tries its board again.
    pub(super) fn add_command(&self, outcome: &mut PathAudit, path: &Path) {
        let Some(AuditReport { counterexample: Some(wrong), rules, .. }) = &mut outcome.report else {
            return;
        };
        let Some(recipe) = &outcome.recipe else { return };
        let mut words =
            Vec::from(["taquin", "audit", &path.to_string_lossy(), "--input", "-"].map(String::from));
        if self.connect.recipe.is_some() || self.stdin.is_some() {
            words.extend(["--recipe".into(), recipe.to_string()]);
        }
        if !rules.are_usual() {
            words.extend(["--goal".into(), rules.goal.to_string(), "--cost".into(), rules.cost.to_string()]);
        }
        words.extend(self.confine.words());
        wrong.command = ShellLine { words, input: Some(wrong.board.to_string()), file: None }.text();
    }

    pub(super) fn text(&self, outcome: &PathAudit) -> String {
        let remedy =
            outcome.hindrance.as_ref().map(|hindrance| format!("\n\n{}", remedies::connecting(hindrance)));
        format!("{outcome}{}", remedy.unwrap_or_default())
    }
}

/// The audit's own fields, between those that say how the solver was reached.
pub(super) fn row(outcome: &PathAudit) -> OutputRow {
    let audit =
        outcome.report.as_ref().map_or_else(|| OutputRow::default().with("passed", false), report_row);
    OutputRow::default()
        .with("connected", outcome.connected)
        .and(audit)
        .with("confinement", outcome.confinement)
        .with("judged", &outcome.judged)
        .with("recipe", &outcome.recipe)
        .with("runs", outcome.runs)
        .with("problem", &outcome.problem)
        .with("tried", &outcome.tried)
}

pub(super) fn report_row(report: &AuditReport) -> OutputRow {
    OutputRow::of(report).with("notation", report.notation.to_string()).with_rules(&report.rules)
}
