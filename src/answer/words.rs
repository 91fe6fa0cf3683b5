//! Gives each token of a text its meaning for an answer. Boards and the numbers of lists are picked out
//! first, so that neither is taken for moves.

use std::ops::Range;

use crate::{
    Move, Size,
    scan::{self, Cell, FoundBoard, Kind, Token, is_among},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Word<'a> {
    Direction(Move),
    /// A number with nothing to say what it is.
    Number(u32),
    /// The 2 of `R2`.
    Suffix(u32),
    /// `twice`, `2 times`, `x2`
    Times(u32),
    /// `2 moves`
    Length(u32),
    /// The number in `tile 5` or `slide 5`.
    Tile(u32),
    SomeTile,
    Blank,
    Verb,
    Swap,
    /// `(2, 1)`, `position 4`, `into the blank`
    Place,
    /// `then`, `finally`
    Then,
    /// A board, or one of its rows.
    Board,
    /// A remark in round brackets after a direction.
    Aside,
    /// `2.` or `Step 2:`, where it starts an item of a list.
    Item(u32),
    /// Punctuation that may stand among moves, or a line's end. `→` is any arrow or dash that only links.
    Mark(char),
    /// Any word that moves are not written in. `|` starts a row of a table.
    Other(&'a str),
}

use Word::*;

/// In the order of [`Move::ALL`]. Of two that start alike, the longer is first.
const DIRECTIONS: [&[&str]; 4] = [
    &["upwards", "upward", "uparrow", "up", "u", "north", "↑", "⬆", "⇧", "上"],
    &["downwards", "downward", "downarrow", "down", "d", "south", "↓", "⬇", "⇩", "下"],
    &["leftwards", "leftward", "leftarrow", "left", "l", "west", "←", "⬅", "⇦", "左"],
    &["rightwards", "rightward", "right", "r", "east", "→", "➡", "⇨", "右"],
];
/// Beside one of these, a direction names a place.
const PLACES: &str = "top bottom upper lower middle center corner column place order";
/// Words and signs that say nothing about which move is meant, with those of LaTeX and Markdown.
const FILLERS: &str = "moves slides go goes step steps action direction the a it its we i you let should will just \
    so and by to into in from one once again back first second third now space spaces spot cell square position \
    slot times text texttt textbf mathrm mathbf mathtt quad boxed";
const DECORATION: &str = "*`$\\{}\"'#~&✅✓✔🎉\u{fe0f}";

/// The directions that a word spells, as `down` and `rdlu` do.
pub fn directions(mut word: &str) -> Option<Vec<Move>> {
    let mut spelled = Vec::new();
    while !word.is_empty() {
        let (step, rest) = Move::ALL.into_iter().zip(DIRECTIONS).find_map(|(step, spellings)| {
            Some((step, spellings.iter().find_map(|spelling| word.strip_prefix(spelling))?))
        })?;
        spelled.push(step);
        word = rest;
    }
    Some(spelled).filter(|spelled| !spelled.is_empty())
}

impl Word<'_> {
    pub fn names_a_move(&self) -> bool {
        matches!(self, Direction(_) | Number(_) | Suffix(_) | Times(_) | Tile(_))
    }
}

pub struct Words<'a> {
    pub text: &'a str,
    pub all: Vec<Word<'a>>,
    /// Where each word ends in the text.
    ends: Vec<usize>,
    pub boards: Vec<FoundBoard>,
    size: Size,
    /// The last word as it was written, but for articles. It is empty after a number or punctuation.
    previous: &'a str,
    last_item: Option<u32>,
    has_other_arrows: bool,
}

impl<'a> Words<'a> {
    /// `text` must be [plain](scan::plain), and in lower case.
    pub fn new(text: &'a str, sought @ scan::Sought { size, .. }: scan::Sought) -> Words<'a> {
        let boards = scan::boards(text, sought);
        let mut rows: Vec<_> = boards.iter().flat_map(|found| found.pieces.clone()).collect();
        rows.sort_unstable_by_key(|row| row.start);
        let mut rows = rows.into_iter().peekable();
        let has_other_arrows =
            text.contains(['↑', '↓', '←']) || text.contains("narrow") || text.contains("uparrow");
        let (all, ends) = (Vec::new(), Vec::new());
        let mut words =
            Words { text, all, ends, boards, size, previous: "", last_item: None, has_other_arrows };
        for token in scan::tokens(text) {
            if let Some(row) = rows.next_if(|row| row.start < token.end()) {
                words.replace(0, Board, row.end);
            } else if words.ends.last().is_none_or(|&end| end <= token.start) {
                words.add(token);
            }
        }
        words
    }

    /// Where some words lie in the text, with the fillers before them.
    pub fn span(&self, words: Range<usize>) -> Range<usize> {
        let end = |count: usize| count.checked_sub(1).map_or(0, |last| self.ends[last]);
        end(words.start)..end(words.end)
    }

    /// Puts a word in the place of the last `count`.
    fn replace(&mut self, count: usize, word: Word<'a>, end: usize) {
        self.all.splice(self.all.len() - count.., [word]);
        self.ends.splice(self.ends.len() - count.., [end]);
    }

    fn add(&mut self, token: Token<'a>) {
        let (before, after) = (&self.text[..token.start], &self.text[token.end()..]);
        let found = match (token.kind, token.text) {
            (Kind::Blank, _) | (_, "the" | "a") => return,
            (Kind::Mark(mark), _) if DECORATION.contains(mark) => return,
            (Kind::Number, digits) => match digits.trim_end_matches(".0").parse() {
                Ok(number) if self.add_item(number, before, after) => None,
                Ok(number) => Some(self.number(number, before)),
                Err(_) => Some((0, Other(digits))),
            },
            (_, "→" | "rightarrow") => Some((0, self.arrow(after))),
            // The `ll` of `I'll` is no move, and nor is the name of a fence's language.
            (Kind::Word, _) if before.strip_suffix('\'').is_some_and(ends_in_letter) => None,
            (Kind::Word, _) if before.ends_with("```") && after.starts_with(['\r', '\n']) => None,
            (_, word)
                if directions(word).is_some()
                    && !is_among(self.previous, PLACES)
                    && !is_among(next_word(after), PLACES) =>
            {
                let steps = directions(word).unwrap_or_default();
                // `UL, DR` may be two solutions.
                if steps.len() > 1 && matches!(self.all[..], [.., Direction(_), Mark(',')]) {
                    self.replace(1, Mark(';'), token.start);
                }
                for step in steps {
                    self.replace(
                        0,
                        Direction(if self.previous == "from" { step.opposite() } else { step }),
                        token.end(),
                    );
                }
                None
            }
            (Kind::Word, word) => self.word(word, after),
            (Kind::LineEnd, _) => match self.all[..] {
                [.., Mark(',' | '[')] | [.., Direction(_), Mark('→')] => None,
                _ => Some((0, Mark('\n'))),
            },
            (Kind::Mark(mark), _) => self.mark(mark, token.text, before, after),
        };
        if let Some((count, word)) = found {
            self.replace(count, word, token.end());
        }
        match token.kind {
            Kind::Word => self.previous = token.text,
            Kind::Mark(':' | '=' | '-') if token.text != "-" || ends_in_letter(before) => {}
            _ => self.previous = "",
        }
    }

    /// A word's meaning, and how many words before it are a part of that. So too for numbers and marks.
    fn word(&self, word: &'a str, after: &str) -> Option<(usize, Word<'a>)> {
        if let [ref before @ .., Number(count) | Times(count)] = self.all[..] {
            let leads = directions(next_word(after)).is_some();
            // `Right 2 steps` repeats a move, `2 steps: DR` counts them all, and in `5 moves up` it is a verb.
            match word {
                "steps" if leads || matches!(before, [.., Direction(_)]) => return Some((1, Times(count))),
                "x" | "times" | "spaces" if !is_among(self.previous, "twice") => {
                    return Some((1, Times(count)));
                }
                "moves" | "steps" | "move" | "step" if !leads && is_among(self.previous, " two three") => {
                    return Some((1, Length(count)));
                }
                _ => {}
            }
        }
        // In `into the blank` and `with the tile`, neither is what moves.
        let is_object = is_among(self.previous, "into to with blank empty");
        let meaning = match word {
            "move" | "moved" | "moving" | "slide" | "sliding" | "shift" | "push" => Verb,
            "swap" | "swaps" | "swapping" | "exchange" | "switch" | "with" => Swap,
            "then" | "next" | "finally" | "lastly" | "followed" => Then,
            // `5 and 8` names tiles, but no order.
            "and" if matches!(self.all[..], [.., Number(_)]) && next_word(after) != "then" => Other(word),
            "twice" | "two" => Times(2),
            "thrice" | "three" => Times(3),
            _ if is_among(word, "tile tiles piece block number numbered labeled labelled marked") => {
                (!is_object).then_some(SomeTile)?
            }
            _ if is_among(word, FILLERS) => return None,
            _ if is_among(word, "gap hole zero") || Cell::of(word).is_some_and(Cell::may_be_blank) => {
                if is_object {
                    Place
                } else {
                    Blank
                }
            }
            _ => Other(word),
        };
        Some((0, meaning))
    }

    fn number(&self, number: u32, before: &str) -> (usize, Word<'a>) {
        let last = self.all.last();
        let meaning = match self.previous {
            "x" | "times" => return (usize::from(last == Some(&Blank)), Times(number)),
            "position" | "cell" | "to" | "from" => Place,
            _ if matches!(last, Some(Direction(_)))
                && before.ends_with(|c: char| c.is_alphabetic() || !c.is_ascii()) =>
            {
                Suffix(number)
            }
            _ if number == 0 || number as usize == self.size.cells() && matches!(last, Some(Verb | Swap)) => {
                Blank
            }
            "tile" | "number" | "numbered" => Tile(number),
            _ if matches!(last, Some(Verb | Swap | SomeTile)) => Tile(number),
            _ => Number(number),
        };
        (0, meaning)
    }

    /// `→` is a direction only where it links nothing.
    fn arrow(&self, after: &str) -> Word<'a> {
        let links = match self.all.last() {
            _ if !self.previous.is_empty() && !self.previous.ends_with("arrow") => {
                !is_among(self.previous, "text boxed answer")
            }
            Some(Number(_) | Tile(_) | Suffix(_)) => !self.has_other_arrows && !after.trim_start().is_empty(),
            Some(Board | Aside | Mark(']' | ')')) => true,
            _ => {
                after.trim_start_matches([' ', '[', '`']).starts_with(|c: char| c.is_ascii_alphanumeric())
                    && !self.has_other_arrows
            }
        };
        if links { Mark('→') } else { Direction(Move::Right) }
    }

    fn mark(&self, mark: char, text: &'a str, before: &str, after: &str) -> Option<(usize, Word<'a>)> {
        let side = self.size.rows().max(self.size.cols()) as u32;
        let is_index = |word: Word| word == Blank || matches!(word, Number(index) if index <= side);
        Some(match (mark, &self.all[..]) {
            (')', &[.., Mark('('), row, Mark(','), col])
            | (']', &[.., Blank | Verb | Swap | Place | Tile(_), Mark('['), row, Mark(','), col])
                if is_index(row) && is_index(col) =>
            {
                (4, Place)
            }
            (')', _) => self.aside_length().map_or((0, Mark(')')), |length| (length, Aside)),
            (']', [.., Mark('\n')]) => (1, Mark(']')),
            (',', [.., Mark(']')]) if after.trim_start().starts_with('[') => (0, Mark(';')),
            ('|', [] | [.., Mark('\n')]) => (0, Other("|")),
            ('>', [.., Mark('-' | '=')]) => (1, Mark('→')),
            ('-', _) if after.starts_with(' ') => (0, Mark('→')),
            ('-', _) if after.starts_with('1') && !before.ends_with(char::is_alphanumeric) => {
                (0, Other(text))
            }
            // `Direction.DOWN` is not two sentences.
            ('.', _) if ends_in_letter(before) && after.starts_with(char::is_alphabetic) => return None,
            ('!', _) => (0, Mark('.')),
            ('↔', _) => (0, Swap),
            _ => (0, if ".,;:=()[]<>|/-".contains(mark) { Mark(mark) } else { Other(text) }),
        })
    }

    /// How many words a remark has that ends here. `(twice)` is no remark, and nor is `(or left)`.
    fn aside_length(&self) -> Option<usize> {
        const LONGEST: usize = 60;
        let mut depth = 1;
        let length = 1 + self.all.iter().rev().take(LONGEST).position(|&word| {
            depth += i32::from(word == Mark(')')) - i32::from(word == Mark('('));
            depth == 0
        })?;
        let (before, remark) = self.all.split_at(self.all.len() - length);
        let is_more = matches!(remark, [_, Times(_) | Length(_)] | [_, Other("or") | Then, ..]);
        (matches!(before, [.., Direction(_) | Suffix(_) | Times(_)]) && !is_more).then_some(length)
    }

    /// Adds the number as an item's, if it starts a line or follows the last one.
    fn add_item(&mut self, number: u32, before: &str, after: &str) -> bool {
        let after = after.trim_start_matches('*');
        let (label, rest) = match (self.previous, after.strip_prefix(['.', ')', ':'])) {
            ("step" | "turn", rest) => (self.previous, rest.unwrap_or(after)),
            ("move" | "action", Some(rest)) if after.starts_with(':') => (self.previous, rest),
            // `4. 1. 2.` is three tiles, as NumPy prints them.
            (_, Some(rest)) if !matches!(rest.as_bytes(), [b' ', b'0'..=b'9', b'.', ..]) => ("", rest),
            _ => return false,
        };
        let before = before.trim_end_matches([' ', '#']).trim_end_matches(label);
        let before = before.trim_end_matches([' ', '\t', '*', '#', '-', '>']);
        let is_next =
            number == self.last_item.map_or(u32::from(before.ends_with(':')), |last| last.saturating_add(1));
        let is_inline = is_next
            && number > 0
            && !rest.trim_start_matches(' ').starts_with(['\r', '\n', ',', ']'])
            && !matches!(self.all[..], [.., Number(_), Mark(',')])
            && (!ends_in_letter(before) || !label.is_empty() || directions(self.previous).is_some());
        let is_item = (before.is_empty() || before.ends_with(['\r', '\n']) || is_inline)
            && !rest.trim_start().is_empty();
        if is_item {
            self.replace(
                usize::from(is_among(label, "move turn")),
                Item(number),
                self.text.len() - rest.len(),
            );
            self.last_item = Some(number);
        }
        is_item
    }
}

fn ends_in_letter(text: &str) -> bool {
    text.ends_with(char::is_alphabetic)
}

/// The word that starts a text, past `to the`.
fn next_word(text: &str) -> &str {
    let text = text.strip_prefix(" to the").unwrap_or(text).trim_start_matches(' ');
    text.split(|c: char| !c.is_alphabetic()).next().unwrap_or("")
}
