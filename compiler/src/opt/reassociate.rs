//! Regroups a chain of one associative integer operation, in a loop or a long block, so that what is ready soonest is combined first.
//! That shortens the path from one trip to the next, and gathers the invariant terms for `hoist`.

use super::context::Context;
use super::loops::Nest;
use crate::ir::cfg::LoopId;
use crate::ir::{BinaryOp, Builder, Function, Op, Type, Value};
use crate::support::{Arena, BitSet, Map};

const MAX_TERMS: usize = 16;
/// When a value that comes round the loop is taken to be ready. Counters, and the loads that they index, run ahead.
const CARRIED_TIME: u32 = 8;

/// Outside loops, a shorter block has no path worth shortening.
const LONG_BLOCK_INSTS: usize = 100;

pub fn run(_: &Context, function: &mut Function) -> bool {
    if !function.has_cycle() && function.blocks.values().all(|block| block.insts.len() < LONG_BLOCK_INSTS) {
        return false;
    }
    let mut uses: Arena<Value, u32> = Arena::filled(function.insts.len(), 0);
    function.for_each_use(|value| uses[value] += 1);
    let is_inner = |function: &Function, op: BinaryOp, value: Value| {
        uses.get(value) == Some(&1) && operation(function, value) == Some(op)
    };
    let nest = Nest::of(function);
    let mut times: Arena<Value, u32> = Arena::filled(function.insts.len(), 0);
    let mut absorbed = BitSet::new(0);
    let mut chains: Map<Value, Vec<(u32, Value)>> = Map::new();
    for (id, block) in function.blocks.iter() {
        let around = nest.loops.innermost(id);
        if around.is_none() && block.insts.len() < LONG_BLOCK_INSTS {
            continue;
        }
        for (index, &param) in block.params.iter().enumerate() {
            let counts =
                around.is_some_and(|around| id == nest.header(around) && is_counter(function, &nest, around, index));
            times[param] = if counts { 1 } else { CARRIED_TIME };
        }
        let time_of = |times: &Arena<Value, u32>, value: Value| {
            if around.is_some_and(|around| nest.is_invariant(around, value)) { 0 } else { times[value] }
        };
        for &inst in &block.insts {
            let mut ready = 0;
            function.for_each_operand(inst, |operand| ready = ready.max(time_of(&times, operand)));
            times[inst] = ready + 1;
            let Some(op) = operation(function, inst) else { continue };
            let mut terms = Vec::new();
            function.for_each_operand(inst, |operand| match chains.get(&operand) {
                Some(inner)
                    if is_inner(function, op, operand) && nest.homes[operand] == id && inner.len() < MAX_TERMS =>
                {
                    absorbed.insert(operand);
                    terms.extend_from_slice(inner);
                }
                _ => terms.push((time_of(&times, operand), operand)),
            });
            chains.insert(inst, terms);
        }
    }

    let is_worth_it = |inst: Value, terms: &[(u32, Value)]| {
        terms.len() > 2 && !absorbed.contains(inst) && combine(terms.to_vec(), |a, _| a).0 < times[inst]
    };
    if !chains.iter().any(|(&inst, terms)| is_worth_it(inst, terms)) {
        return false;
    }
    let mut rebuilt: Map<Value, Value> = Map::new();
    Builder::rewrite(function, |builder, inst| {
        let (terms, op) =
            (chains.get(&inst).filter(|terms| is_worth_it(inst, terms))?, operation(&builder.function, inst)?);
        let terms = terms.iter().map(|&(time, term)| (time, rebuilt.get(&term).copied().unwrap_or(term))).collect();
        let (_, value) = combine(terms, |a, b| {
            if builder.function.op(a).is_leaf() { builder.binary(op, b, a) } else { builder.binary(op, a, b) }
        });
        rebuilt.insert(inst, value);
        Some(value)
    });
    true
}

fn operation(function: &Function, value: Value) -> Option<BinaryOp> {
    match function.op(value) {
        // A constant stays outermost where an address could take it.
        Op::Binary(op @ (BinaryOp::Add | BinaryOp::And | BinaryOp::Or | BinaryOp::Xor), _, b)
            if function.ty(b) != Type::I64 || function.as_constant(b).is_none() =>
        {
            Some(op)
        }
        _ => None,
    }
}

fn is_counter(function: &Function, nest: &Nest, id: LoopId, index: usize) -> bool {
    let param = function.blocks[nest.header(id)].params[index];
    nest.latches(id).all(|(latch, edge)| {
        let next = function.op(function.blocks[latch].edges[edge].args[index]);
        matches!(next, Op::Binary(BinaryOp::Add | BinaryOp::PointerAdd, counter, step) if counter == param && nest.is_invariant(id, step))
    })
}

/// Joins the two earliest terms until one is left. Yields it, with the time at which it is ready.
fn combine(mut terms: Vec<(u32, Value)>, mut join: impl FnMut(Value, Value) -> Value) -> (u32, Value) {
    loop {
        terms.sort_by_key(|&(time, _)| time);
        let &[(_, a), (time, b), ..] = &terms[..] else { return terms[0] };
        terms.splice(..2, [(if time == 0 { 0 } else { time + 1 }, join(a, b))]);
    }
}
