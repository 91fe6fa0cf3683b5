use std::path::PathBuf;

use crate::{
    Algorithm, Board, Heuristic, Result, Scramble, Search, Solver,
    cli::{
        Exit,
        batch::BatchFlags,
        file_kind::FileKind,
        input::{BoardInput, input_error, read_whole},
        options::{CommandFlags, RuleFlags, heuristic, note_ignored},
        output::{Format, Output, OutputRow},
        setup::stated_by,
    },
    error::bad_input,
    puzzle::Rules,
    report::text::counted,
};

/// Every run is kept, for the means and the page.
const MAX_BOARDS: usize = 200_000;
const TEXTBOOK_DEPTHS: std::ops::RangeInclusive<u32> = 2..=28;

#[derive(clap::Args)]
#[command(mut_arg("timeout", |arg| arg.default_value("10").help("The most time for one search of one board; 0 for no limit")))]
#[command(after_help = "\
Boards given as arguments get a table each. Files and standard input get means by distance.

Examples:
  taquin compare 724506831 --goal blank-first
  taquin compare 867254301 --algorithm bfs,astar --heuristic manhattan,linear-conflict
  taquin compare 867254301 --algorithm astar --weight 1,1.5,3
  taquin compare --textbook
  taquin compare 813402765 --heuristic manhattan -- python3 my_heuristic.py
  taquin scramble --per-distance 10 --distance 2-24 | taquin compare --report report.html")]
pub struct Flags {
    /// Algorithms, named as for `solve` and separated by commas [default: the seven usual ones]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    algorithm: Vec<Algorithm>,
    /// Heuristics, named as for `solve` and separated by commas [default: misplaced,manhattan]
    #[arg(long, value_name = "NAMES", value_parser = heuristics)]
    heuristic: Vec<Heuristics>,
    /// Weights for astar and idastar, separated by commas
    #[arg(long, value_name = "W", value_delimiter = ',')]
    weight: Vec<f64>,
    /// The seed of the local searches, and of the boards for --textbook
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print nodes and branching factors by depth, as Russell and Norvig do. With no boards it draws 100 at each even depth
    #[arg(long, conflicts_with = "each")]
    textbook: bool,
    #[command(flatten)]
    rules: RuleFlags,
    /// The most nodes that one search may hold [default: 10 million]
    #[arg(long, value_name = "N")]
    max_nodes: Option<usize>,
    /// A result for each board of a file, instead of means
    #[arg(long)]
    each: bool,
    /// Also write a page with a chart
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    #[command(flatten)]
    batch: BatchFlags,
    #[command(flatten)]
    command: CommandFlags,
}

/// An alias, so that clap takes the list for one value.
type Heuristics = Vec<Heuristic>;

/// A comma before a digit is inside a name, as in `pattern:1,2+3,4`.
fn heuristics(text: &str) -> Result<Heuristics> {
    let parts: Vec<&str> = text.split(',').collect();
    let names = parts.chunk_by(|_, next| next.trim_start().starts_with(|c: char| c.is_ascii_digit()));
    names.map(|name| heuristic(&name.join(","))).collect()
}

impl Flags {
    pub fn run(self) -> Result<Exit> {
        let mut destinations = self.batch.destinations().and_files_of(&self.command.command);
        let report = destinations.claim("--report", self.report.as_deref(), FileKind::Page)?;
        let (format, draws) = (self.batch.format.format, self.textbook && self.batch.boards.is_empty());
        let sources = if draws { Vec::new() } else { self.batch.sources()? };
        let each = self.each
            || !self.textbook && sources.iter().all(|source| matches!(source, BoardInput::Argument(_)));
        let (rules, mut boards) = self.read(sources)?;
        let mut solver = self.batch.engine.solver(rules, self.batch.timeout.limit());
        if draws {
            let at = |depth| {
                Scramble::default().per_distance(100).distance(depth..=depth).seed(self.seed.unwrap_or(0))
            };
            boards = TEXTBOOK_DEPTHS
                .step_by(2)
                .map(|depth| solver.scramble(&at(depth)))
                .collect::<Result<Vec<_>>>()?
                .concat();
        }
        // Slow searches are what it is there to show, so they get no advice.
        solver.control = self.batch.engine.control();
        let (boards, unsolvable): (Vec<_>, _) =
            boards.into_iter().partition(|board| board.can_reach(solver.goal()));
        let with_goal = |row: OutputRow| row.with_rules(solver.rules());
        if let Some(first) = unsolvable.first() {
            let count = counted(unsolvable.len() as u64, "unsolvable board");
            let note = format!("{count} left out: {first} cannot reach {}; see --goal", solver.goal());
            solver.control.monitor.note(&note);
        }
        if boards.is_empty() {
            let row =
                |board| with_goal(OutputRow::default().with_board("board", board).with("solvable", false));
            return Output::print(format, &"unsolvable", unsolvable.iter().map(row)).map(|()| Exit::No);
        }

        let searches = self.searches(&solver)?;
        let comparison = solver.compare(&boards, &searches)?;
        // The page comes first, since a closed pipe ends the program.
        let saved = report.map_or(Ok(()), |report| report.write(&comparison.to_html()));
        if !each {
            let text = if self.textbook { comparison.by_depth() } else { comparison.to_string() };
            // Means are plain numbers already.
            let row = |mean: &_| OutputRow::of(mean).and(with_goal(OutputRow::default()));
            Output::print(format, &text, comparison.by_distance().iter().map(row))?;
        } else if format == Format::Text {
            Output::print(format, &comparison.board_by_board(searches.len()), [])?;
        } else {
            let rows = comparison.runs.iter().map(|run| OutputRow::of(run).with_board("board", &run.board));
            Output::print(format, &"", rows.map(with_goal))?;
        }
        saved.map(|()| Exit::answering(unsolvable.is_empty()))
    }

    fn searches(&self, solver: &Solver) -> Result<Vec<Search>> {
        let mut heuristics = self.heuristic.concat();
        heuristics.extend(self.command.heuristic(solver)?);
        let textbook = [Algorithm::BreadthFirst, Algorithm::AStar];
        let algorithms =
            if self.textbook && self.algorithm.is_empty() { &textbook[..] } else { &self.algorithm };
        let given = Search {
            max_nodes: self.max_nodes,
            heuristic: heuristics.first().cloned(),
            seed: self.seed.filter(|_| !self.textbook),
            batch: self.command.batch(),
            weight: self.weight.iter().copied().fold(1.0, f64::max),
            ..self.rules.search()
        };
        let searches = given
            .clone()
            .max_nodes(self.max_nodes.unwrap_or(10_000_000))
            .for_each_of(algorithms, &heuristics);
        if let Some(&first) = self.algorithm.first() {
            let mut ignored = given.ignored_by(first);
            ignored.retain(|option| {
                self.algorithm.iter().all(|&other| given.ignored_by(other).contains(option))
            });
            note_ignored(solver, &ignored, &"these algorithms");
        }
        Ok(searches.into_iter().flat_map(|search| search.for_each_weight(&self.weight)).collect())
    }

    /// The boards, which must share their rules, and those.
    fn read(&self, sources: Vec<BoardInput>) -> Result<(Rules, Vec<Board>)> {
        let (puzzle, mut boards, mut shared) = (self.batch.puzzle()?, Vec::new(), None);
        for source in sources {
            let mut keep = |board: &Board| {
                boards.push(board.clone());
                match boards.len() {
                    ..=MAX_BOARDS => Ok(()),
                    _ => Err(bad_input!("a comparison takes at most {MAX_BOARDS} boards")),
                }
            };
            let goal = match source {
                BoardInput::File(path) => read_whole(&path, &puzzle, |board, _| keep(board))?,
                BoardInput::Argument(record) => {
                    let board = record.board.as_ref().map_err(input_error)?;
                    keep(board)?;
                    let rules = puzzle.rules_for(board.size(), stated_by(&record))?;
                    board.check_against(&rules.goal).map(|()| rules)?
                }
            };
            if let Some(first) = shared.replace(goal.clone()).filter(|first| *first != goal) {
                return Err(bad_input!(
                    "one comparison has one goal, but these boards have {first} and {goal}"
                ));
            }
        }
        let unstated = || puzzle.rules_for(puzzle.reading.size.unwrap_or_default(), (None, None));
        Ok((shared.map_or_else(unstated, Ok)?, boards))
    }
}
