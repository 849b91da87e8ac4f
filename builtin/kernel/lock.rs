//! Waiting on a word of memory, and the lock that is built on it.

use crate::process::interval;
#[cfg(not(pinion))]
use crate::stubs::*;
use crate::system::{self, call};

const WAIT: usize = 0;
const WAKE: usize = 1;
const PRIVATE: usize = 128;

const FREE: u32 = 0;
const HELD: u32 = 1;
const CONTENDED: u32 = 2;
/// Most locks are held for less time than a system call takes.
const SPINS: u32 = 100;

/// Sleeps while the word holds `expected`, and may wake early. A negative time means no limit. False on a time-out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_wait_for_change(word: *const u32, expected: u32, nanoseconds: i64) -> bool {
    const TIMED_OUT: isize = -110;
    let time = interval(nanoseconds);
    let limit = if nanoseconds < 0 { 0 } else { &raw const time as usize };
    call(system::FUTEX, word as usize, WAIT | PRIVATE, expected as usize, limit, 0, 0) != TIMED_OUT
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_wake(word: *const u32, threads: i32) {
    call(system::FUTEX, word as usize, WAKE | PRIVATE, threads as usize, 0, 0, 0);
}

/// A lock is a word that starts as zero. It is not recursive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_try_lock(lock: *mut u32) -> bool {
    __atomic_compare_swap(lock, FREE, HELD) == FREE
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_lock(lock: *mut u32) {
    if !kernel_try_lock(lock) {
        wait_for_lock(lock);
    }
}

#[cold]
unsafe fn wait_for_lock(lock: *mut u32) {
    for _ in 0..SPINS {
        __pause();
        if __atomic_load(lock as *const u32) == FREE && kernel_try_lock(lock) {
            return;
        }
    }
    while __atomic_swap(lock, CONTENDED) != FREE {
        kernel_wait_for_change(lock, CONTENDED, -1);
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_unlock(lock: *mut u32) {
    if __atomic_swap(lock, FREE) == CONTENDED {
        kernel_wake(lock, 1);
    }
}
