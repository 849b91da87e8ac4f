//! Heap memory, from the kernel.

use kernel::heap::{kernel_allocate, kernel_allocate_zeroed, kernel_free, kernel_resize};

/// Every block has this alignment. A block whose size is a power of two has that as its alignment, up to the limit.
const NATURAL_ALIGNMENT: usize = 16;
const MAX_ALIGNMENT: usize = 64 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    size: usize,
    align: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LayoutError;

error_message!(LayoutError, |_| "invalid parameters to Layout::from_size_align");

impl Layout {
    pub const fn new<T>() -> Layout {
        Layout { size: size_of::<T>(), align: align_of::<T>() }
    }
    pub const fn for_value<T: ?Sized>(value: &T) -> Layout {
        Layout { size: size_of_val(value), align: align_of_val(value) }
    }
    pub const fn array<T>(count: usize) -> Result<Layout, LayoutError> {
        Layout::from_size_align(size_of::<T>().saturating_mul(count), align_of::<T>())
    }
    pub const unsafe fn from_size_align_unchecked(size: usize, align: usize) -> Layout {
        Layout { size, align }
    }

    pub const fn from_size_align(size: usize, align: usize) -> Result<Layout, LayoutError> {
        if align.is_power_of_two() && size <= isize::MAX as usize - (align - 1) {
            Ok(Layout { size, align })
        } else {
            Err(LayoutError)
        }
    }

    pub const fn size(&self) -> usize {
        self.size
    }
    pub const fn align(&self) -> usize {
        self.align
    }
}

/// How much to ask the kernel for, to get the alignment.
fn request(size: usize, align: usize) -> usize {
    if align <= NATURAL_ALIGNMENT { size } else { over_aligned_request(size, align) }
}

#[cold]
fn over_aligned_request(size: usize, align: usize) -> usize {
    if align > MAX_ALIGNMENT {
        crate::rt::panic("an alignment of more than 64 KiB is not supported");
    }
    size.max(align).next_power_of_two()
}

pub unsafe fn alloc(layout: Layout) -> *mut u8 {
    kernel_allocate(request(layout.size, layout.align))
}
pub unsafe fn alloc_zeroed(layout: Layout) -> *mut u8 {
    kernel_allocate_zeroed(request(layout.size, layout.align))
}
pub unsafe fn realloc(block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
    kernel_resize(block, request(size, layout.align))
}
pub unsafe fn dealloc(block: *mut u8, _layout: Layout) {
    kernel_free(block)
}

pub fn handle_alloc_error(layout: Layout) -> ! {
    out_of_memory(layout.size)
}

#[cold]
fn out_of_memory(size: usize) -> ! {
    let mut digits = [0u8; 20];
    for part in ["memory allocation of ", crate::fmt::decimal(size as u64, &mut digits), " bytes failed\n"] {
        unsafe { kernel::files::kernel_write(2, part.as_ptr(), part.len()) };
    }
    crate::process::abort()
}

/// A new block. One of no bytes takes no memory: its address is its alignment.
#[inline(never)]
pub(crate) fn allocate(size: usize, align: usize) -> *mut u8 {
    if size == 0 { align as *mut u8 } else { checked(unsafe { kernel_allocate(request(size, align)) }, size) }
}

pub(crate) fn allocate_zeroed(size: usize, align: usize) -> *mut u8 {
    if size == 0 { align as *mut u8 } else { checked(unsafe { kernel_allocate_zeroed(request(size, align)) }, size) }
}

/// Frees a block from [`allocate`].
#[inline(never)]
pub(crate) unsafe fn free(block: *mut u8, size: usize) {
    if size != 0 {
        kernel_free(block)
    }
}

/// Changes the size of a block from [`allocate`].
pub(crate) unsafe fn resize(block: *mut u8, old_size: usize, size: usize, align: usize) -> *mut u8 {
    if old_size != 0 && size != 0 {
        return checked(kernel_resize(block, request(size, align)), size);
    }
    free(block, old_size);
    allocate(size, align)
}

/// Makes a block from [`allocate`] larger, or yields null and leaves it alone.
pub(crate) unsafe fn try_enlarge(block: *mut u8, old_size: usize, size: usize, align: usize) -> *mut u8 {
    if old_size == 0 { kernel_allocate(request(size, align)) } else { kernel_resize(block, request(size, align)) }
}

fn checked(block: *mut u8, size: usize) -> *mut u8 {
    if block as usize == 0 {
        out_of_memory(size)
    }
    block
}
