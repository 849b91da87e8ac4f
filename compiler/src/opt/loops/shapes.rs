//! How each value of a counted loop changes from trip to trip, and the tests that prove its accesses independent.

use super::counted::{Counted, copy_of};
use crate::ir::{Access, Address, BinaryOp, BlockId, Builder, Cond, Edge, Effects, Function, Op, Type, Value};
use crate::opt::alias::{Aliases, Region};
use crate::opt::context::Context;
use crate::support::Map;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// Grows by this much on each trip. 0 is a value that does not change.
    Linear(i64),
    Varying,
}

pub const UNIFORM: Shape = Shape::Linear(0);

/// A load or store in the loop.
#[derive(Clone, Copy)]
pub struct Stream {
    pub inst: Value,
    pub address: Address,
    pub ty: Type,
    pub is_store: bool,
    pub shape: Shape,
}

#[derive(Clone)]
pub struct Shapes {
    /// Whatever is not here comes from outside the loop.
    shapes: Map<Value, Shape>,
    pub streams: Vec<Stream>,
}

impl Shapes {
    /// `None` if the loop does more than compute, load and store.
    ///
    /// If every store walks at a steady pace, a load from a fixed address counts as uniform. That holds once [`Self::guard`]
    /// has found it outside what is stored. With `traps_early`, a uniform trap may overtake the first trip's stores.
    pub fn of(cx: &Context, function: &Function, counted: &Counted, traps_early: bool) -> Option<Self> {
        let classify = |trusts_loads| Self::classify(cx, function, counted, trusts_loads, traps_early);
        let hopeful = classify(true)?;
        let is_bounded = |stream: &Stream| !stream.is_store || !matches!(stream.shape, Shape::Varying | UNIFORM);
        if hopeful.streams.iter().all(is_bounded) { Some(hopeful) } else { classify(false) }
    }

    fn classify(
        cx: &Context,
        function: &Function,
        counted: &Counted,
        trusts_loads: bool,
        traps_early: bool,
    ) -> Option<Self> {
        let block = &function.blocks[counted.header];
        let mut this = Self { shapes: Map::new(), streams: Vec::new() };
        for (index, &param) in block.params.iter().enumerate() {
            let step = counted.step_of(function, index);
            this.shapes.insert(param, step.map_or(Shape::Varying, Shape::Linear));
        }
        for &inst in &block.insts {
            let shape = match function.op(inst) {
                Op::Load(Access::Plain | Access::Invariant, address) => {
                    let shape = this.get(address.base);
                    this.streams.push(Stream { inst, address, ty: function.ty(inst), is_store: false, shape });
                    if shape == UNIFORM && trusts_loads { UNIFORM } else { Shape::Varying }
                }
                Op::Store(Access::Plain, address, value) => {
                    let shape = this.get(address.base);
                    this.streams.push(Stream { inst, address, ty: function.ty(value), is_store: true, shape });
                    Shape::Varying
                }
                Op::Call(..) | Op::Machine(..) => return None,
                _ if cx.effects(function, inst).without(Effects::TRAPS) != Effects::NONE => return None,
                _ => stride_of(function, inst, |operand| this.stride(operand)).map_or(Shape::Varying, Shape::Linear),
            };
            let must_wait = !traps_early
                && cx.effects(function, inst).has(Effects::TRAPS)
                && this.streams.iter().any(|stream| stream.is_store);
            this.shapes.insert(inst, if must_wait { Shape::Varying } else { shape });
        }
        Some(this)
    }

    pub fn get(&self, value: Value) -> Shape {
        self.shapes.get(&value).copied().unwrap_or(UNIFORM)
    }

    fn stride(&self, value: Value) -> Option<i64> {
        if let Shape::Linear(stride) = self.get(value) { Some(stride) } else { None }
    }

    /// Computes the first trip's linear values into `first`, which starts with the parameters', and leaves for
    /// `fallback` unless the accesses are independent over the trips that it is to do.
    pub fn guard(&self, test: &Guard, builder: &mut Builder, body: BlockId, first: &mut Map<Value, Value>) {
        let mut met = 0;
        for inst in builder.function.blocks[body].insts.clone() {
            // A load is tested before it runs: with a store in the way, it might run on a stale pointer.
            if let Some(later) = self.streams.get(met).filter(|stream| stream.inst == inst) {
                for earlier in &self.streams[..met] {
                    self.test_pair(test, builder, first, [earlier, later]);
                }
                met += 1;
            }
            if self.get(inst) != Shape::Varying {
                let copy = builder.copy_inst(inst, |operand| copy_of(first, operand));
                first.insert(inst, copy);
            }
        }
    }

    /// How many tests `guard` may emit.
    pub fn count_tests(&self, cx: &Context, function: &Function, aliases: &Aliases, reorders: bool) -> usize {
        let later_ones = self.streams.iter().enumerate();
        let count = |(index, later): (usize, &Stream)| {
            let needs_test = |earlier: &&Stream| self.needs_test(cx, function, aliases, reorders, [earlier, later]);
            self.streams[..index].iter().filter(needs_test).count()
        };
        later_ones.map(count).sum()
    }

    fn needs_test(
        &self,
        cx: &Context,
        function: &Function,
        aliases: &Aliases,
        reorders: bool,
        [a, b]: [&Stream; 2],
    ) -> bool {
        let is_reordered = reorders || self.get(a.inst) == UNIFORM || self.get(b.inst) == UNIFORM;
        let everywhere =
            |stream: &Stream| Region { start: i64::MIN, end: i64::MAX, ..Region::at(function, stream.address, 0) };
        let may_meet = a.address != b.address && aliases.may_overlap(cx, function, &everywhere(a), &everywhere(b));
        (a.is_store || b.is_store) && is_reordered && may_meet
    }

    fn test_pair(&self, test: &Guard, builder: &mut Builder, first: &Map<Value, Value>, pair: [&Stream; 2]) {
        if !self.needs_test(test.cx, &builder.function, test.aliases, test.lanes > 1, pair) {
            return;
        }
        let [earlier, later] = pair.map(|stream| {
            let base = copy_of(first, stream.address.base);
            builder.offset(base, stream.address.offset.into())
        });
        let conflicts = match pair.map(|stream| stream.shape) {
            // The later access would reach, on an earlier trip of the same step, what the other has yet to.
            [Shape::Linear(stride), Shape::Linear(other)] if stride == other => {
                let (behind, ahead) = if stride > 0 { (earlier, later) } else { (later, earlier) };
                let distance = builder.binary(BinaryOp::Sub, ahead, behind);
                let distance = builder.binary_constant(BinaryOp::Sub, distance, 1);
                builder.compare_constant(Cond::UnsignedLt, distance, test.lanes * stride.abs() - 1)
            }
            _ => {
                let (first, second) = (test.extent(builder, earlier, pair[0]), test.extent(builder, later, pair[1]));
                overlap(builder, first, second)
            }
        };
        let next = builder.block();
        builder.branch(conflicts, test.fallback.clone(), next);
        builder.switch_to(next);
    }
}

/// What each trip adds to the result of a pure operation, if that is a constant, given the same of its operands.
pub fn stride_of(function: &Function, inst: Value, of_operand: impl Fn(Value) -> Option<i64>) -> Option<i64> {
    let Op::Binary(op, a, b) = function.op(inst) else {
        let mut is_uniform = true;
        function.for_each_operand(inst, |operand| is_uniform &= of_operand(operand) == Some(0));
        return is_uniform.then_some(0);
    };
    let (x, y) = (of_operand(a)?, of_operand(b)?);
    let stride = match (op, function.as_signed_constant(b)) {
        _ if (x, y) == (0, 0) => Some(0),
        _ if !function.ty(inst).is_int() => None,
        (BinaryOp::Add | BinaryOp::PointerAdd, _) => x.checked_add(y),
        (BinaryOp::Sub, _) => x.checked_sub(y),
        (BinaryOp::Mul, Some(factor)) => x.checked_mul(factor),
        (BinaryOp::ShiftLeft, Some(count @ 0..20)) => x.checked_mul(1 << count),
        _ => None,
    };
    stride.filter(|stride| stride.unsigned_abs() < 1 << 20)
}

pub struct Guard<'a> {
    pub cx: &'a Context<'a>,
    pub aliases: &'a Aliases,
    pub trips: Value,
    /// How many trips are done at once.
    pub lanes: i64,
    pub fallback: Edge,
}

impl Guard<'_> {
    /// The lowest address that a stream touches over all the trips, and how far above it the highest is.
    fn extent(&self, builder: &mut Builder, start: Value, stream: &Stream) -> (Value, Value) {
        let Shape::Linear(stride) = stream.shape else { unreachable!("only steady streams are tested") };
        let steps = builder.binary_constant(BinaryOp::Sub, self.trips, 1);
        let walked = builder.binary_constant(BinaryOp::Mul, steps, stride.abs());
        let lowest = if stride < 0 { builder.binary(BinaryOp::Sub, start, walked) } else { start };
        (lowest, builder.binary_constant(BinaryOp::Add, walked, stream.ty.bytes() as i64 - 1))
    }
}

fn overlap(builder: &mut Builder, first: (Value, Value), second: (Value, Value)) -> Value {
    let distance = builder.binary(BinaryOp::Sub, first.0, second.0);
    let (from_second_to_last, both) =
        (builder.binary(BinaryOp::Add, distance, first.1), builder.binary(BinaryOp::Add, first.1, second.1));
    builder.compare(Cond::UnsignedLe, from_second_to_last, both)
}
