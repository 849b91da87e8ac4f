//! Programs that compare features which only pinion has. Each times itself, and prints its own figures.

use anyhow::Result;

use super::measure::Job;
use super::program::Program;
use super::{Setup, measure_each};

pub fn run(setup: &Setup, programs: &[Program]) -> Result<()> {
    let (reports, outcome) = measure_each(programs, |program| {
        let build = program.by_pinion(setup, &[])?;
        build.job.output()?;
        Ok(Job::new(&build.executable, setup.scratch).output()?.stdout)
    });
    for (program, report) in reports {
        print!("\n{}\n\n{}", program.name, String::from_utf8_lossy(&report));
    }
    outcome
}
