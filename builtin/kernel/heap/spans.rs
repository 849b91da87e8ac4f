//! Memory from the system, in aligned segments of 64 KiB units. A span is a run of units.
//!
//! A segment's first unit describes the others, so a block's address leads to its span by arithmetic alone. A block
//! too large to share a segment gets a mapping of its own that starts the same way.

use crate::lock::{kernel_lock, kernel_unlock};
use crate::system::{self, call, kernel_unmap};

pub const UNIT_BYTES: usize = 64 << 10;
const UNITS: usize = 512;
const SEGMENT_BYTES: usize = UNITS * UNIT_BYTES;
const MAX_SHARED_UNITS: usize = UNITS / 4;
/// Beyond any address space, and far from overflowing the sums below.
const MAX_BLOCK_BYTES: usize = 1 << 56;
/// Huge pages save most page faults, but would inflate a small program, so its first megabytes go without.
static mut SMALL_PAGE_BYTES: usize = 8 << 20;

/// The owner of a span that is one large block. No heap has this address, and a thread without one has 0.
pub const NO_OWNER: usize = 1;

#[repr(C, align(64))]
pub struct Span {
    pub owner: usize,
    pub free: usize,
    pub block_size: usize,
    /// Blocks that are out number `countdown + beyond_countdown`. Something is due when `countdown` reaches zero.
    pub countdown: u32,
    pub beyond_countdown: u16,
    pub carved: u16,
    pub next: *mut Span,
    /// The pointer that points here.
    pub link: *mut *mut Span,
    pub class: u8,
    /// Never used before, and so all zeros.
    pub is_fresh: bool,
    units: usize,
}

#[repr(C)]
struct Segment {
    spans: [Span; UNITS],
    in_use: [bool; UNITS],
    /// No unit below this one is free.
    first_free: usize,
    /// No unit from this one on has ever been used.
    first_fresh: usize,
    /// No longer run of units is free.
    longest_run: usize,
    next: *mut Segment,
}

static mut SEGMENTS: *mut Segment = core::ptr::null_mut();
static mut LOCK: u32 = 0;

/// Trades a few megabytes for a quicker start. It has no effect once something has been allocated.
pub unsafe fn start_with_huge_pages() {
    SMALL_PAGE_BYTES = 0;
}

#[inline(always)]
pub fn span_of(block: usize) -> *mut Span {
    ((block & !(SEGMENT_BYTES - 1)) + block / UNIT_BYTES % UNITS * size_of::<Span>()) as *mut Span
}

fn segment_of(span: *mut Span) -> *mut Segment {
    (span as usize & !(SEGMENT_BYTES - 1)) as *mut Segment
}

fn unit_of(span: *mut Span) -> usize {
    span as usize % SEGMENT_BYTES / size_of::<Span>()
}

pub fn start_of(span: *mut Span) -> usize {
    segment_of(span) as usize + unit_of(span) * UNIT_BYTES
}

fn units_for(size: usize) -> usize {
    (size - 1) / UNIT_BYTES + 1
}

unsafe fn in_use(segment: *mut Segment, unit: usize) -> *mut bool {
    (&raw mut (*segment).in_use as *mut bool).add(unit)
}

pub unsafe fn allocate_large(size: usize) -> usize {
    if size > MAX_BLOCK_BYTES {
        return 0;
    }
    let units = units_for(size);
    let span = if units <= MAX_SHARED_UNITS { acquire(units) } else { map_alone(units) };
    if span.is_null() {
        return 0;
    }
    (*span).owner = NO_OWNER;
    (*span).block_size = units * UNIT_BYTES;
    start_of(span)
}

unsafe fn map_alone(units: usize) -> *mut Span {
    let mapping = map_aligned((units + 1) * UNIT_BYTES, 0);
    if mapping == 0 {
        return core::ptr::null_mut();
    }
    let span = span_of(mapping + UNIT_BYTES);
    (*span).units = units;
    (*span).is_fresh = true;
    span
}

/// Takes the first run that is long enough, which keeps the pages in use together.
pub unsafe fn acquire(units: usize) -> *mut Span {
    kernel_lock(&raw mut LOCK);
    let mut link = &raw mut SEGMENTS;
    let mut span: *mut Span = core::ptr::null_mut();
    while span.is_null() && (!(*link).is_null() || add_segment(link)) {
        let segment = *link;
        let first = find_run(segment, units);
        if first != 0 {
            span = span_of(segment as usize + first * UNIT_BYTES);
            (*span).units = units;
            (*span).is_fresh = first >= (*segment).first_fresh;
            occupy(segment, first, first + units);
        }
        link = &raw mut (*segment).next;
    }
    kernel_unlock(&raw mut LOCK);
    span
}

unsafe fn add_segment(link: *mut *mut Segment) -> bool {
    let segment = map_aligned(SEGMENT_BYTES, if SEGMENTS.is_null() { SMALL_PAGE_BYTES } else { 0 }) as *mut Segment;
    if segment.is_null() {
        return false;
    }
    (*segment).longest_run = UNITS;
    occupy(segment, 0, 1);
    *link = segment;
    true
}

/// The first unit of a free run, or 0.
unsafe fn find_run(segment: *mut Segment, units: usize) -> usize {
    if units > (*segment).longest_run {
        return 0;
    }
    let mut first = (*segment).first_free;
    for unit in (*segment).first_free..UNITS {
        if *in_use(segment, unit) {
            first = unit + 1;
        } else if unit + 1 - first == units {
            return first;
        }
    }
    (*segment).longest_run = units - 1;
    0
}

unsafe fn occupy(segment: *mut Segment, first: usize, end: usize) {
    for unit in first..end {
        *in_use(segment, unit) = true;
    }
    while (*segment).first_free < UNITS && *in_use(segment, (*segment).first_free) {
        (*segment).first_free += 1;
    }
    if end > (*segment).first_fresh {
        (*segment).first_fresh = end;
    }
}

pub unsafe fn release(span: *mut Span) {
    let (segment, first) = (segment_of(span), unit_of(span));
    if (*span).units > MAX_SHARED_UNITS {
        kernel_unmap(segment as usize, ((*span).units + 1) * UNIT_BYTES);
        return;
    }
    kernel_lock(&raw mut LOCK);
    for unit in first..first + (*span).units {
        *in_use(segment, unit) = false;
    }
    if first < (*segment).first_free {
        (*segment).first_free = first;
    }
    (*segment).longest_run = UNITS;
    kernel_unlock(&raw mut LOCK);
}

/// Enlarges a large block without copying it. Yields its address, or 0 if that cannot be done.
pub unsafe fn grow_large(span: *mut Span, size: usize) -> usize {
    if size > MAX_BLOCK_BYTES {
        return 0;
    }
    let mut units = units_for(size);
    let grown = if (*span).units > MAX_SHARED_UNITS {
        // Remapping costs in proportion to the size, so it must become rarer as the block grows.
        units += units / 8;
        remap(span, units)
    } else {
        extend(span, units)
    };
    if grown.is_null() {
        return 0;
    }
    (*grown).units = units;
    (*grown).block_size = units * UNIT_BYTES;
    start_of(grown)
}

unsafe fn extend(span: *mut Span, units: usize) -> *mut Span {
    let (segment, old_end, end) = (segment_of(span), unit_of(span) + (*span).units, unit_of(span) + units);
    if units > MAX_SHARED_UNITS || end > UNITS {
        return core::ptr::null_mut();
    }
    kernel_lock(&raw mut LOCK);
    let mut next = old_end;
    while next < end && !*in_use(segment, next) {
        next += 1;
    }
    if next == end {
        occupy(segment, old_end, end);
    }
    kernel_unlock(&raw mut LOCK);
    if next == end { span } else { core::ptr::null_mut() }
}

unsafe fn remap(span: *mut Span, units: usize) -> *mut Span {
    const MOVE_TO_FIXED_ADDRESS: usize = 3;
    let (old_size, size) = (((*span).units + 1) * UNIT_BYTES, (units + 1) * UNIT_BYTES);
    let place = map_aligned(size, 0);
    if place == 0 {
        return core::ptr::null_mut();
    }
    if call(system::MREMAP, segment_of(span) as usize, old_size, size, MOVE_TO_FIXED_ADDRESS, place, 0) < 0 {
        kernel_unmap(place, size);
        return core::ptr::null_mut();
    }
    span_of(place + UNIT_BYTES)
}

/// Maps at a multiple of the segment size, with huge pages after the first `small_page_bytes`. Yields 0 on failure.
unsafe fn map_aligned(size: usize, small_page_bytes: usize) -> usize {
    const USE_HUGE_PAGES: usize = 14;
    let rough = system::map(size + SEGMENT_BYTES);
    if rough == 0 {
        return 0;
    }
    let start = (rough + SEGMENT_BYTES - 1) & !(SEGMENT_BYTES - 1);
    if start > rough {
        kernel_unmap(rough, start - rough);
    }
    kernel_unmap(start + size, rough + SEGMENT_BYTES - start);
    call(system::MADVISE, start + small_page_bytes, size - small_page_bytes, USE_HUGE_PAGES, 0, 0, 0);
    start
}
