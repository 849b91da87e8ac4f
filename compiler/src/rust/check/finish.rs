//! Ends the checking of a body: applies the default types, and replaces every variable by its value.

use super::Checker;
use crate::rust::hir::Crate;
use crate::rust::ty::{HAS_ERROR, HAS_VAR, Predicate, Ty, TyKind};
use crate::rust::typed::{Body, ExprId, ExprKind, Literal};
use crate::source::Span;
use crate::support::{BitSet, Map};

impl Checker<'_, '_> {
    pub(super) fn finish(mut self) -> Body {
        self.settle();
        self.infer.default_literals();
        self.settle();
        for cast in std::mem::take(&mut self.open_casts) {
            self.decide_cast(cast);
        }
        for var in std::mem::take(&mut self.diverging_vars) {
            if self.infer.is_unknown(var) {
                self.infer.unify(var, Ty::NEVER);
            }
        }
        self.settle();
        self.replace_vars();
        if let Some(obligation) = self.infer.first_undecided() {
            let detail = match self.infer.resolve_predicate(obligation.predicate) {
                Predicate::Trait(bound) => format!("cannot choose an impl of `{}`", self.types.display_trait(bound)),
                Predicate::Projection { item, .. } => format!("cannot work out `{}`", self.types.name_of(item)),
            };
            self.report_unknown(obligation.cause.span, &detail);
        }
        if !self.has_errors() {
            self.check_literals();
            self.check_sizes();
        }
        self.body.has_errors = self.has_errors();
        self.body
    }

    fn replace_vars(&mut self) {
        let (types, infer, body) = (self.types, &self.infer, &mut self.body);
        let mut resolved: Map<Ty, Ty> = Map::new();
        let mut first_unknown: Option<(Ty, Span)> = None;
        let mut is_erroneous = false;
        let mut replace = |ty: Ty, span: Span| {
            let mut ty = infer.shallow(ty);
            if ty.has(HAS_VAR) {
                ty = *resolved.get_or_insert_with(ty, || infer.resolve(ty));
            }
            is_erroneous |= ty.has(HAS_ERROR);
            if !ty.has(HAS_VAR) {
                return ty;
            }
            first_unknown.get_or_insert((ty, span));
            Ty::ERROR
        };
        for local in body.locals.values_mut() {
            local.ty = replace(local.ty, local.span);
        }
        for expr in body.exprs.values_mut() {
            expr.ty = replace(expr.ty, expr.span);
            if let ExprKind::Const(_, args) = &mut expr.kind {
                *args = types.map_list(args, HAS_VAR, |ty| replace(ty, expr.span));
            }
        }
        for pattern in body.patterns.values_mut() {
            pattern.ty = replace(pattern.ty, pattern.span);
        }
        for closure in body.closures.values_mut() {
            closure.signature = types.map_list(closure.signature, HAS_VAR, |ty| replace(ty, closure.span));
        }
        for (def, hidden) in &mut body.hidden_types {
            *hidden = replace(*hidden, types.hir.definition(*def).span);
        }
        body.has_errors |= is_erroneous;
        if let Some((ty, span)) = first_unknown {
            self.report_unknown(span, &format!("cannot infer all of `{}`", self.show(ty)));
        }
    }

    /// Refuses integer literals that do not fit their types, and negation of unsigned values.
    fn check_literals(&self) {
        let types = self.types;
        let mut negated: BitSet<ExprId> = BitSet::default();
        for (id, expr) in self.body.exprs.iter().rev() {
            match expr.kind {
                ExprKind::Negate(operand) => {
                    negated.insert(operand);
                    if expr.ty.is_integer() && !expr.ty.is_signed() {
                        types.error(expr.span, format!("cannot negate a value of type `{}`", self.show(expr.ty)));
                    }
                }
                ExprKind::Literal(Literal::Int(value)) if value > 127 && expr.ty.is_integer() => {
                    let value = if negated.contains(id) { value.wrapping_neg() } else { value } as i128;
                    if types.wrap_integer(value, expr.ty) != value {
                        types.error(expr.span, format!("this literal is out of range for `{}`", self.show(expr.ty)));
                    }
                }
                _ => {}
            }
        }
    }

    /// Refuses unsized variables, and unsized arguments for the user's parameters that do not say `?Sized`.
    fn check_sizes(&self) {
        let types = self.types;
        for local in self.body.locals.values() {
            types.refuse_unsized(local.ty, local.span);
        }
        for expr in self.body.exprs.values().filter(|expr| matches!(expr.kind, ExprKind::Function)) {
            let TyKind::FnDef(def, args) = types.kind(expr.ty) else { continue };
            if !args.is_empty() && types.hir.definition(def).origin == Crate::User {
                for (_, &ty) in args.iter().enumerate().filter(|&(index, _)| types.parameter(def, index).sized) {
                    types.refuse_unsized(ty, expr.span);
                }
            }
        }
    }
}
