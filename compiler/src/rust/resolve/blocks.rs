//! Resolves blocks. Their macro calls are expanded and their items collected first, since an item is in scope
//! throughout its block.

use super::collect::Place;
use super::expressions::BodyReader;
use super::macros::MacroLinkId;
use crate::rust::expand::Macro;
use crate::rust::hir::{Block, ExprKind, ScopeId, Statement};
use crate::rust::syntax::ast::{self, Item, ItemKind, MacroCall};
use crate::rust::syntax::parser::Parsed;
use crate::source::Span;

/// What is left of a block's statements once its macro calls and items are dealt with.
enum Step<'a> {
    Statement {
        statement: &'a ast::Statement,
        has_semicolon: bool,
    },
    /// The `macro_rules!` definitions in scope from here on.
    Macros(Option<MacroLinkId>),
    Error(Span),
}

impl BodyReader<'_, '_> {
    pub fn block(&mut self, written: &[ast::Statement], is_unsafe: bool, is_labelled: bool) -> ExprKind {
        let (site, outer) = (self.reader.site, self.variables.count());
        let mut steps = Vec::with_capacity(written.len());
        self.flatten(written, false, site.scope, &mut steps);
        self.reader.site.macros = site.macros;

        let mut statements = Vec::with_capacity(steps.len());
        for step in &steps {
            match *step {
                Step::Statement { statement, has_semicolon } => {
                    statements.extend(self.statement(statement, has_semicolon))
                }
                Step::Macros(macros) => self.enter_macros(macros),
                Step::Error(span) => statements.push(Statement::Unit(self.add(ExprKind::Error, span))),
            }
        }
        let mut tail = None;
        if let Some(&Statement::Unit(last)) = statements.last() {
            tail = Some(last);
            statements.pop();
        }
        self.reader.site = site;
        self.variables.truncate(outer);
        ExprKind::Block(Block { statements, tail, is_unsafe, is_labelled })
    }

    /// `ends_in_semicolon` is set for the expansion of a macro call that has one.
    fn flatten<'a>(
        &mut self,
        written: &'a [ast::Statement],
        ends_in_semicolon: bool,
        outer: ScopeId,
        steps: &mut Vec<Step<'a>>,
    ) {
        for (index, statement) in written.iter().enumerate() {
            let inherited = ends_in_semicolon && index + 1 == written.len();
            match statement {
                ast::Statement::Item(item) => {
                    let before = self.reader.site.macros;
                    self.item(item, outer);
                    if self.reader.site.macros != before {
                        steps.push(Step::Macros(self.reader.site.macros));
                    }
                }
                ast::Statement::MacroCall { call, has_semicolon } => match self.expand_statements(call) {
                    Ok(expanded) => {
                        self.flatten(expanded, inherited || *has_semicolon, outer, steps);
                        self.reader.depth -= 1;
                    }
                    Err(_) => steps.push(Step::Error(call.span)),
                },
                ast::Statement::Expr { has_semicolon, .. } => {
                    steps.push(Step::Statement { statement, has_semicolon: inherited || *has_semicolon });
                }
                ast::Statement::Let { .. } => steps.push(Step::Statement { statement, has_semicolon: true }),
            }
        }
    }

    /// Counts one level of nesting if it succeeds.
    fn expand_statements(&mut self, call: &MacroCall) -> Parsed<&'static [ast::Statement]> {
        let statements = self.reader.expand(call, |parser| parser.statements())?;
        self.reader.deepen(call.span)?;
        Ok(statements.leak())
    }

    /// `outer` is the scope around the block, which gets one of its own at its first item.
    fn item(&mut self, item: &'static Item, outer: ScopeId) {
        let reader = &mut self.reader;
        if reader.site.scope == outer && !matches!(item.kind, ItemKind::MacroRules(_)) {
            reader.site.scope = reader.resolver.add_scope(reader.site, None);
        }
        let mut place = Place::new(reader.site);
        let _ = reader.resolver.collect(|collector| collector.item(&mut place, item));
        reader.site.macros = place.site.macros;
    }

    /// Passes a `macro_rules!`, whose body may refer to the variables that are in scope now.
    fn enter_macros(&mut self, macros: Option<MacroLinkId>) {
        let resolver = &mut *self.reader.resolver;
        if let Some((_, Macro::Rules(id))) = macros.and_then(|link| resolver.macro_links[link].definition) {
            resolver.macro_locals.insert(id, (self.reader.site.parent, self.variables.count()));
        }
        self.reader.site.macros = macros;
    }

    fn statement(&mut self, statement: &ast::Statement, has_semicolon: bool) -> Option<Statement> {
        match statement {
            ast::Statement::Let { pattern, ty, value, otherwise } => {
                let ty = ty.as_ref().map(|ty| self.reader.boxed_type(ty));
                let (value, otherwise) = (self.optional(value), self.optional(otherwise));
                Some(Statement::Let { pattern: self.bind(pattern), ty, value, otherwise })
            }
            ast::Statement::Expr { expr, .. } if has_semicolon => Some(Statement::Discard(self.expr(expr))),
            ast::Statement::Expr { expr, .. } => Some(Statement::Unit(self.expr(expr))),
            ast::Statement::MacroCall { .. } | ast::Statement::Item(_) => None,
        }
    }
}
