//! The rest of the operations on raw pointers.

pub use core::ptr::*;
pub use core::ptr::{read as read_unaligned, write as write_unaligned};

pub use crate::{__addr_of as addr_of, __addr_of_mut as addr_of_mut};

#[macro_export]
macro_rules! __addr_of {
    ($place:expr) => {
        &raw const $place
    };
}

#[macro_export]
macro_rules! __addr_of_mut {
    ($place:expr) => {
        &raw mut $place
    };
}

/// Compares the addresses and, if the pointers are wide, their lengths or vtables.
pub fn eq<T: ?Sized>(left: *const T, right: *const T) -> bool {
    let second_word = |pointer: &*const T| unsafe { (pointer as *const *const T as *const usize).add(1).read() };
    addr_eq(left, right) && (size_of::<*const T>() == size_of::<usize>() || second_word(&left) == second_word(&right))
}

pub fn addr_eq<T: ?Sized, U: ?Sized>(left: *const T, right: *const U) -> bool {
    left as *const u8 == right as *const u8
}
pub const fn from_ref<T: ?Sized>(value: &T) -> *const T {
    value
}
pub const fn from_mut<T: ?Sized>(value: &mut T) -> *mut T {
    value
}
pub const fn slice_from_raw_parts<T>(start: *const T, len: usize) -> *const [T] {
    unsafe { __slice_from_parts::<T>(start, len) }
}
pub const fn slice_from_raw_parts_mut<T>(start: *mut T, len: usize) -> *mut [T] {
    unsafe { __slice_from_parts::<T>(start, len) }
}
pub const unsafe fn replace<T>(place: *mut T, value: T) -> T {
    crate::mem::replace(&mut *place, value)
}

pub unsafe fn read_volatile<T>(source: *const T) -> T {
    let mut value = crate::mem::MaybeUninit::<T>::uninit();
    copy_volatile(source as *const u8, value.as_mut_ptr() as *mut u8, size_of::<T>(), true);
    value.assume_init()
}

pub unsafe fn write_volatile<T>(destination: *mut T, value: T) {
    copy_volatile(&raw const value as *const u8, destination as *mut u8, size_of::<T>(), false);
    crate::mem::forget(value);
}

/// Makes one access if `size` is that of an integer, and otherwise one for each byte. Only one side is volatile.
#[inline(always)]
unsafe fn copy_volatile(source: *const u8, destination: *mut u8, size: usize, is_read: bool) {
    #[inline(always)]
    unsafe fn copy_one<T: Copy>(source: *const T, destination: *mut T, is_read: bool) {
        if is_read { *destination = __volatile_load::<T>(source) } else { __volatile_store::<T>(destination, *source) }
    }
    match size {
        2 => copy_one(source as *const u16, destination as *mut u16, is_read),
        4 => copy_one(source as *const u32, destination as *mut u32, is_read),
        8 => copy_one(source as *const u64, destination as *mut u64, is_read),
        _ => {
            for offset in 0..size {
                copy_one(source.add(offset), destination.add(offset), is_read);
            }
        }
    }
}

/// `pointer` with another address, and the same length or vtable.
pub(crate) fn with_address<T: ?Sized>(mut pointer: *mut T, address: *mut u8) -> *mut T {
    unsafe { *(&raw mut pointer as *mut *mut u8) = address };
    pointer
}

macro_rules! pointer_methods {
    ($($kind:tt)*) => {$(
        impl<T: ?Sized> *$kind T {
            pub fn addr(self) -> usize { self as *const u8 as usize }
            pub fn with_addr(self, address: usize) -> *$kind T { with_address(self as *mut T, address as *mut u8) }
            pub unsafe fn byte_offset(self, count: isize) -> *$kind T { self.byte_add(count as usize) }
            pub unsafe fn as_ref<'a>(self) -> Option<&'a T> { if self.is_null() { None } else { Some(&*self) } }
            pub unsafe fn byte_add(self, count: usize) -> *$kind T {
                with_address(self as *mut T, (self as *mut u8).add(count))
            }
            pub unsafe fn byte_sub(self, count: usize) -> *$kind T {
                with_address(self as *mut T, (self as *mut u8).sub(count))
            }
        }

        impl<T> *$kind T {
            pub const fn wrapping_add(self, count: usize) -> *$kind T { unsafe { self.add(count) } }
            pub const fn wrapping_sub(self, count: usize) -> *$kind T { unsafe { self.sub(count) } }
            pub const fn wrapping_offset(self, count: isize) -> *$kind T { unsafe { self.offset(count) } }
            pub const unsafe fn offset_from(self, origin: *const T) -> isize {
                (self as isize - origin as isize) / size_of::<T>() as isize
            }
            pub const unsafe fn offset_from_unsigned(self, origin: *const T) -> usize {
                self.offset_from(origin) as usize
            }
            pub fn is_aligned(self) -> bool { self as usize % align_of::<T>() == 0 }
            pub unsafe fn read_volatile(self) -> T { read_volatile::<T>(self) }
            pub const unsafe fn copy_to(self, destination: *mut T, count: usize) { copy::<T>(self, destination, count) }
            pub const unsafe fn copy_to_nonoverlapping(self, destination: *mut T, count: usize) {
                copy_nonoverlapping::<T>(self, destination, count)
            }
        }

        impl<T> *$kind [T] {
            pub const fn len(self) -> usize { unsafe { __slice_len::<T>(self) } }
        }
    )*};
}
pointer_methods!(const mut);

impl<T: ?Sized> *mut T {
    pub unsafe fn as_mut<'a>(self) -> Option<&'a mut T> {
        if self.is_null() { None } else { Some(&mut *self) }
    }
    pub unsafe fn drop_in_place(self) {
        __drop_in_place::<T>(self)
    }
}

impl<T> *mut T {
    pub unsafe fn write_volatile(self, value: T) {
        write_volatile(self, value)
    }
    pub const unsafe fn write_bytes(self, byte: u8, count: usize) {
        write_bytes(self, byte, count)
    }
    pub const unsafe fn replace(self, value: T) -> T {
        replace(self, value)
    }
    pub const unsafe fn swap(self, other: *mut T) {
        swap(self, other)
    }
    pub const unsafe fn copy_from(self, source: *const T, count: usize) {
        copy(source, self, count)
    }
    pub const unsafe fn copy_from_nonoverlapping(self, source: *const T, count: usize) {
        copy_nonoverlapping(source, self, count)
    }
}

impl<T: ?Sized> NonNull<T> {
    pub const fn new(pointer: *mut T) -> Option<NonNull<T>> {
        if pointer.is_null() { None } else { Some(unsafe { NonNull::new_unchecked(pointer) }) }
    }
    pub const unsafe fn as_ref<'a>(&self) -> &'a T {
        &*self.as_ptr()
    }
    pub const unsafe fn as_mut<'a>(&mut self) -> &'a mut T {
        &mut *self.as_ptr()
    }
    pub const fn cast<U>(self) -> NonNull<U> {
        unsafe { NonNull::new_unchecked(self.as_ptr() as *mut U) }
    }
}

impl<T> NonNull<T> {
    pub const fn dangling() -> NonNull<T> {
        unsafe { NonNull::new_unchecked(__align_of::<T>() as *mut T) }
    }
    pub const unsafe fn add(self, count: usize) -> NonNull<T> {
        NonNull::new_unchecked(self.as_ptr().add(count))
    }
    pub const unsafe fn read(self) -> T {
        __read::<T>(self.as_ptr())
    }
    pub const unsafe fn write(self, value: T) {
        __write::<T>(self.as_ptr(), value)
    }
}

conversions! {
    [T: ?Sized] &T => NonNull<T>, |value| unsafe { NonNull::new_unchecked(value as *const T as *mut T) };
    [T: ?Sized] &mut T => NonNull<T>, |value| unsafe { NonNull::new_unchecked(value as *mut T) };
}

defaults! {
    [T] *const T = null();
    [T] *mut T = null_mut();
}
