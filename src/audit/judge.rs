//! Judges each reply, and judges them all again when more replies change how they are read.

use std::time::Duration;

use super::{
    Answer, Reply,
    choose::choose_reading,
    interpret::Interpreter,
    plan::Case,
    printed::label,
    reading::{Hints, Reading},
};
use crate::{
    Board, Solver, Verdict,
    answer::{Attempt, has_phrase},
};

/// The reading is chosen after this many replies, and again before the audit stops or ends.
pub const FIRST_REPLIES: usize = 11;
/// The reading is chosen on this many of the shallowest outputs, of evenly spread ones, and of the first failures.
const PROBES: [usize; 3] = [6, 12, 6];
/// Past this much text in those, only the first three and the first failure are used.
const MAX_PROBE_BYTES: usize = 1 << 20;
/// Past this much text, a reply is judged once and only its two ends are kept.
const MAX_KEPT_BYTES: usize = 64 << 20;

/// One board, judged.
pub struct Trial {
    pub board: Board,
    pub distance: Option<u32>,
    pub reply: Reply,
    pub time: Duration,
    /// Of several solutions, the first that is wrong.
    pub attempt: Attempt,
    pub verdict: Verdict,
    /// Which that is, as in `solution 2 of 3`, if another is right.
    pub which: Option<String>,
    pub omits_last_board: bool,
    /// Whether the reply is whole, and so can be read again.
    pub is_whole: bool,
}

pub struct Judge<'a> {
    pub solver: &'a Solver,
    pub hints: &'a Hints,
    pub reading: Option<Reading>,
    pub trials: Vec<Trial>,
    kept_bytes: usize,
}

impl<'a> Judge<'a> {
    pub fn new(solver: &'a Solver, hints: &'a Hints) -> Judge<'a> {
        Judge { solver, hints, reading: None, trials: Vec::new(), kept_bytes: 0 }
    }

    pub fn judge(&self, case: &Case, reply: Reply, time: Duration) -> Trial {
        let ((board, distance), goal) = (case.clone(), self.solver.goal());
        let meaning =
            Interpreter { goal, hints: self.hints, reading: self.reading.as_ref() }.meaning(case, &reply);
        let verdicts: Vec<Verdict> = meaning
            .solutions
            .iter()
            .map(|(attempt, _)| Verdict::of(attempt, &board, distance, self.solver.rules()))
            .collect();
        let place = verdicts.iter().position(|&verdict| verdict != Verdict::Correct).unwrap_or(0);
        let (attempt, label) =
            meaning.solutions.into_iter().nth(place).unwrap_or((Attempt::Unreadable, None));
        let verdict = match (&reply, verdicts.get(place)) {
            (_, Some(&verdict)) | (&Reply::Failed(verdict, _), _) => verdict,
            (reply, None) => reply.as_text().and_then(|printed| printed.fault).unwrap_or(Verdict::Unreadable),
        };
        let which = (verdict != Verdict::Correct && verdicts.contains(&Verdict::Correct)).then(|| {
            let label = label.map(|label| format!(", at \"{label}\"")).unwrap_or_default();
            format!("solution {} of {}{label}", place + 1, verdicts.len())
        });
        let omits_last_board = meaning.omits_last_board;
        Trial { board, distance, reply, time, attempt, verdict, which, omits_last_board, is_whole: true }
    }

    pub fn add(&mut self, case: &Case, reply: Reply, time: Duration) {
        let mut trial = self.judge(case, reply, time);
        if let Reply::Answered(Answer::Text(output)) | Reply::Ran { output, .. } = &mut trial.reply {
            self.kept_bytes += output.len();
            if self.kept_bytes > MAX_KEPT_BYTES && self.trials.len() > FIRST_REPLIES {
                (*output, trial.is_whole) = (shortened(output), false);
            }
        }
        self.trials.push(trial);
    }

    /// Chooses the reading from the replies so far, and judges them again if it has changed.
    pub fn choose_reading(&mut self) {
        let is_probe =
            |trial: &&Trial| trial.is_whole && trial.distance > Some(0) && trial.reply.as_text().is_some();
        let usable: Vec<&Trial> = self.trials.iter().filter(is_probe).collect();
        let [shallow, spread, failed] = PROBES;
        let mut chosen: Vec<usize> = (0..usable.len()).take(shallow).collect();
        chosen.extend((0..usable.len()).rev().step_by(usable.len().div_ceil(spread).max(1)));
        chosen.extend((0..usable.len()).filter(|&at| usable[at].verdict != Verdict::Correct).take(failed));
        chosen.sort_unstable();
        chosen.dedup();
        let first_failure = usable.iter().position(|trial| trial.verdict != Verdict::Correct);
        let mut bytes = 0;
        chosen.retain(|&at| {
            bytes += usable[at].reply.as_text().map_or(0, |printed| printed.output.len());
            bytes <= MAX_PROBE_BYTES || at < 3 || Some(at) == first_failure
        });
        let replies = chosen
            .iter()
            .filter_map(|&at| Some((&usable[at].board, usable[at].distance?, usable[at].reply.as_text()?)));
        let reading = choose_reading(self.solver, self.hints, &replies.collect::<Vec<_>>());
        if reading != self.reading {
            self.reading = reading;
            let trials = std::mem::take(&mut self.trials).into_iter();
            let again = |trial: Trial| match trial.is_whole {
                true => self.judge(&(trial.board, trial.distance), trial.reply, trial.time),
                false => trial,
            };
            self.trials = trials.map(again).collect();
        }
    }

    /// Whether boards of different distances all got one answer, and did not all crash or time out.
    pub fn has_same_output(&self) -> bool {
        let [first, _, .., last] = &self.trials[..] else { return false };
        let is_same = |trial: &Trial| match (
            first.reply.as_text(),
            trial.reply.as_text(),
            &first.reply,
            &trial.reply,
        ) {
            _ if matches!(trial.verdict, Verdict::Crash | Verdict::Timeout) => false,
            (Some(one), Some(other), ..) => {
                !one.output.trim().is_empty() && differ_only_in_times(one.output, other.output)
            }
            (.., Reply::Answered(one), Reply::Answered(other)) => one == other && *one != Answer::Unsolvable,
            _ => false,
        };
        let has_failure = self.trials.iter().any(|trial| trial.verdict != Verdict::Correct);
        has_failure && first.distance != last.distance && self.trials.iter().all(is_same)
    }
}

fn differ_only_in_times(one: &str, other: &str) -> bool {
    let is_timing = |line: &str| {
        let is_decimal = |it: &[u8]| it[0].is_ascii_digit() && it[1] == b'.' && it[2].is_ascii_digit();
        // An answer may share its line with the time.
        let has_one_figure = line
            .split(|c: char| !c.is_ascii_digit() && c != '.')
            .filter(|figure| figure.contains(char::is_numeric))
            .count()
            == 1;
        has_one_figure
            && (line.as_bytes().windows(3).any(is_decimal)
                || has_phrase(line, "time, elapsed, ms, msec, milliseconds, seconds, memory"))
    };
    let is_same = |(one, other): (&str, &str)| one == other || is_timing(one) && label(one) == label(other);
    one.lines().count() == other.lines().count() && one.lines().zip(other.lines()).all(is_same)
}

/// The two ends of a long text, with nothing in it that could drive a terminal.
pub(crate) fn shortened(text: &str) -> String {
    const KEPT: usize = 600;
    let shown: Vec<char> = text.chars().filter(|&c| !c.is_control() || c == '\n' || c == '\t').collect();
    match shown.len().checked_sub(2 * KEPT) {
        Some(cut @ 100..) => format!(
            "{}\n[{cut} more characters]\n{}",
            String::from_iter(&shown[..KEPT]),
            String::from_iter(&shown[KEPT + cut..])
        ),
        _ => shown.into_iter().collect(),
    }
}
