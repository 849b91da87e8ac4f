//! Default values.

use crate::marker::PhantomData;

pub trait Default: Sized {
    fn default() -> Self;
}

macro_rules! zero_by_default {
    ($($number:ident)*) => { defaults! { $([] $number = 0u8 as $number;)* } };
}
zero_by_default!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64 char);

defaults! {
    [] bool = false;
    [] &str = "";
    [T] &[T] = &[];
    [T] &mut [T] = &mut [];
    [T: ?Sized] PhantomData<T> = PhantomData;
}
