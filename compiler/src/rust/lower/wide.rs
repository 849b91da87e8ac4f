//! 128-bit integers, as pairs of 64-bit halves.

use super::emitter::{Emitter, Flow, Scalars};
use super::layout::LayoutRef;
use crate::ir::{BinaryOp, Cond, Type, UnaryOp, Value};

#[derive(Clone, Copy)]
pub struct Wide {
    pub low: Value,
    pub high: Value,
}

impl Emitter<'_, '_, '_> {
    pub fn wide(&self, pieces: Scalars) -> Wide {
        let low = usize::from(self.program.byte_order.big_endian);
        Wide { low: pieces[low], high: pieces[1 - low] }
    }

    pub fn as_wide(&self, layout: LayoutRef, pieces: Scalars) -> Option<Wide> {
        (layout.size == 16 && layout.ty.is_integer()).then(|| self.wide(pieces))
    }

    pub fn wide_scalars(&self, Wide { low, high }: Wide) -> Scalars {
        Scalars::new(&if self.program.byte_order.big_endian { [high, low] } else { [low, high] })
    }

    pub fn widen(&mut self, value: Value, is_signed: bool) -> Wide {
        let low = self.builder.resize(value, Type::I64, is_signed);
        Wide { low, high: self.extension(low, is_signed) }
    }

    /// The word above `value` in its extension.
    fn extension(&mut self, value: Value, is_signed: bool) -> Value {
        if is_signed { self.builder.binary_constant(BinaryOp::ShiftRightSigned, value, 63) } else { self.word(0) }
    }

    pub fn wide_negate(&mut self, value: Wide) -> Wide {
        let zero = self.word(0);
        self.wide_sum(BinaryOp::Sub, Wide { low: zero, high: zero }, value)
    }

    pub fn wide_select(&mut self, condition: Value, then: Wide, otherwise: Wide) -> Wide {
        let low = self.builder.select(condition, then.low, otherwise.low);
        Wide { low, high: self.builder.select(condition, then.high, otherwise.high) }
    }

    /// A shift's count is one scalar. A division has been checked.
    pub fn wide_arithmetic(&mut self, op: BinaryOp, left: Scalars, right: Scalars) -> Flow<Scalars> {
        let result = match op {
            _ if op.is_shift() => self.wide_shift(op, self.wide(left), right[0]),
            _ if op.is_division() => {
                let routine = match op {
                    BinaryOp::DivSigned => "core::num::wide::divide_i128",
                    BinaryOp::DivUnsigned => "core::num::wide::divide_u128",
                    BinaryOp::RemSigned => "core::num::wide::remainder_i128",
                    _ => "core::num::wide::remainder_u128",
                };
                return self.call_library(routine, &[left[0], left[1], right[0], right[1]]);
            }
            BinaryOp::Add | BinaryOp::Sub => self.wide_sum(op, self.wide(left), self.wide(right)),
            BinaryOp::Mul => self.wide_product(self.wide(left), self.wide(right)),
            _ => self.by_halves(op, self.wide(left), self.wide(right)),
        };
        Ok(self.wide_scalars(result))
    }

    fn by_halves(&mut self, op: BinaryOp, left: Wide, right: Wide) -> Wide {
        Wide { low: self.builder.binary(op, left.low, right.low), high: self.builder.binary(op, left.high, right.high) }
    }

    fn wide_sum(&mut self, op: BinaryOp, left: Wide, right: Wide) -> Wide {
        let Wide { low, high } = self.by_halves(op, left, right);
        let carry = self.builder.compare(Cond::UnsignedLt, if op == BinaryOp::Add { low } else { left.low }, right.low);
        let carry = self.builder.resize(carry, Type::I64, false);
        Wide { low, high: self.builder.binary(op, high, carry) }
    }

    fn wide_product(&mut self, left: Wide, right: Wide) -> Wide {
        let mut high = self.builder.binary(BinaryOp::MulHighUnsigned, left.low, right.low);
        for (a, b) in [(left.low, right.high), (left.high, right.low)] {
            let cross = self.builder.binary(BinaryOp::Mul, a, b);
            high = self.builder.binary(BinaryOp::Add, high, cross);
        }
        Wide { low: self.builder.binary(BinaryOp::Mul, left.low, right.low), high }
    }

    fn wide_shift(&mut self, op: BinaryOp, value: Wide, count: Value) -> Wide {
        let count = self.builder.resize(count, Type::I32, false);
        let is_left = op == BinaryOp::ShiftLeft;
        // Bits cross from `giver` to `taker`. They go in two shifts, since one of 64 bits would shift by nothing.
        let (giver, taker, forward, backward) = match is_left {
            true => (value.low, value.high, op, BinaryOp::ShiftRightUnsigned),
            false => (value.high, value.low, BinaryOp::ShiftRightUnsigned, BinaryOp::ShiftLeft),
        };
        let remaining = self.builder.unary(UnaryOp::Not, count);
        let crossing = self.builder.binary_constant(backward, giver, 1);
        let crossing = self.builder.binary(backward, crossing, remaining);
        let kept = self.builder.binary(forward, taker, count);
        let taken = self.builder.binary(BinaryOp::Or, kept, crossing);
        let (given, filler) = (self.builder.binary(op, giver, count), self.extension(giver, op.is_signed()));
        let whole_word = self.builder.binary_constant(BinaryOp::And, count, 64);
        let is_far = self.builder.compare_constant(Cond::Ne, whole_word, 0);
        match is_left {
            true => self.wide_select(is_far, Wide { low: filler, high: given }, Wide { low: given, high: taken }),
            false => self.wide_select(is_far, Wide { low: given, high: filler }, Wide { low: taken, high: given }),
        }
    }

    pub fn wide_compare(&mut self, cond: Cond, left: Wide, right: Wide) -> Value {
        let unsigned = match cond {
            Cond::SignedLt => Cond::UnsignedLt,
            Cond::SignedLe => Cond::UnsignedLe,
            Cond::SignedGt => Cond::UnsignedGt,
            Cond::SignedGe => Cond::UnsignedGe,
            other => other,
        };
        let is_tied = self.builder.compare(Cond::Eq, left.high, right.high);
        let by_low = self.builder.compare(unsigned, left.low, right.low);
        let by_high = self.builder.compare(cond, left.high, right.high);
        self.builder.select(is_tied, by_low, by_high)
    }
}
