//! Values known at compile time.

use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub enum Constant {
    /// An ordinal, a pointer (`nil` is 0, for every type that can be `nil`), a Comp, or a Currency times 10,000.
    Integer(i128),
    /// Already rounded if the type is Single.
    Real(f64),
    /// The bytes of a ShortString, AnsiString, PChar or array of Char (to be padded with zeros).
    Text(Rc<[u8]>),
    /// The same for UnicodeString, WideString, PWideChar and arrays of WideChar.
    WideText(Rc<[u16]>),
    Set(SetValue),
}

/// A set of the ordinals 0..=255, whatever its layout in memory.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SetValue(pub [u64; 4]);

impl SetValue {
    pub fn insert(&mut self, member: u8) {
        self.0[usize::from(member / 64)] |= 1 << (member % 64);
    }

    pub fn contains(self, member: u8) -> bool {
        self.0[usize::from(member / 64)] >> (member % 64) & 1 != 0
    }

    pub fn members(self) -> impl Iterator<Item = u8> {
        (0..=255u8).filter(move |&member| self.contains(member))
    }

    pub fn combine(self, other: Self, operation: fn(u64, u64) -> u64) -> Self {
        let word = |index: usize| operation(self.0[index], other.0[index]);
        Self([word(0), word(1), word(2), word(3)])
    }
}
