//! Compiles and runs one of Free Pascal's tests, under limits, and names the outcome.

use std::fmt;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};

use anyhow::{Context, Result};

use super::list::{Kind, Test};
use crate::digest::Digest;
use crate::project::Project;
use crate::{files, limited, target};

const COMPILE_SECONDS: u32 = 30;
const RUN_SECONDS: u32 = 10;
const EMULATED_SECONDS: u32 = 60;
/// A rejection for one of these reasons shows nothing about the mistake that the test makes.
const EXCUSES: [&str; 4] = ["not supported", "unsupported", "internal error", "internal compiler error"];

#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    Pass,
    /// A valid program was refused, or an invalid one without a proper diagnostic.
    Refused,
    /// It compiled, but did not do what it does under fpc.
    Wrong,
    /// The compiler died, hung, or exited with neither 0 nor 1.
    Crash,
    /// An invalid program compiled.
    Accepted,
}

/// What all the trials of one run share.
pub struct Setup<'a> {
    pub project: &'a Project,
    pub compiler: PathBuf,
    pub flags: Vec<String>,
    pub target: &'a str,
    /// The suite's `tests` directory.
    pub tests: PathBuf,
}

struct Finished {
    status: ExitStatus,
    stdout: Vec<u8>,
    /// Both streams.
    text: String,
}

impl Setup<'_> {
    /// The outcome, and a line of detail.
    pub fn judge(&self, test: &Test) -> Result<(Outcome, String)> {
        let (source, scratch) = (self.tests.join(&test.path), self.project.cache.scratch()?);
        let text = String::from_utf8_lossy(&files::read(&source)?).into_owned();
        let (home, directory) = (source.parent().unwrap_or(&self.tests), scratch.path().join("test"));
        fs::create_dir(&directory)?;
        let executable = directory.join(source.file_stem().unwrap_or_default());

        let paths = [
            ("-Fu", home),
            ("-Fu", &self.tests.join("tstunits")),
            ("-FU", &directory),
            ("-o", &executable),
            ("", &source),
        ];
        let mut command = limited::command(COMPILE_SECONDS, &[self.compiler.clone().into()]);
        command.args(&test.flags).args(&self.flags).args(paths.map(|(flag, path)| format!("{flag}{}", path.display())));
        let compiled = execute(&mut command, &directory)?;
        Ok(match (compiled.status.code(), test.kind) {
            (Some(0), Kind::Run) => {
                for name in data_files(&text) {
                    fs::copy(home.join(name), directory.join(Path::new(name).file_name().unwrap_or_default()))?;
                }
                self.judge_run(test, &executable, &directory)?
            }
            (Some(0), Kind::CompileOnly) => (Outcome::Pass, String::new()),
            (Some(0), Kind::Reject) => (Outcome::Accepted, String::new()),
            (Some(1), kind) => self.judge_refusal(kind, &compiled),
            _ => (Outcome::Crash, compiled.describe()),
        })
    }

    /// Only the first error counts.
    fn judge_refusal(&self, kind: Kind, compiled: &Finished) -> (Outcome, String) {
        let Some(error) = compiled.text.lines().find(|line| is_located_error(line)) else {
            return (Outcome::Refused, compiled.describe());
        };
        let is_proper = kind == Kind::Reject && !EXCUSES.iter().any(|excuse| error.to_lowercase().contains(excuse));
        (
            if is_proper { Outcome::Pass } else { Outcome::Refused },
            error.replace(&format!("{}/", self.tests.display()), ""),
        )
    }

    fn judge_run(&self, test: &Test, executable: &Path, directory: &Path) -> Result<(Outcome, String)> {
        let seconds = if target::emulator(self.target).is_some() { EMULATED_SECONDS } else { RUN_SECONDS };
        let mut command = limited::command(seconds, &target::launch(self.target, executable));
        command.env_clear().env("PATH", std::env::var_os("PATH").unwrap_or_default()).env("LANG", "C.UTF-8");
        let run = execute(command.env("HOME", directory).env("TMPDIR", directory), directory)?;
        Ok(if run.status.code() != Some(test.exit_code) {
            (Outcome::Wrong, format!("wanted exit code {}, got {}", test.exit_code, run.describe()))
        } else if test.output_digest.as_ref().is_some_and(|digest| digest != Digest::of(&run.stdout).short()) {
            (Outcome::Wrong, "standard output differs from fpc's".to_owned())
        } else {
            (Outcome::Pass, String::new())
        })
    }
}

/// Output goes to files, which the size limit covers. They are outside `directory`, which some tests list.
fn execute(command: &mut Command, directory: &Path) -> Result<Finished> {
    let [stdout, stderr] = ["stdout", "stderr"].map(|name| directory.with_file_name(name));
    command.current_dir(directory).stdin(Stdio::null()).stdout(File::create(&stdout)?).stderr(File::create(&stderr)?);
    let status = command.status().context("cannot run sh")?;
    let (stdout, stderr) = (files::read(&stdout)?, files::read(&stderr)?);
    Ok(Finished { status, text: String::from_utf8_lossy(&[stdout.as_slice(), &stderr].concat()).into_owned(), stdout })
}

/// Matches `file(line,col) Error: text`, and fpc's `Fatal`.
fn is_located_error(line: &str) -> bool {
    let is_position = |text: &str| {
        text.split_once(',')
            .is_some_and(|(line, column)| [line, column].iter().all(|number| number.parse::<u32>().is_ok()))
    };
    let place = [") Error:", ") Fatal:"].iter().find_map(|severity| line.split_once(severity));
    place.and_then(|(place, _)| place.rsplit_once('(')).is_some_and(|(_, position)| is_position(position))
}

/// The names in the test's `{ %FILES=... }` comments.
fn data_files(source: &str) -> impl Iterator<Item = &str> {
    let comments = source.split('{').skip(1).filter_map(|rest| rest.split_once('}')?.0.trim_start().split_once('='));
    comments.filter(|(key, _)| key.eq_ignore_ascii_case("%FILES")).flat_map(|(_, names)| names.split_whitespace())
}

impl Finished {
    fn describe(&self) -> String {
        let ending =
            if self.status.code() == Some(limited::TIMED_OUT) { "timeout".to_owned() } else { self.status.to_string() };
        let lines: Vec<_> = self.text.trim().lines().collect();
        format!("{ending}: {}", lines[lines.len().saturating_sub(2)..].join(" "))
    }
}

impl Outcome {
    pub const ALL: [Outcome; 5] = [Outcome::Pass, Outcome::Refused, Outcome::Wrong, Outcome::Crash, Outcome::Accepted];
}

impl fmt::Display for Outcome {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Outcome::Pass => "pass",
            Outcome::Refused => "refused",
            Outcome::Wrong => "WRONG",
            Outcome::Crash => "CRASH",
            Outcome::Accepted => "accepted",
        })
    }
}
