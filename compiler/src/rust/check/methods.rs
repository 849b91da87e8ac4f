//! Finds the method that `receiver.name(..)` means, and the item that `Type::name` means.
//!
//! The receiver is dereferenced step by step. At each step it is tried as it is, then borrowed, then borrowed mutably;
//! each time the type's own methods and those of its bounds come before those of the traits in scope.

use super::places::DEREF_LIMIT;
use super::{Checker, Expect};
use crate::rust::hir::{self, DefId, DefKind, Member, Mutability};
use crate::rust::traits::Inference;
use crate::rust::ty::{Head, List, Predicate, Ty, TyKind, Types};
use crate::rust::typed::{ExprId, ExprKind};
use crate::source::Span;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Candidate {
    pub(super) item: DefId,
    /// The impl or trait that holds the item.
    container: DefId,
    origin: Origin,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Origin {
    Impl,
    /// A trait that this type is assumed to implement.
    Bound(Ty),
    TraitInScope,
}

#[derive(Clone, Copy)]
enum Adjustment {
    None,
    Borrow(Mutability),
    /// From `*mut T` to `*const T`.
    ConstPointer,
}

const ADJUSTMENTS: [Adjustment; 4] = [
    Adjustment::None,
    Adjustment::Borrow(Mutability::Immutable),
    Adjustment::Borrow(Mutability::Mutable),
    Adjustment::ConstPointer,
];

enum Failure {
    NotFound,
    Ambiguous(DefId, DefId),
}

impl Checker<'_, '_> {
    pub(super) fn check_method_call(
        &mut self,
        receiver: hir::ExprId,
        member: Member,
        generic_arguments: &[hir::Type],
        arguments: &[hir::ExprId],
        expect: Expect,
        span: Span,
    ) -> ExprId {
        let types = self.types;
        let receiver = self.check(receiver, Expect::Nothing);
        let Some((candidate, receiver)) = self.resolve_method(receiver, member) else {
            self.check_unwanted(arguments);
            return self.invalid(span);
        };
        let (receiver_type, declared) = (self.type_of(receiver), types.signature(candidate.item));
        let known = candidate.container_arguments(&mut self.infer, declared[0], receiver_type);
        let args = self.item_arguments(candidate.item, known, generic_arguments, member.span);
        let wanted = self.infer.instantiate(declared[0], args);
        self.demand(wanted, receiver_type, member.span);
        let callee = self.function(candidate.item, args, member.span);
        let signature = self.infer.instantiate_list(declared, args);
        let values = self.check_arguments(Some(receiver), arguments, signature, expect, member.span);
        self.add(ExprKind::Call(callee, values), signature[signature.len() - 1], span)
    }

    /// The method, and the receiver adjusted to the type of its `self`.
    fn resolve_method(&mut self, receiver: ExprId, member: Member) -> Option<(Candidate, ExprId)> {
        let hir = &self.types.hir;
        let ty = self.must_know(self.type_of(receiver), self.span_of(receiver));
        self.infer.blame(member.span);
        let steps = self.receiver_steps(ty);
        if steps.contains(&Ty::ERROR) {
            return None;
        }
        let mut candidates = self.candidates(&steps, member);
        candidates.retain(|candidate| hir.kind(candidate.item) == DefKind::Function && hir.has_self(candidate.item));
        let is_private = self.drop_private(&mut candidates, member);
        for (position, &step) in steps.iter().enumerate() {
            for adjustment in ADJUSTMENTS {
                match self.pick_method(&candidates, step, adjustment) {
                    Ok(candidate) => return Some((candidate, self.adjust(receiver, &steps[..=position], adjustment))),
                    Err(Failure::NotFound) => {}
                    Err(failure) => return self.report_failure(failure, "method", member, &steps, is_private),
                }
            }
        }
        self.report_failure(Failure::NotFound, "method", member, &steps, is_private)
    }

    /// The receiver's type, then each type that it dereferences to, then the slice if the last is an array.
    fn receiver_steps(&mut self, ty: Ty) -> Vec<Ty> {
        let mut steps = vec![ty];
        let mut last = ty;
        while let Some(next) = self.deref_target(last).filter(|_| steps.len() < DEREF_LIMIT) {
            steps.push(next);
            last = next;
        }
        if let TyKind::Array(element, _) = self.types.kind(last) {
            steps.push(self.types.slice(element));
        }
        steps
    }

    /// Every item of the right name that might apply to one of `owners`; those of the traits in scope come last.
    fn candidates(&mut self, owners: &[Ty], member: Member) -> Vec<Candidate> {
        let (types, hir) = (self.types, &self.types.hir);
        let mut candidates = Vec::new();
        let mut add = |container, origin| {
            if let Some(item) = hir.value_member(container, member.name)
                && !candidates.contains(&Candidate { item, container, origin })
            {
                candidates.push(Candidate { item, container, origin });
            }
        };
        for &owner in owners {
            let kind = types.kind(owner);
            if !matches!(kind.head(), Head::Leaf | Head::Ref(_)) {
                types.impls_for(None, kind.head()).iter().for_each(|header| add(header.def, Origin::Impl));
            }
            if matches!(kind, TyKind::Param(..) | TyKind::Dyn(..) | TyKind::Projection(..) | TyKind::Opaque(..)) {
                let has_member = |predicate| matches!(predicate, Predicate::Trait(bound) if hir.value_member(bound.def, member.name).is_some());
                for predicate in self.infer.assumptions(owner, &has_member) {
                    match predicate {
                        Predicate::Trait(bound) if bound.args[0] == owner => add(bound.def, Origin::Bound(owner)),
                        _ => {}
                    }
                }
            }
        }
        let in_scope = hir.trait_items_in_scope(member.scope, member.name);
        let implemented = self.implemented_trait.and_then(|def| hir.value_member(def, member.name));
        for &item in in_scope.iter().chain(implemented.iter().filter(|item| !in_scope.contains(item))) {
            candidates.extend(hir.container(item).map(|container| Candidate {
                item,
                container,
                origin: Origin::TraitInScope,
            }));
        }
        candidates
    }

    /// Whether one of `owners` has an item or a variant of this name.
    pub(super) fn offers(&mut self, owners: &[Ty], member: Member) -> bool {
        let (types, hir) = (self.types, &self.types.hir);
        let mut candidates = self.candidates(owners, member);
        self.drop_private(&mut candidates, member);
        let is_own = candidates.iter().any(|candidate| candidate.origin != Origin::TraitInScope);
        candidates.retain(|candidate| hir.kind(candidate.item) == DefKind::Function && hir.has_self(candidate.item));
        let has_variant = |&owner: &Ty| matches!(types.kind(owner), TyKind::Adt(def, _) if hir.adt(def).variants.iter().any(|variant| variant.name == member.name));
        is_own
            || owners.iter().any(has_variant)
            || owners.iter().any(|&owner| {
                ADJUSTMENTS.into_iter().any(|adjustment| self.pick_method(&candidates, owner, adjustment).is_ok())
            })
    }

    /// Returns whether any candidate was private.
    fn drop_private(&self, candidates: &mut Vec<Candidate>, member: Member) -> bool {
        let (hir, count) = (&self.types.hir, candidates.len());
        candidates.retain(|candidate| {
            candidate.origin != Origin::Impl || hir.is_visible(hir.definition(candidate.item).visibility, member.scope)
        });
        candidates.len() < count
    }

    fn pick_method(
        &mut self,
        candidates: &[Candidate],
        step: Ty,
        adjustment: Adjustment,
    ) -> Result<Candidate, Failure> {
        let types = self.types;
        let receiver = match (adjustment, types.kind(step)) {
            (_, TyKind::Var(_)) if self.infer.is_unknown(step) => return Err(Failure::NotFound),
            (Adjustment::None, _) => step,
            (Adjustment::Borrow(mutability), _) => types.reference(mutability, step),
            (Adjustment::ConstPointer, TyKind::Ptr(Mutability::Mutable, target)) => {
                types.pointer(Mutability::Immutable, target)
            }
            (Adjustment::ConstPointer, _) => return Err(Failure::NotFound),
        };
        self.pick(candidates, receiver, |candidate| types.signature(candidate.item)[0])
    }

    /// The first candidate for which `pattern` can be `actual`.
    fn pick(
        &mut self,
        candidates: &[Candidate],
        actual: Ty,
        pattern: impl Fn(Candidate) -> Ty,
    ) -> Result<Candidate, Failure> {
        let mut picked: Option<Candidate> = None;
        for &candidate in candidates {
            let pattern = pattern(candidate);
            if !self.infer.may_match(pattern, actual) {
                continue;
            }
            // With nothing to choose from, an unmet bound is better reported as such.
            let is_alone = candidates.len() == 1 && candidate.origin == Origin::Impl;
            if is_alone || self.infer.is_viable(|infer| candidate.apply(infer, pattern, actual)) {
                if candidate.origin != Origin::TraitInScope {
                    return Ok(candidate);
                }
                if let Some(other) = picked.replace(candidate).filter(|other| other.item != candidate.item) {
                    return Err(Failure::Ambiguous(other.container, candidate.container));
                }
            }
        }
        picked.ok_or(Failure::NotFound)
    }

    fn adjust(&mut self, receiver: ExprId, steps: &[Ty], adjustment: Adjustment) -> ExprId {
        let types = self.types;
        let mut place = receiver;
        for pair in steps.windows(2) {
            let is_array = matches!(types.kind(pair[0]), TyKind::Array(..));
            place = if is_array { self.as_slice(place, pair[1]) } else { self.deref(place, pair[1]) };
        }
        match (adjustment, types.kind(steps[steps.len() - 1])) {
            (Adjustment::Borrow(mutability), _) => self.borrow(mutability, place),
            (Adjustment::ConstPointer, TyKind::Ptr(_, target)) => {
                self.coerce(place, types.pointer(Mutability::Immutable, target))
            }
            (_, TyKind::Ref(mutability, target)) => self.reborrow(place, target, mutability),
            _ => place,
        }
    }

    /// The function or constant `ty::member`, and the arguments of the impl or trait that holds it.
    pub(super) fn resolve_member(&mut self, ty: Ty, member: Member) -> Option<(DefId, List)> {
        let types = self.types;
        let mut candidates = self.candidates(&[ty], member);
        let is_private = self.drop_private(&mut candidates, member);
        match self.pick(&candidates, ty, |candidate| candidate.self_type(types)) {
            Ok(candidate) => {
                let args = candidate.container_arguments(&mut self.infer, candidate.self_type(types), ty);
                let owner = self.infer.instantiate(candidate.self_type(types), args);
                self.demand(owner, ty, member.span).then_some((candidate.item, args))
            }
            Err(failure) => self.report_failure(failure, "function, variant or constant", member, &[ty], is_private),
        }
    }

    fn report_failure<T>(
        &mut self,
        failure: Failure,
        what: &str,
        member: Member,
        owners: &[Ty],
        is_private: bool,
    ) -> Option<T> {
        let types = self.types;
        match failure {
            Failure::NotFound if is_private => self.report_private("item", member),
            Failure::NotFound => self.report_missing_member(what, member, owners),
            Failure::Ambiguous(first, second) => {
                let (name, first, second) = (types.hir.text(member.name), types.name_of(first), types.name_of(second));
                self.error_about(owners[0], member.span, |ty| {
                    format!("`{ty}` has a `{name}` from both `{first}` and `{second}`")
                })
            }
        };
        None
    }
}

impl Candidate {
    /// `Self`, in terms of the container's parameters.
    fn self_type(self, types: &Types) -> Ty {
        if self.origin == Origin::Impl { types.type_of(self.container) } else { types.identity_args(self.container)[0] }
    }

    /// The container's arguments, as far as `pattern` being `actual` tells them.
    fn container_arguments(self, infer: &mut Inference, pattern: Ty, actual: Ty) -> List {
        infer.guess_arguments(infer.types.hir.generics(self.container).count(), &[pattern], &[actual])
    }

    /// Makes `pattern` equal to `actual`, and requires the container's bounds.
    fn apply(self, infer: &mut Inference, pattern: Ty, actual: Ty) -> bool {
        let types = infer.types;
        let args = self.container_arguments(infer, pattern, actual);
        let wanted = infer.instantiate(pattern, args);
        if !infer.unify(wanted, actual) {
            return false;
        }
        infer.require_all(types.predicates(self.container), args);
        match self.origin {
            Origin::Impl => true,
            Origin::Bound(owner) if !infer.unify(owner, args[0]) => false,
            _ => types.is_sized(infer.shallow(args[0])) || !types.requires_sized_self(self.item),
        }
    }
}
