//! What lowering asks about fully instantiated types. Here `impl Trait` types are revealed.

use super::select::Selection;
use super::{Environment, Inference};
use crate::rust::hir::{DefId, DefKind};
use crate::rust::ty::{HAS_ERROR, HAS_OPAQUE, HAS_PARAM, HAS_PROJECTION, List, Predicate, TraitRef, Ty, TyKind, Types};
use crate::source::Span;

/// What a function or constant means at given generic arguments.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Instance {
    /// A definition with its own arguments. For a trait's item this is the impl's item, or else the default.
    Item(DefId, List),
    /// A trait's method whose `Self` is a `dyn Trait`. It is one of `Types::dyn_methods`.
    Virtual(DefId, List),
    /// `call`, `call_mut` or `call_once` of this closure, function item or function pointer.
    Call(DefId, Ty),
    /// `Clone::clone` of this tuple, array, closure, function item, function pointer or `!`.
    Clone(Ty),
    /// The program has a mistake, which has been reported.
    Error,
}

impl Types<'_> {
    /// Replaces generic parameters by `args`, which have none, and then associated and opaque types by their values.
    pub fn instantiate(&self, ty: Ty, args: List) -> Ty {
        let ty = self.substitute(ty, args);
        if !ty.has(HAS_PROJECTION | HAS_OPAQUE) {
            return ty;
        }
        let reveal = || {
            let revealed = Inference::new(self, Environment::REVEALED).normalize_fully(ty);
            if revealed.has(HAS_ERROR) && self.hir.session.diagnostics.error_count() == 0 {
                self.error(Span::NONE, format!("cannot work out the type `{}`", self.display(ty)));
            }
            revealed
        };
        self.traits.revealed.get(ty, reveal).unwrap_or(Ty::ERROR)
    }

    pub fn instantiate_list(&self, list: List, args: List) -> List {
        self.map_list(list, HAS_PARAM | HAS_PROJECTION | HAS_OPAQUE, |ty| self.instantiate(ty, args))
    }

    /// The instantiated field types of a tuple, or of one variant of a struct, union or enum.
    pub fn fields_of(&self, ty: Ty, variant: usize) -> List {
        match self.kind(ty) {
            TyKind::Adt(def, args) => self.instantiate_list(self.field_types(def, variant), args),
            TyKind::Tuple(elements) => elements,
            _ => &[],
        }
    }

    /// The instantiated parameter types, then the result type, of a function item, intrinsic, pointer or closure.
    pub fn signature_of(&self, callable: Ty) -> Option<List> {
        if let TyKind::FnPtr(signature) = self.kind(callable) {
            return Some(signature);
        }
        let (signature, args) = self.generic_signature(callable)?;
        Some(self.instantiate_list(signature, args))
    }

    pub fn resolve(&self, def: DefId, args: List) -> Instance {
        match self.hir.container(def) {
            Some(owner) if self.hir.kind(owner) == DefKind::Trait => {
                let resolve = || self.resolve_trait_item(owner, def, args);
                self.traits.instances.get((def, args), resolve).unwrap_or(Instance::Error)
            }
            _ => Instance::Item(def, args),
        }
    }

    fn resolve_trait_item(&self, owner: DefId, item: DefId, args: List) -> Instance {
        let (trait_args, own_args) = args.split_at(self.hir.generics(owner).count());
        let goal = self.trait_ref(owner, trait_args);
        let mut inference = Inference::new(self, Environment::REVEALED);
        let definition = self.hir.definition(item);
        match inference.select(goal) {
            Selection::Impl(header) => match self.hir.value_member(header.def, definition.name) {
                Some(member) => Instance::Item(member, self.concat(inference.impl_arguments(header, goal), own_args)),
                None => Instance::Item(item, args),
            },
            Selection::Assumption(_) if self.is_dispatchable(item) => Instance::Virtual(item, args),
            Selection::Callable => Instance::Call(item, args[0]),
            Selection::Structural if !self.hir.has_body(item) => Instance::Clone(args[0]),
            Selection::Assumption(_) | Selection::Structural | Selection::Trivial if self.hir.has_body(item) => {
                Instance::Item(item, args)
            }
            _ => {
                if self.hir.session.diagnostics.error_count() == 0 {
                    self.error(definition.span, self.describe_unmet(Predicate::Trait(goal)));
                }
                Instance::Error
            }
        }
    }

    /// Whether an instantiated type implements a trait without parameters.
    pub fn implements(&self, ty: Ty, of_trait: DefId) -> bool {
        Inference::new(self, Environment::REVEALED).may_hold(self.trait_ref(of_trait, &[ty]))
    }

    /// Whether `ty`, as written in the body of `owner`, is `Copy` under the bounds there. Every closure counts as
    /// `Copy`, since its captures are not known here.
    pub fn is_copy(&self, ty: Ty, owner: DefId) -> bool {
        let Some(copy) = self.lang.copy else { return false };
        Inference::new(self, self.environment(owner)).may_hold(self.trait_ref(copy, &[ty]))
    }

    /// The `drop` method of the type's own `Drop` impl, with its generic arguments.
    pub fn drop_method(&self, ty: Ty) -> Option<(DefId, List)> {
        let drop = self.lang.drop?;
        if !matches!(self.kind(ty), TyKind::Adt(..)) || !self.implements(ty, drop) {
            return None;
        }
        match self.resolve(*self.hir.members(drop).first()?, self.list(&[ty])) {
            Instance::Item(method, args) => Some((method, args)),
            _ => None,
        }
    }

    /// The trait of `object`, a `dyn Trait`, then all its supertraits, each with `implementor` as `Self`.
    pub fn dyn_traits(&self, object: Ty, implementor: Ty) -> Vec<TraitRef> {
        let Some(principal) = self.principal(object, implementor) else { return Vec::new() };
        let traits = self.supertraits(principal.def).iter();
        traits
            .map(|bound| TraitRef { def: bound.def, args: self.instantiate_list(bound.args, principal.args) })
            .collect()
    }

    /// The methods that can be called on `object`, in a fixed order, with their arguments for `implementor`.
    pub fn dyn_methods(&self, object: Ty, implementor: Ty) -> Vec<(DefId, List)> {
        let mut methods = Vec::new();
        for bound in self.dyn_traits(object, implementor) {
            let members = self.hir.members(bound.def).iter();
            methods.extend(members.filter(|&&member| self.is_dispatchable(member)).map(|&member| (member, bound.args)));
        }
        methods
    }
}
