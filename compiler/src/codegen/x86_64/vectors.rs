//! Selects operations on vectors. What SSE2 has no instruction for is put together from those it has.
//!
//! AVX2 does the same to each half of a long vector, so only single lanes need more care there.

use super::X86;
use super::instruction::{Alu, FROM_XMM, Immediate, Inst, MOVAPS, Opcode, OpcodeMap, Rm, TO_XMM, load_opcode};
use super::memory::Source;
use crate::codegen::machine::{Operand, Role, VReg};
use crate::codegen::registers::Class;
use crate::codegen::select::{Constant, Selector, class_of};
use crate::ir::{BinaryOp, Cond, Type, UnaryOp, Value};

const PAND: Opcode = Opcode::packed(0xdb);
const POR: Opcode = Opcode::packed(0xeb);
const PXOR: Opcode = Opcode::packed(0xef);
const PSHUFD: Opcode = Opcode::packed(0x70);
const PMULUDQ: Opcode = Opcode::packed(0xf4);
const PEXTRW: Opcode = Opcode::packed(0xc5);
const PINSRW: Opcode = Opcode::packed(0xc4);
const SHUFPS: Opcode = Opcode::xmm(0xc6);
const PERMQ: Opcode = Opcode::avx(OpcodeMap::Escaped3a, 0x00).widened();
const PMULLD: Opcode = Opcode::avx(OpcodeMap::Escaped38, 0x40);
const PCMPEQQ: Opcode = Opcode::avx(OpcodeMap::Escaped38, 0x29);
const PCMPGTQ: Opcode = Opcode::avx(OpcodeMap::Escaped38, 0x37);
const INSERT_HALF: Opcode = Opcode::avx(OpcodeMap::Escaped3a, 0x38);
const EXTRACT_HALF: Opcode = Opcode::avx(OpcodeMap::Escaped3a, 0x39);
const SHIFT_LEFT: u8 = 6;
const SHIFT_RIGHT: u8 = 2;
const SHIFT_RIGHT_SIGNED: u8 = 4;

/// One of four opcodes, by the width of a lane.
fn by_lane(ty: Type, bytes: [u8; 4]) -> Opcode {
    Opcode::packed(bytes[ty.lane().bytes().trailing_zeros() as usize])
}

fn add_opcode(ty: Type) -> Opcode {
    by_lane(ty, [0xfc, 0xfd, 0xfe, 0xd4])
}

fn subtract_opcode(ty: Type) -> Opcode {
    by_lane(ty, [0xf8, 0xf9, 0xfa, 0xfb])
}

/// Steps that each yield a new virtual register.
impl Selector<'_, X86> {
    /// The result has the class of `a`.
    fn combine(&mut self, opcode: Opcode, a: VReg, b: VReg, immediate: Immediate) -> VReg {
        let result = self.temporary(self.class(a));
        self.two_inputs(opcode, [result, a], Source::operand(Operand::read(b)), immediate);
        result
    }

    fn packed(&mut self, opcode: Opcode, a: VReg, b: VReg) -> VReg {
        self.combine(opcode, a, b, Immediate::None)
    }

    fn derive(&mut self, class: Class, opcode: Opcode, a: VReg, immediate: Immediate) -> VReg {
        let (result, opcode) = (self.temporary(class), opcode.yielding(class));
        self.emit(Inst::RegRm { opcode, rm: Rm::Operand, immediate }, &[Operand::def(result), Operand::read(a)]);
        result
    }

    /// Each two bits of `order` pick the 32-bit lane for one of the result's.
    fn shuffle(&mut self, a: VReg, order: u8) -> VReg {
        let class = if self.class(a) == Class::Float { Class::Vector } else { self.class(a) };
        self.derive(class, PSHUFD, a, Immediate::Byte(order))
    }

    fn modify(&mut self, inst: Inst, a: VReg) -> VReg {
        let result = self.temporary(self.class(a));
        self.emit(inst, &[Operand::early(result), Operand::tied(a)]);
        result
    }

    fn shift_by(&mut self, opcode: Opcode, digit: u8, a: VReg, count: u8) -> VReg {
        let opcode = opcode.yielding(self.class(a));
        self.modify(Inst::Digit { opcode, digit, rm: Rm::Operand, immediate: Immediate::Byte(count) }, a)
    }

    fn lanes(&mut self, ty: Type, bits: u64) -> VReg {
        self.constant(Constant::Float(ty, bits & ty.mask()))
    }

    /// A constant as long as `like`.
    fn lanes_like(&mut self, like: VReg, lane: Type, bits: u64) -> VReg {
        self.lanes(lane.vector_of(self.class(like).spill_size().into()), bits)
    }

    fn invert(&mut self, a: VReg) -> VReg {
        let ones = self.lanes_like(a, Type::I64, u64::MAX);
        self.packed(PXOR, a, ones)
    }

    /// A vector with the scalar in its first lane.
    fn in_first_lane(&mut self, scalar: Value) -> VReg {
        let (ty, vreg) = (self.ty(scalar), self.reg(scalar));
        let opcode = if ty.is_float() { MOVAPS } else { TO_XMM.holding(ty) };
        self.derive(Class::Vector, opcode, vreg, Immediate::None)
    }

    fn splat(&mut self, ty: Type, first: VReg) -> VReg {
        if self.cpu().has_avx2() {
            let broadcast = Opcode { map: OpcodeMap::Escaped38, ..by_lane(ty, [0x78, 0x79, 0x58, 0x59]) };
            return self.derive(class_of(ty), broadcast, first, Immediate::None);
        }
        let words = if ty == Type::I8x16 { self.packed(Opcode::packed(0x60), first, first) } else { first };
        let longs = if ty.lane().is_narrow() { self.packed(Opcode::packed(0x61), words, words) } else { words };
        self.shuffle(longs, if ty.lane().bytes() == 8 { 0x44 } else { 0 })
    }
}

impl Selector<'_, X86> {
    pub fn vector_unary(&mut self, result: Value, op: UnaryOp, a: Value) {
        let (ty, from) = (self.ty(result), self.ty(a));
        if matches!(op, UnaryOp::FloatNeg | UnaryOp::FloatAbs) {
            return self.float_unary(result, op, a);
        }
        if let Some((signed, high)) = op.as_half_extension() {
            let output = self.extend_half(a, signed, high);
            return self.alias(result, output);
        }
        let input = if op == UnaryOp::Splat && from.is_int() { self.in_first_lane(a) } else { self.reg(a) };
        let output = match op {
            UnaryOp::Splat => self.splat(ty, input),
            UnaryOp::Not => self.invert(input),
            UnaryOp::Neg => {
                let zero = self.lanes(ty, 0);
                self.packed(subtract_opcode(ty), zero, input)
            }
            UnaryOp::FloatSqrt => self.derive(class_of(ty), Opcode::sse(0x51, ty), input, Immediate::None),
            UnaryOp::LaneSigns => self.lane_signs(from, input),
            _ => unreachable!("{op:?} is not a vector operation"),
        };
        self.alias(result, output);
    }

    fn extend_half(&mut self, vector: Value, signed: bool, high: bool) -> VReg {
        let (ty, whole) = (self.ty(vector), self.reg(vector));
        let width = ty.lane().bytes().trailing_zeros() as u8;
        if self.cpu().has_avx2() {
            let half = match high {
                true if ty.is_long_vector() => self.part_with(vector, ty.lane_count() - 1).0,
                true => self.shuffle(whole, 0xee),
                false => whole,
            };
            let byte = [0x20, 0x23, 0x25][usize::from(width)] + if signed { 0 } else { 0x10 };
            return self.derive(class_of(ty), Opcode::avx(OpcodeMap::Escaped38, byte), half, Immediate::None);
        }
        let zero = self.lanes(ty, 0);
        let upper_parts = if signed { self.lanes_greater(ty, true, zero, whole) } else { zero };
        self.packed(Opcode::packed(width + if high { 0x68 } else { 0x60 }), whole, upper_parts)
    }

    /// The packing instructions saturate, so each pair of lanes is first made a number that fits one.
    fn even_lanes(&mut self, ty: Type, a: VReg, b: VReg) -> VReg {
        let packed = match ty.lane() {
            Type::I8 => {
                let mask = self.lanes_like(a, Type::I16, 0xff);
                let [a, b] = [a, b].map(|input| self.packed(PAND, input, mask));
                self.packed(Opcode::packed(0x67), a, b)
            }
            Type::I16 => {
                let [a, b] = [a, b].map(|input| {
                    let raised = self.hardware_shift(Type::I32x4, SHIFT_LEFT, input, Amount::Fixed(16));
                    self.hardware_shift(Type::I32x4, SHIFT_RIGHT_SIGNED, raised, Amount::Fixed(16))
                });
                self.packed(Opcode::packed(0x6b), a, b)
            }
            Type::I32 => self.combine(SHUFPS, a, b, Immediate::Byte(0x88)),
            _ => self.packed(Opcode::packed(0x6c), a, b),
        };
        if ty.is_long_vector() { self.derive(Class::LongVector, PERMQ, packed, Immediate::Byte(0xd8)) } else { packed }
    }

    fn lane_signs(&mut self, ty: Type, vector: VReg) -> VReg {
        let (opcode, input) = match ty.lane().bytes() {
            1 => (Opcode::packed(0xd7), vector),
            2 => {
                let zero = self.lanes(ty, 0);
                (Opcode::packed(0xd7), self.packed(Opcode::packed(0x63), vector, zero))
            }
            4 => (Opcode::xmm(0x50), vector),
            _ => (Opcode::packed(0x50), vector),
        };
        self.derive(Class::Int, opcode, input, Immediate::None)
    }

    pub fn vector_binary(&mut self, result: Value, op: BinaryOp, a: Value, b: Value) {
        let ty = self.ty(result);
        let opcode = match op {
            BinaryOp::Add => add_opcode(ty),
            BinaryOp::Sub => subtract_opcode(ty),
            BinaryOp::And => PAND,
            BinaryOp::Or => POR,
            BinaryOp::Xor => PXOR,
            BinaryOp::Mul if ty.lane() == Type::I16 => Opcode::packed(0xd5),
            BinaryOp::Mul if ty.lane() == Type::I32 && self.cpu().has_avx2() => PMULLD,
            _ => {
                let input = self.reg(a);
                let output = match (op, (!op.is_shift()).then(|| self.reg(b))) {
                    (_, None) => self.shift_lanes(ty, op, input, b),
                    (BinaryOp::Mul, Some(factor)) => self.multiply_lanes(ty, input, factor),
                    (_, Some(second)) => self.even_lanes(ty, input, second),
                };
                return self.alias(result, output);
            }
        };
        self.xmm_binary(opcode, op.is_commutative(), result, a, b);
    }

    fn multiply_lanes(&mut self, ty: Type, a: VReg, b: VReg) -> VReg {
        // Each pair of lanes, or each 64-bit lane, is multiplied as a low and a high half.
        let (multiply, shift, half) = if ty.lane() == Type::I8 {
            (Opcode::packed(0xd5), Opcode::packed(0x71), 8)
        } else {
            (PMULUDQ, Opcode::packed(0x73), 32)
        };
        let high_a = self.shift_by(shift, SHIFT_RIGHT, a, half);
        let high_b = self.shift_by(shift, SHIFT_RIGHT, b, half);
        let low = self.packed(multiply, a, b);
        let (low, high) = if ty.lane() == Type::I64 {
            let (first, second) = (self.packed(multiply, high_a, b), self.packed(multiply, high_b, a));
            (low, self.packed(add_opcode(ty), first, second))
        } else {
            let mask = self.lanes_like(a, if half == 8 { Type::I16 } else { Type::I64 }, ty.mask());
            (self.packed(PAND, low, mask), self.packed(multiply, high_a, high_b))
        };
        let high = self.shift_by(shift, SHIFT_LEFT, high, half);
        self.packed(add_opcode(Type::I64x2), low, high)
    }

    fn shift_lanes(&mut self, ty: Type, op: BinaryOp, a: VReg, count: Value) -> VReg {
        let bits = ty.lane().bits();
        let amount = match self.function.as_constant(count) {
            Some(count) => Amount::Fixed((count % u64::from(bits)) as u8),
            None => {
                let count = self.reg(count);
                let count = self.modify(Alu::And.with_immediate(Type::I32, Rm::Operand, bits as i32 - 1), count);
                Amount::Variable(self.derive(Class::Vector, TO_XMM, count, Immediate::None))
            }
        };
        match op {
            BinaryOp::ShiftLeft => self.logical_shift(ty, SHIFT_LEFT, a, amount),
            BinaryOp::ShiftRightUnsigned => self.logical_shift(ty, SHIFT_RIGHT, a, amount),
            BinaryOp::ShiftRightSigned if matches!(ty.lane(), Type::I16 | Type::I32) => {
                self.hardware_shift(ty, SHIFT_RIGHT_SIGNED, a, amount)
            }
            // Flipping the shifted sign bit and subtracting it spreads it upward.
            BinaryOp::ShiftRightSigned => {
                let sign = self.lanes(ty, 1 << (bits - 1));
                let sign = self.logical_shift(ty, SHIFT_RIGHT, sign, amount);
                let shifted = self.logical_shift(ty, SHIFT_RIGHT, a, amount);
                let flipped = self.packed(PXOR, shifted, sign);
                self.packed(subtract_opcode(ty), flipped, sign)
            }
            _ => {
                let rest = match amount {
                    Amount::Fixed(count) => Amount::Fixed(bits as u8 - count),
                    Amount::Variable(count) => {
                        let width = self.lanes(Type::I64x2, bits.into());
                        Amount::Variable(self.packed(subtract_opcode(Type::I64x2), width, count))
                    }
                };
                let (high, low) =
                    (self.logical_shift(ty, SHIFT_LEFT, a, amount), self.logical_shift(ty, SHIFT_RIGHT, a, rest));
                self.packed(POR, high, low)
            }
        }
    }

    /// `digit` is that of the form with an immediate.
    fn hardware_shift(&mut self, ty: Type, digit: u8, a: VReg, amount: Amount) -> VReg {
        let width = ty.lane().bytes().trailing_zeros() as u8;
        match amount {
            Amount::Fixed(count) => self.shift_by(Opcode::packed(0x70 + width), digit, a, count),
            Amount::Variable(count) => self.packed(Opcode::packed(0xc0 + digit * 8 + width), a, count),
        }
    }

    /// Bytes are shifted as words, even and odd ones apart, so that no bit crosses over.
    fn logical_shift(&mut self, ty: Type, digit: u8, a: VReg, amount: Amount) -> VReg {
        if ty.lane() != Type::I8 {
            return self.hardware_shift(ty, digit, a, amount);
        }
        let [even, odd] = [0x00ff, 0xff00].map(|mask| {
            let mask = self.lanes_like(a, Type::I16, mask);
            let part = self.packed(PAND, a, mask);
            let shifted = self.hardware_shift(Type::I16x8, digit, part, amount);
            self.packed(PAND, shifted, mask)
        });
        self.packed(POR, even, odd)
    }

    pub fn vector_compare(&mut self, result: Value, cond: Cond, a: Value, b: Value) {
        let ty = self.ty(a);
        let (a, b) = (self.reg(a), self.reg(b));
        let mut floats =
            |predicate: u8, a: VReg, b: VReg| self.combine(Opcode::sse(0xc2, ty), a, b, Immediate::Byte(predicate));
        let (output, is_inverted) = match cond {
            Cond::FloatEq => (floats(0, a, b), false),
            Cond::FloatNe => (floats(4, a, b), false),
            Cond::FloatLt => (floats(1, a, b), false),
            Cond::FloatLe => (floats(2, a, b), false),
            Cond::FloatGt => (floats(1, b, a), false),
            Cond::FloatGe => (floats(2, b, a), false),
            Cond::Eq | Cond::Ne => (self.lanes_equal(ty, a, b), cond == Cond::Ne),
            Cond::SignedGt | Cond::UnsignedGt => (self.lanes_greater(ty, cond.is_signed(), a, b), false),
            Cond::SignedLe | Cond::UnsignedLe => (self.lanes_greater(ty, cond.is_signed(), a, b), true),
            Cond::SignedLt | Cond::UnsignedLt => (self.lanes_greater(ty, cond.is_signed(), b, a), false),
            Cond::SignedGe | Cond::UnsignedGe => (self.lanes_greater(ty, cond.is_signed(), b, a), true),
        };
        let output = if is_inverted { self.invert(output) } else { output };
        self.alias(result, output);
    }

    fn lanes_equal(&mut self, ty: Type, a: VReg, b: VReg) -> VReg {
        if ty.lane() == Type::I64 && self.cpu().has_avx2() {
            return self.packed(PCMPEQQ, a, b);
        }
        let equal = self.packed(by_lane(ty, [0x74, 0x75, 0x76, 0x76]), a, b);
        if ty.lane() != Type::I64 {
            return equal;
        }
        let other_half = self.shuffle(equal, 0xb1);
        self.packed(PAND, equal, other_half)
    }

    /// SSE2 compares only signed lanes of up to 32 bits. Flipping the top bit of one orders it as unsigned.
    fn lanes_greater(&mut self, ty: Type, signed: bool, mut a: VReg, mut b: VReg) -> VReg {
        let top_bit = if signed { 0 } else { 1u64 << (ty.lane().bits() - 1) };
        let is_in_halves = ty.lane() == Type::I64 && !self.cpu().has_avx2();
        let flipped = if is_in_halves { top_bit | 0x8000_0000 } else { top_bit };
        if flipped != 0 {
            let mask = self.lanes(ty, flipped);
            (a, b) = (self.packed(PXOR, a, mask), self.packed(PXOR, b, mask));
        }
        let is_long = ty.lane() == Type::I64 && !is_in_halves;
        let greater = self.packed(if is_long { PCMPGTQ } else { by_lane(ty, [0x64, 0x65, 0x66, 0x66]) }, a, b);
        if !is_in_halves {
            return greater;
        }
        let (equal, low_greater) = (self.lanes_equal(Type::I32x4, a, b), self.shuffle(greater, 0xa0));
        let by_low_half = self.packed(PAND, equal, low_greater);
        let in_high_half = self.packed(POR, greater, by_low_half);
        self.shuffle(in_high_half, 0xf5)
    }

    /// The 128 bits of a vector that hold a lane, and the lane's number among them.
    fn part_with(&mut self, vector: Value, lane: u8) -> (VReg, u8) {
        let (ty, whole) = (self.ty(vector), self.reg(vector));
        let count = ty.lane_count() / 2;
        if !ty.is_long_vector() {
            (whole, lane)
        } else if lane < count {
            (self.derive(Class::Vector, MOVAPS, whole, Immediate::None), lane)
        } else {
            let (upper, opcode) = (self.temporary(Class::Vector), EXTRACT_HALF.yielding(Class::LongVector));
            let inst = Inst::RmReg { opcode, immediate: Immediate::Byte(1) };
            self.emit(inst, &[Operand::def(upper), Operand::read(whole)]);
            (upper, lane - count)
        }
    }

    pub fn extract_lane(&mut self, result: Value, vector: Value, lane: u8) {
        let (ty, (vector, lane)) = (self.ty(result), self.part_with(vector, lane));
        let order = if ty.bytes() == 8 { 0x44 + (lane & 1) * 0xaa } else { lane };
        let output = match ty {
            Type::I16 => self.derive(Class::Int, PEXTRW, vector, Immediate::Byte(lane)),
            Type::I8 => {
                let word = self.derive(Class::Int, PEXTRW, vector, Immediate::Byte(lane / 2));
                if lane & 1 == 0 { word } else { self.shift_by(Opcode::plain(0xc1), 5, word, 8) }
            }
            Type::F32 | Type::F64 if lane == 0 => self.derive(Class::Float, MOVAPS, vector, Immediate::None),
            Type::F32 | Type::F64 => self.derive(Class::Float, PSHUFD, vector, Immediate::Byte(order)),
            _ => {
                let first = if lane == 0 { vector } else { self.shuffle(vector, order) };
                let result = self.operand(result, Role::Def);
                let inst = Inst::RmReg { opcode: FROM_XMM.holding(ty), immediate: Immediate::None };
                self.emit(inst, &[result, Operand::read(first)]);
                return;
            }
        };
        self.alias(result, output);
    }

    pub fn insert_lane(&mut self, result: Value, vector: Value, lane: u8, scalar: Value) {
        let (part, lane_in_part) = self.part_with(vector, lane);
        let mut output = self.with_lane(part, lane_in_part, scalar);
        if self.ty(vector).is_long_vector() {
            let whole = self.reg(vector);
            output = self.combine(INSERT_HALF, whole, output, Immediate::Byte(u8::from(lane != lane_in_part)));
        }
        self.alias(result, output);
    }

    fn with_lane(&mut self, vector: VReg, lane: u8, scalar: Value) -> VReg {
        let ty = self.ty(scalar);
        if ty.is_narrow() {
            let (word, index) = if ty == Type::I8 {
                (self.word_with_byte(vector, lane, scalar), lane / 2)
            } else {
                (self.reg(scalar), lane)
            };
            self.combine(PINSRW, vector, word, Immediate::Byte(index))
        } else {
            // Between registers, `movss` and `movsd` replace only the first lane.
            let replace_first = load_opcode(if ty.bytes() == 8 { Type::F64 } else { Type::F32 });
            let first = self.in_first_lane(scalar);
            match (ty.bytes(), lane) {
                (_, 0) => self.packed(replace_first, vector, first),
                (8, _) => self.packed(Opcode::packed(0x6c), vector, first),
                _ => {
                    let exchange = [0xe4, 0xe1, 0xc6, 0x27][lane as usize];
                    let turned = self.shuffle(vector, exchange);
                    let replaced = self.packed(replace_first, turned, first);
                    self.shuffle(replaced, exchange)
                }
            }
        }
    }

    /// The 16-bit lane that holds byte `lane`, with that byte replaced.
    fn word_with_byte(&mut self, vector: VReg, lane: u8, byte: Value) -> VReg {
        let shift = (lane & 1) * 8;
        let word = self.derive(Class::Int, PEXTRW, vector, Immediate::Byte(lane / 2));
        let kept = self.modify(Alu::And.with_immediate(Type::I32, Rm::Operand, 0xff00 >> shift), word);
        let byte = self.reg(byte);
        let byte = self.derive(Class::Int, load_opcode(Type::I8), byte, Immediate::None);
        let placed = self.shift_by(Opcode::plain(0xc1), 4, byte, shift);
        self.combine(Alu::Or.onto_register(), kept, placed, Immediate::None)
    }
}

/// How far every lane is shifted.
#[derive(Clone, Copy)]
enum Amount {
    Fixed(u8),
    /// The low 64 bits of a vector.
    Variable(VReg),
}
