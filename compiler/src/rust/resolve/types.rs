//! Resolves the types and bounds that are written inside one definition.

use super::lookup::{Namespace, Target};
use super::paths::Prefix;
use super::{Resolver, Site, Syntax};
use crate::diagnostics::Reported;
use crate::rust::hir::{Constraint, ConstraintKind, DefId, DefKind, Literal, TraitReference, Type, TypeKind};
use crate::rust::syntax::ast::{self, MacroCall};
use crate::rust::syntax::parser::{Parsed, Parser};
use crate::rust::syntax::token::{Token, TokenKind, Tokens, inside, unwrap_fragment};
use crate::rust::syntax::{MAX_NESTING, literal, too_deep};
use crate::source::Span;
use crate::support::Name;

/// What `impl Trait` means where a type is being resolved.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ImplTrait {
    Forbidden,
    Parameter,
    Opaque,
    /// The result of a trait's function.
    Unsupported,
}

/// Resolves what is written inside the definition `site.parent`.
pub(super) struct Reader<'r, 's> {
    pub resolver: &'r mut Resolver<'s>,
    pub site: Site,
    /// The generic parameters in scope, by index, and whether each is a constant.
    pub parameters: Vec<(Name, bool)>,
    pub self_type: Option<TypeKind>,
    /// Cleared in array lengths and the like, which would be arithmetic in const generics.
    pub may_use_parameters: bool,
    /// Whether `_` may stand for a type.
    pub may_infer: bool,
    pub impl_trait: ImplTrait,
    /// The place and bounds of each `impl Trait` argument so far.
    pub synthetic: Vec<(Span, Vec<TraitReference>)>,
    pub depth: u32,
}

impl<'r, 's> Reader<'r, 's> {
    pub fn new(resolver: &'r mut Resolver<'s>, owner: DefId) -> Self {
        let mut reader = Reader {
            site: resolver.site_of(owner),
            may_use_parameters: !matches!(resolver.entries[owner].syntax, Syntax::Const { is_block: false, .. }),
            resolver,
            parameters: Vec::new(),
            self_type: None,
            may_infer: false,
            impl_trait: ImplTrait::Forbidden,
            synthetic: Vec::new(),
            depth: 0,
        };
        reader.enter(owner);
        reader
    }

    /// Brings the generic parameters and the `Self` of `id` into scope.
    fn enter(&mut self, id: DefId) {
        if let Some(parent) = self.resolver.generic_parent(id) {
            self.enter(parent);
        }
        match self.resolver.kind(id) {
            DefKind::Trait => {
                self.parameters.push((self.resolver.expander.names.intern_static("Self"), false));
                self.self_type = Some(TypeKind::Parameter(0));
            }
            DefKind::Impl | DefKind::Struct | DefKind::Union | DefKind::Enum => {
                self.self_type = Some(TypeKind::SelfType(id))
            }
            _ => {}
        }
        if let Some(item) = self.resolver.entries[id].item() {
            let own = item.generics.parameters.iter();
            self.parameters.extend(own.map(|parameter| (parameter.name.name(), parameter.const_type.is_some())));
        }
    }

    pub fn error(&self, span: Span, message: impl Into<String>) -> Reported {
        self.resolver.error(span, message)
    }

    pub fn text(&self, token: Token) -> &'static str {
        self.resolver.text(token)
    }

    /// Counts one more level of nesting. The caller undoes that, unless it fails.
    pub fn deepen(&mut self, span: Span) -> Parsed<()> {
        if self.depth >= MAX_NESTING {
            return Err(too_deep(self.resolver.expander.session, span));
        }
        self.depth += 1;
        Ok(())
    }

    pub fn parse<T>(&mut self, tokens: Tokens, span: Span, rule: fn(&mut Parser) -> Parsed<T>) -> Parsed<T> {
        self.resolver.expander.parser(self.site.origin, tokens, span).all(rule)
    }

    pub fn expand<T>(&mut self, call: &MacroCall, rule: fn(&mut Parser) -> Parsed<T>) -> Parsed<T> {
        let tokens = self.resolver.expand(self.site, call, false)?;
        self.parse(tokens, call.span, rule)
    }

    pub fn ty(&mut self, ty: &ast::Type) -> Type {
        let depth = self.depth;
        let kind = self.deepen(ty.span).and_then(|()| self.type_kind(ty)).unwrap_or(TypeKind::Error);
        self.depth = depth;
        Type { kind, span: ty.span }
    }

    pub fn boxed_type(&mut self, ty: &ast::Type) -> Box<Type> {
        Box::new(self.ty(ty))
    }

    /// `()` if no type is written.
    pub fn result_type(&mut self, ty: Option<&ast::Type>, span: Span) -> Type {
        ty.map_or(Type { kind: TypeKind::Tuple(Vec::new()), span }, |ty| self.ty(ty))
    }

    fn type_kind(&mut self, ty: &ast::Type) -> Parsed<TypeKind> {
        Ok(match &ty.kind {
            ast::TypeKind::Path(path) => self.type_path(path)?.kind,
            ast::TypeKind::Never => TypeKind::Never,
            ast::TypeKind::Infer if self.may_infer => TypeKind::Infer,
            ast::TypeKind::Infer => {
                return Err(self.error(ty.span, "`_` cannot stand for a type in an item's signature"));
            }
            ast::TypeKind::Tuple(elements) => {
                TypeKind::Tuple(elements.iter().map(|element| self.ty(element)).collect())
            }
            ast::TypeKind::Array(element, length) => {
                TypeKind::Array(self.boxed_type(element), Box::new(self.constant(length)))
            }
            ast::TypeKind::Slice(element) => TypeKind::Slice(self.boxed_type(element)),
            ast::TypeKind::Reference(mutability, inner) => TypeKind::Reference(*mutability, self.boxed_type(inner)),
            ast::TypeKind::Pointer(mutability, inner) => TypeKind::Pointer(*mutability, self.boxed_type(inner)),
            ast::TypeKind::Function { parameters, result } => TypeKind::Function {
                parameters: parameters.iter().map(|parameter| self.ty(parameter)).collect(),
                result: Box::new(self.result_type(result.as_deref(), ty.span)),
            },
            ast::TypeKind::Dyn(bounds) if bounds.is_empty() => return Err(self.error(ty.span, "`dyn` needs a trait")),
            ast::TypeKind::Dyn(bounds) => {
                TypeKind::Dyn(bounds.iter().map(|bound| self.trait_reference(bound)).collect::<Parsed<_>>()?)
            }
            ast::TypeKind::Impl(bounds) => self.impl_trait(bounds, ty.span)?,
            ast::TypeKind::Const(tokens) => self.constant(tokens).kind,
            ast::TypeKind::MacroCall(call) => {
                let expanded = self.expand(call, |parser| parser.ty())?;
                self.ty(&expanded).kind
            }
        })
    }

    fn impl_trait(&mut self, bounds: &[ast::Path], span: Span) -> Parsed<TypeKind> {
        match self.impl_trait {
            ImplTrait::Forbidden => {
                Err(self.error(span, "`impl Trait` can stand only in a function's arguments and result"))
            }
            ImplTrait::Unsupported => {
                Err(self.resolver.unsupported(span, "`impl Trait` as the result of a trait's function"))
            }
            ImplTrait::Parameter => {
                let index = self.synthetic.len();
                self.synthetic.push((span, Vec::new()));
                self.synthetic[index].1 = self.bounds(bounds);
                Ok(TypeKind::Parameter((self.parameters.len() + index) as u32))
            }
            ImplTrait::Opaque => {
                let id = self.resolver.define_unnamed(self.site, DefKind::Opaque, span, Syntax::None);
                self.resolver.entries[id].bounds = self.bounds(bounds).leak();
                Ok(TypeKind::Opaque(id))
            }
        }
    }

    /// An array length or a const argument.
    pub fn constant(&mut self, tokens: Tokens) -> Type {
        let span = tokens[0].span;
        let mut simple = unwrap_fragment(tokens);
        if simple.len() == 3 && simple[0].kind == TokenKind::OpenBrace {
            simple = inside(simple);
        }
        let kind = match simple {
            [token] => self.simple_constant(*token),
            _ => None,
        };
        Type { kind: kind.unwrap_or_else(|| TypeKind::Const(self.anonymous_const(tokens, false))), span }
    }

    fn simple_constant(&mut self, token: Token) -> Option<TypeKind> {
        if token.kind == TokenKind::Underscore && self.may_infer {
            return Some(TypeKind::Infer);
        }
        if token.kind == TokenKind::Identifier {
            return self.parameter(token, true).filter(|_| self.may_use_parameters).map(TypeKind::Parameter);
        }
        match token.kind.is_literal().then(|| literal::value(&self.resolver.expander.names, token))? {
            Ok(Literal::Integer(value, None)) => Some(TypeKind::ConstValue(value)),
            _ => None,
        }
    }

    pub fn anonymous_const(&mut self, tokens: Tokens, is_block: bool) -> DefId {
        self.resolver.define_unnamed(
            self.site,
            DefKind::AnonymousConst,
            tokens[0].span,
            Syntax::Const { tokens, is_block },
        )
    }

    /// The index of the type parameter or const parameter `name`.
    pub fn parameter(&self, name: Token, is_const: bool) -> Option<u32> {
        self.parameters.iter().rposition(|&parameter| parameter == (name.name(), is_const)).map(|index| index as u32)
    }

    /// A type or a constant: a bare name may be either.
    pub fn generic_argument(&mut self, argument: &ast::Type) -> Type {
        if let ast::TypeKind::Path(path) = &argument.kind
            && let Some(name) = path.as_name().filter(|name| name.kind == TokenKind::Identifier)
            && self.parameter(name, false).is_none()
            && self.names_constant(name)
        {
            return self.constant(vec![name].leak());
        }
        self.ty(argument)
    }

    fn names_constant(&mut self, name: Token) -> bool {
        let scope = self.site.scope;
        self.parameter(name, true).is_some()
            || (self.resolver.lookup(scope, name.name(), Namespace::Type).is_none()
                && self.resolver.lookup(scope, name.name(), Namespace::Value).is_some_and(
                    |binding| matches!(binding.target, Target::Definition(id) if self.resolver.kind(id) == DefKind::Const),
                ))
    }

    /// Leaves out the bounds that do not resolve.
    pub fn bounds(&mut self, bounds: &[ast::Path]) -> Vec<TraitReference> {
        bounds.iter().filter_map(|bound| self.trait_reference(bound).ok()).collect()
    }

    pub fn trait_reference(&mut self, path: &ast::Path) -> Parsed<TraitReference> {
        match self.prefix(path, Namespace::Type, "trait")? {
            (Prefix::Definition(id), count)
                if count == path.segments.len() && self.resolver.kind(id) == DefKind::Trait =>
            {
                self.trait_at(id, path, count - 1)
            }
            _ => Err(self
                .error(path.span, format!("`{}` is not a trait", self.text(path.segments[path.segments.len() - 1])))),
        }
    }

    /// The trait `definition`, with the arguments that `segment` of `path` has.
    pub fn trait_at(&mut self, definition: DefId, path: &ast::Path, segment: usize) -> Parsed<TraitReference> {
        let arguments = self.arguments_for(definition, path, segment)?;
        let mut constraints = Vec::new();
        for (name, constraint) in path.arguments_of(segment).map_or(&[][..], |written| &written.constraints) {
            let kind = match constraint {
                ast::Constraint::Equals(ty) => ConstraintKind::Equals(self.ty(ty)),
                ast::Constraint::Bounds(bounds) => ConstraintKind::Bounds(self.bounds(bounds)),
            };
            constraints.push(Constraint { name: name.name(), span: name.span, kind });
        }
        Ok(TraitReference { definition, arguments, constraints, span: path.span })
    }
}
