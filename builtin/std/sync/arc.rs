//! Reference counting with atomic counts.

unsafe fn load(count: *mut usize) -> usize {
    __atomic_load::<usize>(count)
}
unsafe fn add(count: *mut usize, amount: usize) -> usize {
    __atomic_add::<usize>(count, amount)
}
unsafe fn compare_swap(count: *mut usize, expected: usize, new: usize) -> usize {
    __atomic_compare_swap::<usize>(count, expected, new)
}

crate::rc::counted_pointers!(Arc);
