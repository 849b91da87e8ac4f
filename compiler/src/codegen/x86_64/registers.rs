//! Registers and the calling convention. General registers have their hardware numbers; xmm registers follow.

use crate::codegen::isa::{Abi, ValueRegisters};
use crate::codegen::registers::{Bank, Reg, RegSet, RegisterFile};
use crate::target::Cpu;

pub const RAX: Reg = Reg(0);
pub const RCX: Reg = Reg(1);
pub const RDX: Reg = Reg(2);
pub const RBX: Reg = Reg(3);
pub const RSP: Reg = Reg(4);
pub const RBP: Reg = Reg(5);
pub const RSI: Reg = Reg(6);
pub const RDI: Reg = Reg(7);
pub const R8: Reg = Reg(8);
pub const R9: Reg = Reg(9);
pub const R10: Reg = Reg(10);
pub const R11: Reg = Reg(11);
const R12: Reg = Reg(12);
const R13: Reg = Reg(13);
const R14: Reg = Reg(14);
const R15: Reg = Reg(15);

/// Never allocated: moves from memory to memory go through it.
pub const SCRATCH: Reg = xmm(15);

pub const fn xmm(number: u8) -> Reg {
    Reg(16 + number)
}

pub fn is_xmm(reg: Reg) -> bool {
    reg.0 >= 16
}

const INTS: &[Reg] = &[RAX, RCX, RDX, RSI, RDI, R8, R9, R10, R11, RBX, RBP, R14, R15, R13, R12];
#[rustfmt::skip]
const FLOATS: &[Reg] = &[
    xmm(0), xmm(1), xmm(2), xmm(3), xmm(4), xmm(5), xmm(6), xmm(7),
    xmm(8), xmm(9), xmm(10), xmm(11), xmm(12), xmm(13), xmm(14),
];

pub static ABI: Abi = Abi {
    registers: RegisterFile {
        ints: Bank::new(INTS),
        floats: Bank::new(FLOATS),
        callee_saved: RegSet::of(&[RBX, RBP, R12, R13, R14, R15]),
    },
    arguments: ValueRegisters {
        // To C, the last says how many float registers a variadic function is given.
        ints: &[RDI, RSI, RDX, RCX, R8, R9, RAX],
        floats: &[xmm(0), xmm(1), xmm(2), xmm(3), xmm(4), xmm(5), xmm(6), xmm(7)],
    },
    results: ValueRegisters { ints: &[RAX, RDX, RCX, RSI], floats: &[xmm(0), xmm(1), xmm(2), xmm(3)] },
    system_call_inputs: &[RAX, RDI, RSI, RDX, R10, R8, R9],
    system_call_result: RAX,
    system_call_clobbers: RegSet::of(&[RCX, R11]),
    tail_call_target: R11,
    frame_pointer: RBP,
    allocated_link: RegSet::EMPTY,
    kept_for_c: RegSet::EMPTY,
    stack_alignment: 8,
    register_save_area: 0,
    loop_alignment: 16,
    has_popcount: Cpu::has_avx2,
    displacement_reach: None,
    latency: None,
};
