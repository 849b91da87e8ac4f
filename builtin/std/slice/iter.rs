//! Iterators over the items of a slice.

use crate::iter::exactly;
use crate::marker::PhantomData;
use crate::ptr::NonNull;

/// Walks from both ends of a block of `T`. An item of no size still steps by a byte, so that the items can be counted.
///
/// The methods use intrinsics directly: every program has many instances of them, and each call would be one more.
pub(crate) struct RawIter<T> {
    next: NonNull<T>,
    end: *mut T,
}

macro_rules! stride {
    () => {
        (__size_of::<T>() + (__size_of::<T>() == 0) as usize) as isize
    };
}

macro_rules! step {
    ($pointer:expr, $count:expr) => {
        __offset::<u8>($pointer as *const u8, $count * stride!()) as *mut T
    };
}

impl<T> RawIter<T> {
    pub(crate) const fn new(items: *const [T]) -> RawIter<T> {
        unsafe {
            RawIter {
                next: __transmute::<*mut T, NonNull<T>>(items as *mut T),
                end: step!(items, __slice_len::<T>(items) as isize),
            }
        }
    }

    #[inline]
    pub(crate) fn next<'a>(&mut self) -> Option<&'a mut T> {
        unsafe {
            let item = __transmute::<NonNull<T>, *mut T>(self.next);
            if item == self.end {
                return None;
            }
            self.next = __transmute::<*mut T, NonNull<T>>(step!(item, 1));
            Some(&mut *item)
        }
    }

    #[inline]
    pub(crate) fn next_back<'a>(&mut self) -> Option<&'a mut T> {
        if self.next.as_ptr() == self.end {
            return None;
        }
        unsafe {
            self.end = step!(self.end, -1);
            Some(&mut *self.end)
        }
    }

    fn skip(&mut self, count: usize) {
        unsafe { self.next = NonNull::new_unchecked(step!(self.next.as_ptr(), count.min(self.len()) as isize)) }
    }

    fn skip_back(&mut self, count: usize) {
        unsafe { self.end = step!(self.end, -(count.min(self.len()) as isize)) }
    }

    pub(crate) fn len(&self) -> usize {
        unsafe { (self.end as usize - __transmute::<NonNull<T>, usize>(self.next)) / stride!() as usize }
    }

    pub(crate) fn rest(&self) -> *mut [T] {
        unsafe { __slice_from_parts::<T>(self.next.as_ptr(), self.len()) }
    }
}

pub struct Iter<'a, T> {
    raw: RawIter<T>,
    items: PhantomData<&'a T>,
}

pub struct IterMut<'a, T> {
    raw: RawIter<T>,
    items: PhantomData<&'a mut T>,
}

macro_rules! slice_iterator {
    ($iterator:ident, $method:ident, $($mutable:ident)?) => {
        impl<T> [T] {
            pub const fn $method(& $($mutable)? self) -> $iterator<'_, T> {
                $iterator { raw: RawIter::<T>::new(self), items: PhantomData }
            }
        }

        impl<'a, T> $iterator<'a, T> {
            pub fn as_slice(&self) -> &'a [T] { unsafe { &*self.raw.rest() } }
        }

        impl<'a, T> Iterator for $iterator<'a, T> {
            type Item = &'a $($mutable)? T;
            #[inline]
            fn next(&mut self) -> Option<&'a $($mutable)? T> { unsafe { __transmute(self.raw.next()) } }
            fn nth(&mut self, n: usize) -> Option<&'a $($mutable)? T> { self.raw.skip(n); self.next() }
            fn size_hint(&self) -> (usize, Option<usize>) { exactly(self.raw.len()) }
            fn count(self) -> usize { self.raw.len() }
            fn last(mut self) -> Option<&'a $($mutable)? T> { self.next_back() }
        }

        impl<'a, T> DoubleEndedIterator for $iterator<'a, T> {
            #[inline]
            fn next_back(&mut self) -> Option<&'a $($mutable)? T> { unsafe { __transmute(self.raw.next_back()) } }
            fn nth_back(&mut self, n: usize) -> Option<&'a $($mutable)? T> { self.raw.skip_back(n); self.next_back() }
        }

        impl<T> ExactSizeIterator for $iterator<'_, T> {}

        impl<T: crate::fmt::Debug> crate::fmt::Debug for $iterator<'_, T> {
            fn fmt(&self, f: &mut crate::fmt::Formatter<'_>) -> crate::fmt::Result {
                f.debug_tuple(stringify!($iterator)).field(&self.as_slice()).finish()
            }
        }

        iterate_with!(['a, T] &'a $($mutable)? [T] => $iterator<'a, T>, &'a $($mutable)? T, |items| items.$method());
    };
}
slice_iterator!(Iter, iter,);
slice_iterator!(IterMut, iter_mut, mut);

impl<T> Clone for Iter<'_, T> {
    fn clone(&self) -> Self {
        Iter { raw: RawIter { next: self.raw.next, end: self.raw.end }, items: PhantomData }
    }
}

defaults! { [T] Iter<'_, T> = <&[T]>::default().iter(); }
