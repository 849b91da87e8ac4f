//! From source text to tokens, and from tokens to a lean syntax tree.
//!
//! The parser applies `cfg`, drops lifetimes, and leaves bodies as token ranges to be parsed when they are needed.

pub mod ast;
pub mod lexer;
pub mod literal;
pub mod parser;
pub mod token;

/// How deeply expressions, types, patterns, modules and brackets may nest. A chain such as `a + b + c` counts too.
pub const MAX_NESTING: u32 = 1000;

pub fn too_deep(session: &crate::session::Session, span: crate::source::Span) -> crate::diagnostics::Reported {
    session.diagnostics.error(span, format!("this is nested more deeply than the limit of {MAX_NESTING} levels"))
}
