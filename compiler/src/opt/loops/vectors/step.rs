//! Writes one step of a vector loop.
//!
//! An integer is computed in the narrowest lanes that hold it, or the part of it that matters. Its trips lie in the
//! order of their addresses, over as many vectors as those lanes need.

use super::VectorPlan;
use super::reductions::{Fold, Reduction};
use crate::ir::BinaryOp::{self, *};
use crate::ir::{Access, Address, BlockId, Builder, Cond, Effects, Op, Type, UnaryOp, Value};
use crate::opt::loops::counted::copy_of;
use crate::opt::loops::shapes::{Shape, Shapes};
use crate::opt::ranges::{Range, Ranges};
use crate::opt::split_slots::reinterpret;
use crate::support::Map;

/// The vectors that hold one value for all the trips of a step.
type Parts = Vec<Value>;

pub struct VectorStep<'a> {
    builder: &'a mut Builder,
    plan: &'a VectorPlan,
    shapes: &'a Shapes,
    /// The linear values, as they are on the first of these trips.
    scalars: &'a Map<Value, Value>,
    /// What stands for each accumulator, so that the rest of its chain yields what a trip adds.
    identities: Map<Value, i64>,
    ranges: Ranges,
    made: Map<(Value, Type), Parts>,
    masks: Map<Value, Parts>,
}

impl<'a> VectorStep<'a> {
    pub fn new(
        builder: &'a mut Builder,
        plan: &'a VectorPlan,
        shapes: &'a Shapes,
        scalars: &'a Map<Value, Value>,
    ) -> Self {
        let (identities, made, masks) = (Map::new(), Map::new(), Map::new());
        Self { builder, plan, shapes, scalars, identities, ranges: Ranges::default(), made, masks }
    }

    /// Updates an accumulator for each of the plan's reductions. `None` if an operation has no form for vectors.
    pub fn write(mut self, body: BlockId, accumulators: &mut [Value]) -> Option<()> {
        for reduction in &self.plan.reductions {
            let param = self.builder.block_params(body)[reduction.index];
            self.identities.insert(param, reduction.fold.identity());
            self.ranges.known.insert(param, Range::only(reduction.fold.identity()));
        }
        // Loads, stores and traps happen in their own order. The rest is computed when first needed.
        for inst in self.builder.function.blocks[body].insts.clone() {
            self.builder.loc = self.builder.function.insts[inst].loc;
            match self.builder.function.op(inst) {
                _ if self.shapes.get(inst) != Shape::Varying => {}
                Op::Store(_, address, value) => self.store(address, value)?,
                Op::Load(access, address) => self.load(inst, access, address),
                Op::Compare(cond, a, _) if cond.is_float() => {
                    drop(self.mask(inst, Type::int(self.builder.ty(a).bytes())?)?)
                }
                op if Effects::of(&op) != Effects::NONE => drop(self.low(inst, self.lane_of(inst))?),
                _ => {}
            }
        }
        for (reduction, accumulator) in self.plan.reductions.iter().zip(accumulators) {
            let term = self.term(reduction, self.builder.ty(*accumulator).lane())?;
            *accumulator = reduction.fold.apply(self.builder, *accumulator, term);
        }
        Some(())
    }

    fn lane_of(&self, value: Value) -> Type {
        self.plan.lane_for(self.builder.ty(value))
    }

    fn vector(&self, lane: Type) -> Type {
        lane.vector_of(self.plan.bytes)
    }

    fn part_count(&self, lane: Type) -> i64 {
        (lane.bytes() / self.plan.element.bytes()) as i64
    }

    fn range(&mut self, value: Value) -> Range {
        self.ranges.of(&self.builder.function, value)
    }

    fn address_of_part(&mut self, address: Address, lane: Type, part: i64) -> Address {
        let lowest = if self.plan.descends { (1 - self.plan.lanes()) * lane.bytes() as i64 } else { 0 };
        let base = copy_of(self.scalars, address.base);
        self.builder.address(base, i64::from(address.offset) + lowest + part * self.plan.bytes as i64)
    }

    fn load(&mut self, inst: Value, access: Access, address: Address) {
        let (lane, mut parts) = (self.builder.ty(inst), Vec::new());
        for part in 0..self.part_count(lane) {
            let (address, ty) = (self.address_of_part(address, lane, part), self.vector(lane));
            parts.push(self.builder.emit(Op::Load(access, address), ty));
        }
        self.made.insert((inst, lane), parts);
    }

    fn store(&mut self, address: Address, value: Value) -> Option<()> {
        let lane = self.builder.ty(value);
        for (part, vector) in (0..).zip(self.low(value, lane)?) {
            let address = self.address_of_part(address, lane, part);
            self.builder.emit(Op::Store(Access::Plain, address, vector), Type::Void);
        }
        Some(())
    }

    /// One vector whose lanes together hold what these trips add to a reduction.
    fn term(&mut self, reduction: &Reduction, lane: Type) -> Option<Value> {
        let (fold, range) = (reduction.fold, self.range(reduction.term));
        let join = |builder: &mut Builder, parts: Parts| parts.into_iter().reduce(|a, b| fold.apply(builder, a, b));
        let mut width = range.narrowest(self.plan.element.bytes()).0;
        if fold != Fold::Binary(Add) || width.bytes() >= self.builder.ty(reduction.term).bytes() {
            let is_signed = matches!(fold, Fold::Extreme(cond) if cond.is_signed());
            let parts = self.extended(reduction.term, is_signed, lane)?;
            return join(self.builder, parts);
        }
        // The sum of a few lanes fits one that is twice as wide, so each widening leaves a single vector.
        let mut parts = self.low(reduction.term, width)?;
        while width != lane {
            width = Type::int(2 * width.bytes())?;
            let wider = self.resize(parts, width, range.may_be_negative());
            parts = vec![join(self.builder, wider)?];
        }
        parts.pop()
    }

    /// The value in lanes of this type: its low bits if it is wider, and with any bits above it if it is narrower.
    fn low(&mut self, value: Value, lane: Type) -> Option<Parts> {
        if let Some(parts) = self.made.get(&(value, lane)) {
            return Some(parts.clone());
        }
        let parts = match (self.identities.get(&value), self.shapes.get(value)) {
            _ if self.builder.ty(value).is_vector() => return None,
            (Some(&identity), _) => self.constant(lane, identity),
            (_, Shape::Linear(stride)) => self.progression(value, stride, lane),
            _ if lane.is_float() => self.operation(value, lane)?,
            _ => match self.range(value).narrowest(self.least_bytes(value)) {
                (exact, _) if exact.bytes() < lane.bytes().min(self.builder.ty(value).bytes()) => {
                    let (parts, is_signed) = (self.low(value, exact)?, self.range(value).may_be_negative());
                    self.resize(parts, lane, is_signed)
                }
                _ => self.operation(value, lane)?,
            },
        };
        self.made.insert((value, lane), parts.clone());
        Some(parts)
    }

    /// No baseline multiplies or shifts bytes well.
    fn least_bytes(&self, value: Value) -> u64 {
        let needs_words = matches!(self.builder.function.op(value), Op::Binary(op, ..) if op == Mul || op.is_shift());
        self.plan.element.bytes().max(1 + u64::from(needs_words))
    }

    fn operation(&mut self, value: Value, lane: Type) -> Option<Parts> {
        Some(match self.builder.function.op(value) {
            Op::Load(..) => {
                let parts = self.made.get(&(value, self.builder.ty(value)))?.clone();
                self.resize(parts, lane, false)
            }
            Op::Unary(UnaryOp::Truncate, a) => self.low(a, lane)?,
            Op::Unary(op @ (UnaryOp::ZeroExtend | UnaryOp::SignExtend), a) => {
                self.extended(a, op == UnaryOp::SignExtend, lane)?
            }
            Op::Unary(
                op @ (UnaryOp::Neg | UnaryOp::Not | UnaryOp::FloatNeg | UnaryOp::FloatAbs | UnaryOp::FloatSqrt),
                a,
            ) => {
                let parts = self.low(a, lane)?;
                self.map(parts, op)
            }
            Op::Binary(Mul | ShiftLeft, ..) if lane == Type::I8 => {
                let words = self.low(value, Type::I16)?;
                self.resize(words, lane, false)
            }
            Op::Binary(op @ (Add | Sub | Mul | And | Or | Xor | FloatAdd | FloatSub | FloatMul | FloatDiv), a, b) => {
                let (a, b) = (self.low(a, lane)?, self.low(b, lane)?);
                self.zip(op, a, b)
            }
            Op::Binary(op, a, count) if op.is_shift() => self.shift(op, a, count, lane)?,
            Op::Compare(..) => {
                let mask = self.mask(value, lane)?;
                self.map(mask, UnaryOp::Neg)
            }
            Op::Select(condition, a, b) => {
                let (masks, a, b) =
                    (self.mask(condition, Type::int(lane.bytes())?)?, self.low(a, lane)?, self.low(b, lane)?);
                (0..masks.len()).map(|part| blend(self.builder, masks[part], a[part], b[part])).collect()
            }
            _ => return None,
        })
    }

    fn shift(&mut self, op: BinaryOp, a: Value, count: Value, lane: Type) -> Option<Parts> {
        let ty = self.builder.ty(a);
        let count = self.builder.function.as_constant(count)? % u64::from(ty.bits());
        let by = |step: &mut Self, op: BinaryOp, parts: Parts| step.with_count(op, parts, count);
        match op {
            ShiftLeft if count >= u64::from(lane.bits()) => Some(self.constant(lane, 0)),
            RotateLeft if lane != ty => None,
            ShiftLeft | RotateLeft => self.low(a, lane).map(|parts| by(self, op, parts)),
            _ => {
                let range = self.range(a).read_as(ty, op.is_signed());
                let (exact, is_signed) =
                    (range.narrowest(self.plan.element.bytes().max(2).max(count / 8 + 1)).0, range.may_be_negative());
                let parts = self.extended(a, op.is_signed(), exact)?;
                let shifted = by(self, if is_signed { ShiftRightSigned } else { ShiftRightUnsigned }, parts);
                Some(self.resize(shifted, lane, is_signed))
            }
        }
    }

    /// Like `low`, with the sign or zeros above a value that is narrower than the lanes.
    fn extended(&mut self, value: Value, signed: bool, lane: Type) -> Option<Parts> {
        let (ty, own_lane) = (self.builder.ty(value), self.lane_of(value));
        if lane.bytes() <= ty.bytes() || matches!(self.builder.function.op(value), Op::Compare(..)) {
            return self.low(value, lane);
        }
        let mut parts = self.low(value, own_lane)?;
        let spare = u64::from(own_lane.bits() - ty.bits());
        if spare > 0 && signed {
            parts = self.with_count(ShiftLeft, parts, spare);
            parts = self.with_count(ShiftRightSigned, parts, spare);
        } else if spare > 0 {
            let mask = self.constant(own_lane, ty.mask() as i64);
            parts = self.zip(And, parts, mask);
        }
        Some(self.resize(parts, lane, signed))
    }

    /// All ones in the lanes where a truth value is 1.
    fn mask(&mut self, truth: Value, lane: Type) -> Option<Parts> {
        match self.builder.function.op(truth) {
            _ if self.shapes.get(truth) != Shape::Varying => {}
            Op::Compare(cond, a, b) => {
                let masks = self.masks.get(&truth).cloned().or_else(|| self.compare(cond, a, b))?;
                self.masks.insert(truth, masks.clone());
                return Some(self.resize(masks, lane, true));
            }
            Op::Binary(op @ (And | Or | Xor), a, b) if self.range(a).union(self.range(b)).is_truth() => {
                let (a, b) = (self.mask(a, lane)?, self.mask(b, lane)?);
                return Some(self.zip(op, a, b));
            }
            _ => {}
        }
        self.extended(truth, false, lane).map(|ones| self.map(ones, UnaryOp::Neg))
    }

    fn compare(&mut self, mut cond: Cond, a: Value, b: Value) -> Option<Parts> {
        let ty = self.builder.ty(a);
        let (a, b) = if ty.is_float() {
            (self.low(a, ty)?, self.low(b, ty)?)
        } else {
            let either = self.range(a).union(self.range(b));
            let signed = cond.is_signed() || (matches!(cond, Cond::Eq | Cond::Ne) && either.may_be_negative());
            let (lane, is_signed) = either.read_as(ty, signed).narrowest(self.plan.element.bytes());
            cond = cond.with_sign(is_signed);
            (self.extended(a, signed, lane)?, self.extended(b, signed, lane)?)
        };
        let masks = self.vector(Type::int(self.builder.ty(a[0]).lane().bytes())?);
        Some(a.into_iter().zip(b).map(|(a, b)| self.builder.emit(Op::Compare(cond, a, b), masks)).collect())
    }

    fn resize(&mut self, mut parts: Parts, lane: Type, signed: bool) -> Parts {
        loop {
            let bytes = self.builder.ty(parts[0]).lane().bytes();
            let next = if bytes < lane.bytes() { 2 * bytes } else { bytes / 2 };
            let Some(ty) = Type::int(next).filter(|_| bytes != lane.bytes()).map(|next| self.vector(next)) else {
                return parts;
            };
            let builder = &mut *self.builder;
            parts = if bytes < next {
                let halves = if signed {
                    [UnaryOp::SignExtendLow, UnaryOp::SignExtendHigh]
                } else {
                    [UnaryOp::ZeroExtendLow, UnaryOp::ZeroExtendHigh]
                };
                parts.iter().flat_map(|&part| halves.map(|op| builder.emit(Op::Unary(op, part), ty))).collect()
            } else {
                // Every target with vectors is little-endian, so the low halves are the even lanes.
                let mut pack = |pair: &[Value]| {
                    let (first, second) = (reinterpret(builder, pair[0], ty), reinterpret(builder, pair[1], ty));
                    builder.binary(EvenLanes, first, second)
                };
                parts.chunks(2).map(&mut pack).collect()
            };
        }
    }

    fn progression(&mut self, value: Value, stride: i64, lane: Type) -> Parts {
        let (first, ty) = (copy_of(self.scalars, value), self.vector(lane));
        let first = if lane.is_float() { first } else { self.builder.resize(first, lane, false) };
        let same = self.builder.convert(UnaryOp::Splat, first, ty);
        let mut parts = vec![same; self.part_count(lane) as usize];
        let mut trips: Vec<i64> = (0..self.plan.lanes()).filter(|_| stride != 0).collect();
        if self.plan.descends {
            trips.reverse();
        }
        for (part, trips) in parts.iter_mut().zip(trips.chunks(ty.lane_count().into())) {
            let mut steps = self.builder.int(ty, 0);
            for (place, trip) in (0..).zip(trips) {
                let step = self.builder.int(lane, trip * stride);
                steps = self.builder.emit(Op::InsertLane(steps, place, step), ty);
            }
            *part = self.builder.binary(Add, same, steps);
        }
        parts
    }

    fn constant(&mut self, lane: Type, number: i64) -> Parts {
        let ty = self.vector(lane);
        vec![self.builder.int(ty, number); self.part_count(lane) as usize]
    }

    fn map(&mut self, parts: Parts, op: UnaryOp) -> Parts {
        parts.into_iter().map(|part| self.builder.convert(op, part, self.builder.ty(part))).collect()
    }

    fn zip(&mut self, op: BinaryOp, a: Parts, b: Parts) -> Parts {
        a.into_iter().zip(b).map(|(a, b)| self.builder.binary(op, a, b)).collect()
    }

    fn with_count(&mut self, op: BinaryOp, parts: Parts, count: u64) -> Parts {
        let counts = vec![self.builder.constant(Type::I32, count); parts.len()];
        self.zip(op, parts, counts)
    }
}

/// `then` in the lanes where the mask is all ones, and `otherwise` in the rest.
pub(super) fn blend(builder: &mut Builder, mask: Value, then: Value, otherwise: Value) -> Value {
    let (ty, bits) = (builder.ty(then), builder.ty(mask));
    let (then, otherwise) = (reinterpret(builder, then, bits), reinterpret(builder, otherwise, bits));
    let difference = builder.binary(Xor, then, otherwise);
    let chosen = builder.binary(And, difference, mask);
    let blended = builder.binary(Xor, otherwise, chosen);
    reinterpret(builder, blended, ty)
}
