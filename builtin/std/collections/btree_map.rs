//! An ordered map: a B-tree of two levels, that is, a sorted list of short sorted leaves.
//!
//! Invariant: no leaf is empty. Only splitting or emptying a leaf moves the list, which is small beside the pairs.

use crate::cmp::Ordering;
use crate::hash::{Hash, Hasher};
use crate::iter::{Flatten, exactly};
use crate::ops::{Bound, RangeBounds};
use crate::{mem, vec};

/// A leaf, and a position in it. Past the last pair, it is the first position of the leaf after the last.
type Place = (usize, usize);
type Vacancy = Place;
type Leaf<K, V> = Vec<(K, V)>;

const SMALL_LEAF_LIMIT: usize = 64;

#[derive(Clone)]
struct Table<K, V> {
    leaves: Vec<Leaf<K, V>>,
    len: usize,
}

impl<K, V> Table<K, V> {
    fn len(&self) -> usize {
        self.len
    }
    fn end(&self) -> Place {
        (self.leaves.len(), 0)
    }
    fn pair(&self, place: Place) -> &(K, V) {
        &self.leaves[place.0][place.1]
    }
    fn pairs(&self) -> Pairs<'_, K, V> {
        Counted { inner: Between { leaves: &self.leaves, start: (0, 0), end: self.end() }, len: self.len }
    }
    fn into_pairs(self) -> IntoPairs<K, V> {
        Counted { inner: self.leaves.into_iter().flatten(), len: self.len }
    }

    /// The place of the first pair whose key is not `is_before`.
    fn partition(&self, is_before: impl Fn(&K) -> bool) -> Place {
        let leaf = self.leaves.partition_point(|leaf| is_before(&leaf[leaf.len() - 1].0));
        (leaf, self.leaves.get(leaf).map_or(0, |leaf| leaf.partition_point(|pair| is_before(&pair.0))))
    }

    fn insert(&mut self, (mut leaf, mut position): Vacancy, key: K, value: V) -> &mut V {
        if self.leaves.is_empty() {
            self.leaves.push(Vec::new());
        } else if leaf == self.leaves.len() {
            leaf -= 1;
            position = self.leaves[leaf].len();
        }
        // Leaves grow with the list, so that moving either costs about the same.
        let limit = SMALL_LEAF_LIMIT.max(self.leaves.len() / SMALL_LEAF_LIMIT);
        if self.leaves[leaf].len() >= limit {
            let back = self.leaves[leaf].split_off(limit / 2);
            self.leaves.insert(leaf + 1, back);
            if position > limit / 2 {
                leaf += 1;
                position -= limit / 2;
            }
        }
        self.len += 1;
        self.leaves[leaf].insert(position, (key, value));
        &mut self.leaves[leaf][position].1
    }

    fn remove(&mut self, (leaf, position): Place) -> (K, V) {
        self.len -= 1;
        let pair = self.leaves[leaf].remove(position);
        if self.leaves[leaf].is_empty() {
            self.leaves.remove(leaf);
        }
        pair
    }

    fn clear(&mut self) {
        self.leaves.clear();
        self.len = 0;
    }

    fn retain(&mut self, mut keep: impl FnMut(&mut (K, V)) -> bool) {
        for leaf in &mut self.leaves {
            leaf.retain_mut(&mut keep);
        }
        *self = Table::from_leaves(mem::take(&mut self.leaves));
    }

    fn from_leaves(mut leaves: Vec<Leaf<K, V>>) -> Table<K, V> {
        leaves.retain(|leaf| !leaf.is_empty());
        Table { len: leaves.iter().map(|leaf| leaf.len()).sum(), leaves }
    }
}

#[derive(Clone)]
pub struct BTreeMap<K, V> {
    table: Table<K, V>,
}

impl<K, V> BTreeMap<K, V> {
    pub const fn new() -> Self {
        BTreeMap { table: Table { leaves: Vec::new(), len: 0 } }
    }
    pub fn first_key_value(&self) -> Option<(&K, &V)> {
        self.iter().next()
    }
    pub fn last_key_value(&self) -> Option<(&K, &V)> {
        self.iter().next_back()
    }
    pub fn pop_first(&mut self) -> Option<(K, V)> {
        Some(self.first_entry()?.remove_entry())
    }
    pub fn pop_last(&mut self) -> Option<(K, V)> {
        Some(self.last_entry()?.remove_entry())
    }

    pub fn first_entry(&mut self) -> Option<OccupiedEntry<'_, K, V>> {
        if self.is_empty() { None } else { Some(OccupiedEntry { table: &mut self.table, place: (0, 0) }) }
    }

    pub fn last_entry(&mut self) -> Option<OccupiedEntry<'_, K, V>> {
        let position = self.table.leaves.last()?.len() - 1;
        Some(OccupiedEntry { place: (self.table.leaves.len() - 1, position), table: &mut self.table })
    }

    /// The place of the first key that is not below `key`, or with `past_equal` the first that is above it.
    fn place_of<Q: ?Sized + Ord>(&self, key: &Q, past_equal: bool) -> Place
    where
        K: Borrow<Q>,
    {
        self.table.partition(|other| (Q::cmp(<K as Borrow<Q>>::borrow(other), key) as i8) < past_equal as i8)
    }

    fn find<Q: ?Sized + Ord>(&self, key: &Q) -> Result<Place, Vacancy>
    where
        K: Borrow<Q>,
    {
        let place = self.place_of::<Q>(key, false);
        if place != self.table.end() && Q::cmp(<K as Borrow<Q>>::borrow(&self.table.pair(place).0), key).is_eq() {
            Ok(place)
        } else {
            Err(place)
        }
    }

    #[track_caller]
    fn between<Q: ?Sized + Ord, R: RangeBounds<Q>>(&self, range: R) -> Between<'_, K, V>
    where
        K: Borrow<Q>,
    {
        if let (Bound::Included(start) | Bound::Excluded(start), Bound::Included(end) | Bound::Excluded(end)) =
            (range.start_bound(), range.end_bound())
        {
            assert!(*start <= *end, "range start is greater than range end in BTreeMap");
        }
        let start = match range.start_bound() {
            Bound::Included(key) => self.place_of::<Q>(key, false),
            Bound::Excluded(key) => self.place_of::<Q>(key, true),
            Bound::Unbounded => (0, 0),
        };
        let end = match range.end_bound() {
            Bound::Included(key) => self.place_of::<Q>(key, true),
            Bound::Excluded(key) => self.place_of::<Q>(key, false),
            Bound::Unbounded => self.table.end(),
        };
        Between { leaves: &self.table.leaves, start, end: end.max(start) }
    }

    #[track_caller]
    pub fn range<Q: ?Sized + Ord, R: RangeBounds<Q>>(&self, range: R) -> Range<'_, K, V>
    where
        K: Borrow<Q>,
    {
        Range { inner: self.between::<Q, R>(range) }
    }

    #[track_caller]
    pub fn range_mut<Q: ?Sized + Ord, R: RangeBounds<Q>>(&mut self, range: R) -> RangeMut<'_, K, V>
    where
        K: Borrow<Q>,
    {
        RangeMut { inner: self.between::<Q, R>(range) }
    }

    pub fn split_off<Q: ?Sized + Ord>(&mut self, key: &Q) -> Self
    where
        K: Borrow<Q>,
    {
        let (leaf, position) = self.place_of::<Q>(key, false);
        let mut front = mem::take(&mut self.table.leaves);
        let mut back = front.split_off(leaf);
        if let Some(shared) = back.first_mut() {
            front.push(shared.drain(..position).collect());
        }
        self.table = Table::from_leaves(front);
        BTreeMap { table: Table::from_leaves(back) }
    }

    pub fn append(&mut self, other: &mut Self)
    where
        K: Ord,
    {
        for (key, value) in mem::take(other) {
            self.insert(key, value);
        }
    }
}

defaults! { [K, V] BTreeMap<K, V> = BTreeMap::new(); }
map_interface!(BTreeMap [] key: [Ord] hasher: [] new hasher: []);

map_iterators! {
    Range['a] Between => (&'a K, &'a V), |pair| (&pair.0, &pair.1);
    RangeMut['a] Between => (&'a K, &'a mut V), |pair| (&pair.0, writable(&pair.1));
}

impl<K: Ord, V: PartialOrd> PartialOrd for BTreeMap<K, V> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Iterator::partial_cmp(self.iter(), other.iter())
    }
}

impl<K: Ord, V: Ord> Ord for BTreeMap<K, V> {
    fn cmp(&self, other: &Self) -> Ordering {
        Iterator::cmp(self.iter(), other.iter())
    }
}

impl<K: Hash, V: Hash> Hash for BTreeMap<K, V> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_usize(self.len());
        for pair in self {
            pair.hash(state);
        }
    }
}

/// The pairs between two places.
struct Between<'a, K, V> {
    leaves: &'a [Leaf<K, V>],
    start: Place,
    end: Place,
}

impl<K, V> Clone for Between<'_, K, V> {
    fn clone(&self) -> Self {
        Between { ..*self }
    }
}

impl<'a, K, V> Iterator for Between<'a, K, V> {
    type Item = &'a (K, V);
    #[inline]
    fn next(&mut self) -> Option<&'a (K, V)> {
        if self.start == self.end {
            return None;
        }
        let (leaf, position) = self.start;
        let pairs = &self.leaves[leaf];
        self.start = if position + 1 < pairs.len() { (leaf, position + 1) } else { (leaf + 1, 0) };
        Some(&pairs[position])
    }
}

impl<'a, K, V> DoubleEndedIterator for Between<'a, K, V> {
    fn next_back(&mut self) -> Option<&'a (K, V)> {
        if self.start == self.end {
            return None;
        }
        let (leaf, position) = self.end;
        self.end = if position != 0 { (leaf, position - 1) } else { (leaf - 1, self.leaves[leaf - 1].len() - 1) };
        Some(&self.leaves[self.end.0][self.end.1])
    }
}

type Pairs<'a, K, V> = Counted<Between<'a, K, V>>;
type IntoPairs<K, V> = Counted<Flatten<vec::IntoIter<Leaf<K, V>>, vec::IntoIter<(K, V)>>>;

/// An iterator, and how many items it has left.
#[derive(Clone)]
struct Counted<I> {
    inner: I,
    len: usize,
}

impl<I: DoubleEndedIterator> Counted<I> {
    fn next(&mut self) -> Option<I::Item> {
        self.len = self.len.checked_sub(1)?;
        self.inner.next()
    }

    fn next_back(&mut self) -> Option<I::Item> {
        self.len = self.len.checked_sub(1)?;
        self.inner.next_back()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        exactly(self.len)
    }
}
