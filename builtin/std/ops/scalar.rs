//! The operator traits for scalars and references to them. Each body uses the operator that the compiler builds in.

use core::ops::*;

macro_rules! binary {
    ($operator:ident $method:ident $assigning:ident $assign_method:ident $symbol:tt: $($scalar:ident)*) => {$(
        impl $operator for $scalar {
            type Output = $scalar;
            fn $method(self, other: $scalar) -> $scalar { self $symbol other }
        }
        impl $operator<&$scalar> for $scalar {
            type Output = $scalar;
            fn $method(self, other: &$scalar) -> $scalar { self $symbol *other }
        }
        impl $operator<$scalar> for &$scalar {
            type Output = $scalar;
            fn $method(self, other: $scalar) -> $scalar { *self $symbol other }
        }
        impl $operator<&$scalar> for &$scalar {
            type Output = $scalar;
            fn $method(self, other: &$scalar) -> $scalar { *self $symbol *other }
        }
        impl $assigning for $scalar {
            fn $assign_method(&mut self, other: $scalar) { *self = *self $symbol other }
        }
        impl $assigning<&$scalar> for $scalar {
            fn $assign_method(&mut self, other: &$scalar) { *self = *self $symbol *other }
        }
    )*};
}

macro_rules! unary {
    ($operator:ident $method:ident $symbol:tt: $($scalar:ident)*) => {$(
        impl $operator for $scalar {
            type Output = $scalar;
            fn $method(self) -> $scalar { $symbol self }
        }
        impl $operator for &$scalar {
            type Output = $scalar;
            fn $method(self) -> $scalar { $symbol *self }
        }
    )*};
}

/// An integer, or a reference to one. One generic implementation stands for those of every pair of integer types.
pub trait ShiftCount {
    fn shift_count(self) -> u32;
}

macro_rules! shift {
    ($operator:ident $method:ident $assigning:ident $assign_method:ident $symbol:tt: $($integer:ident)*) => {$(
        impl<C: ShiftCount> $operator<C> for $integer {
            type Output = $integer;
            fn $method(self, count: C) -> $integer { self $symbol count.shift_count() }
        }
        impl<C: ShiftCount> $operator<C> for &$integer {
            type Output = $integer;
            fn $method(self, count: C) -> $integer { *self $symbol count.shift_count() }
        }
        impl<C: ShiftCount> $assigning<C> for $integer {
            fn $assign_method(&mut self, count: C) { *self = *self $symbol count.shift_count() }
        }
    )*};
}

impl<C: ShiftCount + Copy> ShiftCount for &C {
    fn shift_count(self) -> u32 {
        C::shift_count(*self)
    }
}

macro_rules! operators {
    ($($integer:ident)*) => {
        binary!(Add add AddAssign add_assign +: $($integer)* f32 f64);
        binary!(Sub sub SubAssign sub_assign -: $($integer)* f32 f64);
        binary!(Mul mul MulAssign mul_assign *: $($integer)* f32 f64);
        binary!(Div div DivAssign div_assign /: $($integer)* f32 f64);
        binary!(Rem rem RemAssign rem_assign %: $($integer)* f32 f64);
        binary!(BitAnd bitand BitAndAssign bitand_assign &: $($integer)* bool);
        binary!(BitOr bitor BitOrAssign bitor_assign |: $($integer)* bool);
        binary!(BitXor bitxor BitXorAssign bitxor_assign ^: $($integer)* bool);
        shift!(Shl shl ShlAssign shl_assign <<: $($integer)*);
        shift!(Shr shr ShrAssign shr_assign >>: $($integer)*);
        unary!(Not not !: $($integer)* bool);
        $(impl ShiftCount for $integer {
            fn shift_count(self) -> u32 { self as u32 }
        })*
    };
}
operators!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
unary!(Neg neg -: i8 i16 i32 i64 i128 isize f32 f64);
