//! Starts a panic: reports its place and message, then ends the process. Needs neither `fmt` nor the heap.

use crate::panic::Location;

const EXIT_CODE: i32 = 101;
const STANDARD_ERROR: i32 = 2;

unsafe extern "C" {
    fn kernel_write(descriptor: i32, bytes: *const u8, length: usize) -> isize;
    fn kernel_exit(code: i32) -> !;
}

/// Reports a panic in place of [`report`]. `std` sets it, to flush output and to run the program's hook.
pub static mut REPORTER: Option<fn(&str, &Location<'_>)> = None;

#[cold]
#[track_caller]
pub fn panic(message: &str) -> ! {
    unsafe {
        match REPORTER {
            Some(reporter) => reporter(message, Location::caller()),
            None => report(message, Location::caller()),
        }
        kernel_exit(EXIT_CODE)
    }
}

/// Prints a panic on standard error.
pub fn report(message: &str, location: &Location<'_>) {
    print("panicked at ");
    print(location.file());
    print(Message::new().with_numbers(":%:%:\n", location.line() as usize, location.column() as usize));
    print(message);
    print("\n");
}

fn print(text: &str) {
    unsafe { kernel_write(STANDARD_ERROR, text.as_ptr(), text.len()) };
}

/// Panics with `template`, whose first two `%` stand for the numbers.
#[cold]
#[track_caller]
pub fn panic_with_numbers(template: &str, first: usize, second: usize) -> ! {
    panic(Message::new().with_numbers(template, first, second))
}

#[cold]
#[track_caller]
pub fn panic_bounds_check(index: usize, len: usize) -> ! {
    panic_with_numbers("index out of bounds: the len is % but the index is %", len, index)
}

#[cold]
#[track_caller]
pub fn panic_range_check(start: usize, end: usize, len: usize) -> ! {
    if start > len {
        panic_with_numbers("range start index % out of range for slice of length %", start, len)
    } else if end > len {
        panic_with_numbers("range end index % out of range for slice of length %", end, len)
    } else {
        panic_with_numbers("slice index starts at % but ends at %", start, end)
    }
}

#[cold]
#[track_caller]
pub fn panic_unwrap_none() -> ! {
    panic("called `Option::unwrap()` on a `None` value")
}

#[cold]
#[track_caller]
pub fn panic_divide_by_zero() -> ! {
    panic("attempt to divide by zero")
}

#[cold]
#[track_caller]
pub fn panic_remainder_by_zero() -> ! {
    panic("attempt to calculate the remainder with a divisor of zero")
}

#[cold]
#[track_caller]
pub fn panic_divide_overflow() -> ! {
    panic("attempt to divide with overflow")
}

#[cold]
#[track_caller]
pub fn panic_remainder_overflow() -> ! {
    panic("attempt to calculate the remainder with overflow")
}

/// A short text, built on the stack.
struct Message {
    bytes: [u8; 160],
    length: usize,
}

impl Message {
    fn new() -> Message {
        Message { bytes: [0; 160], length: 0 }
    }

    fn with_numbers(&mut self, template: &str, first: usize, second: usize) -> &str {
        let template = template.as_bytes();
        let mut number = first;
        let mut position: usize = 0;
        while position < template.len() {
            if template[position] == b'%' {
                self.push_number(number);
                number = second;
            } else {
                self.push(template[position]);
            }
            position += 1;
        }
        unsafe {
            crate::str::from_utf8_unchecked(crate::slice::from_raw_parts(
                &raw const self.bytes as *const u8,
                self.length,
            ))
        }
    }

    fn push_number(&mut self, number: usize) {
        if number >= 10 {
            self.push_number(number / 10);
        }
        self.push(b'0' + (number % 10) as u8);
    }

    fn push(&mut self, byte: u8) {
        self.bytes[self.length] = byte;
        self.length += 1;
    }
}
