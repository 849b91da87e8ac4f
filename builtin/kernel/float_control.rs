//! Which floating-point exceptions trap, and how results are rounded, in one numbering for every target.
//!
//! Exceptions are the bits of a mask, from 0: invalid, denormal operand, division by zero, overflow, underflow and
//! inexact. Rounding modes are 0 to 3: nearest, down, up and toward zero.

#[cfg(not(pinion))]
use crate::stubs::*;

#[cfg(target_arch = "x86_64")]
mod register {
    pub const TRAP_BITS: [u32; 6] = [1 << 7, 1 << 8, 1 << 9, 1 << 10, 1 << 11, 1 << 12];
    /// The trap bits that are set to turn a trap off.
    pub const INVERTED: u32 = 0x1f80;
    pub const FLAGS: u32 = 0x3f;
    pub const ROUNDING: [u32; 4] = [0, 1 << 13, 2 << 13, 3 << 13];
    pub const ROUNDING_BITS: u32 = 3 << 13;
}

#[cfg(target_arch = "aarch64")]
mod register {
    pub const TRAP_BITS: [u32; 6] = [1 << 8, 1 << 15, 1 << 9, 1 << 10, 1 << 11, 1 << 12];
    pub const INVERTED: u32 = 0;
    pub const FLAGS: u32 = 0;
    pub const ROUNDING: [u32; 4] = [0, 2 << 22, 1 << 22, 3 << 22];
    pub const ROUNDING_BITS: u32 = 3 << 22;
}

#[cfg(target_arch = "s390x")]
mod register {
    pub const TRAP_BITS: [u32; 6] = [1 << 31, 0, 1 << 30, 1 << 29, 1 << 28, 1 << 27];
    pub const INVERTED: u32 = 0;
    pub const FLAGS: u32 = 0x00ff_ff00;
    pub const ROUNDING: [u32; 4] = [0, 3, 2, 1];
    pub const ROUNDING_BITS: u32 = 7;
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_float_traps() -> u32 {
    let control = __read_float_control() ^ register::INVERTED;
    let mut traps = 0;
    let mut index = 0;
    while index < 6 {
        traps |= ((control & register::TRAP_BITS[index] != 0) as u32) << index;
        index += 1;
    }
    traps
}

/// Also forgets which exceptions have happened.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_set_float_traps(traps: u32) {
    let mut control = __read_float_control() & !register::FLAGS;
    let mut index = 0;
    while index < 6 {
        control &= !register::TRAP_BITS[index];
        if traps >> index & 1 != 0 {
            control |= register::TRAP_BITS[index];
        }
        index += 1;
    }
    __write_float_control(control ^ register::INVERTED);
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_rounding_mode() -> u32 {
    let bits = __read_float_control() & register::ROUNDING_BITS;
    let mut mode = 3;
    while mode > 0 && register::ROUNDING[mode] != bits {
        mode -= 1;
    }
    mode as u32
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_set_rounding_mode(mode: u32) {
    __write_float_control(__read_float_control() & !register::ROUNDING_BITS | register::ROUNDING[mode as usize & 3]);
}
