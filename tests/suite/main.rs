//! The tests of the public API and the program. They are one binary, so they link once.

mod answers;
mod api;
mod audit;
mod class;
mod commands;
mod connect;
mod counts;
mod docs;
mod fast;
mod grading;
mod heuristics;
mod large_boards;
mod layers;
mod processes;
mod public_boards;
mod reading;
mod reading_properties;
mod scrambles;
mod search;
mod showing;
mod snapshots;
mod support;
mod table_files;
mod textbook;
mod truth;
mod verdicts;
