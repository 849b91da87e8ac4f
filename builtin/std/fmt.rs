//! Formatting: the traits, and the interpreter of the templates that `format_args!` builds.

mod builders;
mod float;
mod formatter;
mod primitives;

pub use builders::*;
pub use formatter::{Alignment, Formatter};
pub(crate) use primitives::decimal;

use crate::marker::PhantomData;
use formatter::Options;

pub type Result = crate::result::Result<(), Error>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Error;

error_message!(Error, |_| "an error occurred when formatting an argument");

pub trait Write {
    fn write_str(&mut self, text: &str) -> Result;
    fn write_char(&mut self, character: char) -> Result {
        self.write_str(character.encode_utf8(&mut [0u8; 4]))
    }
    fn write_fmt(&mut self, arguments: Arguments<'_>) -> Result {
        let mut output = self;
        write(&mut output, arguments)
    }
}

impl<W: ?Sized + Write> Write for &mut W {
    fn write_str(&mut self, text: &str) -> Result {
        W::write_str(&mut **self, text)
    }
    fn write_fmt(&mut self, arguments: Arguments<'_>) -> Result {
        W::write_fmt(&mut **self, arguments)
    }
}

type FormatFn<T> = fn(&T, &mut Formatter<'_>) -> Result;

/// A value with its type erased, and the function that formats it.
#[derive(Clone, Copy)]
pub struct Argument<'a> {
    value: *const (),
    format: FormatFn<()>,
    lifetime: PhantomData<&'a ()>,
}

macro_rules! format_traits {
    ($($format:ident $constructor:ident),*) => {$(
        pub trait $format {
            fn fmt(&self, f: &mut Formatter<'_>) -> Result;
        }
        impl<'a> Argument<'a> {
            pub fn $constructor<T: $format>(value: &'a T) -> Argument<'a> {
                let format = unsafe { __transmute::<FormatFn<T>, FormatFn<()>>(<T as $format>::fmt) };
                Argument { value: value as *const T as *const (), format, lifetime: PhantomData }
            }
        }
    )*};
}
format_traits! {
    Display display,
    Debug debug,
    LowerHex lower_hex,
    UpperHex upper_hex,
    Octal octal,
    Binary binary,
    LowerExp lower_exp,
    UpperExp upper_exp,
    Pointer pointer
}

macro_rules! format_referents {
    ($($format:ident)*) => {$(
        format_as_target!($format for [T: ?Sized] &T, T);
        format_as_target!($format for [T: ?Sized] &mut T, T);
    )*};
}
format_referents!(Display Debug LowerHex UpperHex Octal Binary LowerExp UpperExp);

impl<'a> Argument<'a> {
    /// A width or a precision.
    pub fn count(value: &'a usize) -> Argument<'a> {
        Argument::display(value)
    }
}

// A template is UTF-8 text with placeholders, which start with bytes that UTF-8 never uses.
/// Followed by the index of the argument, in one byte.
const PLAIN: u8 = 0xff;
/// Followed by the index (2 bytes), flags, kinds and alignment (1 each), fill (4), width and precision (2 each).
const WITH_OPTIONS: u8 = 0xfe;
const WITH_OPTIONS_LEN: usize = 14;
// The bits of "kinds" for the width. Those for the precision are two places higher.
const HAS_COUNT: u8 = 1;
const COUNT_IS_ARGUMENT: u8 = 2;

#[derive(Clone, Copy)]
pub struct Arguments<'a> {
    template: &'static [u8],
    arguments: &'a [Argument<'a>],
}

impl<'a> Arguments<'a> {
    pub const fn new(template: &'static [u8], arguments: &'a [Argument<'a>]) -> Arguments<'a> {
        Arguments { template, arguments }
    }
    pub const fn text(text: &'static str) -> Arguments<'a> {
        Arguments { template: text.as_bytes(), arguments: &[] }
    }

    pub const fn as_str(&self) -> Option<&'static str> {
        if self.arguments.is_empty() { Some(unsafe { crate::str::from_utf8_unchecked(self.template) }) } else { None }
    }

    fn options(&self, placeholder: &[u8]) -> Options {
        let (kinds, fill) = (placeholder[4], little_endian(&placeholder[6..10]));
        Options {
            flags: placeholder[3],
            align: [None, Some(Alignment::Left), Some(Alignment::Center), Some(Alignment::Right)]
                [placeholder[5] as usize],
            fill: unsafe { char::from_u32_unchecked(fill as u32) },
            width: self.count(kinds, &placeholder[10..12]),
            precision: self.count(kinds >> 2, &placeholder[12..14]),
        }
    }

    fn count(&self, kind: u8, field: &[u8]) -> Option<usize> {
        let number = little_endian(field);
        if kind & COUNT_IS_ARGUMENT != 0 {
            Some(unsafe { *(self.arguments[number].value as *const usize) })
        } else if kind & HAS_COUNT != 0 {
            Some(number)
        } else {
            None
        }
    }
}

fn little_endian(bytes: &[u8]) -> usize {
    match bytes {
        [low, high @ ..] => *low as usize | little_endian(high) << 8,
        [] => 0,
    }
}

pub fn write(output: &mut dyn Write, arguments: Arguments<'_>) -> Result {
    let mut f = Formatter { output, options: Options::NONE };
    let mut rest = arguments.template;
    loop {
        let mut text_len: usize = 0;
        while text_len < rest.len() && rest[text_len] < WITH_OPTIONS {
            text_len += 1;
        }
        let (text, placeholder) = rest.split_at(text_len);
        if text_len != 0 {
            f.write_str(unsafe { crate::str::from_utf8_unchecked(text) })?;
        }
        let (index, len): (usize, usize) = match placeholder {
            [] => return Ok(()),
            [PLAIN, index, ..] => {
                f.options = Options::NONE;
                (*index as usize, 2)
            }
            _ => {
                f.options = arguments.options(placeholder);
                (little_endian(&placeholder[1..3]), WITH_OPTIONS_LEN)
            }
        };
        let argument = arguments.arguments[index];
        (argument.format)(unsafe { &*argument.value }, &mut f)?;
        rest = &placeholder[len..];
    }
}

#[inline(never)]
pub fn format(arguments: Arguments<'_>) -> String {
    let mut text = String::with_capacity(arguments.template.len());
    if write(&mut text, arguments).is_err() {
        crate::rt::panic("a formatting trait implementation returned an error");
    }
    text
}

impl Display for Arguments<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_fmt(*self)
    }
}

impl Debug for Arguments<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_fmt(*self)
    }
}
