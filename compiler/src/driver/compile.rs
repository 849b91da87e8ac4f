//! One compilation, phase by phase.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Instant;

use super::arguments::{Job, Product};
use super::output;
use crate::diagnostics::Reported;
use crate::ir::{self, Module, helpers};
use crate::rust::Kernel;
use crate::session::Session;
use crate::source::Span;
use crate::support::{Arena, map_in_parallel, on_another_thread};
use crate::{codegen, elf};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    Pascal,
    Rust,
    Ir,
}

impl Language {
    pub fn of(path: &Path) -> Option<Language> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "pas" | "pp" | "lpr" | "dpr" => Some(Language::Pascal),
            "rs" => Some(Language::Rust),
            "ir" => Some(Language::Ir),
            _ => None,
        }
    }
}

pub fn compile(session: &Session, job: &Job, language: Language) -> Result<(), Reported> {
    for file in &job.option_files {
        session.sources.note_input(file);
    }
    if job.product == Product::Declarations {
        if language != Language::Pascal {
            return Err(session.diagnostics.error(Span::NONE, "`--emit=declarations` is only for Pascal"));
        }
        return write_text(session, job, &crate::pascal::list_declarations(session, &job.input)?);
    }
    let mut stopwatch = Stopwatch { enabled: job.timings, last: Instant::now() };
    let mut module = module_with_helpers();
    let mut front_end = || match language {
        Language::Pascal => crate::pascal::compile_program(session, &job.input, &mut module),
        Language::Rust => crate::rust::compile_program(session, &job.input, &mut module),
        Language::Ir => read_ir(session, &job.input, &mut module),
    };
    let mut kernel = None;
    if language == Language::Pascal && session.options.jobs > 1 && !session.options.check_only {
        on_another_thread(front_end, || kernel = Kernel::load(session).ok().inspect(Kernel::warm_up))?;
    } else {
        front_end()?;
    }
    session.diagnostics.check()?;
    stopwatch.lap("front end");
    // A Pascal unit on its own is checked, and has nothing to run.
    let has_main = module.find_linked(helpers::PROGRAM_MAIN.name).is_some_and(|main| module.bodies[main].is_some());
    if session.options.check_only || (language == Language::Pascal && !has_main) {
        return Ok(());
    }
    if language != Language::Rust {
        kernel.map_or_else(|| Kernel::load(session), Ok)?.supply(&mut module)?;
        stopwatch.lap("kernel");
    }

    crate::opt::optimise(session, &mut module);
    stopwatch.lap("optimiser");
    let reached = module.reachable(&[helpers::START.symbol(&module)]);
    if job.product == Product::Ir {
        return write_text(session, job, &ir::text::print_module(&module, &reached));
    }
    let bodies: Vec<ir::Function> = reached.iter().filter_map(|symbol| module.bodies[symbol].take()).collect();
    let mut code = Arena::filled(module.symbols.len(), None);
    let compile_one =
        |mut function: ir::Function| (function.symbol, codegen::compile_function(session, &module, &mut function));
    for (symbol, compiled) in map_in_parallel(session.options.jobs, bodies, compile_one) {
        code[symbol] = Some(compiled);
    }
    stopwatch.lap("back end");
    session.diagnostics.check()?;
    let executable = elf::link(session, &module, &code)?;
    stopwatch.lap("linker");
    // The process is about to end, which frees all of this faster.
    std::mem::forget((module, code));
    deliver(session, job, &executable)
}

pub fn module_with_helpers() -> Module {
    let mut module = Module::default();
    for helper in helpers::ALL {
        helper.declare(&mut module);
    }
    module
}

fn read_ir(session: &Session, path: &Path, module: &mut Module) -> Result<(), Reported> {
    let file = session.sources.load(path).map_err(|error| failed(session, "read", path, &error))?;
    (module.faults_raise, module.float_mode_varies) = (true, true);
    session.require_text(file)?;
    if let Err(diagnostic) = ir::text::parse(file, module) {
        session.diagnostics.report(diagnostic);
        return Err(Reported);
    }
    let refuse = |loc: ir::Loc, message| session.diagnostics.error(Span { start: loc.0, end: loc.0 }, message);
    ir::verify::verify_module(module).map_err(|fault| refuse(fault.loc, fault.message))?;
    match ir::verify::find_vector(module, session.options.vector_bytes()) {
        Some((loc, ty)) => Err(refuse(loc, format!("{}-bit vectors are not supported on this CPU", ty.bits()))),
        None => Ok(()),
    }
}

fn write_text(session: &Session, job: &Job, text: &str) -> Result<(), Reported> {
    match &job.output {
        Some(path) => output::write(path, text.as_bytes(), output::TEXT, &session.sources)
            .map_err(|error| failed(session, "write", path, &error)),
        None => super::print(session, text),
    }
}

fn deliver(session: &Session, job: &Job, executable: &[u8]) -> Result<(), Reported> {
    let path = executable_path(job);
    match &job.run_with {
        Some(arguments) => {
            super::print_diagnostics(session);
            output::run(executable, &path, arguments).map_err(|error| failed(session, "run", &job.input, &error))
        }
        None => output::write(&path, executable, output::EXECUTABLE, &session.sources)
            .map_err(|error| failed(session, "write", &path, &error)),
    }
}

/// Beside the source unless told otherwise, as fpc has it.
fn executable_path(job: &Job) -> PathBuf {
    let path = job.output.clone().unwrap_or_else(|| job.input.with_extension(""));
    let names_directory = job.output.as_ref().is_some_and(|output| output.parent() != Some(Path::new("")));
    match (&job.output_dir, path.file_name()) {
        (Some(dir), Some(name)) if !names_directory => dir.join(name),
        _ => path,
    }
}

fn failed(session: &Session, action: &str, path: &Path, error: &std::io::Error) -> Reported {
    session.diagnostics.error(Span::NONE, format!("cannot {action} `{}`: {error}", path.display()))
}

struct Stopwatch {
    enabled: bool,
    last: Instant,
}

impl Stopwatch {
    fn lap(&mut self, phase: &str) {
        if self.enabled {
            let milliseconds = self.last.elapsed().as_secs_f64() * 1000.0;
            let _ = writeln!(std::io::stderr(), "{phase:<10} {milliseconds:>9.1} ms");
            self.last = Instant::now();
        }
    }
}
