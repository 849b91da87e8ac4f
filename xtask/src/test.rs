//! `cargo xtask test`, and the behaviour tests that a new pin has to pass.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xshell::cmd;

use crate::bootstrap;
use crate::project::{Project, rust_tool};

const PROGRAMS: [&str; 6] = ["test", "--package", "pinion", "--test", "programs", "--"];

#[derive(clap::Args)]
pub struct Options {
    /// Run only the test programs whose names contain this
    filter: Option<String>,
    /// Rewrite the programs' expected output, from the oracles where there are any
    #[arg(long)]
    refresh: bool,
    /// Run the slow group instead: the pipeline's rules on the real compiler
    #[arg(long, conflicts_with_all = ["filter", "refresh"])]
    slow: bool,
}

pub fn run(project: &Project, options: &Options) -> Result<()> {
    let (shell, cargo) = (project.shell()?, rust_tool("cargo"));
    let Options { filter, refresh, slow } = options;
    let command = if *slow {
        cmd!(shell, "{cargo} test --workspace --test pipeline -- --ignored --test-threads=1 real_compiler")
    } else if filter.is_some() || *refresh {
        cmd!(shell, "{cargo} {PROGRAMS...} {filter...}").envs(refresh.then_some(("PINION_REFRESH", "1")))
    } else {
        cmd!(shell, "{cargo} test --workspace --no-fail-fast")
    };
    // Stage2 is what users get, and it runs many times faster than cargo's unoptimised build.
    let named = std::env::var_os("PINION_UNDER_TEST").map(PathBuf::from);
    let command = command.env("PINION_UNDER_TEST", bootstrap::named_or_stage2(project, named.as_ref())?);
    ensure!(passes(command)?, "some tests failed");
    Ok(())
}

/// The oracles say nothing about the compiler under test, so they are left out.
pub fn programs_pass_with(project: &Project, compiler: &Path) -> Result<bool> {
    let (shell, cargo) = (project.shell()?, rust_tool("cargo"));
    let command = cmd!(shell, "{cargo} {PROGRAMS...} --quiet --skip ::oracle");
    passes(command.env("PINION_UNDER_TEST", compiler).env_remove("PINION_REFRESH"))
}

fn passes(command: xshell::Cmd) -> Result<bool> {
    Ok(std::process::Command::from(command).status()?.success())
}
