//! Checks unary, binary and compound operators: built in on scalars, and calls of the operator traits otherwise.

use super::{Checker, Expect};
use crate::rust::hir::{self, BinaryOperator, DefId, Mutability, UnaryOperator};
use crate::rust::lang_items::OPERATORS;
use crate::rust::traits::VarKind;
use crate::rust::ty::{Ty, TyKind};
use crate::rust::typed::{ExprId, ExprKind};
use crate::source::Span;

/// The groups of types that have operators built in.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Scalar {
    Integer,
    Float,
    Bool,
    Char,
    Pointer,
}

/// The right operand, once checked.
enum Operand {
    BuiltIn(ExprId),
    Overloaded(ExprId),
    Invalid,
}

fn is_comparison(operator: BinaryOperator) -> bool {
    (BinaryOperator::Equal as usize..=BinaryOperator::GreaterEqual as usize).contains(&(operator as usize))
}

fn is_shift(operator: BinaryOperator) -> bool {
    matches!(operator, BinaryOperator::ShiftLeft | BinaryOperator::ShiftRight)
}

impl Scalar {
    fn has(self, operator: BinaryOperator) -> bool {
        match operator {
            BinaryOperator::BitAnd | BinaryOperator::BitOr | BinaryOperator::BitXor => {
                matches!(self, Scalar::Integer | Scalar::Bool)
            }
            _ if is_shift(operator) => self == Scalar::Integer,
            _ => is_comparison(operator) || matches!(self, Scalar::Integer | Scalar::Float),
        }
    }
}

impl Checker<'_, '_> {
    fn scalar(&self, ty: Ty) -> Option<Scalar> {
        let ty = self.infer.shallow(ty);
        match (self.types.kind(ty), self.infer.var_kind(ty)) {
            (TyKind::Int(_), _) | (_, Some(VarKind::Integer)) => Some(Scalar::Integer),
            (TyKind::Float(_), _) | (_, Some(VarKind::Float)) => Some(Scalar::Float),
            (TyKind::Bool, _) => Some(Scalar::Bool),
            (TyKind::Char, _) => Some(Scalar::Char),
            (TyKind::Ptr(..) | TyKind::FnPtr(_), _) => Some(Scalar::Pointer),
            _ => None,
        }
    }

    pub(super) fn check_unary(
        &mut self,
        operator: UnaryOperator,
        operand: hir::ExprId,
        expect: Expect,
        span: Span,
    ) -> ExprId {
        let lang = &self.types.lang;
        let (symbol, of_trait, method) = match operator {
            UnaryOperator::Deref => return self.check_deref(operand, span),
            UnaryOperator::Negate => ('-', lang.negate, "neg"),
            UnaryOperator::Not => ('!', lang.not, "not"),
        };
        let mut value = self.check(operand, expect.any().map_or(Expect::Nothing, Expect::Hint));
        if self.type_of(value) == Ty::NEVER {
            value = self.coerce(value, if operator == UnaryOperator::Not { Ty::BOOL } else { Ty::I32 });
        }
        let ty = self.known(self.type_of(value));
        match (operator, self.scalar(ty)) {
            (UnaryOperator::Negate, Some(Scalar::Integer | Scalar::Float)) => {
                self.add(ExprKind::Negate(value), ty, span)
            }
            (UnaryOperator::Not, Some(Scalar::Integer | Scalar::Bool)) => self.add(ExprKind::Not(value), ty, span),
            _ if self.may_implement(of_trait, &[ty]) => self.call_lang(of_trait, method, &[ty], vec![value], span),
            _ => self.error_about(ty, span, |ty| format!("cannot apply `{symbol}` to a value of type `{ty}`")),
        }
    }

    fn may_implement(&mut self, of_trait: Option<DefId>, args: &[Ty]) -> bool {
        of_trait.is_some_and(|def| self.infer.may_hold(self.types.trait_ref(def, args)))
    }

    pub(super) fn check_binary(
        &mut self,
        operator: BinaryOperator,
        left: hir::ExprId,
        right: hir::ExprId,
        span: Span,
    ) -> ExprId {
        if matches!(operator, BinaryOperator::And | BinaryOperator::Or) {
            let left = self.check_coerced(left, Ty::BOOL);
            let (right, _) = self.check_branch(|this| this.check_coerced(right, Ty::BOOL));
            return self.add(ExprKind::Binary(operator, left, right), Ty::BOOL, span);
        }
        let left = self.check_value(left);
        let (left_type, of_trait) = (self.type_of(left), self.types.lang.operator_trait(operator));
        let right = match self.check_right_operand(operator, of_trait, left_type, right, span) {
            Operand::Invalid => return self.invalid(span),
            Operand::Overloaded(right) => right,
            Operand::BuiltIn(right) => {
                let ty = if is_comparison(operator) { Ty::BOOL } else { left_type };
                return self.add(ExprKind::Binary(operator, left, right), ty, span);
            }
        };
        let args = [left_type, self.type_of(right)];
        let values = match is_comparison(operator) {
            true => vec![self.borrow(Mutability::Immutable, left), self.borrow(Mutability::Immutable, right)],
            false => vec![left, right],
        };
        let call = self.call_lang(of_trait, OPERATORS[operator as usize].method, &args, values, span);
        if let Some(result) = self.relate_referenced_scalars(operator, args[0], args[1]) {
            self.infer.try_unify(self.type_of(call), result);
        }
        call
    }

    pub(super) fn check_compound_assign(
        &mut self,
        operator: BinaryOperator,
        place: hir::ExprId,
        value: hir::ExprId,
        span: Span,
    ) -> ExprId {
        let place = self.check_assigned(place);
        let (ty, of_trait) = (self.type_of(place), self.types.lang.compound_operator_trait(operator));
        match self.check_right_operand(operator, of_trait, ty, value, span) {
            Operand::Invalid => self.invalid(span),
            Operand::BuiltIn(value) => {
                self.use_mutably(place);
                self.add(ExprKind::AssignOp(operator, place, value), Ty::UNIT, span)
            }
            Operand::Overloaded(value) => {
                self.relate_referenced_scalars(operator, ty, self.type_of(value));
                let method = format!("{}_assign", OPERATORS[operator as usize].method);
                let borrowed = self.borrow(Mutability::Mutable, place);
                self.call_lang(of_trait, &method, &[ty, self.type_of(value)], vec![borrowed, value], span)
            }
        }
    }

    fn check_right_operand(
        &mut self,
        operator: BinaryOperator,
        of_trait: Option<DefId>,
        left: Ty,
        right: hir::ExprId,
        span: Span,
    ) -> Operand {
        let left = self.known(left);
        let value = match self.scalar(left).filter(|scalar| scalar.has(operator)) {
            Some(Scalar::Pointer) => return Operand::BuiltIn(self.check_coerced(right, left)),
            Some(_) => self.check(right, Expect::Nothing),
            None => self.check_overloaded_operand(of_trait, left, right),
        };
        let right = self.known(self.type_of(value));
        if let Some(scalar) = self.scalar(left).filter(|scalar| scalar.has(operator)) {
            // A scalar can only be compared with its own type.
            if right == Ty::NEVER || (is_comparison(operator) && self.infer.is_unknown(right)) {
                return Operand::BuiltIn(self.coerce(value, left));
            }
            if self.scalar(right) == Some(scalar) {
                return Operand::BuiltIn(if is_shift(operator) { value } else { self.coerce(value, left) });
            }
        }
        if self.may_implement(of_trait, &[left, right]) {
            return Operand::Overloaded(value);
        }
        if !self.is_erroneous(right) {
            let (symbol, right) = (OPERATORS[operator as usize].symbol, self.show(right));
            self.error_about(left, span, |left| format!("cannot apply `{symbol}` to `{left}` and `{right}`"));
        }
        Operand::Invalid
    }

    /// Where the left type has just one impl of the trait, that decides what the right operand is coerced to.
    fn check_overloaded_operand(&mut self, of_trait: Option<DefId>, left: Ty, right: hir::ExprId) -> ExprId {
        let types = self.types;
        let expected = self.new_var();
        if let Some(def) = of_trait {
            self.infer.blame(self.source.exprs[right].span);
            self.infer.infer_from(types.trait_ref(def, &[left, expected]));
        }
        let value = self.check(right, Expect::Type(expected));
        self.try_coerce(value, expected).unwrap_or(value)
    }

    /// With a reference on either side, as in `&a + 1`, numbers must still agree. Returns the result's type.
    fn relate_referenced_scalars(&mut self, operator: BinaryOperator, left: Ty, right: Ty) -> Option<Ty> {
        let [left, right] = [left, right].map(|ty| match self.types.kind(self.infer.shallow(ty)) {
            TyKind::Ref(_, target) => target,
            _ => ty,
        });
        let scalar = self.scalar(left).filter(|scalar| scalar.has(operator))?;
        let agree = self.scalar(right) == Some(scalar) && (is_shift(operator) || self.infer.try_unify(left, right));
        (agree && !is_comparison(operator)).then_some(left)
    }
}
