//! Integers that are never zero, and integers that wrap.

use super::{IntErrorKind, ParseIntError, Saturating};
use crate::fmt::{self, Debug, Display};
use crate::ops::*;
use crate::str::FromStr;

/// An integer type, for [`NonZero`].
pub trait Zeroable: Copy {
    fn is_zero(self) -> bool;
}

/// The compiler knows this type, and uses zero as its niche.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct NonZero<T>(T);

impl<T: Zeroable> NonZero<T> {
    pub const fn new(value: T) -> Option<NonZero<T>> {
        if value.is_zero() { None } else { Some(NonZero(value)) }
    }
    pub const unsafe fn new_unchecked(value: T) -> NonZero<T> {
        NonZero(value)
    }
    pub const fn get(self) -> T {
        self.0
    }
}

impl<T: Zeroable + FromStr<Err = ParseIntError>> FromStr for NonZero<T> {
    type Err = ParseIntError;
    fn from_str(text: &str) -> Result<NonZero<T>, ParseIntError> {
        NonZero::new(T::from_str(text)?).ok_or(ParseIntError { kind: IntErrorKind::Zero })
    }
}

macro_rules! non_zero {
    ($($alias:ident $integer:ident),*) => {$(
        pub type $alias = NonZero<$integer>;
        impl Zeroable for $integer {
            fn is_zero(self) -> bool { self == 0 }
        }
        impl NonZero<$integer> {
            pub const fn leading_zeros(self) -> u32 { self.0.leading_zeros() }
            pub const fn trailing_zeros(self) -> u32 { self.0.trailing_zeros() }
            pub const fn ilog2(self) -> u32 { self.0.ilog2() }
            pub fn checked_add(self, other: $integer) -> Option<Self> { Self::new(self.0.checked_add(other)?) }
            pub fn checked_mul(self, other: Self) -> Option<Self> { Self::new(self.0.checked_mul(other.0)?) }
            pub const MIN: Self = NonZero(if $integer::MIN == 0 { 1 } else { $integer::MIN });
            pub const MAX: Self = NonZero($integer::MAX);
        }
        impl From<NonZero<$integer>> for $integer {
            fn from(value: NonZero<$integer>) -> $integer { value.0 }
        }
    )*};
}
non_zero!(NonZeroU8 u8, NonZeroU16 u16, NonZeroU32 u32, NonZeroU64 u64, NonZeroU128 u128, NonZeroUsize usize);
non_zero!(NonZeroI8 i8, NonZeroI16 i16, NonZeroI32 i32, NonZeroI64 i64, NonZeroI128 i128, NonZeroIsize isize);

/// The operators on integers already wrap, so this type only passes them on.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Wrapping<T>(pub T);

macro_rules! wrapping_operators {
    ($(
        $operator:ident $method:ident $assigning:ident $assign_method:ident,
        $operand:ty, $inner:ty, |$other:ident| $value:expr;
    )*) => {$(
        impl<T: $operator<$inner, Output = T>> $operator<$operand> for Wrapping<T> {
            type Output = Wrapping<T>;
            fn $method(self, $other: $operand) -> Wrapping<T> { Wrapping(T::$method(self.0, $value)) }
        }
        impl<T: $assigning<$inner>> $assigning<$operand> for Wrapping<T> {
            fn $assign_method(&mut self, $other: $operand) { T::$assign_method(&mut self.0, $value) }
        }
    )*};
}
wrapping_operators! {
    Add add AddAssign add_assign, Wrapping<T>, T, |other| other.0;
    Sub sub SubAssign sub_assign, Wrapping<T>, T, |other| other.0;
    Mul mul MulAssign mul_assign, Wrapping<T>, T, |other| other.0;
    BitAnd bitand BitAndAssign bitand_assign, Wrapping<T>, T, |other| other.0;
    BitOr bitor BitOrAssign bitor_assign, Wrapping<T>, T, |other| other.0;
    BitXor bitxor BitXorAssign bitxor_assign, Wrapping<T>, T, |other| other.0;
    Shl shl ShlAssign shl_assign, usize, usize, |count| count;
    Shr shr ShrAssign shr_assign, usize, usize, |count| count;
}

impl<T: Not<Output = T>> Not for Wrapping<T> {
    type Output = Wrapping<T>;
    fn not(self) -> Wrapping<T> {
        Wrapping(!self.0)
    }
}

macro_rules! format_contents {
    ($($format:ident $wrapper:ident),*) => {$(
        impl<T: $format> $format for $wrapper<T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { <T as $format>::fmt(&self.0, f) }
        }
    )*};
}
format_contents!(Debug NonZero, Display NonZero, Debug Wrapping, Display Wrapping, Debug Saturating, Display Saturating);
