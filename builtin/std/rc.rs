//! Shared ownership by counting references. `Rc` and `Arc` differ only in how they change the counts.
//!
//! A pointer is to the value itself, so that it unsizes like a raw pointer. The two counts lie just before the value.

use crate::{alloc, ptr};

/// All strong pointers together hold one weak count.
#[repr(C)]
pub(crate) struct Counts {
    pub(crate) strong: usize,
    pub(crate) weak: usize,
}

/// The address of a `Weak` that has no block.
pub(crate) const DANGLING: usize = usize::MAX;

pub(crate) fn counts(value: *const u8) -> *mut Counts {
    unsafe { (value as *mut Counts).sub(1) }
}

fn header_size(align: usize) -> usize {
    align.max(size_of::<Counts>())
}

/// Room for a value that has one strong pointer.
#[inline(never)]
pub(crate) fn allocate(size: usize, align: usize) -> *mut u8 {
    unsafe {
        let value = alloc::allocate(header_size(align) + size, align).add(header_size(align));
        ptr::write(counts(value), Counts { strong: 1, weak: 1 });
        value
    }
}

pub(crate) unsafe fn free(value: *mut u8, align: usize) {
    alloc::free(value.sub(header_size(align)), header_size(align))
}

/// Defines the pointer types, on the module's `load`, `add` and `compare_swap`, which yield the old count.
macro_rules! counted_pointers {
    ($strong:ident) => {
        use $crate::ptr::NonNull;

        pub struct $strong<T: ?Sized> {
            value: NonNull<T>,
        }

        pub struct Weak<T: ?Sized> {
            value: NonNull<T>,
        }

        unsafe fn strong_count(value: *const u8) -> *mut usize { &raw mut (*$crate::rc::counts(value)).strong }
        unsafe fn weak_count(value: *const u8) -> *mut usize { &raw mut (*$crate::rc::counts(value)).weak }

        #[inline(never)]
        unsafe fn release_weak(value: *mut u8, align: usize) {
            if value as usize != $crate::rc::DANGLING && add(weak_count(value), usize::MAX) == 1 {
                $crate::rc::free(value, align);
            }
        }

        unsafe fn upgrade(value: *const u8) -> bool {
            if value as usize == $crate::rc::DANGLING { return false; }
            loop {
                let count = load(strong_count(value));
                if count == 0 || compare_swap(strong_count(value), count, count + 1) == count { return count != 0; }
            }
        }

        /// Whether no other pointer, strong or weak, exists. The second look catches a weak one that just upgraded.
        unsafe fn is_unique(value: *const u8) -> bool {
            load(strong_count(value)) == 1 && load(weak_count(value)) == 1 && load(strong_count(value)) == 1
        }

        impl<T> $strong<T> {
            pub fn new(value: T) -> $strong<T> {
                unsafe {
                    let block = $crate::rc::allocate(__size_of::<T>(), __align_of::<T>()) as *mut T;
                    __write::<T>(block, value);
                    Self::from_raw(block)
                }
            }

            pub fn new_cyclic(make: impl FnOnce(&Weak<T>) -> T) -> $strong<T> {
                unsafe {
                    let block = $crate::rc::allocate(size_of::<T>(), align_of::<T>());
                    *strong_count(block) = 0;
                    let weak = Weak { value: NonNull::new_unchecked(block as *mut T) };
                    __write::<T>(block as *mut T, make(&weak));
                    __forget::<Weak<T>>(weak);
                    add(strong_count(block), 1);
                    Self::from_raw(block as *const T)
                }
            }

            pub fn try_unwrap(this: $strong<T>) -> Result<T, $strong<T>> {
                unsafe {
                    if compare_swap(strong_count(Self::address(&this)), 1, 0) == 1 {
                        Ok(Self::take_value(this))
                    } else {
                        Err(this)
                    }
                }
            }

            pub fn into_inner(this: $strong<T>) -> Option<T> {
                unsafe {
                    if add(strong_count(Self::address(&this)), usize::MAX) == 1 { return Some(Self::take_value(this)); }
                    __forget::<Self>(this);
                }
                None
            }

            /// The strong count must already be zero.
            unsafe fn take_value(this: $strong<T>) -> T {
                let block = Self::into_raw(this);
                let value = __read::<T>(block);
                release_weak(block as *mut u8, align_of::<T>());
                value
            }

            pub fn unwrap_or_clone(this: $strong<T>) -> T
            where
                T: Clone,
            {
                Self::try_unwrap(this).unwrap_or_else(|shared| T::clone(&*shared))
            }

            pub fn make_mut(this: &mut $strong<T>) -> &mut T where T: Clone {
                unsafe {
                    if !is_unique(Self::address(this)) {
                        __write::<Self>(this, Self::new(Self::unwrap_or_clone(__read::<Self>(this))));
                    }
                    &mut *this.value.as_ptr()
                }
            }
        }

        impl<T: ?Sized> $strong<T> {
            fn address(this: &Self) -> *const u8 { unsafe { *(this as *const Self as *const *const u8) } }
            pub fn as_ptr(this: &Self) -> *const T { this.value.as_ptr() }
            pub fn into_raw(this: Self) -> *const T { unsafe { __transmute::<Self, *const T>(this) } }
            pub unsafe fn from_raw(value: *const T) -> Self { __transmute::<*const T, Self>(value) }
            pub fn ptr_eq(this: &Self, other: &Self) -> bool { Self::address(this) == Self::address(other) }
            pub fn strong_count(this: &Self) -> usize { unsafe { load(strong_count(Self::address(this))) } }
            pub fn weak_count(this: &Self) -> usize { unsafe { load(weak_count(Self::address(this))) - 1 } }

            pub fn get_mut(this: &mut Self) -> Option<&mut T> {
                unsafe { if is_unique(Self::address(this)) { Some(&mut *this.value.as_ptr()) } else { None } }
            }

            pub fn downgrade(this: &Self) -> Weak<T> {
                unsafe { add(weak_count(Self::address(this)), 1) };
                Weak { value: this.value }
            }

            /// A pointer to a bitwise copy of `value`, which the caller must then not drop.
            unsafe fn copy_of(value: &T) -> Self {
                let block = $crate::rc::allocate(size_of_val(value), align_of_val(value));
                __copy_disjoint(block, value as *const T as *const u8, size_of_val(value) as isize);
                Self::from_raw($crate::ptr::with_address(value as *const T as *mut T, block))
            }

            #[inline(never)]
            unsafe fn destroy(value: *mut T) {
                __drop_in_place::<T>(value);
                release_weak(value as *mut u8, __align_of_val::<T>(value));
            }
        }

        impl<T: ?Sized> Clone for $strong<T> {
            fn clone(&self) -> Self {
                unsafe { add(strong_count(Self::address(self)), 1) };
                $strong { value: self.value }
            }
        }

        impl<T: ?Sized> Drop for $strong<T> {
            #[inline]
            fn drop(&mut self) {
                unsafe {
                    if add(strong_count(Self::address(self)), usize::MAX) == 1 {
                        Self::destroy(self.value.as_ptr());
                    }
                }
            }
        }

        dereference!([T: ?Sized] $strong<T> => T, |this| *__transmute::<NonNull<T>, *const T>(this.value));
        compare_as_target!([T: ?Sized] $strong<T>, T);
        format_as_target!(Display for [T: ?Sized] $strong<T>, T);
        views! { [T: ?Sized] $strong<T> => T, |this| &**this; }

        defaults! {
            [T: Default] $strong<T> = $strong::new(T::default());
            [T] $strong<[T]> = Self::from(Vec::<T>::new());
            [] $strong<str> = Self::from("");
            [T] Weak<T> = Weak::new();
        }

        conversions! {
            [T] T => $strong<T>, |value| $strong::new(value);
            [T] Vec<T> => $strong<[T]>, |items| unsafe {
                let mut items = items;
                let shared = Self::copy_of(items.as_slice());
                items.set_len(0);
                shared
            };
            [T: ?Sized] Box<T> => $strong<T>, |boxed| unsafe {
                let (shared, size) = (Self::copy_of(&*boxed), size_of_val::<T>(&*boxed));
                $crate::alloc::free(Box::into_raw(boxed) as *mut u8, size);
                shared
            };
            [T: Clone] &[T] => $strong<[T]>, |items| Self::from(items.to_vec());
            [T, const N: usize] [T; N] => $strong<[T]>, |items| Self::from($crate::vec::from_array(items));
            [] &str => $strong<str>, |text| unsafe { Self::copy_of(text) };
            [] String => $strong<str>, |text| Self::from(text.as_str());
            [] &$crate::path::Path => $strong<$crate::path::Path>, |path| unsafe { Self::copy_of(path) };
            [] $crate::path::PathBuf => $strong<$crate::path::Path>, |path| Self::from(path.as_path());
        }

        impl<T> FromIterator<T> for $strong<[T]> {
            fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self { Self::from(Vec::<T>::from_iter(items)) }
        }

        impl<T> Weak<T> {
            pub const fn new() -> Weak<T> {
                Weak { value: unsafe { NonNull::new_unchecked($crate::rc::DANGLING as *mut T) } }
            }
        }

        impl<T: ?Sized> Weak<T> {
            fn address(&self) -> *mut u8 { self.value.as_ptr() as *mut u8 }
            fn is_dangling(&self) -> bool { self.address() as usize == $crate::rc::DANGLING }
            pub fn as_ptr(&self) -> *const T { self.value.as_ptr() }
            pub fn ptr_eq(&self, other: &Weak<T>) -> bool { self.address() == other.address() }
            pub fn upgrade(&self) -> Option<$strong<T>> {
                if unsafe { upgrade(self.address()) } { Some($strong { value: self.value }) } else { None }
            }
            pub fn strong_count(&self) -> usize {
                if self.is_dangling() { 0 } else { unsafe { load(strong_count(self.address())) } }
            }
            pub fn weak_count(&self) -> usize {
                if self.strong_count() == 0 { 0 } else { unsafe { load(weak_count(self.address())) - 1 } }
            }
        }

        impl<T: ?Sized> Clone for Weak<T> {
            fn clone(&self) -> Weak<T> {
                if !self.is_dangling() { unsafe { add(weak_count(self.address()), 1) }; }
                Weak { value: self.value }
            }
        }

        impl<T: ?Sized> Drop for Weak<T> {
            fn drop(&mut self) { unsafe { release_weak(self.address(), __align_of_val::<T>(self.value.as_ptr())) } }
        }

        impl<T: ?Sized> $crate::fmt::Debug for Weak<T> {
            fn fmt(&self, f: &mut $crate::fmt::Formatter<'_>) -> $crate::fmt::Result { f.write_str("(Weak)") }
        }
    };
}
pub(crate) use counted_pointers;

unsafe fn load(count: *mut usize) -> usize {
    *count
}

unsafe fn add(count: *mut usize, amount: usize) -> usize {
    let old = *count;
    *count = old + amount;
    old
}

unsafe fn compare_swap(count: *mut usize, expected: usize, new: usize) -> usize {
    let old = *count;
    if old == expected {
        *count = new;
    }
    old
}

counted_pointers!(Rc);
