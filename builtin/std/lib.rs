//! The standard library of the Rust programs that Pinion compiles, Pinion included.
//!
//! It has the public paths, names and behaviour of the real one, so that the same programs build under rustc. It
//! re-exports the items of `core`, and adds methods and trait implementations to them.

#[macro_use]
mod macros;

pub mod alloc;
pub mod any;
pub mod array;
pub mod borrow;
pub mod boxed;
pub mod cell;
pub mod char;
pub mod cmp;
pub mod collections;
pub mod convert;
pub mod default;
pub mod env;
pub mod error;
pub mod ffi;
pub mod fmt;
pub mod fs;
mod function_pointer;
pub mod hash;
pub mod hint;
pub mod io;
pub mod iter;
pub mod mem;
pub mod num;
pub mod ops;
pub mod option;
pub mod os;
pub mod panic;
pub mod path;
pub mod process;
pub mod ptr;
pub mod rc;
pub mod result;
pub mod rt;
pub mod slice;
pub mod str;
pub mod string;
pub mod sync;
mod sys;
pub mod thread;
pub mod time;
mod tuple;
pub mod vec;

pub use crate::num::constants::{f32, f64};
pub use core::{clone, marker};

/// The names that are in scope everywhere in `std` and in programs.
pub mod prelude {
    pub use crate::borrow::ToOwned;
    pub use crate::boxed::Box;
    pub use crate::convert::{AsMut, AsRef, From, Into, TryFrom, TryInto};
    pub use crate::default::Default;
    pub use crate::iter::{DoubleEndedIterator, ExactSizeIterator, Extend, FromIterator, IntoIterator, Iterator};
    pub use crate::string::{String, ToString};
    pub use crate::vec::Vec;
    pub use core::clone::Clone;
    pub use core::cmp::{Eq, Ord, PartialEq, PartialOrd};
    pub use core::marker::{Copy, Send, Sized, Sync, Unpin};
    pub use core::mem::{align_of, align_of_val, drop, size_of, size_of_val};
    pub use core::ops::{Drop, Fn, FnMut, FnOnce};
    pub use core::option::Option::{self, None, Some};
    pub use core::result::Result::{self, Err, Ok};
}
