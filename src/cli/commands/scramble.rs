use std::{
    hash::{BuildHasher, RandomState},
    ops::RangeInclusive,
};

use crate::{
    Board, Error, Result, Scramble, Solver, Task,
    cli::{
        Exit, advice,
        options::{EngineFlags, FormatFlag, PuzzleFlags, SplitFlag, TimeoutFlag, distances},
        output::{Format, Output, OutputRow},
    },
    parallel,
};

#[derive(clap::Args)]
#[command(after_help = "\
Boards are distinct, and uniform over all that qualify. Past 12 cells, --distance uses random
walks where a distance has too many boards to list, and is then not uniform.

Examples:
  taquin scramble --distance 20
  taquin scramble --per-distance 10 --seed 1 --format csv
  taquin scramble --size 4x4 --count 5
  taquin scramble --prompt --count 100 --distance 8-16 --split test")]
#[command(mut_arg("format", |arg| arg.default_value_if("prompt", "true", "json")))]
pub struct Flags {
    /// How many boards
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: usize,
    /// Up to this many boards at each distance
    #[arg(long, value_name = "N", conflicts_with = "count")]
    per_distance: Option<usize>,
    /// Only boards at this distance, or in this range
    #[arg(long, value_name = "D|A-B", value_parser = distances)]
    distance: Option<RangeInclusive<u32>>,
    /// Only boards that cannot be solved
    #[arg(long, conflicts_with_all = ["distance", "per_distance"])]
    unsolvable: bool,
    /// The same seed gives the same boards [default: a random one, which is noted]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write tasks for a language model, each with a prompt and an optimal answer. The format is then json
    #[arg(long)]
    prompt: bool,
    /// Make this share of the tasks unsolvable, from 0 to 1
    #[arg(
        long,
        value_name = "SHARE",
        default_value_t = 0.0,
        requires = "prompt",
        conflicts_with = "unsolvable"
    )]
    unsolvable_share: f64,
    #[command(flatten)]
    split: SplitFlag,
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
    fn wanted(&self, seed: u64) -> Scramble {
        let mut wanted = Scramble::default().count(self.count).split(self.split.split).seed(seed);
        if let Some(count) = self.per_distance {
            wanted = wanted.per_distance(count);
        }
        if let Some(distances) = self.distance.clone() {
            wanted = wanted.distance(distances);
        }
        if self.unsolvable { wanted.unsolvable() } else { wanted }
    }

    pub fn run(self) -> Result<Exit> {
        let solver = self.engine.solver(self.puzzle.rules()?, self.timeout.limit());
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
        let (wanted, mut output) = (self.wanted(seed), Output::new(self.format.format));
        let note_seed = || {
            if self.seed.is_none() {
                solver.control.monitor.note(&format!("drawn with --seed {seed}"));
            }
        };
        let written = if self.prompt {
            solver
                .tasks(&wanted, self.unsolvable_share)
                .inspect(|_| note_seed())
                .and_then(|tasks| write_tasks(&solver, &tasks, &mut output))
        } else {
            solver
                .scramble(&wanted)
                .inspect(|_| note_seed())
                .and_then(|boards| self.write_boards(&solver, &boards, &mut output))
        };
        written.and_then(|()| output.flush()).map_or_else(advice::drawing_failed, |()| Ok(Exit::Yes))
    }

    fn write_boards(&self, solver: &Solver, boards: &[Board], output: &mut Output) -> Result<()> {
        if output.format == Format::Text {
            return boards.iter().try_for_each(|board| output.line(board));
        }

        // No search finds the distance of a random board past 16 cells.
        let cells = solver.goal().size().cells();
        let within_reach = cells <= 16 || self.distance.is_some() || solver.has_table()?;
        let row = |board: &Board| {
            let distance = match within_reach.then(|| solver.distance(board)) {
                None | Some(Err(Error::Limit { .. })) => None,
                Some(distance) => distance?,
            };
            let row = OutputRow::default().with_board("board", board).with("solvable", !self.unsolvable);
            Ok(row.with("distance", distance).with_rules(solver.rules()))
        };
        let threads = if solver.has_table()? { 1 } else { solver.control.threads() };
        output.header_with_rules(&["board", "solvable", "distance"], solver.rules())?;
        parallel::try_in_order(threads, boards.iter(), row, |row: Result<OutputRow>| output.row(&row?))
    }
}

/// As text, they are only the prompts.
fn write_tasks(solver: &Solver, tasks: &[Task], output: &mut Output) -> Result<()> {
    if output.format == Format::Text {
        return tasks.iter().try_for_each(|task| output.line(&format_args!("{}\n", task.prompt)));
    }
    output.header_with_rules(&["prompt", "board", "goal", "distance", "answer"], solver.rules())?;
    tasks.iter().try_for_each(|task| {
        let row = OutputRow::default().with("prompt", &task.prompt).with_board("board", &task.board);
        output
            .row(&row.with("distance", task.distance).with_rules(solver.rules()).with("answer", &task.answer))
    })
}
