//! Gives the compiler damaged copies of the test programs. It may accept or refuse each, and nothing else.

use std::collections::BTreeSet;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use anyhow::{Result, ensure};
use fastrand::Rng;
use indicatif::ProgressBar;
use walkdir::WalkDir;

use super::mutate;
use crate::project::Project;
use crate::{bootstrap, files};

const CPU_SECONDS: u64 = 10;
const MEMORY_BYTES: u64 = 2 << 30;

#[derive(clap::Args)]
pub struct Options {
    /// Only these readers
    readers: Vec<Reader>,
    /// How many inputs each reader gets
    #[arg(long, value_name = "N", default_value = "500")]
    count: u64,
    /// The seed of the first input
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u64,
    /// Damage the programs in this directory, in place of the tests
    #[arg(long, value_name = "DIR")]
    corpus: Option<PathBuf>,
    /// The compiler to try [default: stage2]
    #[arg(long, value_name = "PATH")]
    compiler: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Reader {
    Pascal,
    Rust,
    Ir,
}

impl Reader {
    fn extensions(self) -> &'static [&'static str] {
        match self {
            Reader::Pascal => &["pas", "pp"],
            Reader::Rust => &["rs"],
            Reader::Ir => &["ir"],
        }
    }
}

struct Original {
    path: PathBuf,
    text: Vec<u8>,
}

pub fn run(project: &Project, options: &Options) -> Result<()> {
    let compiler = bootstrap::named_or_stage2(project, options.compiler.as_ref())?;
    let readers = if options.readers.is_empty() { clap::ValueEnum::value_variants() } else { &options.readers[..] };
    let mut failures = 0;
    for &reader in readers {
        failures += try_reader(project, options, &compiler, reader)?;
    }
    ensure!(failures == 0, "the compiler failed on {failures} inputs");
    Ok(())
}

/// Returns how many inputs broke the compiler. Keeps the first input of each kind of failure.
fn try_reader(project: &Project, options: &Options, compiler: &Path, reader: Reader) -> Result<u64> {
    let (originals, scratch) = (read_corpus(project, options, reader)?, project.cache.scratch()?);
    let (extension, bar) = (reader.extensions()[0], ProgressBar::new(options.count));
    let input = scratch.path().join("input").with_extension(extension);
    let tokens: Vec<_> = originals.iter().map(|original| mutate::tokens(&original.text)).collect();
    let (mut accepted, mut failures, mut kinds) = (0, 0, BTreeSet::new());
    for seed in bar.wrap_iter(options.seed..options.seed + options.count) {
        let mut random = Rng::with_seed(seed);
        let [original, donor] = [(); 2].map(|()| random.usize(..originals.len()));
        let text = mutate::mutant(&mut random, &tokens[original], &tokens[donor]);
        std::fs::write(&input, &text)?;
        let output = compile(compiler, &input, [0, 2][random.usize(..2)])?;
        accepted += u64::from(output.status.success());
        let Some(failure) = failure(&output) else { continue };
        failures += 1;
        if kinds.insert(failure.lines().next().map(str::to_owned)) {
            let kept = project.target_directory("fuzz").join(format!("input{seed}.{extension}"));
            files::replace(&kept, &text, files::PLAIN)?;
            bar.suspend(|| println!("{}, from {}: {failure}", kept.display(), originals[original].path.display()));
        }
    }
    bar.finish_and_clear();
    let refused = options.count - accepted - failures;
    println!("{} .{extension} inputs: {accepted} accepted, {refused} refused, {failures} failures", options.count);
    Ok(failures)
}

fn read_corpus(project: &Project, options: &Options, reader: Reader) -> Result<Vec<Original>> {
    let tests = ["pascal", "rust", "ir"].map(|language| project.root.join("compiler/tests").join(language));
    let directories = options.corpus.as_ref().map_or(&tests[..], std::slice::from_ref);
    let mut originals = Vec::new();
    for entry in directories.iter().flat_map(|directory| WalkDir::new(directory).sort_by_file_name()) {
        let path = entry?.into_path();
        if path.extension().is_some_and(|found| reader.extensions().iter().any(|wanted| found == *wanted)) {
            originals.push(Original { text: files::read(&path)?, path });
        }
    }
    originals.retain(|original| !original.text.is_empty());
    ensure!(!originals.is_empty(), "there is no .{} file to start from", reader.extensions()[0]);
    Ok(originals)
}

/// Sets the limits itself, since a shell to do so would cost as much as most compilations.
fn compile(compiler: &Path, input: &Path, level: u8) -> Result<Output> {
    let limit = || {
        for (resource, most) in
            [(libc::RLIMIT_CPU, CPU_SECONDS), (libc::RLIMIT_AS, MEMORY_BYTES), (libc::RLIMIT_CORE, 0)]
        {
            // SAFETY: the pointer is valid for the call.
            unsafe { libc::setrlimit(resource, &libc::rlimit { rlim_cur: most, rlim_max: most }) };
        }
        Ok(())
    };
    let mut command = Command::new(compiler);
    command.arg(input).arg(format!("-O{level}")).args(["-j1", "--verify", "-o", "/dev/null"]).stdin(Stdio::null());
    // SAFETY: `limit` only makes system calls, which is allowed between fork and exec.
    Ok(unsafe { command.pre_exec(limit) }.output()?)
}

fn failure(output: &Output) -> Option<String> {
    let said = String::from_utf8_lossy(&output.stderr);
    let is_orderly = output.status.success() || (output.status.code() == Some(1) && said.contains("Error: "));
    (!is_orderly).then(|| format!("{}: {}", output.status, said.lines().take(2).collect::<Vec<_>>().join("\n  ")))
}
