//! The course of an audit: ask, judge, stop when there is no more to learn, then look into a failure.

use std::{collections::BTreeMap, ops::ControlFlow, time::Duration};

use super::{
    Answer, Audit, AuditReport, Counterexample, Diagnosis, Reply, Tally,
    diagnose::{Findings, diagnose},
    inside::{Insight, Inspector},
    judge::{FIRST_REPLIES, Judge, Trial, shortened},
    plan::Case,
    remarks::{remarks, unsolvable_unanswered},
    subject::Subject,
};
use crate::{Board, Error, Notation, Result, Solver, Verdict, answer::Attempt};

const MAX_TIMEOUTS_IN_A_ROW: usize = 5;
const MAX_UNSOLVABLE_TIMEOUTS: usize = 2;
/// With this many failures and no success, the rest will fail too.
const MAX_FAILURES: usize = 15;
const OUT_OF_STEP: &str =
    "after a line that is not its board's answer, later lines may not match their boards";

/// Why going on would teach nothing, after the last of the trials.
fn reason_to_stop(trials: &[Trial], is_stream: bool) -> Option<&'static str> {
    let timed_out = |trial: &&Trial| trial.verdict == Verdict::Timeout;
    let in_a_row = trials.iter().rev().take_while(timed_out).filter(|trial| trial.distance.is_some());
    let unsolvable = trials.iter().rev().take_while(|trial| trial.distance.is_none());
    let succeeded = |trial: &Trial| trial.verdict == Verdict::Correct && trial.distance != Some(0);
    let failures = || trials.iter().filter(|trial| trial.verdict != Verdict::Correct).count();
    let mut latest = trials.iter().rev().take(FIRST_REPLIES).filter(|_| trials.len() >= FIRST_REPLIES);
    if in_a_row.count() >= MAX_TIMEOUTS_IN_A_ROW {
        Some("five boards in a row timed out")
    } else if trials.last().is_some_and(|last| timed_out(&last))
        && unsolvable.filter(timed_out).count() >= MAX_UNSOLVABLE_TIMEOUTS
    {
        Some("two unsolvable boards timed out")
    } else if is_stream && latest.any(|trial| trial.verdict == Verdict::Unreadable) {
        Some(OUT_OF_STEP)
    } else {
        (!trials.iter().any(succeeded) && failures() >= MAX_FAILURES).then_some("every board was failing")
    }
}

/// Ctrl-C, a spent time budget or a limit of our own search stops the questions, but the audit still reports.
fn interruption(asked: Result<()>) -> Result<Option<Error>> {
    match asked {
        Err(error @ (Error::Cancelled | Error::Limit { .. })) => Ok(Some(error)),
        asked => asked.map(|()| None),
    }
}

pub fn run(
    solver: &Solver,
    audit: &Audit,
    subject: &mut dyn Subject,
    inspector: Option<&mut Inspector>,
) -> Result<AuditReport> {
    let mut cases = audit.cases(solver)?;
    let boards: Vec<Board> = cases.iter().map(|case| case.0.clone()).collect();
    let is_stream = subject.is_stream();
    let (mut judge, mut stopped) = (Judge::new(solver, &audit.hints), None);
    let asked = subject.ask(&boards, &mut |reply, time| {
        judge.add(&cases[judge.trials.len()], reply, time);
        let replies = judge.trials.len();
        if replies == FIRST_REPLIES || reason_to_stop(&judge.trials, is_stream).is_some() {
            judge.choose_reading();
        }
        stopped = reason_to_stop(&judge.trials, is_stream);
        let cancelled = solver.control.advance("auditing", replies, cases.len()).is_err();
        if cancelled || stopped.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    let mut ended_by = interruption(asked.and(solver.control.advance("auditing", cases.len(), cases.len())))?;
    judge.choose_reading();
    if is_stream
        && let Some(last) = judge.trials.iter().position(|trial| trial.verdict == Verdict::Unreadable)
    {
        judge.trials.truncate(last + 1);
    }

    let excused = audit.excuses_unsolvable(&cases).then(|| excuse_unsolvable(&mut cases, &mut judge.trials));

    let (mut findings, mut shrunk) = (Findings::default(), None);
    findings.same_output = judge.has_same_output();
    if ended_by.is_none() {
        ended_by = interruption(investigate(&mut judge, audit, subject, &mut findings, &mut shrunk))?;
    }
    let mut insight = Insight::default();
    // The inspector knows only the usual puzzle.
    if let Some(inspector) = inspector.filter(|_| findings.other_goal.is_none() && solver.rules().are_usual())
    {
        insight =
            judge.look_inside(inspector, subject, audit, shrunk.as_ref(), judge.trials.len() == cases.len());
    }
    if let Some(failure) = insight.failure {
        let at = cases.partition_point(|case| case.1.is_some() && case.1 <= failure.distance);
        cases.insert(at, (failure.board.clone(), failure.distance));
        judge.trials.insert(at, failure);
    }
    // A search that was seen to go wrong did get its board.
    findings.same_output &= insight.causes.is_empty();
    findings.seen_inside = insight.causes;
    if findings.same_output {
        // Nothing that it printed is an answer to these boards, right or wrong.
        judge.reading = None;
        for trial in &mut judge.trials {
            (trial.attempt, trial.verdict) = (Attempt::Unreadable, Verdict::Unreadable);
        }
    }
    let stopped = match &ended_by {
        Some(Error::Cancelled) => Some("it was interrupted"),
        _ if is_stream && judge.trials.last().is_some_and(|last| last.verdict == Verdict::Unreadable) => {
            Some(OUT_OF_STEP)
        }
        _ => stopped,
    };

    let trials = &judge.trials;
    // The goal's own answer says the least, so it is shown only if nothing else failed.
    let failures = trials.iter().filter(|trial| trial.verdict != Verdict::Correct);
    let worst = shrunk
        .as_ref()
        .or(failures.min_by_key(|trial| (!trial.verdict.is_fault(), trial.distance == Some(0))));
    let passed = worst.is_none() && trials.len() == cases.len();
    let solvable = trials.iter().filter(|trial| trial.distance.is_some()).count();
    let count = |verdict| (verdict, trials.iter().filter(|trial| trial.verdict == verdict).count() as u64);
    let notation = judge.reading.as_ref().map(|reading| reading.source().notation).unwrap_or_default();
    Ok(AuditReport {
        passed,
        proven: passed && solver.solvable_boards() == Some(solvable),
        boards: trials.len() as u64,
        planned: cases.len() as u64,
        verdicts: Verdict::ALL
            .iter()
            .map(|&(verdict, _)| verdict)
            .filter(|&verdict| verdict != Verdict::Solved)
            .map(count)
            .collect(),
        counterexample: worst.map(|trial| counterexample(solver, subject, trial, notation)).transpose()?,
        diagnosis: diagnose(&judge, &findings),
        reading: judge.reading.as_ref().map(ToString::to_string),
        stopped: stopped.filter(|_| trials.len() < cases.len()).map(String::from),
        remarks: insight
            .remarks
            .into_iter()
            .chain(excused.flatten())
            .chain(remarks(&judge, ended_by.is_none()))
            .collect(),
        search: insight.search,
        interrupted: matches!(ended_by, Some(Error::Cancelled)),
        by_distance: tallies(&cases, trials, solver.unit()),
        rules: solver.rules().clone(),
        notation,
    })
}

/// Takes the unsolvable boards that got no answer out of the audit, and gives the remark that says so.
///
/// A search with no parity test runs out of time, of memory or of boards to expand. Which comes first depends on
/// the machine, so a crash is excused like a timeout.
fn excuse_unsolvable(cases: &mut Vec<Case>, trials: &mut Vec<Trial>) -> Option<Diagnosis> {
    let is_unanswered = |trial: &mut Trial| {
        trial.distance.is_none()
            && matches!(trial.verdict, Verdict::Timeout | Verdict::Crash | Verdict::Unreadable)
    };
    let untried = cases.get(trials.len()).filter(|(_, distance)| distance.is_none());
    let unanswered = Vec::from_iter(trials.extract_if(.., is_unanswered));
    let first = unanswered.first().map(|trial| (&trial.board, trial.verdict));
    let remark = first.or(untried.map(|(board, _)| (board, Verdict::Timeout))).map(unsolvable_unanswered);
    cases.retain(|(_, distance)| distance.is_some());
    cases.extend(
        trials.iter().filter(|trial| trial.distance.is_none()).map(|trial| (trial.board.clone(), None)),
    );
    remark
}

/// Asks about more boards, if any failed.
fn investigate(
    judge: &mut Judge,
    audit: &Audit,
    subject: &mut dyn Subject,
    findings: &mut Findings,
    shrunk: &mut Option<Trial>,
) -> Result<()> {
    if judge.refuses_all() && audit.may_try_unsolvable() {
        findings.other_goal = judge.goal_of_other_parity(subject)?;
        findings.same_output &= findings.other_goal.is_none();
    }
    if findings.same_output || findings.other_goal.is_some() {
        return Ok(());
    }
    findings.out_of_step = subject.is_stream() && judge.drop_out_of_step(subject)?;
    let fault = judge.trials.iter().find(|trial| trial.verdict.is_fault() && trial.distance != Some(0));
    fault.map_or(Ok(()), |fault| judge.shrink(subject, fault, shrunk))
}

fn counterexample(
    solver: &Solver,
    subject: &dyn Subject,
    trial: &Trial,
    notation: Notation,
) -> Result<Counterexample> {
    let answer = match (&trial.attempt, &trial.reply) {
        (Attempt::Moves { legal, length }, _) if legal.len() == *length => {
            notation.write(&trial.board, legal)
        }
        (Attempt::Length(length), _) => length.to_string(),
        (_, Reply::Answered(Answer::Text(text)) | Reply::Failed(_, text)) => text.trim().to_owned(),
        (Attempt::Unreadable, Reply::Ran { output, aside, fault: Some((_, what)) }) => {
            format!("{what}\n{}", if aside.trim().is_empty() { output } else { aside }.trim())
        }
        (_, Reply::Ran { output, aside, .. }) => {
            if output.trim().is_empty() { aside } else { output }.trim().to_owned()
        }
        (_, Reply::Answered(Answer::Moves(moves))) => Notation::Blank.write(&trial.board, moves),
        (_, Reply::Answered(Answer::Path(path))) => {
            path.iter().map(Board::to_string).collect::<Vec<_>>().join("\n")
        }
        (_, Reply::Answered(_)) => "unsolvable".into(),
    };
    // These searches must go on after Ctrl-C. They are no longer than the one that found the distance.
    let mut solver = solver.for_goal(solver.goal().clone());
    solver.control = Default::default();
    Ok(Counterexample {
        board: trial.board.clone(),
        verdict: trial.verdict,
        distance: trial.distance,
        length: trial.attempt.length(),
        cost: trial.attempt.cost(&trial.board, solver.rules()),
        answer: shortened(&answer),
        optimal_moves: solver.solve(&trial.board)?.map(|optimal| optimal.written(notation)),
        first_mistake: solver.first_mistake(&trial.board, trial.distance, &trial.attempt)?,
        command: subject.command(&trial.board),
    })
}

fn tallies(cases: &[Case], trials: &[Trial], unit: u32) -> Vec<Tally> {
    let level = |case: &Case| case.1.map(|distance| distance / unit);
    let mut trials = trials.iter();
    let tally = |cases: &[Case]| {
        let (mut verdicts, mut time) = (BTreeMap::new(), Duration::ZERO);
        for trial in trials.by_ref().take(cases.len()) {
            *verdicts.entry(trial.verdict).or_default() += 1;
            time += trial.time;
        }
        Tally { distance: level(&cases[0]), planned: cases.len() as u64, verdicts, time }
    };
    cases.chunk_by(|a, b| level(a) == level(b)).map(tally).collect()
}
