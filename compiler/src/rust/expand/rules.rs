//! Parses the rules of a `macro_rules!` definition.

use crate::rust::hir::Crate;
use crate::rust::syntax::parser::Parsed;
use crate::rust::syntax::token::{Token, TokenKind, Tokens, inside};
use crate::session::Session;
use crate::source::Span;
use crate::support::{Name, Names};

/// Variables are numbered in the order in which the matcher names them.
pub struct Rule {
    pub matcher: Vec<Matcher>,
    pub variables: Vec<(Name, Fragment)>,
    pub template: Vec<Piece>,
}

pub enum Matcher {
    Token(Token),
    Group(TokenKind, Vec<Matcher>),
    Variable(Fragment),
    Repeat { body: Vec<Matcher>, repetition: Repetition, variable_count: usize },
}

pub enum Piece {
    /// Delimiters are pieces of their own.
    Token(Token),
    Variable(usize, Span),
    Repeat {
        body: Vec<Piece>,
        separator: Option<Token>,
        variables: Vec<usize>,
        span: Span,
    },
}

#[derive(Clone, Copy)]
pub struct Repetition {
    pub separator: Option<Token>,
    /// `*`, `+` or `?`
    pub operator: TokenKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fragment {
    Block,
    Expr,
    Identifier,
    Item,
    Lifetime,
    Literal,
    Meta,
    Path,
    Pattern,
    SinglePattern,
    Statement,
    Tree,
    Type,
    Visibility,
}

impl Fragment {
    fn from_name(name: &str) -> Option<Fragment> {
        Some(match name {
            "block" => Fragment::Block,
            "expr" | "expr_2021" => Fragment::Expr,
            "ident" => Fragment::Identifier,
            "item" => Fragment::Item,
            "lifetime" => Fragment::Lifetime,
            "literal" => Fragment::Literal,
            "meta" => Fragment::Meta,
            "path" => Fragment::Path,
            "pat" => Fragment::Pattern,
            "pat_param" => Fragment::SinglePattern,
            "stmt" => Fragment::Statement,
            "tt" => Fragment::Tree,
            "ty" => Fragment::Type,
            "vis" => Fragment::Visibility,
            _ => return None,
        })
    }
}

/// `(( matcher ) => { template });*`
pub fn parse(session: &Session, names: &Names, origin: Crate, mut tokens: Tokens) -> Parsed<&'static [Rule]> {
    let mut rules = Vec::new();
    while let Some(first) = tokens.first() {
        let mut reader = Reader { session, names, origin, variables: Vec::new() };
        let (matcher, arrow, template) = (take_tree(&mut tokens), take_tree(&mut tokens), take_tree(&mut tokens));
        let is_separated = take_tree(&mut tokens).first().is_none_or(|token| token.kind == TokenKind::Semicolon);
        if matcher.len() < 2 || template.len() < 2 || arrow[0].kind != TokenKind::FatArrow || !is_separated {
            return reader.fail(first.span, "expected a rule of the form `(...) => {...};`");
        }
        let matcher = reader.matcher(inside(matcher))?;
        let template = reader.template(inside(template), &mut Vec::new())?;
        rules.push(Rule { matcher, variables: reader.variables, template });
    }
    Ok(rules.leak())
}

/// Empty once there are no tokens left.
pub fn take_tree(tokens: &mut Tokens) -> Tokens {
    let (tree, rest) = tokens.split_at(tokens.first().map_or(0, Token::tree_len));
    *tokens = rest;
    tree
}

struct Reader<'a> {
    session: &'a Session,
    names: &'a Names,
    origin: Crate,
    variables: Vec<(Name, Fragment)>,
}

impl Reader<'_> {
    fn fail<T>(&self, span: Span, message: &str) -> Parsed<T> {
        Err(self.session.diagnostics.error(span, message))
    }

    fn matcher(&mut self, mut tokens: Tokens) -> Parsed<Vec<Matcher>> {
        let mut matchers = Vec::new();
        while !tokens.is_empty() {
            let tree = take_tree(&mut tokens);
            let token = tree[0];
            matchers.push(match tokens.first() {
                _ if token.kind.is_open() => Matcher::Group(token.kind, self.matcher(inside(tree))?),
                Some(next) if token.kind == TokenKind::Dollar && next.kind == TokenKind::OpenParen => {
                    let before = self.variables.len();
                    let body = self.matcher(inside(take_tree(&mut tokens)))?;
                    let repetition = self.repetition(&mut tokens, token.span)?;
                    Matcher::Repeat { body, repetition, variable_count: self.variables.len() - before }
                }
                Some(next) if token.kind == TokenKind::Dollar && next.kind.is_word() => {
                    self.declaration(&mut tokens)?
                }
                _ => Matcher::Token(token),
            });
        }
        Ok(matchers)
    }

    /// `name : fragment`
    fn declaration(&mut self, tokens: &mut Tokens) -> Parsed<Matcher> {
        let name = tokens[0];
        let has_colon = tokens.len() > 2 && tokens[1].kind == TokenKind::Colon;
        let Some(fragment) = has_colon.then(|| Fragment::from_name(tokens[2].text(self.names))).flatten() else {
            return self.fail(name.span, "expected a fragment specifier such as `:expr` after this variable");
        };
        if self.variable(name).is_some() {
            return self.fail(name.span, "this variable is bound twice in one rule");
        }
        *tokens = &tokens[3..];
        self.variables.push((name.name(), fragment));
        Ok(Matcher::Variable(fragment))
    }

    fn variable(&self, name: Token) -> Option<usize> {
        self.variables.iter().position(|variable| name.kind.is_word() && variable.0 == name.name())
    }

    /// `separator? (* | + | ?)`
    fn repetition(&self, tokens: &mut Tokens, span: Span) -> Parsed<Repetition> {
        let is_operator = |token: &Token| matches!(token.kind, TokenKind::Star | TokenKind::Plus | TokenKind::Question);
        let (separator, operator, rest) = match *tokens {
            [operator, rest @ ..] if is_operator(operator) => (None, operator, rest),
            [separator, operator, rest @ ..] if is_operator(operator) && !separator.kind.is_open() => {
                (Some(*separator), operator, rest)
            }
            _ => return self.fail(span, "expected `*`, `+` or `?` after this repetition"),
        };
        *tokens = rest;
        Ok(Repetition { separator, operator: operator.kind })
    }

    /// Adds the variables that it mentions to `used`.
    fn template(&self, mut tokens: Tokens, used: &mut Vec<usize>) -> Parsed<Vec<Piece>> {
        let mut pieces = Vec::with_capacity(tokens.len());
        while let Some((&token, rest)) = tokens.split_first() {
            tokens = rest;
            let Some(&next) = rest.first().filter(|_| token.kind == TokenKind::Dollar) else {
                pieces.push(Piece::Token(token));
                continue;
            };
            if next.kind == TokenKind::OpenParen {
                let mut variables = Vec::new();
                let body = self.template(inside(take_tree(&mut tokens)), &mut variables)?;
                let separator = self.repetition(&mut tokens, token.span)?.separator;
                used.extend_from_slice(&variables);
                pieces.push(Piece::Repeat { body, separator, variables, span: token.span });
            } else if next.kind == TokenKind::Crate {
                tokens = &rest[1..];
                pieces.push(Piece::Token(Token::new(TokenKind::DollarCrate, self.origin as u32, token.span)));
            } else if let Some(variable) = self.variable(next) {
                tokens = &rest[1..];
                used.push(variable);
                pieces.push(Piece::Variable(variable, next.span));
            } else {
                // It may belong to a macro that this one defines.
                pieces.push(Piece::Token(token));
            }
        }
        Ok(pieces)
    }
}
