use std::sync::{
    Mutex, PoisonError,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use crate::{
    Goal, Grade, GradeSummary, Notation, Result, Verdict,
    cli::{
        Exit,
        batch::{AnswerFlags, Case, Question, column},
        input::BoardInput,
        output::{Output, OutputRow},
    },
    report::text::grouped,
};

#[derive(clap::Args)]
#[command(override_usage = "taquin grade [OPTIONS] <BOARD> <MOVES>\n       taquin grade [OPTIONS] [FILE]...")]
#[command(after_help = "\
Moves may be written as DR, `down, right`, R2D, 5U 8L, arrows or tile numbers. An answer may also be
the boards of a path, `unsolvable`, or a model's whole reply that ends in one of these.

Examples:
  taquin grade 123406758 DR
  taquin grade 123406758 'up, left' --notation tile
  taquin grade answers.csv --format csv
  taquin grade replies.jsonl --summary --by model
  taquin grade 123406758 '<answer>DR</answer>' --strict")]
pub struct Flags {
    #[command(flatten)]
    answers: AnswerFlags,
    /// Take only a marked answer, as in <answer>DR</answer>, that holds nothing but moves or a claim
    #[arg(long)]
    strict: bool,
    /// Print each verdict's share, overall and by distance, in place of the records
    #[arg(long)]
    summary: bool,
    /// Print the summary for each value of this column, such as each model
    #[arg(long, value_name = "COLUMN")]
    by: Option<String>,
    #[arg(skip)]
    counts: [AtomicU64; Verdict::ALL.len()],
    #[arg(skip)]
    summed: Mutex<GradeSummary>,
}

impl Flags {
    pub fn run(self) -> Result<Exit> {
        let (batch, sources) = (&self.answers.batch, self.answers.sources("grade")?);
        let is_one_answer = matches!(sources[..], [BoardInput::Argument(_)]);
        let exit = self.answers.run(&self, sources)?;
        let counts =
            Verdict::ALL.iter().zip(&self.counts).map(|((_, name), count)| (name, count.load(Relaxed)));
        let seen = counts.clone().filter(|&(_, count)| count > 0);
        let parts: Vec<String> = seen.map(|(name, count)| format!("{} {name}", grouped(count))).collect();
        if !parts.is_empty() && !self.writes_records() {
            let summary = self.summed.lock().unwrap_or_else(PoisonError::into_inner);
            Output::print(batch.format.format, &summary, summary.shares().iter().map(OutputRow::of))?;
        } else if !parts.is_empty() && !is_one_answer {
            let total = grouped(counts.map(|(_, count)| count).sum());
            batch.engine.note(&format!("{total} graded: {}", parts.join(", ")));
        }
        Ok(exit)
    }

    fn group(&self, case: &Case) -> Result<Option<String>> {
        let value = |name: &String| match name.to_lowercase().as_str() {
            "goal" => Ok(case.solver().goal().to_string()),
            "notation" => Ok(case.notation.to_string()),
            "size" => Ok(case.board.size().to_string()),
            _ => column(case, name).map(|value| value.trim().to_owned()),
        };
        self.by.as_ref().map(value).transpose()
    }
}

impl Question for Flags {
    type Answer = Grade;
    const FIELDS: &[&str] = &[
        "board",
        "moves",
        "notation",
        "verdict",
        "length",
        "cost",
        "distance",
        "remaining",
        "first_mistake",
        "extracted",
        "illegal_move",
        "reason",
    ];
    const USED_COLUMN: Option<&str> = Some("moves");

    fn answer(&self, case: &Case) -> Result<Grade> {
        let moves = self.answers.of(case)?;
        // A record that lacks the --by column is an error now, and so is not counted.
        self.group(case)?;
        if self.strict {
            return case.solver().grade_strictly(case.board, &moves, case.notation);
        }
        let answer = if self.answers.claims_unsolvable(case) { "unsolvable" } else { &moves };
        case.solver().grade(case.board, answer, case.notation)
    }

    fn exit(grade: &Grade) -> Exit {
        match grade.verdict {
            Verdict::Solved => Exit::Unfinished,
            verdict => Exit::answering(verdict == Verdict::Correct),
        }
    }

    fn writes_records(&self) -> bool {
        !self.summary && self.by.is_none()
    }

    fn text(&self, case: &Case, grade: &Grade, output: &mut Output) -> Result<()> {
        if self.writes_records() {
            return output.line(grade);
        }
        self.summed.lock().unwrap_or_else(PoisonError::into_inner).add(self.group(case)?.as_deref(), grade);
        Ok(())
    }

    fn rows(&self, case: &Case, grade: &Grade) -> Vec<OutputRow> {
        let row =
            case.row().with("moves", self.answers.of(case).ok()).with("notation", case.notation.to_string());
        vec![row.and(OutputRow::of(grade))]
    }

    fn remark(&self, case: &Case, grade: &Grade) -> Option<String> {
        self.counts[grade.verdict as usize].fetch_add(1, Relaxed);
        if let Some(other) = grade.other_notation {
            return Some(format!(
                "these moves solve the board as {}; pass --notation {other}",
                other.meaning()
            ));
        } else if grade.verdict != Verdict::Unfinished {
            return None;
        }
        let end = case.board.path(&grade.tile_moves).last()?;
        let goal = Goal::naming(&end);
        (end != *case.board && Goal::NAMED.contains(&goal))
            .then(|| format!("these moves end at {end}, so they may be meant for --goal {goal}"))
    }

    fn notation_flag(&self) -> Option<Notation> {
        self.answers.notation.notation
    }
}
