//! The operations on 128-bit integers that the compiler turns into calls.

const FRACTION_BITS: u32 = 52;
const EXPONENT_BIAS: u32 = 1023;

impl u128 {
    pub const fn leading_zeros(self) -> u32 {
        let high = (self >> 64) as u64;
        if high != 0 { high.leading_zeros() } else { 64 + (self as u64).leading_zeros() }
    }
}

impl i128 {
    pub const fn leading_zeros(self) -> u32 {
        (self as u128).leading_zeros()
    }
}

/// The quotient. The caller has ruled out a zero divisor.
pub const fn divide_u128(dividend: u128, divisor: u128) -> u128 {
    if (dividend | divisor) >> 64 == 0 {
        return (dividend as u64 / divisor as u64) as u128;
    }
    // Each round divides the leading 64 bits of the rest by just over the leading 32 bits of the divisor. That never
    // overshoots, and it settles about 30 bits of the quotient.
    let divisor_shift = excess_bits(divisor, 32);
    let divisor_top = (divisor >> divisor_shift) as u64 + (divisor_shift != 0) as u64;
    let mut quotient: u128 = 0;
    let mut rest = dividend;
    while rest >= divisor {
        let rest_shift = excess_bits(rest, 64);
        let estimate = ((rest >> rest_shift) as u64 / divisor_top) as u128;
        let step = if rest_shift >= divisor_shift {
            estimate << (rest_shift - divisor_shift)
        } else {
            estimate >> (divisor_shift - rest_shift)
        };
        let step = if step == 0 { 1 } else { step };
        quotient += step;
        rest -= step * divisor;
    }
    quotient
}

/// How far `value` must be shifted right to fit in `bits` bits.
const fn excess_bits(value: u128, bits: u32) -> u32 {
    let length = 128 - value.leading_zeros();
    if length > bits { length - bits } else { 0 }
}

pub const fn remainder_u128(dividend: u128, divisor: u128) -> u128 {
    dividend - divide_u128(dividend, divisor) * divisor
}

pub const fn divide_i128(dividend: i128, divisor: i128) -> i128 {
    let quotient = divide_u128(dividend.unsigned_abs(), divisor.unsigned_abs()) as i128;
    if (dividend < 0) != (divisor < 0) { -quotient } else { quotient }
}

pub const fn remainder_i128(dividend: i128, divisor: i128) -> i128 {
    dividend - divide_i128(dividend, divisor) * divisor
}

/// The leading 64 bits, with the last one set if any lost bit was, so that rounding them rounds the whole.
const fn sticky_top(value: u128, shift: u32) -> u64 {
    let top = value >> shift;
    top as u64 | ((top << shift) != value) as u64
}

const fn power_of_two(exponent: u32) -> f64 {
    f64::from_bits(((EXPONENT_BIAS + exponent) as u64) << FRACTION_BITS)
}

pub const fn u128_to_f64(value: u128) -> f64 {
    let shift = excess_bits(value, 64);
    sticky_top(value, shift) as f64 * power_of_two(shift)
}

pub const fn u128_to_f32(value: u128) -> f32 {
    let shift = excess_bits(value, 64);
    sticky_top(value, shift) as f32 * power_of_two(shift) as f32
}

/// Truncates and saturates, as `as` does.
pub const fn f64_to_u128(value: f64) -> u128 {
    if value >= power_of_two(128) {
        return u128::MAX;
    }
    if value >= power_of_two(64) {
        let bits = value.to_bits();
        let significand = (bits & ((1 << FRACTION_BITS) - 1)) | (1 << FRACTION_BITS);
        return (significand as u128) << ((bits >> FRACTION_BITS) as u32 - EXPONENT_BIAS - FRACTION_BITS);
    }
    value as u64 as u128
}

pub const fn f64_to_i128(value: f64) -> i128 {
    if value >= power_of_two(127) {
        i128::MAX
    } else if value <= -power_of_two(127) {
        i128::MIN
    } else if value < 0.0 {
        -(f64_to_u128(-value) as i128)
    } else {
        f64_to_u128(value) as i128
    }
}
