//! A board's estimates, with the working that an exercise asks for.

use std::fmt;

use super::text::{Panel, USUAL_WIDTH, counted, decimal, strip, table};
use crate::{Estimates, Heuristic};

impl Estimates {
    fn distance_text(&self) -> String {
        let missing = if self.solvable { "unknown" } else { "unsolvable" };
        self.distance.map_or(missing.into(), |distance| self.scale.text(distance))
    }

    /// The values alone.
    pub(crate) fn line(&self) -> String {
        let values = self.estimates.iter().map(|(name, value)| format!(", {name} {}", decimal(*value)));
        format!("distance {}{}", self.distance_text(), String::from_iter(values))
    }

    /// The row and column of a tile on the board, and in the goal.
    fn places(&self, tile: u8) -> [[usize; 2]; 2] {
        let cols = self.board.size().cols();
        [&self.board, &self.goal].map(|board| board.cell_of(tile)).map(|cell| [cell / cols, cell % cols])
    }

    fn tiles(&self) -> impl Iterator<Item = u8> + Clone + use<> {
        1..=(self.board.size().cells() - 1) as u8
    }

    fn tile_rows(&self) -> Vec<Vec<String>> {
        let place = |[row, col]: [usize; 2]| format!("{},{}", row + 1, col + 1);
        let row = |tile: u8| {
            let [at, home] = self.places(tile);
            let [rows, cols] = [0, 1].map(|axis| at[axis].abs_diff(home[axis]));
            let (misplaced, straight) = (u8::from(at != home), (rows as f64).hypot(cols as f64));
            let steps = format!("{rows} + {cols} = {}", rows + cols);
            vec![tile.to_string(), place(at), place(home), misplaced.to_string(), steps, decimal(straight)]
        };
        let sums = [Heuristic::Misplaced, Heuristic::Manhattan, Heuristic::Euclidean]
            .map(|heuristic| self.of(&heuristic).map(decimal).unwrap_or_default());
        let header = ["tile", "row,col", "home", "misplaced", "manhattan", "euclidean"].map(String::from);
        let total = ["sum", "", ""].map(String::from).into_iter().chain(sums).collect();
        [header.into()].into_iter().chain(self.tiles().map(row)).chain([total]).collect()
    }

    /// The pairs of tiles that are in their own row or column, the wrong way round.
    fn conflicts(&self) -> String {
        let mut pairs = Vec::new();
        for (a, b) in self.tiles().flat_map(|a| self.tiles().filter(move |&b| a < b).map(move |b| (a, b))) {
            let ([at, home], [other_at, other_home]) = (self.places(a), self.places(b));
            for (line, along, name) in [(0, 1, "row"), (1, 0, "column")] {
                let share_line = [home, other_at, other_home].iter().all(|place| place[line] == at[line]);
                if share_line && (at[along] < other_at[along]) != (home[along] < other_home[along]) {
                    pairs.push(format!("{a} and {b} in {name} {}", at[line] + 1));
                }
            }
        }
        if pairs.is_empty() {
            return "No two tiles are reversed in their own row or column, so linear-conflict adds nothing."
                .into();
        }
        let [with, without] =
            [Heuristic::LinearConflict, Heuristic::Manhattan].map(|one| self.of(&one).unwrap_or(0.0));
        format!(
            "Reversed in their own line: {}.\n{} must leave a line to let others by, and linear-conflict adds 2 for each.",
            pairs.join("; "),
            counted(((with - without) / 2.0) as u64, "tile")
        )
    }
}

/// Draws the board and the goal, and shows the working and then every value.
impl fmt::Display for Estimates {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let boards = strip([Panel::new("board", &self.board), Panel::new("goal", &self.goal)], USUAL_WIDTH);
        let values = self.estimates.iter().map(|(name, value)| vec![name.clone(), decimal(*value)]);
        let values: Vec<_> = values.chain([vec!["distance".into(), self.distance_text()]]).collect();
        if !(self.scale.counts_moves && self.goal.is_usual()) {
            return write!(f, "{boards}{}", table(&values, 1).trim_end());
        }
        write!(
            f,
            "{boards}{}\n{}\n\n{}",
            table(&self.tile_rows(), 0),
            self.conflicts(),
            table(&values, 1).trim_end()
        )
    }
}
