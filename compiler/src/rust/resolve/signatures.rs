//! Resolves a definition's generics, and its signature, fields, impl header or declared type.

use super::lookup::{Binding, Namespace, Target};
use super::types::{ImplTrait, Reader};
use super::{Resolved, Resolver, leak};
use crate::rust::hir::{
    Adt, DefId, DefKind, Field, GenericParameter, Generics, Impl, Predicate, Signature, TraitReference, Type, TypeKind,
    Variant, Visibility,
};
use crate::rust::syntax::ast::{self, Item, ItemKind};
use crate::rust::syntax::token::Token;
use crate::source::Span;
use crate::support::{Map, Name, Set};

impl Resolver<'_> {
    /// The definition whose generic parameters `id` inherits.
    pub(super) fn generic_parent(&self, id: DefId) -> Option<DefId> {
        match self.kind(id) {
            DefKind::Variant | DefKind::Opaque | DefKind::AnonymousConst => self.entries[id].definition.parent,
            _ => self.container(id),
        }
    }

    pub fn generics(&mut self, id: DefId) -> &'static Generics {
        if let Some(generics) = self.entries[id].generics {
            return generics;
        }
        let parent = self.generic_parent(id);
        let parent_count = parent.map_or(0, |parent| self.generics(parent).count() as u32);
        let mut generics = Generics { parent, parent_count, ..Generics::default() };
        if let Some(item) = self.entries[id].item() {
            let mut reader = Reader::new(self, id);
            reader.written_generics(item, &mut generics);
            // `impl Trait` arguments add parameters, so the two parts are resolved together.
            let resolved = reader.item(item);
            reader.synthetic_generics(&mut generics);
            self.entries[id].resolved = resolved;
        }
        self.entries[id].generics.insert(leak(generics))
    }

    pub fn resolved(&mut self, id: DefId) -> Resolved {
        self.generics(id);
        self.entries[id].resolved
    }

    pub fn bounds(&mut self, id: DefId) -> &'static [TraitReference] {
        self.generics(id);
        self.entries[id].bounds
    }

    pub fn impls(&mut self, of_trait: Option<DefId>) -> &'static [DefId] {
        if !self.unindexed_impls.is_empty() {
            self.index_impls();
        }
        self.impls.get(&of_trait).copied().unwrap_or(&[])
    }

    fn index_impls(&mut self) {
        let mut added: Map<Option<DefId>, Vec<DefId>> = Map::new();
        for id in std::mem::take(&mut self.unindexed_impls) {
            let Some(Item { kind: ItemKind::Impl { trait_path, .. }, .. }) = self.entries[id].item() else { continue };
            let site = self.site_of(id);
            let of_trait =
                match trait_path.as_ref().map(|path| self.resolve_whole(site, &path.segments, Namespace::Type)) {
                    None => None,
                    Some(Ok(Binding { target: Target::Definition(found), .. })) => Some(found),
                    // Resolving the header reports this.
                    Some(_) => continue,
                };
            added.get_or_default(of_trait).push(id);
        }
        for (&of_trait, ids) in added.iter() {
            let known = self.impls.get_or_default(of_trait);
            *known = [*known, ids].concat().leak();
        }
    }
}

impl Reader<'_, '_> {
    fn written_generics(&mut self, item: &Item, generics: &mut Generics) {
        let first = generics.parent_count as usize;
        if let ItemKind::Trait(_) = item.kind {
            generics
                .parameters
                .push(GenericParameter { sized: false, ..plain_parameter(self.parameters[0].0, item.name.span) });
        }
        for written in &item.generics.parameters {
            let name = written.name;
            if self.parameters[..first + generics.parameters.len()].iter().any(|earlier| earlier.0 == name.name()) {
                self.resolver.defined_twice(name.name(), name.span);
            }
            generics.parameters.push(GenericParameter {
                const_type: written.const_type.as_ref().map(|ty| self.ty(ty)),
                default: written
                    .default
                    .as_ref()
                    .map(|default| self.default(default, first + generics.parameters.len())),
                sized: written.const_type.is_none(),
                ..plain_parameter(name.name(), name.span)
            });
        }
        for predicate in &item.generics.predicates {
            let subject = self.ty(&predicate.subject);
            match subject.kind {
                _ if !predicate.maybe_unsized => {}
                TypeKind::Parameter(index) if index as usize >= first => {
                    generics.parameters[index as usize - first].sized = false
                }
                _ => {
                    self.error(subject.span, "`?Sized` can be put only on the item's own type parameters");
                }
            }
            let bounds = self.bounds(&predicate.bounds).into_iter();
            generics.predicates.extend(bounds.map(|bound| Predicate { subject: subject.clone(), bound }));
        }
    }

    /// A default sees only the `earlier` parameters.
    fn default(&mut self, default: &ast::Type, earlier: usize) -> Type {
        let later = self.parameters.split_off(earlier);
        let ty = self.generic_argument(default);
        self.parameters.extend(later);
        ty
    }

    fn synthetic_generics(&mut self, generics: &mut Generics) {
        for (span, bounds) in std::mem::take(&mut self.synthetic) {
            let subject = Type { kind: TypeKind::Parameter(generics.count() as u32), span };
            let name = self.resolver.expander.names.intern_static("impl Trait");
            generics.parameters.push(GenericParameter { synthetic: true, ..plain_parameter(name, span) });
            generics.predicates.extend(bounds.into_iter().map(|bound| Predicate { subject: subject.clone(), bound }));
        }
    }

    fn item(&mut self, item: &'static Item) -> Resolved {
        let id = self.site.parent;
        let container = self.resolver.container(id).map(|container| self.resolver.kind(container));
        self.check_completeness(item, container);
        match &item.kind {
            ItemKind::Function(function) => Resolved::Signature(leak(self.signature(item, function))),
            ItemKind::Struct(fields) | ItemKind::Union(fields) => {
                Resolved::Adt(leak(Adt { variants: vec![self.variant(id, item.name, fields)] }))
            }
            ItemKind::Enum(variants) => {
                // Variants are defined straight after their enum.
                let variants = variants.iter().zip(id.0 + 1..).map(|(written, number)| Variant {
                    discriminant: written.discriminant.map(|tokens| self.anonymous_const(tokens, false)),
                    ..self.variant(DefId(number), written.name, &written.fields)
                });
                Resolved::Adt(leak(Adt { variants: variants.collect() }))
            }
            ItemKind::Impl { trait_path, self_type, is_negative, .. } => Resolved::Impl(leak(Impl {
                trait_reference: trait_path.as_ref().and_then(|path| self.trait_reference(path).ok()),
                self_type: self.ty(self_type),
                is_negative: *is_negative,
            })),
            ItemKind::Const(ty, _) | ItemKind::Static(ty, _) => Resolved::Type(leak(self.ty(ty))),
            ItemKind::TypeAlias(bounds, value) => {
                self.resolver.entries[id].bounds = self.bounds(bounds).leak();
                value.as_ref().map_or(Resolved::Nothing, |value| Resolved::Type(leak(self.ty(value))))
            }
            _ => Resolved::Nothing,
        }
    }

    /// Reports a body or value that is missing, and the forms that cannot stand where the item does.
    fn check_completeness(&self, item: &Item, container: Option<DefKind>) {
        let entry = &self.resolver.entries[self.site.parent];
        let (span, name) = (item.name.span, self.text(item.name));
        let is_defined = match &item.kind {
            ItemKind::TypeAlias(..) if container.is_some() && item.generics.is_written => {
                self.resolver.unsupported(span, "a generic associated type");
                return;
            }
            ItemKind::TypeAlias(_, Some(_)) if container == Some(DefKind::Trait) => {
                self.resolver.unsupported(span, "a default for an associated type");
                return;
            }
            ItemKind::Static(..) if entry.is_foreign => {
                self.resolver.unsupported(span, "a static in an `extern` block");
                return;
            }
            ItemKind::Function(function) if function.has_self && container.is_none() => {
                self.error(span, "only a function in a trait or impl can take `self`");
                return;
            }
            ItemKind::TypeAlias(_, value) => value.is_some(),
            ItemKind::Function(_) | ItemKind::Const(..) | ItemKind::Static(..) => entry.body_tokens().is_some(),
            _ => return,
        };
        if is_defined && entry.is_foreign {
            self.error(span, format!("`{name}` is in an `extern` block, so it cannot be defined here"));
        } else if !is_defined && !entry.is_foreign && container != Some(DefKind::Trait) {
            self.error(span, format!("`{name}` is declared without a body or value"));
        }
    }

    fn signature(&mut self, item: &Item, function: &ast::Function) -> Signature {
        let id = self.site.parent;
        self.impl_trait = ImplTrait::Parameter;
        let parameters = function.parameters.iter().map(|parameter| self.ty(&parameter.1)).collect();
        let container = self.resolver.container(id).and_then(|container| self.resolver.entries[container].item());
        self.impl_trait = match container.map(|container| &container.kind) {
            Some(ItemKind::Trait(_) | ItemKind::Impl { trait_path: Some(_), .. }) => ImplTrait::Unsupported,
            _ => ImplTrait::Opaque,
        };
        let is_foreign = self.resolver.entries[id].is_foreign;
        Signature {
            parameters,
            result: self.result_type(function.result.as_ref(), item.name.span),
            has_self: function.has_self,
            is_const: function.is_const,
            is_unsafe: item.qualifiers.is_unsafe || (is_foreign && !function.is_safe),
        }
    }

    fn variant(&mut self, definition: DefId, name: Token, written: &ast::Fields) -> Variant {
        let is_variant = self.resolver.kind(definition) == DefKind::Variant;
        let mut names = Set::new();
        let mut fields = Vec::new();
        for ast::Field { visibility, name, ty } in &written.list {
            if !names.insert(name.name()) {
                self.resolver.defined_twice(name.name(), name.span);
            }
            let visibility =
                if is_variant { Visibility::Public } else { self.resolver.visibility(self.site, visibility) };
            fields.push(Field { name: name.name(), span: name.span, visibility, ty: self.ty(ty) });
        }
        Variant { definition, name: name.name(), shape: written.shape, fields, discriminant: None }
    }
}

fn plain_parameter(name: Name, span: Span) -> GenericParameter {
    GenericParameter { name, span, const_type: None, default: None, sized: true, synthetic: false }
}
