//! What can be searched for in a string: a text, a character, a set of characters, or a test on characters.

use super::from_utf8_unchecked;

/// Positions and lengths are in bytes, and a match is its start and end.
pub trait Pattern: Sized {
    /// The length of the match that `text` starts with.
    fn match_prefix(&mut self, text: &str) -> Option<usize>;
    fn match_suffix(&mut self, text: &str) -> Option<usize>;
    fn first_match(&mut self, text: &str) -> Option<(usize, usize)>;
    fn last_match(&mut self, text: &str) -> Option<(usize, usize)>;
}

macro_rules! character_patterns {
    ($([$($generics:tt)*] $pattern:ty, |$this:ident, $character:ident| $accepts:expr;)*) => {$(
        impl<$($generics)*> Pattern for $pattern {
            #[inline]
            fn match_prefix(&mut self, text: &str) -> Option<usize> {
                let ($this, $character) = (self, text.chars().next()?);
                if $accepts { Some($character.len_utf8()) } else { None }
            }
            #[inline]
            fn match_suffix(&mut self, text: &str) -> Option<usize> {
                let ($this, $character) = (self, text.chars().next_back()?);
                if $accepts { Some($character.len_utf8()) } else { None }
            }
            fn first_match(&mut self, text: &str) -> Option<(usize, usize)> {
                let $this = self;
                for (start, $character) in text.char_indices() {
                    if $accepts { return Some((start, start + $character.len_utf8())); }
                }
                None
            }
            fn last_match(&mut self, text: &str) -> Option<(usize, usize)> {
                let $this = self;
                for (start, $character) in text.char_indices().rev() {
                    if $accepts { return Some((start, start + $character.len_utf8())); }
                }
                None
            }
        }
    )*};
}
character_patterns! {
    [F: FnMut(char) -> bool] F, |test, character| test(character);
    [const N: usize] [char; N], |set, character| set.contains(&character);
    [const N: usize] &[char; N], |set, character| set.contains(&character);
    [] &[char], |set, character| set.contains(&character);
}

macro_rules! text_patterns {
    ($($pattern:ty),*) => {$(
        impl Pattern for $pattern {
            fn match_prefix(&mut self, text: &str) -> Option<usize> { match_at(text, 0, self) }
            fn match_suffix(&mut self, text: &str) -> Option<usize> {
                match_at(text, text.len().checked_sub(self.len())?, self)
            }
            fn first_match(&mut self, text: &str) -> Option<(usize, usize)> { find_text(text, self) }
            fn last_match(&mut self, text: &str) -> Option<(usize, usize)> { find_last_text(text, self) }
        }
    )*};
}
text_patterns!(&str, &&str, &String);

impl Pattern for char {
    #[inline]
    fn match_prefix(&mut self, text: &str) -> Option<usize> {
        if text.chars().next()? == *self { Some(self.len_utf8()) } else { None }
    }

    #[inline]
    fn match_suffix(&mut self, text: &str) -> Option<usize> {
        if text.chars().next_back()? == *self { Some(self.len_utf8()) } else { None }
    }

    fn first_match(&mut self, text: &str) -> Option<(usize, usize)> {
        if !self.is_ascii() {
            return find_text(text, self.encode_utf8(&mut [0u8; 4]));
        }
        let start = find_byte(text.as_bytes(), *self as u8)?;
        Some((start, start + 1))
    }

    fn last_match(&mut self, text: &str) -> Option<(usize, usize)> {
        find_last_text(text, self.encode_utf8(&mut [0u8; 4]))
    }
}

pub(crate) fn find_byte(bytes: &[u8], wanted: u8) -> Option<usize> {
    let position = unsafe { kernel::block::kernel_find_byte(bytes.as_ptr(), bytes.len(), wanted) };
    if position < 0 { None } else { Some(position as usize) }
}

/// The length of `wanted`, if it occurs at `start`.
#[inline]
fn match_at(text: &str, start: usize, wanted: &str) -> Option<usize> {
    let candidate = text.as_bytes().get(start..start + wanted.len())?;
    if core::str::equal(unsafe { from_utf8_unchecked(candidate) }, wanted) { Some(wanted.len()) } else { None }
}

fn find_text(text: &str, wanted: &str) -> Option<(usize, usize)> {
    let [first, ..] = wanted.as_bytes() else { return Some((0, 0)) };
    let mut start: usize = 0;
    loop {
        start += find_byte(&text.as_bytes()[start..], *first)?;
        if let Some(len) = match_at(text, start, wanted) {
            return Some((start, start + len));
        }
        start += 1;
    }
}

fn find_last_text(text: &str, wanted: &str) -> Option<(usize, usize)> {
    let [first, ..] = wanted.as_bytes() else { return Some((text.len(), text.len())) };
    let start =
        (0..text.len()).rfind(|start| text.as_bytes()[*start] == *first && match_at(text, *start, wanted).is_some())?;
    Some((start, start + wanted.len()))
}
