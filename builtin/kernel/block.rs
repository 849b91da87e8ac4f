//! The one routine each for copying, filling, comparing and searching memory.
//!
//! The compiler turns a block operation into a call to this file, unless its size is a constant of at most 128 bytes.
//! So nothing here may copy or fill more than that at once: it would call itself.

#[cfg(not(pinion))]
use crate::stubs::*;

/// From here on, AVX2's wider steps repay a call.
#[cfg(target_arch = "x86_64")]
const WIDE_BYTES: usize = 512;
/// From here on, `rep` beats steps of 32 bytes, and from the second size on it beats steps of 16.
#[cfg(target_arch = "x86_64")]
const REPEATED_BYTES: [usize; 2] = [32 << 10, 2 << 10];

/// Copies `size` bytes. The blocks may overlap, and a block is not touched to copy it onto itself.
#[unsafe(no_mangle)]
#[inline(never)]
pub unsafe extern "C" fn kernel_move(destination: *mut u8, source: *const u8, size: isize) {
    let (to, from) = (destination as usize, source as usize);
    if to == from {
        return;
    }
    #[cfg(target_arch = "s390x")]
    if to.wrapping_sub(from) >= size as usize {
        __blockmove(destination, source, size);
        return;
    }
    if size <= 16 {
        if size >= 8 {
            move_ends::<8>(to, from, size as usize);
        } else if size >= 4 {
            move_ends::<4>(to, from, size as usize);
        } else if size >= 2 {
            move_ends::<2>(to, from, size as usize);
        } else if size == 1 {
            *destination = *source;
        }
    } else if size <= 32 {
        move_ends::<16>(to, from, size as usize);
    } else if size <= 64 {
        move_ends::<32>(to, from, size as usize);
    } else if size <= 128 {
        move_ends::<64>(to, from, size as usize);
    } else {
        move_long(to, from, size as usize);
    }
}

#[inline(never)]
unsafe fn move_long(to: usize, from: usize, size: usize) {
    let is_upward = to.wrapping_sub(from) >= size;
    #[cfg(target_arch = "x86_64")]
    if size >= WIDE_BYTES {
        // `rep` is slow on blocks that overlap, and on AMD's CPUs if their places in a page make them seem to.
        let seems_to_overlap = (to.wrapping_sub(from) % 4096).wrapping_sub(1) < 31;
        if is_upward && !seems_to_overlap && from.wrapping_sub(to) >= size && is_worth_repeating(size) {
            __blockmove(to as *mut u8, from as *const u8, size as isize);
            return;
        }
        if has_avx2() {
            return move_wide(to, from, size, is_upward);
        }
    }
    if is_upward { move_upward(to, from, size) } else { move_downward(to, from, size) }
}

#[cfg(target_arch = "x86_64")]
pub(crate) unsafe fn has_avx2() -> bool {
    // Asking is slow, above all in a virtual machine. Threads that race here store the same answer.
    static mut ANSWER: Option<bool> = None;
    if let Some(answer) = ANSWER {
        return answer;
    }
    let answer = __has_avx2();
    ANSWER = Some(answer);
    answer
}

#[cfg(target_arch = "x86_64")]
unsafe fn is_worth_repeating(size: usize) -> bool {
    size >= if has_avx2() { REPEATED_BYTES[0] } else { REPEATED_BYTES[1] }
}

/// Aligned steps in the direction that is safe. The ragged ends are read first and written last.
#[cfg(target_arch = "x86_64")]
unsafe fn move_wide(to: usize, from: usize, size: usize, is_upward: bool) {
    let head = *(from as *const [u8; 128]);
    let tail = *((from + size - 128) as *const [u8; 128]);
    let first = 64 - to % 64;
    let steps = (size - first) / 128;
    let (start, stride) = if is_upward { (first, 128) } else { (first + (steps - 1) * 128, -128) };
    __avx2_move((to + start) as *mut u8, (from + start) as *const u8, steps, stride);
    *(to as *mut [u8; 128]) = head;
    *((to + size - 128) as *mut [u8; 128]) = tail;
}

/// For `N..=2 * N` bytes. Both ends are read before either is written, so any overlap is safe.
#[inline(always)]
unsafe fn move_ends<const N: usize>(to: usize, from: usize, size: usize) {
    let head = *(from as *const [u8; N]);
    let tail = *((from + size - N) as *const [u8; N]);
    *(to as *mut [u8; N]) = head;
    *((to + size - N) as *mut [u8; N]) = tail;
}

type Edge = [u8; 16];
type Step = [u8; 64];

/// Lowest address first, with aligned stores. The ragged ends are read first and written last.
unsafe fn move_upward(to: usize, from: usize, size: usize) {
    let head = *(from as *const Edge);
    let tail = *((from + size - 64) as *const Step);
    let mut done = 16 - to % 16;
    while done < size - 64 {
        let step = *((from + done) as *const Step);
        *((to + done) as *mut Step) = step;
        done += 64;
    }
    *((to + size - 64) as *mut Step) = tail;
    *(to as *mut Edge) = head;
}

unsafe fn move_downward(to: usize, from: usize, size: usize) {
    let head = *(from as *const Step);
    let tail = *((from + size - 16) as *const Edge);
    let mut left = size - (to + size) % 16;
    while left > 64 {
        left -= 64;
        let step = *((from + left) as *const Step);
        *((to + left) as *mut Step) = step;
    }
    *(to as *mut Step) = head;
    *((to + size - 16) as *mut Edge) = tail;
}

#[unsafe(no_mangle)]
#[inline(never)]
pub unsafe extern "C" fn kernel_fill(destination: *mut u8, size: isize, byte: u8) {
    let (start, end) = (destination as usize, (destination as usize).wrapping_add(size as usize));
    if size <= 16 {
        if size >= 8 {
            __fill(destination, byte, 8);
            __fill((end - 8) as *mut u8, byte, 8);
        } else if size >= 4 {
            __fill(destination, byte, 4);
            __fill((end - 4) as *mut u8, byte, 4);
        } else if size >= 1 {
            *destination = byte;
            *((start + size as usize / 2) as *mut u8) = byte;
            *((end - 1) as *mut u8) = byte;
        }
    } else if size <= 32 {
        __fill(destination, byte, 16);
        __fill((end - 16) as *mut u8, byte, 16);
    } else if size <= 64 {
        __fill(destination, byte, 32);
        __fill((end - 32) as *mut u8, byte, 32);
    } else if size <= 128 {
        __fill(destination, byte, 64);
        __fill((end - 64) as *mut u8, byte, 64);
    } else {
        fill_long(start, end, byte);
    }
}

#[inline(always)]
unsafe fn fill_long(start: usize, end: usize, byte: u8) {
    #[cfg(target_arch = "x86_64")]
    let is_repeated = end - start >= WIDE_BYTES && is_worth_repeating(end - start);
    #[cfg(target_arch = "s390x")]
    let is_repeated = true;
    #[cfg(any(target_arch = "x86_64", target_arch = "s390x"))]
    if is_repeated {
        __blockfill(start as *mut u8, (end - start) as isize, byte);
        return;
    }
    __fill(start as *mut u8, byte, 64);
    let mut next = (start + 64) & !63;
    #[cfg(target_arch = "x86_64")]
    if end - start >= WIDE_BYTES && has_avx2() {
        let steps = (end - next) / 128;
        __avx2_fill(next as *mut u8, steps, byte);
        next += steps * 128;
    }
    while next < end - 64 {
        __fill(next as *mut u8, byte, 64);
        next += 64;
    }
    __fill((end - 64) as *mut u8, byte, 64);
}

/// The difference of the first bytes that differ, or zero. Both blocks must be readable in full.
/// On s390x it stays a call, which the back end turns into one `clc` where it can.
#[unsafe(no_mangle)]
#[cfg_attr(target_arch = "s390x", inline(never))]
pub unsafe extern "C" fn kernel_compare(left: *const u8, right: *const u8, size: usize) -> i32 {
    let mut done = length_known_equal(left, right, size);
    while done < size {
        let difference = *left.add(done) as i32 - *right.add(done) as i32;
        if difference != 0 {
            return difference;
        }
        done += 1;
    }
    0
}

#[cfg(not(target_arch = "s390x"))]
#[inline(always)]
unsafe fn length_known_equal(left: *const u8, right: *const u8, size: usize) -> usize {
    let mut done = 0;
    while size >= 8 && done < size {
        // The last word overlaps the one before it. These targets are little-endian.
        let start = if size - done < 8 { size - 8 } else { done };
        let differing = word_at(left as usize + start) ^ word_at(right as usize + start);
        if differing != 0 {
            return start + (differing.trailing_zeros() >> 3) as usize;
        }
        done = start + 8;
    }
    done
}

#[cfg(target_arch = "s390x")]
#[inline(always)]
unsafe fn length_known_equal(left: *const u8, right: *const u8, size: usize) -> usize {
    if size == 0 { 0 } else { __block_mismatch(left, right, size) }
}

#[cfg(target_arch = "s390x")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_find_byte(start: *const u8, size: usize, byte: u8) -> isize {
    let index = if size == 0 { 0 } else { __block_find(start, size, byte) };
    if index == size { -1 } else { index as isize }
}

/// The index of the first such byte, or -1. It reads nothing beyond the page of that byte, so `size` may overstate.
#[cfg(not(target_arch = "s390x"))]
#[unsafe(no_mangle)]
#[inline(never)]
pub unsafe extern "C" fn kernel_find_byte(start: *const u8, size: usize, byte: u8) -> isize {
    const ONES: u64 = 0x0101_0101_0101_0101;
    if size == 0 {
        return -1;
    }
    // Aligned words never reach into another page. The bytes before the start are made to differ.
    let (pattern, before) = (ONES * byte as u64, start as usize & 7);
    let mut address = start as usize - before;
    let mut differences = (word_at(address) ^ pattern) | ((1 << (8 * before)) - 1);
    loop {
        let zeros = differences.wrapping_sub(ONES) & !differences & (ONES << 7);
        if zeros != 0 {
            let index = address + (zeros.trailing_zeros() >> 3) as usize - start as usize;
            return if index < size { index as isize } else { -1 };
        }
        address += 8;
        if address - start as usize >= size {
            return -1;
        }
        differences = word_at(address) ^ pattern;
    }
}

#[cfg(not(target_arch = "s390x"))]
#[inline(always)]
unsafe fn word_at(address: usize) -> u64 {
    (address as *const u64).read_unaligned()
}
