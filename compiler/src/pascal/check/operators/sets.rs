//! `in`, and the operators on sets.

use super::*;

impl Checker<'_> {
    pub(super) fn membership(&mut self, element: ExprId, set: ExprId, span: Span) -> Option<ExprId> {
        let class = |ty: TypeId| {
            self.program.ordinal_class(ty).map(|it| if it == OrdinalClass::WideChar { OrdinalClass::Char } else { it })
        };
        let member_type = match self.kind_of(set) {
            TypeKind::Set { element, .. } => element,
            _ => self.bracket_items(set).first().map_or(TypeId::VOID, |item| self.type_of(item.0)),
        };
        let is_convertible = self.is_variant(self.type_of(element)) && member_type != TypeId::VOID;
        let fits = class(self.type_of(element))
            .is_some_and(|it| member_type == TypeId::VOID || Some(it) == class(member_type));
        if !fits && !is_convertible && !self.is_error(member_type) {
            return None;
        }
        let element = if is_convertible { self.convert(element, member_type) } else { element };
        // Turbo Pascal looks only at the low byte.
        let is_truncated = self.switches.mode == Mode::TurboPascal && self.program.is_integer(self.type_of(element));
        let element = if is_truncated { self.cast(element, TypeId::BYTE, span) } else { element };
        let is_outside = |value: ExprId| self.program.integer(value).is_some_and(|value| !(0..=255).contains(&value));
        let items = if self.type_of(set) == TypeId::BRACKETS { self.bracket_items(set) } else { Vec::new() };
        let set = if items.iter().any(|item| is_outside(item.0) || item.1.is_some_and(is_outside)) {
            let ty = self.set_type(TypeId::BYTE);
            self.expr(ExprKind::SetOf(items), ty, span)
        } else {
            self.settle(set)
        };
        Some(match (self.program.integer(element), self.program.constant(set)) {
            _ if self.is_wrong(set) => set,
            (Some(member), Some(&Constant::Set(set))) => {
                self.boolean_constant(u8::try_from(member).is_ok_and(|it| set.contains(it)), span)
            }
            _ => self.expr(ExprKind::In(element, set), TypeId::BOOLEAN, span),
        })
    }

    /// The type for brackets that meet a set: the set's own, if it is sure to hold them.
    fn settle_beside(&mut self, value: ExprId, other: TypeId) -> ExprId {
        let TypeKind::Set { element, .. } = self.kind(other) else { return self.settle(value) };
        let (low, high) = self.program.bounds(element).unwrap_or((0, -1));
        let fits = |item: ExprId| match self.program.integer(item) {
            Some(member) => low <= member && member <= high,
            None => self.is_within(self.type_of(item), element),
        };
        let is_held = self.type_of(value) == TypeId::BRACKETS
            && self.bracket_items(value).iter().all(|item| fits(item.0) && item.1.is_none_or(fits));
        if is_held && self.builtin_plan(value, other).is_some() {
            self.convert(value, other)
        } else {
            self.settle(value)
        }
    }

    pub(super) fn set_operation(&mut self, operation: Operation) -> Option<ExprId> {
        fold::sets(operation.operator, SetValue::default(), SetValue::default())?;
        let is_array = |value: ExprId| {
            self.type_of(value) == TypeId::BRACKETS
                && self.bracket_items(value).iter().any(|it| self.program.ordinal(self.type_of(it.0)).is_none())
        };
        if is_array(operation.left) || is_array(operation.right) {
            return self.array_operation(operation);
        }
        let left = self.settle_beside(operation.left, self.type_of(operation.right));
        let right = self.settle_beside(operation.right, self.type_of(left));
        let (TypeKind::Set { element: first, .. }, TypeKind::Set { element: second, .. }) =
            (self.kind_of(left), self.kind_of(right))
        else {
            return Some(self.error_expr(operation.span));
        };
        let ty = match (self.program.ordinal(first), self.program.ordinal(second)) {
            (Some(first), Some(second)) if first.class != second.class => return None,
            _ if second == TypeId::VOID || self.is_within(second, first) => self.type_of(left),
            (Some(first), Some(second)) if first.low < second.low || first.high > second.high => {
                let element = self.ordinal_type(first.class, first.low.min(second.low), first.high.max(second.high), 1);
                self.set_type(element)
            }
            _ => self.type_of(right),
        };
        if let (Some(&Constant::Set(first)), Some(&Constant::Set(second))) =
            (self.program.constant(left), self.program.constant(right))
        {
            let ty = if is_comparison(operation.operator) { TypeId::BOOLEAN } else { ty };
            return Some(self.constant(fold::sets(operation.operator, first, second)?, ty, operation.span));
        }
        Some(self.finish(Operation { left, right, ..operation }, ty))
    }
}
