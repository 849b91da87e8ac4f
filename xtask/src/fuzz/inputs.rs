//! Gives the compiler and the ledger reader damaged input. They may accept or refuse it, and nothing else.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use fastrand::Rng;
use indicatif::ProgressBar;

use super::corpus::{self, Original};
use super::mutate;
use crate::ledger::{self, Ledger};
use crate::project::Project;
use crate::{bootstrap, files};

const LIMITS: [(libc::__rlimit_resource_t, u64); 3] =
    [(libc::RLIMIT_CPU, 10), (libc::RLIMIT_AS, 2 << 30), (libc::RLIMIT_CORE, 0)];

/// Checking alone is the cheapest, so it comes most often.
const FLAGS: [&[&str]; 8] = [
    &["--check"],
    &["--check"],
    &["--check"],
    &["--check", "--error-format=json"],
    &["-O0", "-g"],
    &["-O2"],
    &["-O2", "--target=aarch64-linux"],
    &["-O2", "--target=s390x-linux"],
];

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
    /// Damage the files in this directory, in place of the tests and the ledger
    #[arg(long, value_name = "DIR")]
    corpus: Option<PathBuf>,
    /// The compiler to try [default: stage2]
    #[arg(long, value_name = "PATH")]
    compiler: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Reader {
    Pascal,
    Rust,
    Ir,
    Ledger,
}

impl Reader {
    fn extensions(self) -> &'static [&'static str] {
        match self {
            Reader::Pascal => &["pas", "pp"],
            Reader::Rust => &["rs"],
            Reader::Ir => &["ir"],
            Reader::Ledger => &["toml"],
        }
    }
}

enum Verdict {
    Accepted,
    Refused,
    /// The first line says what kind of failure it is.
    Failed(String),
}

pub fn run(project: &Project, options: &Options) -> Result<()> {
    let compiler = bootstrap::named_or_stage2(project, options.compiler.as_ref())?;
    let readers = if options.readers.is_empty() { clap::ValueEnum::value_variants() } else { &options.readers[..] };
    let mut failures = 0;
    for &reader in readers {
        failures += try_reader(project, options, &compiler, reader)?;
    }
    ensure!(failures == 0, "{failures} inputs caused a failure");
    Ok(())
}

/// Returns how many inputs broke the reader. Keeps them all, and shows the first of each kind.
fn try_reader(project: &Project, options: &Options, compiler: &Path, reader: Reader) -> Result<u64> {
    let (originals, scratch) = (originals(project, options, compiler, reader)?, project.cache.scratch()?);
    let (extension, bar) = (reader.extensions()[0], ProgressBar::new(options.count));
    let input = scratch.path().join("input").with_extension(extension);
    let tokens: Vec<_> = originals.iter().map(|original| mutate::tokens(&original.text)).collect();
    let (mut accepted, mut failures, mut kinds) = (0, 0, BTreeSet::new());
    for seed in bar.wrap_iter(options.seed..options.seed + options.count) {
        let mut random = Rng::with_seed(seed);
        let [first, second] = [(); 2].map(|()| random.usize(..originals.len()));
        let (original, donor) =
            if tokens[first].len() < tokens[second].len() { (first, second) } else { (second, first) };
        let (text, origin) =
            (mutate::mutant(&mut random, &tokens[original], &tokens[donor]), &originals[original].path);
        let verdict = if reader == Reader::Ledger {
            read_ledger(&text)
        } else {
            // Truncating a file can make the file system flush it.
            let _ = std::fs::remove_file(&input);
            std::fs::write(&input, &text)?;
            compile(compiler, &input, origin, FLAGS[random.usize(..FLAGS.len())])?
        };
        accepted += u64::from(matches!(verdict, Verdict::Accepted));
        let Verdict::Failed(failure) = verdict else { continue };
        failures += 1;
        let kept = project.target_directory("fuzz").join(format!("input{seed}.{extension}"));
        files::replace(&kept, &text, files::PLAIN)?;
        files::replace(&kept.with_extension("txt"), failure.as_bytes(), files::PLAIN)?;
        if kinds.insert(failure.lines().next().map(str::to_owned)) {
            bar.suspend(|| println!("{}, from {}: {failure}", kept.display(), origin.display()));
        }
    }
    bar.finish_and_clear();
    let refused = options.count - accepted - failures;
    println!("{} .{extension} inputs: {accepted} accepted, {refused} refused, {failures} failures", options.count);
    Ok(failures)
}

fn originals(project: &Project, options: &Options, compiler: &Path, reader: Reader) -> Result<Vec<Original>> {
    let tests = |language: &str| project.root.join("compiler/tests").join(language);
    let read = |place: &Path| corpus::read(place, reader.extensions());
    let originals = match (&options.corpus, reader) {
        (Some(directory), _) => read(directory)?,
        (None, Reader::Pascal) => read(&tests("pascal"))?,
        (None, Reader::Rust) => read(&tests("rust"))?,
        (None, Reader::Ledger) => read(&project.root.join(ledger::PATH))?,
        (None, Reader::Ir) => {
            let mut originals = read(&tests("ir"))?;
            originals.extend(corpus::emitted_functions(compiler, &corpus::read(&tests("pascal"), &["pas"])?)?);
            originals
        }
    };
    ensure!(!originals.is_empty(), "there is no .{} file to start from", reader.extensions()[0]);
    Ok(originals)
}

fn read_ledger(text: &[u8]) -> Verdict {
    let is_whole = |ledger: Ledger| ledger.origin(ledger.current()).sha256 == ledger.current().sha256;
    match std::panic::catch_unwind(|| Ledger::parse(text).map(is_whole)) {
        Ok(Ok(true)) => Verdict::Accepted,
        Ok(Ok(false)) => Verdict::Failed("a rollback differs from what it restores".to_owned()),
        Ok(Err(error)) if error.to_string().contains(&format!("{}:", ledger::PATH)) => Verdict::Refused,
        Ok(Err(error)) => Verdict::Failed(format!("the refusal names no line\n  {error}")),
        Err(_) => Verdict::Failed("the reader panicked".to_owned()),
    }
}

/// Sets the limits from outside, since a shell or a fork to do so would cost as much as most compilations.
fn compile(compiler: &Path, input: &Path, origin: &Path, flags: &[&str]) -> Result<Verdict> {
    let beside = origin.with_file_name("");
    let paths = [format!("-Fu{0};{0}support", beside.display()), format!("-Fi{0};{0}support", beside.display())];
    let mut command = Command::new(compiler);
    command.arg(input).args(flags).args(&paths).args(["-j1", "--verify", "-o", "/dev/null"]);
    let child = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn()?;
    for (resource, most) in LIMITS {
        let limit = libc::rlimit { rlim_cur: most, rlim_max: most };
        // SAFETY: the pointer is valid for the call, and the id is the child's until it is waited for.
        unsafe { libc::prlimit(child.id().cast_signed(), resource, &limit, std::ptr::null_mut()) };
    }
    let output = child.wait_with_output()?;
    let said = String::from_utf8_lossy(&output.stderr);
    Ok(match output.status.code() {
        Some(0) => Verdict::Accepted,
        Some(1) if said.contains("Error: ") || said.contains(r#""error""#) => Verdict::Refused,
        _ => {
            let start = said.lines().take(2).collect::<Vec<_>>().join("\n  ");
            Verdict::Failed(format!("{}: {start}\n  with {} '{}'", output.status, flags.join(" "), paths.join("' '")))
        }
    })
}
