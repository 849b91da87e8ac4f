//! Checking and decoding UTF-8.

use crate::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Utf8Error {
    valid_up_to: usize,
    /// `None` if the input ends inside a character.
    error_len: Option<u8>,
}

impl Utf8Error {
    pub const fn valid_up_to(&self) -> usize {
        self.valid_up_to
    }
    pub fn error_len(&self) -> Option<usize> {
        Some(self.error_len? as usize)
    }
}

impl fmt::Display for Utf8Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.error_len {
            Some(len) => write!(f, "invalid utf-8 sequence of {} bytes from index {}", len, self.valid_up_to),
            None => write!(f, "incomplete utf-8 byte sequence from index {}", self.valid_up_to),
        }
    }
}

impl crate::error::Error for Utf8Error {}

pub(super) const fn is_continuation(byte: u8) -> bool {
    (byte as i8) < -0x40
}

pub const unsafe fn from_utf8_unchecked_mut(bytes: &mut [u8]) -> &mut str {
    __transmute::<&mut [u8], &mut str>(bytes)
}

pub const fn from_utf8(bytes: &[u8]) -> Result<&str, Utf8Error> {
    const HIGH_BITS: u64 = 0x8080_8080_8080_8080;
    let mut position: usize = 0;
    while position < bytes.len() {
        if position + 8 <= bytes.len() && unsafe { *(bytes.as_ptr().add(position) as *const u64) } & HIGH_BITS == 0 {
            position += 8;
        } else if bytes[position] < 0x80 {
            position += 1;
        } else {
            match check_sequence(bytes.split_at(position).1) {
                Ok(len) => position += len,
                Err(error_len) => return Err(Utf8Error { valid_up_to: position, error_len }),
            }
        }
    }
    Ok(unsafe { super::from_utf8_unchecked(bytes) })
}

/// The length of the character of several bytes that `bytes` starts with.
const fn check_sequence(bytes: &[u8]) -> Result<usize, Option<u8>> {
    // The range of the second byte rules out overlong forms, surrogates, and codes past the last character.
    let (len, mut lowest, mut highest): (usize, u8, u8) = match bytes[0] {
        0xc2..=0xdf => (2, 0x80, 0xbf),
        0xe0 => (3, 0xa0, 0xbf),
        0xed => (3, 0x80, 0x9f),
        0xe1..=0xef => (3, 0x80, 0xbf),
        0xf0 => (4, 0x90, 0xbf),
        0xf1..=0xf3 => (4, 0x80, 0xbf),
        0xf4 => (4, 0x80, 0x8f),
        _ => return Err(Some(1)),
    };
    let mut position: usize = 1;
    while position < len {
        if position == bytes.len() {
            return Err(None);
        }
        if bytes[position] < lowest || bytes[position] > highest {
            return Err(Some(position as u8));
        }
        lowest = 0x80;
        highest = 0xbf;
        position += 1;
    }
    Ok(len)
}

/// The valid character of several bytes at `start`, and its length.
#[inline(never)]
pub(super) unsafe fn decode(start: *const u8) -> (char, usize) {
    let len = (*start).leading_ones() as usize;
    let mut code = (*start & (0x7f >> len)) as u32;
    for position in 1..len {
        code = code << 6 | (*start.add(position) & 0x3f) as u32;
    }
    (char::from_u32_unchecked(code), len)
}

/// Like [`decode`], for the character that stops before `end`.
#[inline(never)]
pub(super) unsafe fn decode_before(end: *const u8) -> (char, usize) {
    let mut start = end.sub(1);
    while is_continuation(*start) {
        start = start.sub(1);
    }
    decode(start)
}
