//! A program as the subject of an audit.

use std::{
    ops::ControlFlow,
    path::Path,
    time::{Duration, Instant},
};

use super::{Heard, Program, Running, Transcript, program::Call};
use crate::{
    Answer, Audit, AuditReport, Board, Result, Solver, Verdict,
    audit::{self, Hear, Reply, Subject, shortened},
    monitor::Control,
    notation::claims_no_solution,
    parallel,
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
        self.audit_subject(audit, &mut Audited { program, goal: self.goal(), control: &self.control })
    }
}

pub(crate) struct Audited<'a> {
    pub program: &'a Program,
    pub goal: &'a Board,
    pub control: &'a Control,
}

impl Audited<'_> {
    fn call<'a>(&'a self, board: &'a Board) -> Call<'a> {
        Call { program: self.program, board, goal: self.goal, directory: Path::new("") }
    }

    /// What a run did, in the audit's terms.
    pub fn reply(&self, run: Transcript) -> Reply {
        let Transcript { ending, printed, errors, written } = run;
        let mut fault = self.fault(&ending);
        let (output, aside) = match self.program.answer_path() {
            None => (printed, errors),
            Some(name) => {
                let missing = || (Verdict::Unreadable, format!("it wrote no file {}", name.display()));
                fault = fault.or(written.is_none().then(missing));
                (written.unwrap_or_default(), format!("{printed}\n{errors}").trim().to_owned())
            }
        };
        Reply::Ran(audit::Transcript { output: without_colour(&output), aside, fault })
    }

    fn fault(&self, ending: &Heard) -> Option<(Verdict, String)> {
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

    fn failure(&self, heard: &Heard, printed: &str, errors: &str) -> Reply {
        let silent = "it exited without answering; a stream needs a loop over the lines of its input";
        let (verdict, what) = self.fault(heard).unwrap_or((Verdict::Crash, silent.into()));
        let said = if errors.is_empty() { printed } else { errors };
        Reply::Failed(verdict, format!("{what}\n{}", shortened(said)))
    }

    fn next_answer(&self, running: &mut Running, timeout: Option<Duration>) -> Result<Heard> {
        let started = self.program.pattern.as_ref().map(|_| std::time::Instant::now());
        loop {
            match (running.line(timeout, self.control)?, &self.program.pattern) {
                (Heard::Line(line), Some(pattern))
                    if !pattern.is_match(&line) && !claims_no_solution(&line) =>
                {
                    if started.zip(timeout).is_some_and(|(started, timeout)| started.elapsed() > timeout) {
                        return Ok(Heard::Timeout);
                    }
                }
                (heard, _) => return Ok(heard),
            }
        }
    }

    /// Runs one process until it fails to answer. Returns how many boards were dealt with.
    fn stream_some(
        &self,
        boards: &[Board],
        hear: &mut dyn FnMut(Reply) -> ControlFlow<()>,
    ) -> Result<ControlFlow<(), usize>> {
        const MOMENT: Option<Duration> = Some(Duration::from_millis(30));
        let mut running = self.call(&boards[0]).start()?;
        let inputs: Vec<String> =
            boards.iter().map(|board| self.call(board).input().unwrap_or_default()).collect();
        // The first board goes alone, to see that it gets one line, and gets it at once.
        running.send(&inputs[0]);
        let mut rest = Some(inputs.into_iter().skip(1));
        for done in 1..=boards.len() {
            let mut heard = self.next_answer(&mut running, self.program.timeout)?;
            if let Some(rest) = rest.take() {
                let waited_in_vain = heard == Heard::Timeout;
                if waited_in_vain {
                    running.close_input();
                }
                let wait = if waited_in_vain { Some(Duration::from_millis(500)) } else { MOMENT };
                let broken = match (&heard, self.next_answer(&mut running, wait)?) {
                    (Heard::Timeout, Heard::Line(_)) => Some((Verdict::Timeout, "it answered only once its input was closed; flush after each line, as with print(..., flush=True)".into())),
                    (Heard::Line(first), Heard::Line(second)) => Some((Verdict::Unreadable, format!("it printed several lines for one board; pick the answer's with --match\n{first}\n{second}"))),
                    (Heard::Timeout, _) => {
                        heard = Heard::Timeout;
                        None
                    }
                    _ => None,
                };
                if let Some((verdict, why)) = broken {
                    let _ = hear(Reply::Failed(verdict, why));
                    return Ok(ControlFlow::Break(()));
                }
                running.send_all(rest);
            }
            let (reply, alive) = match heard {
                Heard::Line(line) => (Reply::Answered(Answer::Text(without_colour(&line))), true),
                heard => (self.failure(&heard, &running.output(), &running.errors()), false),
            };
            if hear(reply).is_break() {
                return Ok(ControlFlow::Break(()));
            } else if !alive {
                return Ok(ControlFlow::Continue(done));
            }
        }
        Ok(ControlFlow::Continue(boards.len()))
    }
}

impl Subject for Audited<'_> {
    fn ask(&mut self, mut boards: &[Board], hear: &mut Hear) -> Result<()> {
        if self.program.stream {
            let hear = &mut |reply| hear(reply, Duration::ZERO);
            while !boards.is_empty()
                && let ControlFlow::Continue(done) = self.stream_some(boards, hear)?
            {
                boards = &boards[done..];
            }
            return Ok(());
        }
        // Runs still under way when the audit stops are cancelled, not waited for.
        let (control, stop) = self.control.stoppable();
        let stopped = parallel::in_order(
            self.control.threads(),
            boards.iter(),
            |board| {
                let started = Instant::now();
                self.program.run(board, self.goal, &control).map(|run| (self.reply(run), started.elapsed()))
            },
            |reply| {
                let flow = match reply {
                    Ok((reply, time)) => hear(reply, time).map_break(Ok),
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

fn without_colour(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}
