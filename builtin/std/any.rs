//! The names of types, and telling types apart at run time.

use crate::fmt;

pub fn type_name<T: ?Sized>() -> &'static str {
    unsafe { __type_name::<T>() }
}

pub fn type_name_of_val<T: ?Sized>(_value: &T) -> &'static str {
    type_name::<T>()
}

/// The address of a function of which each type has its own instance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TypeId(usize);

impl TypeId {
    pub fn of<T: ?Sized>() -> TypeId {
        TypeId(type_name::<T> as fn() -> &'static str as usize)
    }
}

pub trait Any {
    fn type_id(&self) -> TypeId;
}

impl<T: ?Sized> Any for T {
    fn type_id(&self) -> TypeId {
        TypeId::of::<T>()
    }
}

macro_rules! downcasts {
    ($($erased:path, $type_id:ident;)*) => {$(
        impl dyn $erased {
            pub fn is<T>(&self) -> bool { <Self as $erased>::$type_id(self) == TypeId::of::<T>() }
            pub fn downcast_ref<T>(&self) -> Option<&T> {
                if self.is::<T>() { Some(unsafe { &*(self as *const Self as *const T) }) } else { None }
            }
            pub fn downcast_mut<T>(&mut self) -> Option<&mut T> {
                if self.is::<T>() { Some(unsafe { &mut *(self as *mut Self as *mut T) }) } else { None }
            }
            pub fn downcast<T>(self: Box<Self>) -> Result<Box<T>, Box<Self>> {
                if self.is::<T>() { Ok(unsafe { Box::from_raw(Box::into_raw(self) as *mut T) }) } else { Err(self) }
            }
        }
    )*};
}
downcasts!(Any, type_id; crate::error::Error, error_type_id;);

impl fmt::Debug for dyn Any {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Any { .. }")
    }
}
