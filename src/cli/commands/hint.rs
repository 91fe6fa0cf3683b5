use std::ffi::OsString;

use serde_json::json;

use crate::{
    Hint, HintMove, Notation, Result,
    cli::{
        Exit,
        batch::{BatchFlags, Case, Question},
        options::NotationFlag,
        output::{Output, Row},
    },
};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  taquin hint 123406758
  taquin hint 867254301 --notation number --format json")]
pub struct Flags {
    /// Boards, or files of boards; with none or `-`, standard input
    #[arg(value_name = "BOARD|FILE", allow_negative_numbers = true)]
    boards: Vec<OsString>,
    #[command(flatten)]
    batch: BatchFlags,
    #[command(flatten)]
    notation: NotationFlag,
}

impl Flags {
    pub fn run(self) -> Result<Exit> {
        self.batch.run(&self, self.batch.sources("hint", &self.boards)?)
    }
}

impl Question for Flags {
    type Answer = Option<Hint>;
    const FIELDS: &[&str] = &["board", "solvable", "distance", "solutions", "moves", "notation"];

    fn answer(&self, case: &Case) -> Result<Option<Hint>> {
        case.solver().hint(case.board)
    }

    fn exit(hint: &Option<Hint>) -> Exit {
        Exit::answering(hint.is_some())
    }

    fn text(&self, case: &Case, hint: &Option<Hint>, output: &mut Output) -> Result<()> {
        match hint {
            Some(hint) => output.bytes(hint.listed(case.notation).as_bytes()),
            None => output.line(&"unsolvable"),
        }
    }

    fn rows(&self, case: &Case, hint: &Option<Hint>) -> Vec<Row> {
        let rated = |choice @ &HintMove { tile, distance, optimal, .. }: &HintMove| json!({ "move": choice.written(case.notation), "tile": tile, "distance": distance, "optimal": optimal });
        let row = case
            .row()
            .with("solvable", hint.is_some())
            .with("distance", hint.as_ref().map(|hint| hint.distance))
            .with("solutions", hint.as_ref().map_or(0, |hint| hint.solutions))
            .with("moves", Vec::from_iter(hint.iter().flat_map(|hint| &hint.moves).map(rated)));
        vec![row.with("notation", case.notation.to_string())]
    }

    fn notation_flag(&self) -> Option<Notation> {
        self.notation.notation
    }
}
