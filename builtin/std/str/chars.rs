//! Iterators over the characters, bytes and code units of a string.

use super::utf8;
use crate::iter::Copied;
use crate::{fmt, slice, vec};

pub type Bytes<'a> = Copied<slice::Iter<'a, u8>>;

impl str {
    pub fn bytes(&self) -> Bytes<'_> {
        self.as_bytes().iter().copied()
    }
    pub fn chars(&self) -> Chars<'_> {
        Chars { rest: self }
    }
    pub fn char_indices(&self) -> CharIndices<'_> {
        CharIndices { chars: self.chars(), offset: 0 }
    }

    pub fn encode_utf16(&self) -> impl Iterator<Item = u16> {
        self.chars().flat_map(|character| {
            let mut units = [0u16; 2];
            let len = character.encode_utf16(&mut units).len();
            units.into_iter().take(len)
        })
    }

    pub fn escape_debug(&self) -> Escaped<char> {
        Escaped::new(self.chars().flat_map(char::escape_debug).collect())
    }
    pub fn escape_default(&self) -> Escaped<char> {
        Escaped::new(self.chars().flat_map(char::escape_default).collect())
    }
    pub fn escape_unicode(&self) -> Escaped<char> {
        Escaped::new(self.chars().flat_map(char::escape_unicode).collect())
    }
}

#[derive(Clone)]
pub struct Chars<'a> {
    rest: &'a str,
}

impl crate::fmt::Debug for Chars<'_> {
    fn fmt(&self, f: &mut crate::fmt::Formatter<'_>) -> crate::fmt::Result {
        f.debug_tuple("Chars").field(&self.clone().collect::<Vec<char>>()).finish()
    }
}

impl<'a> Chars<'a> {
    pub fn as_str(&self) -> &'a str {
        self.rest
    }
}

impl Iterator for Chars<'_> {
    type Item = char;

    #[inline]
    fn next(&mut self) -> Option<char> {
        let [first, ..] = self.rest.as_bytes() else { return None };
        unsafe {
            let (character, len) = if *first < 0x80 { (*first as char, 1) } else { utf8::decode(first) };
            self.rest = self.rest.between(len, self.rest.len());
            Some(character)
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.rest.len().div_ceil(4), Some(self.rest.len()))
    }
    fn count(self) -> usize {
        self.rest.bytes().filter(|byte| !utf8::is_continuation(*byte)).count()
    }
    fn last(mut self) -> Option<char> {
        self.next_back()
    }
}

impl DoubleEndedIterator for Chars<'_> {
    #[inline]
    fn next_back(&mut self) -> Option<char> {
        let [.., last] = self.rest.as_bytes() else { return None };
        unsafe {
            let (character, len) =
                if *last < 0x80 { (*last as char, 1) } else { utf8::decode_before((last as *const u8).add(1)) };
            self.rest = self.rest.between(0, self.rest.len() - len);
            Some(character)
        }
    }
}

#[derive(Clone, Debug)]
pub struct CharIndices<'a> {
    chars: Chars<'a>,
    offset: usize,
}

impl<'a> CharIndices<'a> {
    pub fn as_str(&self) -> &'a str {
        self.chars.rest
    }
    pub fn offset(&self) -> usize {
        self.offset
    }
}

impl Iterator for CharIndices<'_> {
    type Item = (usize, char);

    #[inline]
    fn next(&mut self) -> Option<(usize, char)> {
        let (offset, len) = (self.offset, self.chars.rest.len());
        let character = self.chars.next()?;
        self.offset += len - self.chars.rest.len();
        Some((offset, character))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.chars.size_hint()
    }
}

impl DoubleEndedIterator for CharIndices<'_> {
    #[inline]
    fn next_back(&mut self) -> Option<(usize, char)> {
        let character = self.chars.next_back()?;
        Some((self.offset + self.chars.rest.len(), character))
    }
}

/// An escaped text, which can be printed or iterated over.
#[derive(Clone)]
pub struct Escaped<T> {
    inner: vec::IntoIter<T>,
}

impl<T> Escaped<T> {
    pub(crate) fn new(units: Vec<T>) -> Escaped<T> {
        Escaped { inner: units.into_iter() }
    }
}

wrap_iterator!([T] Escaped<T> => T, |unit| unit);

impl<T: Copy + Into<char>> fmt::Display for Escaped<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for unit in self.inner.as_slice() {
            fmt::Write::write_char(f, <T as Into<char>>::into(*unit))?;
        }
        Ok(())
    }
}
