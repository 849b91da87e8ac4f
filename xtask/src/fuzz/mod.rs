//! `cargo xtask fuzz`: seeded searches for wrong code and for crashes (docs/testing.md).

mod corpus;
mod draft;
mod generate;
mod inputs;
mod mutate;
mod programs;

use anyhow::Result;

use crate::project::Project;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Compare what random Pascal programs print across -O levels, targets and fpc, and reduce any that differs
    Programs(programs::Options),
    /// Give both front ends, the IR reader and the ledger reader damaged input, which must cause no panic, hang or signal
    Inputs(inputs::Options),
}

pub fn run(project: &Project, command: &Command) -> Result<()> {
    match command {
        Command::Programs(options) => programs::run(project, options),
        Command::Inputs(options) => inputs::run(project, options),
    }
}
