//! Parses paths, types, bounds and generic parameters.

use super::{Parsed, Parser, starts_path};
use crate::rust::hir::Mutability;
use crate::rust::syntax::ast::{
    Constraint, GenericArguments, GenericParameter, Generics, Path, Predicate, Type, TypeKind,
};
use crate::rust::syntax::token::Token;
use crate::rust::syntax::token::TokenKind::*;
use crate::rust::syntax::{MAX_NESTING, too_deep};

impl Parser<'_> {
    /// `::? segment (:: segment)*`
    pub fn simple_path(&mut self) -> Parsed<Vec<Token>> {
        let mut segments = Vec::new();
        if self.at(PathSeparator) {
            segments.push(self.bump());
        }
        loop {
            segments.push(self.segment()?);
            if !self.eat(PathSeparator) {
                return Ok(segments);
            }
        }
    }

    pub(super) fn segment(&mut self) -> Parsed<Token> {
        if starts_path(self.token.kind) && !self.at(PathSeparator) { Ok(self.bump()) } else { self.identifier() }
    }

    pub fn type_path(&mut self) -> Parsed<Path> {
        self.path(false)
    }

    /// `(qualifier ::)? segment arguments? (:: segment arguments?)*`. In an expression, arguments follow `::`.
    pub(super) fn path(&mut self, in_expr: bool) -> Parsed<Path> {
        let span = self.token.span;
        let mut path = Path { qualifier: None, segments: Vec::new(), arguments: Vec::new(), span };
        if self.at(OpenType) {
            if self.peek(self.token.tree_len()) != PathSeparator {
                return self.delimited(OpenType, Self::type_path);
            }
            path.qualifier = Some(Box::new((self.delimited(OpenType, Self::ty)?, None)));
            self.bump();
        } else if self.eat_split(Less) {
            let ty = self.ty()?;
            let trait_path = if self.eat(As) { Some(self.nested(Self::type_path)?) } else { None };
            path.qualifier = Some(Box::new((ty, trait_path)));
            self.expect(Greater)?;
            self.expect(PathSeparator)?;
        } else if self.at(PathSeparator) {
            path.segments.push(self.bump());
        }
        loop {
            path.segments.push(self.segment()?);
            if path.segments.len() > MAX_NESTING as usize {
                return Err(too_deep(self.session, span));
            }
            let has_turbofish =
                self.at(PathSeparator) && matches!(self.peek(1), Less | LessLess) && self.eat(PathSeparator);
            if has_turbofish || (!in_expr && matches!(self.token.kind, Less | LessLess | OpenParen)) {
                let arguments = if self.at(OpenParen) { self.call_arguments()? } else { self.generic_arguments()? };
                path.arguments.push(GenericArguments { segment: path.segments.len() - 1, ..arguments });
            }
            if !self.eat(PathSeparator) {
                path.span = self.since(span);
                return Ok(path);
            }
        }
    }

    /// `< (element ,)* element? >`
    fn angled(&mut self, element: &mut dyn FnMut(&mut Self) -> Parsed<()>) -> Parsed<()> {
        self.expect(Less)?;
        while !self.eat_split(Greater) {
            element(self)?;
            if !self.eat(Comma) {
                return self.expect(Greater);
            }
        }
        Ok(())
    }

    /// `< (lifetime | type | constant | name = type | name : bounds),* >`
    pub(super) fn generic_arguments(&mut self) -> Parsed<GenericArguments> {
        let mut arguments = GenericArguments::default();
        self.angled(&mut |parser| {
            if parser.at(Identifier) && matches!(parser.peek(1), Equal | Colon) {
                let name = parser.bump();
                let constraint = match parser.bump().kind {
                    Equal => Constraint::Equals(parser.ty()?),
                    _ => Constraint::Bounds(parser.nested(Self::bounds)?),
                };
                arguments.constraints.push((name, constraint));
            } else if !parser.eat(Lifetime) {
                arguments.types.push(parser.generic_argument()?);
            }
            Ok(())
        })?;
        Ok(arguments)
    }

    fn generic_argument(&mut self) -> Parsed<Type> {
        let start = self.token.span;
        if !self.token.kind.is_literal() && !matches!(self.token.kind, Minus | OpenBrace | OpenExpr) {
            return self.ty();
        }
        let tokens = self.tokens_of(|parser| {
            parser.eat(Minus);
            if parser.at_end() { Err(parser.expected("a constant")) } else { Ok(parser.tree()) }
        })?;
        Ok(Type { kind: TypeKind::Const(tokens), span: self.since(start) })
    }

    /// `(A, B) -> C`, read as `<(A, B), Output = C>`
    fn call_arguments(&mut self) -> Parsed<GenericArguments> {
        let span = self.token.span;
        let parameters = Type { kind: TypeKind::Tuple(self.list(OpenParen, Self::ty)?), span };
        let result =
            if self.eat(Arrow) { self.plain_type()? } else { Type { kind: TypeKind::Tuple(Vec::new()), span } };
        let output = (self.implied_word("Output", span), Constraint::Equals(result));
        Ok(GenericArguments { segment: 0, types: vec![parameters], constraints: vec![output] })
    }

    pub fn ty(&mut self) -> Parsed<Type> {
        self.type_with(true)
    }

    /// A type in which `dyn` and `impl` take only one bound, because a `+` after it belongs to something else.
    pub(super) fn plain_type(&mut self) -> Parsed<Type> {
        self.type_with(false)
    }

    fn type_with(&mut self, allow_plus: bool) -> Parsed<Type> {
        let start = self.token.span;
        let kind = self.nested(|parser| parser.type_kind(allow_plus))?;
        Ok(Type { kind, span: self.since(start) })
    }

    fn type_kind(&mut self, allow_plus: bool) -> Parsed<TypeKind> {
        Ok(match self.token.kind {
            OpenType if self.peek(self.token.tree_len()) != PathSeparator => self.delimited(OpenType, Self::ty)?.kind,
            OpenParen => {
                let has_comma = self.has_trailing_comma();
                let mut elements = self.list(OpenParen, Self::ty)?;
                if elements.len() == 1 && !has_comma { elements.remove(0).kind } else { TypeKind::Tuple(elements) }
            }
            OpenBracket => self.delimited(OpenBracket, |parser| {
                let element = Box::new(parser.ty()?);
                if parser.eat(Semicolon) {
                    return Ok(TypeKind::Array(element, parser.unparsed_expr()?));
                }
                Ok(TypeKind::Slice(element))
            })?,
            Amp | AmpAmp => {
                self.eat_split(Amp);
                self.eat(Lifetime);
                TypeKind::Reference(self.mutability(), Box::new(self.plain_type()?))
            }
            Star => {
                self.bump();
                TypeKind::Pointer(self.pointer_mutability()?, Box::new(self.plain_type()?))
            }
            Bang | Underscore => match self.bump().kind {
                Bang => TypeKind::Never,
                _ => TypeKind::Infer,
            },
            Dyn | Impl => {
                let is_dyn = self.bump().kind == Dyn;
                let bounds = self.relaxed_bounds(allow_plus)?.0;
                if is_dyn { TypeKind::Dyn(bounds) } else { TypeKind::Impl(bounds) }
            }
            For | Unsafe | Extern | Fn => self.function_type()?,
            kind if starts_path(kind) || matches!(kind, Less | LessLess | OpenType) => {
                let path = self.type_path()?;
                if self.at_macro_arguments() {
                    return Ok(TypeKind::MacroCall(self.macro_call(path.segments, path.span)?));
                }
                TypeKind::Path(path)
            }
            _ => return Err(self.expected("a type")),
        })
    }

    /// Whether the parentheses that start here end with a comma, which makes one element a tuple.
    pub(super) fn has_trailing_comma(&self) -> bool {
        self.peek(self.token.value as usize - 1) == Comma
    }

    /// `const | mut`
    pub(super) fn pointer_mutability(&mut self) -> Parsed<Mutability> {
        if self.at(Mut) || self.eat(Const) { Ok(self.mutability()) } else { Err(self.expected("`const` or `mut`")) }
    }

    /// `binder? unsafe? abi? fn ( ((name :)? type),* ) (-> type)?`
    fn function_type(&mut self) -> Parsed<TypeKind> {
        self.binder()?;
        self.eat(Unsafe);
        self.abi();
        self.expect(Fn)?;
        let parameters = self.list(OpenParen, |parser| {
            if matches!(parser.token.kind, Identifier | Underscore) && parser.peek(1) == Colon {
                parser.advance(2);
            }
            parser.ty()
        })?;
        let result = if self.eat(Arrow) { Some(Box::new(self.plain_type()?)) } else { None };
        Ok(TypeKind::Function { parameters, result })
    }

    /// `(extern "name"?)?`. Nothing outside the program is ever linked, so every function has the same convention.
    pub(super) fn abi(&mut self) {
        if self.eat(Extern) {
            self.eat(Quoted);
        }
    }

    /// `(for < lifetimes >)?`
    pub(super) fn binder(&mut self) -> Parsed<()> {
        if self.eat(For) {
            self.generics()?;
        }
        Ok(())
    }

    pub(super) fn bounds(&mut self) -> Parsed<Vec<Path>> {
        Ok(self.relaxed_bounds(true)?.0)
    }

    /// `bound (+ bound)*`. Returns the traits, and whether `?Sized` was among them.
    fn relaxed_bounds(&mut self, allow_plus: bool) -> Parsed<(Vec<Path>, bool)> {
        let (mut traits, mut maybe_unsized) = (Vec::new(), false);
        loop {
            if self.eat(Question) {
                self.type_path()?;
                maybe_unsized = true;
            } else if self.eat(Use) {
                self.generic_arguments()?;
            } else if self.at(OpenParen) {
                traits.extend(self.delimited(OpenParen, Self::bounds)?);
            } else if starts_path(self.token.kind) || self.at(For) || self.at(OpenType) {
                self.binder()?;
                traits.push(self.type_path()?);
            } else if !self.eat(Lifetime) {
                break;
            }
            if !allow_plus || !self.eat(Plus) {
                break;
            }
        }
        Ok((traits, maybe_unsized))
    }

    /// `(: bounds)?`, as a predicate on `subject`
    pub(super) fn bounds_on(&mut self, subject: Type, generics: &mut Generics) -> Parsed<()> {
        if self.eat(Colon) {
            let (bounds, maybe_unsized) = self.relaxed_bounds(true)?;
            generics.predicates.push(Predicate { subject, bounds, maybe_unsized });
        }
        Ok(())
    }

    /// `(< parameter,* >)?`
    pub(super) fn generics(&mut self) -> Parsed<Generics> {
        let mut generics = Generics::default();
        if self.at(Less) {
            generics.is_written = true;
            self.nested(|parser| parser.angled(&mut |parser| parser.generic_parameter(&mut generics)))?;
        }
        Ok(generics)
    }

    /// `lifetime (: lifetimes)? | name (: bounds)? (= type)? | const name : type (= constant)?`
    fn generic_parameter(&mut self, generics: &mut Generics) -> Parsed<()> {
        if self.eat(Lifetime) {
            return self.outlives();
        }
        let start = self.position;
        let is_const = self.eat(Const);
        let name = self.identifier()?;
        let mut const_type = None;
        if is_const {
            self.expect(Colon)?;
            const_type = Some(self.ty()?);
        } else if self.at(Colon) {
            self.bounds_on(Type::from_name(name), generics)?;
        }
        let mut declaration = &self.tokens[start..self.position];
        if self.token.kind != self.peek(0) {
            // The bounds ended inside a `>>`, and own its first half.
            declaration = [declaration, &[Token { kind: Greater, ..self.token }]].concat().leak();
        }
        let default = if self.eat(Equal) { Some(self.generic_argument()?) } else { None };
        generics.parameters.push(GenericParameter { name, declaration, const_type, default });
        Ok(())
    }

    /// `(: lifetime (+ lifetime)*)?`
    fn outlives(&mut self) -> Parsed<()> {
        if self.eat(Colon) {
            self.bounds()?;
        }
        Ok(())
    }

    /// `(where (binder? type : bounds | lifetime : lifetimes),*)?`
    pub(super) fn where_clause(&mut self, generics: &mut Generics) -> Parsed<()> {
        if !self.eat(Where) {
            return Ok(());
        }
        let start = self.position;
        while !self.at_end() && !matches!(self.token.kind, OpenBrace | Folded | Semicolon | Equal) {
            if self.eat(Lifetime) {
                self.outlives()?;
            } else {
                self.binder()?;
                let subject = self.ty()?;
                self.bounds_on(subject, generics)?;
            }
            if !self.eat(Comma) {
                break;
            }
        }
        generics.where_clause = &self.tokens[start..self.position];
        Ok(())
    }
}
