//! Audits every submission of a class.
