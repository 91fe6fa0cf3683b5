//! The flags that say which puzzle it is, and how its boards and moves are written.

use std::{
    path::{Path, PathBuf},
    sync::OnceLock,
};

use clap::Args;

use super::EngineFlags;
use crate::{
    Cost, Goal, Notation, Result, Size,
    cli::{console::Console, input, setup::PuzzleSetup},
    error::bad_input,
    puzzle::Rules,
    reader::Options,
};

const PUZZLE: &str = "Puzzle";
const READING: &str = "Reading";

#[derive(Args)]
pub struct PuzzleFlags {
    /// blank-last, blank-first, spiral, any board, or a file that holds one. It may repeat tiles, and ? is any other [default: blank-last]
    #[arg(long, help_heading = PUZZLE)]
    pub goal: Option<String>,
    /// move, tile, inverse, multi-tile, or prices as in U=3,L=2 or 5=30 [default: move]
    #[arg(long, help_heading = PUZZLE)]
    pub cost: Option<Cost>,
    /// Rows x columns, where neither a board nor the goal shows it [default: 3x3]
    #[arg(long, value_name = "RxC", help_heading = PUZZLE)]
    pub size: Option<Size>,
    /// Kept because the goal's file may be a pipe, which can be read only once.
    #[arg(skip)]
    read_goal: OnceLock<Goal>,
}

#[derive(Args, Default)]
pub struct LayoutFlags {
    /// Boards come as start, then goal
    #[arg(long, help_heading = READING)]
    pairs: bool,
    /// The column or field that holds the boards [default: `board`, or else found by its contents]
    #[arg(long, value_name = "NAME", help_heading = READING)]
    column: Option<String>,
}

#[derive(Args)]
pub struct ReadFlags {
    #[command(flatten)]
    layout: LayoutFlags,
    /// How the blank is written, in boards and goals [default: 0, or a usual sign]
    #[arg(long, value_name = "TEXT", allow_negative_numbers = true, help_heading = READING)]
    blank: Option<String>,
}

impl PuzzleFlags {
    /// For a command that has no `--blank`, which could be taken for its `--send-blank`.
    pub fn with_layout(&self, layout: &LayoutFlags, engine: &EngineFlags) -> Result<PuzzleSetup> {
        self.puzzle(layout, None, engine.quiet)
    }

    pub fn with_reading(&self, flags: &ReadFlags, engine: &EngineFlags) -> Result<PuzzleSetup> {
        let puzzle = self.puzzle(&flags.layout, flags.blank.as_deref(), engine.quiet)?;
        Ok(PuzzleSetup { has_blank_flag: true, ..puzzle })
    }

    fn puzzle(&self, layout: &LayoutFlags, blank: Option<&str>, quiet: bool) -> Result<PuzzleSetup> {
        let plain = Options {
            size: self.size,
            blank: blank.map(str::to_owned),
            has_goal: self.goal.is_some(),
            ..Options::default()
        };
        if let Some(text) = self.goal.as_ref().filter(|_| self.read_goal.get().is_none()) {
            let goal = match plain.read_any_goal(text, self.size) {
                Ok(goal) => goal,
                Err(_) if Path::new(text).exists() => input::read_goal(Path::new(text), &plain)?,
                Err(_) if input::looks_like_file(text) => {
                    return Err(bad_input!("`{text}` is not a goal, and no file has that name"));
                }
                Err(fault) => return Err(input::input_error(&fault)),
            };
            self.read_goal.get_or_init(|| goal);
        }
        let goal = self.read_goal.get().cloned();
        let size = self.size.or(goal.as_ref().and_then(Goal::size));
        let plain = plain.for_goal(goal.as_ref()).into_owned();
        Ok(PuzzleSetup {
            goal,
            cost: self.cost.clone(),
            has_blank_flag: false,
            console: Console::new(quiet),
            reading: Options { size, pairs: layout.pairs, column: layout.column.clone(), ..plain },
        })
    }

    /// The file that the goal may be read from.
    pub fn goal_file(&self) -> Option<PathBuf> {
        self.goal.as_ref().map(PathBuf::from)
    }

    /// The rules, for a command that reads no boards.
    pub fn rules(&self) -> Result<Rules> {
        let puzzle = self.puzzle(&LayoutFlags::default(), None, true)?;
        puzzle.rules_for(puzzle.reading.size.unwrap_or_default(), (None, None))
    }
}

#[derive(Args)]
pub struct NotationFlag {
    /// What a move names: blank (the blank's direction), tile (the sliding tile's) or number [default: blank]
    #[arg(long, help_heading = PUZZLE)]
    pub notation: Option<Notation>,
}
