//! Cuts the text form into words, strings and punctuation.

use crate::diagnostics::Diagnostic;
use crate::source::{SourceFile, Span};

pub type Parsed<T> = Result<T, Diagnostic>;

pub struct Scanner {
    file: &'static SourceFile,
    /// Always at the start of a token, or at the end of the file.
    position: usize,
}

pub fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'-' | b'$')
}

impl Scanner {
    pub fn new(file: &'static SourceFile) -> Self {
        let mut scanner = Self { file, position: 0 };
        scanner.advance(if file.text.starts_with(b"\xef\xbb\xbf") { 3 } else { 0 });
        scanner
    }

    pub fn at_end(&self) -> bool {
        self.rest().is_empty()
    }

    pub fn span(&self) -> Span {
        self.file.span(self.position, self.position + self.peek_word().len())
    }

    pub fn expected<T>(&self, what: &str) -> Parsed<T> {
        Err(Diagnostic::error(self.span(), format!("expected {what}")))
    }

    pub fn is_at(&self, punctuation: &str) -> bool {
        self.rest().starts_with(punctuation.as_bytes())
    }

    /// Takes a whole word, or punctuation.
    pub fn eat(&mut self, token: &str) -> bool {
        let is_there = if token.bytes().all(is_word_byte) { self.peek_word() == token } else { self.is_at(token) };
        if is_there {
            self.advance(token.len());
        }
        is_there
    }

    pub fn expect(&mut self, token: &str) -> Parsed<()> {
        if self.eat(token) { Ok(()) } else { self.expected(&format!("`{token}`")) }
    }

    /// Empty unless a word comes next.
    pub fn peek_word(&self) -> &'static str {
        let rest = self.rest();
        let length = rest.iter().position(|&byte| !is_word_byte(byte)).unwrap_or(rest.len());
        std::str::from_utf8(&rest[..length]).expect("words are ASCII")
    }

    /// Takes the next word if `recognise` does.
    pub fn eat_word<T>(&mut self, recognise: impl FnOnce(&'static str) -> Option<T>) -> Option<T> {
        let word = self.peek_word();
        let meaning = recognise(word).filter(|_| !word.is_empty())?;
        self.advance(word.len());
        Some(meaning)
    }

    pub fn word<T>(&mut self, what: &str, recognise: impl FnOnce(&'static str) -> Option<T>) -> Parsed<T> {
        match self.eat_word(recognise) {
            Some(meaning) => Ok(meaning),
            None => self.expected(what),
        }
    }

    pub fn number<T: std::str::FromStr>(&mut self) -> Parsed<T> {
        self.word("a number in range", |word| word.parse().ok())
    }

    /// `"…"`, in which a backslash and two hex digits stand for a byte.
    pub fn string(&mut self) -> Parsed<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut rest = &self.rest()[1..];
        loop {
            rest = match rest {
                [b'"', after @ ..] => {
                    self.advance(self.rest().len() - after.len());
                    return Ok(bytes);
                }
                [b'\\', high, low, after @ ..] => {
                    let (Some(high), Some(low)) = (char::from(*high).to_digit(16), char::from(*low).to_digit(16))
                    else {
                        return self.expected("two hex digits after each backslash");
                    };
                    bytes.push((high * 16 + low) as u8);
                    after
                }
                [byte, after @ ..] if *byte != b'\n' => {
                    bytes.push(*byte);
                    after
                }
                _ => return self.expected("a string that ends on its line"),
            };
        }
    }

    fn rest(&self) -> &'static [u8] {
        &self.file.text[self.position..]
    }

    fn advance(&mut self, bytes: usize) {
        self.position += bytes;
        loop {
            self.position += match self.rest() {
                [b'/', b'/', ..] => self.rest().iter().position(|&byte| byte == b'\n').unwrap_or(self.rest().len()),
                [byte, ..] if byte.is_ascii_whitespace() => 1,
                _ => return,
            };
        }
    }
}
