//! Works through the candidate recipes until one is found whose answers replay.

use std::{rc::Rc, time::Duration};

use super::{
    Judged, Recipe, Submission,
    build::Build,
    candidates::{Candidate, candidates},
    clues::Clues,
    dialogue::Guesses,
    function,
    inspector::Inspection,
    probe::{Outcome, PROBES, Probe},
    project::{Entry, Project},
    replace::Replacement,
    tried::Tried,
    words::{merit, pattern, search_merit},
    workspace::Terms,
};
use crate::{Audit, Board, Error, Goal, Result, Solver, Verdict, audit::shows_fatal_fault, process::Heard};

pub const MAX_RUNS: u32 = 60;
/// How many more runs go to looking for a better recipe, once one half works.
const EXTRA_RUNS: u32 = 12;
/// A wrong recipe may send a solver into an endless search, so a first run gets no longer than this.
const FIRST_TIMEOUT: Duration = Duration::from_secs(4);
/// After the solver has run this long in all, no new recipe is tried.
const MAX_TIME: Duration = Duration::from_secs(60);

/// If no recipe works, this many are watched from the inside.
const MAX_WATCHED: usize = 4;

/// How far down the list a variation of a failed recipe goes.
mod later {
    pub const AT_ONCE: usize = 0;
    pub const SOON: usize = 3;
    pub const FOR_EACH_ENTRY: usize = 6;
    pub const WITH_MORE_TIME: usize = 16;
    pub const LAST: usize = 30;
}

#[derive(Clone)]
struct Attempt {
    candidate: Candidate,
    entry: usize,
    goal: Board,
    /// With the full time limit, and starting from another board.
    is_patient: bool,
    /// Only a candidate from the list gives rise to variations.
    is_variation: bool,
}

/// A way to talk to the solver.
pub struct Connection {
    pub recipe: Recipe,
    pub goal: Board,
    pub build: Rc<Build>,
    pub judged: Judged,
}

pub struct Finder<'a> {
    solver: &'a Solver,
    audit: &'a Audit,
    submission: &'a Submission,
    terms: &'a Terms,
    project: &'a Project,
    entries: &'a [Entry],
    /// For each entry, the likeliest first.
    goals: Vec<Vec<Board>>,
    waiting: Vec<Attempt>,
    done: Vec<Attempt>,
    /// The last line that each failed recipe printed.
    complaints: Vec<String>,
    /// Each is shared by the recipes for one file and one replacement.
    builds: Vec<(Recipe, Option<Rc<Build>>)>,
}

impl<'a> Finder<'a> {
    pub fn new(
        solver: &'a Solver,
        audit: &'a Audit,
        submission: &'a Submission,
        terms: &'a Terms,
        project: &'a Project,
        entries: &'a [Entry],
    ) -> Finder<'a> {
        let (mut goals, mut waiting) = (Vec::new(), Vec::new());
        for (number, entry) in entries.iter().enumerate() {
            let clues = Clues::of(entry, solver.goal().size());
            goals.push(submission.goal.clone().map_or_else(|| clues.goals(solver.goal()), |goal| vec![goal]));
            waiting.extend(candidates(project, &clues).into_iter().map(|mut candidate| {
                candidate.rank += number * later::FOR_EACH_ENTRY;
                candidate.recipe.adopt(&submission.fixed);
                Attempt {
                    candidate,
                    entry: number,
                    goal: goals[number][0].clone(),
                    is_patient: false,
                    is_variation: false,
                }
            }));
        }
        Finder {
            solver,
            audit,
            submission,
            terms,
            project,
            entries,
            goals,
            waiting,
            done: Vec::new(),
            complaints: Vec::new(),
            builds: Vec::new(),
        }
    }

    pub fn find(mut self, tried: &mut Tried) -> Result<Option<Connection>> {
        let mut best: Option<(_, Connection)> = None;
        let (mut last_run, mut time) = (MAX_RUNS - PROBES as u32, Duration::ZERO);
        let mut failed = Vec::new();
        while tried.runs <= last_run
            && time < MAX_TIME
            && let Some(attempt) = self.next()
        {
            self.solver.control.advance("connecting", tried.runs as usize, MAX_RUNS as usize + 1)?;
            let Some(build) = self.build(&attempt, tried)? else { continue };
            let outcome = self.probe(&attempt, &build)?;
            time += outcome.time;
            tried.record(&outcome, &attempt.goal);

            let correct =
                outcome.understood.verdicts.iter().filter(|&&verdict| verdict == Verdict::Correct).count();
            let is_convincing = self.is_convincing(&attempt, &outcome);
            // Long answers after a guess in a menu may only mean that the guess was bad.
            let is_settled = is_convincing
                && outcome.fitting == PROBES
                && (correct == PROBES || outcome.unclear_options < 2);
            let plainer = attempt.candidate.recipe.replace.as_ref().and_then(Replacement::without_blank);
            let quality = (outcome.fitting, correct, plainer.is_none());
            if !is_convincing
                && !attempt.is_variation
                && build.can_be_inspected
                && outcome.recipe.call.is_none()
            {
                failed.push((
                    self.connection(&attempt, &outcome, build),
                    outcome.fitting,
                    outcome.first_failure.clone(),
                ));
            } else if is_convincing && best.as_ref().is_none_or(|(known, _)| quality > *known) {
                best = Some((quality, self.connection(&attempt, &outcome, build)));
                last_run = last_run.min(tried.runs + EXTRA_RUNS);
                // Another program, or another function, would be another solver, and could hide this one's fault.
                self.waiting
                    .retain(|other| other.entry == attempt.entry && other.candidate.recipe.call.is_none());
            }
            if is_settled && plainer.is_some() {
                // The numbers taken for the blank's place may mean something else, so try again without them.
                let mut check = Attempt { is_variation: true, ..attempt };
                (check.candidate.recipe.replace, check.candidate.rank) = (plainer, later::LAST);
                self.waiting = vec![check];
                continue;
            } else if is_settled {
                break;
            }
            self.vary(&attempt, &outcome);
            self.rule_out(&attempt, &outcome);
            self.complaints.push(outcome.last_words());
        }
        failed.sort_by_key(|&(_, fitting, _)| PROBES - fitting);
        let mut failed = failed.into_iter().take(MAX_WATCHED);
        let broken = || {
            failed
                .find(|(found, _, failure)| failure.as_ref().is_some_and(|it| self.is_broken(found, it)))
                .map(|it| it.0)
        };
        Ok(best.map(|(_, found)| found).or_else(broken))
    }

    fn is_convincing(&self, attempt: &Attempt, outcome: &Outcome) -> bool {
        outcome.is_convincing(&attempt.goal, !self.goals[attempt.entry].contains(&attempt.goal))
    }

    /// A solver that is wrong everywhere gives no answer to know it by, but its search can be seen to take the board.
    fn is_broken(
        &self,
        Connection { recipe, goal, build, .. }: &Connection,
        (board, verdict): &(Board, Verdict),
    ) -> bool {
        let (solver, program) = (self.solver.for_goal(goal.clone()), build.program(recipe, goal, None));
        let mut inspection = Inspection::new(&solver, &program);
        !self.terms.budget.is_spent()
            && solver.rules().are_usual()
            && shows_fatal_fault(&mut |board, request| inspection.run(board, request), board, goal, *verdict)
    }

    fn connection(&self, attempt: &Attempt, outcome: &Outcome, build: Rc<Build>) -> Connection {
        let recipe = Recipe { goal: Some(Goal::naming(&attempt.goal).to_string()), ..outcome.recipe.clone() };
        let algorithms = |labels: &[String]| {
            let tidy = |label: &String| {
                let bare = pattern!(r"^\W*(for (the )?)?|(,? or)?[^\w*)]*$").replace_all(label, "");
                bare.chars().take(60).collect()
            };
            Vec::<String>::from_iter(labels.iter().filter(|label| merit(label) != 0).map(tidy))
        };
        let chosen = algorithms(&[&outcome.chosen[..], &recipe.arguments].concat());
        let files = self.entries.iter().map(|entry| entry.main().name.clone());
        let imported = &self.entries[attempt.entry].sources;
        let mut others =
            Vec::from_iter(files.filter(|file| imported.iter().all(|source| source.name != *file)));
        others.extend(algorithms(&outcome.passed_over));
        let functions = function::searches(&self.entries[attempt.entry]);
        // A menu has named them already.
        if chosen.iter().all(|label| search_merit(label) == 0) {
            others.extend(functions.map(|name| format!("{name}()")));
        }
        others.dedup();
        let judged = Judged {
            file: recipe.run.clone(),
            function: recipe.function().map(String::from),
            algorithm: (!chosen.is_empty()).then(|| chosen.join(", ")),
            others,
        };
        Connection { recipe, goal: attempt.goal.clone(), build, judged }
    }

    fn next(&mut self) -> Option<Attempt> {
        loop {
            let first = (0..self.waiting.len()).min_by_key(|&at| self.waiting[at].candidate.rank)?;
            let attempt = self.waiting.remove(first);
            let is_same = |other: &Attempt| {
                other.candidate.recipe == attempt.candidate.recipe
                    && other.candidate.guesses == attempt.candidate.guesses
                    && other.goal == attempt.goal
                    && other.is_patient == attempt.is_patient
            };
            if !self.done.iter().any(is_same) {
                self.done.push(attempt.clone());
                return Some(attempt);
            }
        }
    }

    /// `None` if it cannot be built, with the reason noted.
    fn build(&mut self, attempt: &Attempt, tried: &mut Tried) -> Result<Option<Rc<Build>>> {
        let Recipe { run, replace, .. } = attempt.candidate.recipe.clone();
        let recipe = Recipe { run, replace, ..Recipe::default() };
        if let Some((_, build)) = self.builds.iter().find(|(built, _)| *built == recipe) {
            return Ok(build.clone());
        }
        let entry = &self.entries[attempt.entry];
        let build = match Build::new(self.project, entry, &recipe, self.solver.goal().size(), self.terms) {
            Ok(build) => Some(Rc::new(build)),
            // If it builds as it stands, then our replacement is at fault.
            Err(Error::Input(_)) if recipe.replace.is_some() => {
                let mut plain = attempt.clone();
                plain.candidate.recipe.replace = None;
                self.build(&plain, tried)?
                    .inspect(|_| tried.note(&recipe, "it does not compile with that change"));
                None
            }
            Err(Error::Input(why)) => {
                tried.obstacle(&recipe.run, why);
                self.waiting.retain(|other| other.entry != attempt.entry);
                None
            }
            Err(error) => return Err(error),
        };
        self.builds.push((recipe, build.clone()));
        Ok(build)
    }

    fn probe(&self, attempt: &Attempt, build: &Build) -> Result<Outcome> {
        let solver = self.solver.for_goal(attempt.goal.clone());
        let full = self.submission.timeout;
        let timeout =
            if attempt.is_patient { full } else { Some(full.unwrap_or(FIRST_TIMEOUT).min(FIRST_TIMEOUT)) };
        Probe { solver: &solver, audit: self.audit, build, timeout, complaints: &self.complaints }
            .run(&attempt.candidate, attempt.is_patient.into())
    }

    /// Drops the recipes that a failure rules out, and puts off those that are like it.
    fn rule_out(&mut self, attempt: &Attempt, outcome: &Outcome) {
        let (run, failed) = (&outcome.first_run, &attempt.candidate);
        let is_typed = |guesses: &Guesses| !guesses.script.is_empty() || guesses.file.is_some();
        let is_argument = |recipe: &Recipe| recipe.arguments.iter().any(|word| word == "{}");
        let no_file = pattern!(
            r"no such file|(can.?t|cannot|could not|unable to|failed to) (open|find)|file.?not.?found|not exist"
        );
        let asks_for_no_board = !failed.guesses.script.is_empty()
            && !outcome.gave_board
            && !outcome.typed_blind
            && run.ending != Heard::Timeout;
        let wants_file =
            is_argument(&failed.recipe) && (no_file.is_match(&run.errors) || no_file.is_match(&run.printed));
        let delay = match run.ending {
            Heard::Timeout => later::SOON,
            _ => self.complaints.contains(&outcome.last_words()).into(),
        };
        self.waiting.retain_mut(|Attempt { entry, candidate: other, is_variation, .. }| {
            if *entry != attempt.entry {
                return true;
            } else if !*is_variation && other.recipe.channel() == failed.recipe.channel() {
                other.rank += delay;
            } else if run.ending == Heard::Timeout && !*is_variation {
                other.rank += 1;
            }
            !(asks_for_no_board && is_typed(&other.guesses) && other.guesses.option == failed.guesses.option
                || wants_file && is_argument(&other.recipe)
                || outcome.missing_module().is_some() && other.recipe.call.is_none())
        });
    }

    /// Adds the variations that a failure suggests.
    fn vary(&mut self, attempt: &Attempt, outcome: &Outcome) {
        let (guesses, run) = (&attempt.candidate.guesses, &outcome.first_run);
        let is_convincing = self.is_convincing(attempt, outcome);
        let mut add = |delay: usize, change: &dyn Fn(&mut Attempt)| {
            let mut variation = Attempt { is_variation: true, ..attempt.clone() };
            variation.candidate.rank += delay;
            change(&mut variation);
            self.waiting.push(variation);
        };
        if guesses.option + 1 < outcome.unclear_options {
            let option = guesses.option + 1;
            add(later::AT_ONCE, &|next| {
                (next.candidate.guesses.option, next.is_variation) = (option, attempt.is_variation)
            });
        }
        if run.ending == Heard::Timeout && attempt.candidate.rank < later::LAST {
            add(later::WITH_MORE_TIME, &|next| next.is_patient = true);
        }
        if attempt.is_variation || !guesses.script.is_empty() && !outcome.gave_board {
            return;
        }
        if outcome.typed_blind && !guesses.script.is_empty() {
            let rows = attempt.goal.size().rows().to_string();
            // It may want a size first, read to the end of its input, or want the number of cases first.
            for (place, script) in
                [&[&rows, "{}", "{goal}"][..], &["{}"], &["1", "{}"]].into_iter().enumerate()
            {
                let guesses =
                    Guesses { script: script.iter().map(|&line| line.into()).collect(), ..guesses.clone() };
                add(later::SOON * (place + 1), &|next| {
                    (next.candidate.guesses, next.is_variation) = (guesses.clone(), false)
                });
            }
        }
        if !is_convincing && self.submission.goal.is_none() && !outcome.recipe.sends_goal() {
            let is_bad_input = pattern!(r#"Traceback|Exception|File ".*", line"#).is_match(&run.errors)
                && !pattern!("solv[ae]b").is_match(&run.errors);
            let delay = match outcome.understood.verdicts[0] {
                Verdict::Crash if is_bad_input && run.charged < FIRST_TIMEOUT / 4 => later::LAST,
                Verdict::Unreadable | Verdict::Crash if self.complaints.contains(&outcome.last_words()) => {
                    later::LAST / 2
                }
                Verdict::Unreadable | Verdict::Crash => later::SOON,
                _ => later::AT_ONCE,
            };
            if let [Some(end), Some(same), ..] = &outcome.understood.ends[..]
                && end == same
            {
                add(later::AT_ONCE, &|next| next.goal = end.clone());
            }
            for (place, goal) in self.goals[attempt.entry].iter().enumerate().skip(1) {
                add(delay + place, &|next| next.goal = goal.clone());
            }
        }
    }
}
