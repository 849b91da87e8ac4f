//! Arrays. Most of their methods are those of slices.

use crate::borrow::Borrow;
use crate::cmp::Ordering;
use crate::fmt::{self, Debug};
use crate::hash::{Hash, Hasher};
use crate::mem::{ManuallyDrop, MaybeUninit};
use crate::ops::{Index, IndexMut, Range};
use crate::slice::{self, SliceIndex};

pub const fn from_ref<T>(value: &T) -> &[T; 1] {
    unsafe { &*(value as *const T as *const [T; 1]) }
}

pub fn from_fn<T, const N: usize, F: FnMut(usize) -> T>(mut make: F) -> [T; N] {
    let mut array = MaybeUninit::<[T; N]>::uninit();
    let start = array.as_mut_ptr() as *mut T;
    unsafe {
        for position in 0..N {
            start.add(position).write(make(position));
        }
        array.assume_init()
    }
}

impl<T, const N: usize> [T; N] {
    pub const fn as_slice(&self) -> &[T] {
        self
    }
    pub const fn as_mut_slice(&mut self) -> &mut [T] {
        self
    }
    pub fn each_mut(&mut self) -> [&mut T; N] {
        from_fn(|position| unsafe { &mut *self.as_mut_ptr().add(position) })
    }

    pub fn each_ref(&self) -> [&T; N] {
        from_fn(|position| &self[position])
    }

    pub fn map<F: FnMut(T) -> U, U>(self, mut convert: F) -> [U; N] {
        let items = ManuallyDrop::new(self);
        let start = &raw const items as *const T;
        from_fn(|position| convert(unsafe { start.add(position).read() }))
    }
}

impl<T, I: SliceIndex<[T]>, const N: usize> Index<I> for [T; N] {
    type Output = I::Output;
    #[track_caller]
    fn index(&self, index: I) -> &I::Output {
        unsafe { &*index.select(self.as_slice()) }
    }
}

impl<T, I: SliceIndex<[T]>, const N: usize> IndexMut<I> for [T; N] {
    #[track_caller]
    fn index_mut(&mut self, index: I) -> &mut I::Output {
        unsafe { &mut *index.select(self.as_slice()) }
    }
}

impl<T: Eq, const N: usize> Eq for [T; N] {}

impl<T: PartialOrd, const N: usize> PartialOrd for [T; N] {
    fn partial_cmp(&self, other: &[T; N]) -> Option<Ordering> {
        PartialOrd::partial_cmp(self.as_slice(), other.as_slice())
    }
}

impl<T: Ord, const N: usize> Ord for [T; N] {
    fn cmp(&self, other: &[T; N]) -> Ordering {
        Ord::cmp(self.as_slice(), other.as_slice())
    }
}

impl<T: Hash, const N: usize> Hash for [T; N] {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Hash::hash(self.as_slice(), state)
    }
}

impl<T: Debug, const N: usize> Debug for [T; N] {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Debug::fmt(self.as_slice(), f)
    }
}

impl<T, const N: usize> Borrow<[T]> for [T; N] {
    fn borrow(&self) -> &[T] {
        self
    }
}

impl<T, const N: usize> AsMut<[T]> for [T; N] {
    fn as_mut(&mut self) -> &mut [T] {
        self
    }
}

views! { [T, const N: usize] [T; N] => [T], |array| array; }
defaults! { [T: Default, const N: usize] [T; N] = from_fn(|_| T::default()); }

#[derive(Clone, Copy, Debug)]
pub struct TryFromSliceError(());

error_message!(TryFromSliceError, |_| "could not convert slice to array");

macro_rules! arrays_from_slices {
    ($([$($bounds:tt)*] $source:ty => $target:ty, |$array:ident| $convert:expr;)*) => {$(
        impl<'a, T: $($bounds)*, const N: usize> TryFrom<$source> for $target {
            type Error = TryFromSliceError;
            fn try_from(items: $source) -> Result<$target, TryFromSliceError> {
                let $array = items.as_ptr() as *mut [T; N];
                if items.len() == N { Ok(unsafe { $convert }) } else { Err(TryFromSliceError(())) }
            }
        }
    )*};
}
arrays_from_slices! {
    [Copy] &'a [T] => [T; N], |array| array.read();
    [Copy] &'a mut [T] => [T; N], |array| array.read();
    [Sized] &'a [T] => &'a [T; N], |array| &*array;
    [Sized] &'a mut [T] => &'a mut [T; N], |array| &mut *array;
}

impl<T, const N: usize> TryFrom<Vec<T>> for [T; N] {
    type Error = Vec<T>;
    fn try_from(mut items: Vec<T>) -> Result<[T; N], Vec<T>> {
        if items.len() != N {
            return Err(items);
        }
        unsafe {
            items.set_len(0);
            Ok((items.as_ptr() as *const [T; N]).read())
        }
    }
}

pub struct IntoIter<T, const N: usize> {
    items: MaybeUninit<[T; N]>,
    /// The positions that have not been moved from.
    live: Range<usize>,
}

impl<T: crate::fmt::Debug, const N: usize> crate::fmt::Debug for IntoIter<T, N> {
    fn fmt(&self, f: &mut crate::fmt::Formatter<'_>) -> crate::fmt::Result {
        f.debug_tuple("IntoIter").field(&self.as_slice()).finish()
    }
}

impl<T, const N: usize> IntoIter<T, N> {
    fn slot(&self, position: usize) -> *mut T {
        unsafe { (&raw const self.items as *mut T).add(position) }
    }
    pub fn as_slice(&self) -> &[T] {
        unsafe { slice::from_raw_parts(self.slot(self.live.start), self.live.end - self.live.start) }
    }
}

impl<T, const N: usize> Iterator for IntoIter<T, N> {
    type Item = T;
    #[inline]
    fn next(&mut self) -> Option<T> {
        let position = self.live.next()?;
        Some(unsafe { self.slot(position).read() })
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.live.size_hint()
    }
}

impl<T, const N: usize> DoubleEndedIterator for IntoIter<T, N> {
    fn next_back(&mut self) -> Option<T> {
        let position = self.live.next_back()?;
        Some(unsafe { self.slot(position).read() })
    }
}

impl<T, const N: usize> ExactSizeIterator for IntoIter<T, N> {}

impl<T: Clone, const N: usize> Clone for IntoIter<T, N> {
    fn clone(&self) -> Self {
        let copy = IntoIter::<T, N> { items: MaybeUninit::uninit(), live: self.live.clone() };
        unsafe { slice::clone_to_raw(self.as_slice(), copy.slot(self.live.start)) };
        copy
    }
}

impl<T, const N: usize> Drop for IntoIter<T, N> {
    fn drop(&mut self) {
        unsafe { __drop_in_place::<[T]>(self.as_slice() as *const [T] as *mut [T]) }
    }
}

iterate_with!(
    [T, const N: usize] [T; N] => IntoIter<T, N>, T,
    |array| IntoIter { items: MaybeUninit::new(array), live: 0..N }
);
iterate_with!(['a, T, const N: usize] &'a [T; N] => slice::Iter<'a, T>, &'a T, |array| array.iter());
iterate_with!(['a, T, const N: usize] &'a mut [T; N] => slice::IterMut<'a, T>, &'a mut T, |array| array.iter_mut());
