//! Executed instructions on another target, against the cross gcc. Time under emulation would mean nothing.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::measure::{Job, last_number};
use super::program::{Build, Program};
use super::{Setup, geometric_mean, measure_each, print_section, times};
use crate::progress::row;
use crate::project::rust_tool;
use crate::target;

const PLUGIN: &str = include_str!("../../plugin/count_instructions.rs");
const SIZES: &str = "emulated-sizes.txt";

pub fn run(setup: &Setup, programs: &[Program], target: &str) -> Result<()> {
    let architecture = target::architecture(target);
    let (qemu, gcc) =
        (Job::new(format!("qemu-{architecture}"), setup.scratch), format!("{architecture}-linux-gnu-gcc"));
    let counter = qemu.clone().with(["-plugin"]).with([build_plugin(&qemu, setup.scratch)?]);
    let (measured, outcome) = measure_each(programs, |program| {
        let size = emulated_size(program)?;
        let Build { job, executable } = program.by_c_compiler(setup, &gcc).context("it has no C twin")?;
        let (expected, by_gcc) = count(&counter, &Build { job: job.with(["-static"]), executable }, &size)?;
        let (printed, by_pinion) =
            count(&counter, &program.by_pinion(setup, &[&format!("--target={target}")])?, &size)?;
        ensure!(printed == expected, "with the argument {size}, it does not print what its C twin does");
        Ok((by_gcc, by_pinion))
    });

    let mut rows = vec![row(["program", "gcc -O2", "pinion", "ratio"])];
    for (program, (by_gcc, by_pinion)) in &measured {
        let [gcc, pinion] = [by_gcc, by_pinion].map(|count| format!("{:.1}", count / 1e6));
        rows.push(row([&program.name, &gcc, &pinion, &times(Some(by_pinion / by_gcc))]));
    }
    let mean = geometric_mean(measured.iter().map(|(_, (by_gcc, by_pinion))| by_pinion / by_gcc));
    rows.push(row(["geometric mean", "", "", &times(mean)]));
    print_section(&format!("Millions of instructions executed on {target} (lower is better)"), &rows);
    outcome
}

/// What the program printed, and how many instructions that took.
fn count(counter: &Job, build: &Build, size: &str) -> Result<(Vec<u8>, f64)> {
    build.job.output()?;
    let output = counter.clone().with([&build.executable]).with([size]).output()?;
    Ok((output.stdout, last_number(&output.stderr).context("qemu's plugin reported no count")? as f64))
}

fn emulated_size(program: &Program) -> Result<String> {
    let sizes = fs::read_to_string(program.source.with_file_name(SIZES)).unwrap_or_default();
    let mut rows = sizes.lines().filter_map(|line| line.split_once(' '));
    let row = rows.find(|(name, _)| Path::new(&program.name).ends_with(name));
    Ok(row.with_context(|| format!("{SIZES} has no row for it"))?.1.to_owned())
}

fn build_plugin(qemu: &Job, scratch: &Path) -> Result<PathBuf> {
    let banner = String::from_utf8(qemu.clone().with(["--version"]).output()?.stdout)?;
    let major = banner.split_once("version ").and_then(|(_, version)| version.split('.').next()?.parse::<u32>().ok());
    let interface = (major.context("qemu does not say its version")? < 9).then_some("--cfg=before_qemu_9");
    fs::write(scratch.join("count.rs"), PLUGIN)?;
    let flags = ["count.rs", "--edition=2024", "--crate-type=cdylib", "-O", "-o", "count.so"];
    Job::new(rust_tool("rustc"), scratch).with(flags).with(interface).output()?;
    Ok(scratch.join("count.so"))
}
