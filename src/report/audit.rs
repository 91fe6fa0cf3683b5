//! An audit's outcome, for a person to read.

use std::fmt;

use super::text::{Panel, USUAL_WIDTH, counted, grouped, strip, table};
use crate::{AuditReport, Counterexample, Diagnosis, Verdict};

impl AuditReport {
    pub(super) fn headline(&self) -> String {
        let boards = counted(self.boards, "board");
        if self.proven {
            return format!(
                "PASS: correct on all {boards}, which include every solvable one. That is a proof."
            );
        } else if self.passed {
            return format!(
                "PASS: correct on the {boards} tried. That is evidence; only all boards prove it."
            );
        }
        let seen = self.verdicts.iter().filter(|&(_, &count)| count > 0);
        let counts: Vec<String> =
            seen.map(|(verdict, &count)| format!("{} {verdict}", grouped(count))).collect();
        let counts = if counts.is_empty() { String::new() } else { format!(": {}", counts.join(", ")) };
        let word = if self.found_fault() { "FAIL" } else { "UNDECIDED" };
        format!("{word}: {boards} tried{counts}")
    }

    /// What is wrong with a counterexample, as the start of a sentence.
    pub(super) fn failure(&self, wrong: &Counterexample) -> String {
        let what = match wrong.verdict {
            Verdict::Longer if !self.rules.scale.counts_moves => "with a dearer solution than needed",
            Verdict::Longer => "with a longer solution than needed",
            Verdict::TooShort => "with a length below the distance",
            Verdict::Illegal => "with an illegal move",
            Verdict::Unfinished => "whose moves do not end at the goal",
            Verdict::WrongSolvability if wrong.distance.is_some() => "wrongly called unsolvable",
            Verdict::WrongSolvability => "with an answer though it has no solution",
            Verdict::Timeout => "with no answer in time",
            Verdict::Crash => "that makes it crash",
            Verdict::Correct | Verdict::Solved | Verdict::Unreadable => "whose answer could not be read",
        };
        format!("The shallowest board found {what}")
    }

    pub(super) fn facts(&self, wrong: &Counterexample) -> Vec<(&'static str, String)> {
        let with_length = |text: &str, length: Option<u32>, amount: Option<String>| match length {
            Some(0) if text.is_empty() => "no moves".into(),
            Some(length) if text != length.to_string() => format!("{text} ({})", amount.unwrap_or_default()),
            _ if text.is_empty() => "(nothing)".into(),
            _ => text.into(),
        };
        let optimal = wrong.optimal_moves.as_deref().unwrap_or("none: the board is unsolvable");
        let (scale, amount) = (self.rules.scale, wrong.length.zip(wrong.cost));
        let facts = [
            (
                "its answer",
                Some(with_length(
                    &wrong.answer,
                    wrong.length,
                    amount.map(|(length, cost)| scale.moves(length, cost)),
                )),
            ),
            (
                "optimal",
                Some(with_length(optimal, wrong.distance, wrong.distance.map(|least| scale.amount(least)))),
            ),
            (
                "moves are",
                wrong.optimal_moves.as_ref().map(|_| self.notation.meaning_on(&wrong.board).into()),
            ),
            ("first mistake", wrong.first_mistake.map(|number| format!("move {number}"))),
            ("to repeat", wrong.command.clone()),
        ];
        facts.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
    }

    fn explain(&self, wrong: &Counterexample) -> String {
        let row = |(name, value): (&str, String)| vec![format!("{name}:"), value.replace('\n', "\n    ")];
        format!(
            "{}: {}\n{}{}",
            self.failure(wrong),
            wrong.board,
            strip([Panel::new("board", &wrong.board), Panel::new("goal", &self.rules.goal)], USUAL_WIDTH),
            table(&self.facts(wrong).into_iter().map(row).collect::<Vec<_>>(), 2).trim_end()
        )
    }
}

impl Diagnosis {
    /// The line with the fault, after its number.
    pub(super) fn listing(&self) -> Option<String> {
        Some(format!("{} | {}", self.line?, self.source.as_ref()?))
    }

    fn text(&self) -> String {
        let listing = self.listing().map(|line| format!("\n    {line}"));
        format!("[{}] {}{}", self.code, self.message, listing.unwrap_or_default())
    }
}

impl fmt::Display for AuditReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.headline())?;
        if let Some(reason) = &self.stopped {
            write!(f, "\nStopped short of the {} planned: {reason}.", grouped(self.planned))?;
        }
        if let Some(reading) = &self.reading {
            write!(f, "\nAnswers were read as {reading}.")?;
        }
        if let Some(wrong) = &self.counterexample {
            write!(f, "\n\n{}", self.explain(wrong))?;
        }
        self.diagnosis.iter().try_for_each(|cause| write!(f, "\n\n{}", cause.text()))?;
        self.remarks.iter().try_for_each(|remark| write!(f, "\n\nRemark {}", remark.text()))
    }
}
