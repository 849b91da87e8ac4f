//! The methods of string slices that take a pattern, and their iterators.

use super::Pattern;
use crate::iter::{Filter, Map, Rev};

pub type SplitN<'a, P> = Split<'a, P>;
pub type SplitTerminator<'a, P> = Split<'a, P>;
pub type SplitInclusive<'a, P> = Split<'a, P>;
pub type RSplit<'a, P> = Rev<Split<'a, P>>;
pub type Lines<'a> = Map<Split<'a, char>, fn(&'a str) -> &'a str>;
pub type SplitWhitespace<'a> = Filter<Split<'a, fn(char) -> bool>, fn(&&'a str) -> bool>;
pub type SplitAsciiWhitespace<'a> = SplitWhitespace<'a>;

impl str {
    pub fn contains<P: Pattern>(&self, mut pattern: P) -> bool {
        pattern.first_match(self).is_some()
    }
    pub fn starts_with<P: Pattern>(&self, mut pattern: P) -> bool {
        pattern.match_prefix(self).is_some()
    }
    pub fn ends_with<P: Pattern>(&self, mut pattern: P) -> bool {
        pattern.match_suffix(self).is_some()
    }
    pub fn find<P: Pattern>(&self, mut pattern: P) -> Option<usize> {
        Some(pattern.first_match(self)?.0)
    }
    pub fn rfind<P: Pattern>(&self, mut pattern: P) -> Option<usize> {
        Some(pattern.last_match(self)?.0)
    }

    pub fn strip_prefix<P: Pattern>(&self, mut pattern: P) -> Option<&str> {
        Some(unsafe { self.between(pattern.match_prefix(self)?, self.len()) })
    }
    pub fn strip_suffix<P: Pattern>(&self, mut pattern: P) -> Option<&str> {
        Some(unsafe { self.between(0, self.len() - pattern.match_suffix(self)?) })
    }

    pub fn split_once<P: Pattern>(&self, mut pattern: P) -> Option<(&str, &str)> {
        Some(self.around(pattern.first_match(self)?))
    }
    pub fn rsplit_once<P: Pattern>(&self, mut pattern: P) -> Option<(&str, &str)> {
        Some(self.around(pattern.last_match(self)?))
    }

    fn around(&self, (start, end): (usize, usize)) -> (&str, &str) {
        unsafe { (self.between(0, start), self.between(end, self.len())) }
    }

    pub fn trim(&self) -> &str {
        self.trim_start().trim_end()
    }
    pub fn trim_start(&self) -> &str {
        self.trim_start_matches(char::is_whitespace)
    }
    pub fn trim_end(&self) -> &str {
        self.trim_end_matches(char::is_whitespace)
    }
    pub fn trim_matches<P: Pattern>(&self, mut pattern: P) -> &str {
        self.without_prefixes(&mut pattern).trim_end_matches(pattern)
    }
    pub fn trim_start_matches<P: Pattern>(&self, mut pattern: P) -> &str {
        self.without_prefixes(&mut pattern)
    }

    fn without_prefixes<P: Pattern>(&self, pattern: &mut P) -> &str {
        let mut rest = self;
        while let Some(len) = pattern.match_prefix(rest)
            && len != 0
        {
            rest = unsafe { rest.between(len, rest.len()) };
        }
        rest
    }

    pub fn trim_end_matches<P: Pattern>(&self, mut pattern: P) -> &str {
        let mut rest = self;
        while let Some(len) = pattern.match_suffix(rest)
            && len != 0
        {
            rest = unsafe { rest.between(0, rest.len() - len) };
        }
        rest
    }

    pub fn match_indices<P: Pattern>(&self, pattern: P) -> MatchIndices<'_, P> {
        MatchIndices { text: self, pattern, start: 0, end: self.len() }
    }
    pub fn rmatch_indices<P: Pattern>(&self, pattern: P) -> Rev<MatchIndices<'_, P>> {
        self.match_indices(pattern).rev()
    }
    pub fn matches<P: Pattern>(&self, pattern: P) -> impl DoubleEndedIterator<Item = &str> {
        self.match_indices(pattern).map(|found| found.1)
    }
    pub fn rmatches<P: Pattern>(&self, pattern: P) -> impl DoubleEndedIterator<Item = &str> {
        self.matches(pattern).rev()
    }

    pub fn split<P: Pattern>(&self, pattern: P) -> Split<'_, P> {
        self.splitn(usize::MAX, pattern)
    }
    pub fn rsplit<P: Pattern>(&self, pattern: P) -> RSplit<'_, P> {
        self.split(pattern).rev()
    }
    pub fn rsplitn<P: Pattern>(&self, parts: usize, pattern: P) -> RSplit<'_, P> {
        self.splitn(parts, pattern).rev()
    }
    pub fn split_terminator<P: Pattern>(&self, pattern: P) -> Split<'_, P> {
        Split { drops_empty_last: true, ..self.split(pattern) }
    }
    pub fn rsplit_terminator<P: Pattern>(&self, pattern: P) -> RSplit<'_, P> {
        self.split_terminator(pattern).rev()
    }
    pub fn split_inclusive<P: Pattern>(&self, pattern: P) -> Split<'_, P> {
        Split { keeps_separators: true, ..self.split_terminator(pattern) }
    }

    pub fn splitn<P: Pattern>(&self, parts: usize, pattern: P) -> Split<'_, P> {
        Split {
            separators: self.match_indices(pattern),
            start: 0,
            end: self.len(),
            parts,
            drops_empty_last: false,
            keeps_separators: false,
        }
    }

    pub fn lines(&self) -> Lines<'_> {
        self.split_inclusive('\n').map(without_line_ending as fn(&str) -> &str)
    }
    pub fn split_whitespace(&self) -> SplitWhitespace<'_> {
        self.words(char::is_whitespace)
    }
    pub fn split_ascii_whitespace(&self) -> SplitWhitespace<'_> {
        self.words(|character| character.is_ascii_whitespace())
    }

    fn words(&self, is_space: fn(char) -> bool) -> SplitWhitespace<'_> {
        let is_word: fn(&&str) -> bool = |word| !word.is_empty();
        self.split(is_space).filter(is_word)
    }

    pub fn replace<P: Pattern>(&self, pattern: P, replacement: &str) -> String {
        self.replacen(pattern, replacement, usize::MAX)
    }

    pub fn replacen<P: Pattern>(&self, pattern: P, replacement: &str, count: usize) -> String {
        let mut result = String::with_capacity(self.len());
        for (position, part) in self.splitn(count.saturating_add(1), pattern).enumerate() {
            if position != 0 {
                result.push_str(replacement);
            }
            result.push_str(part);
        }
        result
    }
}

fn without_line_ending(line: &str) -> &str {
    match line.strip_suffix('\n') {
        Some(line) => line.strip_suffix('\r').unwrap_or(line),
        None => line,
    }
}

#[derive(Clone)]
pub struct MatchIndices<'a, P> {
    text: &'a str,
    pattern: P,
    /// The part that is yet to be searched. Once nothing is, `start` is past `end`.
    start: usize,
    end: usize,
}

impl<'a, P: Pattern> MatchIndices<'a, P> {
    fn unsearched(&self) -> Option<&'a str> {
        if self.start <= self.end { Some(unsafe { self.text.between(self.start, self.end) }) } else { None }
    }
}

impl<'a, P: Pattern> Iterator for MatchIndices<'a, P> {
    type Item = (usize, &'a str);
    fn next(&mut self) -> Option<(usize, &'a str)> {
        let (rest, offset) = (self.unsearched()?, self.start);
        let (start, end) = self.pattern.first_match(rest)?;
        // After an empty match, the search moves on by a character.
        self.start += if start != end { end } else { rest.chars().next().map_or(1, char::len_utf8) };
        Some((offset + start, unsafe { rest.between(start, end) }))
    }
}

impl<'a, P: Pattern> DoubleEndedIterator for MatchIndices<'a, P> {
    fn next_back(&mut self) -> Option<(usize, &'a str)> {
        let (rest, offset) = (self.unsearched()?, self.start);
        let (start, end) = self.pattern.last_match(rest)?;
        match rest.chars().next_back() {
            Some(last) => self.end = offset + if start != end { start } else { start - last.len_utf8() },
            None => self.start += 1,
        }
        Some((offset + start, unsafe { rest.between(start, end) }))
    }
}

#[derive(Clone)]
pub struct Split<'a, P> {
    separators: MatchIndices<'a, P>,
    /// The part that is yet to be yielded.
    start: usize,
    end: usize,
    /// How many more parts it may yield.
    parts: usize,
    drops_empty_last: bool,
    keeps_separators: bool,
}

impl<'a, P: Pattern> Split<'a, P> {
    /// Where the part before a separator ends, and where the part after it starts.
    fn edges(&self, (position, separator): (usize, &str)) -> (usize, usize) {
        let after = position + separator.len();
        (if self.keeps_separators { after } else { position }, after)
    }

    fn finish(&mut self) -> Option<&'a str> {
        self.parts = 0;
        if self.drops_empty_last && self.start == self.end {
            None
        } else {
            Some(unsafe { self.separators.text.between(self.start, self.end) })
        }
    }
}

impl<'a, P: Pattern> Iterator for Split<'a, P> {
    type Item = &'a str;
    fn next(&mut self) -> Option<&'a str> {
        self.parts = self.parts.checked_sub(1)?;
        let Some(separator) = (if self.parts == 0 { None } else { self.separators.next() }) else {
            return self.finish();
        };
        let (end, next_start) = self.edges(separator);
        let part = unsafe { self.separators.text.between(self.start, end) };
        self.start = next_start;
        Some(part)
    }
}

impl<'a, P: Pattern> DoubleEndedIterator for Split<'a, P> {
    fn next_back(&mut self) -> Option<&'a str> {
        self.parts = self.parts.checked_sub(1)?;
        let Some(separator) = (if self.parts == 0 { None } else { self.separators.next_back() }) else {
            return self.finish();
        };
        let (next_end, start) = self.edges(separator);
        let part = unsafe { self.separators.text.between(start, self.end) };
        self.end = next_end;
        if crate::mem::replace(&mut self.drops_empty_last, false) && part.is_empty() {
            self.next_back()
        } else {
            Some(part)
        }
    }
}
