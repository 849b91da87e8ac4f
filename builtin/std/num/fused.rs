//! Multiplication and addition with one rounding, in integers.

use kernel::number::Format;

/// The bits of `left * right + addend`, given those of finite operands that are not zero.
pub(super) fn multiply_add(format: Format, left: u64, right: u64, addend: u64) -> u64 {
    let (left_parts, right_parts, addend_parts) = (format.split(left), format.split(right), format.split(addend));
    let product = Term::new(
        left_parts.0 as u128 * right_parts.0 as u128,
        left_parts.1 + right_parts.1,
        (left ^ right) & format.sign_bit(),
    );
    let addend = Term::new(addend_parts.0 as u128, addend_parts.1, addend & format.sign_bit());
    let (larger, smaller) = if product > addend { (product, addend) } else { (addend, product) };
    let aligned = shift_sticky(smaller.integer, (larger.exponent - smaller.exponent) as u32);
    let total = if larger.sign == smaller.sign { larger.integer + aligned } else { larger.integer - aligned };
    if total == 0 {
        return 0;
    }
    let excess = 64u32.saturating_sub(total.leading_zeros());
    format.round(shift_sticky(total, excess) as u64, larger.exponent + excess as i32) | larger.sign
}

/// Its integer has exactly 126 bits, so terms order by magnitude.
#[derive(PartialEq, PartialOrd)]
struct Term {
    exponent: i32,
    integer: u128,
    sign: u64,
}

impl Term {
    fn new(integer: u128, exponent: i32, sign: u64) -> Term {
        let shift = integer.leading_zeros() - 2;
        Term { exponent: exponent - shift as i32, integer: integer << shift, sign }
    }
}

/// Shifts right, and sets the last bit if any that was set is lost.
fn shift_sticky(value: u128, count: u32) -> u128 {
    value.unbounded_shr(count) | (value.trailing_zeros() < count) as u128
}
