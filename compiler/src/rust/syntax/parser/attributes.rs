//! Reads attributes, and evaluates `cfg` and `cfg_attr` for the target.

use super::{Parsed, Parser};
use crate::ir::intrinsics;
use crate::rust::hir::{Inline, Literal, Primitive, Representation};
use crate::rust::lints::{Level, Lint};
use crate::rust::syntax::ast::Attributes;
use crate::rust::syntax::token::TokenKind::*;
use crate::source::Span;

/// Attributes that only advise tools or documentation.
const IGNORED: [&str; 13] = [
    "automatically_derived",
    "clippy",
    "collapse_debuginfo",
    "deprecated",
    "diagnostic",
    "doc",
    "ignore",
    "must_use",
    "non_exhaustive",
    "recursion_limit",
    "rustfmt",
    "should_panic",
    "used",
];

impl Parser<'_> {
    /// Reads any attributes and then `rule`, whose result is dropped if they disable it.
    pub(super) fn configured<T>(&mut self, rule: impl FnOnce(&mut Self, Attributes) -> Parsed<T>) -> Parsed<Option<T>> {
        let (start, mut attributes) = (self.token.span.start, Attributes::default());
        while self.eat(Hash) {
            self.delimited(OpenBracket, |parser| parser.attribute(&mut attributes))?;
        }
        let (was_disabled, is_disabled) = (self.is_disabled, attributes.is_disabled);
        self.is_disabled |= is_disabled;
        let lints = std::mem::take(&mut attributes.lints);
        let result = rule(self, attributes)?;
        self.lint_levels.record(Span { start, end: self.previous.end }, &lints);
        self.is_disabled = was_disabled;
        Ok(if is_disabled { None } else { Some(result) })
    }

    /// `(#![attribute])*`. If they disable what holds them, the rest of it is skipped.
    pub(super) fn inner_attributes(&mut self) -> Parsed<()> {
        let (first, mut attributes) = (self.position, Attributes::default());
        while self.at(Hash) && self.peek(1) == Bang {
            self.advance(2);
            self.delimited(OpenBracket, |parser| parser.attribute(&mut attributes))?;
        }
        if !attributes.lints.is_empty() {
            self.lint_levels.record(self.enclosure(first), &attributes.lints);
        }
        if attributes.is_disabled {
            self.skip_to(End);
        }
        Ok(())
    }

    /// The braces or the file whose first token is at `first`.
    fn enclosure(&self, first: usize) -> Span {
        match first.checked_sub(1).map(|open| (open, self.tokens[open])) {
            Some((open, brace)) if brace.kind.is_open() => brace.span.to(self.tokens[open + brace.tree_len() - 1].span),
            _ => self.tokens[first].span.to(self.tokens[self.tokens.len() - 1].span),
        }
    }

    /// `path`, `path(...)` or `path = value`, without interpreting it
    pub fn meta(&mut self) -> Parsed<()> {
        if !self.eat(Unsafe) {
            self.simple_path()?;
        }
        if self.eat(Equal) {
            self.expr()?;
        } else if self.token.kind.is_open() {
            self.tree();
        }
        Ok(())
    }

    fn attribute(&mut self, attributes: &mut Attributes) -> Parsed<()> {
        let first = self.token;
        let name = self.text(first);
        if attributes.is_disabled || self.is_disabled || IGNORED.contains(&name) {
            return self.meta();
        }
        if self.eat(Unsafe) {
            return self.delimited(OpenParen, |parser| parser.attribute(attributes));
        }
        self.simple_path()?;
        if let Some(level) = Level::from_attribute(name) {
            return self.delimited(OpenParen, |parser| {
                parser.each(&mut |parser| {
                    let lint = if parser.at(Identifier) { Lint::from_name(parser.text(parser.token)) } else { None };
                    attributes.lints.extend(lint.map(|lint| (lint, level)));
                    parser.skip_to(Comma);
                    Ok(())
                })
            });
        }
        match name {
            "cfg" => attributes.is_disabled = !self.delimited(OpenParen, Self::sole_condition)?,
            "cfg_attr" => self.delimited(OpenParen, |parser| parser.conditional_attributes(attributes))?,
            "test" => attributes.is_disabled = true,
            "derive" => {
                let paths = self.list(OpenParen, Self::simple_path)?;
                attributes.derives.extend(paths.iter().map(|path| path[path.len() - 1]));
            }
            "repr" => self.delimited(OpenParen, |parser| {
                parser.each(&mut |parser| parser.representation(&mut attributes.kept.representation))
            })?,
            "inline" => attributes.kept.inline = self.inline()?,
            "path" => {
                self.expect(Equal)?;
                attributes.path = Some(self.string()?);
            }
            "cold" => attributes.kept.cold = true,
            "no_mangle" => attributes.kept.no_mangle = true,
            "track_caller" => attributes.kept.track_caller = true,
            "default" => attributes.is_default = true,
            "macro_use" => attributes.macro_use = true,
            "macro_export" => attributes.macro_export = true,
            "thread_local" if self.is_builtin => attributes.kept.thread_local = true,
            "no_std" if self.is_builtin => {}
            _ => {
                self.refuse(first.span, &format!("the attribute `{name}`"));
                self.skip_to(Comma);
            }
        }
        Ok(())
    }

    /// `condition (, attribute)*`
    fn conditional_attributes(&mut self, attributes: &mut Attributes) -> Parsed<()> {
        let holds = self.condition()?;
        self.expect(Comma)?;
        self.each(&mut |parser| if holds { parser.attribute(attributes) } else { parser.meta() })
    }

    fn inline(&mut self) -> Parsed<Inline> {
        if !self.at(OpenParen) {
            return Ok(Inline::Hint);
        }
        let choice = self.delimited(OpenParen, Self::identifier)?;
        match self.text(choice) {
            "always" => Ok(Inline::Always),
            "never" => Ok(Inline::Never),
            _ => Err(self.error(choice.span, "expected `always` or `never`")),
        }
    }

    fn representation(&mut self, representation: &mut Representation) -> Parsed<()> {
        if self.at(OpenType) {
            return self.delimited(OpenType, |parser| parser.representation(representation));
        }
        let hint = self.identifier()?;
        match self.text(hint) {
            "Rust" => {}
            "C" => representation.c = true,
            "transparent" => representation.transparent = true,
            "packed" => representation.packed = Some(if self.at(OpenParen) { self.alignment()? } else { 1 }),
            "align" => representation.align = representation.align.max(Some(self.alignment()?)),
            other => match Primitive::from_name(other) {
                Some(integer) if integer.is_integer() => representation.integer = Some(integer),
                _ => return Err(self.error(hint.span, format!("`{other}` is not a representation"))),
            },
        }
        Ok(())
    }

    fn alignment(&mut self) -> Parsed<u32> {
        let span = self.token.span;
        match self.delimited(OpenParen, Self::literal)? {
            Literal::Integer(bytes, None) if bytes <= 1 << 29 && (bytes as u32).is_power_of_two() => Ok(bytes as u32),
            _ => Err(self.error(span, "an alignment is a power of two, at most 2^29")),
        }
    }

    /// `condition ,?`
    pub fn sole_condition(&mut self) -> Parsed<bool> {
        let holds = self.condition()?;
        self.eat(Comma);
        Ok(holds)
    }

    /// `all(...) | any(...) | not(...) | name | name = "value" | true | false`
    fn condition(&mut self) -> Parsed<bool> {
        if self.at(True) || self.at(False) {
            return Ok(self.bump().kind == True);
        }
        let key = self.identifier()?;
        let name = self.text(key);
        if self.at(OpenParen) {
            let operands = self.list(OpenParen, Self::condition)?;
            return match (name, operands.as_slice()) {
                ("all", _) => Ok(!operands.contains(&false)),
                ("any", _) => Ok(operands.contains(&true)),
                ("not", [operand]) => Ok(!operand),
                _ => Err(self.error(key.span, "expected `all(...)`, `any(...)` or `not(condition)`")),
            };
        }
        if !self.eat(Equal) {
            return Ok(matches!(name, "pinion" | "unix"));
        }
        let value = self.string()?;
        let target = self.session.options.target;
        Ok(match name {
            "target_arch" => value == target.architecture(),
            "target_endian" => value == if target.layout().big_endian { "big" } else { "little" },
            "target_os" => value == "linux",
            "target_family" => value == "unix",
            "target_pointer_width" => value == "64",
            "target_has_atomic" => matches!(value, "8" | "16" | "32" | "64" | "ptr"),
            "panic" => value == "abort",
            "intrinsic" if self.is_builtin => {
                return Err(self.error(key.span, "builtin/ may not test whether an intrinsic exists"));
            }
            "intrinsic" => intrinsics::find(value).is_some_and(|row| row.targets.contains(&target)),
            _ => false,
        })
    }
}
