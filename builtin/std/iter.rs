//! Iteration: the traits that go with `Iterator`, and their implementations for references and wrappers.

mod adapters;
mod collect;
mod debug;
mod iterator;
mod joining;
mod range;
mod sources;
mod stateful;

pub use adapters::{Cloned, Copied, Enumerate, Filter, FilterMap, Inspect, Map, Rev};
pub use collect::{Product, Sum};
pub use iterator::Iterator;
pub use joining::{Chain, Cycle, FlatMap, Flatten, Zip};
pub use range::Step;
pub use sources::*;
pub use stateful::{Fuse, MapWhile, Peekable, Scan, Skip, SkipWhile, StepBy, Take, TakeWhile};

pub trait IntoIterator {
    type Item;
    type IntoIter: Iterator<Item = Self::Item>;
    fn into_iter(self) -> Self::IntoIter;
}

impl<I: Iterator> IntoIterator for I {
    type Item = I::Item;
    type IntoIter = I;
    fn into_iter(self) -> I {
        self
    }
}

pub trait FromIterator<A>: Sized {
    fn from_iter<I: IntoIterator<Item = A>>(items: I) -> Self;
}

pub trait Extend<A> {
    fn extend<I: IntoIterator<Item = A>>(&mut self, items: I);
}

pub trait DoubleEndedIterator: Iterator {
    fn next_back(&mut self) -> Option<Self::Item>;

    fn nth_back(&mut self, n: usize) -> Option<Self::Item> {
        for _ in 0..n {
            self.next_back()?;
        }
        self.next_back()
    }

    fn rfold<B, F: FnMut(B, Self::Item) -> B>(self, initial: B, combine: F) -> B
    where
        Self: Sized,
    {
        self.rev().fold(initial, combine)
    }

    fn rfind(&mut self, mut test: impl FnMut(&Self::Item) -> bool) -> Option<Self::Item>
    where
        Self: Sized,
    {
        loop {
            let item = self.next_back()?;
            if test(&item) {
                return Some(item);
            }
        }
    }
}

pub trait ExactSizeIterator: Iterator {
    fn len(&self) -> usize {
        self.size_hint().0
    }
}

pub trait FusedIterator: Iterator {}

/// The size hint of an iterator that knows its length.
pub(crate) const fn exactly(len: usize) -> (usize, Option<usize>) {
    (len, Some(len))
}

macro_rules! iterate_through {
    ($($pointer:ty),*) => {$(
        impl<I: ?Sized + Iterator> Iterator for $pointer {
            type Item = I::Item;
            fn next(&mut self) -> Option<I::Item> { I::next(&mut **self) }
            fn size_hint(&self) -> (usize, Option<usize>) { I::size_hint(&**self) }
            fn nth(&mut self, n: usize) -> Option<I::Item> { I::nth(&mut **self, n) }
        }
        impl<I: ?Sized + DoubleEndedIterator> DoubleEndedIterator for $pointer {
            fn next_back(&mut self) -> Option<I::Item> { I::next_back(&mut **self) }
        }
        impl<I: ?Sized + ExactSizeIterator> ExactSizeIterator for $pointer {}
    )*};
}
iterate_through!(&mut I, Box<I>);
