//! Which floating-point exceptions trap, and how results are rounded, in one numbering for every target.
//!
//! Exceptions are the bits of a mask, from 0: invalid, denormal operand, division by zero, overflow, underflow and
//! inexact. Rounding modes are 0 to 3: nearest, down, up and toward zero.

#[cfg(not(pinion))]
use crate::stubs::*;

const ALL_TRAPS: u32 = 0x3f;

#[cfg(target_arch = "x86_64")]
mod register {
    /// The trap bits that are set to turn a trap off.
    pub const INVERTED: u32 = 0x1f80;
    pub const FLAGS: u32 = 0x3f;

    pub fn trap_bits(traps: u32) -> u32 {
        traps << 7
    }

    pub fn rounding_bits(mode: u32) -> u32 {
        mode << 13
    }
}

#[cfg(target_arch = "aarch64")]
mod register {
    pub const INVERTED: u32 = 0;
    pub const FLAGS: u32 = 0;

    pub fn trap_bits(traps: u32) -> u32 {
        (traps & 1) << 8 | (traps & 2) << 14 | (traps & 0x3c) << 7
    }

    pub fn rounding_bits(mode: u32) -> u32 {
        (mode & 1) << 23 | (mode & 2) << 21
    }
}

#[cfg(target_arch = "s390x")]
mod register {
    pub const INVERTED: u32 = 0;
    pub const FLAGS: u32 = 0x00ff_ff00;

    pub fn trap_bits(traps: u32) -> u32 {
        (traps & 1) << 31 | (traps & 4) << 28 | (traps & 8) << 26 | (traps & 16) << 24 | (traps & 32) << 22
    }

    pub fn rounding_bits(mode: u32) -> u32 {
        (4 - mode) & 3
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_float_traps() -> u32 {
    let control = __read_float_control() ^ register::INVERTED;
    let (mut traps, mut trap) = (0, 1);
    while trap < ALL_TRAPS {
        if control & register::trap_bits(trap) != 0 {
            traps |= trap;
        }
        trap <<= 1;
    }
    traps
}

/// Also forgets which exceptions have happened.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_set_float_traps(traps: u32) {
    let others = __read_float_control() & !(register::FLAGS | register::trap_bits(ALL_TRAPS));
    __write_float_control(others | (register::trap_bits(traps & ALL_TRAPS) ^ register::INVERTED));
}

fn rounding_field() -> u32 {
    register::rounding_bits(1) | register::rounding_bits(2)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_rounding_mode() -> u32 {
    let bits = __read_float_control() & rounding_field();
    let mut mode = 3;
    while mode > 0 && register::rounding_bits(mode) != bits {
        mode -= 1;
    }
    mode
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_set_rounding_mode(mode: u32) {
    __write_float_control(__read_float_control() & !rounding_field() | register::rounding_bits(mode & 3));
}
