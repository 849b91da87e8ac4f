//! Just enough iteration for the kernel's `for` loops.
//!
//! Loops in `std` and in programs use the traits of `std::iter` instead. Their many adaptors would slow down every
//! compilation if they lived here.

use crate::ops::{Range, RangeInclusive};

pub trait Iterator {
    type Item;
    fn next(&mut self) -> Option<Self::Item>;
}

pub trait IntoIterator {
    type Item;
    type IntoIter: Iterator<Item = Self::Item>;
    fn into_iter(self) -> Self::IntoIter;
}

impl<I: Iterator> IntoIterator for I {
    type Item = I::Item;
    type IntoIter = I;
    fn into_iter(self) -> I {
        self
    }
}

/// An integer that a range can count with.
pub trait Counter: Copy + PartialOrd {
    fn successor(self) -> Self;
}

macro_rules! counters {
    ($($integer:ident)*) => {$(
        impl Counter for $integer {
            fn successor(self) -> $integer { self + 1 }
        }
    )*};
}
counters!(u8 u32 u64 usize i32 i64 isize);

impl<T: Counter> Iterator for Range<T> {
    type Item = T;
    #[inline]
    fn next(&mut self) -> Option<T> {
        let current = self.start;
        if current < self.end {
            self.start = current.successor();
            Some(current)
        } else {
            None
        }
    }
}

impl<T: Counter> Iterator for RangeInclusive<T> {
    type Item = T;
    #[inline]
    fn next(&mut self) -> Option<T> {
        let current = self.first;
        if self.exhausted || current > self.last {
            return None;
        }
        self.exhausted = current >= self.last;
        self.first = current.successor();
        Some(current)
    }
}
