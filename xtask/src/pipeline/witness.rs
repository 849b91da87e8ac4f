//! The independent witness: pinion as rustc builds it has to emit the very bytes that the stages arrive at.
//!
//! The compiler has no dependencies, so rustc builds it from the snapshot alone, with no manifest or build script.

use std::env::consts::ARCH;
use std::fs;

use anyhow::{Context, Result};
use xshell::cmd;

use super::{Compiler, Workshop, difference};
use crate::cache::Key;
use crate::project::{Project, rust_tool};
use crate::refusal::{indent, refuse};
use crate::source::COMPILER_ROOT;
use crate::{files, progress};

/// Building the witness and then running it once takes least time at this level.
const WITNESS_FLAGS: [&str; 2] = ["-Copt-level=1", "-Cincremental=../incremental"];

pub fn check(workshop: &Workshop, stage2: &Compiler) -> Result<()> {
    let witness = build(workshop)?;
    let output = workshop.stage("witness", &witness, &stage2.target)?;
    require_same(workshop, &witness, &output, stage2)
}

/// `output` is what `witness` made of the source.
pub fn require_same(workshop: &Workshop, witness: &Compiler, output: &Compiler, stage2: &Compiler) -> Result<()> {
    if output.digest == stage2.digest {
        return Ok(());
    }
    let cause = difference::irreproducibility(workshop, witness, output)?.unwrap_or(
        "Both results repeat, so the same source means different things to rustc and to pinion: pinion miscompiles \
         it, it relies on unspecified behaviour, or the pin plants something that the source does not hold."
            .to_owned(),
    );
    refuse!(
        Witness,
        "rustc's build of pinion does not emit stage2's bytes.\n{}\n{cause}",
        difference::describe(stage2, output)
    )
}

pub fn build(workshop: &Workshop) -> Result<Compiler> {
    build_with(workshop, &WITNESS_FLAGS)
}

/// As `cargo build --release` would.
pub fn build_release(workshop: &Workshop) -> Result<Compiler> {
    build_with(workshop, &["-Copt-level=3"])
}

pub fn rustc_version(project: &Project) -> Result<String> {
    let (shell, rustc) = (project.shell()?, rust_tool("rustc"));
    cmd!(shell, "{rustc} --version").read().context("the witness needs rustc")
}

fn build_with(workshop: &Workshop, flags: &[&str]) -> Result<Compiler> {
    let Workshop { project, source, .. } = workshop;
    let key = Key::new(&[&["rustc", ARCH, &rustc_version(project)?, source.digest.as_str()], flags].concat());
    let bytes = project.cache.get_or_compute(&key, || {
        let _progress = progress::step("rustc builds pinion".to_owned());
        // Incremental builds pay only when each one happens at the same path.
        let directory = project.cache.directory("rustc")?;
        let _lock = files::lock(&directory)?;
        let snapshot = directory.join("snapshot");
        if snapshot.exists() {
            fs::remove_dir_all(&snapshot)?;
        }
        source.write_to(&snapshot)?;
        let (shell, rustc) = (project.shell()?, rust_tool("rustc"));
        shell.change_dir(&snapshot);
        let command = cmd!(shell, "{rustc} {COMPILER_ROOT} -o pinion --crate-name=pinion --edition=2024 {flags...}")
            .args(["-Cpanic=abort", "-Cstrip=debuginfo", "--cap-lints=allow"])
            .ignore_status();
        let mut output = command.output()?;
        if !output.status.success() && fs::remove_dir_all(directory.join("incremental")).is_ok() {
            // That directory has no checksums of ours, so a failure counts only when it repeats without it.
            output = command.output()?;
        }
        if !output.status.success() {
            refuse!(Witness, "rustc rejects the source\n{}", indent(&String::from_utf8_lossy(&output.stderr)));
        }
        files::read(&snapshot.join("pinion"))
    })?;
    Ok(Compiler::new("rustc's build", &format!("{ARCH}-linux"), bytes))
}
