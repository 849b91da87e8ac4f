//! Checks a whole crate: every signature and every body, whether or not anything uses it.

use crate::rust::hir::{Crate, DefId, DefKind};
use crate::rust::traits::Inference;
use crate::rust::ty::{Predicate, Types};
use crate::support::Set;

pub fn check_crate(types: &Types, origin: Crate) {
    for def in types.hir.all_definitions(origin) {
        check_definition(types, def);
    }
}

/// Asking for a type or a body reports its mistakes.
fn check_definition(types: &Types, def: DefId) {
    match types.hir.kind(def) {
        DefKind::Module | DefKind::Variant | DefKind::Opaque | DefKind::AnonymousConst => return,
        DefKind::Struct | DefKind::Union => check_fields(types, def),
        DefKind::Enum => {
            check_fields(types, def);
            check_discriminants(types, def);
        }
        DefKind::Trait => {
            types.trait_family(def);
        }
        DefKind::Impl => {
            types.type_of(def);
            types.impl_trait_ref(def);
        }
        DefKind::TypeAlias => {
            types.type_of(def);
            types.declared_bounds(def);
        }
        DefKind::Function => {
            types.signature(def);
            types.try_body(def);
        }
        DefKind::Const | DefKind::Static => {
            types.type_of(def);
            types.try_body(def);
        }
    }
    types.own_predicates(def);
}

fn check_fields(types: &Types, adt: DefId) {
    for (index, variant) in types.hir.adt(adt).variants.iter().enumerate() {
        for (position, &ty) in types.field_types(adt, index).iter().enumerate() {
            let span = variant.fields[position].ty.span;
            let mut inference = Inference::new(types, types.environment(adt));
            inference.normalize(ty);
            if let Some(unmet) = inference.settle() {
                types.error(span, types.describe_unmet(Predicate::Trait(types.bound_of(unmet.predicate))));
            }
            let may_be_unsized = types.hir.kind(adt) == DefKind::Struct && position + 1 == variant.fields.len();
            if !may_be_unsized {
                types.refuse_unsized(ty, span);
            }
        }
    }
}

fn check_discriminants(types: &Types, adt: DefId) {
    let ty = types.discriminant_type(adt);
    let mut seen = Set::new();
    for (variant, &value) in types.hir.adt(adt).variants.iter().zip(types.discriminants(adt)) {
        let span = types.hir.definition(variant.definition).span;
        if types.wrap_integer(value, ty) != value {
            types.error(span, format!("the discriminant {value} does not fit in `{}`", types.display(ty)));
        } else if !seen.insert(value) {
            types.error(span, format!("the discriminant {value} is already taken"));
        }
    }
}
