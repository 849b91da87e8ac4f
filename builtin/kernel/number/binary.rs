//! Takes the bits of a float apart, and rounds a value into them.

#[derive(Clone, Copy)]
pub struct Format {
    pub fraction_bits: u32,
    pub exponent_bits: u32,
}

pub const SINGLE: Format = Format { fraction_bits: 23, exponent_bits: 8 };
pub const DOUBLE: Format = Format { fraction_bits: 52, exponent_bits: 11 };

impl Format {
    pub fn sign_bit(self) -> u64 {
        1 << (self.fraction_bits + self.exponent_bits)
    }

    pub fn infinity(self) -> u64 {
        self.sign_bit() - (1 << self.fraction_bits)
    }

    /// The exponent of the last bit of a subnormal number.
    pub fn least_exponent(self) -> i32 {
        2 - (1i32 << (self.exponent_bits - 1)) - self.fraction_bits as i32
    }

    /// The magnitude of a finite float, as an integer and a power of two.
    pub fn split(self, bits: u64) -> (u64, i32) {
        let magnitude = bits & (self.sign_bit() - 1);
        let steps = (magnitude >> self.fraction_bits).saturating_sub(1);
        (magnitude - (steps << self.fraction_bits), self.least_exponent() + steps as i32)
    }

    /// The float nearest to `integer` times two to the `exponent`, ties to even. The integer is not zero. If the true
    /// value is a little more, its last bit must be set, and must lie at least two places below the float's.
    pub fn round(self, integer: u64, exponent: i32) -> u64 {
        let top_bit = 63 - integer.leading_zeros() as i32;
        let last_exponent = (exponent + top_bit - self.fraction_bits as i32).max(self.least_exponent());
        let steps = (last_exponent - self.least_exponent()) as u64;
        let dropped = last_exponent - exponent;
        if steps >= 1 << self.exponent_bits {
            return self.infinity();
        }
        if dropped > 64 {
            return 0;
        }
        let wide = (integer as u128) << (64 - dropped) as u32;
        let (kept, rest) = ((wide >> 64) as u64, wide as u64);
        let rounds_up = rest > (1 << 63) - (kept & 1);
        // A carry out of the fraction rightly raises the exponent.
        ((steps << self.fraction_bits) + kept + rounds_up as u64).min(self.infinity())
    }
}
