//! The command line, and the order of the phases.

pub mod embedded;
