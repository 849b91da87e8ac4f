//! Selects float arithmetic and conversions.

use super::X86;
use super::instruction::{FROM_XMM, Immediate, Inst, Opcode, Registers, TO_XMM, XORPS, load_opcode};
use super::memory::Source;
use crate::codegen::machine::{Operand, Role, VReg};
use crate::codegen::select::Selector;
use crate::ir::{BinaryOp, UnaryOp, Value};

const ANDPS: Opcode = Opcode::xmm(0x54);

impl Selector<'_, X86> {
    /// Negation and absolute value also come here for vectors.
    pub fn float_unary(&mut self, result: Value, op: UnaryOp, a: Value) {
        let (ty, from) = (self.ty(result), self.ty(a));
        let opcode = match op {
            UnaryOp::FloatNeg | UnaryOp::FloatAbs => {
                let magnitude = ty.mask() >> 1;
                let (opcode, mask) = if op == UnaryOp::FloatNeg { (XORPS, magnitude + 1) } else { (ANDPS, magnitude) };
                let mask = Source::pooled(ty.vector_of(ty.bytes()), mask);
                return self.xmm_operation(opcode, true, result, (a, Role::Use), mask);
            }
            UnaryOp::FloatToInt | UnaryOp::FloatRoundToInt => {
                let source = self.exact_source(a);
                return self.define(
                    result,
                    Opcode::sse(if op == UnaryOp::FloatToInt { 0x2c } else { 0x2d }, from).holding(ty),
                    source,
                );
            }
            UnaryOp::Bitcast => return self.bitcast(result, a),
            UnaryOp::FloatSqrt => Opcode::sse(0x51, ty),
            UnaryOp::FloatExtend | UnaryOp::FloatNarrow => Opcode::sse(0x5a, from),
            UnaryOp::IntToFloat => Opcode::sse(0x2a, ty).holding(from),
            _ => unreachable!("{op:?} is not a float instruction"),
        };
        let source = self.exact_source(a);
        let source = if from.is_float() && !self.is_foldable_load(a) { source.preferring_result() } else { source };
        let result = self.operand(result, Role::Def);
        self.emit_with(Inst::IntoFreshXmm { opcode, rm: source.rm }, &[result], source);
    }

    fn bitcast(&mut self, result: Value, a: Value) {
        let ty = self.ty(result);
        if let Some(parts) = self.fold_load(a) {
            let source = self.memory(parts);
            self.define(result, load_opcode(ty), source);
        } else if ty.is_float() {
            let source = self.exact_source(a);
            self.define(result, TO_XMM.holding(ty), source);
        } else {
            let operands = [self.operand(result, Role::Def), self.operand(a, Role::Use)];
            self.emit(Inst::RmReg { opcode: FROM_XMM.holding(ty), immediate: Immediate::None }, &operands);
        }
    }

    /// For scalars and vectors.
    pub fn float_binary(&mut self, result: Value, op: BinaryOp, a: Value, b: Value) {
        let ty = self.ty(result);
        let byte = match op {
            BinaryOp::FloatAdd => 0x58,
            BinaryOp::FloatMul => 0x59,
            BinaryOp::FloatSub => 0x5c,
            _ => 0x5e,
        };
        self.xmm_binary(Opcode::sse(byte, ty), op.is_commutative(), result, a, b);
    }

    pub fn xmm_binary(&mut self, opcode: Opcode, is_commutative: bool, result: Value, a: Value, b: Value) {
        let (a, b) = if is_commutative { self.best_order(a, b) } else { (a, b) };
        let (role, source) = (if self.ty(a).is_vector() { Role::Use } else { Role::UseAny }, self.exact_source(b));
        self.xmm_operation(opcode, is_commutative, result, (a, role), source);
    }

    fn xmm_operation(&mut self, opcode: Opcode, is_commutative: bool, result: Value, a: (Value, Role), b: Source) {
        if is_commutative && !self.cpu().has_avx2() {
            return self.commutative(opcode, result, a, b);
        }
        let registers = [self.reg(result), self.reg(a.0)];
        self.two_inputs(opcode, registers, b, Immediate::None);
    }

    /// Without AVX, the result takes the place of the first input.
    pub fn two_inputs(&mut self, opcode: Opcode, [result, a]: [VReg; 2], b: Source, immediate: Immediate) {
        let (opcode, rm) = (opcode.yielding(self.class(result)), b.rm);
        if opcode.registers != Registers::General && self.cpu().has_avx2() {
            self.emit_with(Inst::ThreeOperands { opcode, rm, immediate }, &[Operand::def(result), Operand::read(a)], b);
        } else {
            self.emit_with(Inst::RegRm { opcode, rm, immediate }, &[Operand::early(result), Operand::tied(a)], b);
        }
    }
}
