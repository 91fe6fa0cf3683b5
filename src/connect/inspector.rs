//! Runs a Python solver under the inspector in `support/inside/`, within the same walls as any other run.

use std::time::Duration;

use serde_json::Value;

use crate::{
    Board, Error, Result, Solver,
    audit::{Audited, Reply},
    process::{Budget, Program},
};

macro_rules! modules {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("support/inside/", $name, ".py")))),*] };
}

/// The name and source of each module of the inspector. The Python package runs the same ones.
#[doc(hidden)]
pub const INSPECTOR: &[(&str, &str)] = modules!(
    "__init__" "boards" "endings" "estimates" "explaining" "finding" "formulas" "frontier" "functions"
    "heuristics" "hooks" "hunt" "lost_ways" "recorder" "repairs" "rewriting" "scripts" "searches" "sites"
    "successors" "tracked" "truth"
);

/// `support/runner.py` knows these two names.
const REQUEST_VARIABLE: &str = "TAQUIN_INSIDE";
const REPORT_FILE: &str = "taquin-inside.json";

/// An audit of a few boards is over before a watched run would be.
const LEAST_TIME: Duration = Duration::from_secs(1);
const MOST_TIME: Duration = Duration::from_secs(20);

pub struct Inspection<'a> {
    solver: &'a Solver,
    program: &'a Program,
    /// What is left of its own time, from the first run on.
    budget: Option<Budget>,
}

impl<'a> Inspection<'a> {
    pub fn new(solver: &'a Solver, program: &'a Program) -> Inspection<'a> {
        Inspection { solver, program, budget: None }
    }

    /// All runs together may take as long as the solver had been charged for before the first.
    pub fn run(&mut self, board: &Board, mut request: Value) -> Result<Reply> {
        let (goal, control) = (self.solver.goal(), &self.solver.control);
        let spent = self.program.budget.spent();
        let budget = self.budget.get_or_insert_with(|| Budget::new(Some(spent.clamp(LEAST_TIME, MOST_TIME))));
        let left = budget.cap(None).filter(|left| !left.is_zero()).ok_or(Error::Cancelled)?;
        (request["seconds"], request["audit_seconds"]) =
            (left.as_secs_f64().into(), spent.as_secs_f64().into());
        let mut program = Program { budget: budget.clone(), timeout: Some(left), ..self.program.clone() };
        if request["repair"].is_null() {
            program.answer_file = Some(REPORT_FILE.into());
        }
        program.environment.push((REQUEST_VARIABLE.into(), request.to_string()));
        Ok(Audited { program: &program, goal, control }.reply(program.run(board, goal, control)?))
    }
}
