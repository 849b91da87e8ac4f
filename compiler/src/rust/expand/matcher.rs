//! Matches a macro's arguments against one rule.
//!
//! A repetition takes as many rounds as match. As in rustc, once a fragment has plausibly begun, a syntax error in it
//! is final rather than a reason to try the next rule.

use super::Expander;
use super::rules::{Fragment, Matcher, Repetition, Rule, take_tree};
use crate::rust::hir::Crate;
use crate::rust::syntax::parser::{Parsed, Parser, starts_expr, starts_path, starts_pattern, starts_type};
use crate::rust::syntax::token::{TokenKind, Tokens, inside, unwrap_fragment};

/// What a variable matched.
pub enum Capture {
    One(Tokens),
    /// One for each round of a repetition.
    Many(Vec<Capture>),
}

struct Matching<'a, 's> {
    expander: &'a mut Expander<'s>,
    origin: Crate,
    captures: Vec<Capture>,
}

impl Expander<'_> {
    /// One capture for each of the rule's variables, if the rule matches.
    pub(super) fn match_rule(&mut self, rule: &Rule, input: Tokens, origin: Crate) -> Parsed<Option<Vec<Capture>>> {
        let mut matching = Matching { expander: self, origin, captures: Vec::new() };
        Ok(matching.whole(&rule.matcher, input)?.then_some(matching.captures))
    }
}

impl Matching<'_, '_> {
    fn whole(&mut self, matchers: &[Matcher], mut input: Tokens) -> Parsed<bool> {
        Ok(self.sequence(matchers, &mut input)? && input.is_empty())
    }

    fn sequence(&mut self, matchers: &[Matcher], input: &mut Tokens) -> Parsed<bool> {
        for matcher in matchers {
            let matches = match matcher {
                Matcher::Token(token) => take_tree(input).first().is_some_and(|found| found.matches(token)),
                Matcher::Group(open, inner) => {
                    let tree = take_tree(input);
                    tree.first().is_some_and(|found| found.kind == *open) && self.whole(inner, inside(tree))?
                }
                Matcher::Variable(fragment) => self.variable(*fragment, input)?,
                Matcher::Repeat { body, repetition, variable_count } => {
                    self.repeat(body, *repetition, *variable_count, input)?
                }
            };
            if !matches {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn repeat(&mut self, body: &[Matcher], repetition: Repetition, count: usize, input: &mut Tokens) -> Parsed<bool> {
        let base = self.captures.len();
        let mut columns: Vec<Vec<Capture>> = (0..count).map(|_| Vec::new()).collect();
        let mut rounds = 0;
        while !input.is_empty() && (rounds == 0 || repetition.operator != TokenKind::Question) {
            let mut rest = *input;
            let is_separated = match repetition.separator {
                Some(separator) if rounds > 0 => take_tree(&mut rest)[0].matches(&separator),
                _ => true,
            };
            if !is_separated || !self.sequence(body, &mut rest)? || rest.len() == input.len() {
                break;
            }
            for column in columns.iter_mut().rev() {
                column.extend(self.captures.pop());
            }
            *input = rest;
            rounds += 1;
        }
        self.captures.truncate(base);
        self.captures.extend(columns.into_iter().map(Capture::Many));
        Ok(rounds > 0 || repetition.operator != TokenKind::Plus)
    }

    fn variable(&mut self, fragment: Fragment, input: &mut Tokens) -> Parsed<bool> {
        let Some(len) = self.fragment_len(fragment, input)? else { return Ok(false) };
        let (matched, rest) = input.split_at(len);
        self.captures.push(Capture::One(matched));
        *input = rest;
        Ok(true)
    }

    /// How many tokens at the start of `input` make up the fragment.
    fn fragment_len(&mut self, fragment: Fragment, input: Tokens) -> Parsed<Option<usize>> {
        let Some(first) = input.first() else { return Ok(None) };
        let kind = first.kind;
        let tree_if = |matches: bool| Ok(matches.then_some(first.tree_len()));
        let rule: fn(&mut Parser) -> Parsed<()> = match fragment {
            Fragment::Tree => return tree_if(true),
            Fragment::Block => return tree_if(kind == TokenKind::OpenBrace),
            Fragment::Lifetime => return tree_if(kind == TokenKind::Lifetime),
            Fragment::Identifier => return tree_if(kind.is_word() && kind != TokenKind::Underscore),
            Fragment::Literal if kind == TokenKind::OpenExpr => {
                return tree_if(
                    literal_len(unwrap_fragment(inside(input))) == Some(unwrap_fragment(inside(input)).len()),
                );
            }
            Fragment::Literal => return Ok(literal_len(input)),
            // An expression that is passed on has been parsed already.
            Fragment::Expr if kind == TokenKind::OpenExpr && ends_expr(input, first.tree_len()) => {
                return tree_if(true);
            }
            Fragment::Expr if starts_expr(kind) => |parser| parser.expr().map(drop),
            Fragment::Type if starts_type(kind) => |parser| parser.ty().map(drop),
            Fragment::Path if starts_path(kind) || kind == TokenKind::OpenType => |parser| parser.type_path().map(drop),
            Fragment::Pattern if starts_pattern(kind) || kind == TokenKind::Pipe => |parser| parser.pattern().map(drop),
            Fragment::SinglePattern if starts_pattern(kind) => |parser| parser.single_pattern().map(drop),
            Fragment::Meta if starts_path(kind) || kind == TokenKind::Unsafe => |parser| parser.meta(),
            Fragment::Item if !ends_expr(input, 0) => |parser| parser.item().map(drop),
            Fragment::Statement if !ends_expr(input, 0) => |parser| parser.statement().map(drop),
            Fragment::Visibility => |parser| parser.visibility().map(drop),
            _ => return Ok(None),
        };
        Ok(Some(self.expander.parser(self.origin, input, first.span).tokens_of(rule)?.len()))
    }
}

fn ends_expr(input: Tokens, at: usize) -> bool {
    input.get(at).is_none_or(|token| matches!(token.kind, TokenKind::Comma | TokenKind::Semicolon))
}

fn literal_len(input: Tokens) -> Option<usize> {
    let sign = usize::from(input.first()?.kind == TokenKind::Minus);
    input.get(sign)?.kind.is_literal().then_some(sign + 1)
}
