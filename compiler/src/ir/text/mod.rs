//! The IR as text, for `--emit=ir` and for tests. `docs/ir.md` has the grammar.

mod parse;
mod print;
mod scan;

pub use parse::parse;
pub use print::{print_function, print_module};
