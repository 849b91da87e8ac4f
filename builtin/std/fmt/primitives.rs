//! The text of integers, characters, strings and pointers.

use super::formatter::{DEBUG_LOWER_HEX, DEBUG_UPPER_HEX};
use super::{Binary, Debug, Display, Formatter, LowerExp, LowerHex, Octal, Pointer, Result, UpperExp, UpperHex, Write};
use crate::marker::PhantomData;
use crate::ptr::NonNull;
use crate::str::from_utf8_unchecked;

pub(crate) fn decimal(value: u64, buffer: &mut [u8; 20]) -> &str {
    unsafe {
        let end = (buffer as *mut [u8; 20] as *mut u8).add(20);
        let start = kernel::number::kernel_format_unsigned(value, end);
        from_utf8_unchecked(crate::slice::from_raw_parts(start as *const u8, end as usize - start as usize))
    }
}

#[inline(never)]
fn write_decimal(f: &mut Formatter<'_>, is_nonnegative: bool, magnitude: u64) -> Result {
    f.pad_integral(is_nonnegative, "", decimal(magnitude, &mut [0u8; 20]))
}

fn write_wide_decimal(f: &mut Formatter<'_>, is_nonnegative: bool, magnitude: u128) -> Result {
    f.pad_integral(is_nonnegative, "", &wide_decimal(magnitude))
}

fn wide_decimal(value: u128) -> String {
    const CHUNK: u128 = 10_000_000_000_000_000_000;
    if value < CHUNK {
        (value as u64).to_string()
    } else {
        format!("{}{:019}", wide_decimal(value / CHUNK), (value % CHUNK) as u64)
    }
}

/// Writes `bits` in the base of `1 << digit_bits`. `ten` is the digit for ten.
#[inline(never)]
fn write_bits(f: &mut Formatter<'_>, mut bits: u128, digit_bits: u32, ten: u8, prefix: &str) -> Result {
    let mut buffer = [0u8; 128];
    let mut start = buffer.len();
    loop {
        let digit = bits as u8 & ((1u8 << digit_bits) - 1);
        start -= 1;
        buffer[start] = if digit < 10 { b'0' + digit } else { ten + (digit - 10) };
        bits >>= digit_bits;
        if bits == 0 {
            return f.pad_integral(true, prefix, unsafe { from_utf8_unchecked(&buffer[start..]) });
        }
    }
}

macro_rules! format_by {
    ($([$($generics:tt)*] $format:ident for $subject:ty, |$value:pat_param, $f:ident| $write:expr;)*) => {$(
        impl<$($generics)*> $format for $subject {
            fn fmt(&self, $f: &mut Formatter<'_>) -> Result { let $value = self; $write }
        }
    )*};
}

macro_rules! format_integers {
    ($write:ident $magnitude:ident: $($integer:ident $unsigned:ident),*) => {$(
        format_by! {
            [] Display for $integer, |value, f| $write(f, *value >= 0, value.abs_diff(0) as $magnitude);
            [] LowerHex for $integer, |value, f| write_bits(f, *value as $unsigned as u128, 4, b'a', "0x");
            [] UpperHex for $integer, |value, f| write_bits(f, *value as $unsigned as u128, 4, b'A', "0x");
            [] Octal for $integer, |value, f| write_bits(f, *value as $unsigned as u128, 3, 0, "0o");
            [] Binary for $integer, |value, f| write_bits(f, *value as $unsigned as u128, 1, 0, "0b");
            [] LowerExp for $integer, |value, f| super::float::write_integer(f, &value.to_string(), 'e');
            [] UpperExp for $integer, |value, f| super::float::write_integer(f, &value.to_string(), 'E');
            [] Debug for $integer, |value, f| match f.options.flags & (DEBUG_LOWER_HEX | DEBUG_UPPER_HEX) {
                0 => <$integer as Display>::fmt(value, f),
                case => write_bits(
                    f,
                    *value as $unsigned as u128,
                    4,
                    if case == DEBUG_LOWER_HEX { b'a' } else { b'A' },
                    "0x",
                ),
            };
        }
    )*};
}
format_integers!(write_decimal u64: u8 u8, u16 u16, u32 u32, u64 u64, usize usize);
format_integers!(write_decimal u64: i8 u8, i16 u16, i32 u32, i64 u64, isize usize);
format_integers!(write_wide_decimal u128: u128 u128, i128 u128);

/// Writes `text` as a literal between `quote`s.
fn write_quoted(f: &mut Formatter<'_>, text: &str, quote: char) -> Result {
    f.write_char(quote)?;
    let mut written: usize = 0;
    for (position, character) in text.char_indices() {
        if character == quote || character == '\\' || character < ' ' || character > '~' {
            f.write_str(&text[written..position])?;
            Display::fmt(&character.escape_debug(), f)?;
            written = position + character.len_utf8();
        }
    }
    f.write_str(&text[written..])?;
    f.write_char(quote)
}

fn write_address(f: &mut Formatter<'_>, address: *const u8) -> Result {
    let mut f = Formatter { options: f.options.for_address(), output: &mut *f.output };
    LowerHex::fmt(&(address as usize), &mut f)
}

format_by! {
    [] Display for str, |text, f| f.pad(text);
    [] Debug for str, |text, f| write_quoted(f, text, '"');
    [] Display for char, |character, f| f.pad(character.encode_utf8(&mut [0u8; 4]));
    [] Debug for char, |character, f| write_quoted(f, character.encode_utf8(&mut [0u8; 4]), '\'');
    [] Display for bool, |value, f| f.pad(if *value { "true" } else { "false" });
    [] Debug for bool, |value, f| <bool as Display>::fmt(value, f);
    [] Debug for (), |_, f| f.pad("()");
    [T: ?Sized] Debug for PhantomData<T>, |_, f| write!(f, "PhantomData<{}>", crate::any::type_name::<T>());
    [T: ?Sized] Pointer for *const T, |pointer, f| write_address(f, *pointer as *const u8);
    [T: ?Sized] Pointer for *mut T, |pointer, f| write_address(f, *pointer as *const u8);
    [T: ?Sized] Pointer for NonNull<T>, |pointer, f| write_address(f, pointer.as_ptr() as *const u8);
    [T: ?Sized] Pointer for &T, |value, f| write_address(f, *value as *const T as *const u8);
    [T: ?Sized] Pointer for &mut T, |value, f| write_address(f, &raw const **value as *const u8);
    [T: ?Sized] Pointer for Box<T>, |value, f| write_address(f, &raw const **value as *const u8);
    [T: ?Sized] Pointer for crate::rc::Rc<T>, |value, f| write_address(f, &raw const **value as *const u8);
    [T: ?Sized] Pointer for crate::sync::Arc<T>, |value, f| write_address(f, &raw const **value as *const u8);
    [T: ?Sized] Debug for *const T, |pointer, f| Pointer::fmt(pointer, f);
    [T: ?Sized] Debug for *mut T, |pointer, f| Pointer::fmt(pointer, f);
    [T: ?Sized] Debug for NonNull<T>, |pointer, f| Pointer::fmt(pointer, f);
}
