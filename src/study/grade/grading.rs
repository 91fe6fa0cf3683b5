//! Judges one answer against the exact distance.

use std::time::Duration;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::Verdict;
use crate::{
    Board, Error, Move, Notation, Result, Solver, TileMove,
    answer::{Attempt, Doubt, FinalAnswer, Task},
    error::unless_limited,
    puzzle::Scale,
};

/// An answer's verdict, and where it went wrong.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Grade {
    /// What the answer is worth.
    pub verdict: Verdict,
    /// How many moves it has, if it is moves.
    pub length: Option<u32>,
    /// What its legal moves cost, if it is moves.
    #[serde(default)]
    pub cost: Option<u64>,
    /// The board's distance, if it is solvable and the search for that ended.
    pub distance: Option<u32>,
    /// The distance after its legal moves, if that is known.
    pub remaining: Option<u32>,
    /// The first move, counted from 1, that is illegal or on no optimal path. Where the optimal
    /// paths are not known, it is the illegal one.
    pub first_mistake: Option<u32>,
    /// The move, counted from 1, that cannot be made.
    #[serde(default)]
    pub illegal_move: Option<u32>,
    /// What that move is, or why the answer is unreadable.
    #[serde(default)]
    pub reason: Option<String>,
    /// The part of the answer that was judged, unless it is unreadable.
    pub extracted: Option<String>,
    /// Set if the board is solvable but its distance is not known: no solution is shorter than this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lower_bound: Option<u32>,
    /// Set if the moves fail as given, but solve the board in this notation.
    #[serde(skip)]
    pub other_notation: Option<Notation>,
    /// The blank's moves in the answer, up to the first that is illegal.
    #[serde(skip)]
    pub legal_moves: Vec<Move>,
    #[serde(skip)]
    /// The same with their tiles.
    pub tile_moves: Vec<TileMove>,
    #[serde(skip)]
    pub(crate) scale: Scale,
}

impl Solver {
    /// Grades an answer: moves such as `DR`, `down, right`, `5U 8L` or `5 8`, the boards of a path, a
    /// claim such as `unsolvable`, or a whole reply that ends in one of those. What is read never
    /// depends on whether it is right.
    ///
    /// Only a legal solution waits for the distance. If that search reaches its limit, the verdict
    /// is [`Verdict::Solved`].
    ///
    /// ```
    /// use taquin::{Notation, Solver, Verdict};
    ///
    /// let reply = "Up leads nowhere.\n\n**Answer:** down left right right";
    /// let grade = Solver::default().grade(&"123406758".parse()?, reply, Notation::Blank)?;
    /// assert_eq!((grade.verdict, grade.first_mistake), (Verdict::Longer, Some(2)));
    /// assert_eq!(grade.extracted.unwrap(), "down left right right");
    /// # Ok::<(), taquin::Error>(())
    /// ```
    pub fn grade(&self, board: &Board, answer: &str, notation: Notation) -> Result<Grade> {
        let task = self.task(board, notation)?;
        self.judge(task, task.final_answer(answer))
    }

    /// Grades as [`grade`](Solver::grade) does, but takes only a marked answer that holds nothing but moves
    /// or a claim. Marked answers that differ are unreadable, so hedging earns nothing.
    ///
    /// ```
    /// use taquin::{Notation, Solver, Verdict};
    ///
    /// let (solver, board) = (Solver::default(), "123406758".parse()?);
    /// let verdict = |reply| solver.grade_strictly(&board, reply, Notation::Blank).map(|grade| grade.verdict);
    /// assert_eq!(verdict("Up leads nowhere. <answer>DR</answer>")?, Verdict::Correct);
    /// assert_eq!(verdict("The solution is DR.")?, Verdict::Unreadable);
    /// # Ok::<(), taquin::Error>(())
    /// ```
    pub fn grade_strictly(&self, board: &Board, reply: &str, notation: Notation) -> Result<Grade> {
        let task = self.task(board, notation)?;
        self.judge(task, task.strict_answer(reply))
    }

    fn task<'a>(&'a self, board: &'a Board, notation: Notation) -> Result<Task<'a>> {
        // This refuses a board of another size.
        self.is_solvable(board)?;
        Ok(Task { board, goal: self.goal(), notation })
    }

    fn judge(&self, task: Task, found: Result<FinalAnswer, Doubt>) -> Result<Grade> {
        let (board, said) = (task.board, found.as_ref().map(|found| &found.said).map_err(|doubt| *doubt));
        let (attempt, reason) = match said.and_then(|said| Ok((task.play(said)?, said))) {
            Ok((attempt, said)) => {
                let reason = task.illegal_move(said, &attempt);
                (attempt, reason)
            }
            Err(doubt) => (Attempt::Unreadable, Some(doubt.to_string())),
        };
        let extracted =
            found.as_ref().ok().filter(|_| attempt != Attempt::Unreadable).map(|found| found.text.clone());
        let legal = if let Attempt::Moves { legal, .. } = &attempt { &legal[..] } else { &[] };
        let mut grade = Grade {
            verdict: Verdict::by_replay(&attempt, board, self.goal()),
            length: attempt.length(),
            cost: attempt.cost(board, self.rules()),
            distance: None,
            remaining: None,
            first_mistake: None,
            illegal_move: Some(legal.len() as u32 + 1).filter(|&next| Some(next) <= attempt.length()),
            reason,
            extracted,
            lower_bound: None,
            other_notation: None,
            legal_moves: legal.iter().map(|step| step.direction).collect(),
            tile_moves: legal.to_vec(),
            scale: self.rules().scale,
        };
        if grade.verdict != Verdict::Solved {
            let solves = |&notation: &Notation| {
                said.and_then(|said| Task { notation, ..task }.play(said))
                    .is_ok_and(|other| task.is_solved_by(&other))
            };
            grade.other_notation = [Notation::Blank, Notation::Tile]
                .into_iter()
                .filter(|&other| other != task.notation)
                .find(solves);
        } else if !self.has_table()? && self.is_known_to_be_long(board, legal)? {
            grade.verdict = Verdict::Longer;
        }

        let hurried = if grade.verdict == Verdict::Solved { None } else { self.hurried()? };
        let solver = hurried.as_ref().unwrap_or(self);
        match solver.distance(board) {
            Err(Error::Limit { lower_bound, .. })
                if grade.verdict != Verdict::Solved
                    || Some(u64::from(lower_bound * self.unit())) < grade.cost =>
            {
                grade.lower_bound = Some(lower_bound * self.unit());
            }
            found => {
                // A solution that is no longer than a lower bound is a shortest one.
                grade.distance = unless_limited(found)?.unwrap_or(grade.cost.map(|cost| cost as u32));
                grade.verdict = Verdict::of(&attempt, board, grade.distance, self.rules());
            }
        }
        grade.first_mistake = solver.first_mistake(board, grade.distance, &attempt)?;
        grade.remaining = match board.path(legal).last().filter(|_| grade.length.is_some()) {
            Some(end) if end.solves(self.goal()) => Some(0),
            Some(end) if grade.distance.is_some() => unless_limited(solver.distance(&end))?.flatten(),
            _ => None,
        };
        Ok(grade)
    }

    /// Whether a solution can be shown to be no shortest one without an optimal search.
    fn is_known_to_be_long(&self, board: &Board, solution: &[TileMove]) -> Result<bool> {
        // Moves between two visits to one board can be left out.
        let visited: FxHashSet<Board> = board.path(solution).collect();
        let is_hard = board.size().cells() > 16;
        Ok(visited.len() <= solution.len()
            || is_hard && self.quick_solution(board)?.cost() < self.rules().cost_of(board, solution))
    }

    /// Where distances need a search: a solver that gives up soon, for facts that the verdict does not need.
    fn hurried(&self) -> Result<Option<Solver>> {
        // With pattern databases most searches end in this time. Without them, few end at all.
        let patience = Duration::from_millis(if self.goal().size().cells() <= 16 { 2000 } else { 20 });
        let hurried = || {
            self.for_goal(self.goal().clone())
                .with_timeout(self.timeout.map_or(patience, |limit| limit.min(patience)))
        };
        Ok((!self.has_table()?).then(hurried))
    }

    /// The first move, counted from 1, that is illegal or, as far as is known, on no optimal path.
    pub(crate) fn first_mistake(
        &self,
        board: &Board,
        distance: Option<u32>,
        attempt: &Attempt,
    ) -> Result<Option<u32>> {
        let Attempt::Moves { legal, length } = attempt else { return Ok(None) };
        let mut on_course = legal.len();
        if let Some(distance) =
            distance.filter(|_| Verdict::of(attempt, board, distance, self.rules()) != Verdict::Correct)
        {
            // A path that has left every optimal one never rejoins, so bisect for the place.
            let most_moves = if self.rules().scale.counts_moves { distance as usize } else { usize::MAX };
            let mut astray = legal.len().min(most_moves) + 1;
            on_course = 0;
            while on_course + 1 < astray {
                let middle = on_course.midpoint(astray);
                match self.least_cost_after(board, &legal[..middle])? {
                    Some(least) if least == u64::from(distance) => on_course = middle,
                    Some(_) => astray = middle,
                    None => return self.first_mistake(board, None, attempt),
                }
            }
        }
        Ok((on_course < *length).then_some(on_course as u32 + 1))
    }

    /// The least cost of a solution that starts with these legal moves, unless a search reaches its limit.
    fn least_cost_after(&self, board: &Board, moves: &[TileMove]) -> Result<Option<u64>> {
        let (&last, earlier) = moves.split_last().expect("there is a move");
        let before = board.path(earlier).last().expect("a path has its start");
        let mut least = u64::MAX;
        // More tiles of a multi-tile step may follow, for nothing.
        for reached in before.pushed(last, self.rules().cost == crate::Cost::MultiTile) {
            let Some(left) = unless_limited(self.distance(&reached))?.flatten() else { return Ok(None) };
            least = least.min(left.into());
        }
        Ok(Some(self.rules().cost_of(board, moves) + least))
    }
}
