//! Deletes stores that nothing can read: to a private slot that is never read, to a slot just before returning, and to
//! bytes that the same block overwrites first.
//!
//! Invariant: if the program can outlive a fault, what was stored before an instruction that may fault is kept.

use super::alias::{Aliases, Region, root};
use super::context::Context;
use crate::ir::{Access, BlockKind, Effects, Exit, Function, Op, Value};
use crate::support::BitSet;

/// How many later stores are remembered, which keeps the pass linear.
const WINDOW: usize = 16;

pub fn run(cx: &Context, function: &mut Function) -> bool {
    let aliases = Aliases::of(cx, function);
    let read_roots = read_roots(function);
    let mut dead = BitSet::new(0);
    let mut overwritten: Vec<Region> = Vec::new();
    for block in function.blocks.values() {
        overwritten.clear();
        let is_observed = cx.module.faults_raise || block.handler.is_some();
        let mut frame_is_dead = matches!(block.exit, Exit::Return(_));
        for &inst in block.insts.iter().rev() {
            let effects = cx.effects(function, inst);
            let may_fault = effects.has(Effects::TRAPS);
            let written = written_region(function, inst);
            if let Some(region) = &written {
                let is_slot = matches!(function.op(region.root), Op::SlotAddress(_));
                let is_unread = aliases.is_private(function, region.root) && !read_roots.contains(region.root);
                let is_awaited = may_fault && (block.handler.is_some() || (cx.module.faults_raise && !is_slot));
                if !is_awaited
                    && (is_unread || (is_slot && frame_is_dead) || overwritten.iter().any(|later| later.covers(region)))
                {
                    dead.insert(inst);
                    continue;
                }
            }
            if may_fault && is_observed {
                overwritten
                    .retain(|later| block.handler.is_none() && matches!(function.op(later.root), Op::SlotAddress(_)));
                frame_is_dead &= block.handler.is_none();
            }
            if let Some(region) = written.filter(|region| region.end != i64::MAX && overwritten.len() < WINDOW)
                && !(may_fault && is_observed)
            {
                overwritten.push(region);
            }
            if matches!(function.op(inst), Op::Load(..)) || effects.has(Effects::READS | Effects::ORDERING) {
                overwritten.retain(|later| !aliases.may_read(cx, function, inst, later));
                frame_is_dead = false;
            }
        }
    }
    if dead.is_empty() {
        return false;
    }
    for block in function.blocks.values_mut() {
        block.insts.retain(|&inst| !dead.contains(inst));
    }
    true
}

fn written_region(function: &Function, inst: Value) -> Option<Region> {
    match function.op(inst) {
        Op::Store(Access::Plain, address, value) => Some(Region::at(function, address, function.ty(value).bytes())),
        Op::Block(op) => {
            let region = Region::of_block(function, op.destination, op.length);
            Some(if function.as_constant(op.length).is_some() { region } else { Region { end: i64::MAX, ..region } })
        }
        _ => None,
    }
}

fn read_roots(function: &Function) -> BitSet<Value> {
    let mut roots = BitSet::new(function.insts.len());
    for block in function.blocks.values() {
        for &inst in &block.insts {
            match function.op(inst) {
                Op::Load(_, address) => roots.insert(root(function, address.base)),
                Op::Block(op) if op.kind != BlockKind::Fill => roots.insert(root(function, op.source)),
                _ => continue,
            };
        }
    }
    roots
}
