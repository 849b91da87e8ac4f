//! The heap. Blocks are 16-aligned and have no header; a block whose size is a power of two, up to 64 KiB, is aligned
//! to it. Every function yields null when memory runs out.
//!
//! `small` keeps blocks of up to 32 KiB by size class, for each thread. `spans` supplies the memory, and larger blocks.

mod small;
mod spans;

pub use small::leave_thread;
pub use spans::start_with_huge_pages;

use crate::block::{kernel_fill, kernel_move};
use spans::span_of;

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_allocate(size: usize) -> *mut u8 {
    if size <= small::EVENLY_SPACED_BYTES {
        let block = small::take_ready((size + 15) >> 4);
        if block != 0 {
            return block as *mut u8;
        }
    }
    allocate_slowly(size)
}

#[cold]
#[inline(never)]
unsafe fn allocate_slowly(size: usize) -> *mut u8 {
    let block = if size <= small::MAX_BYTES { small::allocate(size) } else { spans::allocate_large(size) };
    block as *mut u8
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_allocate_zeroed(size: usize) -> *mut u8 {
    let block = kernel_allocate(size);
    // Leaving fresh pages untouched costs neither time nor memory.
    if !block.is_null() && (size <= small::MAX_BYTES || !(*span_of(block as usize)).is_fresh) {
        kernel_fill(block, size as isize, 0);
    }
    block
}

/// The block must not be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_free(block: *mut u8) {
    let span = span_of(block as usize);
    if (*span).owner == small::this_heap() {
        small::free_own(span, block as usize);
    } else {
        free_slowly(block as usize);
    }
}

#[cold]
#[inline(never)]
unsafe fn free_slowly(block: usize) {
    let span = span_of(block);
    if (*span).owner == spans::NO_OWNER {
        spans::release(span);
    } else {
        small::free_remote(span, block);
    }
}

/// How many bytes of the block may be used, which is at least what was asked for.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_block_size(block: *const u8) -> usize {
    (*span_of(block as usize)).block_size
}

/// Keeps the contents, as far as they fit. On failure the block is left as it was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_resize(block: *mut u8, size: usize) -> *mut u8 {
    let span = span_of(block as usize);
    let old_size = (*span).block_size;
    if size <= old_size && size + 16 >= old_size / 2 {
        return block;
    }
    if size > old_size && (*span).owner == spans::NO_OWNER {
        let grown = spans::grow_large(span, size);
        if grown != 0 {
            return grown as *mut u8;
        }
    }
    let moved = kernel_allocate(size);
    if !moved.is_null() {
        kernel_move(moved, block, if size < old_size { size } else { old_size } as isize);
        kernel_free(block);
    }
    moved
}
