//! The standard streams. Output is buffered up to each end of line, and errors are not buffered.

use kernel::lock::{kernel_lock, kernel_try_lock, kernel_unlock};

use super::{BUFFER_SIZE, BufRead, BufReader, Lines, Read, Result, Write};
use crate::fmt::{self, Arguments};
use crate::sync::{LazyLock, Mutex, MutexGuard};
use crate::sys;

const INPUT: i32 = 0;
const OUTPUT: i32 = 1;
const ERROR: i32 = 2;

/// A standard stream without a buffer.
struct Unbuffered(i32);

impl Read for Unbuffered {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        sys::read(self.0, buffer)
    }
}

impl Write for Unbuffered {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        sys::write(self.0, bytes)
    }
    fn flush(&mut self) -> Result<()> {
        Ok(())
    }
}

static STDIN: LazyLock<Mutex<BufReader<Unbuffered>>> = LazyLock::new(|| Mutex::new(BufReader::new(Unbuffered(INPUT))));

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

impl Write for StdoutLock<'_> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        let mut lines_len = bytes.len();
        while lines_len != 0 && bytes[lines_len - 1] != b'\n' {
            lines_len -= 1;
        }
        let (lines, rest) = bytes.split_at(lines_len);
        if lines_len != 0 || self.0.len() >= BUFFER_SIZE {
            self.0.extend_from_slice(lines);
            self.flush()?;
        }
        self.0.extend_from_slice(rest);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> Result<()> {
        let result = Unbuffered(OUTPUT).write_all(self.0);
        self.0.clear();
        result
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
            let _ = StdoutLock(&mut *&raw mut PENDING).flush();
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

/// What `print!` and its like call.
#[inline(never)]
pub fn print(arguments: Arguments<'_>) {
    if let Err(error) = stdout().write_fmt(arguments) {
        panic!("failed printing to stdout: {}", error);
    }
}

#[inline(never)]
pub fn print_line(arguments: Arguments<'_>) {
    print(format_args!("{}\n", arguments))
}

#[inline(never)]
pub fn print_error(arguments: Arguments<'_>) {
    if let Err(error) = stderr().write_fmt(arguments) {
        panic!("failed printing to stderr: {}", error);
    }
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
