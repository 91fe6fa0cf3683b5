//! What stands beside a board on its line: an index in front, a length or the like behind, or its goal.

use smallvec::SmallVec;

use super::{
    fault::{Note, Setting},
    line::{self, Context},
    options::Given,
    pieces::{Part, Piece},
    record::Parsed,
};
use crate::Goal;

/// How many words stand before and after the board.
type Widths = (usize, usize);
const INDEX: Widths = (1, 0);
const LENGTH: Widths = (0, 1);
/// Korf's table has the most: an index, then an estimate, a length and a count of nodes.
const WIDER: [Widths; 6] = [(1, 1), (0, 2), (2, 0), (1, 2), (0, 3), (1, 3)];

#[derive(Default)]
pub struct Margins {
    /// Those of the last line that had any.
    usual: Option<Widths>,
    /// The index that the next line would have, while they count up.
    next_index: Option<u64>,
}

impl Margins {
    /// Whether a line starts with the index that comes next.
    pub fn expect(&self, pieces: &[Piece]) -> bool {
        self.next_index.is_some()
            && self.next_index == pieces.first().and_then(|first| first.text.parse().ok())
    }

    /// The board in a line that has other words too. The last line's margins are tried first. If the boards
    /// before had none, this is `among_bare` ones, and an extra number is a typing mistake.
    pub fn read(&mut self, pieces: &[Piece], context: Context, among_bare: bool) -> Option<Parsed> {
        let words = places_of_words(pieces);
        let index = pieces[*words.first()?].text.parse::<u64>().ok();
        // An index is believed if it goes on with a count, or starts one at 0 or 1. A name needs no count.
        let is_next = index.is_some() && index == self.next_index;
        let is_indexed = is_next || index.is_none_or(|index| index <= 1);
        let inner = |(before, after): Widths| {
            let inside = words.get(before..words.len().checked_sub(after)?)?;
            let is_board = |&at: &usize| {
                pieces[at].text.len() >= 9 && line::compact(pieces[at].text, Given::default()).is_ok()
            };
            let hides_board = words[..before].iter().chain(&words[words.len() - after..]).any(is_board);
            let is_slash = |at: usize| pieces.get(at).is_some_and(|piece| piece.part == Part::Slash);
            let cuts_row = before > 0 && is_slash(words[0] + 1) || after > 0 && is_slash(inside.last()? + 1);
            line::board(&pieces[*inside.first()?..=*inside.last()?], context)
                .filter(|_| !hides_board && !cuts_row)
        };
        let sound = |widths| {
            let (board, note) = inner(widths)?.ok()?;
            let is_large = board.size().cells() >= 6 || context.given.size.is_some();
            (widths == INDEX && is_indexed || note.is_none() && is_large).then_some((widths, (board, note)))
        };
        // Ten different tiles are more likely 2x5, unless they are index 0 and a board with 9 for the blank.
        let is_oblong = || matches!(inner((0, 0)), Some(Err(fault)) if fault.setting == Some(Setting::Size));
        let has_high_blank = || {
            index == Some(0)
                && sound(INDEX).is_some_and(|(_, (board, _))| Goal::naming(&board) != Goal::BlankLast)
        };

        let (widths, read) = match self.usual {
            Some(usual) if is_next => (usual, inner(usual)?),
            Some(usual) if sound(usual).is_some() => (usual, inner(usual)?),
            None if among_bare && !is_indexed || is_oblong() && !has_high_blank() => return None,
            _ => match (sound(INDEX), sound(LENGTH)) {
                (Some((_, read)), None) if is_indexed => (INDEX, Ok(read)),
                (Some(indexed), Some(with_length)) => {
                    let (widths, (board, _)) = if is_indexed { indexed } else { with_length };
                    (widths, Ok((board, Some(Note::IndexOrLength { is_index: is_indexed }))))
                }
                _ if among_bare && self.usual.is_none() => return None,
                (indexed, with_length) => {
                    match indexed.or(with_length).or_else(|| WIDER.into_iter().find_map(sound)) {
                        Some((widths, (board, _))) => (widths, Ok((board, Some(Note::Margins)))),
                        // The board is mistyped, and its own fault says more than the line's.
                        None => {
                            let is_whole = index.is_some() && context.given.is_whole(words.len() - 1);
                            let widths = self.usual.or((is_indexed && is_whole).then_some(INDEX))?;
                            (widths, Err(inner(widths)?.err().filter(|fault| !fault.is_unlike_board)?))
                        }
                    }
                }
            },
        };
        self.usual = Some(widths);
        self.next_index = index.filter(|_| is_indexed && widths.0 == 1).map(|index| index + 1);
        Some(read)
    }
}

fn places_of_words(pieces: &[Piece]) -> SmallVec<[usize; 32]> {
    (0..pieces.len()).filter(|&at| pieces[at].part == Part::Word).collect()
}

/// Two boards on one line.
pub fn halves(pieces: &[Piece], context: Context) -> Option<[Parsed; 2]> {
    let words = Some(places_of_words(pieces)).filter(|words| words.len().is_multiple_of(2))?;
    let (left, right) = pieces.split_at(*words.get(words.len() / 2)?);
    let sound = |half| line::board(half, context).filter(Result::is_ok);
    Some([sound(left)?, sound(right)?])
}
