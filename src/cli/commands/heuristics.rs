use std::path::{Path, PathBuf};

use crate::{
    Board, Heuristic, Quality, Result,
    cli::{
        Exit, console,
        input::read_whole,
        options::{EngineFlags, FormatFlag, Puzzle, PuzzleFlags, SampleFlags, SendFlags, TimeoutFlag},
        output::{Output, Row, save},
    },
    error::{bad_input, excerpt},
    process::estimates,
};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Property {
    Admissible,
    Consistent,
}

#[derive(clap::Args)]
#[command(mut_arg("boards", |arg| arg.help("How many boards A* solves at each distance [default: 100]")))]
#[command(mut_arg("timeout", |arg| arg.help("The most time for one search, or for the command's next value")))]
#[command(after_help = "\
Examples:
  taquin heuristics
  taquin heuristics manhattan linear-conflict --report report.html
  taquin heuristics manhattan --require admissible -- python3 my_heuristic.py")]
pub struct Flags {
    /// Built-in heuristics, named as for `solve` [default: all but zero, or none beside your own]
    #[arg(value_name = "NAME")]
    names: Vec<Heuristic>,
    /// Your own: a command that reads a board a line and prints a number a line
    #[arg(last = true)]
    command: Vec<String>,
    /// Your own: CSV with `board` and `value` columns; may be repeated
    #[arg(long, value_name = "FILE")]
    values: Vec<PathBuf>,
    /// Exit 1 unless every heuristic has this property
    #[arg(long, value_name = "PROPERTY", value_enum, ignore_case = true, value_delimiter = ',')]
    require: Vec<Property>,
    /// Also write a page with charts
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    #[command(flatten)]
    send: SendFlags,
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
        let mut heuristics = self.names.clone();
        let mut stated: Option<Board> = None;
        for path in &self.values {
            let (heuristic, goal) = read_values(path, &self.puzzle.read()?)?;
            if stated.replace(goal.clone()).is_some_and(|earlier| earlier != goal) {
                return Err(bad_input!("{} has another goal than the file before it", path.display()));
            }
            heuristics.push(heuristic);
        }
        let goal = stated.map_or_else(|| self.puzzle.goal(), Ok)?;
        if !self.command.is_empty() {
            heuristics.push(self.command_heuristic(&goal)?);
        } else if heuristics.is_empty() {
            heuristics = Heuristic::standard();
        }

        let solver = self.engine.solver(goal, self.timeout.limit());
        let evaluation = solver.evaluate(&heuristics, self.sample.sample())?;
        // The page comes first, since a closed pipe ends the program.
        let saved = self.report.as_ref().map_or(Ok(()), |path| save(path, &evaluation.to_html()));
        let rows =
            evaluation.heuristics.iter().map(|quality| Row::of(quality).with_board("goal", solver.goal()));
        Output::print(self.format.format, &evaluation, rows)?;
        let holds = |quality: &Quality| {
            self.require.iter().all(|property| match property {
                Property::Admissible => quality.overestimates == 0,
                Property::Consistent => quality.inconsistent_edges == 0,
            })
        };
        saved.map(|()| Exit::answering(evaluation.heuristics.iter().all(holds)))
    }

    fn command_heuristic(&self, goal: &Board) -> Result<Heuristic> {
        if self.command.windows(2).any(|pair| pair[0] == "--" && pair[1] == self.command[0]) {
            return Err(bad_input!("one run measures one command; give other heuristics with --values"));
        }
        console::cancel_on_interrupt();
        let (sending, timeout, control) =
            (self.send.sending(goal.size())?, self.timeout.limit(), self.engine.control());
        let command: Vec<String> =
            self.command.iter().map(|word| word.replace("{goal}", &sending.text(goal))).collect();
        let ask = move |boards: &[Board]| estimates(&command, &sending, boards, timeout, &control);
        Ok(Heuristic::from_batch(&self.command.join(" "), ask))
    }
}

fn read_values(path: &Path, puzzle: &Puzzle) -> Result<(Heuristic, Board)> {
    let mut values = Vec::new();
    let goal = read_whole(path, puzzle, |board, record| {
        let text = record.field("value").ok_or_else(|| bad_input!("there is no `value` column"))?;
        // Spreadsheets in many languages write 2.5 as 2,5.
        let value = text.trim().replace(',', ".").parse().ok().filter(|value: &f64| value.is_finite());
        let value =
            value.ok_or_else(|| bad_input!("{board} has `{}`, which is no number", excerpt(&text)))?;
        values.push((board.clone(), value));
        Ok(())
    })?;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    Ok((Heuristic::from_values(&name, values)?, goal))
}
