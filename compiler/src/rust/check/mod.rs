//! Checks bodies, and builds their typed trees on the way.
//!
//! Each expression is visited once, with what is expected of it, and yields a typed node at once. The nodes' types may
//! hold inference variables until `finish.rs` replaces them. A generic body is checked once, under its bounds.

mod calls;
mod casts;
mod closures;
mod coerce;
mod control;
mod desugar;
mod expressions;
mod finish;
mod items;
mod methods;
mod operators;
mod paths;
mod patterns;
mod places;
mod report;

pub use items::check_crate;

use super::hir::{self, DefId, DefKind, Mutability};
use super::traits::{Inference, VarKind};
use super::ty::{HAS_OPAQUE, HAS_VAR, List, Ty, TyKind, Types, Written};
use super::typed::{Body, Expr, ExprId, ExprKind, Local, LocalId, Pattern, PatternId, PatternKind};
use crate::source::Span;
use crate::support::Arena;

impl Types<'_> {
    /// The typed body of a function, constant or static. One that is missing or circular `has_errors`.
    pub fn body(&self, def: DefId) -> &'static Body {
        self.try_body(def).unwrap_or_else(|| {
            let mut body = empty_body(def);
            body.exprs.push(Expr { kind: ExprKind::Error, ty: Ty::ERROR, span: self.hir.definition(def).span });
            body.has_errors = true;
            Box::leak(Box::new(body))
        })
    }

    pub fn try_body(&self, def: DefId) -> Option<&'static Body> {
        let source = self.hir.body(def)?;
        let body = self.bodies.get(def, || Box::leak(Box::new(Checker::new(self, def, source).check_body())));
        if body.is_none() {
            self.report_cycle(def);
        }
        body
    }
}

fn empty_body(owner: DefId) -> Body {
    Body {
        owner,
        params: Vec::new(),
        value: ExprId(0),
        exprs: Arena::new(),
        patterns: Arena::new(),
        locals: Arena::new(),
        closures: Arena::new(),
        hidden_types: Vec::new(),
        has_errors: false,
    }
}

/// What the context knows about an expression's type.
#[derive(Clone, Copy)]
enum Expect {
    Nothing,
    /// The value is going to be coerced to this.
    Type(Ty),
    /// The value is going to be cast or unsized to this. It only guides literals, arrays and closures.
    Hint(Ty),
}

impl Expect {
    fn any(self) -> Option<Ty> {
        match self {
            Expect::Nothing => None,
            Expect::Type(ty) | Expect::Hint(ty) => Some(ty),
        }
    }
}

struct Checker<'t, 's> {
    types: &'t Types<'s>,
    infer: Inference<'t, 's>,
    /// The trait of the impl around the body, which is in scope whether or not it is imported.
    implemented_trait: Option<DefId>,
    source: &'s hir::Body,
    /// The typed id of the source's first local. It is not 0 inside a `const` block, which has a source of its own.
    first_local: u32,
    body: Body,
    /// Of the innermost closure or the function; `None` in a constant.
    return_type: Option<Ty>,
    /// Whether control cannot reach the point being checked.
    diverges: bool,
    targets: Vec<control::Target>,
    target_count: u32,
    /// Whether the patterns checked since this was cleared borrow their subject with `ref mut`.
    binds_ref_mut: bool,
    /// The variables that `!` was coerced to. They become `!` if nothing else decides them.
    diverging_vars: Vec<Ty>,
    /// The `as` expressions whose kind is decided once all types are known.
    open_casts: Vec<ExprId>,
    errors_before: usize,
    /// Where a bound was last reported as unmet; its consequences there are not reported.
    last_unmet: Span,
}

impl<'t, 's> Checker<'t, 's> {
    fn new(types: &'t Types<'s>, owner: DefId, source: &'s hir::Body) -> Self {
        let mut infer = Inference::new(types, types.environment(owner));
        infer.closure_owner = Some(owner);
        let mut body = empty_body(owner);
        body.exprs = Arena::from(Vec::with_capacity(source.exprs.len() * 3 / 2));
        let enclosing_impl = types.hir.container(owner).filter(|&def| types.hir.kind(def) == DefKind::Impl);
        Checker {
            types,
            infer,
            implemented_trait: enclosing_impl.and_then(|def| types.impl_trait_ref(def)).map(|bound| bound.def),
            source,
            first_local: 0,
            body,
            return_type: None,
            diverges: false,
            targets: Vec::new(),
            target_count: 0,
            binds_ref_mut: false,
            diverging_vars: Vec::new(),
            open_casts: Vec::new(),
            errors_before: types.hir.session.diagnostics.error_count(),
            last_unmet: Span::NONE,
        }
    }

    fn check_body(mut self) -> Body {
        let (types, owner, source) = (self.types, self.body.owner, self.source);
        self.declare_locals();
        self.infer.blame(types.hir.definition(owner).span);
        let result = if types.hir.kind(owner) == DefKind::Function {
            let signature = types.signature(owner);
            for (&pattern, &ty) in source.parameters.iter().zip(signature) {
                let ty = self.infer.normalize(ty);
                let pattern = self.check_pattern(pattern, ty);
                self.body.params.push(pattern);
            }
            self.infer.blame(types.hir.signature(owner).result.span);
            let result = self.open_opaque_types(signature[signature.len() - 1]);
            self.return_type = Some(self.infer.normalize(result));
            self.return_type.unwrap_or(result)
        } else {
            self.infer.normalize(types.type_of(owner))
        };
        self.body.value = self.check_coerced(source.value, result);
        self.finish()
    }

    /// A local's type is `Ty::ERROR` until a pattern binds it.
    fn declare_locals(&mut self) {
        self.first_local = self.body.locals.len() as u32;
        for local in self.source.locals.values() {
            self.body.locals.push(Local {
                name: local.name,
                ty: Ty::ERROR,
                is_mutable: local.is_mutable,
                span: local.span,
            });
        }
    }

    fn local(&self, local: hir::LocalId) -> LocalId {
        LocalId(self.first_local + local.0)
    }

    /// Replaces each of this function's `impl Trait` results by a variable that must meet its bounds.
    fn open_opaque_types(&mut self, ty: Ty) -> Ty {
        let types = self.types;
        if !ty.has(HAS_OPAQUE) {
            return ty;
        }
        let TyKind::Opaque(def, _) = types.kind(ty) else {
            return types.map_parts(ty, |part| self.open_opaque_types(part));
        };
        if let Some(&(_, hidden)) = self.body.hidden_types.iter().find(|entry| entry.0 == def) {
            return hidden;
        }
        let hidden = self.new_var();
        self.body.hidden_types.push((def, hidden));
        for bound in types.declared_bounds(def) {
            let bound = types.map_predicate(bound, HAS_OPAQUE, |ty| self.open_opaque_types(ty));
            let bound = self.infer.normalize_predicate(bound);
            self.infer.require(bound);
        }
        hidden
    }

    fn new_var(&mut self) -> Ty {
        self.infer.new_var(VarKind::General)
    }

    fn new_vars(&mut self, count: usize) -> List {
        let types = self.types;
        types.list_from(count, |_| self.new_var())
    }

    /// Reads something written in this body, with a new variable for each `_`.
    fn read<T>(&mut self, span: Span, read: impl FnOnce(&mut Written) -> T) -> T {
        self.infer.blame(span);
        let infer = &mut self.infer;
        read(&mut Written::in_body(self.types, self.body.owner, &mut |_| infer.new_var(VarKind::General)))
    }

    fn written_type(&mut self, written: &hir::Type) -> Ty {
        let ty = self.read(written.span, |reader| reader.ty(written));
        self.infer.normalize(ty)
    }

    /// Draws all the conclusions that the obligations allow so far.
    fn settle(&mut self) {
        while let Some(obligation) = self.infer.settle() {
            self.report_unmet(obligation);
        }
    }

    /// The outermost layer of `ty`, as far as it can be known by now.
    fn known(&mut self, ty: Ty) -> Ty {
        if ty.has(HAS_VAR) {
            self.settle();
        }
        self.infer.shallow(ty)
    }

    /// Like `known`, where checking cannot go on without the answer.
    fn must_know(&mut self, ty: Ty, span: Span) -> Ty {
        let ty = self.known(ty);
        if !self.infer.is_unknown(ty) {
            return ty;
        }
        self.body.has_errors = self.has_errors() || self.body.exprs.values().any(|expr| self.is_erroneous(expr.ty));
        self.report_unknown(span, "the type of this must be known here");
        self.infer.unify(ty, Ty::ERROR);
        Ty::ERROR
    }

    fn type_of(&self, expr: ExprId) -> Ty {
        self.body.exprs[expr].ty
    }

    fn span_of(&self, expr: ExprId) -> Span {
        self.body.exprs[expr].span
    }

    fn add(&mut self, kind: ExprKind, ty: Ty, span: Span) -> ExprId {
        self.body.exprs.push(Expr { kind, ty, span })
    }

    fn add_pattern(&mut self, kind: PatternKind, ty: Ty, span: Span) -> PatternId {
        self.body.patterns.push(Pattern { kind, ty, span })
    }

    /// Stands for an expression whose mistake has been reported.
    fn invalid(&mut self, span: Span) -> ExprId {
        self.add(ExprKind::Error, Ty::ERROR, span)
    }

    fn borrow(&mut self, mutability: Mutability, place: ExprId) -> ExprId {
        if mutability == Mutability::Mutable {
            self.use_mutably(place);
        }
        let ty = self.types.reference(mutability, self.type_of(place));
        self.add(ExprKind::Borrow(mutability, place), ty, self.span_of(place))
    }
}
