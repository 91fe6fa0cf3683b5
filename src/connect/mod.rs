//! Finds out how to start a solver and talk to it.
