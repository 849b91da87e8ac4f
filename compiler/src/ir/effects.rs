//! The one table of what each operation may do besides yielding its value. Every pass consults it.

use std::fmt;
use std::ops::BitOr;

use super::{Access, BinaryOp, BlockKind, CountChange, Function, MachineOp, Op, Storage, UnaryOp, Value};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effects(u8);

impl Effects {
    pub const NONE: Effects = Effects(0);
    pub const READS: Effects = Effects(1);
    pub const WRITES: Effects = Effects(2);
    /// May fault or raise, so it must not run unless the program says so.
    pub const TRAPS: Effects = Effects(4);
    /// Runs exactly as often as written, in order with other volatile operations.
    pub const VOLATILE: Effects = Effects(8);
    /// Synchronises with other threads: no access to shared memory moves across it.
    pub const ORDERING: Effects = Effects(16);
    /// A collector may run.
    pub const SAFEPOINT: Effects = Effects(32);
    pub const ALL: Effects = Effects(63);

    /// Whether any of `others` is present.
    pub fn has(self, others: Effects) -> bool {
        self.0 & others.0 != 0
    }

    /// Whether the operation must run even if nothing uses its value, and no handler waits for its trap.
    pub fn is_observable(self) -> bool {
        self.has(Self::WRITES | Self::VOLATILE | Self::ORDERING | Self::SAFEPOINT)
    }

    /// What an operation of this shape may do, whatever its operands are.
    pub fn of(op: &Op) -> Effects {
        let (reads, writes) = (Self::READS | Self::TRAPS, Self::WRITES | Self::TRAPS);
        match *op {
            Op::Const(_)
            | Op::Undefined
            | Op::SlotAddress(_)
            | Op::SymbolAddress(_)
            | Op::Param
            | Op::ThreadLocal(_)
            | Op::Overflows(..)
            | Op::Select(..)
            | Op::ExtractLane(..)
            | Op::InsertLane(..)
            | Op::CallResult(..) => Self::NONE,
            Op::Unary(op, _) => Self::TRAPS.only_if(matches!(
                op,
                UnaryOp::FloatSqrt
                    | UnaryOp::FloatExtend
                    | UnaryOp::FloatNarrow
                    | UnaryOp::FloatToInt
                    | UnaryOp::FloatRoundToInt
            )),
            Op::Binary(op, ..) => Self::TRAPS.only_if(op.is_division() || op.is_float()),
            Op::Compare(cond, ..) => Self::TRAPS.only_if(cond.is_float()),
            Op::Load(Access::Invariant, _) => Self::TRAPS,
            Op::Load(access, _) => reads | Self::of_access(access),
            Op::Store(access, ..) => writes | Self::of_access(access),
            Op::AtomicUpdate(..) | Op::CompareSwap(..) => reads | writes | Self::ORDERING,
            Op::Block(block) => writes | Self::READS.only_if(block.kind != BlockKind::Fill),
            Op::Count(CountChange::Retain, ..) => reads | writes,
            Op::Call(..) | Op::Count(CountChange::Release, ..) => Self::ALL,
            Op::Machine(op, _) => Self::of_machine(op),
        }
    }

    pub fn of_machine(op: MachineOp) -> Effects {
        let barrier = Self::READS | Self::WRITES | Self::VOLATILE | Self::ORDERING;
        match op {
            // A signal that arrives meanwhile may raise.
            MachineOp::SystemCall => barrier | Self::TRAPS,
            MachineOp::Fence | MachineOp::WriteFloatControl => barrier,
            MachineOp::AndBlocks | MachineOp::OrBlocks | MachineOp::XorBlocks => {
                Self::READS | Self::WRITES | Self::TRAPS
            }
            MachineOp::Pause
            | MachineOp::Prefetch
            | MachineOp::StackAllocate
            | MachineOp::StackPointer
            | MachineOp::Roots
            | MachineOp::ReadFloatControl => Self::VOLATILE,
        }
    }

    fn of_access(access: Access) -> Effects {
        match access {
            Access::Plain | Access::Invariant => Self::NONE,
            Access::Volatile => Self::VOLATILE,
            Access::Atomic => Self::ORDERING,
        }
    }

    pub fn without(self, others: Effects) -> Effects {
        Effects(self.0 & !others.0)
    }

    fn only_if(self, condition: bool) -> Effects {
        if condition { self } else { Self::NONE }
    }
}

impl BitOr for Effects {
    type Output = Effects;

    fn bitor(self, other: Effects) -> Effects {
        Effects(self.0 | other.0)
    }
}

impl fmt::Display for Effects {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        const NAMES: [&str; 6] = ["reads", "writes", "traps", "volatile", "ordering", "safepoint"];
        let names: Vec<&str> =
            (0..NAMES.len()).filter(|bit| self.has(Effects(1 << bit))).map(|bit| NAMES[bit]).collect();
        if names.is_empty() { formatter.write_str("pure") } else { formatter.write_str(&names.join(",")) }
    }
}

impl super::Module {
    /// What one instruction may do: the table's answer, less the traps that its operands rule out.
    pub fn effects(&self, function: &Function, value: Value) -> Effects {
        let op = function.op(value);
        let is_safe = match op {
            Op::Load(_, address) => self.is_valid_access(function, address, function.ty(value).bytes(), false),
            Op::Store(_, address, stored) => self.is_valid_access(function, address, function.ty(stored).bytes(), true),
            Op::Binary(BinaryOp::DivSigned | BinaryOp::RemSigned, _, divisor) => {
                function.as_signed_constant(divisor).is_some_and(|divisor| divisor != 0 && divisor != -1)
            }
            Op::Binary(BinaryOp::DivUnsigned | BinaryOp::RemUnsigned, _, divisor) => {
                function.as_constant(divisor).is_some_and(|divisor| divisor != 0)
            }
            _ => false,
        };
        Effects::of(&op).without(Effects::TRAPS.only_if(is_safe))
    }

    fn is_valid_access(&self, function: &Function, address: super::Address, size: u64, writes: bool) -> bool {
        let object_size = match function.op(address.base) {
            Op::SlotAddress(slot) => function.slots[slot].size,
            Op::SymbolAddress(symbol) | Op::ThreadLocal(symbol) => match self.data(symbol) {
                Some(data) if !(writes && data.storage == Storage::Constant) => data.size,
                _ => return false,
            },
            _ => return false,
        };
        address.offset >= 0 && address.offset as u64 + size <= object_size
    }
}
