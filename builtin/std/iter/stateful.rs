//! Adaptors whose next item depends on those before it.

use super::exactly;
use super::joining::{add_hints, shorter_hint};

#[derive(Clone)]
pub struct Fuse<I> {
    pub(super) inner: I,
    pub(super) finished: bool,
}

impl<I: Iterator> Iterator for Fuse<I> {
    type Item = I::Item;
    #[inline]
    fn next(&mut self) -> Option<I::Item> {
        if !self.finished
            && let Some(item) = self.inner.next()
        {
            return Some(item);
        }
        self.finished = true;
        None
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        if self.finished { exactly(0) } else { self.inner.size_hint() }
    }
}

impl<I: DoubleEndedIterator> DoubleEndedIterator for Fuse<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        if !self.finished
            && let Some(item) = self.inner.next_back()
        {
            return Some(item);
        }
        self.finished = true;
        None
    }
}

impl<I: ExactSizeIterator> ExactSizeIterator for Fuse<I> {}

pub struct Peekable<I: Iterator> {
    pub(super) inner: I,
    /// What `inner` has already returned, which may be its end.
    pub(super) peeked: Option<Option<I::Item>>,
}

impl<I: Iterator> Peekable<I> {
    pub fn peek(&mut self) -> Option<&I::Item> {
        Some(&*self.peek_mut()?)
    }

    #[inline]
    pub fn peek_mut(&mut self) -> Option<&mut I::Item> {
        if self.peeked.is_none() {
            self.peeked = Some(self.inner.next());
        }
        self.peeked.as_mut()?.as_mut()
    }

    pub fn next_if(&mut self, test: impl FnOnce(&I::Item) -> bool) -> Option<I::Item> {
        if test(self.peek()?) { self.next() } else { None }
    }

    pub fn next_if_eq<T: ?Sized>(&mut self, expected: &T) -> Option<I::Item>
    where
        I::Item: PartialEq<T>,
    {
        self.next_if(|item| *item == *expected)
    }
}

impl<I: Iterator + Clone> Clone for Peekable<I>
where
    I::Item: Clone,
{
    fn clone(&self) -> Self {
        Peekable { inner: self.inner.clone(), peeked: self.peeked.clone() }
    }
}

impl<I: Iterator> Iterator for Peekable<I> {
    type Item = I::Item;
    #[inline]
    fn next(&mut self) -> Option<I::Item> {
        match self.peeked.take() {
            Some(item) => item,
            None => self.inner.next(),
        }
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        match &self.peeked {
            Some(None) => exactly(0),
            peeked => add_hints(self.inner.size_hint(), exactly(peeked.is_some() as usize)),
        }
    }
}

impl<I: DoubleEndedIterator> DoubleEndedIterator for Peekable<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        if let Some(None) = self.peeked {
            return None;
        }
        match self.inner.next_back() {
            None => self.peeked.take()?,
            found => found,
        }
    }
}

impl<I: ExactSizeIterator> ExactSizeIterator for Peekable<I> {}

#[derive(Clone)]
pub struct Skip<I> {
    pub(super) inner: I,
    pub(super) count: usize,
}

impl<I: Iterator> Iterator for Skip<I> {
    type Item = I::Item;
    #[inline]
    fn next(&mut self) -> Option<I::Item> {
        if self.count == 0 { self.inner.next() } else { self.inner.nth(crate::mem::replace(&mut self.count, 0)) }
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        skip_hint(self.inner.size_hint(), self.count, 1)
    }
}

/// The hint for what is left after skipping `count` items and then taking one in every `step`.
fn skip_hint((lower, upper): (usize, Option<usize>), count: usize, step: usize) -> (usize, Option<usize>) {
    let remaining = |len: usize| len.saturating_sub(count).div_ceil(step);
    (remaining(lower), upper.map(remaining))
}

impl<I: DoubleEndedIterator + ExactSizeIterator> DoubleEndedIterator for Skip<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        if self.inner.len() > self.count { self.inner.next_back() } else { None }
    }
}

impl<I: ExactSizeIterator> ExactSizeIterator for Skip<I> {}

#[derive(Clone)]
pub struct Take<I> {
    pub(super) inner: I,
    pub(super) count: usize,
}

impl<I: Iterator> Iterator for Take<I> {
    type Item = I::Item;
    #[inline]
    fn next(&mut self) -> Option<I::Item> {
        if self.count == 0 {
            return None;
        }
        self.count -= 1;
        self.inner.next()
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        shorter_hint(self.inner.size_hint(), exactly(self.count))
    }
}

impl<I: DoubleEndedIterator + ExactSizeIterator> DoubleEndedIterator for Take<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        let excess = self.inner.len().saturating_sub(self.count);
        self.count = self.count.checked_sub(1)?;
        self.inner.nth_back(excess)
    }
}

impl<I: ExactSizeIterator> ExactSizeIterator for Take<I> {}

#[derive(Clone)]
pub struct StepBy<I> {
    pub(super) inner: I,
    pub(super) step: usize,
    /// How many items lie before the next one to yield.
    pub(super) gap: usize,
}

impl<I: Iterator> Iterator for StepBy<I> {
    type Item = I::Item;
    #[inline]
    fn next(&mut self) -> Option<I::Item> {
        let gap = self.gap;
        self.gap = self.step - 1;
        self.inner.nth(gap)
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        skip_hint(self.inner.size_hint(), self.gap, self.step)
    }
}

impl<I: DoubleEndedIterator + ExactSizeIterator> DoubleEndedIterator for StepBy<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        let after_next = self.inner.len().checked_sub(self.gap + 1)?;
        self.inner.nth_back(after_next % self.step)
    }
}

impl<I: ExactSizeIterator> ExactSizeIterator for StepBy<I> {}

#[derive(Clone)]
pub struct SkipWhile<I, P> {
    pub(super) inner: I,
    pub(super) test: P,
    pub(super) skipping: bool,
}

impl<I: Iterator, P: FnMut(&I::Item) -> bool> Iterator for SkipWhile<I, P> {
    type Item = I::Item;
    fn next(&mut self) -> Option<I::Item> {
        loop {
            let item = self.inner.next()?;
            self.skipping = self.skipping && (self.test)(&item);
            if !self.skipping {
                return Some(item);
            }
        }
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, self.inner.size_hint().1)
    }
}

#[derive(Clone)]
pub struct TakeWhile<I, P> {
    pub(super) inner: I,
    pub(super) test: P,
    pub(super) taking: bool,
}

impl<I: Iterator, P: FnMut(&I::Item) -> bool> Iterator for TakeWhile<I, P> {
    type Item = I::Item;
    #[inline]
    fn next(&mut self) -> Option<I::Item> {
        if self.taking {
            let item = self.inner.next()?;
            if (self.test)(&item) {
                return Some(item);
            }
            self.taking = false;
        }
        None
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, self.inner.size_hint().1)
    }
}

#[derive(Clone)]
pub struct MapWhile<I, F> {
    pub(super) inner: I,
    pub(super) convert: F,
}

impl<B, I: Iterator, F: FnMut(I::Item) -> Option<B>> Iterator for MapWhile<I, F> {
    type Item = B;
    fn next(&mut self) -> Option<B> {
        (self.convert)(self.inner.next()?)
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, self.inner.size_hint().1)
    }
}

#[derive(Clone)]
pub struct Scan<I, S, F> {
    pub(super) inner: I,
    pub(super) state: S,
    pub(super) step: F,
}

impl<B, I: Iterator, S, F: FnMut(&mut S, I::Item) -> Option<B>> Iterator for Scan<I, S, F> {
    type Item = B;
    fn next(&mut self) -> Option<B> {
        let item = self.inner.next()?;
        (self.step)(&mut self.state, item)
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, self.inner.size_hint().1)
    }
}
