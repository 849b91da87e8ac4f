//! Follows the variables that are declared without a value: each must be assigned before it is read, and at most once
//! unless it is `mut`.

use crate::rust::hir::BinaryOperator;
use crate::rust::ty::{Ty, Types};
use crate::rust::typed::{Arm, Block, Body, ExprId, ExprKind, LocalId, PatternId, PatternKind, Statement, TargetId};
use crate::source::Span;
use crate::support::{Map, Set};

const MAYBE_SET: u8 = 1;
const MAYBE_UNSET: u8 = 2;

/// What may hold of each followed variable. Nothing does where the code cannot be reached.
type State = Vec<u8>;

struct Flow<'a, 's> {
    types: &'a Types<'s>,
    body: &'a Body,
    followed: &'a Set<LocalId>,
    state: State,
    last_assignments: Vec<Span>,
    breaks: Map<TargetId, State>,
    continues: Map<TargetId, State>,
}

/// Returns the variables that are declared without a value.
pub fn check(types: &Types, body: &Body) -> Set<LocalId> {
    let mut followed = Set::new();
    for expr in body.exprs.values() {
        let ExprKind::Block(block) = &expr.kind else { continue };
        for statement in &block.statements {
            if let Statement::Let { pattern, value: None, .. } = statement {
                each_binding(body, *pattern, &mut |local| {
                    followed.insert(local);
                });
            }
        }
    }
    if !followed.is_empty() {
        let (state, last_assignments) = (vec![0; followed.len()], vec![Span::NONE; followed.len()]);
        Flow { types, body, followed: &followed, state, last_assignments, breaks: Map::new(), continues: Map::new() }
            .expr(body.value);
    }
    followed
}

/// Only bindings and tuples of them can be declared without a value.
fn each_binding(body: &Body, pattern: PatternId, visit: &mut dyn FnMut(LocalId)) {
    match &body.patterns[pattern].kind {
        PatternKind::Binding { local, .. } => visit(*local),
        PatternKind::Fields { fields, .. } => fields.iter().for_each(|field| each_binding(body, field.1, visit)),
        _ => {}
    }
}

fn join(into: &mut State, other: &[u8]) {
    into.resize(other.len().max(into.len()), 0);
    for (own, other) in into.iter_mut().zip(other) {
        *own |= other;
    }
}

impl Flow<'_, '_> {
    fn report(&self, index: usize, span: Span, problem: &str) {
        let name = self.types.hir.text(self.body.locals[*self.followed.at(index)].name);
        self.types.error(span, format!("`{name}` {problem}"));
    }

    /// Ends the current path, and returns its state.
    fn leave(&mut self) -> State {
        std::mem::replace(&mut self.state, vec![0; self.followed.len()])
    }

    fn expr(&mut self, id: ExprId) {
        let body = self.body;
        let expr = &body.exprs[id];
        match &expr.kind {
            ExprKind::Local(local) => self.read(*local, expr.span),
            ExprKind::Assign(place, value) => {
                self.expr(*value);
                match body.exprs[*place].kind {
                    ExprKind::Local(local) => self.assign(local, expr.span),
                    _ => self.expr(*place),
                }
            }
            ExprKind::Binary(BinaryOperator::And | BinaryOperator::Or, ..) => {
                let otherwise = self.condition(id);
                join(&mut self.state, &otherwise);
            }
            ExprKind::If(condition, then, otherwise) => {
                let mut other = self.condition(*condition);
                self.expr(*then);
                std::mem::swap(&mut self.state, &mut other);
                otherwise.iter().for_each(|&otherwise| self.expr(otherwise));
                join(&mut self.state, &other);
            }
            ExprKind::Match(scrutinee, arms) => self.arms(*scrutinee, arms),
            ExprKind::Block(block) => self.block(block),
            ExprKind::Loop(target, inner) => self.repeat(*target, *inner),
            ExprKind::Break(target, value) => {
                value.iter().for_each(|&value| self.expr(value));
                join(self.breaks.get_or_default(*target), &self.state);
            }
            ExprKind::Continue(target) => join(self.continues.get_or_default(*target), &self.state),
            ExprKind::Closure(closure) => {
                let before = self.state.clone();
                self.expr(body.closures[*closure].value);
                self.state = before;
            }
            _ => body.for_each_operand(id, &mut |operand| self.expr(operand)),
        }
        if expr.ty == Ty::NEVER
            || matches!(expr.kind, ExprKind::Break(..) | ExprKind::Continue(_) | ExprKind::Return(_))
        {
            self.leave();
        }
    }

    fn read(&mut self, local: LocalId, span: Span) {
        if let Some(index) = self.followed.position(&local).filter(|&index| self.state[index] & MAYBE_UNSET != 0) {
            self.report(index, span, "may be used before it is initialised");
            self.state[index] = MAYBE_SET;
        }
    }

    fn assign(&mut self, local: LocalId, span: Span) {
        let Some(index) = self.followed.position(&local).filter(|&index| self.state[index] != 0) else { return };
        if self.state[index] & MAYBE_SET != 0 {
            self.reassigned(index, span);
        }
        (self.state[index], self.last_assignments[index]) = (MAYBE_SET, span);
    }

    fn reassigned(&self, index: usize, span: Span) {
        if !self.body.locals[*self.followed.at(index)].is_mutable {
            self.report(index, span, "may be assigned twice, and is not declared `mut`");
        }
    }

    /// Goes on where the condition holds, and returns the state in which it does not.
    fn condition(&mut self, id: ExprId) -> State {
        match self.body.exprs[id].kind {
            ExprKind::Binary(BinaryOperator::And, left, right) => {
                let mut otherwise = self.condition(left);
                join(&mut otherwise, &self.condition(right));
                otherwise
            }
            ExprKind::Binary(BinaryOperator::Or, left, right) => {
                let left_fails = self.condition(left);
                let left_holds = std::mem::replace(&mut self.state, left_fails);
                let otherwise = self.condition(right);
                join(&mut self.state, &left_holds);
                otherwise
            }
            _ => {
                self.expr(id);
                self.state.clone()
            }
        }
    }

    fn arms(&mut self, scrutinee: ExprId, arms: &[Arm]) {
        self.expr(scrutinee);
        let mut unmatched = self.leave();
        let mut after = self.leave();
        for arm in arms {
            self.state = unmatched.clone();
            if let Some(guard) = arm.guard {
                join(&mut unmatched, &self.condition(guard));
            }
            self.expr(arm.value);
            join(&mut after, &self.state);
        }
        self.state = after;
    }

    fn block(&mut self, block: &Block) {
        for statement in &block.statements {
            match *statement {
                Statement::Let { pattern, value: None, .. } => each_binding(self.body, pattern, &mut |local| {
                    if let Some(index) = self.followed.position(&local) {
                        self.state[index] = MAYBE_UNSET;
                    }
                }),
                Statement::Let { value: Some(value), otherwise, .. } => {
                    self.expr(value);
                    if let Some(otherwise) = otherwise {
                        let matched = self.state.clone();
                        self.expr(otherwise);
                        self.state = matched;
                    }
                }
                Statement::Expr(expr) => self.expr(expr),
            }
        }
        block.tail.iter().for_each(|&tail| self.expr(tail));
        if let Some(broken) = block.target.and_then(|target| self.breaks.get(&target)) {
            join(&mut self.state, broken);
        }
    }

    /// One pass is enough: a later round can only find more variables set.
    fn repeat(&mut self, target: TargetId, inner: ExprId) {
        let entry = self.state.clone();
        self.expr(inner);
        let mut again = self.leave();
        join(&mut again, self.continues.get_or_default(target));
        for index in (0..entry.len()).filter(|&index| entry[index] == MAYBE_UNSET && again[index] & MAYBE_SET != 0) {
            self.reassigned(index, self.last_assignments[index]);
        }
        join(&mut self.state, self.breaks.get_or_default(target));
    }
}
