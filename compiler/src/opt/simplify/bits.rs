//! Which bits of an integer may be 1, and which parts of an expression some of its bits do not depend on.

use super::Simplifier;
use crate::ir::BinaryOp::{self, *};
use crate::ir::{Op, Type, UnaryOp, Value};

/// Every bit up to the highest of `bits`.
fn smear(bits: u64) -> u64 {
    u64::MAX.checked_shr(bits.leading_zeros()).unwrap_or(0)
}

/// Every bit from position `lowest` up.
fn from_bit(lowest: u32) -> u64 {
    u64::MAX.checked_shl(lowest).unwrap_or(0)
}

impl Simplifier<'_> {
    /// The bits that may be 1. This is also an upper bound on the value, read as unsigned.
    pub(super) fn possible(&self, value: Value) -> u64 {
        match self.op(value) {
            Op::Const(bits) => bits,
            _ => self.possible_bits.get(value).copied().unwrap_or(u64::MAX) & self.ty(value).mask(),
        }
    }

    pub(super) fn is_non_negative(&self, value: Value) -> bool {
        self.ty(value).signed(self.possible(value)) >= 0
    }

    pub(super) fn possible_result(&self, op: Op, ty: Type) -> u64 {
        match op {
            Op::Compare(..) | Op::Overflows(..) => 1,
            Op::Select(_, a, b) => self.possible(a) | self.possible(b),
            Op::Unary(UnaryOp::ZeroExtend | UnaryOp::Truncate, a) => self.possible(a),
            Op::Unary(UnaryOp::LeadingZeros | UnaryOp::TrailingZeros | UnaryOp::CountOnes, _) => {
                smear(ty.bits().into())
            }
            Op::Binary(op, a, b) => self.possible_binary(op, ty, a, b),
            _ => u64::MAX,
        }
    }

    fn possible_binary(&self, op: BinaryOp, ty: Type, a: Value, b: Value) -> u64 {
        let (x, y) = (self.possible(a), self.possible(b));
        let count = self.function.as_constant(b).map(|count| count as u32 & (ty.bits() - 1));
        match (op, count) {
            (And, _) => x & y,
            (Or | Xor, _) => x | y,
            (Add, _) => smear(x.saturating_add(y)) & from_bit((x | y).trailing_zeros()),
            (Mul, _) => smear(x.saturating_mul(y)) & from_bit(x.trailing_zeros() + y.trailing_zeros()),
            (ShiftLeft, Some(count)) => x << count,
            (ShiftRightUnsigned, Some(count)) => x >> count,
            (DivUnsigned, Some(_)) => smear(x / y.max(1)),
            (ShiftRightUnsigned | DivUnsigned, None) => smear(x),
            (RemUnsigned, _) => smear(x.min(y.saturating_sub(1))),
            _ => u64::MAX,
        }
    }

    /// A simpler value that agrees with this one in the `wanted` bits.
    pub(super) fn peel(&self, mut value: Value, wanted: u64) -> Value {
        loop {
            value = match self.op(value) {
                Op::Binary(Or | Xor, a, b) if self.possible(b) & wanted == 0 => a,
                Op::Binary(Or | Xor, a, b) if self.possible(a) & wanted == 0 => b,
                Op::Binary(And, a, b) if self.bits(b).is_some_and(|mask| mask & wanted == wanted) => a,
                _ => return value,
            };
        }
    }
}
