//! Ranges as values: their bounds, comparison and text.

use core::ops::{Range, RangeFrom, RangeFull, RangeInclusive, RangeTo, RangeToInclusive};
use core::slice::after;

use crate::fmt::{self, Debug};
use crate::hash::{Hash, Hasher};
use Bound::{Excluded, Included, Unbounded};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bound<T> {
    Included(T),
    Excluded(T),
    Unbounded,
}

impl<T> Bound<T> {
    pub fn as_ref(&self) -> Bound<&T> {
        match self {
            Included(value) => Included(value),
            Excluded(value) => Excluded(value),
            Unbounded => Unbounded,
        }
    }
}

pub trait RangeBounds<T: ?Sized> {
    fn start_bound(&self) -> Bound<&T>;
    fn end_bound(&self) -> Bound<&T>;

    fn contains(&self, item: &T) -> bool
    where
        T: PartialOrd,
    {
        let after_start = match self.start_bound() {
            Included(start) => *start <= *item,
            Excluded(start) => *start < *item,
            Unbounded => true,
        };
        after_start
            && match self.end_bound() {
                Included(end) => *item <= *end,
                Excluded(end) => *item < *end,
                Unbounded => true,
            }
    }
}

macro_rules! range_bounds {
    ($([$($generics:tt)*] $subject:ty, |$range:ident| $start:expr, $end:expr;)*) => {$(
        impl<$($generics)*> RangeBounds<T> for $subject {
            fn start_bound(&self) -> Bound<&T> { let $range = self; $start }
            fn end_bound(&self) -> Bound<&T> { let $range = self; $end }
        }
    )*};
}
range_bounds! {
    [T] Range<T>, |range| Included(&range.start), Excluded(&range.end);
    [T] RangeFrom<T>, |range| Included(&range.start), Unbounded;
    [T] RangeTo<T>, |range| Unbounded, Excluded(&range.end);
    [T] RangeToInclusive<T>, |range| Unbounded, Included(&range.end);
    [T] RangeInclusive<T>, |range| Included(&range.first), if range.exhausted {
        Excluded(&range.first) } else { Included(&range.last)
    };
    [T: ?Sized] RangeFull, |range| Unbounded, Unbounded;
    [T] (Bound<T>, Bound<T>), |pair| pair.0.as_ref(), pair.1.as_ref();
}

/// The start and the exclusive end that `range` selects out of `len` items. Panics if they are out of bounds.
#[inline]
#[track_caller]
pub(crate) fn positions(range: impl RangeBounds<usize>, len: usize) -> (usize, usize) {
    let start = match range.start_bound() {
        Included(start) => *start,
        Excluded(start) => after(*start),
        Unbounded => 0,
    };
    let end = match range.end_bound() {
        Included(end) => after(*end),
        Excluded(end) => *end,
        Unbounded => len,
    };
    core::slice::check((start, end), len)
}

impl<T: PartialOrd> Range<T> {
    pub fn is_empty(&self) -> bool {
        !(self.start < self.end)
    }
}

impl<T: PartialOrd> RangeInclusive<T> {
    pub fn is_empty(&self) -> bool {
        self.exhausted || !(self.first <= self.last)
    }
}

impl<T> RangeInclusive<T> {
    pub const fn start(&self) -> &T {
        &self.first
    }
    pub const fn end(&self) -> &T {
        &self.last
    }
    pub fn into_inner(self) -> (T, T) {
        (self.first, self.last)
    }
}

impl<T: PartialOrd> RangeFrom<T> {
    pub fn contains(&self, item: &T) -> bool {
        self.start <= *item
    }
}

impl<T: PartialOrd> RangeTo<T> {
    pub fn contains(&self, item: &T) -> bool {
        *item < self.end
    }
}

impl<T: PartialOrd> RangeToInclusive<T> {
    pub fn contains(&self, item: &T) -> bool {
        *item <= self.end
    }
}

macro_rules! range_values {
    ($($range:ident: $($start:ident)? $symbol:literal $($end:ident)?;)*) => {$(
        impl<T: PartialEq> PartialEq for $range<T> {
            fn eq(&self, other: &Self) -> bool {
                self.start_bound() == other.start_bound() && self.end_bound() == other.end_bound()
            }
        }
        impl<T: Eq> Eq for $range<T> {}
        impl<T: Hash> Hash for $range<T> {
            fn hash<H: Hasher>(&self, state: &mut H) {
                $(T::hash(&self.$start, state);)?
                $(T::hash(&self.$end, state);)?
            }
        }
        impl<T: Debug> Debug for $range<T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                $(T::fmt(&self.$start, f)?;)?
                f.write_str($symbol)?;
                $(T::fmt(&self.$end, f)?;)?
                Ok(())
            }
        }
    )*};
}
range_values! {
    Range: start ".." end;
    RangeFrom: start "..";
    RangeTo: ".." end;
    RangeToInclusive: "..=" end;
    RangeInclusive: first "..=" last;
}

impl Debug for RangeFull {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

defaults! { [T: Default] Range<T> = T::default()..T::default(); }
