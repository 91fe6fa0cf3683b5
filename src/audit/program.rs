//! A solver that is a command.

use std::{
    fs,
    io::Read,
    ops::ControlFlow,
    path::{Path, PathBuf},
    time::Duration,
};

use regex_lite::Regex;

use super::{Answer, Reply, Subject, run::shortened};
use crate::{
    Board, Error, Result, Verdict,
    monitor::Control,
    notation::claims_no_solution,
    parallel,
    process::{Heard, Running, Sending},
};

pub struct Program {
    pub command: Vec<String>,
    pub stdin: Option<String>,
    pub sending: Sending,
    pub stream: bool,
    pub answer_file: Option<PathBuf>,
    /// In a stream, lines that neither match this nor claim no solution are passed over.
    pub pattern: Option<Regex>,
    pub timeout: Option<Duration>,
    pub goal: Board,
    pub control: Control,
}

const BOARD_FILE: &str = "board.txt";
const OUT_FILE: &str = "answer.txt";

impl Program {
    pub fn mentions(&self, placeholder: &str) -> bool {
        self.command.iter().any(|word| word.contains(placeholder))
    }

    fn expand(&self, template: &str, board: &Board, directory: &Path) -> String {
        let path = |name: &str| directory.join(name).display().to_string();
        let boards = template
            .replace("{}", &self.sending.text(board))
            .replace("{goal}", &self.sending.text(&self.goal));
        boards.replace("{file}", &path(BOARD_FILE)).replace("{out}", &path(OUT_FILE))
    }

    fn arguments(&self, board: &Board, directory: &Path) -> Vec<String> {
        self.command.iter().map(|word| self.expand(word, board, directory)).collect()
    }

    /// What to type, unless the board travels in the command.
    fn input(&self, board: &Board, directory: &Path) -> Option<String> {
        let usual = (!self.mentions("{}") && !self.mentions("{file}")).then_some("{}");
        let typed = self.expand(&self.stdin.as_deref().or(usual)?.replace("\\n", "\n"), board, directory);
        Some(if typed.ends_with('\n') { typed } else { typed + "\n" })
    }

    fn run_once(&self, board: &Board, control: &Control) -> Result<Reply> {
        let needs_files = self.answer_file.is_some() || self.mentions("{file}") || self.mentions("{out}");
        let failed = || Error::io("cannot make a temporary file");
        let scratch = needs_files
            .then(|| tempfile::Builder::new().prefix("taquin-").tempdir())
            .transpose()
            .map_err(failed())?;
        let directory = scratch.as_ref().map_or(Path::new(""), |scratch| scratch.path());
        if self.mentions("{file}") {
            fs::write(directory.join(BOARD_FILE), self.sending.text(board) + "\n").map_err(failed())?;
        }
        let mut arguments = self.arguments(board, directory);
        if self.answer_file.is_some() {
            arguments.iter_mut().enumerate().for_each(|(place, word)| anchor(word, place == 0));
        }

        let mut running = Running::start(&arguments, self.answer_file.as_ref().map(|_| directory))?;
        self.input(board, directory).inspect(|input| running.send(input));
        running.close_input();
        let heard = running.finish(self.timeout, control)?;
        let printed = running.output();
        let answer_path =
            self.answer_file.as_deref().or(self.mentions("{out}").then_some(Path::new(OUT_FILE)));
        let written = answer_path.and_then(|name| read_start(&directory.join(name)));

        // Many solvers refuse an unsolvable board with a message elsewhere, or a failing exit status.
        let errors = running.errors();
        let aside = format!("{printed}\n{errors}");
        let refused = match (&heard, board.can_reach(&self.goal)) {
            (_, false) => claims_no_solution(&aside) || written.as_deref().is_some_and(claims_no_solution),
            (Heard::Exited(status), true) if !status.success() => {
                // A stack trace or a shell's "not found" is a crash, whatever its words.
                let is_brief = aside.trim().lines().count() == 1 && !errors.contains("not found");
                is_brief && claims_no_solution(&aside)
            }
            _ => false,
        };
        Ok(match heard {
            Heard::Exited(status) if refused && status.code().is_some() => {
                Reply::Answered(Answer::Unsolvable)
            }
            Heard::Exited(status) if status.success() => match (answer_path, written) {
                (Some(name), None) if *board != self.goal && !claims_no_solution(&printed) => Reply::Failed(
                    Verdict::Unreadable,
                    format!("it wrote no file {}\n{}", name.display(), shortened(aside.trim())),
                ),
                (_, written) => Reply::Answered(Answer::Text(without_colour(&written.unwrap_or(printed)))),
            },
            heard => self.failure(&heard, &mut running),
        })
    }

    fn failure(&self, heard: &Heard, running: &mut Running) -> Reply {
        let (verdict, what) = match heard {
            Heard::Exited(status) if status.success() => (
                Verdict::Crash,
                "it exited without answering; --stream needs a loop over the lines of its input".into(),
            ),
            Heard::Exited(status) => (Verdict::Crash, format!("it ended with {status}")),
            Heard::Flood => (
                Verdict::Unreadable,
                format!("it printed over {} MiB, and was stopped", Running::MAX_OUTPUT_BYTES >> 20),
            ),
            Heard::Timeout | Heard::Line(_) => {
                (Verdict::Timeout, format!("no answer in {:?}", self.timeout.unwrap_or_default()))
            }
        };
        let said =
            Some(running.errors()).filter(|errors| !errors.is_empty()).unwrap_or_else(|| running.output());
        Reply::Failed(verdict, format!("{what}\n{}", shortened(&said)))
    }

    fn next_answer(&self, running: &mut Running, timeout: Option<Duration>) -> Result<Heard> {
        let started = self.pattern.as_ref().map(|_| std::time::Instant::now());
        loop {
            match (running.line(timeout, &self.control)?, &self.pattern) {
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
        let nowhere = Path::new("");
        let mut running = Running::start(&self.arguments(&boards[0], nowhere), None)?;
        let inputs: Vec<String> = boards.iter().filter_map(|board| self.input(board, nowhere)).collect();
        // The first board goes alone, to see that it gets one line, and gets it at once.
        running.send(&inputs[0]);
        let mut rest = Some(inputs.into_iter().skip(1));
        for done in 1..=boards.len() {
            let mut heard = self.next_answer(&mut running, self.timeout)?;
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
                heard => (self.failure(&heard, &mut running), false),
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

impl Subject for Program {
    fn ask(&mut self, mut boards: &[Board], hear: &mut super::Hear) -> Result<()> {
        let hear = &mut |reply| hear(reply, Duration::ZERO);
        if self.stream {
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
            |board| self.run_once(board, &control),
            |reply| {
                let flow = match reply {
                    Ok(reply) => hear(reply).map_break(Ok),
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
        let here = Path::new("");
        let print = |text: String| shlex::try_join(["printf", "%s\\n"].into_iter().chain(text.lines())).ok();
        let mut line = shlex::try_join(self.arguments(board, here).iter().map(String::as_str)).ok()?;
        if let Some(input) = self.input(board, here) {
            line = match input.trim_end() {
                typed if !typed.contains(['\n', '\\']) && !typed.starts_with('-') => {
                    format!("echo {} | {line}", shlex::try_quote(typed).ok()?)
                }
                _ => format!("{} | {line}", print(input)?),
            };
        }
        if self.mentions("{file}") {
            line = format!("{} > {BOARD_FILE} && {line}", print(self.sending.text(board))?);
        }
        Some(line)
    }

    fn is_stream(&self) -> bool {
        self.stream
    }
}

/// Makes a word that names a file here name it from any directory. A bare program name is for `PATH`.
fn anchor(word: &mut String, is_program: bool) {
    let start = if word.starts_with('-') { word.find('=').map_or(0, |at| at + 1) } else { 0 };
    let path = Path::new(&word[start..]);
    if path.exists()
        && (!is_program || path.components().count() > 1)
        && let Ok(absolute) = std::path::absolute(path)
    {
        word.replace_range(start.., &absolute.to_string_lossy());
    }
}

fn read_start(path: &Path) -> Option<String> {
    let mut bytes = Vec::new();
    fs::File::open(path).ok()?.take(Running::MAX_OUTPUT_BYTES as u64).read_to_end(&mut bytes).ok()?;
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

fn without_colour(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}
