//! Causes that show in the pattern of a solver's failures, whatever its language.

use super::{
    Diagnosis,
    judge::{Judge, Trial},
};
use crate::{Board, Verdict, answer::Attempt};

/// Fewer boards than this could fit a pattern by chance.
const LEAST_BOARDS: usize = 4;

fn manhattan(board: &Board, goal: &Board) -> u32 {
    let steps = |tile| board.size().steps_between(board.cell_of(tile), goal.cell_of(tile));
    board.tiles().iter().filter(|&&tile| tile != 0).map(|&tile| steps(tile) as u32).sum()
}

impl Judge<'_> {
    fn between(&self, low: u32, high: u32) -> impl Iterator<Item = &Trial> + Clone {
        // These patterns are those of the usual puzzle.
        let trials = if self.solver.rules().are_usual() { &self.trials[..] } else { &[] };
        trials.iter().filter(move |trial| trial.distance.is_some_and(|it| (low..=high).contains(&it)))
    }

    /// Near the goal a heuristic alone finds the way, which a depth-first search does not. Further out it wanders.
    pub fn greedy_search(&self) -> Option<Diagnosis> {
        let is_solved = |trial: &&Trial| matches!(trial.verdict, Verdict::Correct | Verdict::Longer);
        let deep = self.between(14, u32::MAX).filter(is_solved);
        let is_far_too_long = |trial: &&Trial| trial.attempt.length() > trial.distance.map(|it| it * 3 / 2);
        let (wandering, all) = (deep.clone().filter(is_far_too_long).count(), deep.count());
        let is_right_nearby = self.between(1, 3).all(|trial| trial.verdict == Verdict::Correct)
            && self.between(2, 3).next().is_some();
        let message = format!(
            "A guess: the search is greedy, so its queue is ordered by h alone, or nearly so; order it by g + h. It is right near the goal, but {wandering} of its {all} solutions from distance 14 on are too long by more than half."
        );
        (is_right_nearby && wandering >= LEAST_BOARDS && 5 * wandering >= 2 * all)
            .then(|| Diagnosis::new("ignores_g", message))
    }

    /// A climber solves only boards on which each move can bring a tile nearer to its place.
    pub fn hill_climbing(&self) -> Option<Diagnosis> {
        let is_downhill = |trial: &Trial| trial.distance == Some(manhattan(&trial.board, self.solver.goal()));
        let is_solved = |trial: &&Trial| matches!(trial.verdict, Verdict::Correct | Verdict::Longer);
        let (solved, stuck): (Vec<&Trial>, Vec<&Trial>) = self.between(1, u32::MAX).partition(is_solved);
        let deepest = solved.iter().map(|trial| trial.distance).max()?;
        // A slow search or a limit on depth fails by distance, and not by the kind of board.
        let is_stuck_early = stuck.iter().any(|trial| trial.distance < deepest);
        let uphill = stuck.iter().filter(|trial| !is_downhill(trial)).count();
        let is_legal =
            stuck.iter().all(|trial| !matches!(trial.verdict, Verdict::Illegal | Verdict::TooShort));
        let message = format!(
            "A guess: it climbs a hill, and never goes back to a board that it passed over; keep those in a queue. It solved only boards where every move brings a tile nearer home, and none of the {uphill} others."
        );
        let fits = solved.len().min(uphill) >= LEAST_BOARDS && solved.iter().all(|trial| is_downhill(trial));
        (fits && is_stuck_early && is_legal).then(|| Diagnosis::new("hill_climbing", message))
    }

    /// Such a move is a short cut, and starts where one row ends or the next begins.
    pub fn crosses_edge(&self) -> Option<Diagnosis> {
        let size = self.solver.goal().size();
        let is_at_seam = |cell: usize| {
            (1..size.cells() - 1).contains(&cell) && [0, size.cols() - 1].contains(&(cell % size.cols()))
        };
        let fits = |trial: &&Trial| match &trial.attempt {
            Attempt::Moves { legal, .. } => {
                trial.attempt.length() <= trial.distance
                    && trial.board.path(legal).last().is_some_and(|last| is_at_seam(last.blank()))
            }
            _ => false,
        };
        let illegal = self.between(1, u32::MAX).filter(|trial| trial.verdict == Verdict::Illegal);
        let count = illegal.clone().count();
        let is_right_elsewhere = self.between(2, u32::MAX).any(|trial| trial.verdict == Verdict::Correct);
        let message = format!(
            "A guess: the blank crosses the edge, from the end of one row to the start of the next; test its column, and not only its index. All {count} illegal moves start at such a cell."
        );
        (count >= 2 * LEAST_BOARDS && illegal.filter(fits).count() == count && is_right_elsewhere)
            .then(|| Diagnosis::new("crosses_edge", message))
    }

    pub fn crash_signal(&self) -> Option<Diagnosis> {
        const SIGNALS: [(&str, &str); 5] = [
            ("SIGSEGV", "an index out of range, a bad pointer, or recursion that is too deep"),
            ("SIGBUS", "a bad pointer"),
            ("SIGABRT", "an uncaught exception, a failed assertion, or damaged or exhausted memory"),
            ("SIGFPE", "a division by zero"),
            ("SIGILL", "a function that ends without returning its value"),
        ];
        let crashes = self.trials.iter().filter(|trial| trial.verdict == Verdict::Crash);
        let ended_by = |trial: &&Trial, signal: &str| matches!(&trial.reply, super::Reply::Ran { fault: Some((_, what)), .. } if what.contains(signal));
        let counts = SIGNALS.map(|it| (crashes.clone().filter(|trial| ended_by(trial, it.0)).count(), it));
        let (count, (signal, cause)) = counts.into_iter().max().filter(|&(count, _)| count > 0)?;
        let message = format!("The signal {signal} ended {count} of its runs. The usual cause is {cause}.");
        Some(Diagnosis::new("crash_signal", message))
    }
}
