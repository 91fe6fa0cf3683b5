//! Which goal an unsolvable board was probably meant for.

use crate::{Board, Goal, Solver};

impl Board {
    /// The nearest of the named goals that it can reach, with the distance where that is instant.
    pub(crate) fn nearest_named_goal(&self) -> Option<(Goal, Option<u32>)> {
        let reach = |goal: Goal| {
            let solved = goal.board(self.size()).ok().filter(|solved| self.can_reach(solved))?;
            let distance = (self.size().cells() <= 9).then(|| Solver::new(solved).distance(self).ok()?);
            Some((goal, distance.flatten()))
        };
        Goal::NAMED.into_iter().filter_map(reach).min_by_key(|(_, distance)| *distance)
    }
}
