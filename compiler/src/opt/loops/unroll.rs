//! Puts a faster version in front of a counted loop: a block fill, vectors, or several trips at a time.
//!
//! The original stays, and always runs at least the last trip, so the values that leave the loop keep their one
//! definition. It also runs them all when the trips are few, or a test finds that two accesses may meet.

use super::Nest;
use super::counted::Counted;
use super::shapes::{Guard, Shape, Shapes, UNIFORM};
use super::vectors::{VECTOR_BYTES, VectorPlan, VectorTrip};
use crate::ir::cfg::cold_blocks;
use crate::ir::{BinaryOp, BlockKind, Builder, Cond, Edge, Function, Op, Type, Value, helpers};
use crate::opt::alias::Aliases;
use crate::opt::context::Context;
use crate::support::Map;

/// The most instructions that an unrolled body may have.
const MAX_UNROLLED_INSTS: usize = 40;
const MAX_FLATTENED_INSTS: usize = 160;
/// For a loop whose copies shed work: their indices into a small array are constant, or their values need no passing on.
const MAX_SHEDDING_INSTS: usize = 800;
const MAX_SMALL_ARRAY_BYTES: u64 = 128;
const MAX_FLATTENED_TRIPS: u64 = 24;
const MAX_BODY_INSTS: usize = 80;
const MAX_TESTS: usize = 12;
/// A shorter fill is not worth a call.
const MIN_FILL_TRIPS: i64 = 32;

/// Replaces a loop of a few constant trips by that many copies of its body.
pub fn flatten(_: &Context, function: &mut Function) -> bool {
    let mut changed = false;
    for counted in counted_loops(function) {
        let insts = function.blocks[counted.body].insts.clone();
        let budget = if sheds_work(function, &counted) { MAX_SHEDDING_INSTS } else { MAX_FLATTENED_INSTS };
        let limit = MAX_FLATTENED_TRIPS.min((budget / insts.len()) as u64);
        let has_call = insts.iter().any(|&inst| matches!(function.op(inst), Op::Call(..)));
        let Some(repeats) = counted.constant_repeats(function, limit).filter(|_| !has_call) else { continue };
        let mut arguments = function.blocks[counted.preheader].edges[0].args.clone();
        Builder::append(function, counted.preheader, |builder| {
            for _ in 0..repeats {
                arguments = scalar_trip(builder, &counted, &arguments, &Map::new());
            }
        });
        function.blocks[counted.preheader].edges[0].args = arguments;
        function.blocks[counted.body].keep_only_edge(1 - counted.back_edge);
        changed = true;
    }
    function.sort_blocks();
    changed
}

fn sheds_work(function: &Function, counted: &Counted) -> bool {
    let body = &function.blocks[counted.body];
    let indexes_small_array = |&inst: &Value| match function.op(inst) {
        Op::Binary(BinaryOp::PointerAdd, base, _) => {
            matches!(function.op(base), Op::SlotAddress(slot) if function.slots[slot].size <= MAX_SMALL_ARRAY_BYTES)
        }
        _ => false,
    };
    passed_on(function, counted) > 1 || body.insts.iter().any(indexes_small_array)
}

/// How many parameters just take over another's value on each trip, which costs a move unless trips are copied.
fn passed_on(function: &Function, counted: &Counted) -> usize {
    let body = &function.blocks[counted.body];
    body.edges[counted.back_edge].args.iter().filter(|argument| body.params.contains(argument)).count()
}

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
        Builder::append(function, counted.preheader, |builder| match fill {
            Some(store) => version.fill(builder, store),
            None => version.repeat(builder),
        });
    }
    let changed = function.blocks.len() > count;
    function.sort_blocks();
    changed
}

fn counted_loops(function: &mut Function) -> Vec<Counted> {
    if !function.blocks.iter().any(|(id, block)| block.edges.iter().any(|edge| edge.target == id)) {
        return Vec::new();
    }
    let nest = Nest::of(function);
    let cold = cold_blocks(function);
    nest.loops
        .loops
        .ids()
        .filter_map(|id| Counted::find(function, &nest, id))
        .filter(|counted| !cold.contains(counted.body))
        .collect()
}

/// Emits a copy of the body, but for the values that are `fixed`. Yields the arguments for the next trip.
fn scalar_trip(builder: &mut Builder, counted: &Counted, arguments: &[Value], fixed: &Map<Value, Value>) -> Vec<Value> {
    let body = builder.function.blocks[counted.body].clone();
    let mut copies: Map<Value, Value> = body.params.iter().copied().zip(arguments.iter().copied()).collect();
    for &inst in &body.insts {
        let copy =
            fixed.get(&inst).copied().unwrap_or_else(|| builder.copy_inst(inst, |operand| copy_of(&copies, operand)));
        copies.insert(inst, copy);
    }
    body.edges[counted.back_edge].args.iter().map(|&arg| copy_of(&copies, arg)).collect()
}

fn copy_of(copies: &Map<Value, Value>, value: Value) -> Value {
    copies.get(&value).copied().unwrap_or(value)
}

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
    arguments: Vec<Value>,
    trips: Value,
    /// The linear values on the first trip.
    first: Map<Value, Value>,
}

impl<'a> Version<'a> {
    fn choose(cx: &'a Context, function: &Function, aliases: &'a Aliases, counted: &'a Counted) -> Option<Self> {
        let size = function.blocks[counted.body].insts.len();
        let budget = if passed_on(function, counted) > 1 { 4 * MAX_UNROLLED_INSTS } else { MAX_UNROLLED_INSTS };
        let most_copies =
            |limit: i64| [4, 2].into_iter().find(|&copies| copies <= limit && size * copies as usize <= budget);
        let analyse = |traps_early, window| {
            let shapes = Shapes::of(cx, function, counted, traps_early)?;
            (shapes.count_tests(cx, function, aliases, window) <= MAX_TESTS).then_some(shapes)
        };
        if size > MAX_BODY_INSTS || counted.is_likely_short(function) {
            return None;
        }
        if cx.options.target.has_vectors()
            && let Some(shapes) = analyse(true, VECTOR_BYTES)
            && let Some(plan) = VectorPlan::of(function, counted, &shapes)
        {
            return Some(Self { cx, aliases, counted, shapes, plan: Some(plan), copies: most_copies(2).unwrap_or(1) });
        }
        let shapes = analyse(!cx.module.faults_raise && function.blocks[counted.body].handler.is_none(), 0)?;
        let saves_loads = shapes.streams.iter().any(|stream| shapes.get(stream.inst) == UNIFORM);
        let copies = most_copies(4).or(saves_loads.then_some(1))?;
        Some(Self { cx, aliases, counted, shapes, plan: None, copies })
    }

    /// Ends the preheader with the tests, and continues where they have passed. The trips are a multiple of `batch`.
    fn start(&self, builder: &mut Builder, least: i64, batch: i64, window: i64) -> Start {
        let fallback = builder.function.blocks[self.counted.preheader].edges[0].clone();
        let arguments = fallback.args.clone();
        let repeats = self.counted.repeats(builder, arguments[self.counted.counter]);
        let is_long = builder.compare_constant(Cond::UnsignedGe, repeats, least);
        let next = builder.block();
        builder.branch(is_long, next, fallback.clone());
        builder.switch_to(next);
        let trips = builder.binary_constant(BinaryOp::And, repeats, -batch);
        let mut first =
            builder.block_params(self.counted.body).iter().copied().zip(arguments.iter().copied()).collect();
        let guard = Guard { cx: self.cx, aliases: self.aliases, trips, window, fallback };
        self.shapes.guard(&guard, builder, self.counted.body, &mut first);
        Start { arguments, trips, first }
    }

    fn stride(&self, builder: &Builder, index: usize) -> Option<i64> {
        match self.shapes.get(builder.block_params(self.counted.body)[index]) {
            Shape::Linear(stride) => Some(stride),
            Shape::Varying => None,
        }
    }

    /// The value of a linear parameter `trips` trips after `value`.
    fn advanced(&self, builder: &mut Builder, index: usize, value: Value, trips: Value) -> Value {
        let Some(stride) = self.stride(builder, index) else { return value };
        let next = builder.function.blocks[self.counted.body].edges[self.counted.back_edge].args[index];
        let is_pointer = matches!(builder.function.op(next), Op::Binary(BinaryOp::PointerAdd, ..));
        let trips = builder.resize(trips, builder.ty(value), false);
        let distance = builder.binary_constant(BinaryOp::Mul, trips, stride);
        builder.binary(if is_pointer { BinaryOp::PointerAdd } else { BinaryOp::Add }, value, distance)
    }

    fn all_advanced(&self, builder: &mut Builder, values: &[Value], trips: Value) -> Vec<Value> {
        values.iter().enumerate().map(|(index, &value)| self.advanced(builder, index, value, trips)).collect()
    }

    /// The loop's store, if all that the loop does is set adjacent bytes to one value.
    fn filling_store(&self, function: &Function) -> Option<Value> {
        let block = &function.blocks[self.counted.body];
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
        let start = self.start(builder, MIN_FILL_TRIPS, 1, 0);
        let destination = builder.offset(copy_of(&start.first, address.base), address.offset.into());
        let length = builder.binary_constant(BinaryOp::Mul, start.trips, builder.ty(value).bytes() as i64);
        let byte = if builder.ty(value) == Type::I8 { copy_of(&start.first, value) } else { builder.int(Type::I8, 0) };
        builder.block_op(BlockKind::Fill, destination, byte, length, 1);
        let arguments = self.all_advanced(builder, &start.arguments, start.trips);
        builder.jump_with(self.counted.body, &arguments);
    }

    fn repeat(&self, builder: &mut Builder) {
        let (lanes, window) = self.plan.as_ref().map_or((1, 0), |plan| (plan.lanes(), VECTOR_BYTES));
        let (batch, counter) = (lanes * self.copies, self.counted.counter);
        let start = self.start(builder, batch.max(4), batch, window);
        let end = self.advanced(builder, counter, start.arguments[counter], start.trips);
        let fixed: Map<Value, Value> = start
            .first
            .iter()
            .filter(|(value, _)| self.shapes.get(**value) == UNIFORM)
            .map(|(&value, &copy)| (value, copy))
            .collect();

        let mut arguments = start.arguments.clone();
        if let Some(plan) = &self.plan {
            for &(index, op, _) in &plan.reductions {
                arguments[index] = plan.identity(builder, op);
            }
        }
        let types: Vec<Type> = arguments.iter().map(|&argument| builder.ty(argument)).collect();
        let (fast, done) = (builder.block_with_params(&types), builder.block());
        builder.jump_with(fast, &arguments);
        builder.switch_to(fast);
        arguments = builder.block_params(fast).to_vec();
        for _ in 0..self.copies {
            arguments = match &self.plan {
                Some(plan) => self.vector_trip(builder, plan, &arguments, &fixed),
                None => scalar_trip(builder, self.counted, &arguments, &fixed),
            };
        }
        let goes_on = builder.compare(Cond::Ne, arguments[counter], end);
        builder.branch(goes_on, Edge { target: fast, args: arguments.clone() }, done);

        builder.switch_to(done);
        if let Some(plan) = &self.plan {
            for &(index, op, _) in &plan.reductions {
                arguments[index] = plan.total(builder, op, start.arguments[index], arguments[index]);
            }
        }
        builder.jump_with(self.counted.body, &arguments);
    }

    fn vector_trip(
        &self,
        builder: &mut Builder,
        plan: &VectorPlan,
        arguments: &[Value],
        fixed: &Map<Value, Value>,
    ) -> Vec<Value> {
        let body = builder.function.blocks[self.counted.body].clone();
        let mut scalars: Map<Value, Value> = body.params.iter().copied().zip(arguments.iter().copied()).collect();
        for &inst in body.insts.iter().filter(|&&inst| self.shapes.get(inst) != Shape::Varying) {
            let copy = fixed
                .get(&inst)
                .copied()
                .unwrap_or_else(|| builder.copy_inst(inst, |operand| copy_of(&scalars, operand)));
            scalars.insert(inst, copy);
        }
        let mut trip = VectorTrip { plan, shapes: &self.shapes, scalars: &scalars, vectors: Map::new() };
        for &inst in body.insts.iter().filter(|&&inst| self.shapes.get(inst) == Shape::Varying) {
            trip.run(builder, inst);
        }
        let lanes = builder.int(Type::I64, plan.lanes());
        let mut next = self.all_advanced(builder, arguments, lanes);
        for &(index, op, operand) in &plan.reductions {
            let operand = trip.vector(builder, operand);
            next[index] = builder.binary(op, arguments[index], operand);
        }
        next
    }
}
