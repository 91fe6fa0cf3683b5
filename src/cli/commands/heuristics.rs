use std::path::{Path, PathBuf};

use crate::{
    Board, Heuristic, Quality, Result,
    cli::{
        Exit, console,
        destination::Destinations,
        file_kind::FileKind,
        input::read_whole,
        options::{
            EngineFlags, FormatFlag, LayoutFlags, PuzzleFlags, SampleFlags, SendFlags, TimeoutFlag, heuristic,
        },
        output::{Format, Output, OutputRow},
        setup::PuzzleSetup,
    },
    error::{bad_input, excerpt},
    process::Estimator,
    puzzle::Rules,
    scan::plain,
};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Property {
    Admissible,
    Consistent,
}

#[derive(clap::Args)]
#[command(mut_arg("boards", |arg| {
    let help = "How many boards at each distance A* solves [default: 100], or a sample has [default: 15]";
    arg.long("per-distance").help(help)
}))]
#[command(mut_arg("timeout", |arg| arg.help("The most time for one search, or for the command's next value")))]
#[command(after_help = "\
Examples:
  taquin heuristics
  taquin heuristics manhattan linear-conflict --report report.html
  taquin heuristics --size 4x4
  taquin heuristics manhattan pattern --input boards.txt
  taquin heuristics manhattan --require admissible -- python3 my_heuristic.py")]
pub struct Flags {
    /// Built-in heuristics, named as for `solve` [default: the usual ones, or none beside your own]
    #[arg(value_name = "NAME", value_parser = heuristic)]
    names: Vec<Heuristic>,
    /// Your own: a command that reads a board a line and prints a number a line
    #[arg(last = true)]
    command: Vec<String>,
    /// Your own: CSV with `board` and `value` columns; may be repeated
    #[arg(long, value_name = "FILE")]
    values: Vec<PathBuf>,
    /// Measure on the boards in this file
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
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
    layout: LayoutFlags,
    #[command(flatten)]
    timeout: TimeoutFlag,
    #[command(flatten)]
    engine: EngineFlags,
}

impl Flags {
    pub fn run(self) -> Result<Exit> {
        let inputs = self.values.iter().chain(&self.input).cloned().chain(self.puzzle.goal_file());
        let mut destinations = Destinations::sparing(inputs).and_files_of(&self.command);
        let report = destinations.claim("--report", self.report.as_deref(), FileKind::Page)?;
        let puzzle = self.puzzle.with_layout(&self.layout, &self.engine)?;
        let (mut heuristics, mut given, mut stated) = (self.names.clone(), Vec::new(), None::<Rules>);
        let mut share_goal = |goal: Rules, path: &Path| match stated.replace(goal.clone()) {
            Some(earlier) if earlier != goal => {
                Err(bad_input!("{} has other rules than the file before it", path.display()))
            }
            _ => Ok(()),
        };
        for path in &self.values {
            let (heuristic, goal) = read_values(path, &puzzle)?;
            share_goal(goal, path)?;
            heuristics.push(heuristic);
        }
        if let Some(path) = &self.input {
            let keep = |board: &Board, _: &_| {
                given.push(board.clone());
                Ok(())
            };
            share_goal(read_whole(path, &puzzle, keep)?, path)?;
        }
        let solver =
            self.engine.solver(stated.map_or_else(|| self.puzzle.rules(), Ok)?, self.timeout.limit());
        if !self.command.is_empty() {
            heuristics.push(self.command_heuristic(solver.goal())?);
        } else if heuristics.is_empty() {
            heuristics = solver.standard_heuristics()?;
        }

        let evaluation = match self.input {
            Some(_) => solver.evaluate(&heuristics, self.sample.sample().among(&given))?,
            None => solver.evaluate(&heuristics, self.sample.sample())?,
        };
        // The page comes first, since a closed pipe ends the program.
        let saved = report.map_or(Ok(()), |report| report.write(&evaluation.to_html()));
        let rows =
            evaluation.heuristics.iter().map(|quality| OutputRow::of(quality).with_rules(solver.rules()));
        Output::print(self.format.format, &evaluation, rows)?;
        if let Some(caveat) = evaluation.caveat().filter(|_| self.format.format != Format::Text) {
            solver.control.monitor.note(caveat);
        }
        saved.map(|()| Exit::answering(evaluation.heuristics.iter().all(|quality| self.is_met_by(quality))))
    }

    fn is_met_by(&self, quality: &Quality) -> bool {
        self.require.iter().all(|property| match property {
            Property::Admissible => quality.overestimates == 0,
            Property::Consistent if quality.pairs == 0 => {
                console::error(&format!(
                    "{} is not shown to be consistent: no two of its boards are neighbours",
                    quality.name
                ));
                false
            }
            Property::Consistent => quality.inconsistent_edges == 0,
        })
    }

    fn command_heuristic(&self, goal: &Board) -> Result<Heuristic> {
        if self.command.windows(2).any(|pair| pair[0] == "--" && pair[1] == self.command[0]) {
            return Err(bad_input!("one run measures one command; give other heuristics with --values"));
        }
        console::cancel_on_interrupt();
        let sending = self.send.sending(goal.size())?;
        Ok(Estimator::new(&self.command, goal, sending, self.timeout.limit(), self.engine.control())
            .for_lists())
    }
}

fn read_values(path: &Path, puzzle: &PuzzleSetup) -> Result<(Heuristic, Rules)> {
    let mut values = Vec::new();
    let goal = read_whole(path, puzzle, |board, record| {
        let text = record.field("value").ok_or_else(|| bad_input!("there is no `value` column"))?;
        // Spreadsheets in many languages write 2.5 as 2,5.
        let value =
            plain(&text).trim().replace(',', ".").parse().ok().filter(|value: &f64| value.is_finite());
        let value =
            value.ok_or_else(|| bad_input!("{board} has `{}`, which is no number", excerpt(&text)))?;
        values.push((board.clone(), value));
        Ok(())
    })?;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    Ok((Heuristic::from_values(&name, values)?, goal))
}
