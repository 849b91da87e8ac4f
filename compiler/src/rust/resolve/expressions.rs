//! Resolves a body's expressions: expands macros, and ties names to locals and `break`s to loops.

use super::lookup::Namespace;
use super::types::Reader;
use super::variables::Variables;
use super::{Resolver, leak};
use crate::diagnostics::Reported;
use crate::diagnostics::{did_you_mean, resembling};
use crate::rust::hir::{
    Arm, BinaryOperator, Body, Closure, DefId, Expr, ExprId, ExprKind, Local, LocalId, Path, Pattern, PatternId, Shape,
    Type, TypeKind,
};
use crate::rust::syntax::ast::{self, ExprKind as Written};
use crate::rust::syntax::lexer::unfold;
use crate::rust::syntax::parser::Parsed;
use crate::rust::syntax::token::{Context, Token, TokenKind};
use crate::source::Span;
use crate::support::Arena;

/// Something that `break` can leave.
#[derive(Clone, Copy)]
pub(super) struct Breakable {
    expr: ExprId,
    label: Option<Token>,
    kind: BreakableKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BreakableKind {
    Block,
    Loop,
    /// `while` or `for`, which have no value.
    Conditional,
}

pub(super) struct BodyReader<'r, 's> {
    pub reader: Reader<'r, 's>,
    pub exprs: Arena<ExprId, Expr>,
    pub patterns: Arena<PatternId, Pattern>,
    pub locals: Arena<LocalId, Local>,
    /// The locals in scope, innermost last.
    pub variables: Variables,
    breakables: Vec<Breakable>,
}

impl Resolver<'_> {
    pub fn body(&mut self, id: DefId) -> Option<&'static Body> {
        if self.entries[id].body.is_none() {
            self.entries[id].body = self.read_body(id).map(leak);
        }
        self.entries[id].body
    }

    fn read_body(&mut self, id: DefId) -> Option<Body> {
        let (tokens, function) = (self.entries[id].body_tokens()?, self.entries[id].function());
        let (span, tokens) = (tokens[0].span, unfold(self.expander.session, &mut self.expander.names, tokens, false));
        let mut body = BodyReader {
            reader: Reader { may_infer: true, ..Reader::new(self, id) },
            exprs: Arena::from(Vec::with_capacity(tokens.map_or(0, |tokens| tokens.len() / 2))),
            patterns: Arena::new(),
            locals: Arena::new(),
            variables: Variables::default(),
            breakables: Vec::new(),
        };
        let parameters =
            body.bind_all(function.iter().flat_map(|function| &function.parameters).map(|parameter| &parameter.0));
        let value = match tokens.and_then(|tokens| body.reader.parse(tokens, span, |parser| parser.expr())) {
            Ok(expr) => body.expr(&expr),
            Err(Reported) => body.add(ExprKind::Error, span),
        };
        Some(Body { parameters, value, exprs: body.exprs, patterns: body.patterns, locals: body.locals })
    }
}

impl BodyReader<'_, '_> {
    pub fn add(&mut self, kind: ExprKind, span: Span) -> ExprId {
        self.exprs.push(Expr { kind, span })
    }

    pub fn expr(&mut self, expr: &ast::Expr) -> ExprId {
        let depth = self.reader.depth;
        let id = self.reader.deepen(expr.span).and_then(|()| self.read_expr(expr));
        self.reader.depth = depth;
        id.unwrap_or_else(|_| self.add(ExprKind::Error, expr.span))
    }

    fn exprs(&mut self, exprs: &[ast::Expr]) -> Vec<ExprId> {
        exprs.iter().map(|expr| self.expr(expr)).collect()
    }

    pub fn optional(&mut self, expr: &Option<ast::Expr>) -> Option<ExprId> {
        expr.as_ref().map(|expr| self.expr(expr))
    }

    fn read_expr(&mut self, expr: &ast::Expr) -> Parsed<ExprId> {
        let span = expr.span;
        let kind = match &*expr.kind {
            Written::Literal(literal) => ExprKind::Literal(literal.clone()),
            Written::Path(path) => self.path(path)?,
            Written::Tuple(elements) => ExprKind::Tuple(self.exprs(elements)),
            Written::Array(elements) => ExprKind::Array(self.exprs(elements)),
            Written::Repeat(value, length) => {
                ExprKind::Repeat(self.expr(value), Box::new(self.reader.constant(length)))
            }
            Written::Struct { has_rest: true, base: None, .. } => {
                return Err(self.reader.error(span, "`..` must be followed by the struct that gives the other fields"));
            }
            Written::Struct { path, fields, base, .. } => ExprKind::Struct {
                fields: fields.iter().map(|(name, value)| (self.reader.member(*name), self.expr(value))).collect(),
                base: self.optional(base),
                path: self.struct_path(path)?,
            },
            Written::Call(callee, arguments) => ExprKind::Call(self.expr(callee), self.exprs(arguments)),
            Written::MethodCall { receiver, method, generic_arguments, arguments } => ExprKind::MethodCall {
                receiver: self.expr(receiver),
                method: self.reader.member(*method),
                generic_arguments: generic_arguments
                    .iter()
                    .map(|argument| self.reader.generic_argument(argument))
                    .collect(),
                arguments: self.exprs(arguments).into_boxed_slice(),
            },
            Written::Field(base, name) => ExprKind::Field(self.expr(base), self.reader.member(*name)),
            Written::Index(base, index) => ExprKind::Index(self.expr(base), self.expr(index)),
            Written::Unary(operator, operand) => ExprKind::Unary(*operator, self.expr(operand)),
            Written::Binary(operator, left, right) => ExprKind::Binary(*operator, self.expr(left), self.expr(right)),
            Written::Assign(place, value) => self.assignment(place, value),
            Written::CompoundAssign(operator, place, value) => {
                ExprKind::CompoundAssign(*operator, self.expr(place), self.expr(value))
            }
            Written::Borrow(mutability, place) => ExprKind::Borrow(*mutability, self.expr(place)),
            Written::RawBorrow(mutability, place) => ExprKind::RawBorrow(*mutability, self.expr(place)),
            Written::Cast(value, ty) => ExprKind::Cast(self.expr(value), self.reader.boxed_type(ty)),
            Written::Range { start, end, inclusive } => {
                ExprKind::Range { start: self.optional(start), end: self.optional(end), inclusive: *inclusive }
            }
            Written::Try(operand) => ExprKind::Try(self.expr(operand)),
            Written::ConstBlock(tokens) => ExprKind::ConstBlock(self.reader.anonymous_const(tokens, true)),
            Written::Return(value) => ExprKind::Return(self.optional(value)),
            Written::Closure { parameters, result, body, is_move } => {
                self.closure(parameters, result.as_deref(), body, *is_move)
            }
            Written::MacroCall(call) => {
                let expanded = self.reader.expand(call, |parser| parser.macro_expr())?;
                return Ok(self.expr(&expanded));
            }
            Written::Underscore => {
                return Err(self.reader.error(span, "`_` can stand only on the left of an assignment"));
            }
            Written::Let(..) => {
                return Err(self.reader.error(span, "`let` can stand only in the condition of `if` or `while`"));
            }
            Written::Unsupported => return Err(Reported),
            _ => return self.control(expr),
        };
        Ok(self.add(kind, span))
    }

    /// Blocks, branches, loops and the jumps out of them.
    fn control(&mut self, expr: &ast::Expr) -> Parsed<ExprId> {
        let (span, outer) = (expr.span, self.variables.count());
        let kind = match &*expr.kind {
            Written::Block { label: None, statements, is_unsafe } => self.block(statements, *is_unsafe, false),
            Written::If(condition, then, otherwise) => {
                let (condition, then) = (self.condition(condition), self.expr(then));
                self.variables.truncate(outer);
                ExprKind::If { condition, then, otherwise: self.optional(otherwise) }
            }
            Written::Match(scrutinee, arms) => {
                ExprKind::Match(self.expr(scrutinee), arms.iter().map(|arm| self.arm(arm)).collect())
            }
            Written::Break(label, value) => {
                let (value, target) = (self.optional(value), self.target(*label, span, "break")?);
                if value.is_some() && target.kind == BreakableKind::Conditional {
                    return Err(self.reader.error(span, "`break` cannot take a value out of `while` or `for`"));
                }
                ExprKind::Break { target: target.expr, value }
            }
            Written::Continue(label) => match self.target(*label, span, "continue")? {
                target if target.kind != BreakableKind::Block => ExprKind::Continue { target: target.expr },
                _ => return Err(self.reader.error(span, "`continue` needs a loop, and this label is a block's")),
            },
            _ => return Ok(self.breakable(expr)),
        };
        Ok(self.add(kind, span))
    }

    /// A loop or a labelled block, whose id the jumps inside it need.
    fn breakable(&mut self, expr: &ast::Expr) -> ExprId {
        let (id, outer) = (self.add(ExprKind::Error, expr.span), self.variables.count());
        let enter = |body: &mut Self, label: &Option<Token>, kind| {
            body.breakables.push(Breakable { expr: id, label: *label, kind })
        };
        self.exprs[id].kind = match &*expr.kind {
            Written::Block { label, statements, .. } => {
                enter(self, label, BreakableKind::Block);
                self.block(statements, false, true)
            }
            Written::Loop(label, body) => {
                enter(self, label, BreakableKind::Loop);
                ExprKind::Loop(self.expr(body))
            }
            Written::While(label, condition, body) => {
                enter(self, label, BreakableKind::Conditional);
                ExprKind::While { condition: self.condition(condition), body: self.expr(body) }
            }
            Written::For(label, pattern, iterable, body) => {
                let iterable = self.expr(iterable);
                enter(self, label, BreakableKind::Conditional);
                ExprKind::For { pattern: self.bind(pattern), iterable, body: self.expr(body) }
            }
            _ => unreachable!("every other expression has been dealt with"),
        };
        self.breakables.pop();
        self.variables.truncate(outer);
        id
    }

    fn target(&self, label: Option<Token>, span: Span, keyword: &str) -> Parsed<Breakable> {
        let Some(label) = label else {
            return match self.breakables.last() {
                Some(target) if target.kind != BreakableKind::Block => Ok(*target),
                Some(_) => Err(self.reader.error(span, format!("`{keyword}` inside a labelled block needs a label"))),
                None => Err(self.reader.error(span, format!("`{keyword}` is outside any loop"))),
            };
        };
        let mut context = Some(label.context);
        while let Some(wanted) = context {
            let is_named =
                |target: &&Breakable| target.label.is_some_and(|own| own.matches(&label) && own.context == wanted);
            if let Some(target) = self.breakables.iter().rev().find(is_named) {
                return Ok(*target);
            }
            context = self.definition_site(wanted).map(|site| site.0);
        }
        Err(self.reader.error(label.span, format!("cannot find the label `{}`", self.reader.text(label))))
    }

    /// Leaves the variables of its `let`s in scope.
    fn condition(&mut self, condition: &ast::Expr) -> ExprId {
        let kind = match &*condition.kind {
            Written::Let(pattern, value) => {
                let value = self.expr(value);
                ExprKind::Let(self.bind(pattern), value)
            }
            Written::Binary(BinaryOperator::And, left, right) => {
                ExprKind::Binary(BinaryOperator::And, self.condition(left), self.condition(right))
            }
            _ => return self.expr(condition),
        };
        self.add(kind, condition.span)
    }

    fn arm(&mut self, arm: &ast::Arm) -> Arm {
        let outer = self.variables.count();
        let pattern = self.bind(&arm.pattern);
        let guard = arm.guard.as_ref().map(|guard| self.condition(guard));
        let body = self.expr(&arm.body);
        self.variables.truncate(outer);
        Arm { pattern, guard, body }
    }

    fn closure(
        &mut self,
        parameters: &[(ast::Pattern, Option<ast::Type>)],
        result: Option<&ast::Type>,
        body: &ast::Expr,
        is_move: bool,
    ) -> ExprKind {
        let (outer, breakables) = (self.variables.count(), std::mem::take(&mut self.breakables));
        let patterns = self.bind_all(parameters.iter().map(|parameter| &parameter.0));
        let types = parameters.iter().map(|(pattern, ty)| match ty {
            Some(ty) => self.reader.ty(ty),
            None => Type { kind: TypeKind::Infer, span: pattern.span },
        });
        let parameters = patterns.into_iter().zip(types).collect();
        let closure =
            Closure { parameters, result: result.map(|ty| self.reader.ty(ty)), body: self.expr(body), is_move };
        self.variables.truncate(outer);
        self.breakables = breakables;
        ExprKind::Closure(Box::new(closure))
    }

    /// If a macro defined in this body wrote the tokens of `context`: the context that they had in its definition,
    /// and how many variables were in scope there.
    fn definition_site(&self, context: Context) -> Option<(Context, usize)> {
        let resolver = &*self.reader.resolver;
        let expansion = resolver.expander.expansion(context)?;
        match resolver.macro_locals.get(&expansion.definition) {
            Some(&(owner, count)) if owner == self.reader.site.parent => Some((expansion.outer, count)),
            _ => None,
        }
    }

    fn local(&self, name: Token) -> Option<LocalId> {
        let (mut context, mut visible) = (name.context, self.variables.count());
        loop {
            if let Some(local) = self.variables.find(name.name(), context, visible) {
                return Some(local);
            }
            let (outer, count) = self.definition_site(context)?;
            (context, visible) = (outer, count.min(visible));
        }
    }

    fn path(&mut self, path: &ast::Path) -> Parsed<ExprKind> {
        if let Some(name) = path.as_name() {
            if let Some(local) = self.local(name) {
                return Ok(ExprKind::Local(local));
            }
            if name.kind == TokenKind::SelfValue {
                return Err(self.reader.error(name.span, "there is no `self` here"));
            }
        }
        let resolved = self.reader.value_path(path, Namespace::Value).inspect_err(|_| self.suggest_local(path))?;
        if self.shape(&resolved) == Some(Shape::Named) {
            return Err(self.reader.error(path.span, "this variant has named fields, which go in braces after it"));
        }
        Ok(ExprKind::Path(Box::new(resolved)))
    }

    fn suggest_local(&self, path: &ast::Path) {
        let (Some(name), expander) = (path.as_name(), &self.reader.resolver.expander) else { return };
        let visible = self.variables.iter().filter(|known| known.context == name.context);
        let words = resembling(self.reader.text(name), visible.map(|known| expander.names.text(known.name)));
        expander.session.diagnostics.advise(name.span, words.into_iter().next().map(did_you_mean));
    }

    /// The shape of the struct or variant that `path` is already known to name.
    pub fn shape(&self, path: &Path) -> Option<Shape> {
        match path {
            Path::Definition(id, _) => self.reader.resolver.entries[*id].fields().map(|fields| fields.shape),
            _ => None,
        }
    }

    pub fn struct_path(&mut self, path: &ast::Path) -> Parsed<Box<Path>> {
        let resolved = self.reader.value_path(path, Namespace::Type)?;
        if matches!(resolved, Path::Definition(..)) && self.shape(&resolved).is_none() {
            return Err(self.reader.error(path.span, "expected a struct or a variant"));
        }
        Ok(Box::new(resolved))
    }
}
