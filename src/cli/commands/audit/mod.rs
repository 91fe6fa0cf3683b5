mod class;
mod confine;
mod feedback;
mod files;
mod flags;
mod path;
mod remedies;

use std::time::{Duration, Instant};

use flags::AnswerForm;
pub use flags::Flags;
use rustc_hash::FxHashSet;

use crate::{
    Audit, Board, PathAudit, Program, Result,
    audit::Form,
    class::Assessment,
    cli::{Exit, console, input::read_whole, output::Output},
    error::bad_input,
    puzzle::Rules,
};

/// `--timeout` is the solver's. This is for finding the distances of boards given with `--input`.
const OWN_SEARCH_LIMIT: Duration = Duration::from_secs(60);
/// An audit keeps every board and its verdict in memory.
const MAX_GIVEN_BOARDS: usize = 2_000_000;

impl Flags {
    pub fn run(self) -> Result<Exit> {
        let has_solver = self.path.is_some() || !self.command.is_empty() || self.grading.class.is_some();
        if !has_solver || !self.more_paths.is_empty() {
            return Err(bad_input!(
                "give one solver or one class:\n  taquin audit my_solver.py\n  \
                 taquin audit -- python3 my_solver.py\n  taquin audit --class submissions/"
            ));
        }
        let files = self.claim_files()?;
        let started = Instant::now();
        let mut assessments = match self.assess() {
            Ok(assessments) => assessments,
            Err(error) => {
                let _ = files.write_failure(&error, started.elapsed());
                return Err(error);
            }
        };
        assessments.iter_mut().flat_map(|one| &mut one.audit.report).for_each(remedies::add);
        let saved = files.write(&assessments);
        let (format, first) = (self.format.format, &assessments[0].audit);
        match &first.report {
            _ if self.grading.class.is_some() => class::print(format, &assessments)?,
            Some(report) if self.path.is_none() => Output::print(format, report, [path::report_row(report)])?,
            _ => Output::print(format, &self.text(first), [path::row(first)])?,
        }
        saved.map(|()| assessments.iter().map(class::exit).fold(Exit::Yes, Exit::max))
    }

    /// One assessment, or one for each submission of a class.
    fn assess(&self) -> Result<Vec<Assessment>> {
        let (audit, goal) = self.plan()?;
        let solver = self.engine.solver(goal, Some(OWN_SEARCH_LIMIT));
        console::cancel_on_interrupt();
        self.check_confinement()?;
        let started = Instant::now();
        let outcome = match (&self.grading.class, &self.path) {
            (Some(folder), _) => return self.audit_class(&solver, &audit, folder),
            (None, Some(path)) => {
                let mut outcome = solver.audit_path(&audit, &self.submission(path, solver.goal())?)?;
                self.add_command(&mut outcome, path);
                outcome
            }
            (None, None) => {
                let report = solver.audit_program(&audit, &self.program(solver.goal())?)?;
                PathAudit::of(report)
            }
        };
        Ok(vec![Assessment::new(&self.name(), outcome, started.elapsed())])
    }

    fn plan(&self) -> Result<(Audit, Rules)> {
        let mut audit = Audit::default().sample(self.sample.sample());
        audit.hints.notation = self.notation.notation;
        audit.hints.pattern = self.pattern.clone();
        audit.hints.form = match self.answer {
            AnswerForm::Auto => None,
            AnswerForm::Length => Some(Form::Length),
            AnswerForm::Moves => Some(Form::Moves),
            AnswerForm::Boards => Some(Form::Boards),
        };
        if let Some(distance) = self.max_distance {
            audit = audit.max_distance(distance);
        }
        if self.skip_unsolvable {
            audit = audit.skip_unsolvable();
        }
        if self.require_unsolvable {
            audit = audit.require_unsolvable();
        }
        let Some(path) = &self.input else { return Ok((audit, self.puzzle.rules()?)) };
        let mut boards = FxHashSet::default();
        let goal = read_whole(path, &self.puzzle.with_layout(&self.layout, &self.engine)?, |board, _| {
            boards.insert(board.clone());
            match boards.len() {
                ..=MAX_GIVEN_BOARDS => Ok(()),
                _ => Err(bad_input!("an audit takes at most {MAX_GIVEN_BOARDS} different boards")),
            }
        })?;
        Ok((audit.boards(boards.into_iter().collect()), goal))
    }

    fn program(&self, goal: &Board) -> Result<Program> {
        let program = Program {
            stdin: self.stdin.clone(),
            sending: self.send.sending(goal.size())?,
            stream: self.stream,
            answer_file: self.answer_file.clone(),
            pattern: self.pattern.clone(),
            timeout: self.timeout.limit(),
            ..Program::new(&self.command)
        };
        if self.stream && ["{}", "{file}", "{out}"].iter().any(|placeholder| program.mentions(placeholder)) {
            return Err(bad_input!(
                "--stream sends boards to standard input, so the command takes only {{goal}}"
            ));
        } else if self.answer_file.as_ref().is_some_and(|name| name.has_root()) {
            return Err(bad_input!("--answer-file names a file in each run's own directory; or use {{out}}"));
        }
        Ok(program)
    }
}
