//! The operations of the IR, and what each means. What each may do besides is in `effects.rs`.
//!
//! Operations marked "wide" exist only for `i32` and `i64`; the builder widens narrower operands.

use super::{SlotId, SymbolId, Value, ValueList, spelled_enum};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    // The four leaves are in no block. They are interned, and usable anywhere in their function.
    /// Zero-extended bits. For a vector, the bits of every lane.
    Const(u64),
    /// What memory holds before the first store: any bits will do.
    Undefined,
    SlotAddress(SlotId),
    /// The address of a function or of data. For thread-local data, see `ThreadLocal`.
    SymbolAddress(SymbolId),

    /// A block's parameter. The entry block's are the function's.
    Param,
    /// The address of this thread's copy of a variable.
    ThreadLocal(SymbolId),
    Unary(UnaryOp, Value),
    Binary(BinaryOp, Value, Value),
    /// Yields a truth value; for vectors, lanes of all ones or all zeros.
    Compare(Cond, Value, Value),
    /// Yields whether the operation would overflow. Wide.
    Overflows(OverflowOp, Value, Value),
    /// The second operand if the first, a truth value, is 1; otherwise the third.
    Select(Value, Value, Value),
    ExtractLane(Value, u8),
    /// The vector, with one lane replaced by the scalar.
    InsertLane(Value, u8, Value),
    /// Plain and volatile accesses need no alignment.
    Load(Access, Address),
    Store(Access, Address, Value),
    /// Updates the integer at the pointer and yields the old one. Sequentially consistent.
    AtomicUpdate(AtomicOp, Value, Value),
    /// Pointer, expected, replacement. Yields the old integer. Sequentially consistent.
    CompareSwap(Value, Value, Value),
    Block(BlockOp),
    /// Yields the first result, if any. One `CallResult` for each further result follows directly, used or not.
    Call(Callee, ValueList),
    /// Result number 1, 2 or 3 of the call.
    CallResult(Value, u8),
    /// Changes an object's reference count by calling the routine on it. Both do nothing for a null pointer, and a
    /// retain does nothing else. The optimiser cancels pairs, then makes calls of the rest: no back end sees one.
    Count(CountChange, SymbolId, Value),
    Machine(MachineOp, ValueList),
}

/// `base + offset`, where the base is a pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Address {
    pub base: Value,
    pub offset: i32,
}

impl From<Value> for Address {
    fn from(base: Value) -> Self {
        Self { base, offset: 0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Callee {
    Direct(SymbolId),
    Indirect(Value),
}

/// Copies or fills `length` bytes, an `i64`. Nothing happens if it is zero or negative.
///
/// The optimiser's last steps turn these into loads, stores and calls of the kernel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BlockOp {
    pub kind: BlockKind,
    pub destination: Value,
    /// A pointer, or for a fill an `i8`.
    pub source: Value,
    pub length: Value,
    /// Both pointers are multiples of this many bytes.
    pub align: u8,
}

spelled_enum! {
    BlockKind {
        /// The two blocks are disjoint or identical.
        Copy = "copy",
        /// The two blocks may overlap.
        Move = "move",
        Fill = "fill",
    }
}

spelled_enum! {
    UnaryOp {
        Neg = "neg",
        Not = "not",
        /// Wide. The width for zero.
        LeadingZeros = "clz",
        /// Wide. The width for zero.
        TrailingZeros = "ctz",
        /// Wide.
        CountOnes = "popcount",
        /// Wide.
        SwapBytes = "bswap",
        ZeroExtend = "zext",
        SignExtend = "sext",
        Truncate = "trunc",
        /// The same bits as another type of the same size. Between a vector and its bytes, as memory would have them.
        Bitcast = "bitcast",
        FloatNeg = "fneg",
        FloatAbs = "fabs",
        FloatSqrt = "fsqrt",
        /// `f32` to `f64`.
        FloatExtend = "fext",
        /// `f64` to `f32`.
        FloatNarrow = "fnarrow",
        /// From a signed wide integer.
        IntToFloat = "itof",
        /// To a signed wide integer, toward zero. Out of range it traps, or with traps masked yields anything.
        FloatToInt = "ftoi",
        /// Like `FloatToInt`, in the current rounding mode.
        FloatRoundToInt = "fround",
        /// A vector with the scalar in every lane.
        Splat = "splat",
        /// The first or second half of a vector's lanes, as a vector of lanes that are twice as wide.
        ZeroExtendLow = "zext_low",
        ZeroExtendHigh = "zext_high",
        SignExtendLow = "sext_low",
        SignExtendHigh = "sext_high",
        /// An `i32` whose bit `n` is the top bit of lane `n`.
        LaneSigns = "lanesigns",
    }
}

spelled_enum! {
    BinaryOp {
        Add = "add",
        Sub = "sub",
        Mul = "mul",
        /// Wide. The upper half of the double-width product.
        MulHighSigned = "smulh",
        MulHighUnsigned = "umulh",
        /// Wide. The four divisions trap on a zero divisor, and the signed ones on `MIN / -1`, on every target.
        DivSigned = "sdiv",
        DivUnsigned = "udiv",
        RemSigned = "srem",
        RemUnsigned = "urem",
        And = "and",
        Or = "or",
        Xor = "xor",
        /// Wide, like the other shifts. The count has any integer type, and is taken modulo the width.
        ShiftLeft = "shl",
        ShiftRightUnsigned = "lshr",
        ShiftRightSigned = "ashr",
        RotateLeft = "rotl",
        /// A pointer plus an `i64` of bytes. The result reaches only the object that the first points into.
        PointerAdd = "ptradd",
        /// For integer vectors: lanes 0, 2, 4 and so on of the first, then those of the second.
        EvenLanes = "even_lanes",
        FloatAdd = "fadd",
        FloatSub = "fsub",
        FloatMul = "fmul",
        FloatDiv = "fdiv",
    }
}

spelled_enum! {
    /// For a NaN operand `FloatNe` holds and the other float conditions do not.
    Cond {
        Eq = "eq",
        Ne = "ne",
        SignedLt = "slt",
        SignedLe = "sle",
        SignedGt = "sgt",
        SignedGe = "sge",
        UnsignedLt = "ult",
        UnsignedLe = "ule",
        UnsignedGt = "ugt",
        UnsignedGe = "uge",
        FloatEq = "feq",
        FloatNe = "fne",
        FloatLt = "flt",
        FloatLe = "fle",
        FloatGt = "fgt",
        FloatGe = "fge",
    }
}

spelled_enum! {
    OverflowOp {
        AddSigned = "sadd_overflows",
        AddUnsigned = "uadd_overflows",
        SubSigned = "ssub_overflows",
        SubUnsigned = "usub_overflows",
        MulSigned = "smul_overflows",
        MulUnsigned = "umul_overflows",
    }
}

spelled_enum! {
    Access {
        Plain = "plain",
        /// Only for loads: the bytes never change while the pointer is valid, as in a table of virtual methods.
        Invariant = "invariant",
        /// Never removed, merged, split or reordered with another volatile access. No fence.
        Volatile = "volatile",
        /// Aligned and untorn. A load acquires and a store releases; sequential consistency takes a `Fence` more.
        Atomic = "atomic",
    }
}

spelled_enum! {
    AtomicOp {
        Swap = "atomic_swap",
        Add = "atomic_add",
    }
}

spelled_enum! {
    CountChange {
        Retain = "retain",
        Release = "release",
    }
}

spelled_enum! {
    /// Operations that only a back end understands.
    MachineOp {
        /// The call's number and up to six `i64` arguments. Yields Linux's `i64` result.
        SystemCall = "syscall",
        /// A full memory barrier.
        Fence = "fence",
        /// Tells the CPU that this is a spin loop.
        Pause = "pause",
        /// Takes a pointer, and never faults.
        Prefetch = "prefetch",
        /// Takes an `i64` size. Yields 16-aligned stack memory that lasts until the function returns.
        StackAllocate = "stack_allocate",
        /// Yields the stack pointer.
        StackPointer = "stack_pointer",
        /// Yields the target's floating-point control register as an `i32`.
        ReadFloatControl = "read_float_control",
        WriteFloatControl = "write_float_control",
        /// Takes the address of a slot that is aligned to at most 8 bytes, and the constant offset, count and stride of
        /// references in it that a collector may change during any call. It holds wherever in the function it stands.
        Roots = "roots",
        /// These take a destination, a source and a constant length of up to 256, and change the destination.
        /// The two blocks are disjoint or identical.
        AndBlocks = "and_blocks",
        OrBlocks = "or_blocks",
        XorBlocks = "xor_blocks",
    }
}

impl Op {
    pub fn is_leaf(&self) -> bool {
        matches!(self, Op::Const(_) | Op::Undefined | Op::SlotAddress(_) | Op::SymbolAddress(_))
    }

    /// Whether the floating-point control register affects its result, or whether it traps.
    pub fn depends_on_float_mode(&self) -> bool {
        use UnaryOp::*;
        match *self {
            Op::Unary(op, _) => matches!(op, FloatSqrt | FloatNarrow | IntToFloat | FloatToInt | FloatRoundToInt),
            Op::Binary(op, ..) => op.is_float(),
            _ => false,
        }
    }

    /// The operands that are kept in the function's pool of lists.
    pub fn list(&self) -> Option<ValueList> {
        match *self {
            Op::Call(_, list) | Op::Machine(_, list) => Some(list),
            _ => None,
        }
    }

    /// Visits every operand that is not in a [`list`](Op::list).
    #[inline]
    pub fn for_each_inline_operand(&mut self, mut visit: impl FnMut(&mut Value)) {
        let operands = match self {
            Op::Const(_)
            | Op::Undefined
            | Op::SlotAddress(_)
            | Op::SymbolAddress(_)
            | Op::Param
            | Op::ThreadLocal(_)
            | Op::Call(Callee::Direct(_), _)
            | Op::Machine(..) => return,
            Op::Unary(_, a)
            | Op::ExtractLane(a, _)
            | Op::Load(_, Address { base: a, .. })
            | Op::Call(Callee::Indirect(a), _)
            | Op::CallResult(a, _)
            | Op::Count(_, _, a) => (a, None, None),
            Op::Binary(_, a, b)
            | Op::Compare(_, a, b)
            | Op::Overflows(_, a, b)
            | Op::InsertLane(a, _, b)
            | Op::Store(_, Address { base: a, .. }, b)
            | Op::AtomicUpdate(_, a, b) => (a, Some(b), None),
            Op::Select(a, b, c)
            | Op::CompareSwap(a, b, c)
            | Op::Block(BlockOp { destination: a, source: b, length: c, .. }) => (a, Some(b), Some(c)),
        };
        visit(operands.0);
        if let Some(second) = operands.1 {
            visit(second);
            if let Some(third) = operands.2 {
                visit(third);
            }
        }
    }
}

impl UnaryOp {
    pub fn is_wide_only(self) -> bool {
        matches!(self, Self::LeadingZeros | Self::TrailingZeros | Self::CountOnes | Self::SwapBytes)
    }

    /// If it extends half of a vector: whether with signs, and whether the second half.
    pub fn as_half_extension(self) -> Option<(bool, bool)> {
        match self {
            Self::ZeroExtendLow => Some((false, false)),
            Self::ZeroExtendHigh => Some((false, true)),
            Self::SignExtendLow => Some((true, false)),
            Self::SignExtendHigh => Some((true, true)),
            _ => None,
        }
    }
}

impl BinaryOp {
    pub fn is_commutative(self) -> bool {
        use BinaryOp::*;
        matches!(self, Add | Mul | MulHighSigned | MulHighUnsigned | And | Or | Xor | FloatAdd | FloatMul)
    }

    pub fn is_shift(self) -> bool {
        matches!(self, Self::ShiftLeft | Self::ShiftRightUnsigned | Self::ShiftRightSigned | Self::RotateLeft)
    }

    pub fn is_division(self) -> bool {
        matches!(self, Self::DivSigned | Self::DivUnsigned | Self::RemSigned | Self::RemUnsigned)
    }

    pub fn is_signed(self) -> bool {
        matches!(self, Self::MulHighSigned | Self::DivSigned | Self::RemSigned | Self::ShiftRightSigned)
    }

    pub fn is_float(self) -> bool {
        matches!(self, Self::FloatAdd | Self::FloatSub | Self::FloatMul | Self::FloatDiv)
    }

    pub fn is_wide_only(self) -> bool {
        self.is_shift() || self.is_division() || matches!(self, Self::MulHighSigned | Self::MulHighUnsigned)
    }
}

impl OverflowOp {
    /// The operation that yields the wrapped result.
    pub fn operation(self) -> BinaryOp {
        match self {
            Self::AddSigned | Self::AddUnsigned => BinaryOp::Add,
            Self::SubSigned | Self::SubUnsigned => BinaryOp::Sub,
            Self::MulSigned | Self::MulUnsigned => BinaryOp::Mul,
        }
    }

    pub fn is_signed(self) -> bool {
        matches!(self, Self::AddSigned | Self::SubSigned | Self::MulSigned)
    }
}

impl Cond {
    pub fn is_float(self) -> bool {
        use Cond::*;
        matches!(self, FloatEq | FloatNe | FloatLt | FloatLe | FloatGt | FloatGe)
    }

    pub fn is_signed(self) -> bool {
        matches!(self, Self::SignedLt | Self::SignedLe | Self::SignedGt | Self::SignedGe)
    }

    /// The same ordering, of signed or of unsigned integers.
    pub fn with_sign(self, signed: bool) -> Cond {
        use Cond::*;
        let pairs = [(SignedLt, UnsignedLt), (SignedLe, UnsignedLe), (SignedGt, UnsignedGt), (SignedGe, UnsignedGe)];
        let pair = pairs.into_iter().find(|pair| pair.0 == self || pair.1 == self).unwrap_or((self, self));
        if signed { pair.0 } else { pair.1 }
    }

    /// The condition that gives the same answer with the operands exchanged.
    pub fn swapped(self) -> Cond {
        use Cond::*;
        match self {
            Eq | Ne | FloatEq | FloatNe => self,
            SignedLt => SignedGt,
            SignedLe => SignedGe,
            SignedGt => SignedLt,
            SignedGe => SignedLe,
            UnsignedLt => UnsignedGt,
            UnsignedLe => UnsignedGe,
            UnsignedGt => UnsignedLt,
            UnsignedGe => UnsignedLe,
            FloatLt => FloatGt,
            FloatLe => FloatGe,
            FloatGt => FloatLt,
            FloatGe => FloatLe,
        }
    }

    /// The condition that gives the opposite answer. Because of NaN, a float ordering has none.
    pub fn negated(self) -> Option<Cond> {
        use Cond::*;
        Some(match self {
            Eq => Ne,
            Ne => Eq,
            SignedLt => SignedGe,
            SignedLe => SignedGt,
            SignedGt => SignedLe,
            SignedGe => SignedLt,
            UnsignedLt => UnsignedGe,
            UnsignedLe => UnsignedGt,
            UnsignedGt => UnsignedLe,
            UnsignedGe => UnsignedLt,
            FloatEq => FloatNe,
            FloatNe => FloatEq,
            FloatLt | FloatLe | FloatGt | FloatGe => return None,
        })
    }
}
