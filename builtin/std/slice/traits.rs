//! Comparison, hashing and text for slices, and equality between the kinds of sequence.

use crate::cmp::Ordering;
use crate::fmt::{self, Debug};
use crate::hash::{Hash, Hasher};

impl<T: PartialEq<U>, U> PartialEq<[U]> for [T] {
    #[inline]
    fn eq(&self, other: &[U]) -> bool {
        let len = self.len();
        if len != other.len() {
            return false;
        }
        let mut position: usize = 0;
        while position < len {
            if unsafe { *self.as_ptr().add(position) != *other.as_ptr().add(position) } {
                return false;
            }
            position += 1;
        }
        true
    }
}

impl<T: Eq> Eq for [T] {}

macro_rules! equal_as_slices {
    ($([$($lengths:tt)*] $left:ty, $right:ty;)*) => {$(
        impl<T: PartialEq<U>, U, $($lengths)*> PartialEq<$right> for $left {
            fn eq(&self, other: &$right) -> bool {
                <[T] as PartialEq<[U]>>::eq(<$left as AsRef<[T]>>::as_ref(self), <$right as AsRef<[U]>>::as_ref(other))
            }
        }
    )*};
}
equal_as_slices! {
    [const N: usize] [T; N], [U; N];
    [const N: usize] [T; N], [U];
    [const N: usize] [T; N], &[U];
    [const N: usize] [T; N], &mut [U];
    [const N: usize] [T], [U; N];
    [const N: usize] &[T], [U; N];
    [const N: usize] &mut [T], [U; N];
    [const N: usize] Vec<T>, [U; N];
    [const N: usize] Vec<T>, &[U; N];
    [] Vec<T>, Vec<U>;
    [] Vec<T>, [U];
    [] Vec<T>, &[U];
    [] Vec<T>, &mut [U];
    [] [T], Vec<U>;
    [] &[T], Vec<U>;
    [] &mut [T], Vec<U>;
}

impl<T: PartialOrd> PartialOrd for [T] {
    fn partial_cmp(&self, other: &[T]) -> Option<Ordering> {
        Iterator::partial_cmp(self.iter(), other.iter())
    }
}

impl<T: Ord> Ord for [T] {
    fn cmp(&self, other: &[T]) -> Ordering {
        for position in 0..self.len().min(other.len()) {
            let order = T::cmp(&self[position], &other[position]);
            if order.is_ne() {
                return order;
            }
        }
        Ord::cmp(&self.len(), &other.len())
    }
}

impl<T: Hash> Hash for [T] {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_usize(self.len());
        T::hash_slice(self, state);
    }
}

impl<T: Debug> Debug for [T] {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self).finish()
    }
}

views! { [T] [T] => [T], |items| items; }

impl<T> AsMut<[T]> for [T] {
    fn as_mut(&mut self) -> &mut [T] {
        self
    }
}

impl<T: Clone> ToOwned for [T] {
    type Owned = Vec<T>;
    fn to_owned(&self) -> Vec<T> {
        self.to_vec()
    }
}
