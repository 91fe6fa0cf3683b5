//! Types to a program as a person does: a line at a time, each once the program waits for it.
//!
//! Many programs lose lines that come together, and many never end by themselves once they have answered.

use std::{collections::VecDeque, process::ExitStatus, time::Duration};

use super::{Heard, Running, waiting::is_waiting};
use crate::{Result, monitor::Control};

/// The pause between looks at a program starts short, and doubles up to the longest.
const PAUSES: [Duration; 2] = [Duration::from_millis(1), Duration::from_millis(32)];
/// Where the system does not tell, a program that is silent for this long is taken to wait.
const SILENCE: Duration = Duration::from_millis(250);
/// How long a prompt is given to come through the pipe.
const PROMPT_TIME: Duration = Duration::from_millis(40);
const MAX_REPEATS: usize = 200;

/// Takes all that was printed since the last line was typed, and gives the next lines, if there are more.
pub type Typist<'a> = dyn FnMut(&str) -> Option<String> + 'a;

pub struct Typing<'a> {
    pub running: &'a mut Running,
    pub timeout: Option<Duration>,
    pub control: &'a Control,
    /// Whether it must end by itself, since a file that it writes may not be whole before.
    pub must_exit: bool,
}

enum Paused {
    Waiting,
    /// It may be waiting, or at work.
    Silent,
    Ended(Heard),
}

impl Typing<'_> {
    /// Types `text`, and then what the typist gives. A program that has printed more and waits again has
    /// given its answer, and counts as having ended well. An empty line is typed again for as long as the same
    /// prompt comes back, as between the steps of a path.
    pub fn run(mut self, text: &str, mut typist: Option<&mut Typist>) -> Result<Heard> {
        let mut lines: VecDeque<String> = text.lines().map(String::from).collect();
        let (mut seen, mut paused_with, mut repeats) = (0, None, 0..MAX_REPEATS);
        loop {
            let paused = self.until_paused()?;
            if let Paused::Ended(heard) = paused {
                return Ok(heard);
            }
            if lines.front().is_none_or(String::is_empty) || paused_with.is_some() {
                while self.hears_more(PROMPT_TIME)? && self.time_left() != Some(Duration::ZERO) {}
            }
            let output = self.running.output();
            let printed = output.get(seen..).unwrap_or("");
            let prompt = printed.trim_end().lines().last().map(|line| line.replace(char::is_numeric, ""));
            if prompt.is_some() && prompt == paused_with && repeats.next().is_some() {
                lines.push_front(String::new());
            } else if lines.is_empty() {
                match typist.as_mut().and_then(|typist| typist(printed)) {
                    Some(more) => lines.extend(more.split('\n').map(String::from)),
                    None if matches!(paused, Paused::Waiting)
                        && !printed.trim().is_empty()
                        && !self.must_exit =>
                    {
                        self.running.stop()?;
                        return Ok(Heard::Exited(ExitStatus::default()));
                    }
                    None => {
                        self.running.close_input();
                        return self.running.finish(self.time_left(), self.control);
                    }
                }
            }
            let line = lines.pop_front().unwrap_or_default();
            (seen, paused_with) = (output.len(), prompt.filter(|_| line.is_empty()));
            self.running.send(&(line + "\n"));
        }
    }

    fn time_left(&self) -> Option<Duration> {
        self.timeout.map(|timeout| timeout.saturating_sub(self.running.time()))
    }

    fn hears_more(&mut self, wait: Duration) -> Result<bool> {
        let before = self.running.output_bytes();
        self.running.finish(Some(wait), self.control)?;
        Ok(self.running.output_bytes() > before)
    }

    fn until_paused(&mut self) -> Result<Paused> {
        let mut pause = PAUSES[0];
        loop {
            match self.running.finish(Some(pause), self.control)? {
                Heard::Timeout if self.time_left() != Some(Duration::ZERO) => {}
                heard => return Ok(Paused::Ended(heard)),
            }
            match is_waiting(self.running.id()) {
                Some(true) => return Ok(Paused::Waiting),
                None if !self.hears_more(SILENCE)? => return Ok(Paused::Silent),
                _ => pause = PAUSES[1].min(2 * pause),
            }
        }
    }
}
