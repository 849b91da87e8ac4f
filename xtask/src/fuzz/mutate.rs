//! Damages source text in the ways that people and disks do, mostly a token at a time.

use std::ops::Range;

use fastrand::Rng;

const EXTREMES: [&str; 12] = [
    "0",
    "-1",
    "255",
    "256",
    "65536",
    "2147483647",
    "4294967296",
    "9223372036854775807",
    "18446744073709551615",
    "340282366920938463463374607431768211456",
    "1e999",
    "0.5",
];

/// Words, numbers and single marks, each with the white space that follows it.
pub fn tokens(text: &[u8]) -> Vec<&[u8]> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    text.chunk_by(|last, next| next.is_ascii_whitespace() || (is_word(last) && is_word(next))).collect()
}

/// One to three changes to `original`, some of them with text from `donor`. Neither is empty.
pub fn mutant(random: &mut Rng, original: &[&[u8]], donor: &[&[u8]]) -> Vec<u8> {
    let mut tokens = original.to_vec();
    for _ in 0..[1, 1, 1, 2, 2, 3][random.usize(..6)] {
        let (replaced, new) = change(random, &tokens, donor);
        tokens.splice(replaced, new);
        if tokens.is_empty() {
            tokens.push(b" ");
        }
    }
    let mut text = tokens.concat();
    let at = random.usize(..text.len());
    match random.usize(..40) {
        0 => text.truncate(at),
        1 => text[at] = random.u8(..),
        _ => {}
    }
    text
}

/// The tokens to take out, and those to put in. Most changes still parse, and so reach the later phases.
fn change<'a>(random: &mut Rng, tokens: &[&'a [u8]], donor: &[&'a [u8]]) -> (Range<usize>, Vec<&'a [u8]>) {
    let at = outside_comments(random, tokens);
    let (run, line) = (at..tokens.len().min(at + random.usize(1..12)), line_around(tokens, at));
    let source = if random.usize(..4) == 0 { donor } else { tokens };
    match random.usize(..24) {
        0 => (at..at + 1, Vec::new()),
        1 => (run, Vec::new()),
        2 => (at..at, tokens[run].to_vec()),
        3 => (if random.bool() { run } else { at..at }, excerpt(random, source, 12)),
        4 => (at..at + 1, excerpt(random, donor, 1)),
        5 | 6 => (line, Vec::new()),
        7..=9 => {
            let new = source[line_around(source, random.usize(..source.len()))].to_vec();
            (if random.bool() { line } else { line.start..line.start }, new)
        }
        10 | 11 => {
            let number = next_such(tokens, at, u8::is_ascii_digit);
            (number..number + 1, vec![EXTREMES[random.usize(..EXTREMES.len())].as_bytes(), b" "])
        }
        12 => {
            let word = next_such(tokens, at, u8::is_ascii_alphabetic);
            (
                word..word + 1,
                vec![tokens[next_such(tokens, random.usize(..tokens.len()), u8::is_ascii_alphabetic)], b" "],
            )
        }
        // What follows the same token elsewhere tends to fit here: one token of it, or a whole phrase.
        kind => {
            let alike: Vec<_> = (1..source.len())
                .filter(|&other| at > 0 && source[other - 1].trim_ascii() == tokens[at - 1].trim_ascii())
                .filter(|&other| kind % 2 == 0 || source[other] != tokens[at])
                .collect();
            match random.choice(alike) {
                Some(other) if kind % 2 == 0 => (phrase(tokens, at), source[phrase(source, other)].to_vec()),
                Some(other) => (at..at + 1, vec![source[other]]),
                None => (phrase(tokens, at), source[phrase(source, random.usize(..source.len()))].to_vec()),
            }
        }
    }
}

/// A place that is seldom in a `//` comment.
fn outside_comments(random: &mut Rng, tokens: &[&[u8]]) -> usize {
    let is_code = |&at: &usize| {
        !tokens[line_around(tokens, at).start..at].windows(2).any(|pair| pair[0] == b"/" && pair[1][0] == b'/')
    };
    let places = [(); 3].map(|()| random.usize(..tokens.len()));
    places.into_iter().find(is_code).unwrap_or(places[0])
}

/// From `start` to the end of its operand, argument, type or statement, with balanced brackets.
fn phrase(tokens: &[&[u8]], start: usize) -> Range<usize> {
    let mut depth = 0;
    for (at, token) in tokens.iter().enumerate().skip(start) {
        match token[0] {
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' | b',' | b';' | b':' | b'=' if depth == 0 => return start..at,
            b')' | b']' | b'}' => depth -= 1,
            _ => {}
        }
        if depth == 0 && token.contains(&b'\n') {
            return start..at + 1;
        }
    }
    start..tokens.len()
}

fn excerpt<'a>(random: &mut Rng, source: &[&'a [u8]], most: usize) -> Vec<&'a [u8]> {
    source[random.usize(..source.len())..].iter().take(random.usize(1..=most)).copied().collect()
}

fn next_such(tokens: &[&[u8]], from: usize, starts: fn(&u8) -> bool) -> usize {
    (from..tokens.len()).find(|&at| starts(&tokens[at][0])).unwrap_or(from)
}

fn line_around(tokens: &[&[u8]], at: usize) -> Range<usize> {
    let ends_line = |token: &&[u8]| token.contains(&b'\n');
    let start = tokens[..at].iter().rposition(ends_line).map_or(0, |end| end + 1);
    start..tokens[at..].iter().position(ends_line).map_or(tokens.len(), |end| at + end + 1)
}
