use crate::{
    Result,
    cli::{
        Exit,
        batch::{BatchFlags, Case, Question},
        output::{Output, OutputRow},
    },
};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  taquin distance 867254301
  taquin distance '2 8 3/1 0 4/7 6 5' --goal spiral
  taquin distance boards.csv --format csv")]
pub struct Flags {
    #[command(flatten)]
    batch: BatchFlags,
}

impl Flags {
    pub fn run(self) -> Result<Exit> {
        self.batch.run(&self, self.batch.sources()?)
    }
}

impl Question for Flags {
    type Answer = Option<u32>;
    const FIELDS: &[&str] = &["board", "solvable", "distance"];

    #[inline]
    fn answer(&self, case: &Case) -> Result<Option<u32>> {
        case.solver().distance(case.board)
    }

    fn exit(distance: &Option<u32>) -> Exit {
        Exit::answering(distance.is_some())
    }

    #[inline]
    fn text(&self, case: &Case, distance: &Option<u32>, output: &mut Output) -> Result<()> {
        match *distance {
            Some(units) if case.solver().unit() > 1 => output.line(&case.solver().rules().scale.text(units)),
            // Formatting would take as long as the lookup.
            Some(moves @ 10..100) => {
                output.bytes(&[b'0' + (moves / 10) as u8, b'0' + (moves % 10) as u8, b'\n'])
            }
            Some(moves) => output.line(&moves),
            None => output.bytes(b"unsolvable\n"),
        }
    }

    fn rows(&self, case: &Case, distance: &Option<u32>) -> Vec<OutputRow> {
        vec![case.row().with("solvable", distance.is_some()).with("distance", distance)]
    }
}
