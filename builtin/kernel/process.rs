//! The start and end of the process, what it was given, its children, and the clocks.

use crate::system::{self, call};
use crate::thread;

/// Where Linux left the argument count, followed by the arguments and the environment.
static mut INITIAL_STACK: *const usize = core::ptr::null();

unsafe extern "C" {
    fn program_main() -> i32;
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_start(stack: *const usize) {
    INITIAL_STACK = stack;
    thread::adopt_first_thread();
    kernel_exit(program_main());
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_exit(code: i32) -> ! {
    loop {
        call(system::EXIT_GROUP, code as usize, 0, 0, 0, 0, 0);
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_argument_count() -> usize {
    *INITIAL_STACK
}

/// Zero-terminated strings, then a null pointer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_arguments() -> *const *const u8 {
    INITIAL_STACK.add(1) as *const *const u8
}

/// Zero-terminated `NAME=value` strings, then a null pointer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_environment() -> *const *const u8 {
    kernel_arguments().add(kernel_argument_count() + 1)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_process_id() -> isize {
    call(system::GETPID, 0, 0, 0, 0, 0, 0)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_fork() -> isize {
    const CHILD_SIGNAL: usize = 17;
    // s390x takes the stack before the flags.
    let (first, second) = if cfg!(target_arch = "s390x") { (0, CHILD_SIGNAL) } else { (CHILD_SIGNAL, 0) };
    call(system::CLONE, first, second, 0, 0, 0, 0)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_execute(
    path: *const u8,
    arguments: *const *const u8,
    environment: *const *const u8,
) -> isize {
    call(system::EXECVE, path as usize, arguments as usize, environment as usize, 0, 0, 0)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_wait(process: i32, status: *mut i32, options: i32) -> isize {
    call(system::WAIT4, process as usize, status as usize, options as usize, 0, 0, 0)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_kill(process: i32, signal: i32) -> isize {
    call(system::KILL, process as usize, signal as usize, 0, 0, 0, 0)
}

/// Ignores a signal, or restores its default action.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_ignore_signal(signal: i32, ignore: bool) -> isize {
    let action = [ignore as usize, 0, 0, 0];
    call(system::RT_SIGACTION, signal as usize, &raw const action as usize, 0, 8, 0, 0)
}

/// Nanoseconds since 1970 on clock 0, and since some fixed moment on clock 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_clock(clock: i32) -> i64 {
    let mut time = [0i64; 2];
    call(system::CLOCK_GETTIME, clock as usize, &raw mut time as usize, 0, 0, 0, 0);
    time[0] * NANOSECONDS + time[1]
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_sleep(nanoseconds: i64) {
    let mut left = interval(nanoseconds);
    let left = &raw mut left as usize;
    while call(system::NANOSLEEP, left, left, 0, 0, 0, 0) == system::INTERRUPTED {}
}

const NANOSECONDS: i64 = 1_000_000_000;

/// As Linux's `timespec`.
pub fn interval(nanoseconds: i64) -> [i64; 2] {
    [nanoseconds / NANOSECONDS, nanoseconds % NANOSECONDS]
}
