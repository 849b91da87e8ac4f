//! Characters: their classes, cases, escapes and encodings. The ASCII methods serve `u8` too.

mod tables;
mod unicode;

use crate::fmt::{self, Write};

pub const MAX: char = char::MAX;
pub const REPLACEMENT_CHARACTER: char = char::REPLACEMENT_CHARACTER;

pub const fn from_u32(code: u32) -> Option<char> {
    <char>::from_u32(code)
}
pub const fn from_digit(digit: u32, radix: u32) -> Option<char> {
    <char>::from_digit(digit, radix)
}

macro_rules! ascii_methods {
    ($($character:ident)*) => {$(
        impl $character {
            pub const fn is_ascii(&self) -> bool { (*self as u32) < 0x80 }
            pub const fn is_ascii_uppercase(&self) -> bool { *self as u32 - 0x41 < 26 }
            pub const fn is_ascii_lowercase(&self) -> bool { *self as u32 - 0x61 < 26 }
            pub const fn is_ascii_alphabetic(&self) -> bool { (*self as u32 | 0x20) - 0x61 < 26 }
            pub const fn is_ascii_alphanumeric(&self) -> bool { self.is_ascii_alphabetic() | self.is_ascii_digit() }
            pub const fn is_ascii_hexdigit(&self) -> bool { self.is_ascii_digit() | ((*self as u32 | 0x20) - 0x61 < 6) }
            pub const fn is_ascii_graphic(&self) -> bool { *self as u32 - 0x21 < 0x5e }
            pub const fn is_ascii_punctuation(&self) -> bool {
                self.is_ascii_graphic() && !self.is_ascii_alphanumeric()
            }
            pub const fn is_ascii_control(&self) -> bool { (*self as u32) < 0x20 || *self as u32 == 0x7f }
            pub const fn is_ascii_whitespace(&self) -> bool {
                matches!(*self as char, ' ' | '\t' | '\n' | '\x0c' | '\r')
            }
            pub const fn to_ascii_uppercase(&self) -> Self {
                if self.is_ascii_lowercase() { (*self as u8 ^ 0x20) as Self } else { *self }
            }
            pub const fn to_ascii_lowercase(&self) -> Self {
                if self.is_ascii_uppercase() { (*self as u8 ^ 0x20) as Self } else { *self }
            }
            pub const fn make_ascii_uppercase(&mut self) { *self = self.to_ascii_uppercase(); }
            pub const fn make_ascii_lowercase(&mut self) { *self = self.to_ascii_lowercase(); }
            pub const fn eq_ignore_ascii_case(&self, other: &Self) -> bool {
                self.to_ascii_lowercase() == other.to_ascii_lowercase()
            }
        }
    )*};
}
ascii_methods!(u8 char);

impl u8 {
    pub fn escape_ascii(self) -> Spelling {
        match self as char {
            character if character < '\x7f' && (character >= ' ' || matches!(character, '\t' | '\n' | '\r')) => {
                character.escape_default()
            }
            _ => Spelling::of(&['\\', 'x', hex_digit(self as u32 >> 4), hex_digit(self as u32)]),
        }
    }
}

impl char {
    pub const MIN: char = '\0';
    pub const MAX: char = '\u{10ffff}';
    pub const REPLACEMENT_CHARACTER: char = '\u{fffd}';

    pub const unsafe fn from_u32_unchecked(code: u32) -> char {
        __transmute::<u32, char>(code)
    }

    pub const fn from_u32(code: u32) -> Option<char> {
        if code > 0x10_ffff || code >> 11 == 0xd800 >> 11 {
            None
        } else {
            Some(unsafe { Self::from_u32_unchecked(code) })
        }
    }

    pub const fn from_digit(digit: u32, radix: u32) -> Option<char> {
        if digit >= radix { None } else { Some((digit as u8 + if digit < 10 { b'0' } else { b'a' - 10 }) as char) }
    }

    #[inline]
    pub const fn to_digit(self, radix: u32) -> Option<u32> {
        let digit = if self.is_ascii_alphabetic() {
            (self as u32 | 0x20) - 0x61 + 10
        } else if self.is_ascii_digit() {
            self as u32 - 0x30
        } else {
            radix
        };
        if digit < radix { Some(digit) } else { None }
    }

    pub const fn is_digit(self, radix: u32) -> bool {
        self.to_digit(radix).is_some()
    }
    pub const fn is_ascii_digit(&self) -> bool {
        *self as u32 - 0x30 < 10
    }
    pub const fn is_control(self) -> bool {
        self < ' ' || self as u32 - 0x7f <= 0x20
    }
    pub fn is_alphabetic(self) -> bool {
        self.is_ascii_alphabetic() || !self.is_ascii() && unicode::is_in(tables::ALPHABETIC, self)
    }
    pub fn is_lowercase(self) -> bool {
        self.is_ascii_lowercase() || !self.is_ascii() && unicode::is_in(tables::LOWERCASE, self)
    }
    pub fn is_uppercase(self) -> bool {
        self.is_ascii_uppercase() || !self.is_ascii() && unicode::is_in(tables::UPPERCASE, self)
    }
    pub fn is_numeric(self) -> bool {
        self.is_ascii_digit() || !self.is_ascii() && unicode::is_in(tables::NUMERIC, self)
    }
    pub fn is_alphanumeric(self) -> bool {
        self.is_alphabetic() || self.is_numeric()
    }

    pub const fn is_whitespace(self) -> bool {
        if self.is_ascii() {
            return self == ' ' || self as u32 - 9 < 5;
        }
        matches!(self as u32, 0x85 | 0xa0 | 0x1680 | 0x2000..=0x200a | 0x2028 | 0x2029 | 0x202f | 0x205f | 0x3000)
    }

    pub fn to_lowercase(self) -> Spelling {
        if self.is_ascii() {
            Spelling::of(&[self.to_ascii_lowercase()])
        } else {
            unicode::convert(tables::TO_LOWERCASE, tables::TO_LONG_LOWERCASE, self)
        }
    }

    pub fn to_uppercase(self) -> Spelling {
        if self.is_ascii() {
            Spelling::of(&[self.to_ascii_uppercase()])
        } else {
            unicode::convert(tables::TO_UPPERCASE, tables::TO_LONG_UPPERCASE, self)
        }
    }

    pub const fn len_utf8(self) -> usize {
        1 + (self as u32 >= 0x80) as usize + (self as u32 >= 0x800) as usize + (self as u32 >= 0x1_0000) as usize
    }
    pub const fn len_utf16(self) -> usize {
        1 + (self as u32 >= 0x1_0000) as usize
    }

    #[track_caller]
    pub fn encode_utf8(self, buffer: &mut [u8]) -> &mut str {
        let bytes = &mut buffer[..self.len_utf8()];
        let mut rest = self as u32;
        for position in (1..bytes.len()).rev() {
            bytes[position] = 0x80 | (rest & 0x3f) as u8;
            rest >>= 6;
        }
        bytes[0] = if self.is_ascii() { rest as u8 } else { rest as u8 | !(0xffu8 >> bytes.len()) };
        unsafe { crate::str::from_utf8_unchecked_mut(bytes) }
    }

    #[track_caller]
    pub fn encode_utf16(self, buffer: &mut [u16]) -> &mut [u16] {
        match (self as u32).checked_sub(0x1_0000) {
            Some(beyond) => {
                buffer[..2].copy_from_slice(&[0xd800 | (beyond >> 10) as u16, 0xdc00 | (beyond & 0x3ff) as u16])
            }
            None => buffer[0] = self as u16,
        }
        &mut buffer[..self.len_utf16()]
    }

    pub fn escape_unicode(self) -> Spelling {
        let mut spelling = Spelling::of(&['\\', 'u', '{']);
        for nibble in (0..=(self as u32 | 1).ilog2() / 4).rev() {
            spelling.push(hex_digit(self as u32 >> (nibble * 4)));
        }
        spelling.push('}');
        spelling
    }

    pub fn escape_default(self) -> Spelling {
        match self {
            '\t' => Spelling::of(&['\\', 't']),
            '\r' => Spelling::of(&['\\', 'r']),
            '\n' => Spelling::of(&['\\', 'n']),
            '\\' | '\'' | '"' => Spelling::of(&['\\', self]),
            ' '..='~' => Spelling::of(&[self]),
            _ => self.escape_unicode(),
        }
    }

    pub fn escape_debug(self) -> Spelling {
        if self == '\0' {
            Spelling::of(&['\\', '0'])
        } else if !self.is_ascii() && unicode::is_in(tables::PRINTABLE, self) {
            Spelling::of(&[self])
        } else {
            self.escape_default()
        }
    }
}

fn hex_digit(bits: u32) -> char {
    b"0123456789abcdef"[bits as usize & 15] as char
}

/// The few characters that one character turns into, in another case or as an escape.
#[derive(Clone, Debug)]
pub struct Spelling {
    characters: [char; 10],
    inner: crate::ops::Range<usize>,
}

pub type ToLowercase = Spelling;
pub type ToUppercase = Spelling;
pub type EscapeDebug = Spelling;
pub type EscapeDefault = Spelling;
pub type EscapeUnicode = Spelling;

impl Spelling {
    fn of(characters: &[char]) -> Spelling {
        let mut spelling = Spelling { characters: ['\0'; 10], inner: 0..0 };
        for character in characters {
            spelling.push(*character);
        }
        spelling
    }

    fn push(&mut self, character: char) {
        self.characters[self.inner.end] = character;
        self.inner.end += 1;
    }
}

impl Iterator for Spelling {
    type Item = char;
    fn next(&mut self) -> Option<char> {
        let position = self.inner.next()?;
        Some(self.characters[position])
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.inner.size_hint()
    }
}

impl DoubleEndedIterator for Spelling {
    fn next_back(&mut self) -> Option<char> {
        let position = self.inner.next_back()?;
        Some(self.characters[position])
    }
}

impl ExactSizeIterator for Spelling {}

impl fmt::Display for Spelling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for character in self.clone() {
            f.write_char(character)?;
        }
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CharTryFromError(());

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TryFromCharError(());

error_message!(CharTryFromError, |_| "converted integer out of range for `char`");
error_message!(TryFromCharError, |_| "unicode code point out of range");

impl TryFrom<u32> for char {
    type Error = CharTryFromError;
    fn try_from(code: u32) -> Result<char, CharTryFromError> {
        from_u32(code).ok_or(CharTryFromError(()))
    }
}

macro_rules! narrow_characters {
    ($($integer:ident)*) => {$(
        impl TryFrom<char> for $integer {
            type Error = TryFromCharError;
            fn try_from(character: char) -> Result<$integer, TryFromCharError> {
                if character as u32 <= $integer::MAX as u32 {
                    Ok(character as $integer)
                } else {
                    Err(TryFromCharError(()))
                }
            }
        }
    )*};
}
narrow_characters!(u8 u16);
