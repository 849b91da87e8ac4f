//! Works out the value of a literal token.

use std::str::Chars;

use super::token::{Token, TokenKind};
use crate::rust::hir::{Literal, Primitive};
use crate::support::Names;

type Read<T> = Result<T, &'static str>;

/// The token's kind must satisfy `is_literal`.
pub fn value(names: &Names, token: Token) -> Read<Literal> {
    let text = token.text(names);
    match token.kind {
        TokenKind::Number => number(text),
        TokenKind::Quoted => quoted(text),
        TokenKind::Text => Ok(Literal::Str(text)),
        kind => Ok(Literal::Bool(kind == TokenKind::True)),
    }
}

fn number(text: &'static str) -> Read<Literal> {
    let (radix, text) = match text.as_bytes() {
        [b'0', b'x', ..] => (16, &text[2..]),
        [b'0', b'o', ..] => (8, &text[2..]),
        [b'0', b'b', ..] => (2, &text[2..]),
        _ => (10, text),
    };
    let starts_suffix = |byte: u8| byte == b'i' || byte == b'u' || (byte == b'f' && radix == 10);
    let (digits, suffix) = text.split_at(text.bytes().position(starts_suffix).unwrap_or(text.len()));
    let suffix = match suffix {
        "" => None,
        _ => Some(Primitive::from_name(suffix).ok_or("this number has an unknown suffix")?),
    };
    let has_fraction = radix == 10 && digits.bytes().any(|byte| matches!(byte, b'.' | b'e' | b'E'));
    if has_fraction || suffix.is_some_and(Primitive::is_float) {
        return float(digits, suffix);
    }
    let mut value = None;
    for digit in digits.chars().filter(|&digit| digit != '_') {
        let digit = digit.to_digit(radix).ok_or("this number has an invalid digit or an unknown suffix")?;
        let sum = value.unwrap_or(0u128).checked_mul(radix.into()).and_then(|high| high.checked_add(digit.into()));
        value = Some(sum.ok_or("this integer literal is too large")?);
    }
    Ok(Literal::Integer(value.ok_or("this number has no digits")?, suffix))
}

fn float(digits: &'static str, suffix: Option<Primitive>) -> Read<Literal> {
    let digits: &'static str = if digits.contains('_') { digits.replace('_', "").leak() } else { digits };
    if digits.parse::<f64>().is_err() || suffix.is_some_and(Primitive::is_integer) {
        return Err("this is not a valid floating-point literal");
    }
    Ok(Literal::Float(digits, suffix))
}

fn quoted(text: &'static str) -> Read<Literal> {
    if text.starts_with('c') {
        return Err("a C string literal is not supported");
    }
    let is_bytes = text.starts_with('b');
    let text = &text[usize::from(is_bytes)..];
    let is_raw = text.starts_with('r');
    let text = text[usize::from(is_raw)..].trim_matches('#');
    let written = &text[1..text.len() - 1];
    if is_bytes && !written.is_ascii() {
        return Err("a byte literal holds only ASCII characters and escapes");
    }
    let is_plain = !written.bytes().any(|byte| byte == b'\r' || (byte == b'\\' && !is_raw));
    let content: &'static str = if is_plain { written } else { unescape(written, is_raw, is_bytes)?.leak() };
    if text.starts_with('"') {
        let bytes = || content.chars().map(|byte| byte as u8).collect::<Vec<u8>>().leak();
        return Ok(if is_bytes { Literal::ByteStr(bytes()) } else { Literal::Str(content) });
    }
    let mut characters = content.chars();
    match (characters.next(), characters.next()) {
        (Some(byte), None) if is_bytes => Ok(Literal::Integer(u32::from(byte).into(), Some(Primitive::U8))),
        (Some(character), None) => Ok(Literal::Char(character)),
        _ => Err("a character literal holds exactly one character"),
    }
}

/// In a byte literal each character of the result stands for one byte.
fn unescape(written: &str, is_raw: bool, is_bytes: bool) -> Read<String> {
    let mut content = String::with_capacity(written.len());
    let mut rest = written.chars();
    while let Some(character) = rest.next() {
        match character {
            '\r' if rest.as_str().starts_with('\n') => {}
            '\r' => return Err("a literal cannot hold a bare carriage return"),
            '\\' if !is_raw && matches!(rest.as_str().as_bytes().first(), Some(b'\n' | b'\r')) => {
                rest = rest.as_str().trim_start_matches([' ', '\t', '\n', '\r']).chars();
            }
            '\\' if !is_raw => content.push(escape(&mut rest, is_bytes).ok_or("this literal has an invalid escape")?),
            _ => content.push(character),
        }
    }
    Ok(content)
}

/// Reads what follows a backslash.
fn escape(rest: &mut Chars, is_bytes: bool) -> Option<char> {
    match rest.next()? {
        'n' => Some('\n'),
        'r' => Some('\r'),
        't' => Some('\t'),
        '0' => Some('\0'),
        itself @ ('\\' | '\'' | '"') => Some(itself),
        'x' => {
            let code = rest.next()?.to_digit(16)? * 16 + rest.next()?.to_digit(16)?;
            char::from_u32(code).filter(|_| is_bytes || code < 0x80)
        }
        'u' if !is_bytes => {
            let (digits, after) = rest.as_str().strip_prefix('{')?.split_once('}')?;
            *rest = after.chars();
            char::from_u32(u32::from_str_radix(&digits.replace('_', ""), 16).ok()?)
        }
        _ => None,
    }
}
