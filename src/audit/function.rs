//! A function as the subject of an audit.

use std::time::Duration;

use super::{
    Answer, Audit, AuditReport, Reply,
    inside::Inspector,
    run,
    subject::{Hear, Subject},
};
use crate::{Board, Error, Result, Solver};

struct Function<F> {
    solver: F,
    /// Its first error, which is the caller's to see.
    error: Option<Error>,
}

impl<F: FnMut(&Board) -> Result<Answer>> Subject for Function<F> {
    fn ask(&mut self, boards: &[Board], hear: &mut Hear) -> Result<()> {
        for board in boards {
            let answer = (self.solver)(board).map_err(|error| {
                self.error = Some(error);
                Error::Cancelled
            })?;
            // The library reads no clock, so a function's answers take no time.
            if hear(Reply::Answered(answer), Duration::ZERO).is_break() {
                break;
            }
        }
        Ok(())
    }
}

impl Solver {
    /// Checks a solver on boards chosen to expose faults. It is called on this thread,
    /// and an error from it ends the audit.
    ///
    /// ```
    /// use taquin::{Answer, Audit, Search, Solver};
    ///
    /// let solver = Solver::default();
    /// let hasty = solver.searcher(&Search::default().heuristic("manhattan".parse()?).weight(2.0))?;
    /// let report = solver.audit(&Audit::default(), |board| {
    ///     Ok(hasty.solve(board)?.map_or(Answer::Unsolvable, |found| Answer::Moves(found.moves().to_vec())))
    /// })?;
    /// let wrong = report.counterexample.unwrap();
    /// assert!(!report.passed && wrong.length > wrong.distance);
    /// # Ok::<(), taquin::Error>(())
    /// ```
    pub fn audit(&self, audit: &Audit, solver: impl FnMut(&Board) -> Result<Answer>) -> Result<AuditReport> {
        self.audit_function(audit, solver, None)
    }

    /// For the Python package, whose `inspector` takes a board and a request as JSON.
    #[doc(hidden)]
    pub fn audit_inspected(
        &self,
        audit: &Audit,
        solver: impl FnMut(&Board) -> Result<Answer>,
        mut inspector: impl FnMut(&Board, &str) -> Result<Answer>,
    ) -> Result<AuditReport> {
        let inspector: &mut Inspector =
            &mut |board, request| inspector(board, &request.to_string()).map(Reply::Answered);
        self.audit_function(audit, solver, Some(inspector))
    }

    fn audit_function(
        &self,
        audit: &Audit,
        solver: impl FnMut(&Board) -> Result<Answer>,
        inspector: Option<&mut Inspector>,
    ) -> Result<AuditReport> {
        let mut function = Function { solver, error: None };
        let report = run::run(self, audit, &mut function, inspector)?;
        function
            .error
            .map_or_else(|| if report.interrupted { Err(Error::Cancelled) } else { Ok(report) }, Err)
    }
}
