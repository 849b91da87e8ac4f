//! Copies and fills that never tear an element, or write one twice.
//!
//! Every access is volatile, aligned, and at least as wide as an element. The caller has checked the alignment, and
//! that there is an element.

#[cfg(not(pinion))]
use crate::stubs::*;

const WORD: usize = 8;
const QUADWORD: usize = 16;
/// From here on a copy goes past the cache, where the CPU can, which saves reading what it overwrites.
const STREAMED_BYTES: usize = 256 << 10;

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_largest_element() -> usize {
    #[cfg(target_arch = "x86_64")]
    if !crate::block::has_avx2() {
        return WORD;
    }
    QUADWORD
}

/// Copies `size` bytes in elements of 1, 2, 4, 8 or 16. The blocks may overlap.
#[unsafe(no_mangle)]
#[cfg_attr(pinion, inline(always))]
pub unsafe extern "C" fn kernel_move_elements(to: usize, from: usize, size: usize, element: usize) {
    match element {
        1 => move_elements::<u8>(to, from, size),
        2 => move_elements::<u16>(to, from, size),
        4 => move_elements::<u32>(to, from, size),
        WORD => move_elements::<u64>(to, from, size),
        _ => move_quadwords(to, from, size),
    }
}

unsafe fn move_quadwords(to: usize, from: usize, size: usize) {
    let is_upward = to.wrapping_sub(from) >= size;
    let (first, step) = if is_upward { (0, QUADWORD as isize) } else { (size - QUADWORD, -(QUADWORD as isize)) };
    __move_quadwords((to + first) as *mut u8, (from + first) as *const u8, size / QUADWORD, step, step);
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
        let rest = if size >= STREAMED_BYTES { stream(to, from, head, tail) } else { head };
        upward::<u64>(to, from, rest, tail);
        upward::<T>(to, from, tail, size);
    } else {
        downward::<T>(to, from, tail, size);
        downward::<u64>(to, from, head, tail);
        downward::<T>(to, from, 0, head);
    }
}

/// Copies words from `start` on, in whole cache lines, and yields where it stopped.
#[cfg(target_arch = "x86_64")]
unsafe fn stream(to: usize, from: usize, start: usize, end: usize) -> usize {
    const LINE: usize = 64;
    let first = start + (to + start).wrapping_neg() % LINE;
    if first + LINE > end || from.wrapping_sub(to) < end {
        return start;
    }
    upward::<u64>(to, from, start, first);
    let lines = (end - first) / LINE;
    __stream_lines((to + first) as *mut u8, (from + first) as *const u8, lines);
    first + lines * LINE
}

#[cfg(not(target_arch = "x86_64"))]
unsafe fn stream(_: usize, _: usize, start: usize, _: usize) -> usize {
    start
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

/// Stores the low `element` bytes of `value` in each element, or in both halves of one of 16 bytes.
#[unsafe(no_mangle)]
#[cfg_attr(pinion, inline(always))]
pub unsafe extern "C" fn kernel_fill_elements(to: usize, size: usize, value: u64, element: usize) {
    match element {
        1 => fill_elements(to, size, value as u8, value as u8 as u64 * 0x0101_0101_0101_0101),
        2 => fill_elements(to, size, value as u16, value as u16 as u64 * 0x0001_0001_0001_0001),
        4 => fill_elements(to, size, value as u32, value as u32 as u64 * 0x0000_0001_0000_0001),
        WORD => fill(to, 0, size, value),
        _ => fill_quadwords(to, size, value),
    }
}

unsafe fn fill_quadwords(to: usize, size: usize, value: u64) {
    let mut words = [value; 3];
    let pair = (&raw mut words as usize + WORD) & !(QUADWORD - 1);
    __move_quadwords(to as *mut u8, pair as *const u8, size / QUADWORD, QUADWORD as isize, 0);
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
