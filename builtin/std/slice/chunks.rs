//! Iterators over parts of a slice: chunks, windows, runs, and what lies between separators.

use crate::iter::{Rev, exactly};
use crate::mem::{self, writable};

macro_rules! chunk_iterators {
    ($(
        $iterator:ident $method:ident $exact_method:ident $reverse_method:ident $split:ident $($mutable:ident)?;
    )*) => {$(
        impl<T> [T] {
            #[track_caller]
            pub fn $method(& $($mutable)? self, size: usize) -> $iterator<'_, T> {
                assert!(size != 0, "chunk size must be non-zero");
                $iterator { items: self, size, remainder: Default::default(), short_first: false }
            }

            #[track_caller]
            pub fn $exact_method(& $($mutable)? self, size: usize) -> $iterator<'_, T> {
                let mut chunks = self.$method(size);
                let len = chunks.items.len();
                chunks.remainder = chunks.take_back(len % size);
                chunks
            }

            #[track_caller]
            pub fn $reverse_method(& $($mutable)? self, size: usize) -> Rev<$iterator<'_, T>> {
                $iterator { short_first: true, ..self.$method(size) }.rev()
            }
        }

        pub struct $iterator<'a, T> {
            items: &'a $($mutable)? [T],
            size: usize,
            /// What exact chunks leave over.
            remainder: &'a $($mutable)? [T],
            /// Whether a short chunk comes first, and not last.
            short_first: bool,
        }

        impl<'a, T> $iterator<'a, T> {
            pub fn remainder(&self) -> &'a [T] { &*self.remainder }
            pub fn into_remainder(self) -> &'a $($mutable)? [T] { self.remainder }

            fn take_back(&mut self, count: usize) -> &'a $($mutable)? [T] {
                let middle = self.items.len() - count;
                let (front, back) = mem::take(&mut self.items).$split(middle);
                self.items = front;
                back
            }

            #[inline]
            fn next_size(&self, may_be_short: bool) -> Option<usize> {
                let last = self.items.len().checked_sub(1)?;
                Some(if may_be_short { last % self.size + 1 } else { self.size.min(last + 1) })
            }
        }

        impl<'a, T> Iterator for $iterator<'a, T> {
            type Item = &'a $($mutable)? [T];
            #[inline]
            fn next(&mut self) -> Option<Self::Item> {
                let size = self.next_size(self.short_first)?;
                let (front, back) = mem::take(&mut self.items).$split(size);
                self.items = back;
                Some(front)
            }
            fn size_hint(&self) -> (usize, Option<usize>) { exactly(self.items.len().div_ceil(self.size)) }
        }

        impl<T> DoubleEndedIterator for $iterator<'_, T> {
            fn next_back(&mut self) -> Option<Self::Item> {
                let size = self.next_size(!self.short_first)?;
                Some(self.take_back(size))
            }
        }

        impl<T> ExactSizeIterator for $iterator<'_, T> {}
    )*};
}
chunk_iterators! {
    Chunks chunks chunks_exact rchunks split_at;
    ChunksMut chunks_mut chunks_exact_mut rchunks_mut split_at_mut mut;
}

pub type ChunksExact<'a, T> = Chunks<'a, T>;
pub type ChunksExactMut<'a, T> = ChunksMut<'a, T>;

impl<T> Clone for Chunks<'_, T> {
    fn clone(&self) -> Self {
        Chunks { ..*self }
    }
}

impl<T> [T] {
    #[track_caller]
    pub fn windows(&self, size: usize) -> Windows<'_, T> {
        assert!(size != 0, "window size must be non-zero");
        Windows { items: self, size }
    }

    pub fn chunk_by<F: FnMut(&T, &T) -> bool>(&self, together: F) -> ChunkBy<'_, T, F> {
        ChunkBy { items: self, together }
    }

    pub fn split<P: FnMut(&T) -> bool>(&self, is_separator: P) -> Split<'_, T, P> {
        self.splitn(usize::MAX, is_separator)
    }
    pub fn rsplit<P: FnMut(&T) -> bool>(&self, is_separator: P) -> Rev<Split<'_, T, P>> {
        self.split(is_separator).rev()
    }
    pub fn splitn<P: FnMut(&T) -> bool>(&self, parts: usize, is_separator: P) -> Split<'_, T, P> {
        Split { items: self, is_separator, parts }
    }
    pub fn rsplitn<P: FnMut(&T) -> bool>(&self, parts: usize, is_separator: P) -> Rev<Split<'_, T, P>> {
        self.splitn(parts, is_separator).rev()
    }

    pub fn split_mut(&mut self, is_separator: impl FnMut(&T) -> bool) -> impl DoubleEndedIterator<Item = &mut [T]> {
        self.split(is_separator).map(writable)
    }

    pub fn chunk_by_mut(&mut self, together: impl FnMut(&T, &T) -> bool) -> impl Iterator<Item = &mut [T]> {
        self.chunk_by(together).map(writable)
    }

    #[track_caller]
    pub fn array_windows<const N: usize>(&self) -> impl DoubleEndedIterator<Item = &[T; N]> + ExactSizeIterator {
        self.windows(N).map(|window| unsafe { &*(window.as_ptr() as *const [T; N]) })
    }

    pub fn split_inclusive(&self, mut is_separator: impl FnMut(&T) -> bool) -> impl Iterator<Item = &[T]> {
        self.chunk_by(move |item, _| !is_separator(item))
    }
}

pub struct Windows<'a, T> {
    items: &'a [T],
    size: usize,
}

impl<T> Clone for Windows<'_, T> {
    fn clone(&self) -> Self {
        Windows { ..*self }
    }
}

impl<'a, T> Iterator for Windows<'a, T> {
    type Item = &'a [T];
    #[inline]
    fn next(&mut self) -> Option<&'a [T]> {
        let window = self.items.get(..self.size)?;
        self.items = &self.items[1..];
        Some(window)
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        exactly(self.items.len().saturating_sub(self.size - 1))
    }
}

impl<'a, T> DoubleEndedIterator for Windows<'a, T> {
    fn next_back(&mut self) -> Option<&'a [T]> {
        let window = &self.items[self.items.len().checked_sub(self.size)?..];
        self.items = &self.items[..self.items.len() - 1];
        Some(window)
    }
}

impl<T> ExactSizeIterator for Windows<'_, T> {}

pub struct ChunkBy<'a, T, F> {
    items: &'a [T],
    together: F,
}

impl<'a, T, F: FnMut(&T, &T) -> bool> Iterator for ChunkBy<'a, T, F> {
    type Item = &'a [T];
    fn next(&mut self) -> Option<&'a [T]> {
        let mut end: usize = 1;
        while end < self.items.len() && (self.together)(&self.items[end - 1], &self.items[end]) {
            end += 1;
        }
        let (run, rest) = self.items.split_at_checked(end)?;
        self.items = rest;
        Some(run)
    }
}

pub struct Split<'a, T, P> {
    items: &'a [T],
    is_separator: P,
    /// How many more parts it may yield.
    parts: usize,
}

impl<'a, T, P: FnMut(&T) -> bool> Split<'a, T, P> {
    fn take_part(&mut self, from_back: bool) -> Option<&'a [T]> {
        self.parts = self.parts.checked_sub(1)?;
        let items = self.items;
        let separator = if self.parts == 0 {
            None
        } else if from_back {
            items.iter().rposition(&mut self.is_separator)
        } else {
            items.iter().position(&mut self.is_separator)
        };
        let Some(separator) = separator else {
            self.parts = 0;
            return Some(items);
        };
        let (front, back) = (&items[..separator], &items[separator + 1..]);
        self.items = if from_back { front } else { back };
        Some(if from_back { back } else { front })
    }
}

impl<'a, T, P: FnMut(&T) -> bool> Iterator for Split<'a, T, P> {
    type Item = &'a [T];
    fn next(&mut self) -> Option<&'a [T]> {
        self.take_part(false)
    }
}

impl<'a, T, P: FnMut(&T) -> bool> DoubleEndedIterator for Split<'a, T, P> {
    fn next_back(&mut self) -> Option<&'a [T]> {
        self.take_part(true)
    }
}
