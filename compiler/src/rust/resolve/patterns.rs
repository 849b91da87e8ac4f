//! Resolves patterns, and rewrites the assignments that destructure.

use super::expressions::BodyReader;
use super::lookup::{Namespace, Target};
use super::variables::Variable;
use crate::rust::hir::{
    Block, DefKind, Elements, ExprKind, Local, LocalId, Path, Pattern, PatternId, PatternKind, Shape, Statement,
};
use crate::rust::syntax::ast::{self, ExprKind as WrittenExpr, PatternKind as Written};
use crate::rust::syntax::parser::Parsed;
use crate::rust::syntax::token::Token;
use crate::source::Span;

/// The variables of one pattern, or of one parameter list.
#[derive(Default)]
struct Bindings {
    /// Those of the alternatives being read now.
    current: Vec<Variable>,
    /// Those of earlier alternatives, which later ones must bind again.
    earlier: Vec<Variable>,
}

impl BodyReader<'_, '_> {
    /// Resolves a pattern and brings its variables into scope.
    pub fn bind(&mut self, pattern: &ast::Pattern) -> PatternId {
        let mut bindings = Bindings::default();
        let id = self.pattern(pattern, &mut bindings);
        self.variables.declare(bindings.current);
        id
    }

    pub fn bind_all<'a>(&mut self, patterns: impl Iterator<Item = &'a ast::Pattern>) -> Vec<PatternId> {
        let mut bindings = Bindings::default();
        let ids = patterns.map(|pattern| self.pattern(pattern, &mut bindings)).collect();
        self.variables.declare(bindings.current);
        ids
    }

    fn add_pattern(&mut self, kind: Parsed<PatternKind>, span: Span) -> PatternId {
        self.patterns.push(Pattern { kind: kind.unwrap_or(PatternKind::Error), span })
    }

    fn pattern(&mut self, pattern: &ast::Pattern, bindings: &mut Bindings) -> PatternId {
        let depth = self.reader.depth;
        let kind = self.reader.deepen(pattern.span).and_then(|()| self.pattern_kind(pattern, bindings));
        self.reader.depth = depth;
        self.add_pattern(kind, pattern.span)
    }

    fn pattern_kind(&mut self, pattern: &ast::Pattern, bindings: &mut Bindings) -> Parsed<PatternKind> {
        Ok(match &*pattern.kind {
            Written::Wildcard => PatternKind::Wildcard,
            Written::Rest => {
                return Err(self.reader.error(pattern.span, "`..` can stand only once, in a tuple or a slice"));
            }
            Written::Name { name, is_mutable, by_reference, subpattern } => {
                let is_bare = !is_mutable && by_reference.is_none() && subpattern.is_none();
                if let Some(path) = self.constant_named(*name, is_bare)? {
                    return Ok(PatternKind::Path(Box::new(path)));
                }
                let local = self.declare(*name, *is_mutable, bindings)?;
                let subpattern = subpattern.as_ref().map(|inner| self.pattern(inner, bindings));
                PatternKind::Binding { local, by_reference: *by_reference, subpattern }
            }
            Written::Literal(value) => PatternKind::Literal(self.expr(value)),
            Written::Range { start, end, inclusive } => {
                let (start, end) = (self.optional(start), self.optional(end));
                if start.iter().chain(&end).any(|&bound| matches!(self.exprs[bound].kind, ExprKind::Local(_))) {
                    return Err(self.reader.error(pattern.span, "the ends of a range pattern must be constants"));
                }
                PatternKind::Range { start, end, inclusive: *inclusive }
            }
            Written::Path(path) => PatternKind::Path(self.pattern_path(path, Shape::Unit)?),
            Written::Tuple(elements) => PatternKind::Tuple(self.elements(elements, bindings)),
            Written::TupleStruct(path, elements) => {
                let elements = self.elements(elements, bindings);
                PatternKind::TupleStruct(self.pattern_path(path, Shape::Tuple)?, elements)
            }
            Written::Struct { path, fields, has_rest } => PatternKind::Struct {
                fields: fields
                    .iter()
                    .map(|(name, field)| (self.reader.member(*name), self.pattern(field, bindings)))
                    .collect(),
                path: self.struct_path(path)?,
                has_rest: *has_rest,
            },
            Written::Slice(elements) => self.slice(elements, bindings),
            Written::Reference(mutability, inner) => PatternKind::Reference(*mutability, self.pattern(inner, bindings)),
            Written::Or(alternatives) => self.alternatives(alternatives, bindings),
            Written::MacroCall(call) => {
                let expanded = self.reader.expand(call, |parser| parser.pattern())?;
                self.reader.deepen(call.span)?;
                self.pattern_kind(&expanded, bindings)?
            }
        })
    }

    /// The constant, unit struct or unit variant that `name` matches instead of binding a variable.
    fn constant_named(&mut self, name: Token, is_bare: bool) -> Parsed<Option<Path>> {
        if self.reader.parameter(name, true).is_some() {
            return Err(self.reader.error(name.span, "a const parameter cannot be used in a pattern"));
        }
        let resolver = &mut *self.reader.resolver;
        let found = resolver.lookup(self.reader.site.scope, name.name(), Namespace::Value);
        let Some(Target::Definition(id)) = found.map(|binding| binding.target) else { return Ok(None) };
        match (resolver.kind(id), resolver.entries[id].fields().map(|fields| fields.shape)) {
            (DefKind::Function, _) | (_, Some(Shape::Named)) => Ok(None),
            (DefKind::Const, _) | (_, Some(Shape::Unit)) if is_bare => Ok(Some(Path::Definition(id, Vec::new()))),
            _ => Err(resolver.error(name.span, format!("a variable cannot hide the item `{}`", resolver.text(name)))),
        }
    }

    fn declare(&mut self, name: Token, is_mutable: bool, bindings: &mut Bindings) -> Parsed<LocalId> {
        let is_same = |variable: &&Variable| variable.name == name.name() && variable.context == name.context;
        if bindings.current.iter().any(|variable| is_same(&variable)) {
            return Err(self.reader.error(name.span, format!("`{}` is bound more than once", self.reader.text(name))));
        }
        let local = match bindings.earlier.iter().find(is_same) {
            Some(variable) => variable.local,
            None => self.locals.push(Local { name: name.name(), span: name.span, is_mutable }),
        };
        bindings.current.push(Variable { name: name.name(), context: name.context, local });
        Ok(local)
    }

    fn alternatives(&mut self, alternatives: &[ast::Pattern], bindings: &mut Bindings) -> PatternKind {
        let outer = bindings.current.len();
        let mut ids = vec![self.pattern(&alternatives[0], bindings)];
        let first = bindings.current.split_off(outer);
        bindings.earlier.extend_from_slice(&first);
        for alternative in &alternatives[1..] {
            ids.push(self.pattern(alternative, bindings));
            let own = bindings.current.split_off(outer);
            if let Some(odd) =
                first.iter().chain(&own).find(|variable| first.contains(variable) != own.contains(variable))
            {
                let name = self.reader.resolver.expander.names.text(odd.name);
                self.reader.error(alternative.span, format!("`{name}` is not bound in every alternative"));
            }
        }
        bindings.current.extend_from_slice(&first);
        PatternKind::Or(ids)
    }

    fn pattern_path(&mut self, path: &ast::Path, shape: Shape) -> Parsed<Box<Path>> {
        let resolved = self.reader.value_path(path, Namespace::Value)?;
        let fits = match resolved {
            Path::Definition(id, _) if self.reader.resolver.kind(id) == DefKind::Const => shape == Shape::Unit,
            Path::Definition(..) => self.shape(&resolved) == Some(shape),
            _ => true,
        };
        if !fits {
            let wanted = if shape == Shape::Unit {
                "a constant, unit struct or unit variant"
            } else {
                "a tuple struct or tuple variant"
            };
            return Err(self.reader.error(path.span, format!("expected {wanted}")));
        }
        Ok(Box::new(resolved))
    }

    fn elements(&mut self, written: &[ast::Pattern], bindings: &mut Bindings) -> Elements {
        let rest = written.iter().position(|element| matches!(*element.kind, Written::Rest));
        let others = written.iter().enumerate().filter(|(index, _)| Some(*index) != rest);
        let patterns = others.map(|(_, element)| self.pattern(element, bindings)).collect();
        Elements { patterns, rest: rest.map(|index| index as u32) }
    }

    fn slice(&mut self, written: &[ast::Pattern], bindings: &mut Bindings) -> PatternKind {
        let (mut elements, mut rest) = (Vec::new(), None);
        for (index, element) in written.iter().enumerate() {
            let middle = match &*element.kind {
                _ if rest.is_some() => None,
                Written::Rest => Some(Ok(PatternKind::Wildcard)),
                Written::Name { name, is_mutable, by_reference, subpattern: Some(inner) }
                    if matches!(*inner.kind, Written::Rest) =>
                {
                    let local = self.declare(*name, *is_mutable, bindings);
                    Some(local.map(|local| PatternKind::Binding {
                        local,
                        by_reference: *by_reference,
                        subpattern: None,
                    }))
                }
                _ => None,
            };
            elements.push(match middle {
                Some(kind) => {
                    rest = Some(index as u32);
                    self.add_pattern(kind, element.span)
                }
                None => self.pattern(element, bindings),
            });
        }
        PatternKind::Slice { elements, rest }
    }

    /// `(a, b) = value` becomes `{ let (first, second) = value; a = first; b = second; }`.
    pub fn assignment(&mut self, place: &ast::Expr, value: &ast::Expr) -> ExprKind {
        if !destructures(place) {
            return ExprKind::Assign(self.expr(place), self.expr(value));
        }
        let value = Some(self.expr(value));
        let mut statements = Vec::new();
        let pattern = self.assignee(place, &mut statements);
        statements.insert(0, Statement::Let { pattern, ty: None, value, otherwise: None });
        ExprKind::Block(Block { statements, tail: None, is_unsafe: false, is_labelled: false })
    }

    fn assignee(&mut self, place: &ast::Expr, assignments: &mut Vec<Statement>) -> PatternId {
        let span = place.span;
        let kind = match &*place.kind {
            WrittenExpr::Underscore => Ok(PatternKind::Wildcard),
            WrittenExpr::Tuple(parts) => Ok(PatternKind::Tuple(self.assignees(parts, assignments))),
            WrittenExpr::Array(parts) => {
                let Elements { mut patterns, rest } = self.assignees(parts, assignments);
                if let Some(index) = rest {
                    patterns.insert(index as usize, self.add_pattern(Ok(PatternKind::Wildcard), span));
                }
                Ok(PatternKind::Slice { elements: patterns, rest })
            }
            WrittenExpr::Struct { path, fields, has_rest, base: None } => {
                let fields = fields
                    .iter()
                    .map(|(name, part)| (self.reader.member(*name), self.assignee(part, assignments)))
                    .collect();
                self.struct_path(path).map(|path| PatternKind::Struct { path, fields, has_rest: *has_rest })
            }
            WrittenExpr::Call(callee, parts) if destructures(place) => {
                let WrittenExpr::Path(path) = &*callee.kind else { unreachable!("only a path's call destructures") };
                let elements = self.assignees(parts, assignments);
                self.pattern_path(path, Shape::Tuple).map(|path| PatternKind::TupleStruct(path, elements))
            }
            _ => {
                let name = self.reader.resolver.expander.names.intern_static("assigned");
                let local = self.locals.push(Local { name, span, is_mutable: false });
                let assign = ExprKind::Assign(self.expr(place), self.add(ExprKind::Local(local), span));
                assignments.push(Statement::Discard(self.add(assign, span)));
                Ok(PatternKind::Binding { local, by_reference: None, subpattern: None })
            }
        };
        self.add_pattern(kind, span)
    }

    fn assignees(&mut self, parts: &[ast::Expr], assignments: &mut Vec<Statement>) -> Elements {
        let rest =
            parts.iter().position(|part| matches!(*part.kind, WrittenExpr::Range { start: None, end: None, .. }));
        let others = parts.iter().enumerate().filter(|(index, _)| Some(*index) != rest);
        let patterns = others.map(|(_, part)| self.assignee(part, assignments)).collect();
        Elements { patterns, rest: rest.map(|index| index as u32) }
    }
}

fn destructures(place: &ast::Expr) -> bool {
    match &*place.kind {
        WrittenExpr::Call(callee, _) => matches!(*callee.kind, WrittenExpr::Path(_)),
        other => matches!(
            other,
            WrittenExpr::Underscore | WrittenExpr::Tuple(_) | WrittenExpr::Array(_) | WrittenExpr::Struct { .. }
        ),
    }
}
