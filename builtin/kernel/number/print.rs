//! The decimal digits of the magnitude of a finite float.

use super::scale::{decimal_exponent, expand, scale};
use super::{DOUBLE, Format, SINGLE, without_trailing_zeros, write_unsigned};

/// Up to this many digits come from one word, and more from the exact expansion.
const QUICK_DIGITS: i32 = 17;

/// The fewest digits that parse back to the value, and of those the nearest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_float_shortest(value: f64, digits: *mut u8, point: *mut i32) -> usize {
    shortest(DOUBLE, value.to_bits(), digits, point)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_single_shortest(value: f32, digits: *mut u8, point: *mut i32) -> usize {
    shortest(SINGLE, value.to_bits() as u64, digits, point)
}

/// Rounds to `count` significant digits, ties to even.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_float_digits(value: f64, count: i32, digits: *mut u8, point: *mut i32) -> usize {
    rounded(value, count, false, digits, point)
}

/// Rounds to `places` digits after the decimal point, ties to even.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_float_places(value: f64, places: i32, digits: *mut u8, point: *mut i32) -> usize {
    rounded(value, places, true, digits, point)
}

unsafe fn shortest(format: Format, bits: u64, digits: *mut u8, point: *mut i32) -> usize {
    let (integer, exponent) = format.split(bits);
    *point = 0;
    if integer == 0 {
        return 0;
    }
    // Scale so that neighbouring floats are 10 to 100 apart. The integers from `low` to `high` then parse back.
    let tens = 1 - decimal_exponent(exponent);
    let starts_binade = integer == 1 << format.fraction_bits && exponent > format.least_exponent();
    let wins_ties = integer & 1 == 0;
    let (below, below_inexact) = scale(4 * integer - 2 + starts_binade as u64, exponent - 2, tens);
    let (above, above_inexact) = scale(4 * integer + 2, exponent - 2, tens);
    let mut low = below + (below_inexact || !wins_ties) as u64;
    let mut high = above - (!above_inexact && !wins_ties) as u64;
    let mut doubled = scale(integer, exponent + 1, tens).0;
    let mut dropped = 0;
    while low.div_ceil(10) <= high / 10 {
        low = low.div_ceil(10);
        high /= 10;
        doubled /= 10;
        dropped += 1;
    }
    let length = write_unsigned(doubled.div_ceil(2).clamp(low, high), digits);
    *point = length as i32 + dropped - tens;
    length
}

unsafe fn rounded(value: f64, count: i32, counts_from_point: bool, digits: *mut u8, point: *mut i32) -> usize {
    let (integer, exponent) = DOUBLE.split(value.to_bits());
    *point = 0;
    if integer == 0 {
        return 0;
    }
    let tens = QUICK_DIGITS - decimal_exponent(exponent + 63 - integer.leading_zeros() as i32);
    let (leading, inexact) = scale(integer, exponent, tens);
    let mut length = write_unsigned(leading, digits);
    *point = length as i32 - tens;
    let kept = count as i64 + if counts_from_point { *point as i64 } else { 0 };
    if !inexact {
        length = without_trailing_zeros(digits, length);
    } else if kept <= QUICK_DIGITS as i64 {
        // Any digit but zero stands for the rest.
        *digits.add(length) = b'1';
        length += 1;
    } else {
        length = expand(integer, exponent, digits).0;
    }
    if kept < 0 { 0 } else { round_digits(digits, length, kept as usize, point) }
}

/// Rounds digits to at most `kept`, ties to even, and yields how many are left.
pub unsafe fn round_digits(digits: *mut u8, length: usize, mut kept: usize, point: *mut i32) -> usize {
    if length <= kept {
        return length;
    }
    let next = *digits.add(kept);
    let is_odd = kept != 0 && *digits.add(kept - 1) & 1 != 0;
    if next < b'5' || next == b'5' && length == kept + 1 && !is_odd {
        return without_trailing_zeros(digits, kept);
    }
    while kept != 0 && *digits.add(kept - 1) == b'9' {
        kept -= 1;
    }
    if kept == 0 {
        *digits = b'1';
        *point += 1;
        return 1;
    }
    *digits.add(kept - 1) += 1;
    kept
}
