//! A queue with two ends, in a ring.

use crate::cmp::Ordering;
use crate::fmt::{self, Debug};
use crate::hash::{Hash, Hasher};
use crate::iter::Chain;
use crate::mem;
use crate::ops::{Index, IndexMut, RangeBounds, positions};
use crate::{ptr, slice, vec};

pub struct VecDeque<T> {
    /// Only its capacity is used: its length stays zero.
    ring: Vec<T>,
    head: usize,
    len: usize,
}

impl<T> VecDeque<T> {
    pub const fn new() -> Self {
        VecDeque { ring: Vec::new(), head: 0, len: 0 }
    }
    pub fn with_capacity(capacity: usize) -> Self {
        VecDeque { ring: Vec::with_capacity(capacity), head: 0, len: 0 }
    }
    pub fn len(&self) -> usize {
        self.len
    }
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }
    pub fn capacity(&self) -> usize {
        self.ring.capacity()
    }

    /// Where in the ring a position lies. It must be at most the capacity.
    fn offset(&self, position: usize) -> usize {
        let offset = self.head + position;
        if offset >= self.capacity() { offset - self.capacity() } else { offset }
    }

    fn slot(&self, position: usize) -> *mut T {
        unsafe { (self.ring.as_ptr() as *mut T).add(self.offset(position)) }
    }

    #[inline]
    pub fn reserve(&mut self, extra: usize) {
        if extra > self.capacity() - self.len {
            self.relocate(self.len.saturating_add(extra).max(self.capacity() * 2).max(4));
        }
    }

    /// Moves the items to the start of a new ring.
    #[cold]
    fn relocate(&mut self, capacity: usize) {
        let mut ring = Vec::<T>::with_capacity(capacity);
        let (front, back) = self.as_slices();
        unsafe {
            ptr::copy_nonoverlapping(front.as_ptr(), ring.as_mut_ptr(), front.len());
            ptr::copy_nonoverlapping(back.as_ptr(), ring.as_mut_ptr().add(front.len()), back.len());
        }
        self.ring = ring;
        self.head = 0;
    }

    pub fn shrink_to_fit(&mut self) {
        self.relocate(self.len)
    }

    pub fn make_contiguous(&mut self) -> &mut [T] {
        if self.head + self.len > self.capacity() {
            self.relocate(self.capacity());
        }
        self.as_mut_slices().0
    }

    /// The one or two runs that hold the positions from `start` to `end`.
    fn runs<'a>(&self, (start, end): (usize, usize)) -> (&'a mut [T], &'a mut [T]) {
        let front_len = (end - start).min(self.capacity() - self.offset(start));
        unsafe {
            (
                slice::from_raw_parts_mut(self.slot(start), front_len),
                slice::from_raw_parts_mut(self.ring.as_ptr() as *mut T, end - start - front_len),
            )
        }
    }

    pub fn as_slices(&self) -> (&[T], &[T]) {
        let (front, back) = self.runs((0, self.len));
        (&*front, &*back)
    }

    pub fn as_mut_slices(&mut self) -> (&mut [T], &mut [T]) {
        self.runs((0, self.len))
    }

    #[track_caller]
    pub fn range(&self, range: impl RangeBounds<usize>) -> Iter<'_, T> {
        let (front, back) = self.runs(positions(range, self.len));
        Iter { inner: front.iter().chain(back.iter()) }
    }

    #[track_caller]
    pub fn range_mut(&mut self, range: impl RangeBounds<usize>) -> IterMut<'_, T> {
        let (front, back) = self.runs(positions(range, self.len));
        IterMut { inner: front.iter_mut().chain(back.iter_mut()) }
    }

    pub fn iter(&self) -> Iter<'_, T> {
        self.range(..)
    }
    pub fn iter_mut(&mut self) -> IterMut<'_, T> {
        self.range_mut(..)
    }
    pub fn get(&self, position: usize) -> Option<&T> {
        if position < self.len { Some(unsafe { &*self.slot(position) }) } else { None }
    }
    pub fn get_mut(&mut self, position: usize) -> Option<&mut T> {
        if position < self.len { Some(unsafe { &mut *self.slot(position) }) } else { None }
    }
    pub fn front(&self) -> Option<&T> {
        self.get(0)
    }
    pub fn front_mut(&mut self) -> Option<&mut T> {
        self.get_mut(0)
    }
    pub fn back(&self) -> Option<&T> {
        self.get(self.len.wrapping_sub(1))
    }
    pub fn back_mut(&mut self) -> Option<&mut T> {
        self.get_mut(self.len.wrapping_sub(1))
    }
    pub fn contains(&self, wanted: &T) -> bool
    where
        T: PartialEq,
    {
        self.iter().any(|item| *item == *wanted)
    }

    #[inline]
    pub fn push_back(&mut self, item: T) {
        self.reserve(1);
        unsafe { self.slot(self.len).write(item) };
        self.len += 1;
    }

    #[inline]
    pub fn push_front(&mut self, item: T) {
        self.reserve(1);
        self.head = self.offset(self.capacity() - 1);
        self.len += 1;
        unsafe { self.slot(0).write(item) };
    }

    #[inline]
    pub fn pop_back(&mut self) -> Option<T> {
        self.len = self.len.checked_sub(1)?;
        Some(unsafe { self.slot(self.len).read() })
    }

    #[inline]
    pub fn pop_front(&mut self) -> Option<T> {
        self.len = self.len.checked_sub(1)?;
        let item = unsafe { self.slot(0).read() };
        self.head = self.offset(1);
        Some(item)
    }

    #[track_caller]
    pub fn swap(&mut self, left: usize, right: usize) {
        unsafe { ptr::swap::<T>(&raw mut self[left], &raw mut self[right]) }
    }

    #[track_caller]
    pub fn insert(&mut self, position: usize, item: T) {
        assert!(position <= self.len, "index out of bounds");
        if position < self.len / 2 {
            self.push_front(item);
            for next in 0..position {
                self.swap(next, next + 1);
            }
        } else {
            self.push_back(item);
            for next in (position..self.len - 1).rev() {
                self.swap(next, next + 1);
            }
        }
    }

    pub fn remove(&mut self, position: usize) -> Option<T> {
        if position < self.len { self.drain(position..=position).next() } else { None }
    }

    #[track_caller]
    pub fn drain(&mut self, range: impl RangeBounds<usize>) -> vec::IntoIter<T> {
        let (start, end) = positions(range, self.len);
        let count = end - start;
        let removed: Vec<T> = (start..end).map(|position| unsafe { self.slot(position).read() }).collect();
        // The shorter side closes the gap.
        if start < self.len - end {
            for position in (0..start).rev() {
                unsafe { self.slot(position + count).write(self.slot(position).read()) };
            }
            self.head = self.offset(count);
        } else {
            for position in end..self.len {
                unsafe { self.slot(position - count).write(self.slot(position).read()) };
            }
        }
        self.len -= count;
        removed.into_iter()
    }

    pub fn truncate(&mut self, len: usize) {
        if len < self.len {
            let (front, back) = self.runs((len, self.len));
            self.len = len;
            unsafe {
                ptr::drop_in_place::<[T]>(front);
                ptr::drop_in_place::<[T]>(back);
            }
        }
    }

    pub fn clear(&mut self) {
        self.truncate(0)
    }
    #[track_caller]
    pub fn split_off(&mut self, position: usize) -> Self {
        self.drain(position..).collect()
    }
    pub fn append(&mut self, other: &mut Self) {
        while let Some(item) = other.pop_front() {
            self.push_back(item);
        }
    }
    pub fn retain(&mut self, mut keep: impl FnMut(&T) -> bool) {
        self.retain_mut(|item| keep(item))
    }

    pub fn retain_mut(&mut self, mut keep: impl FnMut(&mut T) -> bool) {
        for _ in 0..self.len {
            if let Some(mut item) = self.pop_front()
                && keep(&mut item)
            {
                self.push_back(item);
            }
        }
    }

    pub fn resize(&mut self, len: usize, item: T)
    where
        T: Clone,
    {
        self.resize_with(len, || T::clone(&item))
    }

    #[track_caller]
    pub fn rotate_left(&mut self, count: usize) {
        assert!(count <= self.len);
        for _ in 0..count {
            if let Some(item) = self.pop_front() {
                self.push_back(item);
            }
        }
    }

    #[track_caller]
    pub fn rotate_right(&mut self, count: usize) {
        assert!(count <= self.len);
        for _ in 0..count {
            if let Some(item) = self.pop_back() {
                self.push_front(item);
            }
        }
    }

    pub fn partition_point(&self, mut is_before: impl FnMut(&T) -> bool) -> usize {
        let (front, back) = self.as_slices();
        front.partition_point(&mut is_before) + back.partition_point(&mut is_before)
    }

    pub fn binary_search(&self, wanted: &T) -> Result<usize, usize>
    where
        T: Ord,
    {
        self.binary_search_by(|item| T::cmp(item, wanted))
    }

    pub fn binary_search_by_key<K: Ord>(&self, wanted: &K, mut key: impl FnMut(&T) -> K) -> Result<usize, usize> {
        self.binary_search_by(|item| K::cmp(&key(item), wanted))
    }

    pub fn binary_search_by(&self, mut compare: impl FnMut(&T) -> Ordering) -> Result<usize, usize> {
        let position = self.partition_point(|item| compare(item).is_lt());
        if self.get(position).is_some_and(|item| compare(item).is_eq()) { Ok(position) } else { Err(position) }
    }

    pub fn pop_front_if(&mut self, test: impl FnOnce(&mut T) -> bool) -> Option<T> {
        if test(self.front_mut()?) { self.pop_front() } else { None }
    }

    pub fn pop_back_if(&mut self, test: impl FnOnce(&mut T) -> bool) -> Option<T> {
        if test(self.back_mut()?) { self.pop_back() } else { None }
    }

    pub fn swap_remove_back(&mut self, position: usize) -> Option<T> {
        self.get(position)?;
        self.swap(position, self.len - 1);
        self.pop_back()
    }

    pub fn resize_with(&mut self, len: usize, mut make: impl FnMut() -> T) {
        self.truncate(len);
        while self.len < len {
            self.push_back(make());
        }
    }

    #[track_caller]
    fn checked_slot(&self, position: usize) -> *mut T {
        if position >= self.len {
            crate::rt::panic("Out of bounds access");
        }
        self.slot(position)
    }
}

impl<T> Drop for VecDeque<T> {
    fn drop(&mut self) {
        self.clear()
    }
}

impl<T> Index<usize> for VecDeque<T> {
    type Output = T;
    #[track_caller]
    fn index(&self, position: usize) -> &T {
        unsafe { &*self.checked_slot(position) }
    }
}

impl<T> IndexMut<usize> for VecDeque<T> {
    #[track_caller]
    fn index_mut(&mut self, position: usize) -> &mut T {
        unsafe { &mut *self.checked_slot(position) }
    }
}

impl<T: Clone> Clone for VecDeque<T> {
    fn clone(&self) -> Self {
        self.iter().cloned().collect()
    }
}

impl<T: Eq> Eq for VecDeque<T> {}

macro_rules! equal_in_order {
    ($([$($lengths:tt)*] $other:ty),*) => {$(
        impl<T: PartialEq, $($lengths)*> PartialEq<$other> for VecDeque<T> {
            fn eq(&self, other: &$other) -> bool { Iterator::eq(self.iter(), other.iter()) }
        }
    )*};
}
equal_in_order!([] VecDeque<T>, [] Vec<T>, [] &[T], [const N: usize] [T; N]);

impl<T: PartialOrd> PartialOrd for VecDeque<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Iterator::partial_cmp(self.iter(), other.iter())
    }
}

impl<T: Ord> Ord for VecDeque<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        Iterator::cmp(self.iter(), other.iter())
    }
}

impl<T: Hash> Hash for VecDeque<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_usize(self.len);
        for item in self {
            T::hash(item, state);
        }
    }
}

impl<T: Debug> Debug for VecDeque<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self).finish()
    }
}

impl<T> Extend<T> for VecDeque<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        for item in items {
            self.push_back(item);
        }
    }
}

impl<'a, T: Copy> Extend<&'a T> for VecDeque<T> {
    fn extend<I: IntoIterator<Item = &'a T>>(&mut self, items: I) {
        for item in items {
            self.push_back(*item);
        }
    }
}

impl<T> FromIterator<T> for VecDeque<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::from(Vec::<T>::from_iter(items))
    }
}

defaults! { [T] VecDeque<T> = VecDeque::new(); }

conversions! {
    [T] Vec<T> => VecDeque<T>, |items| {
        let mut queue = VecDeque { len: items.len(), head: 0, ring: items };
        unsafe { queue.ring.set_len(0) };
        queue
    };
    [T, const N: usize] [T; N] => VecDeque<T>, |items| Self::from(vec::from_array(items));
    [T] VecDeque<T> => Vec<T>, |queue| {
        let mut queue = queue;
        queue.shrink_to_fit();
        let mut items = mem::take(&mut queue.ring);
        unsafe { items.set_len(mem::take(&mut queue.len)) };
        items
    };
}

pub type IntoIter<T> = vec::IntoIter<T>;

pub struct Iter<'a, T> {
    inner: Chain<slice::Iter<'a, T>, slice::Iter<'a, T>>,
}

pub struct IterMut<'a, T> {
    inner: Chain<slice::IterMut<'a, T>, slice::IterMut<'a, T>>,
}

impl<T> Clone for Iter<'_, T> {
    fn clone(&self) -> Self {
        Iter { inner: self.inner.clone() }
    }
}

wrap_iterator!(['a, T] Iter<'a, T> => &'a T, |item| item);
wrap_iterator!(['a, T] IterMut<'a, T> => &'a mut T, |item| item);
iterate_with!([T] VecDeque<T> => IntoIter<T>, T, |queue| Vec::<T>::from(queue).into_iter());
iterate_with!(['a, T] &'a VecDeque<T> => Iter<'a, T>, &'a T, |queue| queue.iter());
iterate_with!(['a, T] &'a mut VecDeque<T> => IterMut<'a, T>, &'a mut T, |queue| queue.iter_mut());
