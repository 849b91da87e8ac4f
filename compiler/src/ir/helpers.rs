//! The functions that the compiler itself calls in `builtin/kernel`, by link name.
//!
//! The mirror rule: a pin emits these calls into a newer `builtin/`, so each is checked there by signature. To change
//! one, add it under a new name, promote a pin, then delete the old.

use super::{Loc, Module, Signature, SymbolId, Type};

#[derive(Clone, Copy, Debug)]
pub struct Helper {
    pub name: &'static str,
    pub params: &'static [Type],
    pub results: &'static [Type],
}

const PTR: Type = Type::PTR;

/// Called by the process entry point with the initial stack pointer. Runs [`PROGRAM_MAIN`], and exits.
pub const START: Helper = Helper { name: "kernel_start", params: &[PTR], results: &[] };
/// Destination, source, signed length. The blocks may overlap.
pub const MOVE: Helper = Helper { name: "kernel_move", params: &[PTR, PTR, Type::I64], results: &[] };
/// Destination, signed length, byte.
pub const FILL: Helper = Helper { name: "kernel_fill", params: &[PTR, Type::I64, Type::I8], results: &[] };

/// Two blocks and a length. The compiler never adds a call of this, but a back end may replace one.
pub const COMPARE: Helper = Helper { name: "kernel_compare", params: &[PTR, PTR, Type::I64], results: &[Type::I32] };

/// Every program is compiled with all of these; the linker keeps those that end up used.
pub const ALL: &[Helper] = &[START, MOVE, FILL];

/// The other direction: each front end defines this function, which runs the program and yields its exit code.
pub const PROGRAM_MAIN: Helper = Helper { name: "program_main", params: &[], results: &[Type::I32] };

impl Helper {
    pub fn signature(&self) -> Signature {
        Signature::new(self.params, self.results)
    }

    pub fn declare(&self, module: &mut Module) -> SymbolId {
        module.link_function(self.name, self.signature(), Loc::default())
    }

    /// The driver declares every helper before a front end runs.
    pub fn symbol(&self, module: &Module) -> SymbolId {
        module.find_linked(self.name).expect("helpers are declared first")
    }
}
