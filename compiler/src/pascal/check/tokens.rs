//! The parser's view of a unit's tokens. They are scanned on demand and kept, so that skipped bodies and generics can be re-read.

use super::*;
use crate::pascal::scan::{Lexeme, Lexer};

/// How deeply includes and macros may nest.
const MAX_INPUT_DEPTH: usize = 32;
/// What the macros and repeated includes of one unit may add up to. Those that use each other double at each level.
const MAX_REPEATED_BYTES: usize = 4 << 20;
/// What each use counts for besides its text.
const BYTES_PER_USE: usize = 4;
/// Bindings include a file once for each section of their unit.
const FREE_INCLUSIONS: usize = 4;

#[derive(Default)]
pub struct Stream {
    pub tokens: Vec<Token>,
    pub position: usize,
    /// The unit's file, then the includes and macros being read.
    pub inputs: Vec<Lexer>,
    repeated_bytes: usize,
    /// How often each file has been included.
    inclusions: Map<String, usize>,
    pub conditions: Vec<directives::Condition>,
    /// Shared with the skipped bodies that will need the macros as they are now.
    pub defines: Rc<Map<Name, Define>>,
    /// As of the last token scanned, which may be ahead of the parser.
    pub switches: Switches,
    pub pushed_switches: Vec<Switches>,
    pub include_paths: Vec<PathBuf>,
    /// The mode can no longer change.
    pub is_past_heading: bool,
    pub has_mode: bool,
}

#[derive(Clone, Copy)]
pub enum Define {
    Undefined,
    Flag,
    Number(i128),
    Macro(Lexer),
}

/// An identifier as it was written.
#[derive(Clone, Copy)]
pub struct Ident {
    /// Case-folded.
    pub name: Name,
    pub spelling: Name,
    pub span: Span,
}

impl Checker<'_> {
    pub fn at(&self, key: Key) -> bool {
        self.token.key == key
    }

    pub fn at_identifier(&self) -> bool {
        self.token.class == TokenClass::Identifier
    }

    pub fn advance(&mut self) {
        self.last_span = self.token.span;
        self.adopt_switches();
        if self.token.class != TokenClass::End {
            self.seek(self.stream.position + 1);
        }
    }

    /// Takes on the switches of the current token, which otherwise happens when it is consumed.
    pub fn adopt_switches(&mut self) {
        self.switches = self.switch_table[self.token.switches as usize];
    }

    pub fn seek(&mut self, position: usize) {
        self.stream.position = position;
        self.token = self.peek(0);
    }

    pub fn peek(&mut self, ahead: usize) -> Token {
        if self.has_given_up {
            return Token::END;
        }
        let index = self.stream.position + ahead;
        if self.stream.tokens.len() <= index {
            self.scan_as_far_as(index);
        }
        self.stream.tokens[index]
    }

    #[inline(never)]
    fn scan_as_far_as(&mut self, index: usize) {
        while self.stream.tokens.len() <= index {
            let token = self.scan();
            self.stream.tokens.push(token);
        }
    }

    pub fn eat(&mut self, key: Key) -> bool {
        let is_there = self.at(key);
        if is_there {
            self.advance();
        }
        is_there
    }

    pub fn expect(&mut self, key: Key) -> Parsed<()> {
        if self.eat(key) { Ok(()) } else { Err(self.expected(&format!("`{}`", key.text()))) }
    }

    pub fn expected(&mut self, what: &str) -> Reported {
        let found = match self.token.class {
            TokenClass::End => "the end of the file".to_string(),
            TokenClass::Literal => "a constant".to_string(),
            _ => format!("`{}`", self.text(self.token.spelling)),
        };
        // One mistake often stops several rules at the same token.
        if self.last_syntax_error != self.token.span {
            self.last_syntax_error = self.token.span;
            self.error(self.token.span, format!("expected {what}, but found {found}"));
            self.advise_on_syntax(what);
        }
        Reported
    }

    pub fn identifier(&mut self) -> Parsed<Ident> {
        if !self.at_identifier() {
            return Err(self.expected("an identifier"));
        }
        Ok(self.any_word())
    }

    /// Consumes the current token as an identifier, even if it is reserved.
    pub fn any_word(&mut self) -> Ident {
        let ident = Ident { name: self.token.name, spelling: self.token.spelling, span: self.token.span };
        self.advance();
        ident
    }

    /// list = item { "," item }
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(Key::Comma) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// From `first` to the last token consumed.
    pub fn since(&self, first: Span) -> Span {
        first.to(self.last_span)
    }

    /// Interns a word, returning its case-folded name and its spelling.
    pub fn intern_word(&mut self, word: &'static str) -> (Name, Name) {
        let spelling = self.program.names.intern_static(word);
        (self.fold(spelling), spelling)
    }

    pub fn fold(&mut self, spelling: Name) -> Name {
        let index = spelling.0 as usize;
        if index >= self.folded.len() {
            self.folded.resize(index + 256, Name(0));
        }
        if self.folded[index] == Name(0) {
            let text = self.text(spelling);
            let is_folded = !text.bytes().any(|byte| byte.is_ascii_uppercase());
            self.folded[index] =
                if is_folded { spelling } else { self.program.names.intern(&text.to_ascii_lowercase()) };
        }
        self.folded[index]
    }

    pub fn push_include(&mut self, lexer: Lexer, span: Span) {
        let count = self.stream.inclusions.get_or_default(lexer.file.name.clone());
        *count += 1;
        let repeated = if *count > FREE_INCLUSIONS { lexer.rest().len() } else { 0 };
        self.push_input(lexer, repeated, span);
    }

    fn push_input(&mut self, lexer: Lexer, repeated_bytes: usize, span: Span) {
        if self.stream.inputs.len() < MAX_INPUT_DEPTH && self.may_expand(repeated_bytes) {
            self.stream.inputs.push(lexer);
        } else {
            self.error(
                span,
                format!(
                    "includes and macros nest more than {MAX_INPUT_DEPTH} deep, or expand without end (past 4 MiB)"
                ),
            );
            self.stop_scanning(span);
        }
    }

    /// Counts one use of an include or a macro.
    pub fn may_expand(&mut self, repeated_bytes: usize) -> bool {
        self.stream.repeated_bytes += BYTES_PER_USE + repeated_bytes;
        self.stream.repeated_bytes <= MAX_REPEATED_BYTES
    }

    /// Ends the unit here, after an error that leaves nothing sensible to read.
    pub fn stop_scanning(&mut self, span: Span) {
        self.stream.inputs.clear();
        self.stream.conditions.clear();
        self.stream.tokens.push(Token { span, ..Token::END });
        self.last_syntax_error = span;
    }

    fn scan(&mut self) -> Token {
        let after_operand = self.stream.tokens.last().is_some_and(|previous| {
            previous.class == TokenClass::Identifier
                || matches!(previous.key, Key::CloseParen | Key::CloseBracket | Key::Caret | Key::Nil)
        });
        loop {
            let Some(input) = self.stream.inputs.last_mut() else {
                return self.stream.tokens.last().copied().unwrap_or(Token::END);
            };
            let lexeme = input.next(&self.stream.switches, after_operand);
            let span = input.span();
            let (class, key, (name, spelling)) = match lexeme {
                Lexeme::Word(word) => {
                    let names = self.intern_word(word);
                    if self.stream.switches.has(Flag::Macros) && self.expand_macro(names.0, span) {
                        continue;
                    }
                    let (class, key) = Key::classify(names.0, &self.stream.switches);
                    (class, key, names)
                }
                Lexeme::EscapedWord(word) => (TokenClass::Identifier, Key::None, self.intern_word(word)),
                Lexeme::Symbol(key) => (TokenClass::Fixed, key, (key.name(), key.name())),
                Lexeme::Literal(constant) => {
                    self.literals.push(constant);
                    (TokenClass::Literal, Key::None, (Name(self.literals.len() as u32 - 1), Name(0)))
                }
                Lexeme::Directive(text) => {
                    self.directive(text, span);
                    continue;
                }
                Lexeme::Invalid(message) => {
                    self.error(span, message);
                    self.stop_scanning(span);
                    continue;
                }
                Lexeme::End if self.stream.inputs.len() > 1 => {
                    self.stream.inputs.pop();
                    continue;
                }
                Lexeme::End => (TokenClass::End, Key::None, (Name(0), Name(0))),
            };
            if self.switch_table.last() != Some(&self.stream.switches) {
                self.switch_table.push(self.stream.switches);
            }
            return Token { class, key, switches: self.switch_table.len() as u32 - 1, name, spelling, span };
        }
    }

    fn expand_macro(&mut self, name: Name, span: Span) -> bool {
        match self.stream.defines.get(&name).copied() {
            // A macro that mentions itself stops expanding, as it does in fpc.
            Some(Define::Macro(_)) if self.stream.inputs.len() > MAX_INPUT_DEPTH / 2 => return false,
            Some(Define::Macro(text)) => self.push_input(text, text.rest().len(), span),
            Some(Define::Number(number)) => self.push_text(number.to_string(), span),
            _ => return false,
        }
        true
    }

    /// Scans `text` next.
    pub fn push_text(&mut self, text: String, span: Span) {
        let file = self.session.sources.add("(macro)".to_string(), text.into_bytes().leak());
        self.push_input(Lexer::new(file), 0, span);
    }

    /// After a syntax error: skips to the `;` or closing word that ends the statement or declaration begun at `start`.
    pub fn recover(&mut self, start: usize) -> Parsed<()> {
        let failed_at = self.stream.position;
        self.seek(start);
        let mut depth = 0;
        loop {
            let is_past = self.stream.position >= failed_at;
            match self.token.key {
                _ if self.token.class == TokenClass::End || self.is_hopeless() => return Err(Reported),
                Key::Implementation | Key::Initialization | Key::Finalization => return Err(Reported),
                Key::Begin | Key::Case | Key::Try | Key::Repeat | Key::Asm => depth += 1,
                Key::End | Key::Until if depth > 0 => depth -= 1,
                Key::End | Key::Until | Key::Semicolon | Key::Except | Key::Finally if depth == 0 && is_past => {
                    return Ok(());
                }
                _ => {}
            }
            self.advance();
        }
    }
}
