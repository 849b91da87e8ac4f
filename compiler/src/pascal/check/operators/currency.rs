//! Arithmetic on Currency, whose intermediate results fpc does not round to four places.
//!
//! Each result is built twice from the same operands: as a Currency, and as an unrounded float that counts
//! ten-thousandths. What consumes the result takes one of the two. Integers are used wherever they lose nothing.

use super::*;

/// The other form of a computed Currency.
#[derive(Clone, Copy)]
pub struct Unrounded {
    scaled: ExprId,
    /// Whether rounding may change it.
    has_fraction: bool,
}

impl Checker<'_> {
    /// `+`, `-`, `*` or `/`, where an operand is a Currency and one is not constant.
    pub(super) fn currency_operation(&mut self, mut operation: Operation) -> ExprId {
        let is_sum = matches!(operation.operator, BinaryOperator::Add | BinaryOperator::Subtract);
        for operand in [&mut operation.left, &mut operation.right] {
            if is_sum && self.program.constant(*operand).is_some() {
                *operand = self.convert(*operand, TypeId::CURRENCY);
            }
        }
        let Operation { operator, left, right, .. } = operation;
        let fractions = usize::from(self.has_fraction(left)) + usize::from(self.has_fraction(right));
        let scaled = self.scaled_result(operation);
        let result = match self.quotient_of_product(operation) {
            Some(quotient) => quotient,
            None if fractions <= usize::from(is_sum) => self.finish(operation, TypeId::CURRENCY),
            None => {
                let rounded = self.convert(scaled, TypeId::COMP);
                self.retype(rounded, TypeId::CURRENCY)
            }
        };
        let is_multiple = operator == BinaryOperator::Multiply && !(self.is_currency(left) && self.is_currency(right));
        self.unrounded.insert(result, Unrounded { scaled, has_fraction: fractions > 0 || !(is_sum || is_multiple) });
        result
    }

    /// Lets `result`, which applies `-` or `Abs` to a Currency, stay unrounded if its operand is.
    pub fn keep_unrounded(&mut self, result: ExprId) -> ExprId {
        if let Expr { kind: ExprKind::Unary(operator, operand), span, .. } = self.program.exprs[result]
            && let Some(&Unrounded { scaled, has_fraction }) = self.unrounded.get(&operand)
        {
            let scaled = self.expr(ExprKind::Unary(operator, scaled), TypeId::EXTENDED, span);
            self.unrounded.insert(result, Unrounded { scaled, has_fraction });
        }
        result
    }

    /// A computed Currency as an Extended.
    pub fn unrounded_value(&mut self, value: ExprId) -> Option<ExprId> {
        let scaled = self.unrounded.get(&value)?.scaled;
        Some(self.rescaled(BinaryOperator::Divide, scaled))
    }

    fn is_currency(&self, value: ExprId) -> bool {
        self.program.real(self.type_of(value)) == Some(RealKind::Currency)
    }

    fn has_fraction(&self, value: ExprId) -> bool {
        self.program.real(self.type_of(value)).is_some_and(|kind| kind < RealKind::Comp)
            || self.unrounded.get(&value).is_some_and(|it| it.has_fraction)
    }

    /// `a * b / c`, with a product of 128 bits.
    fn quotient_of_product(&mut self, Operation { operator, left, right, span }: Operation) -> Option<ExprId> {
        let ExprKind::Binary(BinaryOperator::Multiply, first, second) = self.program.exprs[left].kind else {
            return None;
        };
        if operator != BinaryOperator::Divide || !self.unrounded.contains_key(&left) || self.has_fraction(right) {
            return None;
        }
        let (mut prelude, mut factors) = (Vec::new(), Vec::new());
        for operand in [first, second, right] {
            let operand = self.convert(operand, TypeId::CURRENCY);
            let operand = self.apply_conversion(Conversion::Reinterpret, operand, TypeId::INT64, true);
            factors.push(self.stable_value(operand, &mut prelude));
        }
        let quotient = self.call_system("RtlScale", &factors, span);
        let quotient = self.retype(quotient, TypeId::CURRENCY);
        Some(self.sequence(prelude, quotient))
    }

    fn scaled_result(&mut self, operation: Operation) -> ExprId {
        use BinaryOperator::{Divide, Multiply};
        let Operation { operator, left, right, .. } = operation;
        let (first, second) = (self.is_currency(left), self.is_currency(right));
        let (mut left, mut right) = (self.as_float(left), self.as_float(right));
        match (operator, first, second) {
            (Multiply, ..) | (Divide, _, false) => {}
            (Divide, true, true) => left = self.rescaled(Multiply, left),
            (Divide, false, true) => {
                left = self.rescaled(Multiply, left);
                left = self.rescaled(Multiply, left);
            }
            (_, false, _) => left = self.rescaled(Multiply, left),
            (_, _, false) => right = self.rescaled(Multiply, right),
            _ => {}
        }
        let result = self.finish(Operation { left, right, ..operation }, TypeId::EXTENDED);
        if operator == Multiply && first && second { self.rescaled(Divide, result) } else { result }
    }

    /// A Currency gives its count of ten-thousandths.
    fn as_float(&mut self, value: ExprId) -> ExprId {
        let number = match self.unrounded.get(&value) {
            Some(unrounded) => unrounded.scaled,
            None if self.is_currency(value) => {
                self.apply_conversion(Conversion::Reinterpret, value, TypeId::INT64, true)
            }
            None => value,
        };
        self.convert(number, TypeId::EXTENDED)
    }

    fn rescaled(&mut self, operator: BinaryOperator, left: ExprId) -> ExprId {
        let span = self.span_of(left);
        let right = self.integer_constant(CURRENCY_SCALE, span);
        self.finish(Operation { operator, left, right, span }, TypeId::EXTENDED)
    }
}
