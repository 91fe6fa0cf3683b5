//! What is to be audited, and on which terms.

use std::{path::PathBuf, time::Duration};

use super::Recipe;
use crate::{Board, Result, error::bad_input, process::Walls};

/// A solver's source file, notebook, program or folder, for [`Solver::audit_path`](crate::Solver::audit_path).
#[derive(Clone, Debug)]
pub struct Submission {
    pub(super) path: PathBuf,
    pub(super) goal: Option<Board>,
    /// Whether the cost was stated. If not, and it is the usual one, the audit may find that the solver has another.
    pub(crate) has_cost: bool,
    pub(super) recipe: Option<Recipe>,
    /// Parts that every recipe to try must have.
    pub(crate) fixed: Recipe,
    pub(super) timeout: Option<Duration>,
    pub(super) budget: Option<Duration>,
    pub(super) is_confined: bool,
    allowed: Vec<PathBuf>,
    memory: Option<u64>,
}

impl Submission {
    /// The solver at this path, which is only ever read.
    pub fn new(path: impl Into<PathBuf>) -> Submission {
        Submission {
            path: path.into(),
            goal: None,
            has_cost: false,
            recipe: None,
            fixed: Recipe::default(),
            timeout: Some(Duration::from_secs(10)),
            budget: Some(Duration::from_secs(180)),
            is_confined: true,
            allowed: Vec::new(),
            memory: Some(2 << 30),
        }
    }

    /// The goal that it must solve for. By default the audit finds out which it has.
    pub fn goal(self, goal: Board) -> Submission {
        Submission { goal: Some(goal), ..self }
    }

    /// Follows this recipe, and looks for no other.
    pub fn recipe(self, recipe: Recipe) -> Submission {
        Submission { recipe: Some(recipe), ..self }
    }

    /// The most processor time for one board, and the longest that it may wait. The default is 10 seconds.
    pub fn timeout(self, timeout: Option<Duration>) -> Submission {
        Submission { timeout, ..self }
    }

    /// The most of that time for compiling, connecting and all boards together. The default is 3 minutes.
    pub fn budget(self, budget: Option<Duration>) -> Submission {
        Submission { budget, ..self }
    }

    /// The most bytes of memory for one board, if it is confined. The default is 2 GiB.
    pub fn memory(self, memory: Option<u64>) -> Submission {
        Submission { memory, ..self }
    }

    /// Lets it read this file or folder too, though it is confined.
    pub fn allow(mut self, path: impl Into<PathBuf>) -> Submission {
        self.allowed.push(path.into());
        self
    }

    /// Runs it with your rights, and with no limit but on its time.
    pub fn unconfined(self) -> Submission {
        Submission { is_confined: false, ..self }
    }

    /// The inner error says why this machine can build none.
    pub(crate) fn walls(&self) -> Result<Result<Walls, String>> {
        let real = |path: &PathBuf| {
            path.canonicalize().map_err(|error| bad_input!("cannot allow {}: {error}", path.display()))
        };
        let allowed = self.allowed.iter().map(real).collect::<Result<Vec<_>>>()?;
        Ok(Walls::new(self.memory).map(|mut walls| {
            walls.allow(allowed);
            walls
        }))
    }
}
