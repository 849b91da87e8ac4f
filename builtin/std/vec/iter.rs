//! Moving items out of a vector, and into one.

use crate::iter::exactly;
use crate::ops::{RangeBounds, positions};
use crate::slice::{self, RawIter};
use crate::{fmt, ptr};

pub struct IntoIter<T> {
    raw: RawIter<T>,
    /// Owns the memory, but none of the items.
    block: Vec<T>,
}

pub struct Drain<'a, T> {
    raw: RawIter<T>,
    /// Its length stops where the drained items start.
    vector: &'a mut Vec<T>,
    tail_start: usize,
    tail_len: usize,
}

macro_rules! moving_iterators {
    ($($iterator:ty),*) => {$(
        impl<T> $iterator {
            pub fn as_slice(&self) -> &[T] { unsafe { &*self.raw.rest() } }
        }
        impl<T> Iterator for $iterator {
            type Item = T;
            #[inline]
            fn next(&mut self) -> Option<T> { Some(unsafe { __read::<T>(self.raw.next()?) }) }
            fn size_hint(&self) -> (usize, Option<usize>) { exactly(self.raw.len()) }
        }
        impl<T> DoubleEndedIterator for $iterator {
            #[inline]
            fn next_back(&mut self) -> Option<T> { Some(unsafe { __read::<T>(self.raw.next_back()?) }) }
        }
        impl<T> ExactSizeIterator for $iterator {}
    )*};
}
moving_iterators!(IntoIter<T>, Drain<'_, T>);

impl<T> Drop for IntoIter<T> {
    fn drop(&mut self) {
        unsafe { __drop_in_place::<[T]>(self.raw.rest()) }
    }
}

impl<T: Clone> Clone for IntoIter<T> {
    fn clone(&self) -> IntoIter<T> {
        self.as_slice().to_vec().into_iter()
    }
}

impl<T: fmt::Debug> fmt::Debug for IntoIter<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("IntoIter").field(&self.as_slice()).finish()
    }
}

defaults! { [T] IntoIter<T> = Vec::<T>::new().into_iter(); }

impl<T> Vec<T> {
    #[track_caller]
    pub fn drain(&mut self, range: impl RangeBounds<usize>) -> Drain<'_, T> {
        let len = self.len;
        let (start, end) = positions(range, len);
        let raw = RawIter::<T>::new(unsafe { core::slice::part::<T>(self, (start, end)) });
        self.len = start;
        Drain { raw, vector: self, tail_start: end, tail_len: len - end }
    }
}

impl<T> Drop for Drain<'_, T> {
    fn drop(&mut self) {
        unsafe {
            __drop_in_place::<[T]>(self.raw.rest());
            let start = self.vector.as_mut_ptr();
            ptr::copy::<T>(start.add(self.tail_start), start.add(self.vector.len), self.tail_len);
        }
        self.vector.len += self.tail_len;
    }
}

impl<T> IntoIterator for Vec<T> {
    type Item = T;
    type IntoIter = IntoIter<T>;
    fn into_iter(mut self) -> IntoIter<T> {
        let raw = RawIter::<T>::new(&*self);
        self.len = 0;
        IntoIter { raw, block: self }
    }
}

iterate_with!(['a, T] &'a Vec<T> => slice::Iter<'a, T>, &'a T, |items| items.iter());
iterate_with!(['a, T] &'a mut Vec<T> => slice::IterMut<'a, T>, &'a mut T, |items| items.iter_mut());

impl<T> Extend<T> for Vec<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        let mut items = items.into_iter();
        self.reserve(items.size_hint().0);
        while let Some(item) = items.next() {
            self.push(item);
        }
    }
}

impl<'a, T: Copy + 'a> Extend<&'a T> for Vec<T> {
    fn extend<I: IntoIterator<Item = &'a T>>(&mut self, items: I) {
        <Vec<T> as Extend<T>>::extend(self, items.into_iter().copied())
    }
}

impl<T> FromIterator<T> for Vec<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Vec<T> {
        let mut items = items.into_iter();
        let mut collected = Vec::<T>::with_capacity(items.size_hint().0);
        while let Some(item) = items.next() {
            collected.push(item);
        }
        collected
    }
}
