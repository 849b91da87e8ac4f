//! Damages source text in the ways that people and disks do, mostly a token at a time.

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

/// One to four changes to `original`, some of them with text from `donor`. Neither is empty.
pub fn mutant(random: &mut Rng, original: &[&[u8]], donor: &[&[u8]]) -> Vec<u8> {
    let mut tokens = original.to_vec();
    for _ in 0..[1, 1, 2, 4][random.usize(..4)] {
        let at = random.usize(..tokens.len());
        let run = at..tokens.len().min(at + random.usize(1..12));
        let (replaced, new) = match random.usize(..16) {
            0 => (at..at + 1, Vec::new()),
            1 => (run, Vec::new()),
            2 => (at..at, tokens[run].to_vec()),
            3 => (at..at, excerpt(random, donor, 12)),
            4 => (run, excerpt(random, original, 12)),
            5 => (at..at + 1, excerpt(random, donor, 1)),
            6 => (line_around(&tokens, at), Vec::new()),
            7 | 8 => {
                let (start, source) = (line_around(&tokens, at).start, if random.bool() { original } else { donor });
                (start..start, source[line_around(source, random.usize(..source.len()))].to_vec())
            }
            9 | 10 => {
                let number = next_such(&tokens, at, u8::is_ascii_digit);
                (number..number + 1, vec![EXTREMES[random.usize(..EXTREMES.len())].as_bytes(), b" "])
            }
            // Another word in a word's place often still parses, and so reaches the later phases.
            _ => {
                let word = next_such(&tokens, at, u8::is_ascii_alphabetic);
                let other = next_such(original, random.usize(..original.len()), u8::is_ascii_alphabetic);
                (word..word + 1, vec![original[other], b" "])
            }
        };
        tokens.splice(replaced, new);
        if tokens.is_empty() {
            tokens.push(b" ");
        }
    }
    let mut text = tokens.concat();
    let at = random.usize(..text.len());
    match random.usize(..24) {
        0 => text.truncate(at),
        1 => text[at] = random.u8(..),
        _ => {}
    }
    text
}

fn excerpt<'a>(random: &mut Rng, source: &[&'a [u8]], most: usize) -> Vec<&'a [u8]> {
    source[random.usize(..source.len())..].iter().take(random.usize(1..=most)).copied().collect()
}

fn next_such(tokens: &[&[u8]], from: usize, starts: fn(&u8) -> bool) -> usize {
    (from..tokens.len()).find(|&at| starts(&tokens[at][0])).unwrap_or(from)
}

fn line_around(tokens: &[&[u8]], at: usize) -> std::ops::Range<usize> {
    let ends_line = |token: &&[u8]| token.contains(&b'\n');
    let start = tokens[..at].iter().rposition(ends_line).map_or(0, |end| end + 1);
    start..tokens[at..].iter().position(ends_line).map_or(tokens.len(), |end| at + end + 1)
}
