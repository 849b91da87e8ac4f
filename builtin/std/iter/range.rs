//! Ranges as iterators.

use super::exactly;
use crate::ops::{Range, RangeFrom, RangeInclusive};

/// A type that a range can count with. Callers never step past its last value, unless they mean to wrap.
pub trait Step: Copy + PartialOrd {
    fn forward(self, count: usize) -> Self;
    fn backward(self, count: usize) -> Self;
    /// The number of steps up to `end`, which is not below `self`. It saturates.
    fn steps_to(self, end: Self) -> usize;
}

macro_rules! integer_steps {
    ($($integer:ident $unsigned:ident),*) => {$(
        impl Step for $integer {
            fn forward(self, count: usize) -> $integer { self + count as $integer }
            fn backward(self, count: usize) -> $integer { self - count as $integer }
            fn steps_to(self, end: $integer) -> usize {
                let steps = (end - self) as $unsigned;
                if steps as usize as $unsigned == steps { steps as usize } else { usize::MAX }
            }
        }
    )*};
}
integer_steps!(u8 u8, u16 u16, u32 u32, u64 u64, u128 u128, usize usize);
integer_steps!(i8 u8, i16 u16, i32 u32, i64 u64, i128 u128, isize usize);

const SURROGATES: u32 = 0x800;

/// The position of a character among all characters, which leave a gap for the surrogates.
fn rank(character: char) -> u32 {
    if character > '\u{d7ff}' { character as u32 - SURROGATES } else { character as u32 }
}

fn with_rank(rank: u32) -> char {
    char::from_u32(if rank > 0xd7ff { rank + SURROGATES } else { rank }).unwrap_or(char::MAX)
}

impl Step for char {
    fn forward(self, count: usize) -> char {
        with_rank(rank(self) + count as u32)
    }
    fn backward(self, count: usize) -> char {
        with_rank(rank(self) - count as u32)
    }
    fn steps_to(self, end: char) -> usize {
        (rank(end) - rank(self)) as usize
    }
}

impl<T: Step> Iterator for Range<T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        let current = self.start;
        if current < self.end {
            self.start = current.forward(1);
            Some(current)
        } else {
            None
        }
    }

    #[inline]
    fn nth(&mut self, n: usize) -> Option<T> {
        if n < self.size_hint().0 {
            self.start = self.start.forward(n);
            self.next()
        } else {
            self.start = self.end;
            None
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        exactly(if self.start < self.end { self.start.steps_to(self.end) } else { 0 })
    }
}

impl<T: Step> DoubleEndedIterator for Range<T> {
    #[inline]
    fn next_back(&mut self) -> Option<T> {
        if self.start < self.end {
            self.end = self.end.backward(1);
            Some(self.end)
        } else {
            None
        }
    }

    fn nth_back(&mut self, n: usize) -> Option<T> {
        self.end = if n < self.size_hint().0 { self.end.backward(n) } else { self.start };
        self.next_back()
    }
}

impl<T: Step> ExactSizeIterator for Range<T> {}

impl<T: Step> Iterator for RangeInclusive<T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        if self.is_empty() {
            return None;
        }
        let current = self.first;
        if current < self.last {
            self.first = current.forward(1);
        } else {
            self.exhausted = true;
        }
        Some(current)
    }

    fn nth(&mut self, n: usize) -> Option<T> {
        if n < self.size_hint().0 {
            self.first = self.first.forward(n);
        } else {
            self.exhausted = true;
        }
        self.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        exactly(if self.is_empty() { 0 } else { self.first.steps_to(self.last).saturating_add(1) })
    }
}

impl<T: Step> DoubleEndedIterator for RangeInclusive<T> {
    #[inline]
    fn next_back(&mut self) -> Option<T> {
        if self.is_empty() {
            return None;
        }
        let current = self.last;
        if self.first < current {
            self.last = current.backward(1);
        } else {
            self.exhausted = true;
        }
        Some(current)
    }
}

impl<T: Step> ExactSizeIterator for RangeInclusive<T> {}

impl<T: Step> Iterator for RangeFrom<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.nth(0)
    }

    #[inline]
    fn nth(&mut self, n: usize) -> Option<T> {
        let current = self.start.forward(n);
        self.start = current.forward(1);
        Some(current)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (usize::MAX, None)
    }
}
