//! Writes out a rule's template, with the captured tokens in place of its variables.

use super::matcher::Capture;
use super::rules::{Fragment, Piece, Rule};
use super::{Expander, Expansion};
use crate::rust::syntax::parser::Parsed;
use crate::rust::syntax::token::{Context, Token, TokenBuffer, TokenKind, Tokens};
use crate::source::Span;

struct Transcription<'a, 's> {
    expander: &'a mut Expander<'s>,
    rule: &'a Rule,
    captures: &'a [Capture],
    /// The current round of each enclosing repetition.
    rounds: Vec<usize>,
    expansion: Expansion,
    /// The new context for each one that the template's tokens have.
    contexts: Vec<(Context, Context)>,
    /// The span to give to the template's tokens, unless they keep their own.
    place: Option<Span>,
    call: Span,
    output: TokenBuffer,
}

impl Expander<'_> {
    pub(super) fn transcribe(
        &mut self,
        rule: &Rule,
        captures: &[Capture],
        expansion: Expansion,
        place: Option<Span>,
        call: Span,
    ) -> Parsed<Tokens> {
        let (rounds, contexts, output) = (Vec::new(), Vec::new(), TokenBuffer::default());
        let mut transcription =
            Transcription { expander: self, rule, captures, rounds, expansion, contexts, place, call, output };
        transcription.output.tokens.reserve(rule.template.len() * 3 / 2);
        transcription.pieces(&rule.template)?;
        Ok(transcription.output.finish())
    }
}

impl<'a> Transcription<'a, '_> {
    fn pieces(&mut self, pieces: &[Piece]) -> Parsed<()> {
        for piece in pieces {
            match piece {
                Piece::Token(token) => self.token(*token),
                Piece::Variable(variable, span) => self.variable(*variable, *span)?,
                Piece::Repeat { body, separator, variables, span } => {
                    for round in 0..self.round_count(variables, *span)? {
                        if let Some(separator) = separator.filter(|_| round > 0) {
                            self.token(separator);
                        }
                        self.rounds.push(round);
                        self.pieces(body)?;
                        self.rounds.pop();
                    }
                }
            }
        }
        if self.output.tokens.len() > super::MAX_TOKENS {
            self.expander.spend(self.output.tokens.len(), self.call)?;
        }
        Ok(())
    }

    fn token(&mut self, token: Token) {
        let context = match self.contexts.iter().find(|pair| pair.0 == token.context) {
            Some(pair) => pair.1,
            None => {
                let context = self.expander.expansions.push(Expansion { outer: token.context, ..self.expansion });
                self.contexts.push((token.context, context));
                context
            }
        };
        self.output.push(Token { context, span: self.place.unwrap_or(token.span), ..token });
    }

    fn capture(&self, variable: usize) -> &'a Capture {
        let mut capture = &self.captures[variable];
        for &round in &self.rounds {
            if let Capture::Many(rounds) = capture {
                capture = &rounds[round];
            }
        }
        capture
    }

    fn variable(&mut self, variable: usize, span: Span) -> Parsed<()> {
        let &Capture::One(tokens) = self.capture(variable) else {
            return Err(self.expander.error(span, "this variable repeats, so it must be inside `$(...)`"));
        };
        let open = match self.rule.variables[variable].1 {
            Fragment::Expr => TokenKind::OpenExpr,
            Fragment::Literal if tokens.len() > 1 => TokenKind::OpenExpr,
            Fragment::Type | Fragment::Path => TokenKind::OpenType,
            Fragment::Pattern | Fragment::SinglePattern => TokenKind::OpenPattern,
            Fragment::Statement => TokenKind::OpenStatement,
            _ => TokenKind::End,
        };
        if open == TokenKind::End || (tokens[0].kind == open && tokens[0].tree_len() == tokens.len()) {
            self.output.extend(tokens);
        } else {
            self.output.fragment(open, tokens);
        }
        Ok(())
    }

    fn round_count(&self, variables: &[usize], span: Span) -> Parsed<usize> {
        let mut count = None;
        for &variable in variables {
            if let Capture::Many(rounds) = self.capture(variable)
                && count.replace(rounds.len()).is_some_and(|other| other != rounds.len())
            {
                return Err(self.expander.error(self.call, "variables in one repetition repeat unequally often"));
            }
        }
        count.ok_or_else(|| self.expander.error(span, "no variable repeats at the depth of this repetition"))
    }
}
