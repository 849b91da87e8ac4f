//! Rewrites a program's expected output, for review as a diff. The oracle supplies it wherever there is one.

use std::fs;

use super::compiler::Compiler;
use super::markers::MARKER;
use super::process::Scratch;
use super::program::Program;
use super::{Outcome, oracle, require};

pub fn refresh(program: &Program, compiler: &Compiler) -> Outcome {
    let Some(target) = compiler.targets_for(program).into_iter().next().filter(|_| program.runs()) else {
        return Ok(());
    };
    let scratch = Scratch::new()?;
    let run = if oracle::applies_to(program) {
        oracle::compile_and_run(program, &scratch)?
    } else {
        compiler.compile_and_run(program, &target, "-O0", &scratch)?
    };
    require(run.code == program.markers.exit, || run.summary())?;
    if program.judge(&run).is_ok() {
        return Ok(());
    }
    let printed = run.text();
    let fits_markers = program.output.is_none() && printed.lines().count() == program.markers.prints.len();
    if !program.markers.prints.is_empty() {
        let replacements = if fits_markers { printed.as_str() } else { "" };
        fs::write(&program.root, replace_markers(&fs::read_to_string(&program.root)?, replacements))?;
    }
    if !fits_markers {
        fs::write(program.root.with_extension("out"), &run.stdout)?;
    }
    Ok(())
}

/// Gives each `prints` marker the next line of `printed`, and drops the markers for which there is none.
fn replace_markers(source: &str, printed: &str) -> String {
    let mut printed = printed.lines();
    let mut result = String::new();
    for line in source.lines() {
        let mut parts = line.split(MARKER);
        let mut rewritten = parts.next().unwrap_or_default().to_owned();
        for marker in parts {
            if !marker.trim_start().starts_with("prints:") {
                rewritten += &format!("{MARKER}{marker}");
            } else if let Some(text) = printed.next() {
                rewritten += &format!("{MARKER} prints: {text} ");
            }
        }
        if !line.contains(MARKER) {
            result += &format!("{line}\n");
        } else if !rewritten.trim().is_empty() {
            result += &format!("{}\n", rewritten.trim_end());
        }
    }
    result
}
