//! Checks impls: each against its trait, against the others that might apply to the same type, and for being allowed
//! in its crate.

use super::{occurs, projected_values, unmet};
use crate::rust::hir::{Crate, DefId, DefKind};
use crate::rust::traits::{Environment, Header, Inference, VarKind};
use crate::rust::ty::{HAS_ERROR, Head, List, Predicate, TraitRef, Ty, TyKind, Types, flags_of};
use crate::source::Span;
use crate::support::{Map, Name};

pub fn check(types: &Types, impls: &[DefId]) {
    let mut inherent_members = Map::new();
    for &def in impls {
        let checker = Checker { types, def, span: types.hir.definition(def).span };
        let header = header_types(types, def);
        if flags_of(header) & HAS_ERROR != 0 || types.hir.impl_header(def).is_negative {
            continue;
        }
        checker.constrained_parameters(header);
        match types.impl_trait_ref(def) {
            Some(implemented) => checker.trait_impl(implemented),
            None => checker.inherent_impl(header[0], &mut inherent_members),
        }
    }
}

/// The arguments of the impl's trait, or just the self type.
fn header_types(types: &Types, def: DefId) -> List {
    types.impl_trait_ref(def).map_or_else(|| types.list(&[types.type_of(def)]), |implemented| implemented.args)
}

struct Checker<'a, 's> {
    types: &'a Types<'s>,
    def: DefId,
    span: Span,
}

impl Checker<'_, '_> {
    fn error(&self, message: impl Into<String>) {
        self.types.error(self.span, message);
    }

    fn is_users(&self, def: DefId) -> bool {
        self.types.hir.definition(def).origin == Crate::User
    }

    fn is_users_type(&self, ty: Ty) -> bool {
        match self.types.kind(ty) {
            TyKind::Adt(def, _) | TyKind::Dyn(def, _) => self.is_users(def),
            _ => false,
        }
    }

    /// Every parameter must follow from the header, directly or through the value of an associated type.
    fn constrained_parameters(&self, header: List) {
        let types = self.types;
        let known: Vec<Ty> = header.iter().copied().chain(projected_values(types, self.def)).collect();
        for (&parameter, declared) in types.identity_args(self.def).iter().zip(&types.hir.generics(self.def).parameters)
        {
            if !known.iter().any(|&ty| occurs(types, parameter, ty)) {
                let name = types.hir.text(declared.name);
                types.error(declared.span, format!("`{name}` is not constrained by the impl's trait or self type"));
            }
        }
    }

    fn inherent_impl(&self, self_type: Ty, seen: &mut Map<(Head, Name), Vec<DefId>>) {
        let types = self.types;
        if self.is_users(self.def) && !self.is_users_type(self_type) {
            self.error(format!(
                "`{}` is not this crate's type, so it can have no inherent impl here",
                types.display(self_type)
            ));
        }
        for &member in types.hir.members(self.def) {
            let definition = types.hir.definition(member);
            let others = seen.get_or_default((types.kind(self_type).head(), definition.name));
            if definition.kind == DefKind::TypeAlias {
                types.unsupported(definition.span, "an associated type in an inherent impl");
            } else if others.iter().any(|&other| self.overlaps(other)) {
                types.error(definition.span, format!("the name `{}` is defined more than once", types.name_of(member)));
            }
            others.push(self.def);
        }
    }

    fn trait_impl(&self, implemented: TraitRef) {
        let (types, hir) = (self.types, &self.types.hir);
        let name = types.name_of(implemented.def);
        match (hir.qualifiers(implemented.def).is_unsafe, hir.qualifiers(self.def).is_unsafe) {
            (true, false) => self.error(format!("`{name}` is an unsafe trait, so this must be an `unsafe impl`")),
            (false, true) => self.error(format!("`{name}` is not an unsafe trait")),
            _ => {}
        }
        if self.is_users(self.def) && !self.is_users(implemented.def) && !self.has_own_type(implemented.args) {
            return self
                .error(format!("`{name}` is not this crate's trait, so it can be implemented only for its types"));
        }
        self.conflicts(implemented);
        if self.is_users(self.def) {
            self.special_traits(implemented);
        }
        for &declared in hir.members(implemented.def) {
            if !hir.has_body(declared) && self.counterpart(self.def, declared).is_none() {
                return self.error(format!("this impl lacks `{}`, which `{name}` requires", types.name_of(declared)));
            }
        }
        self.require(types.environment(self.def), types.own_predicates(implemented.def), implemented.args, self.span);
        for &member in hir.members(self.def) {
            match self.counterpart(implemented.def, member).filter(|&declared| hir.kind(declared) == hir.kind(member)) {
                Some(_) if hir.definition(member).attributes.derived => {}
                Some(declared) => self.member(member, declared, implemented),
                None => {
                    types.error(
                        hir.definition(member).span,
                        format!("`{}` is not a member of `{name}`", types.name_of(member)),
                    );
                }
            }
        }
    }

    /// The item of `container` that is named like `member`.
    fn counterpart(&self, container: DefId, member: DefId) -> Option<DefId> {
        let (hir, definition) = (&self.types.hir, self.types.hir.definition(member));
        match definition.kind {
            DefKind::TypeAlias => hir.type_member(container, definition.name),
            _ => hir.value_member(container, definition.name),
        }
    }

    /// The orphan rule: one of the crate's own types comes before any bare parameter.
    fn has_own_type(&self, args: List) -> bool {
        for &arg in args {
            let mut ty = arg;
            while let Some(inner) = self.types.boxed_type(ty).or(referent(self.types.kind(ty))) {
                ty = inner;
            }
            if self.is_users_type(ty) || matches!(self.types.kind(ty), TyKind::Param(..)) {
                return self.is_users_type(ty);
            }
        }
        false
    }

    fn conflicts(&self, implemented: TraitRef) {
        let types = self.types;
        let head = types.kind(implemented.args[0]).head();
        let earlier = types.impls_for(Some(implemented.def), head).iter().filter(|other| other.def < self.def);
        let blankets = types.impls_for(Some(implemented.def), Head::Leaf).iter().filter(|_| head != Head::Leaf);
        if earlier.chain(blankets).any(|other| self.overlaps(other.def)) {
            let (name, ty) = (types.display_trait(implemented), types.display(implemented.args[0]));
            self.error(format!("this conflicts with another impl of `{name}` for `{ty}`"));
        }
    }

    /// Whether some types fit both this impl and `other`. Both directions are tried, since each sees one side's `Sized`.
    fn overlaps(&self, other: DefId) -> bool {
        let types = self.types;
        let may_apply = |first: DefId, second: DefId| {
            Inference::new(types, Environment::EMPTY).is_viable(|inference| {
                let args = types.list_from(types.hir.generics(first).count(), |_| inference.new_var(VarKind::General));
                let actuals = inference.instantiate_list(header_types(types, first), args);
                inference.require_all(types.predicates(first), args);
                inference.apply_impl(Header { def: second, types: header_types(types, second) }, actuals)
            })
        };
        may_apply(self.def, other) && may_apply(other, self.def)
    }

    /// The traits that have rules of their own, from which `builtin/` is free.
    fn special_traits(&self, implemented: TraitRef) {
        let (types, lang, ty) = (self.types, &self.types.lang, implemented.args[0]);
        let of_trait = Some(implemented.def);
        if [lang.sized, lang.fn_once, lang.fn_mut, lang.fn_shared].contains(&of_trait) {
            self.error(format!("only the compiler implements `{}`", types.name_of(implemented.def)));
        }
        let is_general = |args: List| args.iter().all(|&arg| matches!(types.kind(arg), TyKind::Param(..)));
        match types.kind(ty) {
            TyKind::Adt(_, args) if of_trait == lang.drop && is_general(args) => {}
            _ if of_trait == lang.drop => {
                self.error("`Drop` is implemented for a struct or enum with all its parameters open")
            }
            TyKind::Adt(adt, _)
                if of_trait == lang.copy && !types.impls_for(lang.drop, Head::Definition(adt)).is_empty() =>
            {
                self.error(format!("`{}` has a destructor, so it cannot be `Copy`", types.name_of(adt)));
            }
            TyKind::Adt(adt, args) if of_trait == lang.copy || self.is_derived_eq(implemented.def) => {
                self.fields_implement(adt, args, implemented.def);
            }
            _ => {}
        }
    }

    /// `Eq` has no methods in which a field that lacks it would show.
    fn is_derived_eq(&self, of_trait: DefId) -> bool {
        self.types.hir.definition(self.def).attributes.derived && self.types.name_of(of_trait) == "Eq"
    }

    fn fields_implement(&self, adt: DefId, args: List, of_trait: DefId) {
        let types = self.types;
        for (index, variant) in types.hir.adt(adt).variants.iter().enumerate() {
            for (field, &field_type) in variant.fields.iter().zip(types.field_types(adt, index)) {
                let bound = [Predicate::Trait(types.trait_ref(of_trait, &[field_type]))];
                if unmet(types, types.environment(self.def), &bound, args).is_some() {
                    let (name, wanted, field) =
                        (types.name_of(adt), types.name_of(of_trait), types.hir.text(field.name));
                    return self.error(format!("`{name}` cannot be `{wanted}`, because its field `{field}` is not"));
                }
            }
        }
    }

    fn require(&self, environment: Environment, predicates: &[Predicate], args: List, span: Span) {
        if let Some(predicate) = unmet(self.types, environment, predicates, args) {
            self.types.error(span, self.types.describe_unmet(predicate));
        }
    }

    /// Compares `member` with the trait's `declared`.
    fn member(&self, member: DefId, declared: DefId, implemented: TraitRef) {
        let (types, hir) = (self.types, &self.types.hir);
        let (span, name) = (hir.definition(member).span, types.name_of(member));
        let mismatch = |what: &str| {
            types.error(span, format!("`{name}` does not match its declaration in the trait: {what}"));
        };
        let generics = hir.generics(member);
        if generics.parameters.len() != hir.generics(declared).parameters.len() {
            return mismatch("the number of generic parameters differs");
        }
        let args = types.concat(implemented.args, &types.identity_args(member)[generics.parent_count as usize..]);
        let (expected, found) = match hir.kind(member) {
            DefKind::TypeAlias => {
                return self.require(types.environment(member), &types.declared_bounds(declared), args, span);
            }
            DefKind::Const => (types.list(&[types.type_of(declared)]), types.list(&[types.type_of(member)])),
            _ if hir.has_self(member) != hir.has_self(declared) => return mismatch("only one of them takes `self`"),
            _ if hir.signature(member).is_unsafe && !hir.signature(declared).is_unsafe => {
                return mismatch("it is `unsafe`");
            }
            _ if hir.signature(member).is_const => return mismatch("it is `const`"),
            _ => (types.signature(declared), types.signature(member)),
        };
        if expected.len() != found.len() {
            return mismatch("the number of parameters differs");
        }
        // Callers establish only the trait's bounds, so the impl's must follow from those.
        let granted =
            types.own_predicates(declared).iter().map(|&predicate| types.substitute_predicate(predicate, args));
        let environment =
            types.assuming(&types.predicates(self.def).iter().copied().chain(granted).collect::<Vec<_>>());
        self.require(environment, types.own_predicates(member), types.identity_args(member), span);
        for (&expected, &found) in expected.iter().zip(found) {
            let normal = |ty| Inference::new(types, environment).normalize_fully(ty);
            let (expected, found) = (normal(types.substitute(expected, args)), normal(found));
            if expected != found && flags_of(&[expected, found]) & HAS_ERROR == 0 {
                return mismatch(&format!("expected `{}`, found `{}`", types.display(expected), types.display(found)));
            }
        }
    }
}

fn referent(kind: TyKind) -> Option<Ty> {
    if let TyKind::Ref(_, target) = kind { Some(target) } else { None }
}
