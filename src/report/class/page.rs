//! A class as one self-contained page: an overview, and then feedback for each student.

use std::cmp::Reverse;

use maud::{Markup, PreEscaped, html};

use super::{frequencies, totals};
use crate::{
    AuditReport, Diagnosis,
    class::{Assessment, Standing},
    report::{self, html::figure, text::Panel},
};

pub fn page(title: &str, class: &[Assessment]) -> String {
    let body = html! {
        style { (PreEscaped(include_str!("page.css"))) }
        @if class.len() > 1 { (overview(class)) }
        @for (number, one) in class.iter().enumerate() { (feedback(number, one)) }
    };
    report::html::page(title, body)
}

fn overview(class: &[Assessment]) -> Markup {
    let mut causes: Vec<_> = frequencies(class.iter().flat_map(Assessment::causes)).into_iter().collect();
    causes.sort_by_key(|&(_, count)| Reverse(count));
    let link = |number: usize| html! { a href={ "#s" (number) } { (class[number].name) } };
    html! {
        p { (totals(class)) "." }
        table.overview {
            thead { tr { @for name in ["Name", "Result", "Score", "Finding"] { th scope="col" { (name) } } } }
            tbody {
                @for (number, one) in class.iter().enumerate() {
                    tr {
                        td { (link(number)) }
                        td { (badge(one.standing())) }
                        td { (one.score_text()) }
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

fn feedback(number: usize, one: &Assessment) -> Markup {
    html! {
        section id={ "s" (number) } {
            h2 { (one.name) }
            p { (badge(one.standing())) @if one.score().is_some() { " " b { (one.score_text()) } " of 100" } }
            @if let Some(report) = one.report() {
                @if report.passed { p { (report.headline()) } }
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
}

fn counterexample(report: &AuditReport) -> Markup {
    html! {
        @if let Some(wrong) = &report.counterexample {
            h3 { (report.failure(wrong)) }
            (figure([Panel::new("board", &wrong.board), Panel::new("goal", &report.goal)]))
            dl { @for (name, value) in report.facts(wrong) { dt { (name) } dd { pre { (value) } } } }
        }
    }
}

fn notes(kind: &str, notes: &[Diagnosis]) -> Markup {
    html! { @for note in notes { p.note { b { (kind) } " " code { (note.code) } br; (note.message) } } }
}
