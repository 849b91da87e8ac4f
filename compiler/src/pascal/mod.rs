//! The Free Pascal front end: `scan` makes tokens, `check` builds the typed `model` from them, and `lower` turns that into IR.

mod check;
mod lower;
mod model;
mod scan;

use std::path::Path;

use crate::diagnostics::Reported;
use crate::ir::Module;
use crate::session::Session;
use check::Checker;

/// A unit on its own is only checked.
pub fn compile_program(session: &Session, root: &Path, module: &mut Module) -> Result<(), Reported> {
    let mut checker = Checker::new(session);
    let is_program = checker.check_main_file(root)?;
    if is_program && !session.options.check_only {
        lower::lower_program(session, &mut checker, module)?;
    }
    // The process is about to end, and freeing the tree node by node would only delay that.
    std::mem::forget(checker);
    Ok(())
}

/// What each unit of a program offers, one fact a line.
pub fn list_declarations(session: &Session, root: &Path) -> Result<String, Reported> {
    let mut checker = Checker::new(session);
    checker.keep_all_templates();
    checker.check_main_file(root)?;
    Ok(checker.list_declarations())
}

/// Checks every body in `builtin/pascal`, whether or not a program would reach it.
pub fn check_builtin(session: &Session) -> Result<(), Reported> {
    Checker::new(session).check_runtime()
}
