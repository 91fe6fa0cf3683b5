use crate::{
    Result,
    cli::{
        Exit,
        options::{EngineFlags, FormatFlag, PuzzleFlags},
        output::{Output, OutputRow},
    },
};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  taquin stats
  taquin stats --size 2x4 --format json")]
pub struct Flags {
    #[command(flatten)]
    format: FormatFlag,
    #[command(flatten)]
    puzzle: PuzzleFlags,
    #[command(flatten)]
    engine: EngineFlags,
}

impl Flags {
    pub fn run(self) -> Result<Exit> {
        let rules = self.puzzle.rules()?;
        let stats = self.engine.solver(rules.clone(), None).stats()?;
        let row = OutputRow::of(&stats).with_rules(&rules);
        Output::print(self.format.format, &format_args!("Goal {rules}: {stats}"), [row]).map(|()| Exit::Yes)
    }
}
