//! The one table of intrinsics: the operations that source code can name but not define.
//!
//! Both front ends and `--print intrinsics` read it. `builtin/` may use a row only once a pin has it.

use std::fmt;

use super::{
    Access, Address, AtomicOp, BinaryOp, BlockKind, Builder, Callee, Effects, Loc, MachineOp, Module, Op, OverflowOp,
    Signature, SymbolKind, Type, UnaryOp, Value,
};
use crate::target::Target;

#[derive(Debug)]
pub struct Intrinsic {
    pub name: &'static str,
    pub params: &'static [Operand],
    pub result: Operand,
    pub lowering: Lowering,
    /// The targets that can lower it. Elsewhere a use is refused.
    pub targets: &'static [Target],
}

super::spelled_enum! {
    /// The type of an argument or result, as Rust spells it. `T` and `U` are the intrinsic's type parameters.
    Operand {
        Unit = "()",
        Never = "!",
        Bool = "bool",
        U8 = "u8",
        U32 = "u32",
        I64 = "i64",
        Isize = "isize",
        Usize = "usize",
        F64 = "f64",
        Ptr = "*mut u8",
        ConstPtr = "*const u8",
        T = "T",
        U = "U",
        PtrT = "*mut T",
        ConstPtrT = "*const T",
        RefT = "&T",
        PtrSliceT = "*mut [T]",
        ConstPtrSliceT = "*const [T]",
        Str = "&'static str",
        Location = "&'static Location",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lowering {
    /// Depends on a Rust type's layout or meaning, so the Rust front end lowers it.
    Typed(TypedOp),
    /// In this and the next five, `T` is a scalar of at most 8 bytes.
    Unary(UnaryOp),
    /// With the operation for unsigned `T`, then for signed `T`.
    Binary(BinaryOp, BinaryOp),
    Overflows(OverflowOp, OverflowOp),
    Load(Access),
    Store(Access),
    AtomicUpdate(AtomicOp),
    CompareSwap,
    /// A conversion to the result's type.
    Convert(UnaryOp),
    Block(BlockKind),
    Machine(MachineOp),
    /// Calls a machine-code routine that each back end supplies, whose link name is the intrinsic's. `T` is an
    /// integer, which it gets as an `i64`: sign-extended from 32 bits, and from fewer as its type says.
    Routine,
    /// Yields the address of data that the linker supplies, whose link name is the intrinsic's.
    LinkerData,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypedOp {
    SizeOf,
    AlignOf,
    SizeOfValue,
    AlignOfValue,
    NeedsDrop,
    IsCopy,
    DropInPlace,
    Transmute,
    Read,
    Write,
    Forget,
    Uninit,
    Offset,
    SliceFromParts,
    SliceLen,
    Discriminant,
    TypeName,
    CallerLocation,
    Unreachable,
}

const EVERYWHERE: &[Target] = &[Target::X86_64, Target::Aarch64, Target::S390x];

const X86_64: &[Target] = &[Target::X86_64];
const S390X: &[Target] = &[Target::S390x];
const WITH_BLOCK_INSTRUCTIONS: &[Target] = &[Target::X86_64, Target::S390x];

const fn row(name: &'static str, params: &'static [Operand], result: Operand, lowering: Lowering) -> Intrinsic {
    Intrinsic { name, params, result, lowering, targets: EVERYWHERE }
}

const fn routine(
    name: &'static str,
    params: &'static [Operand],
    result: Operand,
    targets: &'static [Target],
) -> Intrinsic {
    Intrinsic { name, params, result, lowering: Lowering::Routine, targets }
}

#[rustfmt::skip]
pub static TABLE: &[Intrinsic] = {
    use Lowering::*;
    use Operand::*;
    &[
        row("__size_of", &[], Usize, Typed(TypedOp::SizeOf)),
        row("__align_of", &[], Usize, Typed(TypedOp::AlignOf)),
        row("__size_of_val", &[ConstPtrT], Usize, Typed(TypedOp::SizeOfValue)),
        row("__align_of_val", &[ConstPtrT], Usize, Typed(TypedOp::AlignOfValue)),
        row("__needs_drop", &[], Bool, Typed(TypedOp::NeedsDrop)),
        row("__is_copy", &[], Bool, Typed(TypedOp::IsCopy)),
        row("__drop_in_place", &[PtrT], Unit, Typed(TypedOp::DropInPlace)),
        row("__transmute", &[T], U, Typed(TypedOp::Transmute)),
        row("__read", &[ConstPtrT], T, Typed(TypedOp::Read)),
        row("__write", &[PtrT, T], Unit, Typed(TypedOp::Write)),
        row("__forget", &[T], Unit, Typed(TypedOp::Forget)),
        row("__uninit", &[], T, Typed(TypedOp::Uninit)),
        row("__offset", &[ConstPtrT, Isize], ConstPtrT, Typed(TypedOp::Offset)),
        row("__slice_from_parts", &[ConstPtrT, Usize], PtrSliceT, Typed(TypedOp::SliceFromParts)),
        row("__slice_len", &[ConstPtrSliceT], Usize, Typed(TypedOp::SliceLen)),
        row("__discriminant", &[RefT], Isize, Typed(TypedOp::Discriminant)),
        row("__type_name", &[], Str, Typed(TypedOp::TypeName)),
        row("__caller_location", &[], Location, Typed(TypedOp::CallerLocation)),
        row("__unreachable", &[], Never, Typed(TypedOp::Unreachable)),

        row("__leading_zeros", &[T], T, Unary(UnaryOp::LeadingZeros)),
        row("__trailing_zeros", &[T], T, Unary(UnaryOp::TrailingZeros)),
        row("__count_ones", &[T], T, Unary(UnaryOp::CountOnes)),
        row("__swap_bytes", &[T], T, Unary(UnaryOp::SwapBytes)),
        row("__rotate_left", &[T, U32], T, Binary(BinaryOp::RotateLeft, BinaryOp::RotateLeft)),
        row("__shift_right", &[T, U32], T, Binary(BinaryOp::ShiftRightUnsigned, BinaryOp::ShiftRightSigned)),
        row("__multiply_high", &[T, T], T, Binary(BinaryOp::MulHighUnsigned, BinaryOp::MulHighSigned)),
        row("__add_overflows", &[T, T], Bool, Overflows(OverflowOp::AddUnsigned, OverflowOp::AddSigned)),
        row("__sub_overflows", &[T, T], Bool, Overflows(OverflowOp::SubUnsigned, OverflowOp::SubSigned)),
        row("__mul_overflows", &[T, T], Bool, Overflows(OverflowOp::MulUnsigned, OverflowOp::MulSigned)),
        row("__float_abs", &[T], T, Unary(UnaryOp::FloatAbs)),
        row("__float_sqrt", &[T], T, Unary(UnaryOp::FloatSqrt)),
        row("__float_truncate", &[F64], I64, Convert(UnaryOp::FloatToInt)),
        row("__float_round", &[F64], I64, Convert(UnaryOp::FloatRoundToInt)),
        row("__read_float_control", &[], U32, Machine(MachineOp::ReadFloatControl)),
        row("__write_float_control", &[U32], Unit, Machine(MachineOp::WriteFloatControl)),

        // Destination, source or byte, length in bytes.
        row("__copy", &[Ptr, ConstPtr, Isize], Unit, Block(BlockKind::Move)),
        row("__copy_disjoint", &[Ptr, ConstPtr, Isize], Unit, Block(BlockKind::Copy)),
        row("__fill", &[Ptr, U8, Isize], Unit, Block(BlockKind::Fill)),
        // The CPU's own block instructions, on a count of any integer type. Both yield the destination.
        routine("__blockmove", &[Ptr, ConstPtr, T], Ptr, WITH_BLOCK_INSTRUCTIONS),
        routine("__blockfill", &[Ptr, T, U8], Ptr, WITH_BLOCK_INSTRUCTIONS),
        // Steps of 128 bytes, at least one: destination, source, steps, bytes from step to step; destination, steps, byte.
        routine("__has_avx2", &[], Bool, X86_64),
        routine("__avx2_move", &[Ptr, ConstPtr, Usize, Isize], Unit, X86_64),
        routine("__avx2_fill", &[Ptr, Usize, U8], Unit, X86_64),
        // Destination, source, how many (at least one), and each pointer's step. It copies 16 aligned bytes at a time,
        // untorn. On x86-64 that holds only with AVX, and on AArch64 the source must be writable.
        row("__move_quadwords", &[Ptr, ConstPtr, Usize, Isize, Isize], Unit, Routine),
        // Destination at a multiple of 64, source at one of 8, lines of 64 bytes (at least one). It copies upward past
        // the cache, and tears no aligned word.
        routine("__stream_lines", &[Ptr, ConstPtr, Usize], Unit, X86_64),
        row("__prefetch", &[ConstPtr], Unit, Machine(MachineOp::Prefetch)),

        row("__volatile_load", &[ConstPtrT], T, Load(Access::Volatile)),
        row("__volatile_store", &[PtrT, T], Unit, Store(Access::Volatile)),
        row("__atomic_load", &[ConstPtrT], T, Load(Access::Atomic)),
        row("__atomic_store", &[PtrT, T], Unit, Store(Access::Atomic)),
        row("__atomic_swap", &[PtrT, T], T, AtomicUpdate(AtomicOp::Swap)),
        row("__atomic_add", &[PtrT, T], T, AtomicUpdate(AtomicOp::Add)),
        row("__atomic_compare_swap", &[PtrT, T, T], T, CompareSwap),
        row("__fence", &[], Unit, Machine(MachineOp::Fence)),
        row("__pause", &[], Unit, Machine(MachineOp::Pause)),

        row("__syscall", &[Usize, Usize, Usize, Usize, Usize, Usize, Usize], Isize, Machine(MachineOp::SystemCall)),
        row("__stack_pointer", &[], Ptr, Machine(MachineOp::StackPointer)),
        // Thread-local data follows the first 16 bytes of a thread's block, whose first word is its own address.
        row("__set_thread_block", &[Ptr], Unit, Routine),
        // Points at a `usize`: how many bytes a thread's block needs. The block is 64-aligned.
        row("__thread_block_size", &[], ConstPtr, LinkerData),
        // Linux's `clone`: flags, top of stack, thread id word (parent's and child's), thread block, entry, argument.
        // The child calls `entry(argument)`, which must not return; the parent gets `clone`'s result.
        row("__start_thread", &[Usize, Ptr, Ptr, Ptr, Usize, Ptr], Isize, Routine),

        // The block and string instructions of s390x. Every length must be positive.
        // Two blocks and a length. Yields the index of the first difference, or the length.
        routine("__block_mismatch", &[ConstPtr, ConstPtr, Usize], Usize, S390X),
        // A block, its length and a byte. Yields the index of the first such byte, or the length.
        routine("__block_find", &[ConstPtr, Usize, U8], Usize, S390X),
        // A block, its length and a table of 256 bytes. Replaces each byte by its entry.
        routine("__block_translate", &[Ptr, Usize, ConstPtr], Unit, S390X),
        // The same arguments. Yields the index of the first byte whose entry is not zero, or the length.
        routine("__block_scan", &[ConstPtr, Usize, ConstPtr], Usize, S390X),
        // Destination, source, length. Copies in reverse order, between blocks that do not overlap.
        routine("__block_reverse", &[Ptr, ConstPtr, Usize], Unit, S390X),
        // These two take zero-terminated strings. The second yields the difference of the first bytes that differ.
        routine("__string_copy", &[Ptr, ConstPtr], Unit, S390X),
        routine("__string_compare", &[ConstPtr, ConstPtr], Isize, S390X),

        // Points at a `u32` count, then that many `codegen::UnwindRow`s in order of address.
        row("__unwind_table", &[], ConstPtr, LinkerData),
        // Points at the table that `elf/stack_maps.rs` describes.
        row("__stack_maps", &[], ConstPtr, LinkerData),
        // Calls `function(return_address, stack_pointer, argument)`, where the first two describe this very call.
        row("__call_with_caller", &[Usize, Ptr], Unit, Routine),
        // Takes a handler's address and the stack pointer of its frame. Does not return.
        row("__enter_handler", &[Usize, Usize], Unit, Routine),
        // The code that a signal handler returns to.
        row("__signal_return", &[], ConstPtr, LinkerData),
    ]
};

pub fn find(name: &str) -> Option<&'static Intrinsic> {
    TABLE.iter().find(|intrinsic| intrinsic.name == name)
}

/// What `T` is at one use of an intrinsic that is not [`Lowering::Typed`].
#[derive(Clone, Copy, Debug)]
pub struct Scalar {
    pub ty: Type,
    pub signed: bool,
}

impl Operand {
    /// The IR type of an operand of an intrinsic that is not [`Lowering::Typed`], where `T` is `t`.
    pub fn ir_type(self, t: Type) -> Type {
        match self {
            Operand::Unit | Operand::Never => Type::Void,
            Operand::Bool | Operand::U8 => Type::I8,
            Operand::U32 => Type::I32,
            Operand::F64 => Type::F64,
            Operand::T | Operand::U => t,
            _ => Type::I64,
        }
    }
}

impl Intrinsic {
    /// How many of `T` and `U` it takes.
    pub fn type_parameters(&self) -> usize {
        match self.lowering {
            Lowering::Typed(TypedOp::Transmute) => 2,
            Lowering::Typed(TypedOp::CallerLocation | TypedOp::Unreachable) => 0,
            Lowering::Convert(_) | Lowering::Block(_) | Lowering::Machine(_) => 0,
            Lowering::Routine | Lowering::LinkerData => usize::from(self.params.contains(&Operand::T)),
            _ => 1,
        }
    }

    /// Whether `T` may have this type, in an intrinsic that is not [`Lowering::Typed`].
    pub fn accepts(&self, t: Type) -> bool {
        match self.lowering {
            Lowering::Load(_) | Lowering::Store(_) => true,
            Lowering::Unary(UnaryOp::FloatAbs | UnaryOp::FloatSqrt) => t.is_float(),
            _ => t.is_int() || self.type_parameters() == 0,
        }
    }

    /// Emits a use whose arguments have their [`Operand::ir_type`]s. Yields `None` for a result of `()` or `!`.
    pub fn emit(&self, module: &mut Module, builder: &mut Builder, args: &[Value], t: Scalar) -> Option<Value> {
        let result = self.result.ir_type(t.ty);
        let value = match self.lowering {
            Lowering::Typed(_) => unreachable!("the Rust front end lowers `{}`", self.name),
            Lowering::Unary(op) => builder.unary(op, args[0]),
            Lowering::Convert(op) => builder.convert(op, args[0], result),
            Lowering::Binary(unsigned, signed) => {
                builder.binary(if t.signed { signed } else { unsigned }, args[0], args[1])
            }
            Lowering::Overflows(unsigned, signed) => {
                builder.overflows(if t.signed { signed } else { unsigned }, args[0], args[1])
            }
            Lowering::Load(access) => builder.emit(Op::Load(access, Address::from(args[0])), result),
            Lowering::Store(access) => builder.emit(Op::Store(access, Address::from(args[0]), args[1]), result),
            Lowering::AtomicUpdate(op) => builder.emit(Op::AtomicUpdate(op, args[0], args[1]), result),
            Lowering::CompareSwap => builder.emit(Op::CompareSwap(args[0], args[1], args[2]), result),
            Lowering::Block(kind) => {
                builder.block_op(kind, args[0], args[1], args[2], 1);
                return None;
            }
            Lowering::Machine(op) => builder.machine(op, args, result),
            Lowering::Routine => {
                let params: Vec<Type> = self.params.iter().map(|param| param.ir_type(Type::I64)).collect();
                let signed = t.signed || t.ty == Type::I32;
                let args: Vec<Value> =
                    args.iter().zip(&params).map(|(&arg, &ty)| builder.resize(arg, ty, signed)).collect();
                let results = if result == Type::Void { Vec::new() } else { vec![result] };
                let routine = module.link_function(self.name, Signature::new(&params, &results), Loc::default());
                return builder.call(Callee::Direct(routine), &args, &results).pop();
            }
            Lowering::LinkerData => {
                builder.symbol_address(module.link_symbol(self.name, SymbolKind::PendingData, Loc::default()))
            }
        };
        (result != Type::Void).then_some(value)
    }

    pub fn effects(&self) -> Effects {
        let any = Value(0);
        Effects::of(&match self.lowering {
            Lowering::Typed(TypedOp::DropInPlace) | Lowering::Routine => return Effects::ALL,
            Lowering::Machine(op) => return Effects::of_machine(op),
            Lowering::Block(BlockKind::Copy | BlockKind::Move) => {
                return Effects::READS | Effects::WRITES | Effects::TRAPS;
            }
            Lowering::Typed(TypedOp::Read | TypedOp::Discriminant) => Op::Load(Access::Plain, any.into()),
            Lowering::Typed(TypedOp::Write) | Lowering::Block(BlockKind::Fill) => {
                Op::Store(Access::Plain, any.into(), any)
            }
            Lowering::Typed(_) | Lowering::Overflows(..) | Lowering::LinkerData => return Effects::NONE,
            Lowering::Unary(op) | Lowering::Convert(op) => Op::Unary(op, any),
            Lowering::Binary(op, _) => Op::Binary(op, any, any),
            Lowering::Load(access) => Op::Load(access, any.into()),
            Lowering::Store(access) => Op::Store(access, any.into(), any),
            Lowering::AtomicUpdate(op) => Op::AtomicUpdate(op, any, any),
            Lowering::CompareSwap => Op::CompareSwap(any, any, any),
        })
    }
}

/// The row that `--print intrinsics` shows: name, signature, effects and targets, separated by tabs.
impl fmt::Display for Intrinsic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let generics = ["", "<T>", "<T, U>"][self.type_parameters()];
        let params: Vec<&str> = self.params.iter().map(|param| param.spelling()).collect();
        let targets: Vec<&str> = self.targets.iter().map(|target| target.name()).collect();
        write!(formatter, "{}\tfn{generics}({}) -> {}", self.name, params.join(", "), self.result.spelling())?;
        write!(formatter, "\t{}\t{}", self.effects(), targets.join(","))
    }
}
