//! Registers and the calling convention. General registers have their hardware numbers; vector registers follow.

use crate::codegen::isa::{Abi, ValueRegisters};
use crate::codegen::registers::{Bank, Reg, RegSet, RegisterFile};

/// The three scratch registers are never allocated. This one carries data.
pub const SCRATCH: Reg = Reg(16);
/// Holds an address that is out of an instruction's reach.
pub const FAR: Reg = Reg(17);
pub const VECTOR_SCRATCH: Reg = v(31);
pub const FRAME: Reg = Reg(29);
pub const LINK: Reg = Reg(30);
/// Number 31 is one or the other, depending on the field that it is in.
pub const SP: Reg = Reg(31);
pub const ZERO: Reg = Reg(31);

pub const fn v(number: u8) -> Reg {
    Reg(32 + number)
}

pub fn is_vector(reg: Reg) -> bool {
    reg.0 >= 32
}

const fn x(number: u8) -> Reg {
    Reg(number)
}

#[rustfmt::skip]
const INTS: &[Reg] = &[
    x(0), x(1), x(2), x(3), x(4), x(5), x(6), x(7), x(8), x(9), x(10), x(11), x(12), x(13), x(14), x(15), x(18),
    x(19), x(20), x(21), x(22), x(23), x(24), x(25), x(26), x(27), x(28), FRAME,
];
/// Without v8 to v15, of which a callee keeps only the lower halves.
#[rustfmt::skip]
const FLOATS: &[Reg] = &[
    v(0), v(1), v(2), v(3), v(4), v(5), v(6), v(7), v(16), v(17), v(18), v(19), v(20), v(21), v(22), v(23),
    v(24), v(25), v(26), v(27), v(28), v(29), v(30),
];

pub static ABI: Abi = Abi {
    registers: RegisterFile {
        ints: Bank::new(INTS),
        floats: Bank::new(FLOATS),
        callee_saved: RegSet::of(&[x(19), x(20), x(21), x(22), x(23), x(24), x(25), x(26), x(27), x(28), FRAME]),
    },
    arguments: ValueRegisters {
        // To C, the last is where a large result belongs.
        ints: &[x(0), x(1), x(2), x(3), x(4), x(5), x(6), x(7), x(8)],
        floats: &[v(0), v(1), v(2), v(3), v(4), v(5), v(6), v(7)],
    },
    results: ValueRegisters { ints: &[x(0), x(1), x(2), x(3)], floats: &[v(0), v(1), v(2), v(3)] },
    system_call_inputs: &[x(8), x(0), x(1), x(2), x(3), x(4), x(5)],
    system_call_result: x(0),
    system_call_clobbers: RegSet::EMPTY,
    tail_call_target: x(9),
    frame_pointer: FRAME,
    allocated_link: RegSet::EMPTY,
    kept_for_c: RegSet::EMPTY,
    stack_alignment: 16,
    register_save_area: 0,
    loop_alignment: 16,
    has_popcount: |_| false,
    displacement_reach: None,
    latency: Some(super::latency),
};
