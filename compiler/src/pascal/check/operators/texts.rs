//! Joining and comparing texts, and joining dynamic arrays.

use super::super::type_names::TextForm;
use super::*;

/// Constants that name each other can double in length at each step.
const MAX_JOINED_TEXT: usize = 1 << 24;

impl Checker<'_> {
    pub(super) fn text_operation(&mut self, operation: Operation) -> Option<ExprId> {
        let Operation { operator, left, right, span } = operation;
        let (first, second) = (self.text_form(self.type_of(left))?, self.text_form(self.type_of(right))?);
        let forms = [first.0, second.0];
        let is_addressing = forms.contains(&TextForm::Pointer)
            && forms.iter().all(|&it| it == TextForm::Pointer || it == TextForm::Array);
        // A pointer and an array are equal by address, but are joined and ordered as text.
        if !(operator == BinaryOperator::Add || is_comparison(operator))
            || (is_addressing && (first.0 == second.0 || (is_equality(operator) && first.1 == second.1)))
        {
            return None;
        }
        let is_wide = first.1 || second.1;
        if let Some(folded) = self.fold_texts(operation, is_wide) {
            return Some(folded);
        } else if forms == [TextForm::Character; 2] && operator != BinaryOperator::Add {
            return Some(self.finish(operation, TypeId::WIDE_CHAR));
        }
        let ty = self.common_string(&[left, right]);
        let (left, right) = (self.string_operand(left, ty, operator), self.string_operand(right, ty, operator));
        if operator != BinaryOperator::Add {
            return Some(self.expr(ExprKind::Binary(operator, left, right), TypeId::BOOLEAN, span));
        }
        Some(self.concatenation(left, right, ty, span))
    }

    fn fold_texts(&mut self, operation: Operation, is_wide: bool) -> Option<ExprId> {
        let Operation { operator, left, right, span } = operation;
        if self.constant_length(left)? + self.constant_length(right)? > MAX_JOINED_TEXT {
            self.give_up(span, format!("this constant is longer than {MAX_JOINED_TEXT} characters"));
            return Some(self.error_expr(span));
        }
        let (constant, order, ty) = if is_wide {
            let (left, right) = (self.wide_units(left), self.wide_units(right));
            (Constant::WideText([&left[..], &right[..]].concat().into()), left.cmp(&right), TypeId::WIDE_TEXT_LITERAL)
        } else {
            let (left, right) = (self.narrow_bytes(left, TypeId::PCHAR), self.narrow_bytes(right, TypeId::PCHAR));
            (Constant::Text([&left[..], &right[..]].concat().into()), left.cmp(&right), TypeId::TEXT_LITERAL)
        };
        Some(match fold::comparison(operator, order) {
            Some(holds) => self.boolean_constant(holds, span),
            None => self.constant(constant, ty, span),
        })
    }

    /// The kind of string in which texts are joined or compared.
    pub fn common_string(&self, operands: &[ExprId]) -> TypeId {
        let types = || operands.iter().map(|&operand| self.type_of(operand));
        let needs_long = |ty: TypeId| match self.text_form(ty) {
            Some((TextForm::Array, _)) => !(1..=255).contains(&self.program.size(ty)),
            form => matches!(form, Some((TextForm::Pointer | TextForm::Literal, _))),
        };
        if types().any(|ty| self.text_form(ty).is_some_and(|form| form.1)) {
            return types().find(|&ty| ty == TypeId::WIDE_STRING).unwrap_or(TypeId::UNICODE_STRING);
        }
        let default = if types().any(needs_long) { self.default_string() } else { TypeId::SHORT_STRING };
        types().find(|&ty| self.is_counted_string(ty)).unwrap_or(default)
    }

    /// Strings of the right kind keep their own capacity or code page, and characters are joined as they are.
    fn string_operand(&mut self, value: ExprId, ty: TypeId, operator: BinaryOperator) -> ExprId {
        let from = self.type_of(value);
        let is_kept = match (self.text_form(from), self.text_form(ty)) {
            (Some((TextForm::Character, is_wide)), Some((_, to_wide))) => {
                operator == BinaryOperator::Add && is_wide == to_wide
            }
            (Some((TextForm::String(_), is_wide)), Some((_, to_wide))) => {
                is_wide == to_wide && self.is_short_string(from) == self.is_short_string(ty)
            }
            _ => false,
        };
        if is_kept { value } else { self.convert(value, ty) }
    }

    pub fn concatenation(&mut self, left: ExprId, right: ExprId, ty: TypeId, span: Span) -> ExprId {
        let mut parts = match &mut self.program.exprs[left] {
            Expr { kind: ExprKind::Concatenate(parts), ty: left_type, .. } if *left_type == ty => std::mem::take(parts),
            _ => vec![left],
        };
        parts.push(right);
        self.expr(ExprKind::Concatenate(parts), ty, span)
    }

    /// AnsiStrings that are joined for an assignment go straight to the target's code page, not through the first one's.
    pub fn join_in_code_page_of(&mut self, value: ExprId, target: TypeId) {
        let is_ansi = |ty: TypeId| matches!(self.program.string(ty), Some(StringKind::Ansi { .. }));
        let is_joined = matches!(self.program.exprs[value].kind, ExprKind::Concatenate(_));
        if is_joined && is_ansi(self.type_of(value)) && is_ansi(target) {
            self.program.exprs[value].ty = target;
        }
    }

    pub(super) fn array_operation(&mut self, operation: Operation) -> Option<ExprId> {
        let Operation { operator, left, right, span } = operation;
        if operator != BinaryOperator::Add || !self.has(Flag::ArrayOperators) {
            return None;
        }
        let Some(ty) = [left, right]
            .into_iter()
            .map(|it| self.type_of(it))
            .find(|&ty| matches!(self.kind(ty), TypeKind::DynamicArray(_)))
        else {
            let items = [self.bracket_items(left), self.bracket_items(right)].concat();
            let are_brackets = self.type_of(left) == TypeId::BRACKETS && self.type_of(right) == TypeId::BRACKETS;
            return are_brackets.then(|| self.expr(ExprKind::SetOf(items), TypeId::BRACKETS, span));
        };
        self.builtin_plan(left, ty).and(self.builtin_plan(right, ty))?;
        let (left, right) = (self.convert(left, ty), self.convert(right, ty));
        Some(self.concatenation(left, right, ty, span))
    }
}
