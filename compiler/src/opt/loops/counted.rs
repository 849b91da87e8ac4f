//! Recognises a loop of one block whose number of trips is known when it starts.

use super::{Nest, condition_of};
use crate::ir::cfg::LoopId;
use crate::ir::{BinaryOp, BlockId, Builder, Cond, Function, Op, Type, Value, evaluate};

pub struct Counted {
    pub preheader: BlockId,
    pub body: BlockId,
    /// Which of the body's two edges leads back to it.
    pub back_edge: usize,
    /// The place among the body's parameters of the one that is tested.
    pub counter: usize,
    pub step: i64,
    /// The loop goes on while `counter + lead` stands in this relation to the bound.
    cond: Cond,
    lead: i64,
    bound: Value,
}

/// What each trip adds to a parameter of a loop of one block, if that is a constant.
pub fn step_of(function: &Function, body: BlockId, back_edge: usize, index: usize) -> Option<i64> {
    let block = &function.blocks[body];
    match function.op(block.edges[back_edge].args[index]) {
        Op::Binary(BinaryOp::Add | BinaryOp::PointerAdd, param, step) if param == block.params[index] => function
            .as_signed_constant(step)
            .filter(|step| function.ty(param).is_int() && step.unsigned_abs() < 1 << 20),
        _ => None,
    }
}

impl Counted {
    pub fn find(function: &Function, nest: &Nest, id: LoopId) -> Option<Self> {
        let (body, preheader) = (nest.header(id), nest.preheader(function, id)?);
        let (latch, back_edge) = nest.latches(id).next().filter(|_| nest.latches(id).count() == 1)?;
        let (cond, a, b) = condition_of(function, (body, back_edge)).filter(|_| latch == body)?;
        let (cond, tested, bound) = if nest.is_invariant(id, b) { (cond, a, b) } else { (cond.swapped(), b, a) };
        let block = &function.blocks[body];
        let is_tested = |&index: &usize| block.params[index] == tested || block.edges[back_edge].args[index] == tested;
        let counter = (0..block.params.len()).find(is_tested).filter(|_| nest.is_invariant(id, bound))?;
        let step = step_of(function, body, back_edge, counter).filter(|&step| step != 0)?;
        let is_toward_bound = match cond {
            Cond::Ne => true,
            Cond::SignedLt | Cond::SignedLe | Cond::UnsignedLt | Cond::UnsignedLe => step > 0,
            Cond::SignedGt | Cond::SignedGe | Cond::UnsignedGt | Cond::UnsignedGe => step < 0,
            _ => false,
        };
        let lead = if block.params[counter] == tested { 0 } else { step };
        let is_usable = is_toward_bound && !function.ty(tested).is_narrow();
        is_usable.then_some(Self { preheader, body, back_edge, counter, step, cond, lead, bound })
    }

    /// Emits, as an unsigned `i64`, a number of times that the back edge is sure to be taken. It is exact unless the
    /// counter wraps.
    pub fn repeats(&self, builder: &mut Builder, first_counter: Value) -> Value {
        let first = builder.binary_constant(BinaryOp::Add, first_counter, self.lead);
        let goes_on = builder.compare(self.cond, first, self.bound);
        let (low, high) = if self.step > 0 { (first, self.bound) } else { (self.bound, first) };
        let mut distance = builder.binary(BinaryOp::Sub, high, low);
        if matches!(self.cond, Cond::Ne | Cond::SignedLt | Cond::UnsignedLt | Cond::SignedGt | Cond::UnsignedGt) {
            distance = builder.binary_constant(BinaryOp::Sub, distance, 1);
        }
        let distance = builder.resize(distance, Type::I64, false);
        let steps = builder.binary_constant(BinaryOp::DivUnsigned, distance, self.step.abs());
        let repeats = builder.binary_constant(BinaryOp::Add, steps, 1);
        let none = builder.int(Type::I64, 0);
        builder.select(goes_on, repeats, none)
    }

    /// Whether the counter rises to a small constant, as when bits are gathered until there are enough.
    pub fn is_likely_short(&self, function: &Function) -> bool {
        function.as_signed_constant(self.bound).is_some_and(|bound| (1..8 * self.step).contains(&bound))
    }

    /// How often the back edge is taken, if that is a constant of at most `limit`.
    pub fn constant_repeats(&self, function: &Function, limit: u64) -> Option<u64> {
        let first = function.blocks[self.preheader].edges[0].args[self.counter];
        let (ty, first, bound) = (function.ty(first), function.as_constant(first)?, function.as_constant(self.bound)?);
        let tested = |trip: u64| first.wrapping_add((self.lead + self.step * trip as i64) as u64) & ty.mask();
        (0..=limit).find(|&trip| !evaluate::compare(self.cond, ty, tested(trip), bound))
    }
}
