//! Numbers of about twice a float's precision, as the unevaluated sum of two floats.

#[cfg(not(pinion))]
use crate::stubs::*;

#[derive(Clone, Copy)]
pub struct Pair {
    pub high: f64,
    pub low: f64,
}

/// The leading 26 bits, and the rest.
pub fn split(x: f64) -> Pair {
    let high = f64::from_bits(x.to_bits() & !((1 << 27) - 1));
    Pair { high, low: x - high }
}

/// The exact sum.
#[inline]
pub fn sum(left: f64, right: f64) -> Pair {
    let high = left + right;
    let right_part = high - left;
    Pair { high, low: (left - (high - right_part)) + (right - right_part) }
}

/// The exact sum, where `larger` is zero or has the greater exponent.
pub fn ordered_sum(larger: f64, smaller: f64) -> Pair {
    let high = larger + smaller;
    Pair { high, low: smaller - (high - larger) }
}

/// The product, to within 2^-103 of itself.
#[inline]
pub fn product(left: f64, right: f64) -> Pair {
    let (high, a, b) = (left * right, split(left), split(right));
    Pair { high, low: (a.high * b.high - high) + a.high * b.low + a.low * b.high + a.low * b.low }
}

impl Pair {
    pub const fn of(high: f64) -> Pair {
        Pair { high, low: 0.0 }
    }

    pub const fn from_bits(high: u64, low: u64) -> Pair {
        Pair { high: f64::from_bits(high), low: f64::from_bits(low) }
    }

    /// The pair that starts at word `index` of a table.
    pub fn at(table: &[u64], index: usize) -> Pair {
        Pair::from_bits(table[index], table[index + 1])
    }

    pub fn rounded(self) -> f64 {
        self.high + self.low
    }

    /// `factor` must be a power of two, of either sign.
    pub fn scaled(self, factor: f64) -> Pair {
        Pair { high: self.high * factor, low: self.low * factor }
    }

    #[inline]
    pub fn plus(self, other: Pair) -> Pair {
        let head = sum(self.high, other.high);
        ordered_sum(head.high, head.low + (self.low + other.low))
    }

    pub fn minus(self, other: Pair) -> Pair {
        self.plus(other.scaled(-1.0))
    }

    #[inline]
    pub fn times(self, other: Pair) -> Pair {
        let head = product(self.high, other.high);
        Pair { high: head.high, low: head.low + (self.high * other.low + self.low * other.high) }
    }

    pub fn over(self, divisor: Pair) -> Pair {
        let high = self.high / divisor.high;
        let back = product(high, divisor.high);
        Pair { high, low: ((self.high - back.high) - back.low + (self.low - high * divisor.low)) / divisor.high }
    }

    pub fn square_root(self) -> Pair {
        if self.high == 0.0 {
            return self;
        }
        let high = unsafe { __float_sqrt(self.high) };
        let back = product(high, high);
        Pair { high, low: ((self.high - back.high) - back.low + self.low) / (2.0 * high) }
    }
}
