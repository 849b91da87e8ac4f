//! From the sides of a right triangle to its angle and its hypotenuse.

use super::pair::{Pair, product, sum};
use super::tables::{ARCTANGENTS, PI};
use super::{INFINITY, exponent_of, is_below, is_negative, magnitude, nearest_integer, power_bits, scale};

/// The angle of a slope of at most one.
fn shallow_angle(rise: Pair, run: Pair) -> Pair {
    // atan t = atan c + atan u, where c is the table's nearest slope and u = (t - c) / (1 + t c).
    let row = nearest_integer(32.0 * rise.high / run.high);
    let nearest = Pair::of(row as f64 / 32.0);
    let Pair { high: u, low } = rise.minus(run.times(nearest)).over(run.plus(rise.times(nearest)));
    let square = u * u;
    let far = (1.0 / 9.0 - square * (1.0 / 11.0)) * square - 1.0 / 7.0;
    let series = square * u * ((square * (1.0 / 5.0) - 1.0 / 3.0) + square * square * far);
    Pair::at(&ARCTANGENTS, 2 * row as usize).plus(Pair { high: u, low: low + series })
}

/// The angle, up to pi, of a direction whose sides are not negative, not both zero, and of moderate size.
fn angle(rise: Pair, run: Pair, points_left: bool) -> f64 {
    let acute =
        if rise.high <= run.high { shallow_angle(rise, run) } else { PI.scaled(0.5).minus(shallow_angle(run, rise)) };
    if points_left { PI.minus(acute).high } else { acute.high }
}

/// The absolute values, and the power of two by which both were divided to bring the larger one to 1..2.
fn normalise(x: f64, y: f64) -> (f64, f64, i32) {
    let exponent = exponent_of(f64::from_bits(magnitude(x).max(magnitude(y))));
    (scale(x.abs(), -exponent), scale(y.abs(), -exponent), exponent)
}

#[unsafe(no_mangle)]
pub extern "C" fn kernel_atan2(y: f64, x: f64) -> f64 {
    let larger = magnitude(x).max(magnitude(y));
    if larger > INFINITY {
        return f64::NAN;
    }
    let (run, rise) = if larger == 0 || larger == INFINITY {
        ((magnitude(x) == larger) as u8 as f64, (magnitude(y) == INFINITY) as u8 as f64)
    } else {
        let (run, rise, _) = normalise(x, y);
        if is_below(rise, -60) && !is_negative(x) {
            return y / x;
        }
        (run, rise)
    };
    angle(Pair::of(rise), Pair::of(run), is_negative(x)).copysign(y)
}

#[unsafe(no_mangle)]
pub extern "C" fn kernel_atan(x: f64) -> f64 {
    kernel_atan2(x, 1.0)
}

/// The other side of a triangle whose hypotenuse is one.
fn other_side(x: f64) -> Pair {
    sum(1.0, x).times(sum(1.0, -x)).square_root()
}

#[unsafe(no_mangle)]
pub extern "C" fn kernel_asin(x: f64) -> f64 {
    if magnitude(x) > power_bits(0) { f64::NAN } else { angle(Pair::of(x.abs()), other_side(x), false).copysign(x) }
}

#[unsafe(no_mangle)]
pub extern "C" fn kernel_acos(x: f64) -> f64 {
    if magnitude(x) > power_bits(0) { f64::NAN } else { angle(other_side(x), Pair::of(x.abs()), is_negative(x)) }
}

#[unsafe(no_mangle)]
pub extern "C" fn kernel_hypot(x: f64, y: f64) -> f64 {
    if magnitude(x) == INFINITY || magnitude(y) == INFINITY {
        return f64::INFINITY;
    }
    let larger = magnitude(x).max(magnitude(y));
    if larger == 0 || larger > INFINITY {
        return f64::from_bits(larger);
    }
    let (x, y, exponent) = normalise(x, y);
    scale(product(x, x).plus(product(y, y)).square_root().rounded(), exponent)
}
