//! What it costs pinion to compile itself: each stage, and the same work done by rustc's release build.

use anyhow::Result;

use super::measure::{Job, best_of};
use super::{megabytes, print_section, times};
use crate::pipeline::{self, Compiler, Workshop, witness};
use crate::progress::{self, row};
use crate::project::Project;
use crate::source::{BUILTIN, COMPILER_ROOT};
use crate::{pin, target};

pub fn run(project: &Project, runs: usize) -> Result<()> {
    let tree = project.working_tree()?;
    let workshop = Workshop::new(project, &tree.source);
    let pin = pin::load(project, &tree, "HEAD")?;
    let stage2 = pipeline::from_pin(&workshop, &pin)?;
    let stage1 = workshop.stage("stage1", &pin, &target::host())?;
    let builders = [pin, stage1, stage2, witness::build_release(&workshop)?];

    let compilation = |builder: &Compiler| {
        let job = Job::new(workshop.install(builder)?, workshop.snapshot()?);
        Ok(job.with([COMPILER_ROOT, "--builtin", BUILTIN, "-o", "measured"]))
    };
    let jobs = builders.iter().map(compilation).collect::<Result<Vec<_>>>()?;
    let progress = progress::step("measuring the stages".to_owned());
    let timings = best_of(runs, &jobs)?;
    let mut rows = vec![row(["compiler", "wall s", "CPU s", "peak MB"])];
    for ((builder, job), timing) in builders.iter().zip(&jobs).zip(&timings) {
        let [wall, cpu] = [timing.wall, timing.cpu].map(|seconds| format!("{seconds:.2}"));
        rows.push(row([&builder.name, &wall, &cpu, &megabytes(job.peak_kilobytes()?)]));
    }
    let whole = Job::new(std::env::current_exe()?, &project.root).with(["bootstrap", "--fresh"]).time()?;
    drop(progress);

    print_section(&format!("Compiling pinion's own source ({} lines)", tree.source.lines()), &rows);
    println!("\nthe three stages take {:.2} s", timings[..3].iter().map(|timing| timing.wall).sum::<f64>());
    println!("`cargo xtask bootstrap --fresh`, with its checks, takes {:.2} s", whole.wall);
    println!("stage2 takes {} the time of rustc's release build", times(Some(timings[2].wall / timings[3].wall)));
    Ok(())
}
