//! The built-in operators: which operands each takes, and the type in which it works.

mod currency;
mod pointers;
mod sets;
mod texts;

use super::conversions::CURRENCY_SCALE;
use super::fold::is_comparison;
use super::*;
pub use currency::Unrounded;

pub fn binary_operator(key: Key) -> Option<BinaryOperator> {
    Some(match key {
        Key::Plus => BinaryOperator::Add,
        Key::Minus => BinaryOperator::Subtract,
        Key::Star => BinaryOperator::Multiply,
        Key::Slash => BinaryOperator::Divide,
        Key::Div => BinaryOperator::Div,
        Key::Mod => BinaryOperator::Mod,
        Key::Shl => BinaryOperator::ShiftLeft,
        Key::Shr => BinaryOperator::ShiftRight,
        Key::And => BinaryOperator::And,
        Key::Or => BinaryOperator::Or,
        Key::Xor => BinaryOperator::Xor,
        Key::Equal => BinaryOperator::Equal,
        Key::NotEqual => BinaryOperator::NotEqual,
        Key::Less => BinaryOperator::Less,
        Key::LessEqual => BinaryOperator::LessEqual,
        Key::Greater => BinaryOperator::Greater,
        Key::GreaterEqual => BinaryOperator::GreaterEqual,
        _ => return None,
    })
}

/// An operator with its operands.
#[derive(Clone, Copy)]
struct Operation {
    operator: BinaryOperator,
    left: ExprId,
    right: ExprId,
    span: Span,
}

fn is_equality(operator: BinaryOperator) -> bool {
    matches!(operator, BinaryOperator::Equal | BinaryOperator::NotEqual)
}

impl Checker<'_> {
    pub fn unary(&mut self, key: Key, operand: ExprId, span: Span) -> ExprId {
        let operand = self.computed(operand);
        if self.is_wrong(operand) {
            return operand;
        }
        let span = span.to(self.span_of(operand));
        match self.builtin_unary(key, operand, span).or_else(|| self.user_operator(key.text(), &[operand], span)) {
            Some(result) => result,
            None => self
                .wrong(span, format!("`{}` does not apply to `{}`", key.text(), self.type_name(self.type_of(operand)))),
        }
    }

    pub fn builtin_unary(&mut self, key: Key, operand: ExprId, span: Span) -> Option<ExprId> {
        let ty = self.type_of(operand);
        let (operator, ty) = match (key, self.program.constant(operand)) {
            (Key::Not, Some(&Constant::Integer(value))) if self.program.is_boolean(ty) => {
                let result = self.boolean_constant(value == 0, span);
                return Some(self.convert(result, ty));
            }
            (Key::Not, Some(&Constant::Integer(value))) if self.program.is_integer(ty) => {
                let ty = if ty == TypeId::QWORD { ty } else { TypeId::INT64 };
                return Some(self.ordinal_constant(self.fit_constant(!value, ty, true, span), ty, span));
            }
            (Key::Not, _) if self.program.is_boolean(ty) => (UnaryOperator::Not, ty),
            (Key::Not, _) if self.program.is_integer(ty) => (UnaryOperator::Not, self.base_integer(ty)),
            _ if key == Key::Not || !self.is_number(ty) => return None,
            (Key::Plus, Some(_)) => return Some(operand),
            (Key::Plus, None) if self.program.is_integer(ty) => {
                return Some(self.apply_conversion(Conversion::Ordinal, operand, TypeId::INT64, true));
            }
            (Key::Plus, None) => return Some(self.converted(Conversion::Real, operand, ty)),
            (_, Some(&Constant::Integer(value))) if self.program.is_integer(ty) => {
                return Some(self.integer_constant(-value, span));
            }
            (_, Some(&Constant::Integer(value))) => {
                return Some(self.ordinal_constant(fold::wrap(-value, 8, true), ty, span));
            }
            (_, Some(&Constant::Real(value))) => return Some(self.constant(Constant::Real(-value), ty, span)),
            _ => (UnaryOperator::Negate, if self.program.is_integer(ty) { TypeId::INT64 } else { ty }),
        };
        let operand = self.operand_as(operand, ty);
        let result = self.expr(ExprKind::Unary(operator, operand), ty, span);
        Some(self.keep_unrounded(result))
    }

    /// The predeclared integer type with the size and sign of `ty`.
    pub fn base_integer(&self, ty: TypeId) -> TypeId {
        TypeId(
            TypeId::SHORT_INT.0 + 2 * self.program.size(ty).trailing_zeros() + u32::from(!self.program.is_signed(ty)),
        )
    }

    /// Converts to the type in which an operator works. A constant that does not fit is not a mistake there.
    fn operand_as(&mut self, operand: ExprId, ty: TypeId) -> ExprId {
        match self.program.integer(operand) {
            Some(_) if self.program.is_integer(ty) => self.apply_conversion(Conversion::Ordinal, operand, ty, true),
            _ => self.convert(operand, ty),
        }
    }

    pub fn binary(&mut self, key: Key, mut left: ExprId, mut right: ExprId, at: Span) -> ExprId {
        // Even beside `nil`, Borland's modes call a function variable whose result can be `nil`.
        let is_code = |value: ExprId, other: ExprId| {
            matches!(self.program.exprs[value].kind, ExprKind::Routine { .. })
                || (self.type_of(value) == TypeId::NIL
                    && !self.implicit_call_result(other).is_some_and(|result| self.is_address(result)))
        };
        if !is_code(left, right) && !is_code(right, left) {
            (left, right) = (self.computed(left), self.computed(right));
        }
        if self.is_wrong(left) || self.is_wrong(right) {
            return self.error_expr(at);
        }
        let span = self.span_of(left).to(self.span_of(right));
        if let Some(result) =
            self.builtin_binary(key, left, right, span).or_else(|| self.user_operator(key.text(), &[left, right], span))
        {
            return result;
        }
        if let Some(result) = self.user_operator(&format!("bitwise {}", key.text()), &[left, right], span) {
            return result;
        }
        if key == Key::NotEqual
            && let Some(equal) = self.user_operator(Key::Equal.text(), &[left, right], span)
        {
            return self.unary(Key::Not, equal, span);
        }
        let (left, right) = (self.type_name(self.type_of(left)), self.type_name(self.type_of(right)));
        self.wrong(at, format!("`{}` does not apply to `{left}` and `{right}`", key.text()))
    }

    pub fn builtin_binary(&mut self, key: Key, left: ExprId, right: ExprId, span: Span) -> Option<ExprId> {
        let (first, second) = (self.type_of(left), self.type_of(right));
        let is_set = |ty: TypeId| ty == TypeId::BRACKETS || matches!(self.kind(ty), TypeKind::Set { .. });
        let are_sets = is_set(first) && is_set(second);
        let operator = match key {
            Key::In => return if is_set(second) { self.membership(left, right, span) } else { None },
            Key::SymmetricDifference if are_sets => BinaryOperator::Xor,
            Key::Xor if are_sets => return None,
            _ => binary_operator(key)?,
        };
        let operation = Operation { operator, left, right, span };
        if self.program.is_integer(first) && self.program.is_integer(second) && operator != BinaryOperator::Divide {
            Some(self.integer_operation(operation))
        } else if self.is_number(first) && self.is_number(second) {
            self.real_operation(operation)
        } else if self.program.is_boolean(first) && self.program.is_boolean(second) {
            self.boolean_operation(operation)
        } else if is_comparison(operator)
            && self.program.ordinal(first).is_some()
            && self.program.ordinal_class(first) == self.program.ordinal_class(second)
        {
            let ty = if self.program.size(first) >= self.program.size(second) { first } else { second };
            Some(self.ordinal_comparison(operation, ty))
        } else if are_sets {
            self.set_operation(operation)
        } else {
            self.text_operation(operation)
                .or_else(|| self.pointer_operation(operation))
                .or_else(|| self.array_operation(operation))
        }
    }

    /// Converts the operands to `ty`.
    fn finish(&mut self, operation: Operation, ty: TypeId) -> ExprId {
        let (left, right) = (self.operand_as(operation.left, ty), self.operand_as(operation.right, ty));
        let result = if is_comparison(operation.operator) { TypeId::BOOLEAN } else { ty };
        self.expr(ExprKind::Binary(operation.operator, left, right), result, operation.span)
    }

    fn ordinal_comparison(&mut self, operation: Operation, ty: TypeId) -> ExprId {
        let Operation { operator, left, right, span } = operation;
        if let (Some(left), Some(right)) = (self.program.integer(left), self.program.integer(right)) {
            return self.boolean_constant(fold::integers(operator, left, right) == Some(1), span);
        }
        let mut widen = |value: ExprId| {
            if self.type_of(value) == ty { value } else { self.apply_conversion(Conversion::Ordinal, value, ty, true) }
        };
        let (left, right) = (widen(left), widen(right));
        self.expr(ExprKind::Binary(operator, left, right), TypeId::BOOLEAN, span)
    }

    /// The values that an operand's bits can have, or its one value.
    fn value_range(&self, value: ExprId) -> (i128, i128) {
        let stored = self.program.bounds(self.base_integer(self.type_of(value))).unwrap_or((0, 0));
        self.program.integer(value).map_or(stored, |constant| (constant, constant))
    }

    fn integer_operation(&mut self, operation: Operation) -> ExprId {
        let Operation { operator, left, right, span } = operation;
        let is_division = matches!(operator, BinaryOperator::Div | BinaryOperator::Mod);
        if is_division && self.program.integer(right) == Some(0) {
            return self.wrong(self.span_of(right), "division by zero");
        }
        if let (Some(first), Some(second), false) =
            (self.program.integer(left), self.program.integer(right), is_comparison(operator))
        {
            return self.fold_integers(operation, first, second);
        }
        let ty = self.integer_working_type(operation);
        match operator {
            _ if is_comparison(operator) => self.integer_comparison(operation, ty),
            BinaryOperator::ShiftLeft | BinaryOperator::ShiftRight => {
                let left = self.operand_as(left, ty);
                self.expr(ExprKind::Binary(operator, left, right), ty, span)
            }
            BinaryOperator::And | BinaryOperator::Or | BinaryOperator::Xor => {
                let (left, right) = (self.cast(left, ty, span), self.cast(right, ty, span));
                self.expr(ExprKind::Binary(operator, left, right), ty, span)
            }
            _ => self.finish(operation, ty),
        }
    }

    fn fold_integers(&mut self, operation: Operation, first: i128, second: i128) -> ExprId {
        let Operation { operator, left, right, span } = operation;
        let is_unsigned = |value: ExprId| self.type_of(value) == TypeId::QWORD;
        let result = match (operator, fold::integers(operator, first, second)) {
            (BinaryOperator::ShiftLeft, Some(result)) if is_unsigned(left) => {
                return self.ordinal_constant(fold::wrap(result, 8, false), TypeId::QWORD, span);
            }
            (BinaryOperator::Or | BinaryOperator::Xor, Some(result)) => {
                fold::wrap(result, 8, result < 0 && !is_unsigned(left) && !is_unsigned(right))
            }
            (_, Some(result)) if self.smallest_integer(result, result).is_some() => result,
            _ => return self.wrong(span, "this constant expression overflows"),
        };
        self.integer_constant(result, span)
    }

    fn integer_working_type(&self, operation: Operation) -> TypeId {
        let Operation { operator, left, right, .. } = operation;
        let (first, second) = (self.base_integer(self.type_of(left)), self.base_integer(self.type_of(right)));
        let either = |ty: TypeId| first == ty || second == ty;
        let is_natural = |value: ExprId| self.value_range(value).0 >= 0;
        let both_unsigned = !self.program.is_signed(first) && !self.program.is_signed(second);
        match operator {
            BinaryOperator::ShiftLeft | BinaryOperator::ShiftRight if self.program.size(first) == 8 => first,
            BinaryOperator::ShiftLeft | BinaryOperator::ShiftRight => {
                if self.program.is_signed(first) {
                    TypeId::LONG_INT
                } else {
                    TypeId::LONG_WORD
                }
            }
            BinaryOperator::Add | BinaryOperator::Subtract | BinaryOperator::Multiply if either(TypeId::INT64) => {
                TypeId::INT64
            }
            _ if either(TypeId::QWORD) && is_natural(left) && is_natural(right) => TypeId::QWORD,
            BinaryOperator::Div | BinaryOperator::Mod => TypeId::INT64,
            BinaryOperator::And if either(TypeId::QWORD) => TypeId::QWORD,
            _ if either(TypeId::INT64) => TypeId::INT64,
            _ if either(TypeId::QWORD) => TypeId::QWORD,
            BinaryOperator::And if either(TypeId::LONG_WORD) => TypeId::LONG_WORD,
            BinaryOperator::And | BinaryOperator::Or | BinaryOperator::Xor
                if self.program.is_signed(first) == self.program.is_signed(second) =>
            {
                first.max(second)
            }
            BinaryOperator::And => {
                let (first, second) =
                    (self.program.bounds(first).unwrap_or((0, 0)), self.program.bounds(second).unwrap_or((0, 0)));
                self.smallest_integer(first.0.min(second.0), first.1.max(second.1)).unwrap_or(TypeId::INT64)
            }
            BinaryOperator::Add | BinaryOperator::Multiply if both_unsigned => TypeId::QWORD,
            _ => TypeId::INT64,
        }
    }

    /// Compares in the narrowest type that holds both operands; `fallback` serves when a QWord meets a signed value.
    fn integer_comparison(&mut self, operation: Operation, fallback: TypeId) -> ExprId {
        let (left, right) = (self.value_range(operation.left), self.value_range(operation.right));
        let ty = self.smallest_integer(left.0.min(right.0), left.1.max(right.1));
        self.ordinal_comparison(operation, ty.unwrap_or(fallback))
    }

    fn real_operation(&mut self, operation: Operation) -> Option<ExprId> {
        use BinaryOperator::{Add, Divide, Multiply, Subtract};
        let Operation { operator, left, right, span } = operation;
        if !matches!(operator, Add | Subtract | Multiply | Divide) && !is_comparison(operator) {
            return None;
        }
        let kinds = [self.program.real(self.type_of(left)), self.program.real(self.type_of(right))];
        let either = |kind: RealKind| kinds.contains(&Some(kind));
        let has_float = kinds.iter().flatten().any(|&kind| kind < RealKind::Comp);
        let are_constant = self.program.constant(left).is_some() && self.program.constant(right).is_some();
        let is_exact = !matches!(operator, Multiply | Divide) || !has_float;
        let ty = match () {
            () if either(RealKind::Currency) && is_exact => TypeId::CURRENCY,
            () if either(RealKind::Currency) || either(RealKind::Comp) || either(RealKind::Extended) => {
                TypeId::EXTENDED
            }
            () if either(RealKind::Double) || !has_float || self.has(Flag::ExcessPrecision) => TypeId::DOUBLE,
            () => TypeId::SINGLE,
        };
        let result = match () {
            () if are_constant => self.fold_reals(operation, ty)?,
            () if either(RealKind::Currency) && !is_comparison(operator) => self.currency_operation(operation),
            () => self.finish(operation, ty),
        };
        if operator == Divide
            && self.real_value(right) == Some(0.0)
            && (self.has(Flag::RangeChecks) || self.has(Flag::OverflowChecks))
        {
            return Some(self.wrong(span, "division by zero"));
        }
        Some(if either(RealKind::Currency) && !is_exact && are_constant {
            self.convert(result, TypeId::CURRENCY)
        } else {
            result
        })
    }

    fn fold_reals(&mut self, operation: Operation, ty: TypeId) -> Option<ExprId> {
        let Operation { operator, left, right, span } = operation;
        let result = if is_comparison(operator) { TypeId::BOOLEAN } else { ty };
        if ty != TypeId::CURRENCY {
            let constant = match fold::reals(operator, self.real_value(left)?, self.real_value(right)?)? {
                Constant::Real(real) if ty == TypeId::SINGLE => Constant::Real(f64::from(real as f32)),
                constant => constant,
            };
            return Some(self.constant(constant, result, span));
        }
        let (left, right) = (self.convert(left, ty), self.convert(right, ty));
        let (left, right) = (self.program.integer(left)?, self.program.integer(right)?);
        let rounded =
            |dividend: i128, divisor: i128| (2 * dividend + dividend.signum() * divisor.abs()).checked_div(2 * divisor);
        let value = match operator {
            BinaryOperator::Multiply => rounded(left * right / 2, CURRENCY_SCALE / 2),
            BinaryOperator::Divide => rounded(left * CURRENCY_SCALE, right),
            _ => fold::integers(operator, left, right),
        };
        Some(match value.filter(|&value| i64::try_from(value).is_ok()) {
            Some(value) => self.ordinal_constant(value, result, span),
            None => self.wrong(span, "this constant expression overflows"),
        })
    }

    fn boolean_operation(&mut self, mut operation: Operation) -> Option<ExprId> {
        let is_complete = self.has(Flag::CompleteBooleans);
        operation.operator = match operation.operator {
            BinaryOperator::And if !is_complete => BinaryOperator::AndThen,
            BinaryOperator::Or if !is_complete => BinaryOperator::OrElse,
            operator @ (BinaryOperator::And | BinaryOperator::Or | BinaryOperator::Xor) => operator,
            operator if is_comparison(operator) => operator,
            _ => return None,
        };
        let (left, right) =
            (self.convert(operation.left, TypeId::BOOLEAN), self.convert(operation.right, TypeId::BOOLEAN));
        let folded = match (operation.operator, self.program.integer(left), self.program.integer(right)) {
            (operator, Some(left), Some(right)) => Some(fold::integers(operator, left, right)?),
            (BinaryOperator::AndThen, Some(0), _) => Some(0),
            (BinaryOperator::OrElse, Some(1), _) => Some(1),
            _ => None,
        };
        let truth = match folded {
            Some(value) => self.ordinal_constant(value, TypeId::BOOLEAN, operation.span),
            None => self.finish(Operation { left, right, ..operation }, TypeId::BOOLEAN),
        };
        let ty = self.common_boolean(self.type_of(operation.left), self.type_of(operation.right));
        Some(if is_comparison(operation.operator) { truth } else { self.convert(truth, ty) })
    }

    /// The wider type, or the one whose True is -1. The left one is asked first.
    fn common_boolean(&self, left: TypeId, right: TypeId) -> TypeId {
        let wins = |ty: TypeId, other: TypeId| {
            self.program.size(ty) > self.program.size(other)
                || (self.program.is_signed(ty) && !self.program.is_signed(other))
        };
        if wins(right, left) && !wins(left, right) { right } else { left }
    }
}
