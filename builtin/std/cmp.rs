//! Comparison: the methods of `Ordering`, and comparisons of references and pointers.

pub use core::cmp::{Eq, Ord, Ordering, PartialEq, PartialOrd};

use crate::fmt;
use crate::hash::{Hash, Hasher};
use crate::marker::PhantomData;

pub fn min<T: Ord>(left: T, right: T) -> T {
    left.min(right)
}
pub fn max<T: Ord>(left: T, right: T) -> T {
    left.max(right)
}

pub fn min_by<T>(left: T, right: T, compare: impl FnOnce(&T, &T) -> Ordering) -> T {
    if compare(&left, &right).is_gt() { right } else { left }
}

pub fn max_by<T>(left: T, right: T, compare: impl FnOnce(&T, &T) -> Ordering) -> T {
    if compare(&left, &right).is_gt() { left } else { right }
}

pub fn min_by_key<T, K: Ord>(left: T, right: T, mut key: impl FnMut(&T) -> K) -> T {
    if key(&left) > key(&right) { right } else { left }
}

pub fn max_by_key<T, K: Ord>(left: T, right: T, mut key: impl FnMut(&T) -> K) -> T {
    if key(&left) > key(&right) { left } else { right }
}

impl Ordering {
    pub const fn is_eq(self) -> bool {
        self as i8 == 0
    }
    pub const fn is_ne(self) -> bool {
        self as i8 != 0
    }
    pub const fn is_lt(self) -> bool {
        (self as i8) < 0
    }
    pub const fn is_gt(self) -> bool {
        self as i8 > 0
    }
    pub const fn is_le(self) -> bool {
        self as i8 <= 0
    }
    pub const fn is_ge(self) -> bool {
        self as i8 >= 0
    }
    pub const fn reverse(self) -> Ordering {
        core::cmp::ordering(self.is_gt(), self.is_lt())
    }
    pub const fn then(self, other: Ordering) -> Ordering {
        if self.is_eq() { other } else { self }
    }
    pub fn then_with(self, other: impl FnOnce() -> Ordering) -> Ordering {
        if self.is_eq() { other() } else { self }
    }
}

impl fmt::Debug for Ordering {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Ordering::Less => "Less",
            Ordering::Equal => "Equal",
            Ordering::Greater => "Greater",
        })
    }
}

/// Compares and hashes values by an integer that stands for them.
macro_rules! compare_by_key {
    ($([$($generics:tt)*] $subject:ty, |$value:pat_param| $key:expr;)*) => {$(
        impl<$($generics)*> Keyed for $subject {
            fn key(&self) -> isize { let $value = self; $key }
        }
        impl<$($generics)*> PartialEq for $subject {
            fn eq(&self, other: &Self) -> bool { Keyed::key(self) == Keyed::key(other) }
        }
        impl<$($generics)*> Eq for $subject {}
        impl<$($generics)*> PartialOrd for $subject {
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> { Some(Ord::cmp(self, other)) }
        }
        impl<$($generics)*> Ord for $subject {
            fn cmp(&self, other: &Self) -> Ordering { Ord::cmp(&Keyed::key(self), &Keyed::key(other)) }
        }
        impl<$($generics)*> Hash for $subject {
            fn hash<H: Hasher>(&self, state: &mut H) { state.write_isize(Keyed::key(self)) }
        }
    )*};
}

trait Keyed {
    fn key(&self) -> isize;
}

compare_by_key! {
    [] Ordering, |ordering| *ordering as isize;
    [] (), |_| 0;
    [T: ?Sized] PhantomData<T>, |_| 0;
    [T: ?Sized] *const T, |pointer| *pointer as *const u8 as isize;
    [T: ?Sized] *mut T, |pointer| *pointer as *const u8 as isize;
    [T: ?Sized] crate::ptr::NonNull<T>, |pointer| pointer.as_ptr() as *const u8 as isize;
}

macro_rules! compare_references {
    ($($left:ty, $right:ty;)*) => {$(
        impl<A: ?Sized + PartialEq<B>, B: ?Sized> PartialEq<$right> for $left {
            fn eq(&self, other: &$right) -> bool { A::eq(&**self, &**other) }
        }
    )*};
}
compare_references!(&A, &B; &mut A, &mut B; &A, &mut B; &mut A, &B;);

macro_rules! order_references {
    ($($left:ty, $right:ty;)*) => {$(
        impl<A: ?Sized + Eq> Eq for $left {}
        impl<A: ?Sized + PartialOrd<B>, B: ?Sized> PartialOrd<$right> for $left {
            fn partial_cmp(&self, other: &$right) -> Option<Ordering> { A::partial_cmp(&**self, &**other) }
            fn lt(&self, other: &$right) -> bool { A::lt(&**self, &**other) }
            fn le(&self, other: &$right) -> bool { A::le(&**self, &**other) }
            fn gt(&self, other: &$right) -> bool { A::gt(&**self, &**other) }
            fn ge(&self, other: &$right) -> bool { A::ge(&**self, &**other) }
        }
        impl<A: ?Sized + Ord> Ord for $left {
            fn cmp(&self, other: &Self) -> Ordering { A::cmp(&**self, &**other) }
        }
    )*};
}
order_references!(&A, &B; &mut A, &mut B;);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Reverse<T>(pub T);

impl<T: PartialOrd> PartialOrd for Reverse<T> {
    fn partial_cmp(&self, other: &Reverse<T>) -> Option<Ordering> {
        T::partial_cmp(&other.0, &self.0)
    }
    fn lt(&self, other: &Reverse<T>) -> bool {
        other.0 < self.0
    }
}

impl<T: Ord> Ord for Reverse<T> {
    fn cmp(&self, other: &Reverse<T>) -> Ordering {
        T::cmp(&other.0, &self.0)
    }
}
