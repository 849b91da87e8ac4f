//! Runs every program under `rust/`, `pascal/` and `ir/` and holds it to its `//~` markers (see docs/testing.md).
//!
//! A program yields one test for each target, `AREA/NAME::TARGET`, and one for its oracle, `AREA/NAME::oracle`.
//! A transcript under `debugger/` yields one for each target, and a page of the manual one for its `console` sessions.

mod harness;

use std::process::ExitCode;
use std::sync::Arc;

use libtest_mimic::{Arguments, Completion, Trial};

use harness::compiler::Compiler;
use harness::program::Program;
use harness::{Outcome, Stop, oracle, sessions, transcript};

fn main() -> ExitCode {
    let arguments = Arguments::from_args();
    let compiler = Arc::new(Compiler::under_test());
    let refresh = std::env::var_os("PINION_REFRESH").is_some();
    let mut trials = Vec::new();
    for (name, root) in harness::program::discover() {
        match Program::read(&root) {
            Err(message) => trials.push(trial(name, move || Err(Stop::Failed(message)))),
            Ok(program) if refresh => {
                let compiler = Arc::clone(&compiler);
                trials.push(trial(name, move || harness::refresh::refresh(&program, &compiler)));
            }
            Ok(program) => add_trials(&mut trials, &name, &Arc::new(program), &compiler),
        }
    }
    for (name, source) in transcript::discover().into_iter().filter(|_| !refresh) {
        let program = Program::read(&source).expect("its markers can be read");
        for target in compiler.targets_for(&program) {
            let (compiler, source) = (Arc::clone(&compiler), source.clone());
            trials.push(trial(format!("{name}::{target}"), move || transcript::check(&compiler, &source, &target)));
        }
    }
    for (name, page) in sessions::discover().into_iter().filter(|_| !refresh) {
        let compiler = Arc::clone(&compiler);
        trials.push(trial(name, move || sessions::check(&compiler, &page)));
    }
    for case in harness::cases::discover().into_iter().filter(|_| !refresh) {
        let compiler = Arc::clone(&compiler);
        trials.push(trial(case.name.clone(), move || case.run(&compiler)));
    }
    libtest_mimic::run(&arguments, trials).exit_code()
}

fn add_trials(trials: &mut Vec<Trial>, name: &str, program: &Arc<Program>, compiler: &Arc<Compiler>) {
    for target in compiler.targets_for(program) {
        let (program, compiler) = (Arc::clone(program), Arc::clone(compiler));
        trials.push(trial(format!("{name}::{target}"), move || compiler.check(&program, &target)));
    }
    if oracle::applies_to(program) {
        let program = Arc::clone(program);
        trials.push(trial(format!("{name}::oracle"), move || oracle::check(&program)));
    }
}

/// A missing tool skips the test, except in CI, where a skip would go unnoticed.
fn trial(name: String, run: impl FnOnce() -> Outcome + Send + 'static) -> Trial {
    Trial::ignorable_test(name, move || match run() {
        Ok(()) => Ok(Completion::Completed),
        Err(Stop::Failed(message)) => Err(message.into()),
        Err(Stop::MissingTool(tool)) if std::env::var_os("CI").is_some() => {
            Err(format!("{tool} is not installed, and CI skips nothing: run ci/install-tools").into())
        }
        Err(Stop::MissingTool(tool)) => Ok(Completion::ignored_with(format!("{tool} is not installed"))),
    })
}
