//! Blocks, statements, conditions, loops and jumps, with the scopes that Rust 2024 gives their temporaries.

use super::body::BodyLowering;
use super::emitter::{Destination, Diverged, Flow, Scalars};
use super::flow::Join;
use crate::rust::hir::BinaryOperator;
use crate::rust::typed::{Block, ExprId, ExprKind, PatternId, Statement, TargetId};

/// A loop or labelled block that is being lowered.
pub struct JumpTarget {
    id: TargetId,
    /// How many scopes are open outside it.
    depth: usize,
    destination: Destination,
    breaks: Join,
    repeats: Join,
}

impl BodyLowering<'_, '_, '_, '_> {
    pub fn block(&mut self, block: &Block, destination: Destination) -> Flow<Scalars> {
        if let Some(id) = block.target {
            self.enter_target(id, destination);
        }
        self.emit.open_scope();
        let result = block.statements.iter().try_for_each(|statement| self.statement(statement));
        let result = result.and_then(|()| block.tail.map_or(Ok(Scalars::NONE), |tail| self.value(tail, destination)));
        let result = self.emit.close_scope(result);
        let Some(mut target) = block.target.and_then(|_| self.targets.pop()) else { return result };
        self.emit.arrive(&mut target.breaks, result);
        self.emit.merge(target.breaks)
    }

    fn statement(&mut self, statement: &Statement) -> Flow<()> {
        let scope = self.emit.ownership.innermost_scope();
        match *statement {
            Statement::Expr(value) => {
                self.emit.open_scope();
                let result = self.operand(value).map(|unused| self.emit.drop_value(unused));
                self.emit.close_scope(result)
            }
            Statement::Let { pattern, value: None, .. } => {
                self.declare_variables(pattern, scope);
                Ok(())
            }
            Statement::Let { pattern, value: Some(value), otherwise } => {
                let outer = std::mem::replace(&mut self.extension_scope, scope);
                let result = self.initialise(pattern, value, otherwise, scope);
                self.extension_scope = outer;
                result
            }
        }
    }

    fn initialise(&mut self, pattern: PatternId, value: ExprId, otherwise: Option<ExprId>, scope: usize) -> Flow<()> {
        self.emit.open_scope();
        let Some(otherwise) = otherwise else {
            let result = match self.simple_binding(pattern) {
                Some(local) => self.operand(value).map(|operand| self.define(local, operand, scope)),
                None => self.match_pattern(value, pattern, scope, None),
            };
            return self.emit.close_scope(result);
        };
        let (mut matched, mut failed) = self.test_pattern(value, pattern, scope);
        self.emit.close_scope_in(&mut [&mut matched, &mut failed]);
        self.emit.merge(failed).and_then(|_| self.scoped(otherwise, None)).ok();
        self.emit.merge(matched).map(drop)
    }

    fn test_pattern(&mut self, value: ExprId, pattern: PatternId, scope: usize) -> (Join, Join) {
        let (mut matched, mut failed) = (Join::new(), Join::new());
        let result = self.match_pattern(value, pattern, scope, Some(&mut failed));
        self.emit.arrive(&mut matched, result.map(|()| Scalars::NONE));
        (matched, failed)
    }

    /// Returns where a condition holds, then where it does not. The innermost scope gets the variables of a `let`.
    pub fn condition(&mut self, id: ExprId) -> (Join, Join) {
        match self.body.exprs[id].kind {
            ExprKind::Binary(operator @ (BinaryOperator::And | BinaryOperator::Or), left, right) => {
                let (mut holds, mut fails) = self.condition(left);
                let undecided = std::mem::take(if operator == BinaryOperator::And { &mut holds } else { &mut fails });
                if self.emit.merge(undecided).is_ok() {
                    let (right_holds, right_fails) = self.condition(right);
                    holds.extend(right_holds);
                    fails.extend(right_fails);
                }
                (holds, fails)
            }
            ExprKind::Not(operand) => {
                let (holds, fails) = self.condition(operand);
                (fails, holds)
            }
            ExprKind::Let(pattern, value) => self.test_pattern(value, pattern, self.emit.ownership.innermost_scope()),
            _ => match self.scoped(id, None) {
                Ok(value) => self.emit.branch(value[0]),
                Err(Diverged) => (Join::new(), Join::new()),
            },
        }
    }

    /// The value of `&&` or `||`.
    pub fn logical(&mut self, id: ExprId) -> Flow<Scalars> {
        let ExprKind::Binary(operator, left, right) = self.body.exprs[id].kind else { return self.emit.unreachable() };
        let ((holds, fails), is_or) = (self.condition(left), operator == BinaryOperator::Or);
        let (mut decided, undecided) = if is_or { (holds, fails) } else { (fails, holds) };
        let answer = Scalars::one(self.emit.builder.bool(is_or));
        decided.iter_mut().for_each(|arrival| arrival.values = answer);
        let result = self.emit.merge(undecided).and_then(|_| self.scoped(right, None));
        self.emit.arrive(&mut decided, result);
        self.emit.merge(decided)
    }

    pub fn conditional(
        &mut self,
        condition: ExprId,
        then: ExprId,
        otherwise: Option<ExprId>,
        destination: Destination,
    ) -> Flow<Scalars> {
        self.emit.open_scope();
        let ((holds, mut fails), mut done) = (self.condition(condition), Join::new());
        let result = self.emit.merge(holds).and_then(|_| self.value(then, destination));
        self.emit.arrive(&mut done, result);
        self.emit.close_scope_in(&mut [&mut done, &mut fails]);
        match otherwise {
            Some(otherwise) => {
                let result = self.emit.merge(fails).and_then(|_| self.scoped(otherwise, destination));
                self.emit.arrive(&mut done, result);
            }
            None => done.extend(fails),
        }
        self.emit.merge(done)
    }

    pub fn repeat_loop(&mut self, id: TargetId, body: ExprId, destination: Destination) -> Flow<Scalars> {
        let header = self.emit.enter_loop();
        self.enter_target(id, destination);
        let result = self.scoped(body, None);
        let mut target = self.targets.pop().ok_or(Diverged)?;
        self.emit.arrive(&mut target.repeats, result);
        self.emit.close_loop(header, target.repeats);
        self.emit.merge(target.breaks)
    }

    fn enter_target(&mut self, id: TargetId, destination: Destination) {
        let depth = self.emit.ownership.scopes.len();
        self.targets.push(JumpTarget { id, depth, destination, breaks: Join::new(), repeats: Join::new() });
    }

    /// A `break`, or else a `continue`.
    pub fn jump(&mut self, id: TargetId, value: Option<ExprId>, repeats: bool) -> Flow<Scalars> {
        let position = self.targets.iter().rposition(|target| target.id == id).expect("a jump stays in its body");
        let values = value.map_or(Ok(Scalars::NONE), |value| self.value(value, self.targets[position].destination))?;
        let target = &mut self.targets[position];
        self.emit.leave_scopes(target.depth);
        self.emit.arrive(if repeats { &mut target.repeats } else { &mut target.breaks }, Ok(values));
        Err(Diverged)
    }

    pub fn leave(&mut self, value: Option<ExprId>) -> Flow<Scalars> {
        let values = value.map_or(Ok(Scalars::NONE), |value| self.value(value, self.result))?;
        self.emit.leave_function(values);
        Err(Diverged)
    }
}
