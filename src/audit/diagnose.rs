//! Names the cause of a failed audit, where the evidence fits one. Otherwise it names none, since a wrong one misleads.

use super::{
    Answer, Diagnosis, Reply,
    interpret::Interpreter,
    judge::{Judge, Trial},
    traps,
};
use crate::{
    Board, Goal, Move, Notation, Solver, Verdict,
    answer::{Attempt, Task},
};

/// What was learned beside the trials.
#[derive(Default)]
pub struct Findings {
    pub same_output: bool,
    /// Whether a stream's answer was not the one that its board gets alone.
    pub out_of_step: bool,
    /// A goal that it reaches from boards that cannot reach ours.
    pub other_goal: Option<Board>,
    /// The causes that looking inside showed.
    pub seen_inside: Vec<Diagnosis>,
}

pub fn diagnose(judge: &Judge, findings: &Findings) -> Vec<Diagnosis> {
    if judge.trials.iter().all(|trial| trial.verdict == Verdict::Correct) {
        return Vec::new();
    } else if findings.same_output {
        let message = "It gives the same output for every board. Either it does not read the board that it is sent, as when the board is written in its source, or it prints no answer.";
        return vec![Diagnosis::new("same_output", message)];
    } else if let Some(goal) = &findings.other_goal {
        return vec![other_goal(goal)];
    }
    // A mix-up of conventions explains every wrong answer, so it rules out the other guesses.
    let convention = judge
        .other_notation()
        .or_else(|| judge.counts_states())
        .or_else(|| judge.other_goal())
        .or_else(|| judge.other_cost());
    if convention.is_none() && !findings.seen_inside.is_empty() {
        // What was seen takes the place of what could be guessed.
        let others = [judge.several_solutions(), judge.too_slow(), judge.unreadable()];
        return findings.seen_inside.iter().cloned().chain(others.into_iter().flatten()).collect();
    }
    let climbs = judge.hill_climbing();
    let parity = judge.wrong_parity().filter(|_| convention.is_none() && climbs.is_none());
    let slow = judge.too_slow().filter(|_| climbs.is_none());
    let faults = [
        judge.several_solutions(),
        judge.solved_board(),
        judge.depth_cap().filter(|_| parity.is_none()),
        judge.search_fault().or_else(|| judge.greedy_search()).or(climbs),
        judge.crosses_edge(),
    ];
    let mut found =
        convention.map_or_else(|| faults.into_iter().flatten().collect(), |convention| vec![convention]);
    let unanswered = match findings.out_of_step {
        true => Some(Diagnosis::new(
            "out_of_step",
            "A board got another answer in the stream than it gets alone. Either the solver printed no line, or an extra one, for some board, or it keeps something from one board to the next.",
        )),
        false => judge.unreadable(),
    };
    let hangs = judge.hangs_on_unsolvable().filter(|_| parity.is_none());
    found.splice(..0, parity);
    found.extend(
        [hangs, slow, judge.crash_signal(), judge.always_crashes(), unanswered].into_iter().flatten(),
    );
    found
}

fn other_goal(goal: &Board) -> Diagnosis {
    Diagnosis::new("other_goal", format!("The answers fit the goal {goal}.")).suggesting(Goal::naming(goal))
}

impl Judge<'_> {
    fn with(&self, verdict: Verdict) -> impl Iterator<Item = &Trial> + Clone {
        self.trials.iter().filter(move |trial| trial.verdict == verdict)
    }

    /// The solvable boards other than the goal, which many solvers treat apart.
    fn ordinary(&self) -> impl Iterator<Item = &Trial> + Clone {
        self.trials.iter().filter(|trial| trial.distance > Some(0))
    }

    pub fn refuses_all(&self) -> bool {
        let refuses = |trial: &Trial| {
            let claims = || {
                trial.reply.as_text().is_some_and(|printed| printed.claims_unsolvable(&Default::default()))
            };
            trial.attempt == Attempt::NoSolution || trial.attempt == Attempt::Unreadable && claims()
        };
        self.ordinary().count() > 2 && self.ordinary().all(refuses)
    }

    /// Whether most answers are wrong, and `explains` holds for nine in ten of all that were read.
    fn explains_nearly_all(&self, explains: impl Fn(&Trial) -> bool) -> bool {
        let read: Vec<&Trial> =
            self.trials.iter().filter(|trial| trial.attempt != Attempt::Unreadable).collect();
        let wrong = read.iter().filter(|trial| trial.verdict.is_fault()).count();
        2 * wrong > read.len() && 10 * read.iter().filter(|trial| explains(trial)).count() >= 9 * read.len()
    }

    fn other_notation(&self) -> Option<Diagnosis> {
        let mut flipped = self.reading.clone();
        let other = flipped.as_ref().map_or(Notation::Tile, |reading| reading.source().notation.other());
        flipped
            .iter_mut()
            .flat_map(|reading| &mut reading.sources)
            .for_each(|source| source.notation = other);
        let interpreter =
            Interpreter { goal: self.solver.goal(), hints: self.hints, reading: flipped.as_ref() };
        let solves_flipped = |trial: &Trial| {
            let task = Task { board: &trial.board, goal: self.solver.goal(), notation: other };
            match &trial.reply {
                _ if trial.verdict == Verdict::Correct => true,
                _ if trial.verdict == Verdict::Longer => false,
                Reply::Answered(Answer::Moves(moves)) => {
                    let opposites: Vec<Move> = moves.iter().map(|step| step.opposite()).collect();
                    task.is_solved_by(&Attempt::replay(&trial.board, &opposites))
                }
                reply => {
                    let meaning = interpreter.meaning(&(trial.board.clone(), trial.distance), reply);
                    meaning.solutions.iter().any(|(attempt, _)| task.is_solved_by(attempt))
                }
            }
        };
        let message = format!("The moves solve the boards if they name the direction of the {other}.");
        self.explains_nearly_all(solves_flipped)
            .then(|| Diagnosis::new("other_notation", message).suggesting(other))
    }

    fn counts_states(&self) -> Option<Diagnosis> {
        let one_over = |trial: &Trial| {
            trial
                .distance
                .is_none_or(|distance| trial.attempt == Attempt::Length(distance + 1) || distance == 0)
        };
        let message = "The lengths are one too high, so the solver seems to count the boards of the path, and not its moves.";
        self.explains_nearly_all(one_over).then(|| Diagnosis::new("counts_states", message))
    }

    fn other_goal(&self) -> Option<Diagnosis> {
        let size = Some(self.solver.goal()).filter(|goal| goal.is_usual())?.size();
        // Refusals alone would fit any goal that these boards cannot reach.
        self.ordinary().filter(|trial| trial.attempt.length() > Some(0)).nth(1)?;
        let reached = self.trials.iter().rev().find_map(|trial| trial.attempt.end(&trial.board));
        // Paths that lack only their last move may well all end on one board.
        let reached = reached.filter(|end| !end.neighbours().any(|(_, next)| next == *self.solver.goal()));
        let named = Goal::NAMED.iter().filter_map(|goal| goal.board(size).ok());
        let fits = |goal: &Board| {
            let other = Solver::new(goal.clone());
            self.explains_nearly_all(|trial| match &trial.attempt {
                Attempt::NoSolution => !trial.board.can_reach(goal),
                Attempt::Length(length) => {
                    size.cells() <= 9
                        && other.distance(&trial.board).is_ok_and(|found| found == Some(*length))
                }
                moves => moves.end(&trial.board).as_ref() == Some(goal),
            })
        };
        reached
            .into_iter()
            .chain(named)
            .find(|goal| goal != self.solver.goal() && fits(goal))
            .map(|goal| other_goal(&goal))
    }

    fn other_cost(&self) -> Option<Diagnosis> {
        let read = || self.ordinary().filter(|trial| trial.attempt != Attempt::Unreadable);
        self.trials.iter().filter(|trial| trial.verdict.is_fault()).nth(1)?;
        let fits = |other: &&Solver| {
            read().all(|trial| {
                let distance = other.distance(&trial.board).ok().flatten();
                Verdict::of(&trial.attempt, &trial.board, distance, other.rules()) == Verdict::Correct
            })
        };
        let cost = self.solver.other_costs().find(fits).filter(|_| read().count() >= 10)?.cost();
        let message = format!("Each of its {} solutions is optimal if the cost is {cost}.", read().count());
        Some(Diagnosis::new("other_cost", message).suggesting(cost))
    }

    fn several_solutions(&self) -> Option<Diagnosis> {
        let mut wrong: Vec<&str> = self.trials.iter().filter_map(|trial| trial.which.as_deref()).collect();
        wrong.sort_unstable();
        wrong.dedup();
        let message = format!(
            "It prints several solutions for a board, and each is judged. Where another is right, the first wrong one is {}. A depth-first or greedy search is not meant to be shortest.",
            wrong[..wrong.len().min(4)].join(", or ")
        );
        (!wrong.is_empty()).then(|| Diagnosis::new("several_solutions", message))
    }

    fn solved_board(&self) -> Option<Diagnosis> {
        let mut faults =
            self.trials.iter().filter(|trial| trial.verdict.is_fault() && trial.distance.is_some());
        let is_only = faults.next()?.distance == Some(0) && faults.next().is_none();
        let message = "Of the solvable boards, it is wrong only on the one that is solved already. Test the start for the goal, and tell a path with no moves from no path.";
        (is_only && self.ordinary().any(|trial| trial.verdict == Verdict::Correct))
            .then(|| Diagnosis::new("solved_board", message))
    }

    fn depth_cap(&self) -> Option<Diagnosis> {
        /// A search that never backs out of a dead end also solves the boards up to about here.
        const LEAST_CAP: u32 = 8;
        let cap = self
            .with(Verdict::Correct)
            .filter_map(|trial| trial.distance)
            .max()
            .filter(|&cap| cap >= LEAST_CAP)?;
        let mut faults = self.ordinary().filter(|trial| trial.verdict.is_fault());
        let gives_up = |trial: &Trial| {
            trial.distance >= Some(cap) && [Attempt::NoSolution, Attempt::NO_MOVES].contains(&trial.attempt)
        };
        let message = format!(
            "A guess: the search has a limit on depth or nodes. It gives up on every board past distance {}.",
            self.solver.rules().scale.text(cap)
        );
        (faults.clone().all(gives_up) && faults.any(|trial| trial.distance > Some(cap)))
            .then(|| Diagnosis::new("depth_cap", message))
    }

    fn wrong_parity(&self) -> Option<Diagnosis> {
        const RULE: &str = "Count inversions without the blank, add the blank's row only if the width is even, and compare the parity with the goal's.";
        let diagnosis = |evidence: &str| Some(Diagnosis::new("wrong_parity", format!("{evidence} {RULE}")));
        let answered = self.ordinary().filter(|trial| trial.attempt != Attempt::Unreadable);
        let refused = answered.clone().filter(|trial| trial.attempt == Attempt::NoSolution).count();
        if self.refuses_all() {
            let message = "It calls every solvable board unsolvable. It may have another goal, misread the board, or test for solvability the wrong way round.";
            return Some(Diagnosis::new("refuses_all", message));
        } else if refused == 0 {
            let answers_unsolvable =
                self.with(Verdict::WrongSolvability).any(|trial| trial.distance.is_none());
            let is_right_otherwise =
                answered.clone().all(|trial| matches!(trial.verdict, Verdict::Correct | Verdict::Longer));
            return diagnosis(
                "It answers an unsolvable board, so its test for solvability is wrong or missing.",
            )
            .filter(|_| answers_unsolvable && is_right_otherwise);
        }
        // A wrong count of inversions is right or wrong by where the blank is. A search that gives up is not.
        let cols = self.solver.goal().size().cols();
        let rules: [&dyn Fn(usize) -> usize; 4] =
            [&|cell| cell, &|cell| cell / cols, &|cell| cell % cols, &|cell| cell / cols + cell % cols];
        let decides = |rule: &&dyn Fn(usize) -> usize| {
            let agrees = |trial: &&Trial| {
                (rule(trial.board.blank()) % 2 == 1) == (trial.attempt == Attempt::NoSolution)
            };
            [0, answered.clone().count()].contains(&answered.clone().filter(agrees).count())
        };
        let has_both = refused > 1 && answered.clone().count() > refused + 1;
        diagnosis("Whether it calls a solvable board unsolvable depends only on where the blank is, so its test for solvability is wrong.").filter(|_| has_both && rules.iter().any(decides))
    }

    fn search_fault(&self) -> Option<Diagnosis> {
        let excess = |trial: &Trial| {
            let is_solution = matches!(trial.verdict, Verdict::Correct | Verdict::Longer);
            Some((trial.board.clone(), trial.attempt.length().filter(|_| is_solution)? - trial.distance?))
        };
        self.with(Verdict::Longer).next().filter(|_| self.solver.rules().are_usual())?;
        traps::closest_fault(self.solver, &self.ordinary().filter_map(excess).collect())
    }

    fn hangs_on_unsolvable(&self) -> Option<Diagnosis> {
        let message = "It does not finish on an unsolvable board. A parity check would refuse one at once.";
        let is_alive = self.ordinary().any(|trial| trial.verdict != Verdict::Timeout)
            || self.ordinary().next().is_none();
        (is_alive && self.with(Verdict::Timeout).any(|trial| trial.distance.is_none()))
            .then(|| Diagnosis::new("hangs_on_unsolvable", message))
    }

    fn too_slow(&self) -> Option<Diagnosis> {
        Some(
            match self.with(Verdict::Timeout).filter_map(|trial| trial.distance).min()? / self.solver.unit() {
                ..=3 => Diagnosis::new(
                    "too_slow",
                    "It does not answer even some of the easiest boards. It may wait for more input, have another goal, or search in circles.",
                ),
                first => Diagnosis::new("too_slow", format!("It runs out of time from distance {first}."))
                    .suggesting(first - 1),
            },
        )
    }

    fn always_crashes(&self) -> Option<Diagnosis> {
        let message = "It fails on every board. It may expect the board in another form, or as an argument.";
        (self.with(Verdict::Crash).count() == self.trials.len())
            .then(|| Diagnosis::new("always_crashes", message))
    }

    fn unreadable(&self) -> Option<Diagnosis> {
        let mut unreadable = self.with(Verdict::Unreadable).peekable();
        unreadable.peek()?;
        let diagnosis = |message| Diagnosis::new("unreadable_output", message);
        Some(match &self.reading {
            Some(_) if unreadable.all(|trial| trial.distance.is_none()) => diagnosis(
                "Its answer to an unsolvable board was not understood. Have it say `unsolvable` or -1.",
            ),
            Some(reading) if reading.habits.prints_search => diagnosis(
                "It prints the boards that its search looks at, and no path or length that could be found. That says nothing against the search.",
            ),
            _ => diagnosis("No answer was found in its output, so this says nothing against the solver."),
        })
    }
}
