//! An audit's outcome as JUnit XML, for CI and autograders.

use maud::{PreEscaped, html};

use crate::AuditReport;

impl AuditReport {
    /// One test case: a failure for a wrong answer, an error if there was none to judge.
    pub(crate) fn to_junit(&self) -> String {
        // XML has no way to write these characters, not even escaped.
        let allowed = |&c: &char| {
            !matches!(c, '\u{fffe}' | '\u{ffff}') && (!c.is_control() || c.is_whitespace() && c < '\u{b}')
        };
        let details: String = self.to_string().chars().filter(allowed).collect();
        let (failed, undecided) = (self.found_fault(), !self.passed && !self.found_fault());
        let xml = html! {
            (PreEscaped("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"))
            testsuites {
                testsuite name="taquin audit" tests="1" failures=(u8::from(failed)) errors=(u8::from(undecided)) {
                    testcase classname="taquin.audit" name="optimal" {
                        @if failed { failure message=(self.headline()) { (details) } }
                        @else if undecided { error message=(self.headline()) { (details) } }
                        @else { system-out { (details) } }
                    }
                }
            }
            "\n"
        };
        xml.into_string()
    }
}
