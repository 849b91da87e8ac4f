//! The Rust front end: `syntax` parses, `expand` and `resolve` make the `hir`, `check` types it, `lower` emits IR.

mod expand;
mod hir;
mod resolve;
mod syntax;

use std::path::Path;

use hir::{Crate, Hir};

use crate::diagnostics::Reported;
use crate::ir::Module;
use crate::session::Session;

/// Compiles the crate whose root file is `root`, with what it reaches of `core`, the kernel and `std`.
pub fn compile_program(session: &Session, root: &Path, _module: &mut Module) -> Result<(), Reported> {
    Hir::load_program(session, root)?;
    Ok(())
}

/// Checks all the Rust in `builtin/` for the session's target, whether or not anything reaches it.
pub fn check_builtin(session: &Session) -> Result<(), Reported> {
    let hir = Hir::load_library(session, Crate::Std)?;
    for origin in [Crate::Core, Crate::Kernel, Crate::Std] {
        hir.all_definitions(origin);
    }
    session.diagnostics.check()
}

/// Whether `name` is one of the intrinsics that work on Rust's types, and so are not in the IR's table.
fn is_generic_intrinsic(name: &str) -> bool {
    "__size_of __align_of __size_of_val __align_of_val __needs_drop __drop_in_place __transmute __read __write __forget \
     __uninit __offset __slice_from_parts __slice_len __discriminant __type_name __unreachable __caller_location __is_copy"
        .split(' ')
        .any(|known| known == name)
}
