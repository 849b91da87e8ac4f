//! The methods of string slices that need no pattern, and their traits.

mod chars;
mod pattern;
mod search;
mod utf8;

pub use chars::*;
pub use core::str::from_utf8_unchecked;
pub use pattern::Pattern;
pub(crate) use pattern::find_byte;
pub use search::*;
pub use utf8::{Utf8Error, from_utf8, from_utf8_unchecked_mut};

use core::slice::{Extent, is_within, part};

use crate::cmp::Ordering;
use crate::convert::Infallible;
use crate::hash::{Hash, Hasher};
use crate::mem::writable;
use crate::ops::{Index, IndexMut};

pub trait FromStr: Sized {
    type Err;
    fn from_str(text: &str) -> Result<Self, Self::Err>;
}

impl str {
    pub fn from_utf8(bytes: &[u8]) -> Result<&str, Utf8Error> {
        from_utf8(bytes)
    }
    pub const unsafe fn as_bytes_mut(&mut self) -> &mut [u8] {
        __transmute::<&mut str, &mut [u8]>(self)
    }
    pub const fn as_mut_ptr(&mut self) -> *mut u8 {
        self as *mut str as *mut u8
    }
    pub fn parse<T: FromStr>(&self) -> Result<T, T::Err> {
        T::from_str(self)
    }

    #[inline]
    pub const fn is_char_boundary(&self, position: usize) -> bool {
        if position < self.len() { !utf8::is_continuation(self.as_bytes()[position]) } else { position == self.len() }
    }

    pub fn floor_char_boundary(&self, position: usize) -> usize {
        (0..=position.min(self.len())).rfind(|start| self.is_char_boundary(*start)).unwrap_or(0)
    }
    pub fn ceil_char_boundary(&self, position: usize) -> usize {
        (position..self.len()).find(|start| self.is_char_boundary(*start)).unwrap_or(self.len())
    }

    /// The text between two positions, which must be boundaries of characters.
    pub(crate) const unsafe fn between(&self, start: usize, end: usize) -> &str {
        from_utf8_unchecked(&*part(self.as_bytes(), (start, end)))
    }

    #[inline]
    const fn selects(&self, start: usize, end: usize) -> bool {
        start <= end && self.is_char_boundary(start) && self.is_char_boundary(end)
    }

    #[inline]
    #[track_caller]
    pub(crate) const fn check_range(&self, start: usize, end: usize) {
        if !self.selects(start, end) {
            panic_bad_range(self, start, end);
        }
    }

    pub fn get<R: Extent>(&self, range: R) -> Option<&str> {
        let (start, end) = range.extent(self.len());
        if self.selects(start, end) { Some(unsafe { self.between(start, end) }) } else { None }
    }

    pub fn get_mut<R: Extent>(&mut self, range: R) -> Option<&mut str> {
        self.get(range).map(writable)
    }

    pub unsafe fn get_unchecked<R: Extent>(&self, range: R) -> &str {
        let (start, end) = range.extent(self.len());
        self.between(start, end)
    }

    #[track_caller]
    pub const fn split_at(&self, middle: usize) -> (&str, &str) {
        self.check_range(0, middle);
        unsafe { (self.between(0, middle), self.between(middle, self.len())) }
    }

    pub const fn split_at_checked(&self, middle: usize) -> Option<(&str, &str)> {
        if self.is_char_boundary(middle) { Some(self.split_at(middle)) } else { None }
    }

    pub fn is_ascii(&self) -> bool {
        self.as_bytes().is_ascii()
    }
    pub fn eq_ignore_ascii_case(&self, other: &str) -> bool {
        self.as_bytes().eq_ignore_ascii_case(other.as_bytes())
    }
    pub fn make_ascii_uppercase(&mut self) {
        unsafe { self.as_bytes_mut().make_ascii_uppercase() }
    }
    pub fn make_ascii_lowercase(&mut self) {
        unsafe { self.as_bytes_mut().make_ascii_lowercase() }
    }
    pub fn to_ascii_uppercase(&self) -> String {
        unsafe { String::from_utf8_unchecked(self.as_bytes().to_ascii_uppercase()) }
    }
    pub fn to_ascii_lowercase(&self) -> String {
        unsafe { String::from_utf8_unchecked(self.as_bytes().to_ascii_lowercase()) }
    }
    pub const fn trim_ascii(&self) -> &str {
        unsafe { from_utf8_unchecked(self.as_bytes().trim_ascii()) }
    }
    pub const fn trim_ascii_start(&self) -> &str {
        unsafe { from_utf8_unchecked(self.as_bytes().trim_ascii_start()) }
    }
    pub const fn trim_ascii_end(&self) -> &str {
        unsafe { from_utf8_unchecked(self.as_bytes().trim_ascii_end()) }
    }

    pub fn to_uppercase(&self) -> String {
        self.chars().flat_map(char::to_uppercase).collect()
    }

    pub fn to_lowercase(&self) -> String {
        let is_cased =
            |neighbour: Option<char>| neighbour.is_some_and(|letter| letter.is_lowercase() || letter.is_uppercase());
        let mut lower = String::with_capacity(self.len());
        for (position, character) in self.char_indices() {
            // Sigma has its own form at the end of a word.
            if character == 'Σ'
                && is_cased(self[..position].chars().next_back())
                && !is_cased(self[position..].chars().nth(1))
            {
                lower.push('ς');
            } else {
                lower.extend(character.to_lowercase());
            }
        }
        lower
    }

    #[track_caller]
    pub fn repeat(&self, count: usize) -> String {
        unsafe { String::from_utf8_unchecked(self.as_bytes().repeat(count)) }
    }

    pub fn into_string(self: Box<str>) -> String {
        unsafe { String::from_utf8_unchecked(__transmute::<Box<str>, Box<[u8]>>(self).into_vec()) }
    }
}

#[cold]
#[track_caller]
fn panic_bad_range(text: &str, start: usize, end: usize) -> ! {
    if !is_within((start, end), text.len()) {
        core::panicking::panic_range_check(start, end, text.len());
    }
    let position = if text.is_char_boundary(start) { end } else { start };
    core::panicking::panic_with_numbers("byte index % is not a char boundary", position, 0)
}

impl<R: Extent> Index<R> for str {
    type Output = str;
    #[inline]
    #[track_caller]
    fn index(&self, range: R) -> &str {
        let (start, end) = range.extent(self.len());
        self.check_range(start, end);
        unsafe { self.between(start, end) }
    }
}

impl<R: Extent> IndexMut<R> for str {
    #[track_caller]
    fn index_mut(&mut self, range: R) -> &mut str {
        writable(<str as Index<R>>::index(self, range))
    }
}

impl Eq for str {}
impl PartialEq for str {
    fn eq(&self, other: &str) -> bool {
        core::str::equal(self, other)
    }
}

impl PartialOrd for str {
    fn partial_cmp(&self, other: &str) -> Option<Ordering> {
        Some(Ord::cmp(self, other))
    }
}

impl Ord for str {
    fn cmp(&self, other: &str) -> Ordering {
        let difference =
            unsafe { kernel::block::kernel_compare(self.as_ptr(), other.as_ptr(), self.len().min(other.len())) };
        if difference != 0 { Ord::cmp(&difference, &0) } else { Ord::cmp(&self.len(), &other.len()) }
    }
}

impl Hash for str {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write(self.as_bytes());
        // No text holds this byte, so two strings in a row cannot hash like another two.
        state.write_u8(0xff);
    }
}

impl ToOwned for str {
    type Owned = String;
    fn to_owned(&self) -> String {
        unsafe { String::from_utf8_unchecked(self.as_bytes().to_vec()) }
    }
}

views! {
    [] str => str, |text| text;
    [] str => [u8], |text| text.as_bytes();
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseBoolError;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseCharError {
    is_empty: bool,
}

error_message!(ParseBoolError, |_| "provided string was not `true` or `false`");
error_message!(ParseCharError, |error| if error.is_empty {
    "cannot parse char from empty string"
} else {
    "too many characters in string"
});

impl FromStr for bool {
    type Err = ParseBoolError;
    fn from_str(text: &str) -> Result<bool, ParseBoolError> {
        match text {
            "true" => Ok(true),
            "false" => Ok(false),
            _ => Err(ParseBoolError),
        }
    }
}

impl FromStr for char {
    type Err = ParseCharError;
    fn from_str(text: &str) -> Result<char, ParseCharError> {
        match text.chars().next() {
            Some(character) if character.len_utf8() == text.len() => Ok(character),
            _ => Err(ParseCharError { is_empty: text.is_empty() }),
        }
    }
}

impl FromStr for String {
    type Err = Infallible;
    fn from_str(text: &str) -> Result<String, Infallible> {
        Ok(String::from(text))
    }
}
