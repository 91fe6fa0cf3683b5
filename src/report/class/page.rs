//! Audits as self-contained pages: a whole class for its teacher, and one submission for its author.

use std::{
    cmp::Reverse,
    path::{Path, PathBuf},
};

use maud::{Markup, PreEscaped, html};

use super::summary::{frequencies, totals};
use crate::{
    AuditReport, Diagnosis,
    class::{Assessment, Standing},
    report::{self, html::figure, text::Panel},
};

/// An overview, and then everyone's feedback. `own_pages` leads from this page to each student's, or is empty.
pub fn class_page(class: &[Assessment], own_pages: &[PathBuf]) -> String {
    let body = html! {
        (overview(class, own_pages))
        @for (number, one) in class.iter().enumerate() { section id={ "s" (number) } { (feedback(one)) } }
    };
    page("Audit of the class", body)
}

pub fn student_page(one: &Assessment) -> String {
    page("Audit of a solver", html! { section { (feedback(one)) } })
}

fn page(title: &str, body: Markup) -> String {
    report::html::page(title, html! { style { (PreEscaped(include_str!("page.css"))) } (body) })
}

/// A relative path as a link, in which `#`, `?`, `%` and `:` would have meanings.
fn address(path: &Path) -> String {
    let escaped = |c: char| match c {
        _ if !c.is_ascii() || c.is_alphanumeric() || "-_.".contains(c) => c.to_string(),
        _ => format!("%{:02X}", c as u8),
    };
    let parts = path.iter().map(|part| part.to_string_lossy().chars().map(escaped).collect::<String>());
    Vec::from_iter(parts).join("/")
}

fn overview(class: &[Assessment], own_pages: &[PathBuf]) -> Markup {
    let mut causes: Vec<_> = frequencies(class.iter().flat_map(Assessment::causes)).into_iter().collect();
    causes.sort_by_key(|&(_, count)| Reverse(count));
    let link = |number: usize| html! { a href={ "#s" (number) } { (class[number].name) } };
    html! {
        p { (totals(class)) "." }
        @if !own_pages.is_empty() {
            p.note { "This page has everyone's marks. To hand back a student's own, follow their name in the table." }
        }
        table.overview {
            thead { tr { @for name in ["Name", "Result", "Score", "Judged", "Finding"] { th scope="col" { (name) } } } }
            tbody {
                @for (number, one) in class.iter().enumerate() {
                    tr {
                        td {
                            @if let Some(page) = own_pages.get(number) { a href=(address(page)) { (one.name) } }
                            @else { (link(number)) }
                        }
                        td { (badge(one.standing())) }
                        td { (one.score_text()) }
                        td.quiet { (one.judged()) }
                        td.quiet { (one.brief_finding()) }
                    }
                }
            }
        }
        p.quiet {
            "The score is the percentage of the planned boards that were answered correctly. "
            i { "Undecided" } " means that no answer was wrong but some are missing. "
            i { "Not connected" } " says nothing against a solver: look at it yourself."
        }
        @if !causes.is_empty() {
            h2 { "Likely causes across the class" }
            dl {
                @for (code, count) in causes {
                    dt { code { (code) } " (" (count) ")" }
                    dd.names {
                        @for number in (0..class.len()).filter(|&number| class[number].causes().contains(&code)) {
                            (link(number)) " "
                        }
                    }
                }
            }
        }
    }
}

fn badge(standing: Standing) -> Markup {
    html! { span.badge.passed[standing == Standing::Passed].failed[standing == Standing::Failed] { (standing.name()) } }
}

fn feedback(one: &Assessment) -> Markup {
    html! {
        h2 { (one.name) }
        p { (badge(one.standing())) @if one.score().is_some() { " " b { (one.score_text()) } " of 100" } }
        @if let Some(report) = one.report() {
            @if report.passed { p { (report.headline()) } }
            @if let Some(judged) = &one.audit.judged { p { (judged.sentences()) } }
            @if let Some(reason) = &report.stopped { p { "The audit stopped early: " (reason) "." } }
            dl {
                @for band in one.bands() {
                    dt { (band.name()) }
                    dd { progress value=(band.correct()) max=(band.planned) {} " " (band.summary()) }
                }
            }
            (counterexample(report))
            (notes("Likely cause", &report.diagnosis))
            (notes("Remark", &report.remarks))
            details {
                summary { "How it was run and read" }
                @if let Some(recipe) = &one.audit.recipe { pre { (recipe) } }
                @if let Some(reading) = &report.reading { p { "Answers were read as " (reading) "." } }
            }
        } @else {
            p.problem { "Nothing was judged: " (one.audit.problem.as_deref().unwrap_or_default()) "." }
            @if !one.audit.tried.is_empty() {
                details { summary { "What was tried" } ul { @for line in &one.audit.tried { li { (line) } } } }
            }
        }
    }
}

fn counterexample(report: &AuditReport) -> Markup {
    html! {
        @if let Some(wrong) = &report.counterexample {
            h3 { (report.failure(wrong)) }
            (figure([Panel::new("board", &wrong.board), Panel::new("goal", &report.rules.goal)]))
            dl { @for (name, value) in report.facts(wrong) { dt { (name) } dd { pre { (value) } } } }
        }
    }
}

fn notes(kind: &str, notes: &[Diagnosis]) -> Markup {
    html! {
        @for note in notes {
            p.note { b { (kind) } " " code { (note.code) } br; (note.message) }
            @if let Some(line) = note.listing() { pre { (line) } }
        }
    }
}
