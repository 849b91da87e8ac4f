//! A growable array. The common paths are tiny, and growth is one function for all element types.

mod iter;
pub(crate) mod reserve;

pub use iter::{Drain, IntoIter};

use crate::ops::{Deref, DerefMut, Index, IndexMut, RangeBounds, positions};
use crate::ptr::{self, NonNull};
use crate::slice::{self, SliceIndex};
use crate::{alloc, mem};
use core::panicking::panic_with_numbers;

pub struct Vec<T> {
    start: NonNull<T>,
    len: usize,
    capacity: usize,
}

/// The bytes that `count` items of `size` take.
fn total_size(count: usize, size: usize) -> usize {
    match count.checked_mul(size) {
        Some(bytes) if bytes <= isize::MAX as usize => bytes,
        _ => crate::rt::panic("capacity overflow"),
    }
}

#[inline(never)]
fn allocate(capacity: usize, size: usize, align: usize) -> *mut u8 {
    alloc::allocate(total_size(capacity, size), align)
}

/// Yields a block with room for `extra` more items, and its capacity. It takes the fields one by one, so that a vector
/// can stay in registers.
#[cold]
#[inline(never)]
unsafe fn grow(
    start: *mut u8,
    len: usize,
    capacity: usize,
    extra: usize,
    size: usize,
    align: usize,
) -> (*mut u8, usize) {
    let smallest: usize = if size == 1 {
        16
    } else if size <= 256 {
        4
    } else {
        1
    };
    let new_capacity = len.saturating_add(extra).max(capacity.saturating_mul(2)).max(smallest);
    (alloc::resize(start, capacity * size, total_size(new_capacity, size), align), new_capacity)
}

/// What `vec![item; count]` calls.
pub fn from_elem<T: Clone>(item: T, count: usize) -> Vec<T> {
    unsafe {
        if __is_copy::<T>() && is_zero(&raw const item as *const u8, __size_of::<T>()) {
            let start = alloc::allocate_zeroed(total_size(count, __size_of::<T>()), __align_of::<T>());
            return Vec::from_raw_parts(start as *mut T, count, count);
        }
    }
    let mut items = Vec::<T>::with_capacity(count);
    items.append_clones(item, count);
    items
}

/// Whether a small value is all zero bits, which the heap can supply without writing them.
#[inline]
unsafe fn is_zero(value: *const u8, size: usize) -> bool {
    match size {
        1 => *value == 0,
        2 => *(value as *const u16) == 0,
        4 => *(value as *const u32) == 0,
        8 => *(value as *const u64) == 0,
        _ => false,
    }
}

/// What `vec![a, b, c]` calls.
#[inline]
pub fn from_array<T, const N: usize>(items: [T; N]) -> Vec<T> {
    unsafe {
        let start = alloc::allocate(__size_of::<[T; N]>(), __align_of::<T>());
        __write::<[T; N]>(start as *mut [T; N], items);
        Vec::from_raw_parts(start as *mut T, N, N)
    }
}

/// The address of an item. A macro and not a method, since every element type would have its own instance of that.
macro_rules! slot {
    ($vector:expr, $position:expr) => {
        __offset::<T>(__transmute::<NonNull<T>, *const T>($vector.start), $position as isize) as *mut T
    };
}

impl<T> Vec<T> {
    pub const fn new() -> Vec<T> {
        Vec { start: unsafe { __transmute::<usize, NonNull<T>>(__align_of::<T>()) }, len: 0, capacity: 0 }
    }

    pub fn with_capacity(capacity: usize) -> Vec<T> {
        unsafe { Vec::from_raw_parts(allocate(capacity, __size_of::<T>(), __align_of::<T>()) as *mut T, 0, capacity) }
    }

    pub unsafe fn from_raw_parts(start: *mut T, len: usize, capacity: usize) -> Vec<T> {
        Vec { start: __transmute::<*mut T, NonNull<T>>(start), len, capacity }
    }

    pub const fn len(&self) -> usize {
        self.len
    }
    pub const fn is_empty(&self) -> bool {
        self.len == 0
    }
    pub const fn capacity(&self) -> usize {
        self.capacity
    }
    pub unsafe fn set_len(&mut self, len: usize) {
        self.len = len;
    }
    pub const fn as_ptr(&self) -> *const T {
        unsafe { __transmute::<NonNull<T>, *const T>(self.start) }
    }
    pub const fn as_mut_ptr(&mut self) -> *mut T {
        unsafe { __transmute::<NonNull<T>, *mut T>(self.start) }
    }
    pub const fn as_slice(&self) -> &[T] {
        self
    }
    pub const fn as_mut_slice(&mut self) -> &mut [T] {
        self
    }

    #[inline]
    pub fn reserve(&mut self, extra: usize) {
        if extra > self.capacity - self.len {
            self.grow(extra);
        }
    }

    pub fn reserve_exact(&mut self, extra: usize) {
        if extra > self.capacity - self.len {
            self.set_capacity(self.len.saturating_add(extra));
        }
    }

    pub fn shrink_to(&mut self, capacity: usize) {
        if capacity.max(self.len) < self.capacity {
            self.set_capacity(capacity.max(self.len));
        }
    }

    pub fn shrink_to_fit(&mut self) {
        self.shrink_to(0)
    }

    #[inline]
    fn grow(&mut self, extra: usize) {
        unsafe {
            let start = __transmute::<NonNull<T>, *mut u8>(self.start);
            let (start, capacity) = grow(start, self.len, self.capacity, extra, __size_of::<T>(), __align_of::<T>());
            self.start = __transmute::<*mut u8, NonNull<T>>(start);
            self.capacity = capacity;
        }
    }

    fn set_capacity(&mut self, capacity: usize) {
        let size = size_of::<T>();
        unsafe {
            let start = alloc::resize(
                self.as_mut_ptr() as *mut u8,
                self.capacity * size,
                total_size(capacity, size),
                align_of::<T>(),
            );
            self.start = NonNull::new_unchecked(start as *mut T);
        }
        self.capacity = capacity;
    }

    pub fn into_boxed_slice(mut self) -> Box<[T]> {
        self.shrink_to_fit();
        unsafe { Box::from_raw(self.leak()) }
    }

    pub fn leak<'a>(self) -> &'a mut [T] {
        unsafe {
            let items = __slice_from_parts::<T>(self.as_ptr(), self.len);
            __forget::<Vec<T>>(self);
            &mut *items
        }
    }

    #[inline]
    pub fn push(&mut self, item: T) {
        let len = self.len;
        if len == self.capacity {
            self.grow(1);
        }
        unsafe { __write::<T>(slot!(self, len), item) };
        self.len = len + 1;
    }

    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        if self.len == 0 {
            return None;
        }
        self.len -= 1;
        Some(unsafe { __read::<T>(slot!(self, self.len)) })
    }

    pub fn pop_if(&mut self, test: impl FnOnce(&mut T) -> bool) -> Option<T> {
        if test(self.last_mut()?) { self.pop() } else { None }
    }

    /// Moves the items from `position` on, to leave `count` slots there that the caller must fill.
    #[track_caller]
    pub(crate) unsafe fn open_gap(&mut self, position: usize, count: usize) -> *mut T {
        if position > self.len {
            panic_with_numbers("insertion index (is %) should be <= len (is %)", position, self.len);
        }
        self.reserve(count);
        let gap = slot!(self, position);
        ptr::copy(gap as *const T, gap.add(count), self.len - position);
        self.len += count;
        gap
    }

    #[track_caller]
    pub fn insert(&mut self, position: usize, item: T) {
        unsafe { __write::<T>(self.open_gap(position, 1), item) }
    }

    #[track_caller]
    pub fn remove(&mut self, position: usize) -> T {
        if position >= self.len {
            panic_with_numbers("removal index (is %) should be < len (is %)", position, self.len);
        }
        self.len -= 1;
        unsafe {
            let hole = slot!(self, position);
            let item = __read::<T>(hole);
            ptr::copy(hole.add(1) as *const T, hole, self.len - position);
            item
        }
    }

    #[track_caller]
    pub fn swap_remove(&mut self, position: usize) -> T {
        if position >= self.len {
            panic_with_numbers("swap_remove index (is %) should be < len (is %)", position, self.len);
        }
        self.len -= 1;
        unsafe {
            let item = __read::<T>(slot!(self, position));
            __write::<T>(slot!(self, position), __read::<T>(slot!(self, self.len)));
            item
        }
    }

    #[inline]
    pub fn truncate(&mut self, len: usize) {
        let old_len = self.len;
        if len < old_len {
            self.len = len;
            unsafe { __drop_in_place::<[T]>(__slice_from_parts::<T>(slot!(self, len), old_len - len)) }
        }
    }

    pub fn clear(&mut self) {
        let len = self.len;
        self.len = 0;
        unsafe { __drop_in_place::<[T]>(__slice_from_parts::<T>(self.as_ptr(), len)) }
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&T) -> bool) {
        self.compact(|item, _| keep(item))
    }
    pub fn retain_mut(&mut self, mut keep: impl FnMut(&mut T) -> bool) {
        self.compact(|item, _| keep(item))
    }

    pub fn dedup_by(&mut self, mut same: impl FnMut(&mut T, &mut T) -> bool) {
        self.compact(|item, kept| match kept {
            [.., previous] => !same(item, previous),
            [] => true,
        })
    }

    pub fn dedup_by_key<K: PartialEq>(&mut self, mut key: impl FnMut(&mut T) -> K) {
        self.dedup_by(|item, previous| key(item) == key(previous))
    }
    pub fn dedup(&mut self)
    where
        T: PartialEq,
    {
        self.dedup_by(|item, previous| *item == *previous)
    }

    /// Drops the items that `keep` rejects. It is also shown those kept so far.
    #[inline]
    fn compact(&mut self, mut keep: impl FnMut(&mut T, &mut [T]) -> bool) {
        let (start, len) = (self.as_mut_ptr(), self.len);
        let mut kept: usize = 0;
        for position in 0..len {
            unsafe {
                let item = start.add(position);
                if keep(&mut *item, &mut *__slice_from_parts::<T>(start, kept)) {
                    __write::<T>(start.add(kept), __read::<T>(item));
                    kept += 1;
                } else {
                    __drop_in_place::<T>(item);
                }
            }
        }
        self.len = kept;
    }

    /// Unlike the real one, it removes the items at once, and not as they are taken.
    #[track_caller]
    pub fn extract_if(&mut self, range: impl RangeBounds<usize>, mut test: impl FnMut(&mut T) -> bool) -> IntoIter<T> {
        let (start, end) = positions(range, self.len);
        let (mut extracted, mut kept) = (Vec::<T>::new(), Vec::<T>::new());
        for mut item in self.drain(start..end) {
            if test(&mut item) { extracted.push(item) } else { kept.push(item) }
        }
        self.splice(start..start, kept);
        extracted.into_iter()
    }

    pub fn push_mut(&mut self, item: T) -> &mut T {
        self.push(item);
        unsafe { &mut *slot!(self, self.len - 1) }
    }

    pub fn spare_capacity_mut(&mut self) -> &mut [mem::MaybeUninit<T>] {
        unsafe {
            slice::from_raw_parts_mut(slot!(self, self.len) as *mut mem::MaybeUninit<T>, self.capacity - self.len)
        }
    }

    pub fn append(&mut self, other: &mut Vec<T>) {
        self.reserve(other.len);
        unsafe { ptr::copy_nonoverlapping(other.as_ptr(), slot!(self, self.len), other.len) };
        self.len += mem::replace(&mut other.len, 0);
    }

    #[track_caller]
    pub fn split_off(&mut self, position: usize) -> Vec<T> {
        if position > self.len {
            panic_with_numbers("`at` split index (is %) should be <= len (is %)", position, self.len);
        }
        let mut back = Vec::<T>::with_capacity(self.len - position);
        back.len = self.len - position;
        self.len = position;
        unsafe { ptr::copy_nonoverlapping(slot!(self, position) as *const T, back.as_mut_ptr(), back.len) };
        back
    }

    pub fn resize_with(&mut self, len: usize, mut make: impl FnMut() -> T) {
        self.truncate(len);
        self.reserve(len - self.len);
        while self.len < len {
            self.push(make());
        }
    }

    /// Unlike the real one, it makes the change at once, and not when the result is dropped.
    #[track_caller]
    pub fn splice(&mut self, range: impl RangeBounds<usize>, replacement: impl IntoIterator<Item = T>) -> IntoIter<T> {
        let (start, end) = positions(range, self.len);
        let removed: Vec<T> = self.drain(start..end).collect();
        let mut added: Vec<T> = replacement.into_iter().collect();
        let count = mem::replace(&mut added.len, 0);
        unsafe { ptr::copy_nonoverlapping(added.as_ptr(), self.open_gap(start, count), count) };
        removed.into_iter()
    }
}

impl<T: Clone> Vec<T> {
    #[inline]
    pub fn extend_from_slice(&mut self, items: &[T]) {
        self.reserve(items.len());
        unsafe { slice::clone_to_raw(items, slot!(self, self.len)) };
        self.len += items.len();
    }

    #[track_caller]
    pub fn extend_from_within(&mut self, range: impl RangeBounds<usize>) {
        let (start, end) = positions(range, self.len);
        self.reserve(end - start);
        self.extend_from_slice(unsafe { slice::from_raw_parts(slot!(self, start) as *const T, end - start) });
    }

    pub fn resize(&mut self, len: usize, item: T) {
        self.truncate(len);
        self.reserve(len - self.len);
        self.append_clones(item, len - self.len);
    }

    /// There must be room for them.
    fn append_clones(&mut self, item: T, count: usize) {
        if count == 0 {
            return;
        }
        unsafe {
            let (mut next, last) = (slot!(self, self.len), count - 1);
            for _ in 0..last {
                __write::<T>(next, T::clone(&item));
                next = next.add(1);
            }
            __write::<T>(next, item);
        }
        self.len += count;
    }
}

impl<T> Drop for Vec<T> {
    fn drop(&mut self) {
        unsafe {
            let start = __transmute::<NonNull<T>, *const T>(self.start);
            __drop_in_place::<[T]>(__slice_from_parts::<T>(start, self.len));
            alloc::free(start as *mut u8, self.capacity * __size_of::<T>());
        }
    }
}

impl<T> Deref for Vec<T> {
    type Target = [T];
    fn deref(&self) -> &[T] {
        unsafe { &*__slice_from_parts::<T>(__transmute::<NonNull<T>, *const T>(self.start), self.len) }
    }
}

impl<T> DerefMut for Vec<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        unsafe { &mut *__slice_from_parts::<T>(__transmute::<NonNull<T>, *const T>(self.start), self.len) }
    }
}

impl<T, I: SliceIndex<[T]>> Index<I> for Vec<T> {
    type Output = I::Output;
    #[track_caller]
    fn index(&self, index: I) -> &I::Output {
        unsafe { &*index.select(&**self) }
    }
}

impl<T, I: SliceIndex<[T]>> IndexMut<I> for Vec<T> {
    #[track_caller]
    fn index_mut(&mut self, index: I) -> &mut I::Output {
        unsafe { &mut *index.select(&**self) }
    }
}

impl<T: Clone> Clone for Vec<T> {
    fn clone(&self) -> Vec<T> {
        self.to_vec()
    }

    fn clone_from(&mut self, source: &Vec<T>) {
        self.clear();
        self.extend_from_slice(source);
    }
}

impl<T> AsMut<[T]> for Vec<T> {
    fn as_mut(&mut self) -> &mut [T] {
        self
    }
}

order_as_target!([T] Vec<T>, [T]);
defaults! { [T] Vec<T> = Vec::new(); }
views! { [T] Vec<T> => [T], |items| items; }

conversions! {
    [T: Clone] &[T] => Vec<T>, |items| items.to_vec();
    [T: Clone] &mut [T] => Vec<T>, |items| items.to_vec();
    [T: Clone, const N: usize] &[T; N] => Vec<T>, |items| items.to_vec();
    [T, const N: usize] [T; N] => Vec<T>, |items| from_array(items);
    [T] Box<[T]> => Vec<T>, |items| items.into_vec();
    [] &str => Vec<u8>, |text| text.as_bytes().to_vec();
    [] String => Vec<u8>, |text| text.into_bytes();
}
