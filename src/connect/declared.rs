//! Finds the functions, classes and globals that a Python, Java or JavaScript source declares.

use super::{
    project::Entry,
    source::Language,
    tokens::{Kind, Token, closing},
};

#[derive(Clone)]
pub struct Function<'a> {
    pub name: &'a str,
    pub class: Option<&'a str>,
    /// Those with no default, and the first in any case.
    pub parameters: Vec<&'a str>,
}

impl Function<'_> {
    pub fn is_constructor(&self) -> bool {
        ["__init__", "constructor"].contains(&self.name)
    }
}

pub fn functions(entry: &Entry) -> Vec<Function<'_>> {
    match entry.main().language {
        Language::Python | Language::Notebook => {
            in_python(&Vec::from_iter(entry.sources.iter().flat_map(|source| source.tokens())))
        }
        Language::JavaScript => in_javascript(&entry.main().tokens()),
        Language::Java => entry.sources.iter().flat_map(|source| in_java(&source.tokens())).collect(),
        _ => Vec::new(),
    }
}

/// The variables at the top of a script.
pub fn globals<'a>(tokens: &[Token<'a>]) -> Vec<&'a str> {
    let is_declaration =
        |two: &&[Token]| two[0].column == 1 && ["let", "var", "const"].contains(&two[0].text);
    tokens.windows(2).filter(is_declaration).map(|two| two[1].text).collect()
}

/// The names in the parentheses that open at the first token.
fn parameters<'a>(tokens: &[Token<'a>]) -> Vec<&'a str> {
    let mut depth = 0;
    let inside = &tokens[1..closing(tokens, 0).unwrap_or(1).max(1)];
    let each = inside.split(|token| {
        depth += i32::from(token.is_one_of("([{")) - i32::from(token.is_one_of(")]}"));
        depth == 0 && token.text == ","
    });
    let named = each.filter(|words| {
        words.first().is_some_and(|first| first.kind == Kind::Word && !["self", "cls"].contains(&first.text))
    });
    let required =
        named.enumerate().filter(|(place, words)| *place == 0 || words.iter().all(|word| word.text != "="));
    required.map(|(_, words)| words[0].text).collect()
}

/// A class gets the constructor of its base, which loses it: a base is seldom meant to be made.
fn in_python<'a>(tokens: &[Token<'a>]) -> Vec<Function<'a>> {
    let (mut functions, mut class) = (Vec::<Function>::new(), None);
    for (at, three) in tokens.windows(3).enumerate() {
        if three[0].column == 1 {
            class = (three[0].text == "class").then_some(three[1].text);
        }
        if three[0].text == "def" && (three[0].column == 1 || class.is_some()) {
            functions.push(Function {
                name: three[1].text,
                class,
                parameters: parameters(&tokens[at + 2..]),
            });
        }
    }
    let heirs = tokens.windows(6).filter(|six| six[0].text == "class" && six[2].text == "(");
    let heirs =
        Vec::from_iter(heirs.map(|six| (six[1].text, six[if six[4].text == "." { 5 } else { 3 }].text)));
    for &(heir, base) in &heirs {
        let of = |class| functions.iter().find(|found| found.is_constructor() && found.class == Some(class));
        let inherited = of(base).filter(|_| of(heir).is_none()).cloned();
        functions.extend(inherited.map(|found| Function { class: Some(heir), ..found }));
    }
    functions.retain(|found| {
        !(found.is_constructor() && heirs.iter().any(|&(_, base)| found.class == Some(base)))
    });
    functions
}

fn in_javascript<'a>(tokens: &[Token<'a>]) -> Vec<Function<'a>> {
    let (mut functions, mut class, mut depth) = (Vec::new(), None, 0);
    for (at, token) in tokens.iter().enumerate() {
        let before = Vec::from_iter(tokens[at.saturating_sub(7)..at].iter().map(|token| token.text));
        let mut found =
            |name, class| functions.push(Function { name, class, parameters: parameters(&tokens[at..]) });
        match (token.text, depth, &before[..]) {
            ("{", ..) => depth += 1,
            ("}", ..) => (depth, class) = (depth - 1, class.filter(|_| depth > 1)),
            (name, 0, [.., "class"]) => class = Some(name),
            ("(", 0, [owner, ".", "prototype", ".", name, "=", "function"]) => found(*name, Some(*owner)),
            (
                "(",
                0,
                [.., "function", name]
                | [.., name, "=", "function"]
                | [.., name, "="]
                | [.., name, "=", "async"],
            ) => {
                found(*name, None);
                if name.starts_with(char::is_uppercase) {
                    found("constructor", Some(*name));
                }
            }
            ("(", 1, [.., name]) if class.is_some() => found(*name, class),
            _ => {}
        }
    }
    functions
}

fn in_java<'a>(tokens: &[Token<'a>]) -> Vec<Function<'a>> {
    let (mut functions, mut class, mut depth) = (Vec::new(), None, 0);
    for (at, three) in tokens.windows(3).enumerate() {
        depth += i32::from(three[0].text == "{") - i32::from(three[0].text == "}");
        let has_body = || {
            closing(tokens, at + 2)
                .and_then(|end| tokens.get(end + 1))
                .is_some_and(|next| ["{", "throws"].contains(&next.text))
        };
        match (depth, three[0].text, three[2].text) {
            (0, "class", _) => class = Some(three[1].text),
            (1, _, "(") if class != Some(three[1].text) && has_body() => {
                functions.push(Function { name: three[1].text, class, parameters: Vec::new() })
            }
            _ => {}
        }
    }
    functions
}
