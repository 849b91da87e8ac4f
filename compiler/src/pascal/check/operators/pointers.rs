//! Arithmetic on pointers, and comparison of whatever is an address.

use super::super::type_names::TextForm;
use super::*;

impl Checker<'_> {
    fn allows_arithmetic(&self, pointer: TypeId) -> bool {
        self.program.pointee(pointer).is_some()
            && self.has(Flag::ExtendedSyntax)
            && (self.has(Flag::PointerMath) || !self.plain_pointers.contains(&pointer))
    }

    /// A character array stands for its address in arithmetic, and beside a pointer.
    fn decayed(&mut self, value: ExprId) -> ExprId {
        let pointer = match self.text_form(self.type_of(value)) {
            Some((TextForm::Array, is_wide)) => {
                if is_wide {
                    TypeId::PWIDE_CHAR
                } else {
                    TypeId::PCHAR
                }
            }
            _ => return value,
        };
        if self.builtin_plan(value, pointer).is_some() { self.convert(value, pointer) } else { value }
    }

    /// `pointer + count` elements.
    pub fn offset(&mut self, pointer: ExprId, count: ExprId, is_backward: bool, span: Span) -> ExprId {
        let ty = self.type_of(pointer);
        let size = i128::from(self.program.pointee(ty).map_or(1, |target| self.program.size(target).max(1)));
        let step = if is_backward { -size } else { size };
        let count = self.cast(count, TypeId::INT64, span);
        let distance = match self.program.integer(count) {
            Some(count) => self.ordinal_constant(fold::wrap(count * step, 8, true), TypeId::INT64, span),
            None if step == 1 => count,
            None => {
                let step = self.ordinal_constant(step, TypeId::INT64, span);
                self.unchecked(ExprKind::Binary(BinaryOperator::Multiply, count, step), TypeId::INT64, span)
            }
        };
        match (self.program.integer(pointer), self.program.integer(distance)) {
            (Some(address), Some(distance)) => {
                self.ordinal_constant(fold::wrap(address + distance, 8, false), ty, span)
            }
            _ => self.expr(ExprKind::Offset(pointer, distance), ty, span),
        }
    }

    pub(super) fn pointer_operation(&mut self, operation: Operation) -> Option<ExprId> {
        let Operation { operator, span, .. } = operation;
        let (left, right) = (self.decayed(operation.left), self.decayed(operation.right));
        let (first, second) = (self.type_of(left), self.type_of(right));
        let are_ordered =
            self.has(Flag::ExtendedSyntax) && [first, second].iter().all(|&ty| self.program.pointee(ty).is_some());
        match operator {
            BinaryOperator::Add | BinaryOperator::Subtract
                if self.allows_arithmetic(first) && self.program.is_integer(second) =>
            {
                Some(self.offset(left, right, operator == BinaryOperator::Subtract, span))
            }
            BinaryOperator::Add if self.program.is_integer(first) && self.allows_arithmetic(second) => {
                Some(self.offset(right, left, false, span))
            }
            BinaryOperator::Subtract if are_ordered && self.are_comparable(first, second) => {
                Some(self.pointer_difference(left, right, span))
            }
            _ if !is_comparison(operator) || !self.are_comparable(first, second) => None,
            _ if !(is_equality(operator)
                || are_ordered
                || [first, second].iter().any(|&it| self.allows_arithmetic(it))) =>
            {
                None
            }
            _ => {
                let (left, right) = (self.as_pointer(left), self.as_pointer(right));
                Some(self.ordinal_comparison(Operation { left, right, ..operation }, TypeId::POINTER))
            }
        }
    }

    /// An address as a plain pointer; of a method pointer, the code.
    pub fn as_pointer(&mut self, value: ExprId) -> ExprId {
        let value = if self.program.size(self.type_of(value)) > POINTER_SIZE { self.in_memory(value) } else { value };
        self.apply_conversion(Conversion::Reinterpret, value, TypeId::POINTER, true)
    }

    fn in_memory(&mut self, value: ExprId) -> ExprId {
        if self.is_place(value) || matches!(self.program.exprs[value].kind, ExprKind::Routine { .. }) {
            return value;
        }
        let mut statements = Vec::new();
        let stored = self.stable_value(value, &mut statements);
        let code = self.retype(stored, TypeId::POINTER);
        self.sequence(statements, code)
    }

    fn pointer_difference(&mut self, left: ExprId, right: ExprId, span: Span) -> ExprId {
        let size = |value: ExprId| {
            self.program.pointee(self.type_of(value)).map_or(1, |target| self.program.size(target).max(1))
        };
        let size = size(left).min(size(right));
        let (left, right) = (self.cast(left, TypeId::INT64, span), self.cast(right, TypeId::INT64, span));
        let bytes = self.integer_operation(Operation { operator: BinaryOperator::Subtract, left, right, span });
        self.program.exprs[bytes].checks = Checks::default();
        let right = self.integer_constant(i128::from(size), span);
        if size == 1 {
            bytes
        } else {
            self.integer_operation(Operation { operator: BinaryOperator::Div, left: bytes, right, span })
        }
    }

    fn are_comparable(&self, first: TypeId, second: TypeId) -> bool {
        let is_procedural = |ty: TypeId| matches!(self.kind(ty), TypeKind::Procedure(..));
        let is_untyped = |ty: TypeId| ty == TypeId::NIL || self.program.pointee(ty) == Some(TypeId::UNTYPED);
        let are_related = |first, second| {
            self.equal_types(first, second)
                || self.is_error(first)
                || self.is_error(second)
                || self.class_distance(first, second).or(self.class_distance(second, first)).is_some()
        };
        match (self.kind(first), self.kind(second)) {
            _ if ![first, second].iter().all(|&ty| self.is_address(ty) || is_procedural(ty)) => false,
            _ if is_untyped(first) || is_untyped(second) => true,
            (TypeKind::Pointer(first), TypeKind::Pointer(second))
            | (TypeKind::ClassReference(first), TypeKind::ClassReference(second)) => are_related(first, second),
            (TypeKind::Procedure(first, _), TypeKind::Procedure(second, _)) => self.signature_fits(first, second),
            _ => are_related(first, second) || (self.cx.place.is_template && self.is_instance_pointer(first)),
        }
    }
}
