//! Joining a slice of strings, or a slice of sequences.

use crate::borrow::Cow;

/// A string or a sequence, which can be joined with others of its type.
pub trait Piece {
    type Element: Clone;
    type Joined;
    fn elements(&self) -> &[Self::Element];
    fn finish(elements: Vec<Self::Element>) -> Self::Joined;
}

/// What can stand between pieces that join into a `Joined`.
pub trait Separator<Joined, Element> {
    fn elements(&self) -> &[Element];
}

impl<P: Piece> [P] {
    pub fn concat(&self) -> P::Joined {
        join_elements(self, &[])
    }

    pub fn join<S: Separator<P::Joined, P::Element>>(&self, separator: S) -> P::Joined {
        join_elements(self, separator.elements())
    }
}

fn join_elements<P: Piece>(pieces: &[P], separator: &[P::Element]) -> P::Joined {
    let mut joined = Vec::<P::Element>::new();
    for (position, piece) in pieces.iter().enumerate() {
        if position != 0 {
            joined.extend_from_slice(separator);
        }
        joined.extend_from_slice(P::elements(piece));
    }
    P::finish(joined)
}

macro_rules! text_pieces {
    ($($text:ty),*) => {$(
        impl Piece for $text {
            type Element = u8;
            type Joined = String;
            fn elements(&self) -> &[u8] { self.as_bytes() }
            fn finish(bytes: Vec<u8>) -> String { unsafe { String::from_utf8_unchecked(bytes) } }
        }
        impl Separator<String, u8> for &$text {
            fn elements(&self) -> &[u8] { self.as_bytes() }
        }
    )*};
}
text_pieces!(str, String, Box<str>, Cow<'_, str>, crate::rc::Rc<str>, crate::sync::Arc<str>);

macro_rules! sequence_pieces {
    ($([$($lengths:tt)*] $sequence:ty),*) => {$(
        impl<T: Clone, $($lengths)*> Piece for $sequence {
            type Element = T;
            type Joined = Vec<T>;
            fn elements(&self) -> &[T] { self }
            fn finish(elements: Vec<T>) -> Vec<T> { elements }
        }
    )*};
}
sequence_pieces!([] [T], [] Vec<T>, [const N: usize] [T; N]);

impl<P: ?Sized + Piece> Piece for &P {
    type Element = P::Element;
    type Joined = P::Joined;
    fn elements(&self) -> &[P::Element] {
        P::elements(*self)
    }
    fn finish(elements: Vec<P::Element>) -> P::Joined {
        P::finish(elements)
    }
}

impl<T> Separator<Vec<T>, T> for &T {
    fn elements(&self) -> &[T] {
        super::from_ref(*self)
    }
}

impl<T> Separator<Vec<T>, T> for &[T] {
    fn elements(&self) -> &[T] {
        *self
    }
}
