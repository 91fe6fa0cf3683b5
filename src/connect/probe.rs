//! Tries one recipe on a few shallow boards, and says whether its answers replay.

use std::time::Duration;

use super::{Recipe, build::Build, candidates::Candidate, dialogue::Dialogue, words::pattern};
use crate::{
    Audit, Board, Cost, Error, Result, Scramble, Solver, Verdict,
    audit::{Audited, Reply, Understood},
    play::wander,
    process::{BOARD_FILE, Program, Transcript},
    puzzle::Rules,
    random::Random,
};

/// Any search is quick at these distances, and a wrong reading is unlikely to fit them all.
const DISTANCES: [u32; 5] = [3, 2, 4, 5, 6];
/// After a guess in a menu the last board is this deep, where a greedy search seldom finds a shortest path.
const TELLING_DISTANCE: u32 = 15;
pub const PROBES: usize = DISTANCES.len();
/// A recipe is given up after this many runs in which no answer fits.
const PATIENCE: usize = 2;

/// Boards with their distances. Their blanks are in different cells, and at first in different rows, so that a
/// recipe that works for only one place of the blank is found out.
fn boards(solver: &Solver) -> Result<Vec<(Board, u32)>> {
    let mut chosen: Vec<(Board, u32)> = Vec::new();
    let by_moves = solver.for_rules(Rules::new(solver.goal().filled(), Cost::Move));
    for distance in DISTANCES.into_iter().chain([TELLING_DISTANCE]) {
        // The smallest puzzles have no boards that deep.
        let drawn = match by_moves
            .scramble(&Scramble::default().per_distance(12).distance(distance..=distance).seed(0))
        {
            Err(Error::Input(_)) if !by_moves.rules().are_usual() => (0..12)
                .map(|seed| wander(by_moves.goal().clone(), distance, &mut Random::new(seed, 0)))
                .collect(),
            Err(Error::Input(_)) => break,
            drawn => drawn?,
        };
        let drawn = drawn.into_iter().filter(|board: &Board| !board.solves(solver.goal()));
        let row = |board: &Board| board.blank() / board.size().cols();
        let likeness = |board: &Board| {
            let is_in_same_cell = chosen.iter().any(|(other, _)| other.blank() == board.blank());
            (is_in_same_cell, chosen.last().is_some_and(|(last, _)| row(last) % 2 == row(board) % 2))
        };
        if let Some(board) = drawn.min_by_key(likeness) {
            let distance = solver.distance(&board)?.unwrap_or(0) / solver.unit();
            chosen.push((board, distance));
        }
    }
    Ok(chosen)
}

pub struct Probe<'a> {
    pub solver: &'a Solver,
    pub audit: &'a Audit,
    pub build: &'a Build,
    pub timeout: Option<Duration>,
    /// The last words of the recipes that failed before.
    pub complaints: &'a [String],
}

/// What came of trying a recipe.
pub struct Outcome {
    /// With what was typed, and where the answer went.
    pub recipe: Recipe,
    pub first_run: Transcript,
    pub runs: u32,
    pub time: Duration,
    pub understood: Understood,
    /// How many answers fit their boards, by the rule of [`Probe::fitting`].
    pub fitting: usize,
    pub typed_blind: bool,
    pub unclear_options: usize,
    pub gave_board: bool,
    /// Whether a second board got just the same output.
    pub has_same_output: bool,
    /// The labels of the menu options that were taken, and of the others.
    pub chosen: Vec<String>,
    pub passed_over: Vec<String>,
    /// The first board that it did not get right.
    pub first_failure: Option<(Board, Verdict)>,
}

impl Probe<'_> {
    /// `first` says which of the boards to begin with.
    pub fn run(&self, candidate: &Candidate, first: usize) -> Result<Outcome> {
        let mut boards = boards(self.solver)?;
        boards.swap(0, first);
        let (mut outcome, reply) = self.explore(candidate, &boards[0].0)?;
        if outcome.unclear_options > 1 && boards.len() > PROBES {
            boards.swap(PROBES - 1, PROBES);
        }
        let boards = &boards[..PROBES.min(boards.len())];
        let program = self.program(&outcome.recipe);
        let mut replies = vec![(boards[0].0.clone(), reply)];
        for (board, _) in &boards[1..] {
            outcome.fitting = self.fitting(&outcome.understood, boards);
            if !outcome.is_worth_another_board(self.complaints) {
                break;
            }
            let run = program.run(board, self.solver.goal(), &self.solver.control)?;
            outcome.time += run.charged;
            outcome.has_same_output =
                outcome.runs == 1 && run.written.is_none() && run.printed == outcome.first_run.printed;
            replies.push((board.clone(), self.reply(&program, run)));
            outcome.runs += 1;
            outcome.understood = self.solver.read_replies(self.audit, &replies)?;
        }
        outcome.fitting = self.fitting(&outcome.understood, boards);
        let mut verdicts =
            replies.into_iter().map(|(board, _)| board).zip(outcome.understood.verdicts.clone());
        outcome.first_failure = verdicts.find(|&(_, verdict)| verdict != Verdict::Correct);
        Ok(outcome)
    }

    /// The first run, in which prompts are answered as they come and the answer is looked for in every new file.
    fn explore(&self, candidate: &Candidate, board: &Board) -> Result<(Outcome, Reply)> {
        let mut recipe = candidate.recipe.clone();
        let mut offered = recipe.clone();
        if !candidate.guesses.script.is_empty() {
            offered.files.entry(BOARD_FILE.into()).or_insert("{}".into());
        }
        let mut dialogue = Dialogue::new(&candidate.guesses, board.size());
        let typist =
            &mut |printed: &str| if recipe.stdin.is_empty() { dialogue.answer(printed) } else { None };
        let (run, files) =
            self.program(&offered).converse(board, self.solver.goal(), &self.solver.control, typist)?;
        if dialogue.has_typed(BOARD_FILE) {
            recipe.files = offered.files;
        }
        let gave_board = dialogue.gave_board || dialogue.has_typed("{goal}") || !recipe.stdin.is_empty();
        recipe.stdin.append(&mut dialogue.typed);

        let mut places = vec![(recipe.answer_file.clone(), None)];
        places.extend(files.into_iter().map(|(name, text)| (Some(name), Some(text))));
        let mut readings = Vec::new();
        for (answer_file, written) in places {
            let recipe = Recipe { answer_file, ..recipe.clone() };
            let reply = self.reply(&self.program(&recipe), Transcript { written, ..run.clone() });
            readings.push((
                self.solver.read_replies(self.audit, &[(board.clone(), reply.clone())])?,
                recipe,
                reply,
            ));
        }
        // Moves that replay say more than a length, and a length more than nothing.
        let is_silent = run.printed.trim().is_empty();
        let shortcomings = |(read, recipe, _): &(Understood, Recipe, Reply)| {
            (read.ends[0].is_none(), read.lengths[0].is_none(), is_silent && recipe.answer_file.is_none())
        };
        let (understood, recipe, reply) =
            readings.into_iter().min_by_key(shortcomings).expect("there is its output");
        let Dialogue { typed_blind, unclear_options, chosen, passed_over, .. } = dialogue;
        Ok((
            Outcome {
                recipe,
                time: run.charged,
                first_run: run,
                runs: 1,
                understood,
                fitting: 0,
                typed_blind,
                unclear_options,
                gave_board,
                has_same_output: false,
                chosen,
                passed_over,
                first_failure: None,
            },
            reply,
        ))
    }

    fn program(&self, recipe: &Recipe) -> Program {
        self.build.program(recipe, self.solver.goal(), self.timeout)
    }

    fn reply(&self, program: &Program, run: Transcript) -> Reply {
        Audited { program, goal: self.solver.goal(), control: &self.solver.control }.reply(run)
    }

    /// How many answers are right, or lead to the goal the long way. Lengths that are all off by the same number
    /// fit too. Other lengths do not: those for another goal look just like long ones.
    fn fitting(&self, read: &Understood, boards: &[(Board, u32)]) -> usize {
        let excess = |at: usize| Some(i64::from(read.lengths[at]?) - i64::from(boards[at].1));
        let all = 0..read.verdicts.len();
        if all.len() >= PATIENCE
            && all
                .clone()
                .all(|at| read.ends[at].is_none() && excess(at).is_some() && excess(at) == excess(0))
        {
            return all.len();
        }
        all.filter(|&at| {
            read.verdicts[at] == Verdict::Correct
                || read.ends[at].as_ref().is_some_and(|end| end.solves(self.solver.goal()))
        })
        .count()
    }
}

impl Outcome {
    /// Whether the answers show that the solver got its boards. One with a fault may solve only two of them. But
    /// small numbers fit by chance, and so may a function or a goal that we have guessed, so those need more.
    pub fn is_convincing(&self, goal: &Board, is_goal_guessed: bool) -> bool {
        let solutions = self.understood.ends.iter().filter(|end| end.as_ref() == Some(goal)).count();
        let guesses = usize::from(self.recipe.call.is_some()) + 2 * usize::from(is_goal_guessed);
        self.fitting + solutions >= 4 + guesses
    }

    fn is_worth_another_board(&self, complaints: &[String]) -> bool {
        let run = &self.first_run;
        let said_something = match self.understood.verdicts[0] {
            Verdict::Timeout | Verdict::Crash => false,
            // One output alone may not show how it is to be read.
            Verdict::Unreadable => {
                run.ended_well()
                    && pattern!(r"\d").is_match(&run.printed)
                    && !complaints.contains(&self.last_words())
            }
            _ => true,
        };
        self.fitting > 0 || said_something && (self.runs as usize) < PATIENCE
    }

    /// The words of the first run's last line. If another recipe got the same, the board made no difference.
    pub fn last_words(&self) -> String {
        let run = &self.first_run;
        let said = if run.errors.is_empty() { &run.printed } else { &run.errors };
        let last = said.lines().rfind(|line| line.contains(char::is_alphabetic)).unwrap_or("");
        last.chars().filter(|c| c.is_alphabetic()).take(100).collect()
    }

    /// The module that it needs and could not find.
    pub fn missing_module(&self) -> Option<&str> {
        let missing = pattern!(r"(?:Error: No module named|Cannot find (?:module|package)) '?([\w@/-]+)");
        Some(
            missing
                .captures(&self.first_run.errors)
                .filter(|_| !self.first_run.ended_well())?
                .get(1)?
                .as_str(),
        )
    }
}
