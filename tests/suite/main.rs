//! The tests of the public API and the program. They are one binary, so they link once.

mod api;
mod audit;
mod commands;
mod docs;
mod grading;
mod heuristics;
mod large_boards;
mod public_boards;
mod reading;
mod reading_properties;
mod scrambles;
mod search;
mod snapshots;
mod support;
mod table_files;
mod truth;
