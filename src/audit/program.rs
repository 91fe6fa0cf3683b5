//! A program as the subject of an audit.

use std::{ops::ControlFlow, path::Path};

use super::{
    Audit, AuditReport, Reply,
    inside::Inspector,
    run,
    subject::{Hear, Subject},
};
use crate::{
    Board, Result, Solver, Verdict,
    monitor::Control,
    parallel,
    process::{Call, Heard, Program, Running, Transcript},
};

impl Solver {
    /// Checks a solver that is a command, on boards chosen to expose faults.
    ///
    /// ```no_run
    /// use taquin::{Audit, Program, Solver};
    ///
    /// let program = Program::new(["python3", "my_solver.py", "{}"]);
    /// println!("{}", Solver::default().audit_program(&Audit::default(), &program)?);
    /// # Ok::<(), taquin::Error>(())
    /// ```
    pub fn audit_program(&self, audit: &Audit, program: &Program) -> Result<AuditReport> {
        self.audit_inspected_program(audit, program, None)
    }

    pub(crate) fn audit_inspected_program(
        &self,
        audit: &Audit,
        program: &Program,
        inspector: Option<&mut Inspector>,
    ) -> Result<AuditReport> {
        run::run(self, audit, &mut Audited { program, goal: self.goal(), control: &self.control }, inspector)
    }
}

pub(crate) struct Audited<'a> {
    pub program: &'a Program,
    pub goal: &'a Board,
    pub control: &'a Control,
}

impl Audited<'_> {
    pub(super) fn call<'a>(&'a self, board: &'a Board) -> Call<'a> {
        Call { program: self.program, board, goal: self.goal, directory: Path::new("") }
    }

    /// What a run did, in the audit's terms.
    pub fn reply(&self, run: Transcript) -> Reply {
        let Transcript { ending, printed, errors, written, .. } = run;
        if let Heard::Excess(what) = ending {
            return Reply::Failed(Verdict::Crash, format!("{what}, and was stopped"));
        }
        let mut fault = self.fault(&ending);
        let (output, aside) = match self.program.answer_path() {
            None => (printed, errors),
            Some(name) => {
                let missing = || (Verdict::Unreadable, format!("it wrote no file {}", name.display()));
                fault = fault.or(written.is_none().then(missing));
                (written.unwrap_or_default(), format!("{printed}\n{errors}").trim().to_owned())
            }
        };
        Reply::Ran { output: without_colour(&output), aside, fault }
    }

    pub(super) fn fault(&self, ending: &Heard) -> Option<(Verdict, String)> {
        match ending {
            Heard::Exited(status) if status.success() => None,
            Heard::Exited(status) => Some((Verdict::Crash, format!("it ended with {status}"))),
            Heard::Flood => {
                let limit = Running::MAX_OUTPUT_BYTES >> 20;
                Some((Verdict::Unreadable, format!("it printed over {limit} MiB, and was stopped")))
            }
            _ => Some((
                Verdict::Timeout,
                format!("no answer in {:?}", self.program.timeout.unwrap_or_default()),
            )),
        }
    }
}

impl Subject for Audited<'_> {
    fn ask(&mut self, boards: &[Board], hear: &mut Hear) -> Result<()> {
        if self.program.stream {
            return self.stream(boards, hear);
        }
        // Runs still under way when the audit stops are cancelled, not waited for.
        let (control, stop) = self.control.stoppable();
        let stopped = parallel::in_order(
            self.control.threads(),
            boards.iter(),
            |board| self.program.run_unpaid(board, self.goal, &control),
            |run| {
                // Runs are paid for in their order, so a budget ends at the same board with any number of threads.
                let flow = match run.and_then(|run| self.program.pay_for(run)) {
                    Ok(run @ Transcript { time, .. }) => hear(self.reply(run), time).map_break(Ok),
                    Err(error) => ControlFlow::Break(Err(error)),
                };
                flow.map_break(|outcome| {
                    stop();
                    outcome
                })
            },
        );
        stopped.break_value().unwrap_or(Ok(()))
    }

    fn command(&self, board: &Board) -> Option<String> {
        self.call(board).shell_line()
    }

    fn is_stream(&self) -> bool {
        self.program.stream
    }
}

pub(super) fn without_colour(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}
