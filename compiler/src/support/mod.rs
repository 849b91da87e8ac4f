//! Containers shared by every part of the compiler. None of them lets hash order reach its users.

mod arena;
mod bit_set;
mod map;
mod names;
mod parallel;
mod shared_table;

pub(crate) use arena::define_id;
pub use arena::{Arena, Id};
pub use bit_set::BitSet;
pub use map::{Map, Set};
pub use names::{Name, Names};
pub use parallel::{map_in_parallel, on_another_thread};
pub use shared_table::SharedTable;
