//! The basics of the Rust language: what the compiler and the kernel need, and no more.
//!
//! Every program loads this crate, Pascal ones too, so it stays small. `std` re-exports these items and adds the rest
//! of their methods and trait implementations.

pub mod cell;
pub mod clone;
pub mod cmp;
pub mod iter;
pub mod marker;
pub mod mem;
pub mod num;
pub mod ops;
pub mod option;
pub mod panic;
pub mod panicking;
pub mod ptr;
pub mod result;
pub mod slice;
pub mod str;

/// The names that are in scope everywhere in `core` and the kernel.
pub mod prelude {
    pub use crate::clone::Clone;
    pub use crate::cmp::{Eq, Ord, PartialEq, PartialOrd};
    pub use crate::iter::{IntoIterator, Iterator};
    pub use crate::marker::{Copy, Send, Sized, Sync, Unpin};
    pub use crate::mem::{align_of, align_of_val, drop, size_of, size_of_val};
    pub use crate::ops::{Drop, Fn, FnMut, FnOnce};
    pub use crate::option::Option::{self, None, Some};
    pub use crate::result::Result::{self, Err, Ok};
}
