//! One solver for each goal that the input has.

use std::{sync::OnceLock, time::Duration};

use rustc_hash::FxHashMap;

use crate::{
    Record, Result, Search, Searcher, Size, Solver,
    cli::{
        advice,
        options::EngineFlags,
        setup::{PuzzleSetup, Stated, stated_by},
    },
    puzzle::Rules,
};

/// Input may state another goal on every row, so old solvers are dropped.
const MAX_STATED_GOALS: usize = 16;

pub struct GoalSolver {
    pub solver: Solver,
    pub searcher: OnceLock<Searcher>,
    has_table: bool,
}

impl GoalSolver {
    /// Made on first use, since an unsolvable board should not wait for its tables.
    pub fn searcher(&self, search: &Search) -> Result<&Searcher> {
        if let Some(searcher) = self.searcher.get() {
            return Ok(searcher);
        }
        let searcher = self.solver.searcher(search)?;
        Ok(self.searcher.get_or_init(|| searcher))
    }
}

pub struct Solvers<'a> {
    puzzle: PuzzleSetup,
    engine: &'a EngineFlags,
    timeout: Option<Duration>,
    /// The search that the command was told to use.
    search: Option<&'a Search>,
    /// Its settings and open tables are shared by all solvers.
    first: Option<Solver>,
    /// For records that state no rules. There are few sizes, and usually one.
    by_size: Vec<GoalSolver>,
    by_goal: FxHashMap<Rules, GoalSolver>,
}

impl<'a> Solvers<'a> {
    pub fn new(
        puzzle: PuzzleSetup,
        engine: &'a EngineFlags,
        timeout: Option<Duration>,
        search: Option<&'a Search>,
    ) -> Solvers<'a> {
        Solvers {
            puzzle,
            engine,
            timeout,
            search,
            first: None,
            by_size: Vec::new(),
            by_goal: FxHashMap::default(),
        }
    }

    /// Sets up a solver for as many of the first records as there is room for. Returns how many those are, and
    /// whether any lacks an exact table.
    pub fn prepare(&mut self, records: &[Record]) -> Result<(usize, bool)> {
        if self.by_goal.len() == MAX_STATED_GOALS {
            self.by_goal.clear();
        }
        let mut searches = false;
        let mut last = None;
        for (place, record) in records.iter().enumerate() {
            let Ok(board) = &record.board else { continue };
            let (size, stated) = (board.size(), stated_by(record));
            if last.replace((size, stated)) == Some((size, stated)) {
                continue;
            }
            let Ok(goal) = self.puzzle.rules_for(size, stated) else { continue };
            if stated == (None, None) && self.sized(size).is_none() {
                let goal_solver = self.open(goal)?;
                self.by_size.push(goal_solver);
            } else if stated != (None, None) && !self.by_goal.contains_key(&goal) {
                if self.by_goal.len() == MAX_STATED_GOALS {
                    return Ok((place, searches));
                }
                let goal_solver = self.open(goal.clone())?;
                self.by_goal.insert(goal, goal_solver);
            }
            searches |= !self.get(size, stated)?.has_table;
        }
        Ok((records.len(), searches))
    }

    fn open(&mut self, rules: Rules) -> Result<GoalSolver> {
        let solver = self
            .first
            .get_or_insert_with(|| self.engine.solver(rules.clone(), self.timeout))
            .for_rules(rules);
        let note = advice::while_waiting(&solver, self.search);
        let solver = self.engine.with_long_search_note(solver, note);
        Ok(GoalSolver { has_table: solver.has_table()?, solver, searcher: OnceLock::new() })
    }

    #[inline]
    fn sized(&self, size: Size) -> Option<&GoalSolver> {
        self.by_size.iter().find(|goal_solver| goal_solver.solver.goal().size() == size)
    }

    /// The solver for a prepared record, or why it has none.
    #[inline]
    pub fn get(&self, size: Size, stated: Stated) -> Result<&GoalSolver> {
        match self.sized(size).filter(|_| stated == (None, None)) {
            Some(goal_solver) => Ok(goal_solver),
            None => Ok(&self.by_goal[&self.puzzle.rules_for(size, stated)?]),
        }
    }
}
