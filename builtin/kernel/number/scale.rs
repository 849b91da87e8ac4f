//! The one computation behind printing and parsing: an integer times a power of two and a power of ten.
//!
//! 128-bit arithmetic settles nearly every case. When its error could matter, the exact decimal expansion decides.

use super::{MAX_DIGITS, without_trailing_zeros, write_unsigned};

/// The greatest power of five that fits in a word.
const STRIDE: i32 = 27;
const LEAST_STRIDES: i32 = -13;
/// The leading 128 bits of 5^(27 i), for i in -13..=12.
static POWERS_OF_FIVE: [u128; 26] = [
    0x8049a4ac0c5811ae205b896d777d6278,
    0xcf42894a5dce35ea52064cac828675b9,
    0xa76c582338ed2621af2af2b80af6f24e,
    0x873e4f75e2224e685a7744a6e804a291,
    0xda7f5bf590966848af39a475506a899e,
    0xb080392cc4349decbd8d794d96aacfb3,
    0x8e938662882af53e547eb47b7282ee9c,
    0xe65829b3046b0afa0cb4a5a3112a5112,
    0xba121a4650e4ddeb92f34d62616ce413,
    0x964e858c91ba26553a6a07f8d510f86f,
    0xf2d56790ab41c2a2fae27299423fb9c3,
    0xc428d05aa4751e4caa97e14c3c26b886,
    0x9e74d1b791e07e48775ea264cf55347d,
    0x80000000000000000000000000000000,
    0xcecb8f27f4200f3a0000000000000000,
    0xa70c3c40a64e6c51999090b65f67d924,
    0x86f0ac99b4e8dafd69a028bb3ded71a3,
    0xda01ee641a708de9e80e6f4820cc9495,
    0xb01ae745b101e9e45ec05dcff72e7f8f,
    0x8e41ade9fbebc27d14588f13be847307,
    0xe5d3ef282a242e818f1668c8a86da5fa,
    0xb9a74a0637ce2ee16d953e2bd7173692,
    0x95f83d0a1fb69cd94abdaf101564f98e,
    0xf24a01a73cf2dccfbc633b39673c8cec,
    0xc3b8358109e84f070a862f80ec4700c8,
    0x9e19db92b4e31ba96c07a2c26a8346d1,
];
/// More than the estimate can fall short by, in its last place.
const ERROR: u128 = 8;

const LIMB: u64 = 1_000_000_000;
const LIMB_DIGITS: usize = 9;

/// The logarithm of 2^`exponent` to base ten, rounded down.
pub fn decimal_exponent(exponent: i32) -> i32 {
    (exponent * 315_653) >> 20
}

/// The logarithm of 5^`exponent` to base two, rounded down.
pub fn binary_exponent_of_five(exponent: i32) -> i32 {
    (exponent * 1_217_359) >> 19
}

fn power_of_five(mut exponent: i32) -> u64 {
    let (mut power, mut square) = (1u64, 5u64);
    while exponent != 0 {
        if exponent & 1 != 0 {
            power *= square;
        }
        square = square.wrapping_mul(square);
        exponent >>= 1;
    }
    power
}

/// The whole part of `integer` times 2^`twos` times 10^`tens`, which must lie in 1..2^63, and whether there is more.
pub unsafe fn scale(integer: u64, twos: i32, tens: i32) -> (u64, bool) {
    let row = (tens - LEAST_STRIDES * STRIDE) / STRIDE;
    let coarse = (row + LEAST_STRIDES) * STRIDE;
    let product = integer as u128 * power_of_five(tens - coarse) as u128;
    if coarse == 0 {
        return shift(product, twos + tens);
    }

    let zeros = product.leading_zeros();
    let estimate = multiply_high(product << zeros, POWERS_OF_FIVE[row as usize]);
    let fraction_bits = (zeros as i32 - 1 - twos - tens - binary_exponent_of_five(coarse)) as u32;
    let whole = estimate >> fraction_bits;
    if (estimate + ERROR) >> fraction_bits == whole && whole << fraction_bits != estimate {
        return (whole as u64, true);
    }
    if coarse == -STRIDE && integer.is_multiple_of(power_of_five(-tens)) {
        return shift((integer / power_of_five(-tens)) as u128, twos + tens);
    }
    scale_exactly(integer, twos, tens)
}

fn shift(value: u128, twos: i32) -> (u64, bool) {
    if twos >= 0 {
        return ((value as u64) << twos as u32, false);
    }
    let whole = value >> -twos as u32;
    (whole as u64, whole << -twos as u32 != value)
}

/// The upper half of the product, or up to two less.
fn multiply_high(left: u128, right: u128) -> u128 {
    let (left_high, left_low) = (left >> 64, left as u64 as u128);
    let (right_high, right_low) = (right >> 64, right as u64 as u128);
    left_high * right_high + ((left_high * right_low) >> 64) + ((left_low * right_high) >> 64)
}

#[cold]
unsafe fn scale_exactly(integer: u64, twos: i32, tens: i32) -> (u64, bool) {
    let mut digits = [0u8; MAX_DIGITS];
    let (length, point) = expand(integer, twos, digits.as_mut_ptr());
    let whole_length = (point + tens) as usize;
    let mut whole = 0u64;
    let mut position = 0;
    while position < whole_length {
        whole = whole * 10 + if position < length { (digits[position] - b'0') as u64 } else { 0 };
        position += 1;
    }
    (whole, length > whole_length)
}

/// Writes every digit of `integer`, which is not zero, times 2^`twos`. Yields their number and the point.
pub unsafe fn expand(integer: u64, twos: i32, digits: *mut u8) -> (usize, i32) {
    let mut limbs = [0u32; MAX_DIGITS / LIMB_DIGITS];
    let mut count = append_limbs(&mut limbs, 0, integer);
    // Halving is multiplying by five and moving the point.
    let mut left = twos.abs();
    while left != 0 {
        let step = left.min(if twos > 0 { 32 } else { 13 });
        let factor = if twos > 0 { 1u64 << step as u32 } else { power_of_five(step) };
        let mut carry = 0u64;
        let mut index = 0;
        while index < count {
            let product = limbs[index] as u64 * factor + carry;
            carry = product / LIMB;
            limbs[index] = (product - carry * LIMB) as u32;
            index += 1;
        }
        count = append_limbs(&mut limbs, count, carry);
        left -= step;
    }
    let mut length = write_unsigned(limbs[count - 1] as u64, digits);
    while count > 1 {
        count -= 1;
        // A leading one keeps the limb's zeros. It lands on the digit before, which is put back.
        let before = digits.add(length - 1);
        let saved = *before;
        write_unsigned(LIMB + limbs[count - 1] as u64, before);
        *before = saved;
        length += LIMB_DIGITS;
    }
    (without_trailing_zeros(digits, length), length as i32 + twos.min(0))
}

fn append_limbs(limbs: &mut [u32], mut count: usize, mut value: u64) -> usize {
    while value != 0 {
        limbs[count] = (value % LIMB) as u32;
        value /= LIMB;
        count += 1;
    }
    count
}
