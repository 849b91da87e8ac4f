//! The one primitive of interior mutability.

/// The compiler knows this type: it hides the niches of its contents, and a static that holds one is writable.
#[repr(transparent)]
pub struct UnsafeCell<T: ?Sized> {
    value: T,
}

impl<T> UnsafeCell<T> {
    pub const fn new(value: T) -> UnsafeCell<T> {
        UnsafeCell { value }
    }
    pub const fn into_inner(self) -> T {
        self.value
    }
}

impl<T: ?Sized> UnsafeCell<T> {
    pub const fn get(&self) -> *mut T {
        &raw const self.value as *mut T
    }
    pub const fn get_mut(&mut self) -> &mut T {
        &mut self.value
    }
}
