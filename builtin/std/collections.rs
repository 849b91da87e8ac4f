//! Maps, sets, queues and heaps.

#[macro_use]
mod maps;
#[macro_use]
mod sets;

pub mod binary_heap;
pub mod btree_map;
pub mod btree_set;
pub mod hash_map;
pub mod hash_set;
pub mod vec_deque;

pub use crate::ops::Bound;
pub use crate::vec::reserve::TryReserveError;
pub use binary_heap::BinaryHeap;
pub use btree_map::BTreeMap;
pub use btree_set::BTreeSet;
pub use hash_map::HashMap;
pub use hash_set::HashSet;
pub use vec_deque::VecDeque;
