//! Solutions and hints, for a person to read.

use std::fmt;

use maud::html;

use super::{
    html::figure,
    text::{Panel, USUAL_WIDTH, counted, strip, table},
};
use crate::{Board, Hint, HintMove, Notation, Solution};

impl Notation {
    /// What one written move names.
    pub(crate) fn meaning(self) -> &'static str {
        match self {
            Notation::Blank => "the blank's directions",
            Notation::Tile => "the sliding tile's directions",
            Notation::Number => "the tiles that slide",
        }
    }

    pub(crate) fn meaning_on(self, board: &Board) -> &'static str {
        if self.names_both(board) { "tiles with their directions" } else { self.meaning() }
    }
}

/// Depth-first search can take 100,000 moves, and nobody reads that many boards.
const MOST_DRAWN: usize = 500;

impl Solution {
    pub(crate) fn headline(&self, notation: Notation) -> String {
        let length = self.scale().moves(self.moves().len() as u64, self.cost());
        let promise = match self.lower_bound() {
            _ if self.is_optimal() => "optimal".to_owned(),
            Some(least) => {
                format!("perhaps not optimal (the distance is at least {})", self.scale().text(least))
            }
            None => "perhaps not optimal".to_owned(),
        };
        match self.written(notation) {
            moves if moves.is_empty() => format!("{length}: already solved"),
            moves => format!("{length}, {promise}, as {}: {moves}", notation.meaning_on(self.start())),
        }
    }

    fn panels(&self, notation: Notation) -> impl Iterator<Item = Panel> {
        let steps = (1..).zip(self.tile_moves()).zip(self.path().zip(self.path().skip(1)));
        let after = steps.map(move |((number, step), (before, board))| Panel {
            caption: format!("{number}: {}", notation.write(&before, &[step])),
            marked: step.tile,
            board,
        });
        std::iter::once(Panel::new("start", self.start())).chain(after.take(MOST_DRAWN))
    }

    fn truncation_note(&self) -> Option<String> {
        (self.moves().len() > MOST_DRAWN).then(|| format!("Only the first {MOST_DRAWN} moves are drawn.\n"))
    }

    pub(crate) fn drawn(&self, notation: Notation, width: usize) -> String {
        let boards = strip(self.panels(notation), width);
        format!("{}\n{boards}{}", self.headline(notation), self.truncation_note().unwrap_or_default())
    }

    /// The boards of the path as a fragment of HTML, for a notebook or a page.
    pub fn to_html(&self) -> String {
        let markup = html! {
            p { (self.headline(Notation::Blank)) }
            (figure(self.panels(Notation::Blank)))
            @if let Some(note) = self.truncation_note() { p { (note) } }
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

impl Hint {
    pub(crate) fn listed(&self, notation: Notation) -> String {
        let leaves = if self.exact { "leaves" } else { "leaves at most" };
        let remark = |choice: &HintMove| match (choice.optimal, self.is_planned(choice)) {
            (true, _) => "optimal",
            (_, true) => "best found",
            _ => "",
        };
        let row = |choice: &HintMove| {
            vec![
                format!("  {}", self.written(choice, notation)),
                format!("slides tile {}", choice.tile),
                format!("{leaves} {}", self.scale.text(choice.distance)),
                remark(choice).to_owned(),
            ]
        };
        let [distance, lower_bound] = [self.distance, self.lower_bound].map(|units| self.scale.text(units));
        let meaning = notation.meaning_on(&self.board);
        let moves = table(&self.moves.iter().map(row).collect::<Vec<_>>(), 4);
        if self.exact {
            let solutions = counted(self.solutions, "optimal solution");
            return format!("distance {distance}, with {solutions}; moves are {meaning}\n{moves}");
        }
        let least =
            if self.lower_bound < self.distance { format!("{lower_bound} to ") } else { String::new() };
        let plan = self.written_plan(notation);
        format!("distance {least}{distance}; moves are {meaning}\n{moves}plan: {plan}\n")
    }
}

/// The distance, then one line for each move.
impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.listed(Notation::Blank).trim_end())
    }
}
