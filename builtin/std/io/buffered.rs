//! Readers and writers that gather small operations into large ones.

use super::{BUFFER_SIZE, BufRead, Read, Result, Seek, SeekFrom, Write, read_buffered};

pub struct BufReader<R> {
    inner: R,
    buffer: Vec<u8>,
    /// The bytes that are read but not yet consumed.
    start: usize,
    end: usize,
}

impl<R> BufReader<R> {
    pub fn new(inner: R) -> BufReader<R> {
        BufReader::with_capacity(BUFFER_SIZE, inner)
    }
    pub fn with_capacity(capacity: usize, inner: R) -> BufReader<R> {
        BufReader { inner, buffer: vec![0u8; capacity.max(1)], start: 0, end: 0 }
    }
    pub fn get_ref(&self) -> &R {
        &self.inner
    }
    pub fn get_mut(&mut self) -> &mut R {
        &mut self.inner
    }
    pub fn into_inner(self) -> R {
        self.inner
    }
    pub fn buffer(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }
}

impl<R: Read> Read for BufReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        if self.start == self.end && buffer.len() >= self.buffer.len() {
            self.inner.read(buffer)
        } else {
            read_buffered(self, buffer)
        }
    }
}

impl<R: Read> BufRead for BufReader<R> {
    fn fill_buf(&mut self) -> Result<&[u8]> {
        if self.start == self.end {
            self.end = self.inner.read(&mut self.buffer)?;
            self.start = 0;
        }
        Ok(self.buffer())
    }

    fn consume(&mut self, count: usize) {
        self.start = (self.start + count).min(self.end);
    }
}

impl<R: Seek> Seek for BufReader<R> {
    fn seek(&mut self, target: SeekFrom) -> Result<u64> {
        let unread = (self.end - self.start) as i64;
        self.start = self.end;
        self.inner.seek(if let SeekFrom::Current(offset) = target {
            SeekFrom::Current(offset - unread)
        } else {
            target
        })
    }
}

pub struct BufWriter<W: Write> {
    inner: W,
    buffer: Vec<u8>,
}

impl<W: Write> BufWriter<W> {
    pub fn new(inner: W) -> BufWriter<W> {
        BufWriter::with_capacity(BUFFER_SIZE, inner)
    }
    pub fn with_capacity(capacity: usize, inner: W) -> BufWriter<W> {
        BufWriter { inner, buffer: Vec::with_capacity(capacity) }
    }
    pub fn get_ref(&self) -> &W {
        &self.inner
    }
    pub fn get_mut(&mut self) -> &mut W {
        &mut self.inner
    }
    pub fn buffer(&self) -> &[u8] {
        &self.buffer
    }

    pub fn into_inner(mut self) -> Result<W> {
        self.write_buffer()?;
        self.buffer = Vec::new();
        let inner = unsafe { crate::ptr::read::<W>(&self.inner) };
        crate::mem::forget(self);
        Ok(inner)
    }

    fn write_buffer(&mut self) -> Result<()> {
        let result = self.inner.write_all(&self.buffer);
        self.buffer.clear();
        result
    }
}

impl<W: Write> Write for BufWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        if bytes.len() > self.buffer.capacity() - self.buffer.len() {
            self.write_buffer()?;
            if bytes.len() >= self.buffer.capacity() {
                return self.inner.write(bytes);
            }
        }
        self.buffer.extend_from_slice(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> Result<()> {
        self.write_buffer()?;
        self.inner.flush()
    }
}

impl<W: Write + Seek> Seek for BufWriter<W> {
    fn seek(&mut self, target: SeekFrom) -> Result<u64> {
        self.write_buffer()?;
        self.inner.seek(target)
    }
}

impl<W: Write> Drop for BufWriter<W> {
    fn drop(&mut self) {
        let _ = self.write_buffer();
    }
}
