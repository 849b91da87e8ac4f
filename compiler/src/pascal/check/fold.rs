//! Arithmetic on constants. It uses only operations whose results IEEE 754 fixes, so that every host agrees.

use std::cmp::Ordering;

use super::*;

const TWO_TO_THE_63: f64 = 9_223_372_036_854_775_808.0;

/// Keeps the low `size` bytes.
pub fn wrap(value: i128, size: u64, is_signed: bool) -> i128 {
    let unused = 128 - 8 * size.clamp(1, 8) as u32;
    if is_signed { value << unused >> unused } else { ((value as u128) << unused >> unused) as i128 }
}

pub fn integer_to_real(value: i128) -> f64 {
    if value < 0 { value as i64 as f64 } else { value as u64 as f64 }
}

/// The nearest integer to `real * scale`, ties to even.
pub fn scale_real(real: f64, scale: i128) -> Option<i128> {
    if real.is_nan() || real.abs() > TWO_TO_THE_63 {
        return None;
    }
    let whole = real.trunc();
    let fraction = (real - whole) * integer_to_real(scale);
    let below = i128::from(whole as i64) * scale + i128::from(fraction.floor() as i64);
    let excess = fraction - fraction.floor();
    Some(below + i128::from(excess > 0.5 || (excess == 0.5 && below % 2 != 0)))
}

/// `None` if the operator is not a comparison.
pub fn comparison(operator: BinaryOperator, order: Ordering) -> Option<bool> {
    Some(match operator {
        BinaryOperator::Equal => order == Ordering::Equal,
        BinaryOperator::NotEqual => order != Ordering::Equal,
        BinaryOperator::Less => order == Ordering::Less,
        BinaryOperator::LessEqual => order != Ordering::Greater,
        BinaryOperator::Greater => order == Ordering::Greater,
        BinaryOperator::GreaterEqual => order != Ordering::Less,
        _ => return None,
    })
}

pub fn is_comparison(operator: BinaryOperator) -> bool {
    comparison(operator, Ordering::Equal).is_some()
}

/// `None` on division by zero or overflow.
pub fn integers(operator: BinaryOperator, left: i128, right: i128) -> Option<i128> {
    let is_signed = left <= i128::from(i64::MAX);
    match operator {
        BinaryOperator::Add => left.checked_add(right),
        BinaryOperator::Subtract => left.checked_sub(right),
        BinaryOperator::Multiply => left.checked_mul(right),
        BinaryOperator::Div => left.checked_div(right),
        BinaryOperator::Mod => left.checked_rem(right),
        BinaryOperator::ShiftLeft => Some(wrap(left << (right & 63) as u32, 8, is_signed)),
        BinaryOperator::ShiftRight => Some(wrap(i128::from(left as u64 >> (right & 63) as u32), 8, is_signed)),
        BinaryOperator::And | BinaryOperator::AndThen => Some(left & right),
        BinaryOperator::Or | BinaryOperator::OrElse => Some(left | right),
        BinaryOperator::Xor => Some(left ^ right),
        _ => comparison(operator, left.cmp(&right)).map(i128::from),
    }
}

pub fn reals(operator: BinaryOperator, left: f64, right: f64) -> Option<Constant> {
    let result = match operator {
        BinaryOperator::Add => left + right,
        BinaryOperator::Subtract => left - right,
        BinaryOperator::Multiply => left * right,
        BinaryOperator::Divide => left / right,
        _ if !is_comparison(operator) => return None,
        _ => {
            let holds = left
                .partial_cmp(&right)
                .map_or(Some(operator == BinaryOperator::NotEqual), |order| comparison(operator, order));
            return holds.map(|holds| Constant::Integer(i128::from(holds)));
        }
    };
    // Processors disagree about the sign of a new NaN; x86's has it set.
    Some(Constant::Real(if result.is_nan() { f64::from_bits(0xfff8 << 48) } else { result }))
}

pub fn sets(operator: BinaryOperator, left: SetValue, right: SetValue) -> Option<Constant> {
    let without = |left: SetValue, right| left.combine(right, |left, right| left & !right);
    let holds = match operator {
        BinaryOperator::Add => return Some(Constant::Set(left.combine(right, |left, right| left | right))),
        BinaryOperator::Subtract => return Some(Constant::Set(without(left, right))),
        BinaryOperator::Multiply => return Some(Constant::Set(left.combine(right, |left, right| left & right))),
        BinaryOperator::Xor => return Some(Constant::Set(left.combine(right, |left, right| left ^ right))),
        BinaryOperator::Equal => left == right,
        BinaryOperator::NotEqual => left != right,
        BinaryOperator::LessEqual => without(left, right) == SetValue::default(),
        BinaryOperator::GreaterEqual => without(right, left) == SetValue::default(),
        _ => return None,
    };
    Some(Constant::Integer(i128::from(holds)))
}

/// Sums a power series in `x`, given the ratio of each term to the one before it.
fn series(first: f64, ratio: impl Fn(f64) -> f64) -> f64 {
    first * (1..=40).rev().fold(1.0, |rest, index| 1.0 + ratio(f64::from(index)) * rest)
}

fn power_of_two(exponent: i64) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

/// The elementary functions, for constant declarations. Each constant is split so that its multiples are exact.
fn elementary(name: &str, x: f64) -> Option<f64> {
    const LN_2: (f64, f64) = (0.693_147_180_369_123_8, 1.908_214_929_270_587_7e-10);
    const HALF_PI: (f64, f64) = (1.570_796_326_734_125_6, 6.077_100_506_506_192e-11);
    let odd_powers = |t: f64, sign: f64| series(t, |n| sign * t * t * (2.0 * n - 1.0) / (2.0 * n + 1.0));
    Some(match name {
        "exp" if x.abs() < 700.0 => {
            let count = (x / LN_2.0 + 0.5).floor();
            let rest = x - count * LN_2.0 - count * LN_2.1;
            series(1.0, |n| rest / n) * power_of_two(count as i64)
        }
        "ln" if x > 1e-300 && x < 1e300 => {
            let exponent = ((x * std::f64::consts::SQRT_2).to_bits() >> 52) as i64 - 1023;
            let (mantissa, count) = (x / power_of_two(exponent), exponent as f64);
            count * LN_2.0 + (count * LN_2.1 + 2.0 * odd_powers((mantissa - 1.0) / (mantissa + 1.0), 1.0))
        }
        "sin" | "cos" if x.abs() < 1e5 => {
            let count = (x / HALF_PI.0 + 0.5).floor();
            let rest = x - count * HALF_PI.0 - count * HALF_PI.1;
            let quadrant = (count as i64 + i64::from(name == "cos")) & 3;
            let (first, shift) = if quadrant % 2 == 0 { (rest, 1.0) } else { (1.0, -1.0) };
            series(if quadrant < 2 { first } else { -first }, |n| -rest * rest / (2.0 * n * (2.0 * n + shift)))
        }
        "arctan" if x < 0.0 => -elementary(name, -x)?,
        "arctan" if x > 2.0 => HALF_PI.0 + (HALF_PI.1 - odd_powers(1.0 / x, -1.0)),
        "arctan" if x > 0.5 => HALF_PI.0 / 2.0 + (HALF_PI.1 / 2.0 + odd_powers((x - 1.0) / (x + 1.0), -1.0)),
        "arctan" if x >= 0.0 => odd_powers(x, -1.0),
        _ => return None,
    })
}

/// A routine of one integer, whose parameter has `bits` bits.
fn integer_function(name: &str, value: i128, bits: u32) -> Option<i128> {
    let unsigned = wrap(value, u64::from(bits / 8), false);
    let (low, high) = (unsigned & ((1 << (bits / 2)) - 1), unsigned >> (bits / 2));
    match name {
        "lo" => Some(low),
        "hi" => Some(high),
        "swap" => Some(low << (bits / 2) | high),
        "popcnt" => Some(i128::from((unsigned as u64).count_ones())),
        _ if unsigned == 0 => (name.starts_with("bsf") || name.starts_with("bsr")).then_some(255),
        "bsfbyte" | "bsfword" | "bsfdword" | "bsfqword" => Some(i128::from((unsigned as u64).trailing_zeros())),
        "bsrbyte" | "bsrword" | "bsrdword" | "bsrqword" => Some(i128::from(63 - (unsigned as u64).leading_zeros())),
        _ => None,
    }
}

fn shift_function(name: &str, value: i128, count: i128, bits: u32) -> Option<i128> {
    let (unsigned, count) = (wrap(value, u64::from(bits / 8), false) as u128, count as u32 % bits);
    match name.split_at_checked(3)? {
        ("sar", "shortint" | "smallint" | "longint" | "int64") => Some(value >> count),
        ("rol", "byte" | "word" | "dword" | "qword") => Some((unsigned << count | unsigned >> (bits - count)) as i128),
        ("ror", "byte" | "word" | "dword" | "qword") => Some((unsigned >> count | unsigned << (bits - count)) as i128),
        _ => None,
    }
}

impl Checker<'_> {
    /// Works out a call of one of System's functions that fpc allows in constants.
    pub fn fold_call(&mut self, routine: RoutineId, arguments: &[ExprId], span: Span) -> Option<ExprId> {
        let &first = arguments.first()?;
        let Routine { name, unit: UnitId::SYSTEM, owner: None, .. } = self.program.routines[routine] else {
            return None;
        };
        self.program.constant(first)?;
        let name = self.fold(name);
        let (name, ty) = (self.text(name), self.program.signature(routine).result);
        let constant = if self.program.real(self.type_of(first)).is_some() {
            let x = self.real_value(first)?;
            match name {
                "trunc" => Constant::Integer(scale_real(x.trunc(), 1).filter(|_| x < TWO_TO_THE_63)?),
                "round" => Constant::Integer(scale_real(x, 1).filter(|_| x < TWO_TO_THE_63)?),
                "int" => Constant::Real(x.trunc()),
                "frac" if x.is_finite() => Constant::Real(x - x.trunc()),
                "sqrt" if x >= 0.0 => Constant::Real(x.sqrt()),
                "sqrt" => reals(BinaryOperator::Divide, 0.0, 0.0).filter(|_| self.cx.bodies.is_empty())?,
                // Statements leave these to the run-time routines, which are more accurate.
                _ if self.cx.bodies.last().is_none_or(|body| !body.has_begun) => Constant::Real(elementary(name, x)?),
                _ => return None,
            }
        } else {
            let (value, bits) =
                (self.program.integer(first)?, 8 * self.program.size(self.type_of(first)).min(8) as u32);
            let result = match arguments[1..] {
                [] if name == "upcase" && self.program.is_char(ty) => i128::from((value as u8).to_ascii_uppercase()),
                [] => integer_function(name, value, bits).or_else(|| shift_function(name, value, 1, bits))?,
                [offset] if name == "ptr" => (value << 4) + self.program.integer(offset)?,
                [count] => shift_function(name, value, self.program.integer(count)?, bits)?,
                _ => return None,
            };
            Constant::Integer(wrap(result, self.program.size(ty), self.program.is_signed(ty)))
        };
        Some(self.constant(constant, ty, span))
    }
}
