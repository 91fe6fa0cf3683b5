mod steps;

use std::{ops::ControlFlow, sync::Once};

use anstream::ColorChoice;
use anstyle::{AnsiColor, Style};
use smallvec::SmallVec;
use steps::StepFlags;

use crate::{
    Algorithm, Counts, Notation, Result, Search, Searcher, Solution,
    cli::{
        Exit,
        batch::{BatchFlags, Case, Question},
        options::{CommandFlags, FastFlags, NotationFlag, SearchFlags, note_ignored},
        output::{Output, OutputRow},
    },
    error::bad_input,
    report::text::{USUAL_WIDTH, grouped},
};

#[derive(clap::Args)]
#[command(after_help = "\
The default is the fastest optimal search for the size.

Examples:
  taquin solve 867254301
  taquin solve 867254301 --heuristic manhattan --format json
  taquin scramble --size 10x10 | taquin solve --fast --brief
  taquin solve 123406758 --algorithm bfs --order LRUD --trace
  taquin solve 283164705 --goal spiral --heuristic misplaced --tree tree.svg
  taquin solve 867254301 -- python3 my_heuristic.py
  taquin solve '15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2' --brief --notation number")]
pub struct Flags {
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    fast: FastFlags,
    /// The most nodes that a search may hold [default: what fits in 2 GB]
    #[arg(long, value_name = "N")]
    max_nodes: Option<usize>,
    /// The seed of a local search's random choices
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Also count the greatest depth, the nodes taken, the final frontier and the branching factor
    #[arg(long)]
    counts: bool,
    /// Every optimal solution, found by IDA*
    #[arg(long)]
    all: bool,
    /// Only the moves, one line a solution; in JSON and CSV, no path
    #[arg(long)]
    brief: bool,
    #[command(flatten)]
    steps: StepFlags,
    #[command(flatten)]
    batch: BatchFlags,
    #[command(flatten)]
    command: CommandFlags,
    #[command(flatten)]
    notation: NotationFlag,
}

/// Nearly always there is one.
type Solutions = SmallVec<[Solution; 1]>;

struct Solve<'a> {
    flags: &'a Flags,
    search: Search,
    width: usize,
    colour: bool,
    noting_ignored: Once,
}

impl Flags {
    pub fn run(mut self) -> Result<Exit> {
        let mut search =
            Search { seed: self.seed, counts: self.counts, ..self.search.search(self.max_nodes)? };
        if let Some(fast) = self.fast.search(search.clone()) {
            if let Some(other) = search.algorithm.filter(|&other| Some(other) != fast.algorithm) {
                return Err(bad_input!(
                    "--fast and --width search by beam, so leave out --algorithm {other}"
                ));
            }
            search = fast;
        }
        if self.all && search.algorithm == Some(Algorithm::Beam) {
            return Err(bad_input!("--all lists optimal solutions, which --fast does not promise"));
        } else if self.all && search.weight > 1.0 {
            return Err(bad_input!("--all lists optimal solutions, which --weight does not promise"));
        } else if self.all
            && !search.algorithm.is_some_and(Algorithm::deepens)
            && let Some(other) = search.algorithm.replace(Algorithm::IdaStar)
        {
            let note = format!("--all always searches by idastar, so --algorithm {other} has no effect");
            self.batch.engine.note(&note);
        }
        self.command.prepare(&mut search)?;
        let destinations = self.batch.destinations().and_files_of(&self.command.command);
        self.steps.prepare(self.batch.format.format, destinations)?;
        let terminal = terminal_size::terminal_size_of(std::io::stdout());
        let width = terminal.map_or(USUAL_WIDTH, |(width, _)| width.0.into());
        // Making the stream is what turns colour codes on in a Windows console.
        let colour = anstream::stdout().current_choice() == ColorChoice::AlwaysAnsi;
        self.batch.run(
            &Solve { flags: &self, search, width, colour, noting_ignored: Once::new() },
            self.batch.sources()?,
        )
    }
}

impl Solve<'_> {
    fn source_of<'c>(&self, case: &'c Case, solution: &Solution) -> Option<&'c Searcher> {
        Some(case.searcher(&self.search).ok()?.source_of(solution))
    }

    fn drawn(&self, case: &Case, solution: &Solution) -> String {
        let mut text = solution.drawn(case.notation, self.width);
        if self.colour {
            let style = Style::new().bold().fg_color(Some(AnsiColor::Yellow.into()));
            text = text.replace('[', &format!("{style}[")).replace(']', &format!("]{style:#}"));
        }
        let method = self.source_of(case, solution).map(Searcher::method).unwrap_or_default();
        let (expanded, generated) = (grouped(solution.expanded()), grouped(solution.generated()));
        let frontier = grouped(solution.peak_frontier());
        text += &format!("{method}: {expanded} expanded, {generated} generated, peak frontier {frontier}");
        if let Some(Counts { max_depth, taken, final_frontier, branching_factor }) = self.counts(solution) {
            let [taken, left] = [taken, final_frontier].map(grouped);
            text += &format!("\ngreatest depth {max_depth}, {taken} taken, final frontier {left}");
            text.extend(branching_factor.map(|factor| format!(", branching factor {factor:.2}")));
        }
        text
    }

    fn counts(&self, solution: &Solution) -> Option<Counts> {
        solution.counts().filter(|_| self.flags.counts)
    }
}

/// Making a string of them would take as long as finding them in a table.
#[inline]
fn write_moves(case: &Case, solution: &Solution, output: &mut Output) -> Result<()> {
    let (moves, mut line) = (solution.moves(), [b'\n'; 32]);
    match case.notation.letters(case.board).filter(|_| moves.len() < line.len()) {
        Some(letters) => {
            line.iter_mut().zip(moves).for_each(|(letter, &step)| *letter = letters[step as usize]);
            output.bytes(&line[..=moves.len()])
        }
        None => output.line(&solution.written(case.notation)),
    }
}

impl Question for Solve<'_> {
    /// Empty if the board is unsolvable.
    type Answer = Solutions;
    const FIELDS: &'static [&'static str] = &[
        "board",
        "solvable",
        "length",
        "cost",
        "moves",
        "notation",
        "path",
        "optimal",
        "algorithm",
        "heuristic",
        "expanded",
        "generated",
        "peak_frontier",
        "counts",
    ];

    fn answer(&self, case: &Case) -> Result<Solutions> {
        let mut solutions = Solutions::new();
        // The test for solvability is only to spare the making of a searcher, and the steps' heading.
        if let Some(searcher) =
            case.ready_searcher().filter(|_| !self.flags.all && !self.flags.steps.are_wanted())
        {
            if let Some(solution) = searcher.solve(case.board)? {
                solutions.push(solution);
            }
        } else if case.solver().is_solvable(case.board)? {
            let own = self.flags.command.heuristic(case.solver())?;
            let guided = own.map(|own| self.search.clone().heuristic(own));
            let searcher = case.searcher(guided.as_ref().unwrap_or(&self.search))?;
            self.noting_ignored.call_once(|| {
                note_ignored(case.solver(), &searcher.ignored_options(), &searcher.algorithm())
            });
            if self.flags.steps.are_wanted() {
                let format = self.flags.batch.format.format;
                solutions.extend(self.flags.steps.solve(case, searcher, format, self.width)?);
            } else if self.flags.all {
                searcher.solve_all(case.board, |solution| {
                    solutions.push(solution);
                    ControlFlow::Continue(())
                })?;
                solutions.sort_by(|a, b| a.moves().cmp(b.moves()));
            } else {
                solutions.extend(searcher.solve(case.board)?);
            }
        }
        Ok(solutions)
    }

    fn exit(solutions: &Solutions) -> Exit {
        Exit::answering(!solutions.is_empty())
    }

    fn text(&self, case: &Case, solutions: &Solutions, output: &mut Output) -> Result<()> {
        if solutions.is_empty() {
            return output.line(&"unsolvable");
        }
        solutions.iter().try_for_each(|solution| match self.flags.brief {
            true => write_moves(case, solution, output),
            false => output.line(&self.drawn(case, solution)),
        })
    }

    fn rows(&self, case: &Case, solutions: &Solutions) -> Vec<OutputRow> {
        let row = |solution: Option<&Solution>| {
            let searcher = solution.and_then(|found| self.source_of(case, found));
            let informed = searcher.filter(|searcher| searcher.algorithm().is_informed());
            let row = case
                .row()
                .with("solvable", solution.is_some())
                .with("length", solution.map(|found| found.moves().len()))
                .with("cost", solution.map(Solution::cost))
                .with("moves", solution.map(|found| found.written(case.notation)))
                .with("notation", case.notation.to_string())
                .with(
                    "path",
                    solution.filter(|_| !self.flags.brief).map(|found| Vec::from_iter(found.path())),
                )
                .with("optimal", solution.is_some_and(Solution::is_optimal))
                .with("algorithm", searcher.map(|searcher| searcher.algorithm().to_string()))
                .with("heuristic", informed.map(|searcher| searcher.heuristic().to_string()))
                .with("expanded", solution.map_or(0, Solution::expanded))
                .with("generated", solution.map_or(0, Solution::generated))
                .with("peak_frontier", solution.map_or(0, Solution::peak_frontier))
                .with("counts", solution.and_then(|found| self.counts(found)));
            match solution.filter(|_| self.search.algorithm == Some(Algorithm::Beam)) {
                Some(found) => row.with("lower_bound", found.lower_bound()),
                None => row,
            }
        };
        if solutions.is_empty() { vec![row(None)] } else { solutions.iter().map(Some).map(row).collect() }
    }

    fn always_searches(&self) -> bool {
        let Search { algorithm, heuristic, .. } = &self.search;
        self.writes_while_answering()
            || self.flags.command.are_given()
            || algorithm.is_some_and(|algorithm| !algorithm.takes_weight())
            || heuristic.as_ref().is_some_and(|heuristic| !matches!(heuristic, crate::Heuristic::Table))
    }

    fn search(&self) -> Option<&Search> {
        Some(&self.search)
    }

    fn writes_while_answering(&self) -> bool {
        self.flags.steps.are_wanted()
    }

    fn notation_flag(&self) -> Option<Notation> {
        self.flags.notation.notation
    }
}
