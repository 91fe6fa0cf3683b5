//! Grades, for a person to read.

use std::fmt;

use super::text::counted;
use crate::Grade;

/// One line, which starts with the verdict.
impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let facts = [
            self.length.map(|length| counted(length, "move")),
            Some(self.distance.map_or("unsolvable board".into(), |distance| format!("distance {distance}"))),
            self.first_mistake.map(|number| format!("first mistake at move {number}")),
            self.remaining.filter(|&left| left > 0).map(|left| format!("{left} to go")),
        ];
        write!(f, "{}: {}", self.verdict, facts.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}
