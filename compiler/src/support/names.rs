//! Interned identifiers: comparing two names compares two integers.

use super::{Id, Set, define_id};

define_id!(
    /// Numbered from zero in order of first sight, so a front end can intern its keywords first and name them.
    Name
);

#[derive(Default)]
pub struct Names {
    texts: Set<&'static str>,
}

impl Names {
    pub fn intern(&mut self, text: &str) -> Name {
        // Names are needed until the compiler exits, and unborrowed text spares their users a lifetime.
        self.find(text).unwrap_or_else(|| self.intern_static(String::from(text).leak()))
    }

    /// Interns without copying.
    pub fn intern_static(&mut self, text: &'static str) -> Name {
        Name::from_index(self.texts.intern(text))
    }

    pub fn find(&self, text: &str) -> Option<Name> {
        self.texts.position(text).map(Name::from_index)
    }

    pub fn texts(&self) -> impl Iterator<Item = &'static str> {
        self.texts.iter().copied()
    }

    pub fn text(&self, name: Name) -> &'static str {
        self.texts.at(name.index())
    }
}
