//! Checks places: fields, elements and pointer targets, and what borrows or assigns them.
//!
//! An overloaded `*` or `[]` is first built with `Deref` or `Index`. `use_mutably` changes that afterwards, once the
//! expression around it turns out to need `DerefMut` or `IndexMut`.

use super::{Checker, Expect};
use crate::rust::hir::{self, DefKind, Member, Mutability};
use crate::rust::traits::VarKind;
use crate::rust::ty::{Ty, TyKind};
use crate::rust::typed::{CastKind, ExprId, ExprKind, LocalId};
use crate::source::Span;

/// How many times a value is dereferenced implicitly. `Deref` impls can go round in a circle.
pub(super) const DEREF_LIMIT: usize = 64;

impl Checker<'_, '_> {
    pub(super) fn use_local(&mut self, local: LocalId, span: Span) -> ExprId {
        self.add(ExprKind::Local(local), self.infer.shallow(self.body.locals[local].ty), span)
    }

    /// What an implicit `*` yields, known as far as possible.
    pub(super) fn deref_target(&mut self, ty: Ty) -> Option<Ty> {
        let types = self.types;
        let ty = self.infer.shallow(ty);
        let target = match types.kind(ty) {
            TyKind::Ref(_, target) => target,
            TyKind::Adt(def, args) if Some(def) == types.lang.owned_box => args[0],
            TyKind::Adt(..) | TyKind::Param(..) | TyKind::Projection(..) | TyKind::Opaque(..) | TyKind::Dyn(..) => {
                let bound = types.trait_ref(types.lang.deref?, &[ty]);
                if !self.infer.may_hold(bound) {
                    return None;
                }
                let item = types.hir.type_member(bound.def, types.hir.name("Target"))?;
                self.infer.associated_type(item, bound.args)
            }
            _ => return None,
        };
        Some(self.known(target))
    }

    /// `*value`, whose type is `target`.
    pub(super) fn deref(&mut self, mut value: ExprId, target: Ty) -> ExprId {
        let (ty, span) = (self.infer.shallow(self.type_of(value)), self.span_of(value));
        if !matches!(self.types.kind(ty), TyKind::Ref(..) | TyKind::Ptr(..)) && self.types.boxed_type(ty).is_none() {
            let borrowed = self.borrow(Mutability::Immutable, value);
            value = self.call_lang(self.types.lang.deref, "deref", &[ty], vec![borrowed], span);
        }
        self.add(ExprKind::Deref(value), target, span)
    }

    /// The array `place` as a place of type `slice`.
    pub(super) fn as_slice(&mut self, place: ExprId, slice: Ty) -> ExprId {
        let borrowed = self.borrow(Mutability::Immutable, place);
        let wide = self.cast(CastKind::Unsize, borrowed, self.types.reference(Mutability::Immutable, slice));
        self.deref(wide, slice)
    }

    pub(super) fn check_deref(&mut self, operand: hir::ExprId, span: Span) -> ExprId {
        let value = self.check(operand, Expect::Nothing);
        let ty = self.must_know(self.type_of(value), span);
        self.infer.blame(span);
        let target = match self.types.kind(ty) {
            TyKind::Ptr(_, target) => Some(target),
            _ => self.deref_target(ty),
        };
        let Some(target) = target else {
            return self.error_about(ty, span, |ty| format!("a value of type `{ty}` cannot be dereferenced"));
        };
        let place = self.deref(value, target);
        self.body.exprs[place].span = span;
        place
    }

    pub(super) fn check_field(&mut self, base: hir::ExprId, member: Member, span: Span) -> ExprId {
        let (types, hir) = (self.types, &self.types.hir);
        let base = self.check(base, Expect::Nothing);
        let mut place = base;
        let mut is_private = false;
        let mut searched = Vec::new();
        for _ in 0..DEREF_LIMIT {
            let ty = self.must_know(self.type_of(place), self.span_of(base));
            self.infer.blame(span);
            match types.kind(ty) {
                TyKind::Adt(def, args) if hir.kind(def) != DefKind::Enum => {
                    let fields = &hir.adt(def).variants[0].fields;
                    if let Some(position) = fields.iter().position(|field| field.name == member.name) {
                        if hir.is_visible(fields[position].visibility, member.scope) {
                            let ty = self.infer.instantiate(types.field_types(def, 0)[position], args);
                            return self.add(ExprKind::Field(place, position as u32), ty, span);
                        }
                        is_private = true;
                    }
                    searched.extend(fields.iter().filter(|field| hir.is_visible(field.visibility, member.scope)));
                }
                TyKind::Tuple(elements) => {
                    if let Some(position) = hir.text(member.name).parse().ok().filter(|&at: &usize| at < elements.len())
                    {
                        return self.add(ExprKind::Field(place, position as u32), elements[position], span);
                    }
                }
                TyKind::Error => return self.invalid(span),
                _ => {}
            }
            let Some(target) = self.deref_target(ty) else { break };
            place = self.deref(place, target);
        }
        if is_private {
            return self.report_private("field", member);
        }
        let invalid = self.error_about(self.type_of(base), member.span, |ty| {
            format!("`{ty}` has no field `{}`", hir.text(member.name))
        });
        self.suggest(member, |_, name| searched.iter().any(|field| field.name == name));
        invalid
    }

    pub(super) fn check_index(&mut self, base: hir::ExprId, index: hir::ExprId, span: Span) -> ExprId {
        let types = self.types;
        let base = self.check(base, Expect::Nothing);
        let index = self.check_value(index);
        let index_type = self.known(self.type_of(index));
        let is_integer = index_type.is_integer() || self.infer.var_kind(index_type) == Some(VarKind::Integer);
        let mut place = base;
        for _ in 0..DEREF_LIMIT {
            let ty = self.must_know(self.type_of(place), self.span_of(base));
            self.infer.blame(span);
            match types.kind(ty) {
                TyKind::Error => return self.invalid(span),
                TyKind::Array(element, _) | TyKind::Slice(element) if is_integer => {
                    let index = self.coerce(index, Ty::USIZE);
                    return self.add(ExprKind::Index(place, index), element, span);
                }
                // A vector's `Index` impl only leads to its slice, at the price of more code to instantiate.
                TyKind::Adt(def, _) if is_integer && Some(def) == types.lang.vec => {}
                _ => {
                    if let Some(element) = self.overloaded_index(place, ty, index, span) {
                        return element;
                    }
                }
            }
            place = match (types.kind(ty), self.deref_target(ty)) {
                (TyKind::Array(element, _), _) => self.as_slice(place, types.slice(element)),
                (_, Some(target)) => self.deref(place, target),
                _ => break,
            };
        }
        let index_type = self.show(index_type);
        self.error_about(self.type_of(base), span, |ty| {
            format!("a value of type `{ty}` cannot be indexed by `{index_type}`")
        })
    }

    /// `*Index::index(&place, index)`
    fn overloaded_index(&mut self, place: ExprId, ty: Ty, mut index: ExprId, span: Span) -> Option<ExprId> {
        let types = self.types;
        let index_trait = types.lang.index?;
        let mut index_type = self.infer.shallow(self.type_of(index));
        if matches!(types.kind(ty), TyKind::Ref(..)) {
            return None;
        }
        if !self.infer.may_hold(types.trait_ref(index_trait, &[ty, index_type])) {
            // The index may still coerce to the one type that is accepted.
            index_type = self.new_var();
            if matches!(types.kind(ty), TyKind::Array(..))
                || !self.infer.may_hold(types.trait_ref(index_trait, &[ty, index_type]))
            {
                return None;
            }
            self.infer.require_trait(index_trait, &[ty, index_type]);
            index = self.coerce(index, index_type);
        }
        let borrowed = self.borrow(Mutability::Immutable, place);
        let reference = self.call_lang(Some(index_trait), "index", &[ty, index_type], vec![borrowed, index], span);
        let TyKind::Ref(_, element) = types.kind(self.type_of(reference)) else { return Some(reference) };
        Some(self.deref(reference, element))
    }

    /// Notes that `place` is assigned or mutably borrowed.
    pub(super) fn use_mutably(&mut self, place: ExprId) {
        match self.body.exprs[place].kind {
            ExprKind::Field(base, _) | ExprKind::Index(base, _) => self.use_mutably(base),
            ExprKind::Deref(pointer) => match self.types.kind(self.infer.shallow(self.type_of(pointer))) {
                TyKind::Ref(Mutability::Immutable, _) => self.make_reference_mutable(pointer),
                TyKind::Ptr(..) => {}
                _ => self.use_mutably(pointer),
            },
            _ => {}
        }
    }

    /// Changes a shared reference that `deref`, `as_slice` or `overloaded_index` took into a mutable one.
    fn make_reference_mutable(&mut self, reference: ExprId) {
        let (types, lang, span) = (self.types, &self.types.lang, self.span_of(reference));
        let borrowed = match &self.body.exprs[reference].kind {
            ExprKind::Cast(CastKind::Unsize, borrowed) => *borrowed,
            ExprKind::Call(callee, values) if !values.is_empty() => {
                let (callee, borrowed) = (*callee, values[0]);
                let TyKind::FnDef(def, args) = types.kind(self.type_of(callee)) else { return };
                let method = match types.hir.container(def) {
                    None => None,
                    owner if owner == lang.deref => self.lang_member(lang.deref_mut, "deref_mut", span),
                    owner if owner == lang.index => self.lang_member(lang.index_mut, "index_mut", span),
                    _ => None,
                };
                let Some(method) = method else { return };
                self.require_bounds(method, args, span);
                self.body.exprs[callee].ty = types.intern(TyKind::FnDef(method, args));
                borrowed
            }
            _ => return,
        };
        let ExprKind::Borrow(_, place) = self.body.exprs[borrowed].kind else { return };
        self.body.exprs[borrowed].kind = ExprKind::Borrow(Mutability::Mutable, place);
        for expr in [borrowed, reference] {
            if let TyKind::Ref(_, target) = types.kind(self.infer.shallow(self.type_of(expr))) {
                self.body.exprs[expr].ty = types.reference(Mutability::Mutable, target);
            }
        }
        self.use_mutably(place);
    }

    pub(super) fn check_borrow(
        &mut self,
        mutability: Mutability,
        operand: hir::ExprId,
        expect: Expect,
        span: Span,
    ) -> ExprId {
        let inner = match self.types.kind(self.expected(expect)) {
            TyKind::Ref(_, target) | TyKind::Ptr(_, target) => match expect {
                Expect::Type(_) => self.expect_value(target),
                _ => Expect::Hint(target),
            },
            TyKind::Error => expect,
            _ => Expect::Nothing,
        };
        let place = self.check(operand, inner);
        let reference = self.borrow(mutability, place);
        self.body.exprs[reference].span = span;
        reference
    }

    pub(super) fn raw_borrow(&mut self, mutability: Mutability, place: ExprId) -> ExprId {
        if mutability == Mutability::Mutable {
            self.use_mutably(place);
        }
        self.add(
            ExprKind::RawBorrow(mutability, place),
            self.types.pointer(mutability, self.type_of(place)),
            self.span_of(place),
        )
    }

    pub(super) fn check_assign(&mut self, place: hir::ExprId, value: hir::ExprId, span: Span) -> ExprId {
        let place = self.check_assigned(place);
        let value = self.check_coerced(value, self.type_of(place));
        self.use_mutably(place);
        self.add(ExprKind::Assign(place, value), Ty::UNIT, span)
    }

    pub(super) fn check_assigned(&mut self, place: hir::ExprId) -> ExprId {
        let place = self.check(place, Expect::Nothing);
        match self.body.exprs[place].kind {
            ExprKind::Local(_)
            | ExprKind::Static(_)
            | ExprKind::Field(..)
            | ExprKind::Index(..)
            | ExprKind::Deref(_) => place,
            ExprKind::Error => place,
            _ => self.error(self.span_of(place), "this is not a place that can be assigned"),
        }
    }
}
