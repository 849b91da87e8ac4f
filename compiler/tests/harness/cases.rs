//! Tests that are listed many to a file, each under a heading `== NAME`: input past a limit, and shell transcripts.

use std::fs;
use std::path::Path;

use super::compiler::{Compiler, located};
use super::process::Scratch;
use super::{Outcome, require};

const MEMORY_KILOBYTES: u32 = 1 << 20;

pub struct Case {
    pub name: String,
    /// The rest of the heading.
    expected: String,
    body: String,
    check: fn(&Case, &Compiler) -> Outcome,
}

pub fn discover() -> Vec<Case> {
    let mut cases = read("limits/pascal", |case, compiler| case.check_refusal(compiler, "input.pas"));
    cases.extend(read("limits/rust", |case, compiler| case.check_refusal(compiler, "input.rs")));
    cases.extend(read("commands/files", Case::check_transcript));
    cases.extend(read("commands/sources", Case::check_transcript));
    cases
}

fn read(file: &str, check: fn(&Case, &Compiler) -> Outcome) -> Vec<Case> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(file).with_extension("txt");
    let text = fs::read_to_string(path).expect("the list of cases is readable");
    let case = |section: &str| {
        let (heading, body) = section.split_once('\n').expect("a case has a body");
        let (name, expected) = heading.split_once(" => ").unwrap_or((heading, ""));
        Case { name: format!("{file}/{name}"), expected: expected.to_owned(), body: body.trim().to_owned(), check }
    };
    text.split("\n== ").skip(1).map(case).collect()
}

impl Case {
    pub fn run(&self, compiler: &Compiler) -> Outcome {
        (self.check)(self, compiler)
    }

    fn check_refusal(&self, compiler: &Compiler, file: &str) -> Outcome {
        let scratch = Scratch::new()?;
        fs::write(scratch.path().join(file), expand(&self.body))?;
        let seconds = if compiler.is_optimised() { 1 } else { 30 };
        let script = format!(r#"ulimit -v {MEMORY_KILOBYTES}; ulimit -t {seconds}; exec "$0" {file}"#);
        let run = scratch.run(scratch.path(), &["sh", "-c", &script, compiler.executable()], "")?;
        let first = run.stderr.lines().find_map(|line| located(line, "Error"));
        require(run.code == 1 && first.is_some_and(|(_, _, text)| text.contains(&self.expected)), || {
            format!("expected a located error with {:?}, but the compiler {}", self.expected, run.summary())
        })
    }

    fn check_transcript(&self, compiler: &Compiler) -> Outcome {
        let scratch = Scratch::new()?;
        let directory = scratch.path().join("work");
        fs::create_dir(&directory)?;
        std::os::unix::fs::symlink(compiler.executable(), scratch.path().join("pinion"))?;
        fs::write(directory.join("hello.pas"), "begin WriteLn('hello') end.\n")?;
        let mut transcript = String::new();
        for command in self.body.lines().filter_map(|line| line.strip_prefix("$ ")) {
            let script = format!(r#"exec 2>&1; PATH="$0:$PATH"; {command}"#);
            let run = scratch.run(&directory, &["sh", "-c", &script, &scratch.path().display().to_string()], "")?;
            transcript += &format!("$ {command}\n{}", run.text());
            if run.code != 0 {
                transcript += &format!("[{}]\n", run.code);
            }
        }
        require(transcript.trim() == self.body, || format!("the transcript was\n{transcript}"))
    }
}

/// `«N:text»` is the text N times. In it, `#` counts from 0 and `@` from 1.
fn expand(template: &str) -> String {
    let mut text = String::new();
    for piece in template.split('«') {
        let Some((repetition, rest)) = piece.split_once('»') else {
            text += piece;
            continue;
        };
        let (count, repeated) = repetition.split_once(':').expect("a repetition has a count");
        for index in 0..count.parse::<u32>().expect("a count is a number") {
            text += &repeated.replace('#', &index.to_string()).replace('@', &(index + 1).to_string());
        }
        text += rest;
    }
    text
}
