//! Selects what runs in AArch64's vector registers: floats, and NEON vectors.

use super::Arm;
use super::instruction::*;
use crate::codegen::machine::{Operand, VReg};
use crate::codegen::registers::Class;
use crate::codegen::select::Selector;
use crate::ir::{BinaryOp, Cond, Type, UnaryOp, Value};

const VECTOR_ADD: u32 = 0x4e20_8400;
const VECTOR_AND: u32 = 0x4e20_1c00;
const VECTOR_XOR: u32 = 0x6e20_1c00;
const VECTOR_NOT: u32 = 0x6e20_5800;
const VECTOR_NEGATE: u32 = 0x6e20_b800;
const SPLAT_INTEGER: u32 = 0x4e00_0c00;
const INSERT_INTEGER: u32 = 0x4e00_1c00;

fn lane_size(ty: Type) -> u32 {
    size_log2(ty.lane()) << 22
}

/// The field that names one lane, and its size.
fn lane_field(ty: Type, lane: u8) -> u32 {
    ((2 * u32::from(lane) + 1) << size_log2(ty.lane())) << 16
}

fn extract_integer(ty: Type, lane: u8) -> u32 {
    0x0e00_3c00 | (sized(ty.lane()) >> 1) | lane_field(ty, lane)
}

fn shift_lanes_right(lane_bits: u32, count: u32, signed: bool) -> u32 {
    (if signed { 0x4f00_0400 } else { 0x6f00_0400 }) | ((2 * lane_bits - count) << 16)
}

impl Selector<'_, Arm> {
    pub fn float_unary(&mut self, value: Value, op: UnaryOp, a: Value) {
        const ROUND: u32 = 0x1e27_4000;
        let (from, to, result, mut input) = (self.ty(a), self.ty(value), self.reg(value), self.reg(a));
        if op == UnaryOp::FloatRoundToInt {
            input = self.compute(Class::Float, ROUND | precision(from), DN, &[input]);
        }
        let bits = match op {
            UnaryOp::FloatAbs => 0x1e20_c000,
            UnaryOp::FloatNeg => 0x1e21_4000,
            UnaryOp::FloatSqrt => 0x1e21_c000,
            UnaryOp::FloatExtend => 0x1e22_c000,
            UnaryOp::FloatNarrow => 0x1e22_4000,
            UnaryOp::IntToFloat => 0x1e22_0000 | sized(from) | precision(to),
            UnaryOp::FloatToInt | UnaryOp::FloatRoundToInt => 0x1e38_0000 | sized(to),
            UnaryOp::Bitcast => 0x1e26_0000 | sized(to) | precision(to) | (u32::from(to.is_float()) << 16),
            _ => unreachable!("{op:?} is not for floats"),
        };
        self.define(result, bits | precision(from), DN, &[input]);
    }

    pub fn float_binary(&mut self, value: Value, op: BinaryOp, a: Value, b: Value) {
        let (scalar, vector) = match op {
            BinaryOp::FloatMul => (0x1e20_0800, 0x6e20_dc00),
            BinaryOp::FloatDiv => (0x1e20_1800, 0x6e20_fc00),
            BinaryOp::FloatAdd => (0x1e20_2800, 0x4e20_d400),
            _ => (0x1e20_3800, 0x4ea0_d400),
        };
        let (ty, result, inputs) = (self.ty(value), self.reg(value), [self.reg(a), self.reg(b)]);
        self.define(result, precision(ty) | if ty.is_vector() { vector } else { scalar }, DNM, &inputs);
    }

    pub fn vector_unary(&mut self, value: Value, op: UnaryOp, a: Value) {
        let (ty, result, input) = (self.ty(value), self.reg(value), self.reg(a));
        let bits = match op {
            UnaryOp::Neg => VECTOR_NEGATE | lane_size(ty),
            UnaryOp::Not => VECTOR_NOT,
            UnaryOp::FloatAbs => 0x4ea0_f800 | precision(ty),
            UnaryOp::FloatNeg => 0x6ea0_f800 | precision(ty),
            UnaryOp::FloatSqrt => 0x6ea1_f800 | precision(ty),
            UnaryOp::Splat => lane_field(ty, 0) | if ty.lane().is_float() { 0x4e00_0400 } else { SPLAT_INTEGER },
            UnaryOp::LaneSigns => return self.lane_signs(result, self.ty(a), input),
            _ => {
                let (signed, high) = op.as_half_extension().expect("no other operation is for vectors");
                0x0f00_a400 | (u32::from(high) << 30) | (u32::from(!signed) << 29) | (self.ty(a).lane().bits() << 16)
            }
        };
        self.define(result, bits, DN, &[input]);
    }

    /// Gathers the signs of ever wider lanes into their lowest bytes, then joins the two halves.
    fn lane_signs(&mut self, result: VReg, ty: Type, input: VReg) {
        let (mut width, mut gathered) = (ty.lane().bits(), 1);
        let mut signs = self.compute(Class::Vector, shift_lanes_right(width, width - 1, false), DN, &[input]);
        while width < 64 {
            let upper =
                self.compute(Class::Vector, shift_lanes_right(2 * width, width - gathered, false), DN, &[signs]);
            signs = self.compute(Class::Vector, VECTOR_MOVE, DNM, &[signs, upper]);
            (width, gathered) = (2 * width, 2 * gathered);
        }
        let halves = [0, 8].map(|lane| self.compute(Class::Int, extract_integer(Type::I8x16, lane), DN, &[signs]));
        self.define(result, ORR | (gathered << 10), DNM, &halves);
    }

    pub fn vector_binary(&mut self, value: Value, op: BinaryOp, a: Value, b: Value) {
        let (ty, result, first) = (self.ty(value), self.reg(value), self.reg(a));
        if op.is_shift() {
            return self.vector_shift(result, op, ty, first, b);
        }
        let second = self.reg(b);
        let bits = match op {
            BinaryOp::Add => VECTOR_ADD | lane_size(ty),
            BinaryOp::Sub => 0x6e20_8400 | lane_size(ty),
            BinaryOp::Mul if ty == Type::I64x2 => return self.multiply_by_lanes(result, [first, second]),
            BinaryOp::Mul => 0x4e20_9c00 | lane_size(ty),
            BinaryOp::EvenLanes => 0x4e00_1800 | lane_size(ty),
            BinaryOp::And => VECTOR_AND,
            BinaryOp::Or => VECTOR_MOVE,
            _ => VECTOR_XOR,
        };
        self.define(result, bits, DNM, &[first, second]);
    }

    /// NEON has no 64-bit multiplication.
    fn multiply_by_lanes(&mut self, result: VReg, inputs: [VReg; 2]) {
        let [low, high] = [0, 1].map(|lane| {
            let factors =
                inputs.map(|input| self.compute(Class::Int, extract_integer(Type::I64x2, lane), DN, &[input]));
            self.compute(Class::Int, MADD | ZERO_A | WIDE, DNM, &factors)
        });
        let both = self.compute(Class::Vector, SPLAT_INTEGER | lane_field(Type::I64x2, 0), DN, &[low]);
        self.replace_lane(result, INSERT_INTEGER | lane_field(Type::I64x2, 1), both, high);
    }

    fn vector_shift(&mut self, result: VReg, op: BinaryOp, ty: Type, input: VReg, count: Value) {
        let width = ty.lane().bits();
        match (op, self.function.as_constant(count).map(|count| count as u32 % width)) {
            (BinaryOp::ShiftLeft, Some(count)) => {
                return self.define(result, 0x4f00_5400 | ((width + count) << 16), DN, &[input]);
            }
            (BinaryOp::ShiftRightUnsigned | BinaryOp::ShiftRightSigned, Some(count @ 1..)) => {
                return self.define(result, shift_lanes_right(width, count, op.is_signed()), DN, &[input]);
            }
            _ => {}
        }
        // A lane's own count shifts it left, or right if negative.
        let shift = lane_size(ty) | if op.is_signed() { 0x4e20_4400 } else { 0x6e20_4400 };
        let count = self.reg(count);
        let count = self.compute(Class::Int, bit_field(Type::I32, false, 0, width.trailing_zeros() - 1), DN, &[count]);
        let counts =
            |this: &mut Self, count: VReg| this.compute(Class::Vector, SPLAT_INTEGER | lane_field(ty, 0), DN, &[count]);
        if op == BinaryOp::RotateLeft {
            let back = self.compute(Class::Int, arithmetic_immediate(SUB, width.into()).unwrap_or(0), DN, &[count]);
            let parts = [count, back].map(|count| {
                let counts = counts(self, count);
                self.compute(Class::Vector, shift, DNM, &[input, counts])
            });
            return self.define(result, VECTOR_MOVE, DNM, &parts);
        }
        let count =
            if op == BinaryOp::ShiftLeft { count } else { self.compute(Class::Int, SUB | ZERO_N, DM, &[count]) };
        let counts = counts(self, count);
        self.define(result, shift, DNM, &[input, counts]);
    }

    pub fn vector_compare(&mut self, value: Value, cond: Cond, a: Value, b: Value) {
        use Cond::*;
        let bits = match cond {
            Eq | Ne => 0x6e20_8c00,
            SignedGt => 0x4e20_3400,
            SignedGe => 0x4e20_3c00,
            UnsignedGt => 0x6e20_3400,
            UnsignedGe => 0x6e20_3c00,
            FloatEq | FloatNe => 0x4e20_e400,
            FloatGe => 0x6e20_e400,
            FloatGt => 0x6ea0_e400,
            _ => return self.vector_compare(value, cond.swapped(), b, a),
        };
        let bits = bits | if cond.is_float() { precision(self.ty(a)) } else { lane_size(self.ty(a)) };
        let (result, inputs) = (self.reg(value), [self.reg(a), self.reg(b)]);
        if !matches!(cond, Ne | FloatNe) {
            return self.define(result, bits, DNM, &inputs);
        }
        let equal = self.compute(Class::Vector, bits, DNM, &inputs);
        self.define(result, VECTOR_NOT, DN, &[equal]);
    }

    pub fn choose_vector(&mut self, result: VReg, condition: Condition, then: Value, otherwise: Value) {
        const SET_MASK: u32 = 0x5a80_0000 | ZERO_N | ZERO_M;
        const BIT_SELECT: u32 = 0x6e60_1c00;
        let mask = self.compute(Class::Int, SET_MASK | (condition.negated().0 << 12), D, &[]);
        let mask = self.compute(Class::Vector, SPLAT_INTEGER | lane_field(Type::I8x16, 0), DN, &[mask]);
        let [then, otherwise] = [then, otherwise].map(|arm| Operand::read(self.reg(arm)));
        self.emit(Inst::Word(BIT_SELECT, DNM), &[Operand::early(result), Operand::tied(mask), then, otherwise]);
    }

    pub fn extract_lane(&mut self, value: Value, vector: Value, lane: u8) {
        let (ty, result, input) = (self.ty(vector), self.reg(value), self.reg(vector));
        let bits = if ty.lane().is_float() { 0x5e00_0400 | lane_field(ty, lane) } else { extract_integer(ty, lane) };
        self.define(result, bits, DN, &[input]);
    }

    pub fn insert_lane(&mut self, value: Value, vector: Value, lane: u8, scalar: Value) {
        let (ty, result, vector, scalar) = (self.ty(value), self.reg(value), self.reg(vector), self.reg(scalar));
        let opcode = if ty.lane().is_float() { 0x6e00_0400 } else { INSERT_INTEGER };
        self.replace_lane(result, opcode | lane_field(ty, lane), vector, scalar);
    }

    fn replace_lane(&mut self, result: VReg, bits: u32, vector: VReg, scalar: VReg) {
        self.emit(Inst::Word(bits, DN), &[Operand::early(result), Operand::tied(vector), Operand::read(scalar)]);
    }
}
