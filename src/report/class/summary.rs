//! A class's audits, as sentences and as a table.

use std::collections::BTreeMap;

use crate::{
    Verdict,
    class::{Assessment, Band, Standing},
    report::text::{counted, decimal, grouped, table},
};

/// A finding in a table's cell is cut to this many characters.
const FINDING_WIDTH: usize = 100;

impl Standing {
    pub fn name(self) -> &'static str {
        match self {
            Standing::Passed => "passed",
            Standing::Failed => "failed",
            Standing::Undecided => "undecided",
            Standing::NotConnected => "not connected",
            Standing::Interrupted => "interrupted",
        }
    }
}

impl Band {
    pub(super) fn name(&self) -> String {
        self.distances.map_or("unsolvable".into(), |(low, high)| format!("distance {low} to {high}"))
    }

    /// `48 of 50 correct: 1 longer, 1 not tried`
    pub(super) fn summary(&self) -> String {
        let correct = format!("{} of {} correct", grouped(self.correct()), grouped(self.planned));
        match shortfall(&self.verdicts, self.planned) {
            rest if rest.is_empty() => correct,
            rest => format!("{correct}: {rest}"),
        }
    }
}

/// `3 longer, 1 timeout, 20 not tried`
fn shortfall(verdicts: &BTreeMap<Verdict, u64>, planned: u64) -> String {
    let wrong = verdicts.iter().filter(|&(&verdict, _)| verdict != Verdict::Correct);
    let untried = ("not tried".to_owned(), planned - verdicts.values().sum::<u64>());
    let counts = wrong.map(|(verdict, &count)| (verdict.to_string(), count)).chain([untried]);
    let shown: Vec<String> = counts
        .filter(|&(_, count)| count > 0)
        .map(|(name, count)| format!("{} {name}", grouped(count)))
        .collect();
    shown.join(", ")
}

impl Assessment {
    /// All that there is to tell its author.
    pub(super) fn feedback(&self) -> String {
        match self.report() {
            Some(report) if self.audit.recipe.is_none() => report.to_string(),
            _ => self.audit.to_string(),
        }
    }

    /// The codes of the likely causes.
    pub fn causes(&self) -> Vec<&str> {
        self.report().iter().flat_map(|report| &report.diagnosis).map(|cause| cause.code.as_str()).collect()
    }

    pub fn judged(&self) -> String {
        self.audit.judged.as_ref().map(ToString::to_string).unwrap_or_default()
    }

    /// What kept it from passing, in one line.
    pub fn finding(&self) -> String {
        let Some(report) = self.report() else {
            return one_line(self.audit.problem.as_deref().unwrap_or_default());
        };
        let counts = shortfall(&report.verdicts, report.planned);
        report.stopped.as_ref().map_or(counts.clone(), |reason| format!("{counts} ({reason})"))
    }

    /// The finding and its causes, short enough for a table.
    pub(super) fn brief_finding(&self) -> String {
        let mut finding = self.finding();
        if let Some((cut, _)) = finding.char_indices().nth(FINDING_WIDTH) {
            finding.replace_range(cut.., "...");
        }
        self.causes().iter().fold(finding, |finding, code| format!("{finding} [{code}]"))
    }

    pub(super) fn score_text(&self) -> String {
        self.score().map(decimal).unwrap_or_default()
    }
}

/// Text from a student, with nothing in it that could break a line or drive a terminal.
pub fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_control() || c == ' ').filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ")
}

/// `3 submissions: 2 passed, 1 failed`
pub fn totals(class: &[Assessment]) -> String {
    let counts = frequencies(class.iter().map(Assessment::standing));
    let parts: Vec<String> =
        counts.iter().map(|(standing, count)| format!("{count} {}", standing.name())).collect();
    format!("{}: {}", counted(class.len() as u64, "submission"), parts.join(", "))
}

pub fn frequencies<T: Ord>(items: impl Iterator<Item = T>) -> BTreeMap<T, u64> {
    let mut counts = BTreeMap::new();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    counts
}

/// A line for each submission, and the totals.
pub fn text(class: &[Assessment]) -> String {
    let header = ["name", "result", "score", "judged", "finding"].map(String::from).to_vec();
    let row = |one: &Assessment| {
        vec![
            one_line(&one.name),
            one.standing().name().into(),
            one.score_text(),
            one.judged(),
            one.brief_finding(),
        ]
    };
    let rows: Vec<Vec<String>> = [header].into_iter().chain(class.iter().map(row)).collect();
    format!("{}\n{}", table(&rows, 5), totals(class))
}
