//! The kernel's one copy routine and one fill routine, across every change of strategy.
#[path = "support/trials.rs"]
mod trials;

use trials::{ascend, cases, failures, fill_with};

fn move_by_bytes(bytes: &mut [u8], to: usize, from: usize, count: usize) {
    if to <= from {
        return ascend(bytes, to, from, count);
    }
    let base = bytes.as_mut_ptr() as usize;
    let mut index = count;
    while index > 0 {
        index -= 1;
        unsafe { *((base + to + index) as *mut u8) = *((base + from + index) as *const u8) };
    }
}

// rustc has no signed counts, so it is the oracle for the rest.
#[cfg(not(pinion))]
unsafe fn __copy(to: *mut u8, from: *const u8, count: isize) {
    unsafe { std::ptr::copy(from, to, count.max(0) as usize) }
}

#[cfg(not(pinion))]
unsafe fn __fill(to: *mut u8, byte: u8, count: isize) {
    unsafe { to.write_bytes(byte, count.max(0) as usize) }
}

fn main() {
    let cases = cases(&[512, 2048, 32768]);
    println!("{}", failures(&cases, |to, from, count| unsafe { __copy(to, from, count) }, move_by_bytes)); //~ prints: 0
    for byte in [0, 0xa5] {
        let fill = |to, _, count| unsafe { __fill(to, byte, count) };
        println!("{}", failures(&cases, fill, fill_with(byte))); //~ prints: 0 //~ prints: 0
    }
}
