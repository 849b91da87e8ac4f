//! The names of types.

pub fn type_name<T: ?Sized>() -> &'static str {
    unsafe { __type_name::<T>() }
}

pub fn type_name_of_val<T: ?Sized>(_value: &T) -> &'static str {
    type_name::<T>()
}
