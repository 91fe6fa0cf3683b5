//! Splits source code into words, numbers, strings and marks, which is all the parsing that finding
//! a board or a function needs.

use std::ops::Range;

use super::words::names_search;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Word,
    Number,
    /// A string or a character, with its quotes.
    Quoted,
    Mark,
}

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub start: usize,
    pub line: usize,
    pub column: usize,
}

impl<'a> Token<'a> {
    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// How a recipe names it.
    pub fn place(&self) -> String {
        format!("{}:{}", self.line, self.column)
    }

    pub fn is_one_of(&self, marks: &str) -> bool {
        self.kind == Kind::Mark && marks.contains(self.text)
    }

    /// Its text without quotes, and where that starts in the source.
    pub fn content(&self) -> (&'a str, usize) {
        let quotes = if self.kind == Kind::Quoted { opening_quote(self.text).len() } else { 0 };
        let inner = &self.text[quotes..];
        (inner.strip_suffix(&self.text[..quotes]).unwrap_or(inner), self.start + quotes)
    }
}

/// Leaves out comments, which start with `#` in Python and with `//` or `/*` elsewhere.
pub fn tokens(source: &str, is_python: bool) -> Vec<Token<'_>> {
    let mut found: Vec<Token> = Vec::new();
    let (mut start, mut line, mut line_start) = (0, 1, 0);
    while let Some(first) = source[start..].chars().next() {
        let rest = &source[start..];
        let word_end = |from| {
            rest[from..].find(|c: char| !c.is_alphanumeric() && c != '_').map_or(rest.len(), |at| from + at)
        };
        let is_negative = first == '-'
            && rest[1..].starts_with(|c: char| c.is_ascii_digit())
            && found.last().is_some_and(|last| last.is_one_of(",=([{"));
        let (kind, length) = match first {
            _ if first.is_whitespace() => (None, first.len_utf8()),
            _ if rest.starts_with(if is_python { "#" } else { "//" }) => {
                (None, rest.find('\n').unwrap_or(rest.len()))
            }
            _ if !is_python && rest.starts_with("/*") => {
                (None, rest.find("*/").map_or(rest.len(), |at| at + 2))
            }
            '"' | '\'' | '`' => (Some(Kind::Quoted), quoted_length(rest)),
            _ if first.is_ascii_digit() || is_negative => (Some(Kind::Number), word_end(1)),
            _ if first.is_alphanumeric() || first == '_' => (Some(Kind::Word), word_end(0)),
            _ => (Some(Kind::Mark), first.len_utf8()),
        };
        let text = &rest[..length];
        found.extend(kind.map(|kind| Token { kind, text, start, line, column: start - line_start + 1 }));
        for (at, _) in text.match_indices('\n') {
            (line, line_start) = (line + 1, start + at + 1);
        }
        start += length;
    }
    found
}

fn opening_quote(text: &str) -> &str {
    &text[..if text.starts_with("\"\"\"") || text.starts_with("'''") { 3 } else { 1 }]
}

/// A stray quote, as in a regular expression, spoils only its own line.
fn quoted_length(text: &str) -> usize {
    let quote = opening_quote(text);
    let mut characters = text.char_indices().skip(quote.len());
    while let Some((at, character)) = characters.next() {
        match character {
            '\\' => drop(characters.next()),
            '\n' if quote == "\"" || quote == "'" => return at,
            _ if text[at..].starts_with(quote) => return at + quote.len(),
            _ => {}
        }
    }
    text.len()
}

/// The index of the bracket that closes the one at `open`.
pub fn closing(tokens: &[Token], open: usize) -> Option<usize> {
    let mut depth = 0;
    (open..tokens.len()).find(|&at| {
        depth += i32::from(tokens[at].is_one_of("([{")) - i32::from(tokens[at].is_one_of(")]}"));
        depth == 0
    })
}

/// What the code calls the value at `at`: the variable, key, argument or search that it is given to, or else
/// the word before it. A value that something is compared with is called `==`.
pub fn name_of<'a>(tokens: &[Token<'a>], at: usize) -> &'a str {
    /// Enough for a list of a dozen boards.
    const MAX_TOKENS: usize = 400;
    let (mut depth, mut nearest, mut is_assigned) = (0, "", false);
    for place in (at.saturating_sub(MAX_TOKENS)..at).rev() {
        let (token, next) = (&tokens[place], &tokens[place + 1]);
        let goes_on = token.line == next.line || token.is_one_of(",=:([{") || next.is_one_of(")]}{");
        match token.text {
            ")" | "]" | "}" if depth > 0 || goes_on => depth += 1,
            "(" if depth == 0 && !is_assigned && place > 0 && names_search(tokens[place - 1].text) => {
                return tokens[place - 1].text;
            }
            "(" | "[" | "{" => depth = 0.max(depth - 1),
            _ if depth > 0 => {}
            _ if token.text == ";" || !goes_on => break,
            "=" if place > 0 && tokens[place - 1].is_one_of("=!") => return "==",
            "=" | ":" => is_assigned = true,
            _ if token.kind == Kind::Mark => {}
            // In `start: Board = ...`, the word before the sign is a type.
            _ if is_assigned
                && place > 0
                && tokens[place - 1].text == ":"
                && tokens[place - 1].line == token.line => {}
            _ if is_assigned => return token.content().0,
            _ if nearest.is_empty() && token.kind == Kind::Word => nearest = token.text,
            _ => {}
        }
    }
    nearest
}
