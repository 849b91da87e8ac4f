//! A priority queue that yields its greatest item first.

use crate::fmt::{self, Debug};
use crate::{slice, vec};

#[derive(Clone)]
pub struct BinaryHeap<T> {
    /// No item is greater than its parent, which is at `(position - 1) / 2`.
    items: Vec<T>,
}

impl<T> BinaryHeap<T> {
    pub const fn new() -> Self {
        BinaryHeap { items: Vec::new() }
    }
    pub fn with_capacity(capacity: usize) -> Self {
        BinaryHeap { items: Vec::with_capacity(capacity) }
    }
    pub fn len(&self) -> usize {
        self.items.len()
    }
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }
    pub fn capacity(&self) -> usize {
        self.items.capacity()
    }
    pub fn reserve(&mut self, extra: usize) {
        self.items.reserve(extra)
    }
    pub fn clear(&mut self) {
        self.items.clear()
    }
    pub fn peek(&self) -> Option<&T> {
        self.items.first()
    }
    pub fn as_slice(&self) -> &[T] {
        &self.items
    }
    pub fn iter(&self) -> slice::Iter<'_, T> {
        self.items.iter()
    }
    pub fn drain(&mut self) -> vec::Drain<'_, T> {
        self.items.drain(..)
    }
    pub fn into_vec(self) -> Vec<T> {
        self.items
    }
}

impl<T: Ord> BinaryHeap<T> {
    pub fn push(&mut self, item: T) {
        self.items.push(item);
        unsafe { raise(self.items.as_mut_ptr(), 0, self.items.len() - 1) }
    }

    pub fn pop(&mut self) -> Option<T> {
        if self.items.is_empty() {
            return None;
        }
        let greatest = self.items.swap_remove(0);
        lower(&mut self.items, 0);
        Some(greatest)
    }

    pub fn peek_mut(&mut self) -> Option<PeekMut<'_, T>> {
        if self.is_empty() { None } else { Some(PeekMut { heap: self }) }
    }

    pub fn into_sorted_vec(mut self) -> Vec<T> {
        self.items.sort();
        self.items
    }

    pub fn append(&mut self, other: &mut Self) {
        for item in other.drain() {
            self.push(item);
        }
    }

    pub fn retain(&mut self, keep: impl FnMut(&T) -> bool) {
        self.items.retain(keep);
        self.rebuild();
    }

    fn rebuild(&mut self) {
        for position in (0..self.len() / 2).rev() {
            lower(&mut self.items, position);
        }
    }
}

/// Moves the item at `position` up while it is greater than its parent, but not above `top`.
unsafe fn raise<T: Ord>(items: *mut T, top: usize, mut position: usize) {
    let item = items.add(position).read();
    while position > top {
        let parent = (position - 1) / 2;
        if item <= *items.add(parent) {
            break;
        }
        items.add(position).write(items.add(parent).read());
        position = parent;
    }
    items.add(position).write(item);
}

/// Restores the order under `top`. The item there most likely belongs near the bottom, so it goes all the way down, at
/// one comparison a level, and then rises.
fn lower<T: Ord>(items: &mut [T], top: usize) {
    let (len, items) = (items.len(), items.as_mut_ptr());
    if top >= len {
        return;
    }
    unsafe {
        let item = items.add(top).read();
        let mut hole = top;
        while 2 * hole + 1 < len {
            let mut child = 2 * hole + 1;
            if child + 1 < len {
                child += (*items.add(child) <= *items.add(child + 1)) as usize;
            }
            items.add(hole).write(items.add(child).read());
            hole = child;
        }
        items.add(hole).write(item);
        raise(items, top, hole);
    }
}

pub struct PeekMut<'a, T: Ord> {
    heap: &'a mut BinaryHeap<T>,
}

impl<T: Ord> PeekMut<'_, T> {
    pub fn pop(this: Self) -> T {
        this.heap.items.swap_remove(0)
    }
}

dereference!(mut [T: Ord] PeekMut<'_, T> => T, |peek| peek.heap.items[0]);

impl<T: Ord> Drop for PeekMut<'_, T> {
    fn drop(&mut self) {
        lower(&mut self.heap.items, 0)
    }
}

impl<T: Ord> Extend<T> for BinaryHeap<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        for item in items {
            self.push(item);
        }
    }
}

impl<'a, T: Ord + Copy> Extend<&'a T> for BinaryHeap<T> {
    fn extend<I: IntoIterator<Item = &'a T>>(&mut self, items: I) {
        for item in items {
            self.push(*item);
        }
    }
}

impl<T: Ord> FromIterator<T> for BinaryHeap<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::from(Vec::<T>::from_iter(items))
    }
}

impl<T: Debug> Debug for BinaryHeap<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Debug::fmt(&self.items, f)
    }
}

defaults! { [T] BinaryHeap<T> = BinaryHeap::new(); }

conversions! {
    [T: Ord] Vec<T> => BinaryHeap<T>, |items| { let mut heap = BinaryHeap { items }; heap.rebuild(); heap };
    [T: Ord, const N: usize] [T; N] => BinaryHeap<T>, |items| Self::from(vec::from_array(items));
    [T] BinaryHeap<T> => Vec<T>, |heap| heap.items;
}

iterate_with!([T] BinaryHeap<T> => vec::IntoIter<T>, T, |heap| heap.items.into_iter());
iterate_with!(['a, T] &'a BinaryHeap<T> => slice::Iter<'a, T>, &'a T, |heap| heap.iter());
