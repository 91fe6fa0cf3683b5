//! Finds moves, lengths and boards among whatever else a solver prints.

use crate::{Board, Reader, Size, notation::Written};

const PROMPTS: [&str; 2] = ["enter", "input"];

/// The moves that end a line or fill a list, and the letters before them as their label.
/// `Move 3: up` gives `move` and `up`. With `numbers`, the moves are tiles.
pub fn labelled_moves(line: &str, numbers: bool) -> (String, &str) {
    let is_moves = |word: &str| match Written::read(word) {
        Some(Written::Tiles(_)) => numbers,
        Some(Written::Directions(moves)) => !numbers || moves.is_empty(),
        None => false,
    };
    // A list may have other fields after it: `{"moves": ["up"], "length": 1}`.
    if let Some((before, rest)) = line.split_once('[')
        && let Some((list, after)) = rest.split_once(']')
        && after.contains(char::is_alphabetic)
        && !list.is_empty()
        && is_moves(list)
    {
        return (label(before), list);
    }
    let after_label =
        line.rfind([':', '=']).filter(|&at| !line[at..].starts_with("=>")).map_or(0, |at| at + 1);
    let mut start = line.len();
    for word in
        line[after_label..].split_inclusive(char::is_whitespace).rev().take_while(|word| is_moves(word))
    {
        start -= word.len();
    }
    (label(&line[..start]), &line[start..])
}

/// The words of a text in lower case, less plurals, so that `1 move` and `2 moves` agree.
fn label(text: &str) -> String {
    let words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    words.map(|word| word.to_lowercase().trim_end_matches('s').to_owned()).collect::<Vec<_>>().join(" ")
}

/// Each whole number on a line, labelled by the words around it.
pub fn labelled_numbers(line: &str) -> Vec<(String, i64)> {
    let mut found = Vec::new();
    // In `Enter 9 tiles (0 for the blank): 12`, the whole prompt is the label.
    if let Some((prompt, answer)) = line.rsplit_once(':')
        && let (label, Ok(number)) = (label(prompt), answer.trim().parse())
        && PROMPTS.iter().any(|word| label.contains(word))
    {
        found.push((label, number));
    }
    for clause in line.split([',', ';', '|', '(', ')']) {
        let words: Vec<&str> =
            clause.split_inclusive([' ', '\t', ':', '=']).filter(|word| !word.trim().is_empty()).collect();
        let mut since = 0;
        for (place, word) in words.iter().enumerate() {
            if let Ok(number) = word.trim_matches([' ', '\t', '.', '!', '}', ':']).parse() {
                let before = words[since..place].concat();
                let after = words.get(place + 1).filter(|_| !before.contains([':', '='])).unwrap_or(&"");
                found.push((label(&format!("{before} {after}")), number));
                since = place + 1;
            }
        }
    }
    found
}

/// How surely a label names a solution's length, 0 being surest. `None` if it does not.
pub fn length_rank(label: &str) -> Option<usize> {
    let others = [
        "node",
        "expand",
        "generat",
        "explor",
        "visit",
        "max",
        "time",
        "manhattan",
        "heuristic",
        "search",
        "initial",
    ];
    let names = ["move", "length", "cost", "step", "distance", "depth"];
    let label = label.replace("goal node", "goal");
    let rank = names.iter().chain(&PROMPTS).position(|word| label.contains(word));
    rank.filter(|_| !others.iter().any(|word| label.contains(word)))
}

/// Every board printed, or `None` if something that began as a board could not be read.
pub fn boards(output: &str, size: Size) -> Option<Vec<Board>> {
    // A line with words is a title, but may end in a board: `Step 3: 1 2 3 ...`.
    let has_words = |text: &str| {
        text.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 1 && !crate::notation::is_tile(word))
    };
    let is_board = |text: &str| Board::parse_sized(text, size).is_ok();
    let mut kept = String::new();
    for line in output.lines() {
        let value = line.rsplit([':', '=']).next().unwrap_or(line);
        let is_row = line.contains(['[', '('])
            || line.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()).count() + 1
                >= size.cols().max(3)
            || line.trim().len() == size.cols();
        kept.push_str(match () {
            () if is_board(value) => value,
            () if !line.contains(char::is_alphanumeric) || !has_words(line) && is_row => line,
            () => "Title",
        });
        kept.push('\n');
    }
    Reader::with_size(kept.as_bytes(), size).map(|record| record.ok()?.into_board().ok()).collect()
}
