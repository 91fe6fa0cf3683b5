//! The histogram of distances as text.

use std::fmt;

use super::text::{grouped, table};
use crate::Stats;

const LONGEST_BAR: u64 = 50;

/// Draws the histogram.
impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let boards = grouped(self.boards);
        writeln!(
            f,
            "{boards} boards, mean distance {:.4}, diameter {}\n",
            self.mean,
            self.scale.text(self.diameter)
        )?;
        let mut rows = vec![vec!["distance".to_owned(), "boards".to_owned()]];
        let held = || (0u32..).zip(&self.histogram).filter(|&(_, &count)| count > 0);
        rows.extend(held().map(|(at, &count)| vec![at.to_string(), grouped(count)]));
        let most = self.histogram.iter().copied().max().unwrap_or(1);
        let bars = held().map(|(_, &count)| match (count * LONGEST_BAR / most) as usize {
            0 => "  ▏".to_owned(),
            length => format!("  {}", "█".repeat(length)),
        });
        for (line, bar) in table(&rows, 0).lines().zip(std::iter::once(String::new()).chain(bars)) {
            writeln!(f, "{line}{bar}")?;
        }
        write!(f, "\nhardest:")?;
        self.hardest.iter().try_for_each(|board| write!(f, "\n{board}"))
    }
}
