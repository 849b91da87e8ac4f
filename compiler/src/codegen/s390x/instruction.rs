//! s390x instructions before register allocation.

use super::branches::Mask;
use super::forms::{BlockForm, Form};
use crate::ir::{AtomicOp, SlotId, SymbolId, Type};

/// An address whose base and index, if it has them, are operands.
#[derive(Clone, Copy, Debug)]
pub struct Memory {
    pub slot: Option<SlotId>,
    /// 0, 1 or 2.
    pub registers: u8,
    pub offset: i32,
}

/// The comments list the operands that are not tied.
#[derive(Clone, Copy, Debug)]
pub enum Inst {
    /// The form's registers.
    Plain(Form, i64),
    /// The form's registers, then the address. A shift's count is an address too.
    Access(Form, Memory, i64),
    /// One register. The address is that of a symbol, plus an offset that keeps it aligned for the form.
    Relative(Form, SymbolId, i32),
    /// The result and two inputs, for a form with only two registers.
    Commutative(Form),
    /// The result, then an address. It may become an addition, which changes the condition code.
    LoadAddress {
        wide: bool,
        memory: Memory,
    },
    /// A temporary if the source is in a slot, then the registers of the destination and of the source.
    Block {
        form: BlockForm,
        length: u32,
        to: Memory,
        from: Memory,
    },
    /// The result, and what replaces it if the condition holds.
    FloatMoveIf(Mask),
    /// The result, the input for the odd register of the pair if there is one, and the form's second operand.
    OnPair {
        form: Form,
        takes_odd: bool,
    },
    /// The result, the pointer and the operand. A wide result comes first and is early.
    AtomicSwap(Type),
    /// The result and three temporaries, the pointer, the operand, and without an operation the expected value.
    NarrowAtomic(Option<AtomicOp>, Type),
    /// The result.
    ThreadLocalAddress(SymbolId),
    /// The result, which is tied to the size.
    StackAllocate,
    StackPointer,
    /// `bcr` with this mask and no target: 14 is a fence, and 0 does nothing.
    Serialise(Mask),
}
