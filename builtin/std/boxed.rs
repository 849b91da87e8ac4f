//! A value on the heap.

use crate::alloc;

/// The compiler knows this type: `*boxed` is a place that can be moved from, and it drops the contents itself.
pub struct Box<T: ?Sized>(*mut T);

impl<T> Box<T> {
    #[inline]
    pub fn new(value: T) -> Box<T> {
        unsafe {
            let block = alloc::allocate(__size_of::<T>(), __align_of::<T>()) as *mut T;
            __write::<T>(block, value);
            Box(block)
        }
    }
}

impl<T: ?Sized> Box<T> {
    pub unsafe fn from_raw(pointer: *mut T) -> Box<T> {
        Box(pointer)
    }

    pub fn into_raw(boxed: Box<T>) -> *mut T {
        unsafe { __transmute::<Box<T>, *mut T>(boxed) }
    }

    pub fn leak<'a>(boxed: Box<T>) -> &'a mut T {
        unsafe { &mut *Box::into_raw(boxed) }
    }
}

/// Only frees the block: by now its contents are dropped or moved.
impl<T: ?Sized> Drop for Box<T> {
    fn drop(&mut self) {
        unsafe { alloc::free(self.0 as *mut u8, __size_of_val::<T>(self.0)) }
    }
}

dereference!(mut [T: ?Sized] Box<T> => T, |boxed| **boxed);
compare_as_target!([T: ?Sized] Box<T>, T);
format_as_target!(Display for [T: ?Sized] Box<T>, T);
views! { [T: ?Sized] Box<T> => T, |boxed| &**boxed; }

impl<T: ?Sized> AsMut<T> for Box<T> {
    fn as_mut(&mut self) -> &mut T {
        &mut **self
    }
}

impl<T: Clone> Clone for Box<T> {
    fn clone(&self) -> Box<T> {
        Box::new(T::clone(&**self))
    }
}

impl<T: Clone> Clone for Box<[T]> {
    fn clone(&self) -> Box<[T]> {
        self.to_vec().into_boxed_slice()
    }
}

impl Clone for Box<str> {
    fn clone(&self) -> Box<str> {
        String::from(&**self).into_boxed_str()
    }
}

defaults! {
    [T: Default] Box<T> = Box::new(T::default());
    [T] Box<[T]> = Vec::new().into_boxed_slice();
    [] Box<str> = String::new().into_boxed_str();
}

conversions! {
    [T] T => Box<T>, |value| Box::new(value);
    [T] Vec<T> => Box<[T]>, |items| items.into_boxed_slice();
    [T: Clone] &[T] => Box<[T]>, |items| items.to_vec().into_boxed_slice();
    [T, const N: usize] [T; N] => Box<[T]>, |items| crate::vec::from_array(items).into_boxed_slice();
    [] String => Box<str>, |text| text.into_boxed_str();
    [] &str => Box<str>, |text| String::from(text).into_boxed_str();
    [] crate::borrow::Cow<'_, str> => Box<str>, |text| text.into_owned().into_boxed_str();
}

impl<T> FromIterator<T> for Box<[T]> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Box<[T]> {
        Vec::<T>::from_iter(items).into_boxed_slice()
    }
}

iterate_with!([T] Box<[T]> => crate::vec::IntoIter<T>, T, |items| items.into_vec().into_iter());
iterate_with!(['a, T] &'a Box<[T]> => crate::slice::Iter<'a, T>, &'a T, |items| items.iter());
iterate_with!(['a, T] &'a mut Box<[T]> => crate::slice::IterMut<'a, T>, &'a mut T, |items| items.iter_mut());

impl<Args, F: ?Sized + FnOnce<Args>> FnOnce<Args> for Box<F> {
    type Output = F::Output;
    fn call_once(self, args: Args) -> F::Output {
        F::call_once(*self, args)
    }
}

impl<Args, F: ?Sized + FnMut<Args>> FnMut<Args> for Box<F> {
    fn call_mut(&mut self, args: Args) -> F::Output {
        F::call_mut(&mut **self, args)
    }
}

impl<Args, F: ?Sized + Fn<Args>> Fn<Args> for Box<F> {
    fn call(&self, args: Args) -> F::Output {
        F::call(&**self, args)
    }
}
