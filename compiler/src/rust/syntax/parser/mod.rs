//! A recursive-descent parser over a slice of token trees. It stops at the first syntax error.

mod attributes;
mod expressions;
mod items;
mod patterns;
mod statements;
mod types;

use super::ast::MacroCall;
use super::token::TokenKind::{self, *};
use super::token::{Token, Tokens, inside};
use super::{MAX_NESTING, literal, too_deep};
use crate::diagnostics::Reported;
use crate::rust::hir::{Literal, Mutability};
use crate::rust::lints::LintLevels;
use crate::session::Session;
use crate::source::Span;
use crate::support::Names;

pub type Parsed<T> = Result<T, Reported>;

pub struct Parser<'a> {
    session: &'a Session,
    names: &'a mut Names,
    lint_levels: &'a mut LintLevels,
    /// Whether the tokens belong to `builtin/`, which may use a few things that users may not.
    is_builtin: bool,
    tokens: Tokens,
    position: usize,
    /// The token at `position`, or what is left of it once `>>` or the like has been split.
    token: Token,
    previous: Span,
    depth: u32,
    /// Set in the head of an `if`, `match` or loop, where `{` starts the body and not a struct literal.
    in_head: bool,
    /// Set in code that `cfg` removes, where nothing is refused.
    is_disabled: bool,
}

impl<'a> Parser<'a> {
    /// `place` is where to report that there are no tokens at all.
    pub fn new(
        session: &'a Session,
        names: &'a mut Names,
        lint_levels: &'a mut LintLevels,
        is_builtin: bool,
        tokens: Tokens,
        place: Span,
    ) -> Self {
        let mut parser = Parser {
            session,
            names,
            lint_levels,
            is_builtin,
            tokens,
            position: 0,
            token: Token::new(End, 0, place),
            previous: place,
            depth: 0,
            in_head: false,
            is_disabled: false,
        };
        parser.advance(0);
        parser
    }

    /// Runs `rule`, which must use up every token.
    pub fn all<T>(mut self, rule: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let result = rule(&mut self)?;
        if self.at_end() { Ok(result) } else { Err(self.expected("nothing more")) }
    }

    /// Runs `rule` for the tokens that it covers.
    pub fn tokens_of<T>(&mut self, rule: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<Tokens> {
        let start = self.position;
        rule(self)?;
        Ok(&self.tokens[start..self.position])
    }

    fn advance(&mut self, count: usize) {
        self.position += count;
        self.previous = if count > 1 { self.tokens[self.position - 1].span } else { self.token.span };
        self.token = match self.tokens.get(self.position) {
            Some(token) => *token,
            None => Token::new(End, 0, self.previous),
        };
    }

    fn bump(&mut self) -> Token {
        let token = self.token;
        self.advance(1);
        token
    }

    fn peek(&self, ahead: usize) -> TokenKind {
        self.tokens.get(self.position + ahead).map_or(End, |token| token.kind)
    }

    fn at(&self, kind: TokenKind) -> bool {
        self.token.kind == kind
    }

    /// At the end of the input or of the enclosing delimiters.
    fn at_end(&self) -> bool {
        self.token.kind.is_close()
    }

    /// At a word such as `union`, which is a keyword only in some places.
    fn at_word(&self, word: &str) -> bool {
        self.at(Identifier) && self.text(self.token) == word
    }

    fn text(&self, token: Token) -> &'static str {
        token.text(self.names)
    }

    /// A word that the source implies at `span` without spelling it.
    fn implied_word(&mut self, text: &str, span: Span) -> Token {
        let name = self.names.intern(text);
        Token::new(TokenKind::of_word(name), name.0, span)
    }

    fn eat(&mut self, kind: TokenKind) -> bool {
        let is_there = self.at(kind);
        if is_there {
            self.advance(1);
        }
        is_there
    }

    /// Eats `<`, `>`, `&` or `|`, even if it is only the start of a longer symbol.
    fn eat_split(&mut self, kind: TokenKind) -> bool {
        self.token.kind = match (kind, self.token.kind) {
            (Less, LessLess) | (Greater, GreaterGreater) | (Amp, AmpAmp) | (Pipe, PipePipe) => kind,
            (Greater, GreaterEqual) => Equal,
            (Greater, GreaterGreaterEqual) => GreaterEqual,
            _ => return self.eat(kind),
        };
        self.previous = self.token.span;
        true
    }

    fn expect(&mut self, kind: TokenKind) -> Parsed<()> {
        if self.eat_split(kind) {
            return Ok(());
        }
        Err(match kind {
            CloseFragment => self.expected("the end of the macro's argument"),
            // A forgotten semicolon is best shown on the line that lacks it.
            Semicolon => self.expected_at(Span { start: self.previous.end, end: self.previous.end }, "`;`"),
            _ => self.expected(&format!("`{}`", kind.text())),
        })
    }

    fn expected(&self, what: &str) -> Reported {
        self.expected_at(self.token.span, what)
    }

    fn expected_at(&self, span: Span, what: &str) -> Reported {
        let found = match self.token.kind {
            End | CloseFragment => "nothing".to_string(),
            OpenExpr | OpenType | OpenPattern | OpenStatement => "a macro's argument of another kind".to_string(),
            Quoted | Text => "a literal".to_string(),
            _ => format!("`{}`", self.text(self.token)),
        };
        self.error(span, format!("expected {what}, found {found}"))
    }

    fn error(&self, span: Span, message: impl Into<String>) -> Reported {
        self.session.diagnostics.error(span, message)
    }

    /// Refuses a construct without giving up on the parse.
    fn refuse(&self, span: Span, what: &str) {
        if !self.is_disabled {
            self.session.diagnostics.unsupported(span, what);
        }
    }

    /// From `start` to the last token eaten.
    fn since(&self, start: Span) -> Span {
        Span { start: start.start, end: self.previous.end.max(start.end) }
    }

    fn deepen(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth > MAX_NESTING { Err(too_deep(self.session, self.token.span)) } else { Ok(()) }
    }

    fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let depth = self.depth;
        self.deepen()?;
        let result = rule(self);
        self.depth = depth;
        result
    }

    /// `open rule close`
    fn delimited<T>(&mut self, open: TokenKind, rule: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.expect(open)?;
        let in_head = std::mem::replace(&mut self.in_head, false);
        let result = rule(self)?;
        self.in_head = in_head;
        self.expect(open.closer())?;
        Ok(result)
    }

    /// `(element ,)* element?` up to the closing delimiter
    pub fn each(&mut self, element: &mut dyn FnMut(&mut Self) -> Parsed<()>) -> Parsed<()> {
        while !self.at_end() {
            element(self)?;
            if !self.at_end() {
                self.expect(Comma)?;
            }
        }
        Ok(())
    }

    /// Like `each`, between delimiters. An element may have attributes, and is left out if they disable it.
    fn list<T>(&mut self, open: TokenKind, element: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut elements = Vec::new();
        self.delimited(open, |parser| {
            parser.each(&mut |parser| {
                elements.extend(parser.configured(|parser, _| element(parser))?);
                Ok(())
            })
        })?;
        Ok(elements)
    }

    /// Skips the token tree that starts here.
    fn tree(&mut self) -> Tokens {
        let tree = &self.tokens[self.position..self.position + self.token.tree_len()];
        self.advance(tree.len());
        tree
    }

    /// `{ ... }`, with the braces
    fn braced(&mut self) -> Parsed<Tokens> {
        if self.at(OpenBrace) || self.at(Folded) { Ok(self.tree()) } else { Err(self.expected("`{`")) }
    }

    /// `{ ... }`, without the braces
    fn brace_contents(&mut self) -> Parsed<Tokens> {
        self.braced().map(inside)
    }

    /// Skips trees up to `stop` or the closing delimiter.
    fn skip_to(&mut self, stop: TokenKind) -> Tokens {
        let start = self.position;
        while !self.at_end() && !self.at(stop) {
            self.tree();
        }
        &self.tokens[start..self.position]
    }

    /// An expression that runs to `;` or the closing delimiter, left unparsed.
    fn unparsed_expr(&mut self) -> Parsed<Tokens> {
        let tokens = self.skip_to(Semicolon);
        if tokens.is_empty() { Err(self.expected("an expression")) } else { Ok(tokens) }
    }

    fn identifier(&mut self) -> Parsed<Token> {
        if self.at(Identifier) { Ok(self.bump()) } else { Err(self.expected("a name")) }
    }

    /// `name | _`
    fn optional_name(&mut self) -> Parsed<Token> {
        if self.at(Underscore) { Ok(self.bump()) } else { self.identifier() }
    }

    /// `name | 0 | 1 | ...`
    fn field_name(&mut self) -> Parsed<Token> {
        if self.at(Number) { Ok(self.bump()) } else { self.identifier() }
    }

    fn mutability(&mut self) -> Mutability {
        if self.eat(Mut) { Mutability::Mutable } else { Mutability::Immutable }
    }

    fn literal(&mut self) -> Parsed<Literal> {
        if self.at(OpenExpr) {
            return self.delimited(OpenExpr, Self::literal);
        }
        if !self.token.kind.is_literal() {
            return Err(self.expected("a literal"));
        }
        let token = self.bump();
        literal::value(self.names, token).map_err(|message| self.error(token.span, message))
    }

    fn string(&mut self) -> Parsed<&'static str> {
        match self.literal()? {
            Literal::Str(text) => Ok(text),
            _ => Err(self.error(self.previous, "expected a string literal")),
        }
    }

    /// At the `!` that follows a macro's name.
    fn at_macro_arguments(&self) -> bool {
        self.at(Bang) && matches!(self.peek(1), OpenParen | OpenBracket | OpenBrace)
    }

    /// `! ( ... )`, once `path` has been read
    fn macro_call(&mut self, path: Vec<Token>, start: Span) -> Parsed<MacroCall> {
        if !self.at_macro_arguments() || path.is_empty() {
            return Err(self.expected("a macro's arguments"));
        }
        self.bump();
        let arguments = self.tree();
        Ok(MacroCall { path, arguments, span: self.since(start) })
    }
}

pub fn starts_path(kind: TokenKind) -> bool {
    matches!(kind, Identifier | SelfValue | SelfType | Super | Crate | DollarCrate | PathSeparator)
}

pub fn starts_type(kind: TokenKind) -> bool {
    starts_path(kind)
        || matches!(kind, OpenParen | OpenBracket | OpenType | Bang | Star | Amp | AmpAmp | Less | LessLess)
        || matches!(kind, Underscore | Fn | Unsafe | Extern | For | Dyn | Impl)
}

pub fn starts_expr(kind: TokenKind) -> bool {
    starts_path(kind)
        || kind.is_literal()
        || matches!(
            kind,
            OpenParen | OpenBracket | OpenBrace | OpenExpr | OpenType | Bang | Minus | Star | Amp | AmpAmp
        )
        || matches!(kind, Pipe | PipePipe | DotDot | DotDotEqual | Less | LessLess | Hash | Lifetime | Underscore)
        || matches!(kind, If | Match | Loop | While | For | Unsafe | Const | Move | Break | Continue | Return | Async)
}

pub fn starts_pattern(kind: TokenKind) -> bool {
    starts_path(kind)
        || kind.is_literal()
        || matches!(kind, OpenParen | OpenBracket | OpenExpr | OpenPattern | OpenType | Minus | Amp | AmpAmp)
        || matches!(kind, DotDot | DotDotEqual | Less | LessLess | Underscore | Ref | Mut)
}
