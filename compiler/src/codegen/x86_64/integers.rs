//! Selects x86-64 integer arithmetic. Narrow integers are computed in 32 bits.

use super::X86;
use super::instruction::{Alu, Condition, IMUL, Immediate, Inst, Opcode, OpcodeMap, Rm, UNARY_GROUP, load_opcode};
use super::memory::Source;
use super::registers::{RAX, RCX, RDX};
use crate::codegen::machine::{Operand, Role, VReg};
use crate::codegen::registers::{Class, RegSet};
use crate::codegen::select::{AddressParts, Anchor, Constant, Selector};
use crate::ir::{BinaryOp, Type, UnaryOp, Value};

pub fn alu_of(op: BinaryOp) -> Option<Alu> {
    Some(match op {
        BinaryOp::Add | BinaryOp::PointerAdd => Alu::Add,
        BinaryOp::Sub => Alu::Sub,
        BinaryOp::And => Alu::And,
        BinaryOp::Or => Alu::Or,
        BinaryOp::Xor => Alu::Xor,
        _ => return None,
    })
}

/// The type in which a value is computed.
fn computed(ty: Type) -> Type {
    if ty.bytes() == 8 { Type::I64 } else { Type::I32 }
}

impl Selector<'_, X86> {
    pub fn integer_unary(&mut self, result: Value, op: UnaryOp, a: Value) {
        let (ty, from) = (self.ty(result), self.ty(a));
        let inst = match op {
            UnaryOp::Neg => Inst::digit(UNARY_GROUP.holding(ty), 3, Rm::Operand),
            UnaryOp::Not => Inst::digit(UNARY_GROUP.holding(ty), 2, Rm::Operand),
            UnaryOp::SwapBytes => Inst::SwapBytes { wide: ty == Type::I64 },
            UnaryOp::CountOnes => return self.count_bits(0xb8, result, a),
            UnaryOp::TrailingZeros if self.cpu().has_avx2() => return self.count_bits(0xbc, result, a),
            UnaryOp::LeadingZeros if self.cpu().has_avx2() => return self.count_bits(0xbd, result, a),
            UnaryOp::LeadingZeros => return self.leading_zeros(result, a),
            UnaryOp::TrailingZeros => return self.trailing_zeros(result, a),
            UnaryOp::ZeroExtend | UnaryOp::SignExtend => {
                let opcode = match (op, from) {
                    (UnaryOp::ZeroExtend, _) => load_opcode(from),
                    (_, Type::I32) => Opcode::plain(0x63).widened(),
                    _ => Opcode { byte: load_opcode(from).byte | 8, ..load_opcode(from) }.holding(ty),
                };
                let source = self.exact_source(a);
                return self.define(result, opcode, source);
            }
            _ => unreachable!("{op:?} is not an integer instruction"),
        };
        let operands = self.in_place(result, a);
        self.emit(inst, &operands);
    }

    fn count_bits(&mut self, byte: u8, result: Value, a: Value) {
        let source = self.source(a).preferring_result();
        self.define(result, Opcode { prefix: 0xf3, ..Opcode::escaped(byte) }.holding(self.ty(a)), source);
    }

    /// `result` is `found`, or `fallback` if the zero flag is set.
    fn unless_zero(&mut self, result: VReg, found: VReg, fallback: u32) {
        let fallback = Operand::read(self.constant(Constant::Int(fallback.into())));
        let inst = Inst::MoveIf { condition: Condition::EQUAL, wide: false };
        self.emit(inst, &[Operand::early(result), Operand::tied(found), fallback]);
    }

    /// The index of the highest bit, with every bit of that flipped.
    fn leading_zeros(&mut self, result: Value, a: Value) {
        let ty = self.ty(a);
        let (index, fixed) = (self.temporary(Class::Int), self.temporary(Class::Int));
        let input = self.operand(a, Role::UseAny).preferring_result();
        self.emit(Inst::reg_rm(Opcode::escaped(0xbd).holding(ty), Rm::Operand), &[Operand::def(index), input]);
        self.unless_zero(fixed, index, 2 * ty.bits() - 1);
        let operands = [self.operand(result, Role::EarlyDef), Operand::tied(fixed)];
        self.emit(Alu::Xor.with_immediate(Type::I32, Rm::Operand, ty.bits() as i32 - 1), &operands);
    }

    /// A CPU that lacks `tzcnt` runs it as `bsf`, which differs only for zero and in the flags.
    fn trailing_zeros(&mut self, result: Value, a: Value) {
        let ty = self.ty(a);
        let (index, input) = (self.temporary(Class::Int), self.operand(a, Role::UseAny));
        let opcode = Opcode { prefix: 0xf3, ..Opcode::escaped(0xbc) }.holding(ty);
        self.emit(Inst::reg_rm(opcode, Rm::Operand), &[Operand::def(index), input]);
        self.emit(Inst::TestSelf(ty), &[input]);
        let result = self.reg(result);
        self.unless_zero(result, index, ty.bits());
    }

    pub fn integer_binary(&mut self, result: Value, op: BinaryOp, a: Value, b: Value) {
        let ty = self.ty(result);
        let (a, b) = if op.is_commutative() { self.best_order(a, b) } else { (a, b) };
        let constant = self.function.as_constant(b);
        match op {
            BinaryOp::Add | BinaryOp::PointerAdd => self.add(result, a, b),
            BinaryOp::Sub => match self.immediate(b).and_then(i32::checked_neg) {
                Some(offset) => self.lea(result, AddressParts::new(a, offset)),
                None => self.alu(self.ty(result), Alu::Sub, result, a, b),
            },
            BinaryOp::And if matches!(constant, Some(0xff | 0xffff | 0xffff_ffff)) => {
                let kept = Type::int(u64::from(constant.unwrap_or(0).count_ones()) / 8).unwrap_or(ty);
                let source = Source::operand(self.operand(a, Role::UseAny));
                self.define(result, load_opcode(kept), source);
            }
            // The upper half is cleared either way.
            BinaryOp::And if constant.is_some_and(|mask| mask <= u64::from(u32::MAX)) => {
                let operands = self.in_place(result, a);
                self.emit(Alu::And.with_immediate(Type::I32, Rm::Operand, constant.unwrap_or(0) as i32), &operands);
            }
            BinaryOp::And | BinaryOp::Or | BinaryOp::Xor => self.alu(ty, alu_of(op).unwrap_or(Alu::And), result, a, b),
            BinaryOp::Mul => match constant {
                Some(factor @ (2 | 3 | 5 | 9)) => {
                    let shift = (factor - 1).trailing_zeros() as u8;
                    self.lea(result, AddressParts { index: Some(a), shift, ..AddressParts::new(a, 0) });
                }
                _ => self.multiply(result, a, b),
            },
            BinaryOp::MulHighSigned | BinaryOp::MulHighUnsigned => {
                let (low, high) = (self.temporary(Class::Int), self.reg(result));
                self.multiply_wide(op.is_signed(), (low, high), a, b);
            }
            _ if op.is_division() => self.divide(result, op, a, b),
            _ => self.shift(result, op, a, b),
        }
    }

    /// One two-operand instruction, which leaves its flags.
    pub fn alu(&mut self, ty: Type, alu: Alu, result: Value, a: Value, b: Value) {
        // A narrow constant is zero-extended, so that clear upper bits stay clear.
        let immediate =
            if ty.is_narrow() { self.function.as_constant(b).map(|bits| bits as i32) } else { self.immediate(b) };
        if let Some(value) = immediate {
            let operands = self.in_place(result, a);
            self.emit(alu.with_immediate(computed(ty), Rm::Operand, value), &operands);
        } else if alu == Alu::Sub {
            let (source, operands) = (self.source(b), self.in_place(result, a));
            self.emit_with(Inst::reg_rm(alu.onto_register().holding(ty), source.rm), &operands, source);
        } else {
            let source = self.source(b);
            self.commutative(alu.onto_register().holding(ty), result, (a, Role::UseAny), source);
        }
    }

    pub fn commutative(&mut self, opcode: Opcode, result: Value, (a, role): (Value, Role), source: Source) {
        let operands = [self.operand(result, Role::Def), self.operand(a, role).preferring_result()];
        let source = if matches!(source.rm, Rm::Operand) { source.preferring_result() } else { source };
        self.emit_with(Inst::Commutative { opcode, rm: source.rm }, &operands, source);
    }

    fn add(&mut self, result: Value, a: Value, b: Value) {
        let ty = self.ty(result);
        let (a, b) = self.best_order(a, b);
        if self.is_foldable_load(b) && !ty.is_narrow() {
            return self.alu(ty, Alu::Add, result, a, b);
        }
        let plain = match self.immediate(b) {
            Some(offset) => AddressParts::new(a, offset),
            None => AddressParts { index: Some(b), ..AddressParts::new(a, 0) },
        };
        let parts = self.enrich(plain, 0);
        if (parts.anchor, parts.base, parts.index, parts.shift) == (Anchor::None, Some(a), Some(b), 0)
            && parts.offset == 0
        {
            self.alu(ty, Alu::Add, result, a, b);
        } else {
            self.lea(result, parts);
        }
    }

    fn lea(&mut self, result: Value, parts: AddressParts) {
        let (wide, source) = (self.ty(result).bytes() == 8, self.memory(parts).preferring_result());
        if let Rm::Memory(memory) = source.rm {
            let result = self.operand(result, Role::Def);
            self.emit_with(Inst::Lea { wide, memory }, &[result], source);
        }
    }

    /// One `imul`, which leaves its flags.
    pub fn multiply(&mut self, result: Value, a: Value, b: Value) {
        let ty = self.ty(result);
        let Some(factor) = self.immediate(b) else {
            let source = self.source(b);
            return self.commutative(IMUL.holding(ty), result, (a, Role::UseAny), source);
        };
        let (byte, immediate) = match i8::try_from(factor) {
            Ok(small) => (0x6b, Immediate::Byte(small as u8)),
            Err(_) => (0x69, Immediate::Long(factor)),
        };
        let (source, result) = (self.source(a), self.operand(result, Role::Def));
        self.emit_with(
            Inst::RegRm { opcode: Opcode::plain(byte).holding(ty), rm: source.rm, immediate },
            &[result],
            source,
        );
    }

    pub fn multiply_wide(&mut self, signed: bool, (low, high): (VReg, VReg), a: Value, b: Value) {
        // A constant has to be loaded anyway, so it may as well go to rax.
        let (a, b) = if self.function.as_constant(b).is_some() { (b, a) } else { (a, b) };
        let source = self.source(b);
        let operands = [Operand::def_in(low, RAX), Operand::def_in(high, RDX), Operand::read_in(self.reg(a), RAX)];
        self.emit_with(
            Inst::digit(UNARY_GROUP.holding(self.ty(a)), if signed { 5 } else { 4 }, source.rm),
            &operands,
            source,
        );
    }

    fn divide(&mut self, result: Value, op: BinaryOp, a: Value, b: Value) {
        let output = if matches!(op, BinaryOp::DivSigned | BinaryOp::DivUnsigned) { RAX } else { RDX };
        let operands = [
            Operand::def_in(self.reg(result), output),
            Operand::read_in(self.reg(a), RAX),
            self.operand(b, Role::UseAny),
        ];
        let instruction = self.emit(Inst::Divide { signed: op.is_signed(), wide: self.ty(a) == Type::I64 }, &operands);
        (instruction.reserves, instruction.clobbers) = (RegSet::of(&[RDX]), RegSet::of(&[RAX]));
    }

    fn shift(&mut self, result: Value, op: BinaryOp, a: Value, count: Value) {
        let ty = self.ty(result);
        let digit = match op {
            BinaryOp::RotateLeft => 0,
            BinaryOp::ShiftLeft => 4,
            BinaryOp::ShiftRightUnsigned => 5,
            _ => 7,
        };
        match self.function.as_constant(count).map(|count| (count % u64::from(ty.bits())) as u8) {
            Some(shift @ 1..=3) if op == BinaryOp::ShiftLeft => {
                self.lea(result, AddressParts { base: None, index: Some(a), shift, ..AddressParts::new(a, 0) });
            }
            Some(count) => {
                let (opcode, operands) = (Opcode::plain(0xc1).holding(ty), self.in_place(result, a));
                self.emit(Inst::Digit { opcode, digit, rm: Rm::Operand, immediate: Immediate::Byte(count) }, &operands);
            }
            // `shlx`, `shrx` and `sarx` take the count in any register.
            None if self.cpu().has_avx2() && op != BinaryOp::RotateLeft => {
                let prefix = [0x66, 0xf2, 0, 0xf3][usize::from(digit) - 4];
                let opcode = Opcode { prefix, map: OpcodeMap::Escaped38, ..Opcode::plain(0xf7) }.holding(ty);
                let (source, count) = (self.source(a), self.unmasked_count(count, ty));
                let inst = Inst::ThreeOperands { opcode, rm: source.rm, immediate: Immediate::None };
                let operands = [self.operand(result, Role::Def), self.operand(count, Role::Use)];
                self.emit_with(inst, &operands, source);
            }
            None => {
                let [result, input] = self.in_place(result, a);
                let count = self.unmasked_count(count, ty);
                let count = Operand::read_in(self.reg(count), RCX);
                self.emit(Inst::digit(Opcode::plain(0xd3).holding(ty), digit, Rm::Operand), &[result, input, count]);
            }
        }
    }
}
