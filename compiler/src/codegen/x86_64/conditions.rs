//! Selects x86-64 comparisons, and what reads their flags.

use super::X86;
use super::instruction::{Alu, Condition, IMUL, Immediate, Inst, Opcode, Rm, TEST, UNARY_GROUP};
use super::memory::Source;
use crate::codegen::machine::{Operand, Role, VReg};
use crate::codegen::registers::Class;
use crate::codegen::select::{Selector, class_of, select_test};
use crate::ir::{BinaryOp, Cond, Op, OverflowOp, Type, Value};

fn integer_condition(cond: Cond) -> Condition {
    match cond {
        Cond::Eq => Condition::EQUAL,
        Cond::Ne => Condition::NOT_EQUAL,
        Cond::SignedLt => Condition::LESS,
        Cond::SignedLe => Condition::LESS_OR_EQUAL,
        Cond::SignedGt => Condition::GREATER,
        Cond::SignedGe => Condition::GREATER_OR_EQUAL,
        Cond::UnsignedLt => Condition::BELOW,
        Cond::UnsignedLe => Condition::BELOW_OR_EQUAL,
        Cond::UnsignedGt => Condition::ABOVE,
        Cond::UnsignedGe => Condition::ABOVE_OR_EQUAL,
        _ => unreachable!("{cond:?} compares floats"),
    }
}

impl Selector<'_, X86> {
    /// Sets the flags, and returns the condition that holds if the truth value is 1.
    pub fn set_flags(&mut self, truth: Value) -> Condition {
        match self.foldable_condition(truth) {
            Some(op @ (Op::Compare(..) | Op::Overflows(..))) => select_test!(self, truth, op),
            Some(Op::Binary(BinaryOp::Xor, inner, one)) if self.function.as_constant(one) == Some(1) => {
                self.set_flags(inner).negated()
            }
            _ => {
                self.compare_with_zero(truth);
                Condition::NOT_EQUAL
            }
        }
    }

    fn compare_integers(&mut self, cond: Cond, a: Value, b: Value) -> Condition {
        let ty = self.ty(a);
        let (cond, a, b) = if self.best_order(a, b).0 == a { (cond, a, b) } else { (cond.swapped(), b, a) };
        match self.immediate(b) {
            Some(0) => self.compare_with_zero(a),
            Some(value) => {
                let source = self.exact_source(a);
                self.emit_with(Alu::Cmp.with_immediate(ty, source.rm, value), &[], source);
            }
            None => {
                let (left, source) = (self.operand(a, Role::Use), self.exact_source(b));
                self.emit_with(Inst::reg_rm(Alu::Cmp.onto_register().sized(ty), source.rm), &[left], source);
            }
        }
        integer_condition(cond)
    }

    /// `test` leaves the same flags as a comparison with zero.
    fn compare_with_zero(&mut self, value: Value) {
        let ty = self.ty(value);
        if let Some(Op::Binary(BinaryOp::And, a, b)) = self.foldable(value) {
            let (a, b) = self.best_order(a, b);
            if let Some(mask) = self.immediate(b) {
                let (source, immediate) = (self.exact_source(a), Immediate::of(ty, mask));
                self.emit_with(
                    Inst::Digit { opcode: UNARY_GROUP.sized(ty), digit: 0, rm: source.rm, immediate },
                    &[],
                    source,
                );
            } else {
                let (left, source) = (self.operand(a, Role::Use), self.exact_source(b));
                self.emit_with(Inst::reg_rm(TEST.sized(ty), source.rm), &[left], source);
            }
            return;
        }
        let source = self.exact_source(value);
        let inst = if matches!(source.rm, Rm::Operand) {
            Inst::TestSelf(ty)
        } else {
            Alu::Cmp.with_immediate(ty, source.rm, 0)
        };
        self.emit_with(inst, &[], source);
    }

    /// An unordered outcome looks like "below and equal", so orderings are turned to ask for "above".
    fn compare_floats(&mut self, cond: Cond, a: Value, b: Value) -> Condition {
        let (condition, a, b) = match cond {
            Cond::FloatEq => (Condition::FLOAT_EQUAL, a, b),
            Cond::FloatNe => (Condition::FLOAT_NOT_EQUAL, a, b),
            Cond::FloatGt => (Condition::ABOVE, a, b),
            Cond::FloatGe => (Condition::ABOVE_OR_EQUAL, a, b),
            Cond::FloatLt => (Condition::ABOVE, b, a),
            _ => (Condition::ABOVE_OR_EQUAL, b, a),
        };
        // As IEEE 754 has it, a quiet NaN is invalid in an ordering but not in a test for equality.
        let byte = if condition.is_compound() { 0x2e } else { 0x2f };
        let opcode = if self.ty(a) == Type::F64 { Opcode::packed(byte) } else { Opcode::xmm(byte) };
        let (left, source) = (self.operand(a, Role::Use), self.exact_source(b));
        self.emit_with(Inst::reg_rm(opcode, source.rm), &[left], source);
        condition
    }

    fn test_overflow(&mut self, test: Value, op: OverflowOp, a: Value, b: Value) -> Condition {
        let ty = self.ty(a);
        let (a, b) = if op.operation().is_commutative() { self.best_order(a, b) } else { (a, b) };
        let result = match self.checked_result(test) {
            Some(result) => self.reg(result),
            None => self.temporary(Class::Int),
        };
        let opcode = match op.operation() {
            BinaryOp::Mul if !op.is_signed() => {
                let high = self.temporary(Class::Int);
                self.multiply_wide(false, (result, high), a, b);
                return Condition::OVERFLOW;
            }
            BinaryOp::Mul => IMUL,
            BinaryOp::Add => Alu::Add.onto_register(),
            _ => Alu::Sub.onto_register(),
        };
        let operands = [Operand::early(result), self.operand(a, Role::Tied)];
        match (super::integers::alu_of(op.operation()), self.immediate(b)) {
            (Some(alu), Some(value)) => self.emit(alu.with_immediate(ty, Rm::Operand, value), &operands),
            _ => {
                let source = self.source(b);
                self.emit_with(Inst::reg_rm(opcode.holding(ty), source.rm), &operands, source)
            }
        };
        if op.is_signed() { Condition::OVERFLOW } else { Condition::BELOW }
    }

    pub fn truth_value(&mut self, result: Value, op: Op) {
        let condition = select_test!(self, result, op);
        let (first, second, join) = match condition {
            Condition::FLOAT_EQUAL => (Condition::EQUAL, Condition::PARITY.negated(), Alu::And),
            Condition::FLOAT_NOT_EQUAL => (Condition::NOT_EQUAL, Condition::PARITY, Alu::Or),
            _ => {
                let result = self.operand(result, Role::Def);
                self.emit(Inst::Set(condition), &[result]);
                return;
            }
        };
        let (left, right) = (self.temporary(Class::Int), self.temporary(Class::Int));
        self.emit(Inst::Set(first), &[Operand::def(left)]);
        self.emit(Inst::Set(second), &[Operand::def(right)]);
        let operands = [self.operand(result, Role::EarlyDef), Operand::tied(left)];
        self.emit_with(
            Inst::reg_rm(join.onto_register(), Rm::Operand),
            &operands,
            Source::operand(Operand::any(right)),
        );
    }

    pub fn choose(&mut self, result: Value, truth: Value, then: Value, otherwise: Value) {
        let ty = self.ty(result);
        if ty.is_float() && self.try_minimum_or_maximum(result, truth, then, otherwise) {
            return;
        }
        let mut condition = self.set_flags(truth);
        let (mut then, mut otherwise) = (then, otherwise);
        if condition == Condition::FLOAT_EQUAL
            || (!condition.is_compound() && self.is_better_overwritten(then, otherwise))
        {
            (condition, then, otherwise) = (condition.negated(), otherwise, then);
        }
        let (result, then, mut otherwise) = (self.reg(result), self.reg(then), self.reg(otherwise));
        if class_of(ty) != Class::Int {
            self.emit(
                Inst::FloatMoveIf(condition, class_of(ty)),
                &[Operand::early(result), Operand::tied(otherwise), Operand::read(then)],
            );
            return;
        }
        if condition == Condition::FLOAT_NOT_EQUAL {
            let ordered = self.temporary(Class::Int);
            self.move_if(Condition::PARITY, ty, [ordered, otherwise, then]);
            (condition, otherwise) = (Condition::NOT_EQUAL, ordered);
        }
        self.move_if(condition, ty, [result, otherwise, then]);
    }

    fn move_if(&mut self, condition: Condition, ty: Type, [result, otherwise, then]: [VReg; 3]) {
        let operands = [Operand::early(result), Operand::tied(otherwise), Operand::any(then)];
        self.emit(Inst::MoveIf { condition, wide: ty.bytes() == 8 }, &operands);
    }

    /// `minsd a, b` is exactly `a < b ? a : b`, and `maxsd` is the same with `>`.
    fn try_minimum_or_maximum(&mut self, result: Value, truth: Value, then: Value, otherwise: Value) -> bool {
        let Op::Compare(cond, a, b) = self.op(truth) else { return false };
        let cond = match (a, b) {
            pair if pair == (then, otherwise) => cond,
            pair if pair == (otherwise, then) => cond.swapped(),
            _ => return false,
        };
        if !matches!(cond, Cond::FloatLt | Cond::FloatGt) || self.foldable_condition(truth).is_none() {
            return false;
        }
        let opcode = Opcode::sse(if cond == Cond::FloatLt { 0x5d } else { 0x5f }, self.ty(result));
        self.xmm_binary(opcode, false, result, then, otherwise);
        true
    }
}
