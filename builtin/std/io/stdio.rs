//! The standard streams. Output is buffered up to each end of line, and errors are not buffered.

use kernel::lock::{kernel_lock, kernel_try_lock, kernel_unlock};

use super::{BUFFER_SIZE, BufRead, BufReader, Lines, Read, Result, Write};
use crate::fmt::{self, Arguments};
use crate::sync::{LazyLock, Mutex, MutexGuard};
use crate::sys;

const INPUT: i32 = 0;
const OUTPUT: i32 = 1;
const ERROR: i32 = 2;

/// The standard input without its buffer.
struct Unbuffered;

impl Read for Unbuffered {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        sys::read(INPUT, buffer)
    }
}

static STDIN: LazyLock<Mutex<BufReader<Unbuffered>>> = LazyLock::new(|| Mutex::new(BufReader::new(Unbuffered)));

pub struct Stdin(());
pub struct StdinLock<'a>(MutexGuard<'a, BufReader<Unbuffered>>);

pub fn stdin() -> Stdin {
    Stdin(())
}

impl Stdin {
    pub fn lock(&self) -> StdinLock<'static> {
        StdinLock(STDIN.lock().unwrap())
    }
    pub fn read_line(&self, line: &mut String) -> Result<usize> {
        self.lock().read_line(line)
    }
    pub fn lines(self) -> Lines<StdinLock<'static>> {
        self.lock().lines()
    }
}

impl Read for Stdin {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        self.lock().read(buffer)
    }
}

impl Read for StdinLock<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        self.0.read(buffer)
    }
}

impl BufRead for StdinLock<'_> {
    fn fill_buf(&mut self) -> Result<&[u8]> {
        self.0.fill_buf()
    }
    fn consume(&mut self, count: usize) {
        self.0.consume(count)
    }
}

/// What has been printed since the last end of line.
static mut PENDING: Vec<u8> = Vec::new();
static mut PENDING_LOCK: u32 = 0;
/// How many times this thread holds the lock: formatting a value may itself print.
#[thread_local]
static mut LOCK_DEPTH: usize = 0;

pub struct Stdout(());
pub struct StdoutLock<'a>(&'a mut Vec<u8>);

pub fn stdout() -> Stdout {
    Stdout(())
}

impl Stdout {
    pub fn lock(&self) -> StdoutLock<'static> {
        unsafe {
            if LOCK_DEPTH == 0 {
                kernel_lock(&raw mut PENDING_LOCK);
            }
            LOCK_DEPTH += 1;
            StdoutLock(&mut *&raw mut PENDING)
        }
    }
}

impl Drop for StdoutLock<'_> {
    fn drop(&mut self) {
        unsafe {
            LOCK_DEPTH -= 1;
            if LOCK_DEPTH == 0 {
                kernel_unlock(&raw mut PENDING_LOCK);
            }
        }
    }
}

// Printing deals in the results of system calls and not in `io::Error`, whose text every program would then hold.
impl StdoutLock<'_> {
    fn append(&mut self, bytes: &[u8]) -> isize {
        let mut lines_len = bytes.len();
        while lines_len != 0 && bytes[lines_len - 1] != b'\n' {
            lines_len -= 1;
        }
        let (lines, rest) = bytes.split_at(lines_len);
        let mut result: isize = 0;
        if lines_len != 0 || self.0.len() >= BUFFER_SIZE {
            self.0.extend_from_slice(lines);
            result = self.write_pending();
        }
        self.0.extend_from_slice(rest);
        result
    }

    fn write_pending(&mut self) -> isize {
        let result = write_fully(OUTPUT, self.0);
        self.0.clear();
        result
    }
}

/// Yields zero, or minus the error number.
fn write_fully(descriptor: i32, mut bytes: &[u8]) -> isize {
    while !bytes.is_empty() {
        let result = unsafe { kernel::files::kernel_write(descriptor, bytes.as_ptr(), bytes.len()) };
        if result < 0 {
            return result;
        }
        bytes = bytes.split_at(result as usize).1;
    }
    0
}

impl Write for StdoutLock<'_> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        sys::check(self.append(bytes))?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> Result<()> {
        sys::check_done(self.write_pending())
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        self.lock().write(bytes)
    }
    fn flush(&mut self) -> Result<()> {
        self.lock().flush()
    }
    fn write_fmt(&mut self, arguments: Arguments<'_>) -> Result<()> {
        self.lock().write_fmt(arguments)
    }
}

/// Writes an unfinished last line, unless another thread is printing.
pub(crate) fn flush_at_exit() {
    unsafe {
        if LOCK_DEPTH != 0 || kernel_try_lock(&raw mut PENDING_LOCK) {
            LOCK_DEPTH += 1;
            StdoutLock(&mut *&raw mut PENDING).write_pending();
        }
    }
}

pub struct Stderr(());
pub type StderrLock<'a> = Stderr;

pub fn stderr() -> Stderr {
    Stderr(())
}

impl Stderr {
    pub fn lock(&self) -> StderrLock<'static> {
        Stderr(())
    }
}

impl Write for Stderr {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        sys::write(ERROR, bytes)
    }
    fn flush(&mut self) -> Result<()> {
        Ok(())
    }
    /// One write for the whole text keeps the messages of threads apart.
    fn write_fmt(&mut self, arguments: Arguments<'_>) -> Result<()> {
        self.write_all(fmt::format(arguments).as_bytes())
    }
}

struct Printer(StdoutLock<'static>);

impl fmt::Write for Printer {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        check_printed(self.0.append(text.as_bytes()));
        Ok(())
    }
}

fn check_printed(result: isize) {
    if result < 0 {
        core::panicking::panic_with_numbers("failed printing (os error %)", -result as usize, 0);
    }
}

/// What `print!` and its like call.
#[inline(never)]
pub fn print(arguments: Arguments<'_>, ending: &str) {
    let mut printer = Printer(stdout().lock());
    if fmt::write(&mut printer, arguments).is_err() {
        crate::rt::panic("a formatting trait implementation returned an error");
    }
    check_printed(printer.0.append(ending.as_bytes()));
}

#[inline(never)]
pub fn print_error(arguments: Arguments<'_>, ending: &str) {
    check_printed(write_fully(ERROR, (fmt::format(arguments) + ending).as_bytes()))
}

pub trait IsTerminal {
    fn is_terminal(&self) -> bool;
}

macro_rules! terminals {
    ($($stream:ty, $descriptor:ident;)*) => {$(
        impl IsTerminal for $stream {
            fn is_terminal(&self) -> bool { is_terminal($descriptor) }
        }
    )*};
}
terminals!(Stdin, INPUT; StdinLock<'_>, INPUT; Stdout, OUTPUT; StdoutLock<'_>, OUTPUT; Stderr, ERROR;);

fn is_terminal(descriptor: i32) -> bool {
    const GET_SETTINGS: usize = 0x5401;
    let mut settings = [0u32; 16];
    unsafe { kernel::files::kernel_control_device(descriptor, GET_SETTINGS, &raw mut settings as usize) == 0 }
}
