//! Finds a recipe or follows the user's, and then runs the audit.

use std::rc::Rc;

use super::{
    Judged, PathAudit, Recipe, Submission,
    build::Build,
    finder::{Connection, Finder},
    inspector::Inspection,
    project::Project,
    tried::Tried,
    workspace::Terms,
};
use crate::{
    Audit, Cost, Error, Goal, Result, Solver,
    process::{Budget, Walls},
};

impl Solver {
    /// Checks a solver as it is written, in Python, a notebook, C, C++, Java or JavaScript. It is run from a
    /// temporary copy, and confined where the machine allows: see [`PathAudit::confinement`].
    ///
    /// This solver gives the size, and the goal to try first. It is an error if the path does not exist.
    ///
    /// ```no_run
    /// use taquin::{Audit, Solver, Submission};
    ///
    /// let outcome = Solver::default().audit_path(&Audit::default(), &Submission::new("my_solver.py"))?;
    /// println!("{outcome}");
    /// assert!(outcome.report.is_some_and(|report| report.passed));
    /// # Ok::<(), taquin::Error>(())
    /// ```
    pub fn audit_path(&self, audit: &Audit, submission: &Submission) -> Result<PathAudit> {
        let project = Project::open(&submission.path)?;
        let goal = submission.goal.as_ref().unwrap_or(self.goal());
        let (solver, mut tried) = (&self.for_goal(goal.clone()), Tried::default());
        let walls = if submission.is_confined { submission.walls()?.ok() } else { None };
        let confinement = walls.as_ref().map(Walls::confinement);
        let terms = Terms { walls, budget: Budget::new(submission.budget), control: self.control.clone() };
        let ran_out = || terms.budget.is_spent() && !self.control.monitor.cancelled();
        let found = match &submission.recipe {
            Some(recipe) => follow(solver, submission, &terms, &project, recipe).map(Some),
            None => project.entries().and_then(|entries| {
                Finder::new(solver, audit, submission, &terms, &project, &entries).find(&mut tried)
            }),
        };
        solver.control.monitor.progress("connecting", 1, 1);
        let (problem, hindrance) = match found {
            Ok(Some(Connection { recipe, goal, build, mut judged })) => {
                // The checks for a solved or an unsolvable board may be in the code that a call goes around.
                let audit =
                    if recipe.call.is_some() { audit.clone().only_searching() } else { audit.clone() };
                let program = build.program(&recipe, &goal, submission.timeout);
                let solver = solver.for_goal(goal);
                let mut inspection = Inspection::new(&solver, &program);
                let mut inspector = |board: &_, request| inspection.run(board, request);
                let inspector = build.can_be_inspected.then_some(&mut inspector as _);
                let mut report = solver.audit_inspected_program(&audit, &program, inspector)?;
                judged.name_search(report.search.take());
                // Like a goal, a cost that nobody stated is the one that the solver's answers show.
                let other_cost = report.diagnosis.iter().find(|cause| cause.code == "other_cost");
                let cost = other_cost.and_then(|cause| cause.suggestion.as_ref()?.parse::<Cost>().ok());
                if let Some(cost) = cost.filter(|_| !submission.has_cost && *solver.cost() == Cost::Move) {
                    report = solver.with_cost(cost).audit_program(&audit, &program)?;
                }
                if let Some(budget) = submission.budget.filter(|_| report.interrupted && ran_out()) {
                    let reason = format!("its time budget of {budget:?} was spent");
                    (report.interrupted, report.stopped) = (false, report.stopped.and(Some(reason)));
                }
                // That command names a copy that is about to go.
                report.counterexample.iter_mut().for_each(|wrong| wrong.command = None);
                let (recipe, judged) = (Some(recipe), Some(judged));
                return Ok(PathAudit {
                    confinement,
                    judged,
                    recipe,
                    runs: tried.runs,
                    ..PathAudit::of(report)
                });
            }
            Ok(None) => tried.problem(),
            Err(Error::Input(problem)) => (problem, None),
            Err(Error::Cancelled) if ran_out() => {
                let task =
                    if tried.runs == 0 { "starting it" } else { "looking for a way to give it a board" };
                (format!("its time budget was spent on {task}"), None)
            }
            Err(error) => return Err(error),
        };
        Ok(PathAudit {
            confinement,
            runs: tried.runs,
            tried: tried.lines(),
            hindrance,
            ..PathAudit::unconnected(problem)
        })
    }
}

/// Builds what the user's own recipe needs.
fn follow(
    solver: &Solver,
    submission: &Submission,
    terms: &Terms,
    project: &Project,
    recipe: &Recipe,
) -> Result<Connection> {
    recipe.check_paths()?;
    let goal = match (&submission.goal, &recipe.goal) {
        (None, Some(goal)) => Goal::parse(goal, Some(solver.goal().size()))?.board(solver.goal().size())?,
        _ => solver.goal().clone(),
    };
    let entry = match recipe.run.as_str() {
        "" => project.entries()?.swap_remove(0),
        name => project.entry(name)?,
    };
    let mut recipe = Recipe {
        run: entry.main().name.clone(),
        goal: Some(Goal::naming(&goal).to_string()),
        ..recipe.clone()
    };
    if let Some(replacement) = recipe.replace.as_mut().filter(|replacement| replacement.file.is_empty()) {
        replacement.file.clone_from(&recipe.run);
    }
    let build = Rc::new(Build::new(project, &entry, &recipe, goal.size(), terms)?);
    let judged = Judged {
        file: recipe.run.clone(),
        function: recipe.function().map(String::from),
        ..Judged::default()
    };
    Ok(Connection { build, recipe, goal, judged })
}
