//! Raw pointers.

pub const fn null<T>() -> *const T {
    0usize as *const T
}
pub const fn null_mut<T>() -> *mut T {
    0usize as *mut T
}
pub const unsafe fn read<T>(source: *const T) -> T {
    __read::<T>(source)
}
pub const unsafe fn write<T>(destination: *mut T, value: T) {
    __write::<T>(destination, value)
}
pub unsafe fn drop_in_place<T: ?Sized>(value: *mut T) {
    __drop_in_place::<T>(value)
}

pub const unsafe fn swap<T>(left: *mut T, right: *mut T) {
    let saved = __read::<T>(left);
    __write::<T>(left, __read::<T>(right));
    __write::<T>(right, saved);
}

pub const unsafe fn copy<T>(source: *const T, destination: *mut T, count: usize) {
    __copy(destination as *mut u8, source as *const u8, (count * __size_of::<T>()) as isize)
}

pub const unsafe fn copy_nonoverlapping<T>(source: *const T, destination: *mut T, count: usize) {
    __copy_disjoint(destination as *mut u8, source as *const u8, (count * __size_of::<T>()) as isize)
}

pub const unsafe fn write_bytes<T>(destination: *mut T, byte: u8, count: usize) {
    __fill(destination as *mut u8, byte, (count * __size_of::<T>()) as isize)
}

macro_rules! pointer_methods {
    ($($kind:tt)*) => {$(
        impl<T: ?Sized> *$kind T {
            pub const fn is_null(self) -> bool { self as *const u8 as usize == 0 }
            pub const fn cast<U>(self) -> *$kind U { self as *$kind U }
        }

        // Every target allows unaligned accesses.
        impl<T> *$kind T {
            pub const unsafe fn offset(self, count: isize) -> *$kind T { __offset::<T>(self, count) as *$kind T }
            pub const unsafe fn add(self, count: usize) -> *$kind T { __offset::<T>(self, count as isize) as *$kind T }
            pub const unsafe fn sub(self, count: usize) -> *$kind T {
                __offset::<T>(self, -(count as isize)) as *$kind T
            }
            pub const unsafe fn read(self) -> T { __read::<T>(self) }
            pub const unsafe fn read_unaligned(self) -> T { __read::<T>(self) }
        }
    )*};
}
pointer_methods!(const mut);

impl<T: ?Sized> *const T {
    pub const fn cast_mut(self) -> *mut T {
        self as *mut T
    }
}

impl<T: ?Sized> *mut T {
    pub const fn cast_const(self) -> *const T {
        self as *const T
    }
}

impl<T> *mut T {
    pub const unsafe fn write(self, value: T) {
        __write::<T>(self, value)
    }
    pub const unsafe fn write_unaligned(self, value: T) {
        __write::<T>(self, value)
    }
}

/// The compiler knows this type, and uses the null address as its niche.
#[repr(transparent)]
pub struct NonNull<T: ?Sized> {
    pointer: *mut T,
}

impl<T: ?Sized> NonNull<T> {
    pub const unsafe fn new_unchecked(pointer: *mut T) -> NonNull<T> {
        NonNull { pointer }
    }
    pub const fn as_ptr(self) -> *mut T {
        self.pointer
    }
}

impl<T: ?Sized> Copy for NonNull<T> {}
impl<T: ?Sized> Clone for NonNull<T> {
    fn clone(&self) -> Self {
        *self
    }
}
