//! The methods of numbers that the kernel needs. Arithmetic operators wrap.

pub mod wide;

macro_rules! integers {
    ($($integer:ident $bits:literal $min:literal $max:literal;)*) => {$(
        impl $integer {
            pub const MIN: $integer = $min;
            pub const MAX: $integer = $max;
            pub const BITS: u32 = $bits;
            pub const fn wrapping_add(self, other: $integer) -> $integer { self + other }
            pub const fn wrapping_sub(self, other: $integer) -> $integer { self - other }
            pub const fn wrapping_mul(self, other: $integer) -> $integer { self * other }
            pub const fn wrapping_neg(self) -> $integer { 0 - self }
        }
    )*};
}
integers! {
    u8 8 0 0xff;
    u16 16 0 0xffff;
    u32 32 0 0xffff_ffff;
    u64 64 0 0xffff_ffff_ffff_ffff;
    usize 64 0 0xffff_ffff_ffff_ffff;
    u128 128 0 0xffff_ffff_ffff_ffff_ffff_ffff_ffff_ffff;
    i8 8 -0x80 0x7f;
    i16 16 -0x8000 0x7fff;
    i32 32 -0x8000_0000 0x7fff_ffff;
    i64 64 -0x8000_0000_0000_0000 0x7fff_ffff_ffff_ffff;
    isize 64 -0x8000_0000_0000_0000 0x7fff_ffff_ffff_ffff;
    i128 128 -0x8000_0000_0000_0000_0000_0000_0000_0000 0x7fff_ffff_ffff_ffff_ffff_ffff_ffff_ffff;
}

macro_rules! bit_operations {
    ($($integer:ident $unsigned:ident),*) => {$(
        impl $integer {
            pub const fn leading_zeros(self) -> u32 {
                unsafe { __leading_zeros::<u64>(self as $unsigned as u64) as u32 - (64 - Self::BITS) }
            }
            pub const fn trailing_zeros(self) -> u32 {
                unsafe { __trailing_zeros::<u64>(self as u64 | !($unsigned::MAX as u64)) as u32 }
            }
            pub const fn count_ones(self) -> u32 { unsafe { __count_ones::<u64>(self as $unsigned as u64) as u32 } }
            pub const fn swap_bytes(self) -> $integer {
                unsafe { (__swap_bytes::<u64>(self as u64) >> (64 - Self::BITS)) as $integer }
            }
            pub const fn rotate_left(self, count: u32) -> $integer {
                unsafe { __rotate_left::<$integer>(self, count & (Self::BITS - 1)) }
            }
            pub const fn rotate_right(self, count: u32) -> $integer { self.rotate_left(0 - count) }
        }
    )*};
}
bit_operations!(u8 u8, u16 u16, u32 u32, u64 u64, usize usize, i8 u8, i16 u16, i32 u32, i64 u64, isize usize);

macro_rules! sign_operations {
    ($($signed:ident $unsigned:ident),*) => {$(
        impl $signed {
            pub const fn abs(self) -> $signed { if self < 0 { -self } else { self } }
            pub const fn unsigned_abs(self) -> $unsigned { self.abs() as $unsigned }
        }
        impl $unsigned {
            pub const fn saturating_sub(self, other: $unsigned) -> $unsigned {
                if self > other { self - other } else { 0 }
            }
            pub const fn div_ceil(self, other: $unsigned) -> $unsigned {
                self / other + (self % other != 0) as $unsigned
            }
            pub const fn is_multiple_of(self, other: $unsigned) -> bool {
                if other == 0 { self == 0 } else { self % other == 0 }
            }
        }
    )*};
}
sign_operations!(i8 u8, i16 u16, i32 u32, i64 u64, i128 u128, isize usize);

impl u8 {
    pub const fn is_ascii_digit(&self) -> bool {
        *self - b'0' < 10
    }
}

macro_rules! floats {
    ($($float:ident $bits:ident),*) => {$(
        impl $float {
            pub const INFINITY: $float = 1.0 / 0.0;
            pub const NEG_INFINITY: $float = -1.0 / 0.0;
            /// An exponent of all ones, and the first bit of the fraction.
            pub const NAN: $float = $float::from_bits($float::INFINITY.to_bits() | $float::INFINITY.to_bits() >> 1);
            pub const fn to_bits(self) -> $bits { unsafe { __transmute::<$float, $bits>(self) } }
            pub const fn from_bits(bits: $bits) -> $float { unsafe { __transmute::<$bits, $float>(bits) } }
            pub const fn is_nan(self) -> bool { self != self }
            pub const fn abs(self) -> $float { unsafe { __float_abs::<$float>(self) } }
            pub const fn copysign(self, sign: $float) -> $float {
                $float::from_bits(self.to_bits() & ($bits::MAX >> 1) | sign.to_bits() & !($bits::MAX >> 1))
            }
        }
    )*};
}
floats!(f32 u32, f64 u64);

unsafe extern "C" {
    fn kernel_fmod(dividend: f64, divisor: f64) -> f64;
}

/// The compiler calls this for `%` on floats.
pub fn float_remainder(dividend: f64, divisor: f64) -> f64 {
    unsafe { kernel_fmod(dividend, divisor) }
}
