//! Cleans up the control flow: drops parameters that always get the same value and handlers that nothing can reach,
//! skips empty blocks, and joins a block to its only predecessor.

use super::context::Context;
use crate::ir::cfg::Predecessors;
use crate::ir::{Block, BlockId, Edge, Effects, Exit, Function, Op, Replacements, Value};
use crate::support::{Arena, BitSet};

pub fn run(cx: &Context, function: &mut Function) -> bool {
    if function.blocks.len() == 1 {
        return false;
    }
    let mut reshaped = sorted_if(drop_idle_handlers(cx, function), function);
    reshaped |= sorted_if(skip_empty_blocks(function), function);
    let predecessors = Predecessors::of(function);
    let dropped = drop_trivial_parameters(function, &predecessors);
    sorted_if(join_chains(function, &predecessors), function) || reshaped || dropped
}

fn sorted_if(changed: bool, function: &mut Function) -> bool {
    if changed {
        function.sort_blocks();
    }
    changed
}

fn drop_idle_handlers(cx: &Context, function: &mut Function) -> bool {
    let mut awaited = BitSet::new(0);
    for block in function.blocks.values() {
        if let Some(handler) = block.handler
            && !awaited.contains(handler)
            && block.insts.iter().any(|&inst| cx.effects(function, inst).has(Effects::TRAPS))
        {
            awaited.insert(handler);
        }
    }
    let mut changed = false;
    for block in function.blocks.values_mut() {
        changed |= block.handler.take_if(|handler| !awaited.contains(*handler)).is_some();
    }
    changed
}

fn skip_empty_blocks(function: &mut Function) -> bool {
    let mut ways_in: Arena<BlockId, u32> = Arena::filled(function.blocks.len(), 0);
    for (id, block) in function.blocks.iter() {
        for edge in block.edges.iter().filter(|edge| edge.target > id) {
            ways_in[edge.target] += 1;
        }
    }
    let mut changed = false;
    // Last block first, so that each block's own edge already leads to the end of its chain.
    for id in function.blocks.ids().rev() {
        for index in 0..function.blocks[id].edges.len() {
            let edge = &function.blocks[id].edges[index];
            let empty = &function.blocks[edge.target];
            if edge.target <= id || !empty.insts.is_empty() || empty.exit != Exit::Jump || empty.cold {
                continue;
            }
            let onward = &empty.edges[0];
            // If the empty block dominates the next, its parameters may be used further on.
            if empty.params.is_empty() || onward.target < edge.target || ways_in[onward.target] > 1 {
                let pass_on = |&arg: &Value| edge.passed_for(&empty.params, arg);
                let shortcut = Edge { target: onward.target, args: onward.args.iter().map(pass_on).collect() };
                function.blocks[id].edges[index] = shortcut;
                changed = true;
            }
        }
        let block = &mut function.blocks[id];
        if block.edges.len() > 1 && block.edges.iter().all(|edge| *edge == block.edges[0]) {
            block.keep_only_edge(0);
            // These may have been all its ways in.
            ways_in[block.edges[0].target] = 0;
            changed = true;
        }
    }
    changed
}

fn drop_trivial_parameters(function: &mut Function, predecessors: &Predecessors) -> bool {
    let mut replacements = Replacements::new(function);
    let mut changed = false;
    // A second round settles a parameter that passes through an inner loop unchanged.
    for _ in 0..3 {
        let mut found = false;
        for id in function.blocks.ids().skip(1) {
            for (index, &param) in function.blocks[id].params.iter().enumerate() {
                let incoming = predecessors.edges(function, id).map(|edge| replacements.get(edge.args[index]));
                if replacements.get(param) == param
                    && let Some(only) = only_value(function, incoming.filter(|&value| value != param))
                {
                    replacements.set(param, only);
                    found = true;
                }
            }
        }
        changed |= found;
        if !found {
            break;
        }
    }
    if changed {
        function.retain_params(|param| replacements.get(param) == param);
        function.map_uses(|value| replacements.get(value));
    }
    changed
}

/// The one value that can stand for all that come in to a parameter, if there is one.
pub fn only_value(function: &Function, incoming: impl Iterator<Item = Value>) -> Option<Value> {
    let (mut only, mut undefined) = (None, None);
    for value in incoming {
        if function.op(value) == Op::Undefined {
            undefined = Some(value);
        } else if *only.get_or_insert(value) != value {
            return None;
        }
    }
    // Along an edge that brings nothing, only a leaf is sure to be available.
    match only {
        Some(value) => (undefined.is_none() || function.op(value).is_leaf()).then_some(value),
        None => undefined,
    }
}

fn join_chains(function: &mut Function, predecessors: &Predecessors) -> bool {
    let mut changed = false;
    for id in function.blocks.ids() {
        while function.blocks[id].exit == Exit::Jump {
            let (block, target) = (&function.blocks[id], function.blocks[id].edges[0].target);
            let next = &function.blocks[target];
            let can_join = block.handler == next.handler || (next.insts.is_empty() && next.handler.is_none());
            if predecessors.get(target).len() != 1 || !next.params.is_empty() || !can_join {
                break;
            }
            let Block { mut insts, exit, exit_loc, edges, .. } = std::mem::take(&mut function.blocks[target]);
            let block = &mut function.blocks[id];
            block.insts.append(&mut insts);
            (block.exit, block.exit_loc, block.edges) = (exit, exit_loc, edges);
            changed = true;
        }
    }
    changed
}
