//! Recognises a loop whose last block tests a counter, so that its number of trips is known when it starts.

use super::{Nest, condition_of};
use crate::ir::cfg::LoopId;
use crate::ir::{BinaryOp, BlockId, Builder, Cond, Function, Op, Type, Value, evaluate};
use crate::support::Map;

pub struct Counted {
    pub preheader: BlockId,
    /// In a loop of one block, this and the latch are both that block.
    pub header: BlockId,
    pub latch: BlockId,
    /// Which of the latch's two edges leads back.
    pub back_edge: usize,
    /// The place among the header's parameters of the one that is tested.
    pub counter: usize,
    pub step: i64,
    /// The loop goes on while `counter + lead` stands in this relation to the bound.
    cond: Cond,
    lead: i64,
    bound: Value,
}

/// What is added to a parameter to make `next`, if that is a constant.
fn step_of(function: &Function, param: Value, next: Value) -> Option<i64> {
    match function.op(next) {
        Op::Binary(BinaryOp::Add | BinaryOp::PointerAdd, first, step) if first == param => function
            .as_signed_constant(step)
            .filter(|step| function.ty(param).is_int() && step.unsigned_abs() < 1 << 20),
        _ => None,
    }
}

impl Counted {
    pub fn find(function: &Function, nest: &Nest, id: LoopId) -> Option<Self> {
        let (header, preheader) = (nest.header(id), nest.preheader(function, id)?);
        let (latch, back_edge) = nest.latches(id).next().filter(|_| nest.latches(id).count() == 1)?;
        let (cond, a, b) = condition_of(function, (latch, back_edge))?;
        let (cond, tested, bound) = if nest.is_invariant(id, b) { (cond, a, b) } else { (cond.swapped(), b, a) };
        let (block, next) = (&function.blocks[header], &function.blocks[latch].edges[back_edge].args);
        let is_tested = |&index: &usize| block.params[index] == tested || next[index] == tested;
        let counter = (0..block.params.len()).find(is_tested).filter(|_| nest.is_invariant(id, bound))?;
        let step = step_of(function, block.params[counter], next[counter]).filter(|&step| step != 0)?;
        let is_toward_bound = match cond {
            Cond::Ne => true,
            Cond::SignedLt | Cond::SignedLe | Cond::UnsignedLt | Cond::UnsignedLe => step > 0,
            Cond::SignedGt | Cond::SignedGe | Cond::UnsignedGt | Cond::UnsignedGe => step < 0,
            _ => false,
        };
        let lead = if block.params[counter] == tested { 0 } else { step };
        let is_usable = is_toward_bound && !function.ty(tested).is_narrow();
        is_usable.then_some(Self { preheader, header, latch, back_edge, counter, step, cond, lead, bound })
    }

    /// The header's parameters on the next trip.
    pub fn next<'a>(&self, function: &'a Function) -> &'a [Value] {
        &function.blocks[self.latch].edges[self.back_edge].args
    }

    /// What each trip adds to a parameter, if that is a constant.
    pub fn step_of(&self, function: &Function, index: usize) -> Option<i64> {
        step_of(function, function.blocks[self.header].params[index], self.next(function)[index])
    }

    /// Computes a parameter `trips` trips after it was `value`. One that has no step is left as it is.
    pub fn advanced(&self, builder: &mut Builder, index: usize, value: Value, trips: Value) -> Value {
        let Some(step) = self.step_of(&builder.function, index) else { return value };
        let next = self.next(&builder.function)[index];
        let is_pointer = matches!(builder.function.op(next), Op::Binary(BinaryOp::PointerAdd, ..));
        let trips = builder.resize(trips, builder.ty(value), false);
        let distance = builder.binary_constant(BinaryOp::Mul, trips, step);
        builder.binary(if is_pointer { BinaryOp::PointerAdd } else { BinaryOp::Add }, value, distance)
    }

    /// How many parameters just take over another's value on each trip, which costs a move unless trips are copied.
    pub fn passed_on(&self, function: &Function) -> usize {
        self.next(function).iter().filter(|argument| function.blocks[self.header].params.contains(argument)).count()
    }

    /// Emits a copy of a loop of one block, but for the values that are `fixed`. Yields the next trip's arguments.
    pub fn copy_trip(&self, builder: &mut Builder, arguments: &[Value], fixed: &Map<Value, Value>) -> Vec<Value> {
        let copies = self.copy_values(builder, arguments, fixed, |_| true);
        self.next(&builder.function).iter().map(|&next| copy_of(&copies, next)).collect()
    }

    /// The same for only some of its instructions. Yields their copies.
    pub fn copy_values(
        &self,
        builder: &mut Builder,
        arguments: &[Value],
        fixed: &Map<Value, Value>,
        is_wanted: impl Fn(Value) -> bool,
    ) -> Map<Value, Value> {
        let body = builder.function.blocks[self.header].clone();
        let mut copies: Map<Value, Value> = body.params.iter().copied().zip(arguments.iter().copied()).collect();
        for &inst in body.insts.iter().filter(|&&inst| is_wanted(inst)) {
            let copy = fixed.get(&inst).copied();
            copies.insert(inst, copy.unwrap_or_else(|| builder.copy_inst(inst, |operand| copy_of(&copies, operand))));
        }
        copies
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

/// A value from outside the loop has no copy, and stands for itself.
pub fn copy_of(copies: &Map<Value, Value>, value: Value) -> Value {
    copies.get(&value).copied().unwrap_or(value)
}
