//! Checks `as`. A cast constrains no type, so its kind is decided after the rest of the body.

use super::{Checker, Expect};
use crate::rust::hir::{self, DefKind};
use crate::rust::ty::{HAS_VAR, Ty, TyKind};
use crate::rust::typed::{CastKind, ExprId, ExprKind};
use crate::source::Span;

impl Checker<'_, '_> {
    pub(super) fn check_cast(&mut self, operand: hir::ExprId, written: &hir::Type, span: Span) -> ExprId {
        let types = self.types;
        let target = self.written_type(written);
        let hint = match (types.kind(target), &self.source.exprs[operand].kind) {
            (TyKind::Char, hir::ExprKind::Literal(_)) => Ty::U8,
            (TyKind::Ptr(..), hir::ExprKind::Literal(_)) => Ty::USIZE,
            _ => target,
        };
        let mut value = self.check(operand, Expect::Hint(hint));
        let source = self.known(self.type_of(value));
        // `&x as *const _` takes the rest of its type from `x`, while `pointer as *const _` takes it from its use.
        let is_open = match types.kind(source) {
            TyKind::Var(_) => true,
            TyKind::Ptr(..) if target.has(HAS_VAR) => true,
            _ => target.as_primitive().is_some() || target.as_var().is_some(),
        };
        if !is_open {
            value = self.try_coerce(value, target).unwrap_or(value);
        }
        let cast = self.add(ExprKind::Cast(CastKind::Identity, value), target, span);
        self.open_casts.push(cast);
        cast
    }

    pub(super) fn decide_cast(&mut self, cast: ExprId) {
        let ExprKind::Cast(_, value) = self.body.exprs[cast].kind else { return };
        let (target, span) = (self.type_of(cast), self.span_of(cast));
        let (kind, value) = match self.try_coerce(value, target) {
            Some(coerced) => (Some(CastKind::Identity), coerced),
            None => {
                let value = self.pointer_from(value, target);
                (self.cast_kind(self.infer.resolve(self.type_of(value)), self.infer.resolve(target)), value)
            }
        };
        match kind {
            Some(kind) => self.body.exprs[cast].kind = ExprKind::Cast(kind, value),
            None if self.is_erroneous(target) => {}
            None => {
                let target = self.show(target);
                self.error_about(self.type_of(value), span, |source| format!("cannot cast `{source}` as `{target}`"));
            }
        }
    }

    /// A function item is cast as a function pointer, and a reference to an array as a pointer to its first element.
    fn pointer_from(&mut self, value: ExprId, target: Ty) -> ExprId {
        let types = self.types;
        let source = self.infer.resolve(self.type_of(value));
        let pointer = match (types.kind(source), types.kind(self.infer.resolve(target))) {
            (TyKind::FnDef(..), _) => {
                self.infer.signature_of(source).map(|signature| types.intern(TyKind::FnPtr(signature)))
            }
            (TyKind::Ref(_, array), TyKind::Ptr(mutability, wanted)) => match types.kind(array) {
                TyKind::Array(element, _) if self.infer.try_unify(element, wanted) => {
                    Some(types.pointer(mutability, array))
                }
                _ => None,
            },
            _ => None,
        };
        pointer.and_then(|pointer| self.try_coerce(value, pointer)).unwrap_or(value)
    }

    fn cast_kind(&self, source: Ty, target: Ty) -> Option<CastKind> {
        let types = self.types;
        match (types.kind(source), types.kind(target)) {
            (TyKind::Int(_) | TyKind::Float(_), TyKind::Int(_) | TyKind::Float(_))
            | (TyKind::Bool | TyKind::Char, TyKind::Int(_)) => Some(CastKind::Numeric),
            (TyKind::Int(_), TyKind::Char) if source == Ty::U8 => Some(CastKind::Numeric),
            (TyKind::Adt(def, _), TyKind::Int(_)) if types.hir.kind(def) == DefKind::Enum => types
                .hir
                .adt(def)
                .variants
                .iter()
                .all(|variant| variant.fields.is_empty())
                .then_some(CastKind::Discriminant),
            (TyKind::Ptr(_, from), TyKind::Ptr(_, to)) => {
                // A generic parameter may stand for an unsized type.
                let may_be_wide = !types.is_sized(from) || matches!(types.kind(types.tail(from)), TyKind::Param(..));
                (types.is_sized(to) || may_be_wide).then_some(CastKind::Pointer)
            }
            (TyKind::Ptr(_, pointee), TyKind::Int(_))
            | (TyKind::Int(_) | TyKind::FnPtr(_), TyKind::Ptr(_, pointee)) => {
                types.is_sized(pointee).then_some(CastKind::Pointer)
            }
            (TyKind::FnPtr(_), TyKind::Int(_)) => Some(CastKind::Pointer),
            _ => None,
        }
    }
}
