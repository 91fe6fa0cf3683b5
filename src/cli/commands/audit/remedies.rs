//! The flags that answer an audit's diagnoses.

use crate::{AuditReport, Diagnosis, Verdict, connect::Hindrance};

/// The one thing to try next, when no way to talk to a solver was found.
pub fn connecting(hindrance: &Hindrance) -> String {
    let quoted = |text: &str| shlex::try_quote(text).unwrap_or_default().into_owned();
    match hindrance {
        Hindrance::MissingModule(name) => format!("Install the package that has {name}, or name the folder that holds it with --allow."),
        Hindrance::MissingClass => "If that is in a course's library, name its jar, as in CLASSPATH=algs4.jar taquin audit ...".into(),
        Hindrance::OtherGoal(goal) => format!("If that is its goal, pass --goal {}.", quoted(&goal.to_string())),
        Hindrance::UnknownGoal => "It may have another goal. Give that with --goal, as in --goal '1 2 3/8 0 4/7 6 5'.".into(),
        Hindrance::NoAnswer => "If it prints its answer, point to that, as in --match 'Moves: (.*)'. If not, have it print its moves.".into(),
        Hindrance::Input => "Tell taquin what you would type, with {} for the board, as in --stdin '2\\n{}\\n'. \
                             If you give it arguments, end with the command, as in -- ./solver astar {}.".into(),
    }
}

/// Adds to each diagnosis the flags that would help.
pub fn add(report: &mut AuditReport) {
    let unreadable = |tally: &crate::audit::Tally| tally.verdicts.contains_key(&Verdict::Unreadable);
    let reads_solvable = report.reading.is_some()
        && !report.by_distance.iter().any(|tally| tally.distance.is_some() && unreadable(tally));
    for Diagnosis { code, message, suggestion, .. } in &mut report.diagnosis {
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
