//! Finds the boards that are written into a source or a sample input, cell by cell.

use std::ops::Range;

use super::{
    tokens::{Kind, Token, closing, name_of},
    words::{self, pattern},
};
use crate::{Board, Goal, Size};

/// A board as somebody wrote it. Another is written in its place by exchanging the cells' texts, which keeps
/// the brackets, the types and the spelling of the blank.
#[derive(Clone, Debug)]
pub struct Literal {
    pub board: Board,
    pub cells: Vec<Range<usize>>,
    /// Its line and column.
    pub place: String,
    pub line: usize,
    pub name: String,
    /// From its first bracket or quote to its last.
    pub span: Range<usize>,
}

impl Literal {
    /// The text of a tile's cell.
    pub fn spelling<'a>(&self, source: &'a str, tile: u8) -> &'a str {
        &source[self.cells[self.board.cell_of(tile)].clone()]
    }

    pub fn is_usual_goal(&self) -> bool {
        !matches!(Goal::naming(&self.board), Goal::Board(_))
    }

    /// Changing its goal could break a correct solver, so no goal is ever taken for the start.
    pub fn may_be_start(&self) -> bool {
        !words::names_goal(&self.name) && (!self.is_usual_goal() || words::start_at(&self.name).is_some())
    }
}

/// The board that these cells spell: every tile once, and anything else for the blank.
fn board_in(source: &str, cells: &[Range<usize>], size: Size) -> Option<Board> {
    let tile = |cell: &Range<usize>| {
        let text = source[cell.clone()].trim_matches(['"', '\'']);
        text.parse().ok().filter(|&tile| usize::from(tile) < size.cells()).unwrap_or(0)
    };
    (cells.len() == size.cells()).then(|| Board::new(size, &Vec::from_iter(cells.iter().map(tile))).ok())?
}

/// The ways to cut text into cells: at separators, at all that is no letter or digit, and at each character.
fn cutters() -> [&'static regex_lite::Regex; 4] {
    [
        pattern!(r"\\n|([^\s,;/|\[\](){}\\]+)"),
        pattern!(r"\\n|(\w+)"),
        pattern!(r"\\n|([^\s,;/|\[\]])"),
        pattern!(r"\\n|([^\r\n/])"),
    ]
}

fn cut(text: &str, start: usize, cutter: &regex_lite::Regex) -> Vec<Range<usize>> {
    let cells = cutter.captures_iter(text).filter_map(|found| found.get(1));
    cells.map(|cell| start + cell.start()..start + cell.end()).collect()
}

pub fn in_code(source: &str, tokens: &[Token], size: Size) -> Vec<Literal> {
    let mut found: Vec<Literal> = Vec::new();
    // From the end, so that the innermost brackets around a board come first.
    for (at, token) in tokens.iter().enumerate().rev() {
        let nearby = &tokens[at..tokens.len().min(at + 12 * size.cells())];
        let (values, last) = match token.kind {
            Kind::Quoted
                if at > 0 && (tokens[at - 1].line == token.line || tokens[at - 1].is_one_of(",=([{")) =>
            {
                (vec![token], token)
            }
            Kind::Mark if token.is_one_of("([{") => match closing(nearby, 0) {
                Some(end) => (listed(&nearby[..=end]), &nearby[end]),
                None => continue,
            },
            Kind::Number => match assigned(&tokens[at.saturating_sub(2)..], size) {
                Some(values) => (values.clone(), values[values.len() - 1]),
                None => continue,
            },
            _ => continue,
        };
        if found.last().is_some_and(|next| next.span.start < last.span().end) {
            continue;
        }
        let spelled = cutters().into_iter().find_map(|cutter| {
            let cells_of = |value: &&Token| match value.content() {
                (text, start) if value.kind == Kind::Quoted && text.len() > 2 => cut(text, start, cutter),
                _ => vec![value.span()],
            };
            let cells: Vec<_> = values.iter().flat_map(cells_of).collect();
            Some((board_in(source, &cells, size)?, cells))
        });
        found.extend(spelled.map(|(board, cells)| Literal {
            board,
            cells,
            place: token.place(),
            line: token.line,
            name: name_of(tokens, at).into(),
            span: token.start..last.span().end,
        }));
    }
    found.reverse();
    found
}

/// The values between brackets, if nothing but constructors is there with them.
fn listed<'a>(tokens: &'a [Token<'a>]) -> Vec<&'a Token<'a>> {
    if tokens.iter().any(|token| token.kind == Kind::Mark && !token.is_one_of("()[]{},.<>")) {
        return Vec::new();
    }
    let values = tokens.windows(3).filter(|three| match three[1].kind {
        Kind::Word => three[0].is_one_of(",([{") && three[2].is_one_of(",)]}"),
        kind => kind != Kind::Mark,
    });
    values.map(|three| &three[1]).collect()
}

/// The values of a run of statements such as `start[0][1] = 2;` or `row.push_back(2);`, if one begins here.
fn assigned<'a>(tokens: &'a [Token<'a>], size: Size) -> Option<Vec<&'a Token<'a>>> {
    let is_assignment = |three: &&[Token]| {
        three[2].kind == Kind::Number
            && matches!(
                [three[0].text, three[1].text],
                ["]", "="] | ["push_back" | "push" | "append" | "add", "("]
            )
    };
    tokens.get(..3).filter(is_assignment)?;
    let values = tokens.windows(3).take(16 * size.cells()).filter(is_assignment);
    Some(values.map(|three| &three[2]).take(size.cells()).collect())
}

/// The boards in a file of input. Each ends at the end of a line, so a size before it is not taken for a tile.
pub fn in_text(text: &str, size: Size) -> Vec<Literal> {
    let with_cutter = |cutter| {
        let mut found: Vec<Literal> = Vec::new();
        for cells in cut(text, 0, cutter).windows(size.cells()) {
            let span = cells[0].start..cells[cells.len() - 1].end;
            let rest_of_line = text[span.end..].lines().next().unwrap_or("");
            if found.last().is_none_or(|last| last.span.end <= span.start)
                && !rest_of_line.contains(char::is_alphanumeric)
                && let Some(board) = board_in(text, cells, size)
            {
                let before = &text[..span.start];
                let line = before.matches('\n').count() + 1;
                let place = format!("{line}:{}", span.start - before.rfind('\n').map_or(0, |at| at + 1) + 1);
                let title =
                    before.trim_end().lines().last().filter(|title| title.contains(char::is_alphabetic));
                found.push(Literal {
                    board,
                    cells: cells.to_vec(),
                    place,
                    line,
                    name: title.unwrap_or("").into(),
                    span,
                });
            }
        }
        Some(found).filter(|found| !found.is_empty())
    };
    cutters().into_iter().find_map(with_cutter).unwrap_or_default()
}

/// The numbers near a literal that may say where its blank is, as in `empty = [1, 2]` or `solve(start, 1, 2)`.
pub fn blank_numbers<'a>(tokens: &'a [Token<'a>], literal: &Literal) -> Vec<&'a Token<'a>> {
    let is_near = |token: &Token| token.line + 8 >= literal.line && token.line <= literal.line + 40;
    let is_about_blank = |at: usize| {
        let name = name_of(tokens, at);
        let before = &tokens[at.saturating_sub(4)..at];
        let is_given = before.last().is_some_and(|last| last.is_one_of(",=([{"));
        let is_argument = name == literal.name && words::names_search(name)
            || before.iter().any(|token| token.text == literal.name);
        let is_coordinate =
            pattern!(r"^(start|init\w*|s)?_?([xyrc]|row|col|column|pos|position)0?$").is_match(name);
        is_given
            && (words::names_blank(name)
                || is_coordinate
                || is_argument && before[before.len() - 1].text == ",")
    };
    let is_in_loop =
        |token: &Token| tokens.iter().any(|other| other.line == token.line && other.text == "for");
    let numbers = tokens.iter().enumerate().filter(|&(at, token)| {
        token.kind == Kind::Number
            && is_near(token)
            && !literal.span.contains(&token.start)
            && is_about_blank(at)
            && !is_in_loop(token)
    });
    numbers.map(|(_, token)| token).collect()
}
