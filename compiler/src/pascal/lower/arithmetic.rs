//! Operators on integers, reals and booleans, and comparisons.

use super::*;
use crate::ir::OverflowOp;

const OVERFLOW_ERROR: i64 = 215;
pub(super) const CURRENCY_SCALE: i64 = 10_000;

/// The condition for signed integers, for unsigned ones and for floats.
fn conditions(operator: BinaryOperator) -> Option<[Cond; 3]> {
    Some(match operator {
        BinaryOperator::Equal => [Cond::Eq, Cond::Eq, Cond::FloatEq],
        BinaryOperator::NotEqual => [Cond::Ne, Cond::Ne, Cond::FloatNe],
        BinaryOperator::Less => [Cond::SignedLt, Cond::UnsignedLt, Cond::FloatLt],
        BinaryOperator::LessEqual => [Cond::SignedLe, Cond::UnsignedLe, Cond::FloatLe],
        BinaryOperator::Greater => [Cond::SignedGt, Cond::UnsignedGt, Cond::FloatGt],
        BinaryOperator::GreaterEqual => [Cond::SignedGe, Cond::UnsignedGe, Cond::FloatGe],
        _ => return None,
    })
}

impl Lowerer<'_> {
    pub(super) fn unary(&mut self, expr: ExprId, operator: UnaryOperator, operand: ExprId) -> Value {
        let ty = self.program.type_of(expr);
        let value = self.scalar(operand);
        let scalar = self.ir.ty(value);
        match operator {
            UnaryOperator::Square => self.arithmetic(expr, BinaryOperator::Multiply, value, value),
            UnaryOperator::Negate if scalar.is_float() => self.ir.unary(UnaryOp::FloatNeg, value),
            UnaryOperator::Abs if scalar.is_float() => self.ir.unary(UnaryOp::FloatAbs, value),
            UnaryOperator::Negate if self.program.exprs[expr].checks.overflow => {
                let zero = self.ir.constant(scalar, 0);
                self.arithmetic(expr, BinaryOperator::Subtract, zero, value)
            }
            UnaryOperator::Negate => self.ir.unary(UnaryOp::Neg, value),
            UnaryOperator::Abs if !self.is_signed(ty) => value,
            UnaryOperator::Abs => {
                let is_negative = self.ir.compare_constant(Cond::SignedLt, value, 0);
                let negated = self.ir.unary(UnaryOp::Neg, value);
                self.ir.select(is_negative, negated, value)
            }
            UnaryOperator::Not if self.program.is_boolean(ty) => {
                let is_false = self.ir.compare_constant(Cond::Eq, value, 0);
                self.boolean(is_false, ty)
            }
            UnaryOperator::Not => self.ir.unary(UnaryOp::Not, value),
        }
    }

    /// Currency and Comp count as signed integers.
    pub(super) fn is_signed(&self, ty: TypeId) -> bool {
        self.program.is_signed(ty) || self.program.real(ty).is_some()
    }

    /// A truth value as a value of any boolean type.
    pub(super) fn boolean(&mut self, truth: Value, ty: TypeId) -> Value {
        let value = self.ir.resize(truth, self.scalar_type(ty), false);
        if self.program.ordinal_class(ty) == Some(OrdinalClass::CBoolean) {
            self.ir.unary(UnaryOp::Neg, value)
        } else {
            value
        }
    }

    pub(super) fn binary(&mut self, expr: ExprId, operator: BinaryOperator, left: ExprId, right: ExprId) -> Value {
        let (result, operands) = (self.program.type_of(expr), self.program.type_of(left));
        if matches!(operator, BinaryOperator::AndThen | BinaryOperator::OrElse) {
            let truth = self.short_circuit(expr);
            return self.boolean(truth, result);
        }
        let Some([signed, unsigned, float]) = conditions(operator) else {
            if matches!(self.program.kind(operands), TypeKind::Set { .. }) {
                return self.set_pieces(expr)[0];
            }
            let (left, right) = self.binary_operands(expr, left, right);
            return self.arithmetic(expr, operator, left, right);
        };
        let truth = match self.program.kind(operands) {
            TypeKind::String(_) => self.compare_strings(signed, left, right),
            TypeKind::Set { .. } => self.compare_sets(operator, left, right),
            _ => {
                let (left, right) = self.binary_operands(expr, left, right);
                let is_signed = self.is_signed(operands);
                let condition =
                    if self.ir.ty(left).is_float() { float } else { [unsigned, signed][usize::from(is_signed)] };
                self.ir.compare(condition, left, right)
            }
        };
        self.boolean(truth, result)
    }

    /// fpc works out the left operand first. Only one that it can leave in memory sees what a call on the right changes.
    fn binary_operands(&mut self, expr: ExprId, left: ExprId, right: ExprId) -> (Value, Value) {
        if self.stays_in_memory(left, self.context.reached.narrowed.contains(&expr)) {
            self.operands(left, right)
        } else {
            (self.scalar(left), self.scalar(right))
        }
    }

    fn stays_in_memory(&self, operand: ExprId, is_narrowed: bool) -> bool {
        let program = self.program;
        let Expr { ref kind, ty, .. } = program.exprs[operand];
        match *kind {
            ExprKind::Variable(_)
            | ExprKind::Field(..)
            | ExprKind::Index(..)
            | ExprKind::Dereference(_)
            | ExprKind::Constant(_) => true,
            ExprKind::Convert(Conversion::Reinterpret | Conversion::Ordinal, inner) => {
                let size = program.size(program.type_of(inner));
                (size == program.size(ty) || (is_narrowed && size == 4)) && self.stays_in_memory(inner, is_narrowed)
            }
            ExprKind::Convert(..) => false,
            // It takes the call first to spare a floating-point register.
            _ => program.real(ty).is_some(),
        }
    }

    /// fpc does such arithmetic in 32 bits, so its 32-bit operands need no widening.
    pub(super) fn note_narrowed(&mut self, expr: ExprId) {
        let Expr { ref kind, checks, .. } = self.program.exprs[expr];
        if let ExprKind::Binary(BinaryOperator::Add | BinaryOperator::Subtract | BinaryOperator::Multiply, left, right) =
            *kind
            && !checks.overflow
            && self.has_effects(expr)
        {
            self.context.reached.narrowed.insert(expr);
            self.note_narrowed(left);
            self.note_narrowed(right);
        }
    }

    fn short_circuit(&mut self, expr: ExprId) -> Value {
        let (holds, fails, done) = (self.ir.block(), self.ir.block(), self.ir.block_with_params(&[Type::BOOL]));
        self.branch(expr, holds, fails);
        for (block, truth) in [(holds, true), (fails, false)] {
            self.ir.switch_to(block);
            let truth = self.ir.bool(truth);
            self.ir.jump_with(done, &[truth]);
        }
        self.ir.switch_to(done);
        self.ir.block_params(done)[0]
    }

    fn arithmetic(&mut self, expr: ExprId, operator: BinaryOperator, left: Value, right: Value) -> Value {
        use BinaryOperator::*;
        let Expr { ty, checks, .. } = self.program.exprs[expr];
        if self.ir.ty(left).is_float() {
            let op = match operator {
                Add => BinaryOp::FloatAdd,
                Subtract => BinaryOp::FloatSub,
                Multiply => BinaryOp::FloatMul,
                _ => BinaryOp::FloatDiv,
            };
            return self.ir.binary(op, left, right);
        }
        if self.program.real(ty) == Some(RealKind::Currency) && matches!(operator, Multiply | Divide) {
            let scale = self.int(CURRENCY_SCALE);
            let factors = if operator == Multiply { [left, right, scale] } else { [left, scale, right] };
            return self.system_value("RtlScale", &factors);
        }
        let signed = usize::from(self.is_signed(ty));
        let checked = match operator {
            Add => [OverflowOp::AddUnsigned, OverflowOp::AddSigned][signed],
            Subtract => [OverflowOp::SubUnsigned, OverflowOp::SubSigned][signed],
            Multiply => [OverflowOp::MulUnsigned, OverflowOp::MulSigned][signed],
            Div | Divide => return self.ir.binary([BinaryOp::DivUnsigned, BinaryOp::DivSigned][signed], left, right),
            Mod => return self.ir.binary([BinaryOp::RemUnsigned, BinaryOp::RemSigned][signed], left, right),
            ShiftLeft => return self.ir.binary(BinaryOp::ShiftLeft, left, right),
            ShiftRight => return self.ir.binary(BinaryOp::ShiftRightUnsigned, left, right),
            And => return self.ir.binary(BinaryOp::And, left, right),
            Or => return self.ir.binary(BinaryOp::Or, left, right),
            _ => return self.ir.binary(BinaryOp::Xor, left, right),
        };
        if checks.overflow {
            let overflows = self.ir.overflows(checked, left, right);
            self.error_if(overflows, OVERFLOW_ERROR);
        }
        self.ir.binary(checked.operation(), left, right)
    }
}
