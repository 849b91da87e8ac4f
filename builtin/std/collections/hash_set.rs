//! A hash set.

use super::hash_map::{self, HashMap};
use crate::hash::{BuildHasher, Hash, RandomState};

#[derive(Clone)]
pub struct HashSet<T, S = RandomState> {
    map: HashMap<T, (), S>,
}

impl<T> HashSet<T, RandomState> {
    pub fn new() -> Self {
        HashSet { map: HashMap::new() }
    }
    pub fn with_capacity(capacity: usize) -> Self {
        HashSet { map: HashMap::with_capacity(capacity) }
    }
}

impl<T, S> HashSet<T, S> {
    pub const fn with_hasher(hashing: S) -> Self {
        HashSet { map: HashMap::with_hasher(hashing) }
    }
    pub fn with_capacity_and_hasher(capacity: usize, hashing: S) -> Self {
        HashSet { map: HashMap::with_capacity_and_hasher(capacity, hashing) }
    }
    pub fn capacity(&self) -> usize {
        self.map.capacity()
    }
    pub fn reserve(&mut self, extra: usize) {
        self.map.reserve(extra)
    }
    pub fn shrink_to_fit(&mut self) {
        self.map.shrink_to_fit()
    }
    pub fn drain(&mut self) -> impl ExactSizeIterator<Item = T> {
        self.map.drain().map(|pair| pair.0)
    }
}

impl<T: Hash + Eq, S: BuildHasher> HashSet<T, S> {
    pub fn union<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a T> {
        self.iter().chain(other.difference(self))
    }
    pub fn symmetric_difference<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a T> {
        self.difference(other).chain(other.difference(self))
    }
}

set_interface!(HashSet hash_map [S] key: [Hash + Eq] hasher: [S: BuildHasher] new hasher: [S: BuildHasher + Default]);
