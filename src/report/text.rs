//! The pieces of plain-text output: numbers, tables and drawn boards.

use crate::{Board, puzzle::Scale};

/// `181,440`
pub fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

/// `1 move`, `2 moves`
pub fn counted(number: impl Into<u64>, noun: &str) -> String {
    let number = number.into();
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

impl Scale {
    /// `14 moves`, or `a cost of 108`.
    pub(crate) fn amount(self, units: impl Into<u64>) -> String {
        if self.counts_moves { counted(units, "move") } else { format!("a cost of {}", self.text(units)) }
    }

    /// `14 moves`, or `14 moves costing 108`.
    pub(crate) fn moves(self, length: impl Into<u64>, cost: u64) -> String {
        let cost = if self.counts_moves { String::new() } else { format!(" costing {}", self.text(cost)) };
        counted(length, "move") + &cost
    }
}

/// A value with up to four decimals, and none if it is whole.
pub fn decimal(value: f64) -> String {
    if value.abs() >= 1e9 {
        return format!("{value:.3e}");
    }
    format!("{value:.4}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// Rows in columns. The first `left` columns are flush left, and the rest flush right.
pub fn table(rows: &[Vec<String>], left: usize) -> String {
    let width = |column: usize| rows.iter().filter_map(|row| Some(row.get(column)?.chars().count())).max();
    let widths: Vec<usize> = (0..).map_while(width).collect();
    let line = |row: &Vec<String>| {
        let cell = |(column, (text, &width)): (usize, (&String, &usize))| {
            // `format!` panics at a width over 65,535, and a cell may hold a user's command.
            let padding = " ".repeat(width - text.chars().count());
            if column < left { format!("{text}{padding}") } else { padding + text }
        };
        let cells: Vec<String> = row.iter().zip(&widths).enumerate().map(cell).collect();
        format!("{}\n", cells.join("  ").trim_end())
    };
    rows.iter().map(line).collect()
}

/// A board to draw, under a caption.
pub struct Panel {
    pub caption: String,
    pub board: Board,
    /// The tile to show in brackets, or 0 for none.
    pub marked: u8,
}

impl Panel {
    pub fn new(caption: impl Into<String>, board: &Board) -> Panel {
        Panel { caption: caption.into(), board: board.clone(), marked: 0 }
    }

    fn lines(&self) -> Vec<String> {
        let digits = (self.board.size().cells() - 1).to_string().len();
        let rule = "─".repeat((digits + 1) * self.board.size().cols() + 1);
        let is_repeated = self.board.tiles().iter().filter(|&&tile| tile == self.marked).count() > 1;
        let row = |tiles: &[u8]| {
            // Neighbours share the space between them, which holds a bracket beside the marked tile.
            let mut text = String::from(" ");
            for &tile in tiles {
                match tile {
                    0 => text += &format!("{:>digits$} ", "·"),
                    _ if tile != self.marked || is_repeated => {
                        text += &format!("{:>digits$} ", self.board.name_of(tile))
                    }
                    _ => {
                        text.pop();
                        text += &format!("[{tile:>digits$}]");
                    }
                }
            }
            format!("│{text}│")
        };
        let mut lines = vec![format!(" {}", self.caption), format!("┌{rule}┐")];
        lines.extend(self.board.rows().map(row));
        lines.push(format!("└{rule}┘"));
        lines
    }
}

/// Boards of one size side by side, wrapped to `width` columns.
pub fn strip(panels: impl IntoIterator<Item = Panel>, width: usize) -> String {
    let drawn: Vec<Vec<String>> = panels.into_iter().map(|panel| panel.lines()).collect();
    let pitch = drawn.iter().flatten().map(|line| line.chars().count()).max().unwrap_or(0);
    let mut text = String::new();
    for row in drawn.chunks(((width + 1) / (pitch + 1)).max(1)) {
        for line in 0..row[0].len() {
            let joined: String = row.iter().map(|lines| format!("{:<pitch$} ", lines[line])).collect();
            text += joined.trim_end();
            text.push('\n');
        }
    }
    text
}

/// The width of text that has no terminal to fit.
pub const USUAL_WIDTH: usize = 80;
