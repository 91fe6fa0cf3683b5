//! Which boards an audit tries.

use rustc_hash::FxHashSet;

use super::{reading::Hints, traps};
use crate::{
    Board, Notation, Result, Sample, Scramble, Solver, error::bad_input, play::wander, random::Random,
    study::Count,
};

const UNSOLVABLE_BOARDS: usize = 6;
/// Without a table, boards go this deep unless told otherwise: a plain A* copes up to here.
const SEARCHED_DEPTH: u32 = 30;

/// Options for [`Solver::audit`]. The default is 200 boards, chosen to expose faults.
#[derive(Clone, Debug, Default)]
pub struct Audit {
    sample: Sample,
    max_distance: Option<u32>,
    skip_unsolvable: bool,
    require_unsolvable: bool,
    skip_solved: bool,
    given: Option<Vec<Board>>,
    pub(crate) hints: Hints,
}

/// A board and its distance.
pub(super) type Case = (Board, Option<u32>);

impl Audit {
    /// How many boards to try. Passing [`Sample::all`] is a proof.
    pub fn sample(self, sample: Sample) -> Audit {
        Audit { sample, ..self }
    }

    /// Leaves out boards further than this from the goal.
    pub fn max_distance(self, distance: u32) -> Audit {
        Audit { max_distance: Some(distance), ..self }
    }

    /// Leaves out unsolvable boards.
    pub fn skip_unsolvable(self) -> Audit {
        Audit { skip_unsolvable: true, ..self }
    }

    /// Holds it against the solver if it gives no answer for an unsolvable board. By default only a wrong one counts.
    pub fn require_unsolvable(self) -> Audit {
        Audit { require_unsolvable: true, ..self }
    }

    /// Leaves out the boards that need no search: the goal, and unsolvable ones unless they are required.
    #[cfg(feature = "programs")]
    pub(crate) fn only_searching(self) -> Audit {
        Audit { skip_solved: true, skip_unsolvable: self.skip_unsolvable || !self.require_unsolvable, ..self }
    }

    /// With no other board to judge by, an unsolvable one must be answered.
    pub(super) fn excuses_unsolvable(&self, cases: &[Case]) -> bool {
        !self.require_unsolvable && cases.iter().any(|(_, distance)| distance.is_some())
    }

    /// Tries these boards instead.
    pub fn boards(self, boards: Vec<Board>) -> Audit {
        Audit { given: Some(boards), ..self }
    }

    /// What printed directions mean. By default the audit works that out.
    pub fn notation(mut self, notation: Notation) -> Audit {
        self.hints.notation = Some(notation);
        self
    }

    /// Whether the user lets the audit choose unsolvable boards.
    pub(super) fn may_try_unsolvable(&self) -> bool {
        !self.skip_unsolvable && self.given.is_none()
    }

    /// How deep a board outside the plan may be and still count. None does if the user gave the boards.
    pub(super) fn deepest_extra_board(&self) -> Option<u32> {
        self.given.is_none().then(|| self.max_distance.unwrap_or(u32::MAX))
    }

    /// Shallow to deep, so that a slow solver still learns something; unsolvable boards last.
    pub(super) fn cases(&self, solver: &Solver) -> Result<Vec<Case>> {
        let boards = match &self.given {
            Some(given) => given.clone(),
            None => self.choose(solver)?,
        };
        let case = |board: Board| solver.distance(&board).map(|distance| (board, distance));
        let mut cases = boards.into_iter().map(case).collect::<Result<Vec<Case>>>()?;
        cases.retain(|&(_, distance)| match distance {
            None => !self.skip_unsolvable,
            Some(0) => !self.skip_solved,
            Some(distance) => {
                self.max_distance.is_none_or(|most| solver.rules().scale.level(distance) <= most)
            }
        });
        cases.sort_unstable_by(|a, b| (a.1.unwrap_or(u32::MAX), &a.0).cmp(&(b.1.unwrap_or(u32::MAX), &b.0)));
        cases.dedup();
        if cases.is_empty() { Err(bad_input!("no board is left to try")) } else { Ok(cases) }
    }

    fn choose(&self, solver: &Solver) -> Result<Vec<Board>> {
        let (count, seed) = (self.sample.or(200), self.sample.seed);
        let unsolvable = if self.skip_unsolvable || !solver.goal().splits_by_parity() {
            0
        } else {
            UNSOLVABLE_BOARDS.min(count / 10)
        };
        let mut boards = match self.sample.count {
            Count::All if solver.goal().size().cells() > 10 => {
                return Err(bad_input!("{} has too many boards to try them all", solver.goal().size()));
            }
            Count::All => solver.boards(..)?.map(|(board, _)| board).collect(),
            _ => self.choose_solvable(solver, count - unsolvable)?,
        };
        // The goal with two tiles swapped is the unsolvable board that is easiest to check by eye.
        if unsolvable > 0 {
            let others = solver.scramble(&Scramble::default().unsolvable().count(unsolvable).seed(seed))?;
            boards.extend([solver.goal().filled().twin()].into_iter().chain(others).take(unsolvable));
        }
        Ok(boards)
    }

    /// The goal, the hardest boards, the traps, and then one more at each distance in turn.
    fn choose_solvable(&self, solver: &Solver, count: usize) -> Result<Vec<Board>> {
        let has_table = solver.solvable_boards().is_some();
        let stats = has_table.then(|| solver.stats()).transpose()?;
        let deepest = match &stats {
            Some(stats) => stats.last_level().min(self.max_distance.unwrap_or(u32::MAX)),
            None => self.max_distance.unwrap_or(SEARCHED_DEPTH),
        };
        // Shallow distances hold few boards, so the others must make up for them.
        let each = if has_table { count } else { count.saturating_mul(2).div_ceil(deepest as usize + 1) };
        let mut by_distance = Vec::new();
        let drawn = if has_table || solver.rules().are_usual() {
            solver.scramble(
                &Scramble::default().per_distance(each).distance(0..=deepest).seed(self.sample.seed),
            )?
        } else {
            let random = &mut Random::new(self.sample.seed, 0);
            (0..count as u32)
                .map(|turn| wander(solver.goal().filled(), turn % SEARCHED_DEPTH, random))
                .collect()
        };
        for board in drawn {
            let distance = (solver.distance(&board)?.unwrap_or(0) / solver.unit()) as usize;
            by_distance.resize(by_distance.len().max(distance + 1), Vec::new());
            by_distance[distance].push(board);
        }
        // Costs can make more distances than there are boards to try.
        by_distance.retain(|boards| !boards.is_empty());
        let stride = if solver.rules().are_usual() { 1 } else { by_distance.len().div_ceil(count) };
        let by_distance = Vec::from_iter(by_distance.into_iter().step_by(stride.max(1)));
        let round = |turn: usize| by_distance.iter().filter_map(move |boards| boards.get(turn).cloned());
        let turns = by_distance.iter().map(Vec::len).max().unwrap_or(0);

        let mut special: Vec<Board> = stats.into_iter().flat_map(|stats| stats.hardest).take(2).collect();
        special.extend(
            traps::for_solver(solver)
                .into_iter()
                .filter(|_| solver.rules().are_usual())
                .map(|trap| trap.board),
        );
        special.retain(|board| {
            solver
                .distance(board)
                .is_ok_and(|distance| distance.map(|at| at / solver.unit()) <= Some(deepest))
        });
        // A few shallow boards come first even in a small audit: they show how answers are to be read.
        let ordered = round(0).take(4).chain(special).chain((0..turns).flat_map(round));
        let mut seen = FxHashSet::default();
        Ok(ordered.filter(|board| seen.insert(board.clone())).take(count).collect())
    }
}
