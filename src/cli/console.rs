//! Standard error: notes, errors and progress bars.

use std::{
    fmt::Display,
    io::{IsTerminal, Write},
    sync::{LazyLock, Mutex, MutexGuard, Once, PoisonError},
};

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressStyle};

use crate::{Monitor, report::text::grouped};

static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

pub struct Console {
    pub quiet: bool,
    /// Shown once a run, if a search takes long.
    pub long_search_note: Option<String>,
}

fn bar() -> MutexGuard<'static, Option<ProgressBar>> {
    BAR.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Takes the bar off the screen. The next progress report brings it back.
pub fn clear_bar() {
    bar().take().inspect(|bar| bar.finish_and_clear());
}

fn say(label: &str, colour: AnsiColor, message: &dyn Display) {
    clear_bar();
    // A message may quote a file's name or contents, which must not drive the terminal.
    let message =
        message.to_string().replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), "\u{fffd}");
    let style = Style::new().bold().fg_color(Some(colour.into()));
    let _ = anstream::stderr().write_all(format!("{style}{label}:{style:#} {message}\n").as_bytes());
}

pub fn error(message: &dyn Display) {
    say("error", AnsiColor::Red, message);
}

/// Makes Ctrl-C cancel the job instead of ending the process, so that children and
/// temporary files are cleaned up. Children have their own groups and miss the signal.
pub fn cancel_on_interrupt() {
    crate::process::catch_signals();
}

impl Console {
    pub fn new(quiet: bool) -> Console {
        Console { quiet, long_search_note: None }
    }

    fn show(&self, template: &str, message: &str, done: u64, total: u64) {
        static ON_TERMINAL: LazyLock<bool> = LazyLock::new(|| std::io::stderr().is_terminal());
        if self.quiet || !*ON_TERMINAL {
            return;
        }
        let mut bar = bar();
        let bar = bar.get_or_insert_with(|| ProgressBar::new(total));
        bar.set_style(ProgressStyle::with_template(template).expect("the templates are fixed"));
        bar.update(|state| {
            state.set_len(total);
            state.set_pos(done);
        });
        bar.set_message(message.to_owned());
    }
}

impl Monitor for Console {
    fn progress(&self, task: &str, done: u64, total: u64) {
        if done == total {
            clear_bar();
        } else {
            self.show("{msg} {wide_bar} {percent:>3}%", task, done, total);
        }
    }

    fn searching(&self, lower_bound: u32, expanded: u64) {
        /// A search that is slow after fewer has only a busy machine to blame.
        const MANY_EXPANSIONS: u64 = 1_000_000;
        static NOTING: Once = Once::new();
        if let Some(note) = self.long_search_note.as_ref().filter(|_| expanded >= MANY_EXPANSIONS) {
            NOTING.call_once(|| self.note(note));
        }
        let message =
            format!("searching: the distance is at least {lower_bound}; {} expanded", grouped(expanded));
        self.show("{wide_msg}", &message, 0, 1);
    }

    fn note(&self, message: &str) {
        if !self.quiet {
            say("note", AnsiColor::Cyan, &message);
        }
    }

    fn cancelled(&self) -> bool {
        crate::process::interrupted()
    }
}
