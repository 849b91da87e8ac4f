//! Moves a loop's test from its top to its bottom, by giving the way in its own copy. A trip then takes one branch,
//! and the body is sure to run once the loop is entered. Needs `promote` afterwards.

use super::Nest;
use crate::ir::cfg::{Predecessors, cold_blocks};
use crate::ir::{BinaryOp, BlockId, Effects, Exit, Function, Op, Value};
use crate::opt::context::Context;
use crate::opt::duplicate::Duplicator;

const MAX_COPIED_INSTS: usize = 12;
const MAX_STEP_INSTS: usize = 2;

/// Moves a step that follows the loop's test to just before it, so that the test itself can jump back.
pub fn step_before_test(cx: &Context, function: &mut Function) -> bool {
    let predecessors = Predecessors::of(function);
    let mut changed = false;
    for id in function.blocks.ids() {
        let (latch, &[test]) = (&function.blocks[id], predecessors.get(id)) else { continue };
        let is_step = |&inst: &Value| {
            matches!(function.op(inst), Op::Binary(BinaryOp::Add | BinaryOp::PointerAdd, ..) | Op::Unary(..))
                && cx.effects(function, inst) == Effects::NONE
        };
        if latch.exit == Exit::Jump
            && latch.edges[0].target < id
            && latch.params.is_empty()
            && matches!(function.blocks[test].exit, Exit::Branch(_))
            && function.blocks[test].handler != Some(id)
            && (1..=MAX_STEP_INSTS).contains(&latch.insts.len())
            && latch.insts.iter().all(is_step)
        {
            let mut steps = std::mem::take(&mut function.blocks[id].insts);
            function.blocks[test].insts.append(&mut steps);
            changed = true;
        }
    }
    changed
}

pub fn run(_: &Context, function: &mut Function) -> bool {
    let nest = Nest::of(function);
    let cold = cold_blocks(function);
    let mut entries = Vec::new();
    for id in nest.loops.loops.ids() {
        let Some(preheader) = nest.preheader(function, id) else { continue };
        // A failing check is not the loop's own way out.
        let leaves = |block: BlockId| {
            let block = &function.blocks[block];
            let is_way_out = |target: BlockId| !nest.loops.contains(id, target) && !cold.contains(target);
            matches!(block.exit, Exit::Branch(_)) && block.edges.iter().any(|edge| is_way_out(edge.target))
        };
        let header = nest.header(id);
        if leaves(header)
            && function.blocks[header].insts.len() <= MAX_COPIED_INSTS
            && !nest.latches(id).all(|latch| leaves(latch.0))
        {
            entries.push(preheader);
        }
    }
    if entries.is_empty() {
        return false;
    }
    let mut duplicator = Duplicator::default();
    for preheader in entries {
        duplicator.duplicate(function, preheader, 0, None);
    }
    duplicator.finish(function);
    true
}
