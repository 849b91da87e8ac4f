//! Deletes instructions and block parameters whose values are never needed. Leaves the edges alone.
//!
//! Invariant: whatever may store or synchronise survives, and so does a trap that a handler of this function awaits.

use super::context::Context;
use crate::ir::cfg::Predecessors;
use crate::ir::{BlockId, Effects, Function, Op, Value};
use crate::support::{Arena, BitSet};

pub fn run(cx: &Context, function: &mut Function) -> bool {
    let needed = find_needed(cx, function);
    let mut changed =
        function.blocks.values().skip(1).any(|block| block.params.iter().any(|&param| !needed.contains(param)));
    if changed {
        function.retain_params(|param| needed.contains(param));
    }
    let insts = &function.insts;
    for block in function.blocks.values_mut() {
        let before = block.insts.len();
        block
            .insts
            .retain(|&inst| needed.contains(if let Op::CallResult(call, _) = insts[inst].op { call } else { inst }));
        changed |= block.insts.len() != before;
    }
    changed
}

fn find_needed(cx: &Context, function: &Function) -> BitSet<Value> {
    let mut needed = BitSet::new(function.insts.len());
    let mut pending = Vec::with_capacity(64);
    let mut need = |pending: &mut Vec<Value>, value: Value| {
        if needed.insert(value) {
            pending.push(value);
        }
    };
    let mut homes: Arena<Value, (BlockId, u32)> = Arena::filled(function.insts.len(), (Function::ENTRY, 0));
    for (id, block) in function.blocks.iter() {
        for (index, &param) in block.params.iter().enumerate() {
            homes[param] = (id, index as u32);
        }
        for &inst in &block.insts {
            let effects = cx.effects(function, inst);
            // A handler in a program that cannot outlive a fault only cleans up.
            let is_awaited = block.handler.is_some() && cx.module.faults_raise;
            if effects.is_observable() || (effects.has(Effects::TRAPS) && is_awaited) {
                need(&mut pending, inst);
            }
        }
        for &operand in block.exit.operands() {
            need(&mut pending, operand);
        }
    }
    let mut predecessors = None;
    while let Some(value) = pending.pop() {
        function.for_each_operand(value, |operand| need(&mut pending, operand));
        if let Some((home, index)) = Some(homes[value]).filter(|home| home.0 != Function::ENTRY) {
            for edge in predecessors.get_or_insert_with(|| Predecessors::of(function)).edges(function, home) {
                need(&mut pending, edge.args[index as usize]);
            }
        }
    }
    needed
}
