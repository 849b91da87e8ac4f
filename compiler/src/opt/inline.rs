//! Replaces calls by their callees' bodies, which have been optimised already.

use super::context::Context;
use super::copier::Copier;
use super::schedule::Optimised;
use super::tail_recursion::calls_itself;
use crate::ir::cfg::{Dominators, Loops, Predecessors, cold_blocks};
use crate::ir::{Block, BlockId, Callee, Edge, Exit, Function, Inlining, MachineOp, Op, Replacements, Value};
use crate::support::{Arena, BitSet};

// Sizes are in instructions, roughly.
const ORDINARY_SIZE: u32 = 24;
const HINTED_SIZE: u32 = 60;
const LOOP_BONUS: u32 = 60;
/// For an argument that is a constant or a slot's address, which is likely to fold or to leave memory.
const ARGUMENT_BONUS: u32 = 10;
const USED_ONCE_SIZE: u32 = 300;
/// What a function may grow to by inlining itself.
const RECURSIVE_SIZE: u32 = 200;
const MAX_RECURSIVE_LEVELS: usize = 3;
/// Once a caller has grown by this much, it takes only what is no larger than the call.
const MAX_GROWTH: u32 = 4000;
/// Functions that must be inlined can double in size at every level of calls.
const MAX_FORCED_SIZE: u32 = 4000;
/// A large frame would burden every level of a recursion, even those that do not make the call.
const MAX_FRAME_BYTES: u64 = 512;

pub struct Cost {
    size: u32,
    frame_bytes: u64,
    can_inline: bool,
}

impl Cost {
    pub fn of(function: &Function) -> Self {
        let mut cost =
            Cost { size: 0, frame_bytes: function.slots.values().map(|slot| slot.size).sum(), can_inline: true };
        for block in function.blocks.values() {
            cost.size += block.edges.len() as u32 / 2;
            for &inst in &block.insts {
                cost.size += match function.op(inst) {
                    Op::Call(_, args) => call_size(function.list(args)),
                    Op::Block(_) => 4,
                    // These are about the frame that they are in.
                    Op::Machine(MachineOp::StackAllocate | MachineOp::StackPointer, _) => {
                        cost.can_inline = false;
                        1
                    }
                    _ => 1,
                };
            }
        }
        cost
    }
}

fn call_size(args: &[Value]) -> u32 {
    2 + args.len() as u32
}

pub fn run(cx: &Context, function: &mut Function) -> bool {
    let chosen = choose(cx, function);
    expand(cx, function, &chosen)
}

/// Gives a small recursive function a few levels of its recursion, so that it makes far fewer calls.
pub fn into_itself(cx: &Context, function: &mut Function) -> bool {
    let info = cx.module.function_info(function.symbol);
    if info.cold || info.inlining == Inlining::Never || !function.insts.ids().any(|inst| calls_itself(function, inst)) {
        return false;
    }
    let (cost, original) = (Cost::of(function), function.clone());
    let (mut size, mut changed) = (cost.size, false);
    for _ in (0..MAX_RECURSIVE_LEVELS).filter(|_| cost.can_inline && cost.frame_bytes == 0) {
        let (cold, mut sites) = (cold_blocks(function), Vec::new());
        for (id, block) in function.blocks.iter().filter(|&(id, _)| !cold.contains(id)) {
            let positions = (0..block.insts.len()).filter(|&position| calls_itself(function, block.insts[position]));
            sites.extend(positions.map(|position| Site { block: id, position, callee: &original }));
        }
        size += cost.size * sites.len() as u32;
        changed |= size <= RECURSIVE_SIZE && expand(cx, function, &sites);
    }
    changed
}

fn expand(cx: &Context, function: &mut Function, mut chosen: &[Site]) -> bool {
    if chosen.is_empty() {
        return false;
    }
    let mut replacements = Replacements::new(function);
    while let Some(site) = chosen.first() {
        let count = chosen.iter().take_while(|other| other.block == site.block).count();
        expand_block(cx, function, &chosen[..count], &mut replacements);
        chosen = &chosen[count..];
    }
    function.sort_blocks();
    function.map_uses(|value| replacements.get(value));
    true
}

struct Site<'a> {
    block: BlockId,
    position: usize,
    callee: &'a Function,
}

fn choose<'a>(cx: &Context<'a>, function: &Function) -> Vec<Site<'a>> {
    let mut sites = Vec::new();
    let Some(callees) = cx.callees else { return sites };
    let mut heat = None;
    let mut growth = 0;
    for (id, block) in function.blocks.iter() {
        for (position, &inst) in block.insts.iter().enumerate() {
            let Op::Call(Callee::Direct(symbol), args) = function.op(inst) else { continue };
            let info = cx.module.function_info(symbol);
            let Some(callee) = callees.get(symbol).filter(|callee| callee.cost.can_inline) else { continue };
            let args = function.list(args);
            let is_worth_it = match info.inlining {
                Inlining::Never => false,
                Inlining::Always => callee.cost.size <= MAX_FORCED_SIZE,
                _ if callee.cost.size <= call_size(args) + 2 => true,
                _ if info.cold || growth > MAX_GROWTH || callee.cost.size > USED_ONCE_SIZE => false,
                _ => {
                    let heat: &Heat = heat.get_or_insert_with(|| Heat::of(function));
                    let limit = size_limit(function, args, info.inlining, heat.loop_depths[id]);
                    !heat.cold.contains(id)
                        && is_suitable(callee)
                        && (callee.cost.size <= limit || callees.is_used_once(symbol))
                }
            };
            if is_worth_it {
                growth += callee.cost.size.saturating_sub(call_size(args));
                sites.push(Site { block: id, position, callee: &callee.function });
            }
        }
    }
    sites
}

fn is_suitable(callee: &Optimised) -> bool {
    callee.summary.may_return && callee.cost.frame_bytes <= MAX_FRAME_BYTES
}

fn size_limit(function: &Function, args: &[Value], inlining: Inlining, loop_depth: u32) -> u32 {
    let known_arguments = args.iter().filter(|&&arg| function.op(arg).is_leaf()).count() as u32;
    let base = if inlining == Inlining::Hinted { HINTED_SIZE } else { ORDINARY_SIZE };
    base + ARGUMENT_BONUS * known_arguments.min(2) + LOOP_BONUS * loop_depth.min(2)
}

struct Heat {
    cold: BitSet<BlockId>,
    loop_depths: Arena<BlockId, u32>,
}

impl Heat {
    fn of(function: &Function) -> Self {
        let mut loop_depths = Arena::filled(function.blocks.len(), 0);
        if function.has_cycle() {
            let predecessors = Predecessors::of(function);
            let loops = Loops::of(function, &predecessors, &Dominators::of(function, &predecessors));
            loop_depths = function.blocks.ids().map(|block| loops.depth(block)).collect();
        }
        Self { cold: cold_blocks(function), loop_depths }
    }
}

/// Inlines at the given sites, which are all in one block.
fn expand_block(cx: &Context, function: &mut Function, sites: &[Site], replacements: &mut Replacements) {
    let mut current = sites[0].block;
    let block = &mut function.blocks[current];
    let insts = std::mem::take(&mut block.insts);
    let ending = (std::mem::take(&mut block.exit), std::mem::take(&mut block.edges), block.exit_loc);

    let mut next = 0;
    for site in sites {
        function.blocks[current].insts.extend_from_slice(&insts[next..site.position]);
        let results = function.call_results(&insts[site.position..]);
        next = site.position + results.len().max(1);
        let args = function.op(insts[site.position]).list().expect("a call has arguments");
        let mut copier = Copier::new(site.callee, function.list(args));
        if cx.options.debug_info {
            copier.call = Some((&cx.module.debug, function.insts[insts[site.position]].loc));
        }
        if let Exit::Return(returned) = &site.callee.blocks[Function::ENTRY].exit {
            copier.insts(function, Function::ENTRY, current);
            for (&result, &value) in results.iter().zip(returned) {
                replacements.set(result, copier.value(function, value));
            }
            continue;
        }
        let copies = copier.blocks(function, current);
        current = function.blocks.push(Block { handler: function.blocks[current].handler, ..Block::default() });
        for &result in results {
            replacements.set(result, function.add_param(current, function.ty(result)));
        }
        for &copy in copies.values() {
            if let Exit::Return(returned) = &mut function.blocks[copy].exit {
                let args = std::mem::take(returned);
                function.blocks[copy].set_jump(Edge { target: current, args });
            }
        }
    }
    let last = &mut function.blocks[current];
    last.insts.extend_from_slice(&insts[next..]);
    (last.exit, last.edges, last.exit_loc) = ending;
}
