//! Run time, peak memory and compile time on this machine, against fpc.

use std::fs;

use anyhow::{Result, ensure};

use super::measure::{Job, best_of};
use super::program::Program;
use super::{Setup, geometric_mean, measure_each, megabytes, print_section, times};
use crate::files;
use crate::progress::row;

const C_COMPILERS: [&str; 2] = ["gcc", "clang"];

/// Each list starts with fpc's figure and then pinion's.
struct Figures {
    /// CPU seconds; those of the C compilers follow, for a program with a C twin.
    run: Vec<f64>,
    peak_kilobytes: Vec<u64>,
    /// Wall seconds at -O2, then the same two with optimisation off.
    compile: Vec<f64>,
    executable_bytes: Vec<u64>,
}

type Measured<'a> = (&'a Program, Figures);

pub fn run(setup: &Setup, programs: &[Program]) -> Result<()> {
    let (measured, outcome) = measure_each(programs, |program| measure(setup, program));
    if measured.iter().any(|(program, _)| program.set().is_some()) {
        print_run_times(&measured);
    }
    if !measured.is_empty() {
        print_compile_times(&measured);
    }
    outcome
}

fn measure(setup: &Setup, program: &Program) -> Result<Figures> {
    let runs = setup.options.runs.get();
    let unoptimised = [program.by_fpc(setup, "-O-")?.job, program.by_pinion(setup, &["-O0"])?.job];
    let mut builds = vec![program.by_fpc(setup, "-O2")?, program.by_pinion(setup, &[])?];
    // The optimised builds come last, since they are the ones to keep.
    let unoptimised = best_of(runs, &unoptimised)?;
    let optimised = best_of(runs, &[builds[0].job.clone(), builds[1].job.clone()])?;
    for compiler in C_COMPILERS.iter().filter(|_| !setup.options.no_c) {
        if let Some(build) = program.by_c_compiler(setup, compiler) {
            build.job.output()?;
            builds.push(build);
        }
    }

    let jobs: Vec<_> = builds.iter().map(|build| Job::new(&build.executable, setup.scratch)).collect();
    let expected = files::read(&program.source.with_extension("out"))?;
    for (job, compiler) in jobs.iter().zip(["fpc", "pinion"].iter().chain(&C_COMPILERS)) {
        ensure!(job.output()?.stdout == expected, "as {compiler} builds it, it prints the wrong output");
    }
    Ok(Figures {
        run: best_of(runs, &jobs)?.iter().map(|timing| timing.cpu).collect(),
        peak_kilobytes: jobs[..2].iter().map(Job::peak_kilobytes).collect::<Result<_>>()?,
        compile: optimised.iter().chain(&unoptimised).map(|timing| timing.wall).collect(),
        executable_bytes: builds[..2]
            .iter()
            .map(|build| Ok(fs::metadata(&build.executable)?.len()))
            .collect::<Result<_>>()?,
    })
}

fn print_run_times(measured: &[Measured]) {
    let speed = |figures: &Figures, compiler: usize| Some(figures.run[0] / figures.run.get(compiler)?);
    let mut rows = vec![row(["program", "fpc s", "pinion s", "pinion", "gcc", "clang", "fpc MB", "pinion MB"])];
    for (program, figures) in measured.iter().filter(|(program, _)| program.set().is_some()) {
        let mut cells = vec![program.name.clone()];
        cells.extend(figures.run[..2].iter().map(|seconds| format!("{seconds:.3}")));
        cells.extend([1, 2, 3].map(|compiler| times(speed(figures, compiler))));
        cells.extend(figures.peak_kilobytes.iter().copied().map(megabytes));
        rows.push(cells);
    }
    for (label, members) in groups(measured) {
        let mean = |compiler| {
            let speeds: Option<Vec<_>> = members.iter().map(|figures| speed(figures, compiler)).collect();
            times(speeds.and_then(|speeds| geometric_mean(speeds.into_iter())))
        };
        rows.push(row([&label, "", "", &mean(1), &mean(2), &mean(3)]));
    }
    print_section("Run time (CPU), speed against fpc -O2, and peak memory", &rows);
}

fn print_compile_times(measured: &[Measured]) {
    let speed = |figures: &Figures, fpc: usize| figures.compile[fpc] / figures.compile[fpc + 1];
    let mut rows =
        vec![row(["program", "fpc -O2", "-O2", "speed", "fpc -O-", "-O0", "speed", "fpc bytes", "pinion bytes"])];
    for (program, figures) in measured {
        let mut cells = vec![program.name.clone()];
        for fpc in [0, 2] {
            cells.extend(figures.compile[fpc..fpc + 2].iter().map(|seconds| format!("{:.1}", seconds * 1e3)));
            cells.push(times(Some(speed(figures, fpc))));
        }
        cells.extend(figures.executable_bytes.iter().map(u64::to_string));
        rows.push(cells);
    }
    for (label, members) in groups(measured) {
        let mean = |fpc| times(geometric_mean(members.iter().map(|figures| speed(figures, fpc))));
        rows.push(row([&label, "", "", &mean(0), "", "", &mean(2)]));
    }
    print_section("Compile time (wall, milliseconds), speed against fpc -B, and size", &rows);
}

/// Each set, and then all the sets together if there are several.
fn groups<'a>(measured: &'a [Measured]) -> Vec<(String, Vec<&'a Figures>)> {
    let mut groups = Vec::new();
    for members in measured.chunk_by(|(left, _), (right, _)| left.set() == right.set()) {
        let figures = members.iter().map(|(_, figures)| figures).collect::<Vec<_>>();
        groups.extend(members[0].0.set().map(|set| (format!("geometric mean: {set}"), figures)));
    }
    if groups.len() > 1 {
        groups
            .push(("geometric mean: all".to_owned(), groups.iter().flat_map(|(_, members)| members.clone()).collect()));
    }
    groups
}
