use std::path::PathBuf;

use crate::{
    Error, Result, Size, TableInfo, Tables,
    cli::{
        Exit, console,
        options::{EngineFlags, FormatFlag, PuzzleFlags},
        output::{Format, Output, OutputRow},
    },
    error::bad_input,
    report::text::{grouped, table},
};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  taquin table build 3x4            exact distances for 12 cells: 240 MB
  taquin table build 4x4 --large    stronger 15-puzzle tables
  taquin table build 5x5            optimal 24-puzzle solutions: 272 MB
  taquin table check")]
pub struct Flags {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Args)]
struct Shared {
    #[command(flatten)]
    format: FormatFlag,
    #[command(flatten)]
    engine: EngineFlags,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Build the tables for a size and goal, unless they are already there
    #[command(
        after_help = "Examples:\n  taquin table build 2x4\n  taquin table build 4x4 --large --goal spiral"
    )]
    Build {
        /// Rows x columns [default: 3x3]
        #[arg(id = "SIZE", conflicts_with = "size")]
        rows_by_cols: Option<Size>,
        /// For 4x4: the stronger set, which is used from then on
        #[arg(long)]
        large: bool,
        #[command(flatten)]
        shared: Shared,
        #[command(flatten)]
        puzzle: PuzzleFlags,
    },
    /// Show each table's size, kind, bytes and path
    #[command(after_help = "Example:\n  taquin table list --format json")]
    List(Shared),
    /// Check each table's checksums, and prove every entry
    #[command(after_help = "Example:\n  taquin table check --tables data")]
    Check {
        /// Table files [default: all in the table directory]
        #[arg(value_name = "FILE")]
        files: Vec<PathBuf>,
        #[command(flatten)]
        shared: Shared,
    },
}

impl Flags {
    pub fn run(self) -> Result<Exit> {
        match self.action {
            Action::Build { rows_by_cols, large, shared, mut puzzle } => {
                puzzle.size = puzzle.size.or(rows_by_cols);
                if !shared.engine.tables().has_directory() {
                    return Err(bad_input!(
                        "there is no home directory to keep tables in; pass --tables DIR"
                    ));
                }
                let built = shared.engine.solver(puzzle.rules()?, None).build_tables(large)?;
                shared.print(&built, "").map(|()| Exit::Yes)
            }
            Action::List(shared) => {
                let files = shared.engine.tables().files()?;
                if files.is_empty() {
                    shared.engine.note("there are no tables yet; small ones are made on first use");
                }
                shared.report(&files, "", Exit::Unfinished, |file| Tables::describe(file))
            }
            Action::Check { files, shared } => {
                let files = if files.is_empty() { shared.files_to_check()? } else { files };
                if let Some(missing) = files.iter().find(|file| !file.is_file()) {
                    return Err(bad_input!("there is no file {}", missing.display()));
                }
                shared.report(&files, "proven", Exit::No, |file| {
                    Tables::check_with(file, &shared.engine.control())
                })
            }
        }
    }
}

impl Shared {
    fn files_to_check(&self) -> Result<Vec<PathBuf>> {
        let tables = self.engine.tables();
        if self.engine.directory().is_none() && tables.files()?.is_empty() {
            // This is a first use too, so the 8-puzzle's table is put in place.
            self.engine.solver(crate::Solver::default().rules().clone(), None).oracle()?;
        }
        let files = Some(tables.files()?).filter(|files| !files.is_empty());
        files.ok_or_else(|| Error::MissingTable { command: "taquin table build".into() })
    }

    /// Lists the files that `inspect` accepts, and gives an error for each of the rest.
    fn report(
        &self,
        files: &[PathBuf],
        status: &str,
        if_damaged: Exit,
        inspect: impl Fn(&PathBuf) -> Result<TableInfo>,
    ) -> Result<Exit> {
        let (mut sound, mut exit) = (Vec::new(), Exit::Yes);
        for file in files {
            match inspect(file) {
                Ok(info) => sound.push(info),
                Err(error) => {
                    console::error(&error);
                    let damaged = matches!(error, Error::DamagedTable { .. });
                    exit = exit.max(if damaged { if_damaged } else { Exit::of(&error) });
                }
            }
        }
        self.print(&sound, status).map(|()| exit)
    }

    fn print(&self, tables: &[TableInfo], status: &str) -> Result<()> {
        if tables.is_empty() && self.format.format == Format::Text {
            return Ok(());
        }
        let cells = |info: &TableInfo| {
            let (bytes, path) =
                (format!("{:>11} bytes", grouped(info.bytes)), info.path.display().to_string());
            vec![info.size.to_string(), info.kind.clone(), bytes, path, status.to_owned()]
        };
        let text = table(&tables.iter().map(cells).collect::<Vec<_>>(), usize::MAX);
        let rows = tables.iter().map(|info| OutputRow::of(info).with_board("goal", &info.goal));
        Output::print(self.format.format, &text.trim_end(), rows)
    }
}
