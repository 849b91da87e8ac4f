//! What every phase of one compilation shares. Threads may use it at the same time.

use std::path::PathBuf;
use std::sync::Mutex;

use crate::diagnostics::{Diagnostics, Format, Reported};
use crate::driver::embedded;
use crate::ir::intrinsics::Intrinsic;
use crate::source::{SourceFile, SourceMap, Span};
use crate::target::{Cpu, Target};

pub struct Session {
    pub options: Options,
    pub sources: SourceMap,
    pub diagnostics: Diagnostics,
    intrinsic_uses: Mutex<Vec<(&'static str, Span)>>,
}

#[derive(Clone, Debug)]
pub struct Options {
    pub target: Target,
    pub cpu: Cpu,
    /// 0 to 3.
    pub opt_level: u8,
    pub debug_info: bool,
    /// Leave the symbol table out of the executable.
    pub strip: bool,
    pub jobs: usize,
    /// Stop once the user's code is checked: front ends need not fill the module.
    pub check_only: bool,
    /// Run the IR verifier after every pass, and the register allocator's checker.
    pub verify: bool,
    /// Replaces the embedded `builtin/`.
    pub builtin_dir: Option<PathBuf>,
    pub error_format: Format,
    /// `-Fl`: where to look for shared libraries before the system's directories.
    pub library_paths: Vec<PathBuf>,
    pub pascal: PascalOptions,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            target: Target::HOST,
            cpu: Cpu::Baseline,
            opt_level: 2,
            debug_info: false,
            strip: false,
            jobs: std::thread::available_parallelism().map_or(1, |cores| cores.get()),
            check_only: false,
            verify: false,
            builtin_dir: None,
            error_format: Format::Plain,
            library_paths: Vec::new(),
            pascal: PascalOptions::default(),
        }
    }
}

impl Options {
    /// The size of the CPU's longest vector, or 0 if it has none.
    pub fn vector_bytes(&self) -> u64 {
        if self.cpu.has_avx2() { 32 } else { 16 * u64::from(self.target.has_vectors()) }
    }
}

/// fpc's flags, in command-line order.
#[derive(Clone, Debug, Default)]
pub struct PascalOptions {
    /// `-Fu`
    pub unit_paths: Vec<PathBuf>,
    /// `-Fi`
    pub include_paths: Vec<PathBuf>,
    /// `-d`, `-u`, `-M`, `-S…`, `-C…`, `-v…` and `-Fc` as typed, without the dash: they mean what directives mean.
    pub switches: Vec<String>,
    /// `-gh`
    pub check_heap: bool,
}

impl Session {
    pub fn new(options: Options) -> Self {
        Self {
            options,
            sources: SourceMap::default(),
            diagnostics: Diagnostics::default(),
            intrinsic_uses: Mutex::default(),
        }
    }

    /// Name resolution calls this at each mention of an intrinsic. It is refused if the target cannot lower it.
    pub fn use_intrinsic(&self, intrinsic: &'static Intrinsic, span: Span) -> Result<(), Reported> {
        let target = self.options.target;
        if !intrinsic.targets.contains(&target) {
            return Err(self
                .diagnostics
                .error(span, format!("`{}` is not supported on {}", intrinsic.name, target.name())));
        }
        self.intrinsic_uses.lock().unwrap().push((intrinsic.name, span));
        Ok(())
    }

    pub fn intrinsic_uses(&self) -> Vec<(&'static str, Span)> {
        self.intrinsic_uses.lock().unwrap().clone()
    }

    /// Loads a file of pinion's own, such as `builtin/core/lib.rs` or `lib/sysutils.pas`. That path is also its name
    /// in diagnostics and in the output, wherever the file came from.
    pub fn library_file(&self, path: &str) -> Option<&'static SourceFile> {
        match (&self.options.builtin_dir, path.strip_prefix("builtin/")) {
            (Some(dir), Some(inside)) => self.sources.load_as(&dir.join(inside), path.to_string()).ok(),
            _ => embedded::find(path).map(|text| self.sources.add(path.to_string(), text.as_bytes())),
        }
    }

    /// Refuses a file that is binary or in a wide encoding, in one line, since none of it can be shown.
    pub fn require_text(&self, file: &SourceFile) -> Result<(), Reported> {
        match file.defect() {
            Some(defect) => Err(self.diagnostics.error(Span::NONE, format!("cannot read `{}`: {defect}", file.name))),
            None => Ok(()),
        }
    }
}
