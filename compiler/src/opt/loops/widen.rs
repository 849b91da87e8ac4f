//! Counts in 64 bits where a narrower counter is extended on every trip, as an index is, and provably never wraps.

use super::{Nest, condition_of};
use crate::ir::cfg::LoopId;
use crate::ir::{BinaryOp, BlockId, Builder, Cond, Exit, Function, Op, Replacements, Type, UnaryOp, Value};
use crate::opt::context::Context;
use crate::support::Map;

struct Counter {
    param: Value,
    /// The parameter's place in the header.
    index: usize,
    /// 1 or -1.
    step: i64,
    signed: bool,
    /// Whether even the step that leaves the loop cannot wrap.
    always_has_room: bool,
}

impl Counter {
    /// `counter limit other` holds only if the counter can take another step.
    fn limit(&self) -> Cond {
        let below = if self.signed { Cond::SignedLt } else { Cond::UnsignedLt };
        if self.step > 0 { below } else { below.swapped() }
    }
}

pub fn run(_: &Context, function: &mut Function) -> bool {
    let mut extensions: Map<Value, Vec<Value>> = Map::new();
    for &inst in function.blocks.values().flat_map(|block| &block.insts) {
        if let Op::Unary(UnaryOp::SignExtend | UnaryOp::ZeroExtend, narrow) = function.op(inst)
            && function.op(narrow) == Op::Param
            && function.ty(inst) == Type::I64
        {
            extensions.get_or_default(narrow).push(inst);
        }
    }
    let nest = Nest::of(function);
    let mut found = Vec::new();
    for id in nest.loops.loops.ids() {
        let Some(preheader) = nest.preheader(function, id) else { continue };
        for (index, param) in function.blocks[nest.header(id)].params.iter().enumerate() {
            // A test of the value before the step keeps both values alive, so it is worth rewriting by itself.
            let tests = nest.latches(id).filter_map(|latch| condition_of(function, latch));
            let tested_as =
                tests.filter(|test| test.1 == *param || test.2 == *param).map(|test| test.0.is_signed()).next();
            let extended_as =
                extensions.get(param).map(|found| matches!(function.op(found[0]), Op::Unary(UnaryOp::SignExtend, _)));
            let Some(signed) = tested_as.or(extended_as).filter(|_| function.ty(*param).bytes() < 8) else { continue };
            found.extend(counter(function, &nest, id, index, signed).map(|counter| (id, preheader, counter)));
        }
    }

    let mut replacements = Replacements::new(function);
    for (id, preheader, counter) in &found {
        let wide = widen(function, &nest, *id, *preheader, counter, &mut replacements);
        // A counter that starts at zero or above and rises is the same under either extension.
        let first = function.as_signed_constant(function.blocks[*preheader].edges[0].args[counter.index]);
        let is_natural = counter.signed && counter.step > 0 && first.is_some_and(|first| first >= 0);
        for &extension in extensions.get(&counter.param).into_iter().flatten() {
            if is_natural || matches!(function.op(extension), Op::Unary(UnaryOp::SignExtend, _)) == counter.signed {
                replacements.set(extension, wide);
            }
        }
    }
    function.map_uses(|value| replacements.get(value));
    !found.is_empty()
}

fn counter(function: &Function, nest: &Nest, id: LoopId, index: usize, signed: bool) -> Option<Counter> {
    let param = function.blocks[nest.header(id)].params[index];
    let incoming = |(from, edge): (BlockId, usize)| function.blocks[from].edges[edge].args[index];
    let step_of = |latch| match function.op(incoming(latch)) {
        Op::Binary(BinaryOp::Add, counter, step) if counter == param => function.as_signed_constant(step),
        _ => None,
    };
    let step = step_of(nest.latches(id).next()?).filter(|step| matches!(step, 1 | -1))?;
    let counter = Counter { param, index, step, signed, always_has_room: false };
    let has_room = |source: (BlockId, usize), value: Value| {
        let ty = function.ty(value);
        let last = (if signed { ty.mask() >> 1 } else { ty.mask() }).wrapping_add(u64::from(step < 0)) & ty.mask();
        let is_bound = |cond: Cond, other: Value| {
            cond == counter.limit()
                || (Some(cond) == counter.limit().swapped().negated()
                    && function.as_constant(other).is_some_and(|bits| bits != last))
        };
        function.as_constant(value).is_some_and(|bits| bits != last)
            || nest.proves(function, source, |cond, a, b| a == value && is_bound(cond, b))
    };
    let always_has_room = nest.predecessors.sources(nest.header(id)).all(|source| has_room(source, incoming(source)));
    let never_wraps = always_has_room || nest.latches(id).all(|latch| has_room(latch, param));
    (never_wraps && nest.latches(id).all(|latch| step_of(latch) == Some(step)))
        .then_some(Counter { always_has_room, ..counter })
}

/// Adds the wide counter, and yields it. The narrow one becomes its low part.
fn widen(
    function: &mut Function,
    nest: &Nest,
    id: LoopId,
    preheader: BlockId,
    counter: &Counter,
    replacements: &mut Replacements,
) -> Value {
    let (header, ty) = (nest.header(id), function.ty(counter.param));
    let wide = function.add_param(header, Type::I64);
    let first = function.blocks[preheader].edges[0].args[counter.index];
    let first = Builder::append(function, preheader, |builder| builder.resize(first, Type::I64, counter.signed));
    function.blocks[preheader].edges[0].args.push(first);
    replacements.set(counter.param, Builder::insert(function, header, 0, |builder| builder.resize(wide, ty, false)));

    let mut steps = Map::new();
    for (latch, edge) in nest.latches(id) {
        let narrow_next = function.blocks[latch].edges[edge].args[counter.index];
        let next = *steps.get_or_insert_with(narrow_next, || {
            let home = nest.homes[narrow_next];
            let position = function.blocks[home].insts.iter().position(|&inst| inst == narrow_next).unwrap_or(0);
            Builder::insert(function, home, position, |builder| {
                builder.binary_constant(BinaryOp::Add, wide, counter.step)
            })
        });
        function.insts[narrow_next].op = Op::Unary(UnaryOp::Truncate, next);
        function.blocks[latch].edges[edge].args.push(next);
        // Testing the new wide value leaves one counter, and lets the old value die at the step.
        let Some((cond, a, b)) = condition_of(function, (latch, edge)) else { continue };
        let (cond, tested, bound) = if nest.is_invariant(id, b) { (cond, a, b) } else { (cond.swapped(), b, a) };
        let Some(inclusive) = counter.limit().swapped().negated() else { continue };
        let cond = match cond {
            _ if !nest.is_invariant(id, bound) => continue,
            _ if tested == counter.param && cond == counter.limit() => {
                if counter.step > 0 {
                    Cond::SignedLe
                } else {
                    Cond::SignedGe
                }
            }
            _ if tested == narrow_next
                && counter.signed
                && (cond == counter.limit() || cond == inclusive)
                && counter.always_has_room =>
            {
                cond
            }
            _ => continue,
        };
        let bound = Builder::append(function, preheader, |builder| builder.resize(bound, Type::I64, counter.signed));
        let cond = if edge == 0 { Some(cond) } else { cond.negated() };
        if let Some(cond) = cond {
            let test = Builder::append(function, latch, |builder| builder.compare(cond, next, bound));
            function.blocks[latch].exit = Exit::Branch(test);
        }
    }
    wide
}
