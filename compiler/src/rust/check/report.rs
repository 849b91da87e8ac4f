//! Words the checker's errors, and keeps one mistake from yielding several.

use super::Checker;
use crate::diagnostics::{Diagnostic, did_you_mean};
use crate::rust::hir::{Crate, DefId, Member};
use crate::rust::traits::{Obligation, VarKind};
use crate::rust::ty::{HAS_ERROR, HAS_VAR, Predicate, Ty, TyKind};
use crate::rust::typed::ExprId;
use crate::source::Span;
use crate::support::Name;

impl Checker<'_, '_> {
    pub(super) fn error(&mut self, span: Span, message: impl Into<String>) -> ExprId {
        self.types.error(span, message);
        self.invalid(span)
    }

    /// Reports what `word` says about the spelling of `ty`, unless the type is the result of an earlier mistake.
    pub(super) fn error_about(&mut self, ty: Ty, span: Span, word: impl FnOnce(&str) -> String) -> ExprId {
        if !self.is_erroneous(ty) {
            self.types.error(span, word(&self.show(ty)));
        }
        self.invalid(span)
    }

    pub(super) fn is_erroneous(&self, ty: Ty) -> bool {
        self.infer.resolve(ty).has(HAS_ERROR)
    }

    pub(super) fn has_errors(&self) -> bool {
        self.body.has_errors || self.types.hir.session.diagnostics.error_count() > self.errors_before
    }

    pub(super) fn show(&self, ty: Ty) -> String {
        self.types.display(self.presentable(ty))
    }

    /// Resolves `ty`, and gives the open types of literals their customary names.
    fn presentable(&self, ty: Ty) -> Ty {
        let ty = self.infer.shallow(ty);
        let named = |name| self.types.intern(TyKind::Param(0, self.types.hir.name(name)));
        match self.infer.var_kind(ty) {
            Some(VarKind::Integer) => named("{integer}"),
            Some(VarKind::Float) => named("{float}"),
            None if ty.has(HAS_VAR) => self.types.map_parts(ty, |part| self.presentable(part)),
            _ => ty,
        }
    }

    /// Unifies, or reports that the types differ.
    pub(super) fn demand(&mut self, expected: Ty, found: Ty, span: Span) -> bool {
        let fits = self.infer.try_unify(expected, found);
        if !fits {
            self.report_mismatch(expected, found, span);
        }
        fits
    }

    pub(super) fn report_mismatch(&mut self, expected: Ty, found: Ty, span: Span) {
        if !self.is_erroneous(expected) && !self.is_erroneous(found) {
            self.types.error(span, self.types.describe_mismatch(self.presentable(expected), self.presentable(found)));
        }
    }

    /// An unknown type is usually the consequence of another mistake, if there is one.
    pub(super) fn report_unknown(&mut self, span: Span, detail: &str) {
        if !self.has_errors() {
            self.types.error(span, format!("type annotations needed: {detail}"));
        }
        self.body.has_errors = true;
    }

    pub(super) fn describe(&self, predicate: Predicate) -> String {
        self.types.describe_unmet(self.types.map_predicate(predicate, HAS_VAR, |ty| self.presentable(ty)))
    }

    pub(super) fn report_unmet(&mut self, obligation: Obligation) {
        let span = obligation.cause.span;
        let mut predicate = obligation.predicate;
        let overflowed = self.infer.take_overflow();
        let is_new = std::mem::replace(&mut self.last_unmet, span) != span;
        if let Predicate::Projection { item, args, value } = predicate {
            let bound = self.types.bound_of(predicate);
            if is_new && !overflowed && self.infer.may_hold(bound) {
                let found = self.infer.associated_type(item, args);
                if !self.infer.is_unknown(found) {
                    return self.report_mismatch(value, found, span);
                }
            }
            self.infer.unify(value, Ty::ERROR);
            predicate = Predicate::Trait(bound);
        }
        if is_new && overflowed {
            self.types.error(span, "the bounds needed here nest too deeply, or depend on themselves");
        } else if is_new {
            self.types.error(span, self.describe(predicate));
        }
    }

    /// `what` is "method" or the like; `owners` are the types that were searched, the written one first.
    pub(super) fn report_missing_member(&mut self, what: &str, member: Member, owners: &[Ty]) -> ExprId {
        let (types, name) = (self.types, self.types.hir.text(member.name));
        if owners.iter().any(|&ty| self.is_erroneous(ty)) {
            return self.invalid(member.span);
        }
        let is_builtin = |def| types.hir.definition(def).origin != Crate::User;
        let (is_open, is_of_library) = match types.kind(self.infer.shallow(owners[owners.len() - 1])) {
            TyKind::Var(_) => (true, false),
            TyKind::Adt(def, _) | TyKind::Dyn(def, _) | TyKind::Opaque(def, _) => (false, is_builtin(def)),
            TyKind::Param(..) | TyKind::Projection(..) => (false, false),
            _ => (false, true),
        };
        let message = format!("no {what} named `{name}` found for `{}`", self.show(owners[0]));
        let mut error = Diagnostic::error(member.span, message);
        if is_open {
            error.message += "; its type must be known here";
        } else if is_of_library {
            error.message += "; if Rust's standard library has it, it is missing from builtin/std";
            for (span, owner) in owners.iter().filter_map(|&owner| Some((self.home_of_methods(owner)?, owner))) {
                error = error.note(
                    Span { start: span.start, end: span.start },
                    format!("a method of `{}` would be added here", self.show(owner)),
                );
            }
        }
        types.hir.session.diagnostics.report(error);
        self.suggest(member, |this, name| this.offers(owners, Member { name, ..member }));
        self.invalid(member.span)
    }

    /// Where `std` keeps the methods of `ty`: in its largest inherent impl, or else in `Iterator`.
    fn home_of_methods(&self, ty: Ty) -> Option<Span> {
        let (types, head) = (self.types, self.types.kind(self.infer.shallow(ty)).head());
        let inherent = types.impls_for(None, head).iter().map(|header| header.def);
        let of_std = inherent.filter(|&def| types.hir.definition(def).origin == Crate::Std);
        let iterator = types.lang.iterator.filter(|&iterator| !types.impls_for(Some(iterator), head).is_empty());
        let home = of_std.max_by_key(|&def| types.hir.members(def).len()).or(iterator)?;
        Some(types.hir.definition(home).span)
    }

    /// Follows an error about `member` with the nearest spelling that `exists`.
    pub(super) fn suggest(&mut self, member: Member, exists: impl Fn(&mut Self, Name) -> bool) {
        let hir = &self.types.hir;
        if !hir.session.diagnostics.wants_advice(member.span) {
            return;
        }
        let found = hir.names_resembling(member.name).into_iter().find(|&name| exists(self, name));
        hir.session.diagnostics.advise(member.span, found.map(|name| did_you_mean(hir.text(name))));
    }

    pub(super) fn report_private(&mut self, what: &str, member: Member) -> ExprId {
        self.error(member.span, format!("the {what} `{}` is private", self.types.hir.text(member.name)))
    }

    /// Finds an item of a trait that the language relies on.
    pub(super) fn lang_member(&mut self, of_trait: Option<DefId>, name: &str, span: Span) -> Option<DefId> {
        let hir = &self.types.hir;
        let name_id = hir.name(name);
        let member = of_trait.and_then(|def| hir.value_member(def, name_id).or_else(|| hir.type_member(def, name_id)));
        if member.is_none() {
            self.types.error(span, format!("this needs `{name}`, which is missing from builtin/"));
        }
        member
    }
}
