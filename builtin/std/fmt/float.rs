//! Lays out the digits of a float, which the kernel supplies.

use kernel::number::{self, MAX_DIGITS};

use super::{Debug, Display, Formatter, LowerExp, Result, UpperExp};

#[derive(Clone, Copy)]
enum Notation {
    /// With at least this many places, unless a precision is given.
    Positional(usize),
    /// With this letter before the exponent.
    Scientific(char),
}

/// The value 0.`digits` times ten to the power of `point`. Zeros follow the digits.
struct Digits<'a> {
    digits: &'a [u8],
    point: isize,
}

impl Digits<'_> {
    fn push(&self, text: &mut String, start: isize, end: isize) {
        for position in start..end {
            text.push(if 0 <= position && position < self.digits.len() as isize {
                self.digits[position as usize] as char
            } else {
                '0'
            });
        }
    }

    fn lay_out(&self, notation: Notation, precision: Option<usize>) -> String {
        let point = if self.digits.is_empty() { 1 } else { self.point };
        let (whole, fewest_places) = match notation {
            Notation::Positional(places) => (point, places),
            Notation::Scientific(_) => (1, 0),
        };
        let places = precision.unwrap_or((self.digits.len() as isize - whole).max(fewest_places as isize) as usize);
        let mut text = String::new();
        self.push(&mut text, (whole - 1).min(0), whole);
        if places != 0 {
            text.push('.');
            self.push(&mut text, whole, whole + places as isize);
        }
        if let Notation::Scientific(letter) = notation {
            text.push(letter);
            text.push_str(&(point - 1).to_string());
        }
        text
    }
}

#[inline(never)]
fn write_float(f: &mut Formatter<'_>, value: f64, is_single: bool, notation: Notation) -> Result {
    let sign = if value.is_nan() {
        ""
    } else if value.is_sign_negative() {
        "-"
    } else if f.sign_plus() {
        "+"
    } else {
        ""
    };
    if !value.is_finite() {
        return f.pad_number(sign, "", if value.is_nan() { "NaN" } else { "inf" });
    }
    let mut buffer = [0u8; MAX_DIGITS];
    let mut point: i32 = 0;
    let start = buffer.as_mut_ptr();
    let len = unsafe {
        match (f.precision(), notation) {
            (None, _) if is_single => number::kernel_single_shortest(value as f32, start, &mut point),
            (None, _) => number::kernel_float_shortest(value, start, &mut point),
            (Some(places), Notation::Positional(_)) => {
                number::kernel_float_places(value, places as i32, start, &mut point)
            }
            (Some(places), Notation::Scientific(_)) => {
                number::kernel_float_digits(value, places as i32 + 1, start, &mut point)
            }
        }
    };
    let text = Digits { digits: &buffer[..len], point: point as isize }.lay_out(notation, f.precision());
    f.pad_number(sign, "", &text)
}

/// Writes the integer that `decimal` spells in scientific notation.
pub(super) fn write_integer(f: &mut Formatter<'_>, decimal: &str, letter: char) -> Result {
    let magnitude = decimal.trim_start_matches('-');
    let mut digits = magnitude.trim_end_matches('0').as_bytes().to_vec();
    let mut point = magnitude.len() as i32;
    if let Some(places) = f.precision() {
        let len = unsafe { number::round_digits(digits.as_mut_ptr(), digits.len(), places + 1, &mut point) };
        digits.truncate(len);
    }
    let text = Digits { digits: &digits, point: point as isize }.lay_out(Notation::Scientific(letter), f.precision());
    f.pad_integral(magnitude.len() == decimal.len(), "", &text)
}

macro_rules! format_floats {
    ($($float:ident $is_single:literal),*) => {$(
        impl Display for $float {
            fn fmt(&self, f: &mut Formatter<'_>) -> Result {
                write_float(f, *self as f64, $is_single, Notation::Positional(0))
            }
        }
        impl Debug for $float {
            fn fmt(&self, f: &mut Formatter<'_>) -> Result {
                let is_extreme = *self != 0.0 && (self.abs() < 1e-4 || self.abs() >= 1e16);
                let notation = if is_extreme && f.precision().is_none() {
                    Notation::Scientific('e')
                } else {
                    Notation::Positional(1)
                };
                write_float(f, *self as f64, $is_single, notation)
            }
        }
        impl LowerExp for $float {
            fn fmt(&self, f: &mut Formatter<'_>) -> Result {
                write_float(f, *self as f64, $is_single, Notation::Scientific('e'))
            }
        }
        impl UpperExp for $float {
            fn fmt(&self, f: &mut Formatter<'_>) -> Result {
                write_float(f, *self as f64, $is_single, Notation::Scientific('E'))
            }
        }
    )*};
}
format_floats!(f32 true, f64 false);
