//! Holds a program's markers to rustc or fpc, so that the expectations are not merely pinion's opinion.
//!
//! Agreement is remembered under `target/`, keyed by the oracle's version and flags and by every input.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::process::Command;
use std::sync::OnceLock;

use super::process::{Finished, Scratch, require_tool};
use super::program::{Language, Program, file_name};
use super::{Outcome, require};

/// Pinion wraps on overflow and aborts on a panic, as rustc does under these.
const RUSTC_FLAGS: [&str; 5] =
    ["--edition=2024", "--crate-name=main", "-Awarnings", "-Cpanic=abort", "-Cdebug-assertions=off"];
const FPC_FLAG_PREFIXES: [&str; 6] = ["-M", "-S", "-C", "-d", "-u", "-F"];

/// The oracles run on the host, and have no opinion on IR or on what pinion leaves out.
pub fn applies_to(program: &Program) -> bool {
    let markers = &program.markers;
    let only_unsupported =
        program.is_refused() && markers.errors.iter().all(|error| error.text.contains("not supported"));
    program.language != Language::Ir
        && !markers.no_oracle
        && !only_unsupported
        && markers.allows(std::env::consts::ARCH)
}

pub fn check(program: &Program) -> Outcome {
    let agreed = Path::new(env!("CARGO_TARGET_TMPDIR")).join("oracles");
    let record = agreed.join(format!("{:016x}", fingerprint(program)?));
    if record.exists() {
        return Ok(());
    }
    let scratch = Scratch::new()?;
    if program.runs() {
        program.judge(&compile_and_run(program, &scratch)?)?;
    } else if program.is_refused() {
        require(compile(program, &scratch)?.code != 0, || "the oracle accepts this program".to_owned())?;
    } else {
        compile(program, &scratch)?.succeeded()?;
    }
    if program.language == Language::Rust && !program.markers.warnings.is_empty() {
        check_warnings(program, &scratch)?;
    }
    fs::create_dir_all(agreed)?;
    Ok(fs::write(record, "")?)
}

/// rustc must warn of unused variables on the marked lines, and on no others.
fn check_warnings(program: &Program, scratch: &Scratch) -> Outcome {
    let mut command = base_command(program);
    command.retain(|flag| flag != "-Awarnings");
    command.extend(["--error-format=short".to_owned(), format!("--emit=metadata={}", scratch.executable())]);
    let said = scratch.run(program.directory(), &command, "")?.stderr;
    let is_wanted = |line: &&str| line.contains("warning: unused variable") || line.contains("to, but never used");
    let place = |line: &str| line.split(':').take(2).collect::<Vec<_>>().join(":");
    let mut found: Vec<_> = said.lines().filter(is_wanted).map(place).collect();
    let mut marked: Vec<_> = program.markers.warnings.iter().map(|it| format!("{}:{}", it.file, it.line)).collect();
    found.sort();
    marked.sort();
    require(found == marked, || format!("rustc warns at {found:?}, and the markers are at {marked:?}"))
}

pub fn compile_and_run(program: &Program, scratch: &Scratch) -> Outcome<Finished> {
    compile(program, scratch)?.succeeded().map_err(|stop| stop.during("the oracle's compiler"))?;
    scratch.run(scratch.path(), &[scratch.executable()], &program.markers.stdin)
}

fn compile(program: &Program, scratch: &Scratch) -> Outcome<Finished> {
    let mut command = base_command(program);
    if program.language == Language::Pascal {
        command.push(format!("-FU{}", scratch.path().display()));
        command.extend(program.build_c_library(std::env::consts::ARCH, scratch)?);
    }
    command.push(format!("-o{}", scratch.executable()));
    scratch.run(program.directory(), &command, "")
}

fn base_command(program: &Program) -> Vec<String> {
    let mut command = Vec::new();
    if program.language == Language::Rust {
        command.extend(["rustc"].into_iter().chain(RUSTC_FLAGS).map(str::to_owned));
    } else {
        command.extend(["fpc", "-l-", "-v0e"].map(str::to_owned));
        command.extend(program.search_flags());
        let understood = |flag: &&String| FPC_FLAG_PREFIXES.iter().any(|prefix| flag.starts_with(prefix));
        command.extend(program.markers.flags.iter().filter(understood).cloned());
    }
    command.push(file_name(&program.root));
    command
}

fn fingerprint(program: &Program) -> Outcome<u64> {
    static RUSTC_VERSION: OnceLock<Option<Vec<u8>>> = OnceLock::new();
    static FPC_VERSION: OnceLock<Option<Vec<u8>>> = OnceLock::new();
    let command = base_command(program);
    require_tool(Path::new(&command[0]))?;
    let (version, flag) =
        if program.language == Language::Rust { (&RUSTC_VERSION, "-V") } else { (&FPC_VERSION, "-iW") };
    let version = version.get_or_init(|| Some(Command::new(&command[0]).arg(flag).output().ok()?.stdout));
    let mut hasher = DefaultHasher::new();
    (version, &command, &program.output).hash(&mut hasher);
    for input in program.inputs() {
        (file_name(&input), fs::read(&input)?).hash(&mut hasher);
    }
    Ok(hasher.finish())
}
