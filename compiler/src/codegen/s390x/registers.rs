//! Registers and the calling convention. General registers have their hardware numbers; float registers follow.

use super::forms::LONG_REACH;
use crate::codegen::isa::{Abi, ValueRegisters};
use crate::codegen::registers::{Bank, Reg, RegSet, RegisterFile};

/// Never allocated. Together they are the even/odd pair for wide products and division. The odd one also holds an
/// address that its instruction cannot reach.
pub const EVEN: Reg = r(0);
pub const ODD: Reg = r(1);
/// Never allocated: it keeps `ODD` during a move that needs that register.
pub const FLOAT_SCRATCH: Reg = f(7);
pub const FRAME: Reg = r(11);
pub const LINK: Reg = r(14);
pub const STACK: Reg = r(15);
/// What a caller provides above its stack pointer. Register `n` is saved at `8 * n`.
pub const SAVE_AREA: u32 = 160;

pub const fn r(number: u8) -> Reg {
    Reg(number)
}

pub const fn f(number: u8) -> Reg {
    Reg(16 + number)
}

pub fn is_float(reg: Reg) -> bool {
    reg.0 >= 16
}

/// One instruction saves all from the lowest that is used, so the highest are taken first.
const INTS: &[Reg] = &[r(2), r(3), r(4), r(5), LINK, r(13), r(12), r(11), r(10), r(9), r(8), r(7), r(6)];
const FLOATS: &[Reg] =
    &[f(0), f(2), f(4), f(6), f(1), f(3), f(5), f(8), f(9), f(10), f(11), f(12), f(13), f(14), f(15)];
const FLOAT_VALUES: &[Reg] = &[f(0), f(2), f(4), f(6)];

pub static ABI: Abi = Abi {
    registers: RegisterFile {
        ints: Bank::new(INTS),
        floats: Bank::new(FLOATS),
        callee_saved: RegSet::of(&[r(6), r(7), r(8), r(9), r(10), r(11), r(12), r(13), LINK]),
    },
    arguments: ValueRegisters { ints: &[r(2), r(3), r(4), r(5), r(6)], floats: FLOAT_VALUES },
    results: ValueRegisters { ints: &[r(2), r(3), r(4), r(5)], floats: FLOAT_VALUES },
    system_call_inputs: &[r(1), r(2), r(3), r(4), r(5), r(6), r(7)],
    system_call_result: r(2),
    system_call_clobbers: RegSet::EMPTY,
    tail_call_target: ODD,
    frame_pointer: FRAME,
    allocated_link: RegSet::of(&[LINK]),
    kept_for_c: RegSet::of(&[f(8), f(9), f(10), f(11), f(12), f(13), f(14), f(15)]),
    stack_alignment: 8,
    register_save_area: SAVE_AREA,
    loop_alignment: 8,
    has_popcount: |_| true,
    displacement_reach: Some(LONG_REACH),
    latency: Some(super::latency),
};
