//! `From` and `TryFrom` between numbers.

use crate::convert::Infallible;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TryFromIntError(pub(crate) ());

error_message!(TryFromIntError, |_| "out of range integral type conversion attempted");
conversions! { [] Infallible => TryFromIntError, |never| match never {}; }

macro_rules! lossless {
    ($($source:ident: $($target:ident)*;)*) => {$($(
        impl From<$source> for $target {
            fn from(value: $source) -> $target { value as $target }
        }
    )*)*};
}
lossless! {
    bool: u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize;
    char: u32 u64 u128;
    u8: u16 u32 u64 u128 usize i16 i32 i64 i128 isize f32 f64 char;
    u16: u32 u64 u128 usize i32 i64 i128 f32 f64;
    u32: u64 u128 i64 i128 f64;
    u64: u128 i128;
    i8: i16 i32 i64 i128 isize f32 f64;
    i16: i32 i64 i128 isize f32 f64;
    i32: i64 i128 f64;
    i64: i128;
    f32: f64;
}

conversions! {
    [] bool => f32, |value| value as u8 as f32;
    [] bool => f64, |value| value as u8 as f64;
}

macro_rules! checked {
    ($($integer:ident)*) => { checked!(@each [$($integer)*] $($integer)*); };
    (@each $targets:tt $($source:ident)*) => { $(checked!(@from $source $targets);)* };
    (@from $source:ident [$($target:ident)*]) => {$(
        impl TryFrom<$source> for $target {
            type Error = TryFromIntError;
            #[inline]
            fn try_from(value: $source) -> Result<$target, TryFromIntError> {
                let result = value as $target;
                if result as $source == value && (result < 0) == (value < 0) {
                    Ok(result)
                } else {
                    Err(TryFromIntError(()))
                }
            }
        }
    )*};
}
checked!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
