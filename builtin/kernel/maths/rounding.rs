//! Whole parts and remainders, all exact.

use super::{FRACTION_BITS, INFINITY, is_below, magnitude, scale};
use crate::number::DOUBLE;
#[cfg(not(pinion))]
use crate::stubs::*;

/// Floats from 2^52 on, infinities and NaN stay as they are.
fn may_have_fraction(x: f64) -> bool {
    is_below(x, FRACTION_BITS as i32)
}

fn whole_part(x: f64) -> i64 {
    unsafe { __float_truncate(x) }
}

#[unsafe(no_mangle)]
pub extern "C" fn kernel_trunc(x: f64) -> f64 {
    if may_have_fraction(x) { (whole_part(x) as f64).copysign(x) } else { x }
}

#[unsafe(no_mangle)]
pub extern "C" fn kernel_floor(x: f64) -> f64 {
    if !may_have_fraction(x) {
        return x;
    }
    let whole = whole_part(x);
    ((whole - (whole as f64 > x) as i64) as f64).copysign(x)
}

#[unsafe(no_mangle)]
pub extern "C" fn kernel_ceil(x: f64) -> f64 {
    -kernel_floor(-x)
}

#[unsafe(no_mangle)]
pub extern "C" fn kernel_round_even(x: f64) -> f64 {
    if !may_have_fraction(x) {
        return x;
    }
    let whole = whole_part(x.abs());
    let fraction = x.abs() - whole as f64;
    ((whole + (fraction > 0.5 || fraction == 0.5 && whole & 1 != 0) as i64) as f64).copysign(x)
}

/// The remainder of a division that truncates. It has the sign of the dividend.
#[unsafe(no_mangle)]
pub extern "C" fn kernel_fmod(dividend: f64, divisor: f64) -> f64 {
    /// How far a remainder of 53 bits can move up in a word.
    const HEADROOM: i32 = 11;
    if magnitude(dividend) >= INFINITY || magnitude(divisor) > INFINITY || magnitude(divisor) == 0 {
        return f64::NAN;
    }
    if magnitude(dividend) < magnitude(divisor) {
        return dividend;
    }
    let (integer, exponent) = DOUBLE.split(dividend.to_bits());
    let (modulus, unit) = DOUBLE.split(divisor.to_bits());
    let (mut remainder, mut left) = (integer, exponent - unit);
    loop {
        let step = left.min(HEADROOM);
        remainder = (remainder << step as u32) % modulus;
        left -= step;
        if left == 0 {
            return scale(remainder as i64 as f64, unit).copysign(dividend);
        }
    }
}
