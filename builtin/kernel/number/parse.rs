//! The float nearest to a decimal text: `[sign] digits [. digits] [e [sign] digits]`.

use super::scale::{binary_exponent_of_five, expand, scale};
use super::{DOUBLE, Format, MAX_DIGITS, SINGLE};

/// Another digit after this might not fit in a word.
const FULL: u64 = 1_000_000_000_000_000_000;
/// Past these powers of ten, any word gives zero or infinity.
const LEAST_TENS: i64 = -345;
const GREATEST_TENS: i64 = 310;
/// No text has enough digits to make up for a larger exponent.
const EXPONENT_LIMIT: i64 = 1 << 56;

/// Yields how many bytes make up the number, or zero if the text does not start with one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_parse_float(text: *const u8, length: usize, result: *mut f64) -> usize {
    let (bits, used) = parse(DOUBLE, core::slice::from_raw_parts(text, length));
    *result = f64::from_bits(bits);
    used
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_parse_single(text: *const u8, length: usize, result: *mut f32) -> usize {
    let (bits, used) = parse(SINGLE, core::slice::from_raw_parts(text, length));
    *result = f32::from_bits(bits as u32);
    used
}

fn byte_at(text: &[u8], position: usize) -> u8 {
    if position < text.len() { text[position] } else { 0 }
}

fn after_sign(text: &[u8], position: usize) -> usize {
    position + (byte_at(text, position) == b'+' || byte_at(text, position) == b'-') as usize
}

unsafe fn parse(format: Format, text: &[u8]) -> (u64, usize) {
    let start = after_sign(text, 0);
    let mut position = start;
    let (mut leading, mut tens) = (0u64, 0i64);
    let (mut past_point, mut truncated) = (false, false);
    loop {
        let byte = byte_at(text, position);
        if byte == b'.' && !past_point {
            past_point = true;
        } else if !byte.is_ascii_digit() {
            break;
        } else if leading < FULL {
            leading = leading * 10 + (byte - b'0') as u64;
            tens -= past_point as i64;
        } else {
            truncated |= byte != b'0';
            tens += !past_point as i64;
        }
        position += 1;
    }
    if position == start + past_point as usize {
        return (0, 0);
    }
    let (exponent, end) = parse_exponent(text, position);
    let mut bits = nearest(format, leading, tens + exponent);
    if truncated && bits != nearest(format, leading + 1, tens + exponent) {
        let point = tens + exponent + 19;
        bits += rounds_up(format, bits, &text[start..position], point) as u64;
    }
    (if text[0] == b'-' { bits | format.sign_bit() } else { bits }, end)
}

/// The exponent at `start`, if there is one, and where it ends.
fn parse_exponent(text: &[u8], start: usize) -> (i64, usize) {
    let mut position = after_sign(text, start + 1);
    if byte_at(text, start) | 0x20 != b'e' || !byte_at(text, position).is_ascii_digit() {
        return (0, start);
    }
    let mut exponent = 0i64;
    while byte_at(text, position).is_ascii_digit() {
        exponent = (exponent * 10 + (text[position] - b'0') as i64).min(EXPONENT_LIMIT);
        position += 1;
    }
    (if text[start + 1] == b'-' { -exponent } else { exponent }, position)
}

unsafe fn nearest(format: Format, integer: u64, tens: i64) -> u64 {
    if integer == 0 || tens < LEAST_TENS {
        return 0;
    }
    if tens > GREATEST_TENS {
        return format.infinity();
    }
    let tens = tens as i32;
    // This brings the value to between 2^60 and 2^62.
    let twos = integer.leading_zeros() as i32 - 3 - tens - binary_exponent_of_five(tens);
    let (whole, inexact) = scale(integer, twos, tens);
    format.round(whole | inexact as u64, -twos)
}

/// Whether the digits in `text`, with their `point`, belong to the float after `bits`.
#[cold]
unsafe fn rounds_up(format: Format, bits: u64, text: &[u8], point: i64) -> bool {
    let (integer, exponent) = format.split(bits);
    let mut halfway = [0u8; MAX_DIGITS];
    let (length, halfway_point) = expand(2 * integer + 1, exponent - 1, halfway.as_mut_ptr());
    if point != halfway_point as i64 {
        return point > halfway_point as i64;
    }
    let (mut position, mut compared) = (0usize, 0usize);
    while position < text.len() {
        let digit = text[position];
        position += 1;
        if digit == b'.' || digit == b'0' && compared == 0 {
            continue;
        }
        let expected = if compared < length { halfway[compared] } else { b'0' };
        if digit != expected {
            return digit > expected;
        }
        compared += 1;
    }
    compared >= length && integer & 1 != 0
}
