//! Makes paths of the boards in a program's output.
//!
//! Beside a path, an output may show the start, the goal or an example, a second path, or every board
//! that a search looked at. A path may leave out its start, and may run backwards.

use rustc_hash::FxHashSet;

use crate::{
    Board,
    answer::{Attempt, Task},
};

/// Boards that lead away from the start.
#[derive(Debug)]
pub struct Walk {
    /// Its moves, as far as each board is one move from the last.
    pub attempt: Attempt,
    /// With the start.
    boards: Vec<Board>,
}

impl Walk {
    fn new(start: &Board, after: &[Board]) -> Walk {
        let mut boards = [std::slice::from_ref(start), after].concat();
        boards.dedup();
        Walk { attempt: Attempt::through(start, &boards[1..]), boards }
    }

    fn end(&self) -> &Board {
        self.boards.last().expect("a walk has its start")
    }

    pub fn is_legal(&self) -> bool {
        matches!(&self.attempt, Attempt::Moves { legal, length } if legal.len() == *length)
    }

    fn reaches(&self, goal: &Board) -> bool {
        self.is_legal() && self.end().solves(goal)
    }

    /// Whether these are the boards that a search looked at: they jump about, but each is a move
    /// from one that came earlier.
    pub fn is_search(&self) -> bool {
        let mut seen = FxHashSet::from_iter([&self.boards[0]]);
        let is_reached = |board| {
            seen.insert(board);
            *board == self.boards[0] || Board::neighbours(board).any(|(_, next)| seen.contains(&next))
        };
        !self.is_legal() && self.boards.iter().all(is_reached)
    }

    /// Whether its boards are A B A B C. That is a legal path, but it is also what a search prints two
    /// moves from the goal: the boards that it expands, A B, and then its path, A B C.
    pub fn repeats_its_start(&self) -> bool {
        self.boards.len() == 5 && self.boards[..2] == self.boards[2..4]
    }

    /// Its moves and one more, if that reaches the goal.
    pub fn completed(&self, goal: &Board) -> Option<Attempt> {
        let whole = Walk::new(&self.boards[0], &[&self.boards[..], std::slice::from_ref(goal)].concat());
        (self.end() != goal && whole.is_legal()).then_some(whole.attempt)
    }

    /// The solution that its last boards make, if they make one.
    pub fn closing_path(&self, goal: &Board) -> Option<Attempt> {
        let start = &self.boards[0];
        let first = self.boards.iter().rposition(|board| start.move_to(board).is_some())?;
        Some(Walk::new(start, &self.boards[first..]))
            .filter(|walk| walk.reaches(goal))
            .map(|walk| walk.attempt)
    }
}

/// The walks that reach the goal, legally or not; or else the one that gets furthest.
pub fn walks(task: Task, boards: &[Board]) -> Vec<Walk> {
    // A goal with open cells is whichever board here solves it.
    let task =
        Task { goal: boards.iter().find(|board| board.solves(task.goal)).unwrap_or(task.goal), ..task };
    let mut forwards = boards.to_vec();
    forwards.dedup();
    let backwards: Vec<Board> = forwards.iter().rev().cloned().collect();
    let solving = |boards: &[Board], goal: &Board| {
        Some(cut_into_walks(boards, task.board, goal))
            .filter(|walks| walks.iter().any(|walk| walk.reaches(goal)))
    };
    // A solver with another goal ends there, and may show it first too.
    let to_last = |boards: &[Board]| {
        let last = boards.iter().rfind(|&board| board != task.board)?;
        solving(boards, last).filter(|walks| walks.iter().any(|walk| 2 * walk.boards.len() > boards.len()))
    };
    let found = solving(&forwards, task.goal).or_else(|| solving(&backwards, task.goal));
    found
        .or_else(|| {
            to_last(&forwards)
                .or_else(|| to_last(&backwards))
                .filter(|_| !forwards.ends_with(std::slice::from_ref(task.goal)))
        })
        .unwrap_or_else(|| cut_into_walks(&forwards, task.board, task.goal))
}

/// Cuts the boards into walks. One that begins neither at the start nor beside it is *detached*, and
/// counts only if there is no other kind.
fn cut_into_walks(mut boards: &[Board], start: &Board, goal: &Board) -> Vec<Walk> {
    let (mut walks, mut detached) = (Vec::new(), Vec::new());
    while !boards.is_empty() {
        let (mut part, rest) = boards.split_at(part_length(boards, start, goal));
        boards = rest;
        let is_attached = |part: &[Board]| part[0] == *start || start.move_to(&part[0]).is_some();
        if !is_attached(part) {
            part = &part[part.iter().position(|board| board == start).unwrap_or(0)..];
        }
        let walk = Walk::new(start, part);
        let between = part.iter().filter(|&board| board != start && board != goal).count();
        if is_attached(part) && (between > 0 || walk.reaches(goal) && start != goal) {
            walks.push(walk);
        } else if between > 1 {
            detached.push(walk);
        }
    }
    let mut walks = if walks.is_empty() { detached } else { walks };
    if walks.iter().any(|walk| walk.end() == goal) {
        walks.retain(|walk| walk.end() == goal);
        return walks;
    }
    Vec::from_iter(walks.into_iter().max_by_key(|walk| walk.boards.len()))
}

/// How many of the boards go together: up to the goal, or up to a jump back to the start.
fn part_length(boards: &[Board], start: &Board, goal: &Board) -> usize {
    let restarts = |at: usize| boards[at] == *start && boards[at - 1].move_to(start).is_none();
    let end = (1..boards.len()).find(|&at| boards[at - 1] == *goal || restarts(at)).unwrap_or(boards.len());
    let (part, rest) = boards.split_at(end);
    // A path may pass through the goal. It does not if the goal was only shown, or the next path begins.
    let arrived = end > 1 && part[end - 1] == *goal && part[end - 2].move_to(goal).is_some();
    if !arrived || rest.first().is_none_or(|next| !part.contains(start) && start.move_to(next).is_some()) {
        return end;
    }
    let goes_on = |pair: &&[Board]| pair[1] != *start && pair[0].move_to(&pair[1]).is_some();
    let onward = &rest[..boards[end - 1..].windows(2).take_while(goes_on).count()];
    match onward.iter().rposition(|board| board == goal) {
        Some(returned) => end + returned + 1,
        None if onward.len() > 1 && onward[0] != part[end - 2] => end + onward.len(),
        None => end,
    }
}
