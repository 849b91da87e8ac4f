//! Sine, cosine and tangent. An angle is a number of steps of pi/64, and a remainder of at most half a step.

use super::pair::{Pair, ordered_sum, product, sum};
use super::tables::{PI, SINES, STEP_HEAD, STEP_TAIL, TURNS_PER_RADIAN};
use super::{INFINITY, is_below, is_negative, magnitude, nearest_integer, power_bits};
use crate::number::DOUBLE;

const QUARTER_TURN: i64 = 32;

#[inline]
fn reduce(x: f64) -> (i64, Pair) {
    if is_below(x, 15) {
        let steps = nearest_integer(x * (64.0 / PI.high));
        let count = steps as f64;
        let head = sum(x - count * STEP_HEAD, -(count * STEP_TAIL.high));
        // Very near a whole step, the bits of pi that are left out here would show.
        if steps == 0 || !is_below(head.high, -30) {
            return (steps, ordered_sum(head.high, head.low - count * STEP_TAIL.low));
        }
    }
    reduce_exactly(x)
}

/// The 64 digits of 1/(2 pi) that follow its first `skipped` places.
fn turn_digits(skipped: i32) -> u128 {
    let (word, bit) = ((skipped + 64) as usize / 64, (skipped + 64) as u32 % 64);
    ((((TURNS_PER_RADIAN[word] as u128) << 64) | TURNS_PER_RADIAN[word + 1] as u128) << bit) >> 64
}

/// Multiplies by 1/(2 pi) in integers. The digits that would only give whole turns are skipped.
#[cold]
fn reduce_exactly(x: f64) -> (i64, Pair) {
    let (integer, exponent) = DOUBLE.split(x.to_bits());
    let integer = integer as u128;
    let tail = integer * turn_digits(exponent + 128);
    let turns =
        ((integer * turn_digits(exponent)) << 64).wrapping_add(integer * turn_digits(exponent + 64) + (tail >> 64));
    // The first seven bits count steps, and the 128 after them are a signed fraction of one.
    let fraction = ((turns << 7) | (tail as u64 >> 57) as u128) as i128;
    let steps = (turns >> 121) as i64 + (fraction < 0) as i64;
    let head = sum(piece((fraction >> 86) as i64, -42), piece((fraction >> 43) as i64 & PIECE_MASK, -85));
    let remainder = head.plus(Pair::of(piece(fraction as i64 & PIECE_MASK, -128))).times(PI.scaled(1.0 / 64.0));
    if is_negative(x) { (-steps, remainder.scaled(-1.0)) } else { (steps, remainder) }
}

const PIECE_MASK: i64 = (1 << 43) - 1;

fn piece(bits: i64, exponent: i32) -> f64 {
    bits as f64 * f64::from_bits(power_bits(exponent))
}

#[inline]
fn sine_of_steps(steps: i64) -> Pair {
    let within_half_turn = steps & 63;
    let row = within_half_turn.min(64 - within_half_turn) as usize;
    let sign = (steps as u64 & 64) << 57;
    Pair::from_bits(SINES[2 * row] ^ sign, SINES[2 * row + 1] ^ sign)
}

/// sin(a + r) = sin a + r cos a + (cos r - 1) sin a + (sin r - r) cos a
fn sine(steps: i64, remainder: Pair) -> Pair {
    let (sine, cosine) = (sine_of_steps(steps), sine_of_steps(steps + QUARTER_TURN));
    let r = remainder.high;
    let square = r * r;
    let fourth = square * square;
    let even = square * ((square * (1.0 / 24.0) - 0.5) + fourth * (square * (1.0 / 40_320.0) - 1.0 / 720.0));
    let odd =
        square * r * ((square * (1.0 / 120.0) - 1.0 / 6.0) + fourth * (square * (1.0 / 362_880.0) - 1.0 / 5_040.0));
    let linear = product(cosine.high, r);
    let head = ordered_sum(sine.high, linear.high);
    let small = (sine.low + cosine.low * r) + (linear.low + cosine.high * remainder.low) + head.low;
    ordered_sum(head.high, small + (sine.high * even + cosine.high * odd))
}

/// Below this power of two, the sine and the tangent equal their argument.
const NEGLIGIBLE: i32 = -27;

#[unsafe(no_mangle)]
pub extern "C" fn kernel_sin(x: f64) -> f64 {
    if is_below(x, NEGLIGIBLE) {
        return x;
    }
    if magnitude(x) >= INFINITY {
        return f64::NAN;
    }
    let (steps, remainder) = reduce(x);
    sine(steps, remainder).high
}

#[unsafe(no_mangle)]
pub extern "C" fn kernel_cos(x: f64) -> f64 {
    if magnitude(x) >= INFINITY {
        return f64::NAN;
    }
    let (steps, remainder) = reduce(x);
    sine(steps + QUARTER_TURN, remainder).high
}

#[unsafe(no_mangle)]
pub extern "C" fn kernel_tan(x: f64) -> f64 {
    if is_below(x, NEGLIGIBLE) {
        return x;
    }
    if magnitude(x) >= INFINITY {
        return f64::NAN;
    }
    let (steps, remainder) = reduce(x);
    sine(steps, remainder).over(sine(steps + QUARTER_TURN, remainder)).rounded()
}
