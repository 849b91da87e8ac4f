//! The destination and the options of one placeholder, and padding.

use super::{Arguments, Result, Write};

const PLUS: u8 = 1;
const ALTERNATE: u8 = 2;
const ZERO_PAD: u8 = 4;
pub(super) const DEBUG_LOWER_HEX: u8 = 8;
pub(super) const DEBUG_UPPER_HEX: u8 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alignment {
    Left,
    Right,
    Center,
}

#[derive(Clone, Copy)]
pub(super) struct Options {
    pub(super) flags: u8,
    pub(super) align: Option<Alignment>,
    pub(super) fill: char,
    pub(super) width: Option<usize>,
    pub(super) precision: Option<usize>,
}

impl Options {
    pub(super) const NONE: Options = Options { flags: 0, align: None, fill: ' ', width: None, precision: None };

    /// How an address is shown: in hexadecimal with a prefix, and at full length if `#` is given.
    pub(super) fn for_address(self) -> Options {
        if self.flags & ALTERNATE != 0 {
            Options { flags: self.flags | ZERO_PAD, width: self.width.or(Some(18)), ..self }
        } else {
            Options { flags: self.flags | ALTERNATE, ..self }
        }
    }
}

pub struct Formatter<'a> {
    pub(super) output: &'a mut dyn Write,
    pub(super) options: Options,
}

impl Formatter<'_> {
    pub fn write_str(&mut self, text: &str) -> Result {
        self.output.write_str(text)
    }
    pub fn write_fmt(&mut self, arguments: Arguments<'_>) -> Result {
        super::write(&mut *self.output, arguments)
    }
    pub fn fill(&self) -> char {
        self.options.fill
    }
    pub fn align(&self) -> Option<Alignment> {
        self.options.align
    }
    pub fn width(&self) -> Option<usize> {
        self.options.width
    }
    pub fn precision(&self) -> Option<usize> {
        self.options.precision
    }
    pub fn sign_plus(&self) -> bool {
        self.options.flags & PLUS != 0
    }
    pub fn alternate(&self) -> bool {
        self.options.flags & ALTERNATE != 0
    }
    pub fn sign_aware_zero_pad(&self) -> bool {
        self.options.flags & ZERO_PAD != 0
    }

    pub fn pad(&mut self, text: &str) -> Result {
        if self.options.width.is_none() && self.options.precision.is_none() {
            return self.write_str(text);
        }
        let mut chars = text.chars();
        let mut count: usize = 0;
        while count < self.options.precision.unwrap_or(usize::MAX) && chars.next().is_some() {
            count += 1;
        }
        let shown = unsafe { text.between(0, text.len() - chars.as_str().len()) };
        self.write_aligned("", "", shown, count, Alignment::Left)
    }

    pub fn pad_integral(&mut self, is_nonnegative: bool, prefix: &str, digits: &str) -> Result {
        let sign = if !is_nonnegative {
            "-"
        } else if self.sign_plus() {
            "+"
        } else {
            ""
        };
        self.pad_number(sign, if self.alternate() { prefix } else { "" }, digits)
    }

    pub(super) fn pad_number(&mut self, sign: &str, prefix: &str, digits: &str) -> Result {
        let len = sign.len() + prefix.len() + digits.len();
        if !self.sign_aware_zero_pad() {
            return self.write_aligned(sign, prefix, digits, len, Alignment::Right);
        }
        self.write_lead(sign, prefix)?;
        self.repeat('0', self.slack(len))?;
        self.write_str(digits)
    }

    /// Writes the three parts, which make `len` characters, and fills the rest of the width.
    pub(crate) fn write_aligned(
        &mut self,
        sign: &str,
        prefix: &str,
        text: &str,
        len: usize,
        default: Alignment,
    ) -> Result {
        let slack = self.slack(len);
        let before = match self.options.align.unwrap_or(default) {
            Alignment::Left => 0,
            Alignment::Center => slack / 2,
            Alignment::Right => slack,
        };
        self.repeat(self.options.fill, before)?;
        self.write_lead(sign, prefix)?;
        self.write_str(text)?;
        self.repeat(self.options.fill, slack - before)
    }

    fn write_lead(&mut self, sign: &str, prefix: &str) -> Result {
        if !sign.is_empty() {
            self.write_str(sign)?;
        }
        if prefix.is_empty() { Ok(()) } else { self.write_str(prefix) }
    }

    fn slack(&self, len: usize) -> usize {
        self.options.width.unwrap_or(0).saturating_sub(len)
    }

    fn repeat(&mut self, fill: char, count: usize) -> Result {
        for _ in 0..count {
            self.output.write_char(fill)?;
        }
        Ok(())
    }
}

impl Write for Formatter<'_> {
    fn write_str(&mut self, text: &str) -> Result {
        self.output.write_str(text)
    }
}
