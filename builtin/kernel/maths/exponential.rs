//! Exponentials, powers, and the hyperbolic functions.

use super::logarithm::precise_ln;
use super::pair::{Pair, ordered_sum, product};
use super::rounding::kernel_trunc;
use super::tables::{LN_2, LOG2_E, POWERS_OF_TWO, SHORT_LN_2};
use super::{INFINITY, is_below, is_negative, magnitude, nearest_integer, power_bits, scale};

/// Beyond 2 to this power, an exponential to base 2 or e is zero or infinite.
const RANGE: i32 = 11;

/// The exponential of `x`, which is within range, as a pair near 1..2 and a power of two.
#[inline]
fn reduced_exp(x: Pair) -> (Pair, i32) {
    // x = steps * ln(2)/64 + r, with |r| <= ln(2)/128.
    let steps = nearest_integer(x.high * (64.0 * LOG2_E.high));
    let twos = steps as f64 / 64.0;
    let r = (x.high - twos * SHORT_LN_2.high) + (x.low - twos * SHORT_LN_2.low);
    let square = r * r;
    let far = (1.0 / 24.0 + r * (1.0 / 120.0)) + square * (1.0 / 720.0);
    let series = r + square * ((0.5 + r * (1.0 / 6.0)) + square * far);
    let power = Pair::at(&POWERS_OF_TWO, 2 * (steps & 63) as usize);
    (ordered_sum(power.high, power.low + power.high * series), (steps >> 6) as i32)
}

fn exp(x: Pair) -> f64 {
    let (reduced, twos) = reduced_exp(x);
    scale(reduced.high, twos)
}

/// The exponential of NaN, or of anything out of range.
fn special_exp(x: f64) -> f64 {
    if magnitude(x) > INFINITY {
        x
    } else if is_negative(x) {
        0.0
    } else {
        f64::INFINITY
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn kernel_exp(x: f64) -> f64 {
    if is_below(x, RANGE) { exp(Pair::of(x)) } else { special_exp(x) }
}

#[unsafe(no_mangle)]
pub extern "C" fn kernel_exp2(x: f64) -> f64 {
    if is_below(x, RANGE) { exp(Pair::of(x).times(LN_2)) } else { special_exp(x) }
}

#[unsafe(no_mangle)]
pub extern "C" fn kernel_pow(base: f64, exponent: f64) -> f64 {
    if magnitude(exponent) == 0 || base.to_bits() == power_bits(0) {
        return 1.0;
    }
    if magnitude(base) > INFINITY || magnitude(exponent) > INFINITY {
        return f64::NAN;
    }
    if !is_negative(base) {
        return positive_power(base, exponent);
    }
    let is_whole = kernel_trunc(exponent) == exponent;
    if !is_whole && magnitude(base) != 0 && magnitude(base) != INFINITY {
        return f64::NAN;
    }
    let is_odd = is_whole && kernel_trunc(exponent / 2.0) != exponent / 2.0;
    let power = if base == -1.0 { 1.0 } else { positive_power(-base, exponent) };
    if is_odd { -power } else { power }
}

/// `base` is not one, and `exponent` is not zero.
fn positive_power(base: f64, exponent: f64) -> f64 {
    if magnitude(base) != 0 && magnitude(base) != INFINITY && is_below(exponent, 70) {
        let logarithm = precise_ln(base).times(Pair::of(exponent));
        if is_below(logarithm.high, RANGE) {
            return exp(logarithm);
        }
    }
    if (base < 1.0) == is_negative(exponent) { f64::INFINITY } else { 0.0 }
}

#[unsafe(no_mangle)]
pub extern "C" fn kernel_cbrt(x: f64) -> f64 {
    if magnitude(x) == 0 || magnitude(x) >= INFINITY {
        x
    } else {
        exp(precise_ln(x.abs()).over(Pair::of(3.0))).copysign(x)
    }
}

/// The exponential less one, for an absolute value below 128.
fn precise_expm1(x: f64) -> Pair {
    if !is_below(x, -2) {
        let (reduced, twos) = reduced_exp(Pair::of(x));
        return reduced.scaled(f64::from_bits(power_bits(twos))).minus(Pair::of(1.0));
    }
    // The terms from x^3/3! to x^14/14!, over the first of them.
    let mut series = 1.0;
    let mut order = 14.0;
    while order > 3.0 {
        series = 1.0 + series * (x / order);
        order -= 1.0;
    }
    let half_square = product(x, 0.5 * x);
    ordered_sum(x, half_square.high).plus(Pair::of(half_square.low + half_square.high * x / 3.0 * series))
}

/// Below this power of two, these functions equal their argument.
const NEGLIGIBLE: i32 = -60;
/// From this power of two on, one of e^x and e^-x outweighs the other, and one, entirely.
const DOMINANT: i32 = 6;

#[unsafe(no_mangle)]
pub extern "C" fn kernel_expm1(x: f64) -> f64 {
    if is_below(x, NEGLIGIBLE) {
        x
    } else if is_below(x, DOMINANT) {
        precise_expm1(x).high
    } else {
        kernel_exp(x) - 1.0
    }
}

/// Half the exponential of the absolute value, without overflowing on the way.
fn half_exp(x: f64) -> f64 {
    if is_below(x, RANGE) { exp(Pair::of(x.abs()).minus(LN_2)) } else { special_exp(x.abs()) }
}

#[unsafe(no_mangle)]
pub extern "C" fn kernel_sinh(x: f64) -> f64 {
    if is_below(x, NEGLIGIBLE) {
        return x;
    }
    if !is_below(x, DOMINANT) {
        return half_exp(x).copysign(x);
    }
    let excess = precise_expm1(x.abs());
    (0.5 * excess.plus(excess.over(excess.plus(Pair::of(1.0)))).high).copysign(x)
}

#[unsafe(no_mangle)]
pub extern "C" fn kernel_cosh(x: f64) -> f64 {
    if !is_below(x, DOMINANT) {
        return half_exp(x);
    }
    let growth = precise_expm1(x.abs()).plus(Pair::of(1.0));
    0.5 * growth.plus(Pair::of(1.0).over(growth)).high
}

#[unsafe(no_mangle)]
pub extern "C" fn kernel_tanh(x: f64) -> f64 {
    if is_below(x, NEGLIGIBLE) || magnitude(x) > INFINITY {
        return x;
    }
    if !is_below(x, DOMINANT) {
        return 1f64.copysign(x);
    }
    let excess = precise_expm1(2.0 * x.abs());
    excess.over(excess.plus(Pair::of(2.0))).rounded().copysign(x)
}
