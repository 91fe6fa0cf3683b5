//! Which move to make next, and the distance that each other move leaves.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use crate::{
    Board, Heuristic, Move, Notation, Result, Searcher, Solver, TileMove,
    error::bad_input,
    puzzle::{Rules, Scale},
};

/// The distance after each legal move.
///
/// Unless it is [`exact`](Hint::exact), it tells only what was found: each distance is the length of a
/// known solution, and so may be too high, and only what is proved is called optimal.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hint {
    /// The board's own distance.
    pub distance: u32,
    /// How many optimal solutions it has. The goal has one, the empty one.
    pub solutions: u64,
    /// Its legal moves, in the order of [`Move::ALL`].
    pub moves: Vec<HintMove>,
    /// Whether every optimal solution was found, as it is by [`Solver::hint`] with the usual rules or a table.
    pub exact: bool,
    /// No solution is shorter than this.
    pub lower_bound: u32,
    /// A solution of `distance` moves. Its first is the move to make.
    pub plan: Vec<Move>,
    /// The same with their tiles.
    pub tile_plan: Vec<TileMove>,
    pub(crate) board: Board,
    pub(crate) scale: Scale,
}

/// One legal move.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct HintMove {
    /// The blank's direction.
    pub direction: Move,
    /// The tile that slides.
    pub tile: u8,
    /// The distance afterwards.
    pub distance: u32,
    /// Whether an optimal solution starts with it.
    pub optimal: bool,
}

impl Solver {
    /// Rates each legal move, or returns `None` if the board is unsolvable.
    ///
    /// ```
    /// use taquin::{Move, Solver};
    ///
    /// let hint = Solver::default().hint(&"123406758".parse()?)?.unwrap();
    /// let best = hint.moves.iter().find(|choice| choice.optimal).unwrap();
    /// assert_eq!((hint.distance, best.direction, best.tile), (2, Move::Down, 5));
    /// # Ok::<(), taquin::Error>(())
    /// ```
    pub fn hint(&self, board: &Board) -> Result<Option<Hint>> {
        if !self.is_solvable(board)? {
            return Ok(None);
        } else if !self.rules().are_usual() {
            return self.fastest()?.hint(board, &[]);
        }
        self.fastest()?.exact_hint(board).map(Some)
    }
}

impl Searcher {
    /// Rates each legal move by this search's solution, or returns `None` if the board is unsolvable.
    /// With a [`fast`](crate::Search::fast) search it answers at any size.
    ///
    /// Two searches that are not optimal can disagree, and send a player to and fro. So pass the last
    /// hint's [`plan`](Hint::plan), or nothing at first. If the board is on that plan or one move off it,
    /// the new plan is no longer than what is left of the old. Each hint that is followed then
    /// shortens the plan, and the player reaches the goal. On the plan a fast hint needs no beam, and comes at once.
    ///
    /// ```
    /// use taquin::{Board, Search, Solver};
    ///
    /// let solver = Solver::default();
    /// let fast = solver.searcher(&Search::default().fast())?;
    /// let (mut board, mut plan) = ("867254301".parse::<Board>()?, Vec::new());
    /// while board != *solver.goal() {
    ///     plan = fast.hint(&board, &plan)?.expect("it is solvable").plan;
    ///     board = board.moved(plan[0]).unwrap();
    /// }
    /// # Ok::<(), taquin::Error>(())
    /// ```
    pub fn hint(&self, board: &Board, last_plan: &[Move]) -> Result<Option<Hint>> {
        let kept = rest_of(last_plan, board, self.goal())?;
        let on_plan =
            kept.as_ref().filter(|kept| last_plan.ends_with(kept)).map(|kept| board.with_tiles(kept));
        let Some(solution) = self.solve_knowing(board, on_plan.as_deref())? else { return Ok(None) };
        let source = self.source_of(&solution);
        if source.is_optimal() && matches!(source.heuristic(), Heuristic::Table) {
            return source.exact_hint(board).map(Some);
        }
        let rules = self.rules();
        let kept = kept
            .map(|kept| board.with_tiles(&kept))
            .filter(|kept| rules.cost_of(board, kept) <= solution.cost());
        let (plan, lower_bound) =
            (kept.unwrap_or_else(|| solution.tile_moves()), solution.lower_bound().unwrap_or(0));
        let solutions = u64::from(rules.cost_of(board, &plan) == u64::from(lower_bound));
        let (opening, exact) = (Vec::from_iter(plan.first().copied()), plan.is_empty());
        Ok(Some(Hint { exact, lower_bound, ..Hint::new(rules, board, plan, &opening, solutions) }))
    }

    /// For a solvable board.
    fn exact_hint(&self, board: &Board) -> Result<Hint> {
        if !self.rules().are_usual() {
            return self.hint_by_table(board);
        }
        let (mut plan, mut solutions, mut opens) = (None, 0, [false; 4]);
        self.solve_all(board, |solution| {
            // The first in sorted order, so that the plan does not depend on the search.
            if plan.as_deref().is_none_or(|plan| solution.moves() < plan) {
                plan = Some(solution.moves().to_vec());
            }
            solutions += 1;
            solution.moves().first().inspect(|&&first| opens[first as usize] = true);
            ControlFlow::Continue(())
        })?;
        let opening = Vec::from_iter(board.legal_moves().filter(|step| opens[step.direction as usize]));
        Ok(Hint::new(self.rules(), board, board.with_tiles(&plan.unwrap_or_default()), &opening, solutions))
    }

    /// Under other rules there can be too many solutions to list, and a move can change the distance by any amount.
    fn hint_by_table(&self, board: &Board) -> Result<Hint> {
        let (plan, mut counted) = (self.solve(board)?.map(|found| found.tile_moves()), FxHashMap::default());
        let solutions = self.count_solutions(board, &mut counted)?;
        let opening = Vec::from_iter(self.best_steps(board)?.into_iter().map(|(first, _)| first));
        let mut hint = Hint::new(self.rules(), board, plan.unwrap_or_default(), &opening, solutions);
        for (rated, (_, next)) in hint.moves.iter_mut().zip(board.neighbours()) {
            rated.distance = self.looked_up(&next)?;
        }
        Ok(hint)
    }

    fn looked_up(&self, board: &Board) -> Result<u32> {
        let cost = self.estimates(std::slice::from_ref(board))?[0];
        Ok((cost * f64::from(self.rules().scale.unit)).round() as u32)
    }

    /// Each step of an optimal solution: its first move, and the board that it leaves.
    fn best_steps(&self, board: &Board) -> Result<Vec<(TileMove, Board)>> {
        let (rules, distance, mut best) = (self.rules(), self.looked_up(board)?, Vec::new());
        for (next, first) in rules.steps(board) {
            if self.looked_up(&next)? + rules.price(first.tile, first.direction) == distance {
                best.push((first, next));
            }
        }
        Ok(best)
    }

    fn count_solutions(&self, board: &Board, counted: &mut FxHashMap<Board, u64>) -> Result<u64> {
        if let Some(&count) = counted.get(board) {
            return Ok(count);
        }
        let mut count = u64::from(board.solves(self.goal()));
        for (_, next) in self.best_steps(board)? {
            count = count.saturating_add(self.count_solutions(&next, counted)?);
        }
        counted.insert(board.clone(), count);
        Ok(count)
    }
}

impl Hint {
    /// `opening` has the moves that start a solution as cheap as the plan.
    fn new(rules: &Rules, board: &Board, plan: Vec<TileMove>, opening: &[TileMove], solutions: u64) -> Hint {
        let distance = rules.cost_of(board, &plan) as u32;
        // A move that does not open can be taken back. With the usual rules nothing is better, as every move changes
        // the distance by exactly 1.
        let rate = |step @ TileMove { direction, tile }: TileMove| {
            let (opens, next) = (opening.contains(&step), board.moved(step).expect("it is legal"));
            let rest = if opens { plan[1..].to_vec() } else { [&[step.opposite()], &plan[..]].concat() };
            let distance = match rules.are_usual() {
                true => rest.len() as u32,
                false => rules.cost_of(&next, &rest) as u32,
            };
            HintMove { direction, tile, distance, optimal: opens && solutions > 0 }
        };
        Hint {
            distance,
            solutions,
            moves: board.legal_moves().map(rate).collect(),
            exact: true,
            lower_bound: distance,
            plan: plan.iter().map(|step| step.direction).collect(),
            board: board.clone(),
            tile_plan: plan,
            scale: rules.scale,
        }
    }

    /// The plan as text.
    pub fn written_plan(&self, notation: Notation) -> String {
        notation.write(&self.board, &self.tile_plan)
    }

    /// One of its moves as text.
    pub fn written(&self, &HintMove { direction, tile, .. }: &HintMove, notation: Notation) -> String {
        notation.write(&self.board, &[TileMove { direction, tile }])
    }

    pub(crate) fn is_planned(&self, choice: &HintMove) -> bool {
        self.tile_plan.first() == Some(&TileMove { direction: choice.direction, tile: choice.tile })
    }
}

/// The shortest way to finish along `plan`, if the board is on it or one move off it.
fn rest_of(plan: &[Move], board: &Board, goal: &Board) -> Result<Option<Vec<Move>>> {
    if plan.is_empty() {
        return Ok(None);
    }
    let backwards: Vec<_> = plan.iter().rev().map(|step| step.opposite()).collect();
    if goal.path(&backwards).count() <= plan.len() {
        return Err(bad_input!(
            "no board is solved by the plan; it must be an earlier hint's, for the same goal"
        ));
    }
    let near: Vec<_> =
        board.neighbours().map(|(step, next)| (Some(step), next)).chain([(None, board.clone())]).collect();
    let join = |(left, on_plan): (usize, Board)| {
        let (first, _) = near.iter().find(|(_, near)| *near == on_plan)?;
        Some(first.iter().chain(&plan[plan.len() - left..]).copied().collect())
    };
    Ok(goal.path(&backwards).enumerate().find_map(join))
}
