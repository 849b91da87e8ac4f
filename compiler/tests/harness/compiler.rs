//! Holds pinion to one program's markers on one target.

use std::env::consts::ARCH;
use std::path::Path;
use std::process::Command;

use super::listing::Listing;
use super::markers::{ExpectedError, IR, Markers, architecture};
use super::process::{Finished, Scratch};
use super::program::{Language, Program, file_name};
use super::{Outcome, Stop, require};

pub struct Compiler {
    /// The executable, and the flags that every compilation gets.
    command: Vec<String>,
    targets: Vec<String>,
}

impl Compiler {
    /// The compiler that `PINION_UNDER_TEST` names, or else cargo's build. Either runs with its verifiers on.
    pub fn under_test() -> Compiler {
        let executable = match std::env::var("PINION_UNDER_TEST") {
            Ok(path) => Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path).display().to_string(),
            Err(_) => env!("CARGO_BIN_EXE_pinion").to_owned(),
        };
        let command = vec![executable, "--verify".to_owned()];
        let printed = Command::new(&command[0]).args(["--print", "targets"]).output().expect("the compiler starts");
        let table = String::from_utf8_lossy(&printed.stdout);
        let targets: Vec<_> = table.lines().filter_map(|row| row.split('\t').next()).map(str::to_owned).collect();
        assert!(!targets.is_empty(), "`{} --print targets` lists none", command[0]);
        Compiler { command, targets }
    }

    pub fn executable(&self) -> &str {
        &self.command[0]
    }

    /// Cargo's dev build is many times slower than any other.
    pub fn is_optimised(&self) -> bool {
        self.executable() != env!("CARGO_BIN_EXE_pinion") || !cfg!(debug_assertions)
    }

    /// One target is enough for a program that is never run.
    pub fn targets_for(&self, program: &Program) -> Vec<String> {
        let allowed = self.targets.iter().filter(|target| program.markers.allows(target));
        allowed.take(if program.runs() { usize::MAX } else { 1 }).cloned().collect()
    }

    pub fn check(&self, program: &Program, target: &str) -> Outcome {
        let scratch = Scratch::new()?;
        let Markers { warnings, says, .. } = &program.markers;
        if !warnings.is_empty() || !says.is_empty() {
            // Some errors come only once code is made.
            let flags: &[&str] = if program.is_refused() { &[] } else { &["--check"] };
            let checked = self.compile(program, target, flags, &scratch)?;
            check_messages("Warning", warnings, &checked)?;
            let missing = says.iter().find(|text| !checked.stderr.contains(*text));
            require(missing.is_none(), || format!("the compiler does not say {missing:?}:\n{}", checked.stderr))?;
        }
        if program.is_refused() {
            let compiled = self.compile(program, target, &[], &scratch)?;
            require(!Path::new(&scratch.executable()).exists(), || {
                "it compiled, or left its output behind".to_owned()
            })?;
            return check_errors(&program.markers.errors, &compiled);
        }
        if !program.runs() {
            return self.compile(program, target, &[], &scratch)?.succeeded().map(drop);
        }
        // The checking heap ends a program that leaks, or frees twice, with an exit code of its own.
        if program.language == Language::Pascal && architecture(target) == ARCH && !program.markers.unchecked_heap {
            self.check_run(program, target, "-gh", &scratch).map_err(|stop| stop.during("under -gh"))?;
        }
        let chooses_level = program.markers.flags.iter().any(|flag| flag.starts_with("-O"));
        for level in if chooses_level { &["-O2"][..] } else { &["-O0", "-O2"] } {
            let step = if chooses_level { program.markers.flags.join(" ") } else { format!("at {level}") };
            self.check_run(program, target, level, &scratch).map_err(|stop| stop.during(&step))?;
        }
        self.check_code(program, target, &scratch)
    }

    /// The program's own flags come last, so that they prevail.
    fn compile(&self, program: &Program, target: &str, flags: &[&str], scratch: &Scratch) -> Outcome<Finished> {
        let mut command = self.command.clone();
        command.extend([file_name(&program.root), format!("--target={target}"), "-o".to_owned(), scratch.executable()]);
        command.extend(flags.iter().map(|flag| flag.to_string()));
        command.extend(program.search_flags());
        command.extend(program.build_c_library(architecture(target), scratch)?);
        command.extend(program.markers.flags.iter().cloned());
        scratch.run(program.directory(), &command, "")
    }

    /// For a transcript, which says itself what to expect.
    pub fn compile_source(&self, source: &Path, target: &str, flags: &[&str], scratch: &Scratch) -> Outcome {
        self.compile(&Program::read(source).map_err(Stop::Failed)?, target, flags, scratch)?.succeeded().map(drop)
    }

    pub fn compile_and_run(
        &self,
        program: &Program,
        target: &str,
        level: &str,
        scratch: &Scratch,
    ) -> Outcome<Finished> {
        self.compile(program, target, &[level], scratch)?.succeeded().map_err(|stop| stop.during("the compiler"))?;
        let mut command = emulator(target);
        if command.is_empty() && program.markers.flags.iter().any(|flag| flag == "--cpu=x86-64-v3") && !has_avx2() {
            command.push("qemu-x86_64".to_owned());
        }
        command.push(scratch.executable());
        scratch.run(scratch.path(), &command, &program.markers.stdin)
    }

    fn check_run(&self, program: &Program, target: &str, level: &str, scratch: &Scratch) -> Outcome {
        let run = self.compile_and_run(program, target, level, scratch)?;
        program.judge(&run)?;
        program.markers.stderr.iter().try_for_each(|text| {
            require(run.stderr.contains(text), || format!("standard error lacks {text:?}\n{}", run.summary()))
        })
    }

    /// Expects the optimised executable to be in `scratch` still.
    fn check_code(&self, program: &Program, target: &str, scratch: &Scratch) -> Outcome {
        let markers_for = |listing| program.markers.code.iter().filter(move |code| code.listing == listing);
        if markers_for(architecture(target)).next().is_some() {
            let listing = Listing::disassemble(architecture(target), scratch)?;
            markers_for(architecture(target)).try_for_each(|expected| listing.check(expected))?;
        }
        if markers_for(IR).next().is_some() {
            self.compile(program, target, &["-O2", "--emit=ir"], scratch)?.succeeded()?;
            let listing = Listing::of_ir(&std::fs::read_to_string(scratch.executable())?);
            markers_for(IR).try_for_each(|expected| listing.check(expected))?;
        }
        Ok(())
    }
}

fn has_avx2() -> bool {
    std::fs::read_to_string("/proc/cpuinfo").is_ok_and(|description| description.contains(" avx2"))
}

/// What goes before the name of a program to run it.
pub fn emulator(target: &str) -> Vec<String> {
    let name = architecture(target);
    if name == ARCH {
        Vec::new()
    } else {
        vec![format!("qemu-{name}"), "-L".to_owned(), format!("/usr/{name}-linux-gnu")]
    }
}

fn check_errors(expected: &[ExpectedError], compiled: &Finished) -> Outcome {
    require(compiled.code == 1, || format!("expected exit code 1, but the compiler {}", compiled.summary()))?;
    check_messages("Error", expected, compiled)
}

/// Expects exactly these messages of one severity, in any order.
fn check_messages(severity: &str, expected: &[ExpectedError], compiled: &Finished) -> Outcome {
    let output = compiled.text() + &compiled.stderr;
    let mut unexpected: Vec<_> = output.lines().filter(|line| located(line, severity).is_some()).collect();
    let mut problems = Vec::new();
    for error in expected {
        let matches = |line: &&str| {
            located(line, severity).is_some_and(|(file, line, text)| {
                Path::new(file).ends_with(&error.file) && line == error.line && text.contains(&error.text)
            })
        };
        match unexpected.iter().position(matches) {
            Some(index) => drop(unexpected.remove(index)),
            None => problems.push(format!("missing:    {}({}) {}", error.file, error.line, error.text)),
        }
    }
    problems.extend(unexpected.iter().map(|line| format!("unexpected: {line}")));
    require(problems.is_empty(), || problems.join("\n"))
}

/// Splits `file(line,col) Error: text`.
pub fn located<'a>(line: &'a str, severity: &str) -> Option<(&'a str, usize, &'a str)> {
    let (place, text) = line.split_once(&format!(") {severity}: "))?;
    let (file, position) = place.rsplit_once('(')?;
    Some((file, position.split_once(',')?.0.parse().ok()?, text))
}
