//! Replays `debugger/SOURCE.txt` against the real gdb, and against other tools that read debugging information.
//!
//! `(pinion) FLAGS` compiles the source anew, `(gdb) COMMAND` goes on with a session on the result, and `(run) TOOL`
//! runs it, alone or under a tool. The lines after a step must all be found, in order, in what it printed.

use std::env::consts::ARCH;
use std::path::{Path, PathBuf};

use super::compiler::{Compiler, emulator};
use super::markers::architecture;
use super::process::{Scratch, require_tool};
use super::{Outcome, Stop, require};

const SEPARATOR: &str = "@@@";
/// Takes the emulator, then the debugger's command, which finds the program waiting on a socket in this directory.
const UNDER_EMULATOR: &str = r#"rm -f stub; $1 -g stub program & shift
    while [ ! -S stub ] && kill -0 $!; do sleep 0.05; done
    "$@" 2>&1; kill $! 2>/dev/null; true"#;

struct Step<'a> {
    prompt: &'a str,
    command: &'a str,
    expected: Vec<&'a str>,
}

/// The name and source of each test.
pub fn discover() -> Vec<(String, PathBuf)> {
    let files = super::program::entries(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/debugger"));
    let sources = files.iter().filter(|file| file.extension().is_some_and(|extension| extension == "txt"));
    let named = |source: PathBuf| (format!("debugger/{}", super::program::file_name(&source)), source);
    sources.map(|transcript| named(transcript.with_extension(""))).collect()
}

pub fn check(compiler: &Compiler, source: &Path, target: &str) -> Outcome {
    let text = std::fs::read_to_string(format!("{}.txt", source.display()))?;
    let (steps, scratch) = (parse(&text), Scratch::new()?);
    for run in steps.chunk_by(|a, b| a.prompt == "gdb" && b.prompt == "gdb") {
        let words: Vec<&str> = run[0].command.split_whitespace().collect();
        match run[0].prompt {
            "pinion" => compiler.compile_source(source, target, &words, &scratch)?,
            "gdb" => debug(run, source, target, &scratch)?,
            // Other tools cannot look into an emulator.
            "run" if !words.is_empty() && architecture(target) != ARCH => {}
            "run" => {
                let mut command = emulator(target);
                command.extend(words.iter().map(|word| word.to_string()).chain([scratch.executable()]));
                let finished = scratch.run(scratch.path(), &command, "")?;
                run[0].judge(&format!("{}{}exit code {}", finished.text(), finished.stderr, finished.code))?;
            }
            other => return Err(Stop::Failed(format!("unknown prompt ({other})"))),
        }
    }
    Ok(())
}

fn parse(text: &str) -> Vec<Step<'_>> {
    let mut steps: Vec<Step> = Vec::new();
    for line in text.lines().filter(|line| !line.is_empty()) {
        match (line.strip_prefix('(').and_then(|rest| rest.split_once(')')), steps.last_mut()) {
            (Some((prompt, command)), _) => steps.push(Step { prompt, command: command.trim(), expected: Vec::new() }),
            (None, last) => last.expect("a transcript starts with a step").expected.push(line.trim_start()),
        }
    }
    steps
}

/// The program is stopped at its first instruction when the steps begin.
fn debug(steps: &[Step], source: &Path, target: &str, scratch: &Scratch) -> Outcome {
    let emulator = emulator(target);
    let (debugger, start) =
        if emulator.is_empty() { ("gdb", "starti") } else { ("gdb-multiarch", "target remote stub") };
    for tool in [debugger].into_iter().chain(emulator.first().map(String::as_str)) {
        require_tool(Path::new(tool))?;
    }
    let (emulator, separator) = (emulator.join(" "), format!("echo {SEPARATOR}"));
    let script = if emulator.is_empty() { r#"shift; "$@" 2>&1; true"# } else { UNDER_EMULATOR };
    let mut command = vec!["sh", "-c", script, "sh", &emulator, debugger, "-nx", "-batch", "program", "-ex", start];
    let sources = source.with_file_name("").display().to_string();
    command.extend(["--directory", &sources]);
    for step in steps {
        command.extend(["-ex", &separator, "-ex", step.command]);
    }
    let output = scratch.run(scratch.path(), &command, "")?.succeeded()?.text();
    let printed: Vec<&str> = output.split(SEPARATOR).skip(1).collect();
    require(printed.len() == steps.len(), || format!("gdb stopped early:\n{output}"))?;
    steps.iter().zip(printed).try_for_each(|(step, printed)| step.judge(printed))
}

impl Step<'_> {
    /// A line that starts with `!` must not be found in the rest.
    fn judge(&self, printed: &str) -> Outcome {
        let mut rest = printed;
        for line in &self.expected {
            let (text, is_wanted) = line.strip_prefix('!').map_or((*line, true), |text| (text, false));
            let found = rest.split_once(text);
            require(found.is_some() == is_wanted, || {
                format!("({}) {}\nexpected: {line}\nprinted:\n{printed}", self.prompt, self.command)
            })?;
            rest = found.map_or(rest, |(_, after)| after);
        }
        Ok(())
    }
}
