//! The macros that the compiler itself provides, other than `format_args!`.

use super::writer::Writer;
use super::{BYTES_PER_TOKEN, Expander};
use crate::rust::hir::{Crate, Literal};
use crate::rust::syntax::ast::MacroCall;
use crate::rust::syntax::lexer::lex_file;
use crate::rust::syntax::literal;
use crate::rust::syntax::parser::{Parsed, Parser};
use crate::rust::syntax::token::{Token, TokenKind, Tokens, inside, unwrap_fragment};
use crate::source::{SourceFile, Span};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Builtin {
    Cfg,
    Column,
    CompileError,
    Concat,
    File,
    FormatArgs,
    Include,
    IncludeBytes,
    IncludeStr,
    Line,
    ModulePath,
    Stringify,
    /// Reads the environment, on which the output must not depend.
    Unsupported,
}

impl Builtin {
    pub const ALL: [(&'static str, Builtin); 14] = [
        ("cfg", Builtin::Cfg),
        ("column", Builtin::Column),
        ("compile_error", Builtin::CompileError),
        ("concat", Builtin::Concat),
        ("env", Builtin::Unsupported),
        ("file", Builtin::File),
        ("format_args", Builtin::FormatArgs),
        ("include", Builtin::Include),
        ("include_bytes", Builtin::IncludeBytes),
        ("include_str", Builtin::IncludeStr),
        ("line", Builtin::Line),
        ("module_path", Builtin::ModulePath),
        ("option_env", Builtin::Unsupported),
        ("stringify", Builtin::Stringify),
    ];

    /// How many of the leading arguments must be literals, so that macro calls there are expanded first.
    pub fn literal_count(self) -> usize {
        if self == Builtin::Concat { usize::MAX } else { 1 }
    }

    fn takes_expressions(self) -> bool {
        !matches!(self, Builtin::Cfg | Builtin::Stringify | Builtin::Unsupported)
    }
}

impl Expander<'_> {
    /// The comma-separated expressions that `builtin` is given.
    pub fn split_arguments(&mut self, builtin: Builtin, call: &MacroCall, origin: Crate) -> Parsed<Vec<Tokens>> {
        let mut arguments = Vec::new();
        if builtin.takes_expressions() {
            self.parser(origin, inside(call.arguments), call.span).each(&mut |parser| {
                arguments.push(parser.tokens_of(Parser::expr)?);
                Ok(())
            })?;
        }
        Ok(arguments)
    }

    /// `module` is the path of the calling module, which only `module_path!` needs.
    pub fn expand_builtin(
        &mut self,
        builtin: Builtin,
        call: &MacroCall,
        arguments: &[Tokens],
        origin: Crate,
        module: &str,
    ) -> Parsed<Tokens> {
        let span = call.span;
        let (kind, text) = match builtin {
            Builtin::FormatArgs => return self.format_args(arguments, origin, span),
            Builtin::Cfg => {
                let holds = self.parser(origin, inside(call.arguments), span).all(Parser::sole_condition)?;
                if holds { (TokenKind::True, "true".to_string()) } else { (TokenKind::False, "false".to_string()) }
            }
            Builtin::Line => (TokenKind::Number, format!("{}u32", self.location(span).line)),
            Builtin::Column => (TokenKind::Number, format!("{}u32", self.location(span).column)),
            Builtin::File => (TokenKind::Text, self.location(span).file.to_string()),
            Builtin::ModulePath => (TokenKind::Text, module.to_string()),
            Builtin::Stringify => (TokenKind::Text, self.stringify(inside(call.arguments))),
            Builtin::Concat => (TokenKind::Text, self.concat(arguments)?),
            Builtin::CompileError => return Err(self.error(span, self.sole_string(arguments, span)?)),
            Builtin::Include => {
                let file = self.include(arguments, origin, span)?;
                // A file may include itself, and a path is work even if the file is empty.
                self.spend(file.text.len() / 4 + 1000, span)?;
                return lex_file(self.session, &mut self.names, file, false);
            }
            Builtin::IncludeBytes => {
                let bytes = self.include(arguments, origin, span)?.text;
                return Ok(Writer::new(&mut self.names, origin, span).byte_string(bytes).finish());
            }
            Builtin::IncludeStr => {
                let text = std::str::from_utf8(self.include(arguments, origin, span)?.text);
                let text = text.map_err(|_| self.error(span, "the included file is not valid UTF-8"))?;
                return Ok(vec![Token::new(TokenKind::Text, self.names.intern_static(text).0, span)].leak());
            }
            Builtin::Unsupported => {
                let name = call.path[call.path.len() - 1].text(&self.names);
                return Err(self.session.diagnostics.unsupported(span, &format!("the macro `{name}!`")));
            }
        };
        Ok(Writer::new(&mut self.names, origin, span).spell(kind, &text).finish())
    }

    fn literal(&self, tokens: Tokens, expected: &str) -> Parsed<Literal> {
        match unwrap_fragment(tokens) {
            [token] if token.kind.is_literal() => {
                literal::value(&self.names, *token).map_err(|message| self.error(token.span, message))
            }
            _ => Err(self.error(tokens[0].span, expected)),
        }
    }

    pub(super) fn string(&self, tokens: Tokens) -> Parsed<&'static str> {
        let expected = "expected a string literal";
        match self.literal(tokens, expected)? {
            Literal::Str(text) => Ok(text),
            _ => Err(self.error(tokens[0].span, expected)),
        }
    }

    fn sole_string(&self, arguments: &[Tokens], span: Span) -> Parsed<&'static str> {
        match arguments {
            [argument] => self.string(argument),
            _ => Err(self.error(span, "this macro takes one argument")),
        }
    }

    fn include(&self, arguments: &[Tokens], origin: Crate, span: Span) -> Parsed<&'static SourceFile> {
        let path = self.directory_of(span).join(self.sole_string(arguments, span)?);
        let file = self.load(origin, &path);
        file.map_err(|reason| self.error(span, format!("cannot read `{}`: {reason}", path.display())))
    }

    fn concat(&mut self, arguments: &[Tokens]) -> Parsed<String> {
        let mut text = String::new();
        for &argument in arguments {
            let mut argument = unwrap_fragment(argument);
            if argument[0].kind == TokenKind::Minus {
                text.push('-');
                argument = &argument[1..];
            }
            match self.literal(argument, "expected a literal")? {
                Literal::Str(part) | Literal::Float(part, _) => {
                    self.spend(part.len() / BYTES_PER_TOKEN, argument[0].span)?;
                    text.push_str(part);
                }
                Literal::Char(character) => text.push(character),
                Literal::Bool(value) => text.push_str(&value.to_string()),
                Literal::Integer(value, _) => text.push_str(&value.to_string()),
                Literal::ByteStr(_) => return Err(self.error(argument[0].span, "cannot concatenate a byte string")),
            }
        }
        Ok(text)
    }

    /// Separates tokens by one space where the source did, or where rustfmt would if a macro put them together.
    fn stringify(&self, tokens: Tokens) -> String {
        let mut text = String::new();
        let mut previous: Option<&Token> = None;
        for token in tokens.iter().filter(|token| token.kind == TokenKind::Text || !token.text(&self.names).is_empty())
        {
            if previous.is_some_and(|previous| is_spaced(previous, token)) {
                text.push(' ');
            }
            match token.kind {
                TokenKind::Text => text.push_str(&format!("{:?}", token.text(&self.names))),
                _ => text.push_str(token.text(&self.names)),
            }
            previous = Some(token);
        }
        text
    }
}

fn is_spaced(left: &Token, right: &Token) -> bool {
    use TokenKind::*;
    let is_tight = matches!(left.kind, OpenParen | OpenBracket | Dot | Dollar | Hash)
        || matches!(right.kind, CloseParen | CloseBracket | Comma | Semicolon | Dot)
        || (left.kind == Identifier && right.kind == OpenParen);
    let is_tight_in_macro =
        || matches!(left.kind, PathSeparator | Bang) || matches!(right.kind, PathSeparator | Bang | Colon | Question);
    let is_from_macro = left.context != right.context || left.span == right.span;
    !(is_tight || left.span.end == right.span.start || (is_from_macro && is_tight_in_macro()))
}
