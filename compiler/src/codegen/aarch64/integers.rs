//! Selects AArch64 integer arithmetic.

use super::Arm;
use super::instruction::*;
use crate::codegen::machine::{Operand, VReg};
use crate::codegen::registers::Class;
use crate::codegen::select::{Constant, Selector};
use crate::ir::{BinaryOp, Op, Type, UnaryOp, Value};

const REVERSE_BITS: u32 = 0x5ac0_0000;
const COUNT_LEADING_ZEROS: u32 = 0x5ac0_1000;

/// The 64-bit product of two 32-bit registers.
pub fn multiply_long(signed: bool) -> u32 {
    ZERO_A | if signed { 0x9b20_0000 } else { 0x9ba0_0000 }
}

pub fn multiply_high(signed: bool) -> u32 {
    if signed { 0x9b40_7c00 } else { 0x9bc0_7c00 }
}

/// An instruction that lacks only its destination and first operand.
pub struct SecondOperand {
    pub bits: u32,
    pub reg: Option<VReg>,
}

impl Selector<'_, Arm> {
    pub fn integer_unary(&mut self, value: Value, op: UnaryOp, a: Value) {
        let (ty, result) = (self.ty(value), self.reg(value));
        if matches!(op, UnaryOp::ZeroExtend | UnaryOp::SignExtend) {
            return self.extend(result, a, ty, op == UnaryOp::SignExtend);
        }
        let mut input = self.reg(a);
        let (bits, fields) = match op {
            UnaryOp::Neg => (SUB | ZERO_N, DM),
            UnaryOp::Not => (ORR | ALTERNATE | ZERO_N, DM),
            UnaryOp::SwapBytes => (if ty == Type::I64 { 0x5ac0_0c00 } else { 0x5ac0_0800 }, DN),
            UnaryOp::LeadingZeros => (COUNT_LEADING_ZEROS, DN),
            UnaryOp::TrailingZeros => {
                input = self.compute(Class::Int, REVERSE_BITS | sized(ty), DN, &[input]);
                (COUNT_LEADING_ZEROS, DN)
            }
            _ => unreachable!("{op:?} should not reach a target"),
        };
        self.define(result, bits | sized(ty), fields, &[input]);
    }

    fn extend(&mut self, result: VReg, a: Value, to: Type, signed: bool) {
        let from = self.ty(a);
        if signed && let Some(parts) = self.fold_load(a) {
            return self.access(Transfer::load_signed(from, to), Ok(Operand::def(result)), parts, false);
        }
        let input = self.reg(a);
        self.define(result, bit_field(if signed { to } else { Type::I64 }, signed, 0, from.bits() - 1), DN, &[input]);
    }

    /// A register whose low 32 bits hold the value of a narrow integer.
    pub fn widened(&mut self, value: Value, signed: bool) -> VReg {
        if let Some(number) = self.function.as_signed_constant(value).filter(|_| signed) {
            return self.constant(Constant::Int(u64::from(number as u32)));
        }
        if !signed && self.has_clear_upper_bits(value) {
            return self.reg(value);
        }
        let result = self.temporary(Class::Int);
        self.extend(result, value, Type::I32, signed);
        result
    }

    pub fn integer_binary(&mut self, value: Value, op: BinaryOp, a: Value, b: Value) {
        let (ty, result) = (self.ty(value), self.reg(value));
        let opcode = match op {
            BinaryOp::Add | BinaryOp::PointerAdd => ADD,
            BinaryOp::Sub => SUB,
            BinaryOp::And => AND,
            BinaryOp::Or => ORR,
            BinaryOp::Xor => EOR,
            BinaryOp::Mul => return self.multiply(result, ty, a, b),
            BinaryOp::MulHighSigned | BinaryOp::MulHighUnsigned => {
                return self.multiply_upper(result, op.is_signed(), a, b);
            }
            _ if op.is_shift() => return self.shift(result, op, a, b),
            _ => return self.divide(result, op, a, b),
        };
        let (a, b) =
            if opcode != SUB && self.is_foldable_operand(a) && !self.is_foldable_operand(b) { (b, a) } else { (a, b) };
        if matches!(opcode, ADD | SUB)
            && let Some(Op::Binary(BinaryOp::Mul, x, y)) = self.foldable(b)
        {
            let inputs = [x, y, a].map(|input| self.reg(input));
            return self.define(result, sized(ty) | if opcode == ADD { MADD } else { MSUB }, DNMA, &inputs);
        }
        if opcode == AND && self.extract_bits(result, a, b) {
            return;
        }
        let (first, second) = (self.reg(a), self.second_operand(opcode | sized(ty), b));
        self.finish_operation(Some(result), first, second);
    }

    /// With no result, only the flags are kept.
    pub fn finish_operation(&mut self, result: Option<VReg>, first: VReg, second: SecondOperand) {
        match (result, second.reg) {
            (Some(result), Some(reg)) => self.define(result, second.bits, DNM, &[first, reg]),
            (Some(result), None) => self.define(result, second.bits, DN, &[first]),
            (None, Some(reg)) => self.consume(second.bits | ZERO_D, NM, &[first, reg]),
            (None, None) => self.consume(second.bits | ZERO_D, N, &[first]),
        }
    }

    fn is_foldable_operand(&self, value: Value) -> bool {
        let is_foldable = |op: Op| match op {
            Op::Binary(op, _, count) => {
                op == BinaryOp::Mul || (op.is_shift() && self.function.as_constant(count).is_some())
            }
            op => matches!(op, Op::Unary(UnaryOp::ZeroExtend | UnaryOp::SignExtend | UnaryOp::Not, _)),
        };
        self.function.as_constant(value).is_some() || self.foldable(value).is_some_and(is_foldable)
    }

    /// `opcode` with `value` as an immediate, or as a register that it shifts, extends or inverts on the way.
    pub fn second_operand(&mut self, opcode: u32, value: Value) -> SecondOperand {
        let is_arithmetic = opcode & (1 << 24) != 0;
        let immediate = match (self.function.as_constant(value), self.function.as_signed_constant(value)) {
            (_, Some(number)) if is_arithmetic => arithmetic_immediate(opcode, number),
            (Some(bits), _) => logical_immediate(opcode, bits),
            _ => None,
        };
        if let Some(bits) = immediate {
            return SecondOperand { bits, reg: None };
        }
        let (fields, input) = match self.foldable(value) {
            Some(Op::Unary(UnaryOp::Not, inner)) if !is_arithmetic && !self.ty(value).is_narrow() => (ALTERNATE, inner),
            Some(Op::Binary(op, inner, count)) if op.is_shift() => {
                self.shifted(op, inner, count, is_arithmetic).unwrap_or((0, value))
            }
            _ => self
                .extended(value)
                .filter(|_| is_arithmetic)
                .map_or((0, value), |(option, inner)| (ALTERNATE | option, inner)),
        };
        SecondOperand { bits: opcode | fields, reg: Some(self.reg(input)) }
    }

    fn shifted(&self, op: BinaryOp, inner: Value, count: Value, is_arithmetic: bool) -> Option<(u32, Value)> {
        let width = self.ty(inner).bits();
        let count = self.function.as_constant(count)? as u32 % width;
        Some(match (op, self.extended(inner)) {
            (BinaryOp::ShiftLeft, Some((option, narrow))) if is_arithmetic && count <= 4 => {
                (ALTERNATE | option | (count << 10), narrow)
            }
            (BinaryOp::ShiftLeft, _) => (count << 10, inner),
            (BinaryOp::ShiftRightUnsigned, _) => ((1 << 22) | (count << 10), inner),
            (BinaryOp::ShiftRightSigned, _) => ((2 << 22) | (count << 10), inner),
            _ if is_arithmetic => return None,
            _ => ((3 << 22) | (((width - count) % width) << 10), inner),
        })
    }

    /// The `option` field and the narrow value, if `value` extends one and that would cost an instruction.
    pub fn extended(&self, value: Value) -> Option<(u32, Value)> {
        match self.op(value) {
            Op::Unary(UnaryOp::SignExtend, narrow) if !self.is_foldable_load(narrow) => {
                Some((extension(self.ty(narrow), true), narrow))
            }
            Op::Unary(UnaryOp::ZeroExtend, narrow) if !self.has_clear_upper_bits(narrow) => {
                Some((extension(self.ty(narrow), false), narrow))
            }
            _ => None,
        }
    }

    /// `(x >> low) & mask` is one instruction.
    fn extract_bits(&mut self, result: VReg, a: Value, b: Value) -> bool {
        let Some(Op::Binary(BinaryOp::ShiftRightUnsigned, input, low)) = self.foldable(a) else { return false };
        let (Some(low), Some(mask)) = (self.function.as_constant(low), self.function.as_constant(b)) else {
            return false;
        };
        let (ty, width) = (self.ty(a), mask.trailing_ones());
        let is_field = width > 0 && width == mask.count_ones() && low.saturating_add(width.into()) <= ty.bits().into();
        if is_field {
            let input = self.reg(input);
            self.define(result, bit_field(ty, false, low as u32, low as u32 + width - 1), DN, &[input]);
        }
        is_field
    }

    fn multiply(&mut self, result: VReg, ty: Type, a: Value, b: Value) {
        let first = self.reg(a);
        match self.function.as_constant(b).map(|factor| factor.wrapping_sub(1)) {
            Some(less) if less.is_power_of_two() => {
                self.define(result, ADD | sized(ty) | (less.trailing_zeros() << 10), DNM, &[first, first])
            }
            _ => {
                let second = self.reg(b);
                self.define(result, MADD | ZERO_A | sized(ty), DNM, &[first, second]);
            }
        }
    }

    fn multiply_upper(&mut self, result: VReg, signed: bool, a: Value, b: Value) {
        let inputs = [self.reg(a), self.reg(b)];
        if self.ty(a) == Type::I64 {
            return self.define(result, multiply_high(signed), DNM, &inputs);
        }
        let product = self.compute(Class::Int, multiply_long(signed), DNM, &inputs);
        self.define(result, bit_field(Type::I64, false, 32, 63), DN, &[product]);
    }

    fn shift(&mut self, result: VReg, op: BinaryOp, a: Value, count: Value) {
        let (ty, input) = (self.ty(a), self.reg(a));
        let width = ty.bits();
        if let Some(count) = self.function.as_constant(count).map(|count| count as u32 % width) {
            let opposite = (width - count) % width;
            return match op {
                BinaryOp::ShiftLeft => {
                    self.define(result, bit_field(ty, false, opposite, width - 1 - count), DN, &[input])
                }
                BinaryOp::RotateLeft => {
                    self.define(result, bit_field(ty, true, 0, opposite) | (1 << 23), DNM, &[input, input])
                }
                _ => self.define(result, bit_field(ty, op.is_signed(), count, width - 1), DN, &[input]),
            };
        }
        let mut count = self.reg(self.unmasked_count(count, ty));
        let kind = match op {
            BinaryOp::ShiftLeft => 0,
            BinaryOp::ShiftRightUnsigned => 1,
            BinaryOp::ShiftRightSigned => 2,
            _ => {
                count = self.compute(Class::Int, SUB | ZERO_N, DM, &[count]);
                3
            }
        };
        self.define(result, 0x1ac0_2000 | sized(ty) | (kind << 10), DNM, &[input, count]);
    }

    fn divide(&mut self, result: VReg, op: BinaryOp, a: Value, b: Value) {
        let (ty, dividend, divisor) = (self.ty(a), self.reg(a), self.reg(b));
        let known = self.function.as_signed_constant(b);
        if known.is_none_or(|divisor| divisor == 0) {
            self.emit(Inst::CheckDivisor(ty), &[Operand::read(divisor)]);
        }
        if op.is_signed() && known.is_none_or(|divisor| divisor == -1) {
            self.emit(Inst::CheckQuotient(ty), &[Operand::read(dividend), Operand::read(divisor)]);
        }
        let bits = 0x1ac0_0800 | sized(ty) | (u32::from(op.is_signed()) << 10);
        if matches!(op, BinaryOp::DivSigned | BinaryOp::DivUnsigned) {
            return self.define(result, bits, DNM, &[dividend, divisor]);
        }
        let quotient = self.compute(Class::Int, bits, DNM, &[dividend, divisor]);
        self.define(result, MSUB | sized(ty), DNMA, &[quotient, divisor, dividend]);
    }
}
