//! Turns source bytes into tokens. Directives are obeyed by the checker, because `{$if}` can ask about declarations.

mod extent;
mod lexer;
mod switches;
mod token;

pub use extent::BodyExtent;
pub use lexer::{Lexeme, Lexer};
pub use switches::{Flag, Mode, Switches};
pub use token::{Key, Token, TokenClass};
