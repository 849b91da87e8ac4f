//! Moves a loop's test from its top to its bottom, by giving the way in its own copy. A trip then takes one branch,
//! and the body is sure to run once the loop is entered. Needs `promote` afterwards.

use super::Nest;
use crate::ir::cfg::cold_blocks;
use crate::ir::{BlockId, Exit, Function};
use crate::opt::context::Context;
use crate::opt::duplicate::Duplicator;

const MAX_COPIED_INSTS: usize = 12;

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
        duplicator.duplicate(function, preheader, 0);
    }
    duplicator.finish(function);
    true
}
