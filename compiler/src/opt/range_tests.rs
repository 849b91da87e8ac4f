//! Joins two branches in a row that test one integer against a lower and an upper bound, as in `(c >= 'a') and
//! (c <= 'z')`. Each alone may be hard to predict where the two together are not.

use super::context::Context;
use super::loops::condition_of;
use crate::ir::cfg::Predecessors;
use crate::ir::{BinaryOp, BlockId, Builder, Cond, Function, Value};

/// What an edge says of a value: that it lies from `low` to `high`, as a signed or an unsigned number.
struct Bounds {
    value: Value,
    signed: bool,
    low: i128,
    high: i128,
}

pub fn run(_: &Context, function: &mut Function) -> bool {
    let mut predecessors = None;
    let mut changed = false;
    for id in function.blocks.ids() {
        let mut pairs = [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter();
        let Some((second, inside, bounds)) = pairs.find_map(|(first, second)| joined(function, id, first, second))
        else {
            continue;
        };
        if predecessors.get_or_insert_with(|| Predecessors::of(function)).get(second).len() != 1 {
            continue;
        }
        let mut block = std::mem::take(&mut function.blocks[second]);
        function.blocks[id].insts.append(&mut block.insts);
        Builder::append(function, id, |builder| {
            let offset = builder.binary_constant(BinaryOp::Sub, bounds.value, bounds.low as i64);
            let is_inside = builder.compare_constant(Cond::UnsignedLe, offset, (bounds.high - bounds.low) as i64);
            builder.branch(is_inside, block.edges[inside].clone(), block.edges[1 - inside].clone());
        });
        changed = true;
    }
    if changed {
        function.sort_blocks();
    }
    changed
}

/// The block that an edge leads to, one of that block's edges, and the bounds that hold along both. Their other edges
/// must be the same.
fn joined(function: &Function, id: BlockId, edge: usize, next_edge: usize) -> Option<(BlockId, usize, Bounds)> {
    let (outer, block) = (bounds_on(function, id, edge)?, &function.blocks[id]);
    let next_id = block.edges[edge].target;
    let (inner, next) = (bounds_on(function, next_id, next_edge)?, &function.blocks[next_id]);
    let only_tests = next.params.is_empty() && next.insts.iter().all(|&inst| next.exit.tested() == Some(inst));
    let bounds = Bounds { low: outer.low.max(inner.low), high: outer.high.min(inner.high), ..outer };
    let fits = (inner.value, inner.signed) == (outer.value, outer.signed) && bounds.low <= bounds.high;
    (fits && only_tests && next_id > id && block.edges[1 - edge] == next.edges[1 - next_edge])
        .then_some((next_id, next_edge, bounds))
}

fn bounds_on(function: &Function, id: BlockId, edge: usize) -> Option<Bounds> {
    let (cond, value, bound) = condition_of(function, (id, edge))?;
    let (ty, bits, signed) = (function.ty(value), function.as_constant(bound)?, cond.is_signed());
    let bound = if signed { i128::from(ty.signed(bits)) } else { i128::from(bits) };
    let lowest = if signed { -1 - i128::from(ty.mask() >> 1) } else { 0 };
    let highest = lowest + i128::from(ty.mask());
    let (low, high) = match cond.with_sign(true) {
        Cond::SignedLt => (lowest, bound - 1),
        Cond::SignedLe => (lowest, bound),
        Cond::SignedGt => (bound + 1, highest),
        Cond::SignedGe => (bound, highest),
        _ => return None,
    };
    Some(Bounds { value, signed, low, high })
}
