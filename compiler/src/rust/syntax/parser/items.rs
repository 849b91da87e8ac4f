//! Parses items. What lies between the braces of a module, trait, impl or function is left as tokens.

use super::{Parsed, Parser, starts_path};
use crate::rust::hir::{Mutability, Qualifiers, Shape};
use crate::rust::syntax::ast::{
    self, Attributes, Field, Fields, Function, Generics, Import, Item, ItemKind, Pattern, PatternKind, TypeKind,
    Variant, Visibility,
};
use crate::rust::syntax::token::TokenKind::*;
use crate::rust::syntax::token::{Token, inside};

impl Parser<'_> {
    /// `inner_attributes item*`
    pub fn items(&mut self) -> Parsed<Vec<&'static Item>> {
        self.inner_attributes()?;
        let mut items = Vec::new();
        while !self.at_end() {
            items.extend(self.item()?);
        }
        Ok(items)
    }

    pub fn item(&mut self) -> Parsed<Option<&'static Item>> {
        if self.at(OpenStatement) {
            return self.delimited(OpenStatement, Self::item);
        }
        self.configured(Self::item_after)
    }

    /// Whether a statement that starts here is an item. Macro calls are not counted.
    pub(super) fn at_item(&self) -> bool {
        match self.token.kind {
            Pub | Use | Mod | Struct | Enum | Trait | Impl | Fn | Static | Type | Extern => true,
            Const | Unsafe => self.peek(1) != OpenBrace,
            Async => self.peek(1) == Fn,
            Identifier => self.at_union() || self.at_macro_rules(),
            _ => false,
        }
    }

    fn at_union(&self) -> bool {
        self.peek(1) == Identifier && self.at_word("union")
    }

    fn at_macro_rules(&self) -> bool {
        self.peek(1) == Bang && self.peek(2) == Identifier && self.at_word("macro_rules")
    }

    pub(super) fn item_after(&mut self, attributes: Attributes) -> Parsed<&'static Item> {
        let visibility = self.visibility()?;
        let (qualifiers, generics) = (Qualifiers::default(), Generics::default());
        let kind = ItemKind::Unsupported;
        let item = Box::leak(Box::new(Item { attributes, visibility, qualifiers, name: self.token, generics, kind }));
        item.kind = self.item_kind(item)?;
        Ok(item)
    }

    /// `(pub (( crate | self | super | in path ))?)?`
    pub fn visibility(&mut self) -> Parsed<Visibility> {
        if !self.eat(Pub) {
            return Ok(Visibility::Private);
        }
        let names_module = matches!(self.peek(1), Crate | SelfValue | Super) && self.peek(2) == CloseParen;
        if !self.at(OpenParen) || !(names_module || self.peek(1) == In) {
            return Ok(Visibility::Public);
        }
        self.delimited(OpenParen, |parser| {
            parser.eat(In);
            Ok(Visibility::Within(parser.simple_path()?))
        })
    }

    /// Fills in the name, qualifiers and generics of `item` on the way.
    fn item_kind(&mut self, item: &mut Item) -> Parsed<ItemKind> {
        let is_const = matches!(self.peek(1), Fn | Unsafe | Extern | Async) && self.eat(Const);
        if self.eat(Async) {
            self.refuse(self.previous, "`async`");
        }
        item.qualifiers.is_unsafe = self.eat(Unsafe);
        let is_safe = self.peek(1) == Fn && self.at_word("safe") && self.eat(Identifier);
        if self.at(Extern) && self.peek(1) == Crate {
            self.refuse(self.token.span, "an external crate");
            self.skip_to(Semicolon);
            return self.terminated(ItemKind::Unsupported);
        }
        if self.at(Extern) {
            self.abi();
            if self.at(OpenBrace) {
                return Ok(ItemKind::Extern(self.brace_contents()?));
            }
        }
        item.qualifiers.is_auto =
            self.is_builtin && self.peek(1) == Trait && self.at_word("auto") && self.eat(Identifier);
        match self.token.kind {
            Fn => self.function(item, is_const, is_safe),
            Struct => Ok(ItemKind::Struct(self.structure(item)?)),
            Identifier if self.at_union() => Ok(ItemKind::Union(self.structure(item)?)),
            Enum => self.enumeration(item),
            Trait => self.trait_definition(item),
            Impl => self.implementation(item),
            Type => self.type_alias(item),
            Const | Static => self.constant(item),
            Use => {
                self.bump();
                let mut imports = Vec::new();
                self.use_tree(Vec::new(), &mut imports)?;
                self.terminated(ItemKind::Use(imports))
            }
            Mod => {
                self.bump();
                item.name = self.identifier()?;
                Ok(ItemKind::Module(if self.eat(Semicolon) { None } else { Some(self.brace_contents()?) }))
            }
            _ => self.macro_item(item),
        }
    }

    fn terminated(&mut self, kind: ItemKind) -> Parsed<ItemKind> {
        self.expect(Semicolon)?;
        Ok(kind)
    }

    /// `keyword name generics`
    fn item_head(&mut self, item: &mut Item) -> Parsed<()> {
        self.bump();
        item.name = self.identifier()?;
        item.generics = self.generics()?;
        Ok(())
    }

    /// `macro_rules ! name { ... } | path ! ( ... ) ;`
    fn macro_item(&mut self, item: &mut Item) -> Parsed<ItemKind> {
        let start = self.token.span;
        let kind = if self.at_macro_rules() && self.peek(3).is_open() {
            self.advance(2);
            item.name = self.bump();
            ItemKind::MacroRules(inside(self.tree()))
        } else if starts_path(self.token.kind)
            && (self.at(PathSeparator) || matches!(self.peek(1), Bang | PathSeparator))
        {
            let path = self.simple_path()?;
            ItemKind::MacroCall(self.macro_call(path, start)?)
        } else {
            return Err(self.expected("an item"));
        };
        let is_braced = self.tokens[self.position - 1].kind == CloseBrace;
        if is_braced || self.at_end() { Ok(kind) } else { self.terminated(kind) }
    }

    /// `(path ::)? (* | { tree,* }) | path (as name)?`
    fn use_tree(&mut self, mut path: Vec<Token>, imports: &mut Vec<Import>) -> Parsed<()> {
        if path.is_empty() && self.at(PathSeparator) {
            path.push(self.bump());
        }
        loop {
            if self.at(Star) && !path.is_empty() {
                imports.push(Import { path, name: self.bump(), is_self: false });
                return Ok(());
            }
            if self.at(OpenBrace) {
                return self
                    .delimited(OpenBrace, |parser| parser.each(&mut |parser| parser.use_tree(path.clone(), imports)));
            }
            path.push(self.segment()?);
            if !self.eat(PathSeparator) {
                break;
            }
        }
        let is_self = path.len() > 1 && path[path.len() - 1].kind == SelfValue;
        path.truncate(path.len() - usize::from(is_self));
        let name = if self.eat(As) { self.optional_name()? } else { path[path.len() - 1] };
        imports.push(Import { path, name, is_self });
        Ok(())
    }

    /// `fn name generics ( parameter,* ) (-> type)? where? (block | ;)`
    fn function(&mut self, item: &mut Item, is_const: bool, is_safe: bool) -> Parsed<ItemKind> {
        self.item_head(item)?;
        let parameters = self.list(OpenParen, Self::parameter)?;
        let is_self =
            |pattern: &Pattern| matches!(*pattern.kind, PatternKind::Name { name, .. } if name.kind == SelfValue);
        if let Some((pattern, _)) = parameters.iter().skip(1).find(|parameter| is_self(&parameter.0)) {
            return Err(self.error(pattern.span, "`self` must be the first parameter"));
        }
        let has_self = parameters.first().is_some_and(|parameter| is_self(&parameter.0));
        let result = if self.eat(Arrow) { Some(self.ty()?) } else { None };
        self.where_clause(&mut item.generics)?;
        let body = if self.eat(Semicolon) { None } else { Some(self.braced()?) };
        Ok(ItemKind::Function(Function { parameters, result, has_self, is_const, is_safe, body }))
    }

    /// `(& lifetime?)? mut? self (: type)? | pattern : type`
    fn parameter(&mut self) -> Parsed<(Pattern, ast::Type)> {
        let prefix = (0..3).take_while(|&ahead| matches!(self.peek(ahead), Amp | Lifetime | Mut)).count();
        if self.peek(prefix) != SelfValue || self.peek(prefix + 1) == PathSeparator {
            let pattern = self.single_pattern()?;
            self.expect(Colon)?;
            return Ok((pattern, self.ty()?));
        }
        let is_reference = self.eat(Amp);
        self.eat(Lifetime);
        let mutability = self.mutability();
        let name = self.bump();
        let mut ty =
            if self.eat(Colon) { self.ty()? } else { ast::Type::from_name(self.implied_word("Self", name.span)) };
        if is_reference {
            ty = ast::Type { kind: TypeKind::Reference(mutability, Box::new(ty)), span: name.span };
        }
        let is_mutable = !is_reference && mutability == Mutability::Mutable;
        let binding = PatternKind::Name { name, is_mutable, by_reference: None, subpattern: None };
        Ok((Pattern { kind: Box::new(binding), span: name.span }, ty))
    }

    /// `struct name generics (where? { field,* } | ( field,* )? where? ;)`
    fn structure(&mut self, item: &mut Item) -> Parsed<Fields> {
        self.item_head(item)?;
        self.where_clause(&mut item.generics)?;
        let fields = self.fields()?;
        if fields.shape != Shape::Named {
            self.where_clause(&mut item.generics)?;
            self.expect(Semicolon)?;
        }
        Ok(fields)
    }

    fn fields(&mut self) -> Parsed<Fields> {
        if self.at(OpenBrace) {
            let list = self.list(OpenBrace, |parser| {
                let (visibility, name) = (parser.visibility()?, parser.identifier()?);
                parser.expect(Colon)?;
                Ok(Field { visibility, name, ty: parser.ty()? })
            })?;
            return Ok(Fields { shape: Shape::Named, list });
        }
        if !self.at(OpenParen) {
            return Ok(Fields { shape: Shape::Unit, list: Vec::new() });
        }
        let mut list = self.list(OpenParen, |parser| {
            Ok(Field { visibility: parser.visibility()?, name: parser.token, ty: parser.ty()? })
        })?;
        for (index, field) in list.iter_mut().enumerate() {
            field.name = Token::new(Number, self.names.intern(&index.to_string()).0, field.ty.span);
        }
        Ok(Fields { shape: Shape::Tuple, list })
    }

    /// `enum name generics where? { (name fields (= expr)?),* }`
    fn enumeration(&mut self, item: &mut Item) -> Parsed<ItemKind> {
        self.item_head(item)?;
        self.where_clause(&mut item.generics)?;
        let mut variants = Vec::new();
        self.delimited(OpenBrace, |parser| {
            parser.each(&mut |parser| {
                variants.extend(parser.configured(Self::variant)?);
                Ok(())
            })
        })?;
        Ok(ItemKind::Enum(variants))
    }

    fn variant(&mut self, attributes: Attributes) -> Parsed<Variant> {
        let (name, fields) = (self.identifier()?, self.fields()?);
        let discriminant = if self.eat(Equal) { Some(self.tokens_of(Self::expr)?) } else { None };
        Ok(Variant { name, is_default: attributes.is_default, fields, discriminant })
    }

    /// `trait name generics (: bounds)? where? { ... }`
    fn trait_definition(&mut self, item: &mut Item) -> Parsed<ItemKind> {
        self.item_head(item)?;
        let subject = ast::Type::from_name(self.implied_word("Self", item.name.span));
        self.bounds_on(subject, &mut item.generics)?;
        self.where_clause(&mut item.generics)?;
        Ok(ItemKind::Trait(self.braced()?))
    }

    /// `impl generics (!? trait for)? type where? { ... }`
    fn implementation(&mut self, item: &mut Item) -> Parsed<ItemKind> {
        self.bump();
        item.generics = self.generics()?;
        let is_negative = self.is_builtin && starts_path(self.peek(1)) && self.eat(Bang);
        let mut self_type = self.ty()?;
        let mut trait_path = None;
        if self.eat(For) {
            let TypeKind::Path(path) = self_type.kind else {
                return Err(self.error(self_type.span, "expected a trait before `for`"));
            };
            trait_path = Some(path);
            self_type = self.ty()?;
        }
        self.where_clause(&mut item.generics)?;
        Ok(ItemKind::Impl { trait_path, self_type, is_negative, members: self.braced()? })
    }

    /// `type name generics (: bounds)? where? (= type)? where? ;`
    fn type_alias(&mut self, item: &mut Item) -> Parsed<ItemKind> {
        self.item_head(item)?;
        let bounds = if self.eat(Colon) { self.bounds()? } else { Vec::new() };
        self.where_clause(&mut item.generics)?;
        let value = if self.eat(Equal) { Some(self.ty()?) } else { None };
        self.where_clause(&mut item.generics)?;
        self.terminated(ItemKind::TypeAlias(bounds, value))
    }

    /// `(const | static mut?) name : type (= expr)? ;`
    fn constant(&mut self, item: &mut Item) -> Parsed<ItemKind> {
        let is_static = self.bump().kind == Static;
        item.qualifiers.is_mutable = is_static && self.eat(Mut);
        item.name = self.optional_name()?;
        self.expect(Colon)?;
        let ty = self.ty()?;
        let value = if self.eat(Equal) { Some(self.unparsed_expr()?) } else { None };
        self.terminated(if is_static { ItemKind::Static(ty, value) } else { ItemKind::Const(ty, value) })
    }
}
