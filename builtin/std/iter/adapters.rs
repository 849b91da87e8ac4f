//! Adaptors that treat each item on its own, and so work from both ends.

#[derive(Clone)]
pub struct Map<I, F> {
    pub(super) inner: I,
    pub(super) convert: F,
}

impl<B, I: Iterator, F: FnMut(I::Item) -> B> Iterator for Map<I, F> {
    type Item = B;
    #[inline]
    fn next(&mut self) -> Option<B> {
        Some((self.convert)(self.inner.next()?))
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.inner.size_hint()
    }
}

impl<B, I: DoubleEndedIterator, F: FnMut(I::Item) -> B> DoubleEndedIterator for Map<I, F> {
    #[inline]
    fn next_back(&mut self) -> Option<B> {
        Some((self.convert)(self.inner.next_back()?))
    }
}

impl<B, I: ExactSizeIterator, F: FnMut(I::Item) -> B> ExactSizeIterator for Map<I, F> {}

#[derive(Clone)]
pub struct Filter<I, P> {
    pub(super) inner: I,
    pub(super) keep: P,
}

impl<I: Iterator, P: FnMut(&I::Item) -> bool> Iterator for Filter<I, P> {
    type Item = I::Item;
    #[inline]
    fn next(&mut self) -> Option<I::Item> {
        loop {
            let item = self.inner.next()?;
            if (self.keep)(&item) {
                return Some(item);
            }
        }
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, self.inner.size_hint().1)
    }
}

impl<I: DoubleEndedIterator, P: FnMut(&I::Item) -> bool> DoubleEndedIterator for Filter<I, P> {
    fn next_back(&mut self) -> Option<I::Item> {
        self.inner.rfind(&mut self.keep)
    }
}

#[derive(Clone)]
pub struct FilterMap<I, F> {
    pub(super) inner: I,
    pub(super) convert: F,
}

impl<B, I: Iterator, F: FnMut(I::Item) -> Option<B>> Iterator for FilterMap<I, F> {
    type Item = B;
    #[inline]
    fn next(&mut self) -> Option<B> {
        loop {
            if let Some(item) = (self.convert)(self.inner.next()?) {
                return Some(item);
            }
        }
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, self.inner.size_hint().1)
    }
}

impl<B, I: DoubleEndedIterator, F: FnMut(I::Item) -> Option<B>> DoubleEndedIterator for FilterMap<I, F> {
    fn next_back(&mut self) -> Option<B> {
        loop {
            if let Some(item) = (self.convert)(self.inner.next_back()?) {
                return Some(item);
            }
        }
    }
}

#[derive(Clone)]
pub struct Inspect<I, F> {
    pub(super) inner: I,
    pub(super) look: F,
}

impl<I: Iterator, F: FnMut(&I::Item)> Iterator for Inspect<I, F> {
    type Item = I::Item;
    fn next(&mut self) -> Option<I::Item> {
        self.inner.next().inspect(&mut self.look)
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.inner.size_hint()
    }
}

impl<I: DoubleEndedIterator, F: FnMut(&I::Item)> DoubleEndedIterator for Inspect<I, F> {
    fn next_back(&mut self) -> Option<I::Item> {
        self.inner.next_back().inspect(&mut self.look)
    }
}

impl<I: ExactSizeIterator, F: FnMut(&I::Item)> ExactSizeIterator for Inspect<I, F> {}

#[derive(Clone)]
pub struct Enumerate<I> {
    pub(super) inner: I,
    pub(super) position: usize,
}

impl<I: Iterator> Iterator for Enumerate<I> {
    type Item = (usize, I::Item);
    #[inline]
    fn next(&mut self) -> Option<(usize, I::Item)> {
        let item = self.inner.next()?;
        let position = self.position;
        self.position = position + 1;
        Some((position, item))
    }
    fn nth(&mut self, n: usize) -> Option<(usize, I::Item)> {
        let item = self.inner.nth(n)?;
        self.position += n + 1;
        Some((self.position - 1, item))
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.inner.size_hint()
    }
}

impl<I: DoubleEndedIterator + ExactSizeIterator> DoubleEndedIterator for Enumerate<I> {
    #[inline]
    fn next_back(&mut self) -> Option<(usize, I::Item)> {
        let item = self.inner.next_back()?;
        Some((self.position + self.inner.len(), item))
    }
}

impl<I: ExactSizeIterator> ExactSizeIterator for Enumerate<I> {}

#[derive(Clone)]
pub struct Rev<I> {
    pub(super) inner: I,
}

impl<I: DoubleEndedIterator> Iterator for Rev<I> {
    type Item = I::Item;
    fn next(&mut self) -> Option<I::Item> {
        self.inner.next_back()
    }
    fn nth(&mut self, n: usize) -> Option<I::Item> {
        self.inner.nth_back(n)
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.inner.size_hint()
    }
}

impl<I: DoubleEndedIterator> DoubleEndedIterator for Rev<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        self.inner.next()
    }
}

impl<I: DoubleEndedIterator + ExactSizeIterator> ExactSizeIterator for Rev<I> {}

macro_rules! duplicating_adapter {
    ($adapter:ident: $bound:ident, |$item:ident| $duplicate:expr) => {
        #[derive(Clone)]
        pub struct $adapter<I> {
            pub(super) inner: I,
        }

        impl<'a, T: $bound + 'a, I: Iterator<Item = &'a T>> Iterator for $adapter<I> {
            type Item = T;
            #[inline]
            fn next(&mut self) -> Option<T> {
                let $item = self.inner.next()?;
                Some($duplicate)
            }
            fn nth(&mut self, n: usize) -> Option<T> {
                let $item = self.inner.nth(n)?;
                Some($duplicate)
            }
            fn size_hint(&self) -> (usize, Option<usize>) {
                self.inner.size_hint()
            }
        }

        impl<'a, T: $bound + 'a, I: DoubleEndedIterator<Item = &'a T>> DoubleEndedIterator for $adapter<I> {
            #[inline]
            fn next_back(&mut self) -> Option<T> {
                let $item = self.inner.next_back()?;
                Some($duplicate)
            }
        }

        impl<'a, T: $bound + 'a, I: ExactSizeIterator<Item = &'a T>> ExactSizeIterator for $adapter<I> {}
    };
}
duplicating_adapter!(Copied: Copy, |item| *item);
duplicating_adapter!(Cloned: Clone, |item| T::clone(item));
