//! Puts a faster version in front of a counted loop: a block fill, vectors, or several trips at a time.
//!
//! The original stays, and always runs at least the last trip, so the values that leave the loop keep their one
//! definition. It also runs them all when the trips are few, or a test finds that two accesses may meet.

use super::Nest;
use super::counted::{Counted, copy_of};
use super::shapes::{Guard, Shape, Shapes, UNIFORM};
use super::vectors::{VectorPlan, VectorStep};
use crate::ir::cfg::cold_blocks;
use crate::ir::{BinaryOp, Block, BlockId, BlockKind, Builder, Cond, Edge, Function, Op, Type, Value, helpers};
use crate::opt::alias::Aliases;
use crate::opt::context::Context;
use crate::support::Map;

/// The most instructions that an unrolled body may have.
const MAX_UNROLLED_INSTS: usize = 40;
const MAX_BODY_INSTS: usize = 80;
/// A costlier step of a vector loop hides the loop's own instructions without a second copy.
const MAX_DOUBLED_STEP_COST: u32 = 12;
const MAX_TESTS: usize = 12;
/// A shorter fill is not worth a call.
const MIN_FILL_TRIPS: i64 = 32;

pub fn run(cx: &Context, function: &mut Function) -> bool {
    let loops = counted_loops(function);
    if loops.is_empty() {
        return false;
    }
    let aliases = Aliases::of(cx, function);
    let count = function.blocks.len();
    for counted in &loops {
        let Some(version) = Version::choose(cx, function, &aliases, counted) else { continue };
        // The kernel's own loop must not become a call to itself.
        let fill = version.filling_store(function).filter(|_| function.symbol != helpers::FILL.symbol(cx.module));
        if let Some(store) = fill {
            Builder::append(function, counted.preheader, |builder| version.fill(builder, store));
            continue;
        }
        if let Some(shorter) = version.with_shorter_vectors() {
            let between = split_edge(function, counted.preheader);
            Builder::append(function, between, |builder| shorter.repeat(builder));
        }
        Builder::append(function, counted.preheader, |builder| version.repeat(builder));
    }
    let changed = function.blocks.len() > count;
    function.sort_blocks();
    changed
}

/// Makes a block that takes over the jump at the end of `from`, and that `from` jumps to.
fn split_edge(function: &mut Function, from: BlockId) -> BlockId {
    let between = function.blocks.push(Block { handler: function.blocks[from].handler, ..Block::default() });
    let edge = &mut function.blocks[from].edges[0];
    let (target, passed) = (std::mem::replace(&mut edge.target, between), edge.args.clone());
    let args = passed.iter().map(|&argument| function.add_param(between, function.ty(argument))).collect();
    function.blocks[between].set_jump(Edge { target, args });
    between
}

fn counted_loops(function: &mut Function) -> Vec<Counted> {
    if !function.blocks.iter().any(|(id, block)| block.edges.iter().any(|edge| edge.target == id)) {
        return Vec::new();
    }
    let nest = Nest::of(function);
    let loops = nest.plain_counted_loops(function, &cold_blocks(function));
    loops.into_iter().map(|(_, counted)| counted).filter(|counted| counted.header == counted.latch).collect()
}

#[derive(Clone)]
struct Version<'a> {
    cx: &'a Context<'a>,
    aliases: &'a Aliases,
    counted: &'a Counted,
    shapes: Shapes,
    plan: Option<VectorPlan>,
    /// Of the body, scalar or vector, in the fast loop.
    copies: i64,
}

/// What is known once the fast version is sure to run.
struct Start {
    /// Where the trips that are left are done.
    onward: BlockId,
    arguments: Vec<Value>,
    trips: Value,
    /// The linear values on the first trip.
    first: Map<Value, Value>,
}

impl<'a> Version<'a> {
    fn choose(cx: &'a Context, function: &mut Function, aliases: &'a Aliases, counted: &'a Counted) -> Option<Self> {
        let size = function.blocks[counted.header].insts.len();
        let budget = if counted.passed_on(function) > 1 { 4 * MAX_UNROLLED_INSTS } else { MAX_UNROLLED_INSTS };
        let analyse = |function: &Function, traps_early, reorders| {
            let shapes = Shapes::of(cx, function, counted, traps_early)?;
            (shapes.count_tests(cx, function, aliases, reorders) <= MAX_TESTS).then_some(shapes)
        };
        if size > MAX_BODY_INSTS || counted.is_likely_short(function) {
            return None;
        }
        if let bytes @ 1.. = cx.options.vector_bytes()
            && let Some(shapes) = analyse(function, true, true)
            && let Some(plan) = VectorPlan::of(function, counted, &shapes, bytes)
        {
            let copies = if plan.cost <= MAX_DOUBLED_STEP_COST { 2 } else { 1 };
            return Some(Self { cx, aliases, counted, shapes, plan: Some(plan), copies });
        }
        let shapes =
            analyse(function, !cx.module.faults_raise && function.blocks[counted.header].handler.is_none(), false)?;
        let saves_loads = shapes.streams.iter().any(|stream| shapes.get(stream.inst) == UNIFORM);
        let copies = [4, 2].into_iter().find(|&copies| size * copies as usize <= budget).or(saves_loads.then_some(1))?;
        Some(Self { cx, aliases, counted, shapes, plan: None, copies })
    }

    /// Long vectors leave too many trips to the original loop, and short arrays all of theirs.
    fn with_shorter_vectors(&self) -> Option<Self> {
        let mut plan = self.plan.clone().filter(|plan| plan.bytes > 16)?;
        plan.bytes = 16;
        Some(Self { plan: Some(plan), copies: 1, ..self.clone() })
    }

    /// Replaces the current block's jump by the tests, and continues where they have passed. The trips are a multiple of `batch`.
    fn start(&self, builder: &mut Builder, least: i64, batch: i64, lanes: i64) -> Start {
        let block = builder.current_block().expect("a version is appended to a block");
        let fallback = builder.function.blocks[block].edges[0].clone();
        let (onward, arguments) = (fallback.target, fallback.args.clone());
        let repeats = self.counted.repeats(builder, arguments[self.counted.counter]);
        let is_long = builder.compare_constant(Cond::UnsignedGe, repeats, least);
        builder.require(is_long, &fallback);
        let trips = builder.binary_constant(BinaryOp::And, repeats, -batch);
        let mut first =
            builder.block_params(self.counted.header).iter().copied().zip(arguments.iter().copied()).collect();
        let guard = Guard { cx: self.cx, aliases: self.aliases, trips, lanes, fallback };
        self.shapes.guard(&guard, builder, self.counted.header, &mut first);
        Start { onward, arguments, trips, first }
    }

    fn all_advanced(&self, builder: &mut Builder, values: &[Value], trips: Value) -> Vec<Value> {
        values.iter().enumerate().map(|(index, &value)| self.counted.advanced(builder, index, value, trips)).collect()
    }

    /// The loop's store, if all that the loop does is set adjacent bytes to one value.
    fn filling_store(&self, function: &Function) -> Option<Value> {
        let block = &function.blocks[self.counted.header];
        let mut varying = block
            .params
            .iter()
            .chain(&block.insts)
            .filter(|&&value| self.shapes.get(value) == Shape::Varying && block.exit.tested() != Some(value));
        let (&store, None) = (varying.next()?, varying.next()) else { return None };
        let Op::Store(_, address, value) = function.op(store) else { return None };
        let ty = function.ty(value);
        let is_one_byte =
            (ty == Type::I8 && self.shapes.get(value) == UNIFORM) || function.as_constant(value) == Some(0);
        (is_one_byte && self.shapes.get(address.base) == Shape::Linear(ty.bytes() as i64)).then_some(store)
    }

    fn fill(&self, builder: &mut Builder, store: Value) {
        let Op::Store(_, address, value) = builder.function.op(store) else { return };
        let start = self.start(builder, MIN_FILL_TRIPS, 1, 1);
        let destination = builder.offset(copy_of(&start.first, address.base), address.offset.into());
        let length = builder.binary_constant(BinaryOp::Mul, start.trips, builder.ty(value).bytes() as i64);
        let byte = if builder.ty(value) == Type::I8 { copy_of(&start.first, value) } else { builder.int(Type::I8, 0) };
        builder.block_op(BlockKind::Fill, destination, byte, length, 1);
        let arguments = self.all_advanced(builder, &start.arguments, start.trips);
        builder.jump_with(start.onward, &arguments);
    }

    fn repeat(&self, builder: &mut Builder) {
        let lanes = self.plan.as_ref().map_or(1, VectorPlan::lanes);
        let (batch, counter) = (lanes * self.copies, self.counted.counter);
        let start = self.start(builder, batch.max(4), batch, lanes);
        let end = self.counted.advanced(builder, counter, start.arguments[counter], start.trips);
        let fixed: Map<Value, Value> = start
            .first
            .iter()
            .filter(|(value, _)| self.shapes.get(**value) == UNIFORM)
            .map(|(&value, &copy)| (value, copy))
            .collect();

        let mut arguments = start.arguments.clone();
        if let Some(plan) = &self.plan {
            for reduction in &plan.reductions {
                arguments[reduction.index] = reduction.first(builder, plan, arguments[reduction.index]);
            }
        }
        let types: Vec<Type> = arguments.iter().map(|&argument| builder.ty(argument)).collect();
        let (fast, done) = (builder.block_with_params(&types), builder.block());
        builder.jump_with(fast, &arguments);
        builder.switch_to(fast);
        arguments = builder.block_params(fast).to_vec();
        for _ in 0..self.copies {
            arguments = match &self.plan {
                Some(plan) => self.vector_step(builder, plan, &arguments, &fixed),
                None => self.counted.copy_trip(builder, &arguments, &fixed),
            };
        }
        let goes_on = builder.compare(Cond::Ne, arguments[counter], end);
        builder.branch(goes_on, Edge { target: fast, args: arguments.clone() }, done);

        builder.switch_to(done);
        for reduction in self.plan.iter().flat_map(|plan| &plan.reductions) {
            let index = reduction.index;
            arguments[index] = reduction.total(builder, start.arguments[index], arguments[index]);
        }
        builder.jump_with(start.onward, &arguments);
    }

    fn vector_step(
        &self,
        builder: &mut Builder,
        plan: &VectorPlan,
        arguments: &[Value],
        fixed: &Map<Value, Value>,
    ) -> Vec<Value> {
        let scalars =
            self.counted.copy_values(builder, arguments, fixed, |inst| self.shapes.get(inst) != Shape::Varying);
        let mut accumulators: Vec<Value> = plan.reductions.iter().map(|reduction| arguments[reduction.index]).collect();
        let step = VectorStep::new(builder, plan, &self.shapes, &scalars);
        step.write(self.counted.header, &mut accumulators).expect("the plan has tried this step");
        let lanes = builder.int(Type::I64, plan.lanes());
        let mut next = self.all_advanced(builder, arguments, lanes);
        for (reduction, accumulator) in plan.reductions.iter().zip(accumulators) {
            next[reduction.index] = accumulator;
        }
        next
    }
}
