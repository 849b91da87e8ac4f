//! Works out the generic arguments of the functions, constants, structs and variants that paths name.

use super::Checker;
use crate::rust::hir::{self, DefId, DefKind, Member, Path, Shape};
use crate::rust::ty::{List, Ty, TyKind};
use crate::rust::typed::{ExprId, ExprKind};
use crate::source::Span;
use crate::support::Name;

/// A struct, a union or one variant of an enum, at particular arguments.
#[derive(Clone, Copy)]
pub(super) struct Variant {
    pub(super) ty: Ty,
    pub(super) adt: DefId,
    pub(super) index: u32,
    args: List,
}

pub(super) enum Resolved {
    Variant(Variant),
    Value(ExprId),
}

impl<'s> Checker<'_, 's> {
    pub(super) fn check_path(&mut self, path: &Path, span: Span) -> ExprId {
        let variant = match self.resolve_path(path, span) {
            Resolved::Value(value) => return value,
            Resolved::Variant(variant) => variant,
        };
        let declaration = self.declaration(variant);
        match declaration.shape {
            Shape::Unit => self.construct(variant.ty, variant.index, &[], span),
            Shape::Tuple => self.add(
                ExprKind::Function,
                self.types.intern(TyKind::FnDef(declaration.definition, variant.args)),
                span,
            ),
            Shape::Named => {
                self.error(span, format!("`{}` needs its fields in braces", self.types.hir.text(declaration.name)))
            }
        }
    }

    /// The path of a struct literal or of a pattern with fields.
    pub(super) fn resolve_variant(&mut self, path: &Path, span: Span) -> Option<Variant> {
        let resolved = match path {
            Path::Relative { base, member, .. } => {
                let ty = self.path_type(base);
                self.enum_variant(ty, *member, span).unwrap_or_else(|| self.associated_struct(base, ty, *member, span))
            }
            _ => self.resolve_path(path, span),
        };
        match resolved {
            Resolved::Variant(variant) => Some(variant),
            Resolved::Value(value) => {
                self.error_about(self.type_of(value), span, |_| "expected a struct or a variant".to_string());
                None
            }
        }
    }

    pub(super) fn resolve_path(&mut self, path: &Path, span: Span) -> Resolved {
        let (types, hir) = (self.types, &self.types.hir);
        Resolved::Value(match path {
            Path::Definition(def, written) => match hir.kind(*def) {
                DefKind::Struct | DefKind::Union | DefKind::Variant => {
                    let (adt, index) = hir.variant_position(*def);
                    let args = self.item_arguments(adt, &[], written, span);
                    return self.variant(adt, index, args, span);
                }
                _ => self.item(*def, &[], written, span),
            },
            Path::ConstParameter(index) => {
                let (owner, index) = (self.body.owner, *index as usize);
                self.add(
                    ExprKind::ConstParam(types.identity_args(owner)[index]),
                    types.const_parameter_type(owner, index),
                    span,
                )
            }
            Path::Type(written) => {
                let ty = self.path_type(written);
                return self.structure(ty, span);
            }
            Path::Relative { base, member, arguments } => return self.resolve_relative(base, *member, arguments, span),
            Path::TraitItem { self_type, trait_reference, item, arguments } => {
                let subject = self.written_type(self_type);
                let bound = self.read(span, |reader| reader.trait_ref(subject, trait_reference, true));
                let mut known = self.infer.normalize_list(bound.args);
                if let Some(parent) =
                    types.supertraits(bound.def).iter().find(|parent| Some(parent.def) == hir.container(*item))
                {
                    known = self.infer.instantiate_list(parent.args, known);
                }
                self.item(*item, known, arguments, span)
            }
            Path::Intrinsic(name, written) => self.intrinsic(*name, written, span),
        })
    }

    fn path_type(&mut self, written: &hir::Type) -> Ty {
        let ty = self.read(written.span, |reader| reader.path_type(written));
        let ty = self.infer.normalize(ty);
        self.known(ty)
    }

    fn resolve_relative(&mut self, base: &hir::Type, member: Member, written: &[hir::Type], span: Span) -> Resolved {
        let ty = self.path_type(base);
        if let Some(variant) = self.enum_variant(ty, member, span) {
            return variant;
        }
        let found = if ty == Ty::ERROR { None } else { self.resolve_member(ty, member) };
        Resolved::Value(match found {
            Some((item, known)) => self.item(item, known, written, span),
            None => self.invalid(span),
        })
    }

    fn enum_variant(&mut self, ty: Ty, member: Member, span: Span) -> Option<Resolved> {
        let hir = &self.types.hir;
        let TyKind::Adt(adt, args) = self.types.kind(ty) else { return None };
        let index = hir.adt(adt).variants.iter().position(|variant| variant.name == member.name)?;
        (hir.kind(adt) == DefKind::Enum).then(|| self.variant(adt, index, args, span))
    }

    fn structure(&mut self, ty: Ty, span: Span) -> Resolved {
        match self.types.kind(ty) {
            TyKind::Adt(adt, args) if self.types.hir.kind(adt) != DefKind::Enum => self.variant(adt, 0, args, span),
            _ => Resolved::Value(self.error_about(ty, span, |ty| format!("`{ty}` is not a struct"))),
        }
    }

    /// The `Self::Output` of `Self::Output { .. }`, where `base` is `ty`.
    fn associated_struct(&mut self, base: &hir::Type, ty: Ty, member: Member, span: Span) -> Resolved {
        if matches!(self.types.kind(ty), TyKind::Adt(adt, _) if self.types.hir.kind(adt) == DefKind::Enum) {
            return Resolved::Value(self.report_missing_member("variant", member, &[ty]));
        }
        let ty = self.read(span, |reader| reader.associated(base, member.name, span));
        let ty = self.infer.normalize(ty);
        let ty = self.known(ty);
        self.structure(ty, span)
    }

    /// The arguments of `def`: those `known` for its container, then its own as written or to be inferred.
    pub(super) fn item_arguments(&mut self, def: DefId, known: &[Ty], written: &[hir::Type], span: Span) -> List {
        if written.is_empty() {
            let types = self.types;
            let count = types.hir.generics(def).count();
            return types.list_from(count, |index| known.get(index).copied().unwrap_or_else(|| self.new_var()));
        }
        let args = self.read(span, |reader| reader.arguments(def, known, written, true, span));
        self.infer.normalize_list(args)
    }

    fn variant(&mut self, adt: DefId, index: usize, args: List, span: Span) -> Resolved {
        self.require_bounds(adt, args, span);
        Resolved::Variant(Variant { ty: self.types.intern(TyKind::Adt(adt, args)), adt, index: index as u32, args })
    }

    /// A function, constant or static.
    fn item(&mut self, def: DefId, known: &[Ty], written: &[hir::Type], span: Span) -> ExprId {
        let args = self.item_arguments(def, known, written, span);
        let kind = match self.types.hir.kind(def) {
            DefKind::Function => return self.function(def, args, span),
            DefKind::Static => ExprKind::Static(def),
            _ => ExprKind::Const(def, args),
        };
        self.require_bounds(def, args, span);
        let ty = self.infer.instantiate(self.types.type_of(def), args);
        self.add(kind, ty, span)
    }

    fn intrinsic(&mut self, name: Name, written: &[hir::Type], span: Span) -> ExprId {
        let types = self.types;
        let Some((count, _)) = types.intrinsic_signature(name).filter(|&(count, _)| written.len() <= count) else {
            return self.error(span, format!("`{}` does not take these generic arguments", types.hir.text(name)));
        };
        let args = types.list_from(count, |index| match written.get(index) {
            Some(ty) => self.written_type(ty),
            None => self.new_var(),
        });
        self.add(ExprKind::Function, types.intern(TyKind::Intrinsic(name, args)), span)
    }

    pub(super) fn declaration(&self, variant: Variant) -> &'s hir::Variant {
        &self.types.hir.adt(variant.adt).variants[variant.index as usize]
    }

    pub(super) fn variant_fields(&mut self, variant: Variant) -> List {
        self.infer.instantiate_list(self.types.field_types(variant.adt, variant.index as usize), variant.args)
    }

    /// The position of a field that a struct literal or pattern names.
    pub(super) fn find_field(&mut self, variant: Variant, member: Member) -> Option<usize> {
        let (hir, declaration) = (&self.types.hir, self.declaration(variant));
        let Some(position) = declaration.fields.iter().position(|field| field.name == member.name) else {
            self.error(
                member.span,
                format!("`{}` has no field `{}`", hir.text(declaration.name), hir.text(member.name)),
            );
            self.suggest(member, |_, name| declaration.fields.iter().any(|field| field.name == name));
            return None;
        };
        if !hir.is_visible(declaration.fields[position].visibility, member.scope) {
            self.report_private("field", member);
        }
        Some(position)
    }
}
