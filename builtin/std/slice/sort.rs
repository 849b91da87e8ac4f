//! Sorting and selection. One merge sort serves the stable and the unstable methods.
//!
//! A panic ends the process, so the code may hold two copies of an item while it calls the comparison.

use crate::cmp::Ordering;
use crate::mem::ManuallyDrop;
use crate::ptr;

/// Up to this length, insertion is quicker than merging.
const SHORT: usize = 12;

impl<T> [T] {
    pub fn sort(&mut self)
    where
        T: Ord,
    {
        sort(self, &mut |left: &T, right: &T| *left < *right)
    }
    pub fn sort_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        sort(self, &mut |left: &T, right: &T| compare(left, right).is_lt())
    }
    pub fn sort_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        sort(self, &mut |left: &T, right: &T| key(left) < key(right))
    }
    pub fn sort_unstable(&mut self)
    where
        T: Ord,
    {
        self.sort()
    }
    pub fn sort_unstable_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering) {
        self.sort_by(compare)
    }
    pub fn sort_unstable_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        self.sort_by_key(key)
    }

    pub fn sort_by_cached_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        let mut keyed: Vec<(K, ManuallyDrop<T>)> =
            self.iter().map(|item| (key(item), ManuallyDrop::new(unsafe { ptr::read::<T>(item) }))).collect();
        keyed.sort_by(|left, right| K::cmp(&left.0, &right.0));
        for (slot, (_, item)) in self.iter_mut().zip(keyed) {
            unsafe { ptr::write::<T>(slot, ManuallyDrop::into_inner(item)) }
        }
    }

    pub fn is_sorted(&self) -> bool
    where
        T: PartialOrd,
    {
        self.iter().is_sorted()
    }
    pub fn is_sorted_by(&self, mut in_order: impl FnMut(&T, &T) -> bool) -> bool {
        self.windows(2).all(|pair| in_order(&pair[0], &pair[1]))
    }
    pub fn is_sorted_by_key<K: PartialOrd>(&self, key: impl FnMut(&T) -> K) -> bool {
        self.iter().map(key).is_sorted()
    }

    #[track_caller]
    pub fn select_nth_unstable(&mut self, index: usize) -> (&mut [T], &mut T, &mut [T])
    where
        T: Ord,
    {
        self.select_nth_unstable_by(index, T::cmp)
    }

    #[track_caller]
    pub fn select_nth_unstable_by_key<K: Ord>(
        &mut self,
        index: usize,
        mut key: impl FnMut(&T) -> K,
    ) -> (&mut [T], &mut T, &mut [T]) {
        self.select_nth_unstable_by(index, |left, right| K::cmp(&key(left), &key(right)))
    }

    #[track_caller]
    pub fn select_nth_unstable_by(
        &mut self,
        index: usize,
        mut compare: impl FnMut(&T, &T) -> Ordering,
    ) -> (&mut [T], &mut T, &mut [T]) {
        if index >= self.len() {
            core::panicking::panic_bounds_check(index, self.len());
        }
        let (mut start, mut end) = (0usize, self.len());
        // The rounds are limited, so that unlucky pivots end in the sort and not in quadratic time.
        for _ in 0..2 * self.len().ilog2() {
            if end - start <= SHORT {
                break;
            }
            let (less, not_greater) = partition(&mut self[start..end], &mut compare);
            (start, end) = if index < start + less {
                (start, start + less)
            } else if index >= start + not_greater {
                (start + not_greater, end)
            } else {
                (index, index)
            };
        }
        self[start..end].sort_by(compare);
        let (front, rest) = self.split_at_mut(index);
        let (chosen, back) = rest.split_first_mut().unwrap();
        (front, chosen, back)
    }
}

/// Gathers the items around the middle one. Yields how many are less than it, and how many are not greater.
fn partition<T>(items: &mut [T], compare: &mut impl FnMut(&T, &T) -> Ordering) -> (usize, usize) {
    items.swap(0, items.len() / 2);
    let (mut less, mut next, mut greater) = (0usize, 1usize, items.len());
    while next < greater {
        match compare(&items[next], &items[less]) {
            Ordering::Less => {
                items.swap(next, less);
                less += 1;
                next += 1;
            }
            Ordering::Equal => next += 1,
            Ordering::Greater => {
                greater -= 1;
                items.swap(next, greater);
            }
        }
    }
    (less, greater)
}

fn sort<T, F: FnMut(&T, &T) -> bool>(items: &mut [T], is_less: &mut F) {
    let len = items.len();
    if len < 2 || size_of::<T>() == 0 {
        return;
    }
    let scratch_size = if len > SHORT { len / 2 * size_of::<T>() } else { 0 };
    let scratch = crate::alloc::allocate(scratch_size, align_of::<T>());
    unsafe {
        merge_sort(items.as_mut_ptr(), len, scratch as *mut T, is_less);
        crate::alloc::free(scratch, scratch_size);
    }
}

/// `scratch` has room for half of the items.
unsafe fn merge_sort<T, F: FnMut(&T, &T) -> bool>(start: *mut T, len: usize, scratch: *mut T, is_less: &mut F) {
    let end = start.add(len);
    if len <= SHORT {
        return insertion_sort(start, end, is_less);
    }
    let half = len / 2;
    let middle = start.add(half);
    merge_sort(start, half, scratch, is_less);
    merge_sort(middle, len - half, scratch, is_less);
    if !is_less(&*middle, &*middle.sub(1)) {
        return;
    }
    ptr::copy_nonoverlapping(start as *const T, scratch, half);
    let (mut left, left_end, mut right, mut output) = (scratch, scratch.add(half), middle, start);
    // Which side is next cannot be predicted, so it is chosen by arithmetic and not by a branch.
    while left != left_end && right != end {
        let take_right = is_less(&*right, &*left);
        __write::<T>(output, __read::<T>(if take_right { right } else { left }));
        output = output.add(1);
        right = right.add(take_right as usize);
        left = left.add(!take_right as usize);
    }
    __copy_disjoint(output as *mut u8, left as *const u8, left_end as isize - left as isize);
}

#[inline]
unsafe fn insertion_sort<T, F: FnMut(&T, &T) -> bool>(start: *mut T, end: *mut T, is_less: &mut F) {
    let mut next = start.add(1);
    while next < end {
        let item = __read::<T>(next);
        let mut hole = next;
        while hole != start && is_less(&item, &*hole.sub(1)) {
            __write::<T>(hole, __read::<T>(hole.sub(1)));
            hole = hole.sub(1);
        }
        __write::<T>(hole, item);
        next = next.add(1);
    }
}
