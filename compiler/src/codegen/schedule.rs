//! Reorders a block's instructions so that a slow one is not directly followed by its user.
//!
//! The order is kept unless the next instruction would have to wait and one shortly after it would not, so few values
//! live longer than they did. Nothing moves across what changes memory, and only loads trap out of order.

use crate::ir::{Effects, Function, Op, Value};
use crate::support::Id;

/// How many instructions one may overtake.
const LOOKAHEAD: usize = 4;
const NOT_YET: u32 = u32::MAX;

pub fn schedule(function: &mut Function, latency: fn(Op) -> u32) {
    // The cycle at which each value can be used.
    let mut ready_at = vec![0; function.insts.len()];
    // What an edge passes on stays late, or it would be live at the same time as the parameter that it replaces.
    let mut is_passed = vec![false; function.insts.len()];
    for block in function.blocks.values() {
        block.for_each_exit_operand(|value| is_passed[value.index()] = true);
    }
    let mut cycle = 0;
    for block in function.blocks.ids() {
        let mut insts = std::mem::take(&mut function.blocks[block].insts);
        for value in &insts {
            ready_at[value.index()] = NOT_YET;
        }
        for position in 0..insts.len() {
            let earliest = |value: Value| {
                let mut latest = 0;
                function.for_each_operand(value, |operand| latest = latest.max(ready_at[operand.index()]));
                latest
            };
            let window = &mut insts[position..];
            let is_candidate = |value: Value| earliest(value) <= cycle && !is_passed[value.index()];
            if earliest(window[0]) > cycle
                && let Some(found) = find_overtaker(function, window, is_candidate)
            {
                window[..=found].rotate_right(1);
            }
            cycle = cycle.max(earliest(window[0])) + 1;
            ready_at[window[0].index()] = cycle + latency(function.op(window[0])) - 1;
        }
        function.blocks[block].insts = insts;
    }
}

/// The position of the first candidate that may run before all that precede it.
fn find_overtaker(function: &Function, insts: &[Value], is_candidate: impl Fn(Value) -> bool) -> Option<usize> {
    let (mut passed_load, mut passed_other_trap) = (false, false);
    for (position, &value) in insts.iter().enumerate().take(LOOKAHEAD + 1) {
        let op = function.op(value);
        let effects = Effects::of(&op);
        if effects.is_observable() || matches!(op, Op::CallResult(..)) {
            return None;
        }
        let is_load = matches!(op, Op::Load(..));
        let is_other_trap = effects.has(Effects::TRAPS) && !is_load;
        let keeps_traps_in_order =
            !(is_other_trap && (passed_load || passed_other_trap) || is_load && passed_other_trap);
        if position > 0 && keeps_traps_in_order && is_candidate(value) {
            return Some(position);
        }
        passed_load |= is_load;
        passed_other_trap |= is_other_trap;
    }
    None
}
