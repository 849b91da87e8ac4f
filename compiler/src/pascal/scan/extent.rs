//! Finds where a routine's body ends without parsing it.

use super::Key;

/// Follows the keywords of a body: its local declarations, nested routines, and the `begin ... end` after them.
pub struct BodyExtent {
    /// This routine's and those of the nested routines that have begun.
    open_bodies: u32,
    depth: i32,
    in_statements: bool,
    previous: Key,
}

/// The only words that `BodyExtent` tells apart.
const WORDS: [Key; 9] = [
    Key::End,
    Key::Begin,
    Key::Case,
    Key::Try,
    Key::Record,
    Key::Procedure,
    Key::Function,
    Key::Forward,
    Key::External,
];

impl BodyExtent {
    pub const START: BodyExtent =
        BodyExtent { open_bodies: 1, depth: 0, in_statements: false, previous: Key::Semicolon };

    /// Spares interning a word that is about to be skipped.
    pub fn key_of(word: &[u8]) -> Key {
        if !matches!(
            (word[0] | 0x20, word.len()),
            (b'e', 3 | 8) | (b'b', 5) | (b'c', 4) | (b't', 3) | (b'r', 6) | (b'p', 9) | (b'f', 7 | 8)
        ) {
            return Key::None;
        }
        WORDS
            .into_iter()
            .find(|key| key.text().len() == word.len() && key.text().as_bytes().eq_ignore_ascii_case(word))
            .unwrap_or(Key::None)
    }

    /// Takes the next token, and says whether it is the body's last.
    pub fn ends_with(&mut self, key: Key) -> bool {
        if key == Key::None || key == Key::Semicolon {
            self.previous = key;
            return false;
        }
        let starts_declaration = self.depth == 0 && self.previous == Key::Semicolon;
        match key {
            Key::Procedure | Key::Function if starts_declaration => self.open_bodies += 1,
            Key::Forward | Key::External if starts_declaration && self.open_bodies > 1 => self.open_bodies -= 1,
            Key::Record => self.depth += 1,
            Key::Begin => (self.depth, self.in_statements) = (self.depth + 1, true),
            Key::Case | Key::Try if self.in_statements => self.depth += 1,
            Key::End if self.depth == 1 && self.in_statements => {
                (self.open_bodies, self.depth, self.in_statements) = (self.open_bodies - 1, 0, false);
            }
            Key::End => self.depth -= 1,
            _ => {}
        }
        self.previous = key;
        self.open_bodies == 0
    }
}
