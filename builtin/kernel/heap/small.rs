//! Small blocks. A span of one unit holds blocks of one size class, and belongs to one thread's heap.
//!
//! A thread allocates from its ready lists, and frees into the block's span, so that a span that empties can serve any
//! other size. Other threads push what they free onto the owner's `remote` stack. A free block holds the next one.

use super::spans::{self, Span, UNIT_BYTES, span_of};
use crate::lock::{kernel_lock, kernel_unlock};
#[cfg(not(pinion))]
use crate::stubs::*;

/// Classes are 16 bytes apart up to here, and then four to each doubling.
pub const EVENLY_SPACED_BYTES: usize = 1024;
pub const MAX_BYTES: usize = 32 << 10;
/// Five more classes follow these, each just short of a power of two.
const REGULAR_CLASSES: usize = 85;
const CLASSES: usize = REGULAR_CLASSES + 5;
const CACHE_LINE_BYTES: usize = 64;
const CACHE_SETS: usize = 64;
/// A new span is cut into blocks this much at a time, so that its other pages stay untouched.
const CARVED_BYTES: usize = 4096;

/// Outlives its thread, since its blocks may: the next thread to start takes it over.
#[repr(C)]
struct Heap {
    /// For each class, the spans that have blocks to give.
    open: [*mut Span; CLASSES],
    next_idle: *mut Heap,
    remote: usize,
}

#[cfg_attr(pinion, thread_local)]
static mut READY: [usize; CLASSES] = [0; CLASSES];
#[cfg_attr(pinion, thread_local)]
static mut HEAP: usize = 0;

static mut IDLE: *mut Heap = core::ptr::null_mut();
static mut IDLE_LOCK: u32 = 0;

#[inline(always)]
pub unsafe fn this_heap() -> usize {
    HEAP
}

#[inline(always)]
unsafe fn ready_list(class: usize) -> *mut usize {
    (&raw mut READY as *mut usize).add(class)
}

unsafe fn open_list(heap: usize, class: usize) -> *mut *mut Span {
    (&raw mut (*(heap as *mut Heap)).open as *mut *mut Span).add(class)
}

/// A block of the class, or 0.
#[inline(always)]
pub unsafe fn take_ready(class: usize) -> usize {
    let list = ready_list(class);
    let block = *list;
    if block != 0 {
        *list = *(block as *const usize);
    }
    block
}

pub unsafe fn allocate(size: usize) -> usize {
    let (class, block_size) = if size <= EVENLY_SPACED_BYTES {
        let class = (size + 15) >> 4;
        (class, if class == 0 { 16 } else { class << 4 })
    } else {
        let shift = 61 - (size - 1).leading_zeros() as usize;
        let quarters = ((size - 1) >> shift) + 1;
        // Blocks a power of two apart compete for the same few cache lines, as when a matrix is read by columns.
        let uneven = (8 << shift) - (1 << (shift - 4));
        if quarters == 8 && size <= uneven {
            (REGULAR_CLASSES + shift - 8, uneven)
        } else {
            (28 + 4 * shift + quarters, quarters << shift)
        }
    };
    if *ready_list(class) == 0 {
        refill(class, block_size);
    }
    take_ready(class)
}

unsafe fn refill(class: usize, block_size: usize) {
    if HEAP == 0 && !join_heap() {
        return;
    }
    collect_remote(HEAP as *mut Heap);
    if (*open_list(HEAP, class)).is_null() && !add_span(class, block_size) {
        return;
    }
    let span = *open_list(HEAP, class);
    if (*span).free == 0 {
        carve(span);
    }
    *ready_list(class) = (*span).free;
    (*span).free = 0;
    let blocks = (*span).carved as u32;
    let is_full = (blocks as usize + 1) * block_size > UNIT_BYTES;
    // A full span opens again once it is worth a visit, when an eighth of it is free.
    (*span).countdown = if is_full { blocks / 8 + 1 } else { blocks };
    (*span).beyond_countdown = (blocks - (*span).countdown) as u16;
    if is_full {
        close(span);
    }
}

unsafe fn add_span(class: usize, block_size: usize) -> bool {
    collect_idle();
    let span = spans::acquire(1);
    if span.is_null() {
        return false;
    }
    (*span).owner = HEAP;
    (*span).block_size = block_size;
    (*span).class = class as u8;
    (*span).free = 0;
    (*span).carved = 0;
    open(span);
    true
}

unsafe fn carve(span: *mut Span) {
    let size = (*span).block_size;
    // Spans use what their blocks leave over to start at different cache lines.
    let lines = spans::start_of(span) / UNIT_BYTES % CACHE_SETS % (UNIT_BYTES % size / CACHE_LINE_BYTES + 1);
    let (start, used) = (spans::start_of(span) + lines * CACHE_LINE_BYTES, (*span).carved as usize * size);
    let limit = if used + CARVED_BYTES < UNIT_BYTES { used + CARVED_BYTES } else { UNIT_BYTES };
    let mut block = start + used;
    let mut count = 1;
    (*span).free = block;
    while block + 2 * size <= start + limit {
        *(block as *mut usize) = block + size;
        block += size;
        count += 1;
    }
    *(block as *mut usize) = 0;
    (*span).carved += count;
}

#[inline(always)]
pub unsafe fn free_own(span: *mut Span, block: usize) {
    *(block as *mut usize) = (*span).free;
    (*span).free = block;
    (*span).countdown -= 1;
    if (*span).countdown == 0 {
        end_countdown(span);
    }
}

#[cold]
#[inline(never)]
unsafe fn end_countdown(span: *mut Span) {
    if (*span).beyond_countdown > 0 {
        (*span).countdown = (*span).beyond_countdown as u32;
        (*span).beyond_countdown = 0;
        open(span);
    } else if !(*span).next.is_null() || (*span).link != open_list((*span).owner, (*span).class as usize) {
        // A class keeps its last span. Otherwise spans would pass from class to class, until all their pages were in use.
        close(span);
        spans::release(span);
    }
}

unsafe fn open(span: *mut Span) {
    let list = open_list((*span).owner, (*span).class as usize);
    (*span).next = *list;
    (*span).link = list;
    if !(*list).is_null() {
        (**list).link = &raw mut (*span).next;
    }
    *list = span;
}

unsafe fn close(span: *mut Span) {
    *(*span).link = (*span).next;
    if !(*span).next.is_null() {
        (*(*span).next).link = (*span).link;
    }
}

pub unsafe fn free_remote(span: *mut Span, block: usize) {
    let stack = &raw mut (*((*span).owner as *mut Heap)).remote;
    let mut top = __atomic_load(stack as *const usize);
    loop {
        *(block as *mut usize) = top;
        let found = __atomic_compare_swap(stack, top, block);
        if found == top {
            return;
        }
        top = found;
    }
}

unsafe fn collect_remote(heap: *mut Heap) {
    if __atomic_load(&raw const (*heap).remote) != 0 {
        free_chain(__atomic_swap(&raw mut (*heap).remote, 0));
    }
}

unsafe fn free_chain(mut block: usize) {
    while block != 0 {
        let next = *(block as *const usize);
        free_own(span_of(block), block);
        block = next;
    }
}

/// What was freed into the heaps of finished threads would otherwise wait for a new thread.
unsafe fn collect_idle() {
    kernel_lock(&raw mut IDLE_LOCK);
    let mut heap = IDLE;
    while !heap.is_null() {
        collect_remote(heap);
        heap = (*heap).next_idle;
    }
    kernel_unlock(&raw mut IDLE_LOCK);
}

unsafe fn join_heap() -> bool {
    kernel_lock(&raw mut IDLE_LOCK);
    HEAP = IDLE as usize;
    if HEAP != 0 {
        IDLE = (*IDLE).next_idle;
    }
    kernel_unlock(&raw mut IDLE_LOCK);
    if HEAP == 0 {
        HEAP = crate::system::map(size_of::<Heap>());
    }
    HEAP != 0
}

pub unsafe fn leave_thread() {
    let heap = HEAP as *mut Heap;
    if heap.is_null() {
        return;
    }
    for class in 0..CLASSES {
        free_chain(*ready_list(class));
    }
    kernel_lock(&raw mut IDLE_LOCK);
    (*heap).next_idle = IDLE;
    IDLE = heap;
    kernel_unlock(&raw mut IDLE_LOCK);
}
