//! Finds the board, its goal and its shape among named fields: a table's row, or a JSON object.

use super::{
    fault::{Fault, Note, Setting, fault},
    json::Object,
    names::{self, Measure, Role, Shape},
    options::Options,
    record::{Extras, FieldValue, Fields, Record},
    tiles,
};
use crate::{Board, Goal, Size, error::excerpt};

/// How far inside an object its boards and goal are looked for, as in `{"test": {"puzzles": [{...}]}}`.
pub const MAX_NESTING: usize = 3;

/// Which field is which. It is kept from one record to the next while their names stay the same.
#[derive(Default)]
pub struct Layout {
    names: Vec<String>,
    /// Once it is known, by its name or because it has held a board.
    board: Option<usize>,
    /// The fields that may be the goal, the likeliest first.
    goals: Vec<(Role, usize)>,
    measures: Vec<(Measure, usize)>,
}

impl Layout {
    pub fn record(&mut self, line: u64, mut fields: Fields, options: &Options) -> Record {
        let board = self.find_board(&fields, options);
        let mut record = match &board {
            Ok((place, note)) => {
                let record = self.read(&fields, &fields[*place].1.text(), options);
                Record { line, note: record.note.or(*note), ..record }
            }
            Err(fault) => Record::new(line, Err(fault.clone())),
        };
        if let Ok((place, _)) = board {
            fields.remove(place);
        }
        if let (Ok(board), None) = (&record.board, record.goal()) {
            match deeper_goal(&fields, Some(board), options, MAX_NESTING) {
                Some(Ok(goal)) => record = record.with_goal(Some(goal)),
                Some(Err(fault)) => record.board = Err(fault),
                None => {}
            }
        }
        let mut take = |name: &str| {
            let place = fields.iter().position(|(known, _)| known.eq_ignore_ascii_case(name))?;
            Some(fields.remove(place).1.text().into_owned()).filter(|text| !text.trim().is_empty())
        };
        take("goal");
        let notation = take("notation").and_then(|text| record.setting_from(&text));
        let cost = take("cost_rule").and_then(|text| record.setting_from(&text));
        let goal = record.extras.take().and_then(|extras| extras.goal);
        Record { extras: Some(Box::new(Extras { goal, notation, cost, fields })), ..record }
    }

    /// Whether any field is, or is meant to be, a board.
    pub fn has_board(&mut self, fields: &Fields, options: &Options) -> bool {
        self.learn(fields, options);
        self.board.is_some() || !self.holding_boards(fields, options).is_empty()
    }

    /// Whether the last record had these fields, and one was its board.
    pub fn knows_board(&self, fields: &Fields) -> bool {
        self.board.is_some() && self.names.iter().eq(fields.iter().map(|(name, _)| name))
    }

    /// Whether a field has a board's name, and holds one.
    pub fn has_named_board(&self, fields: &Fields, options: &Options) -> bool {
        self.holding_boards(fields, options).iter().any(|&(_, is_named)| is_named)
    }

    /// Starts afresh if the fields' names have changed, and returns whether they have.
    fn learn(&mut self, fields: &Fields, options: &Options) -> bool {
        let names = || fields.iter().map(|(name, _)| name);
        if self.names.iter().eq(names()) {
            return false;
        }
        let board = names().position(|name| name.eq_ignore_ascii_case(options.board_column()));
        let others = || names().enumerate().filter(|&(place, _)| Some(place) != board);
        let mut goals: Vec<_> =
            others().filter_map(|(place, name)| Some((names::role(name)?, place))).collect();
        goals.retain(|&(role, _)| role.may_be_goal());
        goals.sort_by_key(|&(role, place)| (!fields[place].0.eq_ignore_ascii_case("goal"), role));
        let measures = others().filter_map(|(place, name)| Some((names::measure(name)?, place))).collect();
        *self = Layout { names: names().cloned().collect(), board, goals, measures };
        true
    }

    /// The fields that hold a board and are no goal, each with whether it has a board's name.
    fn holding_boards(&self, fields: &Fields, options: &Options) -> Vec<(usize, bool)> {
        let holds = |(place, (name, value)): (usize, &(String, FieldValue))| {
            let (role, text) = (names::role(name), value.text());
            let is_board = || match options.read_one(&text, options.size).board {
                // Four numbers in a row under any other name may be an id, or choices.
                Ok(board) => {
                    role.is_some()
                        || board.size().cells() > 4
                        || text.contains(['/', '\n'])
                        || text.starts_with("[[")
                }
                Err(fault) => {
                    fault.setting == Some(Setting::Size) || role.is_some() && looks_like_board(&text)
                }
            };
            // A reply may quote its board.
            let is_reply = options.is_answer(name) && text.contains(char::is_alphabetic);
            let is_object = matches!(value, FieldValue::Json(_)) && text.starts_with('{');
            (!role.is_some_and(Role::may_be_goal) && !is_reply && !is_object && text.len() >= 4 && is_board())
                .then_some((place, role.is_some()))
        };
        fields.iter().enumerate().filter_map(holds).collect()
    }

    fn find_board(&mut self, fields: &Fields, options: &Options) -> Result<(usize, Option<Note>), Fault> {
        let is_new = self.learn(fields, options);
        let listed = |places: &mut dyn Iterator<Item = usize>| {
            places
                .take(8)
                .map(|place| format!("`{}`", excerpt(&fields[place].0)))
                .collect::<Vec<_>>()
                .join(", ")
        };
        let lacks_goal = options.pairs && self.goals.is_empty();
        let holding = match (self.board, &options.column) {
            (Some(place), _) if !(lacks_goal && is_new) => return Ok((place, None)),
            (None, Some(name)) => {
                let names = listed(&mut (0..fields.len()));
                return Err(
                    fault!("no column is called `{}`; there are {names}", excerpt(name)).unlike_board()
                );
            }
            _ => self.holding_boards(fields, options),
        };
        let named: Vec<usize> =
            holding.iter().filter(|(_, is_named)| *is_named).map(|(place, _)| *place).collect();
        let (place, note) = match (self.board, &named[..], &holding[..]) {
            (known, _, &[(first, _), (second, _)]) if lacks_goal => {
                let start = known.unwrap_or(first);
                self.goals.push((Role::Goal, if start == first { second } else { first }));
                (start, None)
            }
            (Some(place), ..) => (place, None),
            (_, &[place], _) => (place, (holding.len() > 1).then_some(Note::OtherColumn)),
            (_, _, &[(place, _)]) => (place, Some(Note::UnnamedColumn)),
            (_, _, []) => {
                let names = listed(&mut (0..fields.len()));
                return Err(fault!("there is no board in {names}")
                    .settled_by(Setting::Column)
                    .unlike_board());
            }
            _ => {
                let names = listed(&mut holding.iter().map(|(place, _)| *place));
                return Err(fault!("{names} all hold boards").settled_by(Setting::Column).unlike_board());
            }
        };
        self.board = Some(place);
        Ok((place, note))
    }

    /// Reads the board in the shape that its record gives. A field such as `width` may mean something
    /// else, so a board that cannot have that shape is read as it stands.
    fn read(&self, fields: &Fields, text: &str, options: &Options) -> Record {
        let mut shape = Shape::default();
        self.measures.iter().for_each(|&(measure, place)| shape.read_value(measure, &fields[place].1.text()));
        let read = |size| self.with_goal(fields, text, size, options);
        let Some(stated) = shape.size().filter(|&stated| Some(stated) != options.size) else {
            return read(options.size);
        };
        let shaped = read(Some(stated));
        match (shaped.board.is_ok(), options.size) {
            (true, Some(wanted)) => Record::new(0, Err(tiles::other_size(stated, wanted))),
            (true, None) => shaped,
            (false, size) => match read(size) {
                plain if plain.board.is_ok() => Record { note: Some(Note::OtherShape(stated)), ..plain },
                _ => shaped,
            },
        }
    }

    /// Reads the board and its goal, either of which may show the shape of both. Only `goal` itself must
    /// be a goal: `target` may be a number to predict.
    fn with_goal(&self, fields: &Fields, text: &str, size: Option<Size>, options: &Options) -> Record {
        for &(role, place) in &self.goals {
            let (name, goal_text) = (&fields[place].0, fields[place].1.text());
            let is_certain = name.eq_ignore_ascii_case("goal");
            if goal_text.trim().is_empty() || !is_certain && goal_text.len() <= 4 {
                continue;
            }
            let read = |size: Option<Size>| {
                let goal = if is_certain { Options::read_any_goal } else { Options::read_goal }(
                    options, &goal_text, size,
                )?;
                Ok::<_, Fault>(
                    options.for_goal(Some(&goal)).read_one(text, size.or(goal.size())).with_goal(Some(goal)),
                )
            };
            let is_sound =
                |read: &Result<Record, Fault>| read.as_ref().is_ok_and(|record| record.board.is_ok());
            let by_board =
                || Some(read(Some(options.read_one(text, size).board.ok()?.size()))).filter(is_sound);
            let first = read(size);
            match if is_sound(&first) { first } else { by_board().unwrap_or(first) } {
                Ok(record) => return record,
                Err(fault) if is_certain || role == Role::Goal && looks_like_board(&goal_text) => {
                    return Record::new(0, Err(fault));
                }
                Err(_) => {}
            }
        }
        options.read_one(text, size)
    }
}

/// A goal in a prompt, or in an object inside the record. An answer has no say in it.
pub fn deeper_goal(
    fields: &Fields,
    start: Option<&Board>,
    options: &Options,
    nesting: usize,
) -> Option<Result<Goal, Fault>> {
    if fields.iter().any(|(name, value)| name == "role" && value.text() == "assistant") {
        return None;
    }
    let inside = |Object(inner)| deeper_goal(&inner, start, options, nesting.checked_sub(1)?);
    fields.iter().filter(|(name, _)| !options.is_answer(name)).find_map(|(name, value)| {
        let (text, is_nested) = (value.text(), nesting < MAX_NESTING);
        if text.len() <= 4 {
            None
        } else if is_nested && names::role(name) == Some(Role::Goal) {
            Some(options.read_goal(&text, options.size))
                .filter(|goal| goal.is_ok() || looks_like_board(&text))
        } else if text.starts_with('{') {
            inside(serde_json::from_str(&text).ok()?)
        } else if !text.contains(char::is_alphabetic) {
            None
        } else if name == "messages" || names::is_prompt(name) && text.starts_with("[{") {
            serde_json::from_str::<Vec<Object>>(&text).ok()?.into_iter().find_map(inside)
        } else if names::is_prompt(name) || is_nested && name == "content" {
            Some(options.goal_in(&text, start)?.map_err(Fault::in_goal))
        } else {
            None
        }
    })
}

/// Whether text that is no board may be a mistyped one, rather than a word, a date or a measurement.
fn looks_like_board(text: &str) -> bool {
    let digits = text.matches(char::is_numeric).count();
    digits >= 7 && digits > 2 * text.matches(char::is_alphabetic).count() && !text.contains(['.', ':', '-'])
}
