//! What the compiler and the standard macros call: the frame around `main`, and the ways into a panic.

pub use core::panicking::panic;

use crate::fmt::{self, Arguments, Debug};
use crate::process::Termination;

/// Runs the program, and yields its exit code.
pub fn run_main<T: Termination>(main: fn() -> T) -> i32 {
    start();
    let code = main().report();
    crate::thread::drop_locals();
    crate::io::flush_at_exit();
    code.0 as i32
}

fn start() {
    unsafe {
        // Page faults would take a seventh of the time in which pinion compiles a small program.
        kernel::heap::start_with_huge_pages();
        // Writing to a closed pipe is an error to report, and not the end of the process.
        kernel::process::kernel_ignore_signal(crate::sys::BROKEN_PIPE_SIGNAL, true);
        core::panicking::REPORTER = Some(crate::panic::report);
    }
}

#[cold]
#[track_caller]
pub fn panic_formatted(message: Arguments<'_>) -> ! {
    panic(&fmt::format(message))
}

#[cold]
#[track_caller]
pub fn panic_because(what: &str, why: Arguments<'_>) -> ! {
    panic!("{}: {}", what, why)
}

#[cold]
#[track_caller]
pub fn panic_comparison(operator: &str, left: &dyn Debug, right: &dyn Debug, why: Option<Arguments<'_>>) -> ! {
    let why = why.map_or(String::new(), |why| format!(": {}", why));
    panic!("assertion `left {} right` failed{}\n  left: {:?}\n right: {:?}", operator, why, left, right)
}
