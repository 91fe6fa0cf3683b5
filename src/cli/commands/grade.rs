use std::{
    ffi::OsString,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use crate::{
    Grade, Notation, Result, Verdict,
    cli::{
        Exit,
        batch::{BatchFlags, Case, Question},
        input::Source,
        options::NotationFlag,
        output::{Output, Row},
    },
    error::bad_input,
    report::text::grouped,
};

#[derive(clap::Args)]
#[command(override_usage = "taquin grade [OPTIONS] <BOARD> <MOVES>\n       taquin grade [OPTIONS] [FILE]...")]
#[command(after_help = "\
Moves may be written as DR, `down, right`, R2D, arrows or tile numbers, or be `unsolvable`.

Examples:
  taquin grade 123406758 DR
  taquin grade 123406758 'up, left' --notation tile
  taquin grade answers.csv --format csv")]
pub struct Flags {
    /// A board and its moves, or files of CSV or JSON Lines with `board` and `moves`
    #[arg(value_name = "BOARD MOVES|FILE", allow_negative_numbers = true)]
    arguments: Vec<OsString>,
    #[command(flatten)]
    batch: BatchFlags,
    #[command(flatten)]
    notation: NotationFlag,
    #[arg(skip)]
    counts: [AtomicU64; Verdict::ALL.len()],
}

impl Flags {
    pub fn run(self) -> Result<Exit> {
        let first =
            self.arguments.first().map(|first| Ok::<_, crate::Error>(Source::of(first, self.batch.shape()?)));
        let sources = match first.transpose()? {
            Some(Source::Argument(mut record)) => {
                let words: Vec<_> = self.arguments[1..].iter().map(|word| word.to_string_lossy()).collect();
                if words.is_empty() && record.board.is_ok() {
                    return Err(bad_input!("give the moves after the board; for no moves, give ''"));
                }
                record.beside.get_or_insert_default().fields.push(("moves".into(), words.join(" ").into()));
                return self.batch.run(&self, vec![Source::Argument(record)]);
            }
            _ => self.batch.sources("grade", &self.arguments)?,
        };
        let exit = self.batch.run(&self, sources)?;
        let counts =
            Verdict::ALL.iter().zip(&self.counts).map(|((_, name), count)| (name, count.load(Relaxed)));
        let seen = counts.clone().filter(|&(_, count)| count > 0);
        let parts: Vec<String> = seen.map(|(name, count)| format!("{} {name}", grouped(count))).collect();
        if !parts.is_empty() {
            let total = grouped(counts.map(|(_, count)| count).sum());
            self.batch.engine.control().monitor.note(&format!("{total} graded: {}", parts.join(", ")));
        }
        Ok(exit)
    }
}

impl Question for Flags {
    type Answer = Grade;
    const FIELDS: &[&str] =
        &["board", "moves", "notation", "verdict", "length", "distance", "remaining", "first_mistake"];
    const USES: Option<&str> = Some("moves");

    fn answer(&self, case: &Case) -> Result<Grade> {
        let moves = case.record.field("moves").ok_or_else(|| {
            bad_input!("this board has no moves; grade reads CSV or JSON Lines with `board` and `moves`")
        })?;
        // `solve` writes an unsolvable board so.
        let refused = case.record.field("solvable").is_some_and(|said| said.eq_ignore_ascii_case("false"));
        let answer = if refused && moves.is_empty() { "unsolvable" } else { &moves };
        case.solver().grade(case.board, answer, case.notation)
    }

    fn exit(grade: &Grade) -> Exit {
        Exit::answering(grade.verdict == Verdict::Correct)
    }

    fn text(&self, _case: &Case, grade: &Grade, output: &mut Output) -> Result<()> {
        output.line(grade)
    }

    fn rows(&self, case: &Case, grade: &Grade) -> Vec<Row> {
        let row =
            case.row().with("moves", case.record.field("moves")).with("notation", case.notation.to_string());
        vec![row.and(Row::of(grade))]
    }

    fn remark(&self, grade: &Grade) -> Option<String> {
        self.counts[grade.verdict as usize].fetch_add(1, Relaxed);
        let other = grade.other_notation?;
        Some(format!("these moves solve the board as {}; pass --notation {other}", other.meaning()))
    }

    fn notation_flag(&self) -> Option<Notation> {
        self.notation.notation
    }
}
