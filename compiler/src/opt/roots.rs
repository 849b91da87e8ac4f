//! Clears every root on entry. One that came with an inlined body is in the frame, and in its maps, from the start.

use super::context::Context;
use crate::ir::{Builder, Function, MachineOp, Op};
use crate::support::BitSet;

pub fn clear_on_entry(_: &Context, function: &mut Function) -> bool {
    if function.slots.is_empty() {
        return false;
    }
    let mut slots = BitSet::new(0);
    for &inst in function.blocks.values().flat_map(|block| &block.insts) {
        if let Op::Machine(MachineOp::Roots, operands) = function.op(inst)
            && let Some((slot, _)) = function.declared_roots(function.list(operands))
        {
            slots.insert(slot);
        }
    }
    if slots.is_empty() {
        return false;
    }
    Builder::insert(function, Function::ENTRY, 0, |builder| slots.iter().for_each(|slot| builder.clear_slot(slot)));
    true
}
