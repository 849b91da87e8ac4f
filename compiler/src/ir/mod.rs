//! The one intermediate representation: SSA with block parameters. Nothing here knows a source language.
//!
//! A front end declares symbols in a [`Module`] and writes each [`Function`] with a [`Builder`].

mod builder;
pub mod cfg;
pub mod debug;
mod effects;
pub mod evaluate;
mod function;
pub mod helpers;
mod imports;
pub mod intrinsics;
mod module;
mod op;
mod replacements;
mod roots;
pub mod text;
mod types;
pub mod verify;

pub use builder::Builder;
pub use effects::Effects;
pub use function::{Block, BlockId, Case, Edge, Exit, Function, Inst, Loc, Slot, SlotId, Value, ValueList};
pub use module::{Data, FunctionInfo, Inlining, Module, Relocation, Signature, Storage, Symbol, SymbolId, SymbolKind};
pub use op::{
    Access, Address, AtomicOp, BinaryOp, BlockKind, BlockOp, Callee, Cond, CountChange, MachineOp, Op, OverflowOp,
    UnaryOp,
};
pub use replacements::Replacements;
pub use roots::ReferenceRun;
pub use types::Type;

/// Declares a fieldless enum together with each variant's spelling in the text form.
macro_rules! spelled_enum {
    ($(#[$attribute:meta])* $name:ident { $($(#[$doc:meta])* $variant:ident = $spelling:literal,)* }) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name {
            $($(#[$doc])* $variant,)*
        }

        impl $name {
            pub fn spelling(self) -> &'static str {
                match self {
                    $(Self::$variant => $spelling,)*
                }
            }

            #[allow(dead_code, reason = "some spellings are only printed")]

            pub fn from_spelling(text: &str) -> Option<Self> {
                match text {
                    $($spelling => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    };
}
pub(crate) use spelled_enum;
