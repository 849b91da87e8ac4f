//! Growable text.

use crate::borrow::Cow;
use crate::collections::TryReserveError;
use crate::fmt::{self, Display};
use crate::ops::{Add, AddAssign, RangeBounds, positions};
use crate::str::{self, Utf8Error};

#[derive(Clone, Default)]
pub struct String {
    bytes: Vec<u8>,
}

impl String {
    pub const fn new() -> String {
        String { bytes: Vec::new() }
    }
    pub fn with_capacity(capacity: usize) -> String {
        String { bytes: Vec::with_capacity(capacity) }
    }
    pub unsafe fn from_utf8_unchecked(bytes: Vec<u8>) -> String {
        String { bytes }
    }

    pub fn from_utf8(bytes: Vec<u8>) -> Result<String, FromUtf8Error> {
        match str::from_utf8(&bytes) {
            Ok(_) => Ok(String { bytes }),
            Err(error) => Err(FromUtf8Error { bytes, error }),
        }
    }

    pub fn from_utf8_lossy(bytes: &[u8]) -> Cow<'_, str> {
        let mut repaired = String::new();
        let mut rest = bytes;
        loop {
            match str::from_utf8(rest) {
                Ok(text) if repaired.is_empty() => return Cow::Borrowed(text),
                Ok(text) => return Cow::Owned(repaired + text),
                Err(error) => {
                    let (valid, invalid) = rest.split_at(error.valid_up_to());
                    repaired.bytes.extend_from_slice(valid);
                    repaired.push(char::REPLACEMENT_CHARACTER);
                    rest = &invalid[error.error_len().unwrap_or(invalid.len())..];
                }
            }
        }
    }

    pub fn from_utf16(units: &[u16]) -> Result<String, FromUtf16Error> {
        decode_utf16(units).collect::<Option<String>>().ok_or(FromUtf16Error(()))
    }
    pub fn from_utf16_lossy(units: &[u16]) -> String {
        decode_utf16(units).map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
    }

    pub const fn len(&self) -> usize {
        self.bytes.len()
    }
    pub const fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }
    pub const fn capacity(&self) -> usize {
        self.bytes.capacity()
    }
    pub const fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }
    pub const fn as_str(&self) -> &str {
        unsafe { str::from_utf8_unchecked(&self.bytes) }
    }
    pub const fn as_mut_str(&mut self) -> &mut str {
        unsafe { str::from_utf8_unchecked_mut(&mut self.bytes) }
    }
    pub const unsafe fn as_mut_vec(&mut self) -> &mut Vec<u8> {
        &mut self.bytes
    }
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }
    pub fn into_boxed_str(self) -> Box<str> {
        unsafe { __transmute::<Box<[u8]>, Box<str>>(self.bytes.into_boxed_slice()) }
    }
    pub fn leak<'a>(self) -> &'a mut str {
        unsafe { str::from_utf8_unchecked_mut(self.bytes.leak()) }
    }
    pub fn reserve(&mut self, extra: usize) {
        self.bytes.reserve(extra)
    }
    pub fn reserve_exact(&mut self, extra: usize) {
        self.bytes.reserve_exact(extra)
    }
    pub fn try_reserve(&mut self, extra: usize) -> Result<(), TryReserveError> {
        self.bytes.try_reserve(extra)
    }
    pub fn try_reserve_exact(&mut self, extra: usize) -> Result<(), TryReserveError> {
        self.bytes.try_reserve_exact(extra)
    }
    pub fn shrink_to(&mut self, capacity: usize) {
        self.bytes.shrink_to(capacity)
    }
    pub fn shrink_to_fit(&mut self) {
        self.bytes.shrink_to_fit()
    }
    pub fn clear(&mut self) {
        self.bytes.clear()
    }
    pub fn push_str(&mut self, text: &str) {
        self.bytes.extend_from_slice(text.as_bytes())
    }

    #[inline]
    pub fn push(&mut self, character: char) {
        if character.is_ascii() { self.bytes.push(character as u8) } else { self.push_encoded(character) }
    }

    #[inline(never)]
    fn push_encoded(&mut self, character: char) {
        self.push_str(character.encode_utf8(&mut [0u8; 4]))
    }

    pub fn pop(&mut self) -> Option<char> {
        let last = self.chars().next_back()?;
        self.bytes.truncate(self.len() - last.len_utf8());
        Some(last)
    }

    #[track_caller]
    pub fn truncate(&mut self, len: usize) {
        self.check_range(0, len.min(self.len()));
        self.bytes.truncate(len);
    }

    #[track_caller]
    pub fn insert(&mut self, position: usize, character: char) {
        self.insert_str(position, character.encode_utf8(&mut [0u8; 4]))
    }

    #[track_caller]
    pub fn insert_str(&mut self, position: usize, text: &str) {
        self.check_range(0, position);
        unsafe { crate::ptr::copy_nonoverlapping(text.as_ptr(), self.bytes.open_gap(position, text.len()), text.len()) }
    }

    #[track_caller]
    pub fn remove(&mut self, position: usize) -> char {
        let character = self[position..].chars().next().expect("cannot remove a char from the end of a string");
        self.bytes.drain(position..position + character.len_utf8());
        character
    }

    #[track_caller]
    pub fn replace_range(&mut self, range: impl RangeBounds<usize>, text: &str) {
        let (start, end) = positions(range, self.len());
        self.check_range(start, end);
        self.bytes.drain(start..end);
        self.insert_str(start, text);
    }

    #[track_caller]
    pub fn drain(&mut self, range: impl RangeBounds<usize>) -> crate::vec::IntoIter<char> {
        let (start, end) = positions(range, self.len());
        let removed: Vec<char> = self[start..end].chars().collect();
        self.bytes.drain(start..end);
        removed.into_iter()
    }

    #[track_caller]
    pub fn split_off(&mut self, position: usize) -> String {
        self.check_range(0, position);
        String { bytes: self.bytes.split_off(position) }
    }

    pub fn retain(&mut self, mut keep: impl FnMut(char) -> bool) {
        *self = self.chars().filter(|character| keep(*character)).collect();
    }
}

/// Yields `None` for a surrogate that is not part of a pair.
fn decode_utf16(units: &[u16]) -> impl Iterator<Item = Option<char>> {
    let mut rest = units;
    crate::iter::from_fn(move || {
        let (code, len): (u32, usize) = match rest {
            [] => return None,
            [high @ 0xd800..=0xdbff, low @ 0xdc00..=0xdfff, ..] => {
                (0x1_0000 + ((*high as u32 & 0x3ff) << 10 | *low as u32 & 0x3ff), 2)
            }
            [unit, ..] => (*unit as u32, 1),
        };
        rest = &rest[len..];
        Some(char::from_u32(code))
    })
}

dereference!(mut [] String => str, |text| *(text.as_str() as *const str as *mut str));
order_as_target!([] String, str);
format_as_target!(Display for [] String, str);

impl<R: core::slice::Extent> crate::ops::Index<R> for String {
    type Output = str;
    #[track_caller]
    fn index(&self, range: R) -> &str {
        &self.as_str()[range]
    }
}

impl<R: core::slice::Extent> crate::ops::IndexMut<R> for String {
    #[track_caller]
    fn index_mut(&mut self, range: R) -> &mut str {
        &mut self.as_mut_str()[range]
    }
}

macro_rules! equal_as_text {
    ($($left:ty, $right:ty;)*) => {$(
        impl PartialEq<$right> for $left {
            fn eq(&self, other: &$right) -> bool { core::str::equal(self, other) }
        }
    )*};
}
equal_as_text! {
    String, String;
    String, str;
    String, &str;
    str, String;
    &str, String;
    Cow<'_, str>, str;
    Cow<'_, str>, &str;
    Cow<'_, str>, String;
    str, Cow<'_, str>;
    &str, Cow<'_, str>;
    String, Cow<'_, str>;
}

views! {
    [] String => str, |text| text.as_str();
    [] String => [u8], |text| text.as_bytes();
}

conversions! {
    [] &str => String, |text| <str as ToOwned>::to_owned(text);
    [] &mut str => String, |text| <str as ToOwned>::to_owned(text);
    [] &String => String, |text| String::clone(text);
    [] Box<str> => String, |text| text.into_string();
    [] char => String, |character| <str as ToOwned>::to_owned(character.encode_utf8(&mut [0u8; 4]));
}

impl Add<&str> for String {
    type Output = String;
    fn add(mut self, text: &str) -> String {
        self.push_str(text);
        self
    }
}

impl AddAssign<&str> for String {
    fn add_assign(&mut self, text: &str) {
        self.push_str(text)
    }
}

macro_rules! collect_text {
    ($($piece:ty, |$text:ident, $item:ident| $append:expr;)*) => {$(
        impl<'a> Extend<$piece> for String {
            fn extend<I: IntoIterator<Item = $piece>>(&mut self, items: I) {
                let $text = self;
                for $item in items { $append; }
            }
        }
        impl<'a> FromIterator<$piece> for String {
            fn from_iter<I: IntoIterator<Item = $piece>>(items: I) -> String {
                let mut text = String::new();
                <String as Extend<$piece>>::extend(&mut text, items);
                text
            }
        }
    )*};
}
collect_text! {
    char, |text, character| text.push(character);
    &'a char, |text, character| text.push(*character);
    &'a str, |text, piece| text.push_str(piece);
    String, |text, piece| text.push_str(&piece);
    Box<str>, |text, piece| text.push_str(&piece);
    Cow<'a, str>, |text, piece| text.push_str(&piece);
}

impl fmt::Write for String {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push_str(text);
        Ok(())
    }
}

pub trait ToString {
    fn to_string(&self) -> String;
}

impl<T: ?Sized + Display> ToString for T {
    fn to_string(&self) -> String {
        fmt::format(format_args!("{}", self))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FromUtf8Error {
    bytes: Vec<u8>,
    error: Utf8Error,
}

impl FromUtf8Error {
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }
    pub fn utf8_error(&self) -> Utf8Error {
        self.error
    }
}

impl Display for FromUtf8Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(&self.error, f)
    }
}

impl crate::error::Error for FromUtf8Error {}

#[derive(Debug)]
pub struct FromUtf16Error(());

error_message!(FromUtf16Error, |_| "invalid utf-16: lone surrogate found");
