//! Slices: their length, their address, and indexing by position or by range.

use crate::ops::{Index, IndexMut, Range, RangeFrom, RangeFull, RangeInclusive, RangeTo, RangeToInclusive};
use crate::panicking::{panic_bounds_check, panic_range_check};

pub const unsafe fn from_raw_parts<'a, T>(start: *const T, len: usize) -> &'a [T] {
    &*__slice_from_parts::<T>(start, len)
}

pub const unsafe fn from_raw_parts_mut<'a, T>(start: *mut T, len: usize) -> &'a mut [T] {
    &mut *__slice_from_parts::<T>(start, len)
}

impl<T> [T] {
    pub const fn len(&self) -> usize {
        unsafe { __slice_len::<T>(self) }
    }
    pub const fn is_empty(&self) -> bool {
        unsafe { __slice_len::<T>(self) == 0 }
    }
    pub const fn as_ptr(&self) -> *const T {
        self as *const [T] as *const T
    }
    pub const fn as_mut_ptr(&mut self) -> *mut T {
        self as *mut [T] as *mut T
    }
}

/// A position or a range that selects part of an `S`. The parts are raw pointers, to serve `&` and `&mut` alike.
pub trait SliceIndex<S: ?Sized> {
    type Output: ?Sized;
    fn fits(&self, whole: &S) -> bool;
    unsafe fn select_unchecked(self, whole: &S) -> *mut Self::Output;
    fn select(self, whole: &S) -> *mut Self::Output;
}

impl<T> SliceIndex<[T]> for usize {
    type Output = T;

    fn fits(&self, whole: &[T]) -> bool {
        *self < whole.len()
    }

    unsafe fn select_unchecked(self, whole: &[T]) -> *mut T {
        __offset::<T>(whole as *const [T] as *const T, self as isize) as *mut T
    }

    #[track_caller]
    fn select(self, whole: &[T]) -> *mut T {
        let len = unsafe { __slice_len::<T>(whole) };
        if self >= len {
            panic_bounds_check(self, len);
        }
        unsafe { __offset::<T>(whole as *const [T] as *const T, self as isize) as *mut T }
    }
}

macro_rules! range_indices {
    ($($range:ty, |$this:ident, $len:ident| $bounds:expr;)*) => {$(
        impl Extent for $range {
            fn extent(&self, $len: usize) -> (usize, usize) {
                let $this = self;
                $bounds
            }
        }

        impl<T> SliceIndex<[T]> for $range {
            type Output = [T];
            fn fits(&self, whole: &[T]) -> bool { is_within(self.extent(whole.len()), whole.len()) }
            unsafe fn select_unchecked(self, whole: &[T]) -> *mut [T] { part(whole, self.extent(whole.len())) }
            #[track_caller]
            fn select(self, whole: &[T]) -> *mut [T] {
                unsafe { part(whole, check(self.extent(whole.len()), whole.len())) }
            }
        }
    )*};
}
range_indices! {
    Range<usize>, |range, _len| (range.start, range.end);
    RangeFrom<usize>, |range, len| (range.start, len);
    RangeTo<usize>, |range, _len| (0, range.end);
    RangeFull, |_range, len| (0, len);
    RangeInclusive<usize>, |range, _len|
        (if range.exhausted { after(range.last) } else { range.first }, after(range.last));
    RangeToInclusive<usize>, |range, _len| (0, after(range.end));
}

/// A range of positions.
pub trait Extent {
    /// The start and the exclusive end within something of length `len`, not yet checked.
    fn extent(&self, len: usize) -> (usize, usize);
}

/// The next position. It saturates, so that an overflowing range stays out of bounds.
pub const fn after(position: usize) -> usize {
    position + (position != usize::MAX) as usize
}

pub const fn is_within((start, end): (usize, usize), len: usize) -> bool {
    start <= end && end <= len
}

/// Returns the bounds if they lie within `len`, and panics otherwise.
#[inline]
#[track_caller]
pub fn check(bounds: (usize, usize), len: usize) -> (usize, usize) {
    if bounds.0 > bounds.1 || bounds.1 > len {
        panic_range_check(bounds.0, bounds.1, len);
    }
    bounds
}

pub const unsafe fn part<T>(whole: &[T], (start, end): (usize, usize)) -> *mut [T] {
    __slice_from_parts::<T>(__offset::<T>(whole as *const [T] as *const T, start as isize), end - start)
}

impl<T, I: SliceIndex<[T]>> Index<I> for [T] {
    type Output = I::Output;
    #[track_caller]
    fn index(&self, index: I) -> &I::Output {
        unsafe { &*index.select(self) }
    }
}

impl<T, I: SliceIndex<[T]>> IndexMut<I> for [T] {
    #[track_caller]
    fn index_mut(&mut self, index: I) -> &mut I::Output {
        unsafe { &mut *index.select(self) }
    }
}
