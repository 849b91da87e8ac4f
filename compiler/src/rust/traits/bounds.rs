//! What may be assumed without an impl: where-clauses, supertraits, and the bounds of associated and `dyn` types.

use super::Inference;
use crate::rust::hir::{DefId, DefKind, TypeKind};
use crate::rust::ty::{List, Predicate, TraitRef, Ty, TyKind, Types};

/// How many bounds may follow from one trait, through all its supertraits.
const MAX_IMPLIED: usize = 256;

/// The where-clauses in force inside a definition, with all that they imply.
#[derive(Clone, Copy)]
pub struct Environment {
    /// Equal numbers mean equal environments.
    pub id: u32,
    pub predicates: &'static [Predicate],
}

impl Environment {
    pub const EMPTY: Environment = Environment { id: 0, predicates: &[] };
    /// For instantiated code, where an `impl Trait` type is the type behind it.
    pub const REVEALED: Environment = Environment { id: 1, predicates: &[] };
    /// For normalising another environment's own predicates. Nothing found under it is remembered.
    pub(super) const PROVISIONAL_ID: u32 = 2;
}

impl Types<'_> {
    pub fn environment(&self, def: DefId) -> Environment {
        let generics = self.hir.generics(def);
        if generics.predicates.is_empty() && self.hir.kind(def) != DefKind::Trait {
            return generics.parent.map_or(Environment::EMPTY, |parent| self.environment(parent));
        }
        let compute = || {
            let mut declared = self.predicates(def).to_vec();
            let enclosing_trait = [Some(def), generics.parent].into_iter().flatten();
            for owner in enclosing_trait.filter(|&owner| self.hir.kind(owner) == DefKind::Trait) {
                declared.extend_from_slice(self.own_predicates(owner));
            }
            Environment { id: Environment::PROVISIONAL_ID + 1 + def.0, ..self.assuming(&declared) }
        };
        self.traits.environments.get(def, compute).unwrap_or(Environment::EMPTY)
    }

    /// An environment of these predicates and all that they imply, under which nothing is remembered.
    pub fn assuming(&self, declared: &[Predicate]) -> Environment {
        let provisional = Environment { id: Environment::PROVISIONAL_ID, predicates: self.elaborate(declared).leak() };
        let mut predicates = Vec::new();
        for &predicate in provisional.predicates {
            add_new(&mut predicates, Inference::new(self, provisional).normalize_predicate_fully(predicate));
        }
        Environment { predicates: predicates.leak(), ..provisional }
    }

    fn elaborate(&self, predicates: &[Predicate]) -> Vec<Predicate> {
        let mut all = Vec::new();
        for &predicate in predicates {
            add_new(&mut all, predicate);
            if let Predicate::Trait(bound) = predicate {
                for &implied in self.implied_predicates(bound.def) {
                    add_new(&mut all, self.substitute_predicate(implied, bound.args));
                }
            }
        }
        all
    }

    /// For a trait, what follows from `Self: Trait`. For an associated or opaque type, all that is known of it.
    pub fn implied_predicates(&self, def: DefId) -> &'static [Predicate] {
        let compute = || -> &'static [Predicate] {
            let mut declared = Vec::new();
            if self.hir.kind(def) == DefKind::Trait {
                declared.extend(self.own_predicates(def).iter().filter(|predicate| self.is_about_self(**predicate)));
            } else {
                declared = self.declared_bounds(def);
            }
            let implied = self.elaborate(&declared);
            if self.is_past_bound_limit(def, implied.len()) { &[] } else { implied.leak() }
        };
        self.traits.implied.get(def, compute).unwrap_or(&[])
    }

    /// Once one definition implies too much, all count as doing so, which ends the work quickly.
    pub fn is_past_bound_limit(&self, def: DefId, implied: usize) -> bool {
        if implied > MAX_IMPLIED && !self.traits.implies_too_much.replace(true) {
            self.error(
                self.hir.definition(def).span,
                format!("this implies more than the limit of {MAX_IMPLIED} bounds"),
            );
        }
        self.traits.implies_too_much.get()
    }

    fn is_about_self(&self, predicate: Predicate) -> bool {
        let mut subject = predicate.args()[0];
        while let TyKind::Projection(_, args) = self.kind(subject) {
            subject = args[0];
        }
        matches!(self.kind(subject), TyKind::Param(0, _))
    }

    /// A trait and then all its supertraits, in terms of the trait's parameters.
    pub fn supertraits(&self, def: DefId) -> &'static [TraitRef] {
        let compute = || -> &'static [TraitRef] {
            let args = self.identity_args(def);
            let mut traits = vec![TraitRef { def, args }];
            for &predicate in self.implied_predicates(def) {
                match predicate {
                    Predicate::Trait(bound) if bound.args[0] == args[0] => add_new(&mut traits, bound),
                    _ => {}
                }
            }
            traits.leak()
        };
        self.traits.supertraits.get(def, compute).unwrap_or(&[])
    }

    /// The associated types whose values a `dyn Trait` must give, with their own trait's arguments.
    pub fn dyn_associated_types(&self, def: DefId) -> &'static [(DefId, List)] {
        let compute = || -> &'static [(DefId, List)] {
            let is_fixed = |member: DefId| {
                let mut implied = self.implied_predicates(def).iter();
                implied.any(|predicate| matches!(predicate, Predicate::Projection { item, .. } if *item == member))
            };
            let mut open = Vec::new();
            for bound in self.supertraits(def) {
                for &member in self.hir.members(bound.def) {
                    if self.hir.kind(member) == DefKind::TypeAlias && !is_fixed(member) {
                        open.push((member, bound.args));
                    }
                }
            }
            open.leak()
        };
        self.traits.dyn_associated_types.get(def, compute).unwrap_or(&[])
    }

    /// `implementor: Trait`, for the trait of `object`, a `dyn Trait`.
    pub fn principal(&self, object: Ty, implementor: Ty) -> Option<TraitRef> {
        let TyKind::Dyn(def, args) = self.kind(object) else { return None };
        Some(TraitRef { def, args: self.concat(&[implementor], &args[..self.hir.generics(def).count() - 1]) })
    }

    /// What `implementor` must satisfy to become `object`, a `dyn Trait`.
    pub fn dyn_predicates(&self, object: Ty, implementor: Ty) -> Vec<Predicate> {
        let (Some(principal), TyKind::Dyn(_, args)) = (self.principal(object, implementor), self.kind(object)) else {
            return Vec::new();
        };
        let mut predicates = vec![Predicate::Trait(principal)];
        let values = &args[principal.args.len() - 1..];
        for (&(item, args), &value) in self.dyn_associated_types(principal.def).iter().zip(values) {
            predicates.push(Predicate::Projection { item, args: self.substitute_list(args, principal.args), value });
        }
        predicates
    }

    /// All that holds of a `dyn Trait` itself.
    pub fn dyn_assumptions(&self, object: Ty) -> Vec<Predicate> {
        self.elaborate(&self.dyn_predicates(object, object))
    }

    /// Whether a trait's item says `where Self: Sized`.
    pub fn requires_sized_self(&self, item: DefId) -> bool {
        self.hir.generics(item).predicates.iter().any(|predicate| {
            matches!(predicate.subject.kind, TypeKind::Parameter(0))
                && self.trait_family(predicate.bound.definition).iter().any(|&def| Some(def) == self.lang.sized)
        })
    }

    /// Whether a trait's item has a place in the trait's table of methods.
    pub fn is_dispatchable(&self, item: DefId) -> bool {
        if self.hir.kind(item) != DefKind::Function || !self.hir.has_self(item) {
            return false;
        }
        let consumes_self = || matches!(self.kind(self.signature(item)[0]), TyKind::Param(0, _));
        self.hir.generics(item).parameters.is_empty()
            && !self.requires_sized_self(item)
            && (!consumes_self() || self.hir.container(item) == self.lang.fn_once)
    }
}

fn add_new<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}
