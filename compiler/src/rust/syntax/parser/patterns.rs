//! Parses patterns.

use super::{Parsed, Parser, starts_path};
use crate::rust::hir::UnaryOperator;
use crate::rust::syntax::ast::{Expr, ExprKind, Path, Pattern, PatternKind};
use crate::rust::syntax::token::Token;
use crate::rust::syntax::token::TokenKind::*;

impl Parser<'_> {
    /// `|? single (| single)*`
    pub fn pattern(&mut self) -> Parsed<Pattern> {
        self.eat(Pipe);
        let first = self.single_pattern()?;
        if !self.at(Pipe) {
            return Ok(first);
        }
        let start = first.span;
        let mut alternatives = vec![first];
        while self.eat(Pipe) {
            alternatives.push(self.single_pattern()?);
        }
        Ok(Pattern { kind: Box::new(PatternKind::Or(alternatives)), span: self.since(start) })
    }

    /// A pattern without alternatives at its top.
    pub fn single_pattern(&mut self) -> Parsed<Pattern> {
        let start = self.token.span;
        let kind = Box::new(self.nested(Self::pattern_kind)?);
        Ok(Pattern { kind, span: self.since(start) })
    }

    fn pattern_kind(&mut self) -> Parsed<PatternKind> {
        let continues_path =
            matches!(self.peek(1), OpenParen | OpenBrace | PathSeparator | Bang | DotDot | DotDotEqual);
        Ok(match self.token.kind {
            Identifier if !continues_path => self.binding()?,
            Ref | Mut => self.binding()?,
            Underscore => {
                self.bump();
                PatternKind::Wildcard
            }
            Amp | AmpAmp => {
                self.eat_split(Amp);
                PatternKind::Reference(self.mutability(), self.single_pattern()?)
            }
            OpenPattern => *self.delimited(OpenPattern, Self::pattern)?.kind,
            OpenBracket => PatternKind::Slice(self.list(OpenBracket, Self::pattern)?),
            OpenParen => {
                let has_comma = self.has_trailing_comma();
                let mut elements = self.list(OpenParen, Self::pattern)?;
                let is_tuple = elements.len() != 1 || has_comma || matches!(*elements[0].kind, PatternKind::Rest);
                if is_tuple { PatternKind::Tuple(elements) } else { *elements.remove(0).kind }
            }
            DotDot | DotDotEqual => self.range_pattern(None)?,
            _ if self.at_pattern_value() => {
                let value = self.pattern_value()?;
                match *value.kind {
                    _ if self.at(DotDot) || self.at(DotDotEqual) => self.range_pattern(Some(value))?,
                    ExprKind::Path(path) => self.path_pattern(path)?,
                    ExprKind::MacroCall(call) => PatternKind::MacroCall(call),
                    _ => PatternKind::Literal(value),
                }
            }
            _ => return Err(self.expected("a pattern")),
        })
    }

    /// `(ref mut? | mut)? name (@ pattern)?`
    fn binding(&mut self) -> Parsed<PatternKind> {
        let is_mutable = self.eat(Mut);
        let by_reference = self.eat(Ref).then(|| self.mutability());
        let name = self.identifier()?;
        let subpattern = if self.eat(At) { Some(self.single_pattern()?) } else { None };
        Ok(PatternKind::Name { name, is_mutable, by_reference, subpattern })
    }

    fn at_pattern_value(&self) -> bool {
        let kind = self.token.kind;
        starts_path(kind) || kind.is_literal() || matches!(kind, Minus | Less | LessLess | OpenExpr | OpenType)
    }

    /// `-? literal | path`
    fn pattern_value(&mut self) -> Parsed<Expr> {
        let start = self.token.span;
        if self.at(OpenExpr) {
            return self.delimited(OpenExpr, Self::pattern_value);
        }
        let kind = if self.eat(Minus) {
            let literal = ExprKind::Literal(self.literal()?);
            ExprKind::Unary(UnaryOperator::Negate, self.finish(start, literal))
        } else if self.token.kind.is_literal() {
            ExprKind::Literal(self.literal()?)
        } else {
            match self.path(true)? {
                path if self.at_macro_arguments() => ExprKind::MacroCall(self.macro_call(path.segments, start)?),
                path => ExprKind::Path(path),
            }
        };
        Ok(self.finish(start, kind))
    }

    /// `.. value? | ..= value`
    fn range_pattern(&mut self, start: Option<Expr>) -> Parsed<PatternKind> {
        let inclusive = self.bump().kind == DotDotEqual;
        let end = if inclusive || self.at_pattern_value() { Some(self.pattern_value()?) } else { None };
        Ok(if start.is_none() && end.is_none() {
            PatternKind::Rest
        } else {
            PatternKind::Range { start, end, inclusive }
        })
    }

    /// `path | path ( pattern,* ) | path { field,* ..? }`
    fn path_pattern(&mut self, path: Path) -> Parsed<PatternKind> {
        if self.at(OpenParen) {
            return Ok(PatternKind::TupleStruct(path, self.list(OpenParen, Self::pattern)?));
        }
        if !self.at(OpenBrace) {
            return Ok(PatternKind::Path(path));
        }
        let mut fields = self.list(OpenBrace, Self::field_pattern)?;
        let has_rest = fields.last().is_some_and(Option::is_none);
        fields.truncate(fields.len() - usize::from(has_rest));
        Ok(PatternKind::Struct { path, fields: fields.into_iter().flatten().collect(), has_rest })
    }

    /// `name : pattern | ref? mut? name`, or nothing for a final `..`
    fn field_pattern(&mut self) -> Parsed<Option<(Token, Pattern)>> {
        if self.at(DotDot) && self.peek(1) == CloseBrace {
            self.bump();
            return Ok(None);
        }
        if self.peek(1) == Colon {
            let name = self.field_name()?;
            self.bump();
            return Ok(Some((name, self.pattern()?)));
        }
        let start = self.token.span;
        let kind = Box::new(self.binding()?);
        Ok(Some((self.tokens[self.position - 1], Pattern { kind, span: self.since(start) })))
    }
}
