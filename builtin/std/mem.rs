//! Moving and reinterpreting values.

pub use core::mem::*;

use crate::fmt;
use crate::hash::{Hash, Hasher};
use crate::marker::PhantomData;

pub fn take<T: Default>(place: &mut T) -> T {
    replace(place, T::default())
}

/// Makes a reference unique again. It must come from a unique one, through an accessor that only takes `&self`.
pub(crate) fn writable<T: ?Sized>(value: &T) -> &mut T {
    unsafe { &mut *(value as *const T as *mut T) }
}

pub const unsafe fn zeroed<T>() -> T {
    MaybeUninit::<T>::zeroed().assume_init()
}

pub const unsafe fn transmute_copy<From, To>(value: &From) -> To {
    __read::<To>(value as *const From as *const To)
}

impl<T> ManuallyDrop<T> {
    pub unsafe fn take(slot: &mut ManuallyDrop<T>) -> T {
        __read::<T>(&**slot)
    }
}

impl<T: ?Sized> ManuallyDrop<T> {
    pub unsafe fn drop(slot: &mut ManuallyDrop<T>) {
        __drop_in_place::<T>(&mut **slot)
    }
}

impl<T> MaybeUninit<T> {
    pub const fn zeroed() -> MaybeUninit<T> {
        let mut slot = MaybeUninit::<T>::uninit();
        unsafe { crate::ptr::write_bytes(slot.as_mut_ptr(), 0, 1) };
        slot
    }

    pub const fn write(&mut self, value: T) -> &mut T {
        unsafe {
            __write::<T>(self.as_mut_ptr(), value);
            self.assume_init_mut()
        }
    }

    pub const unsafe fn assume_init_ref(&self) -> &T {
        &*self.as_ptr()
    }
    pub const unsafe fn assume_init_mut(&mut self) -> &mut T {
        &mut *self.as_mut_ptr()
    }
    pub const unsafe fn assume_init_read(&self) -> T {
        __read::<T>(self.as_ptr())
    }
    pub unsafe fn assume_init_drop(&mut self) {
        __drop_in_place::<T>(self.as_mut_ptr())
    }
}

pub struct Discriminant<T>(isize, PhantomData<T>);

pub const fn discriminant<T>(value: &T) -> Discriminant<T> {
    Discriminant(variant_tag(value), PhantomData)
}

impl<T> Copy for Discriminant<T> {}
impl<T> Clone for Discriminant<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Eq for Discriminant<T> {}
impl<T> PartialEq for Discriminant<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Hash for Discriminant<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_isize(self.0)
    }
}

impl<T> fmt::Debug for Discriminant<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Discriminant").field(&self.0).finish()
    }
}
