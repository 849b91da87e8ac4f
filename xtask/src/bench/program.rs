//! The programs under `bench/`, and the commands with which each compiler builds them.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use walkdir::WalkDir;

use super::Setup;
use super::measure::Job;
use crate::fpc_suite;
use crate::project::Project;

/// C gets the floating-point semantics that Pascal has.
const C_FLAGS: [&str; 3] = ["-O2", "-ffp-contract=off", "-fno-math-errno"];

pub struct Program {
    /// Its path under `bench/`, less the extension.
    pub name: String,
    pub source: PathBuf,
}

/// A compilation, and the executable that it leaves.
pub struct Build {
    pub job: Job,
    pub executable: PathBuf,
}

pub fn discover(project: &Project) -> Result<Vec<Program>> {
    let (root, mut programs) = (project.root.join("bench"), Vec::new());
    for entry in WalkDir::new(&root).sort_by_file_name() {
        let source = entry?.into_path();
        if source.extension().is_some_and(|extension| extension == "pas") {
            programs
                .push(Program { name: source.strip_prefix(&root)?.with_extension("").display().to_string(), source });
        }
    }
    Ok(programs)
}

impl Program {
    /// `compute`, `runtime`, `real` or `memory`. Hello world belongs to none.
    pub fn set(&self) -> Option<&str> {
        self.name.split_once('/').map(|(set, _)| set)
    }

    pub fn times_itself(&self) -> bool {
        self.set() == Some("memory")
    }

    pub fn c_twin(&self) -> Option<PathBuf> {
        Some(self.source.with_extension("c")).filter(|path| path.is_file())
    }

    pub fn by_pinion(&self, setup: &Setup, flags: &[&str]) -> Result<Build> {
        let Build { job, executable } =
            self.by_pascal_compiler(setup, Job::new(&setup.pinion, setup.scratch), "pinion")?;
        Ok(Build { job: job.with(&setup.options.flags).with(flags), executable })
    }

    /// `-B` makes fpc compile every unit that has source, as pinion does.
    pub fn by_fpc(&self, setup: &Setup, level: &str) -> Result<Build> {
        self.by_pascal_compiler(setup, Job::new("fpc", setup.scratch).with(["-B", "-l-", "-v0e", level]), "fpc")
    }

    fn by_pascal_compiler(&self, setup: &Setup, compiler: Job, name: &str) -> Result<Build> {
        let directory = setup.scratch.join(name).join(&self.name);
        fs::create_dir_all(&directory)?;
        let executable = directory.join("program");
        let outputs = [format!("-FU{}", directory.display()), format!("-o{}", executable.display())];
        Ok(Build {
            job: compiler.with(self.package_flags(setup.project)?).with(outputs).with([&self.source]),
            executable,
        })
    }

    pub fn by_c_compiler(&self, setup: &Setup, compiler: &str) -> Option<Build> {
        let executable = setup.scratch.join(format!("{compiler}-program"));
        let job = Job::new(compiler, setup.scratch)
            .with(C_FLAGS)
            .with([self.c_twin()?])
            .with(["-lm", "-o"])
            .with([&executable]);
        Some(Build { job, executable })
    }

    /// `NAME.paths` lists flags, and the folders of Free Pascal's source that the program uses.
    fn package_flags(&self, project: &Project) -> Result<Vec<String>> {
        let Ok(list) = fs::read_to_string(self.source.with_extension("paths")) else { return Ok(Vec::new()) };
        let suite = fpc_suite::locate(project)?;
        let flags_for = |line: &str| match line.starts_with('-') {
            true => vec![line.to_owned()],
            false => ["-Fu", "-Fi"].map(|flag| format!("{flag}{}", suite.join(line).display())).to_vec(),
        };
        Ok(list.lines().flat_map(flags_for).collect())
    }
}
