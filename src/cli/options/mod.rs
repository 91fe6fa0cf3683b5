//! The flags that several commands share.
//!
//! A struct of flags has no doc comment, since clap would show it as the summary of each command that has it.

mod command;
mod puzzle;
mod search;
mod send;

use std::{num::NonZero, ops::RangeInclusive, path::PathBuf, sync::Arc, time::Duration};

use clap::Args;
pub use command::CommandFlags;
pub use puzzle::{LayoutFlags, NotationFlag, PuzzleFlags, ReadFlags};
pub use search::{FastFlags, RuleFlags, SearchFlags, heuristic, note_ignored};
pub use send::SendFlags;

use super::{advice, console::Console, output::Format};
use crate::{Result, Sample, Solver, Tables, monitor::Control, puzzle::Rules};

const RUNNING: &str = "Running";

#[derive(Args)]
pub struct EngineFlags {
    /// Where table files are kept [default: the user's cache directory]
    #[arg(long, value_name = "DIR", env = "TAQUIN_TABLES", hide_env_values = true, help_heading = RUNNING)]
    tables: Option<std::ffi::OsString>,
    /// How many threads to use [default: every core]
    #[arg(long, value_name = "N", help_heading = RUNNING, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// No progress bars or notes
    #[arg(long, short, help_heading = RUNNING)]
    quiet: bool,
}

impl EngineFlags {
    /// An empty `TAQUIN_TABLES` counts as unset.
    pub fn directory(&self) -> Option<PathBuf> {
        self.tables.as_ref().filter(|name| !name.is_empty()).map(PathBuf::from)
    }

    pub fn tables(&self) -> Tables {
        self.directory().map_or_else(Tables::in_cache, Tables::in_dir)
    }

    pub fn control(&self) -> Control {
        let threads = self.threads.and_then(|threads| NonZero::new(threads.into()));
        Control { monitor: Arc::new(Console::new(self.quiet)), threads }
    }

    pub fn note(&self, message: &str) {
        self.control().monitor.note(message);
    }

    pub fn solver(&self, rules: Rules, timeout: Option<Duration>) -> Solver {
        let mut solver = Solver::new(rules.goal).with_cost(rules.cost).with_tables(self.tables());
        (solver.control, solver.timeout) = (self.control(), timeout);
        let note = advice::while_measuring(&solver);
        self.with_long_search_note(solver, note)
    }

    /// Makes a solver say this if a search runs long.
    pub fn with_long_search_note(&self, mut solver: Solver, note: String) -> Solver {
        solver.control.monitor = Arc::new(Console { quiet: self.quiet, long_search_note: Some(note) });
        solver
    }
}

#[derive(Args)]
pub struct TimeoutFlag {
    /// The most time for one board's search; 0 for no limit
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds, help_heading = RUNNING)]
    timeout: Duration,
}

impl TimeoutFlag {
    pub fn limit(&self) -> Option<Duration> {
        Some(self.timeout).filter(|timeout| !timeout.is_zero())
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("give a number of seconds, or 0 for no limit")
}

#[derive(Args)]
pub struct FormatFlag {
    /// How results are written
    #[arg(long, value_enum, ignore_case = true, default_value = "text")]
    pub format: Format,
}

#[derive(Args)]
pub struct SplitFlag {
    /// Only boards of this split. Each board is in train or in test, whatever the seed
    #[arg(long, value_name = "train|test", default_value = "all", hide_default_value = true)]
    pub split: crate::Split,
}

#[derive(Args)]
pub struct SampleFlags {
    /// How many boards to try
    #[arg(long, value_name = "N|all", value_parser = sample)]
    boards: Option<Sample>,
    /// The same seed gives the same boards
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl SampleFlags {
    pub fn sample(&self) -> Sample {
        self.boards.unwrap_or_default().seed(self.seed)
    }
}

fn sample(text: &str) -> Result<Sample, &'static str> {
    match text.parse::<NonZero<usize>>() {
        Ok(boards) => Ok(Sample::of(boards.get())),
        Err(_) if text.eq_ignore_ascii_case("all") => Ok(Sample::all()),
        Err(_) => Err("give a number from 1 up, or `all`"),
    }
}

/// Reads `12` or `10-20`.
pub fn distances(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (low, high) = text.split_once('-').unwrap_or((text, text));
    match (low.trim().parse(), high.trim().parse()) {
        (Ok(low), Ok(high)) if low <= high => Ok(low..=high),
        _ => Err("give a distance such as 12, or a range from low to high such as 10-20"),
    }
}
