//! The built-in operators on scalars. Arithmetic wraps, and division panics where it has no answer.

use super::emitter::{Emitter, Flow, Scalars};
use super::layout::LayoutRef;
use super::wide::Wide;
use crate::ir::{BinaryOp, Cond, OverflowOp, Type, UnaryOp, Value};
use crate::rust::hir::{BinaryOperator, Mutability};
use crate::rust::ty::Ty;

impl Emitter<'_, '_, '_> {
    pub fn negate(&mut self, layout: LayoutRef, operand: Scalars) -> Scalars {
        if let Some(wide) = self.as_wide(layout, operand) {
            let negated = self.wide_negate(wide);
            return self.wide_scalars(negated);
        }
        Scalars::one(
            self.builder.unary(if layout.ty.is_float() { UnaryOp::FloatNeg } else { UnaryOp::Neg }, operand[0]),
        )
    }

    pub fn not(&mut self, layout: LayoutRef, operand: Scalars) -> Scalars {
        if layout.ty == Ty::BOOL {
            return Scalars::one(self.builder.negate(operand[0]));
        }
        let mut inverted = Scalars::NONE;
        operand.iter().for_each(|&half| inverted.push(self.builder.unary(UnaryOp::Not, half)));
        inverted
    }

    /// `layout` is that of the left operand.
    pub fn binary(
        &mut self,
        operator: BinaryOperator,
        layout: LayoutRef,
        left: Scalars,
        right: Scalars,
    ) -> Flow<Scalars> {
        let is_shift = matches!(operator, BinaryOperator::ShiftLeft | BinaryOperator::ShiftRight);
        let right = if is_shift && right.len() == 2 { Scalars::one(self.wide(right).low) } else { right };
        if let Some(cond) = condition(operator, layout.ty) {
            return Ok(Scalars::one(self.compare(cond, layout, left, right)));
        }
        if layout.ty.is_float() {
            return self.float_arithmetic(operator, left[0], right[0]).map(Scalars::one);
        }
        let op = integer_operation(operator, layout.ty.is_signed());
        if op.is_division() {
            self.check_division(op, layout, left, right)?;
        }
        if left.len() == 2 {
            self.wide_arithmetic(op, left, right)
        } else {
            Ok(Scalars::one(self.builder.binary(op, left[0], right[0])))
        }
    }

    pub fn compare(&mut self, cond: Cond, layout: LayoutRef, left: Scalars, right: Scalars) -> Value {
        match (left.len(), layout.ty.is_integer()) {
            (0, _) => self.builder.bool(crate::ir::evaluate::compare(cond, Type::I8, 0, 0)),
            (1, _) => self.builder.compare(cond, left[0], right[0]),
            (_, true) => self.wide_compare(cond, self.wide(left), self.wide(right)),
            // Wide pointers are ordered by address, then by metadata.
            _ => self.wide_compare(cond, Wide { high: left[0], low: left[1] }, Wide { high: right[0], low: right[1] }),
        }
    }

    /// An integer, `bool` or `char` with these bits.
    pub fn integer(&mut self, layout: LayoutRef, bits: u128) -> Scalars {
        match layout.scalar_pieces() {
            [piece] => Scalars::one(self.builder.constant(piece.ty, bits as u64)),
            _ => {
                let wide = Wide { low: self.word(bits as u64), high: self.word((bits >> 64) as u64) };
                self.wide_scalars(wide)
            }
        }
    }

    fn float_arithmetic(&mut self, operator: BinaryOperator, left: Value, right: Value) -> Flow<Value> {
        let op = match operator {
            BinaryOperator::Add => BinaryOp::FloatAdd,
            BinaryOperator::Subtract => BinaryOp::FloatSub,
            BinaryOperator::Multiply => BinaryOp::FloatMul,
            BinaryOperator::Divide => BinaryOp::FloatDiv,
            _ => {
                // A remainder is exact, so a double's serves a single too.
                let operands = [self.resize_float(left, Type::F64), self.resize_float(right, Type::F64)];
                let remainder = self.call_library("core::num::float_remainder", &operands)?;
                return Ok(self.resize_float(remainder[0], self.builder.ty(left)));
            }
        };
        Ok(self.builder.binary(op, left, right))
    }

    /// Panics where [`Self::binary`] would wrap an integer of up to 64 bits.
    pub fn check_overflow(
        &mut self,
        operator: BinaryOperator,
        layout: LayoutRef,
        left: Scalars,
        right: Scalars,
    ) -> Flow<()> {
        let (&[left], &[right], true) = (&*left, &*right, layout.ty.is_integer()) else { return Ok(()) };
        let by_sign = |unsigned, signed| if layout.ty.is_signed() { signed } else { unsigned };
        let overflows = match operator {
            BinaryOperator::Add => {
                self.builder.overflows(by_sign(OverflowOp::AddUnsigned, OverflowOp::AddSigned), left, right)
            }
            BinaryOperator::Subtract => {
                self.builder.overflows(by_sign(OverflowOp::SubUnsigned, OverflowOp::SubSigned), left, right)
            }
            BinaryOperator::Multiply => {
                self.builder.overflows(by_sign(OverflowOp::MulUnsigned, OverflowOp::MulSigned), left, right)
            }
            BinaryOperator::ShiftLeft | BinaryOperator::ShiftRight => {
                self.builder.compare_constant(Cond::UnsignedGe, right, 8 * layout.size as i64)
            }
            _ => return Ok(()),
        };
        let text = self.program.layout(self.program.types.reference(Mutability::Immutable, Ty::STR));
        let message = self.bytes(b"arithmetic overflow", text);
        self.panic_if(overflows, "core::panicking::panic", &message)
    }

    fn check_division(&mut self, op: BinaryOp, layout: LayoutRef, left: Scalars, right: Scalars) -> Flow<()> {
        let (by_zero, overflow) = match op {
            BinaryOp::DivSigned | BinaryOp::DivUnsigned => {
                ("core::panicking::panic_divide_by_zero", "core::panicking::panic_divide_overflow")
            }
            _ => ("core::panicking::panic_remainder_by_zero", "core::panicking::panic_remainder_overflow"),
        };
        let is_zero = self.equals(layout, right, 0);
        self.panic_if(is_zero, by_zero, &[])?;
        if !op.is_signed() {
            return Ok(());
        }
        let is_minus_one = self.equals(layout, right, u128::MAX);
        if self.builder.function.as_constant(is_minus_one) == Some(0) {
            return Ok(());
        }
        let is_lowest = self.equals(layout, left, 1 << (8 * layout.size - 1));
        let overflows = self.builder.binary(BinaryOp::And, is_minus_one, is_lowest);
        self.panic_if(overflows, overflow, &[])
    }

    fn equals(&mut self, layout: LayoutRef, value: Scalars, bits: u128) -> Value {
        let constant = self.integer(layout, bits);
        self.compare(Cond::Eq, layout, value, constant)
    }
}

/// The condition that a comparison of values of this type tests.
pub fn condition(operator: BinaryOperator, ty: Ty) -> Option<Cond> {
    let (unsigned, signed, float) = match operator {
        BinaryOperator::Equal => (Cond::Eq, Cond::Eq, Cond::FloatEq),
        BinaryOperator::NotEqual => (Cond::Ne, Cond::Ne, Cond::FloatNe),
        BinaryOperator::Less => (Cond::UnsignedLt, Cond::SignedLt, Cond::FloatLt),
        BinaryOperator::LessEqual => (Cond::UnsignedLe, Cond::SignedLe, Cond::FloatLe),
        BinaryOperator::Greater => (Cond::UnsignedGt, Cond::SignedGt, Cond::FloatGt),
        BinaryOperator::GreaterEqual => (Cond::UnsignedGe, Cond::SignedGe, Cond::FloatGe),
        _ => return None,
    };
    Some(if ty.is_float() {
        float
    } else if ty.is_signed() {
        signed
    } else {
        unsigned
    })
}

fn integer_operation(operator: BinaryOperator, is_signed: bool) -> BinaryOp {
    match (operator, is_signed) {
        (BinaryOperator::Add, _) => BinaryOp::Add,
        (BinaryOperator::Subtract, _) => BinaryOp::Sub,
        (BinaryOperator::Multiply, _) => BinaryOp::Mul,
        (BinaryOperator::Divide, true) => BinaryOp::DivSigned,
        (BinaryOperator::Divide, false) => BinaryOp::DivUnsigned,
        (BinaryOperator::Remainder, true) => BinaryOp::RemSigned,
        (BinaryOperator::Remainder, false) => BinaryOp::RemUnsigned,
        (BinaryOperator::BitAnd, _) => BinaryOp::And,
        (BinaryOperator::BitOr, _) => BinaryOp::Or,
        (BinaryOperator::BitXor, _) => BinaryOp::Xor,
        (BinaryOperator::ShiftLeft, _) => BinaryOp::ShiftLeft,
        (BinaryOperator::ShiftRight, true) => BinaryOp::ShiftRightSigned,
        (BinaryOperator::ShiftRight, false) => BinaryOp::ShiftRightUnsigned,
        _ => unreachable!("`{operator:?}` is not arithmetic"),
    }
}
