//! Checks blocks, branches, loops and jumps, and tracks whether control can reach the point being checked.

use super::coerce::Merge;
use super::{Checker, Expect};
use crate::rust::hir;
use crate::rust::ty::Ty;
use crate::rust::typed::{Arm, Block, ExprId, ExprKind, PatternId, Statement, TargetId};
use crate::source::Span;

/// A loop or labelled block around the expression being checked.
#[derive(Clone, Copy)]
pub(super) struct Target {
    source: hir::ExprId,
    pub(super) id: TargetId,
    ty: Ty,
    has_break: bool,
}

impl Checker<'_, '_> {
    /// The type that every branch can be coerced to, if the context has settled on one.
    pub(super) fn branch_expectation(&mut self, expect: Expect) -> Option<Ty> {
        let Expect::Type(ty) = expect else { return None };
        let ty = self.known(ty);
        (!self.infer.is_unknown(ty)).then_some(ty)
    }

    pub(super) fn check_block(&mut self, id: hir::ExprId, block: &hir::Block, expect: Expect, span: Span) -> ExprId {
        let outer_diverges = std::mem::replace(&mut self.diverges, false);
        let labelled_type =
            block.is_labelled.then(|| self.branch_expectation(expect).unwrap_or_else(|| self.new_var()));
        if let Some(ty) = labelled_type {
            self.enter_target(id, ty);
        }
        let statements = block.statements.iter().map(|statement| self.check_statement(statement)).collect();
        let tail = block.tail.map(|tail| {
            let value = self.check(tail, labelled_type.map_or(expect, Expect::Type));
            match labelled_type.or_else(|| self.branch_expectation(expect)) {
                Some(ty) => self.coerce(value, ty),
                None => value,
            }
        });
        let mut ty = tail.map_or(if self.diverges { Ty::NEVER } else { Ty::UNIT }, |tail| self.type_of(tail));
        let target = labelled_type.and_then(|_| self.targets.pop());
        if let Some(target) = target.filter(|target| target.has_break) {
            if ty != Ty::NEVER {
                self.demand(target.ty, ty, span);
            }
            (ty, self.diverges) = (target.ty, false);
        }
        self.diverges |= outer_diverges;
        let target = target.map(|target| target.id);
        self.add(ExprKind::Block(Block { statements, tail, target, is_unsafe: block.is_unsafe }), ty, span)
    }

    fn check_statement(&mut self, statement: &hir::Statement) -> Statement {
        match statement {
            hir::Statement::Discard(value) => Statement::Expr(self.check(*value, Expect::Nothing)),
            hir::Statement::Unit(value) => Statement::Expr(self.check_coerced(*value, Ty::UNIT)),
            hir::Statement::Let { pattern, ty, value, otherwise } => {
                let declared = ty.as_ref().map(|ty| self.written_type(ty));
                let value = value.map(|value| match declared {
                    Some(ty) => self.check_coerced(value, ty),
                    None => self.check_value(value),
                });
                let ty = declared.or(value.map(|value| self.type_of(value))).unwrap_or_else(|| self.new_var());
                let pattern = self.check_pattern_against(*pattern, ty, value);
                let otherwise = otherwise.map(|block| self.check_else_of_let(block));
                Statement::Let { pattern, value, otherwise }
            }
        }
    }

    fn check_else_of_let(&mut self, block: hir::ExprId) -> ExprId {
        let outer_diverges = std::mem::replace(&mut self.diverges, false);
        let block = self.check(block, Expect::Nothing);
        if !std::mem::replace(&mut self.diverges, outer_diverges) {
            let word = |_: &str| "the `else` of a `let` must not fall through".to_string();
            return self.error_about(self.type_of(block), self.span_of(block), word);
        }
        block
    }

    /// Checks a pattern that is matched against the expression `subject`, which it may borrow mutably.
    fn check_pattern_against(&mut self, pattern: hir::PatternId, ty: Ty, subject: Option<ExprId>) -> PatternId {
        self.binds_ref_mut = false;
        let pattern = self.check_pattern(pattern, ty);
        if let Some(subject) = subject.filter(|_| self.binds_ref_mut) {
            self.use_mutably(subject);
        }
        pattern
    }

    pub(super) fn check_let(&mut self, pattern: hir::PatternId, value: hir::ExprId, span: Span) -> ExprId {
        let value = self.check_value(value);
        let pattern = self.check_pattern_against(pattern, self.type_of(value), Some(value));
        self.add(ExprKind::Let(pattern, value), Ty::BOOL, span)
    }

    /// Checks code that control may skip, and tells whether it diverges.
    pub(super) fn check_branch(&mut self, check: impl FnOnce(&mut Self) -> ExprId) -> (ExprId, bool) {
        let outer_diverges = std::mem::replace(&mut self.diverges, false);
        let value = check(self);
        (value, std::mem::replace(&mut self.diverges, outer_diverges))
    }

    /// Checks one of the alternatives that yield the value of an `if` or `match`.
    fn check_alternative(&mut self, id: hir::ExprId, expected: Option<Ty>, merge: &mut Merge) -> bool {
        let (value, diverges) =
            self.check_branch(|this| this.check(id, expected.map_or(Expect::Nothing, Expect::Type)));
        self.merge(merge, value);
        diverges
    }

    pub(super) fn check_if(
        &mut self,
        condition: hir::ExprId,
        then: hir::ExprId,
        otherwise: Option<hir::ExprId>,
        expect: Expect,
        span: Span,
    ) -> ExprId {
        let condition = self.check_coerced(condition, Ty::BOOL);
        let expected = self.branch_expectation(expect);
        let Some(otherwise) = otherwise else {
            if let Some(ty) = expected.filter(|&ty| ty != Ty::UNIT) {
                self.check_branch(|this| this.check_coerced(then, ty));
                return self.error_about(ty, span, |ty| format!("this `if` needs an `else` that yields `{ty}`"));
            }
            let (then, _) = self.check_branch(|this| this.check_coerced(then, Ty::UNIT));
            return self.add(ExprKind::If(condition, then, None), Ty::UNIT, span);
        };
        let mut merge = Merge::new(expected);
        let then_diverges = self.check_alternative(then, expected, &mut merge);
        self.diverges |= self.check_alternative(otherwise, expected, &mut merge) && then_diverges;
        let ty = merge.ty.unwrap_or(Ty::NEVER);
        let values = self.coerce_merged(merge, ty);
        self.add(ExprKind::If(condition, values[0], Some(values[1])), ty, span)
    }

    pub(super) fn check_match(
        &mut self,
        subject: hir::ExprId,
        written: &[hir::Arm],
        expect: Expect,
        span: Span,
    ) -> ExprId {
        let subject = self.check_value(subject);
        // All patterns come first, since any of them may decide the subject's type.
        let mut arms = Vec::with_capacity(written.len());
        for arm in written {
            let pattern = self.check_pattern_against(arm.pattern, self.type_of(subject), Some(subject));
            arms.push(Arm { pattern, guard: None, value: subject });
        }
        let expected = self.branch_expectation(expect);
        let mut merge = Merge::new(expected);
        let mut all_diverge = true;
        for (arm, written) in arms.iter_mut().zip(written) {
            arm.guard = written.guard.map(|guard| self.check_branch(|this| this.check_coerced(guard, Ty::BOOL)).0);
            all_diverge &= self.check_alternative(written.body, expected, &mut merge);
        }
        self.diverges |= all_diverge;
        let ty = merge.ty.unwrap_or(Ty::NEVER);
        for (arm, value) in arms.iter_mut().zip(self.coerce_merged(merge, ty)) {
            arm.value = value;
        }
        self.add(ExprKind::Match(subject, arms), ty, span)
    }

    /// The caller pops the target again.
    pub(super) fn enter_target(&mut self, source: hir::ExprId, ty: Ty) -> TargetId {
        let id = TargetId(self.target_count);
        self.target_count += 1;
        self.targets.push(Target { source, id, ty, has_break: false });
        id
    }

    pub(super) fn check_loop(&mut self, id: hir::ExprId, body: hir::ExprId, expect: Expect, span: Span) -> ExprId {
        let ty = self.branch_expectation(expect).unwrap_or_else(|| self.new_var());
        let target = self.enter_target(id, ty);
        let (body, _) = self.check_branch(|this| this.check_coerced(body, Ty::UNIT));
        let has_break = self.targets.pop().is_some_and(|target| target.has_break);
        self.add(ExprKind::Loop(target, body), if has_break { ty } else { Ty::NEVER }, span)
    }

    fn find_target(&mut self, source: hir::ExprId) -> Option<&mut Target> {
        self.targets.iter_mut().rev().find(|target| target.source == source)
    }

    pub(super) fn check_break(&mut self, target: hir::ExprId, value: Option<hir::ExprId>, span: Span) -> ExprId {
        let Some(target) = self.find_target(target) else {
            return self.error(span, "this `break` has nothing to leave");
        };
        target.has_break = true;
        let Target { id, ty, .. } = *target;
        let value = self.check_jump_value(value, ty, span);
        self.add(ExprKind::Break(id, value), Ty::NEVER, span)
    }

    pub(super) fn check_continue(&mut self, target: hir::ExprId, span: Span) -> ExprId {
        match self.find_target(target).map(|target| target.id) {
            Some(id) => self.add(ExprKind::Continue(id), Ty::NEVER, span),
            None => self.error(span, "this `continue` has no loop"),
        }
    }

    pub(super) fn check_return(&mut self, value: Option<hir::ExprId>, span: Span) -> ExprId {
        let Some(ty) = self.return_type else { return self.error(span, "`return` can only be used in a function") };
        let value = self.check_jump_value(value, ty, span);
        self.add(ExprKind::Return(value), Ty::NEVER, span)
    }

    fn check_jump_value(&mut self, value: Option<hir::ExprId>, ty: Ty, span: Span) -> Option<ExprId> {
        if value.is_none() {
            self.demand(ty, Ty::UNIT, span);
        }
        value.map(|value| self.check_coerced(value, ty))
    }
}
