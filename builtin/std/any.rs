//! The names of types.

use crate::fmt;

pub fn type_name<T: ?Sized>() -> &'static str {
    unsafe { __type_name::<T>() }
}

pub fn type_name_of_val<T: ?Sized>(_value: &T) -> &'static str {
    type_name::<T>()
}

/// Only what a thread's result needs: there is no downcasting.
pub trait Any {}

impl fmt::Debug for dyn Any {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Any { .. }")
    }
}
