//! Parses operators by precedence climbing, and the operands that do not end in a block.

use super::{Parsed, Parser, starts_expr, starts_path};
use crate::rust::hir::{BinaryOperator, UnaryOperator};
use crate::rust::syntax::ast::{Expr, ExprKind, Path};
use crate::rust::syntax::token::TokenKind::{self, *};
use crate::source::Span;

const ASSIGNMENT: u8 = 1;
const RANGE: u8 = 2;
const COMPARISON: u8 = 5;

#[derive(Clone, Copy)]
enum Infix {
    Binary(BinaryOperator),
    Compound(BinaryOperator),
    Assign,
    Range,
    Cast,
}

/// An infix operator and its precedence.
fn infix(kind: TokenKind) -> Option<(Infix, u8)> {
    use BinaryOperator as Operator;
    Some(match kind {
        Equal => (Infix::Assign, ASSIGNMENT),
        PlusEqual => (Infix::Compound(Operator::Add), ASSIGNMENT),
        MinusEqual => (Infix::Compound(Operator::Subtract), ASSIGNMENT),
        StarEqual => (Infix::Compound(Operator::Multiply), ASSIGNMENT),
        SlashEqual => (Infix::Compound(Operator::Divide), ASSIGNMENT),
        PercentEqual => (Infix::Compound(Operator::Remainder), ASSIGNMENT),
        AmpEqual => (Infix::Compound(Operator::BitAnd), ASSIGNMENT),
        PipeEqual => (Infix::Compound(Operator::BitOr), ASSIGNMENT),
        CaretEqual => (Infix::Compound(Operator::BitXor), ASSIGNMENT),
        LessLessEqual => (Infix::Compound(Operator::ShiftLeft), ASSIGNMENT),
        GreaterGreaterEqual => (Infix::Compound(Operator::ShiftRight), ASSIGNMENT),
        DotDot | DotDotEqual => (Infix::Range, RANGE),
        PipePipe => (Infix::Binary(Operator::Or), 3),
        AmpAmp => (Infix::Binary(Operator::And), 4),
        EqualEqual => (Infix::Binary(Operator::Equal), COMPARISON),
        BangEqual => (Infix::Binary(Operator::NotEqual), COMPARISON),
        Less => (Infix::Binary(Operator::Less), COMPARISON),
        LessEqual => (Infix::Binary(Operator::LessEqual), COMPARISON),
        Greater => (Infix::Binary(Operator::Greater), COMPARISON),
        GreaterEqual => (Infix::Binary(Operator::GreaterEqual), COMPARISON),
        Pipe => (Infix::Binary(Operator::BitOr), 6),
        Caret => (Infix::Binary(Operator::BitXor), 7),
        Amp => (Infix::Binary(Operator::BitAnd), 8),
        LessLess => (Infix::Binary(Operator::ShiftLeft), 9),
        GreaterGreater => (Infix::Binary(Operator::ShiftRight), 9),
        Plus => (Infix::Binary(Operator::Add), 10),
        Minus => (Infix::Binary(Operator::Subtract), 10),
        Star => (Infix::Binary(Operator::Multiply), 11),
        Slash => (Infix::Binary(Operator::Divide), 11),
        Percent => (Infix::Binary(Operator::Remainder), 11),
        As => (Infix::Cast, 12),
        _ => return None,
    })
}

impl Parser<'_> {
    pub fn expr(&mut self) -> Parsed<Expr> {
        self.expr_from(ASSIGNMENT)
    }

    /// What a macro in an expression expands to: `expr ;?`, or nothing at all for `()`.
    pub fn macro_expr(&mut self) -> Parsed<Expr> {
        if self.at_end() {
            return Ok(self.finish(self.token.span, ExprKind::Tuple(Vec::new())));
        }
        let expr = self.expr()?;
        self.eat(Semicolon);
        Ok(expr)
    }

    pub(super) fn finish(&self, start: Span, kind: ExprKind) -> Expr {
        Expr { kind: Box::new(kind), span: self.since(start) }
    }

    /// An expression whose operators have at least the precedence `lowest`.
    fn expr_from(&mut self, lowest: u8) -> Parsed<Expr> {
        self.nested(|parser| {
            let left = parser.unary()?;
            parser.operators(left, lowest)
        })
    }

    /// The rest of an expression that starts with `operand`.
    pub(super) fn expr_after(&mut self, operand: Expr) -> Parsed<Expr> {
        self.nested(|parser| {
            let left = parser.postfix(operand)?;
            parser.operators(left, ASSIGNMENT)
        })
    }

    fn operators(&mut self, mut left: Expr, lowest: u8) -> Parsed<Expr> {
        let mut previous = 0;
        while let Some((operator, precedence)) = infix(self.token.kind)
            && precedence >= lowest
        {
            if precedence == previous && (precedence == COMPARISON || precedence == RANGE) {
                return Err(self.error(self.token.span, "these operators cannot be chained without parentheses"));
            }
            previous = precedence;
            self.deepen()?;
            let start = left.span;
            let symbol = self.bump().kind;
            let kind = match operator {
                Infix::Binary(operator) => ExprKind::Binary(operator, left, self.expr_from(precedence + 1)?),
                Infix::Compound(operator) => ExprKind::CompoundAssign(operator, left, self.expr()?),
                Infix::Assign => ExprKind::Assign(left, self.expr()?),
                Infix::Range => self.range(Some(left), symbol)?,
                Infix::Cast => ExprKind::Cast(left, Box::new(self.plain_type()?)),
            };
            left = self.finish(start, kind);
        }
        Ok(left)
    }

    /// What follows `..` or `..=`.
    fn range(&mut self, start: Option<Expr>, symbol: TokenKind) -> Parsed<ExprKind> {
        let inclusive = symbol == DotDotEqual;
        let end = if inclusive || self.at_operand() { Some(self.expr_from(RANGE + 1)?) } else { None };
        Ok(ExprKind::Range { start, end, inclusive })
    }

    /// Whether an optional operand is present.
    fn at_operand(&self) -> bool {
        starts_expr(self.token.kind) && !(self.in_head && self.at(OpenBrace))
    }

    fn optional_operand(&mut self) -> Parsed<Option<Expr>> {
        if self.at_operand() { self.expr().map(Some) } else { Ok(None) }
    }

    /// `(- | ! | * | & mut? | & raw const | & raw mut) unary | .. expr? | primary postfix*`
    fn unary(&mut self) -> Parsed<Expr> {
        let start = self.token.span;
        let kind = match self.token.kind {
            Minus | Bang | Star => {
                let operator = match self.bump().kind {
                    Minus => UnaryOperator::Negate,
                    Bang => UnaryOperator::Not,
                    _ => UnaryOperator::Deref,
                };
                ExprKind::Unary(operator, self.nested(Self::unary)?)
            }
            Amp | AmpAmp => {
                self.eat_split(Amp);
                if matches!(self.peek(1), Const | Mut) && self.at_word("raw") {
                    self.bump();
                    ExprKind::RawBorrow(self.pointer_mutability()?, self.nested(Self::unary)?)
                } else {
                    ExprKind::Borrow(self.mutability(), self.nested(Self::unary)?)
                }
            }
            DotDot | DotDotEqual => {
                let symbol = self.bump().kind;
                self.range(None, symbol)?
            }
            Hash => {
                let operand = self.configured(|parser, _| parser.unary())?;
                return operand.ok_or_else(|| self.error(start, "`cfg` cannot remove an expression here"));
            }
            _ => {
                let operand = self.primary()?;
                return self.postfix(operand);
            }
        };
        Ok(self.finish(start, kind))
    }

    /// `(? | ( arguments ) | [ index ] | . member)*`
    fn postfix(&mut self, mut operand: Expr) -> Parsed<Expr> {
        while matches!(self.token.kind, Question | OpenParen | OpenBracket | Dot) {
            self.deepen()?;
            let start = operand.span;
            let kind = match self.token.kind {
                OpenParen => ExprKind::Call(operand, self.list(OpenParen, Self::expr)?),
                OpenBracket => ExprKind::Index(operand, self.delimited(OpenBracket, Self::expr)?),
                _ => match self.bump().kind {
                    Question => ExprKind::Try(operand),
                    _ => self.member(operand)?,
                },
            };
            operand = self.finish(start, kind);
        }
        Ok(operand)
    }

    /// `field | method (:: < arguments >)? ( arguments )`
    fn member(&mut self, receiver: Expr) -> Parsed<ExprKind> {
        if self.eat(Await) {
            self.refuse(self.previous, "`await`");
            return Ok(ExprKind::Unsupported);
        }
        let name = self.field_name()?;
        if name.kind == Number || !matches!(self.token.kind, OpenParen | PathSeparator) {
            return Ok(ExprKind::Field(receiver, name));
        }
        let generic_arguments = if self.eat(PathSeparator) { self.generic_arguments()?.types } else { Vec::new() };
        let arguments = self.list(OpenParen, Self::expr)?;
        Ok(ExprKind::MethodCall { receiver, method: name, generic_arguments, arguments })
    }

    fn primary(&mut self) -> Parsed<Expr> {
        let start = self.token.span;
        let kind = match self.token.kind {
            kind if starts_path(kind) => self.path_expr()?,
            kind if kind.is_literal() => ExprKind::Literal(self.literal()?),
            Less | LessLess | OpenType => self.path_expr()?,
            OpenExpr => return self.delimited(OpenExpr, Self::expr),
            OpenParen => {
                let has_comma = self.has_trailing_comma();
                let mut elements = self.list(OpenParen, Self::expr)?;
                if elements.len() == 1 && !has_comma { *elements.remove(0).kind } else { ExprKind::Tuple(elements) }
            }
            OpenBracket => self.delimited(OpenBracket, Self::array)?,
            Pipe | PipePipe | Move => self.closure()?,
            For if self.peek(1) == Less && self.peek(2) == Lifetime => self.closure()?,
            Let | Break | Continue | Return | Underscore | Async => self.keyword_expr()?,
            _ => return self.block_like(),
        };
        Ok(self.finish(start, kind))
    }

    fn keyword_expr(&mut self) -> Parsed<ExprKind> {
        let keyword = self.bump();
        let has_label = self.at(Lifetime) && self.peek(1) != Colon;
        Ok(match keyword.kind {
            Let => {
                let pattern = self.pattern()?;
                self.expect(Equal)?;
                ExprKind::Let(pattern, self.expr_from(COMPARISON)?)
            }
            Break => ExprKind::Break(has_label.then(|| self.bump()), self.optional_operand()?),
            Continue => ExprKind::Continue(has_label.then(|| self.bump())),
            Return => ExprKind::Return(self.optional_operand()?),
            Async => {
                self.refuse(keyword.span, "`async`");
                self.eat(Move);
                self.nested(Self::primary)?;
                ExprKind::Unsupported
            }
            _ => ExprKind::Underscore,
        })
    }

    /// `expr,* | expr ; length`
    fn array(&mut self) -> Parsed<ExprKind> {
        let mut elements = Vec::new();
        while !self.at_end() {
            elements.extend(self.configured(|parser, _| parser.expr())?);
            if elements.len() == 1 && self.eat(Semicolon) {
                return Ok(ExprKind::Repeat(elements.remove(0), self.unparsed_expr()?));
            }
            if !self.at_end() {
                self.expect(Comma)?;
            }
        }
        Ok(ExprKind::Array(elements))
    }

    /// `path | path ! ( ... ) | path { fields }`
    fn path_expr(&mut self) -> Parsed<ExprKind> {
        let path = self.path(true)?;
        if self.at_macro_arguments() {
            Ok(ExprKind::MacroCall(self.macro_call(path.segments, path.span)?))
        } else if self.at(OpenBrace) && !self.in_head {
            self.delimited(OpenBrace, |parser| parser.struct_fields(path))
        } else {
            Ok(ExprKind::Path(path))
        }
    }

    /// `(name (: expr)?),* (.. base?)?`
    fn struct_fields(&mut self, path: Path) -> Parsed<ExprKind> {
        let (mut fields, mut has_rest, mut base) = (Vec::new(), false, None);
        self.each(&mut |parser| {
            if parser.eat(DotDot) {
                (has_rest, base) = (true, parser.optional_operand()?);
                return if parser.at_end() { Ok(()) } else { Err(parser.expected("`}`")) };
            }
            fields.extend(parser.configured(|parser, _| {
                let name = parser.field_name()?;
                let shorthand = |parser: &Self| parser.finish(name.span, ExprKind::Path(Path::from_name(name)));
                Ok((name, if parser.eat(Colon) { parser.expr()? } else { shorthand(parser) }))
            })?);
            Ok(())
        })?;
        Ok(ExprKind::Struct { path: Box::new(path), fields, has_rest, base })
    }

    /// `binder? move? | (pattern (: type)?),* | (expr | -> type block)`
    fn closure(&mut self) -> Parsed<ExprKind> {
        self.binder()?;
        let is_move = self.eat(Move);
        self.expect(Pipe)?;
        let mut parameters = Vec::new();
        while !self.eat_split(Pipe) {
            let pattern = self.single_pattern()?;
            parameters.push((pattern, if self.eat(Colon) { Some(self.ty()?) } else { None }));
            if !matches!(self.token.kind, Pipe | PipePipe) {
                self.expect(Comma)?;
            }
        }
        let result = if self.eat(Arrow) { Some(Box::new(self.ty()?)) } else { None };
        let body = if result.is_some() { self.block()? } else { self.expr()? };
        Ok(ExprKind::Closure { parameters, result, body, is_move })
    }
}
