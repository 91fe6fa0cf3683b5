//! The flags that answer an audit's diagnoses.

use crate::{AuditReport, Diagnosis, Verdict};

/// Adds to each diagnosis the flags that would help.
pub fn add(report: &mut AuditReport) {
    let unreadable = |tally: &crate::audit::Tally| tally.verdicts.contains_key(&Verdict::Unreadable);
    let reads_solvable = report.reading.is_some()
        && !report.by_distance.iter().any(|tally| tally.distance.is_some() && unreadable(tally));
    for Diagnosis { code, message, suggestion } in &mut report.diagnosis {
        let setting = suggestion.as_deref().and_then(|setting| shlex::try_quote(setting).ok());
        let remedy = match (code.as_str(), setting) {
            ("other_goal", Some(goal)) => format!("Pass --goal {goal}."),
            ("other_cost", Some(cost)) => format!("Pass --cost {cost}."),
            ("other_notation", Some(notation)) => format!("Pass --notation {notation}."),
            ("too_slow", Some(distance)) => format!("Raise --timeout, or pass --max-distance {distance}."),
            ("too_slow" | "refuses_all", _) => "See --goal, --send and --stdin.".into(),
            ("always_crashes" | "same_output", _) => "See --send, --stdin and {} in the command.".into(),
            ("hangs_on_unsolvable", _) => "Add one, or do without --require-unsolvable.".into(),
            ("several_solutions", _) => "To judge only one, point to it with --match REGEX.".into(),
            ("out_of_step", _) => "Without --stream, each board gets a run of its own.".into(),
            ("unreadable_output", _) if reads_solvable => "Or do without --require-unsolvable.".into(),
            ("unreadable_output", _) => "Point to the answer with --match REGEX and name its form with --answer; for an answer in a file, see --answer-file.".into(),
            _ => continue,
        };
        *message = format!("{message} {remedy}");
    }
}
