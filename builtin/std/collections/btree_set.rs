//! An ordered set.

use super::btree_map::{self, BTreeMap};
use crate::cmp::Ordering;
use crate::ops::RangeBounds;

#[derive(Clone, Hash)]
pub struct BTreeSet<T> {
    map: BTreeMap<T, ()>,
}

impl<T> BTreeSet<T> {
    pub const fn new() -> Self {
        BTreeSet { map: BTreeMap::new() }
    }
    pub fn first(&self) -> Option<&T> {
        self.iter().next()
    }
    pub fn last(&self) -> Option<&T> {
        self.iter().next_back()
    }
    pub fn pop_first(&mut self) -> Option<T> {
        Some(self.map.pop_first()?.0)
    }
    pub fn pop_last(&mut self) -> Option<T> {
        Some(self.map.pop_last()?.0)
    }

    #[track_caller]
    pub fn range<Q: ?Sized + Ord, R: RangeBounds<Q>>(&self, range: R) -> Range<'_, T>
    where
        T: Borrow<Q>,
    {
        Range { inner: self.map.range::<Q, R>(range) }
    }

    pub fn split_off<Q: ?Sized + Ord>(&mut self, item: &Q) -> Self
    where
        T: Borrow<Q>,
    {
        BTreeSet { map: self.map.split_off::<Q>(item) }
    }
}

impl<T: Ord> BTreeSet<T> {
    pub fn append(&mut self, other: &mut Self) {
        self.map.append(&mut other.map)
    }
    pub fn union<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a T> {
        merge(self.iter(), other.difference(self))
    }
    pub fn symmetric_difference<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a T> {
        merge(self.difference(other), other.difference(self))
    }
}

/// Interleaves two sorted sequences.
fn merge<T: Ord>(left: impl Iterator<Item = T>, right: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
    let (mut left, mut right) = (left.peekable(), right.peekable());
    crate::iter::from_fn(move || {
        left.next_if(|item| right.peek().is_none_or(|other| *item < *other)).or_else(|| right.next())
    })
}

set_interface!(BTreeSet btree_map [] key: [Ord] hasher: [] new hasher: []);

impl<T: Ord> PartialOrd for BTreeSet<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(Ord::cmp(self, other))
    }
}

impl<T: Ord> Ord for BTreeSet<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        Ord::cmp(&self.map, &other.map)
    }
}

pub struct Range<'a, T> {
    inner: btree_map::Range<'a, T, ()>,
}

wrap_iterator!(['a, T] Range<'a, T> => &'a T, |pair| pair.0);
