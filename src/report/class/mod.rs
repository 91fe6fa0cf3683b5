//! A class's audits, for the teacher and for an autograder.
