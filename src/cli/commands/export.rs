use std::ops::RangeInclusive;

use crate::{
    Result,
    cli::{
        Exit, advice,
        options::{EngineFlags, FormatFlag, PuzzleFlags, SplitFlag, TimeoutFlag, distances},
        output::{Format, Output, OutputRow},
    },
    error::bad_input,
};

#[derive(clap::Args)]
#[command(mut_arg("format", |arg| arg.default_value("csv")))]
#[command(after_help = "\
Examples:
  taquin export --distance 30-31
  taquin export --cells --size 2x3
  taquin export --size 4x4 --count 100000 --cells > training.csv")]
pub struct Flags {
    /// Only boards at this distance, or in this range
    #[arg(long, value_name = "D|A-B", value_parser = distances)]
    distance: Option<RangeInclusive<u32>>,
    /// This many boards, spread over the distances, instead of all; it works past 12 cells too
    #[arg(long, value_name = "N")]
    count: Option<usize>,
    /// The same seed gives the same boards
    #[arg(long, value_name = "N", default_value_t = 0, requires = "count")]
    seed: u64,
    /// One CSV column a cell, instead of `board`
    #[arg(long)]
    cells: bool,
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
    pub fn run(self) -> Result<Exit> {
        let format = self.format.format;
        if self.cells && format != Format::Csv {
            return Err(bad_input!("--cells writes columns, so it needs --format csv"));
        }
        let solver = self.engine.solver(self.puzzle.rules()?, self.timeout.limit());
        let (size, distances) = (solver.goal().size(), self.distance.unwrap_or(0..=u32::MAX));
        let split = self.split.split;
        let boards: Box<dyn Iterator<Item = _>> = match self.count {
            Some(count) => match solver.sample_split(split, count, distances, self.seed) {
                Ok(boards) => Box::new(boards.into_iter()),
                Err(error) => return advice::drawing_failed(error),
            },
            None if solver.solvable_boards().is_none() => {
                return Err(bad_input!(
                    "{size} has too many boards for an exact table, so they cannot be listed whole; pass --count N"
                ));
            }
            None => Box::new(solver.boards(distances)?.filter(move |(board, _)| split.has(board))),
        };
        let board_columns: Vec<String> = match self.cells {
            true => (0..size.cells()).map(|cell| format!("cell_{cell}")).collect(),
            false => vec!["board".into()],
        };
        let mut output = Output::new(format);
        let columns = Vec::from_iter(board_columns.iter().map(String::as_str).chain(["distance"]));
        output.header_with_rules(&columns, solver.rules())?;
        for (board, distance) in boards {
            let row = if format == Format::Text {
                output.line(&format_args!("{board}  # {}", solver.rules().scale.text(distance)))?;
                continue;
            } else if self.cells {
                let cells = board_columns.iter().zip(board.tiles());
                cells.fold(OutputRow::default(), |row, (name, tile)| row.with(name.clone(), tile))
            } else {
                OutputRow::default().with_board("board", &board)
            };
            output.row(&row.with("distance", distance).with_rules(solver.rules()))?;
        }
        output.flush().map(|()| Exit::Yes)
    }
}
