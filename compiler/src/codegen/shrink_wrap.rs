//! Finds early exits that can return before the function's frame is made.
//!
//! The blocks that run before the prologue are "bare". The allocator keeps callee-saved registers out of them, and
//! the plan is dropped if it had to spill there.

use super::allocator::Allocation;
use super::machine::{Body, Location};

/// Bare code has fewer registers, so there must not be much of it.
const MOST_INSTRUCTIONS: usize = 80;
const MOST_PROLOGUES: usize = 3;

/// Marks the bare nodes, given those that need the frame and those that return.
pub fn plan(body: &mut Body, mut is_framed: Vec<bool>, returns: impl Fn(usize) -> bool) {
    let flow = &body.flow;
    if !is_framed.contains(&true) || flow.nodes.iter().any(|node| node.is_landing) {
        return;
    }
    let mut pending: Vec<u32> = (0..flow.nodes.len())
        .filter(|&node| is_framed[node] || flow.nodes[node].innermost_loop.is_some())
        .map(|node| node as u32)
        .collect();
    is_framed.fill(false);
    while let Some(node) = pending.pop() {
        let node = node as usize;
        if node == 0 {
            return;
        }
        if !std::mem::replace(&mut is_framed[node], true) {
            pending.extend_from_slice(flow.successors.get(node));
            // The moves on a jump are made before it, so a prologue can follow only a branch.
            pending.extend(
                flow.predecessors.get(node).iter().filter(|&&from| flow.successors.get(from as usize).len() == 1),
            );
        }
    }
    let bare: Vec<usize> = (0..flow.nodes.len()).filter(|&node| !is_framed[node]).collect();
    let size: usize = bare.iter().map(|&node| body.blocks[node].instructions.indices().len()).sum();
    let prologues =
        bare.iter().flat_map(|&node| flow.successors.get(node)).filter(|&&to| is_framed[to as usize]).count();
    if size <= MOST_INSTRUCTIONS
        && prologues <= MOST_PROLOGUES
        && bare.iter().any(|&node| node < flow.first_cold && returns(node))
    {
        for node in bare {
            body.flow.nodes[node].is_bare = true;
        }
    }
}

/// Drops the plan if a bare node turned out to need the frame.
pub fn confirm(body: &mut Body, allocation: &Allocation) {
    let needs_frame = |location: Location| match location {
        Location::Reg(reg) => allocation.saved.contains(reg),
        other => matches!(other, Location::Spill(_)),
    };
    let is_broken = body.blocks.iter().zip(&body.flow.nodes).filter(|(_, node)| node.is_bare).any(|(block, _)| {
        let moves =
            allocation.first_move_from(block.instructions.start)..allocation.first_move_from(block.instructions.end);
        let mut operands =
            body.instructions[block.instructions.indices()].iter().flat_map(|found| found.operands.indices());
        allocation.moves[moves].iter().any(|(_, step)| needs_frame(step.from) || needs_frame(step.to))
            || operands.any(|operand| needs_frame(allocation.locations[operand]))
    });
    if is_broken {
        body.flow.nodes.iter_mut().for_each(|node| node.is_bare = false);
    }
}
