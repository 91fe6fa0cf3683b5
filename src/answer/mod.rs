//! Finds an answer in text, and replays it.
