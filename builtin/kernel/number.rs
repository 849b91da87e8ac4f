//! Numbers to and from decimal text. Every result is exact or correctly rounded, and no float operation can trap.
//!
//! Digits are ASCII, without trailing zeros, in a buffer of [`MAX_DIGITS`] bytes. With `point`, they stand for
//! 0.DIGITS times ten to the power of `point`. Zero has no digits.

mod binary;
mod parse;
mod print;
mod scale;

pub use binary::{DOUBLE, Format, SINGLE};
pub use parse::{kernel_parse_float, kernel_parse_single};
pub use print::{
    kernel_float_digits, kernel_float_places, kernel_float_shortest, kernel_single_shortest, round_digits,
};

/// More than the exact expansion of any float has.
pub const MAX_DIGITS: usize = 800;

/// Writes the digits so that they stop just before `end`, and yields the first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_format_unsigned(mut value: u64, end: *mut u8) -> *mut u8 {
    let mut start = end;
    while value >= 10 {
        let rest = value / 100;
        let pair = (value - rest * 100) as u32;
        // Division by ten, for a number below 100.
        let tens = (pair * 103) >> 10;
        start = start.sub(2);
        *start = b'0' + tens as u8;
        *start.add(1) = b'0' + (pair - tens * 10) as u8;
        value = rest;
    }
    if value != 0 || start == end {
        start = start.sub(1);
        *start = b'0' + value as u8;
    }
    start
}

/// Writes the digits from `start` on, and yields how many there are.
unsafe fn write_unsigned(value: u64, start: *mut u8) -> usize {
    let mut length = 1;
    let mut limit: u64 = 10;
    while length < 20 && value >= limit {
        length += 1;
        limit = limit.wrapping_mul(10);
    }
    kernel_format_unsigned(value, start.add(length));
    length
}

unsafe fn without_trailing_zeros(digits: *const u8, mut length: usize) -> usize {
    while length != 0 && *digits.add(length - 1) == b'0' {
        length -= 1;
    }
    length
}
