//! Splits bytes into words, symbols, literals and directives, dropping white space and comments.

use super::{BodyExtent, Flag, Key, Mode, Switches};
use crate::diagnostics::lookalike;
use crate::pascal::model::{Constant, UTF8_CODE_PAGE};
use crate::source::{SourceFile, Span};

const END_OF_FILE_MARK: u8 = 0x1a;

pub enum Lexeme {
    Word(&'static str),
    /// `&begin`, without the ampersand.
    EscapedWord(&'static str),
    Symbol(Key),
    Literal(Constant),
    /// Reads what is between `{$` and `}`.
    Directive(Lexer),
    Invalid(&'static str),
    End,
}

/// Reads a part of a file.
#[derive(Clone, Copy)]
pub struct Lexer {
    pub file: &'static SourceFile,
    /// The file up to the end of the part.
    text: &'static [u8],
    position: usize,
    /// Where the last lexeme began.
    start: usize,
}

fn is_word_start(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || byte == b'_'
}

/// A table, since every program's compile time starts with the words of System.
static WORD_PARTS: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0);
    while byte < 128 {
        table[byte] = matches!(byte as u8, b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' | b'_');
        byte += 1;
    }
    table
};

fn is_word_part(byte: u8) -> bool {
    WORD_PARTS[usize::from(byte)]
}

fn word_end(text: &[u8], mut end: usize) -> usize {
    while end < text.len() && is_word_part(text[end]) {
        end += 1;
    }
    end
}

impl Lexer {
    pub fn new(file: &'static SourceFile) -> Self {
        let mut lexer = Lexer { file, text: file.text, position: 0, start: 0 };
        if lexer.has_byte_order_mark() {
            lexer.position = 3;
        }
        lexer
    }

    pub fn has_byte_order_mark(&self) -> bool {
        self.text.starts_with(b"\xef\xbb\xbf")
    }

    /// Of the last lexeme.
    pub fn span(&self) -> Span {
        self.file.span(self.start, self.position)
    }

    pub fn rest(&self) -> &'static [u8] {
        &self.text[self.position..]
    }

    pub fn skip(&mut self, count: usize) {
        self.position = (self.position + count).min(self.text.len());
    }

    fn byte(&self, ahead: usize) -> u8 {
        if self.position + ahead < self.text.len() { self.text[self.position + ahead] } else { 0 }
    }

    pub fn skip_spaces(&mut self) {
        let (text, mut position) = (self.text, self.position);
        while position < text.len() && matches!(text[position], b' ' | b'\t'..=b'\r' | END_OF_FILE_MARK) {
            position += 1;
        }
        self.position = position;
    }

    /// Letters, digits and underscores; perhaps none.
    pub fn word(&mut self) -> &'static str {
        let first = self.position;
        self.position = word_end(self.text, first);
        std::str::from_utf8(&self.text[first..self.position]).unwrap_or("")
    }

    /// `after_operand` says that a `^` here dereferences, and so cannot begin a control character such as `^[`.
    pub fn next(&mut self, switches: &Switches, after_operand: bool) -> Lexeme {
        loop {
            self.skip_spaces();
            self.start = self.position;
            let byte = self.byte(0);
            if is_word_start(byte) {
                return Lexeme::Word(self.word());
            }
            return match (byte, self.byte(1)) {
                (b'{', _) | (b'(', b'*') | (b'/', b'/') => match self.comment(switches) {
                    Some(lexeme) => lexeme,
                    None => continue,
                },
                (b'0'..=b'9', _) => self.decimal(),
                (b'&', next) if is_word_start(next) => {
                    self.position += 1;
                    Lexeme::EscapedWord(self.word())
                }
                (b'%', _) if matches!(switches.mode, Mode::Delphi | Mode::TurboPascal) => self.symbol(),
                (b'$' | b'%' | b'&', _) => self.prefixed_integer(),
                (b'\'' | b'#', _) => self.text_literal(switches),
                (b'^', _) if !after_operand && self.is_control_character() => self.text_literal(switches),
                _ if self.position == self.text.len() => Lexeme::End,
                _ => self.symbol(),
            };
        }
    }

    /// Skips what a false condition leaves out.
    pub fn next_directive(&mut self, switches: &Switches) -> Lexeme {
        while self.position < self.text.len() {
            self.start = self.position;
            match (self.byte(0), self.byte(1)) {
                (b'{', _) | (b'(', b'*') | (b'/', b'/') => {
                    if let Some(lexeme) = self.comment(switches) {
                        return lexeme;
                    }
                }
                (b'\'', _) => {
                    self.position += 1;
                    self.skip_until(|byte| matches!(byte, b'\'' | b'\n' | b'\r'));
                    self.skip(1);
                }
                _ => self.position += 1,
            }
        }
        Lexeme::End
    }

    /// Skips the routine body that began with the last lexeme, and returns a lexer that is about to read it.
    /// Does nothing if there is a directive in the way.
    pub fn skip_body(&mut self, switches: &Switches) -> Option<Lexer> {
        let body = Lexer { position: self.start, ..*self };
        let (mut position, mut extent, text) = (self.start, BodyExtent::START, self.text);
        loop {
            let (first, byte) = (position, *text.get(position)?);
            position += 1;
            let key = if byte <= b' ' {
                continue;
            } else if is_word_part(byte) || byte == b'&' {
                position = word_end(text, position);
                BodyExtent::key_of(&text[first..position])
            } else {
                match (byte, *text.get(position)?) {
                    (b';', _) => Key::Semicolon,
                    (b'{', _) | (b'(', b'*') | (b'/', b'/') => {
                        let mut ahead = Lexer { position: first, ..body };
                        if ahead.comment(switches).is_some() {
                            return None;
                        }
                        position = ahead.position;
                        continue;
                    }
                    (b'\'', _) => {
                        position += text[position..].iter().position(|&byte| byte == b'\'')? + 1;
                        Key::None
                    }
                    _ => Key::None,
                }
            };
            if extent.ends_with(key) {
                *self = Lexer { position, ..body };
                return Some(body);
            }
        }
    }

    fn skip_until(&mut self, is_last: impl Fn(u8) -> bool) {
        while self.position < self.text.len() && !is_last(self.text[self.position]) {
            self.position += 1;
        }
    }

    /// Skips a comment, and returns it if it is a directive or has no end.
    fn comment(&mut self, switches: &Switches) -> Option<Lexeme> {
        if self.byte(0) == b'/' {
            self.skip_until(|byte| byte == b'\n' || byte == b'\r');
            return None;
        }
        let (opening, closing): (&[u8], &[u8]) = if self.byte(0) == b'{' { (b"{", b"}") } else { (b"(*", b"*)") };
        self.position += opening.len();
        let first = self.position;
        let is_directive = self.byte(0) == b'$';
        let nests = switches.has(Flag::NestedComments);
        let mut depth = 1;
        while depth > 0 {
            self.skip_until(|byte| byte == opening[0] || byte == closing[0]);
            if self.position == self.text.len() {
                return Some(Lexeme::Invalid("this comment has no end"));
            } else if self.rest().starts_with(closing) {
                depth -= 1;
                self.position += closing.len();
            } else if nests && self.rest().starts_with(opening) && !self.rest().starts_with(b"(*)") {
                depth += 1;
                self.position += opening.len();
            } else {
                self.position += 1;
            }
        }
        let text = &self.text[..self.position - closing.len()];
        is_directive.then_some(Lexeme::Directive(Lexer {
            file: self.file,
            text,
            position: first + 1,
            start: self.start,
        }))
    }

    fn symbol(&mut self) -> Lexeme {
        let (key, length) = match (self.byte(0), self.byte(1)) {
            (b':', b'=') => (Key::Assign, 2),
            (b'+', b'=') => (Key::PlusAssign, 2),
            (b'-', b'=') => (Key::MinusAssign, 2),
            (b'*', b'=') => (Key::StarAssign, 2),
            (b'/', b'=') => (Key::SlashAssign, 2),
            (b'*', b'*') => (Key::Power, 2),
            (b'<', b'>') => (Key::NotEqual, 2),
            (b'<', b'=') => (Key::LessEqual, 2),
            (b'<', b'<') => (Key::Shl, 2),
            (b'>', b'<') => (Key::SymmetricDifference, 2),
            (b'.', b'.') => (Key::Range, 2),
            (b'(', b'.') => (Key::OpenBracket, 2),
            (b'.', b')') => (Key::CloseBracket, 2),
            // The parser joins `>=` and `>>`, because the `>` may close a list of type arguments.
            (b'>', _) => (Key::Greater, 1),
            (b'<', _) => (Key::Less, 1),
            (b'+', _) => (Key::Plus, 1),
            (b'-', _) => (Key::Minus, 1),
            (b'*', _) => (Key::Star, 1),
            (b'/', _) => (Key::Slash, 1),
            (b'=', _) => (Key::Equal, 1),
            (b'(', _) => (Key::OpenParen, 1),
            (b')', _) => (Key::CloseParen, 1),
            (b'[', _) => (Key::OpenBracket, 1),
            (b']', _) => (Key::CloseBracket, 1),
            (b'.', _) => (Key::Dot, 1),
            (b',', _) => (Key::Comma, 1),
            (b':', _) => (Key::Colon, 1),
            (b';', _) => (Key::Semicolon, 1),
            (b'^', _) => (Key::Caret, 1),
            (b'@', _) => (Key::At, 1),
            _ => {
                self.position += 1;
                if self.text[self.position - 1] == b'"' {
                    self.skip_until(|byte| matches!(byte, b'"' | b'\n' | b'\r'));
                    self.skip(1);
                    return Lexeme::Invalid("a string goes between single quotes");
                }
                let known = lookalike(&self.text[self.position - 1..]);
                self.skip_until(|byte| byte.is_ascii() && byte != 0);
                return Lexeme::Invalid(known.unwrap_or("this character cannot appear outside a string or comment"));
            }
        };
        self.position += length;
        Lexeme::Symbol(key)
    }

    /// Saturates far above any valid value. `None` if there is no digit.
    fn digits(&mut self, radix: u32) -> Option<i128> {
        let first = self.position;
        let mut value = 0i128;
        while let Some(digit) = char::from(self.byte(0)).to_digit(radix) {
            value = (value * i128::from(radix) + i128::from(digit)).min(1 << 80);
            self.position += 1;
        }
        (self.position > first).then_some(value)
    }

    fn radix_prefix(&mut self) -> u32 {
        let radix = match self.byte(0) {
            b'$' => 16,
            b'&' => 8,
            b'%' => 2,
            _ => return 10,
        };
        self.position += 1;
        radix
    }

    /// These spell the bits of an Int64, so `$FFFFFFFFFFFFFFFF` is -1.
    fn prefixed_integer(&mut self) -> Lexeme {
        let radix = self.radix_prefix();
        match self.digits(radix) {
            Some(value) if value <= i128::from(u64::MAX) => {
                Lexeme::Literal(Constant::Integer(i128::from(value as i64)))
            }
            Some(_) => Lexeme::Invalid("this number does not fit in 64 bits"),
            None => Lexeme::Invalid("this number has no digits"),
        }
    }

    fn decimal(&mut self) -> Lexeme {
        let value = self.digits(10).unwrap_or(0);
        let integer_end = self.position;
        let (next, after) = (self.byte(1), self.byte(2));
        let is_bare_exponent = matches!(next, b'e' | b'E') && matches!(after, b'0'..=b'9' | b'+' | b'-');
        // `1..2`, `(.1.)` and `1.ToString` hold integers.
        if self.byte(0) == b'.' && next != b'.' && next != b')' && (!is_word_start(next) || is_bare_exponent) {
            self.position += 1;
            self.digits(10);
        }
        if matches!(self.byte(0), b'e' | b'E') {
            let sign = usize::from(matches!(self.byte(1), b'+' | b'-'));
            if self.byte(1 + sign).is_ascii_digit() {
                self.position += 1 + sign;
                self.digits(10);
            } else if !is_word_start(self.byte(1)) {
                self.position += 1;
                return Lexeme::Invalid("this exponent has no digits");
            }
        }
        if self.position == integer_end && value <= i128::from(u64::MAX) {
            return Lexeme::Literal(Constant::Integer(value));
        }
        match std::str::from_utf8(&self.text[self.start..self.position]).unwrap_or("").parse::<f64>() {
            Ok(real) => Lexeme::Literal(Constant::Real(real)),
            Err(_) => Lexeme::Invalid("this is not a valid real number"),
        }
    }

    /// A lone `^M` could also be a pointer type, so that is left to the parser.
    fn is_control_character(&self) -> bool {
        match self.byte(1) {
            letter if letter.is_ascii_alphabetic() => matches!(self.byte(2), b'^' | b'#' | b'\''),
            b'_' | b'&' => !is_word_part(self.byte(2)),
            b'{' | b'^' => false,
            other => other.is_ascii_graphic(),
        }
    }

    /// text = { quoted | "#" number | "^" character }
    fn text_literal(&mut self, switches: &Switches) -> Lexeme {
        let mut units = Vec::new();
        let mut is_wide = false;
        loop {
            let outcome = match self.byte(0) {
                b'\'' => self.quoted(&mut units, switches.code_page == UTF8_CODE_PAGE),
                b'#' => self.character_code(&mut units),
                b'^' if self.byte(1).is_ascii_graphic() => {
                    units.push(u16::from(self.byte(1).to_ascii_uppercase() ^ 0x40));
                    self.position += 2;
                    Ok(false)
                }
                _ => break,
            };
            match outcome {
                Ok(piece_is_wide) => is_wide |= piece_is_wide,
                Err(message) => return Lexeme::Invalid(message),
            }
        }
        Lexeme::Literal(if is_wide {
            Constant::WideText(units.into())
        } else {
            Constant::Text(units.iter().map(|&unit| unit as u8).collect::<Vec<u8>>().into())
        })
    }

    /// Says whether the piece makes the literal wide.
    fn quoted(&mut self, units: &mut Vec<u16>, is_utf8: bool) -> Result<bool, &'static str> {
        let mut is_wide = false;
        loop {
            self.position += 1;
            let first = self.position;
            self.skip_until(|byte| matches!(byte, b'\'' | b'\n' | b'\r'));
            if self.byte(0) != b'\'' {
                return Err("this string has no closing quote on its line");
            }
            let bytes = &self.text[first..self.position];
            self.position += 1;
            if is_utf8 && !bytes.is_ascii() {
                let text = std::str::from_utf8(bytes).map_err(|_| "this string is not valid UTF-8")?;
                units.extend(text.encode_utf16());
                is_wide = true;
            } else {
                units.extend(bytes.iter().map(|&byte| u16::from(byte)));
            }
            if self.byte(0) != b'\'' {
                return Ok(is_wide);
            }
            units.push(u16::from(b'\''));
        }
    }

    fn character_code(&mut self, units: &mut Vec<u16>) -> Result<bool, &'static str> {
        self.position += 1;
        let radix = self.radix_prefix();
        let first = self.position;
        let code =
            self.digits(radix).filter(|&code| code <= 0x10ffff).ok_or("this is not a valid character code")? as u32;
        if code > 0xffff {
            units.push(0xd800 + ((code - 0x10000) >> 10) as u16);
            units.push(0xdc00 + (code & 0x3ff) as u16);
        } else {
            units.push(code as u16);
        }
        Ok(code > 255 || (code > 127 && self.position - first > if radix == 16 { 2 } else { 3 }))
    }
}
