//! The boards that are tried after the plan, to make sure of a failure and to understand it.

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use super::{
    Reply,
    judge::{Judge, Trial},
    plan::Case,
    subject::Subject,
};
use crate::{Board, Goal, Result, Scramble, Verdict, answer::Attempt};

const SHRINK_BOARDS: usize = 16;
const SHRINK_ROUNDS: usize = 4;

impl Judge<'_> {
    /// Judges boards until one is not right. In a stream each goes alone, so that no answer is another board's.
    pub fn first_failure(&self, subject: &mut dyn Subject, cases: &[Case]) -> Result<Option<Trial>> {
        let mut failure = None;
        for cases in cases.chunks(if subject.is_stream() { 1 } else { SHRINK_BOARDS }) {
            let boards: Vec<Board> = cases.iter().map(|case| case.0.clone()).collect();
            let mut cases = cases.iter();
            subject.ask(&boards, &mut |reply, time| {
                let trial = cases.next().map(|case| self.judge(case, reply, time));
                failure = trial.filter(|trial| trial.verdict != Verdict::Correct);
                if failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })?;
            if failure.is_some() {
                break;
            }
        }
        Ok(failure)
    }

    /// Asks again, one at a time, about boards that a stream got wrong. If one gets another verdict alone, the
    /// stream was out of step: this finds the first such by bisection, drops all after it, and returns true.
    pub fn drop_out_of_step(&mut self, subject: &mut dyn Subject) -> Result<bool> {
        let is_wrong = |trial: &Trial| trial.verdict.is_fault() && matches!(trial.reply, Reply::Answered(_));
        let wrong: Vec<usize> = (0..self.trials.len()).filter(|&at| is_wrong(&self.trials[at])).collect();
        // Once answers are out of step they stay so. The first is the counterexample, so it is always tried.
        let (mut confirmed, mut end, mut next, mut unconfirmed) = (0, wrong.len(), 0, None);
        while confirmed < end {
            let trial = &self.trials[wrong[next]];
            match self.first_failure(subject, &[(trial.board.clone(), trial.distance)])? {
                Some(alone) if alone.verdict == trial.verdict => confirmed = next + 1,
                alone => (end, unconfirmed) = (next, Some((wrong[next], alone))),
            }
            next = if next == 0 && unconfirmed.is_none() { end - 1 } else { confirmed.midpoint(end) };
        }
        let Some((at, alone)) = unconfirmed else { return Ok(false) };
        let why = match alone {
            None => "it answers this board rightly alone, but not in the stream",
            Some(_) => "it does not give this board the same answer alone as in the stream",
        };
        self.trials.truncate(at + 1);
        let trial = &self.trials[at];
        self.trials[at] = self.judge(
            &(trial.board.clone(), trial.distance),
            Reply::Failed(Verdict::Unreadable, why.into()),
            trial.time,
        );
        Ok(true)
    }

    /// Looks near `fault` for ever shallower failures. The best so far is in `found`, even if an error ends that.
    pub fn shrink(&self, subject: &mut dyn Subject, fault: &Trial, found: &mut Option<Trial>) -> Result<()> {
        let mut tried = self.trials.iter().map(|trial| trial.board.clone()).collect();
        for _ in 0..SHRINK_ROUNDS {
            let cases = self.near(found.as_ref().unwrap_or(fault), &mut tried)?;
            match self.first_failure(subject, &cases)?.filter(|trial| trial.verdict.is_fault()) {
                Some(shallower) => *found = Some(shallower),
                None => break,
            }
        }
        Ok(())
    }

    /// Shallower boards along both solutions of a failure, and a move or two aside.
    fn near(&self, failure: &Trial, tried: &mut FxHashSet<Board>) -> Result<Vec<Case>> {
        let Some(optimal) = self.solver.solve(&failure.board)? else { return Ok(Vec::new()) };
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
            if distance < failure.distance
                && distance > Some(0)
                && cases.len() < SHRINK_BOARDS
                && tried.insert(board.clone())
            {
                cases.push((board, distance));
            }
        }
        cases.sort_by_key(|case| case.1);
        Ok(cases)
    }

    /// For a solver that refuses every board: the goal that it reaches from the boards that are unsolvable here.
    pub fn goal_of_other_parity(&self, subject: &mut dyn Subject) -> Result<Option<Board>> {
        let ours = self.solver.goal();
        if !self.solver.rules().are_usual() {
            return Ok(None);
        }
        let mut named = Goal::NAMED.iter().filter_map(|goal| goal.board(ours.size()).ok());
        let other =
            self.solver.for_goal(named.find(|goal| !goal.can_reach(ours)).unwrap_or_else(|| ours.twin()));
        let boards = other.scramble(&Scramble::default().per_distance(1).distance(2..=4).seed(0))?;
        let (mut judge, mut distances) = (Judge::new(&other, self.hints), 2..);
        subject.ask(&boards, &mut |reply, time| {
            judge.add(&(boards[judge.trials.len()].clone(), distances.next()), reply, time);
            let timed_out = judge.trials.iter().any(|trial| trial.verdict == Verdict::Timeout);
            if timed_out { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        judge.choose_reading();
        let end = |trial: &Trial| match trial.verdict {
            Verdict::Correct => Some(other.goal().clone()),
            _ => trial.attempt.end(&trial.board),
        };
        let ends: Option<Vec<Board>> = judge.trials.iter().map(end).collect();
        Ok(ends
            .filter(|ends| ends.len() > 1 && ends.iter().all(|end| *end == ends[0]))
            .and_then(|mut ends| ends.pop()))
    }
}
