//! What the modules that call Linux share: errors, zero-terminated strings, and open descriptors.

use kernel::files::{kernel_close, kernel_read, kernel_write};

use crate::ffi::OsStr;
use crate::io;

pub(crate) const BROKEN_PIPE_SIGNAL: i32 = 13;
pub(crate) const CLOSE_ON_EXEC: i32 = 0o2000000;
/// The length of the longest path, with its final zero.
pub(crate) const PATH_LIMIT: usize = 4096;

/// Turns the result of a system call into a count or an error.
pub(crate) fn check(result: isize) -> io::Result<usize> {
    if result < 0 { Err(io::Error::from_raw_os_error(-result as i32)) } else { Ok(result as usize) }
}

pub(crate) fn check_done(result: isize) -> io::Result<()> {
    check(result)?;
    Ok(())
}

pub(crate) fn terminated(text: &OsStr) -> io::Result<Vec<u8>> {
    if text.as_encoded_bytes().contains(&0) {
        return Err(io::Error::new(io::ErrorKind::InvalidInput, "file name contained an unexpected NUL byte"));
    }
    let mut bytes = Vec::<u8>::with_capacity(text.len() + 1);
    bytes.extend_from_slice(text.as_encoded_bytes());
    bytes.push(0);
    Ok(bytes)
}

/// The bytes from `start` up to a zero.
pub(crate) unsafe fn until_zero<'a>(start: *const u8) -> &'a OsStr {
    let len = kernel::block::kernel_find_byte(start, isize::MAX as usize, 0);
    OsStr::from_encoded_bytes_unchecked(crate::slice::from_raw_parts(start, len as usize))
}

pub(crate) fn read(descriptor: i32, buffer: &mut [u8]) -> io::Result<usize> {
    check(unsafe { kernel_read(descriptor, buffer.as_mut_ptr(), buffer.len()) })
}

pub(crate) fn write(descriptor: i32, bytes: &[u8]) -> io::Result<usize> {
    check(unsafe { kernel_write(descriptor, bytes.as_ptr(), bytes.len()) })
}

/// An open file, which is closed when this is dropped.
#[derive(Debug)]
pub(crate) struct Descriptor(pub(crate) i32);

impl Drop for Descriptor {
    fn drop(&mut self) {
        unsafe { kernel_close(self.0) };
    }
}
