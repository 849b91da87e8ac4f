//! Copies and fills that never tear an element, or write one twice.
//!
//! Every access is volatile, aligned, and as wide as an element or a word. The caller has checked the alignment.

#[cfg(not(pinion))]
use crate::stubs::*;

const WORD: usize = 8;

/// Copies `size` bytes in elements of 1, 2, 4 or 8. The blocks may overlap.
#[unsafe(no_mangle)]
#[inline(always)]
pub unsafe extern "C" fn kernel_move_elements(to: usize, from: usize, size: usize, element: usize) {
    match element {
        1 => move_elements::<u8>(to, from, size),
        2 => move_elements::<u16>(to, from, size),
        4 => move_elements::<u32>(to, from, size),
        _ => move_elements::<u64>(to, from, size),
    }
}

/// The offsets between which a block consists of aligned words.
fn whole_words(start: usize, size: usize) -> (usize, usize) {
    let head = start.wrapping_neg() % WORD;
    if size <= head { (size, size) } else { (head, size - (size - head) % WORD) }
}

unsafe fn move_elements<T>(to: usize, from: usize, size: usize) {
    let (head, tail) = if size_of::<T>() == WORD {
        (0, size)
    } else if (to ^ from) & (WORD - 1) == 0 {
        whole_words(to, size)
    } else {
        (size, size)
    };
    if to.wrapping_sub(from) >= size {
        upward::<T>(to, from, 0, head);
        upward::<u64>(to, from, head, tail);
        upward::<T>(to, from, tail, size);
    } else {
        downward::<T>(to, from, tail, size);
        downward::<u64>(to, from, head, tail);
        downward::<T>(to, from, 0, head);
    }
}

#[inline(always)]
unsafe fn move_one<T>(to: usize, from: usize, offset: usize) {
    __volatile_store((to + offset) as *mut T, __volatile_load((from + offset) as *const T));
}

unsafe fn upward<T>(to: usize, from: usize, mut start: usize, end: usize) {
    let step = size_of::<T>();
    while end - start >= 4 * step {
        move_one::<T>(to, from, start);
        move_one::<T>(to, from, start + step);
        move_one::<T>(to, from, start + 2 * step);
        move_one::<T>(to, from, start + 3 * step);
        start += 4 * step;
    }
    while start < end {
        move_one::<T>(to, from, start);
        start += step;
    }
}

unsafe fn downward<T>(to: usize, from: usize, start: usize, mut end: usize) {
    let step = size_of::<T>();
    while end - start >= 4 * step {
        end -= 4 * step;
        move_one::<T>(to, from, end + 3 * step);
        move_one::<T>(to, from, end + 2 * step);
        move_one::<T>(to, from, end + step);
        move_one::<T>(to, from, end);
    }
    while start < end {
        end -= step;
        move_one::<T>(to, from, end);
    }
}

/// Stores the low `element` bytes of `value` in each element.
#[unsafe(no_mangle)]
#[inline(always)]
pub unsafe extern "C" fn kernel_fill_elements(to: usize, size: usize, value: u64, element: usize) {
    match element {
        1 => fill_elements(to, size, value as u8, value as u8 as u64 * 0x0101_0101_0101_0101),
        2 => fill_elements(to, size, value as u16, value as u16 as u64 * 0x0001_0001_0001_0001),
        4 => fill_elements(to, size, value as u32, value as u32 as u64 * 0x0000_0001_0000_0001),
        _ => fill(to, 0, size, value),
    }
}

unsafe fn fill_elements<T: Copy>(to: usize, size: usize, value: T, word: u64) {
    let (head, tail) = whole_words(to, size);
    fill(to, 0, head, value);
    fill(to, head, tail, word);
    fill(to, tail, size, value);
}

unsafe fn fill<T: Copy>(to: usize, mut start: usize, end: usize, value: T) {
    while start < end {
        __volatile_store((to + start) as *mut T, value);
        start += size_of::<T>();
    }
}
