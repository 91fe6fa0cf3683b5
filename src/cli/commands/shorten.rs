use crate::{
    Notation, Result, Solution,
    cli::{
        Exit,
        batch::{AnswerFlags, Case, Question},
        output::{Output, OutputRow},
    },
};

#[derive(clap::Args)]
#[command(
    override_usage = "taquin shorten [OPTIONS] <BOARD> <MOVES>\n       taquin shorten [OPTIONS] [FILE]..."
)]
#[command(after_help = "\
Moves are read as `grade` reads them, and must solve the board. The result is never longer.

Examples:
  taquin shorten 123406758 ULRDDR
  taquin scramble --size 6x6 | taquin solve --fast --brief --format json | taquin shorten")]
pub struct Flags {
    /// Only the moves; in JSON and CSV, no path
    #[arg(long)]
    brief: bool,
    #[command(flatten)]
    answers: AnswerFlags,
}

impl Flags {
    pub fn run(self) -> Result<Exit> {
        self.answers.run(&self, self.answers.sources("shorten")?)
    }
}

impl Question for Flags {
    /// With how many moves were given.
    type Answer = (Solution, usize);
    const FIELDS: &[&str] =
        &["board", "solvable", "length", "cost", "moves", "notation", "path", "optimal", "given_length"];
    const USED_COLUMN: Option<&str> = Some("moves");

    fn answer(&self, case: &Case) -> Result<(Solution, usize)> {
        let moves = case.board.read_moves(&self.answers.of(case)?, case.notation)?;
        Ok((case.solver().shorten(case.board, &moves)?, moves.len()))
    }

    fn exit(_: &(Solution, usize)) -> Exit {
        Exit::Yes
    }

    fn text(&self, case: &Case, (solution, given): &(Solution, usize), output: &mut Output) -> Result<()> {
        match self.brief {
            true => output.line(&solution.written(case.notation)),
            false => output.line(&format!("From {given} to {}", solution.headline(case.notation))),
        }
    }

    fn rows(&self, case: &Case, (solution, given): &(Solution, usize)) -> Vec<OutputRow> {
        let row = case
            .row()
            .with("solvable", true)
            .with("length", solution.moves().len())
            .with("cost", solution.cost())
            .with("moves", solution.written(case.notation))
            .with("notation", case.notation.to_string())
            .with("path", (!self.brief).then(|| Vec::from_iter(solution.path())))
            .with("optimal", solution.is_optimal())
            .with("given_length", given);
        vec![row.with("lower_bound", solution.lower_bound())]
    }

    fn notation_flag(&self) -> Option<Notation> {
        self.answers.notation.notation
    }
}
