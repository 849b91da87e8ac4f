//! Does one trip's work for several trips at once, in vectors.
//!
//! All that the loop loads and stores must be adjacent elements of one size. An integer that the source computes in a
//! wider type is computed in that size, as long as only its low bits matter. Floats are never reassociated, so only
//! integers can be summed.

use super::counted::Counted;
use super::shapes::{Shape, Shapes, UNIFORM};
use crate::ir::BinaryOp::{self, *};
use crate::ir::{Access, Address, Builder, Effects, Function, Op, Type, UnaryOp, Value};
use crate::opt::split_slots::reinterpret;
use crate::support::Map;

pub const VECTOR_BYTES: i64 = 16;

pub struct VectorPlan {
    /// The integer type of an element's size.
    element: Type,
    /// Each accumulating parameter's place, operation and other operand.
    pub reductions: Vec<(usize, BinaryOp, Value)>,
}

fn vector_of(lane: Type) -> Type {
    match lane {
        Type::I8 => Type::I8x16,
        Type::I16 => Type::I16x8,
        Type::I32 => Type::I32x4,
        Type::F32 => Type::F32x4,
        Type::F64 => Type::F64x2,
        _ => Type::I64x2,
    }
}

impl VectorPlan {
    pub fn of(function: &Function, counted: &Counted, shapes: &Shapes) -> Option<Self> {
        let walks: Vec<_> = shapes.streams.iter().filter(|stream| shapes.get(stream.inst) != UNIFORM).collect();
        let size = walks.first()?.ty.bytes();
        let mut plan = Self { element: Type::int(size)?, reductions: Vec::new() };
        let is_adjacent = |ty: Type, shape: Shape| ty.bytes() == size && shape == Shape::Linear(size as i64);
        if !walks.iter().all(|stream| is_adjacent(stream.ty, stream.shape)) {
            return None;
        }
        let block = &function.blocks[counted.body];
        let mut wanted = Vec::new();
        for (index, &param) in
            block.params.iter().enumerate().filter(|(_, param)| shapes.get(**param) == Shape::Varying)
        {
            let Op::Binary(op @ (Add | And | Or | Xor), a, b) = function.op(block.edges[counted.back_edge].args[index])
            else {
                return None;
            };
            let other = if a == param { Some(b) } else { Some(a).filter(|_| b == param) }
                .filter(|_| function.ty(param) == plan.element)?;
            plan.reductions.push((index, op, other));
            wanted.push(other);
        }
        for &inst in &block.insts {
            match function.op(inst) {
                Op::Store(_, _, value) => wanted.push(value),
                // Whatever may trap has to run, used or not.
                op if shapes.get(inst) == Shape::Varying && Effects::of(&op) != Effects::NONE => wanted.push(inst),
                _ => {}
            }
        }
        let mut verdicts = Map::new();
        wanted.iter().all(|&value| plan.can_widen(function, shapes, value, &mut verdicts)).then_some(plan)
    }

    pub fn lanes(&self) -> i64 {
        VECTOR_BYTES / self.element.bytes() as i64
    }

    pub fn integers(&self) -> Type {
        vector_of(self.element)
    }

    /// Whether the low bits of a value, as many as an element has, can be had as a vector.
    fn can_widen(&self, function: &Function, shapes: &Shapes, value: Value, verdicts: &mut Map<Value, bool>) -> bool {
        if let Some(&verdict) = verdicts.get(&value) {
            return verdict;
        }
        let (ty, element) = (function.ty(value), self.element);
        let mut all =
            |operands: &[Value]| operands.iter().all(|&operand| self.can_widen(function, shapes, operand, verdicts));
        let is_exact = ty.bytes() == element.bytes();
        let is_short =
            |count: Value| function.as_constant(count).is_some_and(|count| count < u64::from(element.bits()));
        let verdict = match function.op(value) {
            Op::Compare(_, a, b) if shapes.get(value) == Shape::Varying => {
                self.can_compare(function, a) && all(&[a, b])
            }
            _ if !(ty.is_int() && ty.bytes() >= element.bytes() || ty.is_float() && is_exact) => false,
            _ if shapes.get(value) != Shape::Varying => true,
            Op::Load(..) => true,
            Op::Unary(
                UnaryOp::ZeroExtend | UnaryOp::SignExtend | UnaryOp::Truncate | UnaryOp::Neg | UnaryOp::Not,
                a,
            )
            | Op::Unary(UnaryOp::FloatNeg | UnaryOp::FloatAbs | UnaryOp::FloatSqrt, a) => all(&[a]),
            Op::Binary(Add | Sub | And | Or | Xor | FloatAdd | FloatSub | FloatMul | FloatDiv, a, b) => all(&[a, b]),
            // No baseline multiplies bytes or 64-bit lanes well.
            Op::Binary(Mul, a, b) => matches!(element, Type::I16 | Type::I32) && all(&[a, b]),
            Op::Binary(ShiftLeft, a, count) => is_short(count) && all(&[a]),
            Op::Binary(ShiftRightUnsigned, a, count) => is_exact && is_short(count) && all(&[a]),
            Op::Binary(ShiftRightSigned, a, count) => ty == Type::I32 && is_exact && is_short(count) && all(&[a]),
            Op::Select(condition, a, b) => {
                matches!(function.op(condition), Op::Compare(..))
                    && shapes.get(condition) == Shape::Varying
                    && all(&[condition, a, b])
            }
            _ => false,
        };
        verdicts.insert(value, verdict);
        verdict
    }

    fn can_compare(&self, function: &Function, operand: Value) -> bool {
        function.ty(operand).bytes() == self.element.bytes() && function.ty(operand) != Type::I64
    }

    /// The accumulator before any trip.
    pub fn identity(&self, builder: &mut Builder, op: BinaryOp) -> Value {
        builder.int(self.integers(), if op == And { -1 } else { 0 })
    }

    /// Folds an accumulator's lanes into the scalar that the loop began with.
    pub fn total(&self, builder: &mut Builder, op: BinaryOp, first: Value, accumulator: Value) -> Value {
        (0..self.lanes() as u8).fold(first, |total, lane| {
            let lane = builder.emit(Op::ExtractLane(accumulator, lane), self.element);
            builder.binary(op, total, lane)
        })
    }
}

/// Emits one vector's worth of trips.
pub struct VectorTrip<'a> {
    pub plan: &'a VectorPlan,
    pub shapes: &'a Shapes,
    /// The linear values, as they are on the first of these trips.
    pub scalars: &'a Map<Value, Value>,
    pub vectors: Map<Value, Value>,
}

impl VectorTrip<'_> {
    /// Loads, stores and traps happen in their own order. The rest is computed when first needed.
    pub fn run(&mut self, builder: &mut Builder, inst: Value) {
        builder.loc = builder.function.insts[inst].loc;
        match builder.function.op(inst) {
            Op::Store(_, address, value) => {
                let value = self.vector(builder, value);
                builder.emit(Op::Store(Access::Plain, self.address(address), value), Type::Void);
            }
            op if Effects::of(&op) != Effects::NONE => {
                self.vector(builder, inst);
            }
            _ => {}
        }
    }

    fn scalar(&self, value: Value) -> Value {
        self.scalars.get(&value).copied().unwrap_or(value)
    }

    fn address(&self, address: Address) -> Address {
        Address { base: self.scalar(address.base), ..address }
    }

    pub fn vector(&mut self, builder: &mut Builder, value: Value) -> Value {
        if let Some(&vector) = self.vectors.get(&value) {
            return vector;
        }
        let ty = if builder.ty(value).is_float() { vector_of(builder.ty(value)) } else { self.plan.integers() };
        let vector = match (self.shapes.get(value), builder.function.op(value)) {
            (Shape::Linear(stride), _) => self.progression(builder, value, stride, ty),
            (_, Op::Load(access, address)) => builder.emit(Op::Load(access, self.address(address)), ty),
            (_, Op::Unary(UnaryOp::ZeroExtend | UnaryOp::SignExtend | UnaryOp::Truncate, a)) => self.vector(builder, a),
            (_, Op::Unary(op, a)) => {
                let a = self.vector(builder, a);
                builder.emit(Op::Unary(op, a), ty)
            }
            (_, Op::Binary(op, a, b)) => {
                let (a, b) = (self.vector(builder, a), if op.is_shift() { b } else { self.vector(builder, b) });
                builder.binary(op, a, b)
            }
            (_, Op::Select(condition, a, b)) => self.blend(builder, condition, [a, b], ty),
            _ => {
                let mask = self.mask(builder, value);
                builder.emit(Op::Unary(UnaryOp::Neg, mask), ty)
            }
        };
        self.vectors.insert(value, vector);
        vector
    }

    fn progression(&self, builder: &mut Builder, value: Value, stride: i64, ty: Type) -> Value {
        let first = self.scalar(value);
        let first = if ty.lane().is_float() { first } else { builder.resize(first, ty.lane(), false) };
        let same = builder.convert(UnaryOp::Splat, first, ty);
        if stride == 0 {
            return same;
        }
        let mut steps = builder.int(ty, 0);
        for lane in 1..self.plan.lanes() {
            let step = builder.int(ty.lane(), lane * stride);
            steps = builder.emit(Op::InsertLane(steps, lane as u8, step), ty);
        }
        builder.binary(Add, same, steps)
    }

    /// All ones in the lanes where a comparison holds.
    fn mask(&mut self, builder: &mut Builder, comparison: Value) -> Value {
        let Op::Compare(cond, a, b) = builder.function.op(comparison) else { unreachable!("the plan allows no other") };
        let (a, b) = (self.vector(builder, a), self.vector(builder, b));
        builder.emit(Op::Compare(cond, a, b), self.plan.integers())
    }

    fn blend(&mut self, builder: &mut Builder, condition: Value, arms: [Value; 2], ty: Type) -> Value {
        let mask = self.mask(builder, condition);
        let [then, otherwise] = arms.map(|arm| {
            let arm = self.vector(builder, arm);
            reinterpret(builder, arm, self.plan.integers())
        });
        let difference = builder.binary(Xor, then, otherwise);
        let chosen = builder.binary(And, difference, mask);
        let blended = builder.binary(Xor, otherwise, chosen);
        reinterpret(builder, blended, ty)
    }
}
