//! The Rust front end: `syntax` parses, `expand` and `resolve` make the `hir`, `check` types it, `lower` emits IR.

mod check;
mod expand;
mod hir;
mod lang_items;
mod lints;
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
    validate::warn(&types);
    session.diagnostics.check()?;
    lower::lower_program(&types, module)
}

/// `core` and the kernel alone, which is all that a program from another front end needs.
pub struct Kernel<'a>(Types<'a>);

impl<'a> Kernel<'a> {
    pub fn load(session: &'a Session) -> Result<Self, Reported> {
        Ok(Self(types_of(Hir::load_library(session, Crate::Kernel)?)))
    }

    /// Gets ahead with what nearly every program uses. It changes nothing but how long `supply` takes.
    pub fn warm_up(&self) {
        let likely = [
            "kernel_start",
            "kernel_move",
            "kernel_fill",
            "kernel_allocate",
            "kernel_catch_faults",
            "kernel_backtrace",
        ];
        lower::rehearse(&self.0, &likely);
    }

    /// Defines the functions that the module only declares.
    pub fn supply(self, module: &mut Module) -> Result<(), Reported> {
        let outcome = lower::supply_kernel(&self.0, module);
        // The process is about to end, which frees all of this faster.
        std::mem::forget(self);
        outcome
    }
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
