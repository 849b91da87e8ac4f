//! Hints to the optimiser.

use crate::mem::ManuallyDrop;

/// Returns its argument, by a way that the optimiser cannot see through.
pub fn black_box<T>(value: T) -> T {
    let value = ManuallyDrop::new(value);
    let address = &raw const value as *const T;
    unsafe { crate::ptr::read_volatile(&raw const address).read() }
}

pub unsafe fn unreachable_unchecked() -> ! {
    __unreachable()
}

pub unsafe fn assert_unchecked(condition: bool) {
    if !condition {
        __unreachable()
    }
}

pub fn spin_loop() {
    unsafe { __pause() }
}
