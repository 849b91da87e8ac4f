//! Dense sets of ids, one bit each.

use std::marker::PhantomData;

use super::Id;

/// A set of ids that grows as needed. `BitSet<usize>` holds plain numbers.
#[derive(Clone, Debug)]
pub struct BitSet<I> {
    words: Vec<u64>,
    id: PhantomData<I>,
}

impl<I: Id> BitSet<I> {
    /// An empty set with room for the ids below `capacity`.
    pub fn new(capacity: usize) -> Self {
        Self { words: vec![0; capacity.div_ceil(64)], id: PhantomData }
    }

    pub fn contains(&self, id: I) -> bool {
        self.words.get(id.index() / 64).is_some_and(|word| word & bit(id) != 0)
    }

    /// Returns whether `id` is new to the set.
    pub fn insert(&mut self, id: I) -> bool {
        let index = id.index() / 64;
        if index >= self.words.len() {
            self.words.resize(index + 1, 0);
        }
        let word = &mut self.words[index];
        let is_new = *word & bit(id) == 0;
        *word |= bit(id);
        is_new
    }

    pub fn remove(&mut self, id: I) {
        if let Some(word) = self.words.get_mut(id.index() / 64) {
            *word &= !bit(id);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    /// Adds the members of `other`, and returns whether any was new.
    pub fn union_with(&mut self, other: &Self) -> bool {
        if other.words.len() > self.words.len() {
            self.words.resize(other.words.len(), 0);
        }
        let mut added = 0;
        for (word, more) in self.words.iter_mut().zip(&other.words) {
            added |= more & !*word;
            *word |= more;
        }
        added != 0
    }

    /// The members in ascending order.
    pub fn iter(&self) -> Members<'_, I> {
        Members { words: &self.words, next_word: 0, pending: 0, id: PhantomData }
    }
}

impl<I: Id> Default for BitSet<I> {
    fn default() -> Self {
        Self::new(0)
    }
}

fn bit(id: impl Id) -> u64 {
    1 << (id.index() % 64)
}

pub struct Members<'a, I> {
    words: &'a [u64],
    next_word: usize,
    pending: u64,
    id: PhantomData<I>,
}

impl<I: Id> Iterator for Members<'_, I> {
    type Item = I;

    fn next(&mut self) -> Option<I> {
        while self.pending == 0 {
            self.pending = *self.words.get(self.next_word)?;
            self.next_word += 1;
        }
        let lowest = self.pending.trailing_zeros() as usize;
        self.pending &= self.pending - 1;
        Some(I::from_index((self.next_word - 1) * 64 + lowest))
    }
}
