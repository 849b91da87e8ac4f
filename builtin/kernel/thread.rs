//! Threads. Each lives in one mapping: a guard, its stack, its record, its thread-local block, then a stack for faults.

use crate::heap;
use crate::lock::{kernel_lock, kernel_unlock};
use crate::process::kernel_exit;
#[cfg(not(pinion))]
use crate::stubs::*;
use crate::system::{self, call, kernel_protect, kernel_unmap};
use crate::unwind::{SIGNAL_STACK_BYTES, kernel_use_signal_stack};

/// A whole number of pages on every target.
const GUARD_BYTES: usize = 64 << 10;
/// Keeps the thread-local block after it aligned.
const RECORD_BYTES: usize = 64;

#[repr(C)]
pub struct Thread {
    /// Linux clears it, and wakes its waiters, once the thread has left its stack.
    id: u32,
    entry: unsafe extern "C" fn(*mut u8),
    argument: *mut u8,
    mapping: usize,
    mapping_size: usize,
    next_detached: *mut Thread,
}

static mut DETACHED: *mut Thread = core::ptr::null_mut();
static mut DETACHED_LOCK: u32 = 0;

unsafe fn block_size() -> usize {
    *(__thread_block_size() as *const usize)
}

pub unsafe fn adopt_first_thread() {
    // The linker says so when the C library provides the block.
    if block_size() == 0 {
        return;
    }
    let block = system::map(block_size());
    if block == 0 {
        kernel_exit(127);
    }
    *(block as *mut usize) = block;
    __set_thread_block(block as *mut u8);
}

/// Runs `entry(argument)` on a new thread, which must later be joined or detached. Null if it cannot start.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_thread_start(
    entry: unsafe extern "C" fn(*mut u8),
    argument: *mut u8,
    stack_size: usize,
) -> *mut Thread {
    // Share memory, files, signals and the thread group; set the thread block; store the id, and clear it at the end.
    const FLAGS: usize = 0x3d_0f00;
    release_finished();
    let top = GUARD_BYTES + ((stack_size + GUARD_BYTES - 1) & !(GUARD_BYTES - 1));
    let mapping_size = top + RECORD_BYTES + block_size() + SIGNAL_STACK_BYTES;
    let mapping = system::map(mapping_size);
    if mapping == 0 {
        return core::ptr::null_mut();
    }
    kernel_protect(mapping, GUARD_BYTES, 0);
    let thread = (mapping + top) as *mut Thread;
    *thread = Thread { id: 0, entry, argument, mapping, mapping_size, next_detached: core::ptr::null_mut() };
    let block = mapping + top + RECORD_BYTES;
    *(block as *mut usize) = block;
    let (record, start) = (thread as *mut u8, run as unsafe extern "C" fn(*mut Thread));
    if __start_thread(FLAGS, record, &raw mut (*thread).id as *mut u8, block as *mut u8, start as usize, record) < 0 {
        kernel_unmap(mapping, mapping_size);
        return core::ptr::null_mut();
    }
    thread
}

unsafe extern "C" fn run(thread: *mut Thread) {
    kernel_use_signal_stack((*thread).mapping + (*thread).mapping_size - SIGNAL_STACK_BYTES);
    ((*thread).entry)((*thread).argument);
    kernel_thread_exit();
}

/// For a thread that the C library started, and that is about to end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_leave_thread() {
    heap::leave_thread();
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_thread_exit() -> ! {
    heap::leave_thread();
    loop {
        call(system::EXIT, 0, 0, 0, 0, 0, 0);
    }
}

/// Waits for the thread to end, and frees it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_thread_join(thread: *mut Thread) {
    loop {
        let id = __atomic_load(&raw const (*thread).id);
        if id == 0 {
            break;
        }
        // Linux wakes this word as a shared one, so the private wait would miss it.
        call(system::FUTEX, &raw const (*thread).id as usize, 0, id as usize, 0, 0, 0);
    }
    kernel_unmap((*thread).mapping, (*thread).mapping_size);
}

/// A thread cannot free the stack that it stands on, so whoever next starts one does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_thread_detach(thread: *mut Thread) {
    kernel_lock(&raw mut DETACHED_LOCK);
    (*thread).next_detached = DETACHED;
    DETACHED = thread;
    kernel_unlock(&raw mut DETACHED_LOCK);
}

unsafe fn release_finished() {
    kernel_lock(&raw mut DETACHED_LOCK);
    let mut link = &raw mut DETACHED;
    while !(*link).is_null() {
        let thread = *link;
        if __atomic_load(&raw const (*thread).id) == 0 {
            *link = (*thread).next_detached;
            kernel_thread_join(thread);
        } else {
            link = &raw mut (*thread).next_detached;
        }
    }
    kernel_unlock(&raw mut DETACHED_LOCK);
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_thread_id() -> isize {
    call(system::GETTID, 0, 0, 0, 0, 0, 0)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_yield() {
    call(system::SCHED_YIELD, 0, 0, 0, 0, 0, 0);
}

/// How many processors this process may use.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_processor_count() -> usize {
    let mut allowed = [0u64; 16];
    call(system::SCHED_GETAFFINITY, 0, size_of::<[u64; 16]>(), &raw mut allowed as usize, 0, 0, 0);
    let mut count = 0;
    let mut index = 0;
    while index < allowed.len() {
        count += allowed[index].count_ones() as usize;
        index += 1;
    }
    if count == 0 { 1 } else { count }
}
