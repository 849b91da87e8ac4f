//! Implicit conversions, and the common type of several alternatives.

use super::Checker;
use super::places::DEREF_LIMIT;
use crate::rust::hir::{Crate, DefId, DefKind, Mutability};
use crate::rust::traits::Inference;
use crate::rust::ty::{List, Predicate, Ty, TyKind};
use crate::rust::typed::{CastKind, ExprId, ExprKind};

/// The alternatives of an `if` or `match`, or the elements of an array, on their way to one type.
pub(super) struct Merge {
    /// `None` while nothing is expected and every value so far diverges.
    pub(super) ty: Option<Ty>,
    is_fixed: bool,
    values: Vec<ExprId>,
}

impl Merge {
    pub(super) fn new(expected: Option<Ty>) -> Merge {
        Merge { ty: expected, is_fixed: expected.is_some(), values: Vec::new() }
    }
}

impl Checker<'_, '_> {
    pub(super) fn coerce(&mut self, value: ExprId, target: Ty) -> ExprId {
        self.try_coerce(value, target).unwrap_or_else(|| {
            let span = self.span_of(value);
            self.report_mismatch(target, self.type_of(value), span);
            self.add(ExprKind::Error, target, span)
        })
    }

    pub(super) fn try_coerce(&mut self, value: ExprId, target: Ty) -> Option<ExprId> {
        let types = self.types;
        let (source, target) = (self.known(self.type_of(value)), self.known(target));
        if source == target && !matches!(types.kind(source), TyKind::Ref(Mutability::Mutable, _)) {
            return Some(value);
        }
        if source == Ty::NEVER {
            if self.infer.is_unknown(target) {
                self.diverging_vars.push(target);
            }
            return Some(self.cast(CastKind::Never, value, target));
        }
        self.infer.blame(self.span_of(value));
        match (types.kind(source), types.kind(target)) {
            (TyKind::Ref(have, from), TyKind::Ref(want, to)) if have >= want => {
                self.coerce_reference(value, from, want, to)
            }
            (TyKind::Ref(have, from), TyKind::Ptr(want, to)) if have >= want => {
                let place = self.deref(value, from);
                let pointer = self.raw_borrow(want, place);
                self.coerce_pointer(pointer, from, to, target)
            }
            (TyKind::Ptr(have, from), TyKind::Ptr(want, to)) if have >= want => {
                let pointer =
                    if have == want { value } else { self.cast(CastKind::Identity, value, types.pointer(want, from)) };
                self.coerce_pointer(pointer, from, to, target)
            }
            (TyKind::Adt(def, &[from]), TyKind::Adt(other, &[to]))
                if def == other && self.is_smart_pointer(def, target) =>
            {
                self.coerce_pointer(value, from, to, target)
            }
            (TyKind::FnDef(..) | TyKind::Closure(..), TyKind::FnPtr(wanted)) => {
                let signature = self.infer.signature_of(source)?;
                let fits = self.infer.attempt(|infer| infer.unify_all(signature, wanted));
                fits.then(|| self.cast(CastKind::FunctionPointer, value, target))
            }
            _ => self.infer.try_unify(source, target).then_some(value),
        }
    }

    pub(super) fn cast(&mut self, kind: CastKind, value: ExprId, target: Ty) -> ExprId {
        self.add(ExprKind::Cast(kind, value), target, self.span_of(value))
    }

    /// Whether a struct of the library's, such as `Box` or `Rc`, only points at its `T: ?Sized`.
    fn is_smart_pointer(&self, def: DefId, ty: Ty) -> bool {
        let types = self.types;
        !types.parameter(def, 0).sized && types.hir.definition(def).origin != Crate::User && types.tail(ty) == ty
    }

    fn coerce_pointer(&mut self, pointer: ExprId, from: Ty, to: Ty, target: Ty) -> Option<ExprId> {
        if self.infer.try_unify(from, to) {
            return Some(pointer);
        }
        self.infer.attempt(|infer| unsize(infer, from, to)).then(|| self.unsize_cast(pointer, to, target))
    }

    fn coerce_reference(&mut self, value: ExprId, from: Ty, mutability: Mutability, to: Ty) -> Option<ExprId> {
        if self.infer.try_unify(from, to) {
            return Some(self.reborrow(value, from, mutability));
        }
        // When neither way works, unsizing gives the better message: it names the trait that is missing.
        if !self.infer.is_viable(|infer| unsize(infer, from, to))
            && let Some(coerced) = self.coerce_by_deref(value, from, mutability, to)
        {
            return Some(coerced);
        }
        self.infer.attempt(|infer| unsize(infer, from, to)).then(|| {
            let reference = self.reborrow(value, from, mutability);
            self.unsize_cast(reference, to, self.types.reference(mutability, to))
        })
    }

    /// `&*value` or `&mut *value`, so that a mutable reference is not moved.
    pub(super) fn reborrow(&mut self, value: ExprId, pointee: Ty, mutability: Mutability) -> ExprId {
        if matches!(self.types.kind(self.infer.shallow(self.type_of(value))), TyKind::Ref(Mutability::Immutable, _)) {
            return value;
        }
        let place = self.deref(value, pointee);
        self.borrow(mutability, place)
    }

    fn coerce_by_deref(&mut self, value: ExprId, from: Ty, mutability: Mutability, to: Ty) -> Option<ExprId> {
        let mut steps = vec![from];
        while steps.len() < DEREF_LIMIT {
            let next = self.deref_target(steps[steps.len() - 1])?;
            steps.push(next);
            if self.infer.try_unify(next, to) {
                let place = steps.into_iter().fold(value, |place, ty| self.deref(place, ty));
                return Some(self.borrow(mutability, place));
            }
        }
        None
    }

    fn unsize_cast(&mut self, pointer: ExprId, pointee: Ty, target: Ty) -> ExprId {
        let types = self.types;
        if let TyKind::Dyn(def, _) = types.kind(types.tail(self.infer.resolve(pointee)))
            && let Some(member) = self.undispatchable_member(def)
        {
            let (owner, member) = (types.name_of(def), types.name_of(member));
            self.error(self.span_of(pointer), format!("`{owner}` cannot be a `dyn` type, because of its `{member}`"));
        }
        self.cast(CastKind::Unsize, pointer, target)
    }

    /// An item of the trait that a `dyn` type would have to provide, and cannot.
    fn undispatchable_member(&self, of_trait: DefId) -> Option<DefId> {
        let (types, hir) = (self.types, &self.types.hir);
        let mut members = types.trait_family(of_trait).iter().flat_map(|&def| hir.members(def)).copied();
        members.find(|&member| match hir.kind(member) {
            DefKind::Function if types.requires_sized_self(member) => false,
            DefKind::Function if hir.has_self(member) && hir.generics(member).parameters.is_empty() => {
                types.signature(member)[1..].iter().any(|&ty| self.mentions_self(ty))
            }
            kind => kind != DefKind::TypeAlias,
        })
    }

    fn mentions_self(&self, ty: Ty) -> bool {
        match self.types.kind(ty) {
            TyKind::Param(index, _) => index == 0,
            TyKind::Projection(..) => false,
            kind => kind.parts().as_slice().iter().any(|&part| self.mentions_self(part)),
        }
    }

    pub(super) fn merge(&mut self, merge: &mut Merge, value: ExprId) {
        let ty = self.known(self.type_of(value));
        let merged = match merge.ty {
            _ if ty == Ty::NEVER => value,
            None => {
                merge.ty = Some(ty);
                value
            }
            Some(common) if merge.is_fixed => self.coerce(value, common),
            Some(common) => match self.try_coerce(value, common) {
                Some(coerced) => coerced,
                None => self.widen(merge, common, value),
            },
        };
        merge.values.push(merged);
    }

    /// Coerces the earlier values instead, to the type of `value` or to a function pointer.
    fn widen(&mut self, merge: &mut Merge, common: Ty, value: ExprId) -> ExprId {
        let types = self.types;
        let ty = self.infer.shallow(self.type_of(value));
        let wider = self.infer.signature_of(ty).map_or(ty, |signature| types.intern(TyKind::FnPtr(signature)));
        let mut widened = Vec::new();
        for &earlier in &merge.values {
            let Some(coerced) = self.try_coerce(earlier, wider) else { return self.coerce(value, common) };
            widened.push(coerced);
        }
        (merge.ty, merge.values) = (Some(wider), widened);
        self.coerce(value, wider)
    }

    /// The values, with the diverging ones now given the type `ty` too.
    pub(super) fn coerce_merged(&mut self, merge: Merge, ty: Ty) -> Vec<ExprId> {
        let mut values = merge.values;
        for value in &mut values {
            if self.infer.shallow(self.type_of(*value)) == Ty::NEVER {
                *value = self.coerce(*value, ty);
            }
        }
        values
    }
}

/// Whether a pointer to `from` can become a wide pointer to `to`, provided the obligations that this raises hold.
fn unsize(infer: &mut Inference, from: Ty, to: Ty) -> bool {
    let types = infer.types;
    let (from, to) = (infer.shallow(from), infer.shallow(to));
    match (types.kind(from), types.kind(to)) {
        (TyKind::Array(element, _), TyKind::Slice(wanted)) => infer.unify(element, wanted),
        (TyKind::Dyn(have, _), TyKind::Dyn(want, _)) if have == want || !types.trait_family(have).contains(&want) => {
            false
        }
        (source, TyKind::Dyn(..)) if matches!(source, TyKind::Dyn(..)) || types.is_sized(from) => {
            let predicates: Vec<Predicate> = types.dyn_predicates(to, from);
            predicates.into_iter().for_each(|predicate| infer.require(predicate));
            true
        }
        (TyKind::Adt(def, have), TyKind::Adt(other, want)) if def == other => unsize_tail(infer, def, have, want),
        _ => false,
    }
}

fn unsize_tail(infer: &mut Inference, def: DefId, have: List, want: List) -> bool {
    let types = infer.types;
    let TyKind::Param(tail, _) = types.kind(types.tail(types.type_of(def))) else { return false };
    (0..have.len()).all(|index| match index == tail as usize {
        true => unsize(infer, have[index], want[index]),
        false => infer.unify(have[index], want[index]),
    })
}
