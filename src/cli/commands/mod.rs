//! One file a command.

mod apply;
mod audit;
mod compare;
mod completions;
mod distance;
mod estimate;
mod export;
mod grade;
mod heuristics;
mod hint;
mod remedies;
mod scramble;
mod solve;
mod stats;
mod table;
mod verify;

use super::Exit;
use crate::Result;

// Building only the chosen command's flags keeps start-up short.
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// How few moves solve this board?
    Distance(distance::Flags),
    /// Which moves?
    Solve(solve::Flags),
    /// What does each legal move leave?
    Hint(hint::Flags),
    /// Are these moves legal, and how far from optimal?
    Grade(grade::Flags),
    /// Which board do these moves leave?
    Apply(apply::Flags),
    /// What does each algorithm and heuristic cost?
    Compare(compare::Flags),
    /// What does each heuristic make of this board?
    Estimate(estimate::Flags),
    /// Draw boards of a known difficulty
    Scramble(scramble::Flags),
    /// List every board with its distance
    Export(export::Flags),
    /// How are the distances spread?
    Stats(stats::Flags),
    /// Is taquin's own search optimal on every board?
    Verify(verify::Flags),
    /// How good is this heuristic?
    Heuristics(heuristics::Flags),
    /// Is my solver optimal?
    Audit(audit::Flags),
    /// Build, list and check table files
    Table(table::Flags),
    /// Print shell completions
    Completions(completions::Flags),
}

impl Command {
    pub(super) fn run(self) -> Result<Exit> {
        match self {
            Command::Distance(flags) => flags.run(),
            Command::Solve(flags) => flags.run(),
            Command::Hint(flags) => flags.run(),
            Command::Grade(flags) => flags.run(),
            Command::Apply(flags) => flags.run(),
            Command::Compare(flags) => flags.run(),
            Command::Estimate(flags) => flags.run(),
            Command::Scramble(flags) => flags.run(),
            Command::Export(flags) => flags.run(),
            Command::Stats(flags) => flags.run(),
            Command::Verify(flags) => flags.run(),
            Command::Heuristics(flags) => flags.run(),
            Command::Audit(flags) => flags.run(),
            Command::Table(flags) => flags.run(),
            Command::Completions(flags) => flags.run(),
        }
    }
}
