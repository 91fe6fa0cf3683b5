//! Names the likely cause of a failed audit, where the evidence fits one.

use super::{
    Diagnosis, Reply,
    reading::{Hints, Reading, interpret},
    run::Trial,
    traps::{self, FAULTS},
};
use crate::{Board, Goal, Solver, Verdict, analysis::Attempt};

struct Evidence<'a> {
    solver: &'a Solver,
    trials: &'a [Trial],
}

pub fn diagnose(
    solver: &Solver,
    trials: &[Trial],
    reading: Option<&Reading>,
    hints: &Hints,
) -> Vec<Diagnosis> {
    if trials.iter().all(|trial| trial.verdict == Verdict::Correct) {
        return Vec::new();
    }
    let evidence = Evidence { solver, trials };
    // A mix-up of conventions explains every wrong answer, so it rules out the other guesses.
    let convention = evidence
        .other_notation(reading, hints)
        .or_else(|| evidence.counts_states())
        .or_else(|| evidence.other_goal());
    let mut found = match convention {
        Some(convention) => vec![convention],
        None => Vec::from_iter(
            evidence
                .depth_cap()
                .or_else(|| evidence.wrong_parity())
                .into_iter()
                .chain(evidence.fingerprint()),
        ),
    };
    found.extend(
        [
            evidence.hangs_on_unsolvable(),
            evidence.too_slow(),
            evidence.always_crashes(),
            evidence.unreadable(reading),
        ]
        .into_iter()
        .flatten(),
    );
    found
}

fn diagnosis(code: &str, message: impl Into<String>) -> Diagnosis {
    Diagnosis { code: code.into(), message: message.into() }
}

impl Evidence<'_> {
    fn with(&self, verdict: Verdict) -> impl Iterator<Item = &Trial> {
        self.trials.iter().filter(move |trial| trial.verdict == verdict)
    }

    /// Whether some answers are wrong, and `explains` holds for nine in ten of all that were read.
    fn nearly_all(&self, explains: impl Fn(&Trial) -> bool) -> bool {
        let read: Vec<&Trial> =
            self.trials.iter().filter(|trial| trial.attempt != Attempt::Unreadable).collect();
        let wrong = read.iter().filter(|trial| trial.verdict.is_fault()).count();
        2 * wrong > read.len() && 10 * read.iter().filter(|trial| explains(trial)).count() >= 9 * read.len()
    }

    fn other_notation(&self, reading: Option<&Reading>, hints: &Hints) -> Option<Diagnosis> {
        let goal = self.solver.goal();
        let mut flipped = reading.cloned();
        flipped.iter_mut().for_each(|reading| reading.notation = reading.notation.other());
        let solves_flipped = |trial: &Trial| {
            let attempt = match &trial.reply {
                Some(Reply::Answered(super::Answer::Moves(moves))) => Attempt::play(
                    &crate::notation::Written::Directions(moves.clone()),
                    &trial.board,
                    crate::Notation::Tile,
                ),
                Some(Reply::Answered(answer)) => {
                    interpret(answer, flipped.as_ref(), hints, &trial.board, goal)
                }
                _ => return true,
            };
            attempt.end(&trial.board).as_ref() == Some(goal) && trial.verdict != Verdict::Longer
        };
        let other = flipped.as_ref().map_or(crate::Notation::Tile, |reading| reading.notation);
        self.nearly_all(solves_flipped).then(|| {
            diagnosis("other_notation", format!("The moves solve the boards if they name the direction of the {other}. Pass --notation {other}."))
        })
    }

    fn counts_states(&self) -> Option<Diagnosis> {
        let one_over = |trial: &Trial| {
            trial
                .distance
                .is_none_or(|distance| trial.attempt == Attempt::Length(distance + 1) || distance == 0)
        };
        self.nearly_all(one_over).then(|| {
            diagnosis("counts_states", "The lengths are one too high, so the solver seems to count the boards of the path, and not its moves.")
        })
    }

    fn other_goal(&self) -> Option<Diagnosis> {
        let size = self.solver.goal().size();
        let reached = self.trials.iter().rev().find_map(|trial| trial.attempt.end(&trial.board));
        let named = Goal::NAMED.iter().filter_map(|goal| goal.board(size).ok());
        let fits = |goal: &Board| {
            let other = Solver::new(goal.clone());
            self.nearly_all(|trial| match &trial.attempt {
                Attempt::NoSolution => !trial.board.can_reach(goal),
                Attempt::Length(length) => {
                    size.cells() <= 9
                        && other.distance(&trial.board).is_ok_and(|found| found == Some(*length))
                }
                moves => moves.end(&trial.board).as_ref() == Some(goal),
            })
        };
        let goals: Vec<Board> = reached
            .into_iter()
            .chain(named)
            .filter(|goal| goal != self.solver.goal() && fits(goal))
            .collect();
        let goal = goals.first()?;
        let flag = format!("--goal {}", Goal::naming(goal).argument());
        Some(diagnosis(
            "other_goal",
            match self.trials.iter().any(|trial| trial.attempt.length() > Some(0)) {
                true => format!("The answers fit the goal {goal}. Pass {flag}."),
                false => format!(
                    "A guess: the solver has another goal, such as {goal}, which these boards cannot reach. Try {flag}."
                ),
            },
        ))
    }

    fn depth_cap(&self) -> Option<Diagnosis> {
        let cap = self
            .with(Verdict::Correct)
            .chain(self.with(Verdict::Longer))
            .filter_map(|trial| trial.distance)
            .max()
            .filter(|&cap| cap > 3)?;
        let mut given_up = self
            .with(Verdict::WrongSolvability)
            .chain(self.with(Verdict::Unfinished))
            .filter_map(|trial| trial.distance)
            .peekable();
        (given_up.peek().is_some() && given_up.all(|distance| distance >= cap)).then(|| {
            diagnosis("depth_cap", format!("A guess: the search has a limit on depth or nodes. It gives up on every board past distance {cap}."))
        })
    }

    fn wrong_parity(&self) -> Option<Diagnosis> {
        self.with(Verdict::WrongSolvability).next().map(|_| {
            diagnosis("wrong_parity", "A guess: the test for solvability is wrong or missing. Count inversions without the blank, add the blank's row only if the width is even, and compare the parity with the goal's.")
        })
    }

    fn hangs_on_unsolvable(&self) -> Option<Diagnosis> {
        self.with(Verdict::Timeout).any(|trial| trial.distance.is_none()).then(|| {
            diagnosis("hangs_on_unsolvable", "It runs on and on for an unsolvable board, so it seems to have no parity check. Add one, or pass --skip-unsolvable.")
        })
    }

    fn too_slow(&self) -> Option<Diagnosis> {
        let first = self.with(Verdict::Timeout).filter_map(|trial| trial.distance).min()?;
        Some(diagnosis("too_slow", match first {
            ..=3 => "It does not answer even the easiest boards. If it waits for more input, see --stdin and --send.".into(),
            _ => format!("It runs out of time from distance {first}. Raise --timeout, or pass --max-distance {}.", first - 1),
        }))
    }

    fn always_crashes(&self) -> Option<Diagnosis> {
        (self.with(Verdict::Crash).count() == self.trials.len()).then(|| {
            diagnosis("always_crashes", "It fails on every board. If it expects the board in another form, or as an argument, see --send, --stdin and {}.")
        })
    }

    fn unreadable(&self, reading: Option<&Reading>) -> Option<Diagnosis> {
        self.with(Verdict::Unreadable).next()?;
        let message = if reading.is_some()
            && self.with(Verdict::Unreadable).all(|trial| trial.distance.is_none())
        {
            "Its answer to an unsolvable board was not understood. Have it say `unsolvable` or -1, or pass --skip-unsolvable."
        } else {
            "No answer was found on its standard output, so this says nothing against the solver. Point to the answer with --match REGEX and name its form with --answer; for an answer in a file, see --answer-file."
        };
        Some(diagnosis("unreadable_output", message))
    }

    /// The modelled solver whose failures on the trap boards are most like these.
    fn fingerprint(&self) -> Option<Diagnosis> {
        const LEAST_LIKENESS: f64 = 0.5;
        self.with(Verdict::Longer).next()?;
        let traps = traps::for_solver(self.solver);
        let tried = traps.iter().filter_map(|trap| {
            let trial = self
                .trials
                .iter()
                .find(|trial| trial.board == trap.board && trial.attempt.length().is_some())?;
            Some((trap, trial.verdict == Verdict::Longer))
        });
        let tried: Vec<_> = tried.collect();
        let likeness = |code: &str, model: u32| {
            let model_fails = |trap: &traps::Trap| {
                trap.catches.iter().any(|&(fault, models)| fault == code && models >> model & 1 == 1)
            };
            let both = tried.iter().filter(|(trap, failed)| *failed && model_fails(trap)).count();
            both as f64
                / tried.iter().filter(|(trap, failed)| *failed || model_fails(trap)).count().max(1) as f64
        };
        let scores = FAULTS
            .iter()
            .map(|fault| ((0..u64::BITS).map(|model| likeness(fault.0, model)).fold(0.0, f64::max), fault));
        let (best, (code, meaning)) = scores.rev().max_by(|a, b| a.0.total_cmp(&b.0))?;
        (best >= LEAST_LIKENESS).then(|| {
            diagnosis(code, format!("A guess: {meaning}. The boards that fail overlap {:.0}% with those of a solver with that fault.", 100.0 * best))
        })
    }
}
