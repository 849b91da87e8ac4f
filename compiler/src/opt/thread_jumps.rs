//! Sends an edge straight past a test whose outcome is known on it, from its arguments or from the tests that led to
//! it: as when an inlined function returns `None` to a `match`. Needs `promote` afterwards.
//!
//! Invariant: no edge is threaded through the head of a loop, which would give the loop a second way in.

use super::context::Context;
use super::duplicate::Duplicator;
use super::loops::condition_of;
use crate::ir::{BlockId, Exit, Function, Op, Value, evaluate};
use crate::support::Arena;

const MAX_COPIED_INSTS: usize = 8;
/// How many earlier tests are consulted.
const MAX_HISTORY: usize = 4;

/// A block, and the number of one of its edges.
type Source = (BlockId, usize);

pub fn run(_: &Context, function: &mut Function) -> bool {
    let count = function.blocks.len();
    let mut ways_in: Arena<BlockId, (u32, Source)> = Arena::filled(count, (0, (Function::ENTRY, 0)));
    let mut is_open: Arena<BlockId, bool> = function
        .blocks
        .values()
        .map(|block| block.exit.tested().is_some() && block.insts.len() <= MAX_COPIED_INSTS)
        .collect();
    for (id, block) in function.blocks.iter() {
        for (index, edge) in block.edges.iter().enumerate() {
            is_open[edge.target] &= edge.target > id;
            ways_in[edge.target] = (ways_in[edge.target].0 + 1, (id, index));
        }
    }
    let mut pending: Vec<(BlockId, Source)> = Vec::new();
    for (id, block) in function.blocks.iter() {
        let joins =
            block.edges.iter().enumerate().filter(|(_, edge)| is_open[edge.target] && ways_in[edge.target].0 > 1);
        pending.extend(joins.map(|(index, edge)| (edge.target, (id, index))));
    }
    // Earlier targets first, so that a block is copied while its edges still lead to originals.
    pending.sort_by_key(|&(target, _)| target);
    let only_sources: Arena<BlockId, Option<Source>> =
        ways_in.values().map(|&(ways, source)| (ways == 1).then_some(source)).collect();
    let mut plans: Vec<(Source, usize)> = Vec::new();
    let mut known = Vec::new();
    for (_, source) in pending {
        plans.extend(outcome(function, source, &only_sources, &mut known).map(|taken| (source, taken)));
    }
    if plans.is_empty() {
        return false;
    }

    let mut duplicator = Duplicator::default();
    for ((from, edge), taken) in plans {
        duplicator.duplicate(function, from, edge, Some(taken));
    }
    duplicator.finish(function);
    true
}

/// The edge by which the target of this edge would be left.
fn outcome(
    function: &Function,
    source: Source,
    only_sources: &Arena<BlockId, Option<Source>>,
    known: &mut Vec<(Value, u64)>,
) -> Option<usize> {
    let edge = &function.blocks[source.0].edges[source.1];
    let block = &function.blocks[edge.target];
    let history = || std::iter::successors(Some(source), |earlier| only_sources[earlier.0]).take(MAX_HISTORY);
    let incoming = |value: Value| edge.passed_for(&block.params, value);
    known.clear();
    for (from, number) in history() {
        if let Exit::Branch(condition) = function.blocks[from].exit {
            known.push((condition, u64::from(number == 0)));
        }
    }
    let bits_of = |known: &[(Value, u64)], value: Value| {
        let value = incoming(value);
        function.as_constant(value).or_else(|| known.iter().find(|entry| entry.0 == value).map(|entry| entry.1))
    };
    for &inst in &block.insts {
        let was_tested = || {
            let Op::Compare(cond, a, b) = function.op(inst) else { return None };
            let operands = (incoming(a), incoming(b));
            let (held, ..) = history()
                .filter_map(|earlier| condition_of(function, earlier))
                .find(|test| (test.1, test.2) == operands)?;
            if held == cond { Some(1) } else { (held.negated() == Some(cond)).then_some(0) }
        };
        if let Some(bits) = compute(function, inst, |value| bits_of(known, value)).or_else(was_tested) {
            known.push((inst, bits));
        }
    }
    Some(block.exit.edge_taken(bits_of(known, block.exit.tested()?)?))
}

fn compute(function: &Function, inst: Value, bits: impl Fn(Value) -> Option<u64>) -> Option<u64> {
    let ty = function.ty(inst);
    match function.op(inst) {
        _ if !ty.is_int() => None,
        Op::Unary(op, a) => evaluate::unary(op, function.ty(a), ty, bits(a)?),
        Op::Binary(op, a, b) => evaluate::binary(op, ty, bits(a)?, bits(b)?),
        Op::Compare(cond, a, b) => Some(evaluate::compare(cond, function.ty(a), bits(a)?, bits(b)?).into()),
        Op::Select(condition, a, b) => bits(if bits(condition)? != 0 { a } else { b }),
        _ => None,
    }
}
