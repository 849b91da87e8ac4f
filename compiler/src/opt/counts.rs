//! Reference counting: cancels a retain against a later release, and turns what is left into calls.

use super::context::Context;
use crate::ir::{Callee, CountChange, Effects, Function, Op, Value};
use crate::support::BitSet;

/// How many retains wait for their release at once, which keeps the pass linear.
const WINDOW: usize = 16;

pub fn are_present(_: &Context, function: &mut Function) -> bool {
    function.blocks.values().any(|block| block.insts.iter().any(|&inst| matches!(function.op(inst), Op::Count(..))))
}

/// A pair cancels within a block if nothing between them can release the object, look at its count, or raise.
pub fn cancel(cx: &Context, function: &mut Function) -> bool {
    let mut cancelled = BitSet::new(0);
    let mut retained: Vec<(Value, Value)> = Vec::new();
    for block in function.blocks.values() {
        retained.clear();
        for &inst in &block.insts {
            match function.op(inst) {
                Op::Count(CountChange::Retain, _, object) if retained.len() < WINDOW => retained.push((object, inst)),
                Op::Count(CountChange::Retain, ..) => {}
                Op::Count(CountChange::Release, _, object) => {
                    match retained.iter().rposition(|pair| pair.0 == object) {
                        Some(index) => {
                            cancelled.insert(retained.remove(index).1);
                            cancelled.insert(inst);
                        }
                        None => retained.clear(),
                    }
                }
                Op::Call(..) => retained.clear(),
                _ if cx.effects(function, inst).has(Effects::TRAPS | Effects::ORDERING) => retained.clear(),
                _ => {}
            }
        }
    }
    for block in function.blocks.values_mut() {
        block.insts.retain(|&inst| !cancelled.contains(inst));
    }
    !cancelled.is_empty()
}

pub fn expand(_: &Context, function: &mut Function) -> bool {
    let mut changed = false;
    for inst in function.insts.ids() {
        if let Op::Count(_, routine, object) = function.op(inst) {
            function.insts[inst].op = Op::Call(Callee::Direct(routine), function.new_list(&[object]));
            changed = true;
        }
    }
    changed
}
