//! Looks characters up in the Unicode tables.
//!
//! A table is a string of records, each made of fields of six hexadecimal digits and sorted by its first field. As one
//! token, it costs the compiler almost nothing in the programs that do not use it.

use super::Spelling;

const FIELD_DIGITS: usize = 6;

fn field(table: &str, index: usize) -> u32 {
    let digits = &table.as_bytes()[index * FIELD_DIGITS..(index + 1) * FIELD_DIGITS];
    digits.iter().fold(0u32, |value, digit| value << 4 | (*digit as char).to_digit(16).unwrap_or(0))
}

/// How many records, of `fields` fields each, start at or below `character`.
fn records_up_to(table: &str, fields: usize, character: char) -> usize {
    let (mut low, mut high) = (0usize, table.len() / (fields * FIELD_DIGITS));
    while low < high {
        let middle = (low + high) / 2;
        if field(table, middle * fields) <= character as u32 {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    low
}

/// A set lists the characters at which membership changes.
pub(super) fn is_in(set: &str, character: char) -> bool {
    records_up_to(set, 1, character) % 2 == 1
}

/// The last record of four fields that starts at or below `character`.
fn record(table: &str, character: char) -> Option<[u32; 4]> {
    let start = records_up_to(table, 4, character).checked_sub(1)? * 4;
    Some([field(table, start), field(table, start + 1), field(table, start + 2), field(table, start + 3)])
}

/// A record of `runs` holds the first and last character of a run, its stride, and what the first one becomes. A record
/// of `long` holds a character and the two or three that it becomes.
pub(super) fn convert(runs: &str, long: &str, character: char) -> Spelling {
    let code = character as u32;
    let codes = match (record(long, character), record(runs, character)) {
        (Some([source, first, second, third]), _) if source == code => [first, second, third],
        (_, Some([first, last, stride, target])) if code <= last && (code - first) % stride == 0 => {
            [target + (code - first), 0, 0]
        }
        _ => [code, 0, 0],
    };
    let mut spelling = Spelling::of(&[]);
    for code in codes {
        if code != 0 {
            spelling.push(unsafe { <char>::from_u32_unchecked(code) });
        }
    }
    spelling
}
