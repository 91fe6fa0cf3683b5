//! The tests of the public API and the program. They are one binary, so they link once.
//!
//! `build.rs` sets a `lacks_*` for each tool that is missing. A test that needs it is then ignored, with the reason.

mod answer_styles;
mod answers;
mod audit;
mod class;
mod clock;
mod commands;
mod connect;
mod counts;
mod diagnoses;
mod docs;
mod downloads;
mod fast;
mod grading;
mod habits;
mod heuristics;
mod inside;
mod large_boards;
mod layers;
mod learned;
mod notebooks;
mod outputs;
mod processes;
mod public_boards;
mod reading;
mod reading_goals;
mod reading_properties;
mod reading_tables;
mod rules;
mod scrambles;
mod search;
mod shell;
mod shortening;
mod showing;
mod signals;
mod support;
mod table_files;
mod textbook;
mod textbook_rarer;
mod truth;
mod verdicts;
mod walls;
