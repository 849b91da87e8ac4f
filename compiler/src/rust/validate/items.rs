//! Checks that a user's declarations make sense by themselves: the types in them meet their bounds, and each kind of
//! item keeps its own rules.

use super::{occurs, unmet};
use crate::rust::hir::{DefId, DefKind, Shape, Type};
use crate::rust::traits::Inference;
use crate::rust::ty::{HAS_ERROR, Predicate, Ty, TyKind, Types, flags_of};
use crate::source::Span;

struct Checker<'a, 's> {
    types: &'a Types<'s>,
    def: DefId,
    span: Span,
}

pub fn check(types: &Types, def: DefId) {
    let definition = types.hir.definition(def);
    let checker = Checker { types, def, span: definition.span };
    match definition.kind {
        _ if definition.attributes.derived => return,
        DefKind::Function => checker.function(),
        DefKind::Struct | DefKind::Union | DefKind::Enum => checker.adt(),
        DefKind::Const | DefKind::Static | DefKind::Impl => checker.well_formed(types.type_of(def), definition.span),
        _ => {}
    }
    for (index, parameter) in types.hir.generics(def).parameters.iter().enumerate() {
        if parameter.const_type.is_some() {
            let ty = types.const_parameter_type(def, types.hir.generics(def).parent_count as usize + index);
            if !ty.is_integer() && ![Ty::BOOL, Ty::CHAR, Ty::ERROR].contains(&ty) {
                types.error(parameter.span, "a const parameter is an integer, a `bool` or a `char`");
            }
        }
    }
}

pub fn check_main(types: &Types, root: Span) {
    let Some(main) = types.hir.main_function() else {
        types.error(root, "this program has no `main` function");
        return;
    };
    let (signature, span) = (types.hir.signature(main), types.hir.definition(main).span);
    if !signature.parameters.is_empty() || signature.is_unsafe || types.hir.generics(main).count() > 0 {
        types.error(span, "`main` takes no parameters, and is neither generic nor `unsafe`");
    } else if let Some(termination) = types.lang.termination {
        let bound = Predicate::Trait(types.trait_ref(termination, types.signature(main)));
        Checker { types, def: main, span }.require(&[bound], &[], signature.result.span);
    }
}

/// Reports each `dyn Trait` in `ty` whose trait can have no table of methods.
pub fn check_objects(types: &Types, ty: Ty, span: Span) {
    let kind = types.kind(ty);
    if let TyKind::Dyn(def, _) = kind
        && let Some(reason) = object_obstacle(types, def)
    {
        types.error(span, format!("`{}` cannot be used with `dyn`, because {reason}", types.name_of(def)));
    }
    kind.parts().as_slice().iter().for_each(|&part| check_objects(types, part, span));
}

fn object_obstacle(types: &Types, def: DefId) -> Option<String> {
    for bound in types.supertraits(def) {
        if Some(bound.def) == types.lang.sized {
            return Some("it requires `Sized`".to_string());
        }
        let own_self = types.identity_args(bound.def)[0];
        for &member in types.hir.members(bound.def).iter().filter(|&&member| !types.requires_sized_self(member)) {
            let problem = match types.hir.kind(member) {
                DefKind::TypeAlias => continue,
                DefKind::Const => "is a constant",
                _ if !types.hir.has_self(member) => "does not take `self`",
                _ if !types.hir.generics(member).parameters.is_empty() => "is generic",
                _ if types.signature(member)[1..].iter().any(|&ty| mentions_self(types, own_self, ty)) => {
                    "mentions `Self`"
                }
                _ => continue,
            };
            return Some(format!("`{}` {problem}", types.name_of(member)));
        }
    }
    None
}

/// `Self::Item` does not count.
fn mentions_self(types: &Types, own_self: Ty, ty: Ty) -> bool {
    match types.kind(ty) {
        TyKind::Projection(..) => false,
        kind => ty == own_self || kind.parts().as_slice().iter().any(|&part| mentions_self(types, own_self, part)),
    }
}

impl Checker<'_, '_> {
    fn require(&self, predicates: &[Predicate], args: &'static [Ty], span: Span) {
        if let Some(predicate) = unmet(self.types, self.types.environment(self.def), predicates, args) {
            self.types.error(span, self.types.describe_unmet(predicate));
        }
    }

    fn well_formed(&self, ty: Ty, span: Span) {
        check_objects(self.types, ty, span);
        self.bounds_hold(ty, span);
    }

    fn bounds_hold(&self, ty: Ty, span: Span) {
        let (types, kind) = (self.types, self.types.kind(ty));
        if let TyKind::Adt(def, args) = kind {
            if !types.predicates(def).is_empty() {
                self.require(types.predicates(def), args, span);
            }
            for (parameter, &arg) in types.hir.generics(def).parameters.iter().zip(args) {
                if parameter.sized {
                    types.refuse_unsized(arg, span);
                }
            }
        }
        kind.parts().as_slice().iter().for_each(|&part| self.bounds_hold(part, span));
    }

    fn function(&self) {
        let types = self.types;
        let (written, signature) = (types.hir.signature(self.def), types.signature(self.def));
        for (Type { span, .. }, &ty) in written.parameters.iter().chain([&written.result]).zip(signature) {
            self.well_formed(ty, *span);
        }
        if types.hir.has_body(self.def) {
            types.refuse_unsized(signature[signature.len() - 1], written.result.span);
        }
        if written.has_self
            && let Some(container) = types.hir.container(self.def)
        {
            let is_trait = types.hir.kind(container) == DefKind::Trait;
            let own = if is_trait { types.identity_args(container)[0] } else { types.type_of(container) };
            if !occurs(types, own, signature[0]) && !signature[0].has(HAS_ERROR) {
                types.error(written.parameters[0].span, "the type of `self` must be `Self` or point to it");
            }
        }
    }

    fn adt(&self) {
        let (types, def) = (self.types, self.def);
        let variants = &types.hir.adt(def).variants;
        let mut all = Vec::new();
        for (index, variant) in variants.iter().enumerate() {
            for (field, &ty) in variant.fields.iter().zip(types.field_types(def, index)) {
                self.well_formed(ty, field.ty.span);
                if types.hir.kind(def) == DefKind::Union {
                    self.union_field(ty, field.span);
                }
                all.push(ty);
            }
        }
        if types.hir.kind(def) == DefKind::Union && all.is_empty() {
            types.error(self.span, "a union needs at least one field");
        }
        let has_discriminants = variants.iter().any(|variant| variant.discriminant.is_some());
        let has_integer = types.hir.definition(def).attributes.representation.integer.is_some();
        if has_discriminants && !has_integer && variants.iter().any(|variant| variant.shape != Shape::Unit) {
            types.error(self.span, "an enum with both fields and discriminants needs a `#[repr]` such as `u8`");
        }
        all.extend(super::projected_values(types, def));
        for (&parameter, declared) in types.identity_args(def).iter().zip(&types.hir.generics(def).parameters) {
            let is_used = declared.const_type.is_some() || all.iter().any(|&ty| occurs(types, parameter, ty));
            if !is_used && flags_of(&all) & HAS_ERROR == 0 {
                types.error(
                    declared.span,
                    format!("no field uses `{}`; add a `PhantomData`", types.hir.text(declared.name)),
                );
            }
        }
    }

    fn union_field(&self, ty: Ty, span: Span) {
        let types = self.types;
        let ty = Inference::new(types, types.environment(self.def)).normalize_fully(ty);
        let is_inert = match types.kind(ty) {
            TyKind::Ref(..) => true,
            TyKind::Adt(def, _) if Some(def) == types.hir.find_type("core::mem::ManuallyDrop") => true,
            TyKind::Array(element, _) => return self.union_field(element, span),
            TyKind::Tuple(elements) => return elements.iter().for_each(|&element| self.union_field(element, span)),
            _ => types.is_copy(ty, self.def),
        };
        if !is_inert {
            types.error(span, "a union's field must be `Copy` or in a `ManuallyDrop`");
        }
    }
}
