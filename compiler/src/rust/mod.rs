//! The Rust front end: `syntax` parses, `expand` and `resolve` make the `hir`, `check` types it, `lower` emits IR.

mod check;
mod expand;
mod hir;
mod lang_items;
mod lower;
mod resolve;
mod syntax;
mod traits;
mod ty;
mod typed;
mod validate;

use std::path::Path;

use hir::{Crate, Hir};
use ty::Types;

use crate::diagnostics::Reported;
use crate::ir::Module;
use crate::session::Session;

/// Compiles the crate whose root file is `root`, with what it reaches of `core`, the kernel and `std`.
pub fn compile_program(session: &Session, root: &Path, module: &mut Module) -> Result<(), Reported> {
    let types = types_of(Hir::load_program(session, root)?);
    check_crate(&types, Crate::User);
    session.diagnostics.check()?;
    lower::lower_program(&types, module)
}

/// Defines the functions that another front end has left undefined, loading only `core` and the kernel.
pub fn supply_kernel(session: &Session, module: &mut Module) -> Result<(), Reported> {
    if lower::missing_functions(module).is_empty() {
        return Ok(());
    }
    lower::supply_kernel(&types_of(Hir::load_library(session, Crate::Kernel)?), module)
}

/// Checks all the Rust in `builtin/` for the session's target, whether or not anything reaches it.
pub fn check_builtin(session: &Session) -> Result<(), Reported> {
    let types = types_of(Hir::load_library(session, Crate::Std)?);
    for origin in [Crate::Core, Crate::Kernel, Crate::Std] {
        check_crate(&types, origin);
    }
    session.diagnostics.check()
}

fn check_crate(types: &Types, origin: Crate) {
    validate::validate_items(types, origin);
    check::check_crate(types, origin);
    validate::validate_bodies(types, origin);
}

fn types_of(hir: Hir<'_>) -> Types<'_> {
    Types::new(hir, lower::evaluate_integer)
}
