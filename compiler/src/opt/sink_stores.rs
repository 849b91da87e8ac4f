//! Where every way into a block of a loop ends by storing to the same place, stores once in that block instead. The
//! branches then only choose a value, which `selects` may do without them. Needs `dead_code` afterwards.

use super::context::Context;
use crate::ir::cfg::{Predecessors, on_cycles};
use crate::ir::{Access, Address, BlockId, Builder, Effects, Exit, Function, Op, Type, Value};

const MAX_WAYS_IN: usize = 4;
const MAX_ARM_INSTS: usize = 16;

/// A block that ends with a store, and jumps on.
struct Arm {
    block: BlockId,
    store: Value,
    address: Address,
    stored: Value,
}

pub fn run(cx: &Context, function: &mut Function) -> bool {
    if !function.has_cycle() {
        return false;
    }
    let (predecessors, mut changed) = (Predecessors::of(function), false);
    for join in on_cycles(function).iter() {
        let sources = predecessors.get(join);
        if !(2..=MAX_WAYS_IN).contains(&sources.len()) {
            continue;
        }
        let arms: Option<Vec<Arm>> = sources.iter().map(|&block| arm(cx, function, block, join)).collect();
        let Some(arms) = arms.filter(|arms| arms.iter().all(|arm| store_alike(function, &arms[0], arm))) else {
            continue;
        };
        let stored = function.add_param(join, function.ty(arms[0].stored));
        let (first, loc) = (function.blocks[arms[0].block].insts.clone(), function.insts[arms[0].store].loc);
        Builder::insert(function, join, 0, |builder| {
            builder.loc = loc;
            let base = recompute(builder, &first, arms[0].address.base);
            builder.emit(Op::Store(Access::Plain, Address { base, ..arms[0].address }, stored), Type::Void);
        });
        for arm in arms {
            let block = &mut function.blocks[arm.block];
            block.insts.retain(|&inst| inst != arm.store);
            block.edges[0].args.push(arm.stored);
        }
        changed = true;
    }
    changed
}

/// Nothing else in the arm may write, or trap in another way than a bad address does, so the order cannot be seen.
fn arm(cx: &Context, function: &Function, id: BlockId, join: BlockId) -> Option<Arm> {
    let block = &function.blocks[id];
    if id >= join
        || block.exit != Exit::Jump
        || block.handler != function.blocks[join].handler
        || block.insts.len() > MAX_ARM_INSTS
    {
        return None;
    }
    let mut effective = block.insts.iter().copied().filter(|&inst| cx.effects(function, inst) != Effects::NONE);
    let store = effective.next_back()?;
    let Op::Store(Access::Plain, address, stored) = function.op(store) else { return None };
    let only_loads = effective.all(|inst| matches!(function.op(inst), Op::Load(Access::Plain | Access::Invariant, _)));
    only_loads.then_some(Arm { block: id, store, address, stored })
}

fn store_alike(function: &Function, a: &Arm, b: &Arm) -> bool {
    let blocks = [a, b].map(|arm| &function.blocks[arm.block]);
    let is_own = |side: usize, value: Value| blocks[side].insts.contains(&value);
    let mut pending = vec![(a.address.base, b.address.base)];
    for _ in 0..MAX_ARM_INSTS {
        let Some((x, y)) = pending.pop() else {
            return a.address.offset == b.address.offset && function.ty(a.stored) == function.ty(b.stored);
        };
        match (function.op(x), function.op(y)) {
            // What both arms can see from outside, the block after them can too.
            _ if x == y => {}
            _ if !is_own(0, x) || !is_own(1, y) || function.ty(x) != function.ty(y) => return false,
            (Op::Unary(op, x), Op::Unary(other, y)) if op == other => pending.push((x, y)),
            (Op::Binary(op, x, p), Op::Binary(other, y, q)) if op == other => pending.extend([(x, y), (p, q)]),
            (Op::Load(_, x), Op::Load(_, y)) if x.offset == y.offset => pending.push((x.base, y.base)),
            _ => return false,
        }
    }
    false
}

/// Computes again as much of a value as the given instructions did.
fn recompute(builder: &mut Builder, insts: &[Value], value: Value) -> Value {
    if !insts.contains(&value) {
        return value;
    }
    let mut op = builder.function.op(value);
    op.for_each_inline_operand(|operand| *operand = recompute(builder, insts, *operand));
    builder.emit(op, builder.ty(value))
}
