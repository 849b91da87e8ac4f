//! Iterators that are made from values and functions.

use super::{Zip, exactly};

pub type Empty<T> = crate::option::IntoIter<T>;
pub type Once<T> = crate::option::IntoIter<T>;

pub fn empty<T>() -> Empty<T> {
    Option::<T>::None.into_iter()
}
pub fn once<T>(item: T) -> Once<T> {
    Some(item).into_iter()
}
pub fn once_with<T>(make: impl FnOnce() -> T) -> impl DoubleEndedIterator<Item = T> {
    once(make).map(|make| make())
}
pub fn repeat<T: Clone>(item: T) -> Repeat<T> {
    Repeat { item }
}
pub fn repeat_n<T: Clone>(item: T, count: usize) -> RepeatN<T> {
    RepeatN { item, count }
}
pub fn repeat_with<T, F: FnMut() -> T>(make: F) -> RepeatWith<F> {
    RepeatWith { make }
}
pub fn from_fn<T, F: FnMut() -> Option<T>>(produce: F) -> FromFn<F> {
    FromFn { produce }
}
pub fn successors<T, F: FnMut(&T) -> Option<T>>(first: Option<T>, step: F) -> Successors<T, F> {
    Successors { next: first, step }
}
pub fn zip<A: IntoIterator, B: IntoIterator>(left: A, right: B) -> Zip<A::IntoIter, B::IntoIter> {
    left.into_iter().zip(right)
}

#[derive(Clone)]
pub struct Repeat<T> {
    pub(super) item: T,
}

impl<T: Clone> Iterator for Repeat<T> {
    type Item = T;
    fn next(&mut self) -> Option<T> {
        Some(self.item.clone())
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        (usize::MAX, None)
    }
}

#[derive(Clone)]
pub struct RepeatN<T> {
    pub(super) item: T,
    pub(super) count: usize,
}

impl<T: Clone> Iterator for RepeatN<T> {
    type Item = T;
    fn next(&mut self) -> Option<T> {
        self.count = self.count.checked_sub(1)?;
        Some(self.item.clone())
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        exactly(self.count)
    }
}

impl<T: Clone> DoubleEndedIterator for RepeatN<T> {
    fn next_back(&mut self) -> Option<T> {
        self.next()
    }
}

impl<T: Clone> ExactSizeIterator for RepeatN<T> {}

#[derive(Clone)]
pub struct RepeatWith<F> {
    make: F,
}

impl<T, F: FnMut() -> T> Iterator for RepeatWith<F> {
    type Item = T;
    fn next(&mut self) -> Option<T> {
        Some((self.make)())
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        (usize::MAX, None)
    }
}

#[derive(Clone)]
pub struct FromFn<F> {
    produce: F,
}

impl<T, F: FnMut() -> Option<T>> Iterator for FromFn<F> {
    type Item = T;
    fn next(&mut self) -> Option<T> {
        (self.produce)()
    }
}

#[derive(Clone)]
pub struct Successors<T, F> {
    pub(super) next: Option<T>,
    step: F,
}

impl<T, F: FnMut(&T) -> Option<T>> Iterator for Successors<T, F> {
    type Item = T;
    #[inline]
    fn next(&mut self) -> Option<T> {
        let item = self.next.take()?;
        self.next = (self.step)(&item);
        Some(item)
    }
}
