//! Logarithms.

use super::pair::{Pair, ordered_sum, product, split, sum};
use super::tables::{LOG2_E, LOG10_E, LOGARITHMS, SHORT_LN_2};
use super::{FRACTION_BITS, INFINITY, SIGN, is_below, magnitude, power_bits, scale};

const THREE_QUARTERS: u64 = 0x3fe8 << 48;

/// The logarithm of a positive finite float, to within 2^-68 of itself.
pub fn precise_ln(x: f64) -> Pair {
    let lift = if is_below(x, -1022) { 64 } else { 0 };
    let bits = if lift == 0 { x.to_bits() } else { scale(x, lift).to_bits() };
    // x = 2^twos * reduced, with reduced in 3/4..3/2. The table's reciprocal takes that to 1 + r, with |r| <= 1/192.
    let twos = bits.wrapping_sub(THREE_QUARTERS) as i64 >> FRACTION_BITS;
    let reduced = f64::from_bits(bits.wrapping_sub((twos as u64) << FRACTION_BITS));
    let row = 3 * (super::nearest_integer(reduced * 128.0) - 96) as usize;
    let (reciprocal, logarithm) = (f64::from_bits(LOGARITHMS[row]), Pair::at(&LOGARITHMS, row + 1));
    let parts = split(reduced);
    let Pair { high: r, low: r_low } = sum(parts.high * reciprocal - 1.0, parts.low * reciprocal);

    let twos = (twos - lift as i64) as f64;
    let half_square = product(r, -0.5 * r);
    let linear = sum(twos * SHORT_LN_2.high + logarithm.high, r);
    let quadratic = ordered_sum(linear.high, half_square.high);
    let square = r * r;
    let far = (1.0 / 7.0 - r / 8.0) + square * (1.0 / 9.0);
    let cubic = square * r * ((1.0 / 3.0 - r / 4.0) + square * ((1.0 / 5.0 - r * (1.0 / 6.0)) + square * far));
    let small = (twos * SHORT_LN_2.low + logarithm.low) + (r_low - r * r_low) + half_square.low;
    ordered_sum(quadratic.high, (small + linear.low + quadratic.low) + cubic)
}

fn is_positive_and_finite(x: f64) -> bool {
    x.to_bits().wrapping_sub(1) < INFINITY - 1
}

/// The logarithm, to any base, of anything else.
fn special_logarithm(x: f64) -> f64 {
    if magnitude(x) == 0 {
        f64::NEG_INFINITY
    } else if x.to_bits() == INFINITY {
        x
    } else {
        f64::NAN
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn kernel_ln(x: f64) -> f64 {
    if is_positive_and_finite(x) { precise_ln(x).high } else { special_logarithm(x) }
}

#[unsafe(no_mangle)]
pub extern "C" fn kernel_log2(x: f64) -> f64 {
    if is_positive_and_finite(x) { precise_ln(x).times(LOG2_E).rounded() } else { special_logarithm(x) }
}

#[unsafe(no_mangle)]
pub extern "C" fn kernel_log10(x: f64) -> f64 {
    if is_positive_and_finite(x) { precise_ln(x).times(LOG10_E).rounded() } else { special_logarithm(x) }
}

/// The logarithm of 1 + `x`.
#[unsafe(no_mangle)]
pub extern "C" fn kernel_ln1p(x: f64) -> f64 {
    if is_below(x, -24) {
        return x - x * x * (0.5 - x / 3.0);
    }
    if x.to_bits() == SIGN | power_bits(0) {
        return f64::NEG_INFINITY;
    }
    if !is_below(x, 0) && !is_positive_and_finite(x) {
        return special_logarithm(x);
    }
    let argument = sum(1.0, x);
    let logarithm = precise_ln(argument.high);
    logarithm.high + (logarithm.low + argument.low / argument.high)
}
