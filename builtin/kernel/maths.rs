//! The elementary functions of `f64`, each within one unit in the last place and nearly always the nearest float.
//!
//! Each reduces its argument with a table, sums a short Taylor series, and rounds once from a pair of floats. Special
//! cases are told by their bits and results are built from bits, so nothing traps when Pascal unmasks float exceptions.

mod exponential;
mod inverse_trigonometric;
mod logarithm;
mod pair;
mod rounding;
mod tables;
mod trigonometric;

pub use exponential::{
    kernel_cbrt, kernel_cosh, kernel_exp, kernel_exp2, kernel_expm1, kernel_pow, kernel_sinh, kernel_tanh,
};
pub use inverse_trigonometric::{kernel_acos, kernel_asin, kernel_atan, kernel_atan2, kernel_hypot};
pub use logarithm::{kernel_ln, kernel_ln1p, kernel_log2, kernel_log10};
pub use rounding::{kernel_ceil, kernel_floor, kernel_fmod, kernel_round_even, kernel_trunc};
pub use trigonometric::{kernel_cos, kernel_sin, kernel_tan};

use crate::number::DOUBLE;
#[cfg(not(pinion))]
use crate::stubs::*;

const SIGN: u64 = 1 << 63;
const FRACTION_BITS: u32 = 52;
const BIAS: i32 = 1023;
const INFINITY: u64 = 0x7ff << FRACTION_BITS;

/// The bits of the absolute value. They order as the values do, with NaN above infinity.
fn magnitude(x: f64) -> u64 {
    x.to_bits() & !SIGN
}

fn is_negative(x: f64) -> bool {
    x.to_bits() & SIGN != 0
}

/// The bits of 2^`exponent`, which must be normal.
fn power_bits(exponent: i32) -> u64 {
    ((BIAS + exponent) as u64) << FRACTION_BITS
}

/// Whether the absolute value is less than 2^`exponent`. Never for NaN.
fn is_below(x: f64, exponent: i32) -> bool {
    magnitude(x) < power_bits(exponent)
}

/// `x`, which must be finite, times 2^`exponent`.
fn scale(x: f64, exponent: i32) -> f64 {
    let biased = (magnitude(x) >> FRACTION_BITS) as i32;
    if biased != 0 && ((biased + exponent - 1) as u32) < 0x7fe {
        f64::from_bits(x.to_bits().wrapping_add((exponent as u64) << FRACTION_BITS))
    } else {
        scale_at_the_limits(x, exponent)
    }
}

#[cold]
fn scale_at_the_limits(x: f64, exponent: i32) -> f64 {
    let (integer, own_exponent) = DOUBLE.split(x.to_bits());
    if integer == 0 { x } else { f64::from_bits(DOUBLE.round(integer, own_exponent + exponent)).copysign(x) }
}

/// The exponent of the leading bit of `x`, which must be finite and not zero.
fn exponent_of(x: f64) -> i32 {
    let (integer, exponent) = DOUBLE.split(x.to_bits());
    exponent + 63 - integer.leading_zeros() as i32
}

/// The nearest integer, whatever the rounding mode. `x` must be well within range.
fn nearest_integer(x: f64) -> i64 {
    unsafe { __float_truncate(x + 0.5f64.copysign(x)) }
}
