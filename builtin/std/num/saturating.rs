//! Integers whose operators stop at the ends of their range.

use crate::ops::*;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Saturating<T>(pub T);

/// Stands for the integer types, so that each operator is implemented once and not once for each of them.
pub trait Saturate: Copy {
    fn sum(self, other: Self) -> Self;
    fn difference(self, other: Self) -> Self;
    fn product(self, other: Self) -> Self;
    fn quotient(self, other: Self) -> Self;
}

macro_rules! saturate {
    ($($integer:ty)*) => {$(
        impl Saturate for $integer {
            fn sum(self, other: Self) -> Self { self.saturating_add(other) }
            fn difference(self, other: Self) -> Self { self.saturating_sub(other) }
            fn product(self, other: Self) -> Self { self.saturating_mul(other) }
            fn quotient(self, other: Self) -> Self { self.saturating_div(other) }
        }
    )*};
}
saturate!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

macro_rules! operators {
    ($($operator:ident $method:ident $assigning:ident $assign_method:ident $result:ident;)*) => {$(
        impl<T: Saturate> $operator for Saturating<T> {
            type Output = Self;
            fn $method(self, other: Self) -> Self { Saturating(T::$result(self.0, other.0)) }
        }
        impl<T: Saturate> $assigning for Saturating<T> {
            fn $assign_method(&mut self, other: Self) { self.0 = T::$result(self.0, other.0) }
        }
        impl<T: Saturate> $assigning<T> for Saturating<T> {
            fn $assign_method(&mut self, other: T) { self.0 = T::$result(self.0, other) }
        }
    )*};
}
operators! {
    Add add AddAssign add_assign sum;
    Sub sub SubAssign sub_assign difference;
    Mul mul MulAssign mul_assign product;
    Div div DivAssign div_assign quotient;
}
