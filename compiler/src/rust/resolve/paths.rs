//! Resolves paths in types, expressions and patterns, as far as that is possible without knowing types.

use super::lookup::{Cause, Failure, Namespace, Target};
use super::types::Reader;
use crate::ir::intrinsics;
use crate::rust::hir::{DefId, DefKind, Member, Path, Primitive, TraitReference, Type, TypeKind};
use crate::rust::syntax::ast;
use crate::rust::syntax::parser::Parsed;
use crate::rust::syntax::token::{Token, TokenKind};

/// What the leading segments of a path name.
pub(super) enum Prefix {
    Definition(DefId),
    Type(Type),
    /// `<Type as Trait>`
    Trait(Type, TraitReference),
    /// A const parameter or an intrinsic.
    Value(Path),
}

impl Reader<'_, '_> {
    /// Also returns how many segments it took. `what` says, for messages, what the whole path should name.
    pub fn prefix(&mut self, path: &ast::Path, last: Namespace, what: &str) -> Parsed<(Prefix, usize)> {
        if let Some((ty, trait_path)) = path.qualifier.as_deref() {
            let ty = self.ty(ty);
            return Ok(match trait_path {
                Some(trait_path) => (Prefix::Trait(ty, self.trait_reference(trait_path)?), 0),
                None => (Prefix::Type(ty), 0),
            });
        }
        let first = path.segments[0];
        let is_value = last == Namespace::Value && path.segments.len() == 1;
        let of_type = |kind| Ok((Prefix::Type(Type { kind, span: first.span }), 1));
        if first.kind == TokenKind::SelfType {
            return of_type(
                self.self_type.clone().ok_or_else(|| self.error(first.span, "there is no `Self` type here"))?,
            );
        }
        if first.kind == TokenKind::Identifier
            && let Some(index) = self.parameter(first, is_value)
        {
            if !self.may_use_parameters {
                return Err(self.resolver.unsupported(first.span, "arithmetic in const generics"));
            }
            return if is_value {
                Ok((Prefix::Value(Path::ConstParameter(index)), 1))
            } else {
                of_type(TypeKind::Parameter(index))
            };
        }
        let failure = match self.resolver.resolve_prefix(self.site, &path.segments, last) {
            Ok((binding, count)) => match binding.target {
                Target::Definition(id) if self.resolver.kind(id) != DefKind::Module => {
                    return Ok((Prefix::Definition(id), count));
                }
                _ => None,
            },
            Err(failure) => Some(failure),
        };
        // A module such as `std::f64` does not hide the primitive of the same name.
        let text = self.text(first);
        if let Some(primitive) = Primitive::from_name(text).filter(|_| !is_value) {
            return of_type(TypeKind::Primitive(primitive));
        }
        match failure {
            Some(Failure { cause: Cause::NotFound(None), .. }) if is_value && text.starts_with("__") => {
                self.intrinsic(path)
            }
            Some(failure) => Err(self.resolver.report(self.site, &path.segments, failure, what)),
            None => Err(self.error(path.span, format!("expected a {what}, found a module"))),
        }
    }

    fn intrinsic(&mut self, path: &ast::Path) -> Parsed<(Prefix, usize)> {
        let name = path.segments[0];
        let Some(row) = intrinsics::find(self.text(name)) else {
            return Err(self.error(name.span, format!("unknown intrinsic `{}`", self.text(name))));
        };
        self.resolver.expander.session.use_intrinsic(row, name.span)?;
        Ok((Prefix::Value(Path::Intrinsic(name.name(), self.arguments(path, 0))), 1))
    }

    pub fn member(&self, name: Token) -> Member {
        Member { name: name.name(), span: name.span, scope: self.site.scope }
    }

    fn arguments(&mut self, path: &ast::Path, segment: usize) -> Vec<Type> {
        let Some(written) = path.arguments_of(segment) else { return Vec::new() };
        written.types.iter().map(|argument| self.generic_argument(argument)).collect()
    }

    /// The arguments of `segment`, which must not be too many for `id`.
    pub fn arguments_for(&mut self, id: DefId, path: &ast::Path, segment: usize) -> Parsed<Vec<Type>> {
        let Some(written) = path.arguments_of(segment) else { return Ok(Vec::new()) };
        let name = path.segments[segment];
        let count = self.resolver.entries[id].item().map_or(0, |item| item.generics.parameters.len());
        if written.types.len() > count {
            let (text, given) = (self.text(name), written.types.len());
            return Err(self.error(name.span, format!("`{text}` takes {count} generic argument(s), not {given}")));
        }
        if let Some((constraint, _)) = written.constraints.first().filter(|_| self.resolver.kind(id) != DefKind::Trait)
        {
            return Err(self.error(constraint.span, "only a trait can have its associated types constrained"));
        }
        Ok(self.arguments(path, segment))
    }

    /// Treats `prefix`, which took `count` segments, as a type, and follows associated types up to segment `end`.
    fn type_from(&mut self, prefix: Prefix, mut count: usize, path: &ast::Path, end: usize) -> Parsed<Type> {
        let span = path.span;
        let mut kind = match prefix {
            Prefix::Type(ty) if count == 1 && path.arguments_of(0).is_some() => {
                return Err(self.error(ty.span, "this type takes no generic arguments"));
            }
            Prefix::Type(ty) => ty.kind,
            Prefix::Trait(self_type, reference) => {
                let item = self.trait_member(&reference, path.segments[0], Namespace::Type)?;
                count = 1;
                TypeKind::Projection { self_type: Box::new(self_type), trait_reference: Box::new(reference), item }
            }
            Prefix::Definition(id) => {
                let name = self.text(path.segments[count - 1]);
                match self.resolver.kind(id) {
                    DefKind::Struct | DefKind::Union | DefKind::Enum | DefKind::TypeAlias => {
                        TypeKind::Named(id, self.arguments_for(id, path, count - 1)?)
                    }
                    DefKind::Trait => {
                        return Err(self.error(span, format!("`{name}` is a trait: write `dyn {name}` for a type")));
                    }
                    _ => return Err(self.error(span, format!("`{name}` is not a type"))),
                }
            }
            Prefix::Value(_) => return Err(self.error(span, "expected a type, found a value")),
        };
        for segment in count..end {
            if path.arguments_of(segment).is_some() {
                return Err(self.resolver.unsupported(span, "a generic associated type"));
            }
            kind = TypeKind::Associated(Box::new(Type { kind, span }), path.segments[segment].name());
        }
        Ok(Type { kind, span })
    }

    fn trait_member(&mut self, reference: &TraitReference, name: Token, namespace: Namespace) -> Parsed<DefId> {
        self.resolver.member(reference.definition, name.name(), namespace).ok_or_else(|| {
            let failure = Failure { segment: 0, cause: Cause::NotFound(Some(reference.definition)) };
            self.resolver.report(self.site, &[name], failure, "item")
        })
    }

    pub fn type_path(&mut self, path: &ast::Path) -> Parsed<Type> {
        let (prefix, count) = self.prefix(path, Namespace::Type, "type")?;
        self.type_from(prefix, count, path, path.segments.len())
    }

    /// A path in an expression or pattern. Before `{` its last segment is looked up among the types.
    pub fn value_path(&mut self, path: &ast::Path, namespace: Namespace) -> Parsed<Path> {
        let (prefix, count) =
            self.prefix(path, namespace, if namespace == Namespace::Value { "value" } else { "type" })?;
        let last = path.segments.len() - 1;
        let (self_type, trait_reference) = match prefix {
            Prefix::Value(value) => return Ok(value),
            Prefix::Definition(id) if count > last && self.resolver.kind(id) != DefKind::TypeAlias => {
                return self.definition_path(id, path);
            }
            _ if count > last => return Ok(Path::Type(self.type_from(prefix, count, path, count)?)),
            Prefix::Trait(self_type, reference) if last == 0 => (self_type, reference),
            Prefix::Definition(id) if count == last && self.resolver.kind(id) == DefKind::Trait => {
                (Type { kind: TypeKind::Infer, span: path.span }, self.trait_at(id, path, last - 1)?)
            }
            _ => {
                let base = self.type_from(prefix, count, path, last)?;
                return Ok(Path::Relative {
                    base,
                    member: self.member(path.segments[last]),
                    arguments: self.arguments(path, last),
                });
            }
        };
        let item = self.trait_member(&trait_reference, path.segments[last], Namespace::Value)?;
        Ok(Path::TraitItem { self_type, trait_reference, item, arguments: self.arguments_for(item, path, last)? })
    }

    fn definition_path(&mut self, id: DefId, path: &ast::Path) -> Parsed<Path> {
        let last = path.segments.len() - 1;
        let arguments = match self.resolver.entries[id].definition.parent {
            // Both `Option::<T>::None` and `None::<T>` give the enum's arguments.
            Some(parent) if self.resolver.kind(id) == DefKind::Variant => {
                self.arguments_for(parent, path, path.arguments.first().map_or(last, |written| written.segment))?
            }
            _ => self.arguments_for(id, path, last)?,
        };
        Ok(Path::Definition(id, arguments))
    }
}
