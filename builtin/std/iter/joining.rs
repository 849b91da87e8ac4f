//! Adaptors that make one sequence out of several.

use super::{Fuse, Map};

#[derive(Clone)]
pub struct Chain<A, B> {
    pub(super) front: Fuse<A>,
    pub(super) back: Fuse<B>,
}

impl<A: Iterator, B: Iterator<Item = A::Item>> Iterator for Chain<A, B> {
    type Item = A::Item;
    #[inline]
    fn next(&mut self) -> Option<A::Item> {
        match self.front.next() {
            None => self.back.next(),
            found => found,
        }
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        add_hints(self.front.size_hint(), self.back.size_hint())
    }
}

impl<A: DoubleEndedIterator, B: DoubleEndedIterator<Item = A::Item>> DoubleEndedIterator for Chain<A, B> {
    fn next_back(&mut self) -> Option<A::Item> {
        match self.back.next_back() {
            None => self.front.next_back(),
            found => found,
        }
    }
}

pub(super) fn add_hints(left: (usize, Option<usize>), right: (usize, Option<usize>)) -> (usize, Option<usize>) {
    let upper = match (left.1, right.1) {
        (Some(left), Some(right)) => left.checked_add(right),
        _ => None,
    };
    (left.0.saturating_add(right.0), upper)
}

pub(super) fn shorter_hint(left: (usize, Option<usize>), right: (usize, Option<usize>)) -> (usize, Option<usize>) {
    let upper = match (left.1, right.1) {
        (Some(left), Some(right)) => Some(left.min(right)),
        (left, right) => left.or(right),
    };
    (left.0.min(right.0), upper)
}

#[derive(Clone)]
pub struct Zip<A, B> {
    pub(super) left: A,
    pub(super) right: B,
}

impl<A: Iterator, B: Iterator> Iterator for Zip<A, B> {
    type Item = (A::Item, B::Item);
    #[inline]
    fn next(&mut self) -> Option<(A::Item, B::Item)> {
        Some((self.left.next()?, self.right.next()?))
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        shorter_hint(self.left.size_hint(), self.right.size_hint())
    }
}

impl<A: DoubleEndedIterator + ExactSizeIterator, B: DoubleEndedIterator + ExactSizeIterator> DoubleEndedIterator
    for Zip<A, B>
{
    fn next_back(&mut self) -> Option<(A::Item, B::Item)> {
        let (left_len, right_len) = (self.left.len(), self.right.len());
        for _ in right_len..left_len {
            self.left.next_back();
        }
        for _ in left_len..right_len {
            self.right.next_back();
        }
        Some((self.left.next_back()?, self.right.next_back()?))
    }
}

impl<A: ExactSizeIterator, B: ExactSizeIterator> ExactSizeIterator for Zip<A, B> {}

/// `Inner` is the iterator that each item of `I` turns into.
#[derive(Clone)]
pub struct Flatten<I, Inner = <<I as Iterator>::Item as IntoIterator>::IntoIter> {
    pub(super) outer: I,
    pub(super) front: Option<Inner>,
    pub(super) back: Option<Inner>,
}

pub type FlatMap<I, U, F> = Flatten<Map<I, F>, <U as IntoIterator>::IntoIter>;

impl<I: Iterator, Inner: Iterator> Iterator for Flatten<I, Inner>
where
    I::Item: IntoIterator<IntoIter = Inner>,
{
    type Item = Inner::Item;

    #[inline]
    fn next(&mut self) -> Option<Inner::Item> {
        loop {
            if let Some(front) = &mut self.front
                && let Some(item) = front.next()
            {
                return Some(item);
            }
            match self.outer.next() {
                Some(group) => self.front = Some(group.into_iter()),
                None => return Inner::next(self.back.as_mut()?),
            }
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        match &self.front {
            Some(front) => (front.size_hint().0, None),
            None => (0, None),
        }
    }
}

impl<I: DoubleEndedIterator, Inner: DoubleEndedIterator> DoubleEndedIterator for Flatten<I, Inner>
where
    I::Item: IntoIterator<IntoIter = Inner>,
{
    fn next_back(&mut self) -> Option<Inner::Item> {
        loop {
            if let Some(back) = &mut self.back
                && let Some(item) = back.next_back()
            {
                return Some(item);
            }
            match self.outer.next_back() {
                Some(group) => self.back = Some(group.into_iter()),
                None => return Inner::next_back(self.front.as_mut()?),
            }
        }
    }
}

#[derive(Clone)]
pub struct Cycle<I> {
    pub(super) original: I,
    pub(super) current: I,
}

impl<I: Iterator + Clone> Iterator for Cycle<I> {
    type Item = I::Item;
    fn next(&mut self) -> Option<I::Item> {
        if let Some(item) = self.current.next() {
            return Some(item);
        }
        self.current = self.original.clone();
        self.current.next()
    }
}
