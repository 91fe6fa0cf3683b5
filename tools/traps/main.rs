//! Chooses the boards with which an audit exposes faulty 3x3 solvers, and measures them.
//!
//! ```text
//! cargo run --release --example traps -- choose     # rewrites data/audit-*.tsv
//! cargo run --release --example traps -- measure    # exits 1 if under 99% are caught
//! ```
//!
//! `measure --all-boards` is much slower: it calls a variant right only once no board is left to try.

mod best_first;
mod choose;
mod deepening;
mod estimates;
mod faults;
mod measure;
mod space;
mod ties;
mod world;

use std::{error::Error, process::ExitCode};

use world::Scan;

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let succeeded = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["choose"] => choose::run().map(|()| true)?,
        ["measure"] => measure::run(Scan::Quick)?,
        ["measure", "--all-boards"] => measure::run(Scan::AllBoards)?,
        _ => {
            eprintln!("usage: traps choose | measure [--all-boards]");
            return Ok(ExitCode::from(2));
        }
    };
    Ok(if succeeded { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
