//! Puts a copy without its range checks in front of a counted loop. The copy runs if the checks pass on its first and
//! its last trip, and so on all between. Needs `promote` afterwards.
//!
//! The original does the last trip, or all of them if a check is going to fail, so that one fails where it always did.

use super::counted::Counted;
use super::shapes::stride_of;
use super::{Nest, condition_of};
use crate::ir::cfg::{LoopId, cold_blocks};
use crate::ir::{BinaryOp, BlockId, Builder, Cond, Edge, Effects, Function, Op, Type, Value};
use crate::opt::context::Context;
use crate::opt::duplicate::Duplicator;

const MAX_INSTS: usize = 100;
const MAX_DEPTH: u32 = 6;
const MIN_TRIPS: i64 = 4;
/// With strides below 2^20, no product overflows.
const MAX_TRIPS: i64 = 1 << 40;

/// A branch that leaves the loop for a cold block unless `index cond limit`.
struct Check {
    block: BlockId,
    passing_edge: usize,
    cond: Cond,
    index: Value,
    limit: Value,
    stride: i64,
}

struct Loop<'a> {
    nest: &'a Nest,
    id: LoopId,
    counted: Counted,
}

pub fn run(_: &Context, function: &mut Function) -> bool {
    let (nest, cold) = (Nest::of(function), cold_blocks(function));
    let mut chosen = Vec::new();
    for (id, counted) in nest.plain_counted_loops(function, &cold) {
        let (this, blocks) = (Loop { nest: &nest, id, counted }, &nest.own_blocks[id]);
        let size: usize = blocks.iter().map(|&block| function.blocks[block].insts.len()).sum();
        if size > MAX_INSTS || this.counted.is_likely_short(function) {
            continue;
        }
        let check_in = |&block: &BlockId| {
            let fails = |edge: &Edge| cold.contains(edge.target) && !nest.loops.contains(id, edge.target);
            this.check(function, block, 1 - function.blocks[block].edges.iter().take(2).position(fails)?)
        };
        let checks: Vec<Check> =
            blocks.iter().filter(|&&block| block != this.counted.latch).filter_map(check_in).collect();
        if !checks.is_empty() {
            chosen.push((this, checks));
        }
    }
    if chosen.is_empty() {
        return false;
    }
    let mut duplicator = Duplicator::default();
    for (this, checks) in &chosen {
        this.add_unchecked_copy(function, checks, &mut duplicator);
    }
    duplicator.finish(function);
    true
}

impl Loop<'_> {
    fn check(&self, function: &Function, block: BlockId, passing_edge: usize) -> Option<Check> {
        let (cond, a, b) = condition_of(function, (block, passing_edge))?;
        let is_below = matches!(cond, Cond::UnsignedLt | Cond::UnsignedLe);
        let (cond, index, limit) = if is_below { (cond, a, b) } else { (cond.swapped(), b, a) };
        let stride = self.stride(function, index, MAX_DEPTH)?;
        let is_steady =
            stride == 0 || (matches!(cond, Cond::UnsignedLt | Cond::UnsignedLe) && function.ty(index) == Type::I64);
        (is_steady && self.stride(function, limit, MAX_DEPTH)? == 0).then_some(Check {
            block,
            passing_edge,
            cond,
            index,
            limit,
            stride,
        })
    }

    /// What each trip adds to the value, if that is a constant.
    fn stride(&self, function: &Function, value: Value, depth: u32) -> Option<i64> {
        let params = &function.blocks[self.counted.header].params;
        match function.op(value) {
            _ if self.nest.is_invariant(self.id, value) => Some(0),
            Op::Param => self.counted.step_of(function, params.iter().position(|&param| param == value)?),
            op if depth == 0 || Effects::of(&op) != Effects::NONE || op.depends_on_float_mode() => None,
            _ => stride_of(function, value, |operand| self.stride(function, operand, depth - 1)),
        }
    }

    /// Computes a value that has a stride, as it is on the first trip.
    fn first(&self, builder: &mut Builder, arguments: &[Value], value: Value) -> Value {
        if let Some(index) = builder.block_params(self.counted.header).iter().position(|&param| param == value) {
            return arguments[index];
        }
        if self.nest.is_invariant(self.id, value) {
            return value;
        }
        let mut op = builder.function.op(value);
        op.for_each_inline_operand(|operand| *operand = self.first(builder, arguments, *operand));
        builder.emit(op, builder.ty(value))
    }

    fn add_unchecked_copy(&self, function: &mut Function, checks: &[Check], duplicator: &mut Duplicator) {
        let counted = &self.counted;
        let copies = duplicator.duplicate_all(function, &self.nest.own_blocks[self.id]);
        for check in checks {
            function.blocks[copies[&check.block]].keep_only_edge(check.passing_edge);
        }
        let original = function.blocks[counted.preheader].edges[0].clone();
        let end = Builder::append(function, counted.preheader, |builder| {
            let first = original.args[counted.counter];
            let trips = counted.repeats(builder, first);
            let beyond_least = builder.binary_constant(BinaryOp::Sub, trips, MIN_TRIPS);
            let is_worth_it = builder.compare_constant(Cond::UnsignedLt, beyond_least, MAX_TRIPS);
            builder.require(is_worth_it, &original);
            for check in checks {
                self.require_passes(builder, check, trips, &original);
            }
            let end = counted.advanced(builder, counted.counter, first, trips);
            builder.jump_with(copies[&counted.header], &original.args);
            end
        });
        let again = function.blocks[copies[&counted.latch]].edges[counted.back_edge].clone();
        Builder::append(function, copies[&counted.latch], |builder| {
            let goes_on = builder.compare(Cond::Ne, again.args[counted.counter], end);
            builder.branch(goes_on, again.clone(), Edge { target: counted.header, ..again });
        });
    }

    fn require_passes(&self, builder: &mut Builder, check: &Check, trips: Value, original: &Edge) {
        let [first, limit] = [check.index, check.limit].map(|value| self.first(builder, &original.args, value));
        let mut highest = first;
        if check.stride != 0 {
            let steps = builder.binary_constant(BinaryOp::Sub, trips, 1);
            let distance = builder.binary_constant(BinaryOp::Mul, steps, check.stride);
            let last = builder.binary(BinaryOp::Add, first, distance);
            let lowest = if check.stride > 0 { std::mem::replace(&mut highest, last) } else { last };
            let never_wraps = builder.compare(Cond::UnsignedLe, lowest, highest);
            builder.require(never_wraps, original);
        }
        let passes = builder.compare(check.cond, highest, limit);
        builder.require(passes, original);
    }
}
