use crate::{
    Error, Result, Verification,
    cli::{
        Exit, console,
        options::{EngineFlags, FormatFlag, PuzzleFlags, SampleFlags, SearchFlags, TimeoutFlag},
        output::{Output, OutputRow},
    },
    puzzle::Scale,
    report::text::{counted, grouped},
};

#[derive(clap::Args)]
#[command(after_help = "\
Proves the table from its own entries, then searches boards and compares each solution with it.
The heuristic is manhattan unless named. It tries every board up to 9 cells, 1,000 at 10 and 20 at 12.

Examples:
  taquin verify
  taquin verify --heuristic linear-conflict --algorithm idastar --boards 1000")]
pub struct Flags {
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    sample: SampleFlags,
    #[command(flatten)]
    format: FormatFlag,
    #[command(flatten)]
    puzzle: PuzzleFlags,
    #[command(flatten)]
    timeout: TimeoutFlag,
    #[command(flatten)]
    engine: EngineFlags,
}

impl Flags {
    pub fn run(self) -> Result<Exit> {
        let search = self.search.search(None)?;
        let solver = self.engine.solver(self.puzzle.rules()?, self.timeout.limit());
        // A bad checksum means that the job cannot run. Wrong entries under a good checksum are its answer.
        solver.oracle()?;
        let outcome = match solver.verify(&search, self.sample.sample()) {
            Err(finding @ Error::DamagedTable { .. }) => {
                console::error(&finding);
                return Ok(Exit::No);
            }
            outcome => outcome?,
        };
        let row = OutputRow::of(&outcome).with_rules(solver.rules());
        Output::print(self.format.format, &text(&outcome, solver.rules().scale), [row])?;
        Ok(Exit::answering(outcome.failures == 0))
    }
}

fn text(outcome: &Verification, scale: Scale) -> String {
    let which = if outcome.sampled { "a sample of" } else { "all" };
    let summary = format!(
        "The table is proven.\nSearched {which} {}: {}, {} nodes expanded.",
        counted(outcome.boards, "board"),
        counted(outcome.failures, "failure"),
        grouped(outcome.expanded)
    );
    let Some(first) = &outcome.first_failure else { return summary };
    format!(
        "{summary}\nThe shallowest failure is {}: {} for a distance of {}.\nThe worst is {:.2} times optimal.",
        first.board,
        scale.moves(first.length, first.cost),
        scale.text(first.distance),
        outcome.worst_ratio
    )
}
