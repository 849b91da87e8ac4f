//! Splits source text into tokens. Literals are read in `literal`.
//!
//! Comments are dropped, except that documentation in a macro's arguments becomes the `#[doc = ".."]` that macros expect.

use super::token::{Token, TokenBuffer, TokenKind, Tokens};
use super::{MAX_NESTING, too_deep};
use crate::diagnostics::{Diagnostic, Reported, lookalike};
use crate::session::Session;
use crate::source::{SourceFile, Span};
use crate::support::Names;

/// If `folds`, the braces of each function, impl and trait become one `Folded` token, and cost next to nothing.
pub fn lex_file(
    session: &Session,
    names: &mut Names,
    file: &'static SourceFile,
    folds: bool,
) -> Result<Tokens, Reported> {
    session.require_text(file)?;
    let mut lexer = Lexer::new(names, checked_text(session, file.text, file.start)?, file.start);
    lexer.skip_preamble();
    lexer.all(session, folds)
}

/// Lexes `tokens` if they are one `Folded` token.
pub fn unfold(session: &Session, names: &mut Names, tokens: Tokens, folds: bool) -> Result<Tokens, Reported> {
    let [Token { kind: TokenKind::Folded, span, .. }] = tokens else { return Ok(tokens) };
    let file = session.sources.file_at(span.start).ok_or(Reported)?;
    let bytes = &file.text[(span.start - file.start) as usize..(span.end - file.start) as usize];
    Lexer::new(names, checked_text(session, bytes, span.start)?, span.start).all(session, folds)
}

fn checked_text(session: &Session, bytes: &'static [u8], base: u32) -> Result<&'static str, Reported> {
    std::str::from_utf8(bytes).map_err(|error| {
        let start = base + error.valid_up_to() as u32;
        session.diagnostics.error(Span { start, end: start + 1 }, "this file is not valid UTF-8")
    })
}

/// Watches the tokens go by, to tell which braces can be folded. Nothing inside a macro can.
#[derive(Default)]
struct Folding {
    /// The depth of the function, impl or trait whose head is being read.
    head: Option<usize>,
    /// The depth just inside the macro call or definition being read.
    in_macro: Option<usize>,
}

impl Folding {
    fn starts_body(&mut self, kind: TokenKind, before: &TokenBuffer) -> bool {
        use TokenKind::*;
        let depth = before.depth();
        let back = |count: usize| before.tokens.len().checked_sub(count).map_or(End, |index| before.tokens[index].kind);
        if self.in_macro.is_some_and(|inside| depth >= inside) {
            return false;
        }
        self.in_macro = None;
        match kind {
            Identifier if matches!(back(1), Fn | Trait) => self.head = Some(depth),
            Impl if self.head.is_none() => self.head = Some(depth),
            Semicolon if self.head == Some(depth) => self.head = None,
            OpenBrace if self.head == Some(depth) && back(1) != Less => return self.head.take().is_some(),
            OpenParen | OpenBracket | OpenBrace if back(1) == Bang || back(2) == Bang => {
                self.in_macro = Some(depth + 1)
            }
            _ => {}
        }
        false
    }
}

fn check_closer(session: &Session, open: Option<Token>, close: Token) -> Result<(), Reported> {
    let found = close.kind.text();
    let problem = match open {
        Some(open) if open.kind.closer() == close.kind => return Ok(()),
        None if close.kind == TokenKind::End => return Ok(()),
        None => Diagnostic::error(close.span, format!("this `{found}` closes nothing")),
        Some(open) if close.kind == TokenKind::End => {
            Diagnostic::error(open.span, format!("this `{}` is never closed", open.kind.text()))
        }
        Some(open) => {
            Diagnostic::error(close.span, format!("expected `{}`, found `{found}`", open.kind.closer().text()))
                .note(open.span, "it was opened here")
        }
    };
    session.diagnostics.report(problem);
    Err(Reported)
}

type Lexed<T> = Result<T, (Span, &'static str)>;

pub struct Lexer<'a> {
    names: &'a mut Names,
    text: &'static str,
    /// The position of the text's first byte.
    base: u32,
    /// Where the current token or comment starts.
    start: usize,
    at: usize,
    /// In `pair.0.1` the digits are two fields and not a fraction.
    after_dot: bool,
}

/// Braces, and whatever starts a comment or literal that may hide one.
static MATTERS_WHEN_SKIPPING: [bool; 256] = {
    let mut table = [false; 256];
    table[b'{' as usize] = true;
    table[b'}' as usize] = true;
    table[b'/' as usize] = true;
    table[b'"' as usize] = true;
    table[b'\'' as usize] = true;
    table
};

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

impl<'a> Lexer<'a> {
    pub fn new(names: &'a mut Names, text: &'static str, base: u32) -> Self {
        Self { names, text, base, start: 0, at: 0, after_dot: false }
    }

    fn all(mut self, session: &Session, folds: bool) -> Result<Tokens, Reported> {
        let report = |(span, message): (Span, &str)| session.diagnostics.error(span, message);
        let (mut buffer, mut folding) = (TokenBuffer::default(), Folding::default());
        buffer.tokens.reserve(self.text.len() / if folds { 16 } else { 5 });
        // The depth of the outermost macro call that is open.
        let mut call_depth = usize::MAX;
        loop {
            if buffer.depth() > call_depth {
                self.documentation(&mut buffer).map_err(report)?;
            } else {
                call_depth = usize::MAX;
            }
            let mut token = self.next_token().map_err(report)?;
            if !folds
                && token.kind.is_open()
                && let [.., Token { kind: TokenKind::Identifier, .. }, Token { kind: TokenKind::Bang, .. }] =
                    buffer.tokens[..]
            {
                call_depth = call_depth.min(buffer.depth());
            }
            if token.kind.is_close() {
                check_closer(session, buffer.innermost_open(), token)?;
                if token.kind == TokenKind::End {
                    return Ok(buffer.finish());
                }
            } else if buffer.depth() > MAX_NESTING as usize {
                return Err(too_deep(session, token.span));
            } else if folds && folding.starts_body(token.kind, &buffer) {
                self.skip_braces().map_err(report)?;
                token = Token::new(TokenKind::Folded, 0, token.span.to(self.span()));
            }
            buffer.push(token);
        }
    }

    /// Skips the comments ahead, and appends an attribute for each that documents what follows it.
    fn documentation(&mut self, buffer: &mut TokenBuffer) -> Lexed<()> {
        while self.skip_comment()? {
            let comment = &self.text[self.start..self.at];
            let line = comment.strip_prefix("///").filter(|text| !text.starts_with('/'));
            let block = comment
                .strip_prefix("/**")
                .filter(|text| !text.starts_with('*'))
                .and_then(|text| text.strip_suffix("*/"));
            let Some(text) = line.map(|text| text.trim_end_matches('\r')).or(block) else { continue };
            let literal = format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""));
            for (kind, value) in [
                (TokenKind::Hash, 0),
                (TokenKind::OpenBracket, 0),
                (TokenKind::Identifier, self.names.intern_static("doc").0),
                (TokenKind::Equal, 0),
                (TokenKind::Quoted, self.names.intern(&literal).0),
                (TokenKind::CloseBracket, 0),
            ] {
                buffer.push(Token::new(kind, value, self.span()));
            }
        }
        Ok(())
    }

    /// Goes past the `}` that closes the `{` just read.
    fn skip_braces(&mut self) -> Lexed<()> {
        let (bytes, open) = (self.text.as_bytes(), self.start);
        let mut depth = 1;
        while let Some(distance) = bytes[self.at..].iter().position(|&byte| MATTERS_WHEN_SKIPPING[usize::from(byte)]) {
            self.at += distance;
            if bytes[self.at] == b'"' {
                // Back up over any prefix, such as `r#`.
                self.at -=
                    bytes[..self.at].iter().rev().take_while(|&&byte| byte == b'#' || is_word_byte(byte)).count();
            }
            match self.next_token()?.kind {
                TokenKind::OpenBrace => depth += 1,
                TokenKind::CloseBrace if depth == 1 => return Ok(()),
                TokenKind::CloseBrace => depth -= 1,
                _ if self.peek(0) == b'"' => self.quoted(b'"').map(drop)?,
                _ => {}
            }
        }
        self.start = open;
        self.fail("this `{` is never closed")
    }

    pub fn next_token(&mut self) -> Lexed<Token> {
        self.skip_blanks()?;
        let (kind, value) = match self.peek(0) {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' | 0x80.. => self.word()?,
            b'0'..=b'9' => self.number(),
            b'"' => self.quoted(b'"')?,
            b'\'' => self.character_or_lifetime()?,
            _ if self.at == self.text.len() => (TokenKind::End, 0),
            _ => (self.symbol()?, 0),
        };
        self.after_dot = kind == TokenKind::Dot;
        Ok(Token::new(kind, value, self.span()))
    }

    /// Zero past the end.
    fn peek(&self, ahead: usize) -> u8 {
        let bytes = self.text.as_bytes();
        if self.at + ahead < bytes.len() { bytes[self.at + ahead] } else { 0 }
    }

    fn span(&self) -> Span {
        Span { start: self.base + self.start as u32, end: self.base + self.at as u32 }
    }

    fn fail<T>(&self, message: &'static str) -> Lexed<T> {
        Err((self.span(), message))
    }

    fn stray_character<T>(&self) -> Lexed<T> {
        self.fail(lookalike(&self.text.as_bytes()[self.start..]).unwrap_or("this character cannot start a token"))
    }

    fn spelled(&mut self, kind: TokenKind) -> (TokenKind, u32) {
        (kind, self.names.intern_static(&self.text[self.start..self.at]).0)
    }

    /// Skips a byte order mark and a `#!` interpreter line.
    fn skip_preamble(&mut self) {
        if self.text.starts_with('\u{feff}') {
            self.at = 3;
        }
        if self.text[self.at..].strip_prefix("#!").is_some_and(|rest| !rest.trim_start().starts_with('[')) {
            self.skip_line();
        }
    }

    fn skip_line(&mut self) {
        let rest = &self.text.as_bytes()[self.at..];
        self.at += rest.iter().position(|&byte| byte == b'\n').unwrap_or(rest.len());
    }

    fn skip_blanks(&mut self) -> Lexed<()> {
        while self.skip_comment()? {}
        Ok(())
    }

    /// Skips white space, and then one comment if there is one.
    #[inline(always)]
    fn skip_comment(&mut self) -> Lexed<bool> {
        while matches!(self.peek(0), b' ' | b'\t'..=b'\r') {
            self.at += 1;
        }
        self.start = self.at;
        match (self.peek(0), self.peek(1)) {
            (b'/', b'/') => self.skip_line(),
            (b'/', b'*') => self.skip_block_comment()?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn skip_block_comment(&mut self) -> Lexed<()> {
        let mut depth = 0;
        while self.at < self.text.len() {
            match (self.peek(0), self.peek(1)) {
                (b'/', b'*') => (depth, self.at) = (depth + 1, self.at + 2),
                (b'*', b'/') => (depth, self.at) = (depth - 1, self.at + 2),
                _ => self.at += 1,
            }
            if depth == 0 {
                return Ok(());
            }
        }
        self.fail("this comment is never closed")
    }

    fn skip_word(&mut self) {
        loop {
            while is_word_byte(self.peek(0)) {
                self.at += 1;
            }
            if self.peek(0) < 0x80 {
                return;
            }
            match self.text[self.at..].chars().next() {
                Some(letter) if letter.is_alphanumeric() => self.at += letter.len_utf8(),
                _ => return,
            }
        }
    }

    /// An identifier, a keyword, or a literal that starts with a letter.
    fn word(&mut self) -> Lexed<(TokenKind, u32)> {
        self.skip_word();
        if self.at == self.start {
            return self.stray_character();
        }
        let word = &self.text[self.start..self.at];
        match (self.peek(0), word) {
            (b'#', "r") if is_word_byte(self.peek(1)) => {
                self.at += 1;
                self.skip_word();
                Ok((TokenKind::Identifier, self.names.intern_static(&self.text[self.start + 2..self.at]).0))
            }
            (b'#' | b'"', "r" | "br" | "cr") => self.raw_string(),
            (b'"', "b" | "c") => self.quoted(b'"'),
            (b'\'', "b") => self.quoted(b'\''),
            _ => {
                let name = self.names.intern_static(word);
                Ok((TokenKind::of_word(name), name.0))
            }
        }
    }

    fn number(&mut self) -> (TokenKind, u32) {
        let is_decimal = !(self.peek(0) == b'0' && matches!(self.peek(1), b'x' | b'o' | b'b'));
        if is_decimal && !self.after_dot {
            self.skip_digits();
            let next = self.peek(1);
            if self.peek(0) == b'.' && next != b'.' && (next.is_ascii_digit() || !is_word_byte(next)) {
                self.at += 1;
                self.skip_digits();
            }
            if matches!(self.peek(0), b'e' | b'E') && matches!(self.peek(1), b'+' | b'-') {
                self.at += 2;
            }
        }
        self.skip_word();
        self.spelled(TokenKind::Number)
    }

    fn skip_digits(&mut self) {
        while matches!(self.peek(0), b'0'..=b'9' | b'_') {
            self.at += 1;
        }
    }

    fn quoted(&mut self, quote: u8) -> Lexed<(TokenKind, u32)> {
        self.at += 1;
        while self.at < self.text.len() {
            let byte = self.peek(0);
            self.at += if byte == b'\\' { 2 } else { 1 };
            if byte == quote {
                return Ok(self.spelled(TokenKind::Quoted));
            }
            if byte == b'\n' && quote == b'\'' {
                break;
            }
        }
        self.fail("this literal is never closed")
    }

    fn raw_string(&mut self) -> Lexed<(TokenKind, u32)> {
        let hashes = self.text[self.at..].bytes().take_while(|&byte| byte == b'#').count();
        if self.peek(hashes) != b'"' || hashes > 255 {
            return self.fail("a raw string starts with at most 255 `#` and then `\"`");
        }
        self.at += hashes + 1;
        while self.at < self.text.len() {
            self.at += 1;
            if self.text.as_bytes()[self.at - 1] == b'"' && (0..hashes).all(|ahead| self.peek(ahead) == b'#') {
                self.at += hashes;
                return Ok(self.spelled(TokenKind::Quoted));
            }
        }
        self.fail("this literal is never closed")
    }

    fn character_or_lifetime(&mut self) -> Lexed<(TokenKind, u32)> {
        self.at += 1;
        self.skip_word();
        if self.at > self.start + 1 && self.peek(0) != b'\'' {
            return Ok(self.spelled(TokenKind::Lifetime));
        }
        self.at = self.start;
        self.quoted(b'\'')
    }

    fn symbol(&mut self) -> Lexed<TokenKind> {
        use TokenKind::*;
        let (kind, len) = match (self.peek(0), self.peek(1)) {
            (b'(', _) => (OpenParen, 1),
            (b')', _) => (CloseParen, 1),
            (b'[', _) => (OpenBracket, 1),
            (b']', _) => (CloseBracket, 1),
            (b'{', _) => (OpenBrace, 1),
            (b'}', _) => (CloseBrace, 1),
            (b',', _) => (Comma, 1),
            (b';', _) => (Semicolon, 1),
            (b'#', _) => (Hash, 1),
            (b'$', _) => (Dollar, 1),
            (b'?', _) => (Question, 1),
            (b'@', _) => (At, 1),
            (b'~', _) => (Tilde, 1),
            (b':', b':') => (PathSeparator, 2),
            (b':', _) => (Colon, 1),
            (b'.', b'.') if self.peek(2) == b'.' => (DotDotDot, 3),
            (b'.', b'.') => self.maybe_with_equal(2, DotDot, DotDotEqual),
            (b'.', _) => (Dot, 1),
            (b'-', b'>') => (Arrow, 2),
            (b'=', b'>') => (FatArrow, 2),
            (b'&', b'&') => (AmpAmp, 2),
            (b'|', b'|') => (PipePipe, 2),
            (b'<', b'<') => self.maybe_with_equal(2, LessLess, LessLessEqual),
            (b'>', b'>') => self.maybe_with_equal(2, GreaterGreater, GreaterGreaterEqual),
            (b'<', _) => self.maybe_with_equal(1, Less, LessEqual),
            (b'>', _) => self.maybe_with_equal(1, Greater, GreaterEqual),
            (b'=', _) => self.maybe_with_equal(1, Equal, EqualEqual),
            (b'!', _) => self.maybe_with_equal(1, Bang, BangEqual),
            (b'+', _) => self.maybe_with_equal(1, Plus, PlusEqual),
            (b'-', _) => self.maybe_with_equal(1, Minus, MinusEqual),
            (b'*', _) => self.maybe_with_equal(1, Star, StarEqual),
            (b'/', _) => self.maybe_with_equal(1, Slash, SlashEqual),
            (b'%', _) => self.maybe_with_equal(1, Percent, PercentEqual),
            (b'^', _) => self.maybe_with_equal(1, Caret, CaretEqual),
            (b'&', _) => self.maybe_with_equal(1, Amp, AmpEqual),
            (b'|', _) => self.maybe_with_equal(1, Pipe, PipeEqual),
            _ => return self.stray_character(),
        };
        self.at += len;
        Ok(kind)
    }

    fn maybe_with_equal(&self, len: usize, plain: TokenKind, with_equal: TokenKind) -> (TokenKind, usize) {
        if self.peek(len) == b'=' { (with_equal, len + 1) } else { (plain, len) }
    }
}
