//! The methods of slices that select, search and rearrange.

mod ascii;
mod chunks;
mod iter;
mod join;
mod sort;
mod traits;

pub use chunks::*;
pub use core::slice::{SliceIndex, from_raw_parts, from_raw_parts_mut};
pub(crate) use iter::RawIter;
pub use iter::{Iter, IterMut};
pub use join::{Piece, Separator};

use core::slice::part;

use crate::cmp::Ordering;
use crate::ops::{Range, RangeBounds, positions};
use crate::ptr;

pub const fn from_ref<T>(value: &T) -> &[T] {
    unsafe { from_raw_parts::<T>(value, 1) }
}
pub const fn from_mut<T>(value: &mut T) -> &mut [T] {
    unsafe { from_raw_parts_mut::<T>(value, 1) }
}

/// Writes clones of `items` into memory that holds nothing yet.
#[inline]
pub(crate) unsafe fn clone_to_raw<T: Clone>(items: &[T], destination: *mut T) {
    if __is_copy::<T>() {
        return ptr::copy_nonoverlapping(items.as_ptr(), destination, items.len());
    }
    let mut position: usize = 0;
    while position < items.len() {
        __write::<T>(destination.add(position), T::clone(&items[position]));
        position += 1;
    }
}

impl<T> [T] {
    #[inline]
    pub fn get<I: SliceIndex<[T]>>(&self, index: I) -> Option<&I::Output> {
        if index.fits(self) { Some(unsafe { &*index.select_unchecked(self) }) } else { None }
    }

    #[inline]
    pub fn get_mut<I: SliceIndex<[T]>>(&mut self, index: I) -> Option<&mut I::Output> {
        if index.fits(self) { Some(unsafe { &mut *index.select_unchecked(self) }) } else { None }
    }

    pub unsafe fn get_unchecked<I: SliceIndex<[T]>>(&self, index: I) -> &I::Output {
        &*index.select_unchecked(self)
    }
    pub unsafe fn get_unchecked_mut<I: SliceIndex<[T]>>(&mut self, index: I) -> &mut I::Output {
        &mut *index.select_unchecked(self)
    }

    pub const fn first(&self) -> Option<&T> {
        if let [first, ..] = self { Some(first) } else { None }
    }
    pub const fn first_mut(&mut self) -> Option<&mut T> {
        if let [first, ..] = self { Some(first) } else { None }
    }
    pub const fn last(&self) -> Option<&T> {
        if let [.., last] = self { Some(last) } else { None }
    }
    pub const fn last_mut(&mut self) -> Option<&mut T> {
        if let [.., last] = self { Some(last) } else { None }
    }
    pub const fn split_first(&self) -> Option<(&T, &[T])> {
        if let [first, rest @ ..] = self { Some((first, rest)) } else { None }
    }
    pub const fn split_first_mut(&mut self) -> Option<(&mut T, &mut [T])> {
        if let [first, rest @ ..] = self { Some((first, rest)) } else { None }
    }
    pub const fn split_last(&self) -> Option<(&T, &[T])> {
        if let [rest @ .., last] = self { Some((last, rest)) } else { None }
    }
    pub const fn split_last_mut(&mut self) -> Option<(&mut T, &mut [T])> {
        if let [rest @ .., last] = self { Some((last, rest)) } else { None }
    }

    pub const fn first_chunk<const N: usize>(&self) -> Option<&[T; N]> {
        if N <= self.len() { Some(unsafe { &*(self.as_ptr() as *const [T; N]) }) } else { None }
    }

    pub fn first_chunk_mut<const N: usize>(&mut self) -> Option<&mut [T; N]> {
        if N <= self.len() { Some(unsafe { &mut *(self.as_mut_ptr() as *mut [T; N]) }) } else { None }
    }

    pub fn last_chunk<const N: usize>(&self) -> Option<&[T; N]> {
        self[self.len().checked_sub(N)?..].first_chunk::<N>()
    }
    pub fn split_first_chunk<const N: usize>(&self) -> Option<(&[T; N], &[T])> {
        Some((self.first_chunk::<N>()?, &self[N..]))
    }

    pub fn split_last_chunk<const N: usize>(&self) -> Option<(&[T], &[T; N])> {
        let last = self.last_chunk::<N>()?;
        Some((&self[..self.len() - N], last))
    }
    pub fn as_array<const N: usize>(&self) -> Option<&[T; N]> {
        if self.len() == N { self.first_chunk::<N>() } else { None }
    }

    pub fn as_chunks_mut<const N: usize>(&mut self) -> (&mut [[T; N]], &mut [T]) {
        let count = self.len() / N;
        (unsafe { from_raw_parts_mut(self.as_mut_ptr() as *mut [T; N], count) }, &mut self[count * N..])
    }

    pub fn get_disjoint_mut<I: SliceIndex<[T]>, const N: usize>(
        &mut self,
        indices: [I; N],
    ) -> Result<[&mut I::Output; N], GetDisjointMutError> {
        if !indices.iter().all(|index| index.fits(self)) {
            return Err(GetDisjointMutError::IndexOutOfBounds);
        }
        let parts = indices.map(|index| unsafe { &mut *index.select_unchecked(self) });
        let extent = |part: &I::Output| {
            let start = (&raw const *part).addr();
            (start, start + size_of_val(part))
        };
        for later in 0..N {
            let (start, end) = extent(&*parts[later]);
            if parts[..later].iter().map(|part| extent(&**part)).any(|other| other.0 < end && start < other.1) {
                return Err(GetDisjointMutError::OverlappingIndices);
            }
        }
        Ok(parts)
    }

    pub fn as_chunks<const N: usize>(&self) -> (&[[T; N]], &[T]) {
        let count = self.len() / N;
        (unsafe { from_raw_parts(self.as_ptr() as *const [T; N], count) }, &self[count * N..])
    }

    #[track_caller]
    const unsafe fn halves(&self, middle: usize) -> (*mut [T], *mut [T]) {
        if middle > self.len() {
            crate::rt::panic("mid > len");
        }
        (part(self, (0, middle)), part(self, (middle, self.len())))
    }

    #[track_caller]
    pub const fn split_at(&self, middle: usize) -> (&[T], &[T]) {
        unsafe {
            let (front, back) = self.halves(middle);
            (&*front, &*back)
        }
    }

    #[track_caller]
    pub const fn split_at_mut(&mut self, middle: usize) -> (&mut [T], &mut [T]) {
        unsafe {
            let (front, back) = self.halves(middle);
            (&mut *front, &mut *back)
        }
    }

    pub const fn split_at_checked(&self, middle: usize) -> Option<(&[T], &[T])> {
        if middle <= self.len() { Some(self.split_at(middle)) } else { None }
    }

    pub const fn split_at_mut_checked(&mut self, middle: usize) -> Option<(&mut [T], &mut [T])> {
        if middle <= self.len() { Some(self.split_at_mut(middle)) } else { None }
    }

    pub const fn as_mut_ptr_range(&mut self) -> Range<*mut T> {
        self.as_mut_ptr()..unsafe { self.as_mut_ptr().add(self.len()) }
    }

    pub const fn as_ptr_range(&self) -> Range<*const T> {
        self.as_ptr()..unsafe { self.as_ptr().add(self.len()) }
    }

    #[track_caller]
    pub const fn swap(&mut self, left: usize, right: usize) {
        let len = self.len();
        if left >= len || right >= len {
            core::panicking::panic_bounds_check(if left >= len { left } else { right }, len);
        }
        unsafe { ptr::swap(self.as_mut_ptr().add(left), self.as_mut_ptr().add(right)) }
    }

    pub const fn reverse(&mut self) {
        let (start, mut low, mut high) = (self.as_mut_ptr(), 0usize, self.len());
        while low + 1 < high {
            high -= 1;
            unsafe { ptr::swap(start.add(low), start.add(high)) };
            low += 1;
        }
    }

    #[track_caller]
    pub fn rotate_left(&mut self, middle: usize) {
        let (front, back) = self.split_at_mut(middle);
        front.reverse();
        back.reverse();
        self.reverse();
    }

    #[track_caller]
    pub fn rotate_right(&mut self, count: usize) {
        self.rotate_left(self.len() - count)
    }

    pub fn fill(&mut self, value: T)
    where
        T: Clone,
    {
        if size_of::<T>() == 1 && unsafe { __is_copy::<T>() } {
            return unsafe { ptr::write_bytes(self.as_mut_ptr(), *(&raw const value as *const u8), self.len()) };
        }
        if let [rest @ .., last] = self {
            for slot in rest {
                *slot = T::clone(&value);
            }
            *last = value;
        }
    }

    pub fn fill_with(&mut self, mut make: impl FnMut() -> T) {
        for slot in self {
            *slot = make();
        }
    }

    #[track_caller]
    pub const fn copy_from_slice(&mut self, source: &[T])
    where
        T: Copy,
    {
        check_lengths(source.len(), self.len());
        unsafe { ptr::copy_nonoverlapping(source.as_ptr(), self.as_mut_ptr(), source.len()) }
    }

    #[track_caller]
    pub fn clone_from_slice(&mut self, source: &[T])
    where
        T: Clone,
    {
        check_lengths(source.len(), self.len());
        for position in 0..source.len() {
            self[position] = T::clone(&source[position]);
        }
    }

    #[track_caller]
    pub fn swap_with_slice(&mut self, other: &mut [T]) {
        check_lengths(other.len(), self.len());
        for position in 0..other.len() {
            crate::mem::swap(&mut self[position], &mut other[position]);
        }
    }

    #[track_caller]
    pub fn copy_within(&mut self, source: impl RangeBounds<usize>, destination: usize)
    where
        T: Copy,
    {
        let (start, end) = positions(source, self.len());
        assert!(destination <= self.len() - (end - start), "dest is out of bounds");
        unsafe { ptr::copy(self.as_ptr().add(start), self.as_mut_ptr().add(destination), end - start) }
    }

    pub fn contains(&self, wanted: &T) -> bool
    where
        T: PartialEq,
    {
        for item in self {
            if *item == *wanted {
                return true;
            }
        }
        false
    }

    pub fn starts_with(&self, prefix: &[T]) -> bool
    where
        T: PartialEq,
    {
        prefix.len() <= self.len() && self[..prefix.len()] == *prefix
    }
    pub fn ends_with(&self, suffix: &[T]) -> bool
    where
        T: PartialEq,
    {
        suffix.len() <= self.len() && self[self.len() - suffix.len()..] == *suffix
    }
    pub fn strip_prefix(&self, prefix: &[T]) -> Option<&[T]>
    where
        T: PartialEq,
    {
        if self.starts_with(prefix) { Some(&self[prefix.len()..]) } else { None }
    }
    pub fn strip_suffix(&self, suffix: &[T]) -> Option<&[T]>
    where
        T: PartialEq,
    {
        if self.ends_with(suffix) { Some(&self[..self.len() - suffix.len()]) } else { None }
    }

    pub fn partition_point(&self, mut is_before: impl FnMut(&T) -> bool) -> usize {
        let (mut low, mut high) = (0usize, self.len());
        while low < high {
            let middle = low + (high - low) / 2;
            if is_before(unsafe { &*self.as_ptr().add(middle) }) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        low
    }

    /// Of several matches it finds the last, as rustc's library does.
    pub fn binary_search_by<'a>(&'a self, mut compare: impl FnMut(&'a T) -> Ordering) -> Result<usize, usize> {
        let end = self.partition_point(|item| compare(item).is_le());
        if end != 0 && compare(&self[end - 1]).is_eq() { Ok(end - 1) } else { Err(end) }
    }

    pub fn binary_search(&self, wanted: &T) -> Result<usize, usize>
    where
        T: Ord,
    {
        self.binary_search_by(|item| T::cmp(item, wanted))
    }

    pub fn binary_search_by_key<'a, K: Ord>(
        &'a self,
        wanted: &K,
        mut key: impl FnMut(&'a T) -> K,
    ) -> Result<usize, usize> {
        self.binary_search_by(|item| K::cmp(&key(item), wanted))
    }

    pub fn to_vec(&self) -> Vec<T>
    where
        T: Clone,
    {
        let mut copy = Vec::<T>::with_capacity(self.len());
        unsafe {
            clone_to_raw(self, copy.as_mut_ptr());
            copy.set_len(self.len());
        }
        copy
    }

    pub fn into_vec(self: Box<Self>) -> Vec<T> {
        let len = self.len();
        unsafe { Vec::from_raw_parts(Box::into_raw(self) as *mut T, len, len) }
    }

    #[track_caller]
    pub fn repeat(&self, count: usize) -> Vec<T>
    where
        T: Copy,
    {
        let total = self.len().checked_mul(count).expect("capacity overflow");
        let mut repeated = Vec::<T>::with_capacity(total);
        while repeated.len() < total {
            repeated.extend_from_slice(self);
        }
        repeated
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GetDisjointMutError {
    IndexOutOfBounds,
    OverlappingIndices,
}

error_message!(GetDisjointMutError, |error| match error {
    GetDisjointMutError::IndexOutOfBounds => "an index is out of bounds",
    GetDisjointMutError::OverlappingIndices => "there were overlapping indices",
});

impl<T, const N: usize> [[T; N]] {
    pub const fn as_flattened_mut(&mut self) -> &mut [T] {
        unsafe { from_raw_parts_mut(self.as_mut_ptr() as *mut T, self.len() * N) }
    }

    pub const fn as_flattened(&self) -> &[T] {
        unsafe { from_raw_parts(self.as_ptr() as *const T, self.len() * N) }
    }
}

#[track_caller]
const fn check_lengths(source: usize, destination: usize) {
    if source != destination {
        core::panicking::panic_with_numbers(
            "source slice length (%) does not match destination slice length (%)",
            source,
            destination,
        );
    }
}
