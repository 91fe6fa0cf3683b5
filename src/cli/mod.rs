//! The `taquin` program. It parses flags and prints; the library does the puzzles.

mod batch;
mod commands;
mod console;
mod input;
mod options;
mod output;

use std::{ffi::OsString, io::ErrorKind};

use clap::Parser;

use crate::Error;

/// The exact answer key for sliding puzzles
#[derive(Parser)]
#[command(
    name = "taquin",
    bin_name = "taquin",
    version,
    after_help = "\
Examples:
  taquin solve 867254301                  an optimal solution, drawn
  taquin distance boards.txt              one distance a line
  taquin audit -- python3 my_solver.py    is my solver optimal?

Exit codes: 0 yes, 1 no, 2 bad usage or input, 3 could not finish"
)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

/// The exit codes. With several boards, the highest wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exit {
    Yes = 0,
    No = 1,
    BadInput = 2,
    Unfinished = 3,
    Interrupted = 130,
}

impl Exit {
    fn answering(yes: bool) -> Exit {
        if yes { Exit::Yes } else { Exit::No }
    }

    fn of(error: &Error) -> Exit {
        match error {
            Error::Input(_) => Exit::BadInput,
            Error::Cancelled => Exit::Interrupted,
            _ => Exit::Unfinished,
        }
    }
}

/// Runs the program on its arguments, the first being its name, and returns the exit code.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let command = match Cli::try_parse_from(arguments) {
        Ok(cli) => cli.command,
        Err(usage) => {
            let _ = usage.print();
            return usage.exit_code() as u8;
        }
    };
    let exit = command.run().unwrap_or_else(|error| match error {
        Error::Io { source, .. } if source.kind() == ErrorKind::BrokenPipe => Exit::Yes,
        error => {
            console::error(&error);
            Exit::of(&error)
        }
    });
    exit as u8
}
