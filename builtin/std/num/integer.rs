//! Integer methods beyond those in `core`. Operators wrap, and shifts use only the low bits of their count.

macro_rules! common_methods {
    ($($integer:ident $unsigned:ident $bytes:literal),*) => {$(
        impl $integer {
            pub const fn min_value() -> Self { Self::MIN }
            pub const fn max_value() -> Self { Self::MAX }
            pub const fn count_zeros(self) -> u32 { (!self).count_ones() }
            pub const fn leading_ones(self) -> u32 { (!self).leading_zeros() }
            pub const fn trailing_ones(self) -> u32 { (!self).trailing_zeros() }
            pub const fn reverse_bits(self) -> Self {
                let mut bits = self.swap_bytes() as $unsigned;
                let mut width: u32 = 4;
                while width != 0 {
                    let mask = $unsigned::MAX / ((1 << width) + 1);
                    bits = (bits & mask) << width | (bits >> width) & mask;
                    width /= 2;
                }
                bits as Self
            }

            pub const fn to_le(self) -> Self { if cfg!(target_endian = "little") { self } else { self.swap_bytes() } }
            pub const fn to_be(self) -> Self { if cfg!(target_endian = "little") { self.swap_bytes() } else { self } }
            pub const fn from_le(value: Self) -> Self { value.to_le() }
            pub const fn from_be(value: Self) -> Self { value.to_be() }
            pub const fn to_ne_bytes(self) -> [u8; $bytes] { unsafe { __transmute::<Self, [u8; $bytes]>(self) } }
            pub const fn to_le_bytes(self) -> [u8; $bytes] { self.to_le().to_ne_bytes() }
            pub const fn to_be_bytes(self) -> [u8; $bytes] { self.to_be().to_ne_bytes() }
            pub const fn from_ne_bytes(bytes: [u8; $bytes]) -> Self {
                unsafe { __transmute::<[u8; $bytes], Self>(bytes) }
            }
            pub const fn from_le_bytes(bytes: [u8; $bytes]) -> Self { Self::from_ne_bytes(bytes).to_le() }
            pub const fn from_be_bytes(bytes: [u8; $bytes]) -> Self { Self::from_ne_bytes(bytes).to_be() }

            pub const fn overflowing_add(self, other: Self) -> (Self, bool) {
                (self + other, self.add_overflows(other))
            }
            pub const fn overflowing_sub(self, other: Self) -> (Self, bool) {
                (self - other, self.sub_overflows(other))
            }
            pub const fn overflowing_mul(self, other: Self) -> (Self, bool) {
                (self * other, self.mul_overflows(other))
            }
            pub const fn overflowing_neg(self) -> (Self, bool) { (0 as Self).overflowing_sub(self) }
            pub const fn overflowing_div(self, other: Self) -> (Self, bool) {
                (self.wrapping_div(other), self.div_overflows(other))
            }
            pub const fn overflowing_rem(self, other: Self) -> (Self, bool) {
                (self.wrapping_rem(other), self.div_overflows(other))
            }
            pub const fn overflowing_shl(self, count: u32) -> (Self, bool) { (self << count, count >= Self::BITS) }
            pub const fn overflowing_shr(self, count: u32) -> (Self, bool) { (self >> count, count >= Self::BITS) }
            pub const fn overflowing_pow(self, mut exponent: u32) -> (Self, bool) {
                let mut square = self;
                let mut power: Self = 1;
                let mut overflowed = false;
                loop {
                    if exponent & 1 != 0 {
                        overflowed |= power.mul_overflows(square);
                        power *= square;
                    }
                    exponent >>= 1;
                    if exponent == 0 {
                        return (power, overflowed);
                    }
                    overflowed |= square.mul_overflows(square);
                    square *= square;
                }
            }

            pub const fn checked_add(self, other: Self) -> Option<Self> {
                if self.add_overflows(other) { None } else { Some(self + other) }
            }
            pub const fn checked_sub(self, other: Self) -> Option<Self> {
                if self.sub_overflows(other) { None } else { Some(self - other) }
            }
            pub const fn checked_mul(self, other: Self) -> Option<Self> {
                if self.mul_overflows(other) { None } else { Some(self * other) }
            }
            pub const fn checked_div(self, other: Self) -> Option<Self> {
                if self.divides_by(other) { Some(self / other) } else { None }
            }
            pub const fn checked_rem(self, other: Self) -> Option<Self> {
                if self.divides_by(other) { Some(self % other) } else { None }
            }
            pub const fn checked_div_euclid(self, other: Self) -> Option<Self> {
                if self.divides_by(other) { Some(self.div_euclid(other)) } else { None }
            }
            pub const fn checked_rem_euclid(self, other: Self) -> Option<Self> {
                if self.divides_by(other) { Some(self.rem_euclid(other)) } else { None }
            }
            pub const fn checked_neg(self) -> Option<Self> { (0 as Self).checked_sub(self) }
            pub const fn checked_shl(self, count: u32) -> Option<Self> {
                unless_overflowed(self.overflowing_shl(count))
            }
            pub const fn checked_shr(self, count: u32) -> Option<Self> {
                unless_overflowed(self.overflowing_shr(count))
            }
            pub const fn checked_pow(self, exponent: u32) -> Option<Self> {
                unless_overflowed(self.overflowing_pow(exponent))
            }

            pub const fn wrapping_div(self, other: Self) -> Self {
                if self.div_overflows(other) { self } else { self / other }
            }
            pub const fn wrapping_rem(self, other: Self) -> Self {
                if self.div_overflows(other) { 0 } else { self % other }
            }
            pub const fn wrapping_div_euclid(self, other: Self) -> Self {
                if self.div_overflows(other) { self } else { self.div_euclid(other) }
            }
            pub const fn wrapping_rem_euclid(self, other: Self) -> Self {
                if self.div_overflows(other) { 0 } else { self.rem_euclid(other) }
            }
            pub const fn wrapping_shl(self, count: u32) -> Self { self << count }
            pub const fn wrapping_shr(self, count: u32) -> Self { self >> count }
            pub const fn wrapping_pow(self, exponent: u32) -> Self { self.overflowing_pow(exponent).0 }
            pub const fn unbounded_shl(self, count: u32) -> Self { if count < Self::BITS { self << count } else { 0 } }
            pub const fn unbounded_shr(self, count: u32) -> Self {
                if count < Self::BITS { self >> count } else { self >> (Self::BITS - 1) >> 1 }
            }

            pub const fn saturating_add(self, other: Self) -> Self {
                if self.add_overflows(other) { Self::limit(other < 0) } else { self + other }
            }
            pub const fn saturating_mul(self, other: Self) -> Self {
                if self.mul_overflows(other) { Self::limit((self ^ other) < 0) } else { self * other }
            }
            pub const fn saturating_div(self, other: Self) -> Self {
                if self.div_overflows(other) { Self::MAX } else { self / other }
            }
            pub const fn saturating_pow(self, exponent: u32) -> Self {
                match self.checked_pow(exponent) {
                    Some(power) => power,
                    None => Self::limit(self < 0 && exponent & 1 != 0),
                }
            }

            pub const fn pow(self, exponent: u32) -> Self { self.wrapping_pow(exponent) }
            pub const fn abs_diff(self, other: Self) -> $unsigned {
                (if self < other { other - self } else { self - other }) as $unsigned
            }
            pub const fn div_euclid(self, other: Self) -> Self {
                if self % other >= 0 { self / other } else if other > 0 { self / other - 1 } else { self / other + 1 }
            }
            pub const fn rem_euclid(self, other: Self) -> Self {
                let remainder = self % other;
                if remainder >= 0 { remainder } else if other > 0 { remainder + other } else { remainder - other }
            }
            pub const fn midpoint(self, other: Self) -> Self {
                let floor = (self & other) + ((self ^ other) >> 1);
                if floor < 0 { floor + ((self ^ other) & 1) } else { floor }
            }

            #[track_caller]
            pub const fn ilog2(self) -> u32 { self.checked_ilog2().expect(LOGARITHM_DOMAIN) }
            #[track_caller]
            pub const fn ilog10(self) -> u32 { self.ilog(10) }
            #[track_caller]
            pub const fn ilog(self, base: Self) -> u32 { self.checked_ilog(base).expect(LOGARITHM_DOMAIN) }
            pub const fn checked_ilog2(self) -> Option<u32> {
                if self > 0 { Some(Self::BITS - 1 - self.leading_zeros()) } else { None }
            }
            pub const fn checked_ilog10(self) -> Option<u32> { self.checked_ilog(10) }
            pub const fn checked_ilog(mut self, base: Self) -> Option<u32> {
                if self <= 0 || base < 2 {
                    return None;
                }
                let mut logarithm: u32 = 0;
                while self >= base {
                    self /= base;
                    logarithm += 1;
                }
                Some(logarithm)
            }
            #[track_caller]
            pub const fn isqrt(self) -> Self {
                assert!(self >= 0, "argument of integer square root cannot be negative");
                if self < 2 {
                    return self;
                }
                // Newton's method falls steadily from any start above the root.
                let mut root: Self = 2 << (self.ilog2() / 2);
                while self / root < root {
                    root = (root + self / root) / 2;
                }
                root
            }

            const fn limit(negative: bool) -> Self { if negative { Self::MIN } else { Self::MAX } }
            const fn div_overflows(self, other: Self) -> bool { Self::MIN != 0 && self == Self::MIN && other == !0 }
            const fn divides_by(self, other: Self) -> bool { other != 0 && !self.div_overflows(other) }
        }
    )*};
}
common_methods!(u8 u8 1, u16 u16 2, u32 u32 4, u64 u64 8, u128 u128 16, usize usize 8);
common_methods!(i8 u8 1, i16 u16 2, i32 u32 4, i64 u64 8, i128 u128 16, isize usize 8);

const LOGARITHM_DOMAIN: &str = "argument of integer logarithm must be positive";

const fn unless_overflowed<T: Copy>((value, overflowed): (T, bool)) -> Option<T> {
    if overflowed { None } else { Some(value) }
}

macro_rules! sign_methods {
    ($($signed:ident $unsigned:ident),*) => {$(
        impl $signed {
            pub const fn signum(self) -> Self { (self > 0) as Self - (self < 0) as Self }
            pub const fn is_positive(self) -> bool { self > 0 }
            pub const fn is_negative(self) -> bool { self < 0 }
            pub const fn cast_unsigned(self) -> $unsigned { self as $unsigned }
            pub const fn wrapping_abs(self) -> Self { self.abs() }
            pub const fn overflowing_abs(self) -> (Self, bool) { (self.abs(), self == Self::MIN) }
            pub const fn checked_abs(self) -> Option<Self> { unless_overflowed(self.overflowing_abs()) }
            pub const fn saturating_abs(self) -> Self { if self == Self::MIN { Self::MAX } else { self.abs() } }
            pub const fn saturating_neg(self) -> Self { if self == Self::MIN { Self::MAX } else { -self } }
            pub const fn saturating_sub(self, other: Self) -> Self {
                if self.sub_overflows(other) { Self::limit(other > 0) } else { self - other }
            }
            pub const fn wrapping_add_unsigned(self, other: $unsigned) -> Self { self + other as Self }
            pub const fn wrapping_sub_unsigned(self, other: $unsigned) -> Self { self - other as Self }
            pub fn checked_isqrt(self) -> Option<Self> { (self >= 0).then(|| self.isqrt()) }
            pub fn saturating_add_unsigned(self, other: $unsigned) -> Self {
                self.checked_add_unsigned(other).unwrap_or(Self::MAX)
            }
            pub fn saturating_sub_unsigned(self, other: $unsigned) -> Self {
                self.checked_sub_unsigned(other).unwrap_or(Self::MIN)
            }
            pub const fn checked_add_unsigned(self, other: $unsigned) -> Option<Self> {
                if other > Self::MAX.abs_diff(self) { None } else { Some(self + other as Self) }
            }
            pub const fn checked_sub_unsigned(self, other: $unsigned) -> Option<Self> {
                if other > Self::MIN.abs_diff(self) { None } else { Some(self - other as Self) }
            }

            const fn add_overflows(self, other: Self) -> bool { (self + other < self) != (other < 0) }
            const fn sub_overflows(self, other: Self) -> bool { (self - other > self) != (other < 0) }
        }

        impl $unsigned {
            pub const fn cast_signed(self) -> $signed { self as $signed }
            pub const fn is_power_of_two(self) -> bool { self != 0 && self & (self - 1) == 0 }
            pub const fn next_power_of_two(self) -> Self {
                if self <= 1 { 1 } else { (Self::MAX >> (self - 1).leading_zeros()) + 1 }
            }
            pub const fn checked_next_power_of_two(self) -> Option<Self> {
                unless_overflowed((self.next_power_of_two(), self.next_power_of_two() == 0))
            }
            pub const fn next_multiple_of(self, other: Self) -> Self {
                let remainder = self % other;
                if remainder == 0 { self } else { self + (other - remainder) }
            }
            pub const fn checked_next_multiple_of(self, other: Self) -> Option<Self> {
                if other == 0 { None } else { self.div_ceil(other).checked_mul(other) }
            }
            pub const fn carrying_add(self, other: Self, carry: bool) -> (Self, bool) {
                (self + other + carry as Self, self.add_overflows(other) | (self + other).add_overflows(carry as Self))
            }
            pub const fn borrowing_sub(self, other: Self, borrow: bool) -> (Self, bool) {
                (
                    self - other - borrow as Self,
                    self.sub_overflows(other) | (self - other).sub_overflows(borrow as Self),
                )
            }
            pub const fn wrapping_sub_signed(self, other: $signed) -> Self { self - other as Self }
            pub const fn checked_sub_signed(self, other: $signed) -> Option<Self> {
                if other < 0 { self.checked_add(other.unsigned_abs()) } else { self.checked_sub(other as Self) }
            }
            pub const fn wrapping_add_signed(self, other: $signed) -> Self { self + other as Self }
            pub const fn overflowing_add_signed(self, other: $signed) -> (Self, bool) {
                (self + other as Self, self.add_overflows(other as Self) != (other < 0))
            }
            pub const fn checked_add_signed(self, other: $signed) -> Option<Self> {
                unless_overflowed(self.overflowing_add_signed(other))
            }
            pub const fn saturating_add_signed(self, other: $signed) -> Self {
                match self.checked_add_signed(other) {
                    Some(sum) => sum,
                    None => Self::limit(other < 0),
                }
            }

            const fn add_overflows(self, other: Self) -> bool { self + other < self }
            const fn sub_overflows(self, other: Self) -> bool { self < other }
        }
    )*};
}
sign_methods!(i8 u8, i16 u16, i32 u32, i64 u64, i128 u128, isize usize);

macro_rules! word_methods {
    ($($integer:ident $word:ident),*) => {$(
        impl $integer {
            const fn mul_overflows(self, other: Self) -> bool {
                if Self::BITS == 64 {
                    unsafe { __mul_overflows::<$word>(self as $word, other as $word) }
                } else {
                    self as $word * other as $word != (self * other) as $word
                }
            }
        }
    )*};
}
word_methods!(u8 u64, u16 u64, u32 u64, u64 u64, usize u64, i8 i64, i16 i64, i32 i64, i64 i64, isize i64);

macro_rules! double_word_methods {
    ($($integer:ident)*) => {$(
        impl $integer {
            pub const fn trailing_zeros(self) -> u32 {
                if self as u64 != 0 {
                    (self as u64).trailing_zeros()
                } else {
                    64 + ((self >> 64) as u64).trailing_zeros()
                }
            }
            pub const fn count_ones(self) -> u32 { (self as u64).count_ones() + ((self >> 64) as u64).count_ones() }
            pub const fn swap_bytes(self) -> Self {
                ((self as u64).swap_bytes() as Self) << 64 | ((self >> 64) as u64).swap_bytes() as Self
            }
            pub const fn rotate_left(self, count: u32) -> Self { self << count | (self as u128 >> (0 - count)) as Self }
            pub const fn rotate_right(self, count: u32) -> Self { self.rotate_left(0 - count) }

            const fn mul_overflows(self, other: Self) -> bool {
                other != 0 && (self.div_overflows(other) || (self * other).wrapping_div(other) != self)
            }
        }
    )*};
}
double_word_methods!(u128 i128);
