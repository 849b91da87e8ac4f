//! The `Iterator` trait. Every consumer is a plain loop over `next`, which keeps each instance small.

use super::*;
use crate::cmp::Ordering;
use crate::ops::Try;

pub trait Iterator {
    type Item;

    fn next(&mut self) -> Option<Self::Item>;

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, None)
    }

    fn nth(&mut self, n: usize) -> Option<Self::Item> {
        for _ in 0..n {
            self.next()?;
        }
        self.next()
    }

    fn by_ref(&mut self) -> &mut Self
    where
        Self: Sized,
    {
        self
    }

    fn map<B, F: FnMut(Self::Item) -> B>(self, convert: F) -> Map<Self, F>
    where
        Self: Sized,
    {
        Map { inner: self, convert }
    }
    fn filter<P: FnMut(&Self::Item) -> bool>(self, keep: P) -> Filter<Self, P>
    where
        Self: Sized,
    {
        Filter { inner: self, keep }
    }
    fn filter_map<B, F: FnMut(Self::Item) -> Option<B>>(self, convert: F) -> FilterMap<Self, F>
    where
        Self: Sized,
    {
        FilterMap { inner: self, convert }
    }
    fn inspect<F: FnMut(&Self::Item)>(self, look: F) -> Inspect<Self, F>
    where
        Self: Sized,
    {
        Inspect { inner: self, look }
    }
    fn enumerate(self) -> Enumerate<Self>
    where
        Self: Sized,
    {
        Enumerate { inner: self, position: 0 }
    }
    fn rev(self) -> Rev<Self>
    where
        Self: Sized + DoubleEndedIterator,
    {
        Rev { inner: self }
    }
    fn copied<'a, T: Copy + 'a>(self) -> Copied<Self>
    where
        Self: Sized + Iterator<Item = &'a T>,
    {
        Copied { inner: self }
    }
    fn cloned<'a, T: Clone + 'a>(self) -> Cloned<Self>
    where
        Self: Sized + Iterator<Item = &'a T>,
    {
        Cloned { inner: self }
    }
    fn peekable(self) -> Peekable<Self>
    where
        Self: Sized,
    {
        Peekable { inner: self, peeked: None }
    }
    fn fuse(self) -> Fuse<Self>
    where
        Self: Sized,
    {
        Fuse { inner: self, finished: false }
    }
    fn skip(self, count: usize) -> Skip<Self>
    where
        Self: Sized,
    {
        Skip { inner: self, count }
    }
    fn take(self, count: usize) -> Take<Self>
    where
        Self: Sized,
    {
        Take { inner: self, count }
    }

    #[track_caller]
    fn step_by(self, step: usize) -> StepBy<Self>
    where
        Self: Sized,
    {
        assert!(step != 0);
        StepBy { inner: self, step, gap: 0 }
    }

    fn skip_while<P: FnMut(&Self::Item) -> bool>(self, test: P) -> SkipWhile<Self, P>
    where
        Self: Sized,
    {
        SkipWhile { inner: self, test, skipping: true }
    }
    fn take_while<P: FnMut(&Self::Item) -> bool>(self, test: P) -> TakeWhile<Self, P>
    where
        Self: Sized,
    {
        TakeWhile { inner: self, test, taking: true }
    }
    fn map_while<B, F: FnMut(Self::Item) -> Option<B>>(self, convert: F) -> MapWhile<Self, F>
    where
        Self: Sized,
    {
        MapWhile { inner: self, convert }
    }
    fn scan<S, B, F: FnMut(&mut S, Self::Item) -> Option<B>>(self, state: S, step: F) -> Scan<Self, S, F>
    where
        Self: Sized,
    {
        Scan { inner: self, state, step }
    }

    fn chain<U: IntoIterator<Item = Self::Item>>(self, other: U) -> Chain<Self, U::IntoIter>
    where
        Self: Sized,
    {
        Chain { front: self.fuse(), back: other.into_iter().fuse() }
    }

    fn zip<U: IntoIterator>(self, other: U) -> Zip<Self, U::IntoIter>
    where
        Self: Sized,
    {
        Zip { left: self, right: other.into_iter() }
    }

    fn flat_map<U: IntoIterator, F: FnMut(Self::Item) -> U>(self, expand: F) -> FlatMap<Self, U, F>
    where
        Self: Sized,
    {
        Flatten { outer: Map { inner: self, convert: expand }, front: None, back: None }
    }

    fn flatten(self) -> Flatten<Self, <Self::Item as IntoIterator>::IntoIter>
    where
        Self: Sized,
        Self::Item: IntoIterator,
    {
        Flatten { outer: self, front: None, back: None }
    }

    fn cycle(self) -> Cycle<Self>
    where
        Self: Sized + Clone,
    {
        Cycle { current: self.clone(), original: self }
    }

    fn collect<B: FromIterator<Self::Item>>(self) -> B
    where
        Self: Sized,
    {
        B::from_iter(self)
    }
    fn sum<S: Sum<Self::Item>>(self) -> S
    where
        Self: Sized,
    {
        S::sum(self)
    }
    fn product<P: Product<Self::Item>>(self) -> P
    where
        Self: Sized,
    {
        P::product(self)
    }

    fn partition<B: Default + Extend<Self::Item>, F: FnMut(&Self::Item) -> bool>(mut self, mut test: F) -> (B, B)
    where
        Self: Sized,
    {
        let (mut passed, mut failed) = (B::default(), B::default());
        while let Some(item) = self.next() {
            let side = if test(&item) { &mut passed } else { &mut failed };
            B::extend(side, Some(item));
        }
        (passed, failed)
    }

    fn unzip<A, B, Left: Default + Extend<A>, Right: Default + Extend<B>>(self) -> (Left, Right)
    where
        Self: Sized + Iterator<Item = (A, B)>,
    {
        <(Left, Right) as FromIterator<(A, B)>>::from_iter(self)
    }

    fn fold<B, F: FnMut(B, Self::Item) -> B>(mut self, initial: B, mut combine: F) -> B
    where
        Self: Sized,
    {
        let mut total = initial;
        while let Some(item) = self.next() {
            total = combine(total, item);
        }
        total
    }

    fn try_fold<B, F: FnMut(B, Self::Item) -> R, R: Try<Output = B>>(&mut self, initial: B, mut combine: F) -> R
    where
        Self: Sized,
    {
        let mut total = initial;
        while let Some(item) = self.next() {
            match combine(total, item).into_output() {
                Ok(next) => total = next,
                Err(stopped) => return stopped,
            }
        }
        R::from_output(total)
    }

    fn for_each<F: FnMut(Self::Item)>(mut self, mut visit: F)
    where
        Self: Sized,
    {
        while let Some(item) = self.next() {
            visit(item);
        }
    }

    fn try_for_each<F: FnMut(Self::Item) -> R, R: Try<Output = ()>>(&mut self, mut visit: F) -> R
    where
        Self: Sized,
    {
        while let Some(item) = self.next() {
            if let Err(stopped) = visit(item).into_output() {
                return stopped;
            }
        }
        R::from_output(())
    }

    fn reduce<F: FnMut(Self::Item, Self::Item) -> Self::Item>(mut self, combine: F) -> Option<Self::Item>
    where
        Self: Sized,
    {
        let first = self.next()?;
        Some(self.fold(first, combine))
    }

    fn count(mut self) -> usize
    where
        Self: Sized,
    {
        let mut count: usize = 0;
        while let Some(_) = self.next() {
            count += 1;
        }
        count
    }

    fn last(mut self) -> Option<Self::Item>
    where
        Self: Sized,
    {
        let mut last = self.next()?;
        while let Some(item) = self.next() {
            last = item;
        }
        Some(last)
    }

    #[inline]
    fn all<F: FnMut(Self::Item) -> bool>(&mut self, mut test: F) -> bool
    where
        Self: Sized,
    {
        while let Some(item) = self.next() {
            if !test(item) {
                return false;
            }
        }
        true
    }

    #[inline]
    fn any<F: FnMut(Self::Item) -> bool>(&mut self, mut test: F) -> bool
    where
        Self: Sized,
    {
        while let Some(item) = self.next() {
            if test(item) {
                return true;
            }
        }
        false
    }

    #[inline]
    fn find<P: FnMut(&Self::Item) -> bool>(&mut self, mut test: P) -> Option<Self::Item>
    where
        Self: Sized,
    {
        loop {
            let item = self.next()?;
            if test(&item) {
                return Some(item);
            }
        }
    }

    #[inline]
    fn find_map<B, F: FnMut(Self::Item) -> Option<B>>(&mut self, mut convert: F) -> Option<B>
    where
        Self: Sized,
    {
        loop {
            if let Some(found) = convert(self.next()?) {
                return Some(found);
            }
        }
    }

    #[inline]
    fn position<P: FnMut(Self::Item) -> bool>(&mut self, mut test: P) -> Option<usize>
    where
        Self: Sized,
    {
        let mut position: usize = 0;
        while !test(self.next()?) {
            position += 1;
        }
        Some(position)
    }

    fn rposition<P: FnMut(Self::Item) -> bool>(&mut self, mut test: P) -> Option<usize>
    where
        Self: Sized + ExactSizeIterator + DoubleEndedIterator,
    {
        while !test(self.next_back()?) {}
        Some(Self::len(self))
    }

    fn max(self) -> Option<Self::Item>
    where
        Self: Sized,
        Self::Item: Ord,
    {
        self.reduce(<Self::Item as Ord>::max)
    }
    fn min(self) -> Option<Self::Item>
    where
        Self: Sized,
        Self::Item: Ord,
    {
        self.reduce(<Self::Item as Ord>::min)
    }

    fn max_by<F: FnMut(&Self::Item, &Self::Item) -> Ordering>(self, mut compare: F) -> Option<Self::Item>
    where
        Self: Sized,
    {
        self.reduce(|best, item| if compare(&best, &item).is_gt() { best } else { item })
    }

    fn min_by<F: FnMut(&Self::Item, &Self::Item) -> Ordering>(self, mut compare: F) -> Option<Self::Item>
    where
        Self: Sized,
    {
        self.reduce(|best, item| if compare(&best, &item).is_gt() { item } else { best })
    }

    fn max_by_key<K: Ord, F: FnMut(&Self::Item) -> K>(self, key: F) -> Option<Self::Item>
    where
        Self: Sized,
    {
        best_by_key(self, key, true)
    }
    fn min_by_key<K: Ord, F: FnMut(&Self::Item) -> K>(self, key: F) -> Option<Self::Item>
    where
        Self: Sized,
    {
        best_by_key(self, key, false)
    }

    fn is_sorted(self) -> bool
    where
        Self: Sized,
        Self::Item: PartialOrd,
    {
        self.is_sorted_by(|left, right| *left <= *right)
    }

    fn is_sorted_by<F: FnMut(&Self::Item, &Self::Item) -> bool>(mut self, mut in_order: F) -> bool
    where
        Self: Sized,
    {
        let Some(mut previous) = self.next() else { return true };
        while let Some(item) = self.next() {
            if !in_order(&previous, &item) {
                return false;
            }
            previous = item;
        }
        true
    }

    fn is_sorted_by_key<K: PartialOrd, F: FnMut(Self::Item) -> K>(self, key: F) -> bool
    where
        Self: Sized,
    {
        self.map(key).is_sorted()
    }

    fn cmp<I: IntoIterator<Item = Self::Item>>(self, other: I) -> Ordering
    where
        Self: Sized,
        Self::Item: Ord,
    {
        compare(self, other.into_iter(), |left, right| Some(Ord::cmp(&left, &right))).unwrap()
    }

    fn partial_cmp<I: IntoIterator>(self, other: I) -> Option<Ordering>
    where
        Self: Sized,
        Self::Item: PartialOrd<I::Item>,
    {
        compare(self, other.into_iter(), |left, right| PartialOrd::partial_cmp(&left, &right))
    }

    fn eq<I: IntoIterator>(self, other: I) -> bool
    where
        Self: Sized,
        Self::Item: PartialEq<I::Item>,
    {
        let order =
            compare(self, other.into_iter(), |left, right| if left == right { Some(Ordering::Equal) } else { None });
        matches!(order, Some(Ordering::Equal))
    }

    fn ne<I: IntoIterator>(self, other: I) -> bool
    where
        Self: Sized,
        Self::Item: PartialEq<I::Item>,
    {
        !Iterator::eq(self, other)
    }

    fn lt<I: IntoIterator>(self, other: I) -> bool
    where
        Self: Sized,
        Self::Item: PartialOrd<I::Item>,
    {
        Iterator::partial_cmp(self, other).is_some_and(Ordering::is_lt)
    }
    fn le<I: IntoIterator>(self, other: I) -> bool
    where
        Self: Sized,
        Self::Item: PartialOrd<I::Item>,
    {
        Iterator::partial_cmp(self, other).is_some_and(Ordering::is_le)
    }
    fn gt<I: IntoIterator>(self, other: I) -> bool
    where
        Self: Sized,
        Self::Item: PartialOrd<I::Item>,
    {
        Iterator::partial_cmp(self, other).is_some_and(Ordering::is_gt)
    }
    fn ge<I: IntoIterator>(self, other: I) -> bool
    where
        Self: Sized,
        Self::Item: PartialOrd<I::Item>,
    {
        Iterator::partial_cmp(self, other).is_some_and(Ordering::is_ge)
    }
}

/// The last item with the greatest key, or the first with the least.
fn best_by_key<I: Iterator, K: Ord>(
    mut items: I,
    mut key: impl FnMut(&I::Item) -> K,
    greatest: bool,
) -> Option<I::Item> {
    let mut best = items.next()?;
    let mut best_key = key(&best);
    while let Some(item) = items.next() {
        let item_key = key(&item);
        if K::cmp(&best_key, &item_key).is_gt() != greatest {
            best = item;
            best_key = item_key;
        }
    }
    Some(best)
}

/// Compares two sequences as a dictionary would.
fn compare<A: Iterator, B: Iterator>(
    mut left: A,
    mut right: B,
    mut order: impl FnMut(A::Item, B::Item) -> Option<Ordering>,
) -> Option<Ordering> {
    loop {
        match (left.next(), right.next()) {
            (Some(left), Some(right)) => match order(left, right) {
                Some(Ordering::Equal) => {}
                decided => return decided,
            },
            (left, right) => return Some(core::cmp::ordering(right.is_some(), left.is_some())),
        }
    }
}
