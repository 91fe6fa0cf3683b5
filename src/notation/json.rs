//! JSON objects: one a line, indented over many, or in an array as programs save them.

use std::{borrow::Cow, fmt};

use serde::{
    Deserialize, Deserializer,
    de::{MapAccess, Visitor},
};
use serde_json::value::RawValue;

use super::{
    fault::{Fault, fault},
    fields::Fields,
    record::FieldValue,
};
use crate::error::excerpt;

/// What Python writes for numbers that JSON lacks.
const NOT_FINITE: [&str; 3] = ["-Infinity", "Infinity", "NaN"];

/// An object's fields in their order.
pub struct Object(pub Fields);

impl<'de> Deserialize<'de> for Object {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Object, D::Error> {
        deserializer.deserialize_map(Object(Fields::new()))
    }
}

impl<'de> Visitor<'de> for Object {
    type Value = Object;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Object, A::Error> {
        while let Some((name, json)) = map.next_entry::<String, &RawValue>()? {
            self.0.push((name, value(json)));
        }
        Ok(self)
    }
}

pub fn value(json: &RawValue) -> FieldValue {
    if let Some(Ok(text)) = json.get().starts_with('"').then(|| serde_json::from_str(json.get())) {
        return FieldValue::Text(text);
    }
    // Our own output has a record a line.
    let is_spaced = json.get().contains([' ', '\t', '\n', '\r']);
    let tight =
        is_spaced.then(|| outside_strings(json.get(), |part| part.replace([' ', '\t', '\n', '\r'], "")));
    FieldValue::Json(
        tight.and_then(|tight| RawValue::from_string(tight).ok()).unwrap_or_else(|| json.to_owned()),
    )
}

/// Rewrites the parts of JSON that are not in strings. No string goes on past its line.
fn outside_strings(json: &str, rewrite: impl Fn(&str) -> String) -> String {
    let (mut rewritten, mut rest) = (String::new(), json);
    while let Some(open) = rest.find('"') {
        let mut is_escaped = false;
        let length = rest[open + 1..].find(|c| {
            let closes = c == '\n' || c == '"' && !is_escaped;
            is_escaped = c == '\\' && !is_escaped;
            closes
        });
        let end = length.map_or(rest.len(), |length| open + length + 2);
        rewritten.extend([&rewrite(&rest[..open]), &rest[open..end]]);
        rest = &rest[end..];
    }
    rewritten + &rewrite(rest)
}

/// What the text at the start of a line, or after an object, begins with.
pub enum Next {
    /// An object, from this offset to that one.
    Object(Fields, usize, usize),
    /// An object at this offset that cannot be read. Reading can go on after the second one.
    Broken(Fault, usize, usize),
    /// An object that needs `NaN` and the like made `null`: this text is to take the place of all.
    Mended(String),
    /// There is too little text to tell.
    Unfinished,
    Other,
}

#[inline]
pub fn may_start(text: &str) -> bool {
    text.trim_start_matches([' ', '\t', '\u{feff}']).starts_with(['{', '[', ','])
}

pub fn next(text: &str, is_all: bool) -> Next {
    let start = match object_start(text) {
        Some(Some(start)) => start,
        None if !is_all => return Next::Unfinished,
        _ => return Next::Other,
    };
    let json = &text[start..];
    let mut objects = serde_json::Deserializer::from_str(json).into_iter::<Object>();
    let error = match objects.next() {
        Some(Ok(Object(fields))) => return Next::Object(fields, start, start + objects.byte_offset()),
        Some(Err(error)) => error,
        None => return Next::Other,
    };
    let lines: Vec<&str> = json.split_inclusive('\n').take(error.line()).collect();
    let line_start =
        |line: usize| lines.iter().take(line.saturating_sub(1)).map(|line| line.len()).sum::<usize>();
    let at = (line_start(error.line()) + error.column()).saturating_sub(1).min(json.len());
    let rest = &json[(0..=at).rfind(|&at| json.is_char_boundary(at)).unwrap_or(0)..];
    if NOT_FINITE.iter().any(|word| rest.starts_with(word)) {
        let nulled =
            |part: &str| NOT_FINITE.iter().fold(part.to_owned(), |part, word| part.replace(word, "null"));
        if let Some(mended) = Some(outside_strings(text, nulled)).filter(|mended| mended != text) {
            return Next::Mended(mended);
        }
    }
    let is_cut = error.is_eof() || NOT_FINITE.iter().any(|word| word.starts_with(rest));
    let place: Cow<str> = match rest.lines().next().filter(|line| !line.is_empty() && !is_cut) {
        _ if is_cut && !is_all => return Next::Unfinished,
        Some(line) => format!("at `{}`", excerpt(line)).into(),
        None => "off before its end".into(),
    };
    // An object that was cut short runs into the next one, which may be sound.
    let resume = line_start(error.line().saturating_sub(1)).max(1);
    Next::Broken(fault!("this JSON object breaks {place}"), start, start + resume)
}

/// Where `{"name":` or `{}` starts, perhaps in an array, or `None` if the text ends too soon to tell.
/// `{{1,2},{3,0}}` and `{"1","2"}` are boards.
fn object_start(text: &str) -> Option<Option<usize>> {
    fn skip(text: &str) -> Option<&str> {
        Some(text.trim_start()).filter(|rest| !rest.is_empty())
    }
    let line = text.trim_start_matches([' ', '\t', '\u{feff}']);
    let object = match line.strip_prefix(',') {
        Some(rest) => Some(rest.trim_start_matches([' ', '\t'])).filter(|rest| !rest.is_empty())?,
        None => skip(line.strip_prefix('[').unwrap_or(line))?,
    };
    let Some(inside) = object.strip_prefix('{') else { return Some(None) };
    let is_object = match skip(inside)?.split_at_checked(1) {
        Some(("\"", key)) => {
            let end = key.find(['"', '\n', '\r'])?;
            key[end..].starts_with('"') && skip(&key[end + 1..])?.starts_with(':')
        }
        first => first.is_some_and(|(first, _)| first == "}"),
    };
    Some(is_object.then_some(text.len() - object.len()))
}
