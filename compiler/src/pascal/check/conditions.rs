//! Evaluates the expression of an `{$if}`. It may ask about declarations, but has its own small grammar and no types.

use std::cmp::Ordering;

use super::*;
use crate::pascal::scan::{Lexeme, Lexer};

const MAX_DEPTH: usize = 64;

struct Evaluator<'a, 's> {
    checker: &'a mut Checker<'s>,
    text: Lexer,
    lexeme: Lexeme,
    key: Key,
    /// False in the operand of `and` or `or` that does not matter, where unknown names are no error.
    is_live: bool,
    depth: usize,
}

type Outcome = Result<Constant, String>;

fn truth(holds: bool) -> Constant {
    Constant::Integer(i128::from(holds))
}

impl Checker<'_> {
    pub fn evaluate_condition(&mut self, text: Lexer, span: Span) -> bool {
        let message = match Evaluator::run(self, text, 0) {
            Ok(Constant::Integer(value @ (0 | 1))) => return value == 1,
            Ok(_) => "this condition is not a Boolean".to_string(),
            Err(message) => message,
        };
        self.report(span, message);
        false
    }

    /// For a directive that means nothing on Linux, but whose argument fpc checks all the same.
    pub fn check_integer_argument(&mut self, text: Lexer, span: Span) {
        let mut first = text;
        first.skip_spaces();
        let name = self.intern_word(first.word()).0;
        let is_truth = matches!(self.lookup(name).map(|found| found.meaning), Some(Meaning::Expression(value)) if self.program.is_boolean(self.type_of(value)));
        match Evaluator::run(self, text, 0) {
            Ok(Constant::Integer(_)) if !is_truth => {}
            Ok(_) => self.report(span, "this directive takes an integer"),
            Err(message) => self.report(span, message),
        }
    }
}

impl<'a, 's> Evaluator<'a, 's> {
    fn run(checker: &'a mut Checker<'s>, text: Lexer, depth: usize) -> Outcome {
        let mut evaluator = Evaluator { checker, text, lexeme: Lexeme::End, key: Key::None, is_live: true, depth };
        evaluator.advance();
        evaluator.operation(0)
    }

    fn advance(&mut self) {
        let switches = self.checker.stream.switches;
        self.lexeme = self.text.next(&switches, true);
        self.key = match self.lexeme {
            Lexeme::Symbol(Key::Greater) if self.text.rest().starts_with(b"=") => {
                self.text.skip(1);
                Key::GreaterEqual
            }
            Lexeme::Symbol(key) => key,
            Lexeme::Word(word) => Key::classify(self.checker.intern_word(word).0, &switches).1,
            _ => Key::None,
        };
    }

    fn eat(&mut self, key: Key) -> bool {
        let is_there = self.key == key;
        if is_there {
            self.advance();
        }
        is_there
    }

    fn expect(&mut self, key: Key) -> Result<(), String> {
        if self.eat(key) { Ok(()) } else { Err(format!("expected `{}` in this condition", key.text())) }
    }

    fn word(&mut self) -> Result<Name, String> {
        let (Lexeme::Word(word) | Lexeme::EscapedWord(word)) = self.lexeme else {
            return Err("expected a name in this condition".to_string());
        };
        self.advance();
        Ok(self.checker.intern_word(word).0)
    }

    fn operation(&mut self, outer_level: u8) -> Outcome {
        let mut left = self.factor()?;
        while expressions::precedence(self.key) > outer_level {
            let (key, was_live) = (self.key, self.is_live);
            let is_decided = (key == Key::And && left == truth(false)) || (key == Key::Or && left == truth(true));
            self.advance();
            self.is_live &= !is_decided;
            let right = self.operation(expressions::precedence(key))?;
            if self.is_live {
                left = apply(key, &left, &right).ok_or(format!("`{}` does not apply to these operands", key.text()))?;
            }
            self.is_live = was_live;
        }
        Ok(left)
    }

    fn factor(&mut self) -> Outcome {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(format!("this condition nests more than {MAX_DEPTH} deep"));
        }
        let value = if let Lexeme::Literal(constant) = &self.lexeme {
            let constant = constant.clone();
            self.advance();
            constant
        } else if self.eat(Key::Not) {
            match self.factor()? {
                Constant::Integer(number) if !(0..=1).contains(&number) => Constant::Integer(!number),
                operand => truth(operand == truth(false)),
            }
        } else if self.eat(Key::Minus) {
            apply(Key::Minus, &Constant::Integer(0), &self.factor()?).ok_or("only a number can be negated")?
        } else if self.eat(Key::OpenParen) {
            let inner = self.operation(0)?;
            self.expect(Key::CloseParen)?;
            inner
        } else if self.eat(Key::OpenBracket) {
            self.set()?
        } else {
            self.named()?
        };
        self.depth -= 1;
        Ok(value)
    }

    fn set(&mut self) -> Outcome {
        let mut set = SetValue::default();
        while !self.eat(Key::CloseBracket) {
            if let Constant::Integer(member @ 0..=255) = self.operation(0)? {
                set.insert(member as u8);
            }
            self.eat(Key::Comma);
        }
        Ok(Constant::Set(set))
    }

    fn named(&mut self) -> Outcome {
        let name = self.word()?;
        let text = self.checker.text(name);
        match text {
            "true" | "false" => return Ok(truth(text == "true")),
            "defined" | "undefined" => {
                let is_parenthesized = self.eat(Key::OpenParen);
                let subject = self.word()?;
                if is_parenthesized {
                    self.expect(Key::CloseParen)?;
                }
                let is_undefined = matches!(self.checker.definition(self.checker.text(subject)), Define::Undefined);
                return Ok(truth(is_undefined == (text == "undefined")));
            }
            "declared" | "sizeof" | "high" | "low" | "ord" if self.eat(Key::OpenParen) => return self.question(text),
            // A cast.
            _ if self.key == Key::OpenParen => return self.factor(),
            _ => {}
        }
        match self.checker.definition(text) {
            Define::Number(number) => return Ok(Constant::Integer(number)),
            Define::Macro(text) if !self.checker.may_expand(text.rest().len()) => {
                return Err("macros expand without end".to_string());
            }
            Define::Macro(text) => return Evaluator::run(self.checker, text, self.depth),
            Define::Flag | Define::Undefined => {}
        }
        match self.qualified(name)? {
            Some(Meaning::Expression(value)) if self.checker.program.constant(value).is_some() => {
                Ok(self.checker.program.constant(value).cloned().unwrap_or(truth(false)))
            }
            // As in fpc, an unknown name stands for its own text.
            _ => Ok(Constant::Text(text.to_ascii_uppercase().into_bytes().into())),
        }
    }

    fn qualified(&mut self, first: Name) -> Result<Option<Meaning>, String> {
        let mut meaning = self.checker.lookup(first).map(|found| found.meaning);
        while self.eat(Key::Dot) {
            let name = self.word()?;
            meaning = match meaning {
                Some(Meaning::Unit(unit)) => self.checker.lookup_in_unit(unit, name),
                Some(Meaning::Type(ty)) => self.checker.lookup_in_type(ty, name).map(|member| member.meaning),
                _ => None,
            };
        }
        Ok(meaning)
    }

    fn question(&mut self, question: &str) -> Outcome {
        let mut name = self.word()?;
        let is_generic = matches!(self.key, Key::Less | Key::NotEqual);
        if is_generic {
            let mut count = 1;
            while self.key != Key::CloseParen && !matches!(self.lexeme, Lexeme::End) {
                count += usize::from(self.key == Key::Comma);
                self.advance();
            }
            name = self.checker.generic_key(name, count);
        }
        let meaning = if name == Key::String.name() {
            Some(Meaning::Type(self.checker.default_string()))
        } else {
            self.qualified(name)?
        };
        self.expect(Key::CloseParen)?;
        if question == "declared" || !self.is_live {
            return Ok(truth(meaning.is_some_and(|meaning| is_generic || !matches!(meaning, Meaning::Generic(_)))));
        }
        let program = &self.checker.program;
        let answer = match meaning {
            Some(Meaning::Expression(value)) if question == "ord" => program.integer(value),
            Some(Meaning::Expression(value)) => measure(program, question, program.type_of(value)),
            Some(Meaning::Variable(variable)) => measure(program, question, program.variables[variable].ty),
            Some(Meaning::Type(ty)) => measure(program, question, ty),
            _ => None,
        };
        answer.map(Constant::Integer).ok_or(format!("`{question}` does not apply to `{}`", program.text(name)))
    }
}

fn measure(program: &Program, question: &str, ty: TypeId) -> Option<i128> {
    match question {
        "sizeof" => Some(i128::from(program.size(ty))),
        "low" => program.bounds(ty).map(|bounds| bounds.0),
        _ => program.bounds(ty).map(|bounds| bounds.1),
    }
}

fn as_real(constant: &Constant) -> Option<f64> {
    match *constant {
        Constant::Integer(value) => Some(fold::integer_to_real(value)),
        Constant::Real(value) => Some(value),
        _ => None,
    }
}

fn apply(key: Key, left: &Constant, right: &Constant) -> Option<Constant> {
    if let (Key::In, &Constant::Integer(member), Constant::Set(set)) = (key, left, right) {
        return Some(truth(u8::try_from(member).is_ok_and(|member| set.contains(member))));
    }
    let operator = operators::binary_operator(key)?;
    let order: Ordering = match (left, right) {
        (&Constant::Integer(left), &Constant::Integer(right)) if operator != BinaryOperator::Divide => {
            return fold::integers(operator, left, right).map(Constant::Integer);
        }
        (Constant::Text(left), Constant::Text(right)) => left[..].cmp(&right[..]),
        _ => return fold::reals(operator, as_real(left)?, as_real(right)?),
    };
    fold::comparison(operator, order).map(truth)
}
