//! Runs compilers on one snapshot of the source, through the cache.
//!
//! A compiler is held as bytes and run from a private copy, so what runs is what was hashed.

use std::cell::{OnceCell, RefCell};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::cache::Key;
use crate::digest::Digest;
use crate::project::Project;
use crate::refusal::{indent, refuse};
use crate::source::{BUILTIN, COMPILER_ROOT, Source};
use crate::{files, progress, target};

/// A miscompiled stage may never finish.
const TIME_LIMIT: Duration = Duration::from_secs(15 * 60);

#[derive(Clone)]
pub struct Compiler {
    /// As messages call it: "pin 3", "stage1".
    pub name: String,
    /// The machine that it runs on.
    pub target: String,
    pub bytes: Rc<[u8]>,
    pub digest: Digest,
}

impl Compiler {
    pub fn new(name: &str, target: &str, bytes: Vec<u8>) -> Compiler {
        Compiler { name: name.to_owned(), target: target.to_owned(), digest: Digest::of(&bytes), bytes: bytes.into() }
    }
}

pub struct Workshop<'a> {
    pub project: &'a Project,
    pub source: &'a Source,
    /// The source files that the change under judgement touches, where that is known.
    pub changed: Option<Vec<String>>,
    keeps_stages: bool,
    /// Holds the snapshot. A run that the cache answers never needs it.
    directory: OnceCell<TempDir>,
    table: RefCell<Vec<Vec<String>>>,
}

impl<'a> Workshop<'a> {
    pub fn new(project: &'a Project, source: &'a Source) -> Workshop<'a> {
        let table = RefCell::new(vec![progress::row(["stage", "SHA-256", "bytes", "seconds"])]);
        Workshop { project, source, changed: None, keeps_stages: false, directory: OnceCell::new(), table }
    }

    /// Leaves each stage under `target/bootstrap` as soon as it exists, where it helps to debug the next.
    pub fn keeping_stages(self) -> Workshop<'a> {
        Workshop { keeps_stages: true, ..self }
    }

    /// Has `builder` compile the source for `target`.
    pub fn stage(&self, name: &str, builder: &Compiler, target: &str) -> Result<Compiler> {
        let key = Key::new(&["compile", builder.digest.as_str(), self.source.digest.as_str(), target]);
        let mut seconds = "cached".to_owned();
        let bytes = self.project.cache.get_or_compute(&key, || {
            let _progress = progress::step(format!("{} builds {name}", builder.name));
            let started = Instant::now();
            let bytes = self.compile(builder, target)?;
            seconds = format!("{:.2}", started.elapsed().as_secs_f64());
            Ok(bytes)
        })?;
        let stage = Compiler::new(name, target, bytes);
        self.record(&stage, &seconds);
        let path = self.kept_path(&stage);
        if self.keeps_stages {
            files::replace(&path, &stage.bytes, files::EXECUTABLE)?;
        }
        Ok(stage)
    }

    pub fn kept_path(&self, stage: &Compiler) -> PathBuf {
        self.project.target_directory("bootstrap").join(&stage.name).join("pinion")
    }

    /// Compiles the source, whatever the cache holds.
    pub fn compile(&self, builder: &Compiler, target: &str) -> Result<Vec<u8>> {
        let output = "pinion";
        self.run(builder, &[COMPILER_ROOT, "--builtin", BUILTIN, "-o", output, &format!("--target={target}")])?;
        let path = self.snapshot()?.join(output);
        let bytes = files::read(&path)?;
        std::fs::remove_file(path)?;
        Ok(bytes)
    }

    pub fn check_compiler(&self, compiler: &Compiler) -> Result<()> {
        self.ask(compiler, &["--check", COMPILER_ROOT, "--builtin", BUILTIN], &self.source.digest)?;
        Ok(())
    }

    /// `flag` is `--check-builtin` or `--check-builtin=rust`. Returns the compiler's list of intrinsic uses.
    pub fn check_builtin(&self, compiler: &Compiler, flag: &str) -> Result<String> {
        self.ask(compiler, &[flag, "--builtin", BUILTIN], &self.source.builtin_digest())
    }

    /// The names in the compiler's table of `intrinsics`, `helpers` or `targets`.
    pub fn table(&self, compiler: &Compiler, table: &str) -> Result<Vec<String>> {
        let rows = self.ask(compiler, &["--print", table], &compiler.digest)?;
        Ok(rows.lines().filter_map(|row| row.split('\t').next()).map(str::to_owned).collect())
    }

    /// `input` stands for all that the answer depends on, beside the compiler and its arguments.
    fn ask(&self, compiler: &Compiler, arguments: &[&str], input: &Digest) -> Result<String> {
        let key = Key::new(&[&["ask", compiler.digest.as_str(), input.as_str()], arguments].concat());
        let answer = self.project.cache.get_or_compute(&key, || self.run(compiler, arguments))?;
        Ok(String::from_utf8_lossy(&answer).into_owned())
    }

    /// Returns standard output. A compiler that fails is a `Build` refusal that quotes its errors.
    fn run(&self, compiler: &Compiler, arguments: &[&str]) -> Result<Vec<u8>> {
        let Compiler { name, target, .. } = compiler;
        let mut words = target::launch(target, &self.install(compiler)?);
        words.extend(arguments.iter().map(OsString::from));
        let command = duct::cmd(&words[0], &words[1..]).dir(self.snapshot()?).stdin_null();
        let started = command.stdout_capture().stderr_capture().unchecked().start();
        let process = started.with_context(|| format!("cannot run {name} as {}", words[0].display()))?;
        let arguments = arguments.join(" ");
        let Some(output) = process.wait_timeout(TIME_LIMIT)? else {
            process.kill()?;
            refuse!(Build, "{name} does not finish `pinion {arguments}` in {} seconds", TIME_LIMIT.as_secs());
        };
        if !output.status.success() {
            let errors = indent(&String::from_utf8_lossy(&output.stderr));
            refuse!(Build, "{name} fails on `pinion {arguments}` ({})\n{errors}", output.status);
        }
        Ok(output.stdout.clone())
    }

    /// A path from which the compiler can be run for as long as the workshop lasts.
    pub fn install(&self, compiler: &Compiler) -> Result<PathBuf> {
        let path = self.snapshot()?.join("compilers").join(compiler.digest.as_str());
        if !path.exists() {
            files::replace(&path, &compiler.bytes, files::EXECUTABLE)?;
        }
        Ok(path)
    }

    pub fn snapshot(&self) -> Result<&Path> {
        if let Some(directory) = self.directory.get() {
            return Ok(directory.path());
        }
        let directory = self.project.cache.scratch()?;
        self.source.write_to(directory.path())?;
        Ok(self.directory.get_or_init(|| directory).path())
    }

    /// Adds a row to the closing table.
    pub fn record(&self, compiler: &Compiler, seconds: &str) {
        let size = compiler.bytes.len().to_string();
        self.table.borrow_mut().push(progress::row([&compiler.name, compiler.digest.as_str(), &size, seconds]));
    }

    pub fn print_stages(&self) {
        progress::print_table(&self.table.borrow(), 2);
    }
}
