//! Sends an edge straight past a test whose outcome its arguments decide, as when an inlined function returns `None`
//! to a `match`. Needs `promote` afterwards.
//!
//! Invariant: no edge is threaded through the head of a loop, which would give the loop a second way in.

use super::context::Context;
use super::duplicate::Duplicator;
use crate::ir::{BlockId, Function, Op, Value, evaluate};
use crate::support::{Arena, Id};

const MAX_COPIED_INSTS: usize = 8;

pub fn run(_: &Context, function: &mut Function) -> bool {
    let is_candidate = |block: &crate::ir::Block| {
        !block.params.is_empty() && block.exit.tested().is_some() && block.insts.len() <= MAX_COPIED_INSTS
    };
    if !function.blocks.values().skip(1).any(is_candidate) {
        return false;
    }
    let count = function.blocks.len();
    let mut incoming: Arena<BlockId, Vec<(BlockId, usize)>> = Arena::filled(count, Vec::new());
    let mut is_open: Arena<BlockId, bool> = function.blocks.values().map(is_candidate).collect();
    for (id, block) in function.blocks.iter() {
        for (index, edge) in block.edges.iter().enumerate() {
            is_open[edge.target] &= edge.target > id;
            if is_open[edge.target] {
                incoming[edge.target].push((id, index));
            }
        }
    }

    let mut duplicator = Duplicator::default();
    for id in (0..count).map(BlockId::from_index).filter(|&id| is_open[id]) {
        for (from, edge) in std::mem::take(&mut incoming[id]) {
            let Some(taken) = outcome(function, from, edge) else { continue };
            let copy = duplicator.duplicate(function, from, edge);
            function.blocks[copy].keep_only_edge(taken);
            incoming[function.blocks[copy].edges[0].target].push((copy, 0));
        }
    }
    let changed = function.blocks.len() > count;
    if changed {
        duplicator.finish(function);
    }
    changed
}

/// The edge by which the target of this edge would be left.
fn outcome(function: &Function, from: BlockId, edge: usize) -> Option<usize> {
    let source = &function.blocks[from];
    let args = &source.edges[edge].args;
    let block = &function.blocks[source.edges[edge].target];
    let bits_on_edge = |arg: Value| match source.exit {
        crate::ir::Exit::Branch(condition) if condition == arg => Some(u64::from(edge == 0)),
        _ => function.as_constant(arg),
    };
    let mut known: Vec<(Value, u64)> =
        block.params.iter().zip(args).filter_map(|(&param, &arg)| Some((param, bits_on_edge(arg)?))).collect();
    if known.is_empty() {
        return None;
    }
    let bits_of = |known: &[(Value, u64)], value: Value| {
        function.as_constant(value).or_else(|| known.iter().find(|entry| entry.0 == value).map(|entry| entry.1))
    };
    for &inst in &block.insts {
        if let Some(bits) = compute(function, inst, |value| bits_of(&known, value)) {
            known.push((inst, bits));
        }
    }
    Some(block.exit.edge_taken(bits_of(&known, block.exit.tested()?)?))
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
