//! Turns types and bounds as they are written into interned ones. Associated types are left unnormalised.

use super::{HAS_ERROR, List, Predicate, TraitRef, Ty, TyKind, Types};
use crate::rust::hir::{ConstraintKind, DefId, DefKind, GenericParameter, TraitReference, Type, TypeKind};
use crate::source::Span;
use crate::support::Name;

/// Reads the types written inside one definition.
pub struct Written<'a, 's> {
    types: &'a Types<'s>,
    owner: DefId,
    /// Makes an inference variable. Only bodies have one.
    placeholder: Option<&'a mut dyn FnMut(Span) -> Ty>,
}

impl<'a, 's> Written<'a, 's> {
    pub fn in_item(types: &'a Types<'s>, owner: DefId) -> Self {
        Written { types, owner, placeholder: None }
    }

    pub fn in_body(types: &'a Types<'s>, owner: DefId, placeholder: &'a mut dyn FnMut(Span) -> Ty) -> Self {
        Written { types, owner, placeholder: Some(placeholder) }
    }

    pub fn ty(&mut self, written: &Type) -> Ty {
        let types = self.types;
        let span = written.span;
        let kind = match &written.kind {
            TypeKind::Primitive(primitive) => return Ty::primitive(*primitive),
            TypeKind::Never => return Ty::NEVER,
            TypeKind::Tuple(elements) => TyKind::Tuple(self.list(elements)),
            TypeKind::Array(element, length) => TyKind::Array(self.ty(element), self.constant(length, Ty::USIZE)),
            TypeKind::Slice(element) => TyKind::Slice(self.ty(element)),
            TypeKind::Reference(mutability, target) => TyKind::Ref(*mutability, self.ty(target)),
            TypeKind::Pointer(mutability, target) => TyKind::Ptr(*mutability, self.ty(target)),
            TypeKind::Function { parameters, result, .. } => TyKind::FnPtr(self.signature(parameters, result)),
            TypeKind::Named(def, arguments) => return self.named(*def, arguments, false, span),
            TypeKind::Parameter(index) => return types.identity_args(self.owner)[*index as usize],
            TypeKind::SelfType(def) => return types.type_of(*def),
            TypeKind::Projection { self_type, trait_reference, item } => {
                let subject = self.ty(self_type);
                let bound = self.trait_ref(subject, trait_reference, false);
                return self.associated_in(bound, types.hir.definition(*item).name, span);
            }
            TypeKind::Associated(base, name) => return self.associated(base, *name, span),
            TypeKind::Dyn(bounds) => return self.object(bounds, span),
            TypeKind::Opaque(def) => TyKind::Opaque(*def, types.identity_args(*def)),
            TypeKind::ConstValue(_) | TypeKind::Const(_) => {
                return types.error(span, "expected a type, found a constant");
            }
            TypeKind::Infer => return self.fresh(span),
            TypeKind::Error => return Ty::ERROR,
        };
        let ty = types.intern(kind);
        if ty.has(HAS_ERROR) { Ty::ERROR } else { ty }
    }

    /// Reads the type that starts a path in an expression or pattern, where no arguments at all means "infer them".
    pub fn path_type(&mut self, written: &Type) -> Ty {
        match &written.kind {
            TypeKind::Named(def, arguments) => self.named(*def, arguments, true, written.span),
            _ => self.ty(written),
        }
    }

    fn list(&mut self, written: &[Type]) -> List {
        self.types.list_from(written.len(), |index| self.ty(&written[index]))
    }

    pub fn signature(&mut self, parameters: &[Type], result: &Type) -> List {
        self.types.list_from(parameters.len() + 1, |index| self.ty(parameters.get(index).unwrap_or(result)))
    }

    /// Reads an array length or const argument of type `ty`.
    pub fn constant(&mut self, written: &Type, ty: Ty) -> Ty {
        match written.kind {
            TypeKind::ConstValue(value) => self.types.const_argument(value as i128, written.span),
            TypeKind::Const(def) => self.types.evaluate_argument(def, ty, written.span),
            TypeKind::Parameter(_) | TypeKind::Infer | TypeKind::Error => self.ty(written),
            _ => self.types.error(written.span, "expected a constant, found a type"),
        }
    }

    fn fresh(&mut self, span: Span) -> Ty {
        match &mut self.placeholder {
            Some(placeholder) => placeholder(span),
            None => self.types.error(span, "`_` is not allowed in the signature of an item"),
        }
    }

    fn named(&mut self, def: DefId, written: &[Type], infer: bool, span: Span) -> Ty {
        let args = self.arguments(def, &[], written, infer, span);
        let ty = match self.types.hir.kind(def) {
            DefKind::TypeAlias => self.types.substitute(self.types.type_of(def), args),
            _ => self.types.intern(TyKind::Adt(def, args)),
        };
        if ty.has(HAS_ERROR) { Ty::ERROR } else { ty }
    }

    /// All the generic arguments of `def`: those `known` already, those `written`, and defaults for the rest.
    /// With `infer`, writing none asks for all to be inferred.
    pub fn arguments(&mut self, def: DefId, known: &[Ty], written: &[Type], infer: bool, span: Span) -> List {
        let types = self.types;
        let generics = types.hir.generics(def);
        if generics.count() == known.len() && written.is_empty() {
            return types.list(known);
        }
        let parameters = &generics.parameters[known.len() - generics.parent_count as usize..];
        let writable = parameters.iter().filter(|parameter| !parameter.synthetic).count();
        if written.len() > writable {
            let name = types.name_of(def);
            types.error(span, format!("`{name}` takes {writable} generic arguments, but {} were given", written.len()));
        }
        let mut args = Vec::with_capacity(generics.count());
        args.extend_from_slice(known);
        for (position, parameter) in parameters.iter().enumerate() {
            let argument = match written.get(position) {
                Some(written) => self.argument(def, parameter, written),
                None if infer && (written.is_empty() || parameter.synthetic) => self.fresh(span),
                None if parameter.default.is_some() => types.substitute(types.default_of(def, args.len()), &args),
                None => {
                    let (name, missing) = (types.name_of(def), types.hir.text(parameter.name));
                    types.error(span, format!("`{name}` needs a generic argument for `{missing}`"))
                }
            };
            args.push(argument);
        }
        types.list(&args)
    }

    pub(super) fn argument(&mut self, def: DefId, parameter: &GenericParameter, written: &Type) -> Ty {
        match &parameter.const_type {
            Some(ty) => self.constant(written, Written::in_item(self.types, def).ty(ty)),
            None => self.ty(written),
        }
    }

    pub fn trait_ref(&mut self, subject: Ty, written: &TraitReference, infer: bool) -> TraitRef {
        let def = written.definition;
        TraitRef { def, args: self.arguments(def, &[subject], &written.arguments, infer, written.span) }
    }

    /// Adds what `subject: written` demands.
    pub(super) fn bound(&mut self, subject: Ty, written: &TraitReference, predicates: &mut Vec<Predicate>) {
        let bound = self.trait_ref(subject, written, false);
        predicates.push(Predicate::Trait(bound));
        for constraint in &written.constraints {
            let projection = self.associated_in(bound, constraint.name, constraint.span);
            let TyKind::Projection(item, args) = self.types.kind(projection) else { continue };
            match &constraint.kind {
                ConstraintKind::Equals(value) => {
                    predicates.push(Predicate::Projection { item, args, value: self.ty(value) });
                }
                ConstraintKind::Bounds(bounds) => {
                    for inner in bounds {
                        self.bound(projection, inner, predicates);
                    }
                }
            }
        }
    }

    /// `T::Name`. This reads the bounds as written, since they may mention `T::Name` themselves.
    pub fn associated(&mut self, base: &Type, name: Name, span: Span) -> Ty {
        let (types, hir) = (self.types, &self.types.hir);
        let subject = self.ty(base);
        let mut scope = Some(self.owner);
        while let Some(def) = scope {
            let implied = match (hir.kind(def), &base.kind) {
                (DefKind::Trait, TypeKind::Parameter(0)) => Some(TraitRef { def, args: types.identity_args(def) }),
                (DefKind::Impl, TypeKind::SelfType(_)) => types.impl_trait_ref(def),
                _ => None,
            };
            if let Some(bound) = implied.filter(|bound| self.defines(bound.def, name)) {
                return self.associated_in(bound, name, span);
            }
            let generics = hir.generics(def);
            for predicate in &generics.predicates {
                let mut outer = Written::in_item(types, def);
                if matches!(predicate.subject.kind, TypeKind::Parameter(_) | TypeKind::SelfType(_))
                    && self.defines(predicate.bound.definition, name)
                    && outer.ty(&predicate.subject) == subject
                {
                    let bound = types.guarded(def, || outer.trait_ref(subject, &predicate.bound, false));
                    return bound.map_or(Ty::ERROR, |bound| self.associated_in(bound, name, span));
                }
            }
            scope = generics.parent;
        }
        if subject == Ty::ERROR {
            return subject;
        }
        let (subject, name) = (types.display(subject), hir.text(name));
        types.error(span, format!("no bound on `{subject}` gives it an associated type `{name}`"))
    }

    fn defines(&self, of_trait: DefId, name: Name) -> bool {
        self.types.trait_family(of_trait).iter().any(|&def| self.types.hir.type_member(def, name).is_some())
    }

    /// The associated type `name` of `bound`'s trait or of one of its supertraits.
    fn associated_in(&self, bound: TraitRef, name: Name, span: Span) -> Ty {
        let (types, hir) = (self.types, &self.types.hir);
        if let Some(item) = hir.type_member(bound.def, name) {
            return types.intern(TyKind::Projection(item, bound.args));
        }
        let Some(written) = types.written_supertraits(bound.def).find(|parent| self.defines(parent.definition, name))
        else {
            let (owner, name) = (types.name_of(bound.def), hir.text(name));
            return types.error(span, format!("the trait `{owner}` has no associated type `{name}`"));
        };
        let search = || {
            let subject = types.identity_args(bound.def)[0];
            let parent = Written::in_item(types, bound.def).trait_ref(subject, written, false);
            self.associated_in(
                TraitRef { def: parent.def, args: types.substitute_list(parent.args, bound.args) },
                name,
                span,
            )
        };
        types.guarded(bound.def, search).unwrap_or(Ty::ERROR)
    }

    /// `dyn Trait<..> + Send`
    fn object(&mut self, bounds: &[TraitReference], span: Span) -> Ty {
        let types = self.types;
        let mut principals = bounds.iter().filter(|bound| !types.is_auto_trait(bound.definition));
        let Some(principal) = principals.next().or(bounds.first()) else { return Ty::ERROR };
        if let Some(extra) = principals.next() {
            return types.error(extra.span, "a `dyn` type can name only one trait besides `Send` and `Sync`");
        }
        let mut predicates = Vec::new();
        self.bound(Ty::NEVER, principal, &mut predicates);
        let Predicate::Trait(bound) = predicates[0] else { return Ty::ERROR };
        let mut args = bound.args[1..].to_vec();
        for &(wanted, _) in types.dyn_associated_types(bound.def) {
            let given = predicates.iter().find_map(|predicate| match *predicate {
                Predicate::Projection { item, value, .. } if item == wanted => Some(value),
                _ => None,
            });
            let Some(value) = given else {
                return types.error(span, format!("the associated type `{}` must be given", types.name_of(wanted)));
            };
            args.push(value);
        }
        types.intern(TyKind::Dyn(bound.def, types.list(&args)))
    }
}
