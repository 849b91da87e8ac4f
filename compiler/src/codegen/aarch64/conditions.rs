//! Selects AArch64 comparisons, branches and conditional selections.

use super::Arm;
use super::instruction::*;
use super::integers::{SecondOperand, multiply_high, multiply_long};
use crate::codegen::machine::Operand;
use crate::codegen::registers::Class;
use crate::codegen::select::{Selector, select_test};
use crate::ir::{BinaryOp, Cond, Op, OverflowOp, Type, Value};

const COMPARE: u32 = SUB | SETS_FLAGS;

/// An unordered comparison sets carry and overflow, which none of the float conditions but `NOT_EQUAL` accepts.
fn condition_for(cond: Cond) -> Condition {
    match cond {
        Cond::Eq | Cond::FloatEq => Condition::EQUAL,
        Cond::Ne | Cond::FloatNe => Condition::NOT_EQUAL,
        Cond::SignedLt => Condition::LESS,
        Cond::SignedLe => Condition::LESS_OR_EQUAL,
        Cond::SignedGt | Cond::FloatGt => Condition::GREATER,
        Cond::SignedGe | Cond::FloatGe => Condition::GREATER_OR_EQUAL,
        Cond::UnsignedLt => Condition::NO_CARRY,
        Cond::UnsignedLe | Cond::FloatLe => Condition::LOWER_OR_SAME,
        Cond::UnsignedGt => Condition::HIGHER,
        Cond::UnsignedGe => Condition::CARRY,
        Cond::FloatLt => Condition::MINUS,
    }
}

impl Selector<'_, Arm> {
    pub fn branch_on(&mut self, truth: Value) {
        let (op, is_inverted) = self.test_behind(truth);
        let (branch, tested) = match op {
            None => (Branch::if_bit_clear(0).negated(), Some(truth)),
            Some((_, Op::Compare(cond, a, b))) if self.function.as_constant(b) == Some(0) && !cond.is_float() => {
                self.branch_against_zero(cond, a, b)
            }
            Some((truth, op)) => (Branch::on_flags(select_test!(self, truth, op)), None),
        };
        let operands: Vec<Operand> = tested.into_iter().map(|value| Operand::read(self.reg(value))).collect();
        self.emit_branch(if is_inverted { branch.negated() } else { branch }, &operands);
    }

    /// The comparison that can be repeated in place of a truth value, and whether that is its opposite.
    fn test_behind(&mut self, truth: Value) -> (Option<(Value, Op)>, bool) {
        match self.foldable_condition(truth) {
            Some(op @ (Op::Compare(..) | Op::Overflows(..))) => (Some((truth, op)), false),
            Some(Op::Binary(BinaryOp::Xor, inner, one)) if self.function.as_constant(one) == Some(1) => {
                let (test, is_inverted) = self.test_behind(inner);
                (test, test.is_some() && !is_inverted)
            }
            _ => (None, false),
        }
    }

    /// Zero, the sign and single bits can be tested by the branch itself.
    fn branch_against_zero(&mut self, cond: Cond, a: Value, zero: Value) -> (Branch, Option<Value>) {
        let ty = self.ty(a);
        let masked = match self.foldable(a) {
            Some(Op::Binary(BinaryOp::And, inner, mask)) => Some((inner, mask)),
            _ => None,
        };
        let single_bit = masked.and_then(|(inner, mask)| {
            Some((inner, self.function.as_constant(mask).filter(|mask| mask.is_power_of_two())?))
        });
        let (branch, tested) = match (cond, single_bit) {
            (Cond::SignedGe | Cond::SignedLt, _) => (Branch::if_bit_clear(ty.bits() - 1), a),
            (Cond::Eq | Cond::Ne, Some((inner, mask))) => (Branch::if_bit_clear(mask.trailing_zeros()), inner),
            (Cond::Eq | Cond::Ne, _) if masked.is_none() && (!ty.is_narrow() || self.has_clear_upper_bits(a)) => {
                (Branch::if_zero(ty), a)
            }
            _ => return (Branch::on_flags(self.compare_integers(cond, a, zero)), None),
        };
        (if matches!(cond, Cond::Eq | Cond::SignedGe) { branch } else { branch.negated() }, Some(tested))
    }

    /// Sets the flags, and returns the condition that holds if the truth value is 1.
    fn set_flags(&mut self, truth: Value) -> Condition {
        let (Some((truth, op)), is_inverted) = self.test_behind(truth) else {
            let (tested, bits) = (self.reg(truth), logical_immediate(ANDS, 1).unwrap_or(0));
            self.finish_operation(None, tested, SecondOperand { bits, reg: None });
            return Condition::NOT_EQUAL;
        };
        let condition = select_test!(self, truth, op);
        if is_inverted { condition.negated() } else { condition }
    }

    fn compare_integers(&mut self, cond: Cond, a: Value, b: Value) -> Condition {
        let ty = self.ty(a);
        let (first, second) = match self.foldable(a) {
            _ if ty.is_narrow() => (self.widened(a, cond.is_signed()), self.narrow_operand(b, cond.is_signed())),
            Some(Op::Binary(BinaryOp::And, x, y))
                if matches!(cond, Cond::Eq | Cond::Ne) && self.function.as_constant(b) == Some(0) =>
            {
                (self.reg(x), self.second_operand(ANDS | sized(ty), y))
            }
            _ => (self.reg(a), self.second_operand(COMPARE | sized(ty), b)),
        };
        self.finish_operation(None, first, second);
        condition_for(cond)
    }

    fn narrow_operand(&mut self, value: Value, signed: bool) -> SecondOperand {
        let number = if signed {
            self.function.as_signed_constant(value)
        } else {
            self.function.as_constant(value).map(|bits| bits as i64)
        };
        match number.and_then(|number| arithmetic_immediate(COMPARE, number)) {
            Some(bits) => SecondOperand { bits, reg: None },
            None => SecondOperand {
                bits: COMPARE | ALTERNATE | extension(self.ty(value), signed),
                reg: Some(self.reg(value)),
            },
        }
    }

    fn compare_floats(&mut self, cond: Cond, a: Value, b: Value) -> Condition {
        const WITH_ZERO: u32 = 8;
        // As IEEE 754 has it, a quiet NaN is invalid in an ordering but not in a test for equality.
        let signals = if matches!(cond, Cond::FloatEq | Cond::FloatNe) { 0 } else { 0x10 };
        let (bits, first) = (0x1e20_2000 | precision(self.ty(a)) | signals, self.reg(a));
        if self.function.as_constant(b) == Some(0) {
            self.consume(bits | WITH_ZERO, N, &[first]);
        } else {
            let second = self.reg(b);
            self.consume(bits, NM, &[first, second]);
        }
        condition_for(cond)
    }

    fn test_overflow(&mut self, test: Value, op: OverflowOp, a: Value, b: Value) -> Condition {
        let (ty, result, first) = (self.ty(a), self.checked_result(test).map(|result| self.reg(result)), self.reg(a));
        if op.operation() != BinaryOp::Mul {
            let adds = op.operation() == BinaryOp::Add;
            let second = self.second_operand(sized(ty) | SETS_FLAGS | if adds { ADD } else { SUB }, b);
            self.finish_operation(result, first, second);
            return if op.is_signed() {
                Condition::OVERFLOW
            } else if adds {
                Condition::CARRY
            } else {
                Condition::NO_CARRY
            };
        }
        // The exact product must be the low half, extended.
        let (inputs, low) = ([first, self.reg(b)], result.unwrap_or_else(|| self.temporary(Class::Int)));
        let upper = if ty == Type::I64 { multiply_high(op.is_signed()) } else { multiply_long(op.is_signed()) };
        let upper = self.compute(Class::Int, upper, DNM, &inputs);
        self.define(low, MADD | ZERO_A | sized(ty), DNM, &inputs);
        match (ty, op.is_signed()) {
            (Type::I64, false) => self.consume(COMPARE | WIDE | ZERO_D | ZERO_M, N, &[upper]),
            (Type::I64, true) => self.consume(COMPARE | WIDE | ZERO_D | (2 << 22) | (63 << 10), NM, &[upper, low]),
            (_, signed) => self.consume(COMPARE | WIDE | ZERO_D | ALTERNATE | extension(ty, signed), NM, &[upper, low]),
        }
        Condition::NOT_EQUAL
    }

    pub fn truth_value(&mut self, value: Value, op: Op) {
        let (condition, result) = (select_test!(self, value, op), self.reg(value));
        self.define(result, CSINC | ZERO_N | ZERO_M | (condition.negated().0 << 12), D, &[]);
    }

    pub fn choose(&mut self, value: Value, truth: Value, then: Value, otherwise: Value) {
        let (ty, result, condition) = (self.ty(value), self.reg(value), self.set_flags(truth));
        if ty.is_vector() {
            return self.choose_vector(result, condition, then, otherwise);
        }
        let is_simple = |arm: Value| ty.is_int() && matches!(self.function.as_constant(arm), Some(0 | 1));
        let (condition, then, otherwise) =
            if is_simple(then) { (condition.negated(), otherwise, then) } else { (condition, then, otherwise) };
        let (simple, first) = (self.function.as_constant(otherwise).filter(|_| is_simple(otherwise)), self.reg(then));
        let shape = condition.0 << 12;
        if let Some(bits) = simple {
            return self.define(
                result,
                shape | sized(ty) | ZERO_M | if bits == 0 { CSEL } else { CSINC },
                DN,
                &[first],
            );
        }
        let (opcode, second) =
            (if ty.is_float() { 0x1e20_0c00 | precision(ty) } else { CSEL | sized(ty) }, self.reg(otherwise));
        self.define(result, opcode | shape, DNM, &[first, second]);
    }
}
