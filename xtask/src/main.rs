//! Pinion's pipeline: the bootstrap, the gate, pins, measurements and releases. docs/pipeline.md is its manual.

mod bench;
mod bootstrap;
mod cache;
mod conformance;
mod digest;
mod dist;
mod files;
mod fpc_suite;
mod fuzz;
mod gate;
mod git;
mod interfaces;
mod ledger;
mod limited;
mod packages;
mod pin;
mod pipeline;
mod progress;
mod project;
mod refusal;
mod source;
mod target;
mod test;
mod tree;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use project::Project;

/// Builds, tests, pins and measures Pinion
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Work on this checkout instead of the one around the working directory
    #[arg(long, global = true, value_name = "DIR", default_value = ".", hide_default_value = true)]
    checkout: PathBuf,
    /// Ignore what the cache holds
    #[arg(long, global = true)]
    fresh: bool,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Build the compiler from the pin to its fixed point, under target/bootstrap
    Bootstrap(bootstrap::Options),
    /// Run the tests
    Test(test::Options),
    /// Judge each commit of a range: the ledger, landing and mirror rules, the fixed point and the witness
    Gate(gate::Options),
    /// Make, inspect and prove pins
    #[command(subcommand)]
    Pin(pin::Command),
    /// Measure programs, compile times and the bootstrap, beside fpc, gcc and clang
    Bench(bench::Options),
    /// Score pinion on Free Pascal's own tests
    Conformance(conformance::Options),
    /// Compile every unit of several of Free Pascal's packages, unchanged
    Packages(packages::Options),
    /// Report what Free Pascal's units declare and pinion's do not
    Interfaces(interfaces::Options),
    /// Look for wrong code and for crashes, with random input
    #[command(subcommand)]
    Fuzz(fuzz::Command),
    /// Make reproducible release archives of HEAD, in target/dist
    Dist,
}

fn main() -> ExitCode {
    exit_quietly_on_closed_pipe();
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// `println!` panics when its reader has gone, as in `pin log | head`.
fn exit_quietly_on_closed_pipe() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| match panic.payload().downcast_ref::<String>() {
        Some(message) if message.starts_with("failed printing to") => std::process::exit(1),
        _ => report(panic),
    }));
}

fn run(arguments: Arguments) -> Result<()> {
    let is_proof = matches!(&arguments.command, Command::Pin(command) if command.is_proof());
    let project = &Project::open(&arguments.checkout, arguments.fresh || is_proof)?;
    match &arguments.command {
        Command::Bootstrap(options) => bootstrap::run(project, options),
        Command::Test(options) => test::run(project, options),
        Command::Gate(options) => gate::run(project, options),
        Command::Pin(command) => pin::run(project, command),
        Command::Bench(options) => bench::run(project, options),
        Command::Conformance(options) => conformance::run(project, options),
        Command::Packages(options) => packages::run(project, options),
        Command::Interfaces(options) => interfaces::run(project, options),
        Command::Fuzz(command) => fuzz::run(project, command),
        Command::Dist => dist::run(project),
    }
}
