//! Rules for comparisons and selections. The canonical comparison has a constant, or else the later value, on the right.

use super::Simplifier;
use crate::ir::Cond::{self, *};
use crate::ir::{BinaryOp, Op, OverflowOp, Type, UnaryOp, Value, evaluate};

impl Simplifier<'_> {
    pub(super) fn compare(&mut self, cond: Cond, a: Value, b: Value) -> Value {
        self.make(Op::Compare(cond, a, b), Type::BOOL)
    }

    pub(super) fn compare_with(&mut self, cond: Cond, a: Value, bits: u64) -> Value {
        let b = self.constant(self.ty(a), bits);
        self.compare(cond, a, b)
    }

    pub(super) fn truth(&mut self, value: bool) -> Value {
        *self.truths[usize::from(value)].get_or_insert_with(|| self.function.constant(Type::BOOL, value.into()))
    }

    /// The opposite of a comparison.
    pub(super) fn negation(&mut self, value: Value) -> Option<Value> {
        let Op::Compare(cond, a, b) = self.op(value) else { return None };
        Some(self.compare(cond.negated()?, a, b))
    }

    pub(super) fn rewrite_compare(&mut self, cond: Cond, a: Value, b: Value) -> Option<Value> {
        let ty = self.ty(a);
        let is_nan = |bits: u64| ty.is_float() && evaluate::float_value(ty, bits).is_nan();
        match (self.bits(a), self.bits(b)) {
            (Some(x), Some(y)) => (!is_nan(x) && !is_nan(y)).then(|| self.truth(evaluate::compare(cond, ty, x, y))),
            (Some(_), None) => Some(self.compare(cond.swapped(), b, a)),
            _ if cond.is_float() => None,
            (None, Some(y)) => self.compare_by_range(cond, a, y).or_else(|| self.compare_by_shape(cond, a, y)),
            (None, None) => self.compare_variables(cond, a, b),
        }
    }

    fn compare_variables(&mut self, cond: Cond, a: Value, b: Value) -> Option<Value> {
        let is_equality = matches!(cond, Eq | Ne);
        Some(match (self.op(a), self.op(b)) {
            _ if a == b => self.truth(evaluate::compare(cond, Type::I64, 0, 0)),
            (Op::Unary(first, x), Op::Unary(second, y)) if first == second && self.ty(x) == self.ty(y) => match first {
                UnaryOp::SignExtend => self.compare(cond, x, y),
                UnaryOp::ZeroExtend => self.compare(cond.with_sign(false), x, y),
                _ => return (a > b).then(|| self.compare(cond.swapped(), b, a)),
            },
            (_, Op::Binary(BinaryOp::PointerAdd, base, offset)) if is_equality && base == a => {
                self.compare_with(cond, offset, 0)
            }
            _ if a > b => self.compare(cond.swapped(), b, a),
            _ => return None,
        })
    }

    fn compare_by_range(&mut self, cond: Cond, a: Value, y: u64) -> Option<Value> {
        let (ty, highest) = (self.ty(a), self.possible(a));
        if matches!(cond, Eq | Ne) {
            return if y & !highest != 0 {
                Some(self.truth(cond == Ne))
            } else if highest == 1 && ty.is_int() {
                let is_one = self.resize(a, Type::BOOL, false);
                // A wide value is better tested as it is, unless it came from a truth value.
                let is_free = is_one == a || !matches!(self.op(is_one), Op::Unary(UnaryOp::Truncate, _));
                is_free.then(|| self.with_constant(BinaryOp::Xor, is_one, u64::from((cond == Eq) != (y == 1))))
            } else {
                None
            }
            .or_else(|| {
                (y == highest && y.is_power_of_two() && ty != Type::BOOL)
                    .then(|| self.compare_with(if cond == Eq { Ne } else { Eq }, a, 0))
            });
        }
        let sign = ty.mask() ^ (ty.mask() >> 1);
        let ends = if cond.is_signed() && !self.is_non_negative(a) { [sign, sign - 1] } else { [0, highest] };
        let [at_lowest, at_highest] = ends.map(|end| evaluate::compare(cond, ty, end, y));
        Some(match (cond, y) {
            _ if at_lowest == at_highest => self.truth(at_lowest),
            (UnsignedLt, 1) | (UnsignedLe, 0) => self.compare_with(Eq, a, 0),
            (UnsignedGe, 1) | (UnsignedGt, 0) => self.compare_with(Ne, a, 0),
            _ => return None,
        })
    }

    fn compare_by_shape(&mut self, cond: Cond, a: Value, y: u64) -> Option<Value> {
        let ty = self.ty(a);
        let is_equality = matches!(cond, Eq | Ne);
        let is_object = |op: Op| matches!(op, Op::SlotAddress(_) | Op::SymbolAddress(_) | Op::ThreadLocal(_));
        Some(match (self.op(a), self.split(a)) {
            (op, _) if is_equality && y == 0 && is_object(op) => self.truth(cond == Ne),
            (Op::Unary(UnaryOp::ZeroExtend, x), _) if y <= self.ty(x).mask() => {
                self.compare_with(cond.with_sign(false), x, y)
            }
            (Op::Unary(UnaryOp::SignExtend, x), _) if self.ty(x).signed(y) == ty.signed(y) => {
                self.compare_with(cond, x, y)
            }
            (Op::Unary(UnaryOp::SignExtend, _), _) if is_equality || cond.is_signed() => {
                self.truth(evaluate::compare(cond, ty, 0, y))
            }
            (Op::Select(condition, first, second), _) if self.bits(first).and(self.bits(second)).is_some() => {
                let (first, second) = (self.compare_with(cond, first, y), self.compare_with(cond, second, y));
                self.make(Op::Select(condition, first, second), Type::BOOL)
            }
            // A test for a range of bytes needs no more bits than they have.
            (_, Some((BinaryOp::Add, wide, addend))) if cond == UnsignedLe => {
                let Op::Unary(UnaryOp::ZeroExtend, x) = self.op(wide) else { return None };
                (addend.wrapping_neg() & ty.mask()).checked_add(y).filter(|&highest| highest <= self.ty(x).mask())?;
                let offset = self.with_constant(BinaryOp::Add, x, addend);
                self.compare_with(cond, offset, y)
            }
            _ if !is_equality => return None,
            (_, Some((BinaryOp::PointerAdd, base, offset)))
                if y == 0 && offset < 1 << 16 && is_object(self.op(base)) =>
            {
                self.truth(cond == Ne)
            }
            (_, Some((BinaryOp::Add, x, addend))) if ty.is_narrow() => {
                self.compare_with(cond, x, y.wrapping_sub(addend))
            }
            (_, Some((BinaryOp::RemSigned, x, divisor))) if y == 0 && divisor.is_power_of_two() => {
                let low = self.with_constant(BinaryOp::And, x, divisor - 1);
                self.compare_with(cond, low, 0)
            }
            (Op::Binary(BinaryOp::Sub | BinaryOp::Xor, x, z), _) if y == 0 => self.compare(cond, x, z),
            _ => return None,
        })
    }

    pub(super) fn rewrite_overflows(&mut self, op: OverflowOp, a: Value, b: Value) -> Option<Value> {
        let ty = self.ty(a);
        if let (Some(x), Some(y)) = (self.bits(a), self.bits(b)) {
            return Some(self.truth(evaluate::overflows(op, ty, x, y)));
        }
        if op == OverflowOp::SubUnsigned {
            // A comparison tells later code more. But no branch can hold a large constant, so the subtraction tests it.
            let is_large = self.bits(b).is_some_and(|bits| bits > 0xff && bits <= self.possible(a));
            return (!is_large).then(|| self.compare(UnsignedLt, a, b));
        }
        let is_widened = |value: Value| match self.op(value) {
            Op::Unary(UnaryOp::SignExtend, _) => true,
            Op::Const(bits) => i32::try_from(bits as i64).is_ok(),
            _ => self.possible(value) >> 31 == 0,
        };
        let is_bounded = !op.is_signed() || (self.is_non_negative(a) && self.is_non_negative(b));
        let is_safe = (op.is_signed() && ty == Type::I64 && is_widened(a) && is_widened(b))
            || (is_bounded && !evaluate::overflows(op, ty, self.possible(a), self.possible(b)));
        is_safe.then(|| self.truth(false))
    }

    pub(super) fn rewrite_select(&mut self, condition: Value, a: Value, b: Value) -> Option<Value> {
        let ty = self.ty(a);
        Some(match (self.bits(condition), self.op(a), self.op(b)) {
            (Some(0), ..) | (_, Op::Undefined, _) => b,
            (Some(_), ..) | (_, _, Op::Undefined) => a,
            _ if a == b => a,
            (_, Op::Const(1), Op::Const(0)) if ty.is_int() => self.resize(condition, ty, false),
            (_, Op::Const(0), Op::Const(1)) if ty.is_int() => {
                let opposite = self.with_constant(BinaryOp::Xor, condition, 1);
                self.resize(opposite, ty, false)
            }
            // A conditional step needs no selection.
            _ if ty.is_int()
                && self
                    .split(a)
                    .is_some_and(|parts| parts == (BinaryOp::Add, b, 1) || parts == (BinaryOp::Add, b, ty.mask())) =>
            {
                let (is_up, step) = (self.split(a) == Some((BinaryOp::Add, b, 1)), self.resize(condition, ty, false));
                self.binary(if is_up { BinaryOp::Add } else { BinaryOp::Sub }, b, step)
            }
            _ => match self.split(condition) {
                Some((BinaryOp::Xor, opposite, 1)) => self.make(Op::Select(opposite, b, a), ty),
                _ => return None,
            },
        })
    }
}
