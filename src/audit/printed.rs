//! All that a program's output holds that could be its answer.

use std::{borrow::Cow, cell::OnceCell};

use crate::{
    Board, Notation, Size,
    answer::{Attempt, Task, WrittenMoves},
    scan,
};

/// A program's output. Each kind of thing is looked for once, when it is first wanted.
pub struct ProgramOutput<'a> {
    pub text: Cow<'a, str>,
    /// A board with the size and the tiles of those that it may hold.
    like: Board,
    boards: OnceCell<Vec<Board>>,
    /// As directions, and as tiles.
    moves: [OnceCell<Vec<(String, String)>>; 2],
    numbers: OnceCell<Vec<(String, i64)>>,
}

impl<'a> ProgramOutput<'a> {
    pub fn new(text: Cow<'a, str>, like: &Board) -> ProgramOutput<'a> {
        ProgramOutput {
            text,
            like: like.filled(),
            boards: OnceCell::new(),
            moves: Default::default(),
            numbers: OnceCell::new(),
        }
    }

    pub fn boards(&self) -> &[Board] {
        self.boards.get_or_init(|| {
            scan::boards(&self.text, (&self.like).into()).into_iter().map(|found| found.board).collect()
        })
    }

    /// The lines that may hold moves or a length. Past the first 16 KiB and before the last 64 KiB, a line
    /// of middling length is taken for a search's log.
    fn answer_lines(&self) -> impl Iterator<Item = &str> {
        const SHORT_LINE: usize = 24;
        let (middle, mut end) = ((16 << 10)..self.text.len().saturating_sub(64 << 10), 0);
        let lines = self.text.split_inclusive('\n').filter(move |line| {
            end += line.len();
            // A whole solution may be one very long line.
            !middle.contains(&end) || !(SHORT_LINE..1 << 10).contains(&line.len())
        });
        lines.map(|line| line.trim_end_matches(['\r', '\n']))
    }

    /// The moves on each line that has some, after their label.
    pub fn moves(&self, as_tiles: bool) -> &[(String, String)] {
        let of_line = |line| labelled_moves(line, as_tiles, self.like.size());
        self.moves[usize::from(as_tiles)].get_or_init(|| self.answer_lines().filter_map(of_line).collect())
    }

    /// Each whole number, after its label.
    pub fn numbers(&self) -> &[(String, i64)] {
        self.numbers.get_or_init(|| self.answer_lines().flat_map(labelled_numbers).collect())
    }
}

/// The solutions in lines of moves: all the lines together, or else a new one after each that reaches the goal.
pub fn solutions(task: Task, lines: &[&str]) -> Vec<Attempt> {
    let play = |task: Task, text: &str| {
        WrittenMoves::read(text, task.board.size(), task.notation.for_reading(task.board))
            .map_or(Attempt::Unreadable, |written| task.play_written(&written))
    };
    let together = play(task, &lines.join("\n"));
    if lines.len() == 1 || !lines.is_empty() && task.is_solved_by(&together) {
        return vec![together];
    }
    let (mut solutions, mut first, mut reached) = (Vec::new(), 0, Some(task.board.clone()));
    for (at, line) in lines.iter().enumerate() {
        reached = reached.and_then(|board| play(Task { board: &board, ..task }, line).end(&board));
        let next_solves = at > first && task.is_solved_by(&play(task, line));
        let has_arrived = reached.as_ref().is_some_and(|board| board.solves(task.goal));
        if next_solves && !has_arrived {
            solutions.push(play(task, &lines[first..at].join("\n")));
            first = at;
        }
        if has_arrived || next_solves || at + 1 == lines.len() {
            solutions.push(play(task, &lines[first..=at].join("\n")));
            (first, reached) = (at + 1, Some(task.board.clone()));
        }
    }
    solutions
}

/// The last moves on a line, and the words before them as their label: `Move 3: up` gives `move` and `up`.
fn labelled_moves(line: &str, as_tiles: bool, size: Size) -> Option<(String, String)> {
    let notation = if as_tiles { Notation::Number } else { Notation::Blank };
    let read = |text: &str| WrittenMoves::read(text, size, notation);
    let is_moves =
        |text: &str| read(text).is_some_and(|moves| !moves.steps.is_empty() && moves.are_in(notation));
    let found = |start: usize, end: usize| Some((label(&line[..start]), line[start..end].to_owned()));
    // A list may have other fields after it: `{"moves": ["up"], "length": 1}`.
    if let Some((opening, closing)) = line.find('[').zip(line.find(']'))
        && line.get(opening..=closing).is_some_and(is_moves)
    {
        return found(opening, closing + 1);
    }
    let value = line.rfind([':', '=']).filter(|&at| !line[at..].starts_with("=>")).map_or(0, |at| at + 1);
    if !as_tiles
        && line[value..].contains(|c: char| c.is_ascii_digit())
        && is_moves(&line[value..])
        && value > 0
    {
        return found(value, line.len());
    }
    // Tiles must end the line. Directions may have a comment after them.
    let (mut start, mut end) = (line.len(), None);
    for word in line.split_inclusive([' ', '\t', ':', '=']).rev() {
        if is_moves(word) && !word.ends_with([':', '=']) {
            end.get_or_insert(start);
        } else if read(word).is_none() && (end.is_some() || as_tiles) || word.ends_with(':') && end.is_some()
        {
            break;
        }
        start -= word.len();
    }
    found(start, end?)
}

/// The last clause of a text in lower case, less numbers and plurals, so that `1 move` and `2 moves` agree.
/// A prompt, which may share a line with whatever is printed first, is no label.
pub fn label(text: &str) -> String {
    let clause = text.rsplit([':', '?']).find(|clause| clause.contains(char::is_alphabetic)).unwrap_or("");
    let words = clause.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let singular = |word: String| match &word[..] {
        "is" | "was" | "has" | "as" => word,
        _ => word.trim_end_matches('s').into(),
    };
    let words: Vec<String> = words.map(str::to_lowercase).map(singular).collect();
    if words.iter().any(|word| word == "enter" || word == "input") { String::new() } else { words.join(" ") }
}

/// Each whole number on a line, labelled by the words around it. Only a number that has a line or a
/// prompt to itself has an empty label.
fn labelled_numbers(line: &str) -> Vec<(String, i64)> {
    let (before, last) = line.rsplit_once(':').unwrap_or(("", line));
    if let Ok(number) = last.trim().parse()
        && label(before).is_empty()
    {
        return vec![(String::new(), number)];
    }
    let mut found = Vec::new();
    for clause in line.split([',', ';', '|', '(', ')']) {
        let words: Vec<&str> =
            clause.split_inclusive([' ', '\t', ':', '=']).filter(|word| !word.trim().is_empty()).collect();
        let mut since = 0;
        for (place, word) in words.iter().enumerate() {
            if let Ok(number) = word.trim_matches([' ', '\t', '.', '!', '}', ':']).parse() {
                let before = words[since..place].concat();
                let after =
                    words.get(place + 1).filter(|_| !before.trim_end().ends_with([':', '='])).unwrap_or(&"");
                found.push((label(&format!("{before} {after}")), number));
                since = place + 1;
            }
        }
    }
    found.retain(|(label, _)| !label.is_empty());
    found
}
