//! The types, signatures and predicates of definitions, in terms of their own generic parameters.

use std::cell::Cell;

use super::{List, Memo, Predicate, TraitRef, Ty, TyKind, Types, Written};
use crate::rust::hir::{DefId, DefKind, GenericParameter, TraitReference, TypeKind};
use crate::source::Span;

/// How deeply the bounds of definitions may refer to each other before they count as circular.
const NESTING_LIMIT: u32 = 32;

const MAX_DEFINITION_DEPTH: u32 = 128;

#[derive(Default)]
pub(super) struct Tables {
    /// How many calls of `nested` are under way.
    depth: Cell<u32>,
    identity_args: Memo<DefId, List>,
    types: Memo<DefId, Ty>,
    defaults: Memo<(DefId, usize), Ty>,
    signatures: Memo<DefId, List>,
    fields: Memo<(DefId, usize), List>,
    tails: Memo<DefId, Ty>,
    impl_traits: Memo<DefId, Option<TraitRef>>,
    own_predicates: Memo<DefId, &'static [Predicate]>,
    use_predicates: Memo<DefId, &'static [Predicate]>,
    families: Memo<DefId, &'static [DefId]>,
    nesting: Cell<u32>,
}

impl<'s> Types<'s> {
    /// The generic parameters of `def`, as the arguments that leave it unchanged.
    pub fn identity_args(&self, def: DefId) -> List {
        let compute = || {
            let param = |index| self.intern(TyKind::Param(index as u32, self.parameter(def, index).name));
            self.list_from(self.hir.generics(def).count(), param)
        };
        self.items.identity_args.get(def, compute).unwrap_or(&[])
    }

    /// The declaration of the generic parameter at `index`, which may be inherited.
    pub fn parameter(&self, def: DefId, index: usize) -> &'s GenericParameter {
        let generics = self.hir.generics(def);
        match generics.parent {
            Some(parent) if index < generics.parent_count as usize => self.parameter(parent, index),
            _ => &generics.parameters[index - generics.parent_count as usize],
        }
    }

    /// The type of a const parameter.
    pub fn const_parameter_type(&self, def: DefId, index: usize) -> Ty {
        let written = self.parameter(def, index).const_type.as_ref();
        written.map_or(Ty::ERROR, |ty| Written::in_item(self, def).ty(ty))
    }

    pub(super) fn default_of(&self, def: DefId, index: usize) -> Ty {
        let parameter = self.parameter(def, index);
        let Some(default) = &parameter.default else { return Ty::ERROR };
        let compute = || Written::in_item(self, def).argument(def, parameter, default);
        self.items
            .defaults
            .get((def, index), || self.defined_type(def, compute))
            .unwrap_or_else(|| self.report_cycle(def))
    }

    /// The type of a constant or static, the value of an alias, the self type of an impl, or a struct, union or enum.
    pub fn type_of(&self, def: DefId) -> Ty {
        let compute = || match self.hir.kind(def) {
            DefKind::Struct | DefKind::Union | DefKind::Enum => self.intern(TyKind::Adt(def, self.identity_args(def))),
            DefKind::Impl => Written::in_item(self, def).ty(&self.hir.impl_header(def).self_type),
            DefKind::AnonymousConst => self.anonymous_const_type(def),
            _ => self.hir.declared_type(def).map_or(Ty::ERROR, |ty| Written::in_item(self, def).ty(ty)),
        };
        self.items.types.get(def, || self.defined_type(def, compute)).unwrap_or_else(|| self.report_cycle(def))
    }

    /// Works out the type that `def` stands for, within the limits.
    fn defined_type(&self, def: DefId, compute: impl FnOnce() -> Ty) -> Ty {
        match self.nested(def, compute) {
            Some(ty) if self.is_too_deep(ty) => self.error(self.hir.definition(def).span, "this type is too large"),
            ty => ty.unwrap_or(Ty::ERROR),
        }
    }

    /// Works out something about `def` that may need further definitions, or reports that they lead too far.
    pub(super) fn nested<T>(&self, def: DefId, compute: impl FnOnce() -> T) -> Option<T> {
        let depth = self.items.depth.get();
        if depth == MAX_DEFINITION_DEPTH {
            let message =
                format!("definitions depend on each other more deeply than the limit of {MAX_DEFINITION_DEPTH}");
            self.error(self.hir.definition(def).span, message);
            return None;
        }
        self.items.depth.set(depth + 1);
        let result = compute();
        self.items.depth.set(depth);
        Some(result)
    }

    /// The parameter types, then the result type, of a function or of a tuple struct's or variant's constructor.
    pub fn signature(&self, def: DefId) -> List {
        let compute = || match self.hir.kind(def) {
            DefKind::Function => {
                let written = self.hir.signature(def);
                Written::in_item(self, def).signature(&written.parameters, &written.result)
            }
            _ => {
                let (adt, variant) = self.hir.variant_position(def);
                self.concat(self.field_types(adt, variant), &[self.type_of(adt)])
            }
        };
        self.items.signatures.get(def, compute).unwrap_or_else(|| {
            self.report_cycle(def);
            self.list_from(self.hir.signature(def).parameters.len() + 1, |_| Ty::ERROR)
        })
    }

    /// The signature of something that is called without a trait, and the arguments to substitute into it.
    pub fn generic_signature(&self, callable: Ty) -> Option<(List, List)> {
        match self.kind(callable) {
            TyKind::FnDef(def, args) => Some((self.signature(def), args)),
            TyKind::Intrinsic(name, args) => Some((self.intrinsic_signature(name)?.1, args)),
            TyKind::Closure(owner, closure, args) => Some((self.body(owner).closures.get(closure)?.signature, args)),
            _ => None,
        }
    }

    pub fn field_types(&self, adt: DefId, variant: usize) -> List {
        let fields = || &self.hir.adt(adt).variants[variant].fields;
        let compute = || self.list_from(fields().len(), |index| Written::in_item(self, adt).ty(&fields()[index].ty));
        self.items.fields.get((adt, variant), compute).unwrap_or_else(|| {
            self.report_cycle(adt);
            self.list_from(fields().len(), |_| Ty::ERROR)
        })
    }

    /// Generic parameters count as sized, whatever their bounds.
    pub fn is_sized(&self, ty: Ty) -> bool {
        !matches!(self.kind(self.tail(ty)), TyKind::Str | TyKind::Slice(_) | TyKind::Dyn(..))
    }

    pub fn refuse_unsized(&self, ty: Ty, span: Span) {
        if !self.is_sized(ty) {
            self.error(span, format!("the size of `{}` is not known at compile time", self.display(ty)));
        }
    }

    /// The type that decides whether `ty` is sized: itself, or whatever ends the struct.
    pub fn tail(&self, ty: Ty) -> Ty {
        let TyKind::Adt(def, args) = self.kind(ty) else { return ty };
        let compute = || match self.hir.adt(def).variants.first().and_then(|variant| variant.fields.last()) {
            Some(last) if self.hir.kind(def) == DefKind::Struct && !matches!(last.ty.kind, TypeKind::Array(..)) => {
                self.tail(Written::in_item(self, def).ty(&last.ty))
            }
            _ => Ty::UNIT,
        };
        let tail = self.items.tails.get(def, compute).unwrap_or(Ty::UNIT);
        match self.kind(tail) {
            TyKind::Param(index, _) => self.tail(args[index as usize]),
            TyKind::Str | TyKind::Slice(_) | TyKind::Dyn(..) => self.substitute(tail, args),
            _ => ty,
        }
    }

    pub fn impl_trait_ref(&self, def: DefId) -> Option<TraitRef> {
        let compute = || {
            let written = self.hir.impl_header(def).trait_reference.as_ref()?;
            Some(Written::in_item(self, def).trait_ref(self.type_of(def), written, false))
        };
        self.items.impl_traits.get(def, compute).flatten()
    }

    /// The bounds that `def` itself declares, without those of the impl or trait around it.
    pub fn own_predicates(&self, def: DefId) -> &'static [Predicate] {
        let compute = || -> &'static [Predicate] {
            let mut written = Written::in_item(self, def);
            let mut predicates = Vec::new();
            for predicate in &self.hir.generics(def).predicates {
                let subject = written.ty(&predicate.subject);
                written.bound(subject, &predicate.bound, &mut predicates);
            }
            predicates.leak()
        };
        self.items.own_predicates.get(def, compute).unwrap_or(&[])
    }

    /// What must hold wherever `def` is used.
    pub fn predicates(&self, def: DefId) -> &'static [Predicate] {
        let compute = || -> &'static [Predicate] {
            if self.hir.kind(def) == DefKind::Trait {
                return vec![Predicate::Trait(TraitRef { def, args: self.identity_args(def) })].leak();
            }
            let inherited = self.hir.generics(def).parent.map_or(&[][..], |parent| self.predicates(parent));
            let own = self.own_predicates(def);
            if own.is_empty() { inherited } else { [inherited, own].concat().leak() }
        };
        self.items.use_predicates.get(def, compute).unwrap_or(&[])
    }

    /// The bounds declared on a trait's associated type or on an `impl Trait` result.
    pub fn declared_bounds(&self, def: DefId) -> Vec<Predicate> {
        let args = self.identity_args(def);
        let is_opaque = self.hir.kind(def) == DefKind::Opaque;
        let subject = self.intern(if is_opaque { TyKind::Opaque(def, args) } else { TyKind::Projection(def, args) });
        let mut predicates = Vec::new();
        for bound in self.hir.bounds(def) {
            Written::in_item(self, def).bound(subject, bound, &mut predicates);
        }
        predicates
    }

    /// The trait bound that a predicate is, or presupposes.
    pub fn bound_of(&self, predicate: Predicate) -> TraitRef {
        match predicate {
            Predicate::Trait(bound) => bound,
            Predicate::Projection { item, args, .. } => {
                TraitRef { def: self.hir.container(item).unwrap_or(item), args }
            }
        }
    }

    pub fn is_auto_trait(&self, def: DefId) -> bool {
        self.lang.is_auto_trait(def) || self.hir.qualifiers(def).is_auto
    }

    pub(super) fn written_supertraits(&self, def: DefId) -> impl Iterator<Item = &'s TraitReference> + use<'s> {
        let predicates = self.hir.generics(def).predicates.iter();
        predicates
            .filter(|predicate| matches!(predicate.subject.kind, TypeKind::Parameter(0)))
            .map(|predicate| &predicate.bound)
    }

    /// A trait and all its supertraits, without their arguments.
    pub fn trait_family(&self, def: DefId) -> &'static [DefId] {
        let compute = || -> &'static [DefId] {
            let mut family = vec![def];
            for parent in self.written_supertraits(def) {
                for &ancestor in self.trait_family(parent.definition) {
                    if !family.contains(&ancestor) {
                        family.push(ancestor);
                    }
                }
            }
            if self.is_past_bound_limit(def, family.len()) { &[] } else { family.leak() }
        };
        self.items.families.get(def, compute).unwrap_or_else(|| {
            self.report_cycle(def);
            &[]
        })
    }

    /// Runs a search through the bounds of `def` that would not end if they were circular.
    pub(super) fn guarded<T>(&self, def: DefId, search: impl FnOnce() -> T) -> Option<T> {
        let nesting = &self.items.nesting;
        let outer = nesting.get();
        if outer >= NESTING_LIMIT {
            self.report_cycle(def);
            return None;
        }
        nesting.set(outer + 1);
        let found = search();
        // Once over the limit, stay there until the outermost search ends, so that its other branches end quickly.
        if outer == 0 || nesting.get() < NESTING_LIMIT {
            nesting.set(outer);
        }
        Some(found)
    }
}
