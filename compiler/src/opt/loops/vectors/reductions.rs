//! Recognises the integers that a loop accumulates, which every lane can do by itself. Floats are never reassociated.

use super::VectorPlan;
use crate::ir::{BinaryOp, Builder, Cond, Effects, Function, Op, UnaryOp, Value};
use crate::opt::loops::counted::Counted;
use crate::opt::loops::shapes::{Shape, Shapes};
use crate::support::Map;

#[derive(Clone, Copy)]
pub struct Reduction {
    /// The accumulator's place among the body's parameters.
    pub index: usize,
    pub(super) fold: Fold,
    /// What a trip adds, when it starts from the fold's identity.
    pub(super) term: Value,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fold {
    Binary(BinaryOp),
    /// A minimum or maximum: keeps the first of two if it stands in this relation to the second.
    Extreme(Cond),
}

impl Fold {
    pub(super) fn identity(self) -> i64 {
        if self == Fold::Binary(BinaryOp::And) { -1 } else { 0 }
    }

    /// For scalars and vectors.
    pub(super) fn apply(self, builder: &mut Builder, a: Value, b: Value) -> Value {
        let ty = builder.ty(a);
        match self {
            Fold::Binary(op) => builder.binary(op, a, b),
            Fold::Extreme(cond) if ty.is_vector() => {
                let mask = builder.emit(Op::Compare(cond, a, b), ty);
                super::step::blend(builder, mask, a, b)
            }
            Fold::Extreme(cond) => {
                let keeps = builder.compare(cond, a, b);
                builder.select(keeps, a, b)
            }
        }
    }
}

impl Reduction {
    /// The accumulator before any step, given the scalar that the loop begins with.
    pub fn first(&self, builder: &mut Builder, plan: &VectorPlan, scalar: Value) -> Value {
        let lane = plan.lane_for(builder.ty(scalar));
        match self.fold {
            Fold::Binary(_) => builder.int(lane.vector_of(plan.bytes), self.fold.identity()),
            Fold::Extreme(cond) => {
                let scalar = builder.resize(scalar, lane, cond.is_signed());
                builder.convert(UnaryOp::Splat, scalar, lane.vector_of(plan.bytes))
            }
        }
    }

    /// Folds the accumulator's lanes into that scalar.
    pub fn total(&self, builder: &mut Builder, scalar: Value, accumulator: Value) -> Value {
        let (ty, vector) = (builder.ty(scalar), builder.ty(accumulator));
        (0..vector.lane_count()).fold(scalar, |total, lane| {
            let part = builder.emit(Op::ExtractLane(accumulator, lane), vector.lane());
            let part = builder.resize(part, ty, false);
            self.fold.apply(builder, total, part)
        })
    }
}

/// `None` if the loop carries anything else from trip to trip, or looks at an accumulator on the way.
pub(super) fn find(function: &Function, counted: &Counted, shapes: &Shapes) -> Option<Vec<Reduction>> {
    let body = &function.blocks[counted.header];
    let carried = || body.params.iter().copied().enumerate().filter(|&(_, param)| shapes.get(param) == Shape::Varying);
    // The one accumulator that each value depends on.
    let mut sources: Map<Value, Value> = carried().map(|(_, param)| (param, param)).collect();
    for &inst in &body.insts {
        let mut found = Vec::new();
        function.for_each_operand(inst, |operand| found.extend(sources.get(&operand).copied()));
        let Some(&source) = found.first() else { continue };
        if found.iter().any(|&other| other != source) || Effects::of(&function.op(inst)) != Effects::NONE {
            return None;
        }
        sources.insert(inst, source);
    }
    let recognise = |(index, param): (usize, Value)| {
        let next = counted.next(function)[index];
        let chain = Chain { function, sources: &sources, param };
        let is_fold = |&op: &BinaryOp| function.ty(param).is_int() && chain.only_folds(next, op, MAX_CHAIN);
        let (fold, term) =
            match [BinaryOp::Add, BinaryOp::And, BinaryOp::Or, BinaryOp::Xor].iter().copied().find(is_fold) {
                Some(op) => (Fold::Binary(op), next),
                None => chain.extreme(next)?,
            };
        Some(Reduction { index, fold, term })
    };
    carried().map(recognise).collect()
}

const MAX_CHAIN: u32 = 10;

struct Chain<'a> {
    function: &'a Function,
    sources: &'a Map<Value, Value>,
    param: Value,
}

impl Chain<'_> {
    fn is_free(&self, value: Value) -> bool {
        !self.sources.contains_key(&value)
    }

    /// Whether the value is the accumulator, joined by `fold` to things that do not depend on it.
    fn only_folds(&self, value: Value, fold: BinaryOp, depth: u32) -> bool {
        let continues = |inner: Value| depth > 0 && self.only_folds(inner, fold, depth - 1);
        let keeps_width = |inner: Value| self.function.ty(inner).bytes() >= self.function.ty(self.param).bytes();
        match self.function.op(value) {
            _ if value == self.param => true,
            Op::Binary(op, a, b) if op == fold && self.is_free(a) => continues(b),
            Op::Binary(op, a, b) if op == fold || (op, fold) == (BinaryOp::Sub, BinaryOp::Add) => {
                self.is_free(b) && continues(a)
            }
            Op::Select(condition, a, b) => self.is_free(condition) && continues(a) && continues(b),
            Op::Unary(UnaryOp::ZeroExtend | UnaryOp::SignExtend | UnaryOp::Truncate, a) => {
                keeps_width(a) && continues(a)
            }
            _ => false,
        }
    }

    fn extreme(&self, next: Value) -> Option<(Fold, Value)> {
        let Op::Select(condition, a, b) = self.function.op(next) else { return None };
        let Op::Compare(cond, x, y) = self.function.op(condition) else { return None };
        let cond = [(cond, x, y), (cond.swapped(), y, x)].into_iter().find(|test| (test.1, test.2) == (a, b))?.0;
        let term = [(a, b), (b, a)].into_iter().find(|pair| pair.0 == self.param)?.1;
        let is_ordering = self.function.ty(a).is_int() && !matches!(cond, Cond::Eq | Cond::Ne);
        (is_ordering && self.is_free(term)).then_some((Fold::Extreme(cond), term))
    }
}
