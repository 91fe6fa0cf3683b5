//! Solutions and hints, for a person to read.

use std::fmt;

use maud::html;

use super::{
    html::figure,
    text::{Panel, USUAL_WIDTH, counted, strip, table},
};
use crate::{Hint, HintMove, Notation, Solution};

impl Notation {
    /// What one written move names.
    pub(crate) fn meaning(self) -> &'static str {
        match self {
            Notation::Blank => "the blank's directions",
            Notation::Tile => "the sliding tile's directions",
            Notation::Number => "the tiles that slide",
        }
    }
}

/// Depth-first search can take 100,000 moves, and nobody reads that many boards.
const MOST_DRAWN: usize = 500;

impl Solution {
    fn headline(&self, notation: Notation) -> String {
        let length = counted(self.moves().len() as u64, "move");
        let promise = if self.is_optimal() { "optimal" } else { "perhaps not optimal" };
        match notation.write(self.start(), self.moves()) {
            moves if moves.is_empty() => format!("{length}: already solved"),
            moves => format!("{length}, {promise}, as {}: {moves}", notation.meaning()),
        }
    }

    fn panels(&self, notation: Notation) -> impl Iterator<Item = Panel> {
        let steps = (1..).zip(self.moves()).zip(self.path().zip(self.path().skip(1)));
        let after = steps.map(move |((number, &step), (before, board))| Panel {
            caption: format!("{number}: {}", notation.write(&before, &[step])),
            marked: board.tiles()[before.blank()],
            board,
        });
        std::iter::once(Panel::new("start", self.start())).chain(after.take(MOST_DRAWN))
    }

    fn cut_note(&self) -> Option<String> {
        (self.moves().len() > MOST_DRAWN).then(|| format!("Only the first {MOST_DRAWN} moves are drawn.\n"))
    }

    pub(crate) fn drawn(&self, notation: Notation, width: usize) -> String {
        let boards = strip(self.panels(notation), width);
        format!("{}\n{boards}{}", self.headline(notation), self.cut_note().unwrap_or_default())
    }

    /// The boards of the path as a fragment of HTML, for a notebook or a page.
    pub fn to_html(&self) -> String {
        let markup = html! {
            p { (self.headline(Notation::Blank)) }
            (figure(self.panels(Notation::Blank)))
            @if let Some(note) = self.cut_note() { p { (note) } }
        };
        markup.into_string()
    }
}

/// Draws the boards of the path, with the tile that moved in brackets.
impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.drawn(Notation::Blank, USUAL_WIDTH).trim_end())
    }
}

impl HintMove {
    pub(crate) fn written(&self, notation: Notation) -> String {
        notation.letter(self.direction).map_or_else(|| self.tile.to_string(), String::from)
    }
}

impl Hint {
    pub(crate) fn listed(&self, notation: Notation) -> String {
        let row = |choice: &HintMove| {
            vec![
                format!("  {}", choice.written(notation)),
                format!("slides tile {}", choice.tile),
                format!("leaves {}", choice.distance),
                if choice.optimal { "optimal" } else { "" }.to_owned(),
            ]
        };
        format!(
            "distance {}, with {}; moves are {}\n{}",
            self.distance,
            counted(self.solutions, "optimal solution"),
            notation.meaning(),
            table(&self.moves.iter().map(row).collect::<Vec<_>>(), 4)
        )
    }
}

/// The distance, then one line for each move.
impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.listed(Notation::Blank).trim_end())
    }
}
