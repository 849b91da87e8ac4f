//! Builds the tokens that a built-in macro or a derive expands to.

use crate::rust::hir::Crate;
use crate::rust::syntax::lexer::Lexer;
use crate::rust::syntax::token::{Token, TokenBuffer, TokenKind, Tokens};
use crate::source::Span;
use crate::support::Names;

pub struct Writer<'a> {
    pub names: &'a mut Names,
    /// The span of the tokens written from here on.
    pub span: Span,
    library: Crate,
    buffer: TokenBuffer,
}

impl<'a> Writer<'a> {
    pub fn new(names: &'a mut Names, origin: Crate, span: Span) -> Self {
        Self { names, span, library: origin.library(), buffer: TokenBuffer::default() }
    }

    /// Appends Rust text, in which `$` is the standard library and delimiters need not balance yet.
    pub fn code(&mut self, text: &'static str) -> &mut Self {
        let mut lexer = Lexer::new(self.names, text, 0);
        while let Ok(token) = lexer.next_token()
            && token.kind != TokenKind::End
        {
            self.buffer.push(match token.kind {
                TokenKind::Dollar => Token::new(TokenKind::DollarCrate, self.library as u32, self.span),
                _ => Token { span: self.span, ..token },
            });
        }
        self
    }

    /// Appends a name or literal that is spelled `text`.
    pub fn spell(&mut self, kind: TokenKind, text: &str) -> &mut Self {
        let name = self.names.intern(text);
        self.token(Token::new(kind, name.0, self.span))
    }

    pub fn string(&mut self, text: &str) -> &mut Self {
        self.spell(TokenKind::Text, text)
    }

    pub fn byte_string(&mut self, bytes: &[u8]) -> &mut Self {
        let mut text = String::from("b\"");
        for &byte in bytes {
            if (b' '..=b'~').contains(&byte) && byte != b'"' && byte != b'\\' {
                text.push(char::from(byte));
            } else {
                text.push_str("\\x");
                text.extend([byte >> 4, byte & 15].map(|digit| char::from(b"0123456789abcdef"[usize::from(digit)])));
            }
        }
        text.push('"');
        self.spell(TokenKind::Quoted, &text)
    }

    pub fn token(&mut self, token: Token) -> &mut Self {
        self.buffer.push(token);
        self
    }

    pub fn trees(&mut self, trees: &[Token]) -> &mut Self {
        self.buffer.extend(trees);
        self
    }

    pub fn expr(&mut self, trees: &[Token]) -> &mut Self {
        self.buffer.fragment(TokenKind::OpenExpr, trees);
        self
    }

    pub fn finish(&mut self) -> Tokens {
        std::mem::take(&mut self.buffer).finish()
    }
}
