//! Selects s390x float arithmetic and conversions. A single is in the upper half of its register.

use super::forms::*;
use super::instruction::Inst;
use super::{S390x, by_width};
use crate::codegen::machine::Operand;
use crate::codegen::registers::Class;
use crate::codegen::select::{Selector, class_of};
use crate::ir::{BinaryOp, Op, Type, UnaryOp, Value};

const ROUND_AS_SET: i64 = 0;
const ROUND_TOWARD_ZERO: i64 = 5;

impl Selector<'_, S390x> {
    pub fn float_unary(&mut self, result: Value, op: UnaryOp, a: Value) {
        let (ty, from) = (self.ty(result), self.ty(a));
        let (form, a) = match (op, self.foldable(a)) {
            (UnaryOp::FloatNeg, Some(Op::Unary(UnaryOp::FloatAbs, inner))) => (LNDFR, inner),
            (UnaryOp::FloatNeg, _) => (LCDFR, a),
            (UnaryOp::FloatAbs, _) => (LPDFR, a),
            (UnaryOp::FloatSqrt, _) => (by_width(ty, SQEBR, SQDBR), a),
            (UnaryOp::FloatExtend, _) => (LDEBR, a),
            (UnaryOp::FloatNarrow, _) => (LEDBR, a),
            (UnaryOp::IntToFloat, _) => (by_width(from, by_width(ty, CEFBR, CDFBR), by_width(ty, CEGBR, CDGBR)), a),
            (UnaryOp::Bitcast, _) => (if ty.is_float() { LDGR } else { LGDR }, a),
            _ => (by_width(ty, by_width(from, CFEBR, CFDBR), by_width(from, CGEBR, CGDBR)), a),
        };
        let mut vreg = self.reg(a);
        if form == LDGR && ty == Type::F32 {
            vreg = self.shifted(SLLG, vreg, 32);
        }
        let rounding = if op == UnaryOp::FloatToInt { ROUND_TOWARD_ZERO } else { ROUND_AS_SET };
        vreg = self.step(class_of(ty), Inst::Plain(form, rounding), &[vreg]);
        if form == LGDR && from == Type::F32 {
            vreg = self.shifted(SRLG, vreg, 32);
        }
        self.alias(result, vreg);
    }

    pub fn float_binary(&mut self, result: Value, op: BinaryOp, a: Value, b: Value) {
        let ty = self.ty(result);
        let (in_registers, with_load) = match op {
            BinaryOp::FloatAdd => by_width(ty, (AEBR, AEB), (ADBR, ADB)),
            BinaryOp::FloatSub => by_width(ty, (SEBR, SEB), (SDBR, SDB)),
            BinaryOp::FloatMul => by_width(ty, (MEEBR, MEEB), (MDBR, MDB)),
            _ => by_width(ty, (DEBR, DEB), (DDBR, DDB)),
        };
        let (a, b) = if op.is_commutative() && self.is_foldable_load(a) { (b, a) } else { (a, b) };
        let output = self.modify_by_load(Class::Float, with_load, a, b).unwrap_or_else(|| {
            let (a, b) = (self.reg(a), self.reg(b));
            if op.is_commutative() {
                self.step(Class::Float, Inst::Commutative(in_registers), &[a, b])
            } else {
                self.modify(Class::Float, Inst::Plain(in_registers, 0), a, &[Operand::read(b)])
            }
        });
        self.alias(result, output);
    }
}
