//! Parses statements, and the expressions that end in a block.

use super::{Parsed, Parser};
use crate::rust::syntax::ast::{Arm, Attributes, Expr, ExprKind, Statement};
use crate::rust::syntax::token::Token;
use crate::rust::syntax::token::TokenKind::*;

impl Parser<'_> {
    /// `statement*`, of which the last may lack its semicolon
    pub fn statements(&mut self) -> Parsed<Vec<Statement>> {
        let mut statements = Vec::new();
        while !self.at_end() {
            if !self.eat(Semicolon) {
                statements.extend(self.configured(Self::terminated_statement)?.flatten());
            }
        }
        Ok(statements)
    }

    fn terminated_statement(&mut self, attributes: Attributes) -> Parsed<Option<Statement>> {
        let is_fragment = self.at(OpenStatement);
        let mut statement = if is_fragment { self.statement()? } else { Some(self.statement_after(attributes)?) };
        let ends_itself = match &statement {
            Some(Statement::Let { .. }) => false,
            Some(Statement::Expr { expr, .. }) => self.at_end() || is_block_like(expr),
            Some(Statement::MacroCall { call, .. }) => self.at_end() || call.arguments[0].kind == OpenBrace,
            Some(Statement::Item(_)) | None => true,
        };
        if self.at(Semicolon) || !(ends_itself || is_fragment) {
            self.expect(Semicolon)?;
            if let Some(Statement::Expr { has_semicolon, .. } | Statement::MacroCall { has_semicolon, .. }) =
                &mut statement
            {
                *has_semicolon = true;
            }
        }
        Ok(statement)
    }

    /// A statement without its semicolon.
    pub fn statement(&mut self) -> Parsed<Option<Statement>> {
        if self.at(OpenStatement) {
            return self.delimited(OpenStatement, Self::statement);
        }
        self.configured(Self::statement_after)
    }

    fn statement_after(&mut self, attributes: Attributes) -> Parsed<Statement> {
        if self.eat(Let) {
            return self.let_statement();
        }
        if self.at_item() {
            return Ok(Statement::Item(self.item_after(attributes)?));
        }
        let expr = if self.at(Identifier) && self.peek(1) == Bang && self.peek(2) == OpenBrace {
            let name = self.bump();
            let call = self.macro_call(vec![name], name.span)?;
            self.after_block(self.finish(name.span, ExprKind::MacroCall(call)))?
        } else {
            self.statement_expr()?
        };
        Ok(match *expr.kind {
            ExprKind::MacroCall(call) => Statement::MacroCall { call, has_semicolon: false },
            _ => Statement::Expr { expr, has_semicolon: false },
        })
    }

    /// `pattern (: type)? (= expr (else block)?)?`
    fn let_statement(&mut self) -> Parsed<Statement> {
        let pattern = self.pattern()?;
        let ty = if self.eat(Colon) { Some(Box::new(self.ty()?)) } else { None };
        let value = if self.eat(Equal) { Some(self.expr()?) } else { None };
        let otherwise = if value.is_some() && self.eat(Else) { Some(self.block()?) } else { None };
        Ok(Statement::Let { pattern, ty, value, otherwise })
    }

    /// An expression that, if it starts with a block, also ends with it: `{ .. } - 1` is two statements.
    fn statement_expr(&mut self) -> Parsed<Expr> {
        if !matches!(self.token.kind, OpenBrace | If | Match | Loop | While | For | Unsafe | Const | Lifetime) {
            return self.expr();
        }
        let block = self.nested(Self::block_like)?;
        self.after_block(block)
    }

    fn after_block(&mut self, block: Expr) -> Parsed<Expr> {
        if self.at(Dot) || self.at(Question) { self.expr_after(block) } else { Ok(block) }
    }

    /// `{ statements }`
    pub fn block(&mut self) -> Parsed<Expr> {
        let start = self.token.span;
        let kind = self.block_kind(None, false)?;
        Ok(self.finish(start, kind))
    }

    fn block_kind(&mut self, label: Option<Token>, is_unsafe: bool) -> Parsed<ExprKind> {
        let statements = self.delimited(OpenBrace, |parser| {
            parser.inner_attributes()?;
            parser.statements()
        })?;
        Ok(ExprKind::Block { label, statements, is_unsafe })
    }

    /// `(label :)? (block | loop | while | for) | if | match | unsafe block | const block`
    pub(super) fn block_like(&mut self) -> Parsed<Expr> {
        let start = self.token.span;
        let mut label = None;
        if self.at(Lifetime) && self.peek(1) == Colon && matches!(self.peek(2), OpenBrace | Loop | While | For) {
            label = Some(self.token);
            self.advance(2);
        }
        let kind = match self.token.kind {
            OpenBrace => self.block_kind(label, false)?,
            If | Match | Loop | While | For | Unsafe | Const => match self.bump().kind {
                If => self.conditional()?,
                Match => ExprKind::Match(self.head()?, self.delimited(OpenBrace, Self::arms)?),
                Loop => ExprKind::Loop(label, self.block()?),
                While => ExprKind::While(label, self.head()?, self.block()?),
                For => {
                    let pattern = self.pattern()?;
                    self.expect(In)?;
                    ExprKind::For(label, pattern, self.head()?, self.block()?)
                }
                Unsafe => self.block_kind(None, true)?,
                _ => ExprKind::ConstBlock(self.braced()?),
            },
            _ => return Err(self.expected("an expression")),
        };
        Ok(self.finish(start, kind))
    }

    /// The expression between a keyword and its block.
    fn head(&mut self) -> Parsed<Expr> {
        let in_head = std::mem::replace(&mut self.in_head, true);
        let head = self.expr();
        self.in_head = in_head;
        head
    }

    /// `condition block (else (if ... | block))?`
    fn conditional(&mut self) -> Parsed<ExprKind> {
        let (condition, then) = (self.head()?, self.block()?);
        let otherwise = match self.eat(Else) {
            true if self.at(If) => Some(self.nested(Self::block_like)?),
            true => Some(self.block()?),
            false => None,
        };
        Ok(ExprKind::If(condition, then, otherwise))
    }

    fn arms(&mut self) -> Parsed<Vec<Arm>> {
        self.inner_attributes()?;
        let mut arms = Vec::new();
        while !self.at_end() {
            arms.extend(self.configured(|parser, _| parser.arm())?);
        }
        Ok(arms)
    }

    /// `pattern (if guard)? => (expr , | block ,?)`
    fn arm(&mut self) -> Parsed<Arm> {
        let pattern = self.pattern()?;
        let guard = if self.eat(If) { Some(self.expr()?) } else { None };
        self.expect(FatArrow)?;
        let body = self.statement_expr()?;
        if self.at(Comma) || !(self.at_end() || is_block_like(&body)) {
            self.expect(Comma)?;
        }
        Ok(Arm { pattern, guard, body })
    }
}

fn is_block_like(expr: &Expr) -> bool {
    matches!(
        *expr.kind,
        ExprKind::Block { .. }
            | ExprKind::ConstBlock(_)
            | ExprKind::If(..)
            | ExprKind::Match(..)
            | ExprKind::Loop(..)
            | ExprKind::While(..)
            | ExprKind::For(..)
    )
}
