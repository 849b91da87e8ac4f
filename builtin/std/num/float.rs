//! Float methods. Both widths use the kernel's `f64` functions.

use kernel::maths;

use crate::cmp::Ordering;
use crate::f64::consts::LN_2;

/// Beside the square of a larger number, one counts for nothing.
const HUGE: f64 = 1e9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FpCategory {
    Nan,
    Infinite,
    Zero,
    Subnormal,
    Normal,
}

macro_rules! float_methods {
    ($float:ident $bits:ident $signed:ident $bytes:literal $format:ident: $($method:ident $function:ident),*) => {
        impl $float {
            pub const RADIX: u32 = 2;
            pub const MAX: Self = Self::from_bits(Self::INFINITY.to_bits() - 1);
            pub const MIN: Self = -Self::MAX;
            pub const MIN_POSITIVE: Self = Self::from_bits(1 << (Self::MANTISSA_DIGITS - 1));
            pub const EPSILON: Self = Self::from_bits((1.0 as Self).to_bits() + 1) - 1.0;

            $(pub fn $method(self) -> Self { maths::$function(self as f64) as Self })*

            pub fn sqrt(self) -> Self { unsafe { __float_sqrt::<Self>(self) } }
            pub fn powf(self, exponent: Self) -> Self { maths::kernel_pow(self as f64, exponent as f64) as Self }
            pub fn atan2(self, across: Self) -> Self { maths::kernel_atan2(self as f64, across as f64) as Self }
            pub fn hypot(self, other: Self) -> Self { maths::kernel_hypot(self as f64, other as f64) as Self }
            pub fn mul_add(self, factor: Self, addend: Self) -> Self {
                let is_ordinary = |value: Self| value != 0.0 && value.is_finite();
                if !is_ordinary(self) || !is_ordinary(factor) {
                    return self * factor + addend;
                }
                if !is_ordinary(addend) {
                    return if addend == 0.0 { self * factor } else { addend };
                }
                let [left, right, addend] = [self, factor, addend].map(|value| value.to_bits() as u64);
                Self::from_bits(super::fused::multiply_add(kernel::number::$format, left, right, addend) as $bits)
            }
            pub fn asinh(self) -> Self {
                let size = (self as f64).abs();
                let result =
                    if size > HUGE { size.ln() + LN_2 } else { (size + size * size / (1.0 + size.hypot(1.0))).ln_1p() };
                (result as Self).copysign(self)
            }
            pub fn acosh(self) -> Self {
                let excess = self as f64 - 1.0;
                let growth = if excess < 0.0 { f64::NAN } else { excess + (excess * (excess + 2.0)).sqrt() };
                (if excess > HUGE { (self as f64).ln() + LN_2 } else { growth.ln_1p() }) as Self
            }
            pub const fn next_down(self) -> Self { -(-self).next_up() }
            pub const fn next_up(self) -> Self {
                match self {
                    _ if self == 0.0 => Self::from_bits(1),
                    _ if self < 0.0 => Self::from_bits(self.to_bits() - 1),
                    _ if self.is_finite() => Self::from_bits(self.to_bits() + 1),
                    _ => self,
                }
            }
            pub fn atanh(self) -> Self { 0.5 * (self.ln_1p() - (-self).ln_1p()) }
            pub fn log(self, base: Self) -> Self { self.ln() / base.ln() }
            pub fn sin_cos(self) -> (Self, Self) { (self.sin(), self.cos()) }
            pub fn fract(self) -> Self { self - self.trunc() }
            pub fn round(self) -> Self {
                if self.fract().abs() >= 0.5 { self.trunc() + self.signum() } else { self.trunc() }
            }
            pub fn powi(self, exponent: i32) -> Self {
                let mut square = self;
                let mut power: Self = 1.0;
                let mut rest = exponent.unsigned_abs();
                while rest != 0 {
                    if rest & 1 != 0 {
                        power *= square;
                    }
                    square *= square;
                    rest >>= 1;
                }
                if exponent < 0 { 1.0 / power } else { power }
            }
            pub fn rem_euclid(self, other: Self) -> Self {
                let remainder = self % other;
                if remainder < 0.0 { remainder + other.abs() } else { remainder }
            }
            pub fn div_euclid(self, other: Self) -> Self {
                let quotient = (self / other).trunc();
                if self % other < 0.0 { quotient - other.signum() } else { quotient }
            }

            pub const fn recip(self) -> Self { 1.0 / self }
            pub const fn to_degrees(self) -> Self { self * 57.295_779_513_082_320_877 }
            pub const fn to_radians(self) -> Self { self * (crate::$float::consts::PI / 180.0) }
            pub const fn signum(self) -> Self { if self.is_nan() { Self::NAN } else { (1.0 as Self).copysign(self) } }
            pub const fn max(self, other: Self) -> Self { if self < other || self.is_nan() { other } else { self } }
            pub const fn min(self, other: Self) -> Self { if other < self || self.is_nan() { other } else { self } }
            #[track_caller]
            pub const fn clamp(self, min: Self, max: Self) -> Self {
                assert!(min <= max, "min > max, or either was NaN");
                if self < min { min } else if self > max { max } else { self }
            }

            pub const fn is_infinite(self) -> bool { self.abs() == Self::INFINITY }
            pub const fn is_finite(self) -> bool { self.abs() < Self::INFINITY }
            pub const fn is_normal(self) -> bool { self.is_finite() && self.abs() >= Self::MIN_POSITIVE }
            pub const fn is_subnormal(self) -> bool { self != 0.0 && self.abs() < Self::MIN_POSITIVE }
            pub const fn is_sign_negative(self) -> bool { (self.to_bits() as $signed) < 0 }
            pub const fn is_sign_positive(self) -> bool { !self.is_sign_negative() }
            pub const fn classify(self) -> FpCategory {
                match self {
                    _ if self.is_normal() => FpCategory::Normal,
                    _ if self.is_subnormal() => FpCategory::Subnormal,
                    _ if self.is_infinite() => FpCategory::Infinite,
                    _ if self.is_nan() => FpCategory::Nan,
                    _ => FpCategory::Zero,
                }
            }
            pub fn total_cmp(&self, other: &Self) -> Ordering {
                let rank = |value: Self| {
                    if value.is_sign_negative() { !value.to_bits() } else { value.to_bits() | !($bits::MAX >> 1) }
                };
                Ord::cmp(&rank(*self), &rank(*other))
            }

            pub const fn to_le_bytes(self) -> [u8; $bytes] { self.to_bits().to_le_bytes() }
            pub const fn to_be_bytes(self) -> [u8; $bytes] { self.to_bits().to_be_bytes() }
            pub const fn to_ne_bytes(self) -> [u8; $bytes] { self.to_bits().to_ne_bytes() }
            pub const fn from_le_bytes(bytes: [u8; $bytes]) -> Self { Self::from_bits($bits::from_le_bytes(bytes)) }
            pub const fn from_be_bytes(bytes: [u8; $bytes]) -> Self { Self::from_bits($bits::from_be_bytes(bytes)) }
            pub const fn from_ne_bytes(bytes: [u8; $bytes]) -> Self { Self::from_bits($bits::from_ne_bytes(bytes)) }
        }
    };
}

macro_rules! both_floats {
    ($($functions:tt)*) => {
        float_methods!(f32 u32 i32 4 SINGLE: $($functions)*);
        float_methods!(f64 u64 i64 8 DOUBLE: $($functions)*);
    };
}
both_floats! {
    floor kernel_floor, ceil kernel_ceil, trunc kernel_trunc, round_ties_even kernel_round_even, cbrt kernel_cbrt,
    exp kernel_exp, exp2 kernel_exp2, exp_m1 kernel_expm1, ln kernel_ln, ln_1p kernel_ln1p, log2 kernel_log2,
    log10 kernel_log10, sin kernel_sin, cos kernel_cos, tan kernel_tan, asin kernel_asin, acos kernel_acos,
    atan kernel_atan, sinh kernel_sinh, cosh kernel_cosh, tanh kernel_tanh
}

impl f32 {
    pub const MANTISSA_DIGITS: u32 = 24;
    pub const DIGITS: u32 = 6;
    pub const MIN_EXP: i32 = -125;
    pub const MAX_EXP: i32 = 128;
}

impl f64 {
    pub const MANTISSA_DIGITS: u32 = 53;
    pub const DIGITS: u32 = 15;
    pub const MIN_EXP: i32 = -1021;
    pub const MAX_EXP: i32 = 1024;
}
