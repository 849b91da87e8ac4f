//! Equality and ordering.

#[derive(Clone, Copy)]
#[repr(i8)]
pub enum Ordering {
    Less = -1,
    Equal = 0,
    Greater = 1,
}

pub trait PartialEq<Rhs: ?Sized = Self> {
    fn eq(&self, other: &Rhs) -> bool;
    fn ne(&self, other: &Rhs) -> bool {
        !self.eq(other)
    }
}

pub trait Eq: PartialEq<Self> {}

pub trait PartialOrd<Rhs: ?Sized = Self>: PartialEq<Rhs> {
    fn partial_cmp(&self, other: &Rhs) -> Option<Ordering>;
    fn lt(&self, other: &Rhs) -> bool {
        sign_or(self.partial_cmp(other), 1) < 0
    }
    fn le(&self, other: &Rhs) -> bool {
        sign_or(self.partial_cmp(other), 1) <= 0
    }
    fn gt(&self, other: &Rhs) -> bool {
        sign_or(self.partial_cmp(other), -1) > 0
    }
    fn ge(&self, other: &Rhs) -> bool {
        sign_or(self.partial_cmp(other), -1) >= 0
    }
}

fn sign_or(ordering: Option<Ordering>, unordered: i8) -> i8 {
    match ordering {
        Some(ordering) => ordering as i8,
        None => unordered,
    }
}

pub trait Ord: Eq + PartialOrd<Self> {
    fn cmp(&self, other: &Self) -> Ordering;

    fn max(self, other: Self) -> Self
    where
        Self: Sized,
    {
        if other < self { self } else { other }
    }

    fn min(self, other: Self) -> Self
    where
        Self: Sized,
    {
        if other < self { other } else { self }
    }

    #[track_caller]
    fn clamp(self, min: Self, max: Self) -> Self
    where
        Self: Sized,
    {
        if max < min {
            crate::panicking::panic("assertion failed: min <= max");
        }
        if self < min {
            min
        } else if max < self {
            max
        } else {
            self
        }
    }
}

macro_rules! order_scalars {
    ($($scalar:ident)*) => {$(
        impl PartialEq for $scalar {
            fn eq(&self, other: &$scalar) -> bool { *self == *other }
        }
        impl Eq for $scalar {}
        impl PartialOrd for $scalar {
            fn partial_cmp(&self, other: &$scalar) -> Option<Ordering> { Some(Ord::cmp(self, other)) }
            fn lt(&self, other: &$scalar) -> bool { *self < *other }
            fn le(&self, other: &$scalar) -> bool { *self <= *other }
            fn gt(&self, other: &$scalar) -> bool { *self > *other }
            fn ge(&self, other: &$scalar) -> bool { *self >= *other }
        }
        impl Ord for $scalar {
            fn cmp(&self, other: &$scalar) -> Ordering { ordering(*self < *other, *self > *other) }
        }
    )*};
}
order_scalars!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize bool char);

macro_rules! order_floats {
    ($($float:ident)*) => {$(
        impl PartialEq for $float {
            fn eq(&self, other: &$float) -> bool { *self == *other }
        }
        impl PartialOrd for $float {
            fn partial_cmp(&self, other: &$float) -> Option<Ordering> {
                if *self <= *other || *self > *other { Some(ordering(*self < *other, *self > *other)) } else { None }
            }
            fn lt(&self, other: &$float) -> bool { *self < *other }
            fn le(&self, other: &$float) -> bool { *self <= *other }
            fn gt(&self, other: &$float) -> bool { *self > *other }
            fn ge(&self, other: &$float) -> bool { *self >= *other }
        }
    )*};
}
order_floats!(f32 f64);

/// The ordering for which at most one of `less` and `greater` holds, without a branch.
pub const fn ordering(less: bool, greater: bool) -> Ordering {
    unsafe { __transmute::<i8, Ordering>(greater as i8 - less as i8) }
}
