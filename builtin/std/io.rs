//! The traits for reading and writing bytes, and their implementations in memory.

mod buffered;
mod error;
mod memory;
mod stdio;

pub use buffered::*;
pub use error::{Error, ErrorKind};
pub use memory::*;
pub use stdio::*;

use crate::fmt;

pub mod prelude {
    pub use super::{BufRead, Read, Seek, Write};
}

pub type Result<T> = crate::result::Result<T, Error>;

const BUFFER_SIZE: usize = 8 << 10;

pub trait Read {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize>;

    fn read_to_end(&mut self, bytes: &mut Vec<u8>) -> Result<usize> {
        let start = bytes.len();
        loop {
            if bytes.len() == bytes.capacity() {
                bytes.reserve(BUFFER_SIZE);
            }
            let len = bytes.len();
            let count = self.read(unsafe {
                crate::slice::from_raw_parts_mut(bytes.as_mut_ptr().add(len), bytes.capacity() - len)
            })?;
            if count == 0 {
                return Ok(len - start);
            }
            unsafe { bytes.set_len(len + count) };
        }
    }

    fn read_to_string(&mut self, text: &mut String) -> Result<usize> {
        let start = text.len();
        let result = self.read_to_end(unsafe { text.as_mut_vec() });
        keep_if_valid(text, start, result)
    }

    fn read_exact(&mut self, mut buffer: &mut [u8]) -> Result<()> {
        while !buffer.is_empty() {
            let count = self.read(buffer)?;
            if count == 0 {
                return Err(Error::new(ErrorKind::UnexpectedEof, "failed to fill whole buffer"));
            }
            buffer = &mut buffer[count..];
        }
        Ok(())
    }

    fn by_ref(&mut self) -> &mut Self
    where
        Self: Sized,
    {
        self
    }
    fn bytes(self) -> Bytes<Self>
    where
        Self: Sized,
    {
        Bytes(self)
    }
    fn take(self, limit: u64) -> Take<Self>
    where
        Self: Sized,
    {
        Take { inner: self, limit }
    }
}

/// Undoes what a read added to `text` after `start`, unless it is UTF-8.
fn keep_if_valid(text: &mut String, start: usize, result: Result<usize>) -> Result<usize> {
    if crate::str::from_utf8(&text.as_bytes()[start..]).is_ok() {
        return result;
    }
    unsafe { text.as_mut_vec().truncate(start) };
    result?;
    Err(Error::new(ErrorKind::InvalidData, "stream did not contain valid UTF-8"))
}

pub trait Write {
    fn write(&mut self, bytes: &[u8]) -> Result<usize>;
    fn flush(&mut self) -> Result<()>;

    fn write_all(&mut self, mut bytes: &[u8]) -> Result<()> {
        while !bytes.is_empty() {
            let count = self.write(bytes)?;
            if count == 0 {
                return Err(Error::new(ErrorKind::WriteZero, "failed to write whole buffer"));
            }
            bytes = &bytes[count..];
        }
        Ok(())
    }

    fn write_fmt(&mut self, arguments: fmt::Arguments<'_>) -> Result<()> {
        let mut adapter = TextWriter { output: self, result: Ok(()) };
        if fmt::write(&mut adapter, arguments).is_err() && adapter.result.is_ok() {
            return Err(Error::other("formatter error"));
        }
        adapter.result
    }

    fn by_ref(&mut self) -> &mut Self
    where
        Self: Sized,
    {
        self
    }
}

/// Formats into a writer of bytes, and keeps its error.
struct TextWriter<'a, W: ?Sized> {
    output: &'a mut W,
    result: Result<()>,
}

impl<W: ?Sized + Write> fmt::Write for TextWriter<'_, W> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.result = W::write_all(self.output, text.as_bytes());
        if self.result.is_ok() { Ok(()) } else { Err(fmt::Error) }
    }
}

pub trait BufRead: Read {
    fn fill_buf(&mut self) -> Result<&[u8]>;
    fn consume(&mut self, count: usize);

    fn read_until(&mut self, delimiter: u8, bytes: &mut Vec<u8>) -> Result<usize> {
        let start = bytes.len();
        loop {
            let available = self.fill_buf()?;
            let found = crate::str::find_byte(available, delimiter);
            let count = found.map_or(available.len(), |position| position + 1);
            bytes.extend_from_slice(&available[..count]);
            self.consume(count);
            if found.is_some() || count == 0 {
                return Ok(bytes.len() - start);
            }
        }
    }

    fn read_line(&mut self, text: &mut String) -> Result<usize> {
        let start = text.len();
        let result = self.read_until(b'\n', unsafe { text.as_mut_vec() });
        keep_if_valid(text, start, result)
    }

    fn lines(self) -> Lines<Self>
    where
        Self: Sized,
    {
        Lines(self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SeekFrom {
    Start(u64),
    End(i64),
    Current(i64),
}

pub trait Seek {
    fn seek(&mut self, target: SeekFrom) -> Result<u64>;
    fn rewind(&mut self) -> Result<()> {
        self.seek(SeekFrom::Start(0))?;
        Ok(())
    }
    fn stream_position(&mut self) -> Result<u64> {
        self.seek(SeekFrom::Current(0))
    }
}

macro_rules! forward_through {
    ($($pointer:ty),*) => {$(
        impl<T: ?Sized + Read> Read for $pointer {
            fn read(&mut self, buffer: &mut [u8]) -> Result<usize> { T::read(&mut **self, buffer) }
        }
        impl<T: ?Sized + BufRead> BufRead for $pointer {
            fn fill_buf(&mut self) -> Result<&[u8]> { T::fill_buf(&mut **self) }
            fn consume(&mut self, count: usize) { T::consume(&mut **self, count) }
        }
        impl<T: ?Sized + Write> Write for $pointer {
            fn write(&mut self, bytes: &[u8]) -> Result<usize> { T::write(&mut **self, bytes) }
            fn flush(&mut self) -> Result<()> { T::flush(&mut **self) }
        }
        impl<T: ?Sized + Seek> Seek for $pointer {
            fn seek(&mut self, target: SeekFrom) -> Result<u64> { T::seek(&mut **self, target) }
        }
    )*};
}
forward_through!(&mut T, Box<T>);

pub fn read_to_string(mut reader: impl Read) -> Result<String> {
    let mut text = String::new();
    reader.read_to_string(&mut text)?;
    Ok(text)
}

pub fn copy<R: ?Sized + Read, W: ?Sized + Write>(reader: &mut R, writer: &mut W) -> Result<u64> {
    let mut buffer = [0u8; BUFFER_SIZE];
    let mut total: u64 = 0;
    loop {
        let count = R::read(reader, &mut buffer)?;
        if count == 0 {
            return Ok(total);
        }
        W::write_all(writer, &buffer[..count])?;
        total += count as u64;
    }
}

pub struct Bytes<R>(R);

impl<R: Read> Iterator for Bytes<R> {
    type Item = Result<u8>;
    fn next(&mut self) -> Option<Result<u8>> {
        let mut byte = [0u8; 1];
        self.0.read(&mut byte).map(|count| (count != 0).then_some(byte[0])).transpose()
    }
}

pub struct Lines<R>(R);

impl<R: BufRead> Iterator for Lines<R> {
    type Item = Result<String>;
    fn next(&mut self) -> Option<Result<String>> {
        let mut line = String::new();
        if let Err(error) = self.0.read_line(&mut line) {
            return Some(Err(error));
        }
        line.truncate(line.lines().next()?.len());
        Some(Ok(line))
    }
}

pub struct Take<R> {
    inner: R,
    limit: u64,
}

impl<R: Read> Read for Take<R> {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        let len = buffer.len().min(self.limit as usize);
        let count = if len == 0 { 0 } else { self.inner.read(&mut buffer[..len])? };
        self.limit -= count as u64;
        Ok(count)
    }
}

/// Implements `read` for a reader that has its bytes at hand.
fn read_buffered<R: BufRead>(reader: &mut R, buffer: &mut [u8]) -> Result<usize> {
    let available = reader.fill_buf()?;
    let count = available.len().min(buffer.len());
    buffer[..count].copy_from_slice(&available[..count]);
    reader.consume(count);
    Ok(count)
}
