//! Numbers from text.

use kernel::number;

use crate::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IntErrorKind {
    Empty,
    InvalidDigit,
    PosOverflow,
    NegOverflow,
    Zero,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseIntError {
    pub(super) kind: IntErrorKind,
}

impl ParseIntError {
    pub const fn kind(&self) -> &IntErrorKind {
        &self.kind
    }
}

error_message!(ParseIntError, |error| match error.kind {
    IntErrorKind::Empty => "cannot parse integer from empty string",
    IntErrorKind::InvalidDigit => "invalid digit found in string",
    IntErrorKind::PosOverflow => "number too large to fit in target type",
    IntErrorKind::NegOverflow => "number too small to fit in target type",
    IntErrorKind::Zero => "number would be zero for non-zero type",
});

/// The value in two's complement, if it lies between `min` and `max`.
#[track_caller]
fn parse_integer(text: &str, radix: u32, min: i128, max: u128) -> Result<u128, IntErrorKind> {
    assert!(2 <= radix && radix <= 36, "the radix must lie in the range 2..=36");
    let (negative, digits) = match text.as_bytes() {
        [] => return Err(IntErrorKind::Empty),
        [b'+' | b'-'] => return Err(IntErrorKind::InvalidDigit),
        [b'+', digits @ ..] => (false, digits),
        [b'-', digits @ ..] if min != 0 => (true, digits),
        digits => (false, digits),
    };
    let (limit, overflow) =
        if negative { (min.unsigned_abs(), IntErrorKind::NegOverflow) } else { (max, IntErrorKind::PosOverflow) };
    let mut magnitude: u128 = 0;
    for byte in digits {
        let Some(digit) = (*byte as char).to_digit(radix) else { return Err(IntErrorKind::InvalidDigit) };
        // The first test spares all but huge numbers the division.
        if magnitude >> 120 != 0 && magnitude > (u128::MAX - digit as u128) / radix as u128 {
            return Err(overflow);
        }
        magnitude = magnitude * radix as u128 + digit as u128;
        if magnitude > limit {
            return Err(overflow);
        }
    }
    Ok(if negative { magnitude.wrapping_neg() } else { magnitude })
}

macro_rules! parse_integers {
    ($($integer:ident)*) => {$(
        impl $integer {
            #[track_caller]
            pub fn from_str_radix(text: &str, radix: u32) -> Result<$integer, ParseIntError> {
                match parse_integer(text, radix, $integer::MIN as i128, $integer::MAX as u128) {
                    Ok(value) => Ok(value as $integer),
                    Err(kind) => Err(ParseIntError { kind }),
                }
            }
        }
        impl FromStr for $integer {
            type Err = ParseIntError;
            fn from_str(text: &str) -> Result<$integer, ParseIntError> { $integer::from_str_radix(text, 10) }
        }
    )*};
}
parse_integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

#[derive(Clone, Debug, PartialEq, Eq)]
enum FloatErrorKind {
    Empty,
    Invalid,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseFloatError {
    kind: FloatErrorKind,
}

error_message!(ParseFloatError, |error| match error.kind {
    FloatErrorKind::Empty => "cannot parse float from empty string",
    FloatErrorKind::Invalid => "invalid float literal",
});

/// Parses a float that is spelt with letters.
fn parse_non_finite(text: &str) -> Result<f64, ParseFloatError> {
    let word = text.strip_prefix(['+', '-']).unwrap_or(text);
    let value = if word.eq_ignore_ascii_case("inf") || word.eq_ignore_ascii_case("infinity") {
        f64::INFINITY
    } else if word.eq_ignore_ascii_case("nan") {
        f64::NAN
    } else {
        return Err(ParseFloatError {
            kind: if text.is_empty() { FloatErrorKind::Empty } else { FloatErrorKind::Invalid },
        });
    };
    Ok(if text.starts_with('-') { -value } else { value })
}

macro_rules! parse_floats {
    ($($float:ident $parse:ident),*) => {$(
        impl FromStr for $float {
            type Err = ParseFloatError;
            fn from_str(text: &str) -> Result<$float, ParseFloatError> {
                let mut value: $float = 0.0;
                let used = unsafe { number::$parse(text.as_ptr(), text.len(), &mut value) };
                if used != 0 && used == text.len() { Ok(value) } else { Ok(parse_non_finite(text)? as $float) }
            }
        }
    )*};
}
parse_floats!(f32 kernel_parse_single, f64 kernel_parse_float);
