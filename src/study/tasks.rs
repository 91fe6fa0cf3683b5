//! Puzzles as tasks for a language model: a prompt, and the truth to score a reply by.

use rustc_hash::FxHashSet;
use serde::Serialize;

use crate::{
    Board, Cost, Notation, Result, Scramble, Solver, Split, error::bad_input, parallel, puzzle::Rules,
    random::Random,
};

/// No distance has a random stream with this number.
const STREAM: u64 = u64::MAX;

/// A board to ask a model about. [`Solver::grade_strictly`] judges the reply.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Task {
    /// All that the model is told. It is worded the same whether or not the board can be solved.
    pub prompt: String,
    /// The start.
    pub board: Board,
    /// The solved board.
    pub goal: Board,
    /// The cost of a move, as text, unless each costs 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost_rule: Option<String>,
    /// The fewest moves or their least cost, if the board is solvable.
    pub distance: Option<u32>,
    /// One shortest solution as the blank's directions, or `unsolvable`.
    pub answer: String,
}

impl Solver {
    /// A task for each board that `wanted` draws. In a share of them, from 0 to 1, two tiles are swapped.
    /// That makes the board unsolvable, though it looks about as near to the goal as the others.
    ///
    /// ```
    /// use taquin::{Scramble, Solver};
    ///
    /// let tasks = Solver::default().tasks(&Scramble::default().count(8).distance(10..=10), 0.25)?;
    /// assert_eq!(tasks.iter().filter(|task| task.answer == "unsolvable").count(), 2);
    /// # Ok::<(), taquin::Error>(())
    /// ```
    pub fn tasks(&self, wanted: &Scramble, unsolvable: f64) -> Result<Vec<Task>> {
        if !(0.0..=1.0).contains(&unsolvable) {
            return Err(bad_input!("the share of unsolvable boards must be from 0 to 1, not {unsolvable}"));
        }
        if unsolvable > 0.0 && !self.goal().splits_by_parity() {
            return Err(bad_input!("every board can reach the goal {}", self.goal()));
        }
        let mut boards = self.scramble(wanted)?;
        let count = (unsolvable * boards.len() as f64).round() as usize;
        spoil(&mut boards, count, wanted.split, wanted.seed)?;

        let mut tasks = Vec::new();
        let threads = if self.has_table()? { 1 } else { self.control.threads() };
        let keep = |task: Result<Task>| task.map(|task| tasks.push(task));
        parallel::try_in_order(threads, boards.into_iter(), |board| self.task_of(board), keep)?;
        Ok(tasks)
    }

    fn task_of(&self, board: Board) -> Result<Task> {
        self.control.check_cancelled()?;
        let solution = self.solve(&board)?;
        Ok(Task {
            prompt: prompt(&board, self.rules()),
            cost_rule: (*self.cost() != Cost::Move).then(|| self.cost().to_string()),
            goal: self.goal().clone(),
            distance: solution.as_ref().map(|solution| solution.cost() as u32),
            answer: solution.map_or("unsolvable".into(), |it| it.written(Notation::Blank)),
            board,
        })
    }
}

/// Swaps two tiles in `count` of the boards. They stay distinct, and in their split.
fn spoil(boards: &mut [Board], count: usize, split: Split, seed: u64) -> Result<()> {
    let mut spoiled = FxHashSet::default();
    for place in Random::new(seed, STREAM).shuffled(boards.len()) {
        if spoiled.len() == count {
            break;
        }
        let (board, tiles) = (&boards[place], boards[place].size().cells() - 1);
        let pairs = Random::new(seed, STREAM - 1 - place as u64).shuffled(tiles * tiles);
        let pairs = pairs.map(|pair| [pair / tiles + 1, pair % tiles + 1]).filter(|[a, b]| a < b);
        let mut swapped = pairs.map(|[a, b]| board.swapped(a as u8, b as u8));
        if let Some(found) = swapped.find(|board| split.has(board) && spoiled.insert(board.clone())) {
            boards[place] = found;
        }
    }
    if spoiled.len() < count {
        let (found, boards) = (spoiled.len(), split.of_boards());
        return Err(bad_input!("{count} unsolvable {boards} asked for, but only {found} were found"));
    }
    Ok(())
}

fn prompt(board: &Board, Rules { goal, cost, .. }: &Rules) -> String {
    let grid = |board: &Board| board.to_string().replace('/', "\n");
    let aim = if *cost == Cost::Move { "in the fewest moves" } else { "at the least cost" };
    let open = if goal.filled() == *goal { "" } else { " A cell with ? may hold anything else." };
    let (naming, names) = match board.has_several_blanks() {
        true => ("its tile and the way that the tile goes, as in 5U", "names"),
        false => ("the way that the blank goes", "letters"),
    };
    let prices = match cost {
        Cost::Move => String::new(),
        Cost::Tile => "Moving tile n costs n. ".into(),
        Cost::Inverse => "Moving tile n costs 1/n. ".into(),
        Cost::MultiTile => "A run of moves of one blank in one direction costs 1 in all. ".into(),
        Cost::ByDirection(_) => format!("A move costs 1, except by the way that the blank goes: {cost}. "),
        Cost::ByTile(_) => format!("A move costs 1, except by the tile that moves: {cost}. "),
    };
    format!(
        "Solve this sliding puzzle {aim}. 0 is the blank.{open}\n\n\
         Start:\n{}\n\nGoal:\n{}\n\n\
         A move swaps the blank with the tile next to it. Name each move by {naming}: \
         U for up, D for down, L for left and R for right. {prices}Some puzzles have no solution.\n\n\
         Give one answer, at the end, between <answer> and </answer>. It must hold only the {names} of your \
         moves in order, or else the word unsolvable.",
        grid(board),
        grid(goal)
    )
}
