use std::ops::RangeInclusive;

use crate::{
    Result,
    cli::{
        Exit,
        options::{EngineFlags, PuzzleFlags, distances},
        output::{Format, Output, Row},
    },
    error::bad_input,
};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  taquin export --distance 30-31
  taquin export --cells --size 2x3")]
pub struct Flags {
    /// Only boards at this distance, or in this range
    #[arg(long, value_name = "D|A-B", value_parser = distances)]
    distance: Option<RangeInclusive<u32>>,
    /// One CSV column a cell, instead of `board`
    #[arg(long)]
    cells: bool,
    /// How results are written
    #[arg(long, value_enum, ignore_case = true, default_value = "csv")]
    format: Format,
    #[command(flatten)]
    puzzle: PuzzleFlags,
    #[command(flatten)]
    engine: EngineFlags,
}

impl Flags {
    pub fn run(self) -> Result<Exit> {
        if self.cells && self.format != Format::Csv {
            return Err(bad_input!("--cells writes columns, so it needs --format csv"));
        }
        let solver = self.engine.solver(self.puzzle.goal()?, None);
        let boards = solver.boards(self.distance.unwrap_or(0..=u32::MAX))?;
        let board_columns: Vec<String> = match self.cells {
            true => (0..solver.goal().size().cells()).map(|cell| format!("cell_{cell}")).collect(),
            false => vec!["board".into()],
        };
        let mut output = Output::new(self.format);
        output.header([board_columns.as_slice(), &["distance".into(), "goal".into()]].concat())?;
        for (board, distance) in boards {
            let row = if self.format == Format::Text {
                output.line(&format_args!("{board}  # {distance}"))?;
                continue;
            } else if self.cells {
                let cells = board_columns.iter().zip(board.tiles());
                cells.fold(Row::default(), |row, (name, tile)| row.with(name.clone(), tile))
            } else {
                Row::default().with_board("board", &board)
            };
            output.row(&row.with("distance", distance).with_board("goal", solver.goal()))?;
        }
        output.flush().map(|()| Exit::Yes)
    }
}
