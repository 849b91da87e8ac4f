//! `cargo xtask bench`: every figure is a ratio against a peer in the same run (bench/README.md has the method).

mod emulated;
mod growth;
mod measure;
mod native;
mod program;
mod self_timed;
mod stages;

use std::num::NonZero;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::project::Project;
use crate::{bootstrap, progress, target};
use program::Program;

const BOOTSTRAP: &str = "bootstrap";

#[derive(clap::Args)]
pub struct Options {
    /// Only what has one of these in its name: `hello`, `compute`, `runtime/concat`, `real`, `memory`, `bootstrap`.
    /// The slow set `growth` runs only when it is named
    names: Vec<String>,
    /// Take the best of this many runs
    #[arg(long, value_name = "N", default_value = "5")]
    runs: NonZero<usize>,
    /// Count the instructions that the compute set executes on this target, under qemu
    #[arg(long, value_parser = target::parse)]
    target: Option<String>,
    /// The compiler that builds the programs [default: stage2]
    #[arg(long, value_name = "PATH")]
    compiler: Option<PathBuf>,
    /// An extra flag for pinion, such as -O0 or --cpu=native
    #[arg(long = "flag", value_name = "FLAG", allow_hyphen_values = true)]
    flags: Vec<String>,
    /// Leave out gcc and clang
    #[arg(long)]
    no_c: bool,
}

/// What the measurements of one run share.
struct Setup<'a> {
    project: &'a Project,
    options: &'a Options,
    pinion: PathBuf,
    scratch: &'a Path,
}

pub fn run(project: &Project, options: &Options) -> Result<()> {
    let is_selected = |name: &str| options.names.is_empty() || options.names.iter().any(|wanted| name.contains(wanted));
    let mut programs = program::discover(project)?;
    programs.retain(|program| is_selected(&program.name) && (options.target.is_none() || program.c_twin().is_some()));
    let with_stages = is_selected(BOOTSTRAP) && options.target.is_none();
    let is_named = |shape: &&growth::Shape| {
        options.names.iter().any(|wanted| wanted.starts_with("growth") && shape.name.contains(wanted))
    };
    let shapes: Vec<_> = growth::SHAPES.iter().filter(is_named).collect();
    let compiles = !programs.is_empty() || !shapes.is_empty();
    ensure!(with_stages || compiles, "no benchmark is selected");
    let mut outcome = Ok(());
    if compiles {
        let (pinion, scratch) =
            (bootstrap::named_or_stage2(project, options.compiler.as_ref())?, project.cache.scratch()?);
        let setup = Setup { project, options, pinion, scratch: scratch.path() };
        outcome = match &options.target {
            Some(target) => emulated::run(&setup, &programs, target),
            None => {
                let (self_timed, compared): (Vec<_>, Vec<_>) = programs.into_iter().partition(Program::times_itself);
                native::run(&setup, &compared).and(self_timed::run(&setup, &self_timed))
            }
        };
        if !shapes.is_empty() {
            growth::run(&setup, &shapes)?;
        }
    }
    if with_stages {
        stages::run(project, options.runs.get())?;
    }
    outcome
}

/// One program that fails does not hide the figures of the others: the second result says whether any did.
fn measure_each<T>(programs: &[Program], measure: impl Fn(&Program) -> Result<T>) -> (Vec<(&Program, T)>, Result<()>) {
    let (mut measured, mut failed) = (Vec::new(), Vec::new());
    for program in programs {
        let result = {
            let _progress = progress::step(format!("measuring {}", program.name));
            measure(program)
        };
        match result {
            Ok(figures) => measured.push((program, figures)),
            Err(error) => {
                eprintln!("{}: {error:#}", program.name);
                failed.push(program.name.as_str());
            }
        }
    }
    (measured, if failed.is_empty() { Ok(()) } else { Err(anyhow::anyhow!("not measured: {}", failed.join(" "))) })
}

fn geometric_mean(ratios: impl Iterator<Item = f64>) -> Option<f64> {
    let logarithms: Vec<_> = ratios.map(f64::ln).collect();
    (!logarithms.is_empty()).then(|| (logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp())
}

fn times(ratio: Option<f64>) -> String {
    ratio.map_or(String::new(), |ratio| format!("{ratio:.2}x"))
}

fn megabytes(kilobytes: u64) -> String {
    format!("{:.1}", kilobytes as f64 / 1024.0)
}

fn print_section(title: &str, rows: &[Vec<String>]) {
    println!("\n{title}\n");
    progress::print_table(rows, 1);
}
