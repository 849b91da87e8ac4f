//! Finds the words of which another may be a misspelling.

/// Comparing takes quadratic time, and nobody types a longer name.
const MAX_LENGTH: usize = 64;
/// Generated code can have any number of names that all look alike.
const MAX_COMPARISONS: usize = 2000;

/// The candidates that are at most one slip in three letters from `word`, the likeliest first. Letter case only breaks
/// ties, and then a later candidate wins, since a user's names come after the library's.
pub fn resembling<'a>(word: &str, candidates: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    if word.len() > MAX_LENGTH {
        return Vec::new();
    }
    let (allowed, folded) = (word.len() / 3, word.to_ascii_lowercase());
    // A slip brings in at most one new letter.
    let own_letters = letters(word);
    let is_plausible = |other: &&str| {
        *other != word
            && other.len().abs_diff(word.len()) <= allowed
            && (letters(other) & !own_letters).count_ones() as usize <= allowed
    };
    let mut near = Vec::new();
    for candidate in candidates.filter(is_plausible).collect::<Vec<_>>().into_iter().rev().take(MAX_COMPARISONS) {
        let distance = slips(folded.as_bytes(), candidate.to_ascii_lowercase().as_bytes());
        if distance <= allowed {
            near.push(((distance, slips(word.as_bytes(), candidate.as_bytes())), candidate));
        }
    }
    near.sort_by_key(|&(rank, _)| rank);
    near.into_iter().map(|(_, candidate)| candidate).collect()
}

/// A bit for each letter in the word, whatever its case.
fn letters(word: &str) -> u32 {
    word.bytes().fold(0, |bits, byte| bits | 1 << (byte % 32))
}

/// What to say of the character that starts `text`, if it is one that a web page or word processor puts in place of code.
pub fn lookalike(text: &[u8]) -> Option<&'static str> {
    match text {
        [0xc2, 0xa0, ..] => Some("this is a no-break space; type a plain space"),
        [0xe2, 0x80, 0x8b..=0x8f, ..] | [0xef, 0xbb, 0xbf, ..] => {
            Some("there is an invisible character here; delete it")
        }
        [0xe2, 0x80, 0x90..=0x94, ..] | [0xe2, 0x88, 0x92, ..] => Some("this is a typographic dash; type `-`"),
        [0xe2, 0x80, 0x98..=0x9e, ..] => Some("this is a typographic quotation mark; type a straight one"),
        _ => None,
    }
}

pub fn did_you_mean(word: &str) -> String {
    format!("did you mean `{word}`?")
}

/// How many letters must be added, dropped, changed or swapped with a neighbour to turn one word into the other.
fn slips(from: &[u8], to: &[u8]) -> usize {
    let stride = to.len() + 1;
    let mut table = vec![0usize; (from.len() + 1) * stride];
    for row in 0..=from.len() {
        for column in 0..=to.len() {
            let at = row * stride + column;
            if row == 0 || column == 0 {
                table[at] = row + column;
                continue;
            }
            let changed = table[at - stride - 1] + usize::from(from[row - 1] != to[column - 1]);
            table[at] = changed.min(table[at - 1] + 1).min(table[at - stride] + 1);
            if row > 1 && column > 1 && from[row - 1] == to[column - 2] && from[row - 2] == to[column - 1] {
                table[at] = table[at].min(table[at - 2 * stride - 2] + 1);
            }
        }
    }
    table[table.len() - 1]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_each_kind_of_slip() {
        for (from, to, expected) in [("kitten", "sitting", 3), ("lenght", "length", 1), ("", "abc", 3), ("a", "a", 0)] {
            assert_eq!(slips(from.as_bytes(), to.as_bytes()), expected);
            assert_eq!(slips(to.as_bytes(), from.as_bytes()), expected);
        }
    }

    #[test]
    fn ranks_by_distance_and_then_by_case() {
        let words = ["Totals", "Total", "total", "Count", "y", "X"];
        assert_eq!(resembling("Totl", words.into_iter()), ["Total", "total"]);
        assert_eq!(resembling("x", words.into_iter()), ["X"]);
    }
}
