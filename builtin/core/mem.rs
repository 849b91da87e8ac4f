//! Sizes of types, and moving values in and out of memory.

use crate::cell::UnsafeCell;

pub const fn size_of<T>() -> usize {
    unsafe { __size_of::<T>() }
}
pub const fn align_of<T>() -> usize {
    unsafe { __align_of::<T>() }
}
pub const fn size_of_val<T: ?Sized>(value: &T) -> usize {
    unsafe { __size_of_val::<T>(value) }
}
pub const fn align_of_val<T: ?Sized>(value: &T) -> usize {
    unsafe { __align_of_val::<T>(value) }
}
pub const fn needs_drop<T>() -> bool {
    unsafe { __needs_drop::<T>() }
}

/// The discriminant of an enum's current variant, for derived implementations.
pub const fn variant_tag<T>(value: &T) -> isize {
    unsafe { __discriminant::<T>(value) }
}

pub const unsafe fn transmute<From, To>(value: From) -> To {
    __transmute::<From, To>(value)
}

pub fn drop<T>(_value: T) {}

pub const fn forget<T>(value: T) {
    unsafe { __forget::<T>(value) }
}

pub const fn replace<T>(place: &mut T, value: T) -> T {
    unsafe {
        let old = __read::<T>(place);
        __write::<T>(place, value);
        old
    }
}

pub const fn swap<T>(left: &mut T, right: &mut T) {
    unsafe { crate::ptr::swap::<T>(left, right) }
}

/// The compiler knows this type, and never drops its contents.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct ManuallyDrop<T: ?Sized> {
    value: T,
}

impl<T> ManuallyDrop<T> {
    pub const fn new(value: T) -> ManuallyDrop<T> {
        ManuallyDrop { value }
    }
    pub const fn into_inner(slot: ManuallyDrop<T>) -> T {
        slot.value
    }
}

impl<T: ?Sized> crate::ops::Deref for ManuallyDrop<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: ?Sized> crate::ops::DerefMut for ManuallyDrop<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}

/// Room for a `T`, with no niche and no destructor.
#[repr(transparent)]
pub struct MaybeUninit<T> {
    value: ManuallyDrop<UnsafeCell<T>>,
}

impl<T> MaybeUninit<T> {
    pub const fn new(value: T) -> MaybeUninit<T> {
        MaybeUninit { value: ManuallyDrop::new(UnsafeCell::new(value)) }
    }
    pub const fn uninit() -> MaybeUninit<T> {
        unsafe { __uninit::<MaybeUninit<T>>() }
    }
    pub const fn as_ptr(&self) -> *const T {
        self as *const MaybeUninit<T> as *const T
    }
    pub const fn as_mut_ptr(&mut self) -> *mut T {
        self as *mut MaybeUninit<T> as *mut T
    }
    pub const unsafe fn assume_init(self) -> T {
        self.value.value.into_inner()
    }
}

impl<T: Copy> Copy for MaybeUninit<T> {}
impl<T: Copy> Clone for MaybeUninit<T> {
    fn clone(&self) -> Self {
        *self
    }
}
