//! Drops moves whose destination already has the value, and reloads from a register that still has it.
//!
//! It knows only of recent moves, along a run of blocks that can be entered only at its top.

use super::{Allocation, Move};
use crate::codegen::machine::{Body, Location};
use crate::codegen::registers::{RegSet, RegisterFile};

const REMEMBERED_MOVES: usize = 8;

pub fn drop_redundant_moves(body: &Body, file: &RegisterFile, allocation: &mut Allocation) {
    let tracked = file.ints.all.union(file.floats.all);
    // The two places of each still agree.
    let mut recent: Vec<Move> = Vec::new();
    let moves = std::mem::take(&mut allocation.moves);
    let mut rest = &moves[..];
    for (index, block) in body.blocks.iter().enumerate() {
        if body.flow.nodes[index].is_landing
            || !matches!(body.flow.predecessors.get(index), &[from] if from as usize + 1 == index)
        {
            recent.clear();
        }
        for position in block.instructions.start..block.instructions.end {
            while let Some((&(_, step), later)) = rest.split_first().filter(|(first, _)| first.0 == position) {
                rest = later;
                if let Some(step) = improved(step, &recent) {
                    remember(step, &mut recent, tracked);
                    allocation.moves.push((position, step));
                }
            }
            if recent.is_empty() {
                continue;
            }
            let instruction = body.instructions[position as usize];
            let mut written = instruction.clobbers.union(instruction.reserves);
            for operand in instruction.operands.indices().filter(|&operand| body.operands[operand].role.defines()) {
                if let Location::Reg(reg) = allocation.locations[operand] {
                    written.insert(reg);
                }
            }
            let is_written = |location: Location| matches!(location, Location::Reg(reg) if written.contains(reg));
            recent.retain(|known| !is_written(known.from) && !is_written(known.to));
        }
    }
}

fn improved(step: Move, recent: &[Move]) -> Option<Move> {
    let mut from = step.from;
    for known in recent.iter().filter(|known| known.class == step.class) {
        let twin = if known.from == step.from { known.to } else { known.from };
        if known.from != step.from && known.to != step.from {
            continue;
        }
        if twin == step.to {
            return None;
        }
        if matches!((step.from, twin), (Location::Spill(_), Location::Reg(_))) {
            from = twin;
        }
    }
    Some(Move { from, ..step })
}

fn remember(step: Move, recent: &mut Vec<Move>, tracked: RegSet) {
    recent.retain(|known| known.from != step.to && known.to != step.to);
    let is_stable = |location: Location| match location {
        Location::Reg(reg) => tracked.contains(reg),
        other => matches!(other, Location::Spill(_) | Location::Constant(_)),
    };
    if is_stable(step.from) && is_stable(step.to) {
        if recent.len() == REMEMBERED_MOVES {
            recent.remove(0);
        }
        recent.push(step);
    }
}
