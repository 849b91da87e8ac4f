//! A hash map: the pairs lie side by side, and an index with linear probing finds them.

pub use crate::hash::{DefaultHasher, RandomState};

use crate::hash::{BuildHasher, Hash};
use crate::mem;

type Pairs<'a, K, V> = crate::slice::Iter<'a, (K, V)>;
type IntoPairs<K, V> = crate::vec::IntoIter<(K, V)>;
/// The position of a pair.
type Place = usize;
/// The hash of a key that is absent.
type Vacancy = u32;

const FEWEST_SLOTS: usize = 8;

#[derive(Clone, Copy)]
struct Slot {
    hash: u32,
    /// One more than the pair's position, or zero in a free slot.
    number: u32,
}

/// Finds positions by hash. It knows nothing of the keys, so one copy of its code serves every map.
#[derive(Clone)]
struct Lookup {
    /// A power of two of them, at most half of which are used.
    slots: Vec<Slot>,
    /// The hash of each pair.
    hashes: Vec<u32>,
}

impl Lookup {
    fn mask(&self) -> usize {
        self.slots.len() - 1
    }

    /// The first slot, from where `hash` belongs, that holds `number`.
    fn slot_of(&self, hash: u32, number: u32) -> usize {
        let mut slot = hash as usize & self.mask();
        while self.slots[slot].number != number {
            slot = (slot + 1) & self.mask();
        }
        slot
    }

    fn link(&mut self, hash: u32, position: usize) {
        let slot = self.slot_of(hash, 0);
        self.slots[slot] = Slot { hash, number: position as u32 + 1 };
    }

    fn reserve(&mut self, extra: usize) {
        let wanted = self.hashes.len().saturating_add(extra);
        if wanted > self.slots.len() / 2 {
            self.rebuild(wanted);
        }
    }

    #[cold]
    fn rebuild(&mut self, capacity: usize) {
        assert!(capacity <= i32::MAX as usize, "capacity overflow");
        self.slots = vec![Slot { hash: 0, number: 0 }; (capacity * 2).next_power_of_two().max(FEWEST_SLOTS)];
        for position in 0..self.hashes.len() {
            self.link(self.hashes[position], position);
        }
    }

    fn push(&mut self, hash: u32) {
        self.reserve(1);
        self.link(hash, self.hashes.len());
        self.hashes.push(hash);
    }

    /// Forgets a position, which the last pair then takes.
    fn swap_remove(&mut self, position: usize) {
        let mut hole = self.slot_of(self.hashes[position], position as u32 + 1);
        let mut next = (hole + 1) & self.mask();
        while self.slots[next].number != 0 {
            // A slot may move back into the hole unless that would put it before where it belongs.
            if (next - self.slots[next].hash as usize) & self.mask() >= (next - hole) & self.mask() {
                self.slots[hole] = self.slots[next];
                hole = next;
            }
            next = (next + 1) & self.mask();
        }
        self.slots[hole].number = 0;
        self.hashes.swap_remove(position);
        if position < self.hashes.len() {
            let moved = self.slot_of(self.hashes[position], self.hashes.len() as u32 + 1);
            self.slots[moved].number = position as u32 + 1;
        }
    }

    fn clear(&mut self) {
        if !self.hashes.is_empty() {
            self.hashes.clear();
            self.slots.fill(Slot { hash: 0, number: 0 });
        }
    }
}

#[derive(Clone)]
struct Table<K, V> {
    lookup: Lookup,
    pairs: Vec<(K, V)>,
}

impl<K, V> Table<K, V> {
    fn len(&self) -> usize {
        self.pairs.len()
    }
    fn pair(&self, place: Place) -> &(K, V) {
        unsafe { &*self.pairs.as_ptr().add(place) }
    }
    fn pairs(&self) -> Pairs<'_, K, V> {
        self.pairs.iter()
    }
    fn into_pairs(self) -> IntoPairs<K, V> {
        self.pairs.into_iter()
    }

    fn insert(&mut self, hash: Vacancy, key: K, value: V) -> &mut V {
        self.lookup.push(hash);
        self.pairs.push((key, value));
        writable(&self.pair(self.len() - 1).1)
    }

    fn remove(&mut self, place: Place) -> (K, V) {
        self.lookup.swap_remove(place);
        self.pairs.swap_remove(place)
    }

    fn clear(&mut self) {
        self.lookup.clear();
        self.pairs.clear();
    }

    fn retain(&mut self, mut keep: impl FnMut(&mut (K, V)) -> bool) {
        let mut place: Place = 0;
        while place < self.len() {
            if keep(&mut self.pairs[place]) {
                place += 1;
            } else {
                self.remove(place);
            }
        }
    }
}

#[derive(Clone)]
pub struct HashMap<K, V, S = RandomState> {
    table: Table<K, V>,
    hashing: S,
}

impl<K, V> HashMap<K, V, RandomState> {
    pub fn new() -> Self {
        HashMap::with_hasher(RandomState::new())
    }
    pub fn with_capacity(capacity: usize) -> Self {
        HashMap::with_capacity_and_hasher(capacity, RandomState::new())
    }
}

impl<K, V, S> HashMap<K, V, S> {
    pub const fn with_hasher(hashing: S) -> Self {
        HashMap {
            table: Table { lookup: Lookup { slots: Vec::new(), hashes: Vec::new() }, pairs: Vec::new() },
            hashing,
        }
    }

    pub fn with_capacity_and_hasher(capacity: usize, hashing: S) -> Self {
        let mut map = Self::with_hasher(hashing);
        map.reserve(capacity);
        map
    }

    pub fn hasher(&self) -> &S {
        &self.hashing
    }
    pub fn capacity(&self) -> usize {
        self.table.lookup.slots.len() / 2
    }
    pub fn shrink_to_fit(&mut self) {
        self.table.pairs.shrink_to_fit()
    }

    pub fn reserve(&mut self, extra: usize) {
        self.table.lookup.reserve(extra);
        self.table.pairs.reserve(extra);
    }

    pub fn drain(&mut self) -> IntoIter<K, V> {
        self.table.lookup.clear();
        IntoIter { inner: mem::take(&mut self.table.pairs).into_iter() }
    }
}

impl<K, V, S: BuildHasher> HashMap<K, V, S> {
    fn find<Q: ?Sized + Hash + Eq>(&self, key: &Q) -> Result<Place, Vacancy>
    where
        K: Borrow<Q>,
    {
        let full_hash = self.hashing.hash_one(key);
        let hash = (full_hash ^ full_hash >> 32) as u32;
        let lookup = &self.table.lookup;
        if lookup.slots.is_empty() {
            return Err(hash);
        }
        let mut next = hash as usize;
        loop {
            let slot = unsafe { *lookup.slots.as_ptr().add(next & lookup.mask()) };
            if slot.number == 0 {
                return Err(hash);
            }
            let place = slot.number as usize - 1;
            if slot.hash == hash && *<K as Borrow<Q>>::borrow(&self.table.pair(place).0) == *key {
                return Ok(place);
            }
            next += 1;
        }
    }
}

defaults! { [K, V, S: Default] HashMap<K, V, S> = HashMap::with_hasher(S::default()); }
map_interface!(HashMap [S] key: [Hash + Eq] hasher: [S: BuildHasher] new hasher: [S: BuildHasher + Default]);
