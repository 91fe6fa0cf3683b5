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
mod scramble;
mod shorten;
mod solve;
mod stats;
mod table;
mod verify;

use super::Exit;
use crate::Result;

/// The first command of each group in the help, and the group's heading.
const GROUPS: [(&str, &str); 5] = [
    ("distance", "Solve boards"),
    ("grade", "Check answers and solvers"),
    ("compare", "Study searches and heuristics"),
    ("scramble", "Make boards and data"),
    ("table", "Set up"),
];

// Building only the chosen command's flags keeps start-up short.
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Give the fewest moves that solve a board
    Distance(distance::Flags),
    /// Find a shortest solution, and draw it
    Solve(solve::Flags),
    /// Rate each legal move
    Hint(hint::Flags),
    /// Make a solution shorter
    Shorten(shorten::Flags),

    /// Judge an answer: is it legal, and is it shortest?
    Grade(grade::Flags),
    /// Make moves, and give the board that they lead to
    Apply(apply::Flags),
    /// Test whether a solver is optimal, or each solver of a class
    Audit(Box<audit::Flags>),

    /// Compare what each algorithm and heuristic costs
    Compare(compare::Flags),
    /// Show each heuristic's value for a board
    Estimate(estimate::Flags),
    /// Measure heuristics, yours too, against exact distances
    Heuristics(heuristics::Flags),
    /// Test whether one of taquin's own searches is optimal
    Verify(verify::Flags),

    /// Draw random boards of a known difficulty
    Scramble(scramble::Flags),
    /// List boards with their distances
    Export(export::Flags),
    /// Count the boards at each distance
    Stats(stats::Flags),

    /// Build, list and check table files
    Table(table::Flags),
    /// Print shell completions
    Completions(completions::Flags),
}

/// The program's help with its commands in groups, which clap cannot make by itself.
pub fn help_template(program: &clap::Command) -> String {
    let styles = program.get_styles();
    let (header, literal) = (styles.get_header(), styles.get_literal());
    let mut list = String::new();
    for command in program.get_subcommands() {
        let (name, about) = (command.get_name(), command.get_about().unwrap_or_default());
        if let Some((_, heading)) = GROUPS.iter().find(|&&(first, _)| first == name) {
            list += &format!("\n{header}{heading}:{header:#}\n");
        }
        list += &format!("  {literal}{name:13}{literal:#}{about}\n");
    }
    format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n{list}\n{header}Options:{header:#}\n{{options}}{{after-help}}"
    )
}

impl Command {
    /// `program` describes the whole command line.
    pub(super) fn run(self, program: fn() -> clap::Command) -> Result<Exit> {
        match self {
            Command::Distance(flags) => flags.run(),
            Command::Solve(flags) => flags.run(),
            Command::Hint(flags) => flags.run(),
            Command::Shorten(flags) => flags.run(),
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
            Command::Completions(flags) => flags.run(program()),
        }
    }
}
