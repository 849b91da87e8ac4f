//! Splits a disassembly or IR text into functions, and looks for words in one of them.

use std::env::consts::ARCH;

use super::markers::ExpectedCode;
use super::process::Scratch;
use super::{Outcome, require};

/// A function whose symbol starts with one of these is the runtime's, whatever its last name is.
const RUNTIME_ROOTS: [&str; 5] = ["core", "kernel", "std", "system", "objpas"];

pub struct Listing(Vec<Function>);

struct Function {
    symbol: String,
    body: String,
}

impl Listing {
    pub fn disassemble(architecture: &str, scratch: &Scratch) -> Outcome<Listing> {
        let objdump =
            if architecture == ARCH { "objdump".to_owned() } else { format!("{architecture}-linux-gnu-objdump") };
        let executable = scratch.executable();
        let mut command = vec![&*objdump, "--disassemble", "--no-show-raw-insn", "--no-addresses", &executable];
        if architecture == "x86_64" {
            command.push("-Mintel");
        }
        let text = scratch.run(scratch.path(), &command, "")?.succeeded()?.text();
        // A branch names its destination in angle brackets, and those names are not the code's words.
        let lines = text.lines().map(|line| if line.starts_with('\t') { before(line, '<') } else { line });
        Ok(Listing::split(lines, |line| line.strip_prefix('<')?.strip_suffix(">:")))
    }

    pub fn of_ir(text: &str) -> Listing {
        Listing::split(text.lines(), |line| {
            let name = line.split_once('@').filter(|(keywords, _)| keywords.contains("func"))?.1;
            Some(name.strip_prefix('"').map_or(before(name, '('), |quoted| before(quoted, '"')))
        })
    }

    /// A function's body is the indented lines under its header.
    fn split<'a>(lines: impl Iterator<Item = &'a str>, symbol_of: impl Fn(&'a str) -> Option<&'a str>) -> Listing {
        let mut functions = Vec::new();
        for line in lines {
            if !line.starts_with([' ', '\t']) {
                functions
                    .extend(symbol_of(line).map(|symbol| Function { symbol: symbol.to_owned(), body: String::new() }));
            } else if let Some(function) = functions.last_mut() {
                function.body += &format!("{line}\n");
            }
        }
        Listing(functions)
    }

    /// Every instance of a generic function has to meet the expectation.
    pub fn check(&self, expected: &ExpectedCode) -> Outcome {
        let ExpectedCode { line, function: name, .. } = expected;
        let functions: Vec<_> = self.0.iter().filter(|function| function.is_named(name)).collect();
        require(!functions.is_empty(), || format!("line {line}: `{name}` is not in the output; was it inlined?"))?;
        for Function { symbol, body } in functions {
            for word in &expected.words {
                let (word, wanted) = word.strip_prefix('!').map_or((word.as_str(), true), |word| (word, false));
                let complaint = if wanted { "lacks" } else { "should not have" };
                require(has_word(body, word) == wanted, || {
                    format!("line {line}: {symbol} {complaint} `{word}`\n{body}")
                })?;
            }
        }
        Ok(())
    }
}

impl Function {
    fn is_named(&self, name: &str) -> bool {
        let mut depth = 0;
        let mut path = self.symbol.clone();
        path.retain(|character| {
            depth += i32::from("<(".contains(character)) - i32::from(">)".contains(character));
            depth <= 0
        });
        let is_name = |part: &&str| part.starts_with(|first: char| first.is_alphabetic() || first == '_');
        let parts: Vec<_> = path.split(|character| !is_word_character(character)).filter(is_name).collect();
        let in_runtime = parts.len() > 1 && RUNTIME_ROOTS.iter().any(|root| parts[0].eq_ignore_ascii_case(root));
        !in_runtime && parts.last().is_some_and(|last| last.eq_ignore_ascii_case(name))
    }
}

/// `b.eq` counts as `b`, `eq` and `b.eq`. A closing `*` matches any ending. `a+b` is two instructions in a row.
fn has_word(body: &str, word: &str) -> bool {
    if word.contains('+') {
        let (lines, words): (Vec<_>, Vec<_>) = (body.lines().collect(), word.split('+').collect());
        return lines.windows(words.len()).any(|run| run.iter().zip(&words).all(|(line, word)| has_word(line, word)));
    }
    let tokens = body.split(|character| !is_word_character(character) && character != '.');
    let mut candidates = tokens.flat_map(|token| token.split('.').chain([token]));
    candidates.any(|token| word.strip_suffix('*').map_or(token == word, |prefix| token.starts_with(prefix)))
}

fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn before(text: &str, delimiter: char) -> &str {
    text.split(delimiter).next().unwrap_or(text)
}
