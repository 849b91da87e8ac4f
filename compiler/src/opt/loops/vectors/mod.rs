//! Decides whether several trips of a loop are better done at once, in vectors.
//!
//! All that the loop loads and stores must be adjacent elements, walked in one direction. A step does as many trips as
//! a vector has of the smallest of them, and a wider value takes several vectors. The plan is judged by writing one
//! step, and counting its instructions.

mod reductions;
mod step;

pub use step::VectorStep;

use super::counted::Counted;
use super::shapes::{Shape, Shapes, UNIFORM};
use crate::ir::{BinaryOp, Block, Builder, Function, Op, Type, UnaryOp, Value};
use crate::support::Map;
use reductions::Reduction;

#[derive(Clone)]
pub struct VectorPlan {
    /// The size of a vector.
    pub bytes: u64,
    /// The integer type of the smallest element's size. No lane is narrower.
    element: Type,
    descends: bool,
    pub reductions: Vec<Reduction>,
    /// Of a step, in instructions.
    pub cost: u32,
}

impl VectorPlan {
    pub fn of(function: &mut Function, counted: &Counted, shapes: &Shapes, bytes: u64) -> Option<Self> {
        let walks = || shapes.streams.iter().filter(|stream| shapes.get(stream.inst) != UNIFORM);
        let walk_by = |sign: i64| {
            walks()
                .all(|stream| !stream.ty.is_vector() && stream.shape == Shape::Linear(sign * stream.ty.bytes() as i64))
        };
        let descends = [1, -1].into_iter().find(|&sign| walk_by(sign))? < 0;
        let element = Type::int(walks().map(|stream| stream.ty.bytes()).min()?)?;
        let mut plan =
            Self { bytes, element, descends, reductions: reductions::find(function, counted, shapes)?, cost: 0 };
        plan.cost = plan.cost_of_step(function, counted, shapes)?;

        let body = &function.blocks[counted.header];
        let is_work = |&&inst: &&Value| {
            let is_resize = matches!(
                function.op(inst),
                Op::Unary(UnaryOp::ZeroExtend | UnaryOp::SignExtend | UnaryOp::Truncate, _)
            );
            shapes.get(inst) == Shape::Varying && !is_resize && body.exit.tested() != Some(inst)
        };
        let scalar_cost = body.insts.iter().filter(is_work).count() as u32 * plan.lanes() as u32;
        (4 * plan.cost <= 3 * scalar_cost).then_some(plan)
    }

    /// The trips in a step.
    pub fn lanes(&self) -> i64 {
        (self.bytes / self.element.bytes()) as i64
    }

    /// The narrowest lane that holds a `ty`.
    fn lane_for(&self, ty: Type) -> Type {
        if ty.bytes() < self.element.bytes() { self.element } else { ty }
    }

    /// `None` if some operation has no form for vectors.
    fn cost_of_step(&self, function: &mut Function, counted: &Counted, shapes: &Shapes) -> Option<u32> {
        let trial = function.blocks.push(Block::default());
        let outcome = Builder::append(function, trial, |builder| {
            let params = builder.block_params(counted.header).to_vec();
            let mut accumulators: Vec<Value> = self
                .reductions
                .iter()
                .map(|reduction| reduction.first(builder, self, params[reduction.index]))
                .collect();
            VectorStep::new(builder, self, shapes, &Map::new()).write(counted.header, &mut accumulators)
        });
        let written = function.blocks.pop()?.insts;
        outcome.map(|()| written.iter().map(|&inst| weight(function, inst)).sum())
    }
}

/// About how many instructions a baseline CPU needs for an operation of a step.
fn weight(function: &Function, inst: Value) -> u32 {
    let ty = function.ty(inst);
    match function.op(inst) {
        Op::Store(..) => 1,
        // These cost nothing, or leave the loop.
        Op::Unary(UnaryOp::Bitcast | UnaryOp::Splat, _) | Op::InsertLane(..) => 0,
        _ if !ty.is_vector() => 0,
        Op::Binary(BinaryOp::Mul, ..) if matches!(ty.lane(), Type::I8 | Type::I64) => 8,
        Op::Binary(BinaryOp::Mul, ..) if ty.lane() == Type::I32 => 4,
        Op::Compare(_, a, _) if function.ty(a) == Type::I64x2 => 7,
        Op::Binary(BinaryOp::ShiftRightSigned, ..) if ty.lane() == Type::I64 => 4,
        Op::Binary(BinaryOp::EvenLanes, ..) | Op::Unary(UnaryOp::SignExtendLow | UnaryOp::SignExtendHigh, _) => 2,
        _ => 1,
    }
}
