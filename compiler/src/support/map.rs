//! Hash tables that iterate in insertion order, so that no output can depend on a hash.
//!
//! Entries sit in a vector. An open-addressed table of (hash, position) pairs finds them.

use std::borrow::Borrow;
use std::hash::{Hash, Hasher};
use std::ops::Index;

#[derive(Clone, Debug)]
pub struct Map<K, V> {
    entries: Vec<(K, V)>,
    /// A power of two in length, and at most half full.
    buckets: Vec<Bucket>,
}

#[derive(Clone, Copy, Debug)]
struct Bucket {
    hash: u32,
    position: u32,
}

const VACANT: Bucket = Bucket { hash: 0, position: u32::MAX };

impl Bucket {
    fn is_vacant(self) -> bool {
        self.position == VACANT.position
    }
}

impl<K, V> Map<K, V> {
    pub fn new() -> Self {
        Self { entries: Vec::new(), buckets: Vec::new() }
    }

    /// With room for this many entries.
    pub fn with_capacity(entries: usize) -> Self {
        Self { entries: Vec::with_capacity(entries), buckets: vec![VACANT; (2 * entries).next_power_of_two()] }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn clear(&mut self) {
        if !self.entries.is_empty() {
            self.entries.clear();
            self.buckets.fill(VACANT);
        }
    }

    /// The entry at a position in insertion order.
    pub fn entry_at(&self, position: usize) -> &(K, V) {
        &self.entries[position]
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&K, &V)> {
        self.entries.iter().map(|(key, value)| (key, value))
    }

    pub fn keys(&self) -> impl DoubleEndedIterator<Item = &K> {
        self.entries.iter().map(|(key, _)| key)
    }

    pub fn values(&self) -> impl DoubleEndedIterator<Item = &V> {
        self.entries.iter().map(|(_, value)| value)
    }
}

impl<K: Hash + Eq, V> Map<K, V> {
    pub fn get<Q: Hash + Eq + ?Sized>(&self, key: &Q) -> Option<&V>
    where
        K: Borrow<Q>,
    {
        self.position(key).map(|position| &self.entries[position].1)
    }

    pub fn get_mut<Q: Hash + Eq + ?Sized>(&mut self, key: &Q) -> Option<&mut V>
    where
        K: Borrow<Q>,
    {
        let position = self.position(key)?;
        Some(&mut self.entries[position].1)
    }

    pub fn contains_key<Q: Hash + Eq + ?Sized>(&self, key: &Q) -> bool
    where
        K: Borrow<Q>,
    {
        self.position(key).is_some()
    }

    /// Where the key stands in insertion order.
    pub fn position<Q: Hash + Eq + ?Sized>(&self, key: &Q) -> Option<usize>
    where
        K: Borrow<Q>,
    {
        self.find(hash_of(key), key)
    }

    /// Returns the value that was replaced. A key that was present keeps its position.
    pub fn insert(&mut self, key: K, value: V) -> Option<V> {
        let hash = hash_of(&key);
        match self.find(hash, &key) {
            Some(position) => Some(std::mem::replace(&mut self.entries[position].1, value)),
            None => {
                self.append(hash, key, value);
                None
            }
        }
    }

    pub fn get_or_insert_with(&mut self, key: K, make: impl FnOnce() -> V) -> &mut V {
        let position = self.position_or_insert_with(key, make);
        &mut self.entries[position].1
    }

    pub fn get_or_default(&mut self, key: K) -> &mut V
    where
        V: Default,
    {
        self.get_or_insert_with(key, V::default)
    }

    /// Removes the entry that was inserted last, which makes the map usable as a stack of scopes.
    pub fn pop(&mut self) -> Option<(K, V)> {
        let (key, value) = self.entries.pop()?;
        // Buckets are always filled in insertion order, so no probe sequence passes over the newest one.
        let mask = self.buckets.len() - 1;
        let mut index = hash_of(&key) as usize & mask;
        while self.buckets[index].position as usize != self.entries.len() {
            index = (index + 1) & mask;
        }
        self.buckets[index] = VACANT;
        Some((key, value))
    }

    fn position_or_insert_with(&mut self, key: K, make: impl FnOnce() -> V) -> usize {
        let hash = hash_of(&key);
        match self.find(hash, &key) {
            Some(position) => position,
            None => self.append(hash, key, make()),
        }
    }

    fn find<Q: Eq + ?Sized>(&self, hash: u32, key: &Q) -> Option<usize>
    where
        K: Borrow<Q>,
    {
        let mask = self.buckets.len().checked_sub(1)?;
        let mut index = hash as usize & mask;
        loop {
            let bucket = self.buckets[index];
            if bucket.is_vacant() {
                return None;
            }
            let position = bucket.position as usize;
            if bucket.hash == hash && Borrow::<Q>::borrow(&self.entries[position].0) == key {
                return Some(position);
            }
            index = (index + 1) & mask;
        }
    }

    fn append(&mut self, hash: u32, key: K, value: V) -> usize {
        let position = self.entries.len();
        if position * 2 + 2 > self.buckets.len() {
            self.buckets = enlarged(&self.buckets, position);
        }
        place(&mut self.buckets, Bucket { hash, position: position as u32 });
        self.entries.push((key, value));
        position
    }
}

#[cold]
fn enlarged(buckets: &[Bucket], entries: usize) -> Vec<Bucket> {
    let mut in_order = vec![VACANT; entries];
    for &bucket in buckets {
        if !bucket.is_vacant() {
            in_order[bucket.position as usize] = bucket;
        }
    }
    let mut larger = vec![VACANT; (buckets.len() * 2).max(16)];
    for bucket in in_order {
        place(&mut larger, bucket);
    }
    larger
}

fn place(buckets: &mut [Bucket], bucket: Bucket) {
    let mask = buckets.len() - 1;
    let mut index = bucket.hash as usize & mask;
    while !buckets[index].is_vacant() {
        index = (index + 1) & mask;
    }
    buckets[index] = bucket;
}

impl<K, V> Default for Map<K, V> {
    fn default() -> Self {
        Self::new()
    }
}

impl<K: Hash + Eq, V> Index<&K> for Map<K, V> {
    type Output = V;

    #[track_caller]
    fn index(&self, key: &K) -> &V {
        self.get(key).expect("the key is in the map")
    }
}

impl<K: Hash + Eq, V> FromIterator<(K, V)> for Map<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let mut map = Self::new();
        for (key, value) in entries {
            map.insert(key, value);
        }
        map
    }
}

impl<K, V> IntoIterator for Map<K, V> {
    type Item = (K, V);
    type IntoIter = std::vec::IntoIter<(K, V)>;

    fn into_iter(self) -> Self::IntoIter {
        self.entries.into_iter()
    }
}

/// A set in insertion order. Its positions make it an interner too.
#[derive(Clone, Debug)]
pub struct Set<K> {
    map: Map<K, ()>,
}

impl<K> Set<K> {
    pub fn new() -> Self {
        Self { map: Map::new() }
    }

    pub fn len(&self) -> usize {
        self.map.len()
    }

    pub fn is_empty(&self) -> bool {
        self.map.is_empty()
    }

    pub fn clear(&mut self) {
        self.map.clear();
    }

    pub fn at(&self, position: usize) -> &K {
        &self.map.entry_at(position).0
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &K> {
        self.map.keys()
    }
}

impl<K: Hash + Eq> Set<K> {
    /// Returns whether `key` is new to the set.
    pub fn insert(&mut self, key: K) -> bool {
        self.map.insert(key, ()).is_none()
    }

    /// The position of `key`, which is added if it is new.
    pub fn intern(&mut self, key: K) -> usize {
        self.map.position_or_insert_with(key, || ())
    }

    pub fn contains<Q: Hash + Eq + ?Sized>(&self, key: &Q) -> bool
    where
        K: Borrow<Q>,
    {
        self.map.contains_key(key)
    }

    pub fn position<Q: Hash + Eq + ?Sized>(&self, key: &Q) -> Option<usize>
    where
        K: Borrow<Q>,
    {
        self.map.position(key)
    }
}

impl<K> Default for Set<K> {
    fn default() -> Self {
        Self::new()
    }
}

impl<K: Hash + Eq> FromIterator<K> for Set<K> {
    fn from_iter<I: IntoIterator<Item = K>>(keys: I) -> Self {
        Self { map: keys.into_iter().map(|key| (key, ())).collect() }
    }
}

fn hash_of<K: Hash + ?Sized>(key: &K) -> u32 {
    let mut hasher = WordHasher(0);
    key.hash(&mut hasher);
    // A product's upper half depends on every bit of the input.
    (hasher.finish() >> 32) as u32
}

/// One multiplication per word: keys are short, and come from the user's own program.
struct WordHasher(u64);

impl Hasher for WordHasher {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, mut bytes: &[u8]) {
        while let Some((word, rest)) = bytes.split_first_chunk::<8>() {
            self.write_u64(u64::from_le_bytes(*word));
            bytes = rest;
        }
        let mut tail = 0;
        for &byte in bytes {
            tail = (tail << 8) | u64::from(byte);
        }
        self.write_u64(tail);
    }

    fn write_u8(&mut self, word: u8) {
        self.write_u64(u64::from(word));
    }

    fn write_u16(&mut self, word: u16) {
        self.write_u64(u64::from(word));
    }

    fn write_u32(&mut self, word: u32) {
        self.write_u64(u64::from(word));
    }

    fn write_u64(&mut self, word: u64) {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        self.0 = (self.0.rotate_left(26) ^ word ^ (word >> 32)).wrapping_mul(GOLDEN_RATIO);
    }

    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }
}

#[cfg(test)]
mod tests {
    use super::Map;

    #[test]
    fn behaves_like_a_list_of_pairs_under_insertion_and_popping() {
        let (mut map, mut list) = (Map::new(), Vec::<(u64, u64)>::new());
        let mut seed = 1u64;
        for step in 0..5000 {
            seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            let key = (seed >> 33) % 700;
            if seed >> 62 == 0 {
                assert_eq!(map.pop(), list.pop());
            } else if let Some(entry) = list.iter_mut().find(|entry| entry.0 == key) {
                assert_eq!(map.insert(key, step), Some(std::mem::replace(&mut entry.1, step)));
            } else {
                assert_eq!(map.insert(key, step), None);
                list.push((key, step));
            }
        }
        assert_eq!(map.into_iter().collect::<Vec<_>>(), list);
    }
}
