use crate::{
    Board, Notation, Result,
    cli::{
        Exit,
        batch::{AnswerFlags, Case, Question},
        output::{Output, OutputRow},
    },
};

#[derive(clap::Args)]
#[command(override_usage = "taquin apply [OPTIONS] <BOARD> <MOVES>\n       taquin apply [OPTIONS] [FILE]...")]
#[command(after_help = "\
Moves are read as `grade` reads them. A move that cannot be made is an error.

Examples:
  taquin apply 123406758 DR
  taquin apply 123456780 'up, left' | taquin solve")]
pub struct Flags {
    #[command(flatten)]
    answers: AnswerFlags,
}

impl Flags {
    pub fn run(self) -> Result<Exit> {
        self.answers.run(&self, self.answers.sources("apply")?)
    }
}

impl Question for Flags {
    type Answer = Board;
    // `board` is the one after the moves, so that the records can go on to another command.
    const FIELDS: &[&str] = &["board", "start", "moves", "notation", "solved"];
    const USED_COLUMN: Option<&str> = Some("moves");

    fn answer(&self, case: &Case) -> Result<Board> {
        case.board.apply(&self.answers.of(case)?, case.notation)
    }

    fn exit(_: &Board) -> Exit {
        Exit::Yes
    }

    fn text(&self, _case: &Case, reached: &Board, output: &mut Output) -> Result<()> {
        output.line(reached)
    }

    fn rows(&self, case: &Case, reached: &Board) -> Vec<OutputRow> {
        let row = OutputRow::default().with_board("board", reached).with_board("start", case.board);
        let row = row.with("moves", self.answers.of(case).ok()).with("notation", case.notation.to_string());
        vec![row.with("solved", reached.solves(case.solver().goal()))]
    }

    fn notation_flag(&self) -> Option<Notation> {
        self.answers.notation.notation
    }
}
