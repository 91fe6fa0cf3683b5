//! The course of an audit: ask, judge, stop when there is no more to learn, then shrink.

use std::{ops::ControlFlow, time::Duration};

use rustc_hash::FxHashSet;

use super::{
    Answer, Audit, AuditReport, Counterexample, Reply, Subject, Tally,
    diagnose::diagnose,
    plan::Case,
    reading::{Reading, interpret},
    settle::{Probe, settle},
};
use crate::{Board, Error, Result, Solver, Verdict, analysis::Attempt};

/// How many answers settle the reading.
const PROBES: usize = 10;
const MAX_TIMEOUTS_IN_A_ROW: usize = 5;
const MAX_UNSOLVABLE_TIMEOUTS: usize = 2;
/// With this many failures and no success, the rest will fail too.
const HOPELESS: usize = 15;
const SHRINK_ROUNDS: usize = 4;
const SHRINK_BOARDS: usize = 16;

/// One board, judged.
pub struct Trial {
    pub board: Board,
    pub distance: Option<u32>,
    pub attempt: Attempt,
    pub verdict: Verdict,
    /// Kept for failures only.
    pub reply: Option<Reply>,
}

struct Judge<'a> {
    solver: &'a Solver,
    audit: &'a Audit,
    reading: Option<Reading>,
}

impl Judge<'_> {
    fn settle(&mut self, heard: &[(&Case, Reply)]) {
        let probes: Vec<Probe> = heard
            .iter()
            .filter_map(|(case, reply)| match reply {
                Reply::Answered(Answer::Text(output)) => {
                    Some((&case.0, case.1.filter(|&distance| distance > 0)?, output.as_str()))
                }
                _ => None,
            })
            .collect();
        let any_text = heard.iter().any(|(_, reply)| matches!(reply, Reply::Answered(Answer::Text(_))));
        self.reading = settle(self.solver, &self.audit.hints, &probes).filter(|_| any_text);
    }

    fn judge(&self, (board, distance): &Case, reply: Reply) -> Trial {
        let goal = self.solver.goal();
        let reply = plain(reply, *distance);
        let (attempt, verdict) = match &reply {
            Reply::Answered(answer) => {
                let attempt = interpret(answer, self.reading.as_ref(), &self.audit.hints, board, goal);
                let verdict = attempt.verdict(board, *distance, goal);
                (attempt, verdict)
            }
            Reply::Ran(_) => unreachable!("replies are made plain first"),
            Reply::Failed(verdict, _) => (Attempt::Unreadable, *verdict),
        };
        Trial {
            board: board.clone(),
            distance: *distance,
            attempt,
            verdict,
            reply: (verdict != Verdict::Correct).then_some(reply),
        }
    }

    /// Looks near a failure for a shallower one: along both solutions, and a move or two aside.
    fn shrink(
        &self,
        subject: &mut dyn Subject,
        failure: &Trial,
        tried: &mut FxHashSet<Board>,
    ) -> Result<Option<Trial>> {
        let Some(optimal) = self.solver.solve(&failure.board)? else { return Ok(None) };
        let mut near: Vec<Board> = optimal.path().take(5).collect();
        if let Attempt::Moves { legal, .. } = &failure.attempt {
            near.extend(failure.board.path(legal).take(12));
        }
        for _ in 0..2 {
            near.extend(near.clone().iter().flat_map(Board::neighbours).map(|(_, next)| next));
        }
        let mut cases = Vec::new();
        for board in near {
            let distance = self.solver.distance(&board)?;
            if distance < failure.distance && cases.len() < SHRINK_BOARDS && tried.insert(board.clone()) {
                cases.push((board, distance));
            }
        }
        cases.sort_by_key(|case| case.1);
        let boards: Vec<Board> = cases.iter().map(|case| case.0.clone()).collect();
        let (mut cases, mut found) = (cases.iter(), None);
        subject.ask(&boards, &mut |reply, _| match cases.next().map(|case| self.judge(case, reply)) {
            Some(trial) if trial.verdict == Verdict::Correct => ControlFlow::Continue(()),
            trial => {
                found = trial.filter(|trial| trial.verdict.is_fault());
                ControlFlow::Break(())
            }
        })?;
        Ok(found)
    }

    fn counterexample(&self, subject: &dyn Subject, trial: &Trial) -> Result<Counterexample> {
        let notation = self.reading.as_ref().map(|reading| reading.notation).unwrap_or_default();
        let answer = match (&trial.attempt, &trial.reply) {
            (Attempt::Moves { legal, length }, _) if legal.len() == *length => {
                notation.write(&trial.board, legal)
            }
            (Attempt::Length(length), _) => length.to_string(),
            (_, Some(Reply::Answered(Answer::Text(text)) | Reply::Failed(_, text))) => text.trim().to_owned(),
            (_, Some(Reply::Answered(Answer::Moves(moves)))) => {
                crate::Notation::Blank.write(&trial.board, moves)
            }
            (_, Some(Reply::Answered(Answer::Path(path)))) => {
                path.iter().map(Board::to_string).collect::<Vec<_>>().join("\n")
            }
            _ => "unsolvable".into(),
        };
        Ok(Counterexample {
            board: trial.board.clone(),
            verdict: trial.verdict,
            distance: trial.distance,
            length: trial.attempt.length(),
            answer: shortened(&answer),
            optimal_moves: self
                .solver
                .solve(&trial.board)?
                .map(|optimal| notation.write(&trial.board, optimal.moves())),
            first_mistake: self
                .solver
                .grade_attempt(&trial.board, trial.distance, &trial.attempt)?
                .first_mistake,
            command: subject.command(&trial.board),
        })
    }
}

/// The two ends of a long text, with nothing in it that could drive a terminal.
pub fn shortened(text: &str) -> String {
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

/// Decides when going on would teach nothing.
#[derive(Default)]
struct Patience {
    timeouts_in_a_row: usize,
    unsolvable_timeouts: usize,
    failures: usize,
    succeeded: bool,
    stopped: Option<String>,
}

impl Patience {
    fn hear(&mut self, (_, distance): &Case, reply: &Reply) {
        let timed_out = matches!(reply, Reply::Failed(Verdict::Timeout, _));
        self.timeouts_in_a_row = if timed_out && distance.is_some() { self.timeouts_in_a_row + 1 } else { 0 };
        self.unsolvable_timeouts += usize::from(timed_out && distance.is_none());
        if self.timeouts_in_a_row == MAX_TIMEOUTS_IN_A_ROW {
            self.stopped = Some("five boards in a row timed out".into());
        } else if self.unsolvable_timeouts == MAX_UNSOLVABLE_TIMEOUTS {
            self.stopped = Some("two unsolvable boards timed out".into());
        }
    }

    fn weigh(&mut self, trial: &Trial, is_stream: bool) {
        self.succeeded |= trial.verdict == Verdict::Correct && trial.distance != Some(0);
        self.failures += usize::from(trial.verdict != Verdict::Correct);
        if is_stream && trial.verdict == Verdict::Unreadable {
            self.stopped = Some("after an unreadable line, later lines may not match their boards".into());
        } else if self.failures >= HOPELESS && !self.succeeded {
            self.stopped = Some("every board was failing".into());
        }
    }
}

pub fn run(solver: &Solver, audit: &Audit, subject: &mut dyn Subject) -> Result<AuditReport> {
    let cases = audit.cases(solver)?;
    let boards: Vec<Board> = cases.iter().map(|case| case.0.clone()).collect();
    let is_stream = subject.is_stream();
    let mut judge = Judge { solver, audit, reading: None };
    let (mut trials, mut patience) = (Vec::<Trial>::new(), Patience::default());
    let (mut waiting, mut heard) = (Vec::new(), 0);

    // Replies wait until there are enough of them to settle how they are read.
    let mut judge_waiting = |waiting: &mut Vec<(&Case, Reply)>, patience: &mut Patience| {
        if trials.is_empty() {
            judge.settle(waiting);
        }
        for (case, reply) in waiting.drain(..) {
            let spoiled = is_stream && trials.last().is_some_and(|last| last.verdict == Verdict::Unreadable);
            if !spoiled {
                trials.push(judge.judge(case, reply));
                patience.weigh(&trials[trials.len() - 1], is_stream);
            }
        }
    };
    let mut times = Vec::new();
    let asked = subject.ask(&boards, &mut |reply, time| {
        times.push(time);
        let reply = plain(reply, cases[heard].1);
        patience.hear(&cases[heard], &reply);
        waiting.push((&cases[heard], reply));
        heard += 1;
        if heard > PROBES {
            judge_waiting(&mut waiting, &mut patience);
        }
        let cancelled = solver.control.advance("auditing", heard, cases.len()).is_err();
        if cancelled || patience.stopped.is_some() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    judge_waiting(&mut waiting, &mut patience);
    let cut_short = match asked.and(solver.control.advance("auditing", cases.len(), cases.len())) {
        Err(error @ (Error::Cancelled | Error::Limit { .. })) => Some(error),
        asked => asked.map(|()| None)?,
    };
    let interrupted = matches!(cut_short, Some(Error::Cancelled));
    if cut_short.is_some() {
        patience.stopped =
            Some(if interrupted { "it was interrupted" } else { "its time budget was spent" }.into());
    }

    let fault = trials.iter().find(|trial| trial.verdict.is_fault());
    let mut shrunk = None;
    if let Some(fault) = fault.filter(|_| cut_short.is_none()) {
        let mut tried = boards.into_iter().collect();
        for _ in 0..SHRINK_ROUNDS {
            match judge.shrink(subject, shrunk.as_ref().unwrap_or(fault), &mut tried) {
                Ok(Some(shallower)) => shrunk = Some(shallower),
                Ok(None) | Err(Error::Cancelled | Error::Limit { .. }) => break,
                Err(error) => return Err(error),
            }
        }
    }
    // The goal's own answer says the least, so it is shown only if nothing else failed.
    let missing = trials
        .iter()
        .filter(|trial| trial.verdict != Verdict::Correct)
        .min_by_key(|trial| trial.distance == Some(0));
    let worst = shrunk.as_ref().or(fault).or(missing);

    let passed = worst.is_none() && trials.len() == cases.len();
    let solvable = trials.iter().filter(|trial| trial.distance.is_some()).count();
    let count = |verdict| trials.iter().filter(|trial| trial.verdict == verdict).count() as u64;
    Ok(AuditReport {
        passed,
        proven: passed && solver.solvable_boards() == Some(solvable),
        boards: trials.len() as u64,
        planned: cases.len() as u64,
        verdicts: Verdict::ALL.iter().map(|&(verdict, _)| (verdict, count(verdict))).collect(),
        counterexample: worst.map(|trial| judge.counterexample(subject, trial)).transpose()?,
        diagnosis: diagnose(solver, &trials, judge.reading.as_ref(), &audit.hints),
        reading: judge.reading.as_ref().map(Reading::to_string),
        stopped: patience.stopped.filter(|_| trials.len() < cases.len()),
        interrupted,
        by_distance: tallies(&cases, &trials, &times),
        goal: solver.goal().clone(),
        notation: judge.reading.map(|reading| reading.notation).unwrap_or_default(),
    })
}

fn tallies(cases: &[Case], trials: &[Trial], times: &[Duration]) -> Vec<Tally> {
    let mut tried = trials.iter().zip(times);
    let tally = |cases: &[Case]| {
        let mut tally = Tally {
            distance: cases[0].1,
            planned: cases.len() as u64,
            verdicts: Default::default(),
            time: Duration::ZERO,
        };
        for (trial, time) in tried.by_ref().take(cases.len()) {
            *tally.verdicts.entry(trial.verdict).or_default() += 1;
            tally.time += *time;
        }
        tally
    };
    cases.chunk_by(|a, b| a.1 == b.1).map(tally).collect()
}

fn plain(reply: Reply, distance: Option<u32>) -> Reply {
    let Reply::Ran(run) = reply else { return reply };
    let said = format!("{}\n{}", run.output, run.aside);
    match run.fault {
        _ if distance.is_none() && crate::notation::claims_no_solution(&said) => {
            Reply::Answered(Answer::Unsolvable)
        }
        Some((verdict, what)) => Reply::Failed(verdict, format!("{what}\n{}", shortened(said.trim()))),
        None => Reply::Answered(Answer::Text(run.output)),
    }
}

pub fn read_replies(solver: &Solver, audit: &Audit, replies: &[(Board, Reply)]) -> Result<super::Understood> {
    let cases = replies
        .iter()
        .map(|(board, _)| Ok((board.clone(), solver.distance(board)?)))
        .collect::<Result<Vec<Case>>>()?;
    let heard: Vec<_> =
        cases.iter().zip(replies).map(|(case, (_, reply))| (case, plain(reply.clone(), case.1))).collect();
    let mut judge = Judge { solver, audit, reading: None };
    judge.settle(&heard);
    let trials: Vec<Trial> = heard.into_iter().map(|(case, reply)| judge.judge(case, reply)).collect();
    Ok(super::Understood {
        verdicts: trials.iter().map(|trial| trial.verdict).collect(),
        ends: trials.iter().map(|trial| trial.attempt.end(&trial.board)).collect(),
        lengths: trials.iter().map(|trial| trial.attempt.length()).collect(),
    })
}
