use serde_json::json;

use crate::{
    Hint, HintMove, Notation, Result, Search,
    cli::{
        Exit,
        batch::{BatchFlags, Case, Question},
        options::{FastFlags, NotationFlag},
        output::{Output, OutputRow},
    },
};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  taquin hint 123406758
  taquin hint 867254301 --notation number --format json
  taquin hint board.txt --fast --plan ULLDRU")]
pub struct Flags {
    #[command(flatten)]
    fast: FastFlags,
    /// The last hint's plan, so that following --fast hints always reaches the goal; implies --fast
    #[arg(long, value_name = "MOVES")]
    plan: Option<String>,
    #[command(flatten)]
    batch: BatchFlags,
    #[command(flatten)]
    notation: NotationFlag,
}

impl Flags {
    pub fn run(self) -> Result<Exit> {
        let fast =
            self.fast.search(Search::default()).or(self.plan.as_ref().map(|_| Search::default().fast()));
        self.batch.run(&Hints { flags: &self, fast }, self.batch.sources()?)
    }
}

struct Hints<'a> {
    flags: &'a Flags,
    fast: Option<Search>,
}

impl Question for Hints<'_> {
    type Answer = Option<Hint>;
    const FIELDS: &'static [&'static str] =
        &["board", "solvable", "distance", "solutions", "moves", "notation", "exact", "plan"];

    fn answer(&self, case: &Case) -> Result<Option<Hint>> {
        let Some(search) = &self.fast else { return case.solver().hint(case.board) };
        let last_plan = self.flags.plan.as_deref().unwrap_or_default();
        case.searcher(search)?
            .hint(case.board, &case.notation.read_solution(last_plan, case.solver().goal())?)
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

    fn rows(&self, case: &Case, hint: &Option<Hint>) -> Vec<OutputRow> {
        let rated = |choice: &HintMove| {
            let HintMove { tile, distance, optimal, .. } = choice;
            let written = hint.as_ref().map(|hint| hint.written(choice, case.notation));
            json!({ "move": written, "tile": tile, "distance": distance, "optimal": optimal })
        };
        let row = case
            .row()
            .with("solvable", hint.is_some())
            .with("distance", hint.as_ref().map(|hint| hint.distance))
            .with("solutions", hint.as_ref().map_or(0, |hint| hint.solutions))
            .with("moves", Vec::from_iter(hint.iter().flat_map(|hint| &hint.moves).map(rated)))
            .with("notation", case.notation.to_string())
            .with("exact", hint.as_ref().is_none_or(|hint| hint.exact))
            .with("plan", hint.as_ref().map(|hint| hint.written_plan(case.notation)));
        match hint.as_ref().filter(|_| self.fast.is_some()) {
            Some(hint) => vec![row.with("lower_bound", hint.lower_bound)],
            None => vec![row],
        }
    }

    fn notation_flag(&self) -> Option<Notation> {
        self.flags.notation.notation
    }
}
