//! `format_args!`: turns a format string into the byte template that `std::fmt::Arguments` interprets.
//!
//! The template is the text itself, with each placeholder as bytes that UTF-8 never uses: `FF index`, or, with options,
//! `FE index:u16 flags:u8 kinds:u8 align:u8 fill:u32 width:u16 precision:u16`, little-endian.

use super::Expander;
use super::writer::Writer;
use crate::rust::hir::Crate;
use crate::rust::syntax::parser::Parsed;
use crate::rust::syntax::token::{Token, TokenKind, Tokens, unwrap_fragment};
use crate::source::Span;
use crate::support::{Name, Names};

const PLAIN_PLACEHOLDER: u8 = 0xff;
const FULL_PLACEHOLDER: u8 = 0xfe;

/// The flags in the order in which they are written, with their bits. `-` is accepted and means nothing.
const FLAGS: [(char, u8); 3] = [('+', 1), ('-', 0), ('#', 2)];
const ZERO_FLAG: u8 = 4;

/// Each way to format a value: its letters, its constructor in `std::fmt::Argument`, and its flag.
const TRAITS: [(&str, &str, u8); 11] = [
    ("", "display", 0),
    ("?", "debug", 0),
    ("x?", "debug", 8),
    ("X?", "debug", 16),
    ("x", "lower_hex", 0),
    ("X", "upper_hex", 0),
    ("o", "octal", 0),
    ("b", "binary", 0),
    ("e", "lower_exp", 0),
    ("E", "upper_exp", 0),
    ("p", "pointer", 0),
];

struct Argument {
    name: Option<Name>,
    expr: Tokens,
}

/// A width or precision.
#[derive(Clone, Copy, Default)]
struct Count {
    /// Bit 0: it is present. Bit 1: `value` is the index of a slot.
    kind: u8,
    value: u16,
}

struct Format<'a> {
    names: &'a mut Names,
    /// The format string's token, whose context the names inside it share.
    literal: Token,
    rest: &'static str,
    arguments: Vec<Argument>,
    /// How many of `arguments` were written after the string; the others are named inside it.
    written: usize,
    next_positional: usize,
    /// The argument and constructor of each entry of the run-time array.
    slots: Vec<(usize, &'static str)>,
    template: Vec<u8>,
}

impl Expander<'_> {
    pub(super) fn format_args(&mut self, arguments: &[Tokens], origin: Crate, span: Span) -> Parsed<Tokens> {
        let Some((&string, values)) = arguments.split_first() else {
            return Err(self.error(span, "expected a format string"));
        };
        let (session, rest, literal) = (self.session, self.string(string)?, unwrap_fragment(string)[0]);
        let mut format = Format {
            names: &mut self.names,
            literal,
            rest,
            arguments: values.iter().map(|&tokens| argument(tokens)).collect(),
            written: values.len(),
            next_positional: 0,
            slots: Vec::new(),
            template: Vec::new(),
        };
        format.parse().map_err(|message| session.diagnostics.error(literal.span, message))?;
        if let Some(unused) = (0..format.written).find(|&index| format.slots.iter().all(|slot| slot.0 != index)) {
            return Err(session
                .diagnostics
                .error(values[unused][0].span, "the format string never uses this argument"));
        }
        Ok(format.write(origin, span))
    }
}

/// `(name =)? expr`
fn argument(tokens: Tokens) -> Argument {
    match tokens {
        [name, equal, expr @ ..] if name.kind == TokenKind::Identifier && equal.kind == TokenKind::Equal => {
            Argument { name: Some(name.name()), expr }
        }
        expr => Argument { name: None, expr },
    }
}

impl Format<'_> {
    fn eat(&mut self, character: char) -> bool {
        self.rest.strip_prefix(character).map(|rest| self.rest = rest).is_some()
    }

    fn take_while(&mut self, keep: impl Fn(char) -> bool) -> &'static str {
        let (taken, rest) = self.rest.split_at(self.rest.find(|character| !keep(character)).unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }

    fn word(&mut self) -> &'static str {
        self.take_while(|character| character.is_alphanumeric() || character == '_')
    }

    fn parse(&mut self) -> Result<(), String> {
        loop {
            let text = self.take_while(|character| character != '{' && character != '}');
            self.template.extend_from_slice(text.as_bytes());
            let Some(brace) = self.rest.chars().next() else { return Ok(()) };
            self.eat(brace);
            if self.eat(brace) {
                self.template.push(brace as u8);
            } else if brace == '{' {
                self.placeholder()?;
            } else {
                return Err("this format string has an unmatched `}`; write `}}` for a brace".to_string());
            }
        }
    }

    /// `argument? (: (fill? align)? +? #? 0? width? (. precision)? trait)? }`
    fn placeholder(&mut self) -> Result<(), String> {
        let reference = self.word();
        let (mut fill, mut align, mut flags) = (' ', 0, 0);
        let (mut width, mut precision, mut letters) = (Count::default(), Count::default(), "");
        self.take_while(char::is_whitespace);
        if self.eat(':') {
            (fill, align) = self.alignment();
            flags = self.flags();
            width = self.count()?;
            if self.eat('.') {
                precision = if self.eat('*') { self.count_argument("")? } else { self.count()? };
            }
            letters = self.take_while(|character| character.is_alphabetic() || character == '?');
            self.take_while(char::is_whitespace);
        }
        if !self.eat('}') {
            return Err("expected `}` in this format string; write `{{` for a brace".to_string());
        }
        let &(_, constructor, flag) = TRAITS
            .iter()
            .find(|entry| entry.0 == letters)
            .ok_or_else(|| format!("unknown format trait `{letters}`"))?;
        let slot = self.slot(reference, constructor)?;
        let options = [flags | flag, width.kind | precision.kind << 2, align];
        if options == [0; 3] && slot < 256 {
            self.template.extend_from_slice(&[PLAIN_PLACEHOLDER, slot as u8]);
            return Ok(());
        }
        self.template.push(FULL_PLACEHOLDER);
        self.template.extend_from_slice(&slot.to_le_bytes());
        self.template.extend_from_slice(&options);
        self.template.extend_from_slice(&u32::from(fill).to_le_bytes());
        self.template.extend_from_slice(&width.value.to_le_bytes());
        self.template.extend_from_slice(&precision.value.to_le_bytes());
        Ok(())
    }

    /// `(fill? (< | ^ | >))?`, with the alignments numbered from 1
    fn alignment(&mut self) -> (char, u8) {
        let number = |character: Option<char>| Some("<^>".find(character?)? as u8 + 1);
        let mut characters = self.rest.chars();
        let first = characters.next();
        if let (Some(fill), Some(align)) = (first, number(characters.next())) {
            self.rest = characters.as_str();
            return (fill, align);
        }
        let align = number(first).unwrap_or(0);
        self.rest = &self.rest[usize::from(align != 0)..];
        (' ', align)
    }

    fn flags(&mut self) -> u8 {
        let mut flags = 0;
        for (character, bit) in FLAGS {
            flags |= if self.eat(character) { bit } else { 0 };
        }
        if !self.rest.starts_with("0$") && self.eat('0') { flags | ZERO_FLAG } else { flags }
    }

    /// `(digits | argument $)?`
    fn count(&mut self) -> Result<Count, String> {
        let before = self.rest;
        let reference = self.word();
        if !reference.is_empty() && self.eat('$') {
            return self.count_argument(reference);
        }
        self.rest = before;
        match self.take_while(|character| character.is_ascii_digit()) {
            "" => Ok(Count::default()),
            digits => Ok(Count { kind: 1, value: digits.parse().map_err(|_| format!("{digits} is more than 65535"))? }),
        }
    }

    fn count_argument(&mut self, reference: &'static str) -> Result<Count, String> {
        Ok(Count { kind: 3, value: self.slot(reference, "count")? })
    }

    fn slot(&mut self, reference: &'static str, constructor: &'static str) -> Result<u16, String> {
        let slot = (self.argument_index(reference)?, constructor);
        let index = self.slots.iter().position(|known| *known == slot).unwrap_or(self.slots.len());
        if index == self.slots.len() {
            self.slots.push(slot);
        }
        u16::try_from(index).map_err(|_| "this format string has more than 65536 arguments".to_string())
    }

    /// `reference` is a name, a number, or empty for the next argument.
    fn argument_index(&mut self, reference: &'static str) -> Result<usize, String> {
        if reference.starts_with(|character: char| !character.is_ascii_digit()) {
            let name = self.names.intern_static(reference);
            if let Some(index) = self.arguments.iter().position(|argument| argument.name == Some(name)) {
                return Ok(index);
            }
            let variable = Token { kind: TokenKind::of_word(name), value: name.0, ..self.literal };
            self.arguments.push(Argument { name: Some(name), expr: vec![variable].leak() });
            return Ok(self.arguments.len() - 1);
        }
        let index = if reference.is_empty() { self.next_positional } else { reference.parse().unwrap_or(usize::MAX) };
        self.next_positional += usize::from(reference.is_empty());
        if index >= self.written {
            return Err(format!("this format string needs more than the {} argument(s) given", self.written));
        }
        Ok(index)
    }

    fn write(self, origin: Crate, span: Span) -> Tokens {
        let mut writer = Writer::new(self.names, origin, span);
        if self.slots.is_empty() {
            let text = String::from_utf8_lossy(&self.template);
            return writer.code("$::fmt::Arguments::text(").string(&text).code(")").finish();
        }
        writer.code("$::fmt::Arguments::new(").byte_string(&self.template).code(", &");
        // Written arguments must be evaluated once each, and in order.
        let written = self.slots.iter().map(|slot| slot.0).filter(|&index| index < self.written);
        let is_direct = written.enumerate().all(|(position, index)| position == index);
        if !is_direct {
            writer.code("match (");
            for argument in &self.arguments {
                writer.code("&").expr(argument.expr).code(",");
            }
            writer.code(") { arguments =>");
        }
        writer.code("[");
        for &(index, constructor) in &self.slots {
            let expr = self.arguments[index].expr;
            writer.span = expr[0].span;
            writer.code("$::fmt::Argument::").code(constructor);
            if is_direct {
                writer.code("(&").expr(expr);
            } else {
                writer.code("(arguments.").spell(TokenKind::Number, &index.to_string());
            }
            writer.code("),");
        }
        writer.span = span;
        writer.code(if is_direct { "])" } else { "] })" }).finish()
    }
}
