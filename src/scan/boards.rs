//! Finds the boards of a known size among whatever else a text holds.
//!
//! Cells that follow one another and hold each tile once are a board: on one line, as the rows of a
//! grid, or as a list wrapped over lines.

use std::ops::Range;

use super::{
    cell::Cell,
    token::{Kind, Token, plain, tokens},
};
use crate::{Board, Size};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FoundBoard {
    pub board: Board,
    /// In bytes, from the first cell to the last of each line or row that it is written in.
    pub pieces: Vec<Range<usize>>,
}

impl FoundBoard {
    /// From its first cell to its last. Those of grids that stand side by side overlap.
    pub fn span(&self) -> Range<usize> {
        self.pieces[0].start..self.pieces[self.pieces.len() - 1].end
    }
}

/// The boards that are looked for.
#[derive(Clone, Copy)]
pub struct Sought<'a> {
    pub size: Size,
    /// A board with the same tiles, unless they are each there once.
    like: Option<&'a Board>,
}

impl From<Size> for Sought<'_> {
    fn from(size: Size) -> Self {
        Sought { size, like: None }
    }
}

impl<'a> From<&'a Board> for Sought<'a> {
    fn from(board: &'a Board) -> Self {
        Sought { size: board.size(), like: Some(board).filter(|board| !board.is_usual()) }
    }
}

/// Every such board in a text, in order.
pub fn boards(text: &str, sought @ Sought { size, .. }: Sought) -> Vec<FoundBoard> {
    let (mut boards, mut waiting, mut line, mut number) = (Vec::new(), Vec::new(), Vec::new(), 0);
    let mut tokens = tokens(text).peekable();
    while tokens.peek().is_some() {
        line.clear();
        line.extend(tokens.by_ref().take_while(|token| token.kind != Kind::LineEnd));
        let is_rule = !line.is_empty() && line.iter().all(|token| matches!(token.kind, Kind::Mark(_)));
        number += usize::from(!is_rule);
        for run in runs(text, &line, number, size) {
            let mut found = on_one_line(&run, sought);
            if found.is_empty() {
                waiting.push(run);
                found =
                    in_rows(&waiting, sought).unwrap_or_else(|| Vec::from_iter(wrapped(&waiting, sought)));
            }
            if !found.is_empty() {
                waiting.clear();
            } else if waiting.len() > 2 * size.cells() {
                waiting.drain(..size.cells());
            }
            boards.append(&mut found);
        }
    }
    boards
}

#[derive(Clone)]
struct Tile {
    number: u8,
    span: Range<usize>,
    /// How many characters it ends after the tile before it, or else after the last word.
    advance: usize,
    follows_bracket: bool,
}

/// Tiles on one line with no word between them.
#[derive(Clone, Default)]
struct Run {
    tiles: Vec<Tile>,
    /// Rules are not counted.
    line: usize,
    /// Punctuation and empty fields, which are the blank only if one is lacking, each with the number
    /// of tiles before it.
    possible_blanks: Vec<(usize, Range<usize>)>,
}

impl Run {
    /// The least distance between two tiles.
    fn pitch(&self) -> usize {
        self.tiles.iter().skip(1).map(|tile| tile.advance).min().unwrap_or(0)
    }

    fn with_blank(&self, place: usize, span: Range<usize>) -> Vec<Tile> {
        let mut tiles = self.tiles.clone();
        tiles.insert(place, Tile { number: 0, span, advance: 1, follows_bracket: false });
        tiles
    }

    fn with_possible_blank(&self) -> Option<Vec<Tile>> {
        let [(place, span)] = &self.possible_blanks[..] else { return None };
        Some(self.with_blank(*place, span.clone()))
    }

    /// Its tiles with a blank where it leaves more room than a full row does, or else at its end.
    fn with_gap(&self, full: &Run) -> Vec<Tile> {
        let room = |place: usize| self.tiles[place].advance.saturating_sub(full.tiles[place].advance);
        let widest = (0..self.tiles.len()).max_by_key(|&place| room(place));
        let place = widest.filter(|&place| 2 * room(place) >= full.pitch()).unwrap_or(self.tiles.len());
        let at = self.tiles.get(place).map_or_else(|| self.tiles[place - 1].span.end, |tile| tile.span.start);
        self.with_blank(place, at..at)
    }
}

fn runs(text: &str, line: &[Token], number: usize, size: Size) -> Vec<Run> {
    let numbers = || line.iter().filter(|token| token.kind == Kind::Number);
    if numbers().next().is_none() {
        return Vec::new();
    }
    // Each digit is a tile in `123` and `4_6`, but not in `01 02 03`.
    let is_padded =
        numbers().count() > 1 && numbers().all(|token| token.text.len() == 2 && token.text.starts_with('0'));
    let has_digit_tiles = size.cells() <= 10 && !is_padded;
    let mut runs = vec![Run { line: number, ..Run::default() }];
    let mut last_end = text[..line[0].start].trim_end_matches([' ', '\t']).len();
    let (mut at, mut follows_bracket, mut has_words) = (0, false, false);
    while let Some(token) = line.get(at) {
        let (before, rest) = line.split_at(at);
        let touches_number = |other: Option<&Token>| {
            other.is_some_and(|other| {
                other.kind == Kind::Number && (other.end() == token.start || other.start == token.end())
            })
        };
        let (follows_number, leads_number) = (touches_number(before.last()), touches_number(rest.get(1)));
        let run = runs.last_mut().expect("there is always a run");
        let mut push = |number: usize, span: Range<usize>| {
            // Some programs write the blank as the number after the last tile.
            let number = (number % size.cells()) as u8;
            let advance = text[last_end.min(span.end)..span.end].chars().count();
            last_end = span.end;
            run.tiles.push(Tile {
                number,
                span,
                advance,
                follows_bracket: std::mem::take(&mut follows_bracket),
            });
        };
        at += 1;
        let word = plain(token.text);
        // In `the blank`, it is prose.
        let follows_word = before.last().is_some_and(|before| before.kind == Kind::Word);
        match (token.kind, Cell::of(&word)) {
            (Kind::Number, _) if has_digit_tiles && digits(&word).all(|digit| digit <= size.cells()) => {
                for ((offset, written), digit) in token.text.char_indices().zip(digits(&word)) {
                    push(digit, token.start + offset..token.start + offset + written.len_utf8());
                }
            }
            (_, Some(Cell::Number(number))) if usize::from(number) <= size.cells() => {
                push(number.into(), token.span())
            }
            (Kind::Blank, _) => push(0, token.span()),
            (Kind::Word, Some(cell)) if cell.may_be_blank() && !follows_word => push(0, token.span()),
            (Kind::Mark('-'), _) if leads_number && !follows_number && rest[1].text == "1" => {
                push(0, token.start..rest[1].end());
                at += 1;
            }
            (Kind::Word, _) if call_length(rest) > 0 => at += call_length(rest) - 1,
            (Kind::Word | Kind::Number | Kind::Mark(':' | '='), _) => {
                has_words = true;
                runs.push(Run { line: number, ..Run::default() });
                // A row after a prompt is measured from past the prompt's space.
                last_end = token.end() + usize::from(text[token.end()..].starts_with(' '));
            }
            (kind, cell) => {
                follows_bracket |= matches!(kind, Kind::Mark('[' | ']' | '(' | ')'));
                let ends_empty_field = matches!(kind, Kind::Mark('|' | ',' | '&'))
                    && before.last().is_some_and(|before| before.kind == kind);
                if ends_empty_field || cell == Some(Cell::Blank) && (leads_number || !follows_number) {
                    run.possible_blanks.push((run.tiles.len(), token.span()));
                }
            }
        }
    }
    // `Step 3` and `Nodes: 786` are no rows.
    let is_figure = |run: &Run| has_words && run.pitch() <= 1 && run.tiles.len() + 1 < size.cells();
    runs.retain(|run| !run.tiles.is_empty() && !is_figure(run));
    runs
}

/// The value of each digit, and a large one for any other character.
fn digits(word: &str) -> impl Iterator<Item = usize> {
    word.chars().map(|c| c.to_digit(10).map_or(usize::MAX, |digit| digit as usize))
}

/// How many tokens name a function that only wraps tiles, as `array(` and `np.int64(` do.
fn call_length(tokens: &[Token]) -> usize {
    let length = tokens.iter().take(6).position(|token| token.kind == Kind::Mark('(')).unwrap_or(0);
    let is_joined = tokens[..=length].windows(2).all(|pair| pair[0].end() == pair[1].start);
    if is_joined && matches!(tokens[0].text, "np" | "array") { length } else { 0 }
}

fn board<'a>(
    Sought { size, like }: Sought,
    pieces: impl Iterator<Item = &'a [Tile]> + Clone,
) -> Option<FoundBoard> {
    let tiles: crate::puzzle::Tiles = pieces.clone().flatten().map(|tile| tile.number).collect();
    let board = match like {
        _ if tiles.len() != size.cells() => return None,
        Some(like) => Board::for_goal(like, &tiles).ok()?,
        None => Board::if_permutation(size, tiles)?,
    };
    let span = |piece: &[Tile]| piece[0].span.start..piece[piece.len() - 1].span.end;
    Some(FoundBoard { board, pieces: pieces.map(span).collect() })
}

/// The boards that are whole on one line, perhaps with other numbers before or after each.
fn on_one_line(run: &Run, sought @ Sought { size, .. }: Sought) -> Vec<FoundBoard> {
    let tiles = &run.tiles;
    if tiles.len() + 1 == size.cells() {
        return Vec::from_iter(
            run.with_possible_blank().and_then(|tiles| board(sought, [&*tiles].into_iter())),
        );
    }
    let at = |start: usize| board(sought, [tiles.get(start..start + size.cells())?].into_iter());
    let apart = |place: usize| (tiles[place].follows_bracket, tiles[place].advance);
    let (mut boards, mut start) = (Vec::new(), 0);
    while start + size.cells() <= tiles.len() {
        // `8 [1 2 3 4 0 6 7 5 8]` has each tile once from either 8.
        let has_extra = !(tiles.len() - start).is_multiple_of(size.cells());
        let starts_later =
            || has_extra && at(start + 1).is_some() && apart(start + 1) >= apart(start + size.cells());
        match at(start).filter(|_| !starts_later()) {
            Some(board) => {
                boards.push(board);
                start += size.cells();
            }
            None => start += 1,
        }
    }
    boards
}

/// The boards whose rows are the last runs: one, or several side by side.
fn in_rows(runs: &[Run], sought @ Sought { size, .. }: Sought) -> Option<Vec<FoundBoard>> {
    let rows = &runs[runs.len().checked_sub(size.rows())?..];
    let spacing = |pair: &[Run]| pair[1].line - pair[0].line;
    let full = rows.iter().max_by_key(|row| row.tiles.len())?;
    let width = full.tiles.len();
    let is_even = rows.windows(2).all(|pair| spacing(pair) == spacing(rows));
    if !is_even || !width.is_multiple_of(size.cols()) {
        return None;
    }
    let filled = |row: &Run| match width - row.tiles.len() {
        0 => Some(row.tiles.clone()),
        1 => row.with_possible_blank().or_else(|| (width == size.cols()).then(|| row.with_gap(full))),
        _ => None,
    };
    let rows: Vec<Vec<Tile>> = rows.iter().map(filled).collect::<Option<_>>()?;
    let at = |left: usize| board(sought, rows.iter().map(|row| &row[left..left + size.cols()]));
    (0..width).step_by(size.cols()).map(at).collect()
}

/// The board that the last runs make if they are one list, wrapped over lines that follow one another.
fn wrapped(runs: &[Run], sought @ Sought { size, .. }: Sought) -> Option<FoundBoard> {
    let mut cells = 0;
    let first = runs.iter().rposition(|run| {
        cells += run.tiles.len();
        cells >= size.cells()
    })?;
    let is_one_list = runs[first..].windows(2).all(|pair| pair[1].line == pair[0].line + 1);
    (is_one_list && cells == size.cells())
        .then(|| board(sought, runs[first..].iter().map(|run| &run.tiles[..])))?
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(text: &str) -> Vec<(String, &str)> {
        let shown = |found: FoundBoard| (found.board.to_string(), &text[found.span()]);
        boards(text, Size::default().into()).into_iter().map(shown).collect()
    }

    #[test]
    fn a_board_is_found_in_any_form_with_its_place() {
        for [before, board, after] in [
            ["Step 1: ", "123406758", ", then 5."],
            ["é ", "1234*6758", ""],
            ["8 [", "1 2 3 4 0 6 7 5 8", "]"],
            ["So [[", "1, 2, 3], [4, '', 6], [7, 5, 8", "]]"],
            ["[np.int64(", "1), np.int64(2), 3, 4, -1, 6, 7, 5, 8", "]"],
            ["| 1 | Down | ", "1 2 3 / 4 □ 6 / 7 5 8", " |"],
            ["Move 2\n", "1 2 3\r\n4   6\r\n7 5 8", "\nCost: 3"],
            ["| ", "1 | 2 | 3 |\n|-|-|-|\n| 4 | | 6 |\n| 7 | 5 | 8", " |"],
            ["│ ", "1 │ 2 │ 3 │\n├───┼───┼───┤\n│ 4 │   │ 6 │\n├───┼───┼───┤\n│ 7 │ 5 │ 8", " │"],
            [r"\begin{bmatrix} ", r"1 & 2 & 3 \\ 4 & \square & 6 \\ 7 & 5 & 8", r" \end{bmatrix}"],
            ["", "1 2 3\n4 . 6\n7 5 8", ""],
            ["", "1, 2, 3, 4, blank,\n6, 7, 5, 8", "."],
        ] {
            let text = [before, board, after].concat();
            assert_eq!(found(&text), [("1 2 3/4 0 6/7 5 8".into(), board)], "{text}");
        }
    }

    #[test]
    fn grids_may_stand_side_by_side() {
        let found = boards("1 2 3    1 2 3\n4 _ 6 -> 4 5 6\n7 5 8    7 _ 8", Size::default().into());
        assert_eq!(found[0].pieces, [0..5, 15..20, 30..35]);
        assert_eq!(found[1].board.to_string(), "1 2 3/4 5 6/7 0 8");
    }

    #[test]
    fn tiles_without_a_blank_are_no_board() {
        for text in ["Without the blank 1, 2, 3, 4, 6, 7, 5, 8.", "**1 2 3 4 6 7 5 8**", "5, 8"] {
            assert_eq!(found(text), [], "{text}");
        }
    }
}
